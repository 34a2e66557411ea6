import compileall
import gc
import os
import shutil
from pathlib import Path

import pytest
from openpyxl.worksheet.merge import MergedCellRange

import tictactoe
from harness.workbooks import play_some_games, two_players
from tictactoe.hosts.excel import launch
from tictactoe.hosts.headless import Workbook

IN_EXCEL = Path(__file__).with_name("excel")


def pytest_addoption(parser):
    parser.addoption("--excel", action="store_true", help="Test the game in real Excel.")


def pytest_ignore_collect(collection_path, config):
    return (collection_path == IN_EXCEL and not config.option.excel) or None


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """The whole suite runs on several cores. A few named tests start sooner on one."""
    if config.option.excel:
        if not launch.find():
            print("Excel was not found on this computer, so nothing was tested.")
            return pytest.ExitCode.NO_TESTS_COLLECTED
        config.args = config.option.file_or_dir = [str(IN_EXCEL)]
    is_whole = not config.option.file_or_dir and not hasattr(config, "workerinput")
    if is_whole and getattr(config.option, "numprocesses", 0) is None:
        # The extra worker uses the time in which another waits for LibreOffice.
        config.option.numprocesses, config.option.dist = min(os.cpu_count() + 1, 6), "worksteal"
    return None


def pytest_sessionstart():
    """Many tests start a Python that writes no bytecode, and would compile the package again."""
    compileall.compile_dir(Path(tictactoe.__file__).parent, quiet=1)


def pytest_collection_finish():
    """Each workbook is thousands of objects, and collecting them often doubles the run."""
    gc.freeze()
    gc.set_threshold(50_000)
    # openpyxl spends a third of each load on the borders inside merged cells, which nobody sees.
    MergedCellRange.format = lambda merged: None


@pytest.fixture(autouse=True)
def never_the_players_own_workbook(tmp_path, monkeypatch):
    own = tmp_path.with_name(f"{tmp_path.name} data")
    monkeypatch.setattr("tictactoe.storage.workbook_file.user_data_path", lambda *_, **__: own)
    monkeypatch.setenv("TICTACTOE_PLAYERS", str(tmp_path / "players"))
    monkeypatch.setenv("TICTACTOE_WORKBOOK", str(tmp_path / "default.xlsm"))


@pytest.fixture(scope="session")
def new_file(tmp_path_factory):
    return Workbook(tmp_path_factory.mktemp("new") / "new.xlsm").path


@pytest.fixture(scope="session")
def played_file(tmp_path_factory):
    with Workbook(tmp_path_factory.mktemp("played") / "played.xlsm") as book:
        play_some_games(book)
    return book.path


@pytest.fixture
def path(new_file, tmp_path):
    return shutil.copy(new_file, tmp_path / "game.xlsm")


@pytest.fixture
def played(played_file, tmp_path):
    return shutil.copy(played_file, tmp_path / "played.xlsm")


@pytest.fixture
def book(path):
    return Workbook(path, seed=1)


@pytest.fixture
def pair(book):
    return two_players(book)
