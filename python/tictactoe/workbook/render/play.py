"""What Play shows for a state."""

from enum import StrEnum, auto
from typing import NamedTuple

from tictactoe.game.verdicts import analyse
from tictactoe.match.actions import Event
from tictactoe.match.match_state import Match
from tictactoe.match.records import Tally

THINKING = "Thinking…"
PRACTICE = "This is practice until New game, and is not recorded."


class Paint(StrEnum):
    """The part that a cell plays. The palette gives each its colours."""

    FREE = auto()
    ONE = auto()
    TWO = auto()
    ONE_LIT = auto()
    TWO_LIT = auto()
    HINT = auto()
    WIN = auto()
    DRAW = auto()
    LOSS = auto()
    EDGE_LIT = auto()
    BAR = auto()


class Tile(NamedTuple):
    mark: str = ""
    label: str = ""
    paint: Paint = Paint.FREE


def may_be_slow(match: Match, event: Event) -> bool:
    """Whether to show THINKING first. Judging every square of 5x5 can take a second or two."""
    searches = event in (Event.VALUES, Event.TREE) or (event == Event.CLICK and match.game.level)
    return match.game.size > 4 and bool(match.values or searches)


def paint_of(player: int, lit: bool) -> Paint:
    return ((Paint.ONE, Paint.ONE_LIT), (Paint.TWO, Paint.TWO_LIT))[player - 1][lit]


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
    if match.values:
        for square, verdict in analyse(game.position).items():
            board[square] = Tile(label=verdict.label, paint=Paint(verdict.result))
    if match.hint is not None:
        board[match.hint] = Tile(label=f"► {board[match.hint].label or 'hint'}", paint=Paint.HINT)
    return board


def fields(match: Match) -> dict[str, str | int]:
    """The value of each named cell on Play, but for the squares."""
    game, settings = match.game, match.settings
    over = bool(game.position.outcome())
    movers = [game.player(ply) for ply in range(len(game.moves))]
    tally = match.tally or Tally()
    return {
        "Name1": settings.name1,
        "Name2": settings.name2,
        "Title2": "PLAYER 2'S NAME" if settings.two_players else "COMPUTER'S LEVEL",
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
        "Played": tally.played,
        "Won": tally.won,
        "Lost": tally.lost,
        "Tied": tally.drawn,
    }


def _banner(match: Match) -> str:
    winner = match.game.winner
    if not winner:
        return "IT'S A TIE!!!"
    if not match.game.level:
        return f"{match.name(winner)} WINS !!!"
    return "YOU WIN !!!" if winner == 1 else "YOU LOSE!!!"
