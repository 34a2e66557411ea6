"""How long LibreOffice takes to draw the largest Tree, from a real click until it is painted."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest import mock

from benchmarks.figures import Figure
from benchmarks.time_clicks import click, plain_clicks
from harness import desktop
from tictactoe.hosts.headless import Workbook
from tictactoe.hosts.libreoffice import launch
from tictactoe.match import tree
from tictactoe.match.event import Event

ROUNDS = 5


def figures() -> Iterator[Figure]:
    if obstacle := desktop.obstacle():
        print(f"Tree in LibreOffice is not measured: {obstacle}")
        return
    printed = subprocess.check_output([sys.executable, "-m", __name__])  # uno starts only once.
    opening, redrawing, plain = map(median, json.loads(printed.splitlines()[-1]))
    yield Figure("opening the largest Tree / a click on a plain sheet", opening, plain, at_most=10)
    yield Figure("redrawing it with Prune / the same", redrawing, plain, at_most=10)


def _clicks(player: desktop.Player) -> list[list[float]]:
    """Return the seconds of opening Tree, of redrawing it, and of plain clicks."""
    opening, redrawing = [], []
    player.press("OK")
    for _ in range(ROUNDS + 1):
        opening.append(click(player, player.shape(Event.TREE.shape)))
        redrawing.append(click(player, player.shape(Event.PRUNE.shape)))
        player.press("Back")
    return [opening[2:], redrawing[1:], plain_clicks(player)]  # The first ones also search.


if __name__ == "__main__":
    desktop.obstacle()  # It loads uno.
    with TemporaryDirectory() as folder, desktop.screen() as environment:
        with Workbook(Path(folder, "game.xlsm")) as book:
            book.press("Pop-ups")
            book.pick("Mode", "Two players")
            book.pick("Board", "5x5")  # Its empty board has 25 moves, each with 24 replies.
        with (
            mock.patch.dict(os.environ, environment),
            mock.patch.object(tree, "grow", cache(tree.grow)),
            launch.opened(book.path, 1, print) as game,
        ):
            desktop.until(game.ready.is_set)
            player = desktop.Player(environment, game.model, game.office.process)
            print(json.dumps(_clicks(player)), flush=True)
    os._exit(0)  # uno's threads can crash a Python that is shutting down.
