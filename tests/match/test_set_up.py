"""Practising from a position that is typed."""

import pytest

from harness.workbooks import clicks, flat, records
from tictactoe import Position
from tictactoe.hosts.headless import Workbook


@pytest.fixture
def real(path):
    return Workbook(path, seed=1)


@pytest.mark.parametrize(
    "typed", ["X../.O./..X", "x.../.o../..../....", "XO.../...../...../...../....X"]
)
def test_the_board_shows_the_position_as_typed_and_the_coach_works_there(real, typed):
    position = Position.parse(typed)
    real.pick("Mark1", "★")
    real.type("Command", f"position {typed}")
    assert flat(real) == typed.upper().replace("/", "")
    assert real.read("Status").startswith(f"Player 1 is {position.turn}.")
    real.press("Hint")
    real.press("Values")
    real.press("Tree")
    assert {label.square for label in real.match.labels} == set(position.free)
    assert {branch.square for branch in real.match.tree.branches} <= set(position.free)
    real.click(hint := real.match.hint)
    assert flat(real)[hint] == position.turn and real.read("TotalMoves") == 2


def test_it_is_not_recorded_and_undo_brings_the_earlier_game_back(real):
    real.type("Command", "two players")
    real.click(4)
    before = flat(real)
    real.type("Command", "position XX./OO./X..")
    clicks(real, [5])
    assert real.read("Banner") == "Player 1 WINS !!!" and records(real) == []
    real.type("Command", "review")
    assert flat(real) == "XX.OO.X.."
    for button in ("Back", "Undo", "Undo"):
        real.press(button)
    assert flat(real) == before


def test_it_survives_autocorrect_and_a_save(real):
    real.type("Command", "Position X.. / … / ..O")
    real.save()
    again = Workbook(real.path)
    again.press("OK")
    assert flat(again) == "X.......O"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("XXX/X../...", "X has too many marks: X has 4 and O has 0."),
        ("XXX/OO./...", "The game is over: X has won."),
        ("X../.O.", "A board has 9, 16 or 25 squares, not 6."),
        ("", "Try XO./.X./..."),
    ],
)
def test_an_impossible_position_changes_nothing_and_status_says_why(real, typed, why):
    real.click(4)
    before = real.match.game
    real.type("Command", f"position {typed}")
    assert why in real.read("Status") and real.match.game == before


def test_a_pupils_player_is_given_the_position(real, tmp_path):
    (tmp_path / "players").mkdir()
    code = "def move(position):\n    return position.free[0]"
    (tmp_path / "players" / "first.py").write_text(code)
    real.press("OK")
    real.pick("Level", "first")
    real.type("Command", "position XO./.X./...")
    real.click(8)
    assert flat(real) == "XOX.X...O"


@pytest.mark.parametrize("moves", [[], [4]])
def test_a_game_that_is_left_to_study_a_position_comes_back_as_helped(real, moves):
    real.type("Command", "two players")
    clicks(real, moves)
    real.type("Command", "position .../.X./...")
    real.press("Hint")
    real.press("Undo")
    assert (real.match.game.moves, real.match.game.helped) == (tuple(moves), bool(moves))
