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


class MistakeKind(NamedTuple):
    name: Kind
    skill: str
    explanation: str
    """What an example shows. It may name the `better` square, and `their` best reply."""
    lesson: str
    """What to learn. It completes the sentence "Next, teach it ..."."""


MISSED_WIN = MistakeKind(
    Kind.MISSED_WIN,
    "Takes a win",
    "{better} is better. It wins at once.",
    "to take a win. Try each free square, and look at the outcome",
)
MISSED_BLOCK = MistakeKind(
    Kind.MISSED_BLOCK,
    "Blocks",
    "{better} is better. It stops the other side from winning there.",
    "to block. Try your move, and then see whether the other side can win at once",
)
MISSED_FORK = MistakeKind(
    Kind.MISSED_FORK,
    "Makes a fork",
    "{better} is better. It makes two threats at once, and only one can be blocked.",
    "to make a fork. Look for a move after which you can win, whatever the other side does",
)
FORK_ALLOWED = MistakeKind(
    Kind.FORK_ALLOWED,
    "Stops a fork",
    "{better} is better. After the move it played, the other side makes two threats at {their}.",
    "to stop a fork. Try your move, and then see whether the other side can make one",
)
DEEPER = MistakeKind(
    Kind.DEEPER,
    "Looks further",
    "{better} is better. It takes five moves or more to see why, and Tree shows them.",
    "minimax. Search every game to its end, and no more rules are needed",
)
KINDS = (MISSED_WIN, MISSED_BLOCK, MISSED_FORK, FORK_ALLOWED, DEEPER)
"""The most basic comes first."""


@cache
def _kinds_of_mistakes(position: BasePosition) -> dict[int, MistakeKind]:
    """Return the kind of each wrong move. Rotations and reflections share one analysis."""
    assert isinstance(position, Position)
    standard, where = canonical(position)
    if standard != position:
        kinds = _kinds_of_mistakes(standard)
        return {square: kinds[where[square]] for square in position.free if where[square] in kinds}
    verdicts, by_name = analyse(position), {kind.name: kind for kind in KINDS}
    best = max(verdict.score for verdict in verdicts.values())
    return {s: by_name[kind_of(position, s)] for s in verdicts if verdicts[s].score < best}


class WrongMove(NamedTuple):
    """A move that turns a win or a draw into something worse."""

    position: BasePosition
    played: int
    kind: MistakeKind

    @property
    def better(self) -> int:
        return hint(self.position, Random(0)).square

    def explained(self) -> str:
        position, name = self.position, self.position.grid.name
        verdicts = analyse(position)
        change = f"a {verdicts[self.better].result} became a {verdicts[self.played].result}"
        explanation = self.kind.explanation.format(
            better=name(self.better),
            their=name(hint(position.play(self.played), Random(0)).square),
        )
        return f"As {position.turn} it played {name(self.played)}, and {change}.\n{explanation}"


def most_basic(position: BasePosition, squares: Iterable[int]) -> WrongMove | None:
    """Return the most basic mistake among those moves, or None if they are all good."""
    kinds = _kinds_of_mistakes(position)
    found = [WrongMove(position, s, kinds[s]) for s in sorted(squares) if s in kinds]
    return min(found, key=lambda mistake: KINDS.index(mistake.kind), default=None)


@cache
def skill_tested(position: BasePosition) -> MistakeKind | None:
    """Return the most basic mistake that can be made there, or None if every move is good."""
    mistake = most_basic(position, position.free)
    return mistake.kind if mistake else None
