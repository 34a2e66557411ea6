' Protects the game's own sheets, and lifts that for as long as something has to change.
' Either step may raise the Activate of a sheet that is out of view, which is no click on its tab.
Option Explicit

' Returns whether the sheet was protected.
Public Function Unguard(ByVal sheet As Worksheet) As Boolean
    If Not sheet.ProtectContents Then Exit Function
    SetGuard sheet, False
    Unguard = True
End Function

Public Sub Guard(ByVal sheet As Worksheet)
    If Not sheet.ProtectContents Then SetGuard sheet, True
End Sub

Public Sub GuardAll()
    Dim sheetName As Variant
    On Error Resume Next
    For Each sheetName In Split(GUARDED_SHEETS, " ")
        Guard ThisWorkbook.Worksheets(CStr(sheetName))
    Next sheetName
End Sub

Private Sub SetGuard(ByVal sheet As Worksheet, ByVal isOn As Boolean)
    Dim wasSteering As Boolean
    wasSteering = Steering
    Steering = True
    On Error Resume Next
    If isOn Then
        sheet.Protect DrawingObjects:=True, Contents:=True
    Else
        sheet.Unprotect
    End If
    Steering = wasSteering
End Sub
