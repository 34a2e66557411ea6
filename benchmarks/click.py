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
from tests.workbooks import fill, watching
from tictactoe.hosts.headless import Workbook
from tictactoe.match.event import Event
from tictactoe.workbook.layout import play

# The workbook answers with what a real one was seen to, and takes no time over it.
CLICK = """
import xlwings, marshal, tictactoe.events
from tictactoe.hosts.engine import become_caller
class Recorded:
    blocks = marshal.load(open({path!r}, "rb"))
    def sheet_names(self): return list(self.blocks)
    def read(self, sheet, first, last): return self.blocks[sheet]
    def write(self, sheet, first, rows): self.written = True
    def run(self, macro, arguments): assert self.written and not arguments[1], arguments
become_caller(Recorded())
tictactoe.events.handle({event}, {argument}, 1)
"""


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        for games in (0, 10_000):
            fill(path := Path(folder, f"{games}.xlsm"), games)
            book = Workbook(path, seed=1)
            book.pick("Starter", "Player 1")
            book.pick("Level", "Advanced")
            with watching() as calls:
                book.click(0)
            work = f"xlwings reads, writes and callback in a move, {games:,} games"
            yield Figure(work, len(calls), at_most=12)

        blocks = Path(folder, "blocks")
        blocks.write_bytes(marshal.dumps({a[0]: got for name, a, got in calls if name == "read"}))
        click = CLICK.format(path=str(blocks), event=Event.CLICK, argument=play.click_on(3, 0))
        rounds = [(_process(click), _process("import xlwings")) for _ in range(61)]
    ours, bare = map(median, zip(*rounds, strict=True))
    yield Figure("a 3x3 click in a new process / importing xlwings", ours, bare, at_most=1.5)


def _process(code: str) -> float:
    return seconds(partial(subprocess.run, [sys.executable, "-B", "-c", code], check=True))
