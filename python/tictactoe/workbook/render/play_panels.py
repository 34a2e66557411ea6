"""The text and the numbers in the panels around Play's board."""

from tictactoe.game import levels
from tictactoe.game.rules import RULES
from tictactoe.match.match_state import Match
from tictactoe.match.names import short
from tictactoe.match.settings import PUZZLE
from tictactoe.workbook.layout.play import LABELS
from tictactoe.workbook.render.play_words import banner, status

Fields = dict[str, str | int]
"""Values by the defined names of their cells. A cell that is left out is emptied."""
MOVES_LISTED = 23


def fields(match: Match) -> Fields:
    """Return the value of each named cell on Play, except the squares."""
    return _players(match) | _score(match) | _tally(match) | _turn(match) | _moves(match)


def _players(match: Match) -> Fields:
    settings = match.settings
    if settings.two_players:
        title, about = LABELS["Name2"], ""
    elif settings.mode == PUZZLE:
        title, about = "Computer", "In a puzzle I defend as well as I can."
    else:
        title, about = LABELS["Level"], levels.about(RULES[settings.size], settings.level)
    return {
        "Badge1": match.mark(1),
        "Badge2": match.mark(2),
        "Title2": title.upper(),
        "About": about,
    }


def _score(match: Match) -> Fields:
    """Return the score against the chosen opponent. A review and a puzzle show no score."""
    if match.review:
        return {"ScoreTitle": " against ".join(map(short, match.review.names))}
    if match.game.win_in:
        return {"ScoreTitle": _puzzle_title(match)}
    score, one, two = match.score, short(match.name(1)), short(match.rival.name)
    last_winner = one if score.last_winner == 1 else two
    return {
        "ScoreTitle": f"{one} against {short(match.rival.level) or two}",
        "WinsTitle1": one,
        "WinsTitle2": two,
        "TiedTitle": "Draws",
        "StreakTitle": f"{last_winner}: wins in a row" if score.streak else "Wins in a row",
        "Score1": score.one,
        "Score2": score.two,
        "ScoreTied": score.tied,
        "Streak": score.streak,
    }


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
        "MoveList": _move_list(match),
        "MoverName1": short(match.name_shown(1)),
        "MoverName2": short(match.name_shown(2)),
        "Moves1": movers.count(1),
        "Moves2": movers.count(2),
        "TotalMoves": len(movers),
        "MovesLeft": game.position.moves_left,
    }


def _move_list(match: Match) -> str:
    """List as many moves as fit, including the one on the board. A mistake is marked with ?."""
    review = match.review
    game = review.game if review else match.game
    mistakes = {mistake.ply for mistake in review.mistakes} if review else set()
    unlisted = game.set_up if game.win_in else 0
    entries = []
    for ply in range(unlisted, len(game.moves)):
        pointer = "►" if review and review.step == ply + 1 else ""
        square = game.start.grid.name(game.moves[ply]) + ("?" if ply + 1 in mistakes else "")
        parts = f"{pointer}{ply + 1 - unlisted}.", match.mark(game.player(ply)), square
        entries.append("\N{NO-BREAK SPACE}".join(parts))
    first = max(len(match.shown.moves) - unlisted - MOVES_LISTED, 0)
    before = "…" if first > 0 else ""
    after = "…" if first + MOVES_LISTED < len(entries) else ""
    return "   ".join([before, *entries[first : first + MOVES_LISTED], after]).strip()


def _puzzle_title(match: Match) -> str:
    return f"Puzzle {match.game.number}: win in {match.game.win_in} moves"
