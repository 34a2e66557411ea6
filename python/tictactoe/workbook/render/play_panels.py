"""The text and the numbers in the panels around Play's board."""

from tictactoe.game import levels
from tictactoe.game.rules import RULES
from tictactoe.match.match_state import Match
from tictactoe.match.names import short
from tictactoe.match.review import ended
from tictactoe.match.settings import PUZZLE
from tictactoe.workbook.layout.play import LABELS
from tictactoe.workbook.render.play_words import banner, status

Fields = dict[str, str | int]
"""Values by the defined names of their cells. A cell that is left out is emptied."""


def fields(match: Match) -> Fields:
    """Return the value of each named cell on Play, except the squares."""
    return _players(match) | _score(match) | _tally(match) | _turn(match) | _moves(match)


def _players(match: Match) -> Fields:
    settings, own_game = match.settings, ended(match)
    if settings.two_players:
        title, about = LABELS["Name2"], ""
    elif settings.mode == PUZZLE:
        title, about = "Computer", "In a puzzle I defend as well as I can."
    else:
        title, about = LABELS["Level"], levels.about(RULES[settings.size], settings.level)
    return {
        "Badge1": own_game.mark(1),
        "Badge2": own_game.mark(2),
        "Title2": title.upper(),
        "About": about,
    }


def _score(match: Match) -> Fields:
    """Return the score against the chosen opponent, or the facts of the game under review."""
    if review := match.review:
        one, two = map(short, review.names)
        titles = f"{one} against {two}", one, two, "Moves", review.result
        return _score_card(*titles, match.mark(1), match.mark(2), len(review.game.moves))
    if match.game.win_in:
        return {"ScoreTitle": _puzzle_title(match)}
    score, one, two = match.score, short(match.name(1)), short(match.rival.name)
    games = "game" if score.streak == 1 else f"{score.streak} games"
    streak = f"{one if score.last_winner == 1 else two} won the last {games}"
    title = f"{one} against {short(match.rival.level) or two}"
    titles = title, one, two, "Draws", streak if score.streak else ""
    return _score_card(*titles, score.one, score.two, score.tied) | {"Streak": score.streak}


def _score_card(*values: str | int) -> Fields:
    titles = "ScoreTitle", "WinsTitle1", "WinsTitle2", "TiedTitle", "StreakTitle"
    return dict(zip((*titles, "Score1", "Score2", "ScoreTied"), values, strict=True))


def _tally(match: Match) -> Fields:
    return {
        "TallyTitle": f"All games of {short(match.name(1))}",
        "Played": match.tally.played,
        "Won": match.tally.won,
        "Lost": match.tally.lost,
        "Tied": match.tally.tied,
        "Solved": match.solved,
    }


def _turn(match: Match) -> Fields:
    game = match.shown
    if match.review:
        title, player = "REVIEW", match.review.title
    elif game.is_over:
        title, player = "GAME OVER", ""
    else:
        title, player = "TO PLAY", match.name(game.next_player)
    sentence = RULES[game.rules].sentence
    return {
        "Rule": f"{_puzzle_title(match)}. {sentence}" if game.win_in else sentence,
        "Banner": banner(match) if game.is_over else "",
        "TurnTitle": title,
        "NextPlayer": player,
        "Status": status(match),
        "NextGame": match.next_game,
    }


def _moves(match: Match) -> Fields:
    game = match.shown
    movers = [game.player(ply) for ply in range(len(game.moves))]
    starter = short(match.name_shown(game.first))
    return {
        "MovesTitle": "YOUR SOLUTION" if game.win_in else f"MOVES. {starter.upper()} STARTS",
        "Helped": "Helped" if game.helped else "",
        "MoverTitle1": short(match.name_shown(1)),
        "MoverTitle2": short(match.name_shown(2)),
        "Moves1": movers.count(1),
        "Moves2": movers.count(2),
        "TotalMoves": len(movers),
        "MovesLeft": game.position.moves_left,
    }


def _puzzle_title(match: Match) -> str:
    return f"Puzzle {match.game.number}: win in {match.game.win_in} moves"
