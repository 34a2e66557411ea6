"""Puzzle mode: setting one, and judging a move in it."""

from dataclasses import replace
from random import Random

from tictactoe.game import puzzles
from tictactoe.match.match_state import Game, Match
from tictactoe.match.settings import SIZES

REMEMBERED = 30
"""So many puzzles go by before one can come again. The smallest stock, on 3x3, is 40."""


def start(match: Match, rng: Random) -> Match:
    size, wanted = SIZES[match.settings.size], puzzles.difficulty(match.solved)
    moves = puzzles.find(size, wanted, rng, match.recent_puzzles)
    first = 2 if len(moves) % 2 else 1  # So that player 1 is to move.
    game = Game(size, "Advanced", first, moves, set_up=len(moves), win_in=wanted.moves)
    recent = (*match.recent_puzzles, str(game.position))[-REMEMBERED:]
    status = f"You are {match.mark(1)}. Find the way to win in {wanted.moves} moves."
    return replace(match, game=game, hint=None, status=status, recent_puzzles=recent)


def objection(game: Game, square: int) -> str:
    """Why the move does not solve the puzzle, or "" if it does, or if this is no puzzle."""
    left = game.win_in - len(game.plies(by_computer=False))
    if not game.win_in or puzzles.wins_in_time(game.position, square, left):
        return ""
    return f"{puzzles.explain(game.position, square)} Try another square."
