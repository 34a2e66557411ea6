"""What Play shows for a state."""

from typing import NamedTuple

from tictactoe.game import levels
from tictactoe.game.rules import RULES
from tictactoe.match.match_state import Match
from tictactoe.match.settings import PUZZLE
from tictactoe.workbook.addresses import Cell, reference
from tictactoe.workbook.cell_io import Value, text
from tictactoe.workbook.games_parser import GamesTable
from tictactoe.workbook.layout import boards, state
from tictactoe.workbook.layout.palette import Paint
from tictactoe.workbook.layout.pieces import paint_list
from tictactoe.workbook.layout.play import LABELS, SHEET
from tictactoe.workbook.layout.state import PlayOrders
from tictactoe.workbook.render import THINKING as THINKING
from tictactoe.workbook.render import Picture
from tictactoe.workbook.state_codec import encode_orders, lists

PRACTICE = "This is practice until New game, and is not recorded."


class Tile(NamedTuple):
    mark: str = ""
    label: str = ""
    paint: Paint = Paint.FREE


def render(match: Match, games: GamesTable) -> Picture:
    game, board = match.game, boards.Board(match.game.size)
    outcome = game.position.outcome()
    cells: dict[Cell, Value] = dict.fromkeys(SHEET.named.values(), "")
    cells |= {SHEET.named[name]: value for name, value in fields(match).items()}
    paints = []
    for box, tile in zip(board.squares, tiles(match), strict=True):
        cells[SHEET.cell(box)] = tile.mark or _padded(tile.label)
        paints.append((SHEET.cell(box), tile.paint))
    for player in (1, 2):
        is_next = not outcome and player == game.next_player
        paints.append((SHEET.named[f"Badge{player}"], paint_of(player, is_next)))
    if game.moves:
        paints += [(SHEET.cell(box), Paint.EDGE_LIT) for box in board.edges(game.moves[-1])]

    lines = outcome.lines if outcome else ()
    shown = [board.line_name(line) for line in lines]
    shown += [] if match.settings.two_players else ["Level"]
    shown += ["ValuesOn"] if match.values else []
    shown += ["PlayAgain", "Close"] if outcome or game.is_sure_draw else ["btnNewGame"]
    ends = [(board.line_name(ln), *map(board.square_name, (ln[0], ln[-1]))) for ln in lines]
    column = state.LIST_COLUMNS["Level"]
    orders = PlayOrders(
        show=" ".join(shown),
        hide=" ".join(name for name in SHEET.switched if name not in shown),
        lines=" ".join(map(",".join, ends)),
        first_square=board.square_name(0),
        levels=reference(state.NAME, (1, column), (len(lists(match.players)["Level"]), column)),
        board=board.name,
        other_boards=" ".join(other.name for other in boards.ALL_BOARDS if other != board),
        flash_points=36 if len(text(cells[SHEET.named["Banner"]])) < 20 else 18,
    )
    return Picture(cells, {"PlayPaint": paint_list(paints), **encode_orders(orders)})


def paint_of(player: int, lit: bool) -> Paint:
    if lit:
        return Paint.ONE_LIT if player == 1 else Paint.TWO_LIT
    return Paint.ONE if player == 1 else Paint.TWO


def marks(match: Match, moves: tuple[int, ...]) -> list[Tile]:
    """The board after those moves, with the last of them lit."""
    board = [Tile()] * match.game.size**2
    for ply, square in enumerate(moves):
        player = match.game.player(ply)
        board[square] = Tile(match.mark(player), paint=paint_of(player, square == moves[-1]))
    return board


def tiles(match: Match) -> list[Tile]:
    game = match.game
    board = marks(match, game.moves)
    if outcome := game.position.outcome():
        for square in set().union(*outcome.lines):
            board[square] = board[game.moves[-1]]
        return board
    for square, words, result in match.labels:
        board[square] = Tile(label=words, paint=Paint(result or Paint.DRAW))
    if match.hint is not None:
        board[match.hint] = Tile(label=f"► {board[match.hint].label or 'hint'}", paint=Paint.HINT)
    return board


def fields(match: Match) -> dict[str, str | int]:
    """The value of each named cell on Play, but for the squares."""
    game, settings = match.game, match.settings
    over = bool(game.position.outcome())
    movers = [game.player(ply) for ply in range(len(game.moves))]
    names = map(game.position.grid.name, game.moves)
    played = [f"{match.mark(mover)}\xa0{name}" for mover, name in zip(movers, names, strict=True)]
    tally, score = match.tally, match.score
    starter, last_winner = match.name(game.first), match.name(score.last_winner)
    rule = RULES[game.rules].sentence
    return {
        "Name1": settings.name1,
        "Name2": settings.name2,
        "Title2": LABELS["Name2" if settings.two_players else "Level"].upper(),
        "Badge1": match.mark(1),
        "Badge2": match.mark(2),
        "Moves1": movers.count(1),
        "Moves2": movers.count(2),
        "TotalMoves": len(movers),
        "MovesLeft": 0 if over else len(game.position.free),
        "NextPlayer": "" if over else match.name(game.next_player),
        "Status": f"{match.status} {PRACTICE}" if game.practice else match.status,
        "Banner": _banner(match) if over else "",
        "TallyTitle": f"Games of {match.name(1)}",
        "Rule": f"Win in {game.win_in} moves. {rule}" if game.win_in else rule,
        "About": _about(match),
        "TurnTitle": "GAME OVER" if over else "TO PLAY",
        "MovesTitle": "YOUR SOLUTION" if game.win_in else f"MOVES. {starter.upper()} STARTS",
        "MoveList": "    ".join(played[game.set_up :]),
        "Score1": score.one,
        "Score2": score.two,
        "ScoreTied": score.tied,
        "StreakTitle": f"{last_winner}: wins in a row" if score.streak else "Wins in a row",
        "Streak": score.streak,
        "Solved": match.solved,
        "Played": tally.played,
        "Won": tally.won,
        "Lost": tally.lost,
        "Tied": tally.tied,
    }


def _about(match: Match) -> str:
    settings = match.settings
    if settings.mode == PUZZLE:
        return "In a puzzle it defends as well as it can, whatever its level."
    about = levels.about(RULES[settings.size], settings.level)
    return "" if settings.two_players else about


def _banner(match: Match) -> str:
    winner = match.game.winner
    if not winner:
        return "IT'S A TIE!!!"
    if match.game.win_in:
        return "SOLVED !!!"
    if not match.game.level:
        return f"{match.name(winner)} WINS !!!"
    return "YOU WIN !!!" if winner == 1 else "YOU LOSE!!!"


def _padded(label: str) -> str:
    """A label shrinks to fit its square. Padded to about one width, all of them shrink alike."""
    padding = " " * max(1, round(9 - 0.8 * len(label)))
    return f"{padding}{label}{padding}" if label else ""
