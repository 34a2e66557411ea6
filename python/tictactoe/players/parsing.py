"""Learns whether a file is a player, and which other files it uses, without running it."""

import ast
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tictactoe.players.cells import Cell, read_cells

PLAYER_FUNCTIONS = ("move", "minimax")
"""If a file has both, the first one plays."""
NO_FUNCTION = "there is no function move(position), and no minimax(board)"
LONGEST_PARSED = 1_000_000
"""Of a cell with more characters, such as a table of moves, only some lines are searched."""


class CodeSummary(NamedTuple):
    function: str = ""
    """The one of PLAYER_FUNCTIONS that plays, or "" if the file is not a player."""
    is_sure: bool = False
    """Whether it has a "def". Only running can tell whether "move = ..." makes a function."""
    is_unwritten: bool = False
    """Whether that function only raises an error, as in the file that a course hands out."""
    imports: frozenset[str] = frozenset()
    quoted_words: frozenset[str] = frozenset()
    """The words in its strings. The name of a data file that it opens is among them."""


def summarise(path: Path) -> CodeSummary:
    """Read a Python file or a notebook. If Python refuses it, running it will give the reason."""
    try:
        modules = list(map(parse_or_outline, read_cells(path)))
    except (OSError, SyntaxError, ValueError):
        return CodeSummary("move")
    bindings = [pair for module in modules for pair in _bindings(module)]
    defined = {name: node for name, node in bindings if isinstance(node, ast.FunctionDef)}
    names = defined.keys() & PLAYER_FUNCTIONS or {name for name, _ in bindings}
    function = next((name for name in PLAYER_FUNCTIONS if name in names), "")

    imports, quoted_words = set[str](), set[str]()
    for node in (node for module in modules for node in ast.walk(module)):
        match node:
            case ast.Import(aliases):
                imports.update(part for alias in aliases for part in alias.name.split("."))
            case ast.ImportFrom(source, aliases):
                imports.update((source or "").split("."), (alias.name for alias in aliases))
            case ast.Constant(str(text)):
                quoted_words.update(re.findall(r"\w+", text.casefold()))
    if function == "move":
        imports.discard("tictactoe")  # In such a file, that name means this package.
    is_unwritten = _only_raises(defined.get(function))
    return CodeSummary(
        function, function in defined, is_unwritten, frozenset(imports), frozenset(quoted_words)
    )


def parse_or_outline(cell: Cell) -> ast.Module:
    """Parse a cell. If that fails, return only its imports, its player's "def" and its text."""
    try:
        if len(cell.text) <= LONGEST_PARSED:
            with warnings.catch_warnings(action="ignore"):
                return cell.parse()
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        pass
    functions = re.findall(r"(?m)^[ \t]*def +(move|minimax)\b", cell.text)
    modules = re.findall(r"(?m)^[ \t]*(?:from|import) +([\w.]+)", cell.text)
    outline = ast.parse("".join(f"def {name}(board): pass\n" for name in functions))
    outline.body.append(ast.Import([ast.alias(name) for name in modules]))
    outline.body.append(ast.Return(ast.Constant(cell.text)))
    return outline


def _bindings(parent: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Yield each name that the code may give to a function of one argument, with the statement."""
    for node in ast.iter_child_nodes(parent):
        match node:
            case ast.FunctionDef(name) if _takes_one_argument(node):
                yield name, node
            case ast.ImportFrom(names=aliases):
                yield from ((alias.asname, node) for alias in aliases if alias.asname)
            case ast.Assign([ast.Name(name)]):
                yield name, node
            case ast.If(ast.Compare(ast.Name("__name__"))):
                pass
            case ast.If() | ast.Try() | ast.ExceptHandler():
                yield from _bindings(node)


def _takes_one_argument(function: ast.FunctionDef) -> bool:
    positional = len(function.args.posonlyargs + function.args.args)
    required = positional - len(function.args.defaults)
    has_room = positional > 0 or function.args.vararg is not None
    return bool(function.decorator_list) or (required <= 1 and has_room)


def _only_raises(function: ast.AST | None) -> bool:
    match function:
        case ast.FunctionDef(body=[ast.Raise()] | [ast.Expr(ast.Constant()), ast.Raise()]):
            return True
    return False
