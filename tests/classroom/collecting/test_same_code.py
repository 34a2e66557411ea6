from unittest import mock

import pytest

from tests.classroom import classes
from tests.classroom.classes import notebook, zipped
from tests.classroom.pupils import STARTER, found_in, save
from tictactoe.classroom.collecting import entrants, same_code

ORIGINAL = """
SEEN = 0
def worth(position, depth=1):
    global SEEN
    SEEN += 1
    square = position.free[0]
    return square - depth

def move(position):
    square = worth(position, depth=0)
    return max([square for square in position.free] + [square])
"""
DISGUISED = '''"""My own work."""
count = 0

def value(board, n = 1):  # Score it.
  global count
  count += 1
  first = (board.free[0])
  return first - n
def move(p):
  """Choose."""
  best = value(p,
               n=0)
  return max([each for each in p.free] + [best])
'''


def same_code_in(files):
    for name, text in files.items():
        folder = save(f"class/{name}", text).parents[name.count("/")]
    players = same_code.with_same_code(found_in(folder).players)
    return {player.name: player.same_code_as for player in players if player.same_code_as}


def test_comments_layout_and_variables_names_do_not_count():
    files = {"ann.py": ORIGINAL, "ben.py": DISGUISED, "cy.ipynb": notebook(*ORIGINAL.split("\n\n"))}
    assert same_code_in(files) == {"ann": ("ben", "cy"), "ben": ("ann", "cy"), "cy": ("ann", "ben")}


@pytest.mark.parametrize(
    ("old", "new"), [("square - depth", "depth - square"), ("max", "min"), ("[0]", "[1]")]
)
def test_any_other_difference_counts(old, new):
    assert same_code_in({"ann.py": ORIGINAL, "ben.py": ORIGINAL.replace(old, new)}) == {}


def test_the_helpers_that_a_player_imports_count_too():
    files = {f"{name}/bot.py": classes.FROM_DATA for name in ("ann", "ben", "cy")}
    files |= {"ann/helper.py": "a = 1", "ben/helper.py": "b = 1", "cy/helper.py": "a = 2"}
    assert same_code_in(files | {"ann/notes.py": "pass"}) == {"ann": ("ben",), "ben": ("ann",)}


@pytest.mark.parametrize(
    "text", [STARTER, "def minimax(board):\n    raise NotImplementedError", "no = 'player'"]
)
def test_a_starter_that_is_unchanged_is_not_reported(text):
    assert same_code_in({"ann.py": text, "ben.py": text}) == {}


def test_files_with_different_syntax_errors_are_different():
    assert same_code_in({"ann.py": "def move(a", "ben.py": "def move(b):\n+"}) == {}


def test_a_pair_is_not_reported_and_each_player_is_read_once(tmp_path, monkeypatch):
    pupils = [classes.Pupil(n, 1, [{"bot.py": ORIGINAL}], 0) for n in ("Ann", "Ben", "Cy")]
    (tmp_path / "class.zip").write_bytes(zipped(classes.gradescope(pupils)))
    monkeypatch.setattr(same_code, "read_cells", read := mock.Mock(wraps=same_code.read_cells))
    with entrants.gathered([str(tmp_path / "class.zip")]) as found:
        players = same_code.with_same_code(found.players)
    assert [player.same_code_as for player in players] == [("Ben", "Cy"), ("Ann",), ("Ann",)]
    assert read.call_count == 4, "once for each player, and once for the starter"
