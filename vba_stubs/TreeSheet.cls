Option Explicit

Private Sub Worksheet_Activate()
    Bridge.Visit EVENT_TREE
End Sub
