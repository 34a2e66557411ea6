' The two timers. Each must be cancelled on closing, or Excel opens the workbook again to run it.
Option Explicit

Public Const CHECK_TIMER As Long = 0
Public Const FINISH_TIMER As Long = 1

Private mDue(0 To 1) As Date
Private mIsSet(0 To 1) As Boolean

Public Sub Schedule(ByVal which As Long, ByVal seconds As Long)
    Dim due As Date
    Cancel which
    due = DateAdd("s", seconds, Now)
    ' When a timer's macro ends, LibreOffice drops any new timer of the same name and time.
    If due = mDue(which) Then due = DateAdd("s", -1, due)
    mDue(which) = due
    mIsSet(which) = True
    Application.OnTime due, MacroOf(which)
End Sub

Public Sub Cancel(ByVal which As Long)
    On Error Resume Next
    If mIsSet(which) Then Application.OnTime mDue(which), MacroOf(which), , False
    Forget which
End Sub

Public Sub Forget(ByVal which As Long)
    mIsSet(which) = False
End Sub

Private Function MacroOf(ByVal which As Long) As String
    Dim macroName As String
    If which = CHECK_TIMER Then
        macroName = "Bridge.CheckOnPython"
    Else
        macroName = "Bridge.Finish"
    End If
    MacroOf = "'" & Replace(ThisWorkbook.Name, "'", "''") & "'!" & macroName
End Function
