from random import Random

import pytest

from harness.positions import naive_best, open_positions
from tictactoe import GameOver, Position, choose
from tictactoe.game.audit import audit
from tictactoe.game.levels import (
    LADDER,
    LEVELS,
    Level,
    can_be_beaten,
    candidates,
    hint,
    in_first_person,
)
from tictactoe.game.rules import RULES

ROWS_AND_COLUMNS = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}]
LINES = [*ROWS_AND_COLUMNS, {0, 4, 8}, {2, 4, 6}]


def by_the_rules(position, level):
    """The levels as the manual words them, written out again with sets."""
    free = set(position.free)
    own = {square for square in range(9) if position[square] == position.turn}
    other = set(range(9)) - own - free
    win, block = ({s for s in free for ln in LINES if ln <= held | {s}} for held in (own, other))
    most = max(len(line & free) for line in ROWS_AND_COLUMNS)
    room = {s for line in ROWS_AND_COLUMNS if len(line & free) == most for s in line}
    sides, corners = {1, 3, 5, 7} if 4 in own else set(), {0, 2, 6, 8}
    steps = {
        "random": [free],
        "beginner": [win, block, room],
        "classic": [win, block, {4}, sides, corners, free],
        "corners": [win, block, {4}, corners, sides, free],
    }[level]
    return next(sorted(step & free) for step in steps if step & free)


@pytest.mark.parametrize("level", ["random", "beginner", "classic", "corners"])
def test_a_level_allows_exactly_the_moves_of_its_rules(level):
    assert [p for p in open_positions() if candidates(p, level) != by_the_rules(p, level)] == []


def test_advanced_allows_exactly_the_fastest_wins_or_the_slowest_losses():
    assert [p for p in open_positions() if candidates(p, "advanced") != naive_best(p)] == []


@pytest.mark.parametrize("level", LEVELS)
def test_choose_makes_every_allowed_move_and_no_other(level):
    rng = Random(0)
    for position in open_positions()[::300]:
        chosen = {choose(position, level.upper(), rng).square for _ in range(80)}
        assert sorted(chosen) == candidates(position, level)


@pytest.mark.parametrize(
    ("moves", "levels", "squares", "reason"),
    [
        ([0, 1, 2, 4, 6], "advanced", {7}, "Completed a column at b3."),
        ([0, 4, 1], "beginner classic corners advanced", {2}, "Blocked your row at c1."),
        ([0, 1, 4], "advanced", {8}, "Blocked your diagonal at c3."),
        ([8, 4, 0], "advanced", {1, 3, 5, 7}, "a safe move"),
        ([0], "classic", {4}, "Took the centre at b2."),
    ],
)
def test_moves_that_other_programs_got_wrong(moves, levels, squares, reason):
    position = Position.empty().after(moves)
    for level in levels.split():
        assert set(candidates(position, level)) == squares
        assert reason in choose(position, level).reason


def test_every_hint_names_its_square():
    for position in open_positions()[::7]:
        square, reason = hint(position, Random(0))
        assert position.grid.name(square) in reason.split(".")[0]


def test_a_finished_game_and_an_unknown_level_are_refused():
    with pytest.raises(GameOver, match="The game is over"):
        choose(Position.parse("XXX/OO./..."), "random")
    with pytest.raises(ValueError, match="Choose one of beginner, classic"):
        choose(Position.empty(), "hard")


def test_a_level_with_no_rule_for_a_position_says_what_to_add(monkeypatch):
    monkeypatch.setitem(LEVELS, "short", Level(LEVELS["classic"].rules[:2], ""))
    for use in (lambda: choose(Position.empty(), "short"), lambda: audit("short", "X")):
        with pytest.raises(ValueError, match="End its rules with ANY"):
            use()


def test_a_seed_gives_the_same_moves_and_hints():
    empty = Position.empty()
    for ask in (lambda rng: choose(empty, rng=rng), lambda rng: hint(empty, rng)):
        answers = [ask(Random(seed % 8)) for seed in range(16)]
        assert answers[:8] == answers[8:] and len(set(answers)) > 2


def test_a_function_is_given_the_position():
    assert choose(Position.empty().play(8), lambda position: position.free[-1]).square == 7


def test_a_reason_can_be_said_in_the_first_person():
    assert in_first_person("Blocked your row at c1.") == "I blocked your row at c1."


@pytest.mark.parametrize("name", ["3x3", "4x4", "5x5"])
def test_the_levels_below_advanced_can_really_be_beaten(name):
    rules, rng = RULES[name], Random(1)
    beatable = [level for level in LADDER if can_be_beaten(rules, level)]
    assert beatable == ["random", "beginner", "classic"]

    def expert_wins_against(level):
        position = rules.first
        while not position.outcome():
            mover = "expert" if position.turn == "X" else level
            position = position.play(choose(position, mover, rng).square)
        return position.outcome().winner == "X"

    for level in beatable:
        assert any(expert_wins_against(level) for _ in range(20)), level
