"""Code that only makes a click faster must never make it fail."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from tictactoe import python_process


def test_the_wrapper_is_compiled_and_a_module_with_no_file_is_ignored(tmp_path, monkeypatch):
    (source := tmp_path / "wrapper.py").write_text("")
    for name, file in {"folder": None, "wrapper": str(source)}.items():
        monkeypatch.setitem(sys.modules, f"win32com.gen_py.{name}", SimpleNamespace(__file__=file))
    monkeypatch.setitem(sys.modules, "win32com.gen_py.made_up", SimpleNamespace())
    python_process.compile_excel_wrapper()
    assert list(tmp_path.glob("__pycache__/wrapper.*.pyc"))


@pytest.mark.parametrize(("comment", "is_on"), [("", True), ("tictactoe.events.handle(", False)])
def test_only_a_python_that_lasts_for_one_click_collects_no_garbage(comment, is_on):
    code = f"import gc, tictactoe.events; print(gc.isenabled())  # {comment}"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == f"{is_on}\n"


def test_a_resident_python_answers_while_its_package_is_being_replaced(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, python_process.WINDOWS_ENGINE, SimpleNamespace(BOOK_CALLER=1))
    monkeypatch.setattr(python_process, "PACKAGE", tmp_path / "gone")
    assert not python_process.is_outdated()
