"""Turns the match and the orders into values on State, and back.

A value that has been damaged, for example by an edit, is replaced by its default.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from tictactoe.game.rules import RULES
from tictactoe.match import names
from tictactoe.match.effects import Orders
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Match, Review
from tictactoe.match.settings import CHOICES, Settings
from tictactoe.match.tree import position_at_top
from tictactoe.workbook.layout import state
from tictactoe.workbook.state import typed_json
from tictactoe.xlsx.cell_io import CellValue, WorkbookError, text, whole

Values = Mapping[str, CellValue]

PIECE = 4000
"""The most characters in one cell. Some versions of Excel refuse a block with far more."""
DAMAGED = "The saved game could not be read, so this is a new one. Your records are safe."
FULL = "Too many finished games are waiting to be recorded. Choose Games, and do what it says."


def encode(match: Match) -> dict[str, CellValue]:
    """Return the values on State that store the match and set the controls."""
    shown, choices = match.settings.as_shown, lists(match.players)
    picks = {state.PICKS[name]: ("", *choices[name]).index(shown.caption(name)) for name in CHOICES}
    copies = {key: shown.caption(box) for box, key in state.NAME_COPIES.items()}
    return {
        **picks,
        **copies,
        "WaitingGames": len(match.waiting),
        **pieces(typed_json.plain(match)),
    }


def pieces(plain_match: object) -> dict[str, str]:
    """Return a match's JSON in pieces, by their keys on State."""
    stored = json.dumps(plain_match, separators=(",", ":"))
    if len(stored) > PIECE * len(state.MATCH_KEYS):
        raise WorkbookError(FULL)
    return {key: stored[n * PIECE : (n + 1) * PIECE] for n, key in enumerate(state.MATCH_KEYS)}


def decode(values: Values) -> Match:
    """Return the match that State stores."""
    stored, kept = {}, {}
    with suppress(ValueError, RecursionError):
        stored = json.loads("".join(text(values.get(key)) for key in state.MATCH_KEYS))
    for field in fields(Match):
        with suppress(ValueError, KeyError, TypeError):
            value = typed_json.typed(field.type, stored[field.name])
            if _is_valid(field.name, value):
                kept[field.name] = value
    match = Match(**kept)
    if match.settings.level not in lists(match.players)["Level"]:
        match = replace(match, settings=replace(match.settings, level=Settings().level))
    if "game" not in kept:
        match = match.with_game(Game.under(match.settings), DAMAGED)
    return match if _fits_the_game(match) else match.with_game(match.game, match.status)


def encode_orders(orders: Orders | state.PlayOrders) -> dict[str, CellValue]:
    """Return the orders by key. True and False become 1 and 0, which need no translation."""
    return {
        state.order_key(field): int(value) if isinstance(value, bool) else value
        for field, value in orders._asdict().items()
    }


def decode_orders(values: Values) -> Orders:
    found: dict[str, Any] = {}
    for field, default in Orders._field_defaults.items():
        value = values.get(state.order_key(field))
        found[field] = bool(value) if default is False else text(value)
    return Orders(**found)


def lists(players: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Return the choices in each control. The Level box also lists the pupils' players."""
    return state.LISTS | {"Level": (*state.LISTS["Level"], *players)}


def choice(values: Values, control: str, players: tuple[str, ...] = ()) -> str:
    """Return the choice that a control shows, or "" if it shows none."""
    choices = dict(enumerate(lists(players)[control], 1))
    return choices.get(whole(values.get(state.PICKS[control])) or 0, "")


def picked(values: Values, match: Match) -> Settings:
    """Return the values that the controls and the name boxes hold now."""
    captions = {
        name.lower(): choice(values, name, match.players) or match.settings.caption(name)
        for name in CHOICES
    }
    captions["side"] = choice(values, "Side")  # Welcome may show no side.
    captions |= {box.lower(): text(values.get(key)) for box, key in state.NAME_COPIES.items()}
    return Settings(**captions)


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
        is_known = value.rules in RULES and value.first in (1, 2) and len(value.marks) in (0, 2)
        return is_known and _waits_for_a_person(value)
    return field != "last_first" or value in (1, 2)


def _waits_for_a_person(game: Game) -> bool:
    """Between two events it is never the computer's turn. This also replays every move."""
    return game.is_over or not game.is_computers_turn
