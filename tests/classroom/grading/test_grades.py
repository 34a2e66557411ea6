import csv
import io
import re
from collections import Counter

import pytest

from harness.positions import open_positions
from tests.classroom.definitions import kind_of, mark_by_the_manual
from tests.classroom.pupils import FIRST_FREE, PERFECT, grade_of, grades, save, write, write_cs50
from tests.commands import tictactoe
from tictactoe import Position
from tictactoe.classroom.grading.grades import judge
from tictactoe.classroom.grading.questioning import ask_level
from tictactoe.game.mistake_kinds import Kind
from tictactoe.players import limits
from tictactoe.players.base import Player
from tictactoe.players.messages import Reply

HANG = "__import__('time').sleep(60)"


def test_mistakes_are_counted_and_named_exactly_for_both_kinds_of_file():
    both = grades(write("first", FIRST_FREE), write_cs50("last"))
    for grade, place in zip(both, (0, -1), strict=True):
        kinds = Counter(kind_of(position, position.free[place]) for position in open_positions())
        del kinds[None]
        assert len(kinds) == 5 and (grade["kinds"], grade["mistakes"]) == (kinds, kinds.total())
        assert (grade["positions"], grade["slow"], grade["uses_chance"]) == (4520, 0, False)
        assert grade["mark"] == mark_by_the_manual(lambda p, place=place: p.free[place]) < 20
        defeat = list(map(Position.empty().grid.square, grade["defeat"]))
        assert len(defeat) == 5 and Position.empty().after(defeat).outcome().winner == "X"
        assert all(defeat[n] == Position.empty().after(defeat[:n]).free[place] for n in (1, 3))


def test_a_pupil_sees_one_example_of_each_kind_and_the_next_thing_to_learn():
    tictactoe("new-player", "mine")
    head, *examples, end = tictactoe("audit", "mine").out.split("\n\n")
    kinds = [example.partition(":")[0].lower() for example in examples]
    assert kinds == ["missed block", "missed fork", "fork allowed", "deeper"]
    for kind, example in zip(kinds, examples, strict=True):
        lines = [line.replace(",", "").split() for line in example.splitlines()]
        position = Position.parse("".join(mark for line in lines[2:5] for mark in line[1:]))
        played, better = map(position.grid.square, (lines[5][4], lines[6][0]))
        assert (kind_of(position, played), kind_of(position, better)) == (kind, None)
        assert example.endswith(f"type: position {position}")
    assert "\nMark: 20 of 100\n" in head
    assert "It uses chance" in head and "Next, teach it to block" in end


@pytest.mark.long
def test_a_perfect_player_that_is_slow_at_the_start_has_no_mistakes():
    path = write("slow", f"if len(position.free) > 7: {HANG}\nreturn best(position)", PERFECT)
    [grade] = grades(path, "--seconds", 0.5)
    assert (grade["mistakes"], grade["slow"], grade["can_be_beaten"]) == (0, 10, "unknown")
    assert grade["mark"] < 100 and grade["checks"] is None
    assert "over 0.5 seconds" in grade["notes"][0] and "--seconds" in grade["notes"][0]


@pytest.mark.long
def test_grading_goes_on_past_scattered_time_outs():
    stuck = [position for position in open_positions() if len(position.free) == 3][::300]
    body = f"if str(position) in {list(map(str, stuck))}: {HANG}\n{FIRST_FREE}"
    [grade] = grades(write("stuck", body), "--seconds", 0.4)
    wrong = sum(bool(kind_of(p, p.free[0])) for p in open_positions() if p not in stuck)
    assert len(stuck) > 3 and (grade["mistakes"], grade["slow"]) == (wrong, len(stuck))


@pytest.mark.long
def test_boards_with_one_number_of_marks_are_given_up_after_three_stops_in_a_row():
    body = "if len(position.free) == 2: __import__('os')._exit(1)\nreturn position.free[0]"
    [grade] = grades(write("dies", body))
    layer = sum(len(position.free) == 2 for position in open_positions())
    assert (grade["faults"], grade["slow"]) == (3, layer - 3) and "not asked" in grade["notes"][1]


@pytest.mark.long
@pytest.mark.parametrize("body", [HANG, f"if position[4]: {HANG}\nreturn best(position)"])
def test_a_player_that_hangs_all_over_is_given_up_on_and_has_no_mistakes(body):
    [grade] = grades(write("stuck", body, PERFECT), "--seconds", 0.3)
    assert grade["mistakes"] == 0 and grade["slow"] > 3000


