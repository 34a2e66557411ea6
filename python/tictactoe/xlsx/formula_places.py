"""Finds and rewrites the formulas in cells, names, rules, charts, Tables, links and controls."""

import re
from collections.abc import Callable, Iterator

from tictactoe.xlsx import formulas
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import LINK, Element, tag_of

TAGS = re.compile(r"f|formula[12]?|definedName|\w+Formula|Fmla(?!Macro)\w+")
ATTRIBUTES = re.compile(r"location|textlink|fmla\w+|linkedCell|listFillRange|r[12]")
"""The elements whose text is a formula, and the attributes whose value is one."""
ONLY_VALUES = ("sharedStrings+xml", "pivotCacheRecords+xml", "svg+xml")
"""The content types of XML parts that hold no formulas."""
NAMED = ("definedName", "table", "worksheetSource")
"""The elements that give a defined name or a Table's name in an attribute."""


def roots(book: Book, part: str) -> Iterator[Element]:
    """Yield each tree in a part that may hold formulas. Changes to the trees are kept."""
    kind = book.package.type_of(part)
    if page := book.sheet_in(part):
        yield page.root
        for number in page.rows_with_formulas():
            yield (row := page.row(number))
            page.put_row(row)
    elif kind.endswith(("+xml", "vmlDrawing")) and not kind.endswith(ONLY_VALUES):
        yield book.package.tree(part)


def rewrite(root: Element, change: Callable[[Element, str], str]) -> None:
    """Replace each formula in a tree with `change(the element that holds it, the formula)`."""
    for item in root.iter("*"):
        tag = tag_of(item)
        if item.text and TAGS.fullmatch(tag):
            item.text = change(item, item.text)
        if LINK not in item.attrib:  # With a link, it refers to another file.
            for name, value in item.items():
                if ATTRIBUTES.fullmatch(name) or (tag, name) == ("cfvo", "val"):
                    item.set(name, change(item, value))


def mentions(book: Book, sheet: str) -> bool:
    """Return whether a formula, a link or a pivot table may refer to a sheet by its name."""
    name = re.escape(sheet.replace("'", "''"))
    reference = re.compile(rf"(?<![\w.]){name}'?[!:]", re.IGNORECASE)
    for root in (root for part in book.package.names for root in roots(book, part)):
        for item in root.iter("*"):
            texts = item.text or "", *item.values()
            if item.get("sheet") == sheet or any(map(reference.search, texts)):
                return True
    return False


def rename(book: Book, old: str, new: str) -> None:
    """Rename a defined name or a Table as Excel does, in every formula that uses it.

    A sheet's own name with the same spelling is renamed too, so that each use keeps its meaning.
    """
    for part in book.package.names:
        for root in roots(book, part) if book.may_mention(part, old) else ():
            rewrite(root, lambda _, formula: formulas.renamed(formula, old, new))
            for item in root.iter("*"):
                for key in ("name", "displayName") if tag_of(item) in NAMED else ():
                    if item.get(key, "").casefold() == old.casefold() and LINK not in item.attrib:
                        item.set(key, new)


def rename_sheet(book: Book, old: str, new: str) -> None:
    """Rename a sheet as Excel does, in every reference to its cells."""
    for part in book.package.names:
        for root in roots(book, part) if book.may_mention(part, old) else ():
            rewrite(root, lambda _, formula: formulas.with_sheet_renamed(formula, old, new))
            for source in root.iter("{*}worksheetSource"):
                if source.get("sheet") == old and LINK not in source.attrib:
                    source.set("sheet", new)
    book.tabs[old.casefold()].set("name", new)
    book.set_tabs(list(book.tabs.values()))
