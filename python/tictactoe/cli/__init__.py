"""The commands. Each imports what it needs when it runs, so that none pays for another."""

import io
import json
import sys
from enum import StrEnum, auto
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from tictactoe import Position, choose
from tictactoe.game.levels import LEVELS

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

WorkbookPath = Annotated[
    Path | None,
    typer.Argument(help="Default: TICTACTOE_WORKBOOK, or My Tic-Tac-Toe.xlsm in Documents."),
]
Seed = Annotated[int | None, typer.Option(help="Makes the random choices repeatable.")]


class Host(StrEnum):
    EXCEL = auto()
    LIBREOFFICE = auto()
    TERMINAL = auto()


class Format(StrEnum):
    TABLE = auto()
    CSV = auto()
    JSON = auto()


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Tic-tac-toe in an Excel workbook. With no command, it plays."""
    if show_version:
        print(f"tictactoe {version('tictactoe-excel')}")
        raise typer.Exit
    if not context.invoked_subcommand:
        play()


@app.command()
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

    path, host = _resolved(workbook), host or _first_host()
    module = import_module(f"tictactoe.hosts.{host}.launch")
    with safe_write.sitting(path, may_be_open=host == Host.EXCEL):
        _say(f"Your workbook is {path}")
        module.play(path, seed, _say)


@app.command()
def build(out: Annotated[Path, typer.Argument(help="Where to write it, ending in .xlsm.")]) -> None:
    """Write a new workbook. It overwrites only one of ours that holds no games."""
    from tictactoe.storage import workbook_file

    workbook_file.build(out)
    print(f"Built {out}")


@app.command()
def move(
    board: Annotated[str, typer.Argument(help="Row by row, such as XO./.X./...")],
    level: Annotated[str, typer.Option(help=f"One of {', '.join(LEVELS)}.")] = "advanced",
    seed: Seed = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print square, name and reason.")] = False,
) -> None:
    """Show the computer's move, and why."""
    position = Position.parse(board)
    square, reason = choose(position, level, Random(seed))
    name = position.grid.name(square)
    answer = {"square": square, "name": name, "reason": reason}
    print(json.dumps(answer) if as_json else f"{name}: {reason}")


@app.command()
def report(
    workbook: WorkbookPath = None,
    form: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TABLE,
) -> None:
    """List the games and the standings."""
    from tictactoe.cli import report as exports
    from tictactoe.hosts.terminal import text_tables
    from tictactoe.storage.loading import load

    path = _resolved(workbook)
    loaded = load(path)
    table = loaded.table()
    records = [*table.rows.values(), *loaded.match().waiting]
    if form == Format.TABLE:
        print(f"Games in {path}\n\n{text_tables.as_tables(records)}")
    else:
        export = exports.as_csv if form == Format.CSV else exports.as_json
        sys.stdout.buffer.write(export(records).encode())  # UTF-8 whatever the console uses.
    for row, reason in table.strays.items():
        print(f"Not counted: row {row} of Games ({reason}).", file=sys.stderr)


@app.command()
def audit() -> None:
    """Show which levels can be beaten, and how."""
    from tictactoe.hosts.terminal import text_tables

    print(text_tables.audit_table())


@app.command()
def doctor(workbook: WorkbookPath = None) -> None:
    """Check the set-up, and say how to mend it."""
    from tictactoe.cli.doctor import Level, examine

    findings = list(examine(_resolved(workbook)))
    for level, words in findings:
        print(f"{level:5} {words}")
    raise typer.Exit(any(level == Level.STOP for level, _ in findings))


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Pipes on Windows are not UTF-8 by themselves.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        sys.exit(app(prog_name="tictactoe", standalone_mode=False))
    except (ValueError, OSError) as error:
        sys.exit(f"tictactoe: {error}")
    except typer.Abort:
        sys.exit(130)
    except Exception as error:
        if not hasattr(error, "format_message"):
            raise
        sys.exit(f'tictactoe: {error.format_message()}\nSee "tictactoe --help".')


def _resolved(workbook: Path | None) -> Path:
    from tictactoe.storage import safe_write

    return (workbook or safe_write.default_path()).expanduser().resolve()


def _first_host() -> Host:
    from tictactoe.hosts.excel import launch as excel
    from tictactoe.hosts.libreoffice import office

    if not (sys.stdin and sys.stdin.isatty()):
        return Host.TERMINAL
    if excel.find():
        return Host.EXCEL
    if obstacle := office.obstacle():
        _say(f"Excel was not found. {obstacle} So the game is played here.")
        return Host.TERMINAL
    return Host.LIBREOFFICE


def _say(words: str) -> None:
    print(words, flush=True)
