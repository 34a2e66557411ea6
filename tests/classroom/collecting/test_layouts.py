"""Whose work each file is, and which file is graded."""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom import classes
from tests.classroom.classes import BROKEN, notebook, zipped
from tests.classroom.pupils import CS50, RUNNER, found_in, save, write, write_cs50
from tictactoe.classroom.collecting import entrants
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


@pytest.mark.parametrize("layout", classes.LAYOUTS)
def test_each_platforms_download_gives_every_pupil_one_entry_with_their_latest_work(
    layout, tmp_path
):
    pupils, path = classes.class_of(30), tmp_path / "submissions.zip"
    path.write_bytes(zipped(layout(pupils)))
    with entrants.gathered([str(path)]) as (entered, _):
        code = {
            each.name: dict(each.files)[each.path].read_bytes() for each in entered if each.path
        }
    assert len(entered) == len({player.name for player in entered}) == 30
    for pupil in pupils:
        own = [p for p in entered if p.name.startswith((pupil.name, pupil.username))]
        assert len(own) == (2 if pupil.name == pupils[-1].name else 1)
        assert ("essay.docx" in own[0].problem) == ("essay.docx" in pupil.versions[-1])
    assert len(code) == 26 and BROKEN.encode() not in code.values()


def test_each_pupils_folder_gives_one_player_with_the_folders_name():
    write_cs50("Ann Lee_5176_assignsubmission_file_")
    write_cs50("ben/week0/tictactoe")
    save("ben/week0/tictactoe/test.py", "import tictactoe\nmove = tictactoe.minimax([])")
    save("ben/__MACOSX/tictactoe.py", PLAYER)
    write("cy/Bot", "return pick()", top="from lib.search import move as pick\n")
    save("cy/play.py", "from Bot import move")
    save("di/work.PY", "def Move(position): ...")
    hand_in(
        "cy/lib/search.py", "cy/env/pyvenv.cfg", "cy/env/lib.py", "ed/work.zip", "expert/bot.py"
    )
    assert found() == {
        "Ann Lee": "Ann Lee_5176_assignsubmission_file_/tictactoe.py",
        "ben": "ben/week0/tictactoe/tictactoe.py",
        "cy": "cy/Bot.py",
        "di": None,
        "ed": None,
        "expert/": "expert/bot.py",
    }


def test_namesakes_are_told_apart_by_the_platforms_id():
    hand_in("Bo Li_1_assignsubmission_file/a.py", "bo li_2_assignsubmission_file_a.py")
    hand_in("libo_7_9001_a.py", "libo_LATE_8_9002_a.py", "amesann_9_text.html")
    assert list(found()) == ["amesann", "Bo Li (1)", "bo li (2)", "libo (7)", "libo (8)"]


@pytest.mark.parametrize(
    ("older", "latest"),
    [
        ("ann/tictactoe.py", "ann/tictactoe (1).py"),
        ("ann/bot (9).py", "ann/bot (10).py"),
        ("ann/old.py", "ann/new.py"),
        ("ann/tictactoe_old2.py", "ann/tictactoe.py"),
        ("ann/experiment.py", "ann/tictactoe.py"),
        ("ann/v1/bot.py", "ann/v2/bot.py"),
        ("ann/Version 9/tictactoe.py", "ann/Version 10/bot.py"),
        ("ann_1_999_tictactoe-5.py", "ann_LATE_1_1000_tictactoe.py"),
        ("ann - tictactoe.py", "ann - tictactoe (1).py"),
    ],
)
def test_of_one_pupils_versions_the_latest_is_graded_and_a_note_says_so(older, latest):
    hand_in(latest, older, "ben/bot.py")
    assert found() == {"ann": latest, "ben": "ben/bot.py"}
    (ann, _), files = found_in(folder.own_folder())
    assert "latest version. Not graded: " in ann.note and "Check" not in ann.note
    assert {file.path: file.action for file in files}[older] == "Not graded"


def test_if_a_file_is_chosen_by_its_name_over_a_newer_one_the_note_says_so():
    hand_in("ann_1_9003_tictactoe.py", "ann_1_9052_homework.py", "ben_2_9004_tictactoe.py")
    (ann, _), _ = found_in(folder.own_folder())
    assert ann.note.endswith("homework.py is newer.")


def test_a_clearly_later_date_decides_but_never_for_a_file_that_is_still_to_be_written():
    hand_in("ann/tictactoe.py", "ann/tictactoe (1).py", "ben/mine.py")
    save("ben/tictactoe.py", UNWRITTEN)
    for older in ("ann/tictactoe (1).py", "ben/mine.py"):
        os.utime(folder.own_folder() / older, (10**9, 10**9))
    assert found() == {"ann": "ann/tictactoe.py", "ben": "ben/mine.py"}


