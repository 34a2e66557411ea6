import sys

from tictactoe.cli.exports import export
from tictactoe.cli.options import Form, Format, WorkbookPath
from tictactoe.match.records import HEADERS


def report(workbook: WorkbookPath = None, form: Form = Format.TABLE) -> None:
    """List the games and the standings."""
    from tictactoe.hosts.terminal import text_tables
    from tictactoe.storage import safe_write
    from tictactoe.storage.loading import load

    path = safe_write.located(workbook)
    loaded = load(path)
    table = loaded.table()
    records = [*table.rows.values(), *loaded.match().waiting]
    if form == Format.TABLE:
        print(f"Games in {path}\n\n{text_tables.as_tables(records)}")
    else:
        export(HEADERS, records, form)
    for row, reason in table.strays.items():
        print(f"Not counted: row {row} of Games ({reason}).", file=sys.stderr)
