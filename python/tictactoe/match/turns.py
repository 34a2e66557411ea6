"""The course of a game: its start, each move, its end, and taking moves back."""

from dataclasses import replace
from datetime import datetime
from random import Random

from tictactoe.game import levels
from tictactoe.game.position import Position
from tictactoe.game.review import losing_move
from tictactoe.match.effects import Orders, Step
from tictactoe.match.match_state import YOUR_MOVE, Game, Match
from tictactoe.match.names import DRAW, other
from tictactoe.match.records import Record
from tictactoe.match.settings import ALTERNATE, RANDOM, STARTERS

GAME_OVER = "The game is over. Press New game to play again."


def start(match: Match, rng: Random, first: int | None = None) -> Step:
    """A new game under today's settings. With `first` given, no starter is chosen."""
    settings = match.settings
    drawn = first is None and settings.starter == RANDOM
    if first is None:
        chosen = {**STARTERS, ALTERNATE: other(match.last_first), RANDOM: rng.choice((1, 2))}
        first = chosen[settings.starter]
    game = Game.under(settings, first)
    match = _reply(replace(match, game=game, hint=None, status=YOUR_MOVE), rng)
    if not drawn:
        return Step(match)
    if settings.two_players:
        news = f"{match.name(first)} goes first this time."
    else:
        news = "You go first this time." if first == 1 else "This time, I will go first."
    return Step(match.telling(f"{news} {match.status}"), Orders(say=news))


def click(match: Match, square: int | None, rng: Random, now: datetime) -> Step:
    game = match.game
    if game.position.outcome():
        return Step(match.telling(GAME_OVER))
    if square is None:
        return Step(match.telling("That is the frame. Click a free square."))
    name = game.position.grid.name(square)
    if game.position[square]:
        return Step(match.telling(f"{name} is taken. Pick a free square."))
    match = _play(match, square, f"{match.name(game.next_player)} played {name}.")
    match = _reply(replace(match, last_first=game.first), rng)
    return _finish(match, now) if match.game.position.outcome() else Step(match)


def undo(match: Match) -> Match:
    game = match.game
    plies = game.plies(by_computer=False)
    if not plies:
        return match.telling("There is no move to undo.")
    practice = game.practice or bool(game.position.outcome())
    before = replace(game, moves=game.moves[: plies[-1]], practice=practice)
    name = game.position.grid.name(game.moves[plies[-1]])
    return replace(match, game=before, hint=None, status=f"Took back {name}.")


def hint(match: Match, rng: Random) -> Match:
    if match.game.position.outcome():
        return match.telling(GAME_OVER)
    square, reason = levels.hint(match.game.position, rng)
    return replace(match, hint=square, status=f"Hint: {reason}")


def _play(match: Match, square: int, status: str) -> Match:
    game = replace(match.game, moves=(*match.game.moves, square))
    return replace(match, game=game, hint=None, status=status)


def _reply(match: Match, rng: Random) -> Match:
    """The computer's move, if it is the computer's turn."""
    game = match.game
    if not game.is_computer(game.next_player) or game.position.outcome():
        return match
    return _play(match, *levels.choose(game.position, game.level, rng))


def _finish(match: Match, now: datetime) -> Step:
    game = match.game
    if game.winner:
        result = f"{match.name(game.winner)} wins in {len(game.moves)} moves."
    else:
        result = f"The game is drawn after {len(game.moves)} moves."
    reason = match.status if game.is_computer(other(game.next_player)) else ""
    match = match.telling(" ".join(filter(None, (reason, result, _lesson(game)))))
    waiting = match.waiting if game.practice else (*match.waiting, _record(match, now))
    return Step(
        replace(match, waiting=waiting), Orders(say=result, flash=True, save=True), recount=True
    )


def _lesson(game: Game) -> str:
    """For a person who lost: the move that threw the game away, and a better one."""
    if not game.winner or game.is_computer(other(game.winner)):
        return ""
    mistake = losing_move(Position.empty(game.size), game.moves)
    if not mistake:
        return ""
    played, better = map(game.position.grid.name, (mistake.played, mistake.better))
    gain = "won" if mistake.missed == "win" else "held the draw"
    return f"Move {mistake.ply}, {played}, lost the game: {better} would have {gain}."


def _record(match: Match, now: datetime) -> Record:
    game = match.game
    return Record(
        number=None,
        date=now.replace(microsecond=0),
        player1=match.name(1),
        player2=match.name(2),
        winner=match.name(game.winner) if game.winner else DRAW,
        total_moves=len(game.moves),
        level=game.level,
        board=f"{game.size}x{game.size}",
        started=match.name(game.first),
        moves=" ".join(map(game.position.grid.name, game.moves)),
    )
