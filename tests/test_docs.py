"""The manual's examples are run, and its links are followed."""

import doctest
import inspect
import re
import shlex
import shutil
import subprocess
import sys
from operator import attrgetter
from pathlib import Path

import pytest

import tictactoe as tictactoe_package
from tests.commands import tictactoe
from tictactoe import events
from tictactoe.builder import vba
from tictactoe.hosts import headless

TOP = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in (*TOP.glob("*.md"), *TOP.glob("docs/*.md"))}


def found(language):
    pattern = rf"```{language}\n(.*?)```"
    return [b for _, text in sorted(PAGES.items()) for b in re.findall(pattern, text, re.DOTALL)]


def blocks(language):
    assert found(language)
    return pytest.mark.parametrize("block", found(language), ids=range(len(found(language))))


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


@pytest.mark.long
def test_the_recipes_work_in_a_copy_of_the_package(tmp_path):
    package = shutil.copytree(Path(events.__file__).parent, tmp_path / "tictactoe")
    shutil.copytree(vba.STUBS, package / "vba_stubs", dirs_exist_ok=True)
    for change in "".join(found("diff")).split("+++ ")[1:]:
        name, *lines = change.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        file = package / name.strip()
        source = file.read_text("utf-8") if old else ""
        assert old in source
        file.write_text(source.replace(old, new, 1), "utf-8")
    older = shutil.copy(TOP / "tests/storage/format5.xlsm", tmp_path / "older.xlsm")
    script = tmp_path / "with_the_recipes.py"
    script.write_text(WITH_THE_RECIPES, "utf-8")
    subprocess.run([sys.executable, script, older], check=True, cwd=tmp_path)


WITH_THE_RECIPES = """
import sys
from tictactoe.hosts.headless import Workbook
book = Workbook(sys.argv[1])
book.pick("Colour", "Slate")
book.pick("Board", "10x10")
book.press("New game")
book.press("Cheer")
assert "btnCheerOn" in book.read("PlayShow")
assert book.read("Status") == "Go on!" and book.read("Hello").startswith("Hello, Zo")
for square in "a1 a2 b1 b2".split():
    book.click(square)
book.press("Tree")
book.click("c1")
assert list(book.games().rows.values())[-1][-1] == "home" and len(book.messages) == 2, book.messages
book.pick("Opponent", "Computer")
book.pick("Level", "Cautious")
book.press("New game")
book.click("a1")
assert book.read("Status").startswith("I took the centre")
assert book.read("About") == "Blocks, and never attacks."

for line in ("opponent two players", "board misère", "who starts player 1", "new game", "values"):
    book.type("Command", line)
results = [book.read(f"lblSquare{square}").split()[0] for square in range(9)]
assert results == [*["loses"] * 4, "draw", *["loses"] * 4], results
for line in ("a1", "a2", "b1", "b2", "hint"):
    book.type("Command", line)
assert book.match.hint != 2 and "completes" not in book.read("Status"), book.read("Status")
book.press("Tree")
book.click("c1")
record = list(book.games().rows.values())[-1]
assert (record.board, record.winner) == ("Misère", record.player2), record
assert book.read("Banner") == f"{record.player2} WINS !!!"
book.pick("Opponent", "Puzzle")
book.press("Play again")
while not book.read("Banner"):
    book.press("Hint")
    book.click(book.match.hint)
assert book.read("Banner") == "SOLVED !!!" and "went wrong" not in str(book.messages), book.messages
"""


def test_every_link_leads_somewhere():
    links = [
        p.parent / link.partition("#")[0]
        for p, text in PAGES.items()
        for link in re.findall(r"]\((.*?)\)", text)
    ]
    assert links and [link for link in links if not link.exists()] == []


def test_every_link_to_a_section_names_one_of_its_pages_headings():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8").lower(), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]

    links = [
        (page.parent / file if file else page, anchor)
        for page, text in PAGES.items()
        for file, anchor in re.findall(r"]\(([^)#]*)#(.*?)\)", text)
    ]
    assert links and [(page, anchor) for page, anchor in links if anchor not in anchors(page)] == []


def documented_calls():
    """Each `name(arguments)` in the first column of a table in api.md."""
    first_cells = re.findall(r"^\| (.*?) \|", PAGES[TOP / "docs/api.md"], re.MULTILINE)
    return re.findall(r"`\.?([\w.]+)\((.*?)\)`", " ".join(first_cells))


@pytest.mark.parametrize(("name", "arguments"), documented_calls())
def test_each_documented_signature_is_the_real_one(name, arguments):
    owners = (tictactoe_package, tictactoe_package.start("3x3"), headless, headless.Workbook)
    owner = next(owner for owner in owners if hasattr(owner, name.partition(".")[0]))
    real = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(attrgetter(name)(owner)).parameters.values()
        if parameter.name != "self"
    ]
    assert arguments.replace('"', "'") == ", ".join(map(str, real))
