' Everything that differs between Windows, a Mac and LibreOffice.
' In LibreOffice, the module of this name in the folder libreoffice takes its place.
Option Explicit

#If Mac Then
Public Const IS_MAC As Boolean = True
Public Const RUNPYTHON_WAITS As Boolean = False
Public Const CLICKS_WAIT As Boolean = True
#Else
Public Const IS_MAC As Boolean = False
Public Const RUNPYTHON_WAITS As Boolean = True
Public Const CLICKS_WAIT As Boolean = False
Private Const RIGHT_BUTTON As Long = 2
Private Declare PtrSafe Function GetKeyState Lib "user32" (ByVal key As Long) As Integer
Private Declare PtrSafe Function MessageBoxW Lib "user32" (ByVal owner As LongPtr, _
    ByVal message As LongPtr, ByVal title As LongPtr, ByVal kind As Long) As Long
#End If

Public Const SAVES_ON_CLOSING As Boolean = True
Public Const PAINTS_DURING_EVENTS As Boolean = True
Public Const KEYS_END_MACROS As Boolean = True
Public Const HAS_INPUT_MESSAGES As Boolean = True
Public Const COLUMN_SCALE As Double = 1
Public Const PLAY_ZOOM_STEP As Double = 1
Private Const NO_SUCH_PROPERTY As Long = 438
Private Const SECONDS_IN_A_DAY As Double = 86400

Public Function IsReadOnly() As Boolean
    On Error GoTo Skipped
    IsReadOnly = ThisWorkbook.ReadOnly
    Exit Function
Skipped:
    Failures.Record "IsReadOnly", Err.Number, Err.Description
End Function

' Older Excels lack AutoSaveOn, so it is bound late.
Public Function AutoSaveIsOff() As Boolean
    Dim book As Object
    On Error GoTo Skipped
    Set book = ThisWorkbook
    AutoSaveIsOff = Not book.AutoSaveOn
    Exit Function
Skipped:
    AutoSaveIsOff = Err.Number = NO_SUCH_PROPERTY
    If Err.Number <> NO_SUCH_PROPERTY Then Failures.Record "AutoSaveIsOff", Err.Number, Err.Description
End Function

Public Function IsCopying() As Boolean
    On Error GoTo Skipped
    IsCopying = Application.CutCopyMode <> False
    Exit Function
Skipped:
    Failures.Record "IsCopying", Err.Number, Err.Description
End Function

' A Mac cannot be asked. See Bridge.SendClick.
Public Function IsRightClick() As Boolean
    On Error GoTo Skipped
#If Mac Then
#Else
    IsRightClick = GetKeyState(RIGHT_BUTTON) < 0
#End If
    Exit Function
Skipped:
    Failures.Record "IsRightClick", Err.Number, Err.Description
End Function

' Stops the mouse wheel from scrolling Play out of view. Excel does not save this setting.
Public Sub LimitScrolling()
    Dim area As Range
    On Error GoTo Skipped
    Set area = Named("PlayArea")
    area.Worksheet.ScrollArea = "A1:" & area.Cells(area.Rows.Count, area.Columns.Count).Address
    Exit Sub
Skipped:
    Failures.Record "LimitScrolling", Err.Number, Err.Description
End Sub

' Esc would open VBA's Debug box. Excel allows it again whenever the macro ends.
Public Sub IgnoreEsc()
    On Error GoTo Skipped
    Application.EnableCancelKey = xlDisabled
    Exit Sub
Skipped:
    Failures.Record "IgnoreEsc", Err.Number, Err.Description
End Sub

' Excel lets in no key while a macro runs, so there is nothing to do.
Public Sub HoldKeys()
End Sub

Public Sub BeginEvent()
    On Error GoTo Skipped
    Application.Cursor = xlWait
    Exit Sub
Skipped:
    Failures.Record "BeginEvent", Err.Number, Err.Description
End Sub

Public Sub EndEvent()
    On Error GoTo Skipped
    Application.Cursor = xlDefault
    Exit Sub
