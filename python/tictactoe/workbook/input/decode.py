"""Turns an event from the VBA, and any line that was typed, into an action."""

from collections.abc import Mapping
from importlib import import_module
from typing import NamedTuple

from tictactoe.match.actions import (
    Explore,
    PlayerAction,
    Press,
    ReadControls,
    Reply,
    Select,
    ShowExample,
)
from tictactoe.match.effects import Orders
from tictactoe.match.event import Event, Row
from tictactoe.match.match_state import Match
from tictactoe.workbook.layout import play, state
from tictactoe.workbook.render.play_words import STATUS_ROOM
from tictactoe.workbook.state.codec import Values, lists
from tictactoe.xlsx.addresses import Cell
from tictactoe.xlsx.cell_io import CellValue, text

TABS = {"Play": Event.BACK, "Tree": Event.TREE, "Games": Event.GAMES, "Standings": Event.STANDINGS}
"""The button that opens each sheet. A click on the sheet's tab sends the same event."""
ROW_SHEETS = {Row.TREE: "Tree", Row.BROWSING: "Games", Row.DELETING: "Games"}


class Input(NamedTuple):
    """What the player did, and where."""

    action: PlayerAction
    sheet: str
    orders: Orders = Orders()
    entered: Mapping[str, CellValue] = {}
    """The pick or the name that a typed line has given, under its key on State."""
    status: str = ""
    """The answer to a typed line, for Status."""


def decode(event: Event, cell: Cell, match: Match, values: Values) -> Input:
    sheet = text(values.get("EventSheet")).title() or "Play"
    match event:
        case Event.READ_CONTROLS:
            return Input(ReadControls(), sheet)
        case Event.YES | Event.NO:
            return Input(Reply(event is Event.YES), sheet)
        case Event.CLICK if sheet == "Games":
            return Input(Select(cell[0]), sheet)
        case Event.CLICK:
            layout = import_module(f"tictactoe.workbook.layout.{sheet.lower()}")
            return Input(layout.action_at(cell, match), sheet)
        case Event.TYPE:
            return _typed(text(values.get("Typed")).strip(), sheet, cell[0], match)
    return _pressed(event, sheet, cell[0])


def home_of(button: Event) -> str:
    """Return the sheet on which the result of that button is seen."""
    opened = {event: sheet for sheet, event in TABS.items()}
    return opened.get(button) or (button.row and ROW_SHEETS.get(button.row)) or "Play"


def _pressed(button: Event, sheet: str, row: int) -> Input:
    # A review opens Play by itself, once it has found a game to show.
    home = sheet if button is Event.REVIEW else home_of(button)
    return _shown_on(home, Press(button, sheet, row), sheet)


def _shown_on(home: str, action: PlayerAction, sheet: str) -> Input:
    return Input(action, sheet, Orders(open="" if home == sheet else home))


def _typed(line: str, sheet: str, row: int, match: Match) -> Input:
    from tictactoe.workbook.input import commands  # A click does not need it.

    try:
        command = commands.parse(line, match)
    except commands.BadCommand as error:
        command = commands.Say(str(error))
    match command:
        case Event():
            return _pressed(command, sheet, row)
        case ShowExample():  # A review opens Play by itself.
            return Input(command, sheet)
        case commands.Say(reply) if sheet == "Play" and len(reply) <= STATUS_ROOM:
            return Input(ReadControls(), sheet, status=reply)
        case commands.Say(reply):
            return Input(ReadControls(), sheet, Orders(say=reply))
        case commands.Entry(control, value):
            entered: dict[str, CellValue] = {state.NAME_COPIES.get(control, ""): value}
            if control in state.PICKS:
                entered = {state.PICKS[control]: lists(match.players)[control].index(value) + 1}
            if control == "Side":
                return _pressed(Event.OK, sheet, row)._replace(entered=entered)
            status = f"{play.LABELS.get(control, control)}: {value}."
            return _shown_on("Play", ReadControls(), sheet)._replace(entered=entered, status=status)
    return _shown_on("Tree" if isinstance(command, Explore) else "Play", command, sheet)
