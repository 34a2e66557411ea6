"""The parser of the lines that are typed in a sheet's box or in the terminal."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from tictactoe.game.base import BadBoard, GameOver
from tictactoe.game.mistake_kinds import Kind
from tictactoe.game.position import Position
from tictactoe.match import names
from tictactoe.match.actions import Click, Explore, SetUp, ShowExample
from tictactoe.match.event import BUTTONS, PLAY_AGAIN, Event
from tictactoe.match.match_state import Match
from tictactoe.match.records import named_rules
from tictactoe.match.settings import MARKS
from tictactoe.match.tree import position_at_top
from tictactoe.workbook.layout import play, state
from tictactoe.workbook.render.play_words import board_in_words
from tictactoe.workbook.state.codec import lists

NAME_BOXES = ("Name1", "Name2")
MARK_WORDS = {unicodedata.name(m).lower().removesuffix(" suit").split()[-1]: m for m in MARKS}
"""Each mark by its English name, such as "star", because a keyboard lacks most of them."""
CAPTIONS = {button.caption: button for button in BUTTONS} | {PLAY_AGAIN: Event.NEW_GAME}
CAPTIONS |= {button.on_caption: button for button in BUTTONS if button.is_switch}
"""Each button by every text that it shows."""
CONTROLS = {name.casefold(): name for name in (*state.LISTS, *NAME_BOXES)}
CONTROLS |= {label.casefold(): name for name, label in play.LABELS.items()}
CONTROLS |= {"color": "Colour", "name 1": "Name1", "name 2": "Name2", "name": "Name1"}
"""The name of each control and name box, by the words that may be typed for it."""


class BadCommand(ValueError):
    """A command that cannot be carried out. The message says what to do instead."""


class Entry(NamedTuple):
    """A pick in a control, or the text for a name box."""

    control: str
    value: str


class Say(NamedTuple):
    """A line that changes nothing, and only gets an answer."""

    words: str


Command = Click | Explore | SetUp | ShowExample | Event | Entry | Say


def parse(line: str, match: Match) -> Command:
    """Return the command in a line that was typed, or raise BadCommand."""
    plain, grid = _plain(line), match.shown.position.grid
    if plain in ("help", "?"):
        return Say(help_text())
    if plain == "read":
        return Say(board_in_words(match))
    if (square := grid.square(line)) is not None:
        return Click(square)
    if plain.startswith("explore"):
        return explore(plain.removeprefix("explore").strip(), match)
    if plain.split()[:1] == ["position"]:
        return _set_up("".join(plain.split()[1:]))
    if plain.partition(" ")[0] == "example":
        kind = plain.partition(" ")[2]
        return ShowExample(Kind(one_of([*Kind], kind, "kind of mistake")) if kind else None)
    command = _button(plain, match) or _labelled_choice(line, match) or _lone_choice(line, match)
    if command:
        return command
    last = grid.name(grid.squares[-1])
    problem = f"{line[:60]!r} is not a square from a1 to {last}, or a command."
    raise BadCommand(f'{problem} Type "help" for a list.')


def explore(move: int | str, match: Match) -> Explore:
    """Return the action that goes down that move on Tree."""
    position = position_at_top(match.shown, match.tree_path)
    if position.outcome():
        raise BadCommand(f"On Tree the game is over here. Choose {Event.UP.caption} first.")
    square = position.grid.square(move) if isinstance(move, str) else move
    if square is None or square not in position.free:
        free = " ".join(map(position.grid.name, position.free))
        raise BadCommand(f"Tree shows no move {move!r}. Choose from: {free}.")
    return Explore((square,))


def entry(control: str, value: str, match: Match) -> Entry:
    """Return the entry of a value, if the control is in view and offers such a choice."""
    if control == ("Level" if match.settings.two_players else "Name2"):
        cause = f"{control} is hidden while Opponent is {match.settings.mode}."
        raise BadCommand(f"{cause} Pick another opponent first.")
    if control in NAME_BOXES:
        return Entry(control, value)
    return Entry(control, one_of(lists(match.players)[control], _meant(control, value), control))


def named(label: str) -> str:
    """Return the name of the control that has that label on Play. Other text is not changed."""
    return CONTROLS.get(_plain(label), label)


def one_of(known: Iterable[str], given: str, kind: str) -> str:
    """Return the known caption that matches `given` in any letter case, or raise BadCommand."""
    for caption in known:
        if _plain(caption) == _plain(given):
            return caption
    cause = f"There is no {kind} {given!r:.60}." if given != "" else f"Which {kind}?"
    raise BadCommand(f"{cause} Choose from: {', '.join(known)}.")


def help_text() -> str:
    """Return the list of commands. It must fit in a message box, which holds 1000 characters."""
    spelled = {mark: word for word, mark in MARK_WORDS.items() if not mark.isascii()}
    lines = ["Type a square, such as b2. For the board in words, type read."]
    lines.append(f"Buttons: {', '.join(b.caption for b in BUTTONS if not b.is_switch).lower()}")
    switches = ", ".join(button.caption for button in BUTTONS if button.is_switch).lower()
    lines.append(f"Switches, with on or off: {switches}")
    lines.append("To go down the tree: explore b2")
    lines.append("To practise from a position: position X../.O./..X")
    lines.append("To review a mistake of yours: example, example missed block")
    lines.append("Names: name Ann, name2 Bob")
    for control, offered in state.LISTS.items():
        choices = " | ".join(spelled.get(caption, caption) for caption in offered)
        lines.append(f"{play.OPTIONS.get(control, control)} {choices}".lower())
    return "\n".join(lines)


def _set_up(text: str) -> SetUp:
    try:
        position = Position.parse(text)
        position.require_open()
    except (BadBoard, GameOver) as error:
        raise BadCommand(f"That position cannot be set up. {error}") from None
    return SetUp(position)


def _plain(text: str) -> str:
    """Return the text in lower case, with single spaces."""
    return " ".join(str(text).casefold().split())


def _meant(control: str, value: str) -> str:
    """Return the choice that another word stands for, such as "★" for "star"."""
    if control.startswith("Mark"):
        return MARK_WORDS.get(_plain(value), value)
    if control == "Starter" and _plain(value) == _plain(names.COMPUTER):
        return names.default(2)
    if control == "Size" and (rules := named_rules(value)):
        return rules.name
    return value


def _button(plain: str, match: Match) -> Event | Say | None:
    """Parse a button's caption. A switch may be followed by "on" or "off"."""
    buttons = {_plain(caption): button for caption, button in CAPTIONS.items()}
    name, _, wanted = plain.partition(" ")
    switch = buttons.get(name)
    if switch and switch.is_switch and wanted in ("on", "off"):
        is_already = match.is_on(switch) == (wanted == "on")
        return Say(f"{switch.caption}: {wanted} already.") if is_already else switch
    return buttons.get(plain)


def _labelled_choice(line: str, match: Match) -> Entry | None:
    """Parse a control's name or label, followed by its value, such as "level expert"."""
    for label, control in CONTROLS.items():
        count = len(label.split())
        words = line.split(maxsplit=count)
        if _plain(" ".join(words[:count])) == label:
            return entry(control, "".join(words[count:]).strip(), match)
    return None


def _lone_choice(line: str, match: Match) -> Entry | None:
    """Parse a side, a board, an opponent or a level that is typed alone, such as "expert"."""
    for control in ("Side", "Size", "Mode", "Level"):
        choices = map(_plain, lists(match.players)[control])
        if not line.strip().isdigit() and _plain(_meant(control, line)) in choices:
            return entry(control, line, match)  # A number alone is more likely a square.
    return None
