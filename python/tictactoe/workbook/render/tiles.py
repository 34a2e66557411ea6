"""What each square of a board shows. Play, Tree, Games and the terminal all draw from this."""

from typing import NamedTuple

from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Match
from tictactoe.workbook.layout.palette import Paint

PLAYABLE = "·"
RESULT_PAINTS = {"win": Paint.WIN, "draw": Paint.DRAW, "loss": Paint.LOSS}


class Tile(NamedTuple):
    mark: str = ""
    label: str = ""
    paint: Paint = Paint.FREE

    @property
    def words(self) -> str:
        """A mark that is about to go is in brackets, so that it shows without colour."""
        return f"({self.mark})" if self.paint == Paint.FADING else self.mark or self.label


def paint_of(player: int, lit: bool) -> Paint:
    if lit:
        return Paint.ONE_LIT if player == 1 else Paint.TWO_LIT
    return Paint.ONE if player == 1 else Paint.TWO


def marks_of(match: Match, game: Game) -> list[Tile]:
    """That game's marks. Lit are the line that ended it, or else its last move."""
    position, outcome = game.position, game.position.outcome()
    lit = set(game.moves[-1:]).union(*outcome.lines if outcome else ())
    fading = () if outcome else position.fading
    board = [Tile()] * game.size**2
    for square in position.grid.squares:
        if side := position[square]:
            player = game.player_of(side)
            paint = Paint.FADING if square in fading else paint_of(player, square in lit)
            board[square] = Tile(match.mark(player), paint=paint)
    return board


def tiles(match: Match) -> list[Tile]:
    """The board on Play: the marks, where play may go on, and what the coach says."""
    game = match.shown
    board = marks_of(match, game)
    if game.position.regions and not game.is_over:
        for square in game.position.free:
            board[square] = Tile(label=PLAYABLE, paint=Paint.PLAYABLE)
    if match.review:
        if mistake := match.review.mistake:
            board[mistake.played] = Tile(board[mistake.played].mark, paint=Paint.LOSS)
            board[mistake.better] = Tile(label="► better", paint=Paint.HINT)
        return board
    for square, words, result in match.labels:
        board[square] = Tile(label=words, paint=RESULT_PAINTS.get(result, Paint.PLAYABLE))
    if match.hint is not None:
        words = board[match.hint].label if match.labels else "hint"
        board[match.hint] = Tile(label=f"► {words}", paint=Paint.HINT)
    return board


def won_regions(game: Game) -> dict[int, int]:
    """The player who has won each small board, by its number."""
    position = game.position
    winners = (position.closed.get(region) for region in position.regions)
    return {number: game.player_of(side) for number, side in enumerate(winners) if side}
