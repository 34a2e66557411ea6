"""Stands in for xlwings' RunPython in the hosts that have no Excel."""

from tictactoe import events
from tictactoe.xlsx.addresses import Cell
from tictactoe.xlsx.engine.impls import Document, become_caller


def run_python(document: Document, event: int, cell: Cell, request: int) -> None:
    """Send an event to the game, as the VBA does through RunPython."""
    become_caller(document)
    events.handle(event, cell, request)
