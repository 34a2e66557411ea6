"""What the commands that read a class's work share."""

import signal
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tictactoe.cli.output import print_message

if TYPE_CHECKING:
    from tictactoe.classroom.collecting.entrants import FileUse

INTERRUPTED = 130
"""The usual exit status after Ctrl+C."""


@contextmanager
def ending_signals_as_ctrl_c() -> Iterator[None]:
    """Handle `kill` and a closed terminal like Ctrl+C, so that the command can tidy up."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def print_unused_files(files: Iterable["FileUse"]) -> None:
    """Name the files that belong to no pupil, with a line for each reason."""
    paths = defaultdict(list)
    for file in files:
        if not (file.pupil or file.is_hidden):
            paths[file.reason].append(file.path)
    for reason, names in paths.items():
        print_message(f"Passed over, since {reason}: {', '.join(names)}")
