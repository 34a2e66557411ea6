"""The views as cells: what goes where on Play, on Games and on Standings."""

from tictactoe.match.browse import exhibit
from tictactoe.match.match_state import Match
from tictactoe.match.records import standings
from tictactoe.workbook.cell_io import Block, Value, text
from tictactoe.workbook.games_parser import Table
from tictactoe.workbook.layout import boards, games, play
from tictactoe.workbook.layout.pieces import Cell, paint_list
from tictactoe.workbook.render import play as view
from tictactoe.workbook.render.play import Paint


def play_scene(match: Match) -> tuple[dict[Cell, Value], dict[str, Value]]:
    """The cells of Play, and the values on State that give it its colours and its shapes."""
    sheet, game, board = play.SHEET, match.game, boards.Board(match.game.size)
    outcome = game.position.outcome()
    cells: dict[Cell, Value] = dict.fromkeys(sheet.named.values(), "")
    cells |= {sheet.named[name]: value for name, value in view.fields(match).items()}
    paints = []
    for box, tile in zip(board.squares, view.tiles(match), strict=True):
        cells[sheet.cell(box)] = tile.mark or _padded(tile.label)
        paints.append((sheet.cell(box), tile.paint))
    for player in (1, 2):
        is_next = not outcome and player == game.next_player
        paints.append((sheet.named[f"Badge{player}"], view.paint_of(player, is_next)))
    if game.moves:
        paints += [(sheet.cell(box), Paint.EDGE_LIT) for box in board.edges(game.moves[-1])]

    shown = [board.line_name(line) for line in outcome.lines] if outcome else []
    shown += [] if match.settings.two_players else ["Level"]
    return cells, {
        "PlayPaint": paint_list(paints),
        "OrderShow": " ".join(shown),
        "OrderHide": " ".join(name for name in play.SWITCHED if name not in shown),
        "OrderFlashPoints": 36 if len(text(cells[sheet.named["Banner"]])) < 20 else 18,
        "OrderBoard": board.name,
        "OrderOtherBoards": " ".join(other.name for other in boards.ALL_BOARDS if other != board),
    }


def games_scene(match: Match, table: Table) -> dict[str, Value]:
    """The values on State that the top of Games shows."""
    position, words = exhibit(match.cursor, table.rows)
    values: dict[str, Value] = dict.fromkeys(games.SMALL_SQUARES, "")
    if position:
        inset = (games.SMALL - position.size) // 2
        for square in position.grid.squares:
            row, column = divmod(square, position.size)
            name = games.SMALL_SQUARES[(row + inset) * games.SMALL + column + inset]
            values[name] = position[square] or games.FREE
    return values | {"RecordText": words, "RecordNote": table.note}


def standings_scene(table: Table) -> Block:
    return [[name, *tally] for name, tally in standings(table.rows.values())]


def _padded(label: str) -> str:
    """A label shrinks to fit its square. Padded to about one width, all of them shrink alike."""
    padding = " " * max(1, round(9 - 0.8 * len(label)))
    return label and f"{padding}{label}{padding}"
