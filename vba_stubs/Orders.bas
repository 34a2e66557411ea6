' Does what xlwings cannot. Python leaves its orders in named cells on State; nothing is decided here.
Option Explicit

Private Const SAVE_AS As String = "Excel could not save this workbook, which may be read-only. " & _
    "Your games are still on the Games sheet: use File > Save As to keep them."
Private Const A_BACKUP As String = "A backup of the workbook is kept beside it."
Private Const NO_BACKUP As String = "There will be no backup, unless you first save a copy yourself."

Public Steering As Boolean      ' the code is changing the sheet or the selection, not the player
Public Edited As Boolean        ' Games has been edited since Python last ran
Public SelectedRow As Long      ' the row of Games that has been selected since then, or 0
Private mIsUnsaved As Boolean   ' the save that was last ordered has failed
Private mWarned As Boolean

Public Function Named(ByVal definedName As String) As Range
    Set Named = ThisWorkbook.Names(definedName).RefersToRange
End Function

Public Function IsIn(ByVal cell As Range, ByVal definedName As String) As Boolean
    IsIn = Not (Application.Intersect(cell, Named(definedName)) Is Nothing)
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
        Locks.Unguard ThisWorkbook.Worksheets(CStr(sheetName))
    Next sheetName
End Sub

Public Sub Rest()
    On Error Resume Next
    If Named("Pressed").Value <> 0 Then Named("Pressed").Value = 0
    Locks.GuardAll
    Edited = False
    Platform.Complete
End Sub

' The orders that take no time: which board and shapes to show, and which sheet.
Public Sub Arrange()
    Scene.Draw
    If Application.Calculation = xlCalculationManual Then Recalculate
    If Named("OrderOpen").Value <> "" Then OpenSheet Named("OrderOpen").Value
    If Named("OrderReveal").Value = 1 Then Reveal Named("RecordRow").Value
End Sub

Public Function HasNews() As Boolean
    HasNews = Named("OrderSay").Value <> "" Or Named("OrderSave").Value = 1 Or Named("OrderFlash").Value = 1
End Function

' The orders that take time are Keep, the flash and Announce, in that order.
Public Sub Keep()
    mIsUnsaved = False
    If Named("OrderSave").Value = 1 Then mIsUnsaved = Not TrySave()
End Sub

' Returns the answer, if the message was a question.
Public Function Announce() As Long
    Dim words As String, isClosing As Boolean
    words = Named("OrderSay").Value
    isClosing = Named("OrderClose").Value = 1
    If mIsUnsaved Then
        If isClosing Or Not mWarned Then words = Trim(words & " " & SAVE_AS)
        mWarned = True
        isClosing = False
    End If
    If Named("OrderAsk").Value = 1 Then
        Announce = Ask(words)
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
    Scene.Fit
    Steering = False
    Keyboard.FocusBox
End Sub

' If a copy is to be kept first and none can be made, the answer is Cancel.
Private Function Ask(ByVal words As String) As Long
    Dim keepsCopy As Boolean, answer As Long
    If Named("OrderBackUp").Value = 1 Then
        keepsCopy = Platform.CanBackUp()
        words = words & " " & IIf(keepsCopy, A_BACKUP, NO_BACKUP)
    End If
    answer = Platform.ShowBox(words, vbYesNoCancel + vbQuestion + _
        IIf(Named("OrderDefaultNo").Value = 1, vbDefaultButton2, vbDefaultButton1))
    On Error GoTo Failed
    If keepsCopy And answer = vbYes Then Platform.BackUp
    Ask = answer
    Exit Function
Failed:
    Platform.ShowBox "No backup could be made, so nothing has been deleted. " & Err.Description, vbExclamation
End Function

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

Private Function TrySave() As Boolean
    On Error GoTo Failed
    If Platform.IsReadOnly() Then Exit Function
    ThisWorkbook.Save
    TrySave = True
Failed:
End Function
