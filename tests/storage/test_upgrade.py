import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook
from pyopenvba import ExcelFile

from harness import proofs
from harness.players_things import add_sheet, add_table, enter, patched
from harness.workbooks import FIRST_WINS, clicks, edited, flat, play_game, read, records
from tests.sampling import sampled
from tictactoe.builder import game_sheets, vba
from tictactoe.builder.game_sheets import BUILD_PROPERTY, FORMAT_PROPERTY
from tictactoe.hosts.headless import Workbook, WorkbookError
from tictactoe.hosts.run_python import run_python
from tictactoe.match.event import Event
from tictactoe.match.records import HEADERS
from tictactoe.storage.loading import load
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.workbook.layout import FORMAT, state
from tictactoe.workbook.layout.sheets import VISIBLE
from tictactoe.xlsx.markup import comparable


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_workbook_saved_in_each_format_opens_whole_and_up_to_date(tmp_path, new_file, version):
    saved = Path(__file__).with_name(f"format{version}.xlsm")
    with Workbook(shutil.copy(saved, tmp_path)) as book:
        book.press("OK")
        book.click(0)
    assert [record.winner for record in records(book)] == ["Zoë", "Bob", "Draw"]
    assert read(book, "Name1 Name2 Colour Mode Played") == ("Zoë", "Bob", "Plum", "Two players", 3)
    assert flat(book) == "O...★...."
    assert "My_" not in str(book.messages), "a name of the game's own was taken for the player's"
    upgraded, new = (
        {key: cells for key, cells in load(each).book.names().items() if not key[0]}
        for each in (book.path, new_file)
    )
    assert upgraded == new and proofs.modules(book.path) == proofs.modules(new_file)


def test_format_3_keeps_the_settings_the_game_the_review_the_puzzles_and_a_waiting_game(tmp_path):
    """The release saved this file with Games protected, during a review, with 4x4 waiting."""
    path = Path(shutil.copy(Path(__file__).with_name("format3_busy.xlsm"), tmp_path))
    Workbook(path).save()
    match = (book := Workbook(path)).match
    picks = read(book, "Name1 Mark1 Mark2 Mode Level Starter Size Colour")
    assert picks == ("Zoë", "♥", "■", "Computer", "Beginner", "Player 2", "4x4", "Cocoa")
    assert (match.game.rules, match.game.first, match.game.moves) == ("Ultimate", 2, (61, 3, 1))
    assert (match.solved, len(match.recent_puzzles), match.is_on(Event.POP_UPS)) == (1, 2, False)
    assert flat(book) == ".♥......." and proofs.faults(path) == []
    with patched(path) as document:
        document.book.sheet("Games").put("sheetProtection")
    (book := Workbook(path)).press("Games")
    assert [(record.level, record.moves) for record in records(book)] == [
        ("Random", "b1 c3 c1 a1 b2 c2 b3"),
        ("Expert", "c3 b2 b3 a3 c2 c1"),
    ]


def test_an_older_build_is_renewed_with_its_games_its_settings_and_a_backup(played, new_file):
    with edited(played) as file:
        file.custom_doc_props[BUILD_PROPERTY].value = "older"
        file["State"].insert_rows(2)
        file["Play"]["A1"] = "an older layout"
    before = played.read_bytes()
    with Workbook(played) as book:
        assert "another version" in book.messages[0]
    assert played.with_stem("played (backup 1)").read_bytes() == before
    book = Workbook(played)
    assert (book.messages, flat(book)) == ([], "....X....")
    assert read(book, "Name2 Starter Played") == ("Bob", "Player 1", 3)
    assert (
        proofs.faults_of_ours(played) == []
        and proofs.parts(played)[vba.PART] == proofs.parts(new_file)[vba.PART]
    )


@pytest.mark.parametrize("sheet", sampled(["State", "Play", "Standings", "xlwings.conf"]))
def test_a_lost_sheet_of_ours_comes_back(played, sheet):
    with edited(played) as file:
        del file[sheet]
    book = Workbook(played)
    book.pick("Mode", "Two players")
    play_game(book)
    assert f"lost its {sheet} sheet" in book.messages[0] and len(records(Workbook(played))) == 4


def test_controls_that_another_program_has_dropped_come_back(played):
    assert not WorkbookFile(played).changed
    with patched(played) as document:
        document.book.sheet("Play").put("controls")
    Workbook(played).save()
    assert load(played).book.sheet("Play").all("controls") and proofs.faults(played) == []


def test_a_newer_format_is_refused_untouched(played):
    with edited(played) as file:
        file.custom_doc_props[FORMAT_PROPERTY].value = FORMAT + 1
    before = played.read_bytes()
    with pytest.raises(WorkbookError, match="Update tictactoe"):
        Workbook(played)
    assert played.read_bytes() == before


def test_no_address_that_python_or_the_vba_uses_has_moved_within_this_format():
    def places(book):
        """A sheet is cut into rows and columns wherever a panel has an edge."""
        pages = [book.sheet(sheet.name) for sheet in VISIBLE]
        return (
            {key: cells for key, cells in book.names().items() if not key[0]},
            [[*map(comparable, page.all("mergeCells"))] for page in pages],
            [len(page.listed("cols")) for page in pages],
        )

    saved = load(Path(__file__).with_name(f"format{FORMAT}.xlsm"))
    advice = "Cells have been added or moved. Add a format, as docs/architecture.md describes."
    assert places(saved.book) == places(game_sheets.new_book()), advice
    for setting, column in state.LIST_COLUMNS.items():
        assert saved.document.read(state.NAME, (1, column), (1, column)) == [
            [state.LISTS[setting][0]]
        ]


