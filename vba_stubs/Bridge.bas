' Sends events to Python, one at a time, and receives the callback, Done, that ends each one.
' On Windows RunPython waits for Python. On a Mac it returns at once. This code works with both.
Option Explicit

' The states of the bridge. An event that arrives in any state but IDLE waits in the queue.
'   IDLE -> PYTHON_RUNNING -> ORDERS_DUE -> FLASHING -> IDLE    at the end of a game
'   IDLE -> PYTHON_RUNNING -> IDLE                              for most moves
Private Const IDLE As Long = 0
Private Const PYTHON_RUNNING As Long = 1
Private Const ORDERS_DUE As Long = 2    ' Finish will save, flash and show Python's message.
Private Const FLASHING As Long = 3      ' Finish has begun to flash the banner.
Private Const QUEUE_DUE As Long = 4     ' Finish will only show any problem and send the next event.

Private Const CHECK_SECONDS As Long = 2
Private Const MOST_CHECKS As Long = 30
Private Const RESCUE_SECONDS As Long = 5

Private mState As Long
Private mSent As Object         ' the last event sent, as NewEvent made it
Private mQueue As Object        ' the events that have arrived since, oldest first
Private mRequest As Long        ' counts the events sent, so that a late callback can be recognised
Private mChecks As Long         ' how many times Python has been found to be still running
Private mProblem As String      ' a message for Finish to show

Public Function IsIdle() As Boolean
    IsIdle = mState = IDLE
End Function

Public Function IsPythonRunning() As Boolean
    IsPythonRunning = mState = PYTHON_RUNNING
End Function

Public Function IsLineWaiting() As Boolean
    IsLineWaiting = NewestWaiting() = EVENT_TYPE
End Function

Public Sub Send(ByVal eventNumber As Long, Optional ByVal row As Long = 0, Optional ByVal column As Long = 0)
    Orders.EnableEvents
    If mState = IDLE Then
        StartPython NewEvent(eventNumber, row, column, "")
    ElseIf eventNumber <> EVENT_READ_CONTROLS Or Queue.Count = 0 Then   ' Any waiting event reads the controls.
        DropOutdated eventNumber
        Queue.Add NewEvent(eventNumber, row, column, "")
    End If
End Sub

' A right click selects its cell too, and only then raises BeforeRightClick. Windows can be asked
' which button is down. On a Mac the click waits for a timer, so that CancelClick can still stop it.
Public Sub SendClick(ByVal cell As Range)
    Dim row As Long, column As Long
    If Platform.IsRightClick() Then Exit Sub
    row = cell.Row      ' These come first, so that a failure does not leave the game waiting.
    column = cell.Column
    If CLICKS_WAIT And mState = IDLE Then mState = QUEUE_DUE
    Send EVENT_CLICK, row, column
    If CLICKS_WAIT And mState = QUEUE_DUE Then ScheduleFinish QUEUE_DUE
End Sub

Public Sub CancelClick()
    If CLICKS_WAIT And NewestWaiting() = EVENT_CLICK Then Queue.Remove Queue.Count
End Sub

' A typed line always waits for a timer, because Enter has not moved the cursor yet.
Public Sub SendLine(ByVal typed As String)
    Queue.Add NewEvent(EVENT_TYPE, 0, 0, typed)
    If mState = IDLE Then ScheduleFinish QUEUE_DUE
End Sub

' A click on a tab does what the sheet's button does. Games needs Python only if a game waits to be
' added. Each sheet calls this itself, because LibreOffice raises no Workbook_SheetActivate.
Public Sub SheetActivated(ByVal sheetName As String)
    Platform.HoldKeys
    If CodeIsNavigating Then Exit Sub
    If Platform.IsCopying() Then Exit Sub   ' Running Python would empty the clipboard.
    On Error GoTo Failed
    If LCase(sheetName) <> LCase(ThisWorkbook.ActiveSheet.Name) Then Exit Sub
    Scene.Fit
    If LCase(sheetName) = "games" And Named("WaitingGames").Value = 0 Then Exit Sub
    Keyboard.FocusBox
    If EventOfTab(sheetName) > 0 Then Send EventOfTab(sheetName)
    Exit Sub
Failed:
    Failures.Report "SheetActivated", Err.Number, Err.Description
End Sub

' Python calls this before a long search, so that the board is right while the player waits.
Public Sub Redraw(ByVal request As Variant)
    If CLng(request) = mRequest And mState = PYTHON_RUNNING Then Scene.Draw
End Sub

