"""Puts questions to a player that runs in a process of its own.

That guards against accidents, such as a loop that never ends. It is not a sandbox: a pupil's file
can do whatever its owner can.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from threading import Lock
from typing import Any

from tictactoe.classroom.faults import place_in_trace
from tictactoe.classroom.messages import Question, Reply
from tictactoe.classroom.players import MOVE_SECONDS, Player, PlayerFault
from tictactoe.game.values import Choice

LOAD_SECONDS = 20
LEVEL_SECONDS = 3600
"""A level never meets this limit, so a busy machine cannot change its games."""
CHILD = ("-P", "-X", "utf8", "-m", "tictactoe.classroom.child")


class CannotLoad(PlayerFault):
    """The file fails before it can be asked anything."""


class Stopped(PlayerFault):
    """The process has ended in the middle of a move."""


class TooSlow(Stopped):
    """The move has taken longer than it may."""


class PlayerProcess:
    """It starts when it is first needed, and again after a move that ends it."""

    def __init__(self, player: Player, seconds: float = MOVE_SECONDS) -> None:
        self.player = player
        self._seconds = seconds if player.path else LEVEL_SECONDS
        self._path = player.path.resolve() if player.path else None
        self._process: subprocess.Popen[str] | None = None
        self._is_closed, self._lock = False, Lock()
        self._stops: dict[tuple[str, tuple[int, ...]], Stopped] = {}

    def load(self) -> None:
        """Start the process, unless it is running. Raises CannotLoad."""
        if self._process:
            return
        if self._path and self._path.is_dir():
            raise CannotLoad("no .py file in its folder has move(position) or minimax(board)")
        limit = max(LOAD_SECONDS, self._seconds)
        self._start(str(self._path or self.player.level), str(limit), str(self._seconds))
        try:
            fault = self._read(f"it took over {limit:g} seconds to load")
        except Stopped as stop:
            fault = str(stop)
        if fault:
            self._end()
            raise CannotLoad(fault)

    def move(self, question: Question) -> Choice:
        """Ask one question. Nobody waits twice for a move that has stopped the process."""
        game = question.rules, tuple(question.moves)
        reply = self._stops.get(game) or next(self.ask([question]))
        if isinstance(reply, Stopped):
            self._stops[game] = reply
            raise reply
        if reply.fault:
            raise PlayerFault(reply.fault)
        return Choice(reply.squares[0], " ".join(reply.reason.split())[:200])

    def ask(self, questions: Sequence[Question]) -> Iterator[Reply | Stopped]:
        """Send many questions in one trip. Read all the replies, or leave off after a Stopped."""
        causes = "Is there a loop with no end, or too much to search?"
        too_slow = f"it took over {self._seconds:g} seconds. {causes}"
        for done in range(len(questions)):
            if done == 0 or not self._process:
                self.load()
                self._send(questions[done:])
            try:
                yield Reply(*self._read(too_slow))
            except Stopped as stop:
                yield stop

    def interrupt(self) -> None:
        """Make whichever thread is asking give up. That thread, or a later one, must `close`."""
        with self._lock:
            self._is_closed = True
            if process := self._process:
                process.kill()

    def close(self) -> None:
        self.interrupt()
        self._end()

    def _start(self, *arguments: str) -> None:
        with self._lock:
            if self._is_closed:
                raise InterruptedError
            self._process = subprocess.Popen(
                [sys.executable, *CHILD, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
                env=os.environ | {"PYTHONHASHSEED": "0"},  # A set of names keeps its order.
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    def _send(self, questions: Sequence[Question]) -> None:
        assert self._process and self._process.stdin
        with suppress(OSError):  # If the process has ended, reading will show it.
            print(json.dumps(questions), file=self._process.stdin, flush=True)

    def _read(self, too_slow: str) -> Any:
        assert self._process and self._process.stdout
        line = self._process.stdout.readline()
        with suppress(ValueError):
            return json.loads(line)
        trace = self._process.stdout.read() if "Timeout" in line else ""
        self._end()
        if trace and self._path:
            raise TooSlow(f"{place_in_trace(trace, self._path)}: {too_slow}")
        name = self._path.name if self._path else self.player.level
        raise Stopped(f"{name}: it ended its own process")

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # Leaving the block closes the pipes, and waits.
                process.kill()
