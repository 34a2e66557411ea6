"""The file that a pupil starts from."""

import re
from pathlib import Path

from tictactoe.players.folder import own_folder
from tictactoe.players.names import RESERVED

TEMPLATE = '''"""A tic-tac-toe player. Save this file, and the game uses it for the next move.

The squares' numbers on 3x3:   0 1 2     and their names:   a1 b1 c1
                               3 4 5                        a2 b2 c2
                               6 7 8                        a3 b3 c3

position.free       the squares that you may play
position.turn       your mark: "X" or "O"
position[4]         the mark on square 4, or "" if it is empty
position.play(4)    a new position, with your mark on 4. There it is the other side's turn
position.outcome()  None until the game is over. Then its .winner is "X", "O" or None
"""

import random


def winning_square(position):
    """Return a square that wins at once for the side to move, or None."""
    if position.outcome():
        return None
    for square in position.free:
        outcome = position.play(square).outcome()  # Try a move. The real board does not change.
        if outcome and outcome.winner == position.turn:
            return square
    return None


def move(position):
    """Return a square's number, or its name such as "b2". You may add a reason."""
    square = winning_square(position)
    if square is not None:
        return square, "That makes a line!"
    # Now teach it to block. After your move it is their turn, so
    # winning_square(position.play(square)) is the square that they would win with.
    return random.choice(position.free), "I just guessed."
'''


def create(name: str) -> Path:
    """Write the starter into the players' folder under that name, and return its path."""
    name = re.sub(r"(?i)\.py$", "", name)
    if not re.fullmatch(r"[^\W_][\w -]{0,39}", name) or name.casefold() in RESERVED:
        advice = "Use up to 40 letters and digits, and not the name of a level."
        raise ValueError(f"{name!r} cannot be a player's name. {advice}")
    path = own_folder() / f"{name}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(TEMPLATE)
    except FileExistsError:
        raise ValueError(f"{path} already exists. Choose another name.") from None
    return path
