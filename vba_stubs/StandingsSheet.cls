Option Explicit

Private Sub Worksheet_Activate()
    If Not Steering Then Send EVENT_STANDINGS
End Sub
