"""Asks a player that runs in a process of its own, in a temporary copy of its files.

That guards against accidents, such as a loop that never ends. It is not a sandbox: a pupil's file
can do whatever the user can.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Lock

from tictactoe.game.levels import choose
from tictactoe.game.rules import start
from tictactoe.game.values import Choice
from tictactoe.players import limits
from tictactoe.players.base import Player, PlayerFault
from tictactoe.players.faults import place_in_trace
from tictactoe.players.messages import CPU_TIME_OUT, Question, Reply, TimeLimit
from tictactoe.printable import one_line

CHILD = ("-P", "-X", "utf8", "-m", "tictactoe.players.child")
WHY_SLOW = ". Is there a loop with no end, or too much to search?"
SLOW_SECONDS = 0.25
"""A 3x3 move that takes this much CPU time is remembered, and is not asked for again."""
MOST_LOADING_STOPS = 5
ONE_LEVEL_AT_A_TIME = Lock()
"""The levels share caches. If two filled them at once, a seed might not repeat its games."""


class CannotLoad(PlayerFault):
    """The file fails before it can be asked anything."""


class PlayerProcess:
    """A player's process. It starts when it is first needed, and again after a move that ends it.

    `seconds` is a flat time limit for each move, or None for the default limits.
    """

    def __init__(self, player: Player, seconds: float | None) -> None:
        self.player, self.seconds = player, seconds
        self.function = ""
        """The name of the pupil's function that plays, once the file is loaded."""
        self.load_errors = ""
        """The errors that the file's code raised while it was loaded, or ""."""
        self._slow_replies: dict[tuple[str, tuple[int, ...]], Reply] = {}
        """What it has answered slowly or not at all, by the rules and the moves so far."""
        self._stops: dict[str, str] = {}
        """The statements at which loading has ended a process, each with the message."""
        self._step = ""
        """The statement or the call that the process has last begun."""
        self._path: Path | None = None
        self._folder: TemporaryDirectory[str] | None = None
        self._process: subprocess.Popen[str] | None = None
        self._is_interrupted, self._lock = False, Lock()

    def load(self) -> None:
        """Start the process, unless it is running. Raises CannotLoad.

        A statement that hangs is treated as one that fails: a new process stops just before it.
        """
        if not self.player.path:
            raise CannotLoad(self.player.problem)
        self._path = self._path or self._copy_files(self.player.path)
        while not self._process:
            self._start()
            limit = limits.for_loading(self.seconds)
            self._send("load", str(self._path), limit, self._stops)
            reply = self._read(limit, " to load")
            self.function, self.load_errors = reply.reason, reply.problem
            if reply.has_ended:
                if self._step in self._stops or len(self._stops) == MOST_LOADING_STOPS:
                    break
                self._stops[self._step] = reply.problem
        if not self.function:
            self._end()
            raise CannotLoad(self.load_errors)

    def move(self, question: Question) -> Choice:
        """Ask for one move. A level needs no process, and nobody waits twice for a slow move."""
        if self._is_interrupted:
            raise InterruptedError
        if level := self.player.level:
            position = start(question.rules).after(question.moves)
            with ONE_LEVEL_AT_A_TIME:
                return choose(position, level, Random(question.seed))
        game = question.rules, tuple(question.moves)
        reply = self._slow_replies.get(game) or next(self.ask([question]))
        has_extra_time = self.seconds is None and question.rules == limits.CS50_RULES
        was_slow = has_extra_time and reply.cpu_seconds > SLOW_SECONDS and not reply.used_random
        if was_slow or reply.has_ended:
            self._slow_replies[game] = reply
        if reply.problem:
            raise PlayerFault(reply.problem)
        return Choice(reply.squares[0], one_line(reply.reason)[:200])

    def ask(self, questions: Sequence[Question]) -> Iterator[Reply]:
        """Send many questions at once. Read every reply, or stop at one that `has_ended`."""
        timed = [(q, limits.for_a_move(q.rules, q.moves, self.seconds)) for q in questions]
        for done, (_, limit) in enumerate(timed):
            if done == 0 or not self._process:
                self.load()
                self._send("ask", timed[done:])
            yield self._read(limit, WHY_SLOW)

    def check(self, function: str) -> str | None:
        """Check one of a CS50 file's functions. Return a sentence about a failure, or None."""
        self.load()
        self._send("check", function, limits.FOR_A_CHECK)
        reply = self._read(limits.FOR_A_CHECK, ".")
        if reply.has_ended:
            return f"{self._step} did not return: {reply.problem}"
        return reply.fault or None

    def interrupt(self) -> None:
        """Make the thread that is asking give up. That thread, or a later one, must `close`."""
        with self._lock:
            self._is_interrupted = True
            if self._process:
                _kill_with_children(self._process)

    def close(self) -> None:
        """End the process, and delete its folder. Another question would start it again."""
        self._end()
        if self._folder:
            self._folder.cleanup()
        self._path, self._is_interrupted = None, False

    def _copy_files(self, player: Path) -> Path:
        """Return the full path of the file to run. A player without `files` runs where it is."""
        if not self.player.files:
            return player.resolve()
        self._folder = TemporaryDirectory(prefix="tictactoe-", ignore_cleanup_errors=True)
        folder = Path(self._folder.name).resolve()
        for path, source in self.player.files:
            try:
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, folder / path)
            except OSError as error:
                # If the player needs another file that is missing, its own error will name that.
                if path == player:
                    raise CannotLoad(f"{path.name}: it cannot be read ({error.strerror})") from None
        return folder / player

    def _start(self) -> None:
        with self._lock:
            if self._is_interrupted:
                raise InterruptedError
            self._process = subprocess.Popen(
                [sys.executable, *CHILD],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
                env=os.environ | {"PYTHONHASHSEED": "0"},  # A set of strings keeps its order.
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                start_new_session=True,  # It leads a process group. Windows ignores this.
            )

    def _send(self, *request: object) -> None:
        assert self._process and self._process.stdin
        with suppress(OSError):  # If the process has ended, reading will show it.
            print(json.dumps(request), file=self._process.stdin, flush=True)

    def _read(self, limit: TimeLimit, after_time_out: str) -> Reply:
        """Return the next answer or, if the process has ended instead, a reply that says why."""
        assert self._process and self._process.stdout and self._path
        with suppress(ValueError):
            while isinstance(answer := json.loads(line := self._process.stdout.readline()), str):
                self._step = answer
            return Reply(*answer)
        trace = self._process.stdout.read() if "Timeout" in line else ""
        self._end()
        if trace:
            is_cpu = CPU_TIME_OUT in line
            time = f"{limit.cpu:g} seconds of CPU time" if is_cpu else f"{limit.clock:g} seconds"
            place = place_in_trace(trace, self._path)
            return Reply(has_ended=True, time_out=f"{place}: it took over {time}{after_time_out}")
        return Reply(
            has_ended=True, fault=f"{self._path.name}: its process ended without an answer"
        )

    def _end(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # Leaving the block closes the pipes, and waits.
                _kill_with_children(process)
                # On Windows, Python itself ends a moment after the launcher that was killed.
                # Its folder cannot be deleted until then, which the end of its output shows.
                assert process.stdout
                process.stdout.read()


def _kill_with_children(process: "subprocess.Popen[str]") -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # The group may have ended already.
            os.killpg(process.pid, signal.SIGKILL)
    else:
        process.kill()  # Its children are in its job object, and end with it.
