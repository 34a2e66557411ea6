"""What one click costs in Excel, as far as Python decides it."""

import marshal
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, seconds
from harness.mac import apple_events
from harness.workbooks import watching
from tictactoe.hosts.headless import Workbook
from tictactoe.workbook.layout import play

# The workbook answers with what a real one was seen to, and takes no time over it.
CLICK = """
import xlwings, marshal, tictactoe.events
from tictactoe.xlsx.engine.impls import become_caller
class Recorded:
    blocks = marshal.load(open({path!r}, "rb"))
    def sheet_names(self): return list(self.blocks)
    def read(self, sheet, first, last): return self.blocks[sheet]
    def write(self, sheet, first, rows): self.written = True
    def run(self, macro, arguments): assert self.written and not arguments[1], arguments
become_caller(Recorded())
tictactoe.events.handle(2, {cell}, 1)
"""


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        with Workbook(path := Path(folder, "game.xlsm"), seed=1) as book:
            book.pick("Starter", "Player 1")
            book.pick("Level", "Advanced")
        with watching() as calls:
            book.click(0)
        command = (
            f"import tictactoe.events; tictactoe.events.handle(2, {play.cell_of('3x3', 0)}, 1)"
        )
        work = "Apple events in a move and its reply"
        yield Figure(work, len(apple_events(path, command)), at_most=8)

        blocks = Path(folder, "blocks")
        blocks.write_bytes(marshal.dumps({a[0]: got for name, a, got in calls if name == "read"}))
        click = CLICK.format(path=str(blocks), cell=play.cell_of("3x3", 0))
        rounds = [(_process(click), _process("import xlwings")) for _ in range(61)]
    ours, bare = map(median, zip(*rounds, strict=True))
    yield Figure("a 3x3 click in a new process / importing xlwings", ours, bare, at_most=1.2)


def _process(code: str) -> float:
    return seconds(
        partial(subprocess.run, [sys.executable, "-B", "-c", code, "--from_xl=1"], check=True)
    )
