from pathlib import Path
from unittest import mock

import pytest

from tests.classroom.pupils import CS50, RUNNER, save, write, write_cs50
from tictactoe.classroom import entrants, players


@pytest.fixture
def found():
    def found(*words):
        folder = players.own_folder()
        named = entrants.named([str(folder / word) for word in words or ["."]])
        return {player.name: player.path.relative_to(folder).as_posix() for player in named}

    return found


def test_each_pupils_folder_gives_one_player_with_the_folders_name(found):
    write_cs50("Ann Lee_5176_assignsubmission_file_")
    write_cs50("ben/week0/tictactoe")
    save("ben/week0/tictactoe/test.py", "import tictactoe\nmove = tictactoe.minimax([])")
    save("ben/__MACOSX/tictactoe.py", "")
    write("cy/Bot", "return pick()", top="from lib.search import move as pick\n")
    write("cy/lib/search", "return 0")
    save("cy/env/pyvenv.cfg", "")
    write("cy/env/lib", "return 0")
    save("di/work.PY", "def Move(position): ...")
    save("ed/work.zip", "")
    write("ed/far/too/deep/down/mine", "return 0")
    write("expert/bot", "return 0")
    assert found() == {
        "Ann Lee": "Ann Lee_5176_assignsubmission_file_/tictactoe.py",
        "ben": "ben/week0/tictactoe/tictactoe.py",
        "cy": "cy/Bot.py",
        "di": "di/work.PY",
        "ed": "ed",
        "expert/": "expert/bot.py",
    }
    assert "ed" not in players.own_names()


def test_nobody_is_lost_when_a_pupil_has_two_players_or_two_pupils_have_one_name(found):
    for name in (
        "ann/old",
        "ann/new",
        "Bo_1_assignsubmission_file/a",
        "Bo_2_assignsubmission_file/a",
    ):
        write(name, "return 0")
    assert list(found()) == ["ann/new", "ann/old", "Bo", "Bo_2_assignsubmission_file/a.py"]


def test_among_loose_files_helpers_and_runners_are_left_out_and_broken_files_are_not(found):
    write("ann", "return 0", top="import os, helper\nfrom search import minimax\nimport lib.more\n")
    save("helper.py", "")
    save("search.py", "def minimax(position): ...")
    write("lib/more", "return 0")
    save("ben.PY", "def move(position:")
    save("cy.py", "def choose(position): ...")
    save("di.py", "from ann import *")
    save("try_it.py", "import ann")
    save("tictactoe.py", CS50)
    save("runner.py", RUNNER)
    write("ed", "return 0", top="from tictactoe import choose\n")
    write("Random", "return 0")
    write("_draft", "return 0")
    save("pictures/a.png", "")
    save("flo/work.py", "def Move(position): ...")
    assert list(found()) == ["ann", "ben", "cy", "di", "ed", "flo", "Random.py", "tictactoe"]


def test_the_players_folder_is_in_documents_unless_another_is_named(tmp_path, monkeypatch):
    monkeypatch.delenv("TICTACTOE_PLAYERS")
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    assert players.own_folder() == tmp_path / "Tic-Tac-Toe players"


def test_files_of_one_name_are_called_after_their_folders(found):
    write_cs50("ann/src")
    write_cs50("ben/src")
    assert list(found("ann/src", "ben/src/tictactoe.py")) == ["ann", "ben"]
    assert list(found("ann/src", "ann/src")) == ["tictactoe", "tictactoe 2"]


def test_a_file_is_found_without_its_ending_and_one_that_is_not_python_is_named(found):
    write("bob", "return 0")
    save("gus.py.txt", "")
    save("bob.XLSM", "")
    assert found("bob") == {"bob": "bob.py"}
    [line] = entrants.passed_over([str(players.own_folder()), "expert", "bob"])
    assert line.endswith("only a .py file can play: gus.py.txt")
    with pytest.raises(ValueError, match="expert, bob, or"):
        entrants.named(["bbo"])


@pytest.mark.parametrize("start", [b"", b"\xff\xfe"])
def test_a_file_in_a_broken_encoding_is_still_found(found, start):
    save("ann.py", "").write_bytes(start + b"# Zo\xeb\n\x00\xd8")
    assert found() == {"ann": "ann.py"}


def test_a_file_that_cannot_be_read_is_still_found(found, monkeypatch):
    save("ann.py", "")
    monkeypatch.setattr(Path, "read_bytes", mock.Mock(side_effect=PermissionError))
    assert found() == {"ann": "ann.py"}


def test_work_is_found_four_folders_deep_and_not_in_hidden_folders_or_environments(found):
    for name in ("ann/a/b/c/mine", "ann/.git/hook", "ann/env/tool"):
        write(name, "return 0")
    save("ann/env/pyvenv.cfg", "")
    assert found() == {"ann": "ann/a/b/c/mine.py"}


@pytest.mark.parametrize(("name", "text"), [("ai.py", "def minimax(b): ..."), ("TicTacToe.py", "")])
def test_a_cs50_player_is_known_by_its_function_or_by_its_name(found, name, text):
    save(f"ann/{name}", text)
    save("ann/notes.py", "")
    assert found() == {"ann": f"ann/{name}"}


def test_a_folder_is_not_taken_for_the_file_of_the_same_name(found):
    write("class", "return 0")
    write("class/ann", "return 0")
    assert found("class") == {"ann": "class/ann.py"}


def test_a_folder_with_no_python_is_named_either_as_a_pupil_or_as_passed_over(found):
    save("hal/week1/work.docx", "")
    write("ida/mine", "return 0")
    assert "hal" in found() and entrants.passed_over([str(players.own_folder())]) == []
    write("bob", "return 0")
    [line] = entrants.passed_over([str(players.own_folder())])
    assert "hal" not in found() and line.endswith("only a .py file can play: hal")
