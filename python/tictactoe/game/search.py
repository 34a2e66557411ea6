"""Minimax for every board: one short search, and the shortcuts that make it quick.

A game's score, for the side to move, is 0 for a draw. A win scores 1, plus 1 for each square left
free, so that a faster win scores more. A loss scores the opponent's win, negated.

The search asks a yes-or-no question, "can I make sure of this score?", so it stops at the first
move that does. That is alpha-beta pruning at its sharpest. It sees a position as each side's
needs: for every line that is still open to the side, the squares that it lacks, as bits.
"""

from functools import cache, lru_cache
from itertools import combinations

from tictactoe.game.grid import Grid

Needs = frozenset[int]

REMEMBERED = 100_000


@lru_cache(REMEMBERED)
def reaches(mine: Needs, yours: Needs, free: int, goal: int) -> bool:
    """Whether the side to move can score `goal` or more, whatever the opponent does."""
    if threats(mine):
        return free >= goal
    forced = threats(yours)
    if len(forced) > 1:  # Only one can be blocked, so the opponent wins next move.
        return 1 - free >= goal
    if goal > 0 and (goal > free - 2 or cannot_win(mine)):
        return False
    if goal <= 0 and (goal <= (1 if forced else 3) - free or too_sparse(yours, to_move=False)):
        return True
    if not forced and forks(mine):  # Two threats now, and a win the move after.
        return True
    moves = forced or worth_trying(mine, yours, attacking=goal > 0)
    if goal <= 0 and any(cannot_win(blocked(yours, move)) for move in moves[:3]):
        return True
    # The heart of minimax: I reach my goal if some move leaves you short of the opposite one.
    return any(
        not reaches(blocked(yours, move), advanced(mine, move), free - 1, 1 - goal)
        for move in moves
    )


def needs(grid: Grid, own: int, other: int) -> Needs:
    """What the side that holds `own` lacks on each line that `other` has not blocked."""
    return frozenset(line & ~own for line in grid.masks if not line & other)


def advanced(mine: Needs, move: int) -> Needs:
    return frozenset([need & ~move for need in mine])


def blocked(yours: Needs, move: int) -> Needs:
    return frozenset([need for need in yours if not need & move])


def threats(lacking: Needs) -> list[int]:
    """The squares that would complete a line."""
    return [need for need in lacking if need.bit_count() == 1]


def forks(lacking: Needs) -> list[int]:
    """For each move that would make two threats, that square and the two threatened."""
    twos = [need for need in lacking if need.bit_count() == 2]
    return [one | other for one, other in combinations(twos, 2) if one & other]


def worth_trying(mine: Needs, yours: Needs, attacking: bool) -> list[int]:
    """The squares on open lines, those on many short ones first, less those that lose to a fork."""
    weights: dict[int, float] = {}
    for lacking, scale in ((mine, 2 if attacking else 1), (yours, 1 if attacking else 2)):
        for need in lacking:
            weight = scale / (1 << need.bit_count())
            for square in each(need):
                weights[square] = weights.get(square, 0) + weight
    answers = -1
    for fork in forks(yours):
        answers &= fork
    for need in mine:
        if need.bit_count() == 2:  # A threat of my own puts the fork off.
            answers |= need
    return sorted((s for s in weights if s & answers), key=weights.__getitem__, reverse=True)


@lru_cache(REMEMBERED)
def cannot_win(lacking: Needs) -> bool:
    """True only with a proof that the side to move will never complete a line."""
    return too_sparse(lacking, to_move=True) or can_be_paired(lacking)


def too_sparse(lacking: Needs, to_move: bool) -> bool:
    """The Erdős-Selfridge bound: lines this few and this far from done can all be blocked."""
    return sum([0.5 ** need.bit_count() for need in lacking]) < (0.5 if to_move else 1)


def can_be_paired(lacking: Needs) -> bool:
    """Look for separate pairs of squares, one in every line: take one, and I take its twin.

    The search is greedy and may miss a pairing, which costs time but never a result.
    """
    left = list(lacking)
    while left:
        tightest = min(left, key=int.bit_count)
        if tightest.bit_count() < 2:
            return False
        near = [need for need in left if need & tightest]
        pair = min(pairs(tightest), key=lambda pair: harm(pair, near))
        left = [need & ~pair for need in left if need & pair != pair]
    return True


def harm(pair: int, lacking: list[int]) -> int:
    """How much harder a pair makes it to pair the other lines. Short ones suffer most."""
    total = 0
    for need in lacking:
        if shared := need & pair:
            size = need.bit_count()
            total += -1 if shared == pair else 50 if size == 2 else 2 if size == 3 else 1
    return total


@cache
def each(squares: int) -> tuple[int, ...]:
    """The single bits of a set of squares."""
    return tuple(1 << n for n in range(squares.bit_length()) if squares >> n & 1)


@cache
def pairs(squares: int) -> tuple[int, ...]:
    return tuple(one | other for one, other in combinations(each(squares), 2))
