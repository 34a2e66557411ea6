"""What the Standings sheet shows."""

import pytest

from harness.paints import cells_of, paints_in
from tictactoe.game.rules import RULES
from tictactoe.match.actions import Games
from tictactoe.match.ladder import RUNGS
from tictactoe.match.match_state import Match
from tictactoe.match.records import Record
from tictactoe.match.settings import Settings
from tictactoe.workbook.layout import charts
from tictactoe.workbook.layout.names import defined_names
from tictactoe.workbook.layout.pieces import cells_in
from tictactoe.workbook.layout.standings import (
    FIRST_COLUMN,
    FIRST_ROW,
    GOAL_CELL,
    PAINT,
    PLAYER_COLUMNS,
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
    columns = range(FIRST_COLUMN, FIRST_COLUMN + len(PLAYER_COLUMNS))
    return [[cells_of(picture.table)[FIRST_ROW + row, n] for n in columns] for row in range(count)]


def test_each_player_has_a_rank_counts_points_and_their_share_won(picture):
    assert player_rows(picture, 7) == [
        [1, "Ann", 3, 2, 1, 0, 2, 0.6667],
        [2, "Cy", 2, 1, 0, 1, 1.5, 0.5],
        [3, "Di", 1, 1, 0, 0, 1, 1],
        [3, "Flo", 1, 1, 0, 0, 1, 1],
        [5, "Bob", 2, 0, 1, 1, 0.5, 0],
        [6, "Computer (Random)", 1, 0, 1, 0, 0, 0],
        [7, "Ed", 2, 0, 2, 0, 0, 0],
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


def test_a_screen_reader_gets_the_first_three_the_goal_and_the_advice(picture):
    assert picture.spoken == (
        "Standings. Ann, 2 out of 3. Cy, 1.5 out of 2. Di, 1 out of 1. Next goal: Beginner on 3x3. "
        "No proven mistake was found in your last 3 games."
    )


def plotted(picture, keys):
    return [picture.values[key] for key in keys if picture.values[key] is not None]


def results_chart(picture):
    columns = (plotted(picture, keys) for keys in (charts.OPPONENTS, *charts.RESULTS.values()))
    return list(zip(*columns, strict=True))


def test_the_first_chart_counts_wins_draws_and_losses_against_each_opponent():
    games = [("Ann", "Computer", "Ann", 5, "Random"), ("ANN", "Bob", "ANN"), ("bob", "Ann", "bob")]
    games += [("Bob", "Ann", "Draw"), ("Ann", "Bob", "Ann"), ("Bob", "Cy", "Cy")]
    picture = standings_of([Record(n, "", *game) for n, game in enumerate(games, 1)])
    assert results_chart(picture) == [("Bob", 2, 1, 1), ("Random", 1, 0, 0)]


def test_of_many_opponents_the_most_played_are_shown_and_the_note_says_so():
    picture = standings_of([Record(1, "", "Ann", other, "Draw") for other in "BCDEFGHH"])
    assert [name for name, *_ in results_chart(picture)] == list("HBCDEF")
    assert "6 most played" in picture.values["ResultsChartNote"]


def test_form_is_the_share_of_ten_games_after_each_recent_game_however_games_is_sorted():
    winners = ["Bob"] * 15 + ["Draw"] * 5 + ["Ann"] * 5
    records = [Record(n, "", "Ann", "Bob", winner) for n, winner in enumerate(winners, 1)]
    picture = standings_of(records[::-1])
    assert "".join(plotted(picture, charts.FORM_LABELS)) == "L" * 10 + "D" * 5 + "W" * 5
    percents = [round(100 * share) for share in plotted(picture, charts.FORM)]
    assert percents == [0] * 10 + [5, 10, 15, 20, 25, 35, 45, 55, 65, 75]
    assert picture.values["FormChartNote"].endswith("last 10 games: 75% (before that, 0%)")


@pytest.mark.parametrize(
    ("games", "waiting"), [(0, "ResultsChart FormChart"), (1, "FormChart"), (2, "")]
)
def test_a_chart_with_too_few_games_says_what_will_appear(games, waiting):
    values = standings_of([Record(1, "", "Ann", "Bob", "Ann")] * games).values
    assert [name for name in SHEET.charts if values[f"{name}Empty"]] == waiting.split()
    assert values["Advice"].startswith("Finish a game") == (games == 0)


def test_when_only_others_have_played_the_charts_show_the_class():
    games = [("Bob", "Cy", "Bob"), ("Bob", "Di", "Bob"), ("Cy", "Di", "Draw")]
    picture = standings_of([Record(1, "", *game) for game in games])
    assert results_chart(picture) == [("Bob", 2, 0, 0), ("Cy", 0, 1, 1), ("Di", 0, 1, 1)]
    assert plotted(picture, charts.FORM) == [1, 0.25, 0.25]
