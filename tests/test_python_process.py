"""Code that only makes a click faster must never make it fail."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from tictactoe import python_process


def import_events_with_wrapper(attributes):
    """Import `events` in a new Python, beside a module that looks like pywin32's wrapper."""
    code = (
        "import sys, types;"
        f"sys.modules['win32com.gen_py.x'] = types.SimpleNamespace(**{attributes!r});"
        "import tictactoe.events"
    )
    return subprocess.run([sys.executable, "-B", "-c", code], capture_output=True, text=True)


def test_the_wrapper_is_compiled_though_the_module_does_not_name_its_bytecode(tmp_path):
    (source := tmp_path / "wrapper.py").write_text("")
    done = import_events_with_wrapper({"__file__": str(source)})
    assert (done.returncode, done.stderr) == (0, "")
    assert list(tmp_path.glob("__pycache__/wrapper.*.pyc"))


@pytest.mark.parametrize("attributes", [{}, {"__file__": 7}], ids=["no file", "not a path"])
def test_a_wrapper_that_cannot_be_compiled_is_ignored(attributes):
    done = import_events_with_wrapper(attributes)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_resident_python_answers_while_its_package_is_being_replaced(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, python_process.WINDOWS_ENGINE, SimpleNamespace(BOOK_CALLER=1))
    monkeypatch.setattr(python_process, "PACKAGE", tmp_path / "gone")
    assert not python_process.is_outdated()
