"""Keeps every core at work. Each player has its own process, so one thread for a core is enough."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from tictactoe.players.process import PlayerProcess

Task = TypeVar("Task")
TaskResult = TypeVar("TaskResult")


def count() -> int:
    """Return the number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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


def as_finished(
    pool: Executor, work: Callable[[Task], TaskResult], tasks: Iterable[Task]
) -> Iterator[tuple[Task, TaskResult]]:
    """Start the work on every task now. Yield each task with its result as soon as it is done."""
    finished: SimpleQueue[Future[TaskResult]] = SimpleQueue()
    waiting = {pool.submit(work, task): task for task in tasks}
    for future in waiting:
        future.add_done_callback(finished.put)

    def results() -> Iterator[tuple[Task, TaskResult]]:
        while waiting:
            with suppress(Empty):  # On Windows, Ctrl+C cannot end a wait that has no time-out.
                future = finished.get(timeout=0.2)
                yield waiting.pop(future), future.result()

    return results()