' Python waits for this macro, so it opens no box, and leaves everything that takes time to Finish.
Public Sub Done(ByVal request As Variant, ByVal problem As Variant)
    If CLng(request) <> mRequest Then Exit Sub
    Platform.IgnoreEsc
    On Error GoTo Failed
    Scene.Draw
    If CStr(problem) <> "" Then
        CloseEvent QUEUE_DUE, CStr(problem)
    Else
        Orders.CarryOutQuickOrders
        CloseEvent IIf(Orders.HasSlowOrders(), ORDERS_DUE, IDLE), ""
    End If
    Exit Sub
Failed:
    Failures.Report "Done", Err.Number, Err.Description
    CloseEvent ORDERS_DUE, ""   ' The game must still be saved.
End Sub

' A timer runs this once Python has gone.
Public Sub Finish()
    Dim answer As Long, oldest As Object
    Platform.IgnoreEsc
    Timers.Forget FINISH_TIMER
    If mState = IDLE Or mState = PYTHON_RUNNING Then Exit Sub
    If mState <> QUEUE_DUE Then answer = CarryOutSlowOrders()
    If mProblem <> "" Then Orders.ShowMessage mProblem, vbExclamation
    mProblem = ""
    mState = IDLE
    If answer = vbYes Or answer = vbNo Then
        DropOutdated mSent.Item("Number")
        StartPython NewEvent(IIf(answer = vbYes, EVENT_YES, EVENT_NO), 0, 0, "")
    ElseIf Queue.Count > 0 Then
        Set oldest = Queue.Item(1)
        Queue.Remove 1
        StartPython oldest
    End If
End Sub

' Stores a message for Finish to show. Of several problems in one event, only the first is shown.
Public Sub ShowProblem(ByVal problem As String)
    If mProblem = "" Then mProblem = problem
    If mState = IDLE Then ScheduleFinish QUEUE_DUE
End Sub

' A key that starts to edit a cell ends the macro during the flash. The timer then runs Finish again.
Private Sub FlashIfOrdered()
    On Error GoTo Skipped
    If Named("OrderFlash").Value <> 1 Then Exit Sub
    mState = FLASHING
    If KEYS_END_MACROS Then Timers.Schedule FINISH_TIMER, RESCUE_SECONDS
    Scene.Flash
    Exit Sub
Skipped:
    Failures.Record "FlashIfOrdered", Err.Number, Err.Description
End Sub

' On a Mac, a Python that fails while it starts cannot call back. It only leaves a log.
Public Sub CheckOnPython()
    Dim problem As String
    Platform.IgnoreEsc
    Timers.Forget CHECK_TIMER
    If mState <> PYTHON_RUNNING Then Exit Sub
    mChecks = mChecks + 1
    On Error GoTo Failed
    problem = Setup.LoggedProblem()
    If problem = "" And mChecks < MOST_CHECKS Then
        Timers.Schedule CHECK_TIMER, CHECK_SECONDS
    Else
        GiveUp problem
    End If
    Exit Sub
Failed:
    FailToStart Err.Number, Err.Description
End Sub

' Forgets all that is under way, because the workbook is closing.
Public Sub Abandon()
    Timers.Cancel CHECK_TIMER
    Timers.Cancel FINISH_TIMER
    mState = IDLE
    mProblem = ""
    Set mQueue = Nothing
    Orders.ReturnToIdle
End Sub

' At each macro, LibreOffice would empty a variable that is declared As Collection.
Private Function Queue() As Object
    If mQueue Is Nothing Then Set mQueue = New Collection
    Set Queue = mQueue
End Function

' Returns the number of the last event in the queue, or 0.
Private Function NewestWaiting() As Long
    If Queue.Count > 0 Then NewestWaiting = Queue.Item(Queue.Count).Item("Number")
End Function

Private Function NewEvent(ByVal eventNumber As Long, ByVal row As Long, ByVal column As Long, _
        ByVal typed As String) As Object
    Dim parts As Object
    Set parts = New Collection
    parts.Add eventNumber, "Number"
    parts.Add row, "Row"
    parts.Add column, "Column"
    parts.Add Orders.SheetInView(), "Sheet"
    parts.Add typed, "Line"
    Set NewEvent = parts
End Function

' A new event replaces a waiting click, or a waiting press of the same button. Typed lines all stay.
Private Sub DropOutdated(ByVal newNumber As Long)
    Dim waiting As Long
    waiting = NewestWaiting()
    If waiting = 0 Or waiting = EVENT_TYPE Then Exit Sub
    If waiting = newNumber Or waiting = EVENT_CLICK Or waiting = EVENT_READ_CONTROLS Then Queue.Remove Queue.Count
End Sub

