' Finds Python, and says in plain words what to do when it cannot be started.
Option Explicit

Private mIsOnTrial As Boolean   ' the resident Python has been sent its first event
Private mHasAnswered As Boolean ' and it has answered

' Returns why RunPython cannot work, or "". If a check itself fails, RunPython is tried anyway.
Public Function Obstacle() As String
    Dim sheet As Worksheet, symbol As String
    On Error GoTo Failed
    If Not FindInterpreter() Then Obstacle = NoInterpreter()
    symbol = ForbiddenSymbol()
    If symbol <> "" Then Obstacle = "Python cannot find a workbook with " & symbol & " in its name. " & _
        "Use File > Save As to give it another name."
    For Each sheet In ThisWorkbook.Worksheets
        If Right(sheet.Name, 3) = ".py" Then Obstacle = "xlwings treats a sheet whose name ends in .py " & _
            "as a program. Give the sheet " & sheet.Name & " another name."
    Next sheet
    Exit Function
Failed:
    Failures.Record "Obstacle", Err.Number, Err.Description
End Function

Public Function Explain(ByVal errorNumber As Long, ByVal errorText As String) As String
    If errorNumber = 70 Then
        Explain = "Windows did not let Excel start Python. Microsoft Defender may be blocking " & _
            "the child processes of Office: ask your administrator, or run ""tictactoe play --in terminal""."
    Else
        Explain = "Excel could not pass that to Python (" & errorText & "). Please try again. " & _
            "If it keeps happening, close the workbook and run ""tictactoe doctor""."
    End If
End Function

' On a Mac, a Python that fails leaves its error in xlwings' log. Returns it with advice, or "".
Public Function LoggedProblem() As String
    Dim logged As String
    On Error Resume Next    ' There may be no log.
    logged = ReadFile(Environ("HOME") & "/xlwings.log")
    If InStr(logged, "-1743") > 0 Then
        LoggedProblem = "macOS did not let Python control Excel (error -1743). Open System " & _
            "Settings > Privacy & Security > Automation, and allow control of Microsoft Excel."
    ElseIf InStr(logged, "python: No such file") > 0 Then
        Named("INTERPRETER_MAC").Value = ""
        LoggedProblem = NoInterpreter()
    ElseIf logged <> "" Then
        Failures.Record "RunPython", 0, Mid(logged, InStrRev(logged, vbLf, Len(logged) - 1) + 1)
        LoggedProblem = Explain(0, Right(logged, 300))
    End If
End Function

' Returns whether events go to one Python that keeps running. The launcher has tested that it starts.
Private Function IsResident() As Boolean
    IsResident = Not IS_MAC And CStr(Named("USE_UDF_SERVER").Value) = "True"
End Function

' Returns whether to send this event to the resident Python. One that cannot start freezes Excel for
' two minutes, and the player may well end Excel without saving. So its first event is stored in the
' registry as a failure beforehand, and only an answer takes that back.
Public Function UsesResident() As Boolean
    If IsResident() And Not mHasAnswered Then
        If StoredFault() = "" Then
            mIsOnTrial = True
            StoreFault "Excel was ended while it waited for one to start"
            Orders.SetStatusBar "Starting Python. If Excel stops here, wait: it goes on within two minutes."
        Else
            StopUsingResident StoredFault()
        End If
    End If
    UsesResident = IsResident()
End Function

Public Sub ResidentAnswered()
    mHasAnswered = True
    EndTrial ""
End Sub

Public Sub EndResident()
    On Error GoTo Skipped
    If IsResident() Then KillPy
    Exit Sub
Skipped:
    Failures.Record "EndResident", Err.Number, Err.Description
End Sub

' From now on each event starts a new Python. "tictactoe doctor" gives the reason.
Public Sub StopUsingResident(ByVal reason As String)
    EndTrial reason
    EndResident
    Named("USE_UDF_SERVER").Value = "'False"
    Named("RESIDENT_FAULT").Value = reason
End Sub

Private Sub EndTrial(ByVal fault As String)
    If Not mIsOnTrial Then Exit Sub
    mIsOnTrial = False
    StoreFault fault
    Orders.SetStatusBar False
End Sub

' The launcher and the doctor read this setting too, in hosts/excel/resident.py.
Private Function StoredFault() As String
    On Error Resume Next    ' A school's computer may forbid the use of the registry.
    StoredFault = GetSetting("Tic-Tac-Toe", "Resident", "Fault")
End Function

Private Sub StoreFault(ByVal fault As String)
    On Error Resume Next    ' As above.
    SaveSetting "Tic-Tac-Toe", "Resident", "Fault", Left(fault, 200)
End Sub

Private Function NoInterpreter() As String
    NoInterpreter = "This workbook has not been told where Python is. Close it, open a terminal " & _
        "in the game's folder, and run: uv run tictactoe play "
    If LocalFolder() = "" Then
        NoInterpreter = NoInterpreter & "FILE" & vbLf & "In place of FILE, drag " & _
            ThisWorkbook.Name & " from your OneDrive folder into the terminal."
    Else
        NoInterpreter = NoInterpreter & """" & LocalFolder() & ThisWorkbook.Name & """"
    End If
End Function

' Returns the workbook's folder with its last separator, or "" if it is not known. On OneDrive,
' Excel gives only a web address, from which xlwings can often work the folder out.
Private Function LocalFolder() As String
    Dim file As String
    file = ThisWorkbook.FullName
    If InStr(file, "://") > 0 Then
        file = ""
        On Error Resume Next    ' xlwings raises an error if it cannot.
        file = GetFullName(ThisWorkbook)
    End If
    If file <> "" Then LocalFolder = Left(file, Len(file) - Len(ThisWorkbook.Name))
End Function

' xlwings puts the workbook's name in a command, where some symbols have a special meaning.
Private Function ForbiddenSymbol() As String
    Dim symbols As String, place As Long
    symbols = "='"
    If IS_MAC Then symbols = symbols & "$`\|"""
    For place = 1 To Len(symbols)
        If InStr(ThisWorkbook.Name, Mid(symbols, place, 1)) > 0 Then ForbiddenSymbol = Mid(symbols, place, 1)
    Next place
    If ExpandEnvironmentStrings("." & ThisWorkbook.Name) <> "." & ThisWorkbook.Name Then ForbiddenSymbol = "%"
End Function

' Uses the interpreter that the launcher wrote down, or else the one in a .venv beside the workbook.
Private Function FindInterpreter() As Boolean
    Dim setting As Range, beside As String
    If IS_MAC Then
        ' Looking for a file would bring up Grant File Access. If it is missing, the log will tell.
        Set setting = Named("INTERPRETER_MAC")
        If LocalFolder() <> "" Then beside = LocalFolder() & ".venv/bin/python"
        If CStr(setting.Value) = "" And Not beside Like "*[ '&():$]*" Then setting.Value = beside
        FindInterpreter = CStr(setting.Value) <> ""
    Else
        Set setting = Named("INTERPRETER_WIN")
        If LocalFolder() <> "" Then beside = LocalFolder() & ".venv\Scripts\python.exe"
        If Not FileExists(CStr(setting.Value)) And FileExists(beside) Then
            StopUsingResident "the launcher has not tried it with this Python"
            setting.Value = beside
        End If
        FindInterpreter = FileExists(CStr(setting.Value))
    End If
End Function
