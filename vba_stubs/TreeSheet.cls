Option Explicit

Private Sub Worksheet_Activate()
    Bridge.SheetActivated "Tree"
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    Keyboard.TakeLine Target
End Sub

' Python works out which board was clicked, if any.
Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    Dim clicked As Long
    On Error GoTo Failed
    If Not Keyboard.IsPlayersChoice(Target) Then Exit Sub
    If Target.Rows.Count = 1 And Target.Columns.Count = 1 And Target.Row < CLICK_BASE And _
        Target.Column < CLICK_BASE Then clicked = Target.Row * CLICK_BASE + Target.Column
    Keyboard.RestCursor
    If clicked > CLICK_BASE + 1 And Not Platform.IsRightClick() Then Send EVENT_EXPLORE, clicked
    Exit Sub
Failed:
    Failures.Report "Tree.SelectionChange", Err.Number, Err.Description
End Sub

' Excel rejects Python's calls for as long as a cell is being edited.
Private Sub Worksheet_BeforeDoubleClick(ByVal Target As Range, Cancel As Boolean)
    Cancel = Not Locks.IsEditable(Target)
End Sub

Private Sub Worksheet_BeforeRightClick(ByVal Target As Range, Cancel As Boolean)
    Cancel = Not Locks.IsEditable(Target)
End Sub
