Option Explicit

Private Sub Workbook_Open()
    Orders.Rest
    Orders.OpenSheet "Welcome"
End Sub

' A click on a tab does what the sheet's button does. Games needs Python only if a game waits for it.
Private Sub Workbook_SheetActivate(ByVal Sh As Object)
    On Error GoTo Failed
    If LCase(Sh.Name) = "games" And Named("WaitingGames").Value = 0 Then Exit Sub
    If EventOfTab(Sh.Name) > 0 Then Bridge.Visit EventOfTab(Sh.Name)
Failed:
End Sub

Private Sub Workbook_BeforeClose(Cancel As Boolean)
    Platform.IgnoreEsc
    Bridge.Abandon
    Setup.EndResident
    Orders.OpenSheet "Welcome"
    Orders.SaveBeforeClosing
End Sub
