"""The teacher's page is followed with a small class."""

import re
from pathlib import Path

import pytest

from tests.classroom.classes import WEAK, zipped
from tests.classroom.pupils import found_in
from tests.commands import tictactoe
from tictactoe.classroom.collecting.platforms import PLATFORMS

PAGE = (Path(__file__).parents[2] / "docs/teaching.md").read_text("utf-8")


@pytest.mark.long
def test_each_command_works(played, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ann.py").write_text(WEAK)
    Path("submissions.zip").write_bytes(zipped({"ann.py": WEAK, "ben.py": WEAK}))
    Path("workbooks.zip").write_bytes(zipped({"ann.xlsm": played.read_bytes()}))
    commands = re.findall(r"^tictactoe (.*)", PAGE, re.MULTILINE)
    assert len(commands) == 6
    commands.append("tournament submissions.zip --board ultimate --games 1 --seed 1 --seconds 5")
    for command in commands:
        code, out, _ = tictactoe(*command.split())
        assert code == 0 and "ann" in out, command
    assert Path("marks/gradebook.xlsx").exists() and Path("marks/feedback/ann.html").exists()


@pytest.mark.parametrize("platform", [platform.name for platform in PLATFORMS])
def test_each_platform_is_recognised_from_its_example(platform, tmp_path):
    [path] = re.findall(rf"^\| {platform} \| `(.*?)`", PAGE, re.MULTILINE)
    files = {path: WEAK}
    if platform == "GitHub Classroom":
        files |= {f"minimax-{user}/.git/HEAD": "" for user in ("annames", "ben")}
        files["minimax-ben/tictactoe.py"] = WEAK
    (tmp_path / "class.zip").write_bytes(zipped(files))
    players, _, [message] = found_in(tmp_path / "class.zip")
    assert message.endswith(f"It is from {platform}.") and players[0].origin == path
