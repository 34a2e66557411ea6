"""Our VBA in pyOpenVBA's interpreter and its model of Excel, with stand-ins for what those lack.

The stand-ins for RunPython, OnTime, message boxes, saving and shapes only note each call. So a test
decides when Python answers and when a timer fires, and can follow the Mac's order of events.
"""

import re

from pyopenvba.apps.excel import ExcelApplication

from harness.model_speed import speed_up
from tictactoe.builder import vba
from tictactoe.match.event import Event
from tictactoe.workbook.layout import boards, play
from tictactoe.workbook.layout.state import MOST_FAILURES
from tictactoe.xlsx.addresses import address

speed_up()

STAND_INS = """
Public CanSave As Boolean, HasPython As Boolean, Answer As Long, StartError As Long
Public LogText As String, Room As Long
Public HasAutoSave As Boolean, ProtectedViews As Long, IsTyping As Boolean, AnswersAtOnce As Boolean
Public HasSpeech As Boolean, RightButton As Long
' Stands in for a property that the model lacks.
Public Function Given(ByVal value)
    Given = value
End Function
Public Sub Speak(ByVal reply, ByVal isAsync, ByVal isXml, ByVal purges)
    If Not HasSpeech Then Err.Raise 438
    Note "speech", reply & "|" & isAsync
End Sub
' Protecting or unprotecting a sheet that is out of view may raise its Activate.
Public Sub Bounce(ByVal sheet)
    Dim inView As Object
    Set inView = ActiveSheet
    If sheet.Name = inView.Name Then Exit Sub
    sheet.Activate
    Application.EnableEvents = False
    inView.Activate
    Application.EnableEvents = True
End Sub
Public Sub Breathe()
    Note "pause", IIf(ActiveSheet.ProtectContents, "protected", "unprotected")
    If IsTyping Then Note "halt", ""
End Sub
Public Sub Note(ByVal kind As String, ByVal words As String)
    Debug.Print kind & "|" & words
End Sub
Public Sub Configure(ByVal save, ByVal python, ByVal reply, ByVal errorNumber, ByVal logged)
    CanSave = save: HasPython = python: Answer = reply: StartError = errorNumber: LogText = logged
End Sub
Public Function FileExists(ByVal filePath As String) As Boolean
    Note "file", filePath
    FileExists = HasPython And filePath <> "" And Not filePath Like "*(backup [!1]).xlsm"
End Function
Public Function ReadFile(ByVal filePath As String) As String
    ReadFile = LogText
End Function
Public Function ExpandEnvironmentStrings(ByVal words As String) As String
    ExpandEnvironmentStrings = Replace(words, "%TEMP%", "Temp")
End Function
Public Sub OnTime(ByVal due, ByVal macro, Optional ByVal latest, Optional ByVal isSet = True)
    Note IIf(isSet, "timer", "cancel"), macro
End Sub
Public Sub Save()
    If Not CanSave Then Err.Raise 1004
    Note "saved on", ActiveSheet.Name
    Note "save", ""
End Sub
Public Sub SaveCopyAs(ByVal filePath As String)
    If Not CanSave Then Err.Raise 1004
    Note "copy", filePath
End Sub
Public Function Box(ByVal words As String, ByVal kind As Long) As Long
    Note "box", words
    Note "default", IIf(kind And vbDefaultButton2, "second", "first")
    Box = Answer
End Function
Public Sub Choose(ByVal cells)
    ActiveSheet.Range(cells).Select
End Sub
Public Sub Enter(ByVal cells, ByVal value)
    ActiveSheet.Range(cells).Value = value
End Sub
Public Sub EnterLine(ByVal words)
    Dim cell As Range
    Set cell = ActiveCell
    If words <> "" Then cell.Value = words
    cell.Offset(1, 0).Select
End Sub
Public Sub Store(ByVal definedName, ByVal value)
    Named(CStr(definedName)).Value = value
End Sub
"""
SILENT_XLWINGS = """
Public Sub RunPython(code As String)
    If StartError <> 0 Then Err.Raise StartError
    Note "python", code
    If AnswersAtOnce Then Done Val(Split(code, ",")(3)), ""
End Sub
Public Sub KillPy()
    Note "kill", ""
End Sub
Public Function GetSetting(ByVal program, ByVal section, ByVal key) As String
End Function
Public Sub SaveSetting(ByVal program, ByVal section, ByVal key, ByVal value)
End Sub
"""
# It lacks these, and cannot call through the name of a module.
REPLACED = {
    r"Application\.OnTime": "OnTime",
    r"ThisWorkbook\.Save\b": "Save",
    r"ThisWorkbook\.SaveCopyAs": "SaveCopyAs",
    r"ThisWorkbook\.ReadOnly": "Given(False)",
    r"Application\.Quit": 'Note "quit", ""',
    r"Application\.Cursor = (\w+)": r'Note "cursor", "\1"',
    r"Application\.EnableCancelKey = (\w+)": r'Note "esc", "\1"',
    r"(sheet\.(Unp|P)rotect\b.*)": r"\1: Bounce sheet",
    r"(Cells\((Named.*), 1\)\.Select)": r'\1: Note "selected", \2',
    r"ThisWorkbook\.Close": 'Note "close", ""',
    r"\w+\.AutoSaveOn": "Given(HasAutoSave)",
    r"program\.Speech\.Speak": "Speak",
    r"GetKeyState\(RIGHT_BUTTON\)": "Given(RightButton)",
    r"\w+\.Worksheet\.ScrollArea = (.*)": r'Note "scroll area", \1',
    r"\w+\.ProtectedViewWindows\.Count": "Given(ProtectedViews)",
    r"\.DropDownLines = (.*)": r'Note "lines", \1',
    r"ShowBox = M.*": "ShowBox = Box(message, kind)",
    r"ShowMessage = MsgBox.*": "ShowMessage = Box(message, kind)",
    r"sheet\.Shapes\(CStr.*": 'Note "shape", shapeName & " " & isShown',
    r"sheet\.Shapes\(shapeName\)\.Text.*": 'Note "words", shapeName & " " & caption',
    r'Environ\("(\w+)"\)': r'"\1"',
    r"ThisWorkbook\.Windows\(1\)\.UsableWidth": "Given(IIf(Room = 0, 1000, Room))",
    r"ThisWorkbook\.Windows\(1\)\.UsableHeight": "Given(400)",
    r"(?s)Do While elapsed.*?Loop": "Breathe",
    r'(?<!")\b(Bridge|Failures|Geometry|Keyboard|Locks|Orders|Scene|Platform|Setup|Timers)\.': "",
}


