' Keeps the latest unexpected failures on State, where "tictactoe doctor" finds them.
' Python adds its own exceptions to the same cells, in workbook/state/failure_log.py.
'
' Some of our assumptions about Excel will be wrong, so there are two kinds of step.
' Five are essential: sending an event, unlocking, opening a sheet, saving, and showing a message.
' If one of those fails, it goes to the label Failed, and the player is told.
' Every other step goes to the label Skipped, where it is logged, and the game goes on. A function of
' that kind then returns False, so each is worded so that False is the safe answer.
Option Explicit

Private Const LONGEST_ENTRY As Long = 250

' Logs the failure of an essential step, and tells the player.
Public Sub Report(ByVal procedureName As String, ByVal errorNumber As Long, ByVal errorText As String)
    Record procedureName, errorNumber, errorText
    Bridge.ShowProblem "Excel could not finish that (" & errorText & "). Please try again. " & _
        "If it keeps happening, close the workbook and run ""tictactoe doctor""."
End Sub

' A failure that is in the log already writes nothing, so it cannot make AutoSave save without end.
Public Sub Record(ByVal procedureName As String, ByVal errorNumber As Long, ByVal errorText As String)
    Dim entries As Range, entry As String, place As Long
    On Error GoTo CannotLog
    CodeIsNavigating = False    ' The step may have stopped before it could reset this.
    entry = "Excel " & Application.Version & " | " & procedureName & " | error " & errorNumber & ": "
    entry = Trim(Left(entry & WithoutNames(errorText), LONGEST_ENTRY))
    Set entries = Named("FailureLog")
    For place = 1 To entries.Rows.Count
        If entries.Cells(place, 1).Value = entry Then Exit Sub
    Next place
    For place = entries.Rows.Count To 2 Step -1
        entries.Cells(place, 1).Value = CStr(entries.Cells(place - 1, 1).Value)
    Next place
    entries.Cells(1, 1).Value = entry
CannotLog:
End Sub

' A path may hold the user's name, so the text ends where a path begins.
Private Function WithoutNames(ByVal errorText As String) As String
    Dim personal As Variant
    errorText = Replace(Replace(Replace(errorText, vbCr, " "), vbLf, " "), "\", "/")
    errorText = Left(errorText, InStr(errorText & "/", "/") - 1)
    For Each personal In Array(ThisWorkbook.Name, CStr(Named("Name1").Value), CStr(Named("Name2").Value))
        If personal <> "" Then errorText = Replace(errorText, personal, "<name>")
    Next personal
    WithoutNames = errorText
End Function