Private Sub StartPython(ByVal parts As Object)
    Dim problem As String, code As String, row As Long
    Set mSent = parts
    Platform.IgnoreEsc
    mState = PYTHON_RUNNING
    On Error GoTo Failed
    problem = Setup.Obstacle()
    If problem <> "" Then
        CloseEvent QUEUE_DUE, problem
        Exit Sub
    End If
    mRequest = mRequest + 1
    If WasApplied() Then mRequest = mRequest + 1    ' That number is from before the file was opened.
    mChecks = 0
    row = IIf(mSent.Item("Row") > 0, mSent.Item("Row"), SelectedRow)
    SelectedRow = 0
    Orders.PrepareForPython mSent.Item("Number"), mSent.Item("Sheet"), mSent.Item("Line")
    If mSent.Item("Number") = EVENT_CLICK Then Scene.LightSquare row, mSent.Item("Column")
    code = "import tictactoe.events; tictactoe.events.handle(" & _
        mSent.Item("Number") & ", (" & row & ", " & mSent.Item("Column") & "), " & mRequest & ")"
    TryResident code
    If mState = PYTHON_RUNNING Then RunPython code
    If mState = PYTHON_RUNNING And RUNPYTHON_WAITS Then GiveUp ""
    If mState = PYTHON_RUNNING Then Timers.Schedule CHECK_TIMER, CHECK_SECONDS
    Exit Sub
Failed:
    FailToStart Err.Number, Err.Description
End Sub

Private Sub FailToStart(ByVal errorNumber As Long, ByVal errorText As String)
    Failures.Record "StartPython", errorNumber, errorText
    CloseEvent QUEUE_DUE, Setup.Explain(errorNumber, errorText)
End Sub

' Python stores the request's number in the same write as the match.
Private Function WasApplied() As Boolean
    WasApplied = CStr(Named("Answered").Value) = CStr(mRequest)
End Function

' If the resident Python fails before it has applied the event, the event goes to a new process.
Private Sub TryResident(ByVal code As String)
    Dim errorText As String
    On Error GoTo NoStart
    If Not Setup.UsesResident() Then Exit Sub
    RunPython code
    If mState = PYTHON_RUNNING And WasApplied() Then FinishWithoutCallback
    If mState <> PYTHON_RUNNING Then
        Setup.ResidentAnswered
        Exit Sub
    End If
    Setup.StopUsingResident "it stopped in the middle of a click"
    Exit Sub
NoStart:
    errorText = Err.Description
    Failures.Record "TryResident", Err.Number, Err.Description
    Setup.StopUsingResident "it did not start in Excel: " & errorText
    If mState = PYTHON_RUNNING And WasApplied() Then FinishWithoutCallback
End Sub

' Python has applied the event, but has not called back. Another event lets it finish any work on Games.
Private Sub FinishWithoutCallback()
    If mSent.Item("Number") <> EVENT_READ_CONTROLS Then Send EVENT_READ_CONTROLS
    Done mRequest, ""
End Sub

Private Sub GiveUp(ByVal problem As String)
    If WasApplied() Then
        FinishWithoutCallback
        Exit Sub
    End If
    If problem = "" Then
        problem = "Python did not answer. Try again, then run ""tictactoe doctor""."
        Failures.Record "RunPython", 0, "Python did not answer."
    End If
    Set mQueue = Nothing
    Orders.SetStatusBar False
    CloseEvent QUEUE_DUE, problem
End Sub

' Every event ends here, whether or not Python has answered it.
Private Sub CloseEvent(ByVal nextState As Long, ByVal problem As String)
    Timers.Cancel CHECK_TIMER
    If problem <> "" Then mProblem = problem
    ' A click on a game's number leaves the cursor there.
    If mSent.Item("Number") <> EVENT_CLICK Or HeadOf(CStr(mSent.Item("Sheet"))) = "" Then Keyboard.ReplyAtBox mProblem
    Keyboard.ReadAloud mProblem
    Orders.ReturnToIdle
    If nextState = IDLE And (mProblem <> "" Or Queue.Count > 0) Then nextState = QUEUE_DUE
    If nextState = IDLE Then mState = IDLE Else ScheduleFinish nextState
End Sub

' If Excel refuses the timer, Finish runs at once. Python then has to wait for it.
Private Sub ScheduleFinish(ByVal nextState As Long)
    mState = nextState
    If Not Timers.Schedule(FINISH_TIMER, 0) Then Finish
End Sub

' Returns the player's answer, if Python's message was a question.
Private Function CarryOutSlowOrders() As Long
    On Error GoTo Failed
    If mState = ORDERS_DUE Then
        Orders.SaveIfOrdered
        FlashIfOrdered
    End If
    If mState = FLASHING Then
        Timers.Cancel FINISH_TIMER
        Scene.HideBanner
        Locks.LockAll
    End If
    CarryOutSlowOrders = Orders.ShowOrderedMessage()
    Exit Function
Failed:
    Failures.Report "Finish", Err.Number, Err.Description
End Function
