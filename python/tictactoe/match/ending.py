"""The end of a game: the result, and the advice for a person who has lost."""

from dataclasses import replace
from datetime import datetime

from tictactoe.game import review
from tictactoe.match import recording
from tictactoe.match.effects import Orders, Step
from tictactoe.match.match_state import Match
from tictactoe.match.names import other


def finish(match: Match, now: datetime) -> Step:
    """Announce the result, advise a person who has lost, and record the game."""
    game, moves = match.game, len(match.game.moves)
    if game.winner:
        result = f"{match.name(game.winner)} wins in {moves} moves."
    else:
        result = f"The game is a draw after {moves} moves."
    computer_won = game.winner and game.is_computer(game.winner)
    match = match.with_status(match.status, f"I won in {moves} moves." if computer_won else result)
    if game.winner and not game.is_computer(other(game.winner)):
        match = _advise(match)
    step = Step(match, Orders(say=match.pop_up(result), flash=True, save=True))
    return step if game.practice else step.then(recording.record_game(match, now))


def _advise(match: Match) -> Match:
    """Add the loser's mistakes to Status, and keep them with the game."""
    game, sentences = match.game, []
    for mistake in review.advice(game.start, game.moves):
        owner = "Your" if game.level else f"{match.name(game.player(mistake.ply - 1))}'s"
        sentences.append(mistake.with_owner(owner))
    game = replace(game, advice=" ".join(sentences))
    return replace(match, game=game).with_status(match.status, game.advice)