Skipped:
    Failures.Record "EndEvent", Err.Number, Err.Description
End Sub

Public Function ShowBox(ByVal message As String, ByVal kind As Long) As Long
    Dim title As String
    title = BOX_TITLE
#If Mac Then
    ShowBox = MsgBox(message, kind, title)
#Else
    ' MsgBox would show "?" for the letters of a name that are outside the system's code page.
    ShowBox = MessageBoxW(Application.Hwnd, StrPtr(message), StrPtr(title), kind)
#End If
End Function

Public Sub PutCursor(ByVal cell As Range)
    cell.Select
End Sub

' In Excel the cursor is back in the box before the next key is taken, so there is nothing to do.
Public Sub KeepCursor()
End Sub

' Starts to speak, and cuts off the last reply. Returns False if this Excel has no speech.
Public Function TrySpeak(ByVal reply As String) As Boolean
    Dim program As Object
    On Error GoTo NoSpeech
    Set program = Application
    program.Speech.Speak reply, True, False, True   ' Text, SpeakAsync, SpeakXML, Purge
    TrySpeak = True
NoSpeech:
End Function

' On OneDrive the path is a web address, and a Mac would ask for permission to write beside the workbook.
Public Function CanBackUp() As Boolean
    On Error GoTo Skipped
    CanBackUp = Not IS_MAC And InStr(ThisWorkbook.Path, "://") = 0
    Exit Function
Skipped:
    Failures.Record "CanBackUp", Err.Number, Err.Description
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

' A rising line was built flipped, so only its bounding box needs to be set.
Public Sub Stretch(ByVal sheet As Worksheet, ByVal shapeName As String, ByVal x1 As Double, _
        ByVal y1 As Double, ByVal x2 As Double, ByVal y2 As Double)
    With sheet.Shapes(shapeName)
        .Width = Abs(x2 - x1)
        .Height = y2 - y1
        .Left = IIf(x1 < x2, x1, x2)
        .Top = y1
    End With
End Sub

' Excel moves shapes and controls with their cells by itself, so there is nothing to do.
Public Sub MoveControls(ByVal sheet As Worksheet)
End Sub

' Returns the room for cells in points, without the scroll bars and the tabs.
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

Public Sub WriteOnShape(ByVal sheet As Worksheet, ByVal shapeName As String, ByVal caption As String, _
        ByVal points As Double)
    sheet.Shapes(shapeName).TextFrame.Characters.Text = caption
    sheet.Shapes(shapeName).TextFrame.Characters.Font.Size = points
End Sub

' On a Mac, VBA's Timer counts only whole seconds. The worksheet function NOW counts hundredths.
Public Sub Pause(ByVal seconds As Double)
    Dim started As Double, elapsed As Double
    started = Application.Evaluate("NOW()")
    Do While elapsed >= 0 And elapsed < seconds     ' The clock may be put back meanwhile.
        DoEvents
        elapsed = (Application.Evaluate("NOW()") - started) * SECONDS_IN_A_DAY
    Loop
End Sub

Public Sub CloseWorkbook(ByVal isOnlyWorkbook As Boolean)
    If isOnlyWorkbook Then
        Application.Quit
    Else
        ThisWorkbook.Close
    End If
End Sub

' A file in Protected View is not among the Workbooks, so it is looked for separately.
Public Function IsOnlyWorkbook() As Boolean
    Dim other As Workbook, view As Window, program As Object
    On Error GoTo Skipped
    For Each other In Application.Workbooks
        For Each view In other.Windows
            If view.Visible And other.Name <> ThisWorkbook.Name Then Exit Function
        Next view
    Next other
    Set program = Application
    IsOnlyWorkbook = IS_MAC
    If IS_MAC Then On Error Resume Next     ' A Mac may lack this list, so it is bound late.
    IsOnlyWorkbook = program.ProtectedViewWindows.Count = 0
    Exit Function
Skipped:
    Failures.Record "IsOnlyWorkbook", Err.Number, Err.Description
End Function
