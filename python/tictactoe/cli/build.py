from pathlib import Path
from typing import Annotated

import typer


def build(out: Annotated[Path, typer.Argument(help="Where to write it, ending in .xlsm.")]) -> None:
    """Write a new workbook. It overwrites only one of ours that holds no games."""
    from tictactoe.storage import workbook_file

    workbook_file.build(out)
    print(f"Built {out}")
