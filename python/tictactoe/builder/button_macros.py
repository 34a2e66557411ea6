"""Writes the VBA module ButtonMacros from the layout, so that no number is typed twice."""

from tictactoe.workbook.addresses import address
from tictactoe.workbook.layout.play import CLICK_BASE
from tictactoe.workbook.layout.sheets import (
    BUTTONS,
    CLICK,
    DRAWS,
    EXPLORE,
    LOOK,
    SELECT,
    VISIBLE,
    drawn_by,
)

MODULE = """\
' The build writes this module from the layout. To change it, change a Button there.
Option Explicit

Public Const EVENT_LOOK As Long = {look}
Public Const EVENT_CLICK As Long = {click}
Public Const EVENT_SELECT As Long = {select}
Public Const EVENT_EXPLORE As Long = {explore}
Public Const CLICK_BASE As Long = {base}

' The event that a click on a sheet's tab stands for, or 0.
Public Function EventOfTab(ByVal sheetName As String) As Long
    Select Case LCase(sheetName)
{tabs}
    End Select
End Function

' The cells of a table's head, or "" for another sheet. A name would move with the player's cells.
Public Function HeadOf(ByVal sheetName As String) As String
    Select Case LCase(sheetName)
{heads}
    End Select
End Function

' The sheets that Python writes on for an event, with spaces between them.
Public Function DrawnBy(ByVal eventNumber As Long) As String
    Select Case eventNumber
{drawn}
    End Select
End Function

Public Sub Look()
    Send EVENT_LOOK
End Sub
{macros}"""


def source() -> str:
    tabs = {button.opens.lower(): number for number, button in BUTTONS.items() if button.opens}
    drawn = {n: " ".join(sheet.name for sheet in drawn_by(n)) for n in (*DRAWS, *BUTTONS)}
    return MODULE.format(
        look=LOOK,
        click=CLICK,
        select=SELECT,
        explore=EXPLORE,
        base=CLICK_BASE,
        tabs="\n".join(f'    Case "{name}": EventOfTab = {n}' for name, n in tabs.items()),
        heads="\n".join(
            f'    Case "{s.name.lower()}": HeadOf = "{address(*s.area)}"'
            for s in VISIBLE
            if s.columns
        ),
        drawn="\n".join(
            f'    Case {n}: DrawnBy = "{names}"' for n, names in drawn.items() if names
        ),
        macros="".join(
            f"\nPublic Sub {button.macro}()\n    Send {number}\nEnd Sub\n"
            for number, button in BUTTONS.items()
        ),
    )
