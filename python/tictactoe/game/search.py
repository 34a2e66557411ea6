"""The fast solver: minimax for every board, and the shortcuts that make it quick.

score   for the side to move: 0 for a draw. A win scores 1, plus 1 for each square left free, so a
        faster win scores more. A loss scores the opponent's win, negated
need    the squares that a side still lacks on a line that the opponent has not blocked, as bits
threat  a need of one square: a win next move
fork    a move that makes two threats at once

The search asks a yes-or-no question, "can I make sure of this score?", so it stops at the first
move that does. That is alpha-beta pruning at its sharpest.
"""

from functools import cache, lru_cache
from itertools import combinations

from tictactoe.game.grid import Grid

Needs = frozenset[int]

REMEMBERED = 100_000
HARM_BY_SIZE = {2: 50, 3: 2}
ALL_SQUARES = -1  # In binary, every bit of -1 is set.


@lru_cache(REMEMBERED)
def reaches(mine: Needs, yours: Needs, free: int, goal: int) -> bool:
    """Whether the side to move can score `goal` or more, whatever the opponent does."""
    # With `free` squares left, a win with the nth move from now scores free + 1 - n.
    if threats(mine):  # I win now.
        return free >= goal
    forced = threats(yours)
    if len(forced) > 1:  # I can block only one, so you win with the second move.
        return -(free - 1) >= goal
    if goal > 0:
        best_possible = free - 2  # I win with the third move.
        if goal > best_possible or cannot_win(mine):
            return False
    else:
        worst_possible = -(free - 1) if forced else -(free - 3)
        if goal <= worst_possible or too_sparse(yours, to_move=False):
            return True
    if not forced and forks(mine):  # Two threats now, and a win the move after.
        return True
    moves = forced or worth_trying(mine, yours, attacking=goal > 0)
    if goal <= 0 and any(cannot_win(blocked(yours, move)) for move in moves[:3]):
        return True  # One of the likeliest moves leaves you no way to win.
    # The heart of minimax. I score `goal` or more if, after some move, you cannot score more than
    # its opposite: that is, you cannot reach -goal + 1.
    return any(
        not reaches(blocked(yours, move), advanced(mine, move), free - 1, -goal + 1)
        for move in moves
    )


def needs(grid: Grid, own: int, other: int) -> Needs:
    """What the side that holds `own` lacks on each line that `other` has not blocked."""
    return frozenset(line & ~own for line in grid.masks if not line & other)


def advanced(mine: Needs, move: int) -> Needs:
    """My needs, once I have made the move."""
    return frozenset([need & ~move for need in mine])


def blocked(yours: Needs, move: int) -> Needs:
    """Your needs, less the lines that my move blocks."""
    return frozenset([need for need in yours if not need & move])


def threats(lacking: Needs) -> list[int]:
    """The squares that would complete a line."""
    return [need for need in lacking if need.bit_count() == 1]


def forks(lacking: Needs) -> list[int]:
    """For each move that would make two threats, that square and the two threatened."""
    twos = [need for need in lacking if need.bit_count() == 2]
    return [one | other for one, other in combinations(twos, 2) if one & other]


def worth_trying(mine: Needs, yours: Needs, attacking: bool) -> list[int]:
    """List the moves to search, the likeliest first: those on many lines that are nearly done.

    A square on no open line is left out, and so is a move that would lose to a fork.
    """
    weights: dict[int, float] = {}
    for lacking, scale in ((mine, 2 if attacking else 1), (yours, 1 if attacking else 2)):
        for need in lacking:
            weight = scale / (1 << need.bit_count())
            for square in each(need):
                weights[square] = weights.get(square, 0) + weight
    answers = ALL_SQUARES  # The moves that stop all your forks.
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
            is_covered = shared == pair
            total += -1 if is_covered else HARM_BY_SIZE.get(need.bit_count(), 1)
    return total


@cache
def each(squares: int) -> tuple[int, ...]:
    """The single bits of a set of squares."""
    return tuple(1 << n for n in range(squares.bit_length()) if squares >> n & 1)


@cache
def pairs(squares: int) -> tuple[int, ...]:
    return tuple(one | other for one, other in combinations(each(squares), 2))
