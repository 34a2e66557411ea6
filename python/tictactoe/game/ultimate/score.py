"""A score for unfinished games of Ultimate.

Each side has a chance of winning each small board, and its chance of a large line is three of
those multiplied. The score is the mover's lines less the other's, plus what the next move offers.
"""

import json
from collections.abc import Sequence
from functools import cache
from math import exp, inf
from pathlib import Path
from typing import NamedTuple

from tictactoe.game.base import SIDES
from tictactoe.game.ultimate.position import (
    OPEN,
    UltimatePosition,
    lines_of,
    marked,
    state,
    winning_places,
    won_lines,
)

WEIGHTS_PATH = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, float] = json.loads(WEIGHTS_PATH.read_text(encoding="ascii"))
"""Fitted to the engine's own games. docs/ultimate.md has the command."""

WIN = 1000
"""A won game scores this, less its number of moves, so that a faster win scores more."""
PROVED = WIN - 100
"""No guess scores as much."""

Move = tuple[float, int, int]
"""Its rating, its board and its place."""


class Small:
    """What is known of a small board. Each pair holds X's figure, then O's."""

    def __init__(self, marks: str) -> None:
        self.marks, self.state = marks, state(marks)
        self.is_open = self.state == OPEN
        self.room = marks.count(OPEN) if self.is_open else 0
        self.can_take = [bool(winning_places(marks, side)) for side in SIDES]
        self.chance = [float(self.state == side) for side in SIDES]
        self.gain = [0.0, 0.0]  # What a move here would add to the side's chance, weighted.
        self.harm = [0.0, 0.0]  # And what it would take from the other's.
        if self.is_open:
            odds = [_odds(marks, side) for side in SIDES]
            # Rounded, so that a seed plays the same game with any system's exp.
            self.chance = [round(each / (1 + odds[0] + odds[1]), 6) for each in odds]
            for side, (own, other) in enumerate((self.chance, self.chance[::-1])):
                if self.can_take[side]:
                    self.gain[side] = WEIGHTS["take"] * (1 - own)
                    self.harm[side] = WEIGHTS["deny"] * other
                else:
                    self.gain[side] = WEIGHTS["build"] * own * (1 - own)
                    self.harm[side] = WEIGHTS["hinder"] * other * (1 - other)


@cache
def small(marks: str) -> Small:
    """One object for each board. Closed boards differ in nothing but their state."""
    plain = marks if state(marks) == OPEN else state(marks) * 9
    return Small(marks) if marks == plain else small(plain)


@cache
def _successors(board: Small, side: int) -> dict[int, Small]:
    """What the board becomes, for each place that the side may take."""
    places = [place for place in range(9) if board.marks[place] == OPEN]
    return {place: small(marked(board.marks, place, SIDES[side])) for place in places}


def _odds(marks: str, side: str) -> float:
    """The odds that the side wins an open board, against nobody winning it."""
    other = "O" if side == "X" else "X"
    counts = [line.count(side) for line in lines_of(marks) if other not in line]
    if not counts:
        return 0
    threats = len(winning_places(marks, side))
    return exp(
        WEIGHTS["base"]
        + WEIGHTS["empty_line"] * counts.count(0)
        + WEIGHTS["begun_line"] * counts.count(1)
        + WEIGHTS["begun"] * (max(counts) == 1)
        + WEIGHTS["threat"] * (threats > 0)
        + WEIGHTS["second_threat"] * (threats > 1)
        + WEIGHTS["mark"] * marks.count(side)
    )


