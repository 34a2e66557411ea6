from contextlib import closing
from random import Random

import pytest

from tests.classroom.pupils import found_in, write
from tictactoe.classroom.tournaments.tournament import Tournament
from tictactoe.game.rules import RULES
from tictactoe.players import limits
from tictactoe.players.base import Player, PlayerFault
from tictactoe.players.messages import Question
from tictactoe.players.process import PlayerProcess

LATE_GAME = (0, 1, 2, 4, 3, 5)


def test_the_default_limit_grows_with_the_work_of_plain_minimax_and_seconds_is_flat():
    games = (), (4,), (4, 0), LATE_GAME
    assert [limits.for_a_move("3x3", moves, None).cpu for moves in games] == [57, 8, 3, 2]
    assert limits.for_a_move("Ultimate", (), None) == (2, 6)
    assert {limits.for_a_move("3x3", moves, 0.5) for moves in games} == {(0, 0.5)}


@pytest.mark.parametrize(
    ("body", "clock_factor", "expected"),
    [
        ("time.sleep(0.4)\nreturn 8", 100, None),
        ("while True: pass", 100, r"line 3: it took over 0.1 seconds of CPU time\. Is"),
        ("time.sleep(60)", 3, r"line 3: it took over 0.3 seconds\. Is"),
        ("sum(itertools.count())", 3, r"line 3: it took over 0.3 seconds\. Is"),
    ],
)
def test_cpu_time_counts_and_the_clock_stops_what_it_cannot(
    monkeypatch, body, clock_factor, expected
):
    monkeypatch.setattr(limits, "MOVE_SECONDS", 0.1)
    monkeypatch.setattr(limits, "CLOCK_FACTOR", clock_factor)
    player = Player("mine", write("mine", body, "import itertools, time\n"))
    with closing(PlayerProcess(player, None)) as process:
        if expected:
            with pytest.raises(PlayerFault, match=expected):
                process.move(Question("3x3", LATE_GAME, 0))
        else:
            assert process.move(Question("3x3", LATE_GAME, 0)).square == 8


def test_in_a_tournament_a_player_gets_extra_time_on_the_empty_board(monkeypatch):
    monkeypatch.setattr(limits, "MOVE_SECONDS", 0.1)
    monkeypatch.setattr(limits, "CLOCK_FACTOR", 30)
    work = "end = time.process_time() + 0.2\n    while time.process_time() < end: pass"
    body = f"if len(position.free) == 9:\n    {work}\nreturn position.free[0]"
    players = found_in(write("mine", body, "import time\n"), "random").players
    contest = Tournament(players, RULES["3x3"], None)
    contest.play(1, Random(0), lambda _: None)
    assert [game.note for game in contest.played] == [""]
