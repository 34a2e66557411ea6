Option Explicit

Private Sub Worksheet_Activate()
    Bridge.Visit EVENT_STANDINGS
End Sub
