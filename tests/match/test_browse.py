import pytest

from harness.workbooks import HEADER_ROW, flat, play_game, read, records
from tictactoe.match.actions import Press, Select
from tictactoe.match.event import Event
from tictactoe.match.match_state import Match
from tictactoe.match.records import Record, standings
from tictactoe.workbook.layout import games


def small_board(book):
    return "".join(map(book.read, games.SMALL_SQUARES)).replace(games.FREE, ".")


def visits(book, buttons):
    return [book.press(button) or book.read("Record") for button in buttons.split()]


def test_the_buttons_stop_at_the_ends_and_a_click_selects_a_row(veteran):
    book = veteran
    assert visits(book, "Games Next Previous First Previous Next Last") == [3, 3, 2, 1, 1, 2, 3]
    book.select(HEADER_ROW + 1)
    assert (book.read("Record"), small_board(book)) == (1, "XXXOO....")
    book.select(HEADER_ROW + 9)
    assert book.read("Record") == 1


def test_replay_shows_one_more_move_each_time_and_leaves_play_alone(veteran):
    book = veteran
    book.press("First")
    boards = [book.press("Replay") or small_board(book)[:5] for _ in range(6)]
    assert boards == ["X....", "X..O.", "XX.O.", "XX.OO", "XXXOO", "X...."]
    assert flat(book) == "....X...."


def test_delete_and_clear_ask_first_and_count_again(veteran):
    book = veteran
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
    assert (records(book), read(book, "Record Played")) == ([], ("", 0))


def test_every_button_behaves_on_an_empty_sheet(book):
    for button in ("Games", "First", "Previous", "Next", "Last", "Replay", "Delete", "Clear"):
        book.press(button, answer="yes")
        assert (book.read("Record"), book.messages, small_board(book)) == ("", [], "")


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


def test_a_button_starts_from_the_selected_row_and_brings_its_record_into_view(veteran):
    veteran.press("Next", row=HEADER_ROW + 1)
    assert (veteran.read("Record"), veteran.orders.reveal) == (2, True)
    veteran.press("Delete", row=HEADER_ROW + 3)
    assert veteran.messages[-1].startswith("Delete game 3") and veteran.orders.default_no
    veteran.select(HEADER_ROW + 1)
    assert not veteran.orders.reveal


@pytest.mark.parametrize("action", [Press(Event.FIRST), Select(HEADER_ROW + 1)])
def test_the_current_record_is_followed_through_a_sort_and_its_replay_goes_on(veteran, action):
    veteran.act(action)
    veteran.rows = dict(zip(veteran.rows, reversed(veteran.rows.values()), strict=True))
    for step in (1, 2):
        veteran.press("Replay")
        assert veteran.read("RecordText").startswith(f"Replaying game 1. Move {step} of 5")


@pytest.mark.parametrize(("gone", "nearest"), [(1, 2), (2, 3), (3, 2)])
def test_a_record_that_is_rubbed_out_by_hand_gives_way_to_the_nearest(veteran, gone, nearest):
    veteran.press("Replay", row=HEADER_ROW + gone)
    del veteran.rows[HEADER_ROW + gone]
    veteran.press("Games")
    assert veteran.read("RecordText").startswith(f"Showing game {nearest}.")


def test_games_that_were_typed_in_are_counted_after_any_button_that_leads_past_them(book):
    buttons = ["OK", "Games", "Standings", "Back", "Last"]
    for number, button in enumerate(buttons, 1):
        book.rows[HEADER_ROW + number] = Record(number, "", "Player 1", "Bob", "Bob")
        book.press(button)
        assert book.read("Lost") == number


def test_the_first_look_at_games_is_at_the_last_record(veteran):
    veteran.match = Match()
    veteran.press("Games")
    assert read(veteran, "Record RecordRow") == (3, HEADER_ROW + 3) and veteran.orders.reveal


@pytest.mark.parametrize("answer", ["cancel", "yes"])
def test_delete_brings_its_record_into_view_and_clear_has_none_to_show(veteran, answer):
    for button in ("Delete", "Clear"):
        veteran.press(button, answer)
        assert veteran.orders.reveal == (button == "Delete")


def test_replay_names_each_move_up_to_the_last(veteran):
    veteran.press("First")
    said = [veteran.press("Replay") or veteran.read("RecordText") for _ in range(5)]
    moves = enumerate(zip("XOXOX", ["a1", "a2", "b1", "b2", "c1"], strict=True), 1)
    said = [text.removesuffix(" Choose Replay again to go on.") for text in said]
    assert said == [f"Replaying game 1. Move {n} of 5: {m} plays {at}." for n, (m, at) in moves]
