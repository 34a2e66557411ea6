"""A script or a notebook is run in order, as Python or Jupyter would run it."""

from contextlib import closing
from random import Random

import pytest

from tests.classroom.classes import ASKING_MAIN, notebook
from tests.classroom.pupils import save
from tictactoe.players import folder, limits, process
from tictactoe.players.base import Player, PlayerFault
from tictactoe.players.messages import Question, TimeLimit
from tictactoe.players.process import CannotLoad, PlayerProcess

PLAYER = "def move(position):\n    return 4, repr(SEEN)\n"
OPPONENT = "def move(position):\n    return 0, 'the opponent'\n"
STUBBORN = "while True:\n    try: input()\n    except: pass\n"
EMPTY = Question("3x3", (), seed=1)


def run(code):
    """Return the reason that the player gives, and the errors on the way. A list is a notebook."""
    path = save("mine.ipynb", notebook(*code)) if isinstance(code, list) else save("mine.py", code)
    with closing(PlayerProcess(Player("mine", path), None)) as running:
        return running.move(EMPTY).reason, running.load_errors


def test_every_cell_runs_and_an_error_ends_only_its_own_cell():
    reason, errors = run(
        [
            "%matplotlib inline\n! pip install it\nfiles = !ls\nimport not_installed\nSEEN = []",
            "%%time\nfor n in (1, 2):\n    %time SEEN.append(n)",
            "%%bash\nSEEN=1",
            "def ranked():\n    move = 3\n    return move",
            "SEEN.append(ranked()\n%ranked())\ndisplay(SEEN)\nSEEN.append(__name__)",
            PLAYER,
            "print(SEEN.append('tried'), move(None))\nmove = move(None)\ninput()\nSEEN.clear()",
            "SEEN.clear()\nreturn",
        ]
    )
    assert reason == "[1, 2, 0, '__main__', 'tried']"
    assert [error.split(": ")[:2] for error in errors.split("; ")] == [
        ["mine.ipynb, cell 2, line 4", "ModuleNotFoundError"],
        ["mine.ipynb, cell 8, line 3", "it asked for input, and nobody is there to type"],
        ["mine.ipynb, cell 9, line 2", "SyntaxError"],
    ]


@pytest.mark.parametrize(
    "cell",
    [
        "  SEEN = 0\n  SEEN += 1",
        "SEEN = 1\nprint?\n??str.split",
        "import asyncio\nSEEN = await asyncio.sleep(0, 1)",
    ],
)
def test_a_cell_may_be_indented_ask_for_help_or_await_as_in_jupyter(cell):
    assert run([cell, PLAYER]) == ("1", "")


def test_writefile_writes_a_file_and_does_not_run_it(tmp_path):
    cells = [
        "%%writefile lib/helper.py\nSEEN = ['written']",
        "%%writefile -a lib/helper.py\nSEEN.append('appended')",
        f"%%writefile {tmp_path / 'far.py'}\nFAR = 'near'",
        "from lib.helper import SEEN\n%run far.py\nSEEN.append(FAR)",
        PLAYER,
        f"%%writefile opponent.py\n{OPPONENT}",
    ]
    assert run(cells) == ("['written', 'appended', 'near']", "")
    assert not (tmp_path / "far.py").exists()


def test_a_notebook_may_only_write_its_player_but_not_two_of_them():
    helper = "%%writefile helper.py\nSEEN = 1\ndef minimax(board): ..."
    cells = [f"%%writefile mine.py\nfrom helper import SEEN\n{PLAYER}", helper]
    cells.append("from tictactoe import minimax")
    assert run(cells) == ("1", "")
    with pytest.raises(CannotLoad, match=r"several players \(mine\.py, other\.py\)"):
        run([*cells, f"%%writefile other.py\n{OPPONENT}"])


def test_in_the_game_a_notebook_overwrites_nothing_in_the_players_folder():
    helper = save("helper.py", "SEEN = 'my own'")
    save("data.txt", "data")
    writing = "%%writefile helper.py\nSEEN = open('data.txt').read()"
    save("mine.ipynb", notebook(writing, "from helper import SEEN", PLAYER))
    assert folder.own_move("mine", "3x3", (), Random(0)).reason == "'data'"
    assert helper.read_text() == "SEEN = 'my own'"


def test_an_error_ends_a_script_and_a_player_that_is_defined_by_then_still_plays():
    top = "from __future__ import annotations\nSEEN: Unknown = 1\n"
    guarded = "if __name__ == '__main__':\n    SEEN = 2\n"
    assert run(f"{top}{PLAYER}{guarded}{ASKING_MAIN}{OPPONENT}") == (
        "1",
        "mine.py, line 8: it asked for input, and nobody is there to type",
    )
    with pytest.raises(CannotLoad, match=r"mine\.py, line 1: ModuleNotFoundError"):
        run(f"import not_installed\n{PLAYER}")


def test_a_statement_that_never_ends_counts_as_an_error_a_few_times(monkeypatch):
    monkeypatch.setattr(limits, "for_loading", lambda _: TimeLimit(0.15, 30))
    reason, errors = run([PLAYER, STUBBORN, "SEEN = 1"])
    assert reason == "1" and errors.startswith("mine.ipynb, cell 3, line ")
    assert errors.endswith("it took over 0.15 seconds of CPU time to load")
    monkeypatch.setattr(process, "MOST_LOADING_STOPS", 1)
    with pytest.raises(CannotLoad, match="its process ended without an answer"):
        run([PLAYER, *["import os; os._exit(0)"] * 2])


def test_an_error_in_a_move_names_the_cell_and_the_line():
    with pytest.raises(PlayerFault, match=r"mine\.ipynb, cell 3, line 3: ZeroDivisionError"):
        run(["x = 0", "%time x\ndef minimax(board):\n    return 1 / x"])


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        (
            "mine.py",
            PLAYER.encode("utf-16"),
            "SyntaxError: .*(encoding|null bytes).* as UTF-8",
        ),
        ("mine.py", f"{PLAYER}# Zoë".encode("latin-1"), "can't decode byte 0xeb .* as UTF-8"),
        ("mine.ipynb", b"{", r"it cannot be read as a Jupyter notebook \(Expecting"),
    ],
    ids=["utf-16", "latin-1", "damaged"],
)
def test_a_file_that_python_refuses_gets_pythons_reason(name, content, reason):
    save(name, "").write_bytes(content)
    with pytest.raises(PlayerFault, match=reason):
        folder.own_move("mine", "3x3", (), Random(0))


def test_a_player_still_finds_itself_after_a_trial_has_taken_its_name():
    code = "def move(position):\n    return 4, move.__name__\nmove = move(None)"
    assert run(code) == ("move", "")
