"""Asks a player about every unfinished 3x3 position, often enough to know its moves there."""

from collections.abc import Callable
from random import Random

from tictactoe.game.audit import every_position, next_positions
from tictactoe.game.base import BasePosition
from tictactoe.game.levels import candidates
from tictactoe.players.limits import CS50_RULES
from tictactoe.players.messages import Question, Reply
from tictactoe.players.process import PlayerProcess

TRIES = 20
"""How often a player is asked about a position in which it uses chance."""
MOST_STOPS, MOST_STOPS_IN_A_ROW = 10, 3
"""When its process has ended so often, the other boards with that number of marks are left out."""
MOST_TIME_OUTS_IN_A_ROW = 5
"""After so many, all the other boards are left out, since they need even more time."""
POSITIONS = {each: moves for each, moves in every_position().items() if next_positions(each)}
"""Each unfinished position, with moves that lead to it. The fewest marks come first."""

Advance = Callable[[float], None]
"""Tells a progress bar that another share of the work is done. One player's work is 1."""
Replies = dict[BasePosition, Reply]
"""The reply in each of POSITIONS. Where the player was not asked, the reply is empty."""


def ask_level(level: str) -> Replies:
    """List every move that a level may make in each position."""
    return {position: Reply(candidates(position, level)) for position in POSITIONS}


def ask_file(process: PlayerProcess, advance: Advance) -> Replies:
    """Ask a pupil's file about each position. Raises CannotLoad."""
    found = _ask(process, advance, is_thorough=False)
    # If it fails by chance, or its chance is not from `random`, any answer may have hidden others.
    if any(reply.varies and (reply.fault or not reply.used_random) for reply in found.values()):
        advance(-1)
        return _ask(process, advance, is_thorough=True)
    return found


def _ask(process: PlayerProcess, advance: Advance, is_thorough: bool) -> Replies:
    # Full boards go first, as they are the quickest. Boards with as many marks are shuffled, so
    # that time-outs in a row mean that most of those boards would time out.
    rng, found, time_outs_in_a_row = Random(0), Replies(), 0
    shuffled = rng.sample(list(POSITIONS), len(POSITIONS))
    for marks in reversed(range(9)):
        layer = [position for position in shuffled if len(POSITIONS[position]) == marks]
        questions = [
            Question(CS50_RULES, POSITIONS[position], rng.getrandbits(32), TRIES, is_thorough)
            for position in layer
        ]
        stops = stops_in_a_row = 0
        for position, reply in zip(layer, process.ask(questions), strict=True):
            found[position] = reply
            advance(1 / len(POSITIONS))
            stops += reply.has_ended
            stops_in_a_row = stops_in_a_row + 1 if reply.has_ended else 0
            time_outs_in_a_row = time_outs_in_a_row + 1 if reply.time_out else 0
            is_hopeless = time_outs_in_a_row == MOST_TIME_OUTS_IN_A_ROW
            if is_hopeless or stops == MOST_STOPS or stops_in_a_row == MOST_STOPS_IN_A_ROW:
                break
        if time_outs_in_a_row == MOST_TIME_OUTS_IN_A_ROW:
            break
    advance(1 - len(found) / len(POSITIONS))
    return {position: found.get(position, Reply()) for position in POSITIONS}
