"""Reads a sheet's colours back from the text on State."""

from tictactoe.workbook.layout.pieces import cells_in


def paints_in(paint_map, text):
    """Return the paint of each cell that has one."""
    by_letter = {letter: paint for paint, letter in paint_map.letters.items()}
    pairs = zip(cells_in(paint_map.first, paint_map.last), text, strict=False)
    return {cell: by_letter[letter] for cell, letter in pairs if letter in by_letter}


def cells_of(table):
    """Return the cells of a picture's table, by row and column. An empty one is ""."""
    (top, left), rows = table
    return {
        (row, column): "" if value is None else value
        for row, values in enumerate(rows, top)
        for column, value in enumerate(values, left)
    }
