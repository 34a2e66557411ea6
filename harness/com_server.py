"""A stand-in for Excel that xlwings' Windows engine can drive from another process, over COM.

Behind it are pyOpenVBA's model of Excel and its interpreter. That runs our VBA, and the procedures
of xlwings.bas that start Python. Only their last step, the shell or the DLL, is done here.
"""

import ctypes
import os
import re
import subprocess
import winreg
from collections import Counter
from contextlib import chdir, contextmanager, suppress
from datetime import UTC
from time import perf_counter
from unittest import mock

import pythoncom
import win32event
import win32gui
import winerror
from pyopenvba.apps.excel._model import Workbook
from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter._objects import VBAObject
from pyopenvba.interpreter._values import EMPTY, VBAArray, VBADate, VBAInt
from win32com.server import policy, util
from win32com.server.exception import COMException

from harness.vba_runner import Excel
from tictactoe.builder import vba
from tictactoe.hosts.excel import launch as launcher
from tictactoe.hosts.excel import resident

WM_GETOBJECT = 0x3D
NEED_ARGUMENTS = ("Range", "Run", "Insert", "Delete", "End", "Resize", "Item")
GLUE = """
Public Outcome As String
Function Host(ByVal job As String, ByVal words As String) As String
    Note job, words
    Host = Outcome
End Function
Sub SetOutcome(ByVal words)
    Outcome = words
End Sub
Function GetConfig(ByVal key As String, Optional ByVal fallback As String = "") As Variant
    Dim row As Long, settings As Variant
    GetConfig = fallback
    settings = Worksheets("xlwings.conf").UsedRange.Value
    For row = 1 To UBound(settings, 1)
        If settings(row, 1) = key Then GetConfig = CStr(settings(row, 2))
    Next row
    If GetConfig = "True" Or GetConfig = "False" Then GetConfig = (CStr(GetConfig) = "True")
End Function
Sub SetCaller()
    If Host("start", XLPyCommand()) <> "" Then Err.Raise 1000, , Outcome
End Sub
Sub Exec(ByVal code As String)
    If Host("exec", code) <> "" Then Err.Raise 1000, , Outcome
End Sub
Sub KillPy()
    Host "kill", XLPyCommand()
End Sub
Function RunInShell(ByVal command As String, ByVal style, ByVal waits) As Long
    RunInShell = Val(Host("shell", command))
End Function
Function GetSetting(ByVal program, ByVal section, ByVal key) As String
    GetSetting = Host("getsetting", program & "|" & section & "|" & key)
End Function
Sub SaveSetting(ByVal program, ByVal section, ByVal key, ByVal value)
    Host "savesetting", program & "|" & section & "|" & key & "|" & value
End Sub
Sub ShowError(ByVal file As String, Optional ByVal message As String)
    Note "xlwings error", file & message
End Sub
"""
REPLACED = {
    r"XLPy\.SetAttr.*": "SetCaller",
    r"XLPy\.Exec": "Exec",
    r"WScript\.Run": "RunInShell",
    r'Environ\("Temp"\)': "ThisWorkbook.Path",
    r"CreateGUID\(\)": '"1"',
    r"Kill LOG_FILE": "",
    r"Application\.Hwnd": 'Host("hwnd", "")',
    r"Application\.Path": '"C:\\\\Office"',
    r"#If App = .*": "#If True Then",
}


def busy(code, is_inner):
    """Return one of the answers of a busy Excel: the call's own result, or an exception in it."""
    return COMException("Excel is busy", code) if is_inner else COMException(hresult=code)


def xlwings_vba():
    source, found = vba.sources()["xlwings.bas"].replace("\r", ""), []
    for name in ("RunPython", "ExecuteWindows", "XLPyCommand", "ParentFolder"):
        found += re.findall(rf"(?ms)^(?:Public )?Function {name}\(.*?^End Function", source)
    code = "\n".join(found)
    for pattern, replacement in REPLACED.items():
        code = re.sub(pattern, replacement, code)
    return f"{GLUE}\n{code}\n"


class Console(list):
    """Hands each note that the VBA takes to the method of that name, if there is one."""

    def __init__(self, excel):
        self.excel = excel

    def append(self, line):
        super().append(line)
        job, _, words = line.partition("|")
        if method := getattr(self.excel, f"on_{job}", None):
            started = perf_counter()
            outcome = method(words)
            self.excel.waited += perf_counter() - started
            self.excel.run("xlwings.SetOutcome", str(outcome or ""))


