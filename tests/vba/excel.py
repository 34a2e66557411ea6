"""Our VBA in pyOpenVBA's interpreter, with stand-ins for what that lacks.

The stand-ins only take notes: RunPython, OnTime, message boxes, saving and shapes. So a test
decides when Python answers and when a timer fires, and can play out the Mac's order of events.
"""

import re

from pyopenvba.apps.excel import ExcelApplication

from tictactoe.workbook.layout import boards, play
from tictactoe.workbook.parts import address
from tictactoe.xlsm import vba

STAND_INS = """
Public CanSave As Boolean, HasPython As Boolean, Answer As Long, StartError As Long
Public Sub Note(ByVal kind As String, ByVal words As String)
    Debug.Print kind & "|" & words
End Sub
Public Sub Configure(ByVal save, ByVal python, ByVal reply, ByVal errorNumber)
    CanSave = save: HasPython = python: Answer = reply: StartError = errorNumber
End Sub
Public Sub RunPython(code As String)
    If StartError <> 0 Then Err.Raise StartError
    Note "python", code
End Sub
Public Function FileExists(ByVal filePath As String) As Boolean
    FileExists = HasPython
End Function
Public Sub OnTime(ByVal due, ByVal macro, Optional ByVal latest, Optional ByVal isSet = True)
    Note IIf(isSet, "timer", "cancel"), macro
End Sub
Public Sub Save()
    If Not CanSave Then Err.Raise 1004
    Note "save", ""
End Sub
Public Function Box(ByVal words As String) As Long
    Note "box", words
    Box = Answer
End Function
"""
REPLACED = {
    r"Application\.OnTime": "OnTime",
    r"ThisWorkbook\.Save\b": "Save",
    r"ThisWorkbook\.ReadOnly": "False",
    r"Application\.Quit": 'Note "quit", ""',
    r"Application\.Cursor = (\w+)": r'Note "cursor", "\1"',
    r"ShowBox = M.*": "ShowBox = Box(words)",
    r"sheet\.Shapes\(CStr.*": 'Note "shape", shapeName & " " & isShown',
    r"sheet\.Shapes\(shapeName.*": 'Note "banner", words',
    r"started \+ seconds": "started",
    r'(?<!")\b(Bridge|Orders|Platform|Setup|Timers)\.': "",  # It cannot call through a module.
}


class Excel:
    def __init__(self, path, mac):
        self.app = ExcelApplication.open(path, with_vba=False)
        self.app.add_module(STAND_INS, name="StandIn")
        for file in sorted(vba.STUBS.glob("*.*")):
            source = file.read_text().replace("#If Mac", f"#If {mac}")
            for pattern, replacement in REPLACED.items():
                source = re.sub(pattern, replacement, source)
            kind = "document" if file.suffix == ".cls" else "standard"
            self.app.add_module(source, name=file.stem, kind=kind)
        self.app.add_module(DRIVER, name="Driver")
        self.configure()
        self.run("Orders.OpenSheet", "Play")

    def configure(self, can_save=True, has_python=True, answer=1, start_error=0):
        self.run("StandIn.Configure", can_save, has_python, answer, start_error)

    def run(self, macro, *arguments):
        return self.app.run(macro, *arguments)

    def notes(self, kind):
        return [line.split("|", 1)[1] for line in self.app.console if line.startswith(f"{kind}|")]

    @property
    def sent(self):
        """The event, argument and request of each call to Python."""
        return [tuple(map(int, re.findall(r"\d+", code))) for code in self.notes("python")]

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
        self.run("Driver.Choose", cells)

    def click(self, square):
        self.select(address(*play.SHEET.corners(boards.Board(3).square(square))))

    def put(self, **values):
        for name, value in values.items():
            self.run("Driver.Store", name, value)

    def answer(self, request, problem="", **orders):
        """What Python does last: leave its orders, and call back."""
        self.put(**orders)
        self.run("Bridge.Done", float(request), problem)

    @property
    def is_protected(self):
        return self.app.evaluate('Worksheets("Play").ProtectContents')


DRIVER = """
Public Sub Choose(ByVal cells)
    ActiveSheet.Range(cells).Select
End Sub
Public Sub Store(ByVal definedName, ByVal value)
    Named(CStr(definedName)).Value = value
End Sub
"""
