' Games is edited like any sheet. Python would empty the clipboard and the Undo list, and swallow
' what is being typed, so selecting cells starts it only for a plain click on a game's number.
Option Explicit

Private Sub Worksheet_Activate()
    Bridge.Arrive "Games"
End Sub

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    If Keyboard.IsOnlyTyping(Target) Then Exit Sub
    On Error GoTo Failed
    SelectedRow = 0
    If Target.Areas.Count > 1 Or Target.Rows.Count > 1 Then Exit Sub
    SelectedRow = Target.Row    ' The next button is told of it.
    If Target.Column > 1 Or Target.Columns.Count > 1 Or Edited Then Exit Sub
    If Target.Text <> "" Then Bridge.Visit EVENT_SELECT, SelectedRow
Failed:
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    If Not Keyboard.TakeLine(Target) Then Edited = True
End Sub
