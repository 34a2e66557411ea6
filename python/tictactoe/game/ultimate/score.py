"""Estimates who is ahead in an unfinished game of Ultimate.

The estimate is built in four steps, which follow one another in this file:

1. `small_board` gives each side a chance of winning each small board.
2. `_line_chances` turns a side's nine chances into its chances of completing a large line.
3. `_assess` subtracts the two sides' results, and works out a bonus for moving in each board.
4. `score` adds the bonus of the board that the side to move was sent to.

`rate_moves`, which the search uses, scores all the moves of a position at once. Here a side is a
number: 0 for X and 1 for O.
"""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, inf
from pathlib import Path
from typing import NamedTuple

from tictactoe.game.base import SIDES
from tictactoe.game.ultimate_position import (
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
"""The weights are fitted to the engine's own games, by benchmarks/ultimate_fit.py."""

WIN = 1000
"""A won game scores this, less its number of moves, so that a faster win scores more."""
PROVED = WIN - 100
"""A score above this is a proved win, since no estimate is so high."""

RatedMove = tuple[float, int, int]
"""A move's rating, its board and its place. A plain tuple, because the search makes so many."""


# Step 1: the small boards.


@dataclass(eq=False, slots=True)  # Never changed, but a frozen class is slower to create.
class SmallBoard:
    """What the score needs to know of one small board. Each pair has X's value, then O's."""

    marks: str
    state: str
    is_open: bool
    chance: tuple[float, ...]
    """The side's chance of winning this board."""
    moves_left: int = 0
    can_take: tuple[bool, ...] = (False, False)
    """Whether the side can win this board with one move."""
    gain: tuple[float, ...] = (0.0, 0.0)
    """What a move here would add to the side's own chance, times a weight."""
    harm: tuple[float, ...] = (0.0, 0.0)
    """What a move here would take from the other side's chance, times a weight."""


@cache
def small_board(marks: str) -> SmallBoard:
    """Return the one object for those marks. Closed boards with the same result share one."""
    result = state(marks)
    if result == OPEN:
        return _open_board(marks)
    if marks != result * 9:
        return small_board(result * 9)
    return SmallBoard(marks, result, is_open=False, chance=tuple(float(result == s) for s in SIDES))


def _open_board(marks: str) -> SmallBoard:
    x_odds, o_odds = _odds(marks, "X"), _odds(marks, "O")
    # The chances are rounded, so that a seed plays the same game with any system's exp().
    x_chance = round(x_odds / (1 + x_odds + o_odds), 6)
    o_chance = round(o_odds / (1 + x_odds + o_odds), 6)
    x_can_take, o_can_take = (bool(winning_places(marks, side)) for side in SIDES)
    x_gain, x_harm = _gain_and_harm(x_chance, o_chance, x_can_take)
    o_gain, o_harm = _gain_and_harm(o_chance, x_chance, o_can_take)
    return SmallBoard(
        marks,
        OPEN,
        is_open=True,
        chance=(x_chance, o_chance),
        moves_left=marks.count(OPEN),
        can_take=(x_can_take, o_can_take),
        gain=(x_gain, o_gain),
        harm=(x_harm, o_harm),
    )


def _odds(marks: str, side: str) -> float:
    """Return the odds that the side wins an open board, against nobody winning it."""
    other = "O" if side == "X" else "X"
    marks_per_open_line = [line.count(side) for line in lines_of(marks) if other not in line]
    if not marks_per_open_line:
        return 0
    threats = len(winning_places(marks, side))
    return exp(
        WEIGHTS["base"]
        + WEIGHTS["empty_line"] * marks_per_open_line.count(0)
        + WEIGHTS["begun_line"] * marks_per_open_line.count(1)
        + WEIGHTS["begun"] * (max(marks_per_open_line) == 1)
        + WEIGHTS["threat"] * (threats > 0)
        + WEIGHTS["second_threat"] * (threats > 1)
        + WEIGHTS["mark"] * marks.count(side)
    )


def _gain_and_harm(own_chance: float, other_chance: float, can_take: bool) -> tuple[float, float]:
    """Return how much a move in a board raises the mover's chance, and lowers the other's."""
    if can_take:
        return WEIGHTS["take"] * (1 - own_chance), WEIGHTS["deny"] * other_chance
    gain = WEIGHTS["build"] * own_chance * (1 - own_chance)
    return gain, WEIGHTS["hinder"] * other_chance * (1 - other_chance)


@cache
def _boards_after(board: SmallBoard, side: int) -> dict[int, SmallBoard]:
    """Return what the board becomes, for each place that the side can play in it."""
    places = [place for place in range(9) if board.marks[place] == OPEN]
    return {place: small_board(marked(board.marks, place, SIDES[side])) for place in places}


class Node(NamedTuple):
    """A position as nine SmallBoards, which is faster to play and score than UltimatePosition."""

    boards: tuple[SmallBoard, ...]
    large: str
    sent_to: int | None
    plies: int
    moves_left: int
    """The number of empty squares in the open boards. The game cannot last longer."""

    @classmethod
    def of(cls, position: UltimatePosition) -> "Node":
        boards = tuple(map(small_board, position.boards))
        moves_left = sum(board.moves_left for board in boards)
        return cls(boards, position.large, position.sent_to, position.plies, moves_left)

    def play(self, board: int, place: int) -> "Node":
        boards, large = list(self.boards), self.large
        before = boards[board]
        after = boards[board] = _boards_after(before, self.plies % 2)[place]
        if not after.is_open:
            large = marked(large, board, after.state)
        sent_to = place if boards[place].is_open else None
        moves_left = self.moves_left - before.moves_left + after.moves_left
        return Node(tuple(boards), large, sent_to, self.plies + 1, moves_left)


# Step 2: the large lines.


def _line_chances(chances: list[float]) -> tuple[float, Sequence[float]]:
    """Return a side's total chance of a large line, and the importance of each board to it.

    The chance of one line is the product of its three boards' chances, and the total is the sum
    over the eight lines. A board's importance is how fast the total rises with that board's chance:
    for each line through the board, it adds the product of the other two chances. No weight
    favours the centre board, which counts for more only because four lines run through it.
    """
    a, b, c, d, e, f, g, h, i = chances  # The boards, row by row. This is much faster than a loop.
    importance = (
        b * c + d * g + e * i,   a * c + e * h,                   a * b + f * i + e * g,
        e * f + a * g,           d * f + b * h + a * i + c * g,   d * e + c * i,
        h * i + a * d + c * e,   g * i + b * e,                   g * h + c * f + a * e,
    )  # fmt: skip
    through_centre = e * importance[4]
    top_and_left = a * (b * c + d * g)
    bottom_and_right = i * (g * h + c * f)
    return through_centre + top_and_left + bottom_and_right, importance


# Step 3: the two sides compared.


@dataclass(slots=True)
class Assessment:
    """How a position looks to one side, if it is that side's turn."""

    lead: float
    """The side's chances of a large line, less the other side's."""
    own_importance: Sequence[float]
    other_importance: Sequence[float]
    bonuses: list[float]
    """For each board, what the side gets from a move there. It is infinite if the move wins."""


def _assess(node: Node, side: int) -> Assessment:
    boards, other = node.boards, 1 - side
    own_chances, other_chances = [], []
    for board in boards:
        own_chances.append(board.chance[side])
        other_chances.append(board.chance[other])
    own_lines, own_importance = _line_chances(own_chances)
    other_lines, other_importance = _line_chances(other_chances)
    lead = WEIGHTS["own_lines"] * own_lines - WEIGHTS["other_lines"] * other_lines
    bonuses = []
    for number, board in enumerate(boards):
        gain = own_importance[number] * board.gain[side]
        bonuses.append(gain + other_importance[number] * board.harm[side])
    for number in winning_places(node.large, SIDES[side]):
        if boards[number].can_take[side]:
            bonuses[number] = inf
    return Assessment(lead, own_importance, other_importance, bonuses)


# Step 4: the score.


def score(node: Node) -> float:
    """Return how good the position looks for the side to move. Above 0, that side is ahead."""
    if won_lines(node.large):
        return -(WIN - node.plies)
    assessment = _assess(node, node.plies % 2)
    if node.sent_to is None:
        bonus = WEIGHTS["free_choice"] * max(assessment.bonuses)
    else:
        bonus = assessment.bonuses[node.sent_to]
    return WIN - (node.plies + 1) if bonus == inf else assessment.lead + bonus


def rate_moves(node: Node) -> tuple[list[RatedMove], int]:
    """Return every move with its rating, best first, and how many moves were scored in full.

    A move's rating is -score(node.play(board, place)), or close to it. Most moves are quiet: they
    change the chances of one board and nothing else. Those are rated by a faster method.
    """
    me, you = node.plies % 2, 1 - node.plies % 2
    yours = _assess(node, you)
    your_winning_boards = winning_places(node.large, SIDES[you])
    moves, scored_in_full = [], 0
    for board in range(9) if node.sent_to is None else (node.sent_to,):
        before = node.boards[board]
        if not before.is_open:
            continue
        if board in your_winning_boards:  # Any move here may change whether you can win at once.
            not_quiet: Collection[int] = _boards_after(before, me)
        else:
            moves += _rate_quiet_moves(node, board, me, you, yours)
            not_quiet = _closing_places(before, me)
        for place in not_quiet:
            moves.append((-score(node.play(board, place)), board, place))
            scored_in_full += 1
    moves.sort(reverse=True)
    return moves, scored_in_full


def _rate_quiet_moves(
    node: Node, board: int, me: int, you: int, yours: Assessment
) -> list[RatedMove]:
    """Rate my moves that leave this board open, by adjusting your assessment for each of them."""
    boards, before, bonuses = node.boards, node.boards[board], yours.bonuses.copy()
    importance_to_you, importance_to_me = yours.own_importance[board], yours.other_importance[board]
    your_weight = WEIGHTS["own_lines"] * importance_to_you
    my_weight = WEIGHTS["other_lines"] * importance_to_me
    # Take this board's chances out of your lead. Each move puts its new chances back in.
    other_boards = yours.lead - your_weight * before.chance[you] + my_weight * before.chance[me]

    moves = []
    for place, your_chance, my_chance, your_gain, your_harm in _quiet_moves(before, me):
        lead = other_boards + your_weight * your_chance - my_weight * my_chance
        bonuses[board] = importance_to_you * your_gain + importance_to_me * your_harm
        bonus = bonuses[place] if boards[place].is_open else WEIGHTS["free_choice"] * max(bonuses)
        your_score = WIN - (node.plies + 2) if bonus == inf else lead + bonus
        moves.append((-your_score, board, place))
    return moves


@cache
def _quiet_moves(board: SmallBoard, me: int) -> list[tuple[int, float, float, float, float]]:
    """Return each place where I can play and leave the board open, with the board's new numbers."""
    you = 1 - me
    return [
        (place, after.chance[you], after.chance[me], after.gain[you], after.harm[you])
        for place, after in _boards_after(board, me).items()
        if after.is_open
    ]


@cache
def _closing_places(board: SmallBoard, side: int) -> list[int]:
    """Return the places where the side's move would win the board, or fill it."""
    return [place for place, after in _boards_after(board, side).items() if not after.is_open]
