' Platform for LibreOffice, where Shape.Visible does nothing and both sides of an #If are run.
Option Explicit

Public Function WaitsForPython() As Boolean
    WaitsForPython = True
End Function

' There is no ReadOnly here. Python does the saving, and says so itself if it cannot.
Public Function IsReadOnly() As Boolean
End Function

' Keys wait for Python here. And Enter, like Tab, only goes from one name box to the other.
Public Function LosesTyping() As Boolean
End Function

' A macro does not empty the clipboard here.
Public Function IsCopying() As Boolean
End Function

Public Sub IgnoreEsc()
End Sub

' Paint nothing until Python has answered, or says that it is thinking: each write would redraw.
Public Sub Begin()
    ThisComponent.lockControllers
    ThisComponent.UndoManager.lock   ' Ctrl+Z is for the player's own steps.
End Sub

Public Sub Complete()
    If ThisComponent.hasControllersLocked() Then ThisComponent.unlockControllers
    If ThisComponent.UndoManager.isLocked() Then ThisComponent.UndoManager.unlock
End Sub

Public Function ShowBox(ByVal words As String, ByVal kind As Long) As Long
    ShowBox = MsgBox(words, kind, "Tic-Tac-Toe")
End Function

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

Public Sub WriteOnShape(ByVal sheet As Object, ByVal shapeName As String, ByVal words As String, _
        ByVal points As Double)
    Dim shape As Object, letters As Object
    For Each shape In ThisComponent.Sheets.getByName(sheet.Name).DrawPage
        If shape.Name = shapeName Then
            shape.setString words
            Set letters = shape.createTextCursorByRange(shape)
            letters.CharHeight = points
            letters.CharHeightAsian = points
        End If
    Next shape
End Sub

Public Sub Pause(ByVal seconds As Double)
    Wait seconds * 1000
End Sub

Public Sub CloseWorkbook()
    ThisWorkbook.Close
End Sub

' For a save that failed in Python, where no VBA error can say so.
Public Sub Tell(ByVal words As String)
    ShowBox words, vbExclamation
End Sub
