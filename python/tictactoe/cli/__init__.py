"""The commands, a file each. They import what is slow when they run, so none pays for another."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from tictactoe.cli import audit, build, doctor, move, new_player, play, report, tournament

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for module in (play, build, move, report, audit, new_player, tournament, doctor):
    app.command()(getattr(module, module.__name__.rpartition(".")[2]))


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
        play.play()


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
