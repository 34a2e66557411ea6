Option Explicit

Private Sub Workbook_Open()
    Orders.Working False
    Orders.OpenSheet "Welcome"
End Sub

Private Sub Workbook_BeforeClose(Cancel As Boolean)
    Bridge.Abandon
    Orders.OpenSheet "Welcome"
    Orders.SaveBeforeClosing
End Sub
