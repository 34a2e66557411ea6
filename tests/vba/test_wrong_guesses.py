"""Each call to Excel fails in turn, while a player opens the workbook, wins a game and quits.

If the call is cosmetic, the player must notice no difference. If it is essential, the player gets
one clear message. Either way the sheets are locked again, and the game is not left busy.
"""

import re
import shutil
from collections.abc import Callable
from random import Random
from typing import NamedTuple

import pytest

from harness.vba_runner import Console, Excel
from harness.workbooks import HEADER_ROW, two_players
from tests.sampling import sampled
from tests.vba.faults import MESSAGE, watching_calls
from tictactoe.hosts.headless import Workbook
from tictactoe.match.event import Event
from tictactoe.workbook.layout import sheets
from tictactoe.workbook.layout.sheets import KEYS
from tictactoe.xlsx.addresses import address

FOR_THE_VBA = [
    key for key in KEYS if re.match("Order|TreeFit|(Play|Tree)(Show|Hide)|RecordRow", key)
]
FINISH, CHECK, YES = "Bridge.Finish", "Bridge.CheckOnPython", 6
ADVICE = re.compile("tictactoe doctor|Save As")
"""What makes a message about a failure clear: it says what to do."""
SAME_ON_A_MAC = ("Scene.", "Geometry.", "Keyboard.")
LOCKED = [sheet.name for sheet in sheets.VISIBLE if sheet.protected]


class Step(NamedTuple):
    in_excel: Callable[[Excel], None]
    headless: list[Callable[[Workbook], None]]
    """One for each event that the step sends to Python."""


def press(macro, caption):
    return Step(lambda excel: excel.run(macro), [lambda book: book.press(caption)])


def tab(name, caption):
    activate = f'Worksheets("{name}").Activate'
    return Step(lambda excel: excel.do(activate), [lambda book: book.press(caption)])


def click(square):
    return Step(lambda excel: excel.click(square), [lambda book: book.click(square)])


def type_line(line):
    def in_excel(excel):
        excel.do('Named("Command").Select')
        excel.enter(line)

    return Step(in_excel, [lambda book: book.type("Command", line)])


def event(*macro):
    return Step(lambda excel: excel.run(*macro), [])


ROW = HEADER_ROW + 2
A_NUMBER = address((ROW, 1))
STEPS = [
    event("ThisWorkbook.Workbook_Open"),
    Step(lambda excel: excel.do('Named("WelcomeEnter").Select'), [lambda book: book.press("OK")]),
    type_line("a2"),
    Step(lambda excel: excel.resize(800), []),
    click(2),
    press("PressGames", "Games"),
    Step(lambda excel: excel.select(A_NUMBER), [lambda book: book.select(ROW)]),
    tab("Standings", "Standings"),
    Step(lambda excel: excel.select("A30"), []),
    tab("Tree", "Tree"),
    tab("Play", "Back"),
    event("ThisWorkbook.Workbook_BeforeSave", False, False),
    event("ThisWorkbook.Workbook_AfterSave", True),
    Step(
        lambda excel: excel.run("PressQuit"),
        [lambda book: book.press("Quit"), lambda book: book.press("Quit", answer="yes")],
    ),
    event("ThisWorkbook.Workbook_BeforeClose", False),
]


class Outcome(NamedTuple):
    """What the player gets from one step."""

    events: list[tuple[int, int]]
    sheet: str
    saves: int
    messages: list[str]


class Replay(Console):
    """Stands in for Python. It leaves on State what the headless workbook left, and calls back."""

    def __init__(self, excel, is_mac):
        self.excel, self.is_mac = excel, is_mac
        self.answers, self.unanswered, self.written = [], [], {}

    def append(self, line):
        super().append(line)
        if line.startswith("python|"):
            self.unanswered.append(self.excel.sent[-1])
            if not self.is_mac:
                self.answer()

    def answer(self):
        event, _, request = self.unanswered.pop()
        if event is Event.TREE:
            assert not is_locked(self.excel, "Tree"), "Python could not write to it"
        orders = self.answers.pop(0) if self.answers else {}
        changed = {key: value for key, value in orders.items() if self.written.get(key) != value}
        self.written |= changed
        self.excel.answer(request, **changed)


def is_locked(excel, name):
    return excel.app.evaluate(f'Worksheets("{name}").ProtectContents')


