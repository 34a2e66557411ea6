"""Plays in Excel as a person does: each move selects a cell, and the VBA and Python do the rest."""

from tictactoe.workbook.games.sheet import GamesSheet
from tictactoe.workbook.layout import state
from tictactoe.workbook.layout.names import defined_names
from tictactoe.workbook.state import failure_log
from tictactoe.xlsx import cell_io
from tictactoe.xlsx.addresses import address
from tictactoe.xlsx.cell_io import text


class Player:
    def __init__(self, excel, path):
        self.excel, self.path = excel, path
        self.open()

    def open(self):
        self.book = self.excel.open(self.path)
        self.first_sheet = self.book.sheets.active.name
        self.run("PressOk")

    def close(self):
        self.excel.close(self.book)

    def cell(self, name):
        sheet, first, last = defined_names()[name]
        return self.book.sheets[sheet].range(address(first, last))

    def square(self, number):
        return self.cell(f"lblSquare{number}")

    def read(self, name):
        return text(self.cell(name).raw_value)

    def run(self, macro, *arguments):
        """Run a macro, and wait until the game is ready for the next action."""
        result = self.book.macro(macro)(*arguments)
        self.excel.wait(self.book)
        return result

    def select(self, cell):
        cell.select()
        self.excel.wait(self.book)

    def enter(self, name, typed):
        """The boxes are formatted as text, so a value that is written there counts as typed."""
        self.select(self.cell(name))
        self.cell(name).raw_value = typed
        self.excel.wait(self.book)

    def play(self, squares):
        self.run("PressNewGame")
        for number in squares:
            self.select(self.square(number))

    def board(self):
        return "".join(text(self.square(number).raw_value) or "." for number in range(9))

    def games(self):
        return list(GamesSheet(self.book.sheets, False, print).read().rows.values())

    def failures(self):
        sheet = self.book.sheets[state.NAME]
        return failure_log.entries(cell_io.read(sheet, failure_log.FIRST, failure_log.LAST))
