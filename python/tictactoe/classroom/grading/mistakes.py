"""The skill that avoids each kind of mistake, and the mistakes in a position."""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import NamedTuple

from tictactoe.game.base import BasePosition
from tictactoe.game.engine import analyse
from tictactoe.game.levels import hint
from tictactoe.game.mistake_kinds import Kind, kind_of
from tictactoe.game.position import Position, canonical
from tictactoe.game.review import is_proved_mistake

SKILLS = {
    Kind.MISSED_WIN: "Takes a win",
    Kind.MISSED_BLOCK: "Blocks",
    Kind.MISSED_FORK: "Makes a fork",
    Kind.FORK_ALLOWED: "Stops a fork",
    Kind.DEEPER: "Looks further",
}


@cache
def _kinds_of_mistakes(position: BasePosition) -> dict[int, Kind]:
    """Return the kind of each wrong move. Rotations and reflections share one analysis."""
    assert isinstance(position, Position)
    standard, where = canonical(position)
    if standard != position:
        kinds = _kinds_of_mistakes(standard)
        return {square: kinds[where[square]] for square in position.free if where[square] in kinds}
    return {s: kind_of(position, s) for s in position.free if is_proved_mistake(position, s)}


class WrongMove(NamedTuple):
    """A move that turns a win or a draw into something worse."""

    position: BasePosition
    played: int
    kind: Kind

    @property
    def better(self) -> int:
        return hint(self.position, Random(0)).square

    @property
    def their_reply(self) -> int:
        return hint(self.position.play(self.played), Random(0)).square

    def result_of(self, square: int) -> str:
        return analyse(self.position)[square].result


def most_basic(position: BasePosition, squares: Iterable[int]) -> WrongMove | None:
    """Return the most basic mistake among those moves, or None if they are all good."""
    kinds = _kinds_of_mistakes(position)
    found = [WrongMove(position, s, kinds[s]) for s in sorted(squares) if s in kinds]
    return min(found, key=lambda mistake: list(Kind).index(mistake.kind), default=None)


@cache
def skill_tested(position: BasePosition) -> Kind | None:
    """Return the most basic mistake that can be made there, or None if every move is good."""
    mistake = most_basic(position, position.free)
    return mistake.kind if mistake else None
