Option Explicit

Private Sub Workbook_Open()
    Orders.Rest
    Orders.OpenSheet "Welcome"
End Sub

Private Sub Workbook_BeforeClose(Cancel As Boolean)
    Platform.IgnoreEsc
    Bridge.Abandon
    Setup.EndResident
    Orders.OpenSheet "Welcome"
    Orders.SaveBeforeClosing
End Sub
