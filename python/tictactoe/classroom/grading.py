"""Grades a player on every open 3x3 position."""

from contextlib import closing
from random import Random
from typing import NamedTuple

from tictactoe.classroom.players import Player, PlayerFault
from tictactoe.game.audit import audit
from tictactoe.game.levels import candidates, hint
from tictactoe.game.position import SIDES, Position
from tictactoe.game.verdicts import analyse

TRIES = 20
"""How often a file that uses chance is asked about each position."""
MOST_HANGS = 3
Moves = dict[Position, set[int]]


class Mistake(NamedTuple):
    position: Position
    played: int
    better: int
    before: str
    after: str
    """The result that the position had, and the worse one that the move leads to."""


class Grade(NamedTuple):
    player: str
    positions: int
    mistakes: list[Mistake]
    """One for each position in which it may give a result away, the simplest first."""
    faults: dict[Position, str]
    defeat: tuple[int, ...] | None
    uses_chance: bool


def open_positions() -> list[Position]:
    """The fullest boards first."""
    found, layer = [], {Position.empty()}
    while layer := {position for position in layer if not position.outcome()}:
        found += sorted(layer, key=str)
        layer = {position.play(square) for position in layer for square in position.free}
    return found[::-1]


def grade(player: Player) -> Grade:
    positions, faults = open_positions(), dict[Position, str]()
    if player.path:
        with closing(player):
            moves = _answers(player, positions, faults)
    else:
        moves = {position: set(candidates(position, player.level)) for position in positions}
    mistakes = []
    for position in positions:
        verdicts = analyse(position)
        top = max(verdicts.values(), key=lambda verdict: verdict.score)
        if worse := [square for square in moves[position] if verdicts[square].score < top.score]:
            played, better = min(worse), hint(position, Random(0)).square
            mistakes.append(Mistake(position, played, better, top.result, verdicts[played].result))
    defeats = [audit(lambda position: sorted(moves[position]), side).defeat for side in SIDES]
    defeat = min(filter(None, defeats), key=len, default=None)
    uses_chance = any(len(squares) > 1 for squares in moves.values())
    return Grade(player.name, len(positions), mistakes, faults, defeat, uses_chance)


def _answers(player: Player, positions: list[Position], faults: dict[Position, str]) -> Moves:
    """Ask twice about each position. If any two answers differ, go on to TRIES."""
    moves: Moves = {position: set() for position in positions}
    rng = Random(0)
    for turn in range(TRIES):
        if turn == 2 and all(len(squares) < 2 for squares in moves.values()):
            break
        for position in positions:
            if len(player.hangs) >= MOST_HANGS:
                faults.setdefault(position, "it was not asked, having hung too often")
            if position not in faults:
                try:
                    moves[position].add(player.move(position, rng).square)
                except PlayerFault as fault:
                    faults[position] = str(fault)
    return moves
