"""Puzzles, in any game: the side to move wins in two or three moves."""

from collections.abc import Container
from random import Random

from tictactoe.game.base import BasePosition
from tictactoe.game.engine import Difficulty, engine_of
from tictactoe.game.review import best_move
from tictactoe.game.rules import Rules

STEPS = {0: Difficulty(2, 2), 3: Difficulty(2, 1), 6: Difficulty(3, 2)}
"""By how many puzzles have been solved."""


class NoPuzzle(ValueError):
    """Rules in which no puzzle was found."""


def difficulty(solved: int) -> Difficulty:
    return STEPS[max(step for step in STEPS if step <= max(solved, 0))]


def find(
    rules: Rules, wanted: Difficulty, rng: Random, seen: Container[str] = ()
) -> tuple[int, ...]:
    """Return the moves that set a puzzle up. Its board is among those seen only if all are."""
    found = None
    for found in engine_of(rules.first).puzzles(rules.first, wanted, rng):
        if str(rules.first.after(found)) not in seen:
            break
    if found is None:
        cause = f"No win in {wanted.moves} moves was found on {rules.name}."
        raise NoPuzzle(f"{cause} Pick another board for puzzles.")
    return found


def wins_in_time(position: BasePosition, square: int, moves: int) -> bool:
    return moves > 0 and engine_of(position).wins_within(position, square, moves)


def explain(position: BasePosition, square: int) -> str:
    """Say what is wrong with a move that does not win in time."""
    name, after = position.grid.name, position.play(square)
    if outcome := after.outcome():
        end = "you lose" if outcome.winner else "nobody wins"
        return f"{name(square)} ends the game, and {end}."
    engine = engine_of(position, 1 / 2)
    result = engine.best(after).one_ply_earlier().result
    if result == "win":
        return f"{name(square)} wins too slowly: there is a quicker way."
    if result == "estimate":
        return f"{name(square)} does not force a win in time."
    end = "go on to win" if result == "loss" else "you could no longer make sure of a win"
    answer = name(best_move(engine, after))
    return f"After {name(square)} the computer would play {answer}, and {end}."