class Game:
    """One Excel, which plays the same steps again and again."""

    def __init__(self, path, is_mac):
        with two_players(Workbook(path)) as book:
            for square in (0, 4, 1):
                book.click(square)
        book.sheet = "Welcome"
        self._first_orders = {key: book.read(key) for key in FOR_THE_VBA}
        self.excel, self.is_mac = Excel(path, mac=is_mac), is_mac
        self._python = self.excel.app.interpreter.console = Replay(self.excel, is_mac)
        self._answers = []
        for step in STEPS:
            self._answers.append([])
            for act in step.headless:
                act(book)
                self._answers[-1].append({key: book.read(key) for key in FOR_THE_VBA})
        self.excel.do(f'Worksheets("Games").Range("{A_NUMBER}").Value = 1')
        self.play()  # The first game leaves some cells in a new place.
        self.expected, self.calls = self.play()

    def play(self, failing=None):
        """Return the outcome of each step, up to one that fails, and the calls that were made."""
        self._reopen()
        outcomes = []
        with watching_calls(self.excel, failing) as faults:
            for step, answers in zip(STEPS, self._answers, strict=True):
                outcomes.append(self._take(step, answers))
                assert self.excel.run("Bridge.IsIdle")
                is_locking = failing and failing.procedure == "Locks.SetLock"
                assert is_locking or all(is_locked(self.excel, name) for name in LOCKED)
                if failing and outcomes[-1] != self.expected[len(outcomes) - 1]:
                    break
        return outcomes, faults.seen

    def _take(self, step, answers):
        excel, python = self.excel, self._python
        python.clear()
        python.answers = list(answers)
        step.in_excel(excel)
        while python.unanswered or FINISH in excel.timers:
            python.answer() if python.unanswered else excel.fire(FINISH)
        events = [(event, argument) for event, argument, _ in excel.sent]
        sheet = excel.app.evaluate("ActiveSheet.Name")
        if excel.notes("quit") or excel.notes("close") or step is STEPS[-1]:
            sheet = "closed"
        return Outcome(events, sheet, len(excel.notes("save")), excel.notes("box"))

    def _reopen(self):
        excel = self.excel
        for module in excel.app.interpreter.modules.values():
            module._initialised = False  # Its variables start afresh.
        excel.configure(answer=YES)
        excel.do("Application.EnableEvents = False")
        for name in ("Tree", "Play", "Welcome"):
            excel.do(f'Worksheets("{name}").Activate: ActiveSheet.Unprotect')
            excel.do('Range("A1").Select')
            excel.do("Columns(1).ColumnWidth = 3: ActiveWindow.Zoom = 100: ActiveSheet.Protect")
        excel.do('Named("FailureLog").ClearContents: Application.EnableEvents = True')
        excel.put(INTERPRETER_MAC="/python", INTERPRETER_WIN="python.exe", **self._first_orders)
        excel.put(USE_UDF_SERVER="'True", PressedRow=0, EventSheet="", Typed="")
        self._python.written = dict(self._first_orders)


@pytest.fixture(scope="module", params=sampled([False, True]), ids=["Windows", "Mac"])
def game(request, new_file, tmp_path_factory):
    return Game(shutil.copy(new_file, tmp_path_factory.mktemp("guess") / "g.xlsm"), request.param)


def harm_done(game, call):
    """Return what is wrong with the game when that call fails, or "" if nothing is."""
    outcomes, seen = game.play(call)
    got, wanted = outcomes[-1], game.expected[len(outcomes) - 1]
    contexts = game.calls[call]
    if call not in seen:
        return "it was not reached"
    is_expected = any(context.error_is_expected for context in contexts)
    if not is_expected:
        logged = game.excel.failures
        if not any(MESSAGE in entry or "could not be reached" in entry for entry in logged):
            return "it was not logged"
    if outcomes == game.expected:
        return ""
    if all(context.is_cosmetic for context in contexts):
        return f"a cosmetic step gave {got}"
    warnings = [message for message in got.messages if ADVICE.search(message)]
    return "" if len(warnings) == 1 else f"{got} has not one clear message, in place of {wanted}"


def test_without_a_failure_the_game_is_won_and_saved_and_nothing_is_logged(game):
    outcomes, _ = game.play()
    assert outcomes[4].messages[0].startswith("Ann wins") and outcomes[4].saves == 1
    assert outcomes[-2].sheet == "closed" and game.excel.failures == []


def check(game, calls):
    found = {}
    for call in calls:
        try:
            found[call] = harm_done(game, call)
        except Exception as error:  # In Excel this would be VBA's own error box.
            game.excel.app.interpreter.frames.clear()
            found[call] = repr(error)
    if any(found.values()):
        pytest.fail("\n".join(f"{call}: {harm}" for call, harm in found.items() if harm))


def test_a_few_calls_fail_in_turn(game):
    check(game, Random(1).sample(sorted(game.calls), 4))


@pytest.mark.long
def test_every_call_fails_in_turn(game):
    """A cosmetic step that is the same on both platforms is made to fail only on Windows."""
    calls = [
        call
        for call, contexts in sorted(game.calls.items())
        if not game.is_mac
        or not call.procedure.startswith(SAME_ON_A_MAC)
        or not all(context.is_cosmetic for context in contexts)
    ]
    assert len(calls) > 100
    check(game, calls)
