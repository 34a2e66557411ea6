"""Building and renaming a record."""

from datetime import datetime

from tictactoe.match.game_state import Game
from tictactoe.match.records import Record, new_record, renamed

NOON = datetime(2026, 1, 2, 12)


def test_a_new_record_has_every_field_but_its_number():
    date, players = NOON.replace(microsecond=7), ("Ann", "Computer")
    record = new_record(Game("4x4", "Random", moves=(0, 5), helped=True), players, date)
    assert record[:13] == (
        None,
        NOON,
        *players,
        "Draw",
        2,
        "Random",
        "4x4",
        "Ann",
        "a1 b2",
        "yes",
        "",
        "",
    )


def test_renaming_changes_each_mention_of_the_player_except_against_the_new_name():
    record = Record(1, NOON, "Bob", "player 1", "player 1", started="Bob", note="Player 1")
    assert renamed(record, "Player 1", "Ann") == record._replace(player2="Ann", winner="Ann")
    assert renamed(record, "Player 1", "BOB") == record
