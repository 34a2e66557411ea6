"""The lesson is followed from top to bottom, typing only what it shows."""

import doctest
import json
import re
import shlex
from pathlib import Path
from unittest import mock

import pytest

from tests.commands import tictactoe
from tictactoe.players.folder import own_folder

LESSON = (Path(__file__).parents[2] / "docs/lesson.md").read_text("utf-8")
BLOCKS = re.findall(r"(.*?)```(\S+)\n(.*?)```", LESSON, re.DOTALL)


def run(session):
    for command, shown in re.findall(r"^\$ tictactoe (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
        code, out, error = tictactoe(*shlex.split(command))
        assert (code, error) == (0, "")
        assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), out


def edit(instruction, code):
    """Change a player's file as the paragraph before the code says."""
    paragraph = " ".join(instruction.strip().split("\n\n")[-1].split())
    name, action = re.search(r"In `(\w+\.py)`, (.*)", paragraph).groups()
    path = own_folder() / name
    text = path.read_text("utf-8")
    if action.startswith("replace everything"):
        text = code
    elif action.startswith("replace the function `move`"):
        text = text[: text.index("def move")] + code
    elif "at the top" in action:
        text = code + text
    else:
        for line in re.findall(r"above `(.*?)`", action):
            text, count = re.subn(rf"^(?= *{line})", code, text, flags=re.MULTILINE)
            assert count == 1
    path.write_text(text, "utf-8")


@pytest.mark.long
def test_each_step_of_the_lesson_gives_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for instruction, language, block in BLOCKS:
        if language == "shell-session":
            run(block)
        elif language == "sh":
            with mock.patch("tictactoe.players.limits.MOVE_SECONDS", 0.5):  # For a fast computer.
                assert "it took over" in tictactoe(*block.split()[1:]).error
        elif language == "python":
            edit(instruction, block)
    assert json.loads(tictactoe("audit", "deep", "--json").out)[0]["mark"] == 100
    [question] = re.findall(r"Run `tictactoe (tournament .*?)`", LESSON)
    assert tictactoe(*question.split()).out.endswith("Unbeaten: expert, perfect\n")
    assert "mine is X, and deep is O" in play("cup.xlsm", "games", "review")
    assert "I like the centre." in play(
        "game.xlsm", "opponent computer", "level mine", "new game", "a1"
    )


def play(workbook, *lines):
    assert all(f"`{line}`" in LESSON or line == "a1" for line in lines)
    code, out, _ = tictactoe("play", workbook, "--in", "terminal", typed="\n".join(lines))
    assert code == 0 and "is not a square from" not in out
    return out


def test_the_python_sessions_give_what_they_show():
    sessions = "\n".join(block for _, language, block in BLOCKS if language == "pycon")
    example = doctest.DocTestParser().get_doctest(sessions, {}, "lesson", None, 0)
    assert doctest.DocTestRunner().run(example) == (0, sessions.count(">>> "))


@pytest.mark.long
def test_the_game_takes_each_line_that_the_text_says_to_type(tmp_path):
    lines = "level beginner", "b2", "level expert", "who starts player 1", "new game", "values"
    assert "draw" in play(tmp_path / "a.xlsm", *lines)
    [position] = re.findall(r"`(position [XO./]+)`", LESSON)
    assert "is a safe move" in play(tmp_path / "c.xlsm", position, "hint", "values", "tree")
    assert "small board" in play(tmp_path / "b.xlsm", "board ultimate", "new game", "rules", "quit")


def test_the_tree_shows_what_the_lesson_says():
    typed = "".join(block for _, language, block in BLOCKS if language == "game")
    code, out, _ = tictactoe("play", "--in", "terminal", typed=typed)
    _, first, explored, pruned = out.split("Every score is for")
    assert code == 0
    assert "(X) takes the highest, +1" in first and "(O) takes the highest, -1" in explored
    assert "c1 brings a2 down to -1" in pruned and "≤ -1" in pruned
    assert re.findall(r"looks at (\d+)", pruned) == ["39", "15"]
    assert "Minimax looks at 39 positions, and at 15 with pruning." in LESSON
