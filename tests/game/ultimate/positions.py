"""Positions of Ultimate."""

from tictactoe.game.ultimate_position import EMPTY, UltimatePosition, state

FIRST = UltimatePosition()


def after(names):
    return FIRST.after(map(FIRST.grid.square, names.split()))


def set_up(boards, last):
    """X is to move."""
    boards = tuple(boards.get(board, EMPTY) for board in range(9))
    large = "".join(map(state, boards))
    return UltimatePosition(boards=boards, large=large, last=FIRST.grid.square(last), plies=20)
