"""Turns the match and the orders into values on State, and back.

A value that has been damaged, for example by an edit, is replaced by its default.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from tictactoe.game.rules import RULES
from tictactoe.match import names
from tictactoe.match.effects import Orders
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Match, Review
from tictactoe.match.records import Record
from tictactoe.match.settings import CHOICES, Settings
from tictactoe.match.tree import position_at_top
from tictactoe.workbook.layout import FORMAT, state
from tictactoe.workbook.state import typed_json
from tictactoe.xlsx.addresses import Cell
from tictactoe.xlsx.cell_io import Block, CellValue, text, whole

Values = Mapping[str, CellValue]

MOST_WAITING = 100_000
DAMAGED = "The saved game could not be read, so this is a new one. Your records are safe."


def encode(match: Match) -> dict[str, CellValue]:
    """Return the values on State that store the match and set the controls."""
    settings, shown, picks = match.settings, match.shown_settings, {}
    for control in CHOICES:
        choices = ("", *lists(match.players)[control])
        picks[state.PICKS[control]] = choices.index(shown.caption(control))
    return {
        "StateFormat": FORMAT,
        **picks,
        **state.FROM_VBA,
        **{key: typed_json.dump(getattr(match, field)) for field, key in state.KEPT.items()},
        "KeptSide": typed_json.dump(settings.side),
        "KeptName1": shown.name1,
        "KeptName2": shown.name2,
        "WaitingGames": len(match.waiting),
    }


def decode(values: Values, waiting: Block) -> Match:
    """Return the match that State stores. `waiting` is the column of unrecorded games."""
    kept: dict[str, Any] = {}
    for field in fields(Match):
        with suppress(ValueError, KeyError):
            value = typed_json.load(field.type, text(values[state.KEPT[field.name]]))
            if _is_valid(field.name, value):
                kept[field.name] = value
    match = Match(**kept)
    if match.settings.level not in lists(match.players)["Level"]:
        match = replace(match, settings=replace(match.settings, level=Settings().level))
    if "game" not in kept:
        match = match.with_game(Game.under(match.settings), DAMAGED)
    if not _fits_the_game(match):
        match = match.with_game(match.game, match.status)
    records = []
    for [cell] in waiting:
        with suppress(ValueError):
            records.append(typed_json.load(Record, text(cell)))
    return replace(match, waiting=tuple(records))


def encode_orders(orders: Orders | state.PlayOrders) -> dict[str, CellValue]:
    """Return the orders by key. True and False become 1 and 0, which need no translation."""
    return {
        state.key("Order", field): int(value) if isinstance(value, bool) else value
        for field, value in orders._asdict().items()
    }


def decode_orders(values: Values) -> Orders:
    found: dict[str, Any] = {}
    for field, default in Orders._field_defaults.items():
        value = values.get(state.key("Order", field))
        found[field] = bool(value) if default is False else text(value)
    return Orders(**found)


def waiting_span(values: Values) -> tuple[Cell, Cell] | None:
    """Return the first and the last cell of the games that wait for Games, if there are any."""
    count = min(whole(values.get("WaitingGames")) or 0, MOST_WAITING)
    return ((1, state.WAITING_COLUMN), (count, state.WAITING_COLUMN)) if count else None


def lists(players: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Return the choices in each control. The Level box also lists the pupils' players."""
    return state.LISTS | {"Level": (*state.LISTS["Level"], *players)}


def offered(values: Values, setting: str) -> tuple[str, ...]:
    """Return the choices in one control."""
    players = ()
    if setting == "Level":
        with suppress(ValueError):
            players = typed_json.load(tuple[str, ...], text(values.get(state.KEPT["players"])))
    return lists(players).get(setting, ())


def place(values: Values, setting: str) -> int:
    """Return the number of the choice that a control shows, from 1, or 0 if it shows none."""
    found = whole(values.get(state.PICKS.get(setting, ""))) or 0
    return found if found <= len(offered(values, setting)) else 0


def choice(values: Values, setting: str) -> str:
    """Return the choice that a control shows, or "" if it shows none."""
    return ("", *offered(values, setting))[place(values, setting)]


def picked(values: Values, name1: CellValue, name2: CellValue, settings: Settings) -> Settings:
    """Return the values that the controls and the name boxes hold now."""
    captions = {name.lower(): choice(values, name) or settings.caption(name) for name in CHOICES}
    captions["side"] = choice(values, "Side")  # Welcome may show no side.
    return Settings(**captions, name1=text(name1), name2=text(name2))


def whole_sheet(values: Values, match: Match) -> Block:
    """Lay out everything on State, from A1."""
    colour = {} if choice(values, "Colour") else {state.PICKS["Colour"]: 1}
    kept = [{**values, **colour}.get(key) for key in state.KEYS]
    waiting = [typed_json.dump(record) for record in match.waiting]
    columns = [state.KEYS, kept, waiting, *lists(match.players).values()]
    height = max(map(len, columns))
    return [[column[i] if i < len(column) else None for column in columns] for i in range(height)]


def _fits_the_game(match: Match) -> bool:
    """Return whether the tree's path fits the board shown, and the hint and values the game."""
    try:
        position_at_top(match.shown, match.tree_path)
    except ValueError:
        return False
    shown = {match.hint, *(label.square for label in match.labels)}
    return shown <= {None, *match.game.position.free}


def _is_valid(field: str, value: Any) -> bool:
    """Return whether play could have led to that value. Moves that are illegal raise ValueError."""
    if isinstance(value, Settings):
        picks = (value.caption(name) in CHOICES[name] for name in CHOICES if name != "Level")
        objection = names.objection(value.name1, 1, "") or names.objection(value.name2, 2, "")
        return all(picks) and value.mark1 != value.mark2 and not objection
    if isinstance(value, Review):
        return _is_valid("game", replace(value.game, level="")) and len(value.names) == 2
    if isinstance(value, Game):
        return value.rules in RULES and value.first in (1, 2) and _waits_for_a_person(value)
    return field != "last_first" or value in (1, 2)


def _waits_for_a_person(game: Game) -> bool:
    """Between two events it is never the computer's turn. This also replays every move."""
    return game.is_over or not game.is_computers_turn
