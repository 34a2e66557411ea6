import subprocess
import sys
from pathlib import Path
from random import Random
from unittest import mock

import pytest

from harness import proofs
from harness.workbooks import clicks, flat, records
from tests.classroom.pupils import FIRST_FREE, save, write, write_cs50
from tests.commands import tictactoe
from tictactoe import IllegalMove, Position, choose
from tictactoe.game.rules import RULES
from tictactoe.players import faults, folder, parsing, starter

FAULTS = {
    "raises": ("return 1 / 0", "line 2: ZeroDivisionError"),
    "loops": ("while True: __import__('time').sleep(1)", "line 2: it took over 2 seconds"),
    "asks": ("return input()", "line 2: it asked for input"),
    "exits": ("raise SystemExit", "line 2: it called exit"),
    "dies": ("import os; os._exit(1)", "its process ended without an answer"),
    "taken": ("return 'a1', 'Why not?'", "line 1: move's answer is wrong. a1 is taken"),
    "nothing": ("pass", "must end in a return"),
    "misspelt": ("retrun 4", "line 2: SyntaxError"),
    "pair": ("return 0, 2", "Two numbers are read as a square and a reason. For a"),
}
SLIPS = {
    "position.turn = 'O'": "A position never changes",
    "position[4] = 'O'": "A position never changes",
    "position.board": "Try position.free",
    "position(4)": "square brackets",
    "len(position)": "len(position.free)",
    "position.free()": "take no ()",
    "position.free.remove(4)": "list(position.free)",
    "import random; random.shuffle(position.free)": "list(position.free)",
    "position.outcome.winner": "needs ()",
    "position.outcome().winner": "None until the game is over",
    "position['b2']": "by its number",
    "position[1, 1]": "by its number",
    "position[9]": "by its number",
    "position[1][1]": "position.rows[row][column]",
    "position.play('b2')": "grid.square",
    "position.play(0)": "only the squares in position.free",
    "position.after([3, 1, 4, 2, 5])": "before you play on",
    "position.turn == X": "quotes",
    "random.random()": "Import it",
    "def f(): f()\nf()": "must stop",
    "if position:\nprint()": "four spaces",
    "raise NotImplementedError": "still to be written",
    "import helpr": "beside this one",
}


def answer(path, board="X........"):
    result = tictactoe("move", board, "--level", path)
    return (result.out or result.error).strip()


def test_choose_takes_a_function_that_gives_a_number_or_a_name_and_perhaps_a_reason():
    empty = Position.empty()
    assert choose(empty, lambda _: "B2") == (4, "Played b2.")
    assert choose(empty, lambda _: (0, "Why not?")) == (0, "Why not?")
    with pytest.raises(IllegalMove):
        choose(empty, lambda _: True)


def test_a_new_player_works_at_once_and_overwrites_nothing():
    path = tictactoe("new-player", "Zoë").out.splitlines()[0].removeprefix("Your player is ")
    assert answer(path, "XX./OO./...") == "c1: That makes a line!"
    assert "already exists" in tictactoe("new-player", "Zoë").error
    for name in ("../up", "con", "Expert"):
        assert "cannot be a player's name" in tictactoe("new-player", name).error


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_names_the_file_the_line_and_the_cause(name):
    line, words = FAULTS[name]
    error = answer(write(name, line))
    assert f"{name}.py" in error and words in error


@pytest.mark.parametrize("slip", SLIPS)
def test_a_beginners_slip_gets_advice(slip, tmp_path):
    path = tmp_path / "mine.py"
    with pytest.raises(Exception) as caught:
        exec(compile(slip, path, "exec"), {"position": Position.parse("X........")})
    words = faults.explain(caught.value, path)
    assert words.startswith("mine.py, line ") and SLIPS[slip] in words


