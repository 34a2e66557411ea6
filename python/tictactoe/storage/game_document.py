"""One of the game's workbooks in memory, whose cells can be found by their names."""

from tictactoe.workbook.layout import state
from tictactoe.workbook.layout.names import defined_names
from tictactoe.workbook.layout.sheets import ROWS
from tictactoe.xlsx.addresses import Cell
from tictactoe.xlsx.cell_io import CellValue, as_raw, text
from tictactoe.xlsx.engine.file_document import FileDocument


class GameDocument(FileDocument):
    def keyed_values(self, sheet: str) -> dict[str, CellValue]:
        """Return column B by the keys in column A, or nothing if there is no such sheet."""
        lines = sorted(self.lines(sheet).items()) if sheet in self.book else []
        return {text(line[0]): [*line, None][1] for _, line in lines if line[0]}

    def get(self, name: str) -> CellValue:
        """Return the value of one of the game's named cells."""
        sheet, cell = source_of(name)
        return self.read(sheet, cell, cell)[0][0]

    def set(self, name: str, value: CellValue) -> None:
        """Set the value of one of the game's named cells."""
        sheet, cell = source_of(name)
        self.put(sheet, cell[0], {cell[1]: as_raw(value)})


def source_of(name: str) -> tuple[str, Cell]:
    """Return the cell that holds a name's value. A formula on Play only shows it, from State."""
    if name in ROWS:
        return state.NAME, (ROWS[name], state.VALUE_COLUMN)
    return defined_names()[name][:2]
