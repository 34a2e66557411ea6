"""Asks a player about every open 3x3 position, as often as it takes to know all its moves there."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from random import Random

from tictactoe.classroom.messages import Question, Reply
from tictactoe.classroom.process import PlayerProcess, Stopped, TooSlow
from tictactoe.game.base import BasePosition
from tictactoe.game.levels import candidates
from tictactoe.game.rules import start

RULES = "3x3"
TRIES = 20
"""How often a player is asked about a position in which it uses chance."""
MOST_STOPS, MOST_STOPS_IN_A_ROW = 10, 3
"""After so many time-outs, the other boards with that number of marks are left out."""

Advance = Callable[[float], None]
"""Tells a progress bar that another share of the work is done. The whole of it is 1."""


@dataclass
class Answers:
    """What a player has done in one position."""

    moves: tuple[int, ...]
    """A way to the position."""
    squares: set[int] = field(default_factory=set)
    fault: str = ""
    time_out: str = ""
    reading: str = ""
    used_random: bool = False

    def add(self, reply: Reply | Stopped) -> None:
        if isinstance(reply, TooSlow):
            self.time_out = str(reply)
        elif isinstance(reply, Stopped):
            self.fault = str(reply)
        else:
            self.squares.update(reply.squares)
            self.fault, self.used_random = reply.fault, reply.used_random
            self.reading = self.reading or reply.reading

    @property
    def vary(self) -> bool:
        return len(self.squares) + bool(self.fault) > 1


@cache
def next_positions(position: BasePosition) -> dict[int, BasePosition]:
    """Where each move leads. Grading walks the whole game many times, so this is kept."""
    return {square: position.play(square) for square in position.free}


@cache
def open_positions() -> dict[BasePosition, tuple[int, ...]]:
    """Each unfinished position, with moves that lead to it. Those with fewer marks come first."""
    found: dict[BasePosition, tuple[int, ...]] = {}
    layer = {start(RULES): tuple[int, ...]()}
    while layer:
        found |= layer
        after = {
            following: (*moves, square)
            for position, moves in layer.items()
            for square, following in next_positions(position).items()
        }
        layer = {position: moves for position, moves in after.items() if not position.outcome()}
    return found


def ask_level(level: str) -> dict[BasePosition, Answers]:
    """A level can list all its choices."""
    return {
        position: Answers(moves, set(candidates(position, level)))
        for position, moves in open_positions().items()
    }


def ask_file(process: PlayerProcess, advance: Advance) -> dict[BasePosition, Answers]:
    """Raises CannotLoad. A position that was too slow or left out has no squares and no fault."""
    found = {position: Answers(moves) for position, moves in open_positions().items()}
    everything, rng = list(found.values()), Random(0)
    _ask(process, everything, rng, advance, is_thorough=False)
    again = _worth_asking_again(everything)
    advance(-len(again) / len(everything))  # Those are not done after all.
    _ask(process, again, rng, advance, is_thorough=True)
    return found


def _worth_asking_again(everything: list[Answers]) -> list[Answers]:
    """Choose the positions in which the first asking may have stopped too soon."""
    answered = [answers for answers in everything if answers.squares and not answers.fault]
    if any(answers.vary and not answers.used_random for answers in everything):
        return answered  # Its chance does not come from `random`, so it may be at work anywhere.
    if any(answers.fault for answers in everything):
        return [answers for answers in answered if answers.used_random]  # It may fail here too.
    return []


def _ask(
    process: PlayerProcess, wanted: list[Answers], rng: Random, advance: Advance, is_thorough: bool
) -> None:
    # Full boards go first, as they are the quickest. Boards with as many marks are shuffled, so
    # that time-outs in a row mean that most of those boards would time out.
    shuffled = rng.sample(wanted, len(wanted))
    for marks in reversed(range(9)):
        layer = [answers for answers in shuffled if len(answers.moves) == marks]
        questions = [
            Question(RULES, answers.moves, rng.getrandbits(32), TRIES, is_thorough)
            for answers in layer
        ]
        stops = in_a_row = 0
        for answers, reply in zip(layer, process.ask(questions), strict=True):
            answers.add(reply)
            advance(1 / len(open_positions()))
            in_a_row = in_a_row + 1 if isinstance(reply, Stopped) else 0
            stops += isinstance(reply, Stopped)
            if stops == MOST_STOPS or in_a_row == MOST_STOPS_IN_A_ROW:
                break
