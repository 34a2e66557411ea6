"""Whose work each file is, and which file is graded."""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom.classes import notebook, zipped
from tests.classroom.pupils import CS50, RUNNER, found_in, save, write, write_cs50
from tictactoe.players import folder, names

PLAYER = "def move(position):\n    return 0\n"
UNWRITTEN = 'def minimax(board):\n    """To do."""\n    raise NotImplementedError\n'


def found(*words):
    """The graded file of each pupil in the players' folder, or None."""
    paths = [folder.own_folder() / word for word in words or ["."]]
    return {player.name: player.origin or None for player in found_in(*paths).players}


def hand_in(*paths):
    for path in paths:
        save(path, PLAYER if path.endswith(".py") else "")


def copied(name):
    [player] = [each for each in found_in(folder.own_folder()).players if each.name == name]
    return {path.as_posix(): source.name for path, source in player.files}


def test_each_pupils_folder_gives_one_player_with_the_folders_name():
    write_cs50("Ann Lee")
    write_cs50("ben/week0/tictactoe")
    save("ben/week0/tictactoe/test.py", "from tictactoe import minimax")
    save("ben/__MACOSX/tictactoe.py", PLAYER)
    write("cy/Bot", "return pick()", top="from lib.search import move as pick\n")
    save("cy/play.py", "from Bot import move")
    save("di/work.PY", "def Move(position): ...")
    hand_in(
        "cy/lib/search.py", "cy/env/pyvenv.cfg", "cy/env/lib.py", "ed/work.zip", "expert/bot.py"
    )
    assert found() == {
        "Ann Lee": "Ann Lee/tictactoe.py",
        "ben": "ben/week0/tictactoe/tictactoe.py",
        "cy": "cy/Bot.py",
        "di": None,
        "ed": None,
        "expert/": "expert/bot.py",
    }


def saved_long_ago(*paths):
    for path in paths:
        os.utime(folder.own_folder() / path, (10**9, 10**9))


@pytest.mark.parametrize(
    ("older", "newest"),
    [
        ("ann/tictactoe.py", "ann/final.py"),
        ("ann/tictactoe (1).py", "ann/tictactoe.py"),
        ("ann/new.py", "ann/old.py"),
        ("ann/v2/bot.py", "ann/v1/bot.py"),
    ],
)
def test_of_one_pupils_players_the_newest_is_graded_whatever_they_are_called(older, newest):
    hand_in(newest, older, "ben/bot.py")
    saved_long_ago(older)
    (ann, _), files, _ = found_in(folder.own_folder())
    assert (ann.origin, ann.note) == (newest, f"Older versions were not marked: {older}.")
    assert [file.path for file in files if file.action == "Graded"] == [newest, "ben/bot.py"]


def test_the_platforms_order_counts_for_more_than_the_date():
    hand_in("ann_1_999_tictactoe-5.py", "ann_LATE_1_1000_final.py")
    saved_long_ago("ann_LATE_1_1000_final.py")
    assert found() == {"ann": "ann_LATE_1_1000_final.py"}


def test_where_nothing_tells_which_is_newest_each_is_graded_and_a_note_says_so():
    hand_in("ann/tictactoe.py", "ann/tictactoe (1).py", "ann/first.py", "ben/bot.py")
    saved_long_ago("ann/first.py")
    one, other, _ = found_in(folder.own_folder()).players
    assert (one.name, other.name) == ("ann (tictactoe (1).py)", "ann (tictactoe.py)")
    assert "so each is marked" in one.note and "ann/first.py" in other.note


@pytest.mark.parametrize(
    ("newer", "graded"),
    [
        (UNWRITTEN, ["ann/mine.py"]),
        ("def move(position:", ["ann/newer.py"]),
        ("move = make_player()", ["ann/mine.py", "ann/newer.py"]),
    ],
)
def test_only_a_file_that_is_sure_to_be_a_player_replaces_an_older_one(newer, graded):
    hand_in("ann/mine.py", "ben/bot.py")
    save("ann/newer.py", newer)
    saved_long_ago("ann/mine.py")
    assert list(found().values()) == [*graded, "ben/bot.py"]


