"""What LibreOffice gets wrong when it opens the workbook, put right in memory."""

from bisect import bisect_right
from typing import Any

from com.sun.star.awt import Point, Size
from com.sun.star.awt.VisualEffect import FLAT
from com.sun.star.beans import NamedValue, PropertyValue
from com.sun.star.sheet.CellFlags import EDITATTR
from com.sun.star.table import CellAddress

from tictactoe.builder import vba
from tictactoe.workbook.layout import state
from tictactoe.workbook.layout.palette import FONT, RULE
from tictactoe.workbook.layout.pieces import Control, Sheet
from tictactoe.workbook.layout.sheets import VISIBLE

CONTROL_SHAPE = "com.sun.star.drawing.ControlShape"
PER_PIXEL, NEAR = 2540 / 96, 20
EMPTY_COLUMN = 1000


def replace_modules(model: Any) -> None:
    """xlwings' modules and our Platform do not compile here, where both sides of an #If run."""
    library = model.BasicLibraries.getByName("VBAProject")
    library.removeByName("Dictionary")
    for path in (vba.STUBS / "libreoffice").glob("*.bas"):
        library.replaceByName(path.stem, f"Option VBASupport 1\n{path.read_text(encoding='ascii')}")


def repair_controls(model: Any) -> None:
    for sheet in VISIBLE:
        if not model.Sheets.hasByName(sheet.name):
            continue
        controls = {control.name: control for control in sheet.controls}
        for shape in model.Sheets.getByName(sheet.name).DrawPage:
            if shape.supportsService(CONTROL_SHAPE) and shape.Control.Name in controls:
                shape.Name = shape.Control.Name
                _repair(model, shape.Control, controls[shape.Name])


def follow_cells(model: Any, name: str) -> None:
    """Put each control and button of a sheet where its cells now are."""
    for sheet in (sheet for sheet in VISIBLE if sheet.name.casefold() == name.casefold()):
        page = model.Sheets.getByName(name)
        boxes = {control.name: control.box for control in sheet.controls}
        boxes |= {s.name: s.box for s in sheet.shapes if s.button or s.kind == "logo"}
        for shape in page.DrawPage:
            if box := boxes.get(shape.Name):
                left, top = _point(page, sheet, box.x, box.y)
                right, bottom = _point(page, sheet, box.right, box.bottom)
                if abs(shape.Position.X - left) + abs(shape.Size.Width - (right - left)) > NEAR:
                    shape.Size, shape.Position = Size(right - left, bottom - top), Point(left, top)


def _point(page: Any, sheet: Sheet, x: int, y: int) -> tuple[int, int]:
    """Where a pixel of the layout is now, in hundredths of a millimetre."""
    column, row = bisect_right(sheet.xs, x) - 1, bisect_right(sheet.ys, y) - 1
    corner = page.getCellByPosition(column, row).Position
    across, down = x - sheet.xs[column], y - sheet.ys[row]
    return round(corner.X + across * PER_PIXEL), round(corner.Y + down * PER_PIXEL)


def fit_rows(model: Any) -> None:
    """Rows are not fitted to wrapped text on opening. Clearing an empty column has it done."""
    for name in filter(model.Sheets.hasByName, (sheet.name for sheet in VISIBLE if sheet.columns)):
        model.Sheets.getByName(name).Columns.getByIndex(EMPTY_COLUMN).clearContents(EDITATTR)


def hide_chrome(model: Any, dispatcher: Any) -> None:
    frame = model.CurrentController.Frame
    frame.LayoutManager.setVisible(False)
    model.CurrentController.ShowPageBreaks = False
    for bar in ("InputLineVisible", "Sidebar"):
        dispatcher.executeDispatch(frame, f".uno:{bar}", "", 0, (PropertyValue(bar, 0, False, 0),))
    frame.ContainerWindow.IsMaximized = True


def _repair(model: Any, widget: Any, control: Control) -> None:
    if control.kind == "Drop":
        widget.FontName, widget.FontHeight = FONT, 12
        widget.Border, widget.BorderColor = FLAT, int(RULE, 16)
        _run_macro_on_any_pick(widget)
    if not control.setting:
        return
    row = state.ROWS[state.PICKS[control.setting]]
    sheet = model.Sheets.getByName(state.NAME)
    link = CellAddress(sheet.RangeAddress.Sheet, state.VALUE_COLUMN - 1, row - 1)
    if control.kind == "Radio":
        widget.RefValue = str(state.LISTS[control.setting].index(control.caption) + 1)
    binding = "CellValueBinding" if control.kind == "Radio" else "ListPositionCellBinding"
    service, cell = f"com.sun.star.table.{binding}", NamedValue("BoundCell", link)
    widget.setValueBinding(model.createInstanceWithArguments(service, (cell,)))


def _run_macro_on_any_pick(widget: Any) -> None:
    """As it is imported, a pick by keyboard runs no macro."""
    form = widget.Parent
    index = next(i for i in range(form.Count) if form.getByIndex(i).Name == widget.Name)
    script = form.getScriptEvents(index)[0]
    script.ListenerType, script.EventMethod = "XItemListener", "itemStateChanged"
    form.revokeScriptEvents(index)
    form.registerScriptEvent(index, script)
