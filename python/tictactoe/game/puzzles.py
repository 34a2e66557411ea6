"""Puzzles: the side to move wins in two or three moves. The solver finds them in random games."""

from collections.abc import Container
from itertools import islice
from random import Random
from typing import NamedTuple

from tictactoe.game.levels import blocks, choose, wins
from tictactoe.game.position import Position
from tictactoe.game.verdicts import achieves, can_achieve, judge

FREE_SQUARES = {3: range(4, 8), 4: range(6, 11), 5: range(9, 15)}
"""Enough to think about, and few enough for every move to be judged at once."""


class Difficulty(NamedTuple):
    moves: int
    most_answers: int


STEPS = {0: Difficulty(2, 2), 3: Difficulty(2, 1), 6: Difficulty(3, 2)}
"""By how many puzzles have been solved."""


def difficulty(solved: int) -> Difficulty:
    return STEPS[max(step for step in STEPS if step <= max(solved, 0))]


def find(size: int, wanted: Difficulty, rng: Random, seen: Container[str] = ()) -> tuple[int, ...]:
    """Return the moves that set a puzzle up. Its board is not among those seen."""
    empty = Position.empty(size)
    while True:
        marks = size**2 - rng.choice(FREE_SQUARES.get(size, FREE_SQUARES[5]))
        moves = rng.sample(empty.free, marks)
        x, o = (sum(1 << square for square in moves[first::2]) for first in (0, 1))
        position = Position(empty.grid, x, o)
        is_open = not position.lines_of(x) and not position.lines_of(o)
        if is_open and str(position) not in seen and _is_puzzle(position, wanted):
            return tuple(moves)


def wins_in_time(position: Position, square: int, moves: int) -> bool:
    return moves > 0 and achieves(position, square, _score(position, moves))


def explain(position: Position, square: int) -> str:
    """Say what is wrong with a move that does not win in time."""
    name, after, result = position.grid.name, position.play(square), judge(position, square).result
    if result == "win":
        return f"{name(square)} wins too slowly: there is a quicker way."
    if after.outcome():
        return f"{name(square)} fills the board, and nobody wins."
    answer = name(choose(after, rng=Random(0)).square)
    end = "go on to win" if result == "loss" else "you could no longer make sure of a win"
    return f"After {name(square)} the computer would play {answer}, and {end}."


def _score(position: Position, moves: int) -> int:
    """What the search gives for a win with that many moves of one's own."""
    return max(len(position.free) + 2 - 2 * moves, 1)


def _is_puzzle(position: Position, wanted: Difficulty) -> bool:
    if can_achieve(position, _score(position, wanted.moves - 1)):
        return False
    if any(wins(position, square) or blocks(position, square) for square in position.free):
        return False  # Anyone would see that move.
    if not can_achieve(position, _score(position, wanted.moves)):
        return False
    answers = (square for square in position.free if achieves(position, square, 1))
    return len(list(islice(answers, wanted.most_answers + 1))) <= wanted.most_answers
