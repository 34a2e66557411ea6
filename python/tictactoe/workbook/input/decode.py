"""Turns an event from the VBA, and any line that was typed, into an action."""

from typing import NamedTuple

from tictactoe.match.actions import (
    ClaimGames,
    Click,
    Climb,
    Explore,
    PlayerAction,
    Press,
    ReadControls,
    Select,
    YesOrNo,
)
from tictactoe.match.event import Button
from tictactoe.match.match_state import Match
from tictactoe.workbook.layout import play, sheets, standings, tree
from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.workbook.render.play_words import STATUS_ROOM
from tictactoe.workbook.state.codec import Values
from tictactoe.xlsx.cell_io import text, whole

ANSWERS: dict[int, YesOrNo] = {6: "yes", 7: "no"}
"""The answers to a question, by the values of VBA's vbYes and vbNo."""


class Event(NamedTuple):
    """An action, and how the workbook is to show its result."""

    action: PlayerAction
    drawn: list[Sheet]
    """The protected sheets that the action may change."""
    sheet: str = "Play"
    """The sheet that the action is about."""
    opens: bool = False
    """Whether to bring that sheet into view."""
    entered: tuple[str, str] | None = None
    """The name of a control or a name box, and the value that a typed line puts in it."""
    status: str = ""
    """The answer to a typed line, for Status."""
    say: str = ""
    """The answer to a typed line, for a message box."""


def decode(event: int, argument: int, match: Match, state: Values) -> Event:
    """Turn the two integers that the VBA has sent into an action."""
    drawn, cell = sheets.drawn_by(event), divmod(argument, play.CLICK_BASE)
    if match.asking and argument in ANSWERS and event != sheets.SELECT:
        return Event(ClaimGames(ANSWERS[argument]), drawn)
    match event:
        case sheets.TYPE:
            return _typed(argument, match, state)
        case sheets.READ_CONTROLS:
            return Event(ReadControls(), drawn)
        case sheets.CLICK:
            return Event(Click(play.square_at(match.shown.rules, argument)), drawn)
        case sheets.EXPLORE:
            moves = tree.moves_at(match.shown.start, match.tree, cell) if match.tree else ()
            return Event(Explore(moves), drawn, "Tree")
        case sheets.SELECT:
            return Event(Select(argument), drawn, "Games")
        case sheets.LADDER if rung := standings.rung_at(cell):
            return Event(Climb(*rung), drawn, opens=True)
        case sheets.LADDER:
            return Event(ReadControls(), drawn, "Standings")
    return _pressed(sheets.BUTTONS[event], argument, state)


def _pressed(button: Button, answer: int, state: Values) -> Event:
    action = Press(button, ANSWERS.get(answer), whole(state.get("SelectedRow")) or 0)
    drawn = sheets.drawn_by(button.number)
    return Event(action, drawn, sheets.home_of(button), opens=button in sheets.OPENS)


def _typed(answer: int, match: Match, state: Values) -> Event:
    """Do what the typed line says, and bring the sheet that it is about into view."""
    from tictactoe.workbook.input import (
        commands,  # Imported late, because a click does not need it.
    )

    typed_on = text(state.get("TypedOn")).title() or "Play"
    try:
        command = commands.parse(text(state.get("Typed")).strip(), match, typed_on)
    except commands.BadCommand as error:
        command = commands.Say(str(error))
    on_play = [play.SHEET]
    match command:
        case Click():
            event = Event(command, on_play)
        case Explore():
            event = Event(command, [tree.SHEET], "Tree")
        case Button():
            event = _pressed(command, answer, state)
        case commands.Entry("Side", _):
            event = Event(Press(Button.OK), on_play, entered=command)
        case commands.Entry(control, value):
            status = f"{play.LABELS.get(control, control)}: {value}."
            event = Event(ReadControls(control), on_play, entered=command, status=status)
        case commands.Say(reply) if typed_on == "Play" and len(reply) <= STATUS_ROOM:
            event = Event(ReadControls(), on_play, status=reply)
        case commands.Say(reply):
            event = Event(ReadControls(), on_play, typed_on, say=reply)
    return event._replace(opens=event.sheet != typed_on)
