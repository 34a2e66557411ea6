"""The arguments and options that several commands share."""

from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TABLE = auto()
    CSV = auto()
    JSON = auto()


def _sensible(seconds: float) -> float:
    if not 0.01 <= seconds <= 3600:
        raise typer.BadParameter("Give a number from 0.01 to 3600.")
    return seconds


WorkbookPath = Annotated[
    Path | None,
    typer.Argument(help="Default: TICTACTOE_WORKBOOK, or My Tic-Tac-Toe.xlsm in Documents."),
]
Seed = Annotated[int | None, typer.Option(help="Makes the random choices repeatable.")]
Form = Annotated[Format, typer.Option("--format", case_sensitive=False)]
Seconds = Annotated[
    float, typer.Option(callback=_sensible, help="How long a file may take for a move.")
]
PLAYER_HELP = "A level, a .py file, or a folder of such files or of pupils' folders."
