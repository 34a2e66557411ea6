"""Stepping through a game on Play's board. The current game waits, unchanged."""

from dataclasses import replace
from datetime import datetime

from tictactoe.game.mistake_kinds import Kind
from tictactoe.game.review import study
from tictactoe.match import progress
from tictactoe.match.actions import Search
from tictactoe.match.effects import Orders, Step
from tictactoe.match.event import Event
from tictactoe.match.game_state import Game
from tictactoe.match.match_state import Match, Review
from tictactoe.match.names import COMPUTER, DRAW, key, other, short
from tictactoe.match.records import Record, Rows
from tictactoe.match.replay import read_game
from tictactoe.match.settings import CHOICES

NO_REVIEW = "There is no game to step through yet."
TRY_AGAIN = "Choose a square to try it instead."


def can_review(game: Game) -> bool:
    return game.has_begun and not game.win_in


def of_current_game(match: Match, ply: int = 0) -> Step:
    """Start a review of the current game. Before the end of the game, that counts as help."""
    game, names = match.game, (match.name(1), match.name(2))
    result = "Not finished"
    if game.is_over:
        result = _result(match.name(game.winner) if game.winner else DRAW)
    replayed = replace(game, level="", practice=False, helped=False, set_up=0, advice="")
    review = Review(replayed, "This game", names, ply, level=game.level, result=result)
    return _begin(match.with_help(), review)


def of_record(match: Match, record: Record, ply: int = 0) -> Step:
    """Start a review of a recorded game. Raises UnreadableCell if the record is unclear."""
    game = game_of(match, record)
    if not game.moves:
        return Step(match, Orders(say=f"There are no moves of {record.title} to step through."))
    names = record.player1, record.player2
    if read_game(record).first != game.first:
        names = record.player2, record.player1
    title, result = record.title.capitalize(), _result(record.winner, record.date)
    level = _level_of(match, record)
    return _begin(match, Review(game, title, names, ply, level=level, result=result))


def of_example(match: Match, rows: Rows, kind: Kind | None) -> Step:
    """Start a review at the latest mistake of that kind, or else of the commonest kind."""
    if example := progress.latest_example(rows.values(), match.name(1), kind):
        return of_record(match, *example)
    return Step(match, Orders(say="No such mistake was found in the recent games."))


def game_of(match: Match, record: Record) -> Game:
    """Return the record's game. Each player gets the colour that they have now."""
    game = read_game(record)
    now_player1, now_player2 = key(match.name(1)), key(match.name(2))
    have_swapped = key(record.player1) in (now_player2, key(COMPUTER)) or (
        key(record.player2) == now_player1
    )
    if have_swapped and key(record.player2) != key(COMPUTER):  # The computer is always player 2.
        return replace(game, first=other(game.first), marks=game.marks[::-1])
    return game


def find_mistakes(match: Match) -> Match:
    """Search the game under review, and show the move that was asked for."""
    assert match.review
    mistakes, leads = study(match.review.game.start, match.review.game.moves)
    review = match.review._replace(mistakes=mistakes, leads=leads)
    return _at(match, review, review.step)


def show_move(match: Match, ply: int) -> Step:
    """Go to that move. If the game on the board is over, that starts its review."""
    if match.review:
        return Step(_at(match, match.review, ply))
    if match.game.is_over and can_review(match.game):
        return of_current_game(match, ply)
    return Step(match)


def step(match: Match, moves: int) -> Match:
    """Go forward by that many moves, or back if the number is negative."""
    review = match.review
    if not review:
        return match.with_status(NO_REVIEW)
    return _at(match, review, max(0, min(review.step + moves, len(review.game.moves))))


def next_mistake(match: Match) -> Match:
    """Go to the next mistake. After the last one, go back to the first."""
    review = match.review
    if not review:
        return match.with_status(NO_REVIEW)
    plies = [mistake.ply for mistake in review.mistakes]
    if not plies:
        return match.with_status("No clear mistake was found in this game.")
    return _at(match, review, next((ply for ply in plies if ply > review.step), plies[0]))


def back(match: Match) -> Match:
    """Go back from Tree to the review, or from the review to the current game."""
    return _showing(match, match.review) if match.review and match.tree else ended(match)


def ended(match: Match) -> Match:
    """Return the match with no review."""
    return _showing(match, None) if match.review else match


def _result(winner: str, date: datetime | str = "") -> str:
    result = "Drawn" if winner == DRAW else f"{short(winner)} won"
    when = f"{date.day} {date:%B %Y}" if isinstance(date, datetime) else date
    return f"{result} on {when}" if when else result


def _level_of(match: Match, record: Record) -> str:
    """Return the computer's level in the record, or the current level if that one is unknown."""
    if key(COMPUTER) not in (key(record.player1), key(record.player2)):
        return ""
    offered = {key(level): level for level in (*CHOICES["Level"], *match.players)}
    return offered.get(key(record.level), match.settings.level)


def _showing(match: Match, review: Review | None) -> Match:
    """Change the review, and drop the tree, which belongs to the position shown before."""
    return replace(match, review=review, tree=None, tree_path=())


def _begin(match: Match, review: Review) -> Step:
    return Step(_showing(match, review), Orders(open="Play")).also(Search.MISTAKES)


def _at(match: Match, review: Review, ply: int) -> Match:
    review = review._replace(step=ply)
    match = _showing(match, review)
    return match.with_status(_comment(match, review) if ply else _introduction(match, review))


def _introduction(match: Match, review: Review) -> str:
    players = review.game.first, other(review.game.first)
    starter, second = (f"{match.name_shown(p)} is {match.mark(p)}" for p in players)
    count = len(review.mistakes)
    found = "No clear mistake was found."
    if count:
        found = f"The game has {count} mistake{'s' * (count > 1)}, marked ? in the list of moves."
    return f"{starter}, and {second}. {found} Choose {Event.NEXT_MOVE.caption}."


def _comment(match: Match, review: Review) -> str:
    game, ply = review.game, review.step
    mover = match.name_shown(game.player(ply - 1))
    if review.mistake:
        owner = f"{mover}'s"
        is_computers = review.level and game.player(ply - 1) == 2
        return f"{review.mistake.with_owner(owner)} {'' if is_computers else TRY_AGAIN}".strip()
    square = game.start.grid.name(game.moves[ply - 1])
    return f"Move {ply} of {len(game.moves)}: {mover} plays {square}."
