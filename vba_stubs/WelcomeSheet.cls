Option Explicit

Private Sub Worksheet_Activate()
    Bridge.Arrive "Welcome"
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    Keyboard.TakeLine Target
End Sub

' A click on the large X or O does what its radio button does. Enter alone raises no event of its
' own, but moves the cursor to the sliver of a cell under the box.
Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    Dim cell As Range
    If Keyboard.IsOnlyTyping(Target) Then Exit Sub
    On Error GoTo Failed
    Set cell = Target.Cells(1, 1)
    If IsIn(cell, "TileX") Then Named("SidePick").Value = 1
    If IsIn(cell, "TileO") Then Named("SidePick").Value = 2
    Keyboard.RestCursor
    If IsIn(cell, "WelcomeEnter") Then PressOk
Failed:
End Sub
