Option Explicit

Private Sub Worksheet_Activate()
    Bridge.Arrive "Welcome"
End Sub

' A click on the large X or O does what its radio button does.
Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    On Error GoTo Failed
    If Not Application.Intersect(Target, Named("TileX")) Is Nothing Then Named("SidePick").Value = 1
    If Not Application.Intersect(Target, Named("TileO")) Is Nothing Then Named("SidePick").Value = 2
    If Target.Row > 1 Then Orders.Park Target.Worksheet
Failed:
End Sub
