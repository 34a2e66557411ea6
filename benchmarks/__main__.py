"""Prints the figures of the parts that are named, or of all. Exits 1 if one misses its target."""

import compileall
import sys
from pathlib import Path

import tictactoe
from benchmarks import click, coach, libreoffice, records, solver, windows

PARTS = {
    part.__name__.split(".")[1]: part
    for part in (solver, coach, click, windows, libreoffice, records)
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part {unknown.pop()!r}. Choose from {', '.join(PARTS)}.")
compileall.compile_dir(Path(tictactoe.__file__).parent, quiet=1)  # As the Excel launcher does.
all_met = True
for name in sys.argv[1:] or PARTS:
    for figure in PARTS[name].figures():
        print(figure, flush=True)
        all_met &= figure.is_met
sys.exit(not all_met)
