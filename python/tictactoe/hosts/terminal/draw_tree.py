"""Tree as a terminal shows it."""

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel

from tictactoe.hosts.headless.workbook import Workbook
from tictactoe.hosts.terminal.draw_board import small_board
from tictactoe.workbook.render import tiles as view
from tictactoe.workbook.render.tree import SCORES, counts, headings, title


def tree(book: Workbook) -> RenderableType:
    match = book.match
    found, name = match.tree, match.game.position.grid.name
    assert found
    about = " ".join(f"{sentence}." for sentence in title(match, found))
    parts: list[RenderableType] = [about, small_board(view.marks(match, found.moves))]
    for level, words in enumerate(headings(match, found)):
        boards = []
        for square, score, is_pruned in found.replies if level else found.branches:
            board = small_board(view.marks(match, (*found.moves_above(level), square)))
            shown = Group(name(square), board, "cut" if is_pruned else SCORES[score])
            boards.append(Panel(shown, width=3 * match.game.size + 4))
        parts += [words, Columns(boards)]
    parts += counts(found) if match.pruning else []
    path = book.read("TreeMoves") or "the top"
    return Group(*parts, f"Path: {path}. Try: explore b2, up, prune, back.")