@pytest.mark.parametrize(
    ("helper", "words"),
    [
        ("\n\ndef pick():\n    return 1 / 0", "hélper.py, line 4: ZeroDivisionError"),
        ("\n\ndef pick(:", "hélper.py, line 3: SyntaxError"),
        ("import random\ndef pick():\n    random.choice([])", "hélper.py, line 3: IndexError"),
    ],
)
def test_an_error_in_an_imported_file_names_that_file(helper, words):
    save("hélper.py", helper)
    assert words in answer(write("mine", "return pick()", top="from hélper import pick\n"))


def test_a_loop_deep_in_an_imported_file_is_found_whatever_letters_its_path_has():
    save("Zoë 李/lib/hélper.py", "def pick(n):\n    while n == 0: pass\n    pick(n - 1)")
    path = write("Zoë 李/mine", "return pick(90)", top="from lib.hélper import pick\n")
    error = tictactoe("tournament", path, "random", "--games", 1, "--seconds", 0.3).error
    assert "lib/hélper.py, line 2: it took over 0.3 seconds" in error
    assert not list(path.parent.rglob("__pycache__"))


@pytest.mark.parametrize(("encoding", "top"), [("utf-8-sig", ""), ("cp1252", "# coding: cp1252\n")])
def test_files_work_in_each_encoding_that_python_takes(encoding, top):
    save("helper.py", f"{top}WORDS = 'Voilà'\r\n", encoding)
    text = "from helper import WORDS\r\ndef move(position):\r\n    return 4, WORDS\r\n"
    assert answer(save("mine.py", top + text, encoding).parent) == "b2: Voilà"


def test_a_cs50_file_plays_unchanged_and_its_neighbours_import_it_as_tictactoe():
    path = write_cs50("ann")
    assert answer(path, ".../.../.OX") == "a3: Played a3."
    save(path, "def minimax(board):\n    return 3, 0")
    assert "line 1: minimax's answer is wrong. (3, 0) is not a square" in answer(path)
    save(path, "def move(board, action): ...\ndef minimax(board):\n    return 0, 0")
    assert "a1 is taken" in answer(path)
    save(path, "def best_move(board): ...")
    assert parsing.NO_FUNCTION in answer(path)


@pytest.mark.parametrize("name", ["mine", "tictactoe"])
def test_to_a_file_with_move_tictactoe_is_still_this_package(name):
    write_cs50(".")
    top = "from functools import cache\nfrom tictactoe import choose\ndef minimax(p): ...\n@cache\n"
    assert answer(write(name, "return choose(position)", top)).startswith("b2: ")


@pytest.mark.parametrize("board", RULES)
@pytest.mark.long
def test_the_starter_plays_whole_games_on_every_board(board):
    tictactoe("new-player", "mine")
    code, out, error = tictactoe("tournament", "mine", "random", "--board", board.lower())
    row = next(line.split() for line in out.splitlines() if line.startswith("mine"))
    assert (code, error, row[1], row[-2]) == (0, "", "2", "0")


def test_a_click_imports_only_the_list_of_players():
    code = "import sys, tictactoe.players.folder; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = {name.rpartition(".")[2] for name in loaded if "players." in name}
    assert ours == {"base", "folder", "names"}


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


