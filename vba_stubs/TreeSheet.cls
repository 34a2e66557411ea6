Option Explicit

Private Sub Worksheet_Activate()
    If Not Orders.Steering Then Send EVENT_TREE
End Sub
