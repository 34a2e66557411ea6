"""Inserts and deletes rows as Excel does, so that every reference in the workbook follows them."""

import re

from tictactoe.xlsx import excel_tables, formula_places, formulas, move_objects
from tictactoe.xlsx.addresses import address
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.formulas import GONE, Shift
from tictactoe.xlsx.markup import LINK, Element, tag_of
from tictactoe.xlsx.worksheet import Worksheet

ROW_NUMBER = re.compile(r'(<(?:row|c)\b[^>]*? r="[A-Z]*)\d+')
"""The number in the start tag of a row or of a cell."""
RULES = ("conditionalFormatting", "dataValidation")
"""A rule stores its formulas as they read in its first cell. They apply to all of its cells."""


def move(book: Book, shift: Shift) -> None:
    """Insert or delete the rows, and update all that refers to them or lies on them."""
    own_parts = _parts_of_sheet(book, shift.sheet)
    parts = [
        part
        for part in book.package.names
        if part in own_parts or book.may_mention(part, shift.sheet)
    ]
    _parse_all(book, parts)
    for part in parts:
        is_own = part in own_parts
        for root in formula_places.roots(book, part):
            # Formulas come first, because a rule's formula depends on the rule's old cells.
            _move_formulas(root, shift, is_own)
            _move_pivot_sources(root, shift)
            if is_own:
                move_objects.move(root, shift)
    _renumber_rows(book.sheet(shift.sheet), shift)
    book.forget_calculation_order()


def _parts_of_sheet(book: Book, sheet: str) -> set[str]:
    """Return the sheet's part and those that belong to it, such as its drawing and its Tables."""
    part = book.part_of(sheet)
    return {part, *(relation.target for relation in book.package.relations(part))}


def _parse_all(book: Book, parts: list[str]) -> None:
    """Parse each part now, so that a damaged one raises its error before anything has changed."""
    for part in parts:
        next(formula_places.roots(book, part), None)


def _move_formulas(root: Element, shift: Shift, is_own: bool) -> None:
    """Update each formula in a tree. `is_own` is whether the tree belongs to the shifted sheet."""

    def moved(holder: Element, formula: str) -> str:
        if not is_own and "!" not in formula:
            return formula
        if cells := _cells_of_rule(holder):
            return _moved_rule(formula, cells, shift, is_own)
        return formulas.moved(formula, shift, is_own)

    formula_places.rewrite(root, moved)


def _cells_of_rule(holder: Element) -> str:
    """Return the cells that a formula applies to, or "" if it is not stored once for many."""
    if tag_of(holder) == "calculatedColumnFormula":
        table = holder.getroottree().getroot()
        return address(*excel_tables.data_cells(table))
    for parent in holder.iterancestors():
        if tag_of(parent) in RULES:
            return parent.get("sqref") or parent.findtext("{*}sqref", "")
    return ""


def _moved_rule(formula: str, old_cells: str, shift: Shift, is_own: bool) -> str:
    """Return a rule's formula as it reads in the rule's first cell after the shift.

    The old first cell may be deleted, so the formula is taken from a row that stays. The first
    such row is tried first. If its formula refers to a deleted row, the last row is used instead.
    """
    new_cells = formulas.moved_ranges(old_cells, shift) if is_own else old_cells
    if not new_cells:
        return formula  # The whole rule is about to be removed.
    old_rows, old_columns = formulas.bounds(old_cells)
    new_rows, new_columns = formulas.bounds(new_cells)
    for new_row in (new_rows[0], new_rows[-1]):
        old_row = new_row - shift.by if is_own and new_row >= shift.at else new_row
        in_old_row = formulas.filled(formula, old_row - old_rows[0], 0)
        in_new_row = formulas.moved(in_old_row, shift, is_own)
        if in_new_row.count(GONE) == formula.count(GONE):
            break
    return formulas.filled(in_new_row, new_rows[0] - new_row, new_columns[0] - old_columns[0])


def _move_pivot_sources(root: Element, shift: Shift) -> None:
    """Update the ranges that name their sheet in an attribute, as a pivot table's source does."""
    for item in root.iter("*"):
        cells, is_in_other_file = item.get("ref"), LINK in item.attrib
        if cells and shift.is_on(item.get("sheet", "")) and not is_in_other_file:
            item.set("ref", formulas.moved_ranges(cells, shift) or cells)


def _renumber_rows(page: Worksheet, shift: Shift) -> None:
    """Drop the deleted rows, and give the rows below the shift their new numbers."""
    below = {number: page.rows.pop(number) for number in list(page.rows) if number >= shift.at}
    for old in filter(shift.keeps, below):
        new = shift.row(old)
        page.rows[new] = _renumbered(below[old], new)


def _renumbered(row_xml: str, number: int) -> str:
    # A function is faster here than a template, which would be compiled again for each row.
    return ROW_NUMBER.sub(lambda found: f"{found[1]}{number}", row_xml)
