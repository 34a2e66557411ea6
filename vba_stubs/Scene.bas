' Shows the board, the list and the shapes that State orders. What was drawn last is remembered only
' to save work: whenever cells move, all that lies on them is drawn again.
Option Explicit

Private Const FLASHES As Long = 3
Private mBoard As String, mLevels As String, mShapes As String, mTree As String
Private mIsFitting As Boolean, mIsFitDue As Boolean
Private mHasNewBoard As Boolean     ' its controls have yet to follow their cells

' It leaves unprotected what it has changed.
Public Sub Draw()
    If Named("OrderBoard").Value <> mBoard Then DrawBoard
    If Named("OrderLevels").Value <> mLevels Then DrawLevels
    If OrderedShapes() <> mShapes Then DrawShapes
    If OrderedTree() <> mTree Then DrawTree
End Sub

' Fit the sheet in view to the window. LibreOffice can tell of the next resize in the middle of that.
Public Sub Fit()
    mIsFitDue = True
    If mIsFitting Then Exit Sub
    mIsFitting = True
    Do While mIsFitDue
        mIsFitDue = False
        FitOnce
    Loop
    mIsFitting = False
End Sub

Private Sub FitOnce()
    Dim hasMoved As Boolean, isPlay As Boolean, wasGuarded As Boolean
    On Error GoTo Failed
    hasMoved = Geometry.FitActiveSheet()
    isPlay = ThisWorkbook.ActiveSheet.Name = Board().Name
    If Not (hasMoved Or (isPlay And mHasNewBoard)) Then Exit Sub
    Platform.FollowCells ThisWorkbook.ActiveSheet
    If Not isPlay Then Exit Sub
    mHasNewBoard = False
    wasGuarded = Board().ProtectContents
    DrawShapes
Failed:
    If wasGuarded Then Locks.Guard Board()
End Sub

' OnTime counts whole seconds, so the flashing is a short loop.
Public Sub Flash()
    Dim turn As Long
    For turn = 1 To FLASHES
        ShowBanner True
        Platform.Pause 0.45
        ShowBanner False
        Platform.Pause 0.2
    Next turn
End Sub

Public Sub ShowBanner(ByVal isShown As Boolean)
    On Error Resume Next
    Locks.Unguard Board()
    If isShown Then
        Geometry.LayBanner Named(mBoard)
        Platform.WriteOnShape Board(), "Flash", Named("Banner").Value, Named("OrderFlashPoints").Value
    End If
    Platform.ShowShapes Board(), "Flash", isShown
    Locks.Guard Board()
End Sub

Private Sub DrawBoard()
    Locks.Unguard Board()
    HideColumns Named("OrderBoard").Value, False
    HideColumns Named("OrderOtherBoards").Value, True
    Geometry.MakeSquare Named(Named("OrderBoard").Value), Named(Named("OrderFirstSquare").Value)
    mBoard = Named("OrderBoard").Value
    mShapes = ""
    mHasNewBoard = True
    Fit
End Sub

Private Sub DrawLevels()
    Locks.Unguard Board()
    Platform.FillList Board(), "Level", Named("OrderLevels").Value
    mLevels = Named("OrderLevels").Value
End Sub

Private Sub DrawShapes()
    Dim ordered As Variant, parts As Variant
    Locks.Unguard Board()
    Platform.ShowShapes Board(), Named("OrderHide").Value, False
    For Each ordered In Split(Named("OrderCovers").Value, " ")
        parts = Split(ordered, ",")
        Geometry.LayCover CStr(parts(0)), Named(CStr(parts(1))), Named(CStr(parts(2))), CStr(parts(3))
    Next ordered
    For Each ordered In Split(Named("OrderLines").Value, " ")
        parts = Split(ordered, ",")
        Geometry.LayLine CStr(parts(0)), Named(CStr(parts(1))).MergeArea, Named(CStr(parts(2))).MergeArea
    Next ordered
    Platform.ShowShapes Board(), Named("OrderShow").Value, True
    mShapes = OrderedShapes()
End Sub

Private Function OrderedShapes() As String
    OrderedShapes = Named("OrderShow").Value & "|" & Named("OrderLines").Value & "|" & Named("OrderCovers").Value
End Function

' Tree may have been deleted, which must not stop a game.
Private Sub DrawTree()
    On Error Resume Next
    Locks.Unguard ThisWorkbook.Worksheets("Tree")
    Platform.ShowShapes ThisWorkbook.Worksheets("Tree"), "PruneOn", Named("TreeHide").Value = ""
    mTree = OrderedTree()
    Fit
End Sub

Private Function OrderedTree() As String
    OrderedTree = Named("TreeFit").Value & "|" & Named("TreeHide").Value
End Function

Private Function Board() As Worksheet
    Set Board = ThisWorkbook.Worksheets("Play")
End Function

Private Sub HideColumns(ByVal definedNames As String, ByVal isHidden As Boolean)
    Dim definedName As Variant
    For Each definedName In Split(definedNames, " ")
        Named(CStr(definedName)).EntireColumn.Hidden = isHidden
    Next definedName
End Sub
