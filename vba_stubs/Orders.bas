' Does what xlwings cannot. Python leaves its orders in named cells on State, and nothing is decided here.
Option Explicit

Public Const BOX_TITLE As String = "Tic-Tac-Toe"
Private Const SAVE_AS As String = "Excel could not save this workbook, which may be read-only. " & _
    "Your games are still on the Games sheet: use File > Save As to keep them."
Private Const A_BACKUP As String = "A backup of the workbook is kept beside it."
Private Const NO_BACKUP As String = "There will be no backup, unless you first save a copy yourself."

Public CodeIsNavigating As Boolean  ' our code is changing the sheet or the selection, not the player
Public GamesWasEdited As Boolean    ' the player has edited Games since Python last ran
Public SelectedRow As Long          ' the row of Games that has been selected since then, or 0
Private mSaveFailed As Boolean      ' the save that Python last ordered has failed
Private mHasWarned As Boolean       ' the player has been told that saving fails

Public Function Named(ByVal definedName As String) As Range
    Set Named = ThisWorkbook.Names(definedName).RefersToRange
End Function

Public Function IsIn(ByVal cell As Range, ByVal definedName As String) As Boolean
    IsIn = Not (Application.Intersect(cell, Named(definedName)) Is Nothing)
End Function

' The player may have deleted one of the game's sheets.
Public Function HasSheet(ByVal sheetName As String) As Boolean
    Dim sheet As Worksheet
    For Each sheet In ThisWorkbook.Worksheets
        If LCase(sheet.Name) = LCase(sheetName) Then HasSheet = True
    Next sheet
End Function

' The result is "" after a failure, which the player is told of.
Public Function SheetInView() As String
    On Error GoTo Failed
    SheetInView = ThisWorkbook.ActiveSheet.Name
    Exit Function
Failed:
    Failures.Report "SheetInView", Err.Number, Err.Description
End Function

' Leaves on State what Python needs to know, and unlocks the sheets whose own cells it may write.
Public Sub PrepareForPython(ByVal eventNumber As Long, ByVal sheetName As String, ByVal typed As String)
    Dim drawn As Variant
    Platform.BeginEvent
    Store "EventSheet", sheetName
    Store "Name1Copy", CStr(Named("Name1").Value)
    Store "Name2Copy", CStr(Named("Name2").Value)
    If eventNumber = EVENT_TYPE Then Store "Typed", typed
    NoteProtection
    For Each drawn In Array("Tree", "Standings")
        If LCase(drawn) = LCase(sheetName) Or eventNumber = EventOfTab(CStr(drawn)) Or eventNumber = EVENT_TYPE Then
            Locks.SetLock CStr(drawn), False
        End If
    Next drawn
End Sub

' The apostrophe keeps =1+1 as text.
Private Sub Store(ByVal definedName As String, ByVal text As String)
    If CStr(Named(definedName).Value) <> text Then Named(definedName).Value = "'" & text
End Sub

' xlwings cannot find out whether a sheet is protected.
Private Sub NoteProtection()
    On Error GoTo Skipped
    If HasSheet("Games") Then Store "GamesIsProtected", IIf(ThisWorkbook.Worksheets("Games").ProtectContents, "yes", "")
    Exit Sub
Skipped:
    Failures.Record "NoteProtection", Err.Number, Err.Description
End Sub

Public Sub ReturnToIdle()
    Scene.LightSquare 0, 0
    Locks.LockAll
    CodeIsNavigating = False
    GamesWasEdited = False
    Platform.EndEvent
End Sub

' The quick orders say which sheet and which game to show.
Public Sub CarryOutQuickOrders()
    Dim sheetName As String
    sheetName = Named("OrderOpen").Value
    If sheetName <> "" Then OpenSheet sheetName
    RevealRecord
End Sub

' The slow orders are to save, to flash the banner and to show a message, in that order.
Public Function HasSlowOrders() As Boolean
    HasSlowOrders = Named("OrderSay").Value <> "" Or Named("OrderSave").Value = 1 Or Named("OrderFlash").Value = 1
End Function

' Quit saves with Welcome in view, because Welcome has the advice for when macros are off.
Public Sub SaveIfOrdered()
    mSaveFailed = False
    If Named("OrderSave").Value <> 1 Then Exit Sub
    If Named("OrderClose").Value = 1 Then OpenWelcome
    mSaveFailed = Not TrySave()
    If Not mSaveFailed Then mHasWarned = False
End Sub

