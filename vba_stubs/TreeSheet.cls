Option Explicit

Private Sub Worksheet_Activate()
    Bridge.Arrive "Tree"
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    Keyboard.TakeLine Target
End Sub

' Python works out which board was clicked, if any.
Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    Dim clicked As Long
    If Keyboard.IsOnlyTyping(Target) Then Exit Sub
    On Error GoTo Failed
    If Target.Rows.Count = 1 And Target.Columns.Count = 1 And Target.Row < CLICK_BASE And _
        Target.Column < CLICK_BASE Then clicked = Target.Row * CLICK_BASE + Target.Column
    Keyboard.RestCursor
    If clicked > CLICK_BASE + 1 Then Send EVENT_EXPLORE, clicked
Failed:
End Sub

' Excel rejects Python's calls for as long as a cell is being edited.
Private Sub Worksheet_BeforeDoubleClick(ByVal Target As Range, Cancel As Boolean)
    Cancel = Target.Cells(1, 1).Locked
End Sub
