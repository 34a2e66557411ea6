"""Merges the lists of a workbook: its sheets, its defined names and its named styles."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from tictactoe.hosts.libreoffice.merge.books import MergeBooks, differences
from tictactoe.hosts.libreoffice.merge.export import Export, FullFormat
from tictactoe.workbook.layout.names import defined_names
from tictactoe.workbook.layout.sheets import SHEET_NAMES
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import Element, change
from tictactoe.xlsx.transplant import named_styles, style_formats


class Tab(NamedTuple):
    name: str
    visibility: str | None


def take_sheets(books: MergeBooks, origins: Mapping[str, str]) -> None:
    """Add, remove, rename, reorder, hide and show the file's sheets, as the player did.

    The earlier export gets the same changes, so that each sheet can then be compared by name. A
    new sheet is compared with an empty one.
    """
    old, new = _tabs(books.before), _tabs(books.after)
    if old == new and all(origins.get(tab.name) == tab.name for tab in new):
        return
    deleted = [tab.name for tab in old if tab.name not in origins.values()]
    books.replaced += [f"the sheet {name}" for name in deleted]
    for book in (books.file, books.before):
        _arrange_sheets(book, old, new, origins)


def _tabs(export: Export) -> list[Tab]:
    return [Tab(entry.attrib["name"], entry.get("state")) for entry in export.tabs.values()]


def _arrange_sheets(book: Book, old: list[Tab], new: list[Tab], origins: Mapping[str, str]) -> None:
    """Change a workbook's sheets from `old` to `new`. Any that LibreOffice omits go last."""
    exported = {tab.name for tab in old}
    omitted = [entry for entry in book.tabs.values() if entry.get("name") not in exported]
    # Find every sheet before renaming any, because a name can pass from one sheet to another.
    entries = [_find_or_add(book, origins.get(tab.name), place) for place, tab in enumerate(new)]
    kept = []
    for tab, entry in zip(new, entries, strict=True):
        if entry is not None:
            # LibreOffice has no "very hidden", so the file keeps its own state if it can.
            if Tab(entry.attrib["name"], tab.visibility) not in old:
                change(entry, state=tab.visibility)
            kept.append(change(entry, name=tab.name))
    book.set_tabs(kept + omitted)
    book.open_on(SHEET_NAMES[0])


def _find_or_add(book: Book, old_name: str | None, place: int) -> Element | None:
    """Return a sheet's entry in the workbook's list. A sheet with no old name is added."""
    if old_name is None:
        old_name = f"new:{place}"  # This cannot clash, since no real sheet's name has a colon.
        book.add_sheet(old_name, len(book.tabs))
    return book.tabs.get(old_name.casefold())


def take_names(books: MergeBooks, game_sheets: Container[str]) -> None:
    """Add, change and remove defined names, except those that belong to the game's own sheets."""
    formulas = books.after.names()
    for scope, name in differences(_names(books.before), _names(books.after)):
        is_sheet_missing = bool(scope) and scope not in books.file
        if (scope or _sheet_of_game_name(name)) in game_sheets or is_sheet_missing:
            books.not_kept.append(f"the name {name.removeprefix('_xlnm.')}")
        else:
            formula = books.copy.formula(formulas.get((scope, name), ""))  # "" removes the name.
            books.file.define({(scope, name): formula})


def _names(export: Export) -> dict[tuple[str, str], str]:
    return {key: export.text_meaning(formula) for key, formula in export.names().items()}


def _sheet_of_game_name(name: str) -> str:
    """Return the sheet, in lower case, that one of the game's names refers to, or else ""."""
    sheet, *_ = defined_names().get(name, ("",))
    return sheet.casefold()


def take_styles(books: MergeBooks) -> None:
    """Add new named styles. A changed style is reported, but its cells do get the new format."""
    old, new = _styles(books.before), _styles(books.after)
    for name in differences(old, new):
        if name in old or name in named_styles(books.file).values():
            books.not_kept.append(f"the style {name}")
        else:
            books.copy.named_style(name)


def _styles(export: Export) -> dict[str, FullFormat]:
    return {name: export.full_format(number) for name, number in style_formats(export).items()}
