"""The course of a game: its start, each move, and taking moves back."""

from dataclasses import replace
from datetime import datetime

from tictactoe.game import levels, puzzles
from tictactoe.game.base import SIDES, IllegalMove
from tictactoe.game.position import Position
from tictactoe.match import ending, puzzle, recording
from tictactoe.match.actions import MoveChosen, Search, World
from tictactoe.match.effects import Orders, Step
from tictactoe.match.event import PLAY_AGAIN, Event
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import YOUR_MOVE, Match
from tictactoe.match.names import other
from tictactoe.match.review import NO_REVIEW
from tictactoe.match.settings import ALTERNATE, PUZZLE, RANDOM, STARTERS

GAME_OVER = f"The game is over. Choose {PLAY_AGAIN} to start another."
SURE_DRAW = f"It is a draw: nobody can complete a line now. Choose {PLAY_AGAIN} to finish the game."
REVIEWING = f"You are reviewing a game. Choose {Event.BACK.caption} to return to your own game."
SET_ASIDE = f"Choose {Event.UNDO.caption} to get your previous game back."


def new_game(match: Match, world: World, first: int | None = None) -> Step:
    """Start a game with the current settings. If `first` is given, that player starts."""
    if match.set_aside and not match.set_aside.is_under_way:  # It was kept only during practice.
        match = replace(match, set_aside=None)
    left = _leave(match, world.now)
    if match.settings.mode == PUZZLE:
        return Step(match).also(Search.PUZZLE).then(left)  # If none is found, record nothing.
    return left.then(_start(left.match, world, first))


def play_from_here(match: Match, now: datetime) -> Step:
    """Start a practice game from the review's position, against the same kind of opponent."""
    review, shown = match.review, match.shown
    if not review:
        return Step(match.with_status(NO_REVIEW))
    if shown.is_over:
        advice = f"The game is over here. Choose {Event.PREVIOUS_MOVE.caption} first."
        return Step(match.with_status(advice))
    game = replace(shown, level=review.level, practice=True, set_up=len(shown.moves))
    return practise(match, game, now)


def try_instead(match: Match, square: int | None, now: datetime) -> Step:
    """Start a practice game in which that square is played in place of the mistake shown."""
    assert match.review
    earlier = replace(match, review=match.review._replace(step=match.review.step - 1))
    started = play_from_here(earlier, now)
    if started.match.game.is_computers_turn or _refusal(started.match, square):
        return Step(match)
    return started.then(click(started.match, square, now))


def practise(match: Match, game: Game, now: datetime) -> Step:
    """Start that practice game. Undo can bring the current game back, even if it is over."""
    if match.game.has_begun:  # The player could study its position there.
        match = match.with_help()
    left = _leave(replace(match, review=None), now)
    match = left.match
    if not match.set_aside and not match.game.is_sure_draw:
        match = replace(match, set_aside=match.game)
    return left._replace(match=match.with_game(game, match.status, _invitation(game)))


def set_up(match: Match, position: Position, now: datetime) -> Step:
    """Start a practice game from that position, with player 1 on the side that is to move."""
    marks = SIDES if position.turn == "X" else SIDES[::-1]
    game = Game.under(replace(match.settings, size=f"{position.size}x{position.size}"))
    game = replace(game, opening=str(position), marks=marks, practice=True)
    step = practise(match, game, now)
    news = f"{step.match.name(1)} is {position.turn}."
    return step._replace(match=step.match.with_status(news, step.match.status))


def click(match: Match, square: int | None, now: datetime) -> Step:
    """Play the square that a person clicked, or say why it cannot be played."""
    if refusal := _refusal(match, square):
        return Step(match.with_status(refusal))
    assert square is not None
    if match.is_on(Event.VALUES):
        match = match.with_help()
    game = match.game
    moves_left = game.win_in - len(game.plies(by_computer=False))
    if game.win_in and not puzzles.wins_in_time(game.position, square, moves_left):
        objection = puzzles.explain(game.position, square)
        return Step(match.with_status(objection, "Try another square."))
    return _play(match, square, now)


