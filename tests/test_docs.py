"""The manual's examples are run, and its links are followed."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.commands import tictactoe
from tictactoe.game import levels
from tictactoe.workbook.layout import palette

TOP = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in (TOP / "README.md", *TOP.glob("docs/*.md"))}


def blocks(language):
    pattern = rf"```{language}\n(.*?)```"
    found = [b for _, text in sorted(PAGES.items()) for b in re.findall(pattern, text, re.DOTALL)]
    assert found
    return pytest.mark.parametrize("block", found, ids=range(len(found)))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@blocks("pycon")
def test_the_python_examples_give_what_they_show(block):
    example = doctest.DocTestParser().get_doctest(block, {}, "manual", None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


@blocks("console")
def test_the_commands_print_what_they_show(block):
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
        words = shlex.split(command)
        typed = words[1].replace(r"\n", "\n") if words[0] == "printf" else ""
        code, out, _ = tictactoe(*words[words.index("tictactoe") + 1 :], typed=typed)
        assert code == 0 and doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS)


@blocks("python")
def test_the_lines_that_add_a_colour_or_a_level_are_like_those_already_there(block):
    [added] = eval(f"{{{block}}}", vars(palette) | vars(levels)).values()
    assert isinstance(added, palette.Theme) or {type(rule) for rule in added} == {levels.Rule}


def test_every_link_leads_somewhere():
    links = [
        p.parent / link.partition("#")[0]
        for p, text in PAGES.items()
        for link in re.findall(r"]\((.*?)\)", text)
    ]
    assert links and [link for link in links if not link.exists()] == []
