' The box to type in that each sheet has. The cursor rests there, and Python reads each line.
Option Explicit

Private Const LONGEST_REPLY As Long = 255

' Send what the player has entered in the box, and empty it. Returns whether it was the box.
Public Function TakeLine(ByVal changed As Range) As Boolean
    Dim box As Range, words As String
    Platform.HoldKeys
    On Error GoTo NoBox
    If Not IsBox(changed) Then Exit Function
    TakeLine = True
    Set box = changed.Cells(1, 1)
    If box.HasFormula Then words = box.Formula Else words = CStr(box.Value)
    If words = "" Then Exit Function
    box.MergeArea.ClearContents
    Platform.KeepCursor
    Bridge.SendLine words, changed.Worksheet.Name
NoBox:
End Function

' The apostrophe keeps =1+1 as text.
Public Sub PassOn(ByVal words As String, ByVal sheetName As String)
    Named("Typed").Value = "'" & words
    Named("TypedOn").Value = "'" & sheetName
End Sub

' Whether a new selection is no choice of the player's: it is ours, or the box, or where Enter went.
Public Function IsOnlyTyping(ByVal selected As Range) As Boolean
    Platform.HoldKeys
    IsOnlyTyping = True
    If Steering Then Exit Function
    If IsBox(selected) Then Exit Function
    IsOnlyTyping = Bridge.IsLineWaiting()
    If Bridge.IsLineWaiting() Then RestCursor
End Function

' A click on the selected cell raises no event, so this also makes every square clickable again.
Public Sub RestCursor()
    PlaceCursor "", False
End Sub

' For a sheet that has just come into view, where the box may be selected but its pane not active.
Public Sub FocusBox()
    PlaceCursor "", True
End Sub

Public Sub Reply(ByVal words As String)
    PlaceCursor words, False
End Sub

' Put the cursor in the box of the sheet in view, where a screen reader is given those words.
' Unless it must, it leaves a cursor that is there already: the next line may be half typed.
Private Sub PlaceCursor(ByVal words As String, ByVal must As Boolean)
    Dim sheet As Worksheet, box As Range, down As Long, across As Long, speaks As Boolean
    On Error GoTo Failed
    If ActiveWorkbook.Name <> ThisWorkbook.Name Then Exit Sub
    speaks = words <> "" And Platform.CanSpeak()
    If IsCursorInBox() And Not (speaks Or must) Then Exit Sub
    Set sheet = ThisWorkbook.ActiveSheet
    Set box = Named(BoxOf(sheet.Name)).Cells(1, 1)
    down = 1
    across = 1
    If Geometry.HasOwnZoom() Then
        down = ActiveWindow.ScrollRow
        across = ActiveWindow.ScrollColumn
    End If
    Steering = True
    If speaks Then Platform.Speak box, Left(words, LONGEST_REPLY)
    Platform.PutCursor box
    If HeadOf(sheet.Name) = "" Then     ' A table's box is in its frozen head.
        ActiveWindow.ScrollRow = down
        ActiveWindow.ScrollColumn = across
    End If
Failed:
    Steering = False
End Sub

' In LibreOffice, Selection fails while the cursor is in a row that a filter hides.
Private Function IsCursorInBox() As Boolean
    On Error GoTo Elsewhere
    IsCursorInBox = IsBox(Selection)
Elsewhere:
End Function

' Whether those cells are the box, and no more. The player may have deleted that of Games.
Private Function IsBox(ByVal cells As Object) As Boolean
    Dim box As Range
    On Error GoTo NoBox
    Set box = Named(BoxOf(cells.Worksheet.Name)).Cells(1, 1)
    If box.Worksheet.Name <> cells.Worksheet.Name Then Exit Function
    IsBox = cells.Address = box.Address Or cells.Address = box.MergeArea.Address
NoBox:
End Function
