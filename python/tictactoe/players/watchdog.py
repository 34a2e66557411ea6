"""Ends a player's process when its time is up, or when the command that started it has gone.

This module runs in the player's process. Processes that the player has started end with it: on
Windows they share a job object, and elsewhere a process group. psutil is not used, since its
walk of the process tree misses a worker whose parent has ended, and it would slow each start.
"""

import faulthandler
import os
import signal
import sys
from collections.abc import Callable
from math import inf
from threading import Lock, Thread
from time import monotonic, process_time, sleep
from typing import NoReturn, TextIO

from tictactoe.players.messages import CPU_TIME_OUT, TimeLimit

POLL_SECONDS = 0.05
SPARE_SECONDS = 0.05


class Watchdog:
    """When time is up, it writes the stack to `out`, so that the pupil learns the line."""

    def __init__(self, out: TextIO, parent_id: int) -> None:
        self._out, self._lock = out, Lock()
        self._cpu_deadline, self._clock_deadline = inf, -inf
        self._job = _join_new_job()
        Thread(target=self._watch, args=[_parent_test(parent_id)], daemon=True).start()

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

    def _watch(self, is_parent_alive: Callable[[], bool]) -> None:
        try:
            while is_parent_alive():
                sleep(POLL_SECONDS)
                with self._lock:
                    if process_time() > self._cpu_deadline:
                        print(CPU_TIME_OUT, file=self._out, flush=True)
                        faulthandler.dump_traceback(self._out)
                        end_with_children()
        finally:
            end_with_children()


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


def _parent_test(parent_id: int) -> Callable[[], bool]:
    """Return a function that says whether the command's process is still running."""
    if sys.platform == "win32":
        import win32api
        import win32event

        # os.getppid() would give a virtual environment's launcher, which waits for this process.
        parent = win32api.OpenProcess(win32event.SYNCHRONIZE, False, parent_id)
        return lambda: win32event.WaitForSingleObject(parent, 0) == win32event.WAIT_TIMEOUT
    first_parent = os.getppid()
    return lambda: os.getppid() == first_parent
