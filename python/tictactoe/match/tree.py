"""Three levels of the minimax tree: a position, each move, and the replies to the chosen move.

Every score is that of the player who moves at the top.
"""

from math import inf
from typing import Any, NamedTuple

from tictactoe.game.base import BasePosition
from tictactoe.game.counting import visited
from tictactoe.game.engine import Engine, engine_of
from tictactoe.game.look_ahead import ending
from tictactoe.game.values import Estimate, Value, best_of
from tictactoe.match.game_state import Game

LARGEST_IN_FULL, FEW = 5, 5
"""On a board that is wider than the first, only so many moves and replies are shown."""
FIRST_LOOK = 1 / 3
"""Where only a few are shown, the share of a search that picks them. They share the rest."""


class Score(NamedTuple):
    """1 is a win, 0 a draw and -1 a loss."""

    number: float
    is_exact: bool = True
    is_bound: bool = False
    """Alpha-beta cut the replies short, and knows only that the move is no better than this."""

    @property
    def label(self) -> str:
        words = f"{self.number:+.{0 if self.is_exact else 2}f}" if self.number else "0"
        if not self.is_exact:
            words = f"about {words}"  # A small ≈ would look like =.
        return f"≤ {words}" if self.is_bound else words


class Branch(NamedTuple):
    square: int
    score: Score | None
    """None for a reply that alpha-beta never looks at."""


class Tree(NamedTuple):
    moves: tuple[int, ...]
    """The moves that lead to the top."""
    player: int
    score: Score
    branches: tuple[Branch, ...] = ()
    """In the order of their squares, as alpha-beta tries them. None follow the end of a game."""
    chosen: int | None = None
    replies: tuple[Branch, ...] = ()
    depth: int = 0
    """How many plies ahead the estimates looked, at the least. 0 if there are none."""
    visited: tuple[int, ...] | None = None
    """With Prune on, the counts of the two searches, or nothing if they are too large."""

    def level(self, level: int) -> tuple[Branch, ...]:
        """Level 0 is the moves, and level 1 the replies."""
        return self.replies if level else self.branches

    def moves_above(self, level: int) -> tuple[int, ...]:
        return (*self.moves, self.chosen) if level and self.chosen is not None else self.moves

    def taken(self, level: int) -> dict[int, Score]:
        """Those whose score goes up: the highest of the moves, or the lowest of the replies."""
        known = {s: score for s, score in self.level(level) if score and not score.is_bound}
        pick = min if level else max
        wanted = pick((score.number for score in known.values()), default=None)
        return {square: score for square, score in known.items() if score.number == wanted}


def top(game: Game, path: tuple[int, ...]) -> tuple[int, ...]:
    """The tree opens before the computer's last move, or else on the board that Play shows."""
    last = max(game.plies(by_computer=True), default=len(game.moves))
    return game.moves[:last] + path


def position_at_top(game: Game, path: tuple[int, ...]) -> BasePosition:
    return game.start.after(top(game, path))


def grow(game: Game, path: tuple[int, ...], pruning: bool) -> Tree:
    moves, position = top(game, path), position_at_top(game, path)
    player, counts = game.player(len(moves)), visited(position) if pruning else None
    if outcome := position.outcome():
        return Tree(moves, player, _score(ending(outcome, position.turn)), visited=counts)
    is_on_course = len(moves) < len(game.moves) and game.moves[: len(moves)] == moves
    played = game.moves[len(moves)] if is_on_course else None

    shown, is_exact = _weigh(position, played)
    scores = {move.square: _score(move.value) for move in shown}
    best = max(scores, key=lambda square: scores[square].number)
    score = scores[best]._replace(is_exact=is_exact)

    cuts = _cuts(shown) if pruning else {}
    for move in shown:
        if move.square in cuts:
            scores[move.square] = move.score_of(cuts[move.square])._replace(is_bound=True)
    chosen = best if played is None else played
    if cuts and chosen not in cuts:
        chosen = min(cuts)
    [opened] = [move for move in shown if move.square == chosen]
    replies = tuple(
        Branch(reply, opened.score_of(reply) if reply <= cuts.get(chosen, reply) else None)
        for reply in opened.replies()
    )
    branches = tuple(Branch(*item) for item in scores.items())
    depth = min((move.value.depth for move in shown if isinstance(move.value, Estimate)), default=0)
    return Tree(moves, player, score, branches, chosen, replies, depth, counts)


class _Move(NamedTuple):
    """A move at the top, with the engine that judges the replies to it."""

    square: int
    value: Value
    after: BasePosition
    engine: Engine[Any]

    def replies(self) -> list[int]:
        return [] if self.after.outcome() else _shown(self.engine, self.after)

    def score_of(self, reply: int) -> Score:
        return _score(self.engine.judge(self.after, reply).one_ply_earlier())


def _weigh(position: BasePosition, played: int | None) -> tuple[list[_Move], bool]:
    """The moves to show, and whether the best score of all the moves is proved."""
    is_full = position.size <= LARGEST_IN_FULL
    first = engine_of(position, 1 if is_full else FIRST_LOOK)
    values = {square: first.judge(position, square) for square in position.free}
    squares = _shown(first, position, played)
    second = engine_of(position, (1 - FIRST_LOOK) / len(squares))
    shown = []
    for square in squares:
        after = position.play(square)
        engine = first if is_full and values[square].is_exact else second
        if engine is second and not after.outcome():  # So that the two levels agree.
            values[square] = engine.best(after).one_ply_earlier()
        shown.append(_Move(square, values[square], after, engine))
    return shown, best_of(list(values.values())).is_exact


def _shown(engine: Engine[Any], position: BasePosition, played: int | None = None) -> list[int]:
    """Every move, or else the best few and the one that was played."""
    if position.size <= LARGEST_IN_FULL:
        return list(position.free)
    ranked = sorted(position.free, key=lambda s: (s != played, -engine.judge(position, s).rank))
    return sorted(ranked[:FEW])


def _cuts(moves: list[_Move]) -> dict[int, int]:
    """For each move whose replies alpha-beta cuts short, the last reply that it looks at."""
    cuts, alpha = {}, -inf
    for move in moves:
        score = _score(move.value).number
        if score <= alpha:
            for reply in move.replies()[:-1]:
                if move.score_of(reply).number <= alpha:
                    cuts[move.square] = reply
                    break
        alpha = max(alpha, score)
    return cuts


def _score(value: Value) -> Score:
    """Estimates are rounded, so that those that look equal are, but never to a proof's 1."""
    if value.is_exact:
        return Score(float(value.score))
    return Score(max(-0.99, min(round(float(value.score), 2), 0.99)), is_exact=False)
