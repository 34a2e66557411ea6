import json
import os
import shutil
from pathlib import Path

import pytest

from tests.builder import proofs
from tests.commands import tictactoe
from tests.positions import naive, open_positions
from tests.workbooks import clicks, flat, play_game, records, two_players
from tictactoe import IllegalMove, Position, choose
from tictactoe.hosts.headless import Workbook

FIRST_FREE = "print('thinking'); return position.free[0]"
FAULTS = {
    "raises": ("return 1 / 0", "line 2: ZeroDivisionError"),
    "loops": ("while True: pass", "line 2: it took over 2 seconds"),
    "asks": ("return input()", "line 2: it asked for input"),
    "exits": ("raise SystemExit", "line 2: it called exit"),
    "dies": ("import os; os._exit(1)", "it ended its own process"),
    "taken": ("return 'a1'", "line 1: move's answer is wrong. a1 is taken"),
    "nothing": ("pass", "None is not a square"),
    "misspelt": ("retrun 4", "line 2: SyntaxError"),
}


def write(name, line):
    (folder := Path(os.environ["TICTACTOE_PLAYERS"])).mkdir(exist_ok=True)
    (folder / f"{name}.py").write_text(f"def move(position):\n    {line}\n")
    return folder / f"{name}.py"


def test_choose_takes_a_function_that_gives_a_number_or_a_name_and_perhaps_a_reason():
    empty = Position.empty()
    assert choose(empty, lambda _: "B2") == (4, "Played b2.")
    assert choose(empty, lambda _: (0, "Why not?")) == (0, "Why not?")
    with pytest.raises(IllegalMove):
        choose(empty, lambda _: True)


def test_a_new_player_works_at_once_and_overwrites_nothing():
    path = tictactoe("new-player", "Zoë").out.splitlines()[0].removeprefix("Your player is ")
    assert tictactoe("move", "XX./OO./...", "--level", path).out == "c1: That makes a line!\n"
    assert "is there already" in tictactoe("new-player", "Zoë").error
    assert "will not do" in tictactoe("new-player", "../up").error


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_names_the_file_the_line_and_the_cause(name):
    line, words = FAULTS[name]
    error = tictactoe("move", "X........", "--level", write(name, line)).error
    assert f"{name}.py" in error and words in error


def test_the_level_box_lists_a_file_after_ok_and_an_edit_counts_from_the_next_move(book):
    write("myBot", FIRST_FREE)
    book.pick("Starter", "Player 1")
    book.press("OK")
    book.pick("Level", "mybot")
    book.click(4)
    write("myBot", "return 1 / 0")
    book.click(3)
    assert "myBot.py, line 2: ZeroDivisionError" in book.messages[-1] and flat(book) == "O...X...."
    write("myBot", "return position.free[-1]").touch()
    clicks(book, [3, 5])
    assert (flat(book), records(book)[0].level) == ("O..XXX..O", "myBot")
    assert "Computer (myBot)" in tictactoe("report", book.path).out
    assert "$H$6" in "".join(proofs.texts(book.path, "ctrlProp").values())
    write("myBot", "").unlink()
    book.press("OK")
    assert book.read("Level") == "Beginner"


def test_the_audit_counts_mistakes_exactly_and_draws_the_simplest():
    best = (
        "from tictactoe import choose; return choose(position, rng=__import__('random').Random(0))"
    )
    files = write("first", FIRST_FREE), write("best", best), write("broken", "return 1 / 0")
    first, perfect, broken, level = json.loads(tictactoe("audit", *files, "expert", "--json").out)
    wrong = sum(
        naive(p)[p.free[0]].score < max(v.score for v in naive(p).values())
        for p in open_positions()
    )
    assert (first["positions"], first["mistakes"], first["uses_chance"]) == (4520, wrong, False)
    assert [grade["mistakes"] for grade in (perfect, broken, level)] == [0, 4520, 0]
    out = tictactoe("audit", "first", "random").out
    assert "is better." in out and "Its shortest defeat: " in out and "It uses chance" in out


def test_in_a_tournament_a_fault_forfeits_that_game_and_the_rest_can_be_replayed(tmp_path):
    write("first", FIRST_FREE)
    folder = write("broken", "return 1 / 0").parent
    options = "--games", 4, "--seed", 1, "--format", "json", "--out", tmp_path / "cup.xlsm"
    _, out, error = tictactoe("tournament", folder, "advanced", *options)
    assert [list(row.values()) for row in json.loads(out)] == [
        ["advanced", 8, 8, 0, 0, 0],
        ["first", 8, 4, 4, 0, 0],
        ["broken", 8, 0, 8, 0, 8],
    ]
    book = Workbook(tmp_path / "cup.xlsm")
    book.press("Replay")
    assert "Move 1 of" in book.read("RecordText") and "broken.py, line 2" in error
    assert [record.started for record in records(book)[-2:]] == ["first", "advanced"]
    assert book.messages == [] and proofs.faults(book.path) == []


def test_a_class_report_tells_default_names_apart_and_goes_on_past_a_bad_file(path):
    play_game(two_players(Workbook(path), "", "Bob"))
    for name in ("other", "game (backup 1)", "~$game"):
        shutil.copy(path, path.with_stem(name))
    path.with_stem("bad").write_text("notes")
    code, out, error = tictactoe("report", path.parent)
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert rows[-3:] == [
        "Player 1 (game.xlsm) 1 1 0 0",
        "Player 1 (other.xlsm) 1 1 0 0",
        "Bob 2 0 2 0",
    ]
    assert (code, len(error.splitlines())) == (0, 1) and "bad.xlsm" in error
    games = json.loads(tictactoe("report", path, path.with_stem("other"), "--format", "json").out)
    assert [game["Workbook"] for game in games] == ["game.xlsm", "other.xlsm"]
