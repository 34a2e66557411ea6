Option Explicit

Private Sub Worksheet_Activate()
    Bridge.SheetActivated "Standings"
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    Keyboard.TakeLine Target
End Sub

' A click on the ladder starts that game. The other cells can be selected and copied.
' The cursor is not moved to the box here: that is in the frozen head, and if it moved there during
' the click, LibreOffice would lose the next click or key.
Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    On Error GoTo Failed
    If Not Keyboard.IsPlayersChoice(Target) Then Exit Sub
    If Not (Geometry.IsSingleCell(Target) And IsIn(Target, "Ladder")) Then Exit Sub
    If Not Platform.IsCopying() Then Bridge.SendClick Target.Cells(1, 1)
    Exit Sub
Failed:
    Failures.Report "Standings.SelectionChange", Err.Number, Err.Description
End Sub

' LibreOffice does not name the clicked cell reliably under frozen rows, so every cell is treated alike.
Private Sub Worksheet_BeforeRightClick(ByVal Target As Range, Cancel As Boolean)
    Bridge.CancelClick
    Cancel = True
End Sub
