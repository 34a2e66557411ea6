Option Explicit

Private mRow As Long

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    If Steering Or Target.Areas.Count > 1 Or Target.Rows.Count > 1 Then Exit Sub
    On Error GoTo Failed
    ' Moving along the current record, as one does to edit it, need not start Python.
    If Target.Row = mRow And Target.Row = Named("RecordRow").Value Then Exit Sub
    mRow = Target.Row
    Send EVENT_SELECT, mRow
Failed:
End Sub

Private Sub Worksheet_Activate()
    If Not Steering Then Send EVENT_REPORT
End Sub
