Option Explicit

Private Const CLICK_BASE As Long = 1000

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    Dim cell As Range, isSingle As Boolean
    If Steering Then Exit Sub
    On Error GoTo Failed
    Set cell = Target.Cells(1, 1)
    ' A merged square arrives as several cells. Count would overflow on a whole sheet.
    isSingle = Target.Areas.Count = 1 And Target.Rows.Count <= cell.MergeArea.Rows.Count And _
        Target.Columns.Count <= cell.MergeArea.Columns.Count
    If isSingle And (IsIn(cell, "Name1") Or IsIn(cell, "Name2") Or IsIn(cell, "Parking")) Then Exit Sub
    Park
    If isSingle And IsIn(cell, "Boards") Then Send EVENT_CLICK, cell.Row * CLICK_BASE + cell.Column
Failed:
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    If IsIn(Target, "Name1") Or IsIn(Target, "Name2") Then Bridge.NameChanged
End Sub

' Excel rejects Python's calls for as long as a cell is being edited.
Private Sub Worksheet_BeforeDoubleClick(ByVal Target As Range, Cancel As Boolean)
    Cancel = Not (IsIn(Target, "Name1") Or IsIn(Target, "Name2"))
End Sub

Private Sub Worksheet_Activate()
    If Not Steering Then Send EVENT_BACK
End Sub

' A click on the selected cell raises no event, and an arrow key must not reach a square.
Private Sub Park()
    Steering = True
    On Error Resume Next
    Named("Parking").Select
    ActiveWindow.ScrollRow = 1
    ActiveWindow.ScrollColumn = 1
    Steering = False
End Sub

Private Function IsIn(ByVal cell As Range, ByVal definedName As String) As Boolean
    IsIn = Not (Application.Intersect(cell, Named(definedName)) Is Nothing)
End Function
