"""From a real mouse click in LibreOffice to the end of its handler."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from queue import Queue
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from unittest import mock

import xlwings as xw

from benchmarks.figures import Figure
from tests import desktop
from tictactoe import events
from tictactoe.events import handle
from tictactoe.hosts.headless import Workbook
from tictactoe.hosts.libreoffice import launch
from tictactoe.workbook.layout import CALLBACK, boards

SETTLE_SECONDS = 0.6  # Longer than a double click.


def empty_handler(event: int, argument: int, request: int) -> None:
    xw.Book.caller().macro(CALLBACK)(float(request), "")


def figures() -> Iterator[Figure]:
    if obstacle := desktop.obstacle():
        print(f"LibreOffice is not measured: {obstacle}")
        return
    with TemporaryDirectory() as folder, desktop.screen() as environment:
        with Workbook(Path(folder, "game.xlsm")) as book:
            book.pick("Starter", "Player 1")
            book.pick("Level", "Advanced")
        with mock.patch.dict(os.environ, environment), launch.opened(book.path, 1, print) as game:
            desktop.until(game.ready.is_set)
            player = desktop.Player(environment, game.model)
            player.press("OK")
            rounds = [_round(player, square % 9) for square in range(21)]
    ours, empty = map(median, zip(*rounds, strict=True))
    yield Figure("click to mark in LibreOffice / an empty handler", ours, empty, at_most=3)


def _round(player: desktop.Player, square: int) -> tuple[float, float]:
    player.press("New game")
    empty, ours = _click(player, square, empty_handler), _click(player, square, handle)
    assert player.board()[square] == "X"
    return ours, empty


def _click(player: desktop.Player, square: int, handler) -> float:
    """xdotool is running and the pointer is in place before the clock starts."""
    ends: Queue[float] = Queue()

    def timed(*numbers: int) -> None:
        handler(*numbers)
        ends.put(perf_counter())

    player.x("mousemove", *player.point(player.box(boards.Board(3).square(square))))
    with subprocess.Popen(["xdotool", "-"], stdin=subprocess.PIPE, bufsize=0) as mouse:
        sleep(SETTLE_SECONDS)
        with mock.patch.object(events, "handle", timed):
            started = perf_counter()
            mouse.stdin.write(b"mousedown 1 mouseup 1\n")
            return ends.get(timeout=30) - started
