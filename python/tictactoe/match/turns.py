"""The course of a game: its start, each move, its end, and taking moves back."""

from dataclasses import replace
from datetime import datetime
from random import Random

from tictactoe.game import levels
from tictactoe.game.position import Position
from tictactoe.game.review import losing_move
from tictactoe.game.verdicts import can_achieve
from tictactoe.match import puzzle
from tictactoe.match.effects import Orders, Step
from tictactoe.match.match_state import YOUR_MOVE, Game, Match
from tictactoe.match.names import DRAW, other
from tictactoe.match.records import Record
from tictactoe.match.settings import ALTERNATE, PUZZLE, RANDOM, STARTERS
from tictactoe.match.world import World

GAME_OVER = "The game is over. Press New game to play again."
SURE_DRAW = "It is a draw: nobody can complete a line now. Press New game to record it."


def start(match: Match, world: World, first: int | None = None) -> Step:
    """A new game under today's settings. With `first` given, no starter is chosen."""
    settings = match.settings
    if settings.mode == PUZZLE:
        return Step(puzzle.start(match, world.rng))
    drawn = first is None and settings.starter == RANDOM
    if first is None:
        chosen = {**STARTERS, ALTERNATE: other(match.last_first), RANDOM: world.rng.choice((1, 2))}
        first = chosen[settings.starter]
    game = replace(Game.under(settings, first), helped=match.values)
    match = _reply(replace(match, game=game, hint=None, status=YOUR_MOVE), world)
    if not drawn:
        return Step(match)
    if settings.two_players:
        news = f"{match.name(first)} goes first this time."
    else:
        news = "You go first this time." if first == 1 else "This time, I will go first."
    return Step(match.telling(f"{news} {match.status}"), Orders(say=news))


def click(match: Match, square: int | None, world: World) -> Step:
    game = match.game
    if game.position.outcome():
        return Step(match.telling(GAME_OVER))
    if square is None:
        return Step(match.telling("That is the frame. Click a free square."))
    name = game.position.grid.name(square)
    if game.position[square]:
        return Step(match.telling(f"{name} is taken. Pick a free square."))
    if objection := puzzle.objection(game, square):
        return Step(match.telling(objection))
    match = _play(match, square, f"{match.name(game.next_player)} played {name}.")
    match = _reply(replace(match, last_first=game.first), world)
    if match.game.position.outcome():
        return _finish(match, world.now)
    return Step(match.telling(SURE_DRAW) if match.game.is_sure_draw else match)


def new_game(match: Match, world: World) -> Step:
    """Start again. An unfinished game is dropped, unless it is sure to be a draw."""
    if not match.game.is_sure_draw or match.game.practice:
        return start(match, world)
    step = start(replace(match, waiting=(*match.waiting, _record(match, world.now))), world)
    return step._replace(orders=step.orders._replace(save=True), recount=True)


def helped(match: Match) -> Match:
    """Note that the coach has been used, unless the game is over."""
    if match.game.position.outcome():
        return match
    return replace(match, game=replace(match.game, helped=True))


def undo(match: Match) -> Match:
    game = match.game
    plies = game.plies(by_computer=False)
    if not plies:
        return match.telling("There is no move to undo.")
    practice = game.practice or bool(game.position.outcome())
    before = replace(game, moves=game.moves[: plies[-1]], practice=practice, helped=True)
    name = game.position.grid.name(game.moves[plies[-1]])
    return replace(match, game=before, hint=None, status=f"Took back {name}.")


def hint(match: Match, rng: Random) -> Match:
    if match.game.position.outcome():
        return match.telling(GAME_OVER)
    square, reason = levels.hint(match.game.position, rng)
    return replace(helped(match), hint=square, status=f"Hint: {reason}")


def _play(match: Match, square: int, status: str) -> Match:
    game = replace(match.game, moves=(*match.game.moves, square))
    return replace(match, game=game, hint=None, status=status)


def _reply(match: Match, world: World) -> Match:
    """The computer's move, if it is the computer's turn."""
    game = match.game
    if not game.is_computer(game.next_player) or game.position.outcome():
        return match
    if game.level.lower() in levels.LEVELS:
        square, reason = levels.choose(game.position, game.level, world.rng)
    else:
        square, reason = world.ask_player(game.level, game.position, world.rng)
    return _play(match, square, f"{_sprung_trap(game)} {reason}".strip())


def _sprung_trap(game: Game) -> str:
    """Expert owns up to its trap when the person's last move has turned a draw into a loss."""
    if game.level != "Expert" or len(game.moves) < 2 or not can_achieve(game.position, 1):
        return ""
    if not can_achieve(Position.empty(game.size).after(game.moves[:-1]), 0):
        return ""
    bait, mistake = map(game.position.grid.name, game.moves[-2:])
    return f"I set a trap with {bait}, and {mistake} fell into it!"


def _finish(match: Match, now: datetime) -> Step:
    game = match.game
    if game.win_in:
        solved = replace(match, solved=match.solved + (not game.practice))
        status = "Solved! Press New game for the next puzzle."
        return Step(solved.telling(status), Orders(flash=True, save=True))
    if game.winner:
        result = f"{match.name(game.winner)} wins in {len(game.moves)} moves."
    else:
        result = f"The game is drawn after {len(game.moves)} moves."
    reason = match.status if game.is_computer(other(game.next_player)) else ""
    status = " ".join(filter(None, (reason, result, _lesson(game), _next_level(game))))
    waiting = match.waiting if game.practice else (*match.waiting, _record(match, now))
    match = replace(match, status=status, waiting=waiting)
    return Step(match, Orders(say=result, flash=True, save=True), recount=True)


def _next_level(game: Game) -> str:
    ladder = [level.title() for level in levels.ABOUT]
    if game.winner != 1 or game.helped or game.level not in ladder[:-1]:
        return ""
    return f"And with no help! Try the next level, {ladder[ladder.index(game.level) + 1]}."


def _lesson(game: Game) -> str:
    """For a person who lost: the move that threw the game away, and a better one."""
    if not game.winner or game.is_computer(other(game.winner)):
        return ""
    mistake = losing_move(Position.empty(game.size), game.moves)
    if not mistake:
        return ""
    played, better = map(game.position.grid.name, (mistake.played, mistake.better))
    gain = "won" if mistake.missed == "win" else "been safe"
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
        helped="yes" if game.helped else "",
    )
