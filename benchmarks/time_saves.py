"""Prints the seconds of a game's last click, with its save. It works with every release."""

import json
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import seconds
from tests.workbooks import FIRST_WINS, fill, play_game, two_players
from tictactoe.hosts.headless import Workbook

with TemporaryDirectory() as folder:
    fill(path := Path(folder, "game.xlsm"), 10_000)
    book, found = two_players(Workbook(path)), []
    for _ in range(5):
        play_game(book, FIRST_WINS[:-1])
        found.append(seconds(partial(book.click, FIRST_WINS[-1])))
    assert len(book.games().rows) == 10_005
    print(json.dumps(found))
