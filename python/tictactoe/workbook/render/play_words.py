"""The sentences on Play, and the board in words for those who cannot see it."""

from collections.abc import Iterable

from tictactoe.game.rules import RULES
from tictactoe.match.match_state import Match
from tictactoe.workbook.render.tiles import won_regions

STATUS_ROOM = 280
"""How many characters Status can show."""


def reply(match: Match) -> str:
    """Return the text for speech: Status, the last move, and whose turn it is."""
    game, text = match.shown, status(match)
    if game.is_over or match.review:
        return text
    last = game.position.grid.name(game.moves[-1]) if game.moves[game.set_up :] else ""
    said = "" if last in text else f" The last move was {last}."
    return f"{text}{said} {match.name(game.next_player)} to play."


def board_in_words(match: Match) -> str:
    """Describe the whole board, for the command "read"."""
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
        sentences.append(f"Next to vanish: {listed(position.fading)}.")
    free = listed(position.free)
    if match.labels and not match.review:
        free = ", ".join(
            f"{position.grid.name(label.square)} {label.words}" for label in match.labels
        )
    return " ".join([*sentences, f"{match.mark(game.next_player)} may play {free}."])


def regions_won(match: Match) -> list[str]:
    """Return a phrase such as "X has won a1 to c3" for each small board that is won."""
    game, found = match.shown, []
    for number, player in won_regions(game).items():
        first, *_, last = map(game.start.grid.name, game.start.regions[number])
        found.append(f"{match.mark(player)} has won {first} to {last}")
    return found


def status(match: Match) -> str:
    """Return the text for Status. In a practice game it ends with a reminder, if that fits."""
    if match.review or not match.game.practice:
        return match.shown_status
    reminded = f"{match.status} This is a practice game, and is not recorded.".strip()
    return reminded if len(reminded) <= STATUS_ROOM else match.status


def banner(match: Match) -> str:
    """Return the large text that announces the result of a finished game."""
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
