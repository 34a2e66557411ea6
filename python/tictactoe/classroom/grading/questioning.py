"""Asks a player about every unfinished 3x3 position, often enough to know its moves there."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from random import Random

from tictactoe.game.audit import next_positions
from tictactoe.game.base import BasePosition
from tictactoe.game.levels import candidates
from tictactoe.players.checks import every_position
from tictactoe.players.limits import CS50_RULES
from tictactoe.players.messages import Question, Reply
from tictactoe.players.process import PlayerProcess, Stopped, TooSlow

TRIES = 20
"""How often a player is asked about a position in which it uses chance."""
MOST_STOPS, MOST_STOPS_IN_A_ROW = 10, 3
"""When its process has ended so often, the other boards with that number of marks are left out."""
MOST_TIME_OUTS_IN_A_ROW = 5
"""After so many, all the other boards are left out, since they need even more time."""

Advance = Callable[[float], None]
"""Tells a progress bar that another share of the work is done. One player's work is 1."""


@dataclass
class Answers:
    """What a player has done in one position."""

    moves: tuple[int, ...]
    """Moves that lead to the position."""
    squares: set[int] = field(default_factory=set)
    fault: str = ""
    time_out: str = ""
    reason: str = ""
    used_random: bool = False

    def add(self, reply: Reply | Stopped) -> None:
        if isinstance(reply, TooSlow):
            self.time_out = str(reply)
        elif isinstance(reply, Stopped):
            self.fault = str(reply)
        else:
            self.squares.update(reply.squares)
            self.reason, self.fault, self.used_random = reply.reason, reply.fault, reply.used_random

    @property
    def vary(self) -> bool:
        return len(self.squares) + bool(self.fault) > 1


@cache
def open_positions() -> dict[BasePosition, tuple[int, ...]]:
    """Return each unfinished position, with moves that lead to it. Fewer marks come first."""
    return {each: moves for each, moves in every_position().items() if next_positions(each)}


def ask_level(level: str) -> dict[BasePosition, Answers]:
    """List every move that a level may make in each position."""
    return {
        position: Answers(moves, set(candidates(position, level)))
        for position, moves in open_positions().items()
    }


def ask_file(process: PlayerProcess, advance: Advance) -> dict[BasePosition, Answers]:
    """Ask a pupil's file about each position. Raises CannotLoad.

    A position that timed out or was left out has no squares and no fault.
    """
    found = {position: Answers(moves) for position, moves in open_positions().items()}
    everything, rng = list(found.values()), Random(0)
    _ask(process, everything, rng, advance, is_thorough=False)
    again = _worth_asking_again(everything)
    advance(-len(again) / len(everything))  # The progress bar goes back for those.
    _ask(process, again, rng, advance, is_thorough=True)
    return found


def _worth_asking_again(everything: list[Answers]) -> list[Answers]:
    """Choose the positions in which more tries may show another answer."""
    answered = [answers for answers in everything if answers.squares and not answers.fault]
    if any(answers.vary and not answers.used_random for answers in everything):
        return answered  # Its chance does not come from `random`, so any answer may vary.
    if any(answers.fault for answers in everything):
        return [answers for answers in answered if answers.used_random]  # It may fail here too.
    return []


def _ask(
    process: PlayerProcess, wanted: list[Answers], rng: Random, advance: Advance, is_thorough: bool
) -> None:
    # Full boards go first, as they are the quickest. Boards with as many marks are shuffled, so
    # that time-outs in a row mean that most of those boards would time out.
    shuffled = rng.sample(wanted, len(wanted))
    share, asked, time_outs_in_a_row = 1 / len(open_positions()), 0, 0
    for marks in reversed(range(9)):
        layer = [answers for answers in shuffled if len(answers.moves) == marks]
        questions = [
            Question(CS50_RULES, answers.moves, rng.getrandbits(32), TRIES, is_thorough)
            for answers in layer
        ]
        stops = stops_in_a_row = 0
        for answers, reply in zip(layer, process.ask(questions), strict=True):
            answers.add(reply)
            advance(share)
            asked += 1
            stops += isinstance(reply, Stopped)
            stops_in_a_row = stops_in_a_row + 1 if isinstance(reply, Stopped) else 0
            time_outs_in_a_row = time_outs_in_a_row + 1 if isinstance(reply, TooSlow) else 0
            is_hopeless = time_outs_in_a_row == MOST_TIME_OUTS_IN_A_ROW
            if is_hopeless or stops == MOST_STOPS or stops_in_a_row == MOST_STOPS_IN_A_ROW:
                break
        if time_outs_in_a_row == MOST_TIME_OUTS_IN_A_ROW:
            break
    advance(share * (len(wanted) - asked))
