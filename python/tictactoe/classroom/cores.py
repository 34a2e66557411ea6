"""Keeps every core at work. Each player has its own process, so a thread for each core will do."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

from tictactoe.classroom.process import PlayerProcess


def count() -> int:
    """The cores that this process may use. More players at once would make each look slow."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def working_with(processes: Sequence[PlayerProcess]) -> Iterator[Executor]:
    """Give a pool of threads. However the block ends, Ctrl+C included, the processes end too."""
    pool = ThreadPoolExecutor(count())
    try:
        yield pool
    finally:
        for process in processes:
            process.interrupt()
        pool.shutdown(cancel_futures=True)
        for process in processes:
            process.close()
