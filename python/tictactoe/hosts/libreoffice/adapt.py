"""Fixes, in memory only, what LibreOffice gets wrong when it opens the workbook."""

from bisect import bisect_right
from typing import Any

import unohelper
from com.sun.star.awt import Point, Size, XWindowListener
from com.sun.star.awt.InvalidateStyle import CHILDREN
from com.sun.star.awt.VisualEffect import FLAT
from com.sun.star.beans import NamedValue, PropertyValue
from com.sun.star.script import ScriptEventDescriptor
from com.sun.star.sheet.CellFlags import EDITATTR
from com.sun.star.table import CellAddress
from com.sun.star.util import CellProtection

from tictactoe.builder import vba
from tictactoe.hosts.libreoffice.document import SCRIPT
from tictactoe.workbook.layout import state
from tictactoe.workbook.layout.palette import FONT, RULE
from tictactoe.workbook.layout.pieces import Control, Sheet
from tictactoe.workbook.layout.sheets import ROWS, VISIBLE

CONTROL_SHAPE = "com.sun.star.drawing.ControlShape"
EMPTY_COLUMN = 1000


def replace_modules(model: Any) -> None:
    """Replace the VBA modules that do not compile here, where both sides of an #If run."""
    library = model.BasicLibraries.getByName("VBAProject")
    library.removeByName("Dictionary")
    for path in (vba.STUBS / "libreoffice").glob("*.bas"):
        library.replaceByName(path.stem, f"Option VBASupport 1\n{path.read_text(encoding='ascii')}")


def repair_controls(model: Any) -> None:
    """Link each form control to its cell and its macro again."""
    for sheet in VISIBLE:
        if not model.Sheets.hasByName(sheet.name):
            continue
        if sheet.protected:
            _catch_enter(model.Sheets.getByName(sheet.name), sheet)
        controls = {control.name: control for control in sheet.controls}
        for shape in model.Sheets.getByName(sheet.name).DrawPage:
            if shape.supportsService(CONTROL_SHAPE) and shape.Control.Name in controls:
                shape.Name = shape.Control.Name
                _repair(model, shape.Control, controls[shape.Name])


def _catch_enter(page: Any, sheet: Sheet) -> None:
    """Unlock the cell under the command box. Otherwise Enter would jump to a name box."""
    box = next(panel.box for panel in sheet.panels if panel.name == sheet.command)
    (_, column), (row, _) = sheet.corners(box)
    page.unprotect("")
    page.getCellByPosition(column - 1, row).CellProtection = CellProtection()
    page.protect("")


def follow_cells(model: Any, name: str) -> None:
    """Put each control, button and chart of a sheet where its cells now are."""
    for sheet in (sheet for sheet in VISIBLE if sheet.name.casefold() == name.casefold()):
        page, view = model.Sheets.getByName(name), model.CurrentController
        boxes = {control.name: control.box for control in sheet.controls}
        boxes |= {s.name: s.box for s in sheet.shapes if s.button or s.kind == "logo"}
        boxes |= sheet.charts
        for shape in page.DrawPage:
            if box := boxes.get(shape.Name):
                left, top = _point(page, sheet, box.x, box.y)
                right, bottom = _point(page, sheet, box.right, box.bottom)
                shape.Size, shape.Position = Size(right - left, bottom - top), Point(left, top)
                if shape.supportsService(CONTROL_SHAPE) and view.ActiveSheet.Name == page.Name:
                    view.getControl(shape.Control).addWindowListener(Repainter(view))


class Repainter(unohelper.Base, XWindowListener):  # type: ignore[misc]
    """Paints the window again once a control has moved, since it moves during a paint."""

    def __init__(self, view: Any) -> None:
        self._view = view

    def windowMoved(self, event: Any) -> None:
        event.Source.removeWindowListener(self)
        self._view.ComponentWindow.invalidate(CHILDREN)

    def disposing(self, event: Any) -> None:
        """Ignore the control's other events."""

    windowResized = windowShown = windowHidden = disposing


def _point(page: Any, sheet: Sheet, x: int, y: int) -> tuple[int, int]:
    """Return where a pixel of the layout is now, in hundredths of a millimetre."""
    (column, across), (row, down) = _line_at(sheet.xs, x), _line_at(sheet.ys, y)
    cell = page.getCellByPosition(column, row)
    corner, size = cell.Position, cell.Size
    return round(corner.X + across * size.Width), round(corner.Y + down * size.Height)


def _line_at(edges: list[int], pixel: int) -> tuple[int, float]:
    """Return the column or row that holds a pixel, from 0, and the fraction of it before that."""
    line = min(bisect_right(edges, pixel), len(edges) - 1) - 1
    return line, (pixel - edges[line]) / (edges[line + 1] - edges[line])


def fit_rows(model: Any) -> None:
    """Fit the rows to their wrapped text. Clearing an empty column makes LibreOffice do that."""
    for name in filter(
        model.Sheets.hasByName, (sheet.name for sheet in VISIBLE if not sheet.protected)
    ):
        model.Sheets.getByName(name).Columns.getByIndex(EMPTY_COLUMN).clearContents(EDITATTR)


def hide_chrome(model: Any, dispatcher: Any) -> None:
    """Hide the menu and the toolbars, and maximise the window."""
    frame = model.CurrentController.Frame
    # A status bar that is only hidden comes back in pieces after it has shown some progress.
    frame.LayoutManager.hideElement("private:resource/statusbar/statusbar")
    frame.LayoutManager.destroyElement("private:resource/statusbar/statusbar")
    frame.LayoutManager.setVisible(False)
    model.CurrentController.ShowPageBreaks = False
    for bar in ("InputLineVisible", "Sidebar"):
        dispatcher.executeDispatch(frame, f".uno:{bar}", "", 0, (PropertyValue(bar, 0, False, 0),))
    frame.ContainerWindow.IsMaximized = True


def _repair(model: Any, widget: Any, control: Control) -> None:
    if control.kind == "Drop":
        widget.FontName, widget.FontHeight = FONT, 12
        widget.Border, widget.BorderColor = FLAT, int(RULE, 16)
        _on_any_pick(widget, "Platform.ListPicked")
    if not control.setting:
        return
    row = ROWS[state.PICKS[control.setting]]
    sheet = model.Sheets.getByName(state.NAME)
    link = CellAddress(sheet.RangeAddress.Sheet, state.VALUE_COLUMN - 1, row - 1)
    if control.kind == "Radio":
        # The button that goes off writes to the cell too, so it must write the other's number.
        is_first = control.caption == state.LISTS[control.setting][0]
        widget.RefValue, widget.SecondaryRefValue = ("1", "2") if is_first else ("2", "1")
        _on_any_pick(widget, "Platform.FocusCells")
    binding = "CellValueBinding" if control.kind == "Radio" else "ListPositionCellBinding"
    service, cell = f"com.sun.star.table.{binding}", NamedValue("BoundCell", link)
    widget.setValueBinding(model.createInstanceWithArguments(service, (cell,)))


def _on_any_pick(widget: Any, macro: str) -> None:
    """Run the macro for every pick. As imported, a pick with the keyboard runs no macro."""
    form = widget.Parent
    index = next(i for i in range(form.Count) if form.getByIndex(i).Name == widget.Name)
    code = SCRIPT.format(macro)
    script = ScriptEventDescriptor("XItemListener", "itemStateChanged", "", "Script", code)
    form.revokeScriptEvents(index)
    form.registerScriptEvent(index, script)
