"""Small workbooks, written by hand."""

import io
from functools import cache

import openpyxl

from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import PREFIXES

DECLARED = " ".join(f'xmlns{f":{key}" if key else ""}="{name}"' for key, name in PREFIXES.items())


@cache
def blank():
    file, written = openpyxl.Workbook(), io.BytesIO()
    file.active.title = "Games"
    file.create_sheet("Mine")
    file.save(written)
    return written.getvalue()


def book_with(rows="", after="", sheet="Games"):
    """One sheet has those rows, and that XML after them."""
    book = Book(blank())
    xml = f"<worksheet {DECLARED}><sheetData>{rows}</sheetData>{after}</worksheet>"
    book.package.write(book.part_of(sheet), xml)
    return reopened(book)


def reopened(book):
    return Book(book.content())
