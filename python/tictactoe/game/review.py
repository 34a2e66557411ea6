"""Looking back over a game. An engine that only estimates gets a quick look at each position."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from tictactoe.game import levels, reasons
from tictactoe.game.base import BasePosition
from tictactoe.game.engine import Engine, engine_of
from tictactoe.game.values import Value

SLIP = 0.4
"""An estimate that falls by this much marks a likely mistake."""


class Mistake(NamedTuple):
    ply: int
    """Counted from 1."""
    played: int
    better: int
    words: str


def mistakes(first: BasePosition, moves: Sequence[int]) -> list[Mistake]:
    """Every move, of either side, that gave a result away or seems to have."""
    engine, found = _engine(first), []
    for ply, position in enumerate(_positions(first, moves)):
        best = engine.best(position)
        if best.result != "loss":
            played = engine.judge(position, moves[ply])
            if _is_worse(played, best):
                found.append(_mistake(engine, position, ply, moves[ply], played.result))
    return found


def losing_move(first: BasePosition, moves: Sequence[int]) -> Mistake | None:
    """The loser's last move that had a better alternative than losing, in a game that was won."""
    engine, outcome = _engine(first), first.after(moves).outcome()
    if not outcome or not outcome.winner:
        return None
    for ply, position in reversed(list(enumerate(_positions(first, moves)))):
        if position.turn != outcome.winner and engine.best(position).result != "loss":
            # The move lost, whatever a quick look says: the loser's next position is proved lost.
            mistake = _mistake(engine, position, ply, moves[ply], "loss")
            return mistake if mistake.better != mistake.played else None
    return None


def sprung_trap(first: BasePosition, moves: Sequence[int]) -> str:
    """Expert's boast, if it chose the last move but one as a trap and the last move loses."""
    engine = engine_of(first)
    if len(moves) < 2 or "expert" in engine.players:
        return ""
    before = first.after(moves[:-2])
    now = before.after(moves[-2:])
    if now.outcome() or engine.best(now).result != "win":
        return ""
    traps = engine.refined.get(reasons.TRAP, (reasons.TRAP,))
    allowed = dict(levels.allowed(before, "expert", before.free))
    if allowed.get(moves[-2]) not in traps:
        return ""
    bait, mistake = map(first.grid.name, moves[-2:])
    return f"I set a trap with {bait}, and {mistake} fell into it!"


def best_move(engine: Engine[Any], position: BasePosition) -> int:
    """One of the best moves, and always the same one."""
    return next(s for s in levels.shuffled(position, Random(0)) if engine.is_best(position, s))


def _engine(first: BasePosition) -> Engine[Any]:
    """A game has about a move for each square, and they share one search's budget."""
    return engine_of(first, 1 if first.size <= 3 else 1 / len(first.grid.squares))


def _positions(first: BasePosition, moves: Sequence[int]) -> list[BasePosition]:
    """The position before each move."""
    positions = [first]
    for square in moves:
        positions.append(positions[-1].play(square))
    return positions[:-1]


def _is_worse(played: Value, best: Value) -> bool:
    if best.result == "win" or played.result == "loss":
        return played.result != best.result
    return best.score - played.score >= SLIP


def _mistake(
    engine: Engine[Any], position: BasePosition, ply: int, played: int, result: str
) -> Mistake:
    """Word a move that had that result. Only what is proved is said as a fact."""
    better, missed = best_move(engine, position), engine.best(position).result
    harm = {"loss": "lost the game", "draw": "gave up a win"}.get(result, "passed over a sure win")
    if missed != "win" and result != "loss":
        harm = "looks like a mistake"
    gain = {"win": "would have won", "draw": "would have been safe"}.get(missed, "looks better")
    name = position.grid.name
    words = f"Move {ply + 1}, {name(played)}, {harm}: {name(better)} {gain}."
    return Mistake(ply + 1, played, better, words)