class Halted(BaseException):
    """A key that starts to edit a cell during DoEvents ends the macro. Its variables stay."""


class Console(list):
    def append(self, line):
        if line == "halt|":
            raise Halted
        super().append(line)


class Excel:
    def __init__(self, path, mac, xlwings=SILENT_XLWINGS):
        self.app = ExcelApplication.open(path, with_vba=False)
        self.app.interpreter.console = Console()
        self._statements, self._is_mac = {}, mac
        self.app.add_module(STAND_INS, name="StandIn")
        self.app.add_module(xlwings, name="xlwings")
        for file, source in vba.sources().items():
            name, suffix = file.split(".")
            if name not in ("xlwings", "Dictionary"):
                source = source.replace("\r", "").replace("#If Mac", f"#If {mac}")
                for pattern, replacement in REPLACED.items():
                    source = re.sub(pattern, replacement, source)
                kind = "document" if suffix == "cls" else "standard"
                self.app.add_module(source, name=name, kind=kind)
        self.configure()
        self.run("Orders.OpenSheet", "Play")

    def configure(self, can_save=True, has_python=True, answer=1, start_error=0, logged=""):
        self.run("StandIn.Configure", can_save, has_python, answer, start_error, logged)

    def run(self, macro, *arguments):
        return self.app.run(macro, *arguments)

    def do(self, statement):
        """Run one line of VBA, as a player's action."""
        if statement not in self._statements:
            name = self._statements[statement] = f"Do{len(self._statements)}"
            self.app.add_module(f"Sub {name}Line()\n{statement}\nEnd Sub", name=name)
        self.run(f"{self._statements[statement]}Line")

    def read(self, name):
        return self.app.evaluate(f'Named("{name}").Value')

    def notes(self, kind):
        return [line.split("|", 1)[1] for line in self.app.console if line.startswith(f"{kind}|")]

    @property
    def sent(self):
        """The event, the cell and the request of each call to Python."""
        numbers = (map(int, re.findall(r"\d+", code)) for code in self.notes("python"))
        return [(Event(event), (row, column), request) for event, row, column, request in numbers]

    @property
    def timers(self):
        pending = set()
        for kind, _, macro in (line.partition("|") for line in self.app.console):
            if kind in ("timer", "cancel", "fired"):
                (pending.add if kind == "timer" else pending.discard)(macro.rpartition("!")[2])
        return pending

    def fire(self, macro):
        assert macro in self.timers
        self.run("StandIn.Note", "fired", macro)
        self.run(macro)

    def select(self, cells):
        self.run("StandIn.Choose", cells)

    def resize(self, points):
        self.do(f"Room = {points}")
        self.run("ThisWorkbook.Workbook_WindowResize", self.app.evaluate("ActiveWindow"))

    def click(self, square):
        self.click_cells(address(*play.SHEET.corners(boards.Board(3).square(square))))

    def click_cells(self, cells):
        """Select the cells, and let the timer fire that a click waits for on a Mac."""
        was_idle, before = self.run("Bridge.IsIdle"), len(self.notes("python"))
        self.select(cells)
        is_waiting = len(self.notes("python")) == before and "Bridge.Finish" in self.timers
        if self._is_mac and was_idle and is_waiting:
            self.fire("Bridge.Finish")

    def type(self, player, name):
        """Go to that name box and type. The selection stays there."""
        cell = address(play.SHEET.named[f"Name{player}"])
        self.select(cell)
        self.run("StandIn.Enter", cell, name)

    def enter(self, line):
        """Type in the box of the sheet in view. Enter then moves the cursor down."""
        self.run("StandIn.EnterLine", line)

    def is_in(self, name):
        cell = f'Named("{name}").Address(External:=True)'
        return self.app.evaluate(f"ActiveCell.Address(External:=True) = {cell}")

    def put(self, **values):
        for name, value in values.items():
            self.run("StandIn.Store", name, value)

    def answer(self, request, problem="", **orders):
        """What Python does last: leave its orders, and call back."""
        self.put(**orders)
        self.run("Bridge.Done", float(request), problem)

    @property
    def failures(self):
        """The entries of the failure log, newest first."""
        cells = (f'Named("FailureLog").Cells({row + 1}, 1).Value' for row in range(MOST_FAILURES))
        return list(filter(None, map(self.app.evaluate, cells)))

    @property
    def is_protected(self):
        return self.app.evaluate('Worksheets("Play").ProtectContents')
