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
SCREEN, WHOLE = "1300x452+0+19", "1300x600+0+19"


def some_games(path: Path) -> None:
    rng = Random(3)
    with Workbook(path, seed=3) as book:
        book.type("Name1", "Ann")
        book.pick("Starter", "Player 1")
        for level, own in (*[("Beginner", "advanced")] * 3, *[("Advanced", "classic")] * 3):
            book.pick("Level", level)
            book.press("New game")
            while not book.read("Banner"):
                book.click(choose(Position.parse(flat(book)), own, rng).square)
        book.pick("Level", "Classic")


def tour(player: desktop.Player) -> None:
    player.screenshot(IMAGES / "welcome.png", SCREEN)
    player.press("OK")
    for turn, square in enumerate((0, 7, 6)):
        player.click(square if player.board()[square] == "." else player.board().index("."))
        if turn == 1:
            player.press("Tree")
            player.screenshot(IMAGES / "tree.png", WHOLE)
            player.press("Back")
    while not player.read("Banner"):
        player.click(choose(Position.parse(player.board()), rng=Random(1)).square)
    player.dismiss()
    player.screenshot(IMAGES / "play.png", SCREEN)
    player.press("Report")
    player.screenshot(IMAGES / "games.png", "1300x340+0+19")
    player.press("Back")
    player.press("New game")
    player.press("Values")
    for control, caption in (("Size", "5x5"), ("Colour", "Ocean"), ("Level", "Beginner")):
        player.pick(control, caption)
    player.click(12, size=5)
    player.click(next(s for s in (6, 8) if player.board(5)[s] == "."), size=5)
    player.screenshot(IMAGES / "values.png", SCREEN)


if __name__ == "__main__":
    if obstacle := desktop.obstacle():
        sys.exit(obstacle)
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, desktop.screen() as environment:
        some_games(path := Path(folder, "Tic-Tac-Toe.xlsm"))
        with desktop.playing(environment, path, folder) as playing:
            tour(playing)
