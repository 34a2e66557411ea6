"""Welcome greets a player who has been here before, and shows the mark that they will get."""

from tictactoe.game.base import SIDES
from tictactoe.match.actions import Games
from tictactoe.match.match_state import Match
from tictactoe.workbook.render import Picture


def render(match: Match, games: Games) -> Picture:
    name = match.settings.name1
    hello = f"Welcome back, {name}." if name else "Welcome back."
    advice = f"Next to try: {match.to_try}." if match.to_try else "You have climbed every ladder."
    greeting = f"{hello} {advice}" if match.tally.played else ""
    own_mark = "" if match.settings.mark1 in SIDES else match.settings.mark1
    return Picture({"Greeting": greeting, "OwnMark": own_mark})
