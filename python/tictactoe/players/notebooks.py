"""Reads a Jupyter notebook, and runs the part of it that defines a player."""

import ast
import json
import re
from pathlib import Path
from typing import Any

PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%writefile", "%%file")
"""A cell that starts with any other %% command is in another language, such as bash."""
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def code_cells(path: Path) -> dict[int, str]:
    """Return the Python in each code cell, by the cell's number. Raises ValueError or OSError."""
    try:
        cells = enumerate(json.loads(path.read_bytes())["cells"], 1)
        texts = {n: "".join(cell["source"]) for n, cell in cells if cell["cell_type"] == "code"}
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("it is damaged, or is not a Jupyter notebook") from None
    return {number: _as_python(text) for number, text in texts.items()}


def run_notebook(path: Path, player_function: str, namespace: dict[str, Any]) -> None:
    """Run the cells in order, without the statements that play a game or try the player out.

    As in Jupyter, an error does not stop the later cells. Only an error in the last definition of
    the player's function is raised.
    """
    cells = code_cells(path)
    defining = [n for n, text in cells.items() if re.search(rf"(?m)^def {player_function}\b", text)]
    playing = {player_function, "input"}
    for number, text in cells.items():
        place = f"{path}, cell {number}"
        try:
            statements = ast.parse(text, place).body
        except SyntaxError:
            if number in defining[-1:]:
                raise
            continue
        for statement in statements:
            if _plays_a_game(statement, playing, player_function):
                continue
            try:
                exec(compile(ast.Module([statement], []), place, "exec"), namespace)
            except (Exception, SystemExit):
                if number in defining[-1:] and getattr(statement, "name", "") == player_function:
                    raise
            if isinstance(statement, DEFINITIONS) and _names_in(statement) & playing:
                playing.add(statement.name)


def _as_python(cell: str) -> str:
    """Replace Jupyter's own lines, such as "%pip install" and "!ls", and keep the line numbers."""
    if cell.lstrip().startswith("%%") and not cell.lstrip().startswith(PYTHON_CELL_MAGICS):
        return ""
    return re.sub(r"(?m)^([ \t]*)(?:%%?|!)[A-Za-z./].*", r"\1pass", cell)


def _plays_a_game(statement: ast.stmt, playing: set[str], player_function: str) -> bool:
    """Whether a statement prints, loops for ever, or uses one of the `playing` functions."""
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            return False
        case ast.While(test=ast.Constant()) | ast.Assert():
            return True
        case ast.Expr(ast.Call(ast.Name("print" | "display"))):
            return True
        case ast.Assign([ast.Name(name)], value) if name == player_function:
            # "move = cache(move)" defines the player, but "move = move(position)" tries it out.
            calls = (node for node in ast.walk(value) if isinstance(node, ast.Call))
            return any(getattr(call.func, "id", "") in (name, "input") for call in calls)
    return bool(_names_in(statement) & playing)


def _names_in(statement: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
