"""Renaming a defined name or a Table as Excel does: every formula that uses it follows."""

from tictactoe.xlsx import formula_places, formulas
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import LINK, tag_of

NAMED = ("definedName", "table", "worksheetSource")


def rename(book: Book, old: str, new: str) -> None:
    """Namesakes that are local to a sheet are renamed too, so each use keeps its meaning."""
    for part in book.package.names:
        for root in formula_places.roots(book, part) if book.may_mention(part, old) else ():
            formula_places.rewrite(root, lambda _, formula: formulas.renamed(formula, old, new))
            for item in root.iter("*"):
                for key in ("name", "displayName") if tag_of(item) in NAMED else ():
                    if item.get(key, "").casefold() == old.casefold() and LINK not in item.attrib:
                        item.set(key, new)
