"""Finds which of the best moves is the most likely to make a person go wrong.

The person is assumed to be careful: they take a win, block a loss, and otherwise pick any free
square. Traps that are tuned against a random player are ones that no person would fall into.
"""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations

from tictactoe.game.position import Position, canonical
from tictactoe.game.solver.scores import is_best
from tictactoe.game.solver.search import needs, reaches, threats

LOOKS_TO_THE_END = 4
"""On a board up to this size, any reply that loses counts. Beyond it, only one that loses soon."""


def careful_replies(position: Position) -> list[int]:
    """Return the moves that a careful player may make."""
    own, other = position.sides
    urgent = threats(needs(position.grid, own, other)) or threats(needs(position.grid, other, own))
    return sorted(bit.bit_length() - 1 for bit in urgent) or list(position.free)


@lru_cache(1024)
def best_traps(position: Position) -> list[int]:
    """Return the best moves that are the most likely to beat a careful player.

    On 3x3 the chance is exact. On larger boards it is judged from the next reply only.
    """
    scores = {square: _trap_score(position.play(square)) for square in position.free}
    # Proving a move is the slow part, so the most promising moves are proved first.
    for score in sorted(set(scores.values()), reverse=True):
        if traps := [s for s in scores if scores[s] == score and is_best(position, s)]:
            return traps
    return []


def _trap_score(after: Position) -> tuple[Fraction, ...]:
    return (chance(after),) if after.size == 3 else _trap_score_on_large_board(after)


def chance(after: Position) -> Fraction:
    """Return the chance that the side that has just moved beats a careful player."""
    return _chance(canonical(after)[0])


@cache
def _chance(after: Position) -> Fraction:
    if outcome := after.outcome():
        return Fraction(outcome.winner is not None)
    total, replies = Fraction(), careful_replies(after)
    for position in map(after.play, replies):
        if not position.outcome():
            best = (square for square in position.free if is_best(position, square))
            total += max(chance(position.play(square)) for square in best)
    return total / len(replies)


def _trap_score_on_large_board(after: Position) -> tuple[Fraction, ...]:
    """Return the share of careful replies that lose, and how near the mover is to a fork."""
    if after.outcome():
        return Fraction(), Fraction()
    grid, (other, own) = after.grid, after.sides
    free, replies = len(after.free) - 1, careful_replies(after)
    goal = 1 if after.size <= LOOKS_TO_THE_END else max(free - 2, 1)
    losing = 0
    for theirs in (other | 1 << reply for reply in replies):
        if free and not after.lines_of(theirs):
            losing += reaches(needs(grid, own, theirs), needs(grid, theirs, own), free, goal)
    # A fork needs two open lines that cross at a free square. A line that is a threat already
    # only tells a careful player where to go.
    lacking = [need for need in needs(grid, own, other) if need.bit_count() > 1]
    crossing = (a.bit_count() + b.bit_count() for a, b in combinations(lacking, 2) if a & b)
    fork_chances = sum((Fraction(1, 2**squares) for squares in crossing), Fraction())
    return Fraction(losing, len(replies)), fork_chances
