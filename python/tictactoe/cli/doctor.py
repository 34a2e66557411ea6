from typing import Annotated

import typer

from tictactoe.cli.options import WorkbookPath


def doctor(
    workbook: WorkbookPath = None,
    retry: Annotated[
        bool, typer.Option("--retry", help="Let Excel try a resident Python that once failed.")
    ] = False,
) -> None:
    """Check the set-up, and say how to mend it."""
    from tictactoe.cli.doctor_checks import Level, examine
    from tictactoe.hosts.excel import resident
    from tictactoe.storage import safe_write

    if retry:
        resident.forget_fault_in_excel()
        print("Any failure is forgotten. Close the workbook, and open it with: tictactoe play")
    findings = list(examine(safe_write.located(workbook)))
    for level, words in findings:
        print(f"{level:5} {words}")
    raise typer.Exit(any(level == Level.STOP for level, _ in findings))
