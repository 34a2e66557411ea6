"""A player by name: a level, or a pupil's file, which runs in a process of its own.

That guards against accidents, such as a loop that never ends. It is not a sandbox: the file can do
whatever its owner can.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from itertools import chain, count
from pathlib import Path
from random import Random
from typing import Any

from tictactoe.classroom import files
from tictactoe.game.levels import LEVELS, Choice, choose
from tictactoe.game.position import Position

MOVE_SECONDS = 2
CHILD = ("-P", "-X", "utf8", "-m", "tictactoe.classroom.child")


class PlayerFault(ValueError):
    """A pupil's file has failed. The message gives the file, the line and the cause."""


class Player:
    def __init__(self, name: str, path: Path | None = None) -> None:
        self.name, self.level, self.path = name, name, path
        self._process: subprocess.Popen[str] | None = None
        self.hangs: dict[Position, str] = {}
        """Where it has run out of time, or died. Nobody waits for the same position twice."""

    def move(self, position: Position, rng: Random) -> Choice:
        if not self.path:
            return choose(position, self.level, rng)
        position.require_open()
        seed = rng.getrandbits(32)
        answer = self.hangs.get(position) or self._ask(self.path, position, seed)
        if isinstance(answer, str):
            raise PlayerFault(answer)
        return Choice(answer[0], " ".join(answer[1].split())[:200])

    def close(self) -> str:
        """End the process, and return what it left on standard error."""
        process, self._process = self._process, None
        if not process:
            return ""
        process.kill()
        with suppress(OSError):
            return process.communicate()[1]
        return ""

    def _ask(self, path: Path, position: Position, seed: int) -> tuple[int, str] | str:
        self._process = process = self._process or subprocess.Popen(
            [sys.executable, *CHILD, path.resolve(), str(MOVE_SECONDS)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert process.stdin and process.stdout
        with suppress(OSError, ValueError):  # Either way, the process has ended.
            print(json.dumps([str(position), seed]), file=process.stdin, flush=True)
            answer: tuple[int, str] | str = json.loads(process.stdout.readline())
            return answer
        self.hangs[position] = _last_words(path, self.close())
        return self.hangs[position]


def _last_words(path: Path, trace: str) -> str:
    """Say why the process ended, from what it left on standard error."""
    if "Timeout" not in trace:
        return f"{path.name}: it ended its own process"
    line = re.search(rf'{re.escape(ascii(path.name)[1:-1])}", (line \d+)', trace)
    where = f"{path.name}, {line[1]}" if line else path.name
    return f"{where}: it took over {MOVE_SECONDS} seconds. Is there a loop with no end?"


def named(words: Iterable[str]) -> list[Player]:
    """Each word is a level, a file, a folder of files, or a name from the players' folder."""
    found: list[Player] = []
    for word in words:
        path = Path(word).expanduser()
        if word.lower() in LEVELS:
            new = [Player(word.lower())]
        elif path.is_dir():
            new = [Player(*pair) for pair in files.in_folder(path).items()]
        elif path.is_file():
            new = [Player(files.name_of(path), path)]
        else:
            own = files.in_folder(files.folder()).items()
            new = [Player(name, file) for name, file in own if word in (name, file.name)]
        if not new:
            cure = f"Choose one of {', '.join(LEVELS)}, or a .py file or a folder that has some."
            raise ValueError(f"There is no player {word!r}. {cure}")
        for player in new:
            taken = {other.name.casefold() for other in found}
            names = chain([player.name], (f"{player.name} {n}" for n in count(2)))
            found.append(player)
            player.name = next(name for name in names if name.casefold() not in taken)
    return found


def own_names() -> tuple[str, ...]:
    return tuple(files.in_folder(files.folder()))


def own_move(name: str, *question: Any) -> Choice:
    """Ask a file in the players' folder. A workbook gives the name, so it is never a path.

    The question is the name of the rules, the moves and an rng; or a position and an rng.
    """
    *game, rng = question
    position = Position.empty(int(game[0][0])).after(game[1]) if len(game) == 2 else game[0]
    path = files.in_folder(files.folder()).get(name)
    if not path:
        cure = "Put it back, or pick another Level"
        raise PlayerFault(f"{name}.py is not in {files.folder()}. {cure}")
    with closing(Player(name, path)) as player:
        return player.move(position, rng)
