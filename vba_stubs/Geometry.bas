' Fits a sheet to the window, and places shapes on cells. Column widths differ from one screen to
' another, so every position is taken from the cells themselves, at the moment it is needed.
Option Explicit

Private Const SPARE As Double = 0.98
Private Const RULER_COLUMN As Long = 500    ' a column that never changes, to measure a digit by
Private Const ROWS_IN_VIEW As Double = 150  ' how many points of a table must show under its head

Private mZooms As Object    ' the zoom that each sheet was last given here, by the sheet's name

' A merged square arrives as several cells. Count would overflow if a whole sheet were selected.
Public Function IsSingleCell(ByVal selected As Range) As Boolean
    Dim merged As Range
    Set merged = selected.Cells(1, 1).MergeArea
    IsSingleCell = selected.Areas.Count = 1 And selected.Rows.Count <= merged.Rows.Count And _
        selected.Columns.Count <= merged.Columns.Count
End Function

' Zooms and centres the active sheet, if it is one of the game's. Returns whether any cells have moved.
Public Function FitActiveSheet() As Boolean
    Dim sheet As Worksheet, area As Range, wide As Double, tall As Double, factor As Double, zoomStep As Double
    On Error GoTo Skipped
    If BoxOf(ThisWorkbook.ActiveSheet.Name) = "" Then Exit Function
    If HasOwnZoom() Then Exit Function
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
    zoomStep = IIf(sheet.Name = "Play", PLAY_ZOOM_STEP, 1)
    ApplyZoom sheet.Name, Int(Int(100 * SPARE * factor / zoomStep) * zoomStep + 0.99)
    If area.Column > 1 Then FitActiveSheet = Centre(sheet, wide)
    Exit Function
Skipped:
    Failures.Record "FitActiveSheet", Err.Number, Err.Description
End Function

' Returns whether the player has zoomed the active sheet. Its zoom and scrolling are then left alone.
Public Function HasOwnZoom() As Boolean
    Dim fitted As Long
    On Error GoTo Skipped
    fitted = FittedZoom(ThisWorkbook.ActiveSheet.Name)
    If fitted > 0 Then HasOwnZoom = Platform.ZoomInView() <> fitted
    Exit Function
Skipped:
    Failures.Record "HasOwnZoom", Err.Number, Err.Description
End Function

' Rows are measured in points, and columns in digits, whose width depends on the screen.
Public Sub MakeSquare(ByVal frame As Range, ByVal square As Range)
    Dim ratio As Double, place As Long
    ratio = COLUMN_SCALE * square.MergeArea.Height / square.MergeArea.Width
    ' Widths are whole pixels, so correcting less than a point would widen the frame every time.
    If Abs(ratio - 1) * square.MergeArea.Width < 1.2 Then Exit Sub
    For place = 1 To frame.Columns.Count
        frame.Columns(place).ColumnWidth = frame.Columns(place).ColumnWidth * ratio
    Next place
End Sub

' The line runs between the middles of the two squares. It goes on at each end by a third of a
' square or, if the line is long, by a ninth of its length.
Public Sub PlaceLine(ByVal shapeName As String, ByVal first As Range, ByVal last As Range)
    Dim across As Double, down As Double, x As Double, y As Double
    across = Overshoot(last.Left - first.Left, first.Width)
    down = Overshoot(last.Top - first.Top, first.Height)
    x = first.Width / 2
    y = first.Height / 2
    Platform.Stretch first.Worksheet, shapeName, first.Left + x - across, first.Top + y - down, _
        last.Left + x + across, last.Top + y + down
End Sub

' Places a large mark over all the squares from one corner to the other.
Public Sub PlaceCover(ByVal shapeName As String, ByVal first As Range, ByVal last As Range, ByVal mark As String)
    Dim bottom As Double
    bottom = last.Top + last.MergeArea.Height
    Platform.WriteOnShape first.Worksheet, shapeName, mark, Int(0.75 * (bottom - first.Top))
    Platform.Stretch first.Worksheet, shapeName, first.Left, first.Top, last.Left + last.MergeArea.Width, bottom
End Sub

Public Sub PlaceBanner(ByVal frame As Range)
    Dim middle As Double
    middle = frame.Top + frame.Height / 2
    Platform.Stretch frame.Worksheet, "Flash", frame.Left, middle - 38, frame.Left + frame.Width, middle + 38
End Sub

Private Function Overshoot(ByVal span As Double, ByVal side As Double) As Double
    Overshoot = IIf(Abs(span) > 3 * side, span / 9, Sgn(span) * side / 3)
End Function

' Excel accepts a zoom from 10 to 400, and LibreOffice one from 20.
Private Sub ApplyZoom(ByVal sheetName As String, ByVal percent As Long)
    If percent < 20 Then percent = 20
    If percent > 400 Then percent = 400
    If Platform.ZoomInView() <> percent Then Platform.SetZoom percent
    If mZooms Is Nothing Then Set mZooms = New Collection
    If FittedZoom(sheetName) > 0 Then mZooms.Remove sheetName
    mZooms.Add Platform.ZoomInView(), sheetName
End Sub

Private Function FittedZoom(ByVal sheetName As String) As Long
    On Error Resume Next    ' A sheet that has never been fitted is not in the collection, and gives 0.
    FittedZoom = mZooms.Item(sheetName)
End Function

' The first column is the margin. Its width is set in digits, but read in points.
Private Function Centre(ByVal sheet As Worksheet, ByVal wide As Double) As Boolean
    Dim first As Range, ruler As Range, margin As Double, digits As Double
    Set first = sheet.Columns(1)
    margin = (Platform.WindowWidth() * 100 / Platform.ZoomInView() - wide) / 2
    Set ruler = sheet.Columns(RULER_COLUMN)
    digits = Int(margin * ruler.ColumnWidth / ruler.Width)
    If digits < 1 Then digits = 0.3
    If Abs(first.ColumnWidth - digits) < 0.2 Then Exit Function
    Locks.SetLock sheet.Name, False
    first.ColumnWidth = digits
    Centre = True
End Function
