"""The state as the values on State, and back again. What is damaged falls back to its default."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any, TypeVar

from tictactoe.match import names
from tictactoe.match.match_state import Cursor, Game, Match
from tictactoe.match.records import Record, Tally
from tictactoe.match.settings import CHOICES, SIDES, SIZES, Settings
from tictactoe.workbook.cell_io import Block, Value, text, whole
from tictactoe.workbook.layout import FORMAT, state
from tictactoe.workbook.layout.pieces import Cell

Values = Mapping[str, Value]
T = TypeVar("T")

MOST_WAITING = 100_000
DAMAGED = "The saved game could not be read, so this is a new one. Your records are safe."


def remember(match: Match) -> dict[str, Value]:
    settings, orders = match.settings, match.orders
    rest = (match.side, match.last_first, match.status, match.values, match.hint, match.tally)
    return {
        "StateFormat": FORMAT,
        **{state.PICKS[name]: CHOICES[name].index(settings.caption(name)) + 1 for name in CHOICES},
        "KeptSettings": json.dumps(asdict(settings)),
        "KeptGame": json.dumps(asdict(match.game)),
        "KeptMatch": json.dumps(rest),
        "KeptName1": settings.name1,
        "KeptName2": settings.name2,
        "OrderSave": int(orders.save),
        "OrderFlash": int(orders.flash),
        "OrderSay": orders.say,
        "OrderAsk": int(orders.ask),
        "OrderDefaultNo": int(orders.default_no),
        "Pressed": 0,
        "SelectedRow": 0,
        "OrderClose": int(orders.close),
        "WaitingGames": len(match.waiting),
        **dict(zip(("Record", "RecordRow", "ReplayStep"), match.cursor, strict=True)),
    }


def waiting_span(values: Values) -> tuple[Cell, Cell] | None:
    """The first and the last cell of the games that wait for Games, if there are any."""
    count = min(whole(values.get("WaitingGames")) or 0, MOST_WAITING)
    return ((1, state.WAITING_COLUMN), (count, state.WAITING_COLUMN)) if count else None


def recall(values: Values, waiting: Block) -> Match:
    settings = _decoded(values.get("KeptSettings"), _settings) or Settings()
    if game := _decoded(values.get("KeptGame"), _game):
        bare = Match(settings, game, settings.side, tally=None)
        match = _decoded(values.get("KeptMatch"), lambda rest: _match(bare, *rest)) or bare
    else:
        match = Match(settings, Game.under(settings), settings.side, status=DAMAGED, tally=None)
    number, row, step = (whole(values.get(key)) for key in ("Record", "RecordRow", "ReplayStep"))
    if selected := whole(values.get("SelectedRow")):
        number, row, step = None, selected, step if selected == row else 0
    return replace(
        match,
        cursor=Cursor(number, row or 0, step or 0),
        waiting=tuple(filter(None, (_decoded(cell, _record) for [cell] in waiting))),
    )


def place(values: Values, setting: str) -> int:
    """Which of its choices a control shows, from 1. It is 0 if the linked cell makes no sense."""
    found = whole(values.get(state.PICKS.get(setting, ""))) or 0
    return found if found <= len(state.LISTS.get(setting, ())) else 0


def choice(values: Values, setting: str) -> str:
    return ("", *state.LISTS[setting])[place(values, setting)]


def picked(values: Values, name1: Value, name2: Value, settings: Settings) -> Settings:
    """What the controls and the name boxes hold now."""
    captions = {name.lower(): choice(values, name) or settings.caption(name) for name in CHOICES}
    return Settings(**captions, name1=text(name1), name2=text(name2))


def waiting_cells(match: Match) -> list[Value]:
    return [json.dumps(record, default=datetime.isoformat) for record in match.waiting]


def whole_sheet(values: Values, waiting: list[Value]) -> Block:
    """Everything on State, from A1."""
    colour = {} if choice(values, "Colour") else {state.PICKS["Colour"]: 1}
    kept = [{**values, **colour}.get(key) for key in state.KEYS]
    columns = [state.KEYS, kept, waiting, *state.LISTS.values()]
    height = max(map(len, columns))
    return [[column[i] if i < len(column) else None for column in columns] for i in range(height)]


def _decoded(cell: Value, build: Callable[[Any], T]) -> T | None:
    try:
        return build(json.loads(text(cell)))
    except (ValueError, TypeError, KeyError, AttributeError):
        return None


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError("damaged")


def _settings(fields: dict[str, str]) -> Settings:
    settings = Settings(**fields)
    _require(all(settings.caption(name) in captions for name, captions in CHOICES.items()))
    _require(settings.mark1 != settings.mark2)
    _require(not names.objection(settings.name1, 1, "") + names.objection(settings.name2, 2, ""))
    return settings


def _game(fields: dict[str, Any]) -> Game:
    game = Game(**{**fields, "moves": tuple(fields["moves"])})
    _require(game.size in SIZES.values() and game.first in (1, 2))
    _require(game.level in ("", *CHOICES["Level"]))
    _require(bool(game.position.outcome()) or not game.is_computer(game.next_player))
    return game


def _match(
    bare: Match, side: str, first: int, status: str, values: bool, hint: int, tally: list[int]
) -> Match:
    _require(side in SIDES and first in (1, 2) and hint in (None, *bare.game.position.free))
    counts = Tally(*map(int, tally)) if tally else None
    return Match(bare.settings, bare.game, side, first, str(status), bool(values), hint, counts)


def _record(fields: list[Any]) -> Record:
    record = Record(*fields)
    return record._replace(date=datetime.fromisoformat(str(record.date)))
