' Finds Python, and says in plain words what to do when it cannot be started.
Option Explicit

Private mIsOnTrial As Boolean   ' the resident Python has been sent its first event
Private mHasAnswered As Boolean ' and has answered it

' What stands in the way of RunPython, or "" if nothing does.
Public Function Obstacle() As String
    Dim sheet As Worksheet, sign As String
    For Each sheet In ThisWorkbook.Worksheets
        If Right(sheet.Name, 3) = ".py" Then
            Obstacle = "xlwings takes a sheet whose name ends in .py for a program. " & _
                "Give the sheet " & sheet.Name & " another name."
            Exit Function
        End If
    Next sheet
    sign = AwkwardSign()
    If sign <> "" Then
        Obstacle = "Python cannot find a workbook with " & sign & " in its name. " & _
            "Use File > Save As to give it another."
    ElseIf Not FindInterpreter() Then
        Obstacle = NoInterpreter()
    End If
End Function

Public Function Explain(ByVal errorNumber As Long, ByVal errorText As String) As String
    If errorNumber = 70 Then
        Explain = "Windows did not let Excel start Python. Microsoft Defender may be blocking " & _
            "the child processes of Office: ask your administrator, or run ""tictactoe play --in terminal""."
    Else
        Explain = "Python could not be started: " & errorText & " Run ""tictactoe doctor""."
    End If
End Function

' What a Python that failed on a Mac has left in xlwings' log, with its cure; or "" if nothing.
Public Function LoggedProblem() As String
    Dim logged As String
    On Error Resume Next
    logged = ReadFile(Environ("HOME") & "/xlwings.log")
    If InStr(logged, "-1743") > 0 Then
        LoggedProblem = "macOS did not let Python control Excel (error -1743). Open System " & _
            "Settings > Privacy & Security > Automation, and allow control of Microsoft Excel."
    ElseIf InStr(logged, "python: No such file") > 0 Then
        Named("INTERPRETER_MAC").Value = ""
        LoggedProblem = NoInterpreter()
    ElseIf logged <> "" Then
        LoggedProblem = Explain(0, Right(logged, 300))
    End If
End Function

' Whether events go to one Python that stays, which the launcher has proved to start here.
Private Function IsResident() As Boolean
    IsResident = Not Platform.IsMac() And CStr(Named("USE_UDF_SERVER").Value) = "True"
End Function

' Whether to send this event to the resident Python. One that cannot start freezes Excel for two
' minutes, and the player may well end Excel, with nothing saved. So its first event is noted as
' a failure beforehand, in the registry, and only an answer takes that back.
Public Function TriesResident() As Boolean
    If IsResident() And Not mHasAnswered Then
        If NotedFault() = "" Then
            mIsOnTrial = True
            NoteFault "Excel was ended while it waited for one to start"
            Application.StatusBar = "Starting Python. If Excel stops here, wait: it goes on within two minutes."
        Else
            LeaveResident NotedFault()
        End If
    End If
    TriesResident = IsResident()
End Function

Public Sub ResidentAnswered()
    mHasAnswered = True
    EndTrial ""
End Sub

Public Sub EndResident()
    On Error Resume Next
    If IsResident() Then KillPy
End Sub

' From now on each event starts a new Python. "tictactoe doctor" gives the reason.
Public Sub LeaveResident(ByVal reason As String)
    EndTrial reason
    EndResident
    Named("USE_UDF_SERVER").Value = "'False"
    Named("RESIDENT_FAULT").Value = reason
End Sub

Private Sub EndTrial(ByVal fault As String)
    If Not mIsOnTrial Then Exit Sub
    mIsOnTrial = False
    NoteFault fault
    Application.StatusBar = False
End Sub

' The launcher and the doctor read this setting too, in hosts/excel/resident.py.
Private Function NotedFault() As String
    On Error Resume Next
    NotedFault = GetSetting("Tic-Tac-Toe", "Resident", "Fault")
End Function

Private Sub NoteFault(ByVal fault As String)
    On Error Resume Next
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

' The workbook's folder, with its last separator; or "" if it is not known. On OneDrive Excel
' gives only a web address, from which xlwings can often work the folder out.
Private Function LocalFolder() As String
    Dim file As String
    On Error Resume Next
    If InStr(ThisWorkbook.FullName, "://") = 0 Then
        file = ThisWorkbook.FullName
    Else
        file = GetFullName(ThisWorkbook)
    End If
    If file <> "" Then LocalFolder = Left(file, Len(file) - Len(ThisWorkbook.Name))
End Function

' xlwings puts the workbook's name in a command, where some signs have a meaning of their own.
Private Function AwkwardSign() As String
    Dim signs As String, place As Long
    signs = "='"
    If Platform.IsMac() Then signs = signs & "$`\|"""
    For place = 1 To Len(signs)
        If InStr(ThisWorkbook.Name, Mid(signs, place, 1)) > 0 Then AwkwardSign = Mid(signs, place, 1)
    Next place
    If ExpandEnvironmentStrings("." & ThisWorkbook.Name) <> "." & ThisWorkbook.Name Then AwkwardSign = "%"
End Function

' The interpreter that the launcher wrote down, or else the one in a .venv beside the workbook.
Private Function FindInterpreter() As Boolean
    Dim setting As Range, beside As String
    If Platform.IsMac() Then
        ' Looking for a file would bring up Grant File Access. If it is missing, the log will tell.
        Set setting = Named("INTERPRETER_MAC")
        If LocalFolder() <> "" Then beside = LocalFolder() & ".venv/bin/python"
        If CStr(setting.Value) = "" And Not beside Like "*[ '&():$]*" Then setting.Value = beside
        FindInterpreter = CStr(setting.Value) <> ""
    Else
        Set setting = Named("INTERPRETER_WIN")
        If LocalFolder() <> "" Then beside = LocalFolder() & ".venv\Scripts\python.exe"
        If Not FileExists(CStr(setting.Value)) And FileExists(beside) Then
            LeaveResident "the launcher has not tried it with this Python"
            setting.Value = beside
        End If
        FindInterpreter = FileExists(CStr(setting.Value))
    End If
End Function
