"""Small workbooks, written by hand."""

import io
from functools import cache

import openpyxl
import xlsxwriter

from harness import proofs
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


def calculated(path, cells, more=None, **options):
    """Write a file that is like one from Excel: each formula is a pair of its text and its result.

    `more` is given XlsxWriter's workbook and its first sheet. `options` go in <calcPr>.
    """
    with xlsxwriter.Workbook(path) as file:
        page = file.add_worksheet("Data")
        for cell, content in cells.items():
            if isinstance(content, tuple):
                page.write_formula(cell, content[0], None, content[1])
            else:
                page.write(cell, content)
        if more:
            more(file, page)
    book = Book(path.read_bytes())
    book.outline.change("calcPr", **{"fullCalcOnLoad": None, **options})
    path.write_bytes(book.content())
    return path


def faults(path):
    """What the validators find, without the order that openpyxl gives to its first font."""
    found = [*proofs.schema(path), *proofs.integrity(path)]
    return [fault for fault in found if "/font[1]" not in fault]
