"""Goes through every difference between two exports, and either takes it or reports it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from tictactoe.hosts.libreoffice.merge import cells, lists, objects, ordinary_play
from tictactoe.hosts.libreoffice.merge.books import CannotKeep, MergeBooks, differences
from tictactoe.hosts.libreoffice.merge.export import Export
from tictactoe.hosts.libreoffice.merge.plain_xml import ORDER, XmlMerge
from tictactoe.xlsx.engine.file_document import FileDocument

RULES = ("conditionalFormatting", "extLst")
TOPICS = {"legacyDrawing": "notes", "comments": "notes", **dict.fromkeys(RULES, "rules")}
"""The tags that are merged together, as one topic. Any other tag is a topic by itself."""
TAKERS = {
    "drawing": objects.take_drawings,
    "notes": objects.take_notes,
    "tableParts": objects.take_tables,
}


def merge(
    file: FileDocument, before: Export, after: Export, origins: Mapping[str, str]
) -> MergeBooks:
    """Take the edits into the file, and return the books with what the player must be told.

    `origins` maps each sheet's name to the name that it had before. A new sheet is not in it.
    """
    books = MergeBooks(file.book, before, after)
    ours = {now.casefold() for now, was in origins.items() if ordinary_play.is_ours(was, now)}
    lists.take_sheets(books, origins)
    lists.take_styles(books)
    for name in after.sheet_names():
        _merge_sheet(books, file, name, name.casefold() in ours)
    lists.take_names(books, ours)
    for tag in differences(*(book.contents(book.outline.root) for book in books.exports)):
        with _reporting_failure(books, title := f"the workbook's {_readable(tag)}"):
            _require(tag in ORDER)
            roots = (book.outline.root for book in books.all)
            XmlMerge(books, file.book.part, title).merge_children(tag, *roots)
    if differences(*(book.contents(book.whole) for book in books.exports)):
        books.not_kept.append("the file's properties")
    file.forget()
    return books


def _merge_sheet(books: MergeBooks, file: FileDocument, name: str, is_ours: bool) -> None:
    """Take a sheet's edits, topic by topic. `is_ours` is whether the game draws the sheet."""
    grid = ordinary_play.edited(books, file, name) if is_ours else cells.edited(books, name)
    tags = differences(*(book.contents(book.sheet(name).root) for book in books.exports))
    topics = ["cells"] if grid.rows or grid.columns else []
    for topic in dict.fromkeys(topics + [TOPICS.get(tag, tag) for tag in tags]):
        with _reporting_failure(books, title := f"the {_readable(topic)} of {name}"):
            _require(topic == "drawing" or not is_ours)  # An upgrade would lose the rest.
            _require("worksheets/" in (part := books.file.part_of(name)))  # Not a chart sheet.
            if topic == "cells":
                cells.take(books, name, grid)
            elif topic in TAKERS:
                TAKERS[topic](books, name)
            else:
                for tag in RULES if topic == "rules" else [topic]:
                    _require(tag in ORDER)
                    roots = (book.sheet(name).root for book in books.all)
                    XmlMerge(books, part, title).merge_children(tag, *roots)


@contextmanager
def _reporting_failure(books: MergeBooks, what: str) -> Iterator[None]:
    """Report `what` as not kept if the block raises an error, and go on with the merge."""
    try:
        yield
    except Exception as error:  # Whatever the cause, the other edits are still taken.
        books.not_kept.append(what)
        if not isinstance(error, CannotKeep):
            books.errors.append(error)


def _require(can_be_taken: bool) -> None:
    if not can_be_taken:
        raise CannotKeep


def _readable(tag: str) -> str:
    """Turn pivotTable into "pivot table", and sheetPr into "sheet settings"."""
    return re.sub("(?=[A-Z])", " ", re.sub("Pr$", "Settings", tag)).lower()
