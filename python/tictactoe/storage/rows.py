"""Inserting and deleting rows as Excel does. openpyxl would move only the cells."""

import re

from openpyxl.formatting.formatting import ConditionalFormattingList
from openpyxl.worksheet.cell_range import MultiCellRange
from openpyxl.worksheet.worksheet import Worksheet

from tictactoe.workbook.addresses import LAST_ROW

REFERENCE = re.compile(
    r'"[^"]*"'  # Text is matched so as to be stepped over.
    r"|(?<![\w.\[])(?P<sheet>(?:'(?:[^']|'')+'|[\w.]+)!)?"
    r"(?P<left>\$?[A-Z]{1,3}\$?|\$?(?=\d+:))(?P<top>\d+)"
    r"(?::(?P<right>\$?[A-Z]{0,3}\$?)(?P<bottom>\d+))?(?![\w(!])"
)


def shift(page: Worksheet, at: int, by: int) -> None:
    """Insert `by` rows before row `at`, or, if `by` is negative, delete as many from there."""

    def row_of(row: int, end: bool) -> int:
        if row < at or row == LAST_ROW:
            return row
        return min(row + by, LAST_ROW) if row >= at - min(by, 0) else at - end

    def moved(formula: str, is_here: bool = True) -> str:
        def reference(found: re.Match[str]) -> str:
            sheet = found["sheet"] or ""
            if not found["top"] or not (sheet[:-1].strip("'") == page.title if sheet else is_here):
                return found[0]
            top = row_of(int(found["top"]), False)
            bottom = row_of(int(found["bottom"] or found["top"]), True)
            if bottom < top:
                return f"{sheet}#REF!"
            end = f":{found['right']}{bottom}" if found["bottom"] else ""
            return f"{sheet}{found['left']}{top}{end}"

        return REFERENCE.sub(reference, formula)

    def ranges(cells: object) -> str:
        return " ".join(part for part in moved(str(cells)).split() if part != "#REF!")

    def survives(row: int) -> bool:
        return not at <= row < at - by

    cells = [cell for cell in page._cells.values() if survives(cell.row)]
    for cell in cells:
        cell.row = row_of(cell.row, False)
        if cell.hyperlink:
            cell.hyperlink.ref = cell.coordinate
    page._cells = {(cell.row, cell.column): cell for cell in cells}
    heights = [dimension for row, dimension in page.row_dimensions.items() if survives(row)]
    page.row_dimensions.clear()
    for dimension in heights:
        dimension.index = row_of(dimension.index, False)
        page.row_dimensions[dimension.index] = dimension

    for other in page.parent.worksheets:
        for cell in other._cells.values():
            if cell.data_type == "f" and isinstance(cell.value, str):
                cell.value = moved(cell.value, other is page)
    for name in (*page.parent.defined_names.values(), *page.defined_names.values()):
        name.attr_text = moved(name.attr_text, is_here=False)
    page.merged_cells = MultiCellRange(ranges(page.merged_cells))
    filters = [page.auto_filter, *(table.autoFilter for table in page.tables.values())]
    for holder in (*filters, *page.tables.values()):
        if holder and holder.ref:
            holder.ref = ranges(holder.ref) or None
    for check in page.data_validations.dataValidation:
        check.sqref = MultiCellRange(ranges(check.sqref))
    formats, page.conditional_formatting = page.conditional_formatting, ConditionalFormattingList()
    for entry in formats:
        for rule in entry.rules if (covered := ranges(entry.sqref)) else ():
            rule.formula = [moved(formula) for formula in rule.formula]
            page.conditional_formatting.add(covered, rule)