def _play(match: Match, square: int, now: datetime) -> Step:
    """Make a person's move, which is known to be legal."""
    game = match.game
    news = f"{match.name(game.next_player)} played {game.position.grid.name(square)}."
    if not game.is_exercise:
        match = replace(match, last_first=game.first)
    match = _with_move(match, square)
    if match.game.is_computers_turn:
        return Step(match)  # Status will give the reason for the computer's reply.
    return _after_move(match.with_status("" if match.game.is_over else news), now)


def reply(match: Match, move: MoveChosen, now: datetime) -> Step:
    """Make the computer's move, and add its reason to Status."""
    square, reason = move.choice
    played = _with_move(match, square)
    if match.game.level.lower() in levels.LEVELS:  # A pupil's player speaks in its own way.
        reason = levels.in_first_person(reason)
    return _after_move(played.with_status(match.status, move.boast, reason), now)


def undo(match: Match) -> Match:
    """Take back a person's last move. If there is none, bring back the game that was set aside."""
    game = match.game
    if game.has_begun:
        last = game.plies(by_computer=False)[-1]
        practice = game.practice or game.is_over
        before = replace(game, moves=game.moves[:last], practice=practice, helped=True, advice="")
        return match.with_game(before, f"You took back {game.start.grid.name(game.moves[last])}.")
    if restored := match.set_aside:
        match = replace(match, set_aside=None)
        remark = "" if restored.is_over else restored.position.remark
        has_other_level = restored.level not in ("", match.settings.level) and not restored.win_in
        level = f"It is against {restored.level}." if has_other_level else ""
        return match.with_game(restored, "Your previous game is back.", level, remark)
    return match.with_status("There is no move to undo.")


def _leave(match: Match, now: datetime) -> Step:
    """Make way for another game, without losing this one.

    A sure draw is recorded. Any other unfinished game is set aside, and Status says so.
    """
    game, earlier = match.game, match.set_aside
    match = match.with_status()
    if game.is_sure_draw and not game.practice:
        return recording.record_game(match, now)
    if not game.is_under_way:
        return Step(match)
    keeps_earlier = game.is_exercise and earlier and not earlier.is_exercise
    return Step(replace(match, set_aside=earlier if keeps_earlier else game, status=SET_ASIDE))


def _invitation(game: Game) -> str:
    """Return the request for a person's first move, or "" if the computer moves first."""
    return "" if game.is_computers_turn else f"{YOUR_MOVE} {game.position.remark}".strip()


def _start(match: Match, world: World, first: int | None) -> Step:
    settings = match.settings
    starters = {**STARTERS, ALTERNATE: other(match.last_first), RANDOM: world.coin}
    game = Game.under(settings, first or starters[settings.starter])
    if first or settings.starter != RANDOM:
        news = ""
    elif settings.two_players:
        news = f"{settings.name(game.first)} goes first this time."
    else:  # The player reads this after the computer has moved.
        news = "You go first this time." if game.first == 1 else "I went first this time."
    match = match.with_game(game, match.status, news, _invitation(game))
    return Step(match, Orders(say=match.pop_up(news)))


def _refusal(match: Match, square: int | None) -> str:
    """Return the reason why that square cannot be played, or "" if it can."""
    game = match.game
    if match.review:
        return REVIEWING
    if game.is_over:  # The advice is repeated, so that one click too many does not take it away.
        return f"{GAME_OVER} {game.advice}".strip()
    if square is None:
        return f"No mark can go there. {game.position.remark or 'Choose a free square.'}"
    try:
        game.position.play(square)
    except IllegalMove as error:
        return str(error)
    return ""


def _with_move(match: Match, square: int) -> Match:
    return match.with_game(replace(match.game, moves=(*match.game.moves, square)))


def _after_move(match: Match, now: datetime) -> Step:
    game = match.game
    if game.is_over:
        return puzzle.finish(match) if game.win_in else ending.finish(match, now)
    if game.is_sure_draw:
        return Step(match.with_status(SURE_DRAW))
    return Step(match.with_status(match.status, game.position.remark))
