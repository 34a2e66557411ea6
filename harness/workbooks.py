"""Ways to play in a workbook, and to edit one as another program would."""

from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from unittest import mock

from openpyxl import load_workbook

from tictactoe.hosts.headless import Workbook
from tictactoe.storage.loading import load
from tictactoe.workbook.layout import games, moves
from tictactoe.xlsx.engine import impls
from tictactoe.xlsx.engine.file_document import FileDocument

HEADER_ROW = games.SHEET.last_cell[0]
FIRST_WINS, SECOND_WINS, DRAWN = (0, 3, 1, 4, 2), (0, 3, 1, 4, 8, 5), (0, 1, 2, 4, 3, 5, 7, 6, 8)


def two_players(book, first="Ann", second="Bob"):
    book.pick("Starter", "Player 1")
    book.pick("Mode", "Two players")
    book.type("Name1", first)
    book.type("Name2", second)
    return book


def clicks(book, squares):
    for square in squares:
        book.click(square)


def play_game(book, squares=FIRST_WINS):
    book.press("New game")
    clicks(book, squares)


def play_some_games(book):
    """Ann wins, Bob wins, they draw, and a fourth game begins."""
    two_players(book)
    for squares in (FIRST_WINS, SECOND_WINS, DRAWN, [4]):
        play_game(book, squares)
    return book


def flat(book):
    return "".join(mark or "." for row in book.board for mark in row)


def read(book, names):
    return tuple(book.read(name) for name in names.split())


def records(book):
    return list(book.games().rows.values())


@contextmanager
def edited(path):
    """The file in plain openpyxl, which drops the controls and the shapes when it saves."""
    book = load_workbook(path, keep_vba=True)
    yield book
    book.save(path)
    book.vba_archive.close()


def fill(path, count):
    """Make a workbook with that many games."""
    Workbook(path).save()
    with edited(path) as book:
        for n in range(1, count + 1):
            when, name = datetime(2026, 1, 1) + timedelta(minutes=n), f"Guest {n % 50}"
            row = n, when, name, "Computer", name, 5, "Random", "3x3", name, "a1 a2 b1 b2 c1"
            book["Games"].append(row)


@contextmanager
def watching():
    """Collects (method, its arguments, its result) for each call that reaches the document."""
    calls = []

    def watched(name, method):
        def call(document, *arguments):
            calls.append((name, arguments, method(document, *arguments)))
            return calls[-1][2]

        return call

    public = {name: getattr(FileDocument, name) for name in ("write", "run")}
    reading = impls.RangeImpl.raw_value  # Others than xlwings read the document too.

    def read(cells):
        calls.append(("read", (cells.sheet.name,), reading.fget(cells)))
        return calls[-1][2]

    with (
        mock.patch.multiple(FileDocument, **{n: watched(n, m) for n, m in public.items()}),
        mock.patch.object(impls.RangeImpl, "raw_value", reading.getter(read)),
    ):
        yield calls


def unprotected_document(path):
    """The workbook as Python finds it under RunPython."""
    document = load(Path(path)).document
    document.unprotected = ["Tree", "Standings"]
    return document


def listed_moves(book):
    """The entries of the list of moves, with single spaces."""
    return [" ".join(entry.split()) for entry in map(book.read, moves.ENTRIES) if entry]