class WindowsExcel(Excel):
    def __init__(self, path):
        super().__init__(path, mac=False, xlwings=xlwings_vba())
        self.path, self.calls, self.server, self.command = path, Counter(), None, ""
        self.app.interpreter.console = Console(self)
        self.hwnd = _windows(self)
        self.live_workbooks = 0
        self.refuse = lambda member: None
        """Returns the error with which Excel answers a call, or None if it takes the call."""
        self.waited = 0.0
        """The seconds spent waiting for Python, less those that the model took to answer it."""

    def wrap(self, thing):
        return util.wrap(Remote(self, thing), usePolicy=Policy)

    def settle(self):
        """Let the timers fire, as Excel does once it is idle."""
        while "Bridge.Finish" in self.timers:
            self.fire("Bridge.Finish")

    def on_hwnd(self, _):
        return self.hwnd

    def on_save(self, _):
        self.app.save(self.path)

    def on_getsetting(self, words):
        with suppress(FileNotFoundError), _setting(*words.split("|")) as (key, name):
            return winreg.QueryValueEx(key, name)[0]

    def on_savesetting(self, words):
        *place, value = words.split("|", 3)
        with _setting(*place) as (key, name):
            winreg.SetValueEx(key, name, 0, winreg.REG_SZ, value)

    def on_shell(self, command):
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as shell:
            while (
                win32event.MsgWaitForMultipleObjects(
                    [int(shell._handle)], False, 60_000, win32event.QS_ALLINPUT
                )
                == win32event.WAIT_OBJECT_0 + 1
            ):
                pythoncom.PumpWaitingMessages()
        return shell.returncode

    def on_start(self, command):
        """The DLL gives Python Excel's folder, and its variables in the wrong code page."""
        self.command, python = command, self.read("INTERPRETER_WIN")
        garbled = {
            name: value.encode("oem", "replace").decode("mbcs", "replace")
            for name, value in os.environ.items()
        }
        try:
            with chdir(self.path.parent), mock.patch.dict(os.environ, garbled):
                self.server = resident.activate(python, command, resident.START)
            module = self.server.Module("xlwings._xlwindows")
            self.server.SetAttr(module, "BOOK_CALLER", self.wrap(self.app.workbook))
        except (OSError, pythoncom.com_error) as error:
            return error

    def on_exec(self, code):
        try:
            self.server.Exec(code)
        except pythoncom.com_error as error:
            return error

    def on_kill(self, command):
        self.server = None
        with suppress(OSError):
            resident.activate(self.read("INTERPRETER_WIN"), command, resident.END)

    def in_server(self, expression):
        return self.server.Str(self.server.Eval(expression))


@contextmanager
def _setting(program, section, name):
    path = rf"{resident.VBA_SETTINGS}\{program}\{section}"
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, path) as key:
        yield key, name


@contextmanager
def opened(path):
    excel = WindowsExcel(path)
    try:
        yield excel
    finally:
        if excel.server:
            excel.on_kill(excel.command)
        win32gui.DestroyWindow(excel.hwnd)


def launch(path, seed=None):
    """Do what `tictactoe play` does before it starts Excel."""
    launcher.prepare(path, seed, print, is_mac=False)


def set_up(path, is_resident, seed=1):
    with mock.patch.object(resident, "obstacle", return_value="" if is_resident else "no"):
        launch(path, seed)
    return opened(path)


def act(excel, *actions):
    """Click each square that is given by its number, and press each button given by its name."""
    for action in actions:
        excel.click(action) if isinstance(action, int) else excel.run(f"Press{action}")
        excel.settle()
    assert excel.notes("xlwings error") == []


class Policy(policy.DynamicPolicy):
    """The resident Python asks a workbook for its type. That of IUnknown will do."""

    def _GetTypeInfoCount_(self):
        return 1

    def _GetTypeInfo_(self, index, lcid):
        return 0, pythoncom.LoadTypeLib("stdole2.tlb").GetTypeInfoOfGuid(pythoncom.IID_IUnknown)

    def _invokeex_(self, dispid, lcid, flags, arguments, names, provider):
        if dispid == pythoncom.DISPID_NEWENUM:
            return self._obj_.enumerate()
        name = self._dyn_dispid_to_name_[dispid] if dispid else "Item"
        started = perf_counter()
        try:
            return self._obj_._dynamic_(name, lcid, flags, arguments)
        finally:
            self._obj_.excel.waited -= perf_counter() - started


