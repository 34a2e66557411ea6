"""Learns whether a file is a player, and which other files it uses, without running it."""

import ast
import re
import warnings
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tictactoe.players import notebooks

PLAYER_FUNCTIONS = ("move", "minimax")
"""If a file has both, the first one plays."""
NO_FUNCTION = "there is no function move(position), and no minimax(board)"
LONGEST_PARSED = 1_000_000
"""Of a file with more characters, such as a table of moves, only the "def" lines are searched."""


class CodeSummary(NamedTuple):
    function: str = ""
    """The one of PLAYER_FUNCTIONS that plays, or "" if the file is not a player."""
    is_imported_function: bool = False
    """Whether the file takes that function from another file."""
    is_unwritten: bool = False
    """Whether that function only raises an error, as in the file that a course hands out."""
    imports: frozenset[str] = frozenset()
    star_imports: frozenset[str] = frozenset()
    quoted_words: frozenset[str] = frozenset()
    """The words in its strings. The name of a data file that it opens is among them."""


def as_utf8(source: bytes) -> bytes:
    """Convert UTF-16, which PowerShell's > writes and Python refuses."""
    is_utf16 = source.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    return source.decode("utf-16", "replace").encode() if is_utf16 else source


def summarise(path: Path) -> CodeSummary:
    """Read a Python file or a notebook. Raises OSError, or ValueError for a damaged notebook."""
    if notebooks.is_notebook(path):
        texts = list(notebooks.code_cells(path).values())
    else:
        texts = [as_utf8(path.read_bytes()).decode("utf-8-sig", "replace")]
    module = ast.Module([statement for text in texts for statement in _parse(text)], [])
    bindings = dict(_player_bindings(module))
    function = next((name for name in PLAYER_FUNCTIONS if name in bindings), "")

    imports, star_imports, quoted_words = set[str](), set[str](), set[str]()
    for node in ast.walk(module):
        match node:
            case ast.Import(aliases):
                imports.update(part for alias in aliases for part in alias.name.split("."))
            case ast.ImportFrom(source, aliases):
                imports.update((source or aliases[0].name).split("."))
                if source and aliases[0].name == "*":
                    star_imports.add(source)
            case ast.Constant(str(text)):
                quoted_words.update(re.findall(r"\w+", text.casefold()))
    if function == "move":
        imports.discard("tictactoe")  # In such a file, that name means this package.
    return CodeSummary(
        function,
        isinstance(bindings.get(function), ast.ImportFrom),
        _only_raises(bindings.get(function)),
        frozenset(imports),
        frozenset(star_imports),
        frozenset(quoted_words),
    )


def _parse(text: str) -> list[ast.stmt]:
    """Parse the text. If it has a syntax error, keep its imports and the names of its functions."""
    try:
        if len(text) <= LONGEST_PARSED:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        pass
    functions = re.findall(r"(?m)^[ \t]*def +(move|minimax)\b", text)
    modules = re.findall(r"(?m)^[ \t]*(?:from|import) +([\w.]+)", text)
    definitions = ast.parse("".join(f"def {name}(board): pass\n" for name in functions)).body
    return [*definitions, ast.Import([ast.alias(name) for name in modules])]


def _player_bindings(parent: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Yield each name that may be a player's function, with the statement that defines it."""
    for node in ast.iter_child_nodes(parent):
        match node:
            case ast.FunctionDef(name) if _takes_one_argument(node):
                yield name, node
            case ast.ImportFrom(names=aliases):
                yield from ((alias.asname or alias.name, node) for alias in aliases)
            case ast.Assign([ast.Name(name)], value) if _may_be_function(value):
                yield name, node
            case ast.If() | ast.Try() | ast.ExceptHandler() if not _is_main_block(node):
                yield from _player_bindings(node)


def _takes_one_argument(function: ast.FunctionDef) -> bool:
    positional = len(function.args.posonlyargs + function.args.args)
    required = positional - len(function.args.defaults)
    has_room = positional > 0 or function.args.vararg is not None
    return bool(function.decorator_list) or (required <= 1 and has_room)


def _may_be_function(value: ast.expr) -> bool:
    """Tell "move = Bot()" from a variable that holds a move, as in "move = minimax(board)"."""
    if isinstance(value, ast.Call):
        called = (node.func for node in ast.walk(value) if isinstance(node, ast.Call))
        names = {getattr(function, "id", getattr(function, "attr", "")) for function in called}
        return not names & {"minimax", "input", "choice", "pop"}
    return isinstance(value, ast.Lambda | ast.Name | ast.Attribute)


def _is_main_block(node: ast.AST) -> bool:
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"))):
            return True
    return False


def _only_raises(function: ast.AST | None) -> bool:
    match function:
        case ast.FunctionDef(body=[ast.Raise()] | [ast.Expr(ast.Constant()), ast.Raise()]):
            return True
    return False
