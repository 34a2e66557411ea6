Option Explicit

Private Sub Worksheet_Activate()
    Bridge.SheetActivated "Play"
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    Keyboard.TakeLine Target
End Sub

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    Dim cell As Range, isSingle As Boolean
    Platform.HoldKeys
    If CodeIsNavigating Then Exit Sub
    On Error GoTo Failed
    Set cell = Target.Cells(1, 1)
    isSingle = Geometry.IsSingleCell(Target)
    ' What is typed while Python runs is lost, so a name is sent only when the boxes are left.
    If isSingle And IsNameBox(cell) Then Exit Sub
    If isSingle And (IsIn(cell, "Boards") Or IsIn(cell, "ListedMoves") Or IsIn(cell, "LeadStrip")) Then
        Bridge.SendClick cell
    ElseIf HasChanged("Name1", "Name1Copy") Or HasChanged("Name2", "Name2Copy") Then
        Send EVENT_READ_CONTROLS
    End If
    Keyboard.RestCursor     ' Python may still be running, or may not have been needed.
    Exit Sub
Failed:
    Failures.Report "Play.SelectionChange", Err.Number, Err.Description
End Sub

' Excel rejects Python's calls for as long as a cell is being edited.
Private Sub Worksheet_BeforeDoubleClick(ByVal Target As Range, Cancel As Boolean)
    Cancel = Not Locks.IsEditable(Target)
End Sub

' The menu is of no use on a locked cell. The boxes keep theirs, for Paste.
Private Sub Worksheet_BeforeRightClick(ByVal Target As Range, Cancel As Boolean)
    Bridge.CancelClick
    Cancel = Not Locks.IsEditable(Target)
End Sub

Private Function IsNameBox(ByVal cell As Range) As Boolean
    IsNameBox = IsIn(cell, "Name1") Or (IsIn(cell, "Name2") And InStr(Named("OrderNameBoxes").Value, "Name2") > 0)
End Function

Private Function HasChanged(ByVal box As String, ByVal lastSent As String) As Boolean
    HasChanged = CStr(Named(box).Value) <> CStr(Named(lastSent).Value)
End Function