class Remote:
    """One of the model's objects, as another process sees it."""

    def __init__(self, excel, thing):
        self.excel, self.thing = excel, thing
        excel.live_workbooks += isinstance(thing, Workbook)

    def __del__(self):
        self.excel.live_workbooks -= isinstance(self.thing, Workbook)

    def enumerate(self):
        items = [self.excel.wrap(item) for item in self.thing.vba_iterate()]
        return util.NewEnum(items)

    def _dynamic_(self, name, lcid, flags, arguments):
        # pywin32 first tries a member with no arguments. With Excel's type library it would not.
        if name in NEED_ARGUMENTS and not arguments:
            raise COMException(scode=winerror.DISP_E_BADPARAMCOUNT)
        if name == "Select" and not flags & pythoncom.DISPATCH_METHOD:
            raise COMException(scode=winerror.DISP_E_BADPARAMCOUNT)
        self.excel.calls[name] += 1
        if error := self.excel.refuse(name):
            raise error
        if name == "Hwnd":
            return self.excel.hwnd
        try:
            if name == "Run":
                return self.excel.run(arguments[0].rpartition("!")[2], *arguments[1:])
            if flags & pythoncom.DISPATCH_PROPERTYPUT:
                given = _in_german(arguments[0]) if name.startswith("Value") else arguments[0]
                return self.thing.vba_set(name, _for_vba(given))
            return self._for_com(self.thing.vba_get(name, list(map(_for_vba, arguments))))
        except VBARuntimeError as error:
            raise COMException(str(error), winerror.E_FAIL) from None

    def _for_com(self, value):
        if isinstance(value, VBAObject):
            return self.excel.wrap(value)
        if isinstance(value, VBAArray):
            rows, columns = (range(first, last + 1) for first, last in value.bounds)
            return [[self._for_com(value.get([r, c])) for c in columns] for r in rows]
        if isinstance(value, VBADate):
            return value.to_datetime().replace(tzinfo=UTC)
        return None if value is EMPTY else int(value) if isinstance(value, VBAInt) else value


def _in_german(value):
    """Only Formula is sure to be read as English. Given as a value, SUM may be an unknown name."""
    if isinstance(value, tuple):
        return tuple(map(_in_german, value))
    is_formula = isinstance(value, str) and re.match(r"=.*\w\(", value)
    return "=#NAME?" if is_formula else value


def _for_vba(value):
    if isinstance(value, tuple):
        array = VBAArray([(1, len(value)), (1, len(value[0]))])
        for row, values in enumerate(value, 1):
            for column, item in enumerate(values, 1):
                array.set([row, column], item)
        return array
    if isinstance(value, pythoncom.TypeIIDs[pythoncom.IID_IDispatch]):
        return util.unwrap(value).thing
    return value


_owners = {}


def _windows(excel):
    """xlwings finds Excel through a window of class EXCEL7, inside one of class XLDESK."""

    def get_object(hwnd, message, wparam, lparam):
        owner = _owners[hwnd]
        dispatch = owner.wrap(owner.app.workbook)
        address = int(re.search(r"with obj at (0x\w+)", repr(dispatch))[1], 16)
        iid = bytes(pythoncom.IID_IDispatch)
        ctypes.windll.oleacc.LresultFromObject.restype = ctypes.c_ssize_t
        return ctypes.windll.oleacc.LresultFromObject(iid, wparam, ctypes.c_void_p(address))

    made = [0]
    for name in ("XLMAIN", "XLDESK", "EXCEL7"):
        kind = win32gui.WNDCLASS()
        kind.lpszClassName, kind.lpfnWndProc = (
            name,
            {WM_GETOBJECT: get_object} if name == "EXCEL7" else {},
        )
        with suppress(win32gui.error):  # An earlier test has registered it.
            win32gui.RegisterClass(kind)
        child = 0x40000000 if made[-1] else 0
        made.append(win32gui.CreateWindow(name, "", child, 0, 0, 9, 9, made[-1], 0, 0, None))
    _owners[made[-1]] = excel
    return made[1]
