"""What a check of `tictactoe doctor` reports."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple


class Severity(StrEnum):
    OK = "ok"
    NOTE = "note"
    STOP = "STOP"


OK, NOTE, STOP = Severity


class Finding(NamedTuple):
    severity: Severity
    message: str


def play_advice(path: Path) -> str:
    """Return the advice for everything that the launcher puts right."""
    return f'Run: tictactoe play "{path}"'
