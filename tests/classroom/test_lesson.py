"""The lesson is followed from top to bottom, typing only what it shows."""

import doctest
import re
import shlex
from pathlib import Path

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
        elif language == "python":
            edit(instruction, block)
    assert Path("cup.xlsm").exists()


def test_the_tree_shows_what_the_lesson_says():
    typed = "".join(block for _, language, block in BLOCKS if language == "game")
    code, out, _ = tictactoe("play", "--in", "terminal", typed=typed)
    _, first, explored, pruned = out.split("Every score is for")
    assert code == 0
    assert "(X) takes the highest, +1" in first and "(O) takes the highest, -1" in explored
    assert "c1 brings a2 down to -1" in pruned and "≤ -1" in pruned
    assert re.findall(r"looks at (\d+)", pruned) == ["39", "15"]
    assert "Minimax looks at 39 positions, and at 15 with pruning." in LESSON
