"""Runs a pupil's code in order, as Python or Jupyter would. It runs in the pupil's own process."""

import __future__

import ast
import importlib
import inspect
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from tictactoe.game.minimax import minimax
from tictactoe.players.base import CS50_FILE, PlayerFault
from tictactoe.players.cells import Cell, is_notebook, read_cells
from tictactoe.players.parsing import PLAYER_FUNCTIONS, summarise

MODULE_NAME = "__mp_main__"
"""multiprocessing's name for a script. With it, a pupil's own worker processes can find the pupil's
functions, and the block under `if __name__ == "__main__"` does not run, as in an import."""


class Run:
    """One run of a file. `before_statement` gets each statement's place, and may raise an error."""

    def __init__(self, before_statement: Callable[[str], None]) -> None:
        self.names: dict[str, Any] = {}
        """Everything that the code has defined."""
        self.functions: dict[str, Any] = {}
        """The last function that each of PLAYER_FUNCTIONS has named."""
        self.errors: list[BaseException] = []
        self._before_statement, self._flags = before_statement, 0
        self._written: set[Path] = set()

    def run_file(self, path: Path) -> None:
        """Run each cell. An error ends its own cell only, and is added to `errors`."""
        self.names = vars(_new_main_module(path))
        for cell in read_cells(path):
            try:
                if cell.written_to:
                    self._written.add(_write(cell, path.parent))
                else:
                    self._run_cell(cell, is_notebook(path))
            except BaseException as error:
                self.errors.append(error)
        if not self.functions and (player := self._written_player(path.name)):
            self.run_file(player)
        self.names.update(self.functions)  # A trial such as "move = move(position)" is undone.

    def _run_cell(self, cell: Cell, is_in_notebook: bool) -> None:
        module = cell.parse()
        self._flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if is_in_notebook else 0
        # A cell with a syntax error does not start.
        whole = compile(module, cell.place, "exec", self._flags)
        self._flags |= whole.co_flags & __future__.annotations.compiler_flag
        for statement in module.body:
            file = Path(cell.place).name  # The folder is another one in each process.
            self._before_statement(f"{file}:{statement.lineno}:{statement.col_offset}")
            code = compile(ast.Module([statement], []), cell.place, "exec", self._flags)
            try:
                if awaiting := eval(code, self.names):  # Only "await" gives a result.
                    import asyncio

                    asyncio.run(awaiting)
            except ModuleNotFoundError as error:
                if not is_in_notebook:
                    raise
                self.errors.append(error)  # Its "%pip install" was skipped, so the cell goes on.
            finally:
                for name in PLAYER_FUNCTIONS:
                    if _can_play(self.names.get(name)):
                        self.functions[name] = self.names[name]

    def _written_player(self, notebook: str) -> Path | None:
        """Return the player among the files that the notebook has written, if there is one."""
        code = {path: summarise(path) for path in self._written if path.suffix == ".py"}
        helpers = {name for each in code.values() if each.function for name in each.imports}
        players = sorted(path for path in code if code[path].function and path.stem not in helpers)
        self._written.clear()
        if len(players) > 1:
            names = ", ".join(path.name for path in players)
            cause = f"{notebook}: it writes several players ({names})."
            raise PlayerFault(f"{cause} Import yours in a cell.")
        return players[0] if players else None


def _new_main_module(path: Path) -> ModuleType:
    """Prepare this process as Python prepares it for a file that is run from its own folder."""
    folder = str(path.parent)
    os.chdir(folder)
    sys.argv, sys.dont_write_bytecode = [str(path)], True
    module = sys.modules["__main__"] = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
    module.__file__ = str(path)
    if is_notebook(path):
        vars(module).update(__name__="__main__", display=print)
    if summarise(path).function != "move":
        # In CS50's exercise, "import tictactoe" means the pupil's file, and not this package.
        sys.modules.pop("tictactoe", None)
        sys.path.insert(0, folder)
        if path.name.lower() == CS50_FILE:
            sys.modules["tictactoe"] = module
    else:
        sys.path.append(folder)  # It goes last, so that a classmate's random.py hides nothing.
    return module


def _write(cell: Cell, folder: Path) -> Path:
    """Carry out %%writefile. A path that leads out of the folder is cut down to the file's name."""
    path = (folder / cell.written_to).resolve()
    if not path.is_relative_to(folder):
        path = folder / path.name
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a" if cell.appends else "w", encoding="utf-8") as file:
        file.write(f"{cell.text}\n")
    importlib.invalidate_caches()
    return path


def _can_play(function: Any) -> bool:
    """Whether it takes one value, and is not this package's minimax, which pupils may import."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(None)
    except TypeError:
        return False
    except ValueError:  # It has no signature to read, as when functools.cache has wrapped it.
        return True
    return function is not minimax
