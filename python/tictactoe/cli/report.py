"""The games as JSON and as CSV."""

import csv
import io
import json
from collections.abc import Iterable
from datetime import datetime

from tictactoe.match.records import HEADERS, Record
from tictactoe.workbook.cell_io import Value


def as_json(records: Iterable[Record]) -> str:
    rows = [dict(zip(HEADERS, _exported(record), strict=True)) for record in records]
    return json.dumps(rows, ensure_ascii=False, indent=2) + "\n"


def as_csv(records: Iterable[Record]) -> str:
    """It begins with the byte order mark by which Excel knows UTF-8."""
    out = io.StringIO()
    rows = ([_defused(value) for value in _exported(record)] for record in records)
    csv.writer(out).writerows([HEADERS, *rows])
    return f"\ufeff{out.getvalue()}"


def _exported(record: Record) -> list[Value]:
    return [value.isoformat() if isinstance(value, datetime) else value for value in record]


def _defused(value: Value) -> Value:
    """A spreadsheet would run text that begins with one of these as a formula."""
    return f"'{value}" if isinstance(value, str) and value[:1] in tuple("=+-@\t\r") else value
