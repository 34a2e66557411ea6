Option Explicit

Private Sub Workbook_Open()
    SetMacrosOn 1
    Platform.LimitScrolling
    Scene.Draw
    Orders.OpenFirstSheet
    Orders.ReturnToIdle
End Sub

Private Sub Workbook_WindowResize(ByVal Wn As Window)
    Scene.Fit
End Sub

' Welcome's advice on macros is saved visible, for whoever opens the file with macros off.
' AutoSave raises these two events every few seconds. A write in them would wipe Undo and save again.
Private Sub Workbook_BeforeSave(ByVal SaveAsUI As Boolean, Cancel As Boolean)
    If Platform.AutoSaveIsOff() Then SetMacrosOn 0
End Sub

Private Sub Workbook_AfterSave(ByVal Success As Boolean)
    If Not Platform.AutoSaveIsOff() Then Exit Sub
    SetMacrosOn 1
    If Success Then MarkAsSaved
End Sub

' The workbook is saved even if no cell has changed, so that it opens on Welcome next time.
Private Sub Workbook_BeforeClose(Cancel As Boolean)
    Platform.IgnoreEsc
    Bridge.Abandon
    Setup.EndResident
    Orders.OpenWelcome
    If Not Platform.AutoSaveIsOff() Then SetMacrosOn 0
    If SAVES_ON_CLOSING Then Orders.SaveBeforeClosing
End Sub

Private Sub SetMacrosOn(ByVal oneOrZero As Long)
    On Error GoTo Skipped
    Named("MacrosOn").Value = oneOrZero
    Exit Sub
Skipped:
    Failures.Record "SetMacrosOn", Err.Number, Err.Description
End Sub

Private Sub MarkAsSaved()
    On Error GoTo Skipped
    ThisWorkbook.Saved = True
    Exit Sub
Skipped:
    Failures.Record "MarkAsSaved", Err.Number, Err.Description
End Sub
