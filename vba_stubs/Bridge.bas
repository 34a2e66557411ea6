' Sends events to Python, one at a time, and receives its one callback.
' On Windows RunPython waits for Python. On a Mac it returns at once. Nothing here relies on either.
Option Explicit

Private Const CHECK_SECONDS As Long = 2
Private Const MOST_CHECKS As Long = 30
Private Const RESCUE_SECONDS As Long = 5

Private mRequest As Long        ' counts the events sent, so that a late callback can be told apart
Private mEvent As Long          ' the last event sent
Private mChecks As Long         ' how often Python has been found to be still running
Private mBusy As Boolean        ' Python is running
Private mFinishing As Boolean   ' Python has answered, and Finish is still to end
Private mFlashing As Boolean    ' Finish has begun the flash
Private mNextEvent As Long      ' the latest event that arrived meanwhile, or 0
Private mNextArgument As Long
Private mProblem As String

Public Sub Send(ByVal eventNumber As Long, Optional ByVal argument As Long = 0)
    Application.EnableEvents = True     ' Another macro may have left them off.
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

' For an event that only moves about the workbook: it gives way to a copy, which it would lose.
Public Sub Visit(ByVal eventNumber As Long, Optional ByVal argument As Long = 0)
    If Not Steering And Not Platform.IsCopying() Then Send eventNumber, argument
End Sub

' A click on a tab does what the sheet's button does. Games needs Python only if a game waits for it.
' Each sheet calls this itself, since LibreOffice raises no Workbook_SheetActivate.
Public Sub Arrive(ByVal sheetName As String)
    On Error GoTo Failed
    If Steering Or Platform.IsCopying() Then Exit Sub
    If LCase(sheetName) <> LCase(ThisWorkbook.ActiveSheet.Name) Then Exit Sub
    Scene.Fit
    If LCase(sheetName) = "games" And Named("WaitingGames").Value = 0 Then Exit Sub
    If EventOfTab(sheetName) > 0 Then Send EventOfTab(sheetName)
Failed:
End Sub

' Python waits for this macro, so it opens no box and leaves all that takes time to Finish.
Public Sub Done(ByVal request As Variant, ByVal problem As Variant)
    If CLng(request) <> mRequest Then Exit Sub
    Platform.IgnoreEsc
    On Error GoTo Failed
    If CStr(problem) = "" Then Orders.Arrange
    Release CStr(problem)
    Exit Sub
Failed:
    Release "The sheet could not be updated: " & Err.Description & " Run ""tictactoe doctor""."
End Sub

Public Sub Finish()
    Dim answer As Long, eventNumber As Long
    Platform.IgnoreEsc
    Timers.Forget FINISH_TIMER
    On Error Resume Next
    If mProblem = "" Then
        SaveAndFlash
        answer = Orders.Announce()
    Else
        Platform.ShowBox mProblem, vbExclamation
    End If
    mFinishing = False
    eventNumber = mNextEvent
    mNextEvent = 0
    If answer = vbYes Or answer = vbNo Then
        Send mEvent, answer
    ElseIf eventNumber <> 0 Then
        Send eventNumber, mNextArgument
    End If
End Sub

' On a Mac, a Python that fails as it starts cannot call back. It only leaves a log.
Public Sub CheckOnPython()
    Dim problem As String
    Platform.IgnoreEsc
    Timers.Forget CHECK_TIMER
    If Not mBusy Then Exit Sub
    mChecks = mChecks + 1
    problem = Setup.LoggedProblem()
    If problem = "" And mChecks < MOST_CHECKS Then
        Timers.Schedule CHECK_TIMER, CHECK_SECONDS
    Else
        GiveUp problem
    End If
End Sub

Public Sub Abandon()
    Timers.Cancel CHECK_TIMER
    Timers.Cancel FINISH_TIMER
    mBusy = False
    mFinishing = False
    mFlashing = False
    mNextEvent = 0
    Orders.Rest
End Sub

' A key that starts to edit a cell ends a macro that is flashing. The timer then runs Finish again.
Private Sub SaveAndFlash()
    If mFlashing Then
        Scene.ShowBanner False
    Else
        Orders.Keep
        If Named("OrderFlash").Value <> 1 Then Exit Sub
        mFlashing = True
        If Platform.KeysEndMacros() Then Timers.Schedule FINISH_TIMER, RESCUE_SECONDS
        Scene.Flash
        Timers.Cancel FINISH_TIMER
    End If
    mFlashing = False
End Sub

Private Sub StartPython(ByVal eventNumber As Long, ByVal argument As Long)
    Dim problem As String, code As String
    Platform.IgnoreEsc
    On Error GoTo Failed
    problem = Setup.Obstacle()
    If problem <> "" Then
        Release problem
        Exit Sub
    End If
    mRequest = mRequest + 1
    mEvent = eventNumber
    mChecks = 0
    mBusy = True
    Orders.Prepare eventNumber, argument
    code = "import tictactoe.events; tictactoe.events.handle(" & _
        eventNumber & ", " & argument & ", " & mRequest & ")"
    If Setup.TriesResident() Then RunResident code, eventNumber <> EVENT_SELECT And argument = vbYes
    If mBusy Then RunPython code
    If mBusy And Platform.WaitsForPython() Then GiveUp ""
    If mBusy Then Timers.Schedule CHECK_TIMER, CHECK_SECONDS
    Exit Sub
Failed:
    Release Setup.Explain(Err.Number, Err.Description)
End Sub

' If the resident Python fails, the event stays unanswered, and so goes to a new process.
Private Sub RunResident(ByVal code As String, ByVal isConfirmed As Boolean)
    On Error GoTo NoStart
    RunPython code
    If Not mBusy Then
        Setup.ResidentAnswered
        Exit Sub
    End If
    Setup.LeaveResident "it stopped in the middle of a click"
    If isConfirmed Then GiveUp ""   ' It may have deleted a game already.
    Exit Sub
NoStart:
    Setup.LeaveResident "it did not start in Excel: " & Err.Description
End Sub

Private Sub GiveUp(ByVal problem As String)
    If problem = "" Then problem = "Python did not answer. Try again, then run ""tictactoe doctor""."
    mNextEvent = 0
    Application.StatusBar = False
    Release problem
End Sub

Private Sub Release(ByVal problem As String)
    On Error Resume Next
    Timers.Cancel CHECK_TIMER
    Orders.Rest
    mBusy = False
    mProblem = problem
    If mFinishing Then Exit Sub
    mFinishing = True
    If problem = "" And mNextEvent = 0 Then mFinishing = Orders.HasNews()
    If mFinishing Then Timers.Schedule FINISH_TIMER, 0
End Sub
