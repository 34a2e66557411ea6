' Sends events to Python, one at a time, and receives its one callback.
' On Windows RunPython waits for Python. On a Mac it returns at once. Nothing here relies on either.
Option Explicit

Private Const PATIENCE_SECONDS As Long = 60

Private mRequest As Long        ' counts the events sent, so that a late callback can be told apart
Private mBusy As Boolean        ' Python is running
Private mFinishing As Boolean   ' Python has answered, and Finish is still to end
Private mNextEvent As Long      ' the latest event that arrived meanwhile, or 0
Private mNextArgument As Long
Private mTyped As Boolean       ' a name box changed meanwhile, by the player's hand or by Python's
Private mProblem As String

Public Sub Send(ByVal eventNumber As Long, Optional ByVal argument As Long = 0)
    If mBusy Or mFinishing Then
        ' Every event reads the controls, so a pick need not push a click aside.
        If eventNumber <> EVENT_LOOK Or mNextEvent = 0 Then
            mNextEvent = eventNumber
            mNextArgument = argument
        End If
    Else
        StartPython eventNumber, argument
    End If
End Sub

Public Sub NameChanged()
    If mBusy Then
        mTyped = True
    Else
        Send EVENT_LOOK
    End If
End Sub

' Python waits for this macro, so it opens no box and leaves all that takes time to Finish.
Public Sub Done(ByVal request As Variant, ByVal problem As Variant)
    If CLng(request) <> mRequest Then Exit Sub
    On Error GoTo Failed
    If CStr(problem) = "" Then Orders.Arrange
    Release CStr(problem)
    Exit Sub
Failed:
    Release "The sheet could not be updated: " & Err.Description & " Run ""tictactoe doctor""."
End Sub

Public Sub Finish()
    Dim answer As Long, eventNumber As Long
    Timers.Forget FINISH_TIMER
    On Error Resume Next
    If mProblem = "" Then
        answer = Orders.Announce()
    Else
        Platform.ShowBox mProblem, vbExclamation
    End If
    mFinishing = False
    eventNumber = mNextEvent
    mNextEvent = 0
    If answer = vbYes Or answer = vbNo Then
        Send CLng(Named("OrderAsk").Value), answer
    ElseIf eventNumber <> 0 Then
        Send eventNumber, mNextArgument
    End If
End Sub

Public Sub GiveUp()
    Timers.Forget GIVE_UP_TIMER
    If mBusy Then Unanswered
End Sub

Public Sub Abandon()
    Timers.Cancel GIVE_UP_TIMER
    Timers.Cancel FINISH_TIMER
    mBusy = False
    mFinishing = False
    mNextEvent = 0
    Orders.Working False
End Sub

Private Sub StartPython(ByVal eventNumber As Long, ByVal argument As Long)
    Dim problem As String, code As String
    On Error GoTo Failed
    problem = Setup.Obstacle()
    If problem <> "" Then
        Release problem
        Exit Sub
    End If
    mRequest = mRequest + 1
    mBusy = True
    Orders.Working True
    Timers.Schedule GIVE_UP_TIMER, PATIENCE_SECONDS
    code = "import tictactoe.events; tictactoe.events.handle(" & _
        eventNumber & ", " & argument & ", " & mRequest & ")"
    RunPython code
    If mBusy And Platform.WaitsForPython() Then Unanswered
    Exit Sub
Failed:
    Release Setup.Explain(Err.Number, Err.Description)
End Sub

Private Sub Unanswered()
    mNextEvent = 0
    Release "Python did not answer. Try again. If that fails too, run ""tictactoe doctor""."
End Sub

Private Sub Release(ByVal problem As String)
    On Error Resume Next
    Timers.Cancel GIVE_UP_TIMER
    Orders.Working False
    mBusy = False
    mProblem = problem
    If mTyped And mNextEvent = 0 Then
        If Not NamesAreKnown() Then mNextEvent = EVENT_LOOK
    End If
    mTyped = False
    If mFinishing Then Exit Sub
    mFinishing = True
    If problem = "" And mNextEvent = 0 Then mFinishing = Orders.HasNews()
    If mFinishing Then Timers.Schedule FINISH_TIMER, 0
End Sub

Private Function NamesAreKnown() As Boolean
    NamesAreKnown = CStr(Named("Name1").Value) = CStr(Named("KeptName1").Value) And _
        CStr(Named("Name2").Value) = CStr(Named("KeptName2").Value)
End Function
