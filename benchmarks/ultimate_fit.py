"""Fit Ultimate's weights to games that the engine plays against itself, and write weights.json.

uv run --isolated --group peers python -m benchmarks.ultimate_fit
"""

import json
from collections.abc import Iterator, Sequence
from math import tanh
from random import Random

from scipy.optimize import least_squares

from tictactoe.game.ultimate.score import PROVED, WEIGHTS, WEIGHTS_PATH, Node, score, small_board
from tictactoe.game.ultimate.search import best_move
from tictactoe.game.ultimate_position import UltimatePosition

GAMES = 1000
BUDGET = 150
OPENING_MOVES, RANDOM_SHARE = 4, 1 / 12
"""For variety, this many first moves are made at random, and this share of the later moves."""
HINDSIGHT = 0.8
"""The share of a position's target that comes from the rest of the game, not from its search."""

Example = tuple[UltimatePosition, float]


def examples(rng: Random) -> Iterator[Example]:
    """Play a game. Yield its positions, last first, each with what it turned out to be worth."""
    position = UltimatePosition()
    for _ in range(OPENING_MOVES):
        position = position.play(rng.choice(position.free))
    steps = []
    while not position.outcome():
        square, value = best_move(position, BUDGET, rng)
        is_random = rng.random() < RANDOM_SHARE
        steps.append((position, value, is_random))
        position = position.play(rng.choice(position.free) if is_random else square)
    target = 0.0
    for position, value, is_random in reversed(steps):
        hindsight = 0 if is_random or value.is_exact else HINDSIGHT
        target = (1 - hindsight) * value.score - hindsight * target
        if abs(score(Node.of(position))) < PROVED:
            yield position, target


def errors(weights: Sequence[float], data: list[Example]) -> list[float]:
    WEIGHTS.update(zip(WEIGHTS, map(float, weights), strict=True))
    small_board.cache_clear()
    return [tanh(score(Node.of(position))) - target for position, target in data]


if __name__ == "__main__":
    data = [example for game in range(GAMES) for example in examples(Random(f"fit {game}"))]
    fit = least_squares(errors, [*WEIGHTS.values()], diff_step=0.01, ftol=1e-3, args=(data,))
    fitted = {name: round(float(weight), 3) for name, weight in zip(WEIGHTS, fit.x, strict=True)}
    WEIGHTS_PATH.write_text(json.dumps(fitted, indent=2) + "\n", encoding="ascii", newline="\n")
    print(f"Fitted to {len(data):,} positions. Mean squared error: {2 * fit.cost / len(data):.4f}")
