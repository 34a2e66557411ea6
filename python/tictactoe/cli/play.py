import sys
from enum import StrEnum, auto
from functools import partial
from importlib import import_module
from typing import Annotated

import typer

from tictactoe.cli.options import Seed, WorkbookPath

say = partial(print, flush=True)


class Host(StrEnum):
    EXCEL = auto()
    LIBREOFFICE = auto()
    TERMINAL = auto()


def play(
    workbook: WorkbookPath = None,
    host: Annotated[
        Host | None,
        typer.Option("--in", case_sensitive=False, help="Default: the first that can be used."),
    ] = None,
    seed: Seed = None,
) -> None:
    """Play. The workbook is made if it is missing."""
    from tictactoe.storage import safe_write

    path, host = safe_write.located(workbook), host or _first_host()
    with safe_write.sitting(path, may_be_open=host == Host.EXCEL):
        say(f"Your workbook is {path}")
        import_module(f"tictactoe.hosts.{host}.launch").play(path, seed, say)


def _first_host() -> Host:
    from tictactoe.hosts.excel import launch as excel
    from tictactoe.hosts.libreoffice import office

    if not (sys.stdin and sys.stdin.isatty()):
        return Host.TERMINAL
    if excel.find():
        return Host.EXCEL
    if obstacle := office.obstacle():
        say(f"Excel was not found. {obstacle} So the game is played here.")
        return Host.TERMINAL
    return Host.LIBREOFFICE
