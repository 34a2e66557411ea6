Option Explicit

Private Sub Workbook_Open()
    Orders.Rest
    ShowMacrosOn True
    Orders.OpenSheet "Welcome"
End Sub

' A click on a tab does what the sheet's button does. Games needs Python only if a game waits for it.
Private Sub Workbook_SheetActivate(ByVal Sh As Object)
    On Error GoTo Failed
    If Not Steering And Not Platform.IsCopying() Then Geometry.FitActiveSheet
    If LCase(Sh.Name) = "games" And Named("WaitingGames").Value = 0 Then Exit Sub
    If EventOfTab(Sh.Name) > 0 Then Bridge.Visit EventOfTab(Sh.Name)
Failed:
End Sub

Private Sub Workbook_WindowResize(ByVal Wn As Window)
    Geometry.FitActiveSheet
End Sub

' Welcome's advice on macros is saved in view, for whoever opens the file with macros off.
Private Sub Workbook_BeforeSave(ByVal SaveAsUI As Boolean, Cancel As Boolean)
    ShowMacrosOn False
End Sub

Private Sub Workbook_AfterSave(ByVal Success As Boolean)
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
    Orders.SaveBeforeClosing
End Sub
