import typer

from tictactoe.cli.options import WorkbookPath


def doctor(workbook: WorkbookPath = None) -> None:
    """Check the set-up, and say how to mend it."""
    from tictactoe.cli.doctor_checks import Level, examine
    from tictactoe.storage import safe_write

    findings = list(examine(safe_write.located(workbook)))
    for level, words in findings:
        print(f"{level:5} {words}")
    raise typer.Exit(any(level == Level.STOP for level, _ in findings))
