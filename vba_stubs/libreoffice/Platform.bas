' Platform for LibreOffice, where Shape.Visible does nothing and both sides of an #If are run.
Option Explicit

Public Const RUNPYTHON_WAITS As Boolean = True
Public Const SAVES_ON_CLOSING As Boolean = False    ' Python has saved already, or has stopped.
Public Const CLICKS_WAIT As Boolean = False
Public Const PAINTS_DURING_EVENTS As Boolean = False
Public Const KEYS_END_MACROS As Boolean = False
Public Const HAS_INPUT_MESSAGES As Boolean = False  ' They are not given to screen readers here.
Public Const COLUMN_SCALE As Double = 1.03          ' Columns are drawn narrower than they measure.
' Each column is rounded down to whole pixels, but a shape is not. At these zooms the strip's
' columns, 11 pixels each, lose nothing, so the buttons under them stay in line.
Public Const PLAY_ZOOM_STEP As Double = 9.09

Private mRescuePath As String, mKeepsCursor As Boolean, mWatchesPane As Boolean
Private mHasLockedUndo As Boolean, mIsEditing As Boolean

' There is no ReadOnly here. Python does the saving, and tells the player if it cannot.
Public Function IsReadOnly() As Boolean
End Function

Public Function AutoSaveIsOff() As Boolean
    AutoSaveIsOff = True
End Function

' Here BeforeRightClick comes first, and cancelling it leaves the selection unchanged.
Public Function IsRightClick() As Boolean
End Function

' There is no ScrollArea here. Pane_propertyChange does its job.
Public Sub LimitScrolling()
End Sub

' A macro does not empty the clipboard here.
Public Function IsCopying() As Boolean
End Function

Public Sub IgnoreEsc()
    HoldKeys
End Sub

' Basic would let in keys and clicks between any two lines of a macro. This lasts until it ends.
Public Sub HoldKeys()
    On Error GoTo Skipped
    EnableReschedule False
    Exit Sub
Skipped:
    Failures.Record "HoldKeys", Err.Number, Err.Description
End Sub

' Paint nothing until Python has answered, or says that it is thinking: each write would redraw.
Public Sub BeginEvent()
    On Error GoTo Skipped
    ThisComponent.lockControllers
    ThisComponent.UndoManager.lock      ' Ctrl+Z must undo only the player's own edits.
    mHasLockedUndo = True               ' isLocked cannot tell: it is also True while Undo is off.
    Exit Sub
Skipped:
    Failures.Record "BeginEvent", Err.Number, Err.Description
End Sub

Public Sub EndEvent()
    On Error GoTo Skipped
    If mKeepsCursor Then CreateUnoService("com.sun.star.sheet.GlobalSheetSettings").MoveSelection = True
    mKeepsCursor = False
    If ThisComponent.hasControllersLocked() Then ThisComponent.unlockControllers
    If mHasLockedUndo Then ThisComponent.UndoManager.unlock
    mHasLockedUndo = False
    ' A cell whose colour depends on State is not always painted again when State changes.
    ThisComponent.CurrentController.ComponentWindow.invalidate com.sun.star.awt.InvalidateStyle.CHILDREN
    Exit Sub
Skipped:
    Failures.Record "EndEvent", Err.Number, Err.Description
End Sub

Public Function ShowBox(ByVal message As String, ByVal kind As Long) As Long
    WaitWhileTyping
    ShowBox = MsgBox(message, kind, BOX_TITLE)
End Function

' A box would take the keys, so it waits for an edit to end, and for the first key in a name box.
Private Sub WaitWhileTyping()
    Const MOST_IDLE_TENTHS = 30
    Dim idleTenths As Long
    On Error GoTo Skipped
    Do While IsEditing() Or (IsInNameBox() And idleTenths < MOST_IDLE_TENTHS)
        idleTenths = IIf(mIsEditing, 0, idleTenths + 1)
        Wait 100
    Loop
    Exit Sub
Skipped:
    Failures.Record "WaitWhileTyping", Err.Number, Err.Description
End Sub

Private Function IsInNameBox() As Boolean
    If ActiveSheet.Name = "Play" Then IsInNameBox = IsIn(ActiveCell, "Name1") Or IsIn(ActiveCell, "Name2")
End Function

' This command is enabled only while a cell is being edited. A new listener is told so at once.
Private Function IsEditing() As Boolean
    Dim url As New com.sun.star.util.URL, dispatch As Object, listener As Object
    url.Complete = ".uno:InsertFieldSheet"
    CreateUnoService("com.sun.star.util.URLTransformer").parseStrict url
    Set dispatch = ThisComponent.CurrentController.queryDispatch(url, "", 0)
    Set listener = CreateUnoListener("Editing_", "com.sun.star.frame.XStatusListener")
    dispatch.addStatusListener listener, url
    dispatch.removeStatusListener listener, url
    IsEditing = mIsEditing
End Function

Public Sub Editing_statusChanged(ByVal status As Variant)
    mIsEditing = status.IsEnabled
