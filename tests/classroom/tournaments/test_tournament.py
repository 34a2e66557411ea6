import json
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain, combinations, permutations
from random import Random
from unittest import mock

import pytest
from openpyxl import load_workbook

from harness import proofs
from harness.workbooks import records
from tests.classroom.classes import zipped
from tests.classroom.pupils import CS50_SOLUTION, FIRST_FREE, found_in, save, write
from tests.commands import tictactoe
from tictactoe import Outcome, Position
from tictactoe.classroom import cores
from tictactoe.classroom.reports import league
from tictactoe.classroom.tournaments import tournament
from tictactoe.classroom.tournaments.tournament import Tournament
from tictactoe.game.rules import RULES
from tictactoe.hosts.headless import Workbook
from tictactoe.match.records import Record, standings
from tictactoe.players.base import Player

REMEMBERS = """
global asked
asked += 1
return position.free[(asked + random.randrange(2)) % len(position.free)]
"""


def play(words, rules=RULES["3x3"], games=2, seed=1):
    contest = Tournament(found_in(*words).players, rules, None)
    contest.play(games, Random(seed), lambda _: None)
    return [game._replace(date="") for game in sorted(contest.played)]


def test_cs50_players_win_nothing_from_each_other_on_a_board_that_they_cannot_play(tmp_path):
    files = [save(tmp_path / f"{name}.py", CS50_SOLUTION) for name in ("ann", "bob")]
    played = play([*map(str, files), "random"], RULES["Vanishing"])
    assert [game.winner for game in played] == ["random"] * 4
    assert all("knows only the rules of plain 3x3" in game.note for game in played)


def rows(out):
    return [list(row.values()) for row in json.loads(out)]


def test_a_fault_forfeits_that_game_and_the_rest_can_be_replayed(tmp_path):
    write("first", FIRST_FREE)
    folder = write("broken", "return 1 / 0").parent
    options = "--games", 4, "--seed", 1, "--format", "json", "--out", tmp_path / "cup.xlsm"
    _, out, error = tictactoe("tournament", folder, "advanced", *options)
    assert list(json.loads(out)[0]) == [
        "Player",
        "Played",
        "Won",
        "Lost",
        "Tied",
        "Forfeits",
        "Points",
    ]
    assert rows(out) == [
        ["advanced", 8, 8, 0, 0, 0, 8],
        ["first", 8, 4, 4, 0, 0, 4],
        ["broken", 8, 0, 8, 0, 8, 0],
    ]
    results = load_workbook(tmp_path / "cup.xlsm").active
    ranks = [row[2:6] for row in results.values if row[2] in (1, 2, 3)]
    assert results.title == "Standings"
    assert ranks == [(1, "advanced", 8, 8), (2, "first", 8, 4), (3, "broken", 8, 0)]
    assert list(load_workbook(tmp_path / "cup.xlsm")["Cross table"].values)[2:] == [
        ("Player", "advanced", "first", "broken", "Points"),
        ("advanced", None, 4, 4, 8),
        ("first", 0, None, 4, 4),
        ("broken", 0, 0, None, 0),
    ]
    book = Workbook(tmp_path / "cup.xlsm")
    assert book.read("Record") == 1
    book.type("StandingsCommand", "games")
    notes = [record.note for record in records(book)]
    cause = "broken forfeited: broken.py, line 2: ZeroDivisionError: division by zero"
    assert notes == [cause] * 8 + [""] * 4
    book.select(min(book.games().rows))
    assert book.read("RecordText").startswith(f"Showing game 1. first won. {cause}")
    book.select(max(book.games().rows))
    book.press("Replay")
    assert "Move 1 of" in book.read("RecordText") and "broken.py, line 2" in error
    assert [record.started for record in records(book)[-2:]] == ["first", "advanced"]
    assert book.sheet == "Games" and book.read("TotalMoves") == 0
    assert book.messages == [] and proofs.faults(book.path) == []


