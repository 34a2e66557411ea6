"""The game in real Excel. Run these with `uv run pytest --excel`."""

import time

import pytest
from xlwings.utils import hex_to_rgb

from harness.workbooks import FIRST_WINS
from tictactoe.hosts.headless import Workbook
from tictactoe.workbook.layout import play, state
from tictactoe.workbook.layout.palette import Paint
from tictactoe.xlsx import cell_io
from tictactoe.xlsx.addresses import address

LONG_TEXT = "0123456789" * 400
SPARE_CELL, CELL_BELOW = ((row, max(state.LIST_COLUMNS.values()) + 2) for row in (1, 2))


def centre(thing):
    return thing.left + thing.width / 2, thing.top + thing.height / 2


def test_the_file_opens_on_welcome_with_no_repair_and_ok_leads_to_play(player, excel):
    assert (player.first_sheet, player.book.sheets.active.name) == ("Welcome", "Play")
    # A repair asks first, and then removes the parts that it cannot read.
    shapes = {shape.name for shape in player.book.sheets["Play"].shapes}
    assert {part.name for part in (*play.SHEET.shapes, *play.SHEET.controls)} <= shapes
    assert not excel.dialogs


def test_a_click_and_a_typed_square_each_leave_a_mark(player):
    player.play([4])
    player.enter("Command", "a1")
    assert player.board() == "O...X...."


def test_the_marks_are_shown_in_their_colours(player, excel):
    player.play([0, 3, 1])
    for square, paint in ((0, Paint.ONE), (3, Paint.TWO), (1, Paint.ONE_LIT)):
        wanted = [hex_to_rgb(paint.style.fill), hex_to_rgb(paint.style.ink)]
        assert excel.colours(player.square(square)) == wanted


def test_the_squares_are_square(player):
    for number in range(9):
        square = player.square(number).merge_area
        assert square.width == pytest.approx(square.height, rel=0.03)


def test_the_board_fits_the_window(player, answer):
    zoom, area = player.run("Platform.ZoomInView") / 100, player.cell("PlayArea")
    room = player.run("Platform.WindowWidth"), player.run("Platform.WindowHeight")
    needed = area.width * zoom, area.height * zoom
    found = f"{room[0]:.0f} x {room[1]:.0f} points; at {zoom:.0%}, Play takes"
    answer("UsableWidth and UsableHeight", f"{found} {needed[0]:.0f} x {needed[1]:.0f}")
    assert 0.9 < max(needed[0] / room[0], needed[1] / room[1]) <= 1


def test_the_window_shows_all_of_play(player, excel, answer):
    """This checks UsableWidth itself, which the test above has to trust."""
    visible = excel.visible_cells(player.book)
    answer("Cells in view on Play", f"{visible}, for {address(*play.SHEET.area)}")
    last, wanted = player.book.sheets["Play"].range(visible).last_cell, play.SHEET.area[1]
    assert last.row >= wanted[0] - 1 and last.column >= wanted[1] - 1


def test_the_win_line_is_shown_only_after_a_win(player, excel):
    line = player.book.sheets["Play"].shapes["LineAcross"]
    player.play(FIRST_WINS[:-1])
    assert not excel.is_visible(line)
    player.select(player.square(FIRST_WINS[-1]))
    assert excel.is_visible(line)


@pytest.mark.parametrize("zoom", [60, 100, 150])
def test_the_win_line_runs_through_the_winning_squares(player, answer, zoom):
    fitted = player.run("Platform.ZoomInView")
    player.run("Platform.SetZoom", zoom)
    player.play(FIRST_WINS)
    line, middle = player.book.sheets["Play"].shapes["LineAcross"], player.square(1).merge_area
    (x, y), (wanted_x, wanted_y) = centre(line), centre(middle)
    lengths = line.width / middle.width
    player.run("Platform.SetZoom", fitted)
    answer(f"Win line at {zoom}%", f"off by {x - wanted_x:.1f} and {y - wanted_y:.1f} points")
    assert (x, y) == pytest.approx((wanted_x, wanted_y), abs=3) and 2.5 < lengths < 3


def test_the_names_007_and_li_lei_reach_the_new_row_on_games(player):
    before = player.games()
    player.run("PressNewGame")
    player.enter("Name1", "007")
    player.enter("Name2", "李雷")
    player.play(FIRST_WINS)
    *older, game = player.games()
    assert (older, game.moves) == (before, "a1 a2 b1 b2 c1")
    assert (game.player1, game.player2, game.winner) == ("007", "李雷", "007")
    assert (player.read("Name1"), player.read("Name2")) == ("007", "李雷")


def test_a_text_of_4000_characters_reaches_excel_whole(player, answer):
    sheet = player.book.sheets[state.NAME]
    cell_io.write(sheet, SPARE_CELL, [[LONG_TEXT]])
    length = sheet.range(address(CELL_BELOW))
    length.formula = f"=LEN({address(SPARE_CELL)})"
    answer("Characters of 4,000 that reach Excel", cell_io.text(length.raw_value))
    assert length.raw_value == len(LONG_TEXT)


def test_a_text_of_4000_characters_reaches_python_whole(player, answer):
    sheet = player.book.sheets[state.NAME]
    sheet.range(address(SPARE_CELL)).formula = '=REPT("0123456789",400)'
    [[found], _] = cell_io.read(sheet, SPARE_CELL, CELL_BELOW)
    answer("Characters of 4,000 that reach Python", len(cell_io.text(found)))
    assert found == LONG_TEXT


def test_the_level_list_can_be_filled_while_excel_is_set_to_r1c1(player, excel, answer):
    column = state.LIST_COLUMNS["Level"]
    with excel.in_r1c1(player.book):
        player.cell("OrderLevels").raw_value = f"State!{address((1, column), (2, column))}"
        player.run("Scene.Draw")
        length = excel.list_length(player.book.sheets["Play"], "Level")
    player.run("PressOk")
    answer("ListFillRange takes an A1 address under R1C1", "yes" if length == 2 else "no")
    assert length == 2


def test_the_banner_can_flash_in_steps_of_less_than_a_second(player, answer):
    started = time.monotonic()
    for _ in range(10):
        player.book.macro("Platform.Pause")(0.2)
    seconds = time.monotonic() - started
    answer("Ten pauses of 0.2 seconds", f"{seconds:.1f} seconds")
    assert seconds < 8, "each pause lasts a whole second"


def test_a_game_in_progress_is_saved_and_goes_on_after_reopening(player):
    player.play(FIRST_WINS)
    player.play([4, 0])
    games = player.games()
    player.close()
    assert list(Workbook(player.path).games().rows.values()) == games
    player.open()
    player.select(player.square(8))
    assert (player.first_sheet, player.board()) == ("Welcome", "O...X...X")


def test_no_failure_has_been_logged(player):
    assert player.failures() == []
