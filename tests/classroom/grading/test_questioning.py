"""Which positions a player is asked about again, and when the asking is given up."""

from itertools import cycle

import pytest

from tictactoe.classroom.grading.questioning import MOST_STOPS, POSITIONS, ask_file
from tictactoe.players import checks, limits
from tictactoe.players.messages import Reply

STEADY = Reply([8])
RANDOM = STEADY._replace(used_random=True)
GONE = Reply(has_ended=True, fault="gone")


class Scripted:
    """It stands in for a player's process, and answers by the moves that have been made."""

    def __init__(self, reply_to):
        self.reply_to, self.asked, self.shares = reply_to, [], []
        self.found = {POSITIONS[p]: r for p, r in ask_file(self, self.shares.append).items()}

    def ask(self, questions):
        for question in questions:
            self.asked.append(question)
            yield self.reply_to(question.moves)


@pytest.mark.parametrize(
    ("at_the_start", "varies", "again"),
    [
        (STEADY, False, 0),
        (RANDOM._replace(squares=[0, 1]), True, 0),
        (STEADY._replace(squares=[0, 1]), True, 4520),
        (STEADY._replace(fault="oops"), True, 4520),
        (RANDOM._replace(fault="oops"), True, 4520),
        (STEADY._replace(squares=[], fault="oops"), False, 0),
    ],
)
def test_it_is_asked_again_wherever_chance_may_have_hidden_something(at_the_start, varies, again):
    player = Scripted(lambda moves: {0: at_the_start, 1: RANDOM}.get(len(moves), STEADY))
    assert [question.is_thorough for question in player.asked] == [False] * 4520 + [True] * again
    assert player.found[()].varies == varies and sum(player.shares) == pytest.approx(1)


def test_each_question_has_a_seed_of_its_own_and_every_player_gets_the_same():
    one, other = (Scripted(lambda _: STEADY).asked for _ in range(2))
    assert one == other and len({question.seed for question in one}) == 4520


def test_a_player_that_hangs_everywhere_is_given_up_within_a_minute_on_the_clock():
    player = Scripted(lambda _: Reply(has_ended=True, time_out="It hangs."))
    waits = [limits.for_a_move("3x3", question.moves, None).clock for question in player.asked]
    assert 0 < sum(waits) + len(checks.FUNCTIONS) * limits.FOR_A_CHECK.clock < 45
    assert sum(player.shares) == pytest.approx(1)


def test_scattered_stops_end_the_asking_for_that_number_of_marks_only():
    replies = cycle([STEADY, GONE, GONE])
    found = Scripted(lambda moves: next(replies) if len(moves) == 4 else STEADY).found
    assert [answers.fault for answers in found.values()].count("gone") == MOST_STOPS
    assert {len(moves) for moves, answers in found.items() if not answers.squares} == {4}
