"""The end of a game in LibreOffice, while the player types or something fails."""

import time

import pytest

from harness.desktop import until
from harness.workbooks import FIRST_WINS, read, records
from tictactoe.hosts.headless import Workbook
from tictactoe.workbook.layout import play

# Once the file `fail` holds a number, the write with that number fails, counting from 0.
FAIL_ON_DEMAND = """
from pathlib import Path
from tictactoe.xlsx.engine.impls import RangeImpl
order = Path({order!r})
def write(cells, rows, write=RangeImpl.write):
    if not order.exists():
        return write(cells, rows)
    number, when = order.read_text().split()
    order.write_text(f"{{int(number) - 1}} {{when}}")
    if int(number) or when == "after":
        write(cells, rows)
    if not int(number):
        order.unlink()
        raise ZeroDivisionError("injected")
RangeImpl.write = write
"""


@pytest.mark.long
def test_the_result_box_waits_for_names_that_are_being_typed(start, pair):
    pair.save()
    player = start(pair.path)
    player.press("OK")
    name_box = player.point(player.box(play.name_box(1)))
    for square in FIRST_WINS:
        player.click(square)
    until(lambda: player.shape("Flash").Visible)
    player.x("mousemove", *name_box, "click", 1)
    time.sleep(2)  # The flash ends before the first key.
    for name, key in (("Mary Jane Watson", "Tab"), ("Peter", "Return")):
        player.x("type", "--delay", 400, name)
        player.x("key", key)
    assert player.dismiss() == "Ann wins in 5 moves."
    until(lambda: player.read("Name2Copy") == "Peter")
    assert player.read("Name1") == "Mary Jane Watson"


@pytest.mark.long
def test_a_game_is_recorded_once_whichever_write_of_its_last_click_fails(start, pair, tmp_path):
    pair.save()
    order = tmp_path / "fail"
    player = start(pair.path, prelude=FAIL_ON_DEMAND.format(order=str(order)), may_fail=True)
    player.press("OK")
    failures = [f"{number} {when}" for number in range(20) for when in ("before", "after")]
    for games, failure in enumerate(failures, 1):
        for square in FIRST_WINS[:-1]:
            player.click(square)
        order.write_text(failure)
        player.tap(player.square(FIRST_WINS[-1]))
        player.dismiss()
        if is_last := order.exists():
            order.unlink()
        if not player.read("Banner"):
            time.sleep(0.6)  # Any sooner, it would be the second half of a double click.
            player.click(FIRST_WINS[-1])
            player.dismiss()
        for button in ("Games", "Back", "New game"):  # Games records a game that is waiting.
            player.press(button)
        assert (player.read("Won"), player.read("Score1")) == (games, games)
        if is_last:
            break
    player.x("key", "alt+F4")
    assert player.process.wait(40) == 0 and games > 4
    book = Workbook(pair.path)
    assert [(g.number, g.winner) for g in records(book)] == [(n + 1, "Ann") for n in range(games)]
    assert read(book, "Won Played") == (games, games) and not book.games().strays
    assert "ZeroDivisionError: injected" in book.read("FailureLog")


@pytest.mark.long
def test_a_fault_in_taking_the_edits_is_shown_as_it_is_and_logged(start, played):
    prelude = """
from tictactoe.hosts.libreoffice import office
assert not office.obstacle()
from tictactoe.hosts.libreoffice import exports
exports.Export = lambda content: 1 / 0
"""
    player = start(played, prelude=prelude, may_fail=True)
    player.press("OK")
    player.x("key", "alt+F4")
    player.dismiss()
    player.x("key", "alt+F4")
    assert player.process.wait(40) == 0
    assert "edits could not be saved (ZeroDivisionError" in player.process.stdout.read()
    assert "ZeroDivisionError" in Workbook(played).read("FailureLog")