@pytest.mark.parametrize(
    ("paths", "pupils"),
    [
        ("hand-in/ann.py hand-in/bob.py hand-in/tictactoe.py", "ann bob tictactoe"),
        ("a/b/ann/bot.py a/b/bob/essay.docx a/README.md", "ann bob"),
        ("tictactoe.py tictactoe(1).py", "tictactoe tictactoe(1)"),
        ("work/tictactoe.py work/tictactoe(1).py", "tictactoe tictactoe(1)"),
        ("ann/bot.py late/cy.py late/di.py", "ann late/cy late/di"),
        (
            "red/ann/bot.py red/bo/bot.py tan/cy/bot.py tan/di/bot.py",
            "red/ann red/bo tan/cy tan/di",
        ),
        ("bot_2024_10_ann.py bot_2024_10_bob.py", "bot_2024_10_ann bot_2024_10_bob"),
        ("pupil-1/bot.py pupil-2/bot.py", "pupil-1 pupil-2"),
        ("ttt-ann-a/bot.py ttt-bob/one.py ttt-bob/two.py ttt-bob/.git/HEAD", "ann-a bob"),
        ("set-a/ann.py set-a/bob.py set-b/cy.py set-b/di.py", "a/ann a/bob b/cy b/di"),
        ("ann.py bob.py gus.py.txt hal/work.docx rubric.pdf", "ann bob gus hal"),
        ("tictactoe.py writeup.pdf sketches/a.png", "tictactoe"),
        ("ann.py bob.py results/gradebook.xlsx results/feedback/ann.html", "ann bob"),
    ],
)
def test_files_that_might_be_different_pupils_are_each_graded(paths, pupils):
    hand_in(*paths.split())
    assert list(found()) == pupils.split()


def test_among_single_files_helpers_and_runners_are_left_out_and_broken_files_are_not():
    write("ann", "return 0", top="import os, helper\nfrom search import minimax\nimport lib.more\n")
    save("helper.py", "")
    save("search.py", "def minimax(position): ...")
    save("ben.PY", "def move(position:")
    save("cy.py", "def choose(position): ...")
    save("di.py", "from ann import *")
    save("try_it.py", "import ann")
    save("tictactoe.py", CS50)
    save("runner.py", RUNNER)
    write("ed", "return 0", top="from tictactoe import choose\n")
    hand_in("lib/more.py", "Random.py", "_draft.py", "pictures/a.png")
    save("flo/work.py", "def Move(position): ...")
    assert list(found()) == ["ann", "ben", "cy", "di", "ed", "flo", "Random.py", "tictactoe"]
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
    assert list(found("ann/src", "ben/src/tictactoe.py")) == ["ann", "ben"]
    assert list(found("ann/src", "ann/src")) == ["tictactoe", "tictactoe 2"]


def test_a_file_is_found_without_its_ending_and_a_folder_is_not_taken_for_it():
    hand_in("bob.py", "class.py", "class/ann.py")
    assert found("bob") == {"bob": "bob.py"} and found("class") == {"ann": "ann.py"}
    with pytest.raises(ValueError, match="expert, bob, class, or"):
        found_in("bbo")


def test_a_file_that_cannot_be_read_gets_a_row_that_says_so(monkeypatch):
    hand_in("ann.py")
    monkeypatch.setattr(Path, "read_bytes", mock.Mock(side_effect=PermissionError(13, "Denied")))
    [ann] = found_in(folder.own_folder()).players
    assert "ann.py: it cannot be read (Denied)" in ann.problem


FOLDERS = st.sampled_from(
    [
        *("ann", "Ann", "ann ", "bob.zip", "hand-in", "src", "ttt-cy", "ttt-di", "__MACOSX"),
        *("Submitted files", "Working files", "Version 1", "Version 2", "..", "C:", "expert"),
        *("Ann_1_assignsubmission_file", "Ann_2_assignsubmission_file_", "Eve - work.zip"),
    ]
)
STARTS = st.sampled_from(
    ["", "", "._", "ann_1_90_", "ann_2_91_", "Ann - ", "Ann_1_assignsubmission_file_"]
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
        entered, listed = found_in(Path(folder, "class.zip"))
    # A zip that is in a hidden folder, or whose path leads outside, is listed without being opened.
    unopened = {path: re.match(r"(.*?/)??[._][^/]*/.*?\.zip(?=/)", path) for path in files}
    wanted = {found[0] if found else path for path, found in unopened.items()}
    assert sorted(file.path for file in listed) == sorted(wanted)
    graded = {(file.path, file.pupil) for file in listed if file.action == "Graded"}
    assert graded == {(player.origin, player.name) for player in entered if player.path}
    assert all(file.reason for file in listed if file.action != "Graded")
    assert all(bool(player.problem) != bool(player.path) for player in entered)
    assert len({names.comparable(player.name) for player in entered}) == len(entered)
    copies = [path for player in entered for path, _ in player.files]
    assert not any(path.anchor or ".." in path.parts for path in copies)
