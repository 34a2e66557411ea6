"""The lesson is followed from top to bottom, typing only what it shows."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.commands import tictactoe
from tictactoe.classroom.players import own_folder

LESSON = (Path(__file__).parents[2] / "docs/lesson.md").read_text("utf-8")


def run(session):
    for command, shown in re.findall(r"^\$ tictactoe (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
        code, out, error = tictactoe(*shlex.split(command))
        assert (code, error) == (0, "")
        assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), out


def edit(instruction, code):
    name, what = re.search(r"In `(.*?)`, replace (everything|the function)", instruction).groups()
    path = own_folder() / name
    text = path.read_text("utf-8")
    kept = "" if what == "everything" else text[: text.index("def move")]
    path.write_text(kept + code, "utf-8")


@pytest.mark.long
def test_each_step_of_the_lesson_gives_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for words, language, block in re.findall(r"(.*?)```(\S+)\n(.*?)```", LESSON, re.DOTALL):
        if language == "shell-session":
            run(block)
        elif language == "python":
            edit(words, block)
    assert Path("cup.xlsm").exists()
