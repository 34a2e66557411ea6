"""The general engine, which can judge the moves of any game.

A game may bring its own engine: a subclass that overrides what it can do better or faster, and
is named in rules.py. Overriding `analyse` is enough, as vanishing/engine.py shows.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from importlib import import_module
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from tictactoe.game import look_ahead
from tictactoe.game.base import BasePosition
from tictactoe.game.rules import rules_of
from tictactoe.game.values import Choice, Evaluation, best_of

P = TypeVar("P", bound=BasePosition)

LOST = "The game is lost against best play, so hope for a mistake."
PUZZLE_GAMES = 400
"""How many random games are searched for a puzzle, at most."""


class LevelRule(NamedTuple):
    """One step of a level, such as "block": the squares that it allows, and why."""

    allows: Callable[[Any, int], bool]
    """Takes a position and a square, and returns whether the rule allows that move."""
    reason: str
    """What the computer says after the move. {square} stands for the square's name."""
    hint: str = ""
    """What a hint says before the move."""
    fields: Callable[[Any, int], dict[str, str]] | None = None
    """Returns the text for any other {field} in the reason or the hint."""


class Engine(Generic[P]):
    about: Mapping[str, str] = {}
    """Descriptions of the levels in this game, which replace the general ones."""
    players: Mapping[str, Callable[[P, Random], Choice]] = {}
    """The levels that choose by a function of their own in this game, instead of by rules."""
    refined: Mapping[LevelRule, tuple[LevelRule, ...]] = {}
    """The rules that replace a general rule in this game."""

    def __init__(self, effort: float = 1) -> None:
        self.effort = effort
        """The share of its full budget that a search may spend."""

    def analyse(self, position: P) -> dict[int, Evaluation]:
        """Return the value of each free square. The other methods can be built on this one."""
        return look_ahead.analyse(position, look_ahead.BUDGET * self.effort)

    def judge(self, position: P, square: int) -> Evaluation:
        """Return the value of one move. To save work, it may leave out the distance to the end."""
        return values(self, position)[square]

    def best(self, position: P) -> Evaluation:
        """Return the value of the best move. It may leave out the distance to the end."""
        return best_of(list(values(self, position).values()))

    def is_best(self, position: P, square: int) -> bool:
        """Return whether no other move has a better result, wins faster or loses more slowly."""
        found = values(self, position)
        return all(found[square].rank >= value.rank for value in found.values())

    def hint(self, position: P, rng: Random) -> Choice | None:
        """Return this game's own hint, or None to use the rules of the level "advanced"."""
        return None

    def wins_within(self, position: P, square: int, moves: int) -> bool:
        """Return whether the move forces a win within that many own moves, counting this one."""
        return look_ahead.wins_within(position, square, moves)

    def puzzle_candidates(self, first: P, win_in: int, rng: Random) -> Iterator[tuple[int, ...]]:
        """Yield lists of moves that may lead to a win in `win_in`: random games, cut short."""
        for _ in range(PUZZLE_GAMES):
            position, moves = first, []
            while not position.outcome():
                moves.append(rng.choice(position.free))
                position = position.play(moves[-1])
            yield from (tuple(moves[:-back]) for back in range(2, min(len(moves), 8)))


def analyse(position: BasePosition) -> dict[int, Evaluation]:
    """Return a Verdict, or else an Estimate, for each move of the side that is to move."""
    position.require_open()
    return dict(values(engine_of(position), position))


def engine_of(position: BasePosition, effort: float = 1) -> Engine[Any]:
    """Return the engine for the position's game, which spends that share of a full search."""
    rules = rules_of(position)
    return _load(rules.engine if rules else "", effort)


@lru_cache(256)
def values(engine: Engine[P], position: P) -> Mapping[int, Evaluation]:
    """Return `engine.analyse(position)`, from a cache if it was asked for recently."""
    return engine.analyse(position)


@cache
def _load(name: str, effort: float) -> Engine[Any]:
    module, _, class_name = name.partition(":")
    engine: type[Engine[Any]] = getattr(import_module(module), class_name) if name else Engine
    return engine(effort)
