' Shows the board, the list of levels and the shapes that State orders. What was drawn last is
' remembered only to save work. Each step unlocks the sheet that it changes, and its caller locks it.
Option Explicit

Private Const FLASHES As Long = 3
Private mBoard As String, mLevels As String, mShapes As String, mTree As String
Private mIsFitting As Boolean, mIsFitDue As Boolean
Private mHasNewBoard As Boolean     ' Play's controls have not followed their cells yet

Public Sub Draw()
    Recalculate
    DrawBoard
    DrawLevels
    DrawShapes
    DrawTree
End Sub

' The sheets show State through formulas, which go stale if calculation is manual.
Private Sub Recalculate()
    Dim sheet As Worksheet
    On Error GoTo Skipped
    If Application.Calculation <> xlCalculationManual Then Exit Sub
    For Each sheet In ThisWorkbook.Worksheets
        If BoxOf(sheet.Name) <> "" Then sheet.Calculate
    Next sheet
    Exit Sub
Skipped:
    Failures.Record "Recalculate", Err.Number, Err.Description
End Sub

' Fits the active sheet to the window. LibreOffice can report the next resize in the middle of that.
Public Sub Fit()
    mIsFitDue = True
    If mIsFitting Then Exit Sub
    mIsFitting = True
    Do While mIsFitDue
        mIsFitDue = False
        FollowCells Geometry.FitActiveSheet()
    Loop
    mIsFitting = False
    If Not Bridge.IsPythonRunning() Then Locks.LockAll
End Sub

' Puts the controls and the shapes back on their cells, after the margin or the board has changed.
Private Sub FollowCells(ByVal hasNewMargin As Boolean)
    Dim isPlay As Boolean
    On Error GoTo Skipped
    isPlay = ThisWorkbook.ActiveSheet.Name = PlayWorksheet().Name
    If Not (hasNewMargin Or (isPlay And mHasNewBoard)) Then Exit Sub
    Platform.MoveControls ThisWorkbook.ActiveSheet
    If Not isPlay Then Exit Sub
    mHasNewBoard = False
    mShapes = ""
    DrawShapes
    Exit Sub
Skipped:
    Failures.Record "FollowCells", Err.Number, Err.Description
End Sub

' A conditional format lights the clicked square while Python runs.
Public Sub LightSquare(ByVal row As Long, ByVal column As Long)
    On Error GoTo Skipped
    If Not PAINTS_DURING_EVENTS Or Named("PressedRow").Value = row Then Exit Sub
    Named("PressedRow").Value = row
    Named("PressedColumn").Value = column
    If row > 0 Then Application.ScreenUpdating = True   ' Setting it makes Excel paint the window.
    Exit Sub
Skipped:
    Failures.Record "LightSquare", Err.Number, Err.Description
End Sub

' OnTime counts only whole seconds, so the flashing is a short loop.
Public Sub Flash()
    Dim turn As Long
    For turn = 1 To FLASHES
        If turn > 1 Then
            ShowBanner False
            Platform.Pause 0.2
        End If
        ShowBanner True
        Platform.Pause 0.45
    Next turn
End Sub

' Keys reach the sheet during a pause, so Play is locked again each time.
Private Sub ShowBanner(ByVal isShown As Boolean)
    Locks.SetLock "Play", False
    If isShown Then
        Geometry.PlaceBanner Named(Named("OrderBoard").Value)
        Platform.WriteOnShape PlayWorksheet(), "Flash", Named("Banner").Value, Named("OrderFlashPoints").Value
    End If
    Platform.ShowShapes PlayWorksheet(), "Flash", isShown
    Locks.SetLock "Play", True
End Sub

Public Sub HideBanner()
    On Error GoTo Skipped
    ShowBanner False
    Exit Sub
Skipped:
    Failures.Record "HideBanner", Err.Number, Err.Description
End Sub

