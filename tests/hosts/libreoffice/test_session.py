"""The real workbook in LibreOffice, played with a real mouse and keyboard."""

import os
import signal
import sys
from datetime import date
from pathlib import Path

import pytest
from openpyxl import load_workbook

from harness import desktop, proofs
from harness.desktop import until
from harness.players_things import add_everything, add_table, enter, patched, text_of
from harness.workbooks import FIRST_WINS, HEADER_ROW, edited, flat, read, records
from tests.commands import tictactoe
from tictactoe.hosts.headless import Workbook
from tictactoe.workbook.layout import state, tree
from tictactoe.workbook.layout.palette import GOLD
from tictactoe.workbook.layout.tree_plan import Plan
from tictactoe.xlsx.markup import change

BREAK_THE_WIN_LINE = """
from tictactoe.hosts.libreoffice import office
assert not office.obstacle()
from tictactoe.hosts.libreoffice import adapt
def replace_and_break(model, replace=adapt.replace_modules):
    replace(model)
    library = model.BasicLibraries.getByName("VBAProject")
    code, line = library.getByName("Platform"), "    Const UNITS"
    library.replaceByName("Platform", code.replace(line, f"    Err.Raise 1004\\n{line}"))
adapt.replace_modules = replace_and_break
"""


def assert_all_has_ended(player):
    assert player.process.wait(40) == 0, player.process.stdout.read()
    until(lambda: not desktop.processes_in(player.scratch))
    assert list(player.scratch.glob("tictactoe-*/")) == []


def test_from_welcome_through_a_game_against_the_computer_to_quit(start, path):
    player = start(path)
    assert player.sheet == "Welcome"
    player.tap(player.shape("SideO"))
    until(lambda: int(player.read("SidePick")) == 2)
    player.press("OK")
    assert (player.dismiss(), player.sheet) == ("You go first this time.", "Play")
    player.pick("Level", "Advanced")

    player.click(4, times=2)
    assert (player.board()[4], player.read("TotalMoves")) == ("O", 2)
    player.x("key", *["Down", "Right"] * 20, "Tab", "End", "ctrl+z", "Escape")
    player.press("Hint")
    assert player.read("TotalMoves") == 2 and player.read("Status").startswith("Hint: ")

    while not player.read("Banner"):
        player.click(next(s for s in (1, 3, 5, 7, 0, 2, 6, 8) if player.board()[s] == "."))
    until(lambda: player.shape("Flash").Visible)
    assert player.dismiss() == f"Computer wins in {player.read('TotalMoves')} moves."
    assert (len(player.shown_lines()), player.shape("Flash").Visible) == (1, False)
    assert [record[2:5] for record in records(Workbook(path))] == [
        ("Player 1", "Computer", "Computer")
    ]

    player.press("Quit")
    assert player.dismiss("Escape").startswith("Close Tic-Tac-Toe?")
    player.press("Undo")
    assert (player.read("Banner"), player.shown_lines()) == ("", [])
    player.press("Quit")
    player.dismiss("alt+y")
    assert_all_has_ended(player)
    book = Workbook(path)
    assert (read(book, "Mark1 Level Lost"), book.messages) == (("O", "Advanced", 1), [])
    assert proofs.faults(path) == []


@pytest.mark.long
def test_two_players_use_every_combo_box_and_close_the_window(start, path):
    player = start(path)
    player.press("OK")
    player.dismiss()
    picks = {"Starter": "Player 1", "Mode": "Two players", "Size": "4x4", "Colour": "Ocean"}
    picks |= {"Mark2": "★", "Mark1": "♥"}  # The arrow keys pass the other's mark, which stays.
    for control, caption in picks.items():
        player.pick(control, caption)
    assert not player.shape("Level").Visible
    player.type(2, "draw")
    assert player.read("Name2") == "" and "Pick another name" in player.read("Status")
    player.type(1, "=1+1", enter=False)
    player.x("key", "Tab")
    until(lambda: player.is_in("Name2"))
    player.x("type", "007")
    player.click(0, size=4)
    assert player.board(4)[0] == "♥"
    for square in (4, 1, 5, 2, 6, 3):
        player.click(square, size=4)
    assert (player.dismiss(), player.shown_lines()) == ("=1+1 wins in 7 moves.", ["LineAcross"])

    player.press("New game")
    player.click(5, size=4)
    player.type(2, "Bob", enter=False)
    player.x("key", "alt+F4")
    assert_all_has_ended(player)
    book = Workbook(path)
    assert records(book)[0][2:8] == ("=1+1", "007", "=1+1", 7, "", "4x4")
    assert {control: book.read(control) for control in picks} == picks
    assert (flat(book), book.read("Name2")) == (".....♥..........", "Bob")


