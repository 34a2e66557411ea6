"""What the Standings sheet shows: the charts' data, what to work on, the table and the ladder.

The charts and the advice are about player 1. If only others have played, as in a tournament's
workbook, they are about everyone.
"""

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from tictactoe.game.mistake_kinds import Kind
from tictactoe.game.rules import RULES
from tictactoe.match import ladder, names, progress
from tictactoe.match.actions import Games
from tictactoe.match.match_state import Match
from tictactoe.match.progress import FORM_GAMES, RECENT_GAMES, Habits
from tictactoe.match.records import Record, standings
from tictactoe.match.standings import PlayerResult, Tally
from tictactoe.workbook.layout import charts
from tictactoe.workbook.layout import standings as layout
from tictactoe.workbook.layout.palette import Paint
from tictactoe.workbook.render import Picture
from tictactoe.xlsx.addresses import Cell
from tictactoe.xlsx.cell_io import CellValue

Values = dict[str, CellValue]

BAR, LONGEST_BAR = "█", 10
NEXT, PLAY = "next", "play"
"""What a rung says if it is the next one on its board, and if it is neither that nor passed."""
RUNG_PAINTS = {ladder.BEATEN: Paint.WIN, ladder.HELD: Paint.WIN, NEXT: Paint.PLAYABLE}
LETTERS = {"won": "W", "tied": "D", "lost": "L"}
ADVICE = {
    Kind.MISSED_WIN: ("missing a win", "First look for a square that wins at once."),
    Kind.MISSED_BLOCK: ("missing a block", "Check whether the other side can win next move."),
    Kind.MISSED_FORK: ("missing a fork", "Look for a move whose threat cannot be stopped."),
    Kind.FORK_ALLOWED: ("allowing a fork", "Check for a threat that you could not stop."),
    Kind.DEEPER: ("not looking far enough ahead", "The Tree tab shows where each move leads."),
}
"""How a sentence names each kind of mistake, and how to avoid it."""
NO_RESULTS = "Finish a game to see your results against each opponent."
NO_FORM = "After two games, a line will show your form."
NO_HABITS = "Finish a game, and your mistakes will be counted here, with an example to try again."


class ChartData(NamedTuple):
    """What the two charts show, with the texts above them."""

    results_title: str
    results_note: str
    results: Sequence[tuple[str, Tally]]
    form_title: str
    form_note: str
    form: Sequence[tuple[str, float]]
    """The label and the share of the points, for each point of the line."""


def render(match: Match, games: Games) -> Picture:
    records, name = list(games.rows.values()), match.name(1)
    players, own = standings(records), progress.games_of(records, name)
    data = _class_charts(players) if players and not own else _own_charts(own, name)
    recent = progress.recent(own or records, name)
    habits, passed = progress.habits(recent, name), ladder.passed(records, name)
    sentence = _advice(habits, len(recent), is_own=bool(own))
    values = _chart_values(data) | _habit_values(habits) | _ladder_paints(passed)
    values |= {"Advice": sentence, "LadderTitle": ladder_title(match)}

    cells = _player_cells(players) | _ladder_cells(passed)
    rows = range(layout.FIRST_ROW, max(cells)[0] + 1)
    columns = range(layout.FIRST_COLUMN, layout.LADDER[1][1] + 1)
    table = [[cells.get((row, column)) for column in columns] for row in rows]
    leaders = [f"{name}, {tally.points:g} out of {tally.played}." for name, tally in players[:3]]
    spoken = " ".join(["Standings.", *leaders, f"{goal_text(passed)}.", sentence])
    return Picture(values, spoken, ((layout.FIRST_ROW, layout.FIRST_COLUMN), table))


def _own_charts(own: list[Record], name: str) -> ChartData:
    """Return the charts of one player, whose games are given oldest first."""
    results = [progress.result_of(record, name) for record in own]
    recent = range(len(results))[-RECENT_GAMES:]
    opponents = progress.against_each(own, name)
    is_cut = len(opponents) > charts.MOST_OPPONENTS
    return ChartData(
        f"Results of {name}",
        f"Against the {charts.MOST_OPPONENTS} most played opponents"
        if is_cut
        else "Against each opponent, on all boards",
        opponents[: charts.MOST_OPPONENTS],
        "Form",
        _form_note(results),
        [(LETTERS[results[n]], progress.form(results[: n + 1])) for n in recent],
    )


def _class_charts(players: list[tuple[str, Tally]]) -> ChartData:
    """Return the charts of a whole class, whose players are given in order of rank."""
    shares = [(str(place), tally.share) for place, (_, tally) in enumerate(players, 1)]
    return ChartData(
        "The leaders",
        "Wins, draws and losses in all their games",
        players[: charts.MOST_OPPONENTS],
        "The whole field",
        "Each player's share of the points, from first place down",
        progress.spread(shares, len(charts.FORM)),
    )


