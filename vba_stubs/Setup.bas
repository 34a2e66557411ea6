' Finds Python, and says in plain words what to do when it cannot be started.
Option Explicit

' What stands in the way of RunPython, or "" if nothing does.
Public Function Obstacle() As String
    If InStr(ThisWorkbook.Name, "=") > 0 Or InStr(ThisWorkbook.Name, "'") > 0 Then
        Obstacle = "Python cannot find a workbook with = or ' in its file name. " & _
            "Use File > Save As to give it another name."
    ElseIf Not FindInterpreter() Then
        Obstacle = "This workbook has not been told where Python is. Close it, open a terminal " & _
            "in the game's folder, and run: uv run tictactoe play """ & ThisWorkbook.FullName & """"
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

' The interpreter that the launcher wrote down, or else the one in a .venv beside the workbook.
Private Function FindInterpreter() As Boolean
    Dim setting As Range, beside As String
    If Platform.IsMac() Then
        Set setting = Named("INTERPRETER_MAC")
        beside = ThisWorkbook.Path & "/.venv/bin/python"
        If beside Like "*[ '&()]*" Then beside = ""   ' These would break xlwings' command.
    Else
        Set setting = Named("INTERPRETER_WIN")
        beside = ThisWorkbook.Path & "\.venv\Scripts\python.exe"
    End If
    If IsThere(CStr(setting.Value)) Then
        FindInterpreter = True
    ElseIf IsThere(beside) Then
        setting.Value = beside
        FindInterpreter = True
    Else
        ' The Mac's sandbox can hide a file that is there. If it is not, the timer will tell.
        FindInterpreter = Platform.IsMac() And CStr(setting.Value) <> ""
    End If
End Function

Private Function IsThere(ByVal filePath As String) As Boolean
    If filePath <> "" And InStr(filePath, "://") = 0 Then IsThere = FileExists(filePath)
End Function
