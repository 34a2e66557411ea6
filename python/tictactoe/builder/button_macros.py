"""Generates the VBA module ButtonMacros from the layout, so that no number is declared twice."""

from collections.abc import Mapping

from tictactoe.builder.controls import MOST_LINES
from tictactoe.match.event import BUTTONS, Event
from tictactoe.workbook.input.decode import TABS
from tictactoe.workbook.layout.sheets import VISIBLE
from tictactoe.xlsx.addresses import address

MODULE = """\
' The build writes this module. To change it, change match/event.py or the layout.
Option Explicit

{events}
Public Const MOST_LINES As Long = {lines}
Public Const LOCKED_SHEETS As String = "{locked}"

' Returns the event that a click on a sheet's tab stands for, or 0.
{event_of_tab}
' Returns the address of a table's head, or "" for another sheet. It is not a defined name, because
' a name would move with the player's cells.
{head_of}
' Returns the defined name of a sheet's command box, or "".
{box_of}
Public Sub Look()
    Send EVENT_READ_CONTROLS
End Sub

' For a shape that lies on the board, and so takes the click that was meant for a square.
Public Sub ClickBoard()
    Send EVENT_CLICK
End Sub
{macros}"""


def source() -> str:
    heads = {sheet.name: f'"{address(*sheet.area)}"' for sheet in VISIBLE if not sheet.protected}
    return MODULE.format(
        events="\n".join(f"Public Const EVENT_{e.name} As Long = {e.value}" for e in Event),
        lines=MOST_LINES,
        locked=" ".join(sheet.name for sheet in VISIBLE if sheet.protected),
        event_of_tab=_look_up(
            "EventOfTab", "Long", {s: f"EVENT_{e.name}" for s, e in TABS.items()}
        ),
        head_of=_look_up("HeadOf", "String", heads),
        box_of=_look_up("BoxOf", "String", {sheet.name: f'"{sheet.command}"' for sheet in VISIBLE}),
        macros="".join(
            f"\nPublic Sub {b.macro}()\n    Send EVENT_{b.name}\nEnd Sub\n" for b in BUTTONS
        ),
    )


def _look_up(function: str, kind: str, results: Mapping[str, str]) -> str:
    """Return a VBA function that gives a result for each sheet's name."""
    lines = [
        f"Public Function {function}(ByVal sheetName As String) As {kind}",
        "    Select Case LCase(sheetName)",
        *(f'    Case "{sheet.lower()}": {function} = {value}' for sheet, value in results.items()),
        "    End Select",
        "End Function\n",
    ]
    return "\n".join(lines)