' Shows Python's message, and then closes the workbook if that is ordered. Returns the player's
' answer, if the message was a question.
Public Function ShowOrderedMessage() As Long
    Dim message As String, isClosing As Boolean
    message = Named("OrderSay").Value
    isClosing = Named("OrderClose").Value = 1
    If mSaveFailed Then
        If isClosing Or Not mHasWarned Then message = Trim(message & " " & SAVE_AS)
        mHasWarned = True
        isClosing = False
    End If
    If Named("OrderAsk").Value = 1 Then
        ShowOrderedMessage = Ask(message)
    ElseIf message <> "" Then
        ShowMessage message, vbInformation
    End If
    If isClosing Then Platform.CloseWorkbook Platform.IsOnlyWorkbook()
End Function

' If the platform's own box fails, VBA's plain one is used.
Public Function ShowMessage(ByVal message As String, ByVal kind As Long) As Long
    On Error GoTo Failed
    ShowMessage = Platform.ShowBox(message, kind)
    Exit Function
Failed:
    Failures.Record "ShowMessage", Err.Number, Err.Description
    ShowMessage = MsgBox(message, kind, BOX_TITLE)
End Function

Public Sub SaveBeforeClosing()
    If Not TrySave() Then ShowMessage SAVE_AS, vbExclamation
End Sub

Public Sub OpenFirstSheet()
    On Error GoTo Skipped
    OpenSheet IIf(Named("FirstSheet").Value = "", "Welcome", Named("FirstSheet").Value)
    Exit Sub
Skipped:
    Failures.Record "OpenFirstSheet", Err.Number, Err.Description
End Sub

Public Sub OpenWelcome()
    On Error GoTo Skipped
    OpenSheet "Welcome"
    Exit Sub
Skipped:
    Failures.Record "OpenWelcome", Err.Number, Err.Description
End Sub

Public Sub OpenSheet(ByVal sheetName As String)
    If Not HasSheet(sheetName) Then Exit Sub
    CodeIsNavigating = True
    ThisWorkbook.Worksheets(sheetName).Activate
    Scene.Fit
    CodeIsNavigating = False
    Keyboard.FocusBox
End Sub

' Scrolls Games to the current record, if that is ordered and the player is still looking at Games.
Private Sub RevealRecord()
    On Error GoTo Skipped
    If Named("OrderReveal").Value <> 1 Then Exit Sub
    If ActiveWorkbook.Name <> ThisWorkbook.Name Or LCase(ThisWorkbook.ActiveSheet.Name) <> "games" Then Exit Sub
    If Named("RecordRow").Value < 1 Then Exit Sub
    CodeIsNavigating = True
    ThisWorkbook.ActiveSheet.Cells(Named("RecordRow").Value, 1).Select
    CodeIsNavigating = False
    Exit Sub
Skipped:
    Failures.Record "RevealRecord", Err.Number, Err.Description
End Sub

' Another macro may have left events off.
Public Sub EnableEvents()
    On Error GoTo Skipped
    Application.EnableEvents = True
    Exit Sub
Skipped:
    Failures.Record "EnableEvents", Err.Number, Err.Description
End Sub

Public Sub SetStatusBar(ByVal textOrFalse As Variant)
    On Error GoTo Skipped
    Application.StatusBar = textOrFalse
    Exit Sub
Skipped:
    Failures.Record "SetStatusBar", Err.Number, Err.Description
End Sub

' If a backup is to be made first and it fails, the answer is Cancel.
Private Function Ask(ByVal question As String) As Long
    Dim makesBackup As Boolean, answer As Long
    If Named("OrderBackUp").Value = 1 Then
        makesBackup = Platform.CanBackUp()
        question = question & " " & IIf(makesBackup, A_BACKUP, NO_BACKUP)
    End If
    answer = ShowMessage(question, vbYesNoCancel + vbQuestion + _
        IIf(Named("OrderDefaultNo").Value = 1, vbDefaultButton2, vbDefaultButton1))
    On Error GoTo Failed
    If makesBackup And answer = vbYes Then Platform.BackUp
    Ask = answer
    Exit Function
Failed:
    ShowMessage "No backup could be made, so nothing has been deleted. " & Err.Description, vbExclamation
End Function

Private Function TrySave() As Boolean
    If Platform.IsReadOnly() Then Exit Function
    On Error GoTo Failed
    ThisWorkbook.Save
    TrySave = True
    Exit Function
Failed:
    Failures.Record "Save", Err.Number, Err.Description
End Function
