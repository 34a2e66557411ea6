"""The process in which a pupil's file runs. It answers each line that it is sent with one line."""

import faulthandler
import json
import os
import random
import sys
import traceback
from pathlib import Path
from types import ModuleType

from tictactoe import IllegalMove, Position, choose

CAUSES = {EOFError: "it asked for input, and nobody is there to type", SystemExit: "it called exit"}


def serve(path: Path) -> None:
    # The pupil's code may print or read, so the conversation moves to other file descriptors.
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    trace = os.dup(2)
    for standard in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    sys.path.append(str(path.parent))
    player = None
    for line in requests:
        board, seed = json.loads(line)
        random.seed(seed)
        # If the move takes too long, this writes the line it has reached, and ends the process.
        faulthandler.dump_traceback_later(float(sys.argv[2]), exit=True, file=trace)
        try:
            player = player or _load(path)
            answer: object = list(choose(Position.parse(board), player.move))
        except BaseException as error:
            answer = _explain(error, path, player)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(answer), file=answers, flush=True)


def _load(path: Path) -> ModuleType:
    player = sys.modules["player"] = ModuleType("player")
    player.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec"), vars(player))
    if not callable(getattr(player, "move", None)):
        raise NameError("there is no function move(position)")
    return player


def _explain(error: BaseException, path: Path, player: ModuleType | None) -> str:
    """Name the file, the line and the cause."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    code = getattr(player and player.move, "__code__", None)
    cause = CAUSES.get(type(error), f"{type(error).__name__}: {error}")
    if isinstance(error, SyntaxError):
        lines, cause = [*lines, error.lineno], f"SyntaxError: {error.msg}"
    elif isinstance(error, IllegalMove) and code and not lines:
        lines, cause = [code.co_firstlineno], f"move's answer is wrong. {error}"
    return f"{path.name}, line {lines[-1]}: {cause}" if lines else f"{path.name}: {cause}"


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
