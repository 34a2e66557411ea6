' Python started this LibreOffice, so there is no interpreter to find.
Option Explicit

Public Function Obstacle() As String
End Function

Public Function Explain(ByVal errorNumber As Long, ByVal errorText As String) As String
    Explain = "The game's Python has stopped. Close this window, and start tictactoe again."
End Function