@pytest.mark.parametrize(
    ("paths", "pupils"),
    [
        ("hand-in/ann.py hand-in/bob.py hand-in/tictactoe.py", "ann bob tictactoe"),
        ("a/b/ann/bot.py a/b/bob/essay.docx a/README.md", "ann bob"),
        ("work/tictactoe.py work/tictactoe(1).py", "tictactoe tictactoe(1)"),
        ("ann/bot.py late/cy.py late/di.py", "ann late_(cy.py) late_(di.py)"),
        ("bot_2024_10_ann.py bot_2024_10_bob.py", "bot_2024_10_ann bot_2024_10_bob"),
        ("pupil-1/bot.py pupil-2/bot.py", "pupil-1 pupil-2"),
        ("ttt-ann-a/.git/HEAD ttt-bob/bot.py ttt-bob/.git/HEAD mine/bot.py", "ann-a bob mine"),
        ("ann.py _bob.py gus.py.txt hal/work.docx lee.zip rubric.pdf", "_bob ann hal lee"),
        ("ann.py bob.py results/gradebook.xlsx results/feedback/ann.html", "ann bob"),
    ],
)
def test_each_folder_zip_and_code_file_is_one_pupils_work(paths, pupils):
    hand_in(*paths.split())
    assert [name.replace(" ", "_") for name in found()] == pupils.split()


def test_a_name_after_the_dash_is_not_taken_for_google_classroom():
    hand_in("bot - Ann.py", "bot - Bob.py", "Tic Tac Toe - Cy.py", "Di.py", "Di - Copy.py")
    assert len(found()) == 5 and "no platform" in found_in(folder.own_folder()).messages[0]


def test_among_single_files_helpers_and_runners_are_left_out_and_broken_files_are_not():
    write("ann", "return 0", top="import os, helper\nfrom search import minimax\nimport lib.more\n")
    save("helper.py", "")
    save("search.py", "def minimax(position): ...")
    save("ben.PY", "def move(position:")
    save("cy.py", "def choose(position): ...")
    save("try_it.py", "import ann")
    save("tictactoe.py", CS50)
    save("runner.py", RUNNER)
    write("ed", "return 0", top="from tictactoe import choose\n")
    hand_in("lib/more.py", "Random.py", ".draft.py")
    save("flo/work.py", "def Move(position): ...")
    assert list(found()) == ["ann", "ben", "cy", "ed", "flo", "Random.py", "search", "tictactoe"]
    assert [name for name, file in found().items() if not file] == ["cy", "flo"]


def test_a_single_file_is_copied_with_what_it_imports_or_names_and_nothing_else():
    write("ann", "return open('tables/' + f'book{3}.json')", top="import helper\n")
    save("helper.py", "import lib.deep")
    hand_in("lib/deep.py", "book3.json", "tables/a.txt", "bob.py", "marks.csv", "cy/bot.py")
    expected = {"ann.py", "helper.py", "lib/deep.py", "book3.json", "tables/a.txt"}
    [alone] = found_in(folder.own_folder() / "ann.py").players
    assert set(copied("ann")) == {path.as_posix() for path, _ in alone.files} == expected


def test_a_helper_that_was_handed_in_again_is_imported_in_its_latest_version():
    save("ann_1_10_bot.py", f"import helper\n{PLAYER}")
    for name in ("ann_1_11_helper.py", "ann_1_12_helper-1.py", "helper.py", "helper(1).py"):
        save(name, "")
    save("bot(1).py", f"import helper\n{PLAYER}")
    assert copied("ann")["helper.py"] == "ann_1_12_helper-1.py"
    assert copied("bot(1)")["helper.py"] == "helper(1).py"


def test_files_of_one_name_are_called_after_their_folders():
    write_cs50("ann/src")
    write_cs50("ben/src")
    assert list(found("ann/src", "ben/src/tictactoe.py")) == ["ann/tictactoe", "ben/tictactoe"]
    assert list(found("ann/src", "ann/src")) == ["tictactoe", "tictactoe 2"]


