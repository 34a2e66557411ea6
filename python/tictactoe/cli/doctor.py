from typing import Annotated

import typer

from tictactoe.cli.options import WorkbookPath


def doctor(
    workbook: WorkbookPath = None,
    retry: Annotated[
        bool,
        typer.Option(
            "--retry", help="On Windows, try again to keep Python running between clicks."
        ),
    ] = False,
) -> None:
    """Check the set-up, and say how to fix each problem.

    It also prints the workbook's log of failures, for a bug report.
    """
    from tictactoe.hosts.doctor import examine
    from tictactoe.hosts.excel import resident
    from tictactoe.hosts.findings import STOP
    from tictactoe.storage import workbook_file

    if retry:
        resident.forget_fault_in_excel()
        print("Excel may now try again. Close the workbook, and open it with: tictactoe play")
    findings = list(examine(workbook_file.located(workbook)))
    for severity, message in findings:
        print(f"{severity:5} {message}")
    raise typer.Exit(any(severity == STOP for severity, _ in findings))
