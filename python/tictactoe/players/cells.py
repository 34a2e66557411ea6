"""Reads a pupil's file as cells of Python. A script is one cell, and a notebook has several."""

import ast
import json
import re
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

WRITEFILE = re.compile(r"%%(?:writefile|file) +(?P<append>-a +|--append +)?(?P<name>.+)\n?")
MAGICS = {
    r"%time +(.*)": r"\1\2",
    r"%run +(?:-i +)?(\w+)(?:\.py)? *$": r"\1from \2 import *",
    r"(?:\w+ *= *)?(?:%|!(?!=)).*": r"\1pass",
    r"(?:\?+[\w.]+|[\w.]+\?+) *$": r"\1pass",
}
"""Jupyter's own lines, and the Python that replaces each. The first group is the indent."""


class Cell(NamedTuple):
    place: str
    """The file's path, with the cell's number if the file is a notebook."""
    text: str
    written_to: str = ""
    """The file that %%writefile names. The text is then written there, and is not run."""
    appends: bool = False

    def parse(self) -> ast.Module:
        """Parse the cell. Jupyter's own lines are replaced only if it is not plain Python."""
        text = self.text
        if not self.place.lower().endswith(".py"):
            with suppress(SyntaxError):
                return ast.parse(text, self.place)
            text = dedent(text)
            for magic, python in MAGICS.items():
                text = re.sub(rf"(?m)^([ \t]*){magic}", python, text)
        return ast.parse(text, self.place)


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def read_cells(path: Path) -> list[Cell]:
    """Return the file's cells of Python. Raises OSError, SyntaxError or ValueError."""
    if not is_notebook(path):
        return [Cell(str(path), decode_source(path.read_bytes()))]
    try:
        cells = enumerate(json.loads(path.read_bytes())["cells"], 1)
        texts = {n: "".join(cell["source"]) for n, cell in cells if cell["cell_type"] == "code"}
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ValueError(f"it cannot be read as a Jupyter notebook ({error})") from None
    found = []
    for number, text in texts.items():
        place, command = f"{path}, cell {number}", text.lstrip()
        if magic := WRITEFILE.match(command):
            name = magic["name"].strip().strip("'\"")
            found.append(Cell(place, command[magic.end() :], name, bool(magic["append"])))
        elif not re.match(r"%%(?!time\b|capture\b)", command):  # Such as %%bash.
            found.append(Cell(place, text))
    return found