End Sub

Public Sub Editing_disposing(ByVal source As Variant)
End Sub

' Selecting also marks the cell, which tints it and keeps Enter from leaving it.
' In a frozen head it scrolls the rows below back to the first.
Public Sub PutCursor(ByVal cell As Object)
    Dim pane As Object, topRow As Long
    Set pane = ThisComponent.CurrentController.getByIndex(ThisComponent.CurrentController.getCount() - 1)
    topRow = pane.getFirstVisibleRow()
    ThisComponent.CurrentController.select cell.CellRange
    ThisComponent.CurrentController.select ThisComponent.createInstance("com.sun.star.sheet.SheetCellRanges")
    If pane.getFirstVisibleRow() <> topRow Then pane.setFirstVisibleRow topRow
End Sub

' Enter is about to move the cursor, and the next line may be typed before it could be put back.
Public Sub KeepCursor()
    On Error GoTo Skipped
    CreateUnoService("com.sun.star.sheet.GlobalSheetSettings").MoveSelection = False
    mKeepsCursor = True
    Exit Sub
Skipped:
    Failures.Record "KeepCursor", Err.Number, Err.Description
End Sub

' LibreOffice has no speech.
Public Function TrySpeak(ByVal reply As String) As Boolean
End Function

Public Function CanBackUp() As Boolean
    CanBackUp = True
End Function

' Python's next save first keeps the file as it is.
Public Sub BackUp()
    AskPython "back_up", ""
End Sub

Public Sub ShowShapes(ByVal sheet As Object, ByVal shapeNames As String, ByVal isShown As Boolean)
    Dim shape As Object
    For Each shape In ThisComponent.Sheets.getByName(sheet.Name).DrawPage
        If InStr(" " & shapeNames & " ", " " & shape.Name & " ") > 0 Then
            shape.Visible = isShown
            If shape.supportsService("com.sun.star.drawing.ControlShape") Then
                shape.Control.EnableVisible = isShown
            End If
        End If
    Next shape
End Sub

' An open list tells of every line that the arrow keys pass, and the window is not active meanwhile.
Public Sub ListPicked()
    If Not ThisComponent.CurrentController.Frame.ContainerWindow.isActive() Then Exit Sub
    FocusCells
    Look
End Sub

' A control that has been clicked would keep the keys.
Public Sub FocusCells()
    ThisComponent.CurrentController.ComponentWindow.setFocus
End Sub

Public Sub FillList(ByVal sheet As Object, ByVal boxName As String, ByVal listed As String)
    Dim shape As Object, source As New com.sun.star.beans.NamedValue, parts As Variant
    parts = Split(listed, "!")
    source.Name = "CellRange"
    source.Value = ThisComponent.Sheets.getByName(parts(0)).getCellRangeByName(parts(1)).RangeAddress
    For Each shape In ThisComponent.Sheets.getByName(sheet.Name).DrawPage
        If shape.Name = boxName Then
            shape.Control.setListEntrySource( _
                ThisComponent.createInstanceWithArguments("com.sun.star.table.CellRangeListSource", Array(source)))
            shape.Control.LineCount = MOST_LINES
        End If
    Next shape
End Sub

Public Sub Stretch(ByVal sheet As Object, ByVal shapeName As String, ByVal x1 As Double, _
        ByVal y1 As Double, ByVal x2 As Double, ByVal y2 As Double)
    Const UNITS = 2540 / 72     ' Hundredths of a millimetre in a point.
    Dim shape As Object, size As New com.sun.star.awt.Size
    Dim first As New com.sun.star.awt.Point, last As New com.sun.star.awt.Point
    first.X = x1 * UNITS: first.Y = y1 * UNITS: last.X = x2 * UNITS: last.Y = y2 * UNITS
    size.Width = last.X - first.X: size.Height = last.Y - first.Y
    For Each shape In ThisComponent.Sheets.getByName(sheet.Name).DrawPage
        If shape.Name = shapeName Then
            If shape.supportsService("com.sun.star.drawing.ConnectorShape") Then
                shape.StartPosition = first
                shape.EndPosition = last
            Else
                shape.Position = first
                shape.Size = size
            End If
        End If
    Next shape
End Sub

' Controls stay behind when columns change here, so Python puts them back by the layout.
' The scale at which they are drawn is worked out again only when the zoom changes.
Public Sub MoveControls(ByVal sheet As Object)
    Dim percent As Long
    AskPython "follow_cells", sheet.Name
    percent = ZoomInView()
    SetZoom percent + 1
    SetZoom percent
End Sub

Private Sub AskPython(ByVal job As String, ByVal message As String)
    Dim item As New com.sun.star.beans.NamedValue
    item.Name = job
    item.Value = message
    GetDefaultContext().getByName("tictactoe").execute(Array(item))
End Sub

' The room for cells, in points, less the scroll bars and the tabs.
Public Function WindowWidth() As Double
    If Not mWatchesPane Then WatchPane
    WindowWidth = (InPoints().Width - 12) * COLUMN_SCALE
