"""The levels. Each is a list of rules in order: the first rule that allows a square decides."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from tictactoe.game.grid import Line
from tictactoe.game.position import Position
from tictactoe.game.search import advanced, needs, threats
from tictactoe.game.verdicts import best, is_best


class UnknownLevel(ValueError):
    """A level that is not in LEVELS, or has no rule for a position."""


class Choice(NamedTuple):
    square: int
    reason: str


class Rule(NamedTuple):
    """Which squares to consider, and how to say why: as the computer's reason, and as a hint."""

    allows: Callable[[Position, int], bool]
    reason: str
    hint: str = ""


def wins(position: Position, square: int) -> tuple[Line, ...]:
    return position.lines_of(position.sides[0] | 1 << square)


def blocks(position: Position, square: int) -> tuple[Line, ...]:
    return position.lines_of(position.sides[1] | 1 << square)


def has_most_room(position: Position, square: int) -> bool:
    """Whether the square's row or column has as many free squares as any."""
    rows = [row.count("") for row in position.rows]
    columns = [column.count("") for column in zip(*position.rows, strict=True)]
    row, column = divmod(square, position.size)
    return max(rows[row], columns[column]) == max(rows + columns)


def is_side_with_centre(position: Position, square: int) -> bool:
    grid = position.grid
    return grid.edges(square) == 1 and any(position[s] == position.turn for s in grid.centre)


def forks(position: Position, square: int) -> bool:
    """Whether the move makes two threats, with none left against it."""
    own, other = position.sides
    made = threats(advanced(needs(position.grid, own, other), 1 << square))
    return len(made) > 1 and not threats(needs(position.grid, other, own))


def best_when(result: str) -> Callable[[Position, int], bool]:
    return lambda position, square: best(position)[0].result == result and is_best(position, square)


WIN = Rule(
    lambda position, square: bool(wins(position, square)),
    "Completed a {line} at {square}.",
    "{square} completes your {line} and wins.",
)
BLOCK = Rule(
    lambda position, square: bool(blocks(position, square)),
    "Blocked your {line} at {square}.",
    "{square} blocks a {line} that is one move from done.",
)
FORK = Rule(forks, "Made two threats at once with {square}.", "{square} makes two threats at once.")
PRESS = Rule(
    best_when("win"), "Played {square}, which forces a win.", "{square} lets you force a win."
)
HOLD = Rule(
    best_when("draw"),
    "Played {square}, which keeps the draw in hand.",
    "{square} keeps the draw in hand. No move forces a win.",
)
RESIST = Rule(
    best_when("loss"),
    "Played {square} to hold out. You can force a win.",
    "{square} is as good as any: every move loses to best play.",
)
ROOM = Rule(has_most_room, "Played {square}, where there is most room.")
CENTRE = Rule(
    lambda position, square: square in position.grid.centre, "Took the centre at {square}."
)
SIDE = Rule(is_side_with_centre, "Took the side at {square}, to build on the centre.")
CORNER = Rule(
    lambda position, square: position.grid.edges(square) == 2, "Took the corner at {square}."
)
ANY = Rule(lambda position, square: True, "Picked {square} at random.")

LEVELS = {
    "beginner": (WIN, BLOCK, ROOM),
    "classic": (WIN, BLOCK, CENTRE, SIDE, CORNER, ANY),
    "corners": (WIN, BLOCK, CENTRE, CORNER, SIDE, ANY),
    # Minimax would find the first three by itself. They are here to give their reasons.
    "advanced": (WIN, BLOCK, FORK, PRESS, HOLD, RESIST),
    "random": (ANY,),
}


def choose(position: Position, level: str = "advanced", rng: Random | None = None) -> Choice:
    """The level's move, and why. Ties are broken at random."""
    square, rule = next(_allowed(position, level, _shuffled(position, rng)))
    return Choice(square, _worded(rule.reason, position, square))


def hint(position: Position, rng: Random | None = None) -> Choice:
    """The best move, explained to the side that is to make it."""
    square, rule = next(_allowed(position, "advanced", _shuffled(position, rng)))
    return Choice(square, _worded(rule.hint, position, square))


def candidates(position: Position, level: str) -> list[int]:
    """Every square that the level might choose."""
    return [square for square, _ in _allowed(position, level, position.free)]


def _allowed(position: Position, level: str, squares: Sequence[int]) -> Iterator[tuple[int, Rule]]:
    """Lazily, so that choosing one best move does not pay for finding them all."""
    if level.lower() not in LEVELS:
        raise UnknownLevel(f"There is no level {level!r}. Choose one of {', '.join(LEVELS)}.")
    position.require_open()
    for rule in LEVELS[level.lower()]:
        applied = False
        for square in squares:
            if rule.allows(position, square):
                applied = True
                yield square, rule
        if applied:
            return
    raise UnknownLevel(
        f"No rule of the level {level!r} allows a move on {position}. End its rules with ANY."
    )


def _shuffled(position: Position, rng: Random | None) -> list[int]:
    return (rng or Random()).sample(position.free, len(position.free))


def _worded(template: str, position: Position, square: int) -> str:
    lines = wins(position, square) or blocks(position, square)
    line = position.grid.kind(lines[0]) if lines else "line"
    return template.format(square=position.grid.name(square), line=line)
