"""No process that a player starts is left running. Each holds a lock, which its end frees."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from multiprocessing import get_all_start_methods

import pytest
from filelock import FileLock

from tests.classroom.pupils import save, write
from tictactoe.players.base import Player, PlayerFault
from tictactoe.players.messages import Question
from tictactoe.players.process import PlayerProcess

WITH_A_POOL = """
import multiprocessing, os, pathlib, time, warnings
from concurrent.futures import ProcessPoolExecutor
from filelock import FileLock

warnings.simplefilter("ignore")  # Newer Pythons warn of a fork in a process with threads.

def hold_the_lock():
    global lock
    lock = FileLock({lock!r})
    lock.acquire()
    pathlib.Path({lock!r} + ".held").touch()
    return 4

def move(position):
    global pool
    pool = ProcessPoolExecutor(1, multiprocessing.get_context({method!r}))
    square = pool.submit(hold_the_lock).result()
    pool.submit(time.sleep, 60)
    {ending}
"""
EMPTY = Question("3x3", (), seed=1)


@pytest.fixture
def lock(tmp_path):
    return str(tmp_path / "worker.lock")


def with_a_pool(lock, ending, method=None):
    return save("pool.py", WITH_A_POOL.format(lock=lock, method=method, ending=ending))


def assert_worker_has_ended(lock):
    assert os.path.exists(f"{lock}.held")  # noqa: PTH110
    with FileLock(lock, timeout=20):
        pass


@pytest.mark.parametrize("method", get_all_start_methods())
def test_a_player_may_use_a_pool_of_processes_and_they_end_with_it(lock, method):
    player = Player("pool", with_a_pool(lock, "return square", method))
    with closing(PlayerProcess(player, 30)) as process:
        assert process.move(EMPTY).square == 4
    assert_worker_has_ended(lock)


def test_workers_do_not_keep_the_command_waiting_when_the_player_has_ended(lock):
    player = Player("pool", with_a_pool(lock, "os._exit(1)"))
    with closing(PlayerProcess(player, 30)) as process, pytest.raises(PlayerFault, match="ended"):
        process.move(EMPTY)
    assert_worker_has_ended(lock)


@pytest.mark.parametrize(
    "ending",
    ["kill", *(pytest.param(each, marks=pytest.mark.long) for each in ("SIGTERM", "SIGINT"))],
)
def test_no_process_outlives_the_command_and_a_signal_keeps_the_results(lock, tmp_path, ending):
    if ending != "kill" and os.name == "nt":
        pytest.skip("Windows cannot send that signal to one process")
    write("ann", "retrun 4")
    folder, temporary = with_a_pool(lock, "time.sleep(60)").parent, tmp_path / "temporary"
    temporary.mkdir()
    command = [sys.executable, "-m", "tictactoe", "audit", folder, "--seconds", "60"]
    command += ["--format", "csv", "--out", tmp_path / "marks"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    if ending == "SIGINT":  # A suite that runs in the background would pass on SIGINT as ignored.
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(temporary)}, **options) as audit:
        assert "It fits no platform" in audit.stderr.readline()
        assert audit.stderr.readline() == "[1/2] ann: 0\n"
        while not os.path.exists(f"{lock}.held") and audit.poll() is None:  # noqa: PTH110
            time.sleep(0.05)
        audit.kill() if ending == "kill" else audit.send_signal(getattr(signal, ending))
        out, error = audit.communicate(timeout=30)
    assert_worker_has_ended(lock)
    if ending != "kill":
        assert audit.returncode == 130 and "Not graded: pool" in error
        assert [row.partition(",")[0] for row in out.splitlines()[1:]] == ["ann"]
        assert (tmp_path / "marks/gradebook.xlsx").exists()
        assert not list(temporary.glob("tictactoe-*"))
