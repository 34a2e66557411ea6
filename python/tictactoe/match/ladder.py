"""Which levels a player has got past on each board. It is all worked out from Games."""

from collections.abc import Iterable

from tictactoe.game.levels import LADDER, can_be_beaten
from tictactoe.game.rules import RULES
from tictactoe.match.game_state import Game
from tictactoe.match.names import COMPUTER, key
from tictactoe.match.records import Record, rules_typed

RUNGS = [level.title() for level in LADDER]
BEATEN, HELD = "beaten", "held"
Passed = dict[tuple[str, str], str]
"""BEATEN or HELD, by the name of the board and the level."""


def passed(records: Iterable[Record], name: str) -> Passed:
    """Those levels that the player has passed, with the latest last."""
    found: Passed = {}
    for record in records:
        players = {key(player): player for player in (record.player1, record.player2)}
        if record.helped or players.keys() != {key(name), key(COMPUTER)}:
            continue
        if rules := rules_typed(record.board):
            rung = rules.name, record.level.title()
            if how := _how_passed(*rung, record.result(players[key(name)])):
                found.pop(rung, None)
                found[rung] = how
    return found


def next_on(board: str, done: Passed) -> str:
    """The level above the highest that is passed on that board, or "" at the top."""
    highest = max((RUNGS.index(level) for name, level in done if name == board), default=-1)
    return RUNGS[highest + 1] if highest + 1 < len(RUNGS) else ""


def to_try(done: Passed) -> str:
    """Such as "Classic on 4x4": on the board of the latest success, or else on another."""
    latest_first = [board for board, _ in reversed(done)]
    for board in (*latest_first, *RULES):
        if level := next_on(board, done):
            return f"{level} on {board}"
    return ""


def earned(game: Game) -> str:
    """The next level, if this game has just passed the one below it."""
    if not game.is_over or game.helped or game.win_in or game.level not in RUNGS[:-1]:
        return ""
    result = {1: "won", 2: "lost", None: "tied"}[game.winner]
    return RUNGS[RUNGS.index(game.level) + 1] if _how_passed(game.rules, game.level, result) else ""


def _how_passed(board: str, level: str, result: str) -> str:
    if level not in RUNGS or result == "lost":
        return ""
    if result == "won":
        return BEATEN
    return "" if can_be_beaten(RULES[board], level.lower()) else HELD
