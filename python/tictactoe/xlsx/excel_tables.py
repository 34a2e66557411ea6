"""Excel's Tables, the kind that Insert > Table makes, in a workbook's package."""

from openpyxl.worksheet.cell_range import CellRange

from tictactoe.xlsx import formulas
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import Element, change, element, find_all, fragment
from tictactoe.xlsx.package import OFFICE
from tictactoe.xlsx.worksheet import Cell

KIND = f"{OFFICE}.spreadsheetml.table+xml"


def parts(book: Book, sheet: str) -> dict[str, Element]:
    """Each Table's root, by the name of its part."""
    related = book.package.relations(book.part_of(sheet), "table")
    return {relation.target: book.package.tree(relation.target) for relation in related}


def listed(book: Book, sheet: str) -> list[tuple[str, bool]]:
    """Each Table's address, and whether it has a row of totals."""
    every = parts(book, sheet).values()
    return [(table.attrib["ref"], table.get("totalsRowCount") == "1") for table in every]


def data_cells(table: Element) -> CellRange:
    """The cells between its header and its totals."""
    cells = CellRange(table.attrib["ref"])
    cells.min_row += int(table.get("headerRowCount", 1))
    cells.max_row -= int(table.get("totalsRowCount", 0))
    return cells


def resize(book: Book, sheet: str, old: str, new: str, header: str = "") -> dict[Cell, str]:
    """Give a Table that address, and perhaps one more column. Return its last row's formulas."""
    [table] = [table for table in parts(book, sheet).values() if table.get("ref") == old]
    data = data_cells(change(table, ref=new, insertRow=None))
    for auto_filter in find_all(table, "autoFilter"):
        filtered = CellRange(new)
        filtered.max_row = data.max_row
        auto_filter.set("ref", filtered.coord)
    [columns] = find_all(table, "tableColumns")
    if header:
        number = max(int(column.attrib["id"]) for column in columns) + 1
        columns.append(fragment(element("tableColumn", id=number, name=header)))
        change(columns, count=len(columns))
    down = data.max_row - data.min_row
    return {
        (data.max_row, column): f"={formulas.filled(formula.text or '', down, 0)}"
        for column, declared in enumerate(columns, data.min_col)
        for formula in find_all(declared, "calculatedColumnFormula")
    }