def test_a_file_that_cannot_be_loaded_wins_nothing_and_gets_one_line():
    save("a.py", "def move(position)")
    save("b.py", "import missing")
    folder = write("raises", "return 1 / 0").parent
    _, out, error = tictactoe("tournament", folder, "--format", "json")
    assert rows(out) == [
        ["raises", 4, 4, 0, 0, 0, 4],
        ["a", 2, 0, 2, 0, 2, 0],
        ["b", 2, 0, 2, 0, 2, 0],
    ]
    assert [line.partition(",")[0] for line in error.splitlines()[1:]] == [
        "a cannot play",
        "b cannot play",
    ]


@pytest.mark.long
def test_a_seed_gives_the_same_games_on_any_number_of_cores_even_to_files_that_remember(
    monkeypatch,
):
    for name in "abc":
        folder = write(name, REMEMBERS, top="import random\nasked = 0\n").parent
    results = []
    for count, seed in ((1, 1), (5, 1), (5, 2)):
        monkeypatch.setattr(cores, "count", lambda count=count: count)
        results.append(play([folder, "random"], games=5, seed=seed))
    assert results[0] == results[1] != results[2]
    pairs = combinations(["a", "b", "c", "random"], 2)
    by_turns = [order for pair in pairs for order in [pair, pair[::-1]] * 2 + [pair]]
    assert [(game.player1, game.player2) for game in results[0]] == by_turns


@pytest.mark.parametrize("size", [2, 3, 4, 7, 30])
def test_the_rounds_are_few_and_no_player_has_two_games_in_one(size):
    [rounds] = tournament.schedule(size, 2, Random(0))
    assert len(rounds) <= 2 * size
    for fixtures in rounds:
        seats = [player for each in fixtures for player in (each.first, each.second)]
        assert len(seats) == len(set(seats))


def test_a_large_field_plays_every_game_with_only_two_groups_running_at_a_time():
    meetings = [list(chain(*rounds)) for rounds in tournament.schedule(130, 2, Random(0))]
    assert max(len({each.first for each in fixtures}) for fixtures in meetings) == 64
    games = [(each.first, each.second) for each in chain(*meetings)]
    assert sorted(games) == list(permutations(range(130), 2))


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")
def test_130_pupils_play_within_a_macs_limit_of_open_files():
    for number in range(130):
        folder = write(f"pupil{number}", FIRST_FREE).parent
    command = 'ulimit -n 256; "$0" -m tictactoe tournament "$1" --games 1 --format json'
    table = rows(subprocess.check_output(["sh", "-c", command, sys.executable, folder]))
    assert [(row[1], row[5]) for row in table] == [(129, 0)] * 130


@pytest.mark.long
def test_names_that_differ_only_in_case_or_spaces_stay_apart_and_the_unbeaten_are_named(tmp_path):
    path = tmp_path / "class.zip"
    player = "def move(position): return position.free[0]"
    path.write_bytes(zipped({f"{name}.py": player for name in ("Ann", "ann", "ann ", "Draw")}))
    out = tictactoe("tournament", path, "expert", "--games", 1, "--out", tmp_path / "cup.xlsm").out
    assert out.endswith("\n\nUnbeaten: expert\n")
    counted = standings(records(Workbook(tmp_path / "cup.xlsm")))
    expected = dict.fromkeys(["Ann", "ann 2", "ann 3", "Draw.py", "expert"], 4)
    assert {name: tally.played for name, tally in counted} == expected


def test_after_ctrl_c_the_games_so_far_are_ranked(monkeypatch):
    steps = mock.Mock(side_effect=[None, None, KeyboardInterrupt])
    monkeypatch.setattr("tictactoe.cli.tournament.progress_bar", lambda *_: nullcontext(steps))
    code, out, error = tictactoe("tournament", "random", "random", "--games", 9, "--format", "json")
    assert (code, error, rows(out)[0][1]) == (130, "Stopped after 3 of 9 games.\n", 3)


def test_a_stopped_tournament_names_nobody_unbeaten_and_its_workbook_says_that_it_stopped(
    monkeypatch, tmp_path
):
    steps = mock.Mock(side_effect=KeyboardInterrupt)
    monkeypatch.setattr("tictactoe.cli.tournament.progress_bar", lambda *_: nullcontext(steps))
    out = tictactoe("tournament", "expert", "random", "--out", tmp_path / "cup.xlsm").out
    title = load_workbook(tmp_path / "cup.xlsm")["Cross table"]["A1"].value
    assert out.endswith("\n\nStopped after 1 of 2 games.\n")
    assert title == "Cross table. Stopped after 1 of 2 games."


