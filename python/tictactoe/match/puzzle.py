"""Puzzles: setting one up, and celebrating its solution."""

from dataclasses import replace
from random import Random

from tictactoe.game import puzzles
from tictactoe.game.rules import RULES
from tictactoe.match.effects import Orders, Step
from tictactoe.match.event import PLAY_AGAIN
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Match

REMEMBERED = 30
"""A puzzle is not repeated until this many have been set. The smallest supply, on 3x3, is 40."""


def start(match: Match, rng: Random) -> Match:
    """Find a new puzzle, and set it up."""
    wanted = puzzles.difficulty(match.solved)
    moves = puzzles.find(RULES[match.settings.size], wanted, rng, match.recent_puzzles)
    game = Game(
        match.settings.size,
        level="Advanced",
        first=2 if len(moves) % 2 else 1,  # So that it is player 1's turn.
        moves=moves,
        set_up=len(moves),
        win_in=wanted.moves,
        number=match.solved + 1,
    )
    recent = (*match.recent_puzzles, str(game.position))[-REMEMBERED:]
    task = f"You are {match.mark(1)}. Find the way to win in {game.win_in} moves."
    return replace(match.with_game(game, task, match.status), recent_puzzles=recent)


def finish(match: Match) -> Step:
    """Celebrate the solution, and count it if the player found it without help."""
    if match.game.practice:
        news = "Solved again!"
    elif match.game.helped:
        news = "Solved! You had help, so this one is not counted."
    else:
        match = replace(match, solved=match.solved + 1)
        count = "your first puzzle" if match.solved == 1 else f"{match.solved} puzzles"
        news = f"Solved! Well done: you have solved {count} without help."
    match = match.with_status(news, f"Choose {PLAY_AGAIN} for the next puzzle.")
    return Step(match, Orders(say=match.pop_up(news), flash=True, save=True))
