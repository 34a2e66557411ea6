"""Noughts and crosses in Excel. You are X, and the computer plays O at random.

Excel starts a new Python for each click, so the whole game is kept in the workbook's cells.
"""

import random

import xlwings as xw

# The squares are numbered from 0 to 8, row by row.
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
DIAGONALS = [(0, 4, 8), (2, 4, 6)]
MESSAGES = {"X": "You win!", "O": "I win.", "draw": "It is a draw.", None: "Your move."}
GOLD = (255, 210, 63)


# The rules know nothing about Excel. A board is a list of nine marks: "X", "O" or None.


def winning_line(board):
    """Return the three squares that one player holds in a row, or an empty tuple."""
    for a, b, c in ROWS + COLUMNS + DIAGONALS:
        if board[a] and board[a] == board[b] == board[c]:
            return a, b, c
    return ()


def result(board):
    """Return the winner's mark, or "draw", or None if the game is not over."""
    line = winning_line(board)
    if line:
        return board[line[0]]
    return None if None in board else "draw"


def play(board, square):
    """Return the board after X takes that square and O replies."""
    board = list(board)
    board[square] = "X"
    if not result(board):
        free = [number for number, mark in enumerate(board) if mark is None]
        board[random.choice(free)] = "O"
    return board


# The VBA calls these two functions. Each reads the sheet, applies the rules and writes the result.


def click(row, column):
    """Play in the cell with that row and column number."""
    sheet = xw.Book.caller().sheets["Game"]
    cells = sheet["Board"]
    square = 3 * (row - cells.row) + column - cells.column
    board = [mark for marks in cells.value for mark in marks]  # One read for all nine cells.

    if result(board):
        sheet["Status"].value = "The game is over. Click New game."
        return
    if board[square] is not None:
        sheet["Status"].value = "That square is taken."
        return

    board = play(board, square)
    cells.value = [board[0:3], board[3:6], board[6:9]]  # One write for all nine cells.
    sheet["Status"].value = MESSAGES[result(board)]
    for number in winning_line(board):
        cells[number].color = GOLD
    if result(board):
        sheet["Games"].value += 1
    if result(board) == "X":
        sheet["Wins"].value += 1


def new_game():
    """Empty the board."""
    sheet = xw.Book.caller().sheets["Game"]
    sheet["Board"].clear_contents()
    sheet["Board"].color = None
    sheet["Status"].value = MESSAGES[None]
