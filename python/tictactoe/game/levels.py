"""The levels. Each is a list of rules in order: the first rule that allows a square decides."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from tictactoe.game.grid import Line
from tictactoe.game.position import IllegalMove, Position
from tictactoe.game.solver.search import advanced, needs, threats
from tictactoe.game.solver.traps import trickiest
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
FORK = Rule(
    forks,
    "Made two threats at once with {square}.",
    "{square} makes two threats at once, at {threats}. Only one can be blocked.",
)
PRESS = Rule(
    best_when("win"), "Played {square}, which forces a win.", "{square} wins in the end. {plan}"
)
HOLD = Rule(
    best_when("draw"),
    "Played {square}, a safe move.",
    "{square} is a safe move. Nobody can win from here, unless the other makes a mistake.",
)
RESIST = Rule(
    best_when("loss"),
    "Played {square}. You can win this, if you find the right moves.",
    "Try {square}. You will lose unless the other player makes a mistake, so hope for one.",
)
TRAP = Rule(
    lambda position, square: best(position)[0].result == "draw" and square in trickiest(position),
    "Played {square}. Your move.",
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
    "expert": (WIN, BLOCK, FORK, PRESS, TRAP, RESIST),
}
ABOUT = {
    "random": "Plays anywhere.",
    "beginner": "Takes a win and blocks yours, but plans nothing.",
    "classic": "Likes the centre. It can be tricked.",
    "advanced": "Never loses.",
    "expert": "Never loses, and sets traps.",
}
"""The ladder of levels, from the easiest, with what each is like."""


def choose(
    position: Position,
    level: str | Callable[[Position], object] = "advanced",
    rng: Random | None = None,
) -> Choice:
    """The level's move, and why. Ties are broken at random.

    The level may be a function, which returns a square's number or name, and may add a reason.
    """
    if callable(level):
        position.require_open()
        return _checked(position, level(position))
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
    cause = f"No rule of the level {level!r} allows a move on {position}."
    raise UnknownLevel(f"{cause} End its rules with ANY.")


def _checked(position: Position, answer: Any) -> Choice:
    has_reason = isinstance(answer, tuple | list) and len(answer) == 2
    square, reason = answer if has_reason else (answer, "")
    number = position.grid.square(square) if isinstance(square, str) else square
    squares = position.grid.squares
    if not isinstance(number, int) or isinstance(number, bool) or number not in squares:
        cure = 'Return a number, or a name such as "b2".'
        raise IllegalMove(f"{answer!r:.40} is not a square. {cure}")
    position.play(number)  # It raises if the square is taken.
    return Choice(number, str(reason or f"Played {position.grid.name(number)}."))


def _shuffled(position: Position, rng: Random | None) -> list[int]:
    return (rng or Random()).sample(position.free, len(position.free))


def _worded(template: str, position: Position, square: int) -> str:
    lines = wins(position, square) or blocks(position, square)
    line = position.grid.kind(lines[0]) if lines else "line"
    words = {"square": position.grid.name(square), "line": line}
    if "{threats}" in template:
        own, other = position.sides
        made = sorted(threats(needs(position.grid, own | 1 << square, other)))
        words["threats"] = " and ".join(position.grid.name(bit.bit_length() - 1) for bit in made)
    if "{plan}" in template:
        words["plan"] = _plan(position.play(square))
    return template.format(**words)


def _plan(after: Position) -> str:
    """Say how a win goes on, against the best answer."""
    name, answer = after.grid.name, choose(after, rng=Random(0)).square
    position = after.play(answer)
    then = choose(position, rng=Random(0)).square
    start = "They must block at" if blocks(after, answer) else "Say they answer"
    goal = "to make two threats at once" if forks(position, then) else "and keep attacking"
    return f"{start} {name(answer)}. Then play {name(then)} {goal}."
