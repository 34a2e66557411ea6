"""A tournament's results: its messages, its table, and its workbook with a cross table."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from tictactoe.builder.cross_table import add_cross_table
from tictactoe.classroom.tournaments.tournament import FORFEITED, Tournament
from tictactoe.match import standings
from tictactoe.storage import workbook_file
from tictactoe.xlsx import safe_write

HEADERS = (*standings.HEADERS, "Forfeits", "Points")


def table(contest: Tournament) -> list[tuple[str | float, ...]]:
    """Return a row under HEADERS for each player, from the winner down."""
    faults = _faults(contest)
    return [(name, *tally, faults[name].total(), tally.points) for name, tally in contest.ranking()]


def messages(contest: Tournament) -> Iterator[str]:
    """Give one line to each player that has forfeited, with its most common cause."""
    faults = _faults(contest)
    for player in contest.players:
        if player.note:
            yield f"{player.name}: {player.note}"
        if why := contest.unplayable.get(player.name):
            yield f"{player.name} cannot play, so it wins nothing: {why}"
        elif own := faults[player.name]:
            yield f"Forfeit by {player.name}: {own.most_common()[0][0]}"


def _faults(contest: Tournament) -> dict[str, Counter[str]]:
    """Count, for each player, the games that each of its errors has forfeited."""
    faults = defaultdict[str, Counter[str]](Counter)
    for loser, _, fault in (game.note.partition(FORFEITED) for game in sorted(contest.played)):
        faults[loser][fault] += 1
    return faults


def save(contest: Tournament, path: Path, remark: str) -> Path:
    """Write the workbook. If a file has taken the name during the games, use another name."""
    records = [game._replace(number=n) for n, game in enumerate(sorted(contest.played), 1)]
    path = safe_write.unused_name(path, "new") if path.exists() else path
    book = workbook_file.with_games(records, first_sheet="Standings")
    add_cross_table(book, contest.ranking(), records, remark)
    safe_write.write(path, book.content())
    return path
