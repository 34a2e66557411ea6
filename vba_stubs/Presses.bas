' The macro of each control. The numbers are those of tictactoe.match.event.Event.
Option Explicit

Public Const EVENT_LOOK As Long = 1
Public Const EVENT_CLICK As Long = 2
Public Const EVENT_TREE As Long = 8
Public Const EVENT_REPORT As Long = 9
Public Const EVENT_BACK As Long = 18
Public Const EVENT_SELECT As Long = 19
Public Const EVENT_STANDINGS As Long = 20

' Moving through the records leaves Play as it is.
Public Function DrawsPlay(ByVal eventNumber As Long) As Boolean
    DrawsPlay = (eventNumber < 11 Or eventNumber > 15) And eventNumber <> EVENT_SELECT
End Function

Public Sub Look()
    Send EVENT_LOOK
End Sub

Public Sub PressOk()
    Send 3
End Sub

Public Sub PressNewGame()
    Send 4
End Sub

Public Sub PressUndo()
    Send 5
End Sub

Public Sub PressHint()
    Send 6
End Sub

Public Sub PressValues()
    Send 7
End Sub

Public Sub PressTree()
    Send EVENT_TREE
End Sub

Public Sub PressReport()
    Send EVENT_REPORT
End Sub

Public Sub PressQuit()
    Send 10
End Sub

Public Sub PressFirst()
    Send 11
End Sub

Public Sub PressPrevious()
    Send 12
End Sub

Public Sub PressNext()
    Send 13
End Sub

Public Sub PressLast()
    Send 14
End Sub

Public Sub PressReplay()
    Send 15
End Sub

Public Sub PressDelete()
    Send 16
End Sub

Public Sub PressClear()
    Send 17
End Sub

Public Sub PressBack()
    Send EVENT_BACK
End Sub

Public Sub PressStandings()
    Send EVENT_STANDINGS
End Sub
