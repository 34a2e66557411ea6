"""The words and the numbers on Play, and the board in words for those who cannot see it."""

from collections.abc import Iterable

from tictactoe.game import levels
from tictactoe.game.rules import RULES
from tictactoe.match.match_state import Match
from tictactoe.match.names import short
from tictactoe.match.settings import PUZZLE, TWO_PLAYERS
from tictactoe.workbook.layout.play import LABELS
from tictactoe.workbook.render.tiles import won_regions

Fields = dict[str, str | int]
MOVES_LISTED = 25


def fields(match: Match) -> Fields:
    """The value of each named cell on Play, but for the squares."""
    return _players(match) | _score(match) | _story(match)


def reply(match: Match) -> str:
    """Status, and whatever else a player who sees the board would notice."""
    game, status = match.shown, _status(match)
    if game.is_over or match.review:
        return status
    last = game.position.grid.name(game.moves[-1]) if game.moves[game.set_up :] else ""
    said = "" if last in status else f" The last move was {last}."
    return f"{status}{said} {match.name(game.next_player)} to play."


def board_in_words(match: Match) -> str:
    game, position = match.shown, match.shown.position

    def listed(squares: Iterable[int]) -> str:
        return ", ".join(map(position.grid.name, squares)) or "nothing"

    sentences = [f"{RULES[game.rules].sentence}."]
    for side in ("X", "O"):
        held = (square for square in position.grid.squares if position[square] == side)
        sentences.append(f"{match.mark(game.player_of(side))} has {listed(held)}.")
    sentences += [f"{words}." for words in regions_won(match)]
    if game.is_over:
        result = f"{match.mark(game.winner)} has won." if game.winner else "It is a draw."
        return " ".join([*sentences, result])
    if position.fading:
        sentences.append(f"Next to go: {listed(position.fading)}.")
    free = listed(position.free)
    if match.labels and not match.review:
        free = ", ".join(
            f"{position.grid.name(square)} {words}" for square, words, _ in match.labels
        )
    return " ".join([*sentences, f"{match.mark(game.next_player)} may play {free}."])


def regions_won(match: Match) -> list[str]:
    """Such as "X has won a1 to c3", for each small board that is won."""
    game, found = match.shown, []
    for number, player in won_regions(game).items():
        first, *_, last = map(game.start.grid.name, game.start.regions[number])
        found.append(f"{match.mark(player)} has won {first} to {last}")
    return found


def _players(match: Match) -> Fields:
    settings, tally = match.settings, match.tally
    title, about = LABELS["Level"], levels.about(RULES[settings.size], settings.level)
    if settings.mode == TWO_PLAYERS:
        title, about = LABELS["Name2"], ""
    elif settings.mode == PUZZLE:
        title, about = "Computer", "In a puzzle it defends as well as it can."
    if match.review:  # The boxes are of the game that waits.
        title = title if settings.two_players else ""
        players = (f"{short(match.name_shown(p))} is {match.mark(p)}" for p in (1, 2))
        about = f"On the board, {' and '.join(players)}."
    return {
        "Name1": settings.name1,
        "Name2": settings.name2,
        "Badge1": match.mark(1),
        "Badge2": match.mark(2),
        "Title2": title.upper(),
        "About": about,
        "TallyTitle": f"Games of {short(match.name(1))}",
        "Played": tally.played,
        "Won": tally.won,
        "Lost": tally.lost,
        "Tied": tally.tied,
        "Solved": match.solved,
    }


def _score(match: Match) -> Fields:
    """A puzzle has none, and a game that is looked back at may be other players'."""
    if match.review:
        return {}
    if match.game.win_in:
        return {"StreakTitle": _puzzle_title(match)}
    score = match.score
    last_winner = short(match.name(1) if score.last_winner == 1 else match.rival.name)
    return {
        "WinsTitle1": "WINS",
        "WinsTitle2": "WINS",
        "Score1": score.one,
        "Score2": score.two,
        "TiedTitle": "Tied",
        "ScoreTied": score.tied,
        "StreakTitle": f"{last_winner}: wins in a row" if score.streak else "Wins in a row",
        "Streak": score.streak,
    }


def _story(match: Match) -> Fields:
    game, review = match.shown, match.review
    movers = [game.player(ply) for ply in range(len(game.moves))]
    starter = match.name_shown(game.first)
    sentence = RULES[game.rules].sentence
    turn = ("GAME OVER", "") if game.is_over else ("TO PLAY", match.name(game.next_player))
    return {
        "Rule": f"{_puzzle_title(match)}. {sentence}" if game.win_in else sentence,
        "Banner": _banner(match) if game.is_over else "",
        "TurnTitle": "LOOKING BACK" if review else turn[0],
        "NextPlayer": review.title if review else turn[1],
        "Status": _status(match),
        "MovesTitle": "YOUR SOLUTION" if game.win_in else f"MOVES. {short(starter).upper()} STARTS",
        "MoveList": _move_list(match),
        "Moves1": movers.count(1),
        "Moves2": movers.count(2),
        "TotalMoves": len(movers),
        "MovesLeft": 0 if game.is_over else len(game.position.free),
    }


def _status(match: Match) -> str:
    game = match.game
    if match.review or not game.practice:
        return match.status
    return f"{match.status} This is practice until {game.restart_caption}, and is not recorded."


def _move_list(match: Match) -> str:
    """As many as fit, up to the move on the board and beyond. A mistake has a question mark."""
    review = match.review
    game = review.game if review else match.game
    mistakes = {mistake.ply for mistake in review.mistakes} if review else set()
    entries = []
    for ply in range(game.set_up, len(game.moves)):
        number = f"{'►' if review and review.step == ply + 1 else ''}{ply + 1 - game.set_up}."
        square = game.start.grid.name(game.moves[ply]) + ("?" if ply + 1 in mistakes else "")
        entries.append("\xa0".join((number, match.mark(game.player(ply)), square)))
    first = max(len(match.shown.moves) - game.set_up - MOVES_LISTED, 0)
    before, after = "…" * (first > 0), "…" * (first + MOVES_LISTED < len(entries))
    return "   ".join([before, *entries[first : first + MOVES_LISTED], after]).strip()


def _puzzle_title(match: Match) -> str:
    game = match.game
    is_counted = game.is_over or game.practice
    return f"Puzzle {match.solved + (not is_counted)}: win in {game.win_in} moves"


def _banner(match: Match) -> str:
    game = match.shown
    if not game.winner:
        return "IT'S A TIE!!!"
    if match.review:
        return f"{match.name_shown(game.winner)} WON"
    if game.win_in:
        return "SOLVED !!!"
    if not game.level:
        return f"{match.name(game.winner)} WINS !!!"
    return "YOU WIN !!!" if game.winner == 1 else "YOU LOSE!!!"
