"""The one loop: update the match, carry out an effect, and take its answer as the next action."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from random import Random
from typing import Protocol

from tictactoe.game import levels, review
from tictactoe.game.base import BasePosition
from tictactoe.game.position import Position
from tictactoe.game.rules import RULES
from tictactoe.match import actions, effects
from tictactoe.match.actions import Answer, Games, PlayerAction, Search, World
from tictactoe.match.effects import Effect, GamesChange, Orders, ReadGames
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Match
from tictactoe.match.records import Record
from tictactoe.match.settings import Settings
from tictactoe.match.update import update


class GamesError(Exception):
    """Games cannot be read or changed. The message is for the player."""


class PlayerError(Exception):
    """A pupil's file has not made a move. The message is for the player."""


class GamesStore(Protocol):
    """The Games sheet. Each method may raise GamesError. See `workbook/games/sheet.py`."""

    def read(self) -> Games: ...
    def add(self, record: Record, row: int) -> int: ...
    def rename(self, old: str, new: str) -> None: ...
    def delete(self, rows: tuple[int, ...]) -> None: ...


class Host(Protocol):
    """What the effects need from the code that runs the loop. See `workbook/screen.py`."""

    @property
    def rng(self) -> Random: ...
    @property
    def games(self) -> GamesStore: ...
    def show_thinking(self, match: Match) -> None: ...
    def store(self, match: Match, orders: Orders) -> None: ...


def run(match: Match, action: PlayerAction, picked: Settings, host: Host) -> tuple[Match, Orders]:
    """Carry out the player's action and all its effects. Return the match and the orders."""
    world = World(picked, datetime.now(), host.rng.choice((1, 2)))
    match, orders, pending = update(match, action, world)
    while pending:
        effect = pending[0]
        if _is_slow(effect, match):
            host.show_thinking(match)
        if isinstance(effect, GamesChange):  # If Python stops now, the next event goes on.
            host.store(replace(match, is_interrupted=True), orders)
        step = update(match, _carry_out(effect, match, host), world)
        match, orders = step.match, orders.then(step.orders)
        # If an effect is listed twice, it is carried out once.
        others = [other for other in pending if other != effect]
        pending = (*step.effects, *others)
    return match, orders


def _is_slow(effect: Effect, match: Match) -> bool:
    """Return whether the player would notice the wait for that effect."""
    if not isinstance(effect, Search):
        return False
    if effect is Search.MOVE and match.game.level.lower() not in levels.LEVELS:
        return True  # A pupil's file needs a process of its own.
    if effect is Search.MOVE and _can_end_at_once(match.game.position):
        return False
    return RULES[match.settings.size if effect is Search.PUZZLE else match.shown.rules].is_slow


def _can_end_at_once(position: BasePosition) -> bool:
    return any(position.play(square).outcome() for square in position.free)


def _carry_out(effect: Effect, current: Match, host: Host) -> Answer:
    match effect:
        case effects.ListPlayers():
            from tictactoe.players import folder  # Most clicks do not need it.

            return actions.PlayersListed(tuple(folder.own_files()))
        case Search.MOVE:
            return _choose_move(current.game, host.rng)
        case Search():
            return actions.SearchNow(effect, host.rng.getrandbits(32))
    try:
        return _on_games(effect, host.games)
    except GamesError as error:
        games = None
        with suppress(GamesError):
            games = host.games.read()
        return actions.GamesFailed(games, str(error))


def _on_games(effect: ReadGames | GamesChange, games: GamesStore) -> Answer:
    match effect:
        case ReadGames(action):
            return actions.GamesRead(games.read(), action)
        case effects.AddGame(record, row):
            row = games.add(record, row)
            return actions.GameAdded(games.read(), row)
        case effects.RenamePlayer(old, new):
            games.rename(old, new)
            return actions.PlayerRenamed(games.read())
        case effects.DeleteRows(rows):
            games.delete(rows)
            return actions.GamesRead(games.read())


def _choose_move(game: Game, rng: Random) -> actions.MoveChosen:
    if game.level.lower() not in levels.LEVELS:
        return _ask_pupils_file(game, rng)
    has_moved = bool(game.plies(by_computer=True))  # It takes no credit for a set-up position.
    may_boast = game.level == "Expert" and has_moved
    boast = review.sprung_trap(game.start, game.moves) if may_boast else ""
    return actions.MoveChosen(levels.choose(game.position, game.level, rng), boast)


def _ask_pupils_file(game: Game, rng: Random) -> actions.MoveChosen:
    from tictactoe.players import folder

    try:
        earlier = Position.parse(game.opening).moves_to_here() if game.opening else ()
        moves = earlier + game.moves
        return actions.MoveChosen(folder.own_move(game.level, game.rules, moves, rng))
    except folder.PlayerFault as fault:
        raise PlayerError(str(fault)) from fault
