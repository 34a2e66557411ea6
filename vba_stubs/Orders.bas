' Does what xlwings cannot. Python leaves its orders in named cells on State; nothing is decided here.
Option Explicit

Private Const FLASHES As Long = 3
Private Const SAVE_AS As String = "Excel could not save this workbook, which may be read-only. " & _
    "Your games are still on the Games sheet: use File > Save As to keep them."

Public Steering As Boolean      ' the code is changing the sheet or the selection, not the player
Public Edited As Boolean        ' Games has been edited since Python last ran
Public SelectedRow As Long      ' the row of Games that has been selected since then, or 0
Private mBoard As String, mLevels As String, mShown As String  ' how Play was last arranged
Private mUnguarded As String    ' the sheets that are to be protected again
Private mWarned As Boolean

Public Function Named(ByVal definedName As String) As Range
    Set Named = ThisWorkbook.Names(definedName).RefersToRange
End Function

' Make ready for Python, which cannot write to a protected sheet.
Public Sub Prepare(ByVal eventNumber As Long, ByVal argument As Long)
    Dim sheetName As Variant
    On Error Resume Next
    If SelectedRow > 0 Then Named("SelectedRow").Value = SelectedRow
    SelectedRow = 0
    If eventNumber = EVENT_CLICK Then Named("Pressed").Value = argument   ' It lights the square.
    Platform.Begin
    For Each sheetName In Split(DrawnBy(eventNumber), " ")
        Unguard ThisWorkbook.Worksheets(CStr(sheetName))
    Next sheetName
End Sub

Public Sub Rest()
    On Error Resume Next
    If Named("Pressed").Value <> 0 Then Named("Pressed").Value = 0
    Guard
    Edited = False
    Platform.Complete
End Sub

' The orders that take no time: which board and shapes to show, and which sheet.
Public Sub Arrange()
    Dim ordered As Variant, parts As Variant
    If Named("OrderBoard").Value <> mBoard Then
        Unguard Board()
        mBoard = Named("OrderBoard").Value
        HideColumns mBoard, False
        HideColumns Named("OrderOtherBoards").Value, True
        Geometry.MakeSquare Named(mBoard), Named(Named("OrderFirstSquare").Value)
        Geometry.FitActiveSheet
    End If
    If Named("OrderLevels").Value <> mLevels Then
        Unguard Board()
        mLevels = Named("OrderLevels").Value
        Platform.FillList Board(), "Level", mLevels
    End If
    If Named("OrderShow").Value <> mShown Then
        Unguard Board()
        For Each ordered In Split(Named("OrderLines").Value, " ")
            parts = Split(ordered, ",")
            Geometry.LayLine CStr(parts(0)), Named(CStr(parts(1))).MergeArea, Named(CStr(parts(2))).MergeArea
        Next ordered
        Platform.ShowShapes Board(), Named("OrderHide").Value, False
        Platform.ShowShapes Board(), Named("OrderShow").Value, True
        mShown = Named("OrderShow").Value
    End If
    If InStr(LCase(mUnguarded), "tree") > 0 Then
        Platform.ShowShapes ThisWorkbook.Worksheets("Tree"), "PruneOn", Named("TreeHide").Value = ""
    End If
    If Application.Calculation = xlCalculationManual Then Recalculate
    If Named("OrderOpen").Value <> "" Then OpenSheet Named("OrderOpen").Value
    If Named("OrderReveal").Value = 1 Then Reveal Named("RecordRow").Value
End Sub

Public Function HasNews() As Boolean
    HasNews = Named("OrderSay").Value <> "" Or Named("OrderSave").Value = 1
End Function

' The orders that take time. Returns the answer, if the message was a question.
Public Function Announce() As Long
    Dim words As String, isClosing As Boolean
    words = Named("OrderSay").Value
    isClosing = Named("OrderClose").Value = 1
    If Named("OrderSave").Value = 1 Then
        If Not TrySave() Then
            If isClosing Or Not mWarned Then words = Trim(words & " " & SAVE_AS)
            mWarned = True
            isClosing = False
        End If
    End If
    If Named("OrderFlash").Value = 1 Then FlashBanner
    If Named("OrderAsk").Value = 1 Then
        Announce = Platform.ShowBox(words, vbYesNoCancel + vbQuestion + _
            IIf(Named("OrderDefaultNo").Value = 1, vbDefaultButton2, vbDefaultButton1))
    ElseIf words <> "" Then
        Platform.ShowBox words, vbInformation
    End If
    If isClosing Then Platform.CloseWorkbook
End Function

Public Sub SaveBeforeClosing()
    If ThisWorkbook.Saved Then Exit Sub
    If Not TrySave() Then Platform.ShowBox SAVE_AS, vbExclamation
End Sub

Public Sub OpenSheet(ByVal sheetName As String)
    Steering = True
    On Error Resume Next
    ThisWorkbook.Worksheets(sheetName).Activate
    Geometry.FitActiveSheet
    Steering = False
End Sub

' A click on the selected cell raises no event, and an arrow key must not reach a square.
Public Sub Park(ByVal sheet As Worksheet)
    Steering = True
    On Error Resume Next
    sheet.Cells(1, 1).Select
    ActiveWindow.ScrollRow = 1
    ActiveWindow.ScrollColumn = 1
    Steering = False
End Sub

' The top of Games shows State through formulas.
Private Sub Recalculate()
    On Error Resume Next
    ThisWorkbook.Worksheets("Games").Calculate
End Sub

Private Sub Reveal(ByVal rowNumber As Long)
    Steering = True
    On Error Resume Next
    ThisWorkbook.Worksheets("Games").Cells(rowNumber, 1).Select
    Steering = False
End Sub

Private Function Board() As Worksheet
    Set Board = ThisWorkbook.Worksheets("Play")
End Function

Private Sub Unguard(ByVal sheet As Worksheet)
    If Not sheet.ProtectContents Then Exit Sub
    mUnguarded = mUnguarded & " " & sheet.Name
    sheet.Unprotect
End Sub

' Play is always looked at: the workbook may have been saved while Python was running.
Private Sub Guard()
    Dim sheetName As Variant, sheet As Worksheet
    For Each sheetName In Split("Play" & mUnguarded, " ")
        Set sheet = ThisWorkbook.Worksheets(CStr(sheetName))
        If Not sheet.ProtectContents Then sheet.Protect DrawingObjects:=True, Contents:=True
    Next sheetName
    mUnguarded = ""
End Sub

Private Sub HideColumns(ByVal definedNames As String, ByVal isHidden As Boolean)
    Dim definedName As Variant
    For Each definedName In Split(definedNames, " ")
        Named(CStr(definedName)).EntireColumn.Hidden = isHidden
    Next definedName
End Sub

Private Function TrySave() As Boolean
    On Error GoTo Failed
    If Platform.IsReadOnly() Then Exit Function
    ThisWorkbook.Save
    TrySave = True
Failed:
End Function

' OnTime counts whole seconds, so the flashing is a short loop.
Private Sub FlashBanner()
    Dim turn As Long
    On Error Resume Next
    Unguard Board()
    Geometry.LayBanner Named(mBoard)
    Platform.WriteOnShape Board(), "Flash", Named("Banner").Value, Named("OrderFlashPoints").Value
    For turn = 1 To FLASHES
        Platform.ShowShapes Board(), "Flash", True
        Platform.Pause 0.45
        Platform.ShowShapes Board(), "Flash", False
        Platform.Pause 0.2
    Next turn
    Guard
End Sub
