' Each sheet has a box for typed commands. The cursor rests there, and Python reads each line.
Option Explicit

Private Const LONGEST_REPLY As Long = 255
Private Const NO_SPEECH As String = "Speech is not available here, so replies cannot be read aloud. " & _
    "Type ""speak off"" to turn it off."

Private mKnowsOfNoSpeech As Boolean     ' the player has been told since speech was turned on

' Sends what the player has entered in the box, and empties it. Returns whether the box was changed.
Public Function TakeLine(ByVal changed As Range) As Boolean
    Dim box As Range, typed As String, wasPythonRunning As Boolean
    Platform.HoldKeys
    wasPythonRunning = Bridge.IsPythonRunning()
    On Error GoTo Failed
    If Not IsBox(changed) Then Exit Function
    TakeLine = True
    Set box = changed.Cells(1, 1)
    If box.HasFormula Then typed = box.Formula Else typed = CStr(box.Value)
    If typed = "" Then Exit Function
    box.MergeArea.ClearContents
    Platform.KeepCursor
    Bridge.SendLine typed
    Exit Function
Failed:
    ' Python's own writes raise this event too, and those are no reason for a message.
    If Not wasPythonRunning Then
        Failures.Report "TakeLine", Err.Number, Err.Description
    Else
        Failures.Record "TakeLine", Err.Number, Err.Description
    End If
End Function

' Returns False if our code made the selection, if it is the box, or if Enter moved the cursor there.
Public Function IsPlayersChoice(ByVal selected As Range) As Boolean
    Platform.HoldKeys
    If CodeIsNavigating Then Exit Function
    If IsBox(selected) Then Exit Function
    IsPlayersChoice = Not Bridge.IsLineWaiting()
    If Bridge.IsLineWaiting() Then RestCursor
End Function

' A click on the selected cell raises no event, so this also makes every square clickable again.
Public Sub RestCursor()
    PlaceCursor False
End Sub

' On a sheet that has just come into view, the box may be selected although its pane is not active.
Public Sub FocusBox()
    PlaceCursor True
End Sub

' Leaves the reply at the box, where a screen reader can find it, and puts the cursor there.
Public Sub ReplyAtBox(ByVal problem As String)
    PlaceCursor SetInputMessage(problem)
End Sub

' Puts the cursor in the active sheet's box. A cursor that is there already is left alone unless
' `always` is True, because the next line may be half typed.
Private Sub PlaceCursor(ByVal always As Boolean)
    Dim box As Range, topRow As Long, leftColumn As Long
    On Error GoTo Skipped
    If IsCursorInBox() And Not always Then Exit Sub
    Set box = ActiveBox()
    If box Is Nothing Then Exit Sub
    topRow = 1
    leftColumn = 1
    If Geometry.HasOwnZoom() Then
        topRow = ActiveWindow.ScrollRow
        leftColumn = ActiveWindow.ScrollColumn
    End If
    CodeIsNavigating = True
    Platform.PutCursor box
    CodeIsNavigating = False
    If HeadOf(box.Worksheet.Name) <> "" Then Exit Sub   ' A table's box is in its frozen head.
    ActiveWindow.ScrollRow = topRow
    ActiveWindow.ScrollColumn = leftColumn
    Exit Sub
Skipped:
    Failures.Record "PlaceCursor", Err.Number, Err.Description
End Sub

' NVDA reads a cell's input message, even a hidden one, when the cursor enters the cell. So the
' cursor steps out of the box here. Returns whether it has done so.
Private Function SetInputMessage(ByVal problem As String) As Boolean
    Dim box As Range
    On Error GoTo Skipped
    If Not HAS_INPUT_MESSAGES Then Exit Function
    Set box = ActiveBox()
    If box Is Nothing Or Reply(problem) = "" Then Exit Function
    If HeadOf(box.Worksheet.Name) = "" Then Locks.SetLock box.Worksheet.Name, False
    box.Validation.InputMessage = Left(Reply(problem), LONGEST_REPLY)
    CodeIsNavigating = True
    box.Offset(-1, 0).Select
    CodeIsNavigating = False
    SetInputMessage = True
    Exit Function
Skipped:
    Failures.Record "SetInputMessage", Err.Number, Err.Description
End Function

' Reads the reply aloud, if the player has typed "speak on".
Public Sub ReadAloud(ByVal problem As String)
    On Error GoTo Skipped
    If Named("OrderSpeak").Value <> 1 Then
        mKnowsOfNoSpeech = False
    ElseIf Not Platform.TrySpeak(Reply(problem)) And Not mKnowsOfNoSpeech Then
        mKnowsOfNoSpeech = True
        Bridge.ShowProblem NO_SPEECH
    End If
    Exit Sub
Skipped:
    Failures.Record "ReadAloud", Err.Number, Err.Description
End Sub

Private Function Reply(ByVal problem As String) As String
    Reply = IIf(problem = "", CStr(Named("OrderSpoken").Value), problem)
End Function

' Returns Nothing if the player is looking at another workbook, or at a sheet without a box.
Private Function ActiveBox() As Range
    Set ActiveBox = Nothing
    If ActiveWorkbook.Name = ThisWorkbook.Name Then Set ActiveBox = BoxOn(ThisWorkbook.ActiveSheet.Name)
End Function

Private Function BoxOn(ByVal sheetName As String) As Range
    Dim box As Range
    Set BoxOn = Nothing
    If BoxOf(sheetName) = "" Then Exit Function
    If HeadOf(sheetName) <> "" Then On Error GoTo Deleted   ' The player can edit a table's sheet.
    Set box = Named(BoxOf(sheetName)).Cells(1, 1)
    If box.Worksheet.Name = sheetName Then Set BoxOn = box
Deleted:
End Function

Private Function IsCursorInBox() As Boolean
    ' A chart may be selected. In LibreOffice, Selection also fails in a row that a filter hides.
    On Error GoTo Elsewhere
    IsCursorInBox = IsBox(Selection)
Elsewhere:
End Function

' Returns whether those cells are exactly their sheet's box.
Private Function IsBox(ByVal cells As Object) As Boolean
    Dim box As Range
    Set box = BoxOn(cells.Worksheet.Name)
    If box Is Nothing Then Exit Function
    IsBox = cells.Address = box.Address Or cells.Address = box.MergeArea.Address
End Function