@pytest.mark.long
def test_records_and_the_tree_beside_another_libreoffice_then_ctrl_c(start, played, path):
    with edited(played) as file:
        file.create_sheet("Mine")["A1"] = "=Played*2"
        file["Games"].cell(HEADER_ROW + 4, 1, "a note")
    other, player = start(path), start(played)
    player.press("OK")
    player.press("Tree")
    assert player.sheet == "Tree"
    row, column = tree.on_sheet(Plan(3).board(0, 0, 8))
    board = player.view.ActiveSheet.getCellByPosition(column - 1, row - 1)
    player.answered(lambda: player.tap(board))
    player.press("Prune")
    assert player.read("TreeMoves") == "a1" and player.shape("btnPruneOn").Visible
    player.press("Up")
    assert player.read("TreeMoves") == ""
    player.press("Back")
    player.press("New game")
    for square in FIRST_WINS:
        player.click(square)
    player.dismiss()

    player.press("Games")
    player.answered(
        lambda: player.tap(player.view.ActiveSheet.getCellByPosition(0, HEADER_ROW + 1))
    )
    assert player.read("Record") == 2
    player.press("Previous")
    player.press("Replay")
    assert "game 1" in player.read("RecordText") and "Move 1 of 5" in player.read("RecordText")
    player.press("Delete")
    player.dismiss("alt+y")
    until(lambda: records(Workbook(played))[0].number == 2)
    player.press("Standings")
    player.press("Back")
    player.press("New game")
    player.click(8)

    player.process.send_signal(signal.SIGINT)
    assert_all_has_ended(player)
    assert other.process.poll() is None and other.read("MovesLeft") == 9
    book, file = Workbook(played), load_workbook(played)
    assert ([record.number for record in records(book)], flat(book)) == ([2, 3, 4], "........X")
    assert (file["Mine"]["A1"].value, list(book.games().strays)) == ("=Played*2", [HEADER_ROW + 4])
    assert proofs.faults_of_ours(played) == []
    assert list(played.parent.glob("*backup*")) == []


def test_if_libreoffice_dies_the_game_says_so_and_ends(start, played):
    player = start(played)
    player.press("OK")
    for pid in desktop.processes_in(player.scratch):
        os.kill(pid, signal.SIGKILL)
    assert player.process.wait(40) == 1 and "LibreOffice stopped" in player.process.stdout.read()
    assert len(records(Workbook(played))) == 3


@pytest.mark.long
def test_a_file_that_turns_read_only_is_reported_and_no_game_is_lost(start, played):
    player = start(played)
    player.press("OK")
    played.chmod(0o444)
    player.click(0)
    player.x("key", "alt+F4")
    player.dismiss()
    player.x("key", "alt+F4")
    assert_all_has_ended(player)
    assert flat(Workbook(played.with_stem("played (rescued 1)"))) == "O...X...."
    assert "is read-only" in player.process.stdout.read()


@pytest.mark.long
def test_a_session_leaves_the_players_parts_and_grows_their_table_and_total(start, played):
    theirs = add_everything(played)
    with patched(played) as document:
        add_table(document)
        enter(document, "Games", F13="=ROUND(SUM(F9:F11),0)")
        document.book.set_tabs(
            [
                change(t, name="STANDINGS") if k == "standings" else t
                for k, t in document.book.tabs.items()
            ]
        )
        document.book.outline.change("workbookPr", date1904=1)
    player = start(played)
    player.press("OK")
    games = player.model.Sheets.getByName("Games")
    player.press("New game")
    for square in FIRST_WINS:
        player.click(square)
    player.dismiss()
    assert games.getCellRangeByName("F13").Value == 25
    assert games.getCellRangeByName("B12").String.startswith(str(date.today().year))
    player.x("key", "alt+F4")
    assert_all_has_ended(player)
    page = load_workbook(played)["Games"]
    assert theirs.items() <= proofs.parts(played).items() and proofs.faults(played) == []
    assert (page["F13"].value, page["B12"].value.year) == (
        "=ROUND(SUM(F9:F12),0)",
        date.today().year,
    )
    assert page.tables["Results"].ref[-2:] == "12" and "Medium7" in text_of(played, "tables/")
    assert list(played.parent.iterdir()) == [played]


@pytest.mark.long
def test_what_the_player_edits_is_kept_and_ctrl_z_works_on_games(start, played):
    theirs = add_everything(played)
    player = start(played)
    player.press("OK")
    assert not player.view.ColumnRowHeaders
    player.press("Games")
    games = player.view.ActiveSheet
    player.view.select(games.getCellRangeByName("A9:J11"))
    player.x("key", "Delete")
    until(lambda: not games.getCellRangeByName("C9").String)
    player.x("key", "ctrl+z")
    until(lambda: games.getCellRangeByName("C9").String == "Ann")
    assert not player.view.ColumnRowHeaders

    games.getCellRangeByName("R9").String, games.getCellRangeByName("R9").CharWeight = "007", 150
    games.Annotations.insertNew(games.getCellRangeByName("C10").CellAddress, "What a game")
    box = sys.modules["uno"].createUnoStruct("com.sun.star.awt.Rectangle", 900, 9000, 9000, 5000)
    games.Charts.addNewByName(
        "Lengths", box, (games.getCellRangeByName("F8:F11").RangeAddress,), True, False
    )
    player.model.Sheets.insertNewByName("New", 9)
    player.model.Sheets.getByName("New").getCellRangeByName("B2").Formula = "=SUM(Games.F9:F11)"
    player.x("key", "alt+F4")
    assert_all_has_ended(player)
    file = load_workbook(played)
    page = file["Games"]
    assert (page["R9"].value, page["R9"].font.b, page["C10"].comment.text) == (
        "007",
        True,
        "What a game",
    )
    assert (len(page._charts), file["New"]["B2"].value) == (1, "=SUM(Games!F9:F11)")
    assert theirs.items() <= proofs.parts(played).items() and len(records(Workbook(played))) == 3
    assert proofs.faults(played) == []


