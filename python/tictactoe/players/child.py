"""The process in which a pupil's file runs.

It reads a request on each line, and writes each answer as a line of JSON:

    request                            answers
    ["load", player, limit, stops]     each statement's place, and then a Reply
    ["ask", [[question, limit], ...]]  a Reply for each question
    ["check", function, limit]         each call before it is made, and then a Reply
"""

import json
import os
import random
import signal
import sys
from functools import lru_cache, partial
from pathlib import Path
from time import perf_counter, process_time
from typing import Any, TextIO

from tictactoe.game.base import BasePosition
from tictactoe.game.rules import start
from tictactoe.players import answers, checks
from tictactoe.players.base import PlayerFault
from tictactoe.players.faults import explain
from tictactoe.players.limits import CS50_RULES, ONLY_3X3
from tictactoe.players.messages import Question, Reply, TimeLimit
from tictactoe.players.parsing import NO_FUNCTION, PLAYER_FUNCTIONS
from tictactoe.players.running import Run
from tictactoe.players.watchdog import Watchdog, end_with_children, lines_until_closed

QUICK_SECONDS = 0.002
"""An answer as quick as this is asked for twice, to see whether it changes."""
REPEAT_SECONDS = 0.2
"""A question is not asked again once its answers have used this much CPU time."""
ERRORS_SHOWN = 3


class Server:
    """Carries out the requests. `load`, `ask` and `check` each answer the request of that name."""

    def __init__(self, out: TextIO) -> None:
        self._out, self._watchdog = out, Watchdog(out)

    def serve(self, requests: TextIO) -> None:
        for line in lines_until_closed(requests):
            request, *arguments = json.loads(line)
            getattr(self, request)(*arguments)

    def load(self, player: str, limit: list[float], stops: dict[str, str]) -> None:
        """`stops` has the statements that have ended an earlier process. They fail at once."""

        def before_statement(place: str) -> None:
            if place in stops:
                raise PlayerFault(stops[place])
            self._announce(place, limit)

        self._path, self._run = Path(player), Run(before_statement)
        random.seed(0)
        self._announce(self._path.name, limit)
        try:
            self._run.run_file(self._path)
        except Exception as error:  # The file could not be read, or its player not chosen.
            self._run.errors.append(error)
        if not (self._run.functions or self._run.errors):
            self._run.errors.append(PlayerFault(f"{self._path.name}: {NO_FUNCTION}"))
        self._function = next((f for f in PLAYER_FUNCTIONS if f in self._run.functions), "")
        errors = [explain(error, self._path) for error in self._run.errors[-ERRORS_SHOWN:]]
        self._watchdog.stop()
        self._write(Reply(reason=self._function, fault="; ".join(errors)))

    def ask(self, questions: list[list[Any]]) -> None:
        for question, limit in questions:
            self._write(self._reply(Question(*question), TimeLimit(*limit)))
        self._watchdog.stop()

    def check(self, function: str, limit: list[float]) -> None:
        before_call = partial(self._announce, limit=limit)
        failure = checks.first_failure(self._run.names, function, self._path, before_call)
        self._watchdog.stop()
        self._write(Reply(fault=failure or ""))

    def _reply(self, question: Question, limit: TimeLimit) -> Reply:
        if self._function == "minimax" and question.rules != CS50_RULES:
            return Reply(fault=f"{self._path.name}: {ONLY_3X3.format(rules=question.rules)}")
        position = _position(question.rules, tuple(question.moves))
        function = self._run.functions[self._function]
        random.seed(question.seed)
        first_number = random.random()
        random.seed(question.seed)
        squares, reason, fault, used_random = set(), "", "", False
        started, cpu_started, free = perf_counter(), process_time(), len(position.free)
        for asked in range(1, question.tries + 1):
            self._watchdog.start(limit)
            try:
                square, reason = answers.ask(self._function, function, position, self._path)
            except BaseException as error:
                fault = explain(error, self._path)
                break
            squares.add(square)
            if asked == 1:
                used_random = random.random() != first_number
                may_vary = used_random or perf_counter() - started <= QUICK_SECONDS
            else:
                may_vary = used_random and len(squares) < free
            has_time = process_time() - cpu_started < REPEAT_SECONDS
            if not (has_time and (may_vary or question.is_thorough)):
                break
        cpu_seconds = process_time() - cpu_started
        return Reply(sorted(squares), reason, fault, used_random, cpu_seconds)

    def _announce(self, step: str, limit: list[float]) -> None:
        """Say what is about to run, so that the parent knows it if this process ends there."""
        self._write(step)
        self._watchdog.start(TimeLimit(*limit))

    def _write(self, message: object) -> None:
        self._watchdog.stop_counting_cpu()
        self._out.write(f"{json.dumps(message)}\n")
        self._out.flush()


def main() -> None:
    # The pupil's code may print or read, so the conversation moves to other file descriptors.
    requests, out = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    _disconnect(0, 1, 2)
    if sys.platform != "win32":
        # A forked worker would hold the pipes open, and the parent would wait for it for ever.
        os.register_at_fork(after_in_child=partial(_disconnect, requests.fileno(), out.fileno()))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then ends this.
    try:
        Server(out).serve(requests)
    finally:
        end_with_children()


def _disconnect(*descriptors: int) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nothing, descriptor)


@lru_cache(8192)
def _position(rules: str, moves: tuple[int, ...]) -> BasePosition:
    return _position(rules, moves[:-1]).play(moves[-1]) if moves else start(rules)


if __name__ == "__main__":
    main()