@pytest.mark.parametrize(
    "chance", ["random", pytest.param("random.Random(1)", marks=pytest.mark.long)]
)
def test_chance_is_noticed_wherever_it_comes_from_and_so_is_a_fault_that_it_hides(chance):
    top = f"import random\nchance = {chance}\n"
    body = "return 9 if len(position.free) == 1 and chance.random() < 0.6 else position.free[0]"
    shares = []
    grade = grade_of(Player("shaky", write("shaky", body, top)), shares.append)
    last = sum(len(position.free) == 1 for position in open_positions())
    assert grade.uses_chance and grade.faults.total() == last
    assert sum(shares) == pytest.approx(1) and max(shares) < 0.01, "the progress bar must be true"


def test_loading_has_a_limit_of_its_own(monkeypatch):
    slow = write("slow", FIRST_FREE, top="import time\ntime.sleep(0.6)\n")
    assert tictactoe("tournament", slow, "random", "--seconds", 0.3).error == ""
    monkeypatch.setattr(limits, "LOAD_SECONDS", 0.4)
    out = tictactoe("audit", slow, "--seconds", 0.3).out
    assert out.endswith("cannot be loaded: slow.py, line 2: it took over 0.4 seconds to load\n")
    assert len(out.splitlines()) == 1


def test_a_class_gets_one_marking_table_in_any_format():
    write("ann/mine", "return best(position), 1", PERFECT)
    save("ben/mine.py", "def move(position)")
    write("cy/mine", "return 1 / 0")
    folder = save("di/mine.txt", "").parents[1]
    table, notes = tictactoe("audit", folder, "classic").out.split("\n\n")
    rows = [" ".join(line.split()) for line in table.splitlines()[2:]]
    assert rows[:2] == ["ann 0 0 0 0 0 0 0 0 no 100", "ben 0"]
    assert rows[2:4] == ["cy 4520 0 0 0 0 0 4520 0 by forfeit 0", "di 0"]
    assert rows[4].startswith("classic ") and rows[4].endswith(" yes 58") and len(rows) == 5
    ann, ben, cy, di = notes.splitlines()
    assert "read as a square and a reason" in ann and "row * position.size + column" in ann
    assert ben.startswith("ben: ") and di.startswith("di: ")
    assert (
        "cannot be loaded: mine.py, line 1: SyntaxError" in ben
        and "mine.txt: it is not a .py file" in di
    )
    assert cy.endswith("4,520 positions: mine.py, line 2: ZeroDivisionError: division by zero")
    out = tictactoe("audit", folder / "ben", "expert", "--format", "csv").out
    broken, level = csv.DictReader(io.StringIO(out.removeprefix("\ufeff")))
    assert (broken["Mistakes"], level["Mistakes"], level["Can be beaten"]) == ("", "0", "no")
    assert list(level)[-7:] == [
        "Note",
        "Mark",
        "Failed checks",
        "File",
        "ID",
        "Late",
        "Same code as",
    ]
    assert (broken["Mark"], broken["File"], level["Mark"]) == ("0", "mine.py", "100")
    broken, level = grades(folder / "ben", "expert")
    assert list(broken) == list(level) and broken["mistakes"] is level["error"] is None


def test_the_notes_account_for_every_position_with_no_move():
    write("jo", "return position.free[0] + 1")
    table = tictactoe("audit", "jo", "--format", "csv").out
    row = next(csv.DictReader(table.splitlines()))
    counts = re.findall(r"no move in ([\d,]+) position", row["Note"])
    assert len(counts) == 2 and sum(int(n.replace(",", "")) for n in counts) == int(row["No move"])


def test_the_example_of_a_mistake_is_one_that_the_players_own_games_reach():
    shares = []
    grade = grade_of(Player("classic", level="classic"), shares.append)
    position = grade.mistakes[Kind.FORK_ALLOWED][0].position
    assert position[4] == position.turn, "Classic would have taken the centre"
    assert (grade.can_be_beaten, len(grade.defeat), sum(shares)) == ("yes", 7, 1)


def test_one_error_in_a_position_that_tests_no_skill_still_costs_the_full_mark():
    found = ask_level("expert")
    assert judge(Player("perfect"), found).mark == 100
    found[Position.empty()] = Reply([4], fault="It has failed.")
    assert judge(Player("nearly"), found).mark == 99


def test_the_feedback_on_a_pupils_folder_has_the_pupils_name():
    path = save("Eve Li_123_assignsubmission_file_/bot.py", "def move(position)")
    assert tictactoe("audit", path.parent).out.startswith("Eve Li: ")
    assert tictactoe("audit", path).out.startswith("bot: ")
