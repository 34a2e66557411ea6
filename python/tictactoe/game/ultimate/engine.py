"""Ultimate's levels, hints and values."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from tictactoe.game.engine import Engine
from tictactoe.game.ultimate import reasons
from tictactoe.game.ultimate.position import UltimatePosition, locate, winning_places
from tictactoe.game.ultimate.search import best_move, move_values
from tictactoe.game.values import Choice, Value, Verdict

CLASSIC, ADVANCED, EXPERT = 10, 1_000, 24_000
"""How many positions each may look at for one move."""


def beginner(position: UltimatePosition, rng: Random) -> Choice:
    """Win the game, or else a small board, or else block. Never mind where it sends."""
    me, you = ("X", "O") if position.turn == "X" else ("O", "X")

    def appeal(square: int) -> tuple[bool, ...]:
        board, place = locate(square)
        takes = place in winning_places(position.boards[board], me)
        blocks = place in winning_places(position.boards[board], you)
        return takes and board in winning_places(position.large, me), takes, blocks

    square = max(rng.sample(position.free, len(position.free)), key=appeal)
    return Choice(square, reasons.reason(position, square))


def searcher(budget: float, position: UltimatePosition, rng: Random) -> Choice:
    square, value = _best(position, budget, rng)
    return Choice(square, reasons.reason(position, square, value))


class UltimateEngine(Engine[UltimatePosition]):
    about: Mapping[str, str] = {
        "beginner": "Grabs small boards, and forgets where it sends you.",
        "classic": "Minds where it sends you, but plans little.",
        "advanced": "Looks several moves ahead.",
        "expert": "Looks far ahead. Hard to beat.",
    }
    players: Mapping[str, Callable[[UltimatePosition, Random], Choice]] = {
        "beginner": beginner,
        "classic": partial(searcher, CLASSIC),
        "advanced": partial(searcher, ADVANCED),
        "expert": partial(searcher, EXPERT),
    }

    def analyse(self, position: UltimatePosition) -> dict[int, Value]:
        if position.is_sure_draw:
            return dict.fromkeys(position.free, Verdict("draw", None))
        return move_values(position, EXPERT * self.effort)

    def hint(self, position: UltimatePosition, rng: Random) -> Choice:
        square, value = _best(position, EXPERT * self.effort, rng)
        return Choice(square, reasons.hint(position, square, value))


def _best(position: UltimatePosition, budget: float, rng: Random) -> tuple[int, Value]:
    if position.is_sure_draw:
        return rng.choice(position.free), Verdict("draw", None)
    return best_move(position, budget, rng)
