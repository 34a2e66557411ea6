"""How questions are put to a player in its own process."""

import subprocess
import time
from contextlib import ExitStack, closing
from itertools import pairwise
from pathlib import Path
from unittest import mock

import pytest

from tests.classroom.pupils import found_in, save, write
from tictactoe.players.base import Player, PlayerFault
from tictactoe.players.messages import Question
from tictactoe.players.process import PlayerProcess

TOP = "import os, random, sys, time\nasked = 0\nat_first = random.random()\n"
COUNTING = "global asked\nasked += 1\n{}\nreturn {}, str(asked)"
"""A body whose reason is how often it has been asked."""
EMPTY = Question("3x3", (), seed=1)
TWO_FREE = Question("3x3", (0, 1, 2, 4, 3, 5, 7), seed=1, tries=20)


@pytest.fixture
def running():
    def running(body, seconds=20):
        player = Player("mine", write("mine", body, TOP))
        return stack.enter_context(closing(PlayerProcess(player, seconds)))

    with ExitStack() as stack:
        yield running


@pytest.mark.parametrize(
    ("first", "answer", "is_thorough", "times", "squares", "used_random"),
    [
        ("time.sleep(0.05)", "6", False, 1, [6], False),
        ("time.sleep(0.05); random.random()", "6", False, 20, [6], True),
        ("random.random()", "8 if asked == 3 else 6", False, 3, [6, 8], True),
        ("", "6", True, 20, [6], False),
    ],
)
def test_a_player_is_asked_again_for_as_long_as_another_move_may_come(
    running, first, answer, is_thorough, times, squares, used_random
):
    process = running(COUNTING.format(first, answer))
    [reply] = process.ask([TWO_FREE._replace(is_thorough=is_thorough)])
    assert reply[:4] == (squares, str(times), "", used_random)


def test_a_quick_player_is_asked_twice_in_case_its_chance_is_its_own(running):
    replies = running(COUNTING.format("", "6")).ask([TWO_FREE] * 20)
    counts = [0, *(int(reply.reason) for reply in replies)]
    assert max(after - before for before, after in pairwise(counts)) == 2


def test_the_same_question_gets_the_same_answer_from_a_new_process(running):
    body = "return 4, f'{random.random()} {at_first} {hash(\"a name\")}'"
    one, other = running(body), running(body)
    assert one.move(EMPTY) == other.move(EMPTY) != one.move(EMPTY._replace(seed=2))


def test_a_level_follows_the_seed_too():
    questions = [EMPTY._replace(seed=seed) for seed in range(8)]
    with closing(PlayerProcess(Player("random", level="random"), seconds=0)) as process:
        moves = list(map(process.move, questions * 2))
    assert moves[:8] == moves[8:] and len(set(moves)) > 2


def test_each_move_has_the_whole_limit_and_waiting_for_a_question_takes_none_of_it(running):
    process = running(COUNTING.format("time.sleep(0.2)", "4"), seconds=0.7)
    assert [reply.reason for reply in process.ask([EMPTY] * 5)] == list("12345")
    time.sleep(0.8)
    assert process.move(EMPTY).reason == "6"


def test_nobody_waits_twice_for_a_move_that_was_too_slow_and_others_are_made(running, tmp_path):
    log = tmp_path / "log"
    hang = f"open({str(log)!r}, 'a').write('.'); time.sleep(60)"
    process = running(f"if not position[0]: {hang}\nreturn 4", seconds=0.3)
    for _ in range(2):
        with pytest.raises(PlayerFault, match=r"mine\.py, line 5: it took over 0\.3 seconds\. Is"):
            process.move(EMPTY)
    assert log.read_text() == "." and process.move(EMPTY._replace(moves=(0,))).square == 4


def test_the_questions_after_one_that_ends_the_process_go_to_a_new_one(running):
    process = running(COUNTING.format("if position[0]: os._exit(1)", "4"))
    replies = list(process.ask([EMPTY, EMPTY._replace(moves=(0,)), EMPTY, EMPTY]))
    assert replies.pop(1).has_ended
    assert [reply.reason for reply in replies] == ["1", "1", "2"]


def test_once_interrupted_it_does_not_start_again(running):
    process = running("return 4")
    process.interrupt()
    with pytest.raises(InterruptedError):
        process.move(EMPTY)


def test_a_file_knows_its_own_path_as_when_it_is_run_by_itself(running):
    process = running("return 4, str(sys.argv == [__file__] and os.path.basename(__file__))")
    assert process.move(EMPTY).reason == "mine.py"


def test_a_player_runs_in_a_copy_of_its_folder_which_is_then_deleted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = save("ann/src/data.txt", "4")
    body = (
        "square = int(open('data.txt').read())\nopen('data.txt', 'w')\nreturn square, os.getcwd()"
    )
    [ann] = found_in(write("ann/src/mine", body, TOP).parents[1]).players
    with closing(PlayerProcess(ann, None)) as process:
        square, folder = process.move(EMPTY)
    assert (square, data.read_text()) == (4, "4") and not Path(folder).exists()
    assert list(tmp_path.rglob("data.txt")) == [data]


def test_a_slow_answer_is_remembered_unless_it_came_by_chance(running, monkeypatch):
    monkeypatch.setattr("tictactoe.players.process.SLOW_SECONDS", 0.02)
    work = "end = time.process_time() + 0.05\nwhile time.process_time() < end: pass"
    for first, times in ((work, "11"), (f"{work}\nrandom.random()", "12"), ("", "12")):
        process = running(COUNTING.format(first, "4"), seconds=None)
        assert process.move(EMPTY).reason + process.move(EMPTY).reason == times


def test_a_reason_becomes_one_short_line(running):
    assert running("return 4, 'Why\\n  not' + '?' * 999").move(EMPTY).reason == "Why not".ljust(
        200, "?"
    )


def test_on_windows_no_console_window_opens(running, monkeypatch):
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", 0x08000000, raising=False)
    monkeypatch.setattr(subprocess, "Popen", started := mock.Mock(side_effect=OSError))
    with pytest.raises(OSError):
        running("return 4").load()
    assert started.call_args.kwargs["creationflags"] == 0x08000000
