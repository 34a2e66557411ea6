"""Ends a player's process when its time is up, or when the command that started it has gone.

This module runs in the player's process. Processes that the player has started end with it: on
Windows they share a job object, and elsewhere a process group. psutil is not used, since its
walk of the process tree misses a worker whose parent has ended, and it would slow each start.
"""

import faulthandler
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from queue import SimpleQueue
from threading import Lock, Thread
from time import monotonic, process_time, sleep
from typing import NoReturn, TextIO

from tictactoe.players.messages import CPU_TIME_OUT, TimeLimit

POLL_SECONDS = 0.05
SPARE_SECONDS = 0.05


class Watchdog:
    """When time is up, it writes the stack to `out`, so that the pupil learns the line."""

    def __init__(self, out: TextIO) -> None:
        self._out, self._lock = out, Lock()
        self._cpu_deadline, self._clock_deadline = inf, -inf
        self._job = _join_new_job()
        Thread(target=self._watch, daemon=True).start()

    def start(self, limit: TimeLimit) -> None:
        self._cpu_deadline = process_time() + limit.cpu if limit.cpu else inf
        # faulthandler can stop even a loop that is written in C. Setting its timer takes longer
        # than a quick move does, so a setting is kept for as long as it is nearly right.
        deadline = monotonic() + limit.clock
        if not deadline <= self._clock_deadline <= deadline + 2 * SPARE_SECONDS:
            self._clock_deadline = deadline + SPARE_SECONDS
            faulthandler.dump_traceback_later(
                limit.clock + SPARE_SECONDS, exit=True, file=self._out
            )

    def stop_counting_cpu(self) -> None:
        """Call this before writing a reply, so that a time-out never follows its own reply."""
        with self._lock:
            self._cpu_deadline = inf

    def stop(self) -> None:
        self.stop_counting_cpu()
        self._clock_deadline = -inf
        faulthandler.cancel_dump_traceback_later()

    def _watch(self) -> None:
        while True:
            sleep(POLL_SECONDS)
            with self._lock, suppress(OSError):  # The pipe is broken if the command has gone.
                if process_time() > self._cpu_deadline:
                    print(CPU_TIME_OUT, file=self._out, flush=True)
                    faulthandler.dump_traceback(self._out)
                    end_with_children()


def lines_until_closed(requests: TextIO) -> Iterator[str]:
    """Yield each line. The pipe closes when the command has gone, and that ends even a move."""

    def read() -> None:
        for line in requests:
            lines.put(line)
        end_with_children()

    lines = SimpleQueue[str]()
    Thread(target=read, daemon=True).start()
    return iter(lines.get, None)


def end_with_children() -> NoReturn:
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def _join_new_job() -> object:
    """On Windows, return a handle that ends this process's children when it is closed."""
    if sys.platform == "win32":
        import win32api  # xlwings installs pywin32.
        import win32job

        job, kind = win32job.CreateJobObject(None, ""), win32job.JobObjectExtendedLimitInformation
        limits = win32job.QueryInformationJobObject(job, kind)
        limits["BasicLimitInformation"]["LimitFlags"] = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        win32job.SetInformationJobObject(job, kind, limits)
        win32job.AssignProcessToJobObject(job, win32api.GetCurrentProcess())
        return job
    return None
