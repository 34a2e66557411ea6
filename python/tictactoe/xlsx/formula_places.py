"""Where a workbook keeps formulas: in cells, names, rules, charts, Tables, links and controls."""

import re
from collections.abc import Callable, Iterator

from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import LINK, Element, tag_of

TAGS = re.compile(r"f|formula[12]?|definedName|\w+Formula|Fmla(?!Macro)\w+")
ATTRIBUTES = re.compile(r"location|textlink|fmla\w+|linkedCell|listFillRange|r[12]")
ONLY_VALUES = ("sharedStrings+xml", "pivotCacheRecords+xml", "svg+xml")


def roots(book: Book, part: str) -> Iterator[Element]:
    """The trees in a part that may hold formulas. What is changed in them is kept."""
    kind = book.package.type_of(part)
    if page := book.sheet_in(part):
        yield page.root
        for number in page.rows_with_formulas():
            yield (row := page.row(number))
            page.put_row(row)
    elif kind.endswith(("+xml", "vmlDrawing")) and not kind.endswith(ONLY_VALUES):
        yield book.package.tree(part)


def rewrite(root: Element, change: Callable[[Element, str], str]) -> None:
    """`change` is given each formula with the element that holds it, and returns the new one."""
    for item in root.iter("*"):
        tag = tag_of(item)
        if item.text and TAGS.fullmatch(tag):
            item.text = change(item, item.text)
        if LINK not in item.attrib:  # Or else it leads to another file.
            for name, value in item.items():
                if ATTRIBUTES.fullmatch(name) or (tag, name) == ("cfvo", "val"):
                    item.set(name, change(item, value))