End Function

Public Function WindowHeight() As Double
    WindowHeight = InPoints().Height - 24
End Function

' Workbook_WindowResize is not raised for every resize here, and VBA has no event for scrolling.
Private Sub WatchPane()
    Dim view As Object
    mWatchesPane = True
    Set view = ThisComponent.CurrentController
    view.ComponentWindow.addWindowListener CreateUnoListener("Pane_", "com.sun.star.awt.XWindowListener")
    view.addPropertyChangeListener "VisibleArea", _
        CreateUnoListener("Pane_", "com.sun.star.beans.XPropertyChangeListener")
End Sub

' The cells in view have changed. If the mouse wheel has scrolled the board away, it is put back.
Public Sub Pane_propertyChange(ByVal change As Variant)
    Dim view As Object
    HoldKeys
    Set view = ThisComponent.CurrentController
    If view.getFirstVisibleRow() + view.getFirstVisibleColumn() = 0 Then Exit Sub
    If view.ActiveSheet.Name <> "Play" Or Geometry.HasOwnZoom() Then Exit Sub
    view.setFirstVisibleRow 0
    view.setFirstVisibleColumn 0
End Sub

Public Sub Pane_windowResized(ByVal change As Variant)
    Scene.Fit
End Sub

' A listener must have all of its methods.
Public Sub Pane_windowMoved(ByVal change As Variant)
End Sub

Public Sub Pane_windowShown(ByVal change As Variant)
End Sub

Public Sub Pane_windowHidden(ByVal change As Variant)
End Sub

Public Sub Pane_disposing(ByVal change As Variant)
End Sub

Private Function InPoints() As Object
    Dim pane As Object
    Set pane = ThisComponent.CurrentController.ComponentWindow
    Set InPoints = pane.convertSizeToLogic(pane.Size, com.sun.star.util.MeasureUnit.POINT)
End Function

Public Function ZoomInView() As Long
    ZoomInView = ThisComponent.CurrentController.ZoomValue
End Function

' Setting ZoomValue would zoom every sheet.
Public Sub SetZoom(ByVal percent As Long)
    Dim value As New com.sun.star.beans.PropertyValue, kinds As New com.sun.star.beans.PropertyValue
    Dim kind As New com.sun.star.beans.PropertyValue
    value.Name = "Zoom.Value": value.Value = CInt(percent)
    kinds.Name = "Zoom.ValueSet": kinds.Value = 0
    kind.Name = "Zoom.Type": kind.Value = 0
    CreateUnoService("com.sun.star.frame.DispatchHelper").executeDispatch _
        ThisComponent.CurrentController.Frame, ".uno:Zoom", "", 0, Array(value, kinds, kind)
End Sub

Public Sub WriteOnShape(ByVal sheet As Object, ByVal shapeName As String, ByVal message As String, _
        ByVal points As Double)
    Dim shape As Object, letters As Object
    For Each shape In ThisComponent.Sheets.getByName(sheet.Name).DrawPage
        If shape.Name = shapeName Then
            shape.setString message
            Set letters = shape.createTextCursorByRange(shape)
            letters.CharHeight = points
            letters.CharHeightAsian = points
        End If
    Next shape
End Sub

Public Sub Pause(ByVal seconds As Double)
    Wait seconds * 1000
End Sub

Public Function IsOnlyWorkbook() As Boolean
End Function

Public Sub CloseWorkbook(ByVal isOnlyWorkbook As Boolean)
    ThisWorkbook.Close
End Sub

' For a save that failed in Python, where no VBA error can say so.
Public Sub Tell(ByVal message As String)
    MsgBox message, vbExclamation, BOX_TITLE
End Sub

' Nothing can be played or saved without Python, so the link to it is watched. Python calls this.
Public Sub WatchPython(ByVal rescuePath As String)
    Dim link As Variant
    mRescuePath = rescuePath
    For Each link In CreateUnoService("com.sun.star.bridge.BridgeFactory").getExistingBridges()
        link.addEventListener CreateUnoListener("Link_", "com.sun.star.lang.XEventListener")
    Next link
End Sub

Public Sub Link_disposing(ByVal source As Variant)
    Dim plain As New com.sun.star.beans.PropertyValue, kept As String, page As Object, drawn As Object
    On Error Resume Next    ' The window must close even if the rescue file cannot be written.
    plain.Name = "FilterName"
    plain.Value = "Calc MS Excel 2007 XML"
    ThisComponent.storeToURL ConvertToURL(mRescuePath), Array(plain)
    If FileExists(mRescuePath) Then kept = " All that you see here is kept in " & mRescuePath & "."
    Tell "Python has stopped, so this window will close. " & _
        "Finished games are saved: start tictactoe again." & kept
    For Each page In ThisComponent.Sheets   ' A changed chart would bring up "Save Document?" too.
        For Each drawn In page.Charts
            drawn.EmbeddedObject.setModified False
        Next drawn
    Next page
    ThisComponent.setModified False
    StarDesktop.terminate
End Sub
