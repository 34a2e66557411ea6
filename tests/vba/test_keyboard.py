"""The boxes to type in, in the VBA's interpreter."""

import pytest

from harness.vba_runner import Excel
from tictactoe.match.event import Event
from tictactoe.workbook.layout.sheets import VISIBLE

FINISH, YES, NO = "Bridge.Finish", 6, 7
CLICK, TYPE, NOWHERE = Event.CLICK, Event.TYPE, (0, 0)


def typed(excel):
    return excel.read("Typed"), excel.read("EventSheet")


def test_each_sheets_box_passes_on_its_line_as_text_and_speaks_the_reply_unseen(mac):
    for request, sheet in enumerate(VISIBLE, 1):
        mac.run("Orders.OpenSheet", sheet.name)
        mac.enter(line := ("=1+1", "007", "a|b", "1/2", "TRUE")[request % 5])
        assert not mac.read(sheet.command) and mac.is_in(sheet.command)
        mac.fire(FINISH)
        assert (mac.sent[request - 1 :], typed(mac)) == (
            [(TYPE, NOWHERE, request)],
            (line, sheet.name),
        )
        mac.answer(request, OrderSpoken=f"Reply {request}")
        rule = f'Named("{sheet.command}").Validation'
        assert mac.app.evaluate(f"{rule}.InputMessage") == f"Reply {request}"
        assert not mac.app.evaluate(f"{rule}.ShowInput")
        assert mac.is_in(sheet.command) and not mac.timers
        assert mac.app.evaluate("ActiveSheet.ProtectContents") == sheet.protected


def test_lines_and_a_click_that_come_while_python_runs_are_sent_in_order(mac):
    mac.run("PressHint")
    mac.run("Keyboard.RestCursor")
    mac.enter("a1")
    mac.click(4)
    mac.enter("undo")
    mac.enter("read")
    lines = []
    for request in range(1, 5):
        mac.answer(request, Typed="")
        mac.fire(FINISH)
        lines.append(mac.read("Typed") or "")
    assert [event for event, _, _ in mac.sent[1:]] == [TYPE, CLICK, TYPE, TYPE]
    assert lines == ["a1", "", "undo", "read"]


def test_the_answer_to_a_question_goes_before_a_line_that_is_waiting(mac):
    mac.configure(answer=NO)
    mac.enter("quit")
    mac.fire(FINISH)
    mac.enter("b2")
    mac.answer(1, OrderSay="Close?", OrderAsk=1, Typed="")
    mac.fire(FINISH)
    assert mac.sent[-1] == (Event.NO, NOWHERE, 2)
    mac.answer(2, OrderSay="", OrderAsk=0)
    mac.fire(FINISH)
    mac.answer(3)
    assert (typed(mac), mac.notes("box"), mac.timers) == (("b2", "Play"), ["Close?"], set())


def test_enter_alone_on_welcome_is_ok_and_a_first_sheet_can_take_welcomes_place(mac):
    mac.run("ThisWorkbook.Workbook_Open")
    mac.enter("")
    assert mac.sent == [(Event.OK, NOWHERE, 1)]
    mac.answer(1, FirstSheet="Standings")
    mac.run("ThisWorkbook.Workbook_Open")
    assert mac.is_in("StandingsCommand") and len(mac.sent) == 1


def test_games_works_without_its_box_and_a_click_on_a_number_keeps_the_cursor(mac):
    mac.do('Worksheets("Games").Activate: Range("A20").Value = 1')
    mac.run("PressFirst")
    mac.answer(1)
    mac.select("A20")
    mac.answer(2, OrderSpoken="Game 1")
    assert mac.app.evaluate("Selection.Address") == "$A$20"
    mac.do('ThisWorkbook.Names("GamesCommand").Delete')
    mac.enter("a note")
    mac.run("PressLast")
    mac.answer(3)
    assert (mac.app.evaluate('Range("A20").Value'), mac.timers) == ("a note", set())


def test_replies_and_problems_are_read_aloud_only_after_speak_on(mac):
    mac.do("HasSpeech = True")
    for request, (is_on, problem) in enumerate([(0, ""), (1, ""), (1, "No."), (0, "")], 1):
        mac.run("PressHint")
        mac.answer(request, problem, OrderSpoken=f"Reply {request}", OrderSpeak=is_on)
        if problem:
            mac.fire(FINISH)
    assert mac.notes("speech") == ["Reply 2|True", "No.|True"]  # True means without waiting.


def test_an_excel_without_speech_says_so_once_each_time_that_it_is_turned_on(mac):
    boxes = []
    for request, is_on in enumerate((1, 1, 0, 1), 1):
        mac.run("PressHint")
        mac.answer(request, OrderSpoken="Reply", OrderSpeak=is_on)
        if mac.timers:
            mac.fire(FINISH)
        boxes.append(len(mac.notes("box")))
    assert boxes == [1, 1, 1, 2] and mac.notes("box")[0].startswith("Speech is not available")
    assert mac.failures == []


@pytest.mark.parametrize(
    ("is_mac", "can_save", "copies", "sent", "words"),
    [
        (False, True, ["game (backup 2).xlsm"], Event.YES, "A backup of the workbook is kept"),
        (False, False, [], Event.CLEAR, "nothing has been deleted"),
        (True, True, [], Event.YES, "There will be no backup"),
    ],
)
def test_clear_keeps_a_backup_or_says_that_it_cannot(path, is_mac, can_save, copies, sent, words):
    excel = Excel(path, mac=is_mac)
    excel.configure(answer=YES, can_save=can_save)  # The stand-in has a backup 1 already.
    excel.put(INTERPRETER_MAC="/python", INTERPRETER_WIN="python.exe")
    excel.do("AnswersAtOnce = True")
    excel.put(OrderSay="Delete all?", OrderAsk=1, OrderBackUp=1)
    excel.run("PressClear")
    excel.fire(FINISH)
    assert excel.notes("copy") == [str(path.with_name(name)) for name in copies]
    assert excel.sent[-1][0] == sent and words in excel.notes("box")[-1]
