"""Remakes the pictures in docs/images: `uv run python -m docs.screenshots`. Needs LibreOffice."""

import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from harness import desktop
from tictactoe import choose
from tictactoe.hosts.headless import Workbook

IMAGES = Path(__file__).with_name("images")
SEED = 2
FLASH_SECONDS = 8
EARLIER_GAMES = [
    ("4x4", "Expert", "beginner"),
    ("Vanishing", "Classic", "advanced"),
    ("Ultimate", "Beginner", "classic"),
    *[("3x3", level, "random") for level in ("Classic", "Advanced", "Expert", "Random")] * 5,
    *[("3x3", level, "beginner") for level in ("Random", "Classic", "Advanced")] * 3,
    *[("3x3", level, "advanced") for level in ("Random", "Classic")] * 2,
]
"""The board, the computer's level, and the level at which Ann plays."""


def some_games(path: Path) -> None:
    """Make a workbook in which Ann has already played many games, better and better."""
    rng = Random(3)
    with Workbook(path, seed=3) as book:
        for line in ("name1 Ann", "who starts player 1", "pop-ups off"):
            book.type("Command", line)
        for board, level, own_level in EARLIER_GAMES:
            for line in (f"board {board}", f"level {level}", "new game"):
                book.type("Command", line)
            while not book.read("Banner"):
                book.click(choose(book.match.game.position, own_level, rng).square)
        book.pick("Level", "Beginner")


def tour(player: desktop.Player) -> None:
    """Play through the sheets, and take a picture of each."""

    def shoot(name: str, height: int = 600) -> None:
        player.screenshot(IMAGES / f"{name}.png", f"1350x{height}+0+19")

    def enter(*lines: str) -> None:
        for line in lines:
            player.enter(line)

    def play(level: str, most: int) -> None:
        for _ in range(most):
            if not (position := player.position).outcome():
                enter(position.grid.name(choose(position, level, Random(SEED)).square))

    enter("ok", "b2", "tree", "prune")
    shoot("tree", 580)
    while player.read("Banner") != "YOU WIN !!!":
        enter("new game")
        play("expert", 5)
        time.sleep(FLASH_SECONDS)
    shoot("play")
    enter("games")
    shoot("games", 460)
    enter("standings")
    time.sleep(1)  # LibreOffice redraws a chart a moment after its cells have changed.
    shoot("standings", 610)
    enter("example")
    shoot("review")
    enter("board ultimate", "level classic", "new game")
    play("classic", 14)
    enter("values")
    shoot("ultimate")
    enter("board 5x5", "colour ocean", "level advanced", "new game")
    play("classic", 2)
    shoot("values")
    enter("values off", "colour midnight", "board 3x3", "two players", "new game")
    enter("a1", "b1", "b2", "c3", "tree", "prune off")
    shoot("lesson_tree", 580)


if __name__ == "__main__":
    if obstacle := desktop.obstacle():
        sys.exit(obstacle)
    with TemporaryDirectory() as folder, desktop.screen() as environment:
        some_games(path := Path(folder, "Tic-Tac-Toe.xlsm"))
        with desktop.playing(environment, path, folder, SEED) as playing:
            tour(playing)
