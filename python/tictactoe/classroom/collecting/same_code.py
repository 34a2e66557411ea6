"""Finds the players whose code is the same, apart from comments, layout and variables' names."""

import ast
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from tictactoe.players import starter
from tictactoe.players.base import Player
from tictactoe.players.cells import read_cells
from tictactoe.players.parsing import parse_or_outline, summarise

SCOPES = ast.Module | ast.FunctionDef | ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp
NAME_FIELDS = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name", ast.ClassDef: "name"}


def with_same_code(players: Sequence[Player]) -> list[Player]:
    """Fill in `same_code_as`. Each player is read once, and is then found by its fingerprint."""
    fingerprints = list(map(_fingerprint, players))
    groups = defaultdict(list)
    for player, fingerprint in zip(players, fingerprints, strict=True):
        groups[fingerprint].append(player)
    groups[b""] = groups[_fingerprint(Player("starter", starter.FILE))] = []
    return [
        player._replace(
            same_code_as=tuple(p.name for p in groups[own] if p.submission != player.submission)
        )
        for player, own in zip(players, fingerprints, strict=True)
    ]


def _fingerprint(player: Player) -> bytes:
    """Hash the player and the helpers that it imports. Return b"" if there is no such code."""
    if not player.path:
        return b""
    helpers = {path.stem: source for path, source in player.files if path.suffix == ".py"}
    sources = [dict(player.files).get(player.path, player.path)]
    helpers.pop(player.path.stem, None)
    try:
        for source in sources:  # The list grows, so a helper's own helpers are read too.
            code = summarise(source)
            if code.is_unwritten:
                return b""
            sources += [helpers.pop(name) for name in sorted(code.imports) if name in helpers]
        return sha256("".join(map(_normalised, sources)).encode()).digest()
    except (OSError, SyntaxError, ValueError, RecursionError):
        return b""


def _normalised(source: Path) -> str:
    """Describe a file's syntax tree, without docstrings and with numbers for its own names."""
    body = [statement for cell in read_cells(source) for statement in parse_or_outline(cell).body]
    nodes = list(ast.walk(module := ast.Module(body, [])))
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    for node in nodes:
        if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef):
            node.body = [statement for statement in node.body if not _is_comment(statement)]
        elif isinstance(node, ast.keyword) and node.arg in parameters:
            node.arg = "parameter"
    scopes = [node for node in nodes if isinstance(node, SCOPES | ast.GeneratorExp)]
    for number, scope in enumerate(reversed(scopes)):  # The innermost come first.
        _number_names(scope, number)
    return ast.dump(module)


def _is_comment(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _number_names(scope: ast.AST, number: int) -> None:
    """Replace each name that the scope binds with the order in which it does so."""
    inside = list(ast.walk(scope))[1:]
    declared = [node for node in inside if isinstance(node, ast.Global | ast.Nonlocal)]
    outer = {name for node in declared for name in node.names if not isinstance(scope, ast.Module)}
    uses = [(node, NAME_FIELDS[type(node)]) for node in inside if type(node) in NAME_FIELDS]
    new: dict[str, str] = {}
    for node, field in uses:
        name = getattr(node, field)
        if not isinstance(getattr(node, "ctx", None), ast.Load) and name not in outer:
            new.setdefault(name, f"{number}.{len(new)}")
    for node, field in uses:
        setattr(node, field, new.get(getattr(node, field), getattr(node, field)))
    for node in declared:
        node.names = [new.get(name, name) for name in node.names]
