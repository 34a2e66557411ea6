"""Tic-Tac-Toe for Excel. The names here are the rules and the players, with no spreadsheet."""

from tictactoe.game.base import BadBoard, GameOver, IllegalMove, Outcome
from tictactoe.game.levels import Choice, choose
from tictactoe.game.minimax import minimax
from tictactoe.game.position import Position
from tictactoe.game.rules import start
from tictactoe.game.verdicts import Verdict, analyse

__all__ = [
    "BadBoard",
    "Choice",
    "GameOver",
    "IllegalMove",
    "Outcome",
    "Position",
    "Verdict",
    "analyse",
    "choose",
    "minimax",
    "start",
]
