"""Every pair of players, starting by turns."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import combinations
from random import Random
from typing import NamedTuple

from tictactoe.classroom.players import Player, PlayerFault
from tictactoe.game.position import Position

HEADERS = ("Player", "Played", "Won", "Lost", "Tied", "Forfeits")
Row = tuple[str, int, int, int, int, int]


class Played(NamedTuple):
    first: str
    second: str
    winner: str | None
    moves: tuple[str, ...]
    fault: str = ""
    """If there is one, the loser has forfeited the game for it."""


def play_all(players: Sequence[Player], games: int, size: int, rng: Random) -> Iterator[Played]:
    with ExitStack() as running:
        for player in players:
            running.enter_context(closing(player))
        for one, other in combinations(players, 2):
            for game in range(games):
                yield _play(*((other, one) if game % 2 else (one, other)), size, rng)


def table(players: Sequence[Player], played: Sequence[Played]) -> list[Row]:
    """A row under HEADERS for each player, with the most wins first. A forfeit is a loss too."""
    rows = []
    for name in (player.name for player in players):
        own = [game for game in played if name in (game.first, game.second)]
        won, tied = (sum(game.winner == winner for game in own) for winner in (name, None))
        forfeits = sum(bool(game.fault) and game.winner != name for game in own)
        rows.append((name, len(own), won, len(own) - won - tied, tied, forfeits))
    return sorted(rows, key=lambda row: (-row[2], row[3], row[0]))


def _play(first: Player, second: Player, size: int, rng: Random) -> Played:
    position, moves, mover, waiter = Position.empty(size), tuple[str, ...](), first, second
    while not (outcome := position.outcome()):
        try:
            square = mover.move(position, rng).square
        except PlayerFault as fault:
            return Played(first.name, second.name, waiter.name, moves, str(fault))
        position, moves = position.play(square), (*moves, position.grid.name(square))
        mover, waiter = waiter, mover
    return Played(first.name, second.name, waiter.name if outcome.winner else None, moves)
