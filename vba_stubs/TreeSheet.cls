Option Explicit

Private Sub Worksheet_Activate()
    Bridge.SheetActivated "Tree"
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    Keyboard.TakeLine Target
End Sub

' Python works out which board was clicked, if any.
Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    On Error GoTo Failed
    If Not Keyboard.IsPlayersChoice(Target) Then Exit Sub
    Keyboard.RestCursor
    If Target.Rows.Count = 1 And Target.Columns.Count = 1 Then Bridge.SendClick Target
    Exit Sub
Failed:
    Failures.Report "Tree.SelectionChange", Err.Number, Err.Description
End Sub

' Excel rejects Python's calls for as long as a cell is being edited.
Private Sub Worksheet_BeforeDoubleClick(ByVal Target As Range, Cancel As Boolean)
    Cancel = Not Locks.IsEditable(Target)
End Sub

Private Sub Worksheet_BeforeRightClick(ByVal Target As Range, Cancel As Boolean)
    Bridge.CancelClick
    Cancel = Not Locks.IsEditable(Target)
End Sub
