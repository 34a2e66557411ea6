import pytest

from tests.classroom.classes import notebook
from tests.classroom.pupils import save
from tests.commands import tictactoe
from tictactoe.players.notebooks import run_notebook

PLAYER = "def move(position):\n    played.append(position)\n    return TABLE[0]"


def run(*cells):
    namespace = {"played": []}
    run_notebook(save("mine.ipynb", notebook(*cells)), "move", namespace)
    return namespace


def test_what_builds_the_player_runs_and_what_plays_a_game_does_not():
    namespace = run(
        "%matplotlib inline\n!pip install nothing\nimport not_installed\nTABLE = []",
        "%%time\nfor square in range(4, 9):\n    %time pass\n    TABLE.append(square)",
        "%%bash\nTABLE=1",
        "def move(position)",
        f"%%writefile mine.py\n{PLAYER}",
        "def play():\n    move('in play')",
        "move('alone')\nplay()\nanswer = move('assigned')\nmove = move('shadowed')",
        "while True:\n    played.append('looped'); break",
        "from functools import cache\nmove = cache(move)\nthis is not Python at all",
        "from functools import cache\nmove = cache(move)",
    )
    assert namespace["played"] == [] and namespace["TABLE"] == [4, 5, 6, 7, 8]
    assert namespace["move"]("asked") == 4 and namespace["move"].cache_info().misses == 1


def test_a_syntax_error_in_the_last_definition_of_the_player_is_raised():
    with pytest.raises(SyntaxError):
        run(PLAYER, "def move(position)")


def test_an_error_names_the_cell_and_the_line():
    path = save("mine.ipynb", notebook("x = 0", "%time x\ndef minimax(board):\n    return 1 / x"))
    error = tictactoe("move", "3x3", "--level", path).error
    assert "mine.ipynb, cell 3, line 3: ZeroDivisionError" in error
