from datetime import datetime

import pytest
import xlwings as xw

from harness.workbooks import flat
from tictactoe.hosts.headless import Workbook
from tictactoe.storage.loading import load
from tictactoe.xlsx.addresses import letters
from tictactoe.xlsx.engine import impls


@pytest.fixture
def caller(new_file):
    impls.become_caller(load(new_file).document)
    return xw.Book.caller()


def test_the_engine_refuses_what_excel_would(caller):
    with pytest.raises(PermissionError, match="locked"):
        caller.sheets["Play"].range("A1").raw_value = [["x"]]
    with pytest.raises(LookupError, match="Cannot run the macro"):
        caller.macro("Bridge.Gone")()
    with pytest.raises(KeyError):
        caller.sheets["Gone"]
    with pytest.raises(ValueError, match="does not resize"):
        caller.sheets["State"].range("Z1").raw_value = [[1.0, 2.0]]


def test_the_engine_parses_strings_as_excel_does_unless_they_are_marked_as_text(caller):
    typed = ["007", "-2", "1e3", "TRUE", "1/2", "Ann", "'007", "'=1+1"]
    parsed = [7, -2, 1000, True, datetime(datetime.now().year, 1, 2), "Ann", "007", "=1+1"]
    cells = caller.sheets["State"].range("Z1:Z8")
    cells.raw_value = [[value] for value in typed]
    assert [value for [value] in cells.raw_value] == parsed
    for column, is_formula in ((1, True), (3, False)):  # Column C is formatted as text.
        caller.sheets["Games"].range(f"{letters(column)}20").raw_value = [["=1+1"]]
        [[value]] = caller.impl.document.read("Games", (20, column), (20, column))
        assert value == (None if is_formula else "=1+1")  # Nothing here works a formula out.


def test_what_a_person_could_not_do_is_an_error(book):
    for action, *arguments, words in (
        (book.click, 9, "Use 0 to 8"),
        (book.press, "Redo", "no button 'Redo'"),
        (book.press, "Quit", "maybe", "yes, no, cancel"),
        (book.pick, "Level", "Corners", "Random, Beginner, Classic, Advanced, Expert"),
        (book.type, "Name2", "Bob", "Name2 is hidden"),
        (book.read, "Score", "no control or defined name"),
    ):
        with pytest.raises(ValueError, match=words):
            action(*arguments)
    book.pick("Mode", "Two players")
    with pytest.raises(ValueError, match="Level is hidden"):
        book.pick("Level", "Classic")


def test_the_same_seed_gives_the_same_games(path):
    def boards(seed):
        book = Workbook(path, seed)
        return [book.press("New game") or flat(book) for _ in range(10)]

    assert boards(0) == boards(0) != boards(1)


def test_squares_go_by_name_too_and_controls_by_their_labels(book):
    book.pick("Who starts", "Player 1")
    book.pick("opponent", "Two players")
    book.pick("Board", "4x4")
    book.type("Player 2's name", "Bob")
    book.click("B2")
    assert (flat(book)[5], book.read("Board"), book.read("NextPlayer")) == ("X", "4x4", "Bob")


def test_exploring_the_tree_leaves_the_game_alone(pair):
    pair.press("Tree")
    pair.explore("b2")
    pair.explore("a1")
    assert (pair.read("TreeMoves"), flat(pair), pair.messages) == ("b2 a1", "." * 9, [])
    with pytest.raises(ValueError, match="Tree shows no move 'b2'"):
        pair.explore("b2")
    pair.press("Up")
    assert pair.read("TreeMoves") == "b2"
    pair.press("Tree")
    assert pair.read("TreeMoves") == ""
