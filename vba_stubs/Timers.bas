' The two timers. Each must be cancelled on closing, or Excel opens the workbook again to run it.
Option Explicit

Public Const GIVE_UP_TIMER As Long = 0
Public Const FINISH_TIMER As Long = 1

Private mDue(0 To 1) As Date

Public Sub Schedule(ByVal which As Long, ByVal seconds As Long)
    Cancel which
    mDue(which) = DateAdd("s", seconds, Now)
    Application.OnTime mDue(which), MacroOf(which)
End Sub

Public Sub Cancel(ByVal which As Long)
    On Error Resume Next
    If mDue(which) <> 0 Then Application.OnTime mDue(which), MacroOf(which), , False
    Forget which
End Sub

Public Sub Forget(ByVal which As Long)
    mDue(which) = 0
End Sub

Private Function MacroOf(ByVal which As Long) As String
    Dim macroName As String
    If which = GIVE_UP_TIMER Then
        macroName = "Bridge.GiveUp"
    Else
        macroName = "Bridge.Finish"
    End If
    MacroOf = "'" & Replace(ThisWorkbook.Name, "'", "''") & "'!" & macroName
End Function
