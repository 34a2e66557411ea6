import os
import signal
import subprocess
import sys

import pytest

from harness.workbooks import flat, records
from tests.commands import tictactoe
from tictactoe.game.rules import RULES
from tictactoe.hosts.headless import Workbook

GAME = "Who starts player 1\nOPPONENT  two players\nname1 Ann\nmark2 star\nA1\na 2\nb1\nb2\nc1\n"


def test_a_piped_game_is_shown_announced_and_recorded(path):
    out = tictactoe("play", path, typed=f"{GAME}quit\nnew game\n").out
    for words in (
        "1 │  [X]  │  [X]  │  [X]  │",
        "★ Player 2, moves: 2",
        "Ann WINS !!!",
        "» Ann wins in 5 moves.",
    ):
        assert words in out
    book = Workbook(path)
    assert (flat(book), [record.winner for record in records(book)]) == ("XXX★★....", ["Ann"])


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (
            "z9\nlevel classic\nsize 9\nhelp",
            ["a1 to c3", "Level is hidden", "3x3, 4x4", "new game"],
        ),
        ("values\nhint\nundo", ["loses", "► draw", "You took back b2."]),
        ("tree\nexplore a1\nprune\nup\nback", ["MAX: ", "MIN: ", "Path: a1.", "With pruning"]),
        ("games\nfirst\nreplay\nstandings", ["Move 1 of 5: X plays a1.", "Tied"]),
        ("delete\nno\nclear\nyes", ["Delete game 3", "Delete every game (3)?", "No games yet."]),
    ],
)
def test_the_coach_the_records_and_mistakes_all_get_an_answer(played, typed, shown):
    code, out, _ = tictactoe("play", played, typed=typed)
    assert code == 0 and [words for words in shown if words not in out] == []


@pytest.mark.parametrize("board", RULES)
def test_the_columns_stay_still_under_hint_and_values(path, board):
    out = tictactoe(
        "play", path, typed=f"opponent two players\nboard {board}\na1\nhint\nvalues"
    ).out
    rows = [line for line in out.rpartition("Choose a square")[2].splitlines() if "│" in line]
    places = {tuple(i for i, sign in enumerate(row) if sign == "│") for row in rows}
    assert len(rows) >= 27 and len(places) == 1


@pytest.mark.parametrize(("name", "ending"), [("Annabel Ames", "3x3"), ("Ann" * 13, "…")])
def test_each_listed_game_takes_one_line_of_80_columns(path, monkeypatch, name, ending):
    monkeypatch.setenv("COLUMNS", "80")
    typed = f"{GAME.replace('Ann', name)}games"
    lines = tictactoe("play", path, typed=typed).out.splitlines()
    [row] = [number for number, line in enumerate(lines) if line.startswith("►")]
    assert lines[row].endswith(ending) and lines[row + 1].split() == ["X", "X", "X"]


def test_who_starts_is_said_once(path):
    assert tictactoe("play", path).out.count("first") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent as a signal there")
def test_ctrl_c_saves_and_leaves_and_the_board_is_in_colour(played):
    with subprocess.Popen(
        [sys.executable, "-m", "tictactoe", "play", played],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        bufsize=0,
    ) as game:
        game.stdin.write(b"a1\n")
        lines = list(iter(game.stdout.readline, b"Bob played a1.\n"))
        game.send_signal(signal.SIGINT)
        assert game.wait(30) == 0
    assert flat(Workbook(played)) == "O...X...." and b"\x1b[" in b"".join(lines)


def test_a_tournaments_workbook_opens_on_the_standings_with_points(tmp_path):
    path = tmp_path / "results.xlsm"
    assert tictactoe("tournament", "random", "advanced", "--out", path, "--seed", 1).code == 0
    out = tictactoe("play", path, typed="games\nreview\n").out
    first, games = out.split("►")
    assert "Tied  Points" in first and "│" not in first and "Ladder" not in first
    assert "Showing game 1." in games and "play from here" in games


@pytest.mark.parametrize(
    ("reply", "names", "board"),
    [("yes", "Cy", "........."), ("N", "Player 1", "........."), ("b2", "Player 1", "....X....")],
)
def test_a_question_takes_yes_or_no_and_any_other_line_is_a_command(path, reply, names, board):
    first_game = GAME.replace("name1 Ann\n", "")
    out = tictactoe("play", path, typed=f"{first_game}new game\nname Cy\n{reply}\n").out
    book = Workbook(path)
    assert out.count("Type yes or no.") == 1 and book.read("Name1") == "Cy"
    assert ([record.winner for record in records(book)], flat(book)) == ([names], board)


def test_a_choice_that_waits_the_helped_badge_and_the_rules_are_shown(played):
    out = tictactoe("play", played, typed="board 4x4\nhint\nrules\n").out
    last = " ".join(out.rpartition("Three in a row")[2].split())
    assert "Next game: 4x4" in last and "Helped" in last
    assert RULES["3x3"].explanation in last


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")
@pytest.mark.parametrize(
    ("redirection", "board"), [("<&-", "....X...."), (">&-", "O...X...."), ("| true", None)]
)
def test_a_closed_input_or_output_gives_no_traceback(played, redirection, board):
    script = f'"$0" -m tictactoe play "$1" {redirection}'
    command = ["sh", "-c", script, sys.executable, played]
    errors = subprocess.run(command, input=b"a1\n", stderr=subprocess.PIPE, timeout=60).stderr
    assert errors == b"" and len(records(book := Workbook(played))) == 3
    assert board in (None, flat(book))
