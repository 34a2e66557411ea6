"""Which moves the review marks, and in what words, when the test says what each is worth."""

import pytest

from tictactoe import Estimate, Position, Verdict, start
from tictactoe.game import review
from tictactoe.game.engine import Engine

FIRST = Position.empty(4)
NAMES = ["a2", "b2", "c2", "d2", "b3", "a3", "d3", "b4", "a1", "a4", "b1", "d4", "c1", "c3", "d1"]
MOVES = list(map(FIRST.grid.square, NAMES))
"""X wins with move 15. Nobody plays c4, which stands for the better move."""
EVEN, WIN, LOSS = Estimate(0, 1), Verdict("win", None), Verdict("loss", None)


@pytest.fixture
def marked(monkeypatch):
    def marked(script):
        """The script has, by a move's number, its value and that of c4. Other moves lose."""

        class Scripted(Engine):
            def analyse(self, position):
                made = 16 - len(position.free)
                played, better = script.get(made + 1, (EVEN, EVEN))
                return dict.fromkeys(position.free, LOSS) | {MOVES[made]: played, 14: better}

        engine = Scripted()
        monkeypatch.setattr(review, "engine_of", lambda *_: engine)
        return {mistake.ply: mistake.words for mistake in review.mistakes(FIRST, MOVES)}

    return marked


def falls(by):
    return Estimate(0.1 - by, 1), Estimate(0.1, 1)


def test_the_winner_is_marked_for_a_large_slip_and_the_loser_for_the_worst_three_small_ones(marked):
    winners = {1: falls(0.39), 3: falls(0.41)}
    losers = {2: falls(0.3), 4: falls(0.06), 6: falls(0.1), 8: falls(0.2), 10: falls(0.07)}
    assert list(marked(winners | losers)) == [2, 3, 6, 8, 14]
    assert list(marked({2: falls(0.04), 4: falls(0.06)})) == [4, 14]


@pytest.mark.parametrize(
    ("played", "better", "words"),
    [
        (Verdict("draw", None), WIN, "gave up a win: c4 would have won."),
        (Estimate(0.9, 1), WIN, "passed over a sure win: c4 would have won."),
        (LOSS, WIN, "loses against best play: c4 would have won."),
        (LOSS, Estimate(-0.9, 1), "loses against best play: c4 looks better."),
        (Estimate(-0.5, 1), EVEN, "looks like a mistake: c4 looks better."),
    ],
)
def test_only_what_is_proved_is_said_as_a_fact(marked, played, better, words):
    assert marked({3: (played, better)})[3] == f"Move 3, c2, {words}"


def test_the_losing_move_is_the_last_with_a_way_out_even_if_a_quick_look_liked_it(marked):
    script = {14: (LOSS, LOSS), 12: (EVEN, LOSS), 10: (Estimate(0.5, 1), EVEN)}
    assert marked(script) == {10: "Move 10, a4, loses against best play: c4 looks better."}


@pytest.mark.parametrize("name", ["3x3", "Vanishing", "Ultimate"])
def test_there_is_no_boast_before_there_has_been_a_reply(name):
    assert review.sprung_trap(start(name), []) == review.sprung_trap(start(name), [0]) == ""


def test_a_boast_names_the_bait_and_the_move_that_took_it():
    boast = review.sprung_trap(start("Vanishing"), [0, 4, 8, 2])
    assert boast == "I set a trap with c3, and c1 fell into it!"
