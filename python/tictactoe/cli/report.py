"""The `report` command."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tictactoe.cli.options import Form, Format
from tictactoe.cli.output import print_message, print_rows
from tictactoe.cli.signals import ending_signals_as_ctrl_c
from tictactoe.match.records import HEADERS, Record

HELP = "Workbooks, or folders or zips of them. By default, the workbook that you play in."


def report(
    workbook: Annotated[list[Path] | None, typer.Argument(help=HELP)] = None,
    form: Form = Format.TABLE,
) -> None:
    """List the games in one or more workbooks, and the standings."""
    from tictactoe.classroom.collecting.downloads import is_zip
    from tictactoe.hosts.terminal import text_tables
    from tictactoe.storage import workbook_file

    if workbook and (len(workbook) > 1 or workbook[0].is_dir() or is_zip(workbook[0])):
        _report_on_class(workbook, form)
        return
    path = workbook_file.located(workbook[0] if workbook else None)
    records = _records(path, "Games")
    if form == Format.TABLE:
        print(f"Games in {path}\n\n{text_tables.as_tables(records)}")
    else:
        print_rows(HEADERS, records, form)


def _report_on_class(given: list[Path], form: Format) -> None:
    from tictactoe.classroom.reports import workbooks
    from tictactoe.hosts.terminal import text_tables

    books = {}
    with ending_signals_as_ctrl_c(), TemporaryDirectory(prefix="tictactoe-") as temporary:
        for title, file in workbooks.titled(given, Path(temporary)).items():
            try:
                if file.problem:
                    raise ValueError(f"{file.problem}.")
                books[title] = _records(file.source, f"Games in {title}")
            except ValueError as error:
                print_message(f"Left out {title}: {str(error).replace(str(file.source), 'it')}")
    if not books:
        raise ValueError(
            "No workbook could be read. Name some .xlsm files, or their folder or zip."
        )
    books, notes = workbooks.counted_once(books)
    print_message(*notes)
    games = [(record, title) for title, records in books.items() for record in records]
    rows = [(*record, title) for record, title in games]
    if form != Format.TABLE:
        print_rows((*HEADERS, "Workbook"), rows, form)
        return
    people = [workbooks.told_apart(record, title) for record, title in games]
    print(text_tables.columns([(*HEADERS, "Workbook"), *rows]), end="\n\n")
    print(text_tables.standings_table(people))


def _records(path: Path, sheet: str) -> list[Record]:
    from tictactoe.storage.loading import load

    loaded = load(path)
    table = loaded.table()
    for row, reason in table.strays.items():
        print_message(f"Not counted: row {row} of {sheet} ({reason}).")
    return [*table.rows.values(), *loaded.match().waiting]
