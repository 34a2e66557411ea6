' Fits a sheet to the window, and lays shapes on cells. Column widths differ from one screen to
' another, so every position is taken from the cells themselves, at the moment it is needed.
Option Explicit

Private Const SPARE As Double = 0.98
Private Const ROWS_IN_VIEW As Double = 150  ' points of a table that must show under its head

Public Sub FitActiveSheet()
    Dim sheet As Worksheet, area As Range, wide As Double, tall As Double, factor As Double
    On Error GoTo NotOurs
    Set sheet = ThisWorkbook.ActiveSheet
    If HeadOf(sheet.Name) <> "" Then
        Set area = sheet.Range(HeadOf(sheet.Name))
        tall = area.Height + ROWS_IN_VIEW
    Else
        Set area = Named(sheet.Name & "Area")
        If LCase(sheet.Name) = "tree" Then Set area = sheet.Range(Named("TreeFit").Value)
        tall = area.Height
    End If
    ' In LibreOffice, Width would count hidden columns.
    wide = area.Cells(1, area.Columns.Count + 1).Left - area.Left
    factor = Platform.WindowWidth() / wide
    If Platform.WindowHeight() / tall < factor Then factor = Platform.WindowHeight() / tall
    If area.Column = 1 Then factor = factor * 0.96   ' Its row numbers take room too.
    factor = Int(100 * SPARE * factor) / 100
    Platform.SetZoom CLng(100 * factor)
    If area.Column > 1 Then Centre sheet, (Platform.WindowWidth() / factor - wide) / 2
    If area.Column > 1 Then Platform.FollowCells sheet
NotOurs:
End Sub

' Rows are measured in points, and columns in digits, whose width depends on the screen.
Public Sub MakeSquare(ByVal frame As Range, ByVal square As Range)
    Dim ratio As Double, place As Long
    ratio = square.MergeArea.Height / square.MergeArea.Width
    If Abs(ratio - 1) < 0.01 Then Exit Sub
    For place = 1 To frame.Columns.Count
        frame.Columns(place).ColumnWidth = frame.Columns(place).ColumnWidth * ratio
    Next place
End Sub

' From the middle of one square to the middle of the other, and a third of a square further.
Public Sub LayLine(ByVal shapeName As String, ByVal first As Range, ByVal last As Range)
    Dim across As Double, down As Double, x As Double, y As Double
    across = Sgn(last.Left - first.Left) * first.Width / 3
    down = Sgn(last.Top - first.Top) * first.Height / 3
    x = first.Width / 2
    y = first.Height / 2
    Platform.Stretch first.Worksheet, shapeName, first.Left + x - across, first.Top + y - down, _
        last.Left + x + across, last.Top + y + down
End Sub

Public Sub LayBanner(ByVal frame As Range)
    Dim middle As Double
    middle = frame.Top + frame.Height / 2
    Platform.Stretch frame.Worksheet, "Flash", frame.Left, middle - 38, frame.Left + frame.Width, middle + 38
End Sub

' The first column is the margin.
Private Sub Centre(ByVal sheet As Worksheet, ByVal margin As Double)
    Dim first As Range, wasProtected As Boolean
    Set first = sheet.Columns(1)
    If margin < 2 Then margin = 2
    If Abs(first.Width - margin) < 8 Then Exit Sub
    wasProtected = sheet.ProtectContents
    sheet.Unprotect
    first.ColumnWidth = 20
    first.ColumnWidth = 20 * margin / first.Width
    If wasProtected Then sheet.Protect DrawingObjects:=True, Contents:=True
End Sub
