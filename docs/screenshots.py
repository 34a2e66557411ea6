"""Remakes the pictures in docs/images: `uv run python -m docs.screenshots`. Needs LibreOffice."""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests import desktop
from tests.workbooks import flat
from tictactoe import Position, choose
from tictactoe.hosts.headless import Workbook

IMAGES = Path(__file__).with_name("images")
SEED = 2


def some_games(path: Path) -> None:
    rng = Random(3)
    with Workbook(path, seed=3) as book:
        book.type("Name1", "Ann")
        book.pick("Starter", "Player 1")
        for level in ("Random", "Beginner", "Beginner", "Classic", "Advanced", "Advanced"):
            book.pick("Level", level)
            book.press("New game")
            while not book.read("Banner"):
                book.click(choose(Position.parse(flat(book)), "beginner", rng).square)
        book.pick("Level", "Beginner")


def tour(player: desktop.Player) -> None:
    def shoot(name: str, height: int = 680) -> None:
        player.screenshot(IMAGES / f"{name}.png", f"1350x{height}+0+19")

    shoot("welcome")
    player.press("OK")
    player.click(4)
    player.press("Tree")
    player.press("Prune")
    shoot("tree", 560)
    player.press("Back")
    while not player.read("Banner"):
        player.click(choose(Position.parse(player.board()), rng=Random(SEED)).square)
    player.dismiss()
    shoot("play")
    player.press("Report")
    shoot("games", 420)
    player.press("Back")
    player.press("New game")
    player.press("Values")
    for control, caption in (("Size", "5x5"), ("Colour", "Ocean"), ("Level", "Advanced")):
        player.pick(control, caption)
    for _ in range(3):
        player.click(choose(Position.parse(player.board(5)), "classic", Random(1)).square, size=5)
    shoot("values")


if __name__ == "__main__":
    if obstacle := desktop.obstacle():
        sys.exit(obstacle)
    with TemporaryDirectory() as folder, desktop.screen() as environment:
        some_games(path := Path(folder, "Tic-Tac-Toe.xlsm"))
        with desktop.playing(environment, path, folder, SEED) as playing:
            tour(playing)
