"""Up to format 4, Standings was not protected. If the player has used it, it is kept for them."""

from itertools import count

from tictactoe.builder.place_shapes import place_shapes
from tictactoe.storage.migrations import Migration
from tictactoe.workbook.layout import standings
from tictactoe.workbook.layout.names import defined_names
from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.xlsx import formula_places, formulas
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.engine.file_document import FileDocument

NAME = standings.SHEET.name
COUNTS = slice(2, 6)
"""Columns C to F, where every older format has a player's games, wins, losses and draws."""


def keep_if_used(document: FileDocument, old: Migration) -> list[str]:
    """Rename the sheet if it holds anything of the player's, or if any formula refers to it."""
    book = document.book
    if not old.standings_texts or NAME not in book:
        return []
    place_shapes(book, Sheet(NAME, panels=()), {}, ())  # This removes the game's shapes.
    book.define({("", name): "" for name, (sheet, *_) in defined_names().items() if sheet == NAME})
    book.define({(NAME.casefold(), "_xlnm.Print_Titles"): ""})
    if not (_has_cells(document, old) or _has_objects(book) or formula_places.mentions(book, NAME)):
        return []
    _release(book)
    kept = next(name for n in count(1) if (name := f"{'Old ' * n}{NAME}") not in book)
    formula_places.rename_sheet(book, NAME, kept)
    document.forget()
    return [
        f"{NAME} is now a protected page. The old sheet is kept as {kept}, with all that you have "
        "added. Its table is no longer updated, and your formulas that used it still do."
    ]


def _has_cells(document: FileDocument, old: Migration) -> bool:
    """Return whether anything is written outside the game's texts and the rows of its table."""
    for row, line in document.lines(NAME).items():
        is_player = [isinstance(value, float) for value in line[COUNTS]].count(True) == 4
        ours = f"{old.standings_texts} {old.standings_table if is_player else ''}"
        for column, cell in document.book.sheet(NAME).cells(row).items():
            if len(cell) and not formulas.covers(ours, (row, column)):
                return True
    return False


def _has_objects(book: Book) -> bool:
    """Return whether the sheet has a drawing, or another part such as its notes or a Table."""
    kinds = {relation.kind for relation in book.package.relations(book.part_of(NAME))}
    drawing = book.attached(NAME, "drawing")
    return bool(kinds - {"drawing", "printerSettings"}) or (
        drawing is not None and len(drawing) > 0
    )


def _release(book: Book) -> None:
    """Cut the sheet off from the VBA, and let the player type on it."""
    page = book.sheet(NAME)
    page.change("sheetPr", codeName=None)
    rules = page.listed("dataValidations")
    page.put_list("dataValidations", [r for r in rules if r.findtext("{*}formula1") != "1=0"])