def test_a_forfeit_is_a_win_for_the_other_player_whoever_starts():
    played = play([write("broken", "return 1 / 0"), "random"])
    assert [(game.winner, game.total_moves) for game in played] == [("random", 0), ("random", 1)]


def test_a_terminal_gets_a_progress_bar_that_reaches_its_end(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")  # With these, rich takes any stream for a terminal.
    monkeypatch.setenv("TERM", "xterm")
    _, out, error = tictactoe("tournament", "random", "random", "--format", "json")
    assert "Playing" in error and "100%" in error and len(rows(out)) == 2


def test_only_the_outcome_says_who_has_won():
    @dataclass(frozen=True)
    class Misere(Position):
        def outcome(self):
            end = super().outcome()
            return Outcome(self.turn, end.lines) if end and end.winner else end

    files = write("a", FIRST_FREE), write("b", FIRST_FREE)
    assert play(files, games=1)[0].winner == "a"
    assert play(files, RULES["3x3"]._replace(first=Misere.empty()), games=1)[0].winner == "b"


def test_the_table_ranks_by_points_and_counts_forfeits():
    contest = Tournament([Player(name) for name in "abcd"], RULES["3x3"], None)
    contest.played = [
        Record(1, "", "a", "c", "a"),
        Record(2, "", "b", "c", "b"),
        Record(3, "", "b", "c", "Draw"),
        Record(4, "", "a", "c", "c", note="a forfeited: a fault"),
    ]
    assert league.table(contest) == [
        ("b", 2, 1, 0, 1, 0, 1.5),
        ("c", 4, 1, 2, 1, 0, 1.5),
        ("a", 2, 1, 1, 0, 1, 1),
        ("d", 0, 0, 0, 0, 0, 0),
    ]


def test_a_board_is_picked_by_its_name():
    path = write("wide", "assert position.size == 4\nreturn position.free[0]")
    code, _, error = tictactoe("tournament", path, "random", "--games", 1, "--board", "4X4")
    assert (code, error) == (0, "")


def test_a_seed_gives_the_same_games_between_levels_and_no_two_games_alike():
    games = play(["random", "random"], games=4)
    assert games == play(["random", "random"], games=4)
    assert [game.player1 for game in games] == ["random", "random 2"] * 2
    assert len({game.moves for game in games}) == 4


def test_a_file_that_cannot_be_loaded_forfeits_with_its_error_and_each_game_is_counted():
    players, steps = found_in(save("a.py", "import missing"), "random").players, []
    result = Tournament(players, RULES["3x3"], 2)
    result.play(2, Random(0), steps.append)
    assert "a.py, line 1: ModuleNotFoundError" in (error := result.unplayable["a"])
    games = [(game.winner, game.moves, game.note) for game in result.played]
    assert games == [("random", "", f"a forfeited: {error}")] * 2 and steps == [1, 1]


def test_out_replaces_no_file_even_one_that_appears_during_the_games(tmp_path, monkeypatch):
    path = tmp_path / "cup.xlsm"
    save_notes = nullcontext(lambda _: path.write_text("notes"))
    monkeypatch.setattr("tictactoe.cli.tournament.progress_bar", lambda *_: save_notes)
    command = "tournament", "random", "random", "--games", 1, "--out", path
    assert "the games are in cup (new 1).xlsm" in tictactoe(*command).error
    assert path.with_stem("cup (new 1)").exists()
    assert "already exists" in tictactoe(*command).error and path.read_text() == "notes"


def test_a_pupil_called_draw_wins_games_and_does_not_draw_them():
    folder = write("Draw - bot", FIRST_FREE).parent
    write("Bo Li - bot", FIRST_FREE)
    table = rows(tictactoe("tournament", folder, "--format", "json").out)
    assert table == [["Bo Li", 2, 1, 1, 0, 0, 1], ["Draw 2", 2, 1, 1, 0, 0, 1]]
