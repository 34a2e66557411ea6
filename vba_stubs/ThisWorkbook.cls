Option Explicit

Private Sub Workbook_Open()
    On Error Resume Next
    ShowMacrosOn True
    Scene.Draw
    Orders.OpenSheet IIf(Named("FirstSheet").Value = "", "Welcome", Named("FirstSheet").Value)
    Orders.Rest
End Sub

Private Sub Workbook_WindowResize(ByVal Wn As Window)
    Scene.Fit
End Sub

' Welcome's advice on macros is saved in view, for whoever opens the file with macros off.
' AutoSave raises these two every few seconds, and a write in them would wipe Undo and save again.
Private Sub Workbook_BeforeSave(ByVal SaveAsUI As Boolean, Cancel As Boolean)
    If Not Platform.AutoSaves() Then ShowMacrosOn False
End Sub

Private Sub Workbook_AfterSave(ByVal Success As Boolean)
    If Platform.AutoSaves() Then Exit Sub
    ShowMacrosOn True
    If Success Then ThisWorkbook.Saved = True
End Sub

Private Sub ShowMacrosOn(ByVal isOn As Boolean)
    On Error Resume Next
    Named("MacrosOn").Value = IIf(isOn, 1, 0)
End Sub

Private Sub Workbook_BeforeClose(Cancel As Boolean)
    Platform.IgnoreEsc
    Bridge.Abandon
    Setup.EndResident
    Orders.OpenSheet "Welcome"
    If Platform.AutoSaves() Then ShowMacrosOn False
    Orders.SaveBeforeClosing
End Sub
