"""The levels. Each is a list of rules in order: the first rule that allows a square decides."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from tictactoe.game.base import BasePosition, IllegalMove
from tictactoe.game.engine import LOST, LevelRule, engine_of
from tictactoe.game.level_rules import (
    ANY,
    BEST_GUESS,
    BLOCK,
    CENTRE,
    CORNER,
    DELAY_LOSS,
    FORCE_WIN,
    KEEP_DRAW,
    ONLY_SAFE,
    ROOM,
    SIDE,
    TRAP,
    WIN,
)
from tictactoe.game.rules import Rules
from tictactoe.game.values import Choice


class UnknownLevel(ValueError):
    """A level that is not in LEVELS, or that has no rule for a position."""


class Level(NamedTuple):
    rules: tuple[LevelRule, ...]
    about: str
    """A description that is true in any game. A game's engine may have a better one."""


LEVELS = {
    "beginner": Level((WIN, BLOCK, ROOM, ANY), "Looks at your next move, but plans nothing."),
    "classic": Level((WIN, BLOCK, CENTRE, SIDE, CORNER, ANY), "Likes the centre."),
    "corners": Level((WIN, BLOCK, CENTRE, CORNER, SIDE, ANY), "Likes the centre and corners."),
    # The search would find the moves of the first two rules too. They give clearer reasons.
    "advanced": Level(
        (WIN, ONLY_SAFE, FORCE_WIN, KEEP_DRAW, DELAY_LOSS, BEST_GUESS),
        "Looks as far ahead as it can.",
    ),
    "random": Level((ANY,), "Plays anywhere."),
    "expert": Level(
        (WIN, ONLY_SAFE, FORCE_WIN, TRAP, DELAY_LOSS, BEST_GUESS), "Looks ahead, and sets traps."
    ),
}
LADDER = ("random", "beginner", "classic", "advanced", "expert")
"""The levels that a player climbs, easiest first."""


def about(rules: Rules, level: str) -> str:
    """Describe the level in that game. A name that is not a level is a user's own player."""
    if level.lower() not in LEVELS:
        return "A player of your own."
    return engine_of(rules.first).about.get(level.lower(), LEVELS[level.lower()].about)


def can_be_beaten(rules: Rules, level: str) -> bool:
    """Return False only if it is proved that the level never loses that game."""
    return level.lower() not in rules.unbeaten


def choose(
    position: BasePosition,
    level: str | Callable[[Any], object] = "advanced",
    rng: Random | None = None,
) -> Choice:
    """Return the level's move and its reason. Ties are broken at random.

    The level may also be a function that takes the position. It returns a square's number or
    name, and may add a reason.
    """
    position.require_open()
    if callable(level):
        return read_answer(position, level(position))
    if player := engine_of(position).players.get(level.lower()):
        return player(position, rng or Random())
    square, rule = next(allowed(position, level, shuffled(position, rng)))
    return Choice(square, _fill_in(rule.reason, rule, position, square))


def in_first_person(reason: str) -> str:
    """Turn a level's reason, such as "Took the centre at b2.", into "I took the centre at b2."

    Every level's reason starts with a verb in the past tense. A user's own player may say anything.
    """
    return f"I {reason[0].lower()}{reason[1:]}"


def hint(position: BasePosition, rng: Random | None = None) -> Choice:
    """Return the best move, with an explanation for the side that is to make it."""
    position.require_open()
    engine = engine_of(position)
    if own := engine.hint(position, rng or Random()):
        return own
    square, rule = next(allowed(position, "advanced", shuffled(position, rng)))
    text = _fill_in(rule.hint, rule, position, square)
    return Choice(square, f"{text} {LOST}" if engine.best(position).result == "loss" else text)


def candidates(position: BasePosition, level: str) -> list[int]:
    """Return every square that the level may choose."""
    position.require_open()
    return [square for square, _ in allowed(position, level, position.free)]


def allowed(
    position: BasePosition, level: str, squares: Sequence[int]
) -> Iterator[tuple[int, LevelRule]]:
    """Yield the squares that the level's first matching rule allows, each with that rule.

    This is a generator, so that choosing one best move does not pay for finding them all.
    """
    if level.lower() not in LEVELS:
        raise UnknownLevel(f"There is no level {level!r}. Choose one of {', '.join(LEVELS)}.")
    refined = engine_of(position).refined
    for general in LEVELS[level.lower()].rules:
        for rule in refined.get(general, (general,)):
            applied = False
            for square in squares:
                if rule.allows(position, square):
                    applied = True
                    yield square, rule
            if applied:
                return
    cause = f"No rule of the level {level!r} allows a move on {position}."
    raise UnknownLevel(f"{cause} End its rules with ANY.")


def shuffled(position: BasePosition, rng: Random | None) -> list[int]:
    """Return the free squares in random order."""
    return (rng or Random()).sample(position.free, len(position.free))


def read_answer(position: BasePosition, answer: Any) -> Choice:
    """Turn what a user's function returned into a Choice, or raise IllegalMove."""
    has_reason = isinstance(answer, tuple | list) and len(answer) == 2
    square, reason = answer if has_reason else (answer, "")
    number = position.grid.square(square) if isinstance(square, str) else square
    squares = position.grid.squares
    if not isinstance(number, int) or isinstance(number, bool) or number not in squares:
        advice = 'Return a number, or a name such as "b2".'
        raise IllegalMove(f"{answer!r:.40} is not a square. {advice}")
    if number not in position.free:
        position.play(number)  # This raises an error that says why.
    return Choice(number, str(reason or f"Played {position.grid.name(number)}."))


def _fill_in(template: str, rule: LevelRule, position: BasePosition, square: int) -> str:
    """Return a rule's reason or hint, with its {fields} filled in."""
    name = position.grid.name(square)
    has_other_fields = "{" in template.replace("{square}", "")
    fields = rule.fields(position, square) if rule.fields and has_other_fields else {}
    return template.format(square=name, **fields)