def _advice(habits: Habits, searched: int, is_own: bool) -> str:
    """Return the sentences that name the most common mistake, and say how to avoid it."""
    if not searched:
        return NO_HABITS
    games = f"{searched} games" if searched > 1 else "game"
    where = f"in your last {games}" if is_own else f"in a sample of {searched} of the games"
    kind = progress.commonest(habits)
    if not kind:
        return f"No proven mistake was found {where}."
    times, (mistake, tip) = len(habits[kind]), ADVICE[kind]
    often = f"{times} times" if times > 1 else "once"
    whose = "Your" if is_own else "The"
    return f"{whose} most common mistake is {mistake}: {often} {where}. {tip}"


def ladder_title(match: Match) -> str:
    return f"Ladder of {match.name(1)}"


def goal_text(passed: ladder.Passed) -> str:
    goal = ladder.to_try(passed)
    return f"Next goal: {goal}" if goal else "You have finished every ladder"


def rung_label(passed: ladder.Passed, board: str, level: str) -> str:
    return passed.get((board, level)) or (NEXT if level == ladder.next_on(board, passed) else PLAY)


def _form_note(results: list[PlayerResult]) -> str:
    if len(results) < 2:
        return "Share of the points, game by game"
    games = min(len(results), FORM_GAMES)
    note = f"Share of the points over the last {games} games: {progress.form(results):.0%}"
    if len(results) >= 2 * FORM_GAMES:
        note += f" (before that, {progress.form(results[:-FORM_GAMES]):.0%})"
    return note


def _chart_values(data: ChartData) -> Values:
    """Return a value for every cell that the charts read. The unused ones are emptied."""
    tallies = [tally for _, tally in data.results]
    series: dict[tuple[str, ...], Sequence[CellValue]] = {
        charts.OPPONENTS: [names.short(name) for name, _ in data.results],
        charts.RESULTS["Wins"]: [tally.won for tally in tallies],
        charts.RESULTS["Draws"]: [tally.tied for tally in tallies],
        charts.RESULTS["Losses"]: [tally.lost for tally in tallies],
        charts.FORM_LABELS: [label for label, _ in data.form],
        charts.FORM: [round(share, 4) for _, share in data.form],
    }
    return {
        **{key: value for keys, own in series.items() for key, value in zip_longest(keys, own)},
        "ResultsChartTitle": data.results_title,
        "ResultsChartNote": data.results_note,
        "ResultsChartEmpty": "" if data.results else NO_RESULTS,
        "FormChartTitle": data.form_title,
        "FormChartNote": data.form_note,
        "FormChartEmpty": "" if len(data.form) > 1 else NO_FORM,
    }


def _habit_values(habits: Habits) -> Values:
    commonest = progress.commonest(habits)
    clicking = " Click a row to review one." if commonest else ""
    values: Values = {
        "CommonestHabit": str(commonest or ""),
        "AdviceNote": f"Only moves proved to give up a win or a draw count.{clicking}",
    }
    for kind, examples in habits.items():
        bar, link = "", ""
        if commonest and examples:
            bar = BAR * ceil(LONGEST_BAR * len(examples) / len(habits[commonest]))
            link = f"Review {examples[-1].record.title} ►"
        values[f"{layout.HABIT_KEYS[kind]}_Count"] = f"{bar} {len(examples)}" if bar else "none"
        values[f"{layout.HABIT_KEYS[kind]}_Link"] = link
    return values


def _ladder_cells(passed: ladder.Passed) -> dict[Cell, CellValue]:
    boards = {(row, layout.BOARD_COLUMN): name for row, name in enumerate(RULES, layout.FIRST_ROW)}
    rungs = {cell: rung_label(passed, *rung) for cell, rung in layout.RUNG_CELLS.items()}
    return {**boards, **rungs, layout.GOAL_CELL: goal_text(passed)}


def _ladder_paints(passed: ladder.Passed) -> Values:
    goal, paints = ladder.to_try(passed), {}
    for cell, (board, level) in layout.RUNG_CELLS.items():
        usual = RUNG_PAINTS.get(rung_label(passed, board, level), Paint.FREE)
        paints[cell] = Paint.HINT if goal == f"{level} on {board}" else usual
    return {**layout.PAINT.state(paints)}


def _player_cells(players: list[tuple[str, Tally]]) -> dict[Cell, CellValue]:
    cells: dict[Cell, CellValue] = {}
    ranks: dict[Tally, int] = {}  # Players with the same results share a rank.
    for place, (name, tally) in enumerate(players):
        rank, share = ranks.setdefault(tally, place + 1), tally.won / tally.played
        values: list[CellValue] = [rank, name, *tally, tally.points, round(share, 4)]
        for column, value in enumerate(values, layout.FIRST_COLUMN):
            cells[layout.FIRST_ROW + place, column] = value
    return cells
