"""What the levels and the hint say on Ultimate, word for word."""

import re
from random import Random

import pytest

from tests.game.ultimate.positions import after, set_up
from tictactoe import choose
from tictactoe.game import levels
from tictactoe.game.ultimate import engine, explanations
from tictactoe.game.ultimate.search import best_move
from tictactoe.game.values import Estimate

TWO_WON = {0: "XXX......", 4: "XXX......"}


@pytest.mark.parametrize(
    ("moves", "name", "reason", "advice"),
    [
        (
            "",
            "e5",
            "Played e5, which looked best.",
            "e5 looks best. It sends them to the centre board.",
        ),
        (
            "b1 d1",
            "c1",
            "Made two in a row at c1, which looked best.",
            "c1 looks best, and makes two in a row. It sends them to the top right board.",
        ),
        (
            "b1 d1 c1 g1",
            "a1",
            "Won a board at a1, which looked best.",
            "a1 looks best, and wins a board. They may play in any open board.",
        ),
        (
            "b1 d1 c1 h2 d4",
            "a1",
            "Blocked your line at a1, which looked best.",
            "a1 looks best, and blocks a line. It sends them to the top left board.",
        ),
    ],
)
def test_a_move_is_told_by_its_deed_and_where_it_sends(moves, name, reason, advice):
    position = after(moves)
    square = position.grid.square(name)
    assert explanations.searched_reason(position, square, Estimate(0, 1)) == reason
    assert explanations.hint(position, square, Estimate(0, 1)) == advice


def test_a_reason_says_where_it_sends_you_once_the_position_no_longer_does():
    position = after("b1 d1 c1 h2 d4 b2 e4")
    reason = explanations.searched_reason(position, position.grid.square("e2"), Estimate(0, 1))
    assert reason.endswith("which looked best. That sends you to the centre board.")


@pytest.mark.parametrize("level", ["Beginner", "Classic", "Advanced", "Expert"])
def test_a_level_and_the_hint_name_the_move_that_wins_the_game(level):
    position = set_up(TWO_WON | {8: "XX......."}, last="f6")
    assert choose(position, level) == (62, "Won a third board in a row at i7.")
    assert levels.hint(position) == (62, "i7 wins the game.")


def test_a_win_that_is_proved_is_announced():
    full = dict.fromkeys((1, 2, 3, 5, 6), "XOXXOOOXX")
    position = set_up(TWO_WON | full | {7: "OX.XOO.OX", 8: "XX.X....."}, last="b3")
    for level in ("advanced", "expert"):
        assert choose(position, level).reason.endswith(", which forces a win.")
    assert re.match(r"\w\d forces a win\. (It sends them|They may)", levels.hint(position).reason)


def test_the_hint_searches_and_follows_its_seed(monkeypatch):
    monkeypatch.setattr(engine, "EXPERT", 200)
    position = after("e5")
    for seed in range(3):
        square, words = levels.hint(position, Random(seed))
        assert square == best_move(position, 200, Random(seed))[0] and "looks best" in words


def test_when_nobody_can_win_any_more_the_hint_says_so():
    boards = dict.fromkeys((1, 3, 4, 8), "OOO......") | dict.fromkeys((0, 2, 5, 7), "XXX......")
    position = set_up(boards, last="a3")
    square, words = levels.hint(position)
    assert square in position.free and words.endswith("With best play, the game is a draw.")


def test_beginner_says_that_it_won_a_board_or_else_that_it_played_at_random():
    rng, position, said = Random(1), after(""), set()
    while not position.outcome():
        square, reason = choose(position, "beginner", rng)
        before, position = position, position.play(square)
        has_won_a_board = position.large.count(before.turn) > before.large.count(before.turn)
        assert reason.startswith("Won") == has_won_a_board
        said.add(reason.replace(position.grid.name(square), "@"))
    assert said == {"Picked @ at random.", "Won a board at @.", "Won a third board in a row at @."}


def test_classic_does_not_claim_that_its_loose_choice_looked_best():
    assert ", which looked good." in choose(after("e5"), "classic").reason


def test_with_its_remark_the_computer_says_only_once_where_to_play_next():
    rng, position = Random(1), after("")
    while True:
        square, reason = choose(position, "classic", rng)
        position = position.play(square)
        if position.outcome():
            break
        said = f"{levels.in_first_person(reason)} {position.remark}"
        assert len(re.findall("sends you|next move is in|any open board", said)) == 1, said
