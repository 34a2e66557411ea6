Option Explicit

Private Sub Worksheet_Activate()
    Bridge.SheetActivated "Standings"
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    Keyboard.TakeLine Target
End Sub

' A click on the ladder starts that game, and one on a kind of mistake opens its review.
' The other cells can be selected and copied.
Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    On Error GoTo Failed
    If Not Keyboard.IsPlayersChoice(Target) Then Exit Sub
    If Not (IsIn(Target, "Ladder") Or IsIn(Target, "Habits")) Then Exit Sub
    If Platform.IsCopying() Or Not Geometry.IsSingleCell(Target) Then Exit Sub
    Keyboard.RestCursor
    Bridge.SendClick Target.Cells(1, 1)
    Exit Sub
Failed:
    Failures.Report "Standings.SelectionChange", Err.Number, Err.Description
End Sub

' Excel rejects Python's calls for as long as a cell is being edited.
Private Sub Worksheet_BeforeDoubleClick(ByVal Target As Range, Cancel As Boolean)
    Cancel = Not Locks.IsEditable(Target)
End Sub

Private Sub Worksheet_BeforeRightClick(ByVal Target As Range, Cancel As Boolean)
    Bridge.CancelClick
    Cancel = Not Locks.IsEditable(Target)
End Sub