Private Sub DrawBoard()
    Dim ordered As String
    On Error GoTo Skipped
    ordered = Named("OrderBoard").Value
    If ordered = mBoard Then Exit Sub
    Locks.SetLock "Play", False
    HideColumns ordered, False
    HideColumns Named("OrderOtherBoards").Value, True
    mBoard = ordered
    mShapes = ""
    mHasNewBoard = True
    MakeCellsSquare
    Fit
    Exit Sub
Skipped:
    Failures.Record "DrawBoard", Err.Number, Err.Description
End Sub

Private Sub MakeCellsSquare()
    On Error GoTo Skipped
    Geometry.MakeSquare Named(mBoard), Named(Named("OrderFirstSquare").Value)
    Exit Sub
Skipped:
    Failures.Record "MakeCellsSquare", Err.Number, Err.Description
End Sub

Private Sub DrawLevels()
    Dim ordered As String
    On Error GoTo Skipped
    ordered = Named("OrderLevels").Value
    If ordered = mLevels Then Exit Sub
    Locks.SetLock "Play", False
    Platform.FillList PlayWorksheet(), "Level", ordered
    mLevels = ordered
    Exit Sub
Skipped:
    Failures.Record "DrawLevels", Err.Number, Err.Description
End Sub

Private Sub DrawShapes()
    Dim ordered As String
    On Error GoTo Skipped
    ordered = Named("PlayShow").Value & "|" & Named("OrderLines").Value & "|" & Named("OrderCovers").Value
    If ordered = mShapes Then Exit Sub
    Locks.SetLock "Play", False
    PlaceCovers
    PlaceLines
    Platform.ShowShapes PlayWorksheet(), Named("PlayHide").Value, False
    Platform.ShowShapes PlayWorksheet(), Named("PlayShow").Value, True
    mShapes = ordered
    Exit Sub
Skipped:
    Failures.Record "DrawShapes", Err.Number, Err.Description
End Sub

' Each order is "shape,first square,last square,mark".
Private Sub PlaceCovers()
    Dim ordered As Variant, parts As Variant
    On Error GoTo Skipped
    For Each ordered In Split(Named("OrderCovers").Value, " ")
        parts = Split(ordered, ",")
        Geometry.PlaceCover CStr(parts(0)), Named(CStr(parts(1))), Named(CStr(parts(2))), CStr(parts(3))
    Next ordered
    Exit Sub
Skipped:
    Failures.Record "PlaceCovers", Err.Number, Err.Description
End Sub

' Each order is "shape,first square,last square".
Private Sub PlaceLines()
    Dim ordered As Variant, parts As Variant
    On Error GoTo Skipped
    For Each ordered In Split(Named("OrderLines").Value, " ")
        parts = Split(ordered, ",")
        Geometry.PlaceLine CStr(parts(0)), Named(CStr(parts(1))).MergeArea, Named(CStr(parts(2))).MergeArea
    Next ordered
    Exit Sub
Skipped:
    Failures.Record "PlaceLines", Err.Number, Err.Description
End Sub

Private Sub DrawTree()
    Dim ordered As String
    On Error GoTo Skipped
    ordered = Named("TreeFit").Value & "|" & Named("TreeHide").Value
    If ordered = mTree Then Exit Sub
    mTree = ordered
    If Not HasSheet("Tree") Then Exit Sub
    Fit
    Locks.SetLock "Tree", False
    Platform.ShowShapes ThisWorkbook.Worksheets("Tree"), Named("TreeHide").Value, False
    Platform.ShowShapes ThisWorkbook.Worksheets("Tree"), Named("TreeShow").Value, True
    Exit Sub
Skipped:
    Failures.Record "DrawTree", Err.Number, Err.Description
End Sub

Private Function PlayWorksheet() As Worksheet
    Set PlayWorksheet = ThisWorkbook.Worksheets("Play")
End Function

Private Sub HideColumns(ByVal definedNames As String, ByVal isHidden As Boolean)
    Dim definedName As Variant
    For Each definedName In Split(definedNames, " ")
        Named(CStr(definedName)).EntireColumn.Hidden = isHidden
    Next definedName
End Sub
