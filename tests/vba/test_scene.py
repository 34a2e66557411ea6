"""What Excel shows depends on State, and not on the way there.

The headless workbook plays a seeded game, and the VBA is given each State as Python leaves it.
"""

import re
from random import Random

import pytest

from harness.vba_runner import Excel
from harness.workbooks import two_players
from tictactoe.game.rules import RULES
from tictactoe.hosts.headless import Workbook
from tictactoe.match.event import BUTTONS
from tictactoe.workbook.layout import boards, play, tree
from tictactoe.workbook.layout.sheets import KEYS, VISIBLE

FOR_THE_VBA = [key for key in KEYS if re.match("Order|TreeFit|(Play|Tree)(Show|Hide)", key)]
MACROS = {button.caption: button.macro for button in BUTTONS}
PRESSES = ("Undo", "Undo", "Values", "Pop-ups", "Review", "Back", "Back", "Tree", "Prune")


def scene(excel):
    """The shapes that are shown and where they lie, the columns, the protection and the view."""
    ask = excel.app.evaluate
    shown = dict(note.split() for note in excel.notes("shape"))
    words = dict(note.split(" ", 1) for note in excel.notes("words"))
    found = {name: shown[name] for name in (*play.SHEET.switched, "btnPruneOn")}
    for shape in play.SHEET.shapes:
        if shape.kind in ("banner", "mark", "falling", "rising") and shown[shape.name] == "True":
            drawn = f'Worksheets("Play").Shapes("{shape.name}")'
            place = [ask(f"{drawn}.{side}") for side in ("Left", "Top", "Width", "Height")]
            found[shape.name] = *place, words.get(shape.name)
    found["boards"] = [ask(f'Named("{board.name}").Width') for board in boards.ALL_BOARDS]
    found["guards"] = [ask(f'Worksheets("{sheet.name}").ProtectContents') for sheet in VISIBLE]
    found["levels"] = ask('Worksheets("Play").Shapes("Level").ControlFormat.ListFillRange')
    view = ("ActiveWindow.Zoom", "Columns(1).Width", "ActiveCell.Address")
    return found | {part: ask(part) for part in view}


def opened(path, width):
    excel = Excel(path, mac=True)
    excel.put(INTERPRETER_MAC="/python", FirstSheet="Play")
    excel.resize(width)
    excel.run("ThisWorkbook.Workbook_Open")
    return excel


def walk(path, seed, rounds):
    rng, book = Random(seed), two_players(Workbook(path, seed=seed))
    book.save()
    excel, width = opened(path, 1000), 1000

    def answer(macro):
        excel.run(macro)
        excel.answer(len(excel.sent), **{key: book.read(key) for key in FOR_THE_VBA})
        while excel.timers:
            excel.fire("Bridge.Finish")

    def press(caption):
        book.press(caption)
        answer(MACROS[caption])

    def check():
        if excel.app.evaluate("ActiveSheet.Name") != "Play":
            press("Back")
        book.save()
        assert scene(excel) == scene(opened(path, width))

    for board in rounds:
        press("Back")
        book.pick("Board", board)
        press("New game")
        while not book.match.game.position.outcome():
            covers = book.read("OrderCovers")
            book.click(rng.choice(book.match.game.position.free))
            if book.read("OrderCovers") != covers or book.read("Banner"):
                answer("ClickBoard")
        excel.resize(width := rng.choice((700, 1000, 1400)))
        check()
        for caption in rng.sample(PRESSES, 3):
            press(caption)
        check()


def test_a_short_walk_looks_like_its_workbook_opened_afresh(path):
    walk(path, 1, ["4x4", "3x3"])


@pytest.mark.long
def test_a_long_walk_looks_like_its_workbook_opened_afresh(path):
    walk(path, 2, Random(2).sample([*RULES] * 2, 2 * len(RULES)))


def test_a_tab_fits_its_sheet_unless_the_player_has_zoomed_it(mac):
    def view():
        return mac.app.evaluate("ActiveWindow.Zoom"), mac.app.evaluate("ActiveWindow.ScrollRow")

    mac.do("ActiveWindow.Zoom = 150: ActiveWindow.ScrollRow = 9")
    mac.click(4)
    mac.answer(1, OrderSpoken="Played b2.", OrderOpen="Play")
    assert view() == (150, 9)
    mac.do(f'Worksheets("{tree.SHEET.name}").Activate')
    mac.answer(2, OrderOpen="Tree")
    fitted = view()
    mac.resize(500)
    assert view() < fitted
    mac.do('Worksheets("Play").Activate')
    mac.answer(3, OrderOpen="Play")
    assert view() == (150, 9)
