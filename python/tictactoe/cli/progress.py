"""A progress bar for long work. It shows only in a terminal, and leaves nothing behind."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial


@contextmanager
def progress_bar(title: str, total: float) -> Iterator[Callable[[float], None]]:
    """Give a function that advances the bar, from any thread."""
    from rich.console import Console

    console = Console(file=sys.stderr)
    if not console.is_terminal:
        yield lambda _: None
        return
    from rich import progress

    columns = title, progress.BarColumn(), progress.TaskProgressColumn()
    with progress.Progress(
        *columns, progress.TimeElapsedColumn(), console=console, transient=True
    ) as bar:
        yield partial(bar.advance, bar.add_task(title, total=total))
