"""Lets a long command tidy up and keep its results when it is stopped."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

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
