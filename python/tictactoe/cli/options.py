"""The arguments and options that several commands share."""

from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TABLE = auto()
    CSV = auto()
    JSON = auto()


WorkbookPath = Annotated[
    Path | None,
    typer.Argument(help="Default: TICTACTOE_WORKBOOK, or My Tic-Tac-Toe.xlsm in Documents."),
]
Seed = Annotated[int | None, typer.Option(help="Makes the random choices repeatable.")]
Form = Annotated[Format, typer.Option("--format", case_sensitive=False)]
PLAYER_HELP = "A level, a .py file, or a folder of such files."
