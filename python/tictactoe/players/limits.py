"""How long a pupil's file may take."""

from collections.abc import Sequence
from functools import cache

from tictactoe.game.audit import next_positions
from tictactoe.game.base import BasePosition
from tictactoe.game.rules import start
from tictactoe.players.messages import TimeLimit

CS50_RULES = "3x3"
"""The rules of an audit, and the only rules that a CS50 player knows."""
ONLY_3X3 = (
    "minimax(board) knows only the rules of plain 3x3, so it cannot play {rules}. "
    "Write move(position) for this board."
)

MOVE_SECONDS = 2
SECONDS_PER_POSITION = 0.0001
"""For each position that plain minimax visits. With deepcopy it needs about a sixth of this."""
CLOCK_FACTOR = 3
"""A player that sleeps or waits uses no CPU time, so the clock stops it after this many limits."""
LOAD_SECONDS = 20
FOR_A_CHECK = TimeLimit(cpu=0, clock=MOVE_SECONDS)
"""For one call of a function such as winner(board), which needs a few microseconds."""


def for_a_move(rules: str, moves: Sequence[int], seconds: float | None) -> TimeLimit:
    """Return a flat limit of `seconds` on the clock, or the default limit if that is None."""
    if seconds is not None:
        return TimeLimit(cpu=0, clock=seconds)
    cpu = MOVE_SECONDS
    if rules == CS50_RULES:
        position = start(rules)
        for square in moves:
            position = next_positions(position)[square]
        cpu += round(SECONDS_PER_POSITION * _positions_visited(position))
    return TimeLimit(cpu, CLOCK_FACTOR * cpu)


def for_loading(seconds: float | None) -> TimeLimit:
    if seconds is not None:
        return TimeLimit(cpu=0, clock=max(LOAD_SECONDS, seconds))
    return TimeLimit(LOAD_SECONDS, 2 * LOAD_SECONDS)


@cache
def _positions_visited(position: BasePosition) -> int:
    """Count the positions that minimax visits from here, with no pruning and no cache."""
    return 1 + sum(map(_positions_visited, next_positions(position).values()))