@pytest.mark.parametrize("rules", ["Vanishing", "Ultimate"])
def test_a_cs50_player_is_told_that_it_can_play_only_plain_3x3(rules):
    write_cs50("ann")
    with pytest.raises(folder.PlayerFault, match=f"plain 3x3, so it cannot play {rules}"):
        folder.own_move("ann", rules, (), Random(0))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("x = (", "mine.py, line 1: SyntaxError: '(' was never closed"),
        ("\nassert False", "mine.py, line 2: AssertionError"),
        ("raise ValueError('one\\n  two')", "mine.py, line 1: ValueError: one two"),
        ("raise ValueError('n' * 999)", f"mine.py, line 1: {'ValueError: ':n<300}"),
        (
            "raise NotImplementedError('Soon.')",
            "mine.py, line 1: NotImplementedError: Soon. That function is still to be written.",
        ),
        ("raise ValueError('a\\ud83d\\0')", "mine.py, line 1: ValueError: a\ufffd\ufffd"),
        ("import queue; queue.Queue().get(False)", "mine.py, line 1: Empty"),
    ],
)
def test_an_error_is_one_line_about_the_pupils_own_code_even_if_python_lies_in_their_folder(
    code, words
):
    path = Path(Path(sys.base_prefix).anchor, "mine.py")
    with pytest.raises(Exception) as caught:
        exec(compile(code, path, "exec"))
    assert faults.explain(caught.value, path) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("class Bot:\n    def __call__(self, position): return 0\nmove = Bot()", "a1 is taken"),
        ("def move(position): return True, 'Yes!'", "(True, 'Yes!') is not a square"),
        ("def move(position): return 99, 'Far off'", "is not a square. Return a number"),
        ("def move(position): return 4, ''", "b2: Played b2."),
        ("def minimax(board): return 1, 2", "c2: Played c2."),
        (
            "def minimax(board): return 4",
            "Return (row, column), each from 0 to 2.",
        ),
        ("def minimax(board): return 0, 0", "mine.py, line 1: minimax's answer is wrong. a1 is"),
        (
            "from functools import wraps\ndef deep(position, depth): return depth\n"
            "move = wraps(deep)(lambda position: deep(position, 8))",
            "c3: Played c3.",
        ),
    ],
)
def test_an_answer_is_checked_whatever_gives_it(text, words):
    assert words in answer(save("mine.py", text))


def test_a_player_whose_file_has_gone_is_named_with_advice():
    with pytest.raises(
        folder.PlayerFault, match=r"maya\.py was not found in .*players\. Put it back"
    ):
        folder.own_move("maya", "3x3", (), Random(0))


def test_a_new_player_may_be_given_with_its_ending_and_gets_its_folders_made(tmp_path, monkeypatch):
    monkeypatch.setenv("TICTACTOE_PLAYERS", str(tmp_path / "not" / "there"))
    assert starter.create("Maya.PY") == tmp_path / "not" / "there" / "Maya.py"


def test_in_the_workbook_a_players_chance_follows_the_seed():
    write("dice", "return 4, str(random.random())", top="import random\n")
    first, again, other = (folder.own_move("dice", "3x3", (), Random(seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_cs50_player_under_another_name_imports_the_tictactoe_beside_it():
    save("ann/tictactoe.py", "MIDDLE = 1, 1")
    path = save("ann/ai.py", "import tictactoe\ndef minimax(board): return tictactoe.MIDDLE")
    assert answer(path) == "b2: Played b2."


def test_the_players_folder_is_in_documents_unless_another_is_named(tmp_path, monkeypatch):
    monkeypatch.delenv("TICTACTOE_PLAYERS")
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    assert folder.own_folder() == tmp_path / "Tic-Tac-Toe players"


def test_a_players_folder_that_may_not_be_read_is_taken_for_empty(monkeypatch):
    write("mine", FIRST_FREE)
    monkeypatch.setattr(Path, "iterdir", mock.Mock(side_effect=PermissionError))
    assert tuple(folder.own_files()) == ()


def test_the_players_folder_lists_each_code_file_and_each_folder_with_a_tictactoe_py():
    listed = "ann/tictactoe.py", "Ben.PY", "expert/tictactoe.py", "mine.ipynb", "mine.py"
    listed += "mine (1).py", "mine - fast.py", "Random.py"
    for path in (*listed, "_helper.py", "._mine.py", "notes.txt", "lib/search.py"):
        save(path, "")
    assert list(folder.own_files().values()) == [folder.own_folder() / path for path in listed]
    assert tuple(folder.own_files()) == (
        *("ann", "Ben", "expert/", "mine", "mine 2", "mine (1)", "mine - fast", "Random.py"),
    )
