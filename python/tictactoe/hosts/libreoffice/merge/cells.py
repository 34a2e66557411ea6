"""The cells, rows and columns that differ between two exports, copied into the player's file."""

from itertools import pairwise

from tictactoe.storage.file_document import FileDocument
from tictactoe.xlsx import worksheet
from tictactoe.xlsx.markup import Element, change, find


class CellMerge:
    def __init__(self, file: FileDocument, before: FileDocument, after: FileDocument) -> None:
        self._file, self._before, self._after = file, before, after
        self._looks: dict[tuple[FileDocument, int], object] = {}

    def merge(self, name: str) -> None:
        old_page, new_page = self._before.book.sheet(name), self._after.book.sheet(name)
        for row in sorted({*old_page.rows, *new_page.rows}):
            self._cells(name, row)
            was, now = (_row_settings(page.row(row)) for page in (old_page, new_page))
            if was != now:
                self._file.book.sheet(name).set_row(row, **now)
        self._columns(name)

    def _cells(self, name: str, row: int) -> None:
        before, after, book = self._before, self._after, self._file.book
        old, new = self._contents(before, name, row), self._contents(after, name, row)
        edited = [column for column in old | new if old.get(column) != new.get(column)]
        if not edited:
            return
        page, old_page = book.sheet(name), before.book.sheet(name)
        own, earlier = page.cells(row), old_page.cells(row)
        new_page = after.book.sheet(name)
        exported = new_page.cells(row)
        for column in edited:
            style = page.style_at(row, column, own.get(column))
            look = self._look(before, old_page.style_at(row, column, earlier.get(column)))
            if column in new and new[column][1] != look:
                number = new_page.style_at(row, column, exported[column])
                style = book.styles.copy(after.book.styles, number)
            page.set_cells(row, {column: self._copied(exported.get(column), (row, column), style)})
        book.forget_calculation_order()

    def _contents(
        self, export: FileDocument, name: str, row: int
    ) -> dict[int, tuple[object, object]]:
        """Each cell's formula or value, and its look."""
        found: dict[int, tuple[object, object]] = {}
        for column, cell in export.book.sheet(name).cells(row).items():
            formula = find(cell, "f")
            typed = export.reader.value(cell) if formula is None else f"={formula.text}"
            found[column] = typed, self._look(export, int(cell.get("s", 0)))
        return found

    def _look(self, export: FileDocument, style: int) -> object:
        if (export, style) not in self._looks:
            self._looks[export, style] = export.book.styles.look(style)
        return self._looks[export, style]

    def _copied(self, cell: Element | None, place: tuple[int, int], style: int) -> Element | str:
        if cell is not None and cell.get("t") == "s":
            return worksheet.cell(place, style, str(self._after.reader.value(cell) or ""))
        return worksheet.cell(place, style, None) if cell is None else change(cell, s=style)

    def _columns(self, name: str) -> None:
        before, after, book = self._before, self._after, self._file.book
        old_page, new_page = before.book.sheet(name), after.book.sheet(name)
        groups = [group.attrib for group in old_page.listed("cols") + new_page.listed("cols")]
        cuts = sorted({n for g in groups for n in (int(g["min"]), int(g["max"]) + 1)})
        for first, beyond in pairwise(cuts):
            old, new = old_page.column(first), new_page.column(first)
            edits = {k: new.get(k) for k in ("width", "hidden") if old.get(k) != new.get(k)}
            if "width" in edits:
                edits["customWidth"] = "1"
            was, now = int(old.get("style", 0)), int(new.get("style", 0))
            if self._look(before, was) != self._look(after, now):
                edits["style"] = str(book.styles.copy(after.book.styles, now))
            if edits:
                book.sheet(name).set_columns(first, beyond - 1, **edits)


def _row_settings(row: Element) -> dict[str, str | None]:
    values = row.attrib
    is_sized = values.get("customHeight") == "true"
    return {
        "hidden": "1" if values.get("hidden") == "true" else None,
        "ht": values["ht"] if is_sized else None,
        "customHeight": "1" if is_sized else None,
    }