def test_a_file_is_found_without_its_ending_and_a_folder_is_not_taken_for_it():
    hand_in("bob.py", "class.py", "class/ann.py")
    assert found("bob") == {"bob": "bob.py"} and found("class") == {"ann": "ann.py"}
    with pytest.raises(ValueError, match="expert, bob, class, or"):
        found_in("bbo")


def test_a_folder_that_cannot_be_read_is_named(monkeypatch):
    hand_in("ann.py", "ben/bot.py")
    listing = Path.iterdir
    denied = mock.Mock(side_effect=PermissionError(13, "Denied"))
    monkeypatch.setattr(Path, "iterdir", lambda p: denied() if p.name == "ben" else listing(p))
    messages = found_in(folder.own_folder()).messages
    assert messages[1] == "Passed over, since it cannot be read (Denied): ben"


FOLDERS = st.sampled_from(
    [
        *("ann", "Ann", "ann ", "bob.zip", "hand-in", "src", "ttt-cy", "ttt-di", "__MACOSX"),
        *("Submitted files", "Working files", "Version 1", "Version 2", "..", "C:", "expert"),
        *("Ann_1_assignsubmission_file", "Ann_2_assignsubmission_file_", "Eve - work.zip"),
        *("submission_1", "submission_2"),
    ]
)
STARTS = st.sampled_from(
    [
        "",
        "",
        "._",
        "ann_1_90_",
        "ann_2_91_",
        "Ann - ",
        "Ann_1_assignsubmission_file_",
        "A_ann_attempt_2026-03-02-10-15-11_",
    ]
)
FILES = st.sampled_from(
    [
        *((name, PLAYER) for name in ("tictactoe.py", "tictactoe(1).py", "bot (1).py", "gus.py")),
        ("helper.py", ""),
        ("hal.py", f"import helper, gus\n{PLAYER}"),
        ("runner.py", RUNNER),
        ("ida.ipynb", notebook(PLAYER)),
        ("jo.ipynb", "{"),
        ("kim.docx", ""),
        ("lee.zip", "not a zip"),
    ]
)


def packed(files):
    """Zip the files. A folder whose name ends in .zip becomes a zip inside."""
    plain, inner = {}, {}
    for path, data in files.items():
        folder, dot_zip, rest = path.partition(".zip/")
        if dot_zip:
            inner.setdefault(f"{folder}.zip", {})[rest] = data
        else:
            plain[path] = data
    return zipped(plain | {name: packed(own) for name, own in inner.items()})


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.lists(FOLDERS, max_size=3), STARTS, FILES), max_size=12))
def test_every_file_is_graded_or_listed_with_the_reason_that_it_was_not(drawn):
    files = {"/".join([*folders, start + name]): data for folders, start, (name, data) in drawn}
    files["zed.py"] = PLAYER
    with TemporaryDirectory() as folder:
        Path(folder, "class.zip").write_bytes(packed(files))
        entered, listed, _ = found_in(Path(folder, "class.zip"))
    # A zip that is in a hidden folder, or whose path leads outside, is listed without being opened.
    unopened = {path: re.match(r"(.*?/)??(\.|__)[^/]*/.*?\.zip(?=/)", path) for path in files}
    wanted = {found[0] if found else path for path, found in unopened.items()}
    assert sorted(file.path for file in listed) == sorted(wanted)
    graded = {(file.path, file.pupil) for file in listed if file.action == "Graded"}
    assert graded == {(player.origin, player.name) for player in entered if player.path}
    assert all(file.reason for file in listed if file.action != "Graded")
    assert all(bool(player.problem) != bool(player.path) for player in entered)
    assert len({names.comparable(player.name) for player in entered}) == len(entered)
    copies = [path for player in entered for path, _ in player.files]
    assert not any(path.anchor or ".." in path.parts for path in copies)
