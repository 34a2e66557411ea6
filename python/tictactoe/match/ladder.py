"""The ladder: the levels that a player has passed on each board. It is worked out from Games."""

from collections.abc import Iterable
from typing import NamedTuple

from tictactoe.game.levels import LADDER, can_be_beaten
from tictactoe.game.rules import RULES
from tictactoe.match.game_state import Game
from tictactoe.match.names import COMPUTER, key
from tictactoe.match.records import Record, named_rules

RUNGS = [level.title() for level in LADDER]
"""The levels of each board's ladder, from the easiest."""
BEATEN, HELD = "beaten", "held"


class Rung(NamedTuple):
    """One level on one board."""

    board: str
    level: str

    def __str__(self) -> str:
        return f"{self.level} on {self.board}"


Passed = dict[tuple[str, str], str]
"""BEATEN or HELD, for each rung that has been passed."""


def passed(records: Iterable[Record], name: str) -> Passed:
    """Return the rungs that the player has passed, oldest first."""
    # Thousands of games have only a few different results, so each is looked at once.
    newest_first = reversed(list(records))
    results = {
        (r.player1, r.player2, r.winner, r.level, r.board, r.helped): r for r in newest_first
    }
    found: Passed = {}
    for record in reversed(results.values()):
        players = {key(player): player for player in (record.player1, record.player2)}
        if record.helped or players.keys() != {key(name), key(COMPUTER)}:
            continue
        if rules := named_rules(record.board):
            rung = Rung(rules.name, record.level.title())
            if how := _how_passed(rung, record.result(players[key(name)])):
                found.pop(rung, None)
                found[rung] = how
    return found


def next_on(board: str, done: Passed) -> str:
    """Return the level above the highest one that is passed on that board, or "" at the top."""
    highest = max((RUNGS.index(level) for name, level in done if name == board), default=-1)
    return RUNGS[highest + 1] if highest + 1 < len(RUNGS) else ""


def to_try(done: Passed) -> str:
    """Return the next goal, such as "Classic on 4x4". The latest board passed comes first."""
    latest_first = [board for board, _ in reversed(done)]
    for board in (*latest_first, *RULES):
        if level := next_on(board, done):
            return str(Rung(board, level))
    return ""


def rung_after(game: Game, goal: str) -> Rung | None:
    """Return the rung to play next, if the game has just passed one.

    That is the next level on the same board. After the top level it is the goal on another board.
    """
    if not game.is_over or game.helped or game.practice or game.win_in:
        return None
    result = {1: "won", 2: "lost", None: "tied"}[game.winner]
    if not _how_passed(Rung(game.rules, game.level), result):
        return None
    if game.level != RUNGS[-1]:
        return Rung(game.rules, RUNGS[RUNGS.index(game.level) + 1])
    every_rung = (Rung(board, level) for board in RULES for level in RUNGS)
    return next((rung for rung in every_rung if str(rung) == goal), None)


def congratulations(before: Passed, after: Passed) -> str:
    """Return the praise for a rung that is passed for the first time, or "" if there is none."""
    new = [Rung(*rung) for rung in after if rung not in before]
    if not new:
        return ""
    rung = new[-1]
    feat = f"beaten {rung}" if after[rung] == BEATEN else f"held {rung} to a draw"
    if rung.level == RUNGS[-1]:
        feat += f", and finished the {rung.board} ladder"
    goal = f"Next goal: {to_try(after)}." if to_try(after) else "Every ladder is finished!"
    return f"Congratulations! You have {feat}. {goal}"


def _how_passed(rung: Rung, result: str) -> str:
    """Return BEATEN, HELD or "". A draw passes only a level that cannot be beaten."""
    if rung.level not in RUNGS or result == "lost":
        return ""
    if result == "won":
        return BEATEN
    return "" if can_be_beaten(RULES[rung.board], rung.level.lower()) else HELD
