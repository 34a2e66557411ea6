' The build writes this module. To change it, change match/event.py or the layout.
Option Explicit

{% for event in events %}
Public Const EVENT_{{ event.name }} As Long = {{ event.value }}
{% endfor %}
Public Const MOST_LINES As Long = {{ lines }}
Public Const LOCKED_SHEETS As String = "{{ sheets | selectattr("protected") | join(" ", "name") }}"

' Returns the event that a click on a sheet's tab stands for, or 0.
Public Function EventOfTab(ByVal sheetName As String) As Long
    Select Case LCase(sheetName)
{% for name, event in tabs.items() %}
    Case "{{ name | lower }}": EventOfTab = EVENT_{{ event.name }}
{% endfor %}
    End Select
End Function

' Returns the address of a table's head, or "" for another sheet. It is not a defined name, because
' a name would move with the player's cells.
Public Function HeadOf(ByVal sheetName As String) As String
    Select Case LCase(sheetName)
{% for sheet in sheets if not sheet.protected %}
    Case "{{ sheet.name | lower }}": HeadOf = "{{ address(*sheet.area) }}"
{% endfor %}
    End Select
End Function

' Returns the defined name of a sheet's command box, or "".
Public Function BoxOf(ByVal sheetName As String) As String
    Select Case LCase(sheetName)
{% for sheet in sheets %}
    Case "{{ sheet.name | lower }}": BoxOf = "{{ sheet.command }}"
{% endfor %}
    End Select
End Function

Public Sub Look()
    Send EVENT_READ_CONTROLS
End Sub

' For a shape that lies on the board, and so takes the click that was meant for a square.
Public Sub ClickBoard()
    Send EVENT_CLICK
End Sub
{% for button in events if button.caption %}

Public Sub {{ button.macro }}()
    Send EVENT_{{ button.name }}
End Sub
{% endfor %}
