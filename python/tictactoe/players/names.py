"""Makes players' names that are safe to show, and that differ from each other."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, takewhile
from pathlib import PurePosixPath

from tictactoe.game.levels import LEVELS
from tictactoe.printable import one_line

RESERVED = (*LEVELS, "computer", "draw")
"""The names that have a meaning of their own on the Games sheet."""


def name_from_file(file_name: str) -> str:
    stem = PurePosixPath(file_name).stem
    return file_name if stem.strip().casefold() in RESERVED else stem


def name_from_folder(folder_name: str) -> str:
    name = re.sub(r"(?i)\.zip$", "", folder_name)
    return f"{name}/" if name.strip().casefold() in RESERVED else name


def comparable(name: str) -> str:
    """Return the same text for names that a reader or a workbook would take for one name."""
    return unicodedata.normalize("NFC", one_line(name)).casefold()


def numbered(names: Iterable[str]) -> Iterator[str]:
    """Tell equal names apart: a second "expert" becomes "expert 2". Nobody is called "Draw"."""
    taken = {"computer", "draw"}
    for name in names:
        unique, numbers = name, count(2)
        while comparable(unique) in taken:
            unique = f"{name} {next(numbers)}"
        taken.add(comparable(unique))
        yield unique


def shared_length(sequences: Sequence[Sequence[str]]) -> int:
    """Count the first items that all the sequences share, such as the folders of several paths."""
    columns = zip(*sequences, strict=False)
    return len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
