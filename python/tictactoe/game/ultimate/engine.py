"""Ultimate's levels, hints and values."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from tictactoe.game import review
from tictactoe.game.engine import Engine
from tictactoe.game.ultimate import explanations
from tictactoe.game.ultimate.search import best_move, move_values
from tictactoe.game.ultimate_position import UltimatePosition, locate, winning_places
from tictactoe.game.values import Choice, Evaluation, Verdict

ADVANCED, EXPERT = 1_000, 24_000
"""How many positions each of these levels may search for one move."""
CLASSIC_NOISE = 0.8
"""Classic may play any move that is rated within this much of the best move."""


def beginner(position: UltimatePosition, rng: Random) -> Choice:
    """Win the game, or else a small board, or else play anywhere, wherever that sends."""
    me = position.turn

    def priority(square: int) -> tuple[bool, bool]:
        board, place = locate(square)
        takes = place in winning_places(position.boards[board], me)
        return takes and board in winning_places(position.large, me), takes

    square = max(rng.sample(position.free, len(position.free)), key=priority)
    return Choice(square, explanations.unsearched_reason(position, square))


def classic(position: UltimatePosition, rng: Random) -> Choice:
    """Search one ply and pick any good move, so that Classic is not far above Beginner."""
    square, value = best_move(position, 0, rng, CLASSIC_NOISE)
    return Choice(square, explanations.searched_reason(position, square, value, looked="good"))


def searcher(budget: float, position: UltimatePosition, rng: Random) -> Choice:
    """Play the move that looks best within that budget of positions."""
    square, value = _best(position, budget, rng)
    return Choice(square, explanations.searched_reason(position, square, value))


class UltimateEngine(Engine[UltimatePosition]):
    about: Mapping[str, str] = {
        "beginner": "Grabs small boards, wherever that sends you.",
        "classic": "Thinks about your next board, but plans little.",
        "advanced": "Looks several moves ahead.",
        "expert": "Looks far ahead. Hard to beat.",
    }
    players: Mapping[str, Callable[[UltimatePosition, Random], Choice]] = {
        "beginner": beginner,
        "classic": classic,
        "advanced": partial(searcher, ADVANCED),
        "expert": partial(searcher, EXPERT),
    }

    def analyse(self, position: UltimatePosition) -> dict[int, Evaluation]:
        if position.is_sure_draw:
            return dict.fromkeys(position.free, Verdict("draw", None))
        return move_values(position, EXPERT * self.effort)

    def hint(self, position: UltimatePosition, rng: Random) -> Choice:
        square, value = _best(position, EXPERT * self.effort, rng)
        if value.result == "estimate":
            square, value = review.preferred_move(position, square) or (square, value)
        elif value.result == "loss":  # Every move loses, so the proof holds for another move too.
            square, _ = review.preferred_move(position, square) or (square, value)
        return Choice(square, explanations.hint(position, square, value))


def _best(position: UltimatePosition, budget: float, rng: Random) -> tuple[int, Evaluation]:
    if position.is_sure_draw:  # Every move draws, so there is nothing to search for.
        return rng.choice(position.free), Verdict("draw", None)
    return best_move(position, budget, rng)
