"""Reads and resizes Excel's Tables, the kind that Insert > Table makes."""

from tictactoe.xlsx import formulas
from tictactoe.xlsx.addresses import Cell, address, corners_of
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import Element, change, element, find_all, fragment


def parts(book: Book, sheet: str) -> dict[str, Element]:
    """Return the root of each Table on a sheet, by the name of its part."""
    related = book.package.relations(book.part_of(sheet), "table")
    return {relation.target: book.package.tree(relation.target) for relation in related}


def listed(book: Book, sheet: str) -> list[tuple[str, bool]]:
    """Return the address of each Table on a sheet, and whether it has a row of totals."""
    every = parts(book, sheet).values()
    return [(table.attrib["ref"], table.get("totalsRowCount") == "1") for table in every]


def data_cells(table: Element) -> tuple[Cell, Cell]:
    """Return the corners of the cells between a Table's header and its totals."""
    (top, left), (bottom, right) = corners_of(table.attrib["ref"])
    headers, totals = int(table.get("headerRowCount", 1)), int(table.get("totalsRowCount", 0))
    return (top + headers, left), (bottom - totals, right)


def resize(book: Book, sheet: str, old: str, new: str, header: str = "") -> dict[Cell, str]:
    """Give the Table at `old` the address `new`, and one more column if there is a `header`.

    Return the formulas that its calculated columns need in its last row.
    """
    [table] = [table for table in parts(book, sheet).values() if table.get("ref") == old]
    (top, left), (bottom, right) = data_cells(change(table, ref=new, insertRow=None))
    for auto_filter in find_all(table, "autoFilter"):
        auto_filter.set("ref", address(corners_of(new)[0], (bottom, right)))
    [columns] = find_all(table, "tableColumns")
    if header:
        number = max(int(column.attrib["id"]) for column in columns) + 1
        columns.append(fragment(element("tableColumn", id=number, name=header)))
        change(columns, count=len(columns))
    return {
        (bottom, column): f"={formulas.filled(formula.text or '', bottom - top, 0)}"
        for column, declared in enumerate(columns, left)
        for formula in find_all(declared, "calculatedColumnFormula")
    }
