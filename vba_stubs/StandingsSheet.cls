Option Explicit

Private Sub Worksheet_Activate()
    Bridge.Arrive "Standings"
End Sub