def test_format_1_keeps_its_picks_though_the_lists_have_changed_and_gains_helped(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("format1.xlsm"), tmp_path))
    with patched(path) as document:
        enter(document, "State", B6=4.0)  # Random was the fourth level, and is now the first.
        enter(document, "Games", K8="Notes", K9="close")
    with Workbook(path) as book:
        book.press("Hint")
        book.press("New game")
        book.press("Hint")
        clicks(book, FIRST_WINS)
    page = load_workbook(path)["Games"]
    assert (book.read("Level"), page["K9"].value, page["L8"].value, page["L12"].value) == (
        "Random",
        "close",
        "Helped",
        "yes",
    )
    assert proofs.faults(path) == []


def test_a_players_name_that_a_new_format_needs_makes_way_and_their_formulas_follow(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("format1.xlsm"), tmp_path))
    with patched(path) as document:
        add_sheet(document, rows="<row><c><f>STREAK+SUM(Solved[Winner])+Played</f></c></row>")
        add_table(document, name="Solved", headers=HEADERS[:10])
        document.book.define({("", "streak"): "Standings!$F$9", ("", "My_Streak"): "streak*2"})
    with Workbook(path) as book:
        assert "your streak is now My__streak, and your Solved is now My_Solved" in book.messages[0]
    file = load_workbook(path)
    names = {name: defined.attr_text for name, defined in file.defined_names.items()}
    assert file["Mine"]["A1"].value == "=My__streak+SUM(My_Solved[Winner])+Played"
    assert (names["My__streak"], names["My_Streak"]) == ("'Old Standings'!$F$9", "My__streak*2")
    assert "streak" not in names and list(file["Games"].tables) == ["My_Solved"]


def test_a_players_module_whose_name_the_game_now_needs_is_renamed_with_its_code(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("format3.xlsm"), tmp_path))
    with ExcelFile(path) as file:
        file.vba_project().add_module("failures", "Sub CountLosses()\r\nEnd Sub\r\n")
        file.save()
    with Workbook(path) as book:
        assert "yours is now My_failures" in book.messages[0]
    modules = proofs.modules(path)
    assert "CountLosses" in modules["My_failures"] and "CountLosses" not in modules["Failures"]
    assert proofs.faults(path) == []


def test_an_upgrade_says_that_the_signature_of_the_macros_is_gone(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("format1.xlsm"), tmp_path))
    with patched(path) as document:
        signed = vba.PART, f"{vba.RELATION}Signature", "xl/vbaProjectSignature.bin"
        document.book.package.add(*signed, b"?", "application/vnd.ms-office.vbaProjectSignature")
    with Workbook(path) as book:
        assert "signature is gone" in book.messages[0] and "backup 1" in book.messages[0]
    assert not [part for part in proofs.parts(path) if "Signature" in part]


def test_a_game_on_a_larger_board_goes_on_and_a_side_that_waited_for_ok_counts(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("format2.xlsm"), tmp_path))
    with patched(path) as document:
        keys = list(values := document.keyed_values("State"))
        settings = values["KeptSettings"].replace("3x3", "4x4").replace('"X"', '"O"')
        game = '{"size": 4, "level": "", "first": 2, "moves": [15, 5]}'
        new = {"KeptGame": game, "KeptSettings": settings, "SizePick": 2.0, "SidePick": 2.0}
        enter(document, "State", **{f"B{keys.index(key) + 1}": new[key] for key in new})
    (book := Workbook(path)).click(0)
    assert flat(book) == "X....O.........X"


@pytest.mark.parametrize("version", range(1, FORMAT))
def test_an_older_workbook_opened_by_double_click_is_told_how_to_upgrade(version):
    document = load(Path(__file__).with_name(f"format{version}.xlsm")).document
    before, answers = document.book.content(), []
    document.macros["Bridge.Done"] = lambda request, problem: answers.append(problem)
    run_python(document, 1, 0, 1)
    assert 'run "tictactoe play" on it to upgrade it' in answers[0]
    assert document.book.content() == before


def test_a_game_that_was_waiting_in_format_1_is_recorded(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("format1.xlsm"), tmp_path))
    game = '[null, "2026-01-02T03:04:05", "Eve", "Max", "Eve", 5, "", "3x3", "Eve", "a1"]'
    with patched(path) as document:
        count = document.book.names()["", "WaitingGames"].partition("!")[2].replace("$", "")
        enter(document, "State", C1=game, **{count: 1.0})
    (book := Workbook(path)).press("OK")
    assert (records(book)[-1].winner, records(book)[-1].date.day) == ("Eve", 2)


def test_a_new_format_without_its_migration_names_the_file_to_add(path, monkeypatch):
    for module in ("upgrade", "migrations"):
        monkeypatch.setattr(f"tictactoe.storage.{module}.FORMAT", FORMAT + 1)
    with pytest.raises(ValueError, match=rf"Add the file storage/migrations/format{FORMAT}\.py"):
        Workbook(path)
