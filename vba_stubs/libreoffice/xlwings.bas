' Stands in for xlwings' module. It passes on the four integers, never the command.
Option Explicit

Public Sub RunPython(code As String)
    Dim numbers As Variant, item As New com.sun.star.beans.NamedValue
    numbers = Split(Replace(Mid(code, InStr(code, "(")), "(", ""), ",")
    item.Name = "handle"
    item.Value = Array(Val(numbers(0)), Val(numbers(1)), Val(numbers(2)), Val(numbers(3)))
    GetDefaultContext().getByName("tictactoe").execute(Array(item))
End Sub
