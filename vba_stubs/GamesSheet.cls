' Games can be edited like any sheet. Running Python would empty the clipboard and the Undo list,
' and lose what is being typed. So a selection starts Python only for a plain click on a game's number.
Option Explicit

Private Sub Worksheet_Activate()
    Bridge.SheetActivated "Games"
End Sub

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    On Error GoTo Failed
    If Not Keyboard.IsPlayersChoice(Target) Then Exit Sub
    SelectedRow = 0
    If Target.Areas.Count > 1 Or Target.Rows.Count > 1 Then Exit Sub
    SelectedRow = Target.Row    ' The next button acts on this row.
    If Target.Column > 1 Or Target.Columns.Count > 1 Or GamesWasEdited Then Exit Sub
    If Target.Text <> "" And Not Platform.IsCopying() Then Send EVENT_CLICK, Target.Row, 1
    Exit Sub
Failed:
    Failures.Report "Games.SelectionChange", Err.Number, Err.Description
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    If Not Keyboard.TakeLine(Target) Then GamesWasEdited = True
End Sub
