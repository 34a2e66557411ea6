"""Prints the figures of the parts named, or the usual ones. Exits 1 if one misses its target."""

import compileall
import sys
from importlib import import_module
from pathlib import Path

import tictactoe

USUAL = (
    *("solver", "coach", "ultimate", "click", "windows"),
    *("libreoffice", "tree_drawing", "records", "classroom", "formulas"),
)
LONG = ("class_tournament", "ultimate_match")
"""These run only when they are named."""
PARTS = (*USUAL, *LONG)

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part {unknown.pop()!r}. Choose from {', '.join(PARTS)}.")
compileall.compile_dir(Path(tictactoe.__file__).parent, quiet=1)  # As the Excel launcher does.
all_met = True
for name in sys.argv[1:] or USUAL:
    for figure in import_module(f"benchmarks.{name}").figures():
        print(figure, flush=True)
        all_met &= figure.is_met
sys.exit(not all_met)
