"""Reads and edits any workbook file in place. It knows nothing of the game."""
