"""What Play shows for a match: the board, the panels, and the orders for its shapes."""

from collections.abc import Sequence

from tictactoe.match.actions import Games
from tictactoe.match.event import Event
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Match
from tictactoe.match.names import COMPUTER, default
from tictactoe.match.settings import CHOICES
from tictactoe.workbook.layout import boards, play, state
from tictactoe.workbook.layout.boards import Board, board_for
from tictactoe.workbook.layout.palette import Paint
from tictactoe.workbook.layout.play import PAINT, SHEET
from tictactoe.workbook.layout.state import PlayOrders
from tictactoe.workbook.render import Picture, play_moves, play_panels, play_words
from tictactoe.workbook.render.tiles import PLAYABLE, Tile, paint_of, tiles, won_regions
from tictactoe.workbook.state.codec import encode_orders, lists
from tictactoe.xlsx import CellValue
from tictactoe.xlsx.addresses import reference

MINUS = "\N{MINUS SIGN}"


def render(match: Match, games: Games) -> Picture:
    game, board = match.shown, board_for(match.shown.rules)
    values: dict[str, CellValue] = dict.fromkeys([*SHEET.shown, "Streak"], "")
    values |= play_panels.fields(match) | play_moves.fields(match)
    paints = {}
    for square, tile in enumerate(tiles(match)):
        name = board.square_name(square)
        values[name], paints[SHEET.named[name]] = _padded(tile, game.size), tile.paint
    for player in (1, 2):
        is_next = not match.review and not game.is_over and player == game.next_player
        paints[SHEET.named[f"Badge{player}"]] = paint_of(player, is_next)
    if game.moves:
        paints |= {SHEET.cell(box): Paint.EDGE_LIT for box in board.coordinates(game.moves[-1])}
    lines, covers = _lines(game), _covers(match)
    values |= SHEET.showing([*covers, *lines, *_controls(match)])
    values |= encode_orders(_orders(match, lines, covers, str(values["Banner"])))
    return Picture(values | PAINT.state(paints) | _starter_items(match), play_words.reply(match))


def _padded(tile: Tile, size: int) -> str:
    """Return a square's text. Labels shrink to fit, so all are padded to about the same width."""
    if tile.mark or tile.label in ("", PLAYABLE):
        return tile.text
    if size > 5:  # A small square has no room to spare. A true minus is as wide as a plus.
        return f" {tile.label.replace('≈ ', '≈').replace('-', MINUS):^5} "
    padding = " " * max(1, round(7.8 - 0.64 * len(tile.label)))
    return f"{padding}{tile.label}{padding}"


def _starter_items(match: Match) -> dict[str, str]:
    """Return the lines of the Who starts box, in which player 2 may be called Computer."""
    second = default(2) if match.settings.two_players else COMPUTER
    items = [second if item == default(2) else item for item in CHOICES["Starter"]]
    return dict(zip(play.STARTER_ITEMS, items, strict=True))


def _orders(match: Match, lines: dict[str, str], covers: dict[str, str], banner: str) -> PlayOrders:
    game, column = match.shown, state.LIST_COLUMNS["Level"]
    board = board_for(game.rules)
    return PlayOrders(
        lines=" ".join(f"{name},{place}" for name, place in lines.items()),
        covers=" ".join(f"{name},{place}" for name, place in covers.items()),
        name_boxes="Name1 Name2" if match.settings.two_players else "Name1",
        first_square=board.square_name(0),
        levels=reference(state.NAME, (1, column), (len(lists(match.players)["Level"]), column)),
        board=board.name,
        other_boards=" ".join(other.name for other in boards.ALL_BOARDS if other != board),
        flash_points=36 if len(banner) < 20 else 18,
    )


def _lines(game: Game) -> dict[str, str]:
    """Return the ends of each win line. Two that overlap, as in five in a row, are drawn as one."""
    board, outcome = board_for(game.rules), game.position.outcome()
    squares: dict[str, list[int]] = {}
    for line in outcome.lines if outcome else ():
        squares.setdefault(board.line_name(line), []).extend(line)
    return {name: _ends(board, on_line) for name, on_line in squares.items()}


def _covers(match: Match) -> dict[str, str]:
    """Return the corners and the mark of each small board that is won.

    The small board that holds the last move stays uncovered, so that the move can be seen.
    """
    game, covers = match.shown, {}
    for number, player in won_regions(game).items():
        region = game.position.regions[number]
        if game.moves[-1] not in region:
            corners = _ends(board_for(game.rules), region)
            covers[boards.cover_name(player, number)] = f"{corners},{match.mark(player)}"
    return covers


def _ends(board: Board, squares: Sequence[int]) -> str:
    return f"{board.square_name(min(squares))},{board.square_name(max(squares))}"


def _controls(match: Match) -> list[str]:
    """Return the names of the controls and the buttons to show."""
    if match.review:
        shown = [*play.WHILE_REVIEWING]
    elif match.game.restart_caption == Event.NEW_GAME.caption:
        shown = [*play.WHILE_PLAYING, Event.NEW_GAME.shape]
    else:
        shown = [*play.WHILE_PLAYING, "PlayAgain", Event.REVIEW.shape]
        shown += [Event.NEXT_LEVEL.shape] if match.next_rung else []
    for switch in play.SWITCHES:
        is_in_view = switch.shape in shown or switch.shape not in SHEET.switched
        shown += [switch.on_shape] if is_in_view and match.is_on(switch) else []
    return [*shown, "Level"] if match.settings.mode == COMPUTER else shown
