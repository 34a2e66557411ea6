' All that differs between Windows and a Mac. LibreOffice gets its own module of this name.
Option Explicit

#If Mac Then
#Else
Private Declare PtrSafe Function MessageBoxW Lib "user32" (ByVal owner As LongPtr, _
    ByVal words As LongPtr, ByVal title As LongPtr, ByVal kind As Long) As Long
#End If

Public Function IsMac() As Boolean
#If Mac Then
    IsMac = True
#Else
    IsMac = False
#End If
End Function

Public Function WaitsForPython() As Boolean
    WaitsForPython = Not IsMac()
End Function

Public Function IsReadOnly() As Boolean
    IsReadOnly = ThisWorkbook.ReadOnly
End Function

' Older Excels lack AutoSaveOn, so it is bound late.
Public Function AutoSaves() As Boolean
    Dim book As Object
    On Error Resume Next
    Set book = ThisWorkbook
    AutoSaves = book.AutoSaveOn
End Function

Public Function KeysEndMacros() As Boolean
    KeysEndMacros = True
End Function

Public Function IsCopying() As Boolean
    IsCopying = Application.CutCopyMode <> False
End Function

' Esc would open VBA's Debug box. Excel allows it again whenever the macro ends.
Public Sub IgnoreEsc()
    Application.EnableCancelKey = xlDisabled
End Sub

' Excel lets in no key while a macro runs.
Public Sub HoldKeys()
End Sub

' Python is about to run. Setting ScreenUpdating has Excel paint the lit square first.
Public Sub Begin()
    Application.ScreenUpdating = True
    Application.Cursor = xlWait
End Sub

Public Sub Complete()
    Application.Cursor = xlDefault
End Sub

Public Function ShowBox(ByVal words As String, ByVal kind As Long) As Long
    Dim title As String
    title = "Tic-Tac-Toe"
#If Mac Then
    ShowBox = MsgBox(words, kind, title)
#Else
    ' MsgBox would show "?" for the letters of a name that are outside the system's code page.
    ShowBox = MessageBoxW(Application.Hwnd, StrPtr(words), StrPtr(title), kind)
#End If
End Function

Public Sub PutCursor(ByVal cell As Range)
    cell.Select
End Sub

' Here the cursor is back in the box before the next key is taken.
Public Sub KeepCursor()
End Sub

Public Function CanSpeak() As Boolean
    CanSpeak = True
End Function

' NVDA reads a cell's input message, shown or not, as the cursor enters it. So the cursor steps out.
Public Sub Speak(ByVal box As Range, ByVal words As String)
    On Error Resume Next
    If HeadOf(box.Worksheet.Name) = "" Then Locks.Unguard box.Worksheet
    box.Validation.InputMessage = words
    box.Offset(-1, 0).Select
End Sub

' On OneDrive the path is a web address, and a Mac would ask for leave to write beside the workbook.
Public Function CanBackUp() As Boolean
    CanBackUp = Not IsMac() And InStr(ThisWorkbook.Path, "://") = 0
End Function

Public Sub BackUp()
    Dim stem As String, count As Long
    stem = Left(ThisWorkbook.FullName, InStrRev(ThisWorkbook.FullName, ".") - 1) & " (backup "
    Do
        count = count + 1
    Loop While FileExists(stem & count & ").xlsm")
    ThisWorkbook.SaveCopyAs stem & count & ").xlsm"
End Sub

Public Sub ShowShapes(ByVal sheet As Worksheet, ByVal shapeNames As String, ByVal isShown As Boolean)
    Dim shapeName As Variant
    For Each shapeName In Split(shapeNames, " ")
        sheet.Shapes(CStr(shapeName)).Visible = isShown
    Next shapeName
End Sub

Public Sub FillList(ByVal sheet As Worksheet, ByVal boxName As String, ByVal listed As String)
    With sheet.Shapes(boxName).ControlFormat
        If .ListFillRange <> listed Then .ListFillRange = listed
        .DropDownLines = IIf(.ListCount < MOST_LINES, .ListCount, MOST_LINES)
    End With
End Sub

' A line that rises is flipped already, so only its box is given.
Public Sub Stretch(ByVal sheet As Worksheet, ByVal shapeName As String, ByVal x1 As Double, _
        ByVal y1 As Double, ByVal x2 As Double, ByVal y2 As Double)
    With sheet.Shapes(shapeName)
        .Width = Abs(x2 - x1)
        .Height = y2 - y1
        .Left = IIf(x1 < x2, x1, x2)
        .Top = y1
    End With
End Sub

' Excel moves shapes and controls with their cells by itself.
Public Sub FollowCells(ByVal sheet As Worksheet)
End Sub

' The room for cells, in points, less the scroll bars and the tabs.
Public Function WindowWidth() As Double
    WindowWidth = ThisWorkbook.Windows(1).UsableWidth - 18
End Function

Public Function WindowHeight() As Double
    WindowHeight = ThisWorkbook.Windows(1).UsableHeight - 22
End Function

Public Function ZoomInView() As Long
    ZoomInView = ThisWorkbook.Windows(1).Zoom
End Function

Public Sub SetZoom(ByVal percent As Long)
    ThisWorkbook.Windows(1).Zoom = percent
End Sub

Public Sub WriteOnShape(ByVal sheet As Worksheet, ByVal shapeName As String, ByVal words As String, _
        ByVal points As Double)
    sheet.Shapes(shapeName).TextFrame.Characters.Text = words
    sheet.Shapes(shapeName).TextFrame.Characters.Font.Size = points
End Sub

Public Sub Pause(ByVal seconds As Double)
    Dim started As Double
    started = Timer
    Do While Timer >= started And Timer < started + seconds   ' Timer restarts at midnight.
        DoEvents
    Loop
End Sub

Public Sub CloseWorkbook()
    If HasCompany() Then
        ThisWorkbook.Close
    Else
        Application.Quit
    End If
End Sub

' Whether another file is in view. One in Protected View is not among the Workbooks.
Private Function HasCompany() As Boolean
    Dim other As Workbook, view As Window, program As Object
    For Each other In Application.Workbooks
        For Each view In other.Windows
            If view.Visible And other.Name <> ThisWorkbook.Name Then
                HasCompany = True
                Exit Function
            End If
        Next view
    Next other
    On Error Resume Next    ' A Mac may lack the list, so it is bound late.
    Set program = Application
    HasCompany = program.ProtectedViewWindows.Count > 0
End Function
