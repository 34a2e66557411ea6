"""Takes what a player has edited in LibreOffice into their own file, and nothing else.

LibreOffice's export rewrites everything, and loses some of it. So two exports are compared: one
from before the edits and one from after. Only what differs between them is copied.
"""

from tictactoe.hosts.libreoffice.merge.cells import CellMerge
from tictactoe.hosts.libreoffice.merge.objects import ObjectMerge
from tictactoe.storage.file_document import FileDocument
from tictactoe.workbook.layout import games, state
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import change

OURS = {name.casefold() for name in state.SHEET_NAMES if name != games.SHEET.name}


def merge(
    file: FileDocument, before: FileDocument, after: FileDocument
) -> tuple[list[str], list[str]]:
    """Return what has been replaced by its export, and what could not be kept at all."""
    cells, objects = CellMerge(file, before, after), ObjectMerge(file.book, before.book, after.book)
    if _merge_tabs(file.book, before.book, after.book):
        objects.replaced.append("a sheet that you deleted")
    for name in after.book.sheet_names():
        if name not in file.book or "worksheets/" not in file.book.part_of(name):
            continue  # Such as a sheet that is one chart.
        if name.casefold() not in OURS:
            for step in (cells.merge, objects.settings, objects.tables, objects.notes):
                step(name)
        objects.drawing(name)
    old, new = before.book.names(), after.book.names()
    edited = [key for key in {**old, **new} if old.get(key) != new.get(key)]
    file.book.define({key: new.get(key, "") for key in edited if key[0] in ("", *file.book.tabs)})
    if _pivots(after.book) > _pivots(before.book):
        objects.not_kept.append("a new pivot table")
    file.forget()
    return list(dict.fromkeys(objects.replaced)), objects.not_kept


def _merge_tabs(file: Book, before: Book, after: Book) -> bool:
    """Give the first two the sheets that the third has. Return whether any was deleted."""
    old, new = ({key: dict(tab.items()) for key, tab in b.tabs.items()} for b in (before, after))
    gone, added = [key for key in old if key not in new], [key for key in new if key not in old]
    renamed = {b: a for a, b in zip(old, new, strict=False) if a in gone and b in added}
    for book in (file, before):
        for key in added:
            if key not in renamed and key not in book.tabs:
                book.add_sheet(new[key]["name"], len(book.tabs))
        tabs = []
        for key, now in new.items():
            if (was := renamed.get(key, key)) in book.tabs:
                then = old.get(was, {})
                edits = {a: now.get(a) for a in ("name", "state") if now.get(a) != then.get(a)}
                tabs.append(change(book.tabs[was], **edits))
        for place, (key, tab) in enumerate(book.tabs.items()):
            if key not in old and key not in new:  # LibreOffice could not show it.
                tabs.insert(place, tab)
        if tabs != list(book.tabs.values()) or (old != new and list(old) != list(new)):
            book.set_tabs(tabs)
            book.open_on(state.SHEET_NAMES[0])
    return len(gone) > len(renamed)


def _pivots(book: Book) -> int:
    return sum(name.startswith("xl/pivotTables/p") for name in book.package.names)
