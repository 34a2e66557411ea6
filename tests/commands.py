"""The command line, run in this process."""

import io
import os
import signal
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from tictactoe import cli


class Result(NamedTuple):
    code: int
    out: str
    error: str


def tictactoe(*arguments, typed=""):
    stdin, out, error = (io.TextIOWrapper(io.BytesIO(b)) for b in (typed.encode(), b"", b""))
    handlers = {number: signal.getsignal(number) for number in (signal.SIGTERM, signal.SIGINT)}
    with (
        mock.patch.multiple("sys", argv=["tictactoe", *map(str, arguments)], stdin=stdin),
        redirect_stdout(out),
        redirect_stderr(error),
    ):
        try:
            cli.main()
        except SystemExit as leaving:
            code = leaving.code or 0
    for number, handler in handlers.items():
        signal.signal(number, handler)
    texts = [s.detach().getvalue().decode().replace(os.linesep, "\n") for s in (out, error)]
    return Result(1, texts[0], texts[1] + code) if isinstance(code, str) else Result(code, *texts)