class Node(NamedTuple):
    boards: tuple[Small, ...]
    large: str
    sent_to: int | None
    plies: int
    room: int
    """The empty squares of the open boards. The game cannot last longer."""

    @classmethod
    def of(cls, position: UltimatePosition) -> "Node":
        boards = tuple(map(small, position.boards))
        room = sum(board.room for board in boards)
        return cls(boards, position.large, position.sent_to, position.plies, room)

    def play(self, board: int, place: int) -> "Node":
        boards, large = list(self.boards), self.large
        before = boards[board]
        after = boards[board] = _successors(before, self.plies % 2)[place]
        if not after.is_open:
            large = marked(large, board, after.state)
        sent_to = place if boards[place].is_open else None
        room = self.room - before.room + after.room
        return Node(tuple(boards), large, sent_to, self.plies + 1, room)


def score(node: Node) -> float:
    """How good the position looks for the side to move."""
    if won_lines(node.large):
        return -(WIN - node.plies)
    lead, _, _, offers = _survey(node, node.plies % 2)
    offer = WEIGHTS["free_choice"] * max(offers) if node.sent_to is None else offers[node.sent_to]
    return WIN - (node.plies + 1) if offer == inf else lead + offer


def rate_moves(node: Node) -> tuple[list[Move], int]:
    """Rate every move, the best first, and say how many had to be played and scored in full.

    A rating is close to -score(node.play(board, place)), and several times quicker to work out:
    a move changes one board's chances, so one survey serves for all the moves.
    """
    me, you = node.plies % 2, 1 - node.plies % 2
    lead, your_worth, my_worth, offers = _survey(node, you)
    boards, deciding = node.boards, winning_places(node.large, SIDES[you])
    own_lines, other_lines = WEIGHTS["own_lines"], WEIGHTS["other_lines"]
    moves, in_full = [], 0
    for board in range(9) if node.sent_to is None else (node.sent_to,):
        before, offer_before = boards[board], offers[board]
        if not before.is_open:
            continue
        yours, mine = your_worth[board], my_worth[board]
        up, down = own_lines * yours, other_lines * mine
        rest = lead - up * before.chance[you] + down * before.chance[me]
        for place, after in _successors(before, me).items():
            if not after.is_open or board in deciding:  # Too much changes for the short cut.
                moves.append((-score(node.play(board, place)), board, place))
                in_full += 1
                continue
            offers[board] = yours * after.gain[you] + mine * after.harm[you]
            offer = offers[place] if boards[place].is_open else WEIGHTS["free_choice"] * max(offers)
            reply = rest + up * after.chance[you] - down * after.chance[me] + offer
            moves.append((-(WIN - (node.plies + 2)) if offer == inf else -reply, board, place))
        offers[board] = offer_before
    return sorted(moves, reverse=True), in_full


def _survey(node: Node, side: int) -> tuple[float, Sequence[float], Sequence[float], list[float]]:
    """For a side to move: its lead, each board's worth to it and to the other, and the offers.

    A board's offer is what the side gets from a move there. It is infinite if that wins the game.
    """
    boards, other = node.boards, 1 - side
    own_lines, own_worth = _lines([board.chance[side] for board in boards])
    other_lines, other_worth = _lines([board.chance[other] for board in boards])
    lead = WEIGHTS["own_lines"] * own_lines - WEIGHTS["other_lines"] * other_lines
    offers = [
        own_worth[n] * board.gain[side] + other_worth[n] * board.harm[side]
        for n, board in enumerate(boards)
    ]
    for n in winning_places(node.large, SIDES[side]):
        if boards[n].can_take[side]:
            offers[n] = inf
    return lead, own_worth, other_worth, offers


def _lines(chances: list[float]) -> tuple[float, Sequence[float]]:
    """The chances of the eight large lines added up, and how fast each board raises that sum."""
    a, b, c, d, e, f, g, h, i = chances
    worth = (
        b * c + d * g + e * i,   a * c + e * h,                   a * b + f * i + e * g,
        e * f + a * g,           d * f + b * h + a * i + c * g,   d * e + c * i,
        h * i + a * d + c * e,   g * i + b * e,                   g * h + c * f + a * e,
    )  # fmt: skip
    return e * worth[4] + a * (b * c + d * g) + i * (g * h + c * f), worth
