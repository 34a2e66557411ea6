"""What the Standings sheet shows."""

import pytest

from harness.paints import cells_of, paints_in
from tictactoe.game.rules import RULES
from tictactoe.match.actions import Games
from tictactoe.match.ladder import RUNGS
from tictactoe.match.match_state import Match
from tictactoe.match.records import Record
from tictactoe.match.settings import Settings
from tictactoe.workbook.layout.names import defined_names
from tictactoe.workbook.layout.pieces import cells_in
from tictactoe.workbook.layout.standings import (
    FIRST_ROW,
    GOAL_CELL,
    PAINT,
    PLAYERS,
    RUNG_CELLS,
    SHEET,
)
from tictactoe.workbook.render.standings import render

RESULTS = [("Ann", "Computer", "Ann"), ("Ann", "Bob", "Ann"), ("Ann", "Cy", "Cy")]
RESULTS += [("Bob", "Cy", "Draw"), ("Di", "Ed", "Di"), ("Flo", "Ed", "Flo")]


def standings_of(records):
    return render(Match(Settings(name1="Ann")), Games(dict(enumerate(records))))


@pytest.fixture
def picture():
    return standings_of([Record(1, "", *names, 5, "Random", "3x3") for names in RESULTS])


def player_rows(picture, count):
    columns = range(1, len(PLAYERS) + 1)
    return [[cells_of(picture.table)[FIRST_ROW + row, n] for n in columns] for row in range(count)]


def test_each_player_has_a_rank_counts_points_and_a_bar_for_their_share_won(picture):
    assert player_rows(picture, 7) == [
        [1, "Ann", 3, 2, 1, 0, 2, 0.6667, "█" * 7],
        [2, "Cy", 2, 1, 0, 1, 1.5, 0.5, "█" * 5],
        [3, "Di", 1, 1, 0, 0, 1, 1, "█" * 10],
        [3, "Flo", 1, 1, 0, 0, 1, 1, "█" * 10],
        [5, "Bob", 2, 0, 1, 1, 0.5, 0, ""],
        [6, "Computer (Random)", 1, 0, 1, 0, 0, 0, ""],
        [7, "Ed", 2, 0, 2, 0, 0, 0, ""],
    ]


def test_three_draws_rank_above_one_win():
    results = [("Ann", other, "Draw") for other in "XYZ"] + [("Bob", "Cy", "Bob")]
    picture = standings_of([Record(1, "", *names) for names in results])
    assert [(row[1], row[6]) for row in player_rows(picture, 2)] == [("Ann", 1.5), ("Bob", 1)]


def test_the_ladder_shows_what_is_passed_what_is_next_and_the_one_goal(picture):
    paints = paints_in(PAINT, picture.values["LadderPaint"])
    shown = {RUNG_CELLS.get(cell): (cells_of(picture.table)[cell], paints[cell]) for cell in paints}
    assert [shown["3x3", level] for level in RUNGS[:3]] == [
        ("beaten", "win"),
        ("next", "hint"),
        ("play", "free"),
    ]
    assert shown["4x4", "Random"] == ("next", "playable")
    assert cells_of(picture.table)[GOAL_CELL] == "Next goal: Beginner on 3x3"
    assert picture.values["LadderTitle"] == "Ladder of Ann"


def test_at_the_top_of_every_ladder_there_is_no_goal():
    wins = [Record(1, "", "Ann", "Computer", "Ann", 5, RUNGS[-1], board) for board in RULES]
    assert cells_of(standings_of(wins).table)[GOAL_CELL] == "You have finished every ladder"


def test_each_cell_of_the_name_ladder_gives_the_board_beside_it_and_the_level_above_it(picture):
    sheet, first, last = defined_names()["Ladder"]
    headers = {SHEET.cell(panel.box): panel.text for panel in SHEET.panels}
    cells = cells_in(first, last)
    for row, column in cells:
        beside, above = cells_of(picture.table)[row, first[1] - 1], headers[first[0] - 1, column]
        assert RUNG_CELLS.get((row, column)) == (beside, above)
    assert (sheet, len(cells)) == ("Standings", len(RULES) * len(RUNGS))
    assert (
        RUNG_CELLS.get((first[0], first[1] - 1)) is RUNG_CELLS.get((last[0] + 1, last[1])) is None
    )


def test_a_screen_reader_gets_the_first_three_and_the_goal(picture):
    assert picture.spoken == (
        "Standings. Ann, 2 out of 3. Cy, 1.5 out of 2. Di, 1 out of 1. Next goal: Beginner on 3x3."
    )
