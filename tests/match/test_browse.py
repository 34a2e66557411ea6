import pytest
from openpyxl import load_workbook

from tests.workbooks import HEADER_ROW, edited, flat, play_game, read, records
from tictactoe.hosts.headless import Workbook
from tictactoe.match.records import Record, standings
from tictactoe.workbook.layout import games


def small_board(book):
    return "".join(map(book.read, games.SMALL_SQUARES)).replace(games.FREE, ".")


def visits(book, buttons):
    return [book.press(button) or book.read("Record") for button in buttons.split()]


def test_the_buttons_stop_at_the_ends_and_a_click_selects_a_row(played):
    book = Workbook(played)
    assert visits(book, "Report Next Previous First Previous Next Last") == [3, 3, 2, 1, 1, 2, 3]
    book.select(HEADER_ROW + 1)
    assert (book.read("Record"), small_board(book)) == (1, "XXXOO....")
    book.select(HEADER_ROW + 9)
    assert book.read("Record") == 1


def test_the_buttons_follow_the_order_of_a_sorted_sheet(played):
    with edited(played) as file:
        page = file["Games"]
        page.move_range(f"A{HEADER_ROW + 1}:J{HEADER_ROW + 1}", rows=3)
        page.move_range(f"A{HEADER_ROW + 2}:J{HEADER_ROW + 4}", rows=-1)
    assert visits(Workbook(played), "Report Next First Next Last") == [3, 1, 2, 3, 1]


def test_replay_shows_one_more_move_each_time_and_leaves_play_alone(played):
    book = Workbook(played)
    book.press("First")
    boards = [book.press("Replay") or small_board(book)[:5] for _ in range(6)]
    assert boards == ["X....", "X..O.", "XX.O.", "XX.OO", "XXXOO", "X...."]
    assert flat(book) == "....X...."


def test_delete_and_clear_ask_first_and_count_again(played):
    book = Workbook(played)
    book.press("First")
    for answer in ("cancel", "no", "yes"):
        assert len(records(book)) == 3
        book.press("Delete", answer=answer)
    assert book.messages == ["Delete game 1, Ann against Bob? This cannot be undone."] * 3
    assert read(book, "Record Played Won") == (2, 2, 0)
    play_game(book)
    assert [record.number for record in records(book)] == [2, 3, 4]
    book.press("Clear", answer="no")
    assert len(records(book)) == 3
    book.press("Clear", answer="yes")
    assert (records(Workbook(played)), read(book, "Record Played")) == ([], ("", 0))
    assert load_workbook(played)["Standings"]["B6"].value is None


def test_every_button_behaves_on_an_empty_sheet(book):
    for button in ("Report", "First", "Previous", "Next", "Last", "Replay", "Delete", "Clear"):
        book.press(button, answer="yes")
        assert (book.read("Record"), book.messages, small_board(book)) == ("", [], "")


def test_the_standings_sheet_has_a_row_for_each_player(played_file):
    rows = [row[1:] for row in load_workbook(played_file)["Standings"].values][-3:]
    assert rows[0] == ("Player", "Played", "Won", "Lost", "Drawn")
    assert rows[1:] == [("Ann", 3, 1, 1, 1), ("Bob", 3, 1, 1, 1)]


@pytest.mark.parametrize(
    ("one", "other"), [("Ann", "ANN"), ("Zoë", "ZOE\u0308"), ("Weiß", "WEISS")]
)
def test_standings_join_spellings_of_a_name_and_split_the_computer_by_level(one, other):
    def game(name, winner, level):
        return Record(1, "", name, "Computer", winner, 5, level, "", "", "")

    assert standings([game(one, one, "Random"), game(other, "Computer", "advanced")]) == [
        ("Computer (Advanced)", (1, 1, 0, 0)),
        (one, (2, 1, 1, 0)),
        ("Computer (Random)", (1, 0, 1, 0)),
    ]
