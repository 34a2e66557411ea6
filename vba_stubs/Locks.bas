' Protects the game's own sheets, and removes the protection while something has to change.
Option Explicit

Public Sub LockAll()
    Dim sheetName As Variant
    For Each sheetName In Split(LOCKED_SHEETS, " ")
        ' An unlocked sheet can be damaged by a stray key, so a failure gets a second try.
        If Not TryLock(CStr(sheetName)) Then TryLock CStr(sheetName)
    Next sheetName
End Sub

Private Function TryLock(ByVal sheetName As String) As Boolean
    On Error GoTo Skipped
    SetLock sheetName, True
    TryLock = True
    Exit Function
Skipped:
    Failures.Record "TryLock", Err.Number, Err.Description
End Function

Public Function IsEditable(ByVal selected As Object) As Boolean
    On Error GoTo Skipped
    IsEditable = Not selected.Cells(1, 1).Locked
    Exit Function
Skipped:
    Failures.Record "IsEditable", Err.Number, Err.Description
End Function

' Either change may raise the Activate event of a sheet that is out of view. That is not a click on its tab.
Public Sub SetLock(ByVal sheetName As String, ByVal isLocked As Boolean)
    Dim sheet As Worksheet, wasNavigating As Boolean
    On Error GoTo NotFound
    Set sheet = ThisWorkbook.Worksheets(sheetName)
    On Error GoTo 0
    If sheet.ProtectContents = isLocked Then Exit Sub
    wasNavigating = CodeIsNavigating
    CodeIsNavigating = True
    If isLocked Then
        sheet.Protect DrawingObjects:=True, Contents:=True
    Else
        sheet.Unprotect
    End If
    CodeIsNavigating = wasNavigating
    Exit Sub
NotFound:
    If HasSheet(sheetName) Then Err.Raise 9, , "The sheet " & sheetName & " could not be reached."
End Sub
