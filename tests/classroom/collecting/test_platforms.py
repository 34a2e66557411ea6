"""Each platform's download is recognised, and gives each pupil their own newest work."""

import pytest

from tests.classroom import classes
from tests.classroom.classes import WEAK, zipped
from tests.classroom.pupils import found_in
from tictactoe.classroom.collecting import entrants


@pytest.fixture
def found(tmp_path):
    def found(files, name="submissions.zip"):
        files = files if isinstance(files, dict) else dict.fromkeys(files, WEAK)
        (tmp_path / name).write_bytes(zipped(files))
        return found_in(tmp_path / name)

    return found


@pytest.mark.parametrize("wrapper", ["", "Year 9 - Minimax/period 1/"])
@pytest.mark.parametrize("platform", classes.LAYOUTS)
def test_every_pupil_gets_one_entry_with_their_newest_work(platform, wrapper, tmp_path):
    pupils, path = classes.class_of(30), tmp_path / "class_7_2026_minimax.zip"
    files = classes.LAYOUTS[platform](pupils)
    path.write_bytes(zipped({wrapper + name: data for name, data in files.items()}))
    with entrants.gathered([str(path)]) as (players, listed, messages):
        code = {p.name: dict(p.files)[p.path].read_text("utf-8") for p in players if p.path}
    assert messages == [f"{path}: It is from {platform}."]
    assert len(players) == len({player.name for player in players}) == 30
    assert all(file.pupil or file.is_hidden for file in listed)
    for pupil in pupils:
        own = [p for p in players if p.name.startswith((pupil.name, pupil.username))]
        assert len(own) == (2 if pupil.name == pupils[-1].name else 1)
        name, newest = next(iter(pupil.versions[-1].items()), ("", ""))
        for player in own:
            if name in ("", "essay.docx"):
                assert (
                    player.problem.startswith("No player was handed in") and name in player.problem
                )
            else:
                assert code[player.name] == (classes.STARTER if name == "work.zip" else newest)


@pytest.mark.parametrize(
    ("platform", "name", "pupil_id", "is_late"),
    [
        ("Canvas", "amesben", "102", True),
        ("Moodle", "Ben Ames", "102", False),
        ("Teams", "Ben Ames", "", False),
        ("Google Classroom", "Ben Ames", "", False),
        ("Blackboard", "Ben Ames", "amesben_102", False),
        ("Gradescope", "Ben Ames", "00102", False),
        ("GitHub Classroom", "amesben", "amesben", False),
    ],
)
def test_a_pupil_has_the_platforms_name_and_id(found, platform, name, pupil_id, is_late):
    ann, ben, *_ = found(classes.LAYOUTS[platform](classes.class_of(4))).players
    assert (ben.name, ben.id, ben.is_late, ann.is_late) == (name, pupil_id, is_late, False)


def names_in(found):
    return [player.name for player in found.players]


def test_namesakes_are_told_apart_by_the_platforms_id(found):
    moodle = "Bo Li_1_assignsubmission_file/a.py", "bo li_2_assignsubmission_file_a.py"
    assert names_in(found(moodle)) == ["Bo Li (1)", "bo li (2)"]
    canvas = "libo_7_9001_a.py", "libo_LATE_8_9002_a.py", "amesann_9_text.html"
    assert names_in(found(canvas)) == ["amesann", "libo (7)", "libo (8)"]


def test_blackboard_users_whose_names_end_alike_stay_apart_even_without_receipts(found):
    files = [f"Task_{user}_attempt_2026-03-02-10-15-11_bot.py" for user in ("a_li", "b_li")]
    assert [player.origin for player in found(files).players] == files


def test_a_pupil_with_only_a_receipt_or_a_draft_or_an_empty_folder_is_told_so(found):
    assert (
        "it is the platform's receipt"
        in found(classes.blackboard(classes.class_of(4))).players[0].problem
    )
    teams = {"Submitted files/Ann/": "", "Working files/Ben/A/bot.py": WEAK}
    ann, ben = found(teams).players
    assert "it is empty" in ann.problem and "it is a draft" in ben.problem


def test_teams_own_folder_may_be_given_and_versions_of_two_assignments_are_not_compared(found):
    files = "Ann/Blocks/Version 3/a.py", "Ann/Minimax/Version 1/b.py", "Ben/Minimax/Version 1/b.py"
    assert names_in(found(files, "Submitted files.zip")) == ["Ann (a.py)", "Ann (b.py)", "Ben"]


def test_googles_files_without_a_name_are_different_pupils(found):
    files = "Ann Ames - bot.py", "Bo Li - bot.py", "tictactoe.py", "tictactoe(1).py"
    result = found({name: (WEAK, day) for day, name in enumerate(files, 1)})
    assert names_in(result) == ["Ann Ames", "Bo Li", "tictactoe", "tictactoe(1)"]
    assert "Google Classroom. Among the files that do not fit" in result.messages[0]


@pytest.mark.parametrize("metadata", ["submission_1: [", "- a", "submission_1:\n  :score: 1"])
def test_gradescopes_names_are_never_made_up(found, metadata):
    assert names_in(found(["submission_1/a.py", "submission_2/a.py"])) == [
        "submission_1",
        "submission_2",
    ]
    with pytest.raises(ValueError, match=r"names cannot be read from submission_metadata\.yml"):
        found({"submission_1/a.py": WEAK, "submission_metadata.yml": metadata})


def test_one_pupils_data_files_do_not_make_a_class_look_like_canvas(found):
    result = found(["ann/bot.py", "ben/bot.py", *(f"ann/game_{n}_2_log.txt" for n in range(9))])
    assert names_in(result) == ["ann", "ben"] and "It fits no platform" in result.messages[0]
