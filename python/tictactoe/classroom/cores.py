"""Keeps every core at work. Each player has its own process, so one thread for a core is enough."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from tictactoe.players.process import PlayerProcess

Result = TypeVar("Result")


def count() -> int:
    """Return the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def working_with(processes: Sequence[PlayerProcess]) -> Iterator[Executor]:
    """Give a pool of threads. However the block ends, even by Ctrl+C, the processes end too."""
    pool = ThreadPoolExecutor(count())
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for process in processes:
            process.interrupt()
        pool.shutdown()
        for process in processes:
            process.close()


def as_finished(futures: Iterable[Future[Result]]) -> Iterator[Result]:
    """Yield each result as soon as it is ready."""
    waiting = set(futures)
    while waiting:  # On Windows, Ctrl+C cannot end a wait that has no time-out.
        done, waiting = wait(waiting, timeout=0.2, return_when="FIRST_COMPLETED")
        yield from (future.result() for future in done)
