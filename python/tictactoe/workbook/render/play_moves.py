"""The list of moves on Play, and the strip that shows who led after each move."""

from collections.abc import Hashable

from tictactoe.match.match_state import Match
from tictactoe.workbook.layout import moves, play
from tictactoe.xlsx.addresses import Cell


def fields(match: Match) -> dict[str, str]:
    """Return the texts and the paints, by their keys on State."""
    entries, blocks = play.cells_of_moves(match)
    texts = dict(zip(moves.ENTRIES, (entry(match, ply) for ply in entries), strict=False))
    paints: dict[Cell, Hashable] = {entries[p]: "mistake" for p in _mistakes(match) if p in entries}
    if match.review and match.review.step:
        paints[entries[match.review.step]] = "current"
    strip = play.STRIP_PAINT.state(_strip(match, blocks))
    return {**texts, **play.LIST_PAINT.state(paints), **strip, "StripTitle": _strip_title(match)}


def entry(match: Match, ply: int) -> str:
    """Return a move as the list shows it, such as "2.  O  b1 ?" for a mistake."""
    game = match.whole_game
    number = ply - (game.set_up if game.win_in else 0)
    square = game.start.grid.name(game.moves[ply - 1]) + (" ?" if ply in _mistakes(match) else "")
    pointer = "  ◄" if match.review and match.review.step == ply else ""
    return f"{number}.  {match.mark(game.player(ply - 1))}  {square}{pointer}"


def _mistakes(match: Match) -> list[int]:
    return [mistake.ply for mistake in match.review.mistakes] if match.review else []


def _strip_title(match: Match) -> str:
    if not match.review:
        return "" if match.game.win_in else "The review shows here who stood better."
    if len(match.review.game.moves) > moves.STRIP_COLUMNS:
        return f"Who stood better, {moves.STRIP_COLUMNS} moves a line. Pale is an estimate."
    return "Who stood better. Pale is an estimate, grey is level."


def _strip(match: Match, blocks: dict[int, list[Cell]]) -> dict[Cell, Hashable]:
    """Colour each move by the player who leads, and the foot of the current move in gold."""
    paints: dict[Cell, Hashable] = {}
    if not (review := match.review):
        return paints
    for cells, lead in zip(blocks.values(), review.leads, strict=False):
        leader = review.game.player_of(lead.side) if lead.side else 0
        paints |= dict.fromkeys(cells, (leader, lead.is_proved))
    current = blocks.get(review.step, [])
    return paints | {cell: "current" for cell in current if cell[0] == current[-1][0]}
