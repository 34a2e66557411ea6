"""Gets each finished game onto Games exactly once, and keeps the counts in step with that sheet.

Python can be stopped between any two writes. So a change first waits in the match, which the loop
stores before it touches Games, and leaves the match only when it has been made. Making it again is
harmless: a game gets its number before it is written, and is then found by that number.
"""

from dataclasses import replace
from datetime import datetime

from tictactoe.match import browse, ladder
from tictactoe.match.actions import GameAdded, Games, GamesFailed
from tictactoe.match.effects import AddGame, Orders, ReadGames, RenamePlayer, Step
from tictactoe.match.match_state import Match
from tictactoe.match.records import Record, Rows, new_record, renamed, score, tally

KEPT = "The finished game is kept, and the Games button will try again to record it."


def record_game(match: Match, now: datetime) -> Step:
    """Put the game on the waiting list, and ask for Games."""
    game = replace(match.game, marks=(match.mark(1), match.mark(2)))
    record = new_record(game, (match.name(1), match.name(2)), now)
    match = replace(match, waiting=(*match.waiting, record), set_aside=None)
    return Step(match, Orders(save=True)).also(ReadGames())


def rename_player(match: Match, old: str, new: str) -> Step:
    """Rename a player in the games that are waiting, and then on Games."""
    waiting = tuple(renamed(record, old, new) for record in match.waiting)
    return Step(replace(match, waiting=waiting, renaming=(old, new))).also(ReadGames())


def next_change(match: Match, games: Games) -> Step:
    """Ask for the next change that is waiting. When none is left, count the games again."""
    if match.renaming:
        return Step(match, Orders(save=True)).also(RenamePlayer(*match.renaming))
    if not match.waiting:
        return Step(recounted(match, games.rows))
    record, *later = match.waiting
    row = _row_of(record, games)
    if not row:
        record = record._replace(number=games.next_number)
    match = replace(match, waiting=(record, *later))
    return Step(match, Orders(save=True)).also(AddGame(record, row))


def after_adding(match: Match, added: GameAdded) -> Step:
    """Take the game off the waiting list, and praise it if it has passed a level."""
    match = browse.select(replace(match, waiting=match.waiting[1:]), added.games.rows, added.row)
    praise = _praise(match.name(1), added.games.rows, added.row)
    return next_change(match.with_status(match.status, praise) if praise else match, added.games)


def after_failure(match: Match, failure: GamesFailed) -> Step:
    """Tell the player. Whatever is waiting is tried again when Games is next read."""
    if failure.games:
        match = recounted(match, failure.games.rows)
    say = f"{failure.problem} {KEPT}" if match.waiting else failure.problem
    return Step(match, Orders(say=say))


def recounted(match: Match, rows: Rows) -> Match:
    """Return the match with its counts, its score and its next goal worked out from the records."""
    records, name = rows.values(), match.name(1)
    return replace(
        browse.select(match, rows, 0),
        tally=tally(records, name),
        score=score(records, name, *match.rival),
        to_try=ladder.to_try(ladder.passed(records, name)),
    )


def _row_of(record: Record, games: Games) -> int:
    """Return the row in which an earlier try wrote all or part of the game, or 0."""
    if record.number is None:
        return 0
    for row, found in {**games.rows, **games.uncounted}.items():
        facts = ("player1", "player2", "winner", "moves")
        pairs = ((getattr(found, fact), getattr(record, fact)) for fact in facts)
        if found.number == record.number and all(cell in ("", own) for cell, own in pairs):
            return row
    return 0


def _praise(name: str, rows: Rows, new_row: int) -> str:
    """Return congratulations if the game in that row has taken the player up the ladder."""
    if new_row not in rows or not ladder.passed([rows[new_row]], name):
        return ""
    earlier = (record for row, record in rows.items() if row != new_row)
    return ladder.congratulations(ladder.passed(earlier, name), ladder.passed(rows.values(), name))
