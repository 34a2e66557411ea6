"""What several commands print: rows as JSON or CSV, messages, and a progress bar."""

import csv
import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial

from tictactoe.cli.options import Format


def print_message(*lines: str) -> None:
    """Print on standard error, so that standard output holds only the results."""
    for line in lines:
        print(line, file=sys.stderr, flush=True)


def print_rows(headers: Sequence[str], rows: Iterable[Sequence[object]], form: Format) -> None:
    """Print the rows as JSON or as CSV, in UTF-8."""
    plain = [[v.isoformat() if isinstance(v, datetime) else v for v in row] for row in rows]
    out = io.StringIO()
    if form == Format.JSON:
        objects = [dict(zip(headers, row, strict=True)) for row in plain]
        print(json.dumps(objects, ensure_ascii=False, indent=2), file=out)
    else:
        out.write("\ufeff")  # Excel recognises UTF-8 by this byte order mark.
        csv.writer(out).writerows([headers, *(map(_not_a_formula, row) for row in plain)])
    # As bytes, since Windows would add a second carriage return to each line of CSV.
    sys.stdout.buffer.write(out.getvalue().encode(errors="replace"))


@contextmanager
def progress_bar(title: str, total: float) -> Iterator[Callable[[float], None]]:
    """Give a function that advances a bar, from any thread. Only a terminal shows the bar."""
    from rich.console import Console

    console = Console(file=sys.stderr, soft_wrap=True)
    if not console.is_terminal:
        yield lambda _: None
        return
    from rich import progress

    columns = title, progress.BarColumn(), progress.TaskProgressColumn()
    with progress.Progress(
        *columns, progress.TimeElapsedColumn(), console=console, transient=True
    ) as bar:
        yield partial(bar.advance, bar.add_task(title, total=total))


def _not_a_formula(value: object) -> object:
    """Stop a spreadsheet from running a player's text as a formula."""
    return f"'{value}" if isinstance(value, str) and value[:1] in tuple("=+-@\t\r") else value
