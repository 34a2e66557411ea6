Option Explicit

Private Sub Worksheet_Activate()
    Bridge.Arrive "Standings"
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    Keyboard.TakeLine Target
End Sub

' Its cells can be selected and copied. Only after Enter does the cursor go back to the box.
Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    Platform.HoldKeys
    If Bridge.IsLineWaiting() And Not Steering Then Keyboard.RestCursor
End Sub