@pytest.mark.long
def test_a_chart_that_another_program_drew_can_be_moved_and_stays_as_it_was(start, played):
    charts = {name: xml for name, xml in add_everything(played).items() if "charts/" in name}
    player = start(played)
    chart = player.model.Sheets.getByName("Mine").DrawPage.getByIndex(0)
    chart.Position = sys.modules["uno"].createUnoStruct("com.sun.star.awt.Point", 0, 0)
    player.x("key", "alt+F4")
    assert_all_has_ended(player)
    assert [c.anchor._from.row for c in load_workbook(played)["Mine"]._charts] == [0]
    assert charts.items() <= proofs.parts(played).items() and proofs.faults(played) == []


@pytest.mark.long
def test_the_win_line_lies_on_its_squares_after_changes_of_size_and_zoom(start, played):
    player = start(played)
    player.press("OK")
    for size, zoom, squares in ((4, 0, (0, 4, 1, 5, 2, 6, 3)), (5, 70, (4, 0, 8, 1, 12, 2, 16))):
        player.pick("Size", f"{size}x{size}")
        player.press("New game")
        until(lambda size=size: player.read("OrderBoard") == f"Board{size}")
        player.view.ZoomValue = zoom or player.view.ZoomValue
        for square in squares:
            player.click(square, size)
        player.dismiss()
        for square, is_crossed in ((squares[0], True), (squares[-1], True), (squares[1], False)):
            cells = player.square(square, size=size)
            drawn_width = cells.Size.Width / 1.03  # See COLUMN_SCALE in Platform.bas.
            assert drawn_width == pytest.approx(cells.Size.Height, rel=0.03)
            x, y = player.point(cells)
            until(
                lambda x=x, y=y, c=is_crossed: (
                    (GOLD in {player.colour_at(x, y + d) for d in (-2, 0, 2)}) == c
                )
            )


@pytest.mark.long
def test_a_pupils_player_can_be_picked_and_a_german_general_format_still_gets_a_date(start, path):
    (folder := Path(os.environ["TICTACTOE_PLAYERS"])).mkdir()
    (folder / "last.py").write_text("def move(position): return position.free[-1]")
    with Workbook(path) as book:
        book.pick("Starter", "Player 1")
    player = start(path)
    player.press("OK")
    player.pick("Level", "last", among=(*state.LISTS["Level"], "last"))
    german = sys.modules["uno"].createUnoStruct("com.sun.star.lang.Locale", "de", "DE", "")
    dates = player.model.Sheets.getByName("Games").getCellRangeByName("B9:B99")
    dates.NumberFormat = player.model.NumberFormats.getStandardIndex(german)
    for square in (0, 1, 2):
        player.click(square)
    player.dismiss()
    assert player.board() == "XXX....OO" and records(Workbook(path))[0].level == "last"
    assert dates.getCellByPosition(0, 0).String.startswith(f"{date.today().year}-")


@pytest.mark.long
def test_the_tree_tab_and_both_ways_back_keep_the_place_in_a_game_that_is_reviewed(start, played):
    player = start(played)
    for button in ("OK", "Games", "Review", "Next move", "Next move"):
        player.press(button)
    for way_back in (lambda: player.press("Back"), lambda: player.tab("Play")):
        player.tab("Tree")
        row, column = tree.on_sheet(Plan(3).top_board)
        top = player.view.ActiveSheet.getCellRangeByPosition(
            column - 1, row - 1, column + 1, row - 1
        )
        assert top.DataArray == (("X", "O", ""),)
        way_back()
        assert (player.sheet, player.board()) == ("Play", "XO.......")
    player.press("Back")
    assert player.board() == "....X...."


@pytest.mark.long
def test_a_game_is_recorded_although_drawing_fails_and_doctor_prints_the_failure(start, path):
    with Workbook(path) as book:
        book.pick("Starter", "Player 1")
        book.pick("Level", "Advanced")
    player = start(path, prelude=BREAK_THE_WIN_LINE, may_fail=True)
    player.press("OK")
    while not player.read("Banner"):
        player.click(next(s for s in (1, 3, 5, 7, 0, 2, 6, 8) if player.board()[s] == "."))
    player.dismiss()
    player.press("Quit")
    player.dismiss("alt+y")
    assert_all_has_ended(player)
    assert [record.winner for record in records(Workbook(path))] == ["Computer"]
    assert "PlaceLines | error 1004" in tictactoe("doctor", str(path))[1]
