"""Reads the names of pupils' files and folders, and makes names that are safe to show and save."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import PurePosixPath
from string import digits

from tictactoe.game.levels import LEVELS

RESERVED = (*LEVELS, "computer", "draw")
"""The names that have a meaning of their own on the Games sheet."""

OLDER_WORDS = {"old", "older", "backup", "bak", "draft", "original", "starter", "template"}
NEWER_WORDS = {"new", "newer", "final", "latest", "fixed", "updated"}
COMMON_WORDS = {
    *OLDER_WORDS,
    *NEWER_WORDS,
    *re.findall(
        r"\w+",
        """
        tictactoe tic tac toe ttt game play player bot agent ai minimax alphabeta alpha beta search
        my mine main solution attempt try copy of v version untitled notebook runner helper utils
        src source code python lib test tests data docs doc images img pictures assets fonts
        work homework hw assignment project exercise lab week cs class period hand in
        submission submissions download downloads archive files feedback marks
        readme notes instructions rubric report screenshot screen shot image photo at am pm
        """,
    ),
}
"""Words that anyone may use in a file's name, so they do not say whose file it is."""

COPY_NUMBER = re.compile(r" ?\((\d+)\)(?=\.\w+$)")
"""What a browser or Google Drive adds to a name that is taken, as in "tictactoe (1).py"."""
LATIN_1 = {0xDC00 + byte: byte for byte in range(0xA0, 0x100)}
"""Python reads each byte of a file's name that is not UTF-8 as one of these surrogates."""
DIRECTION_MARKS = r"[\u202a-\u202e\u2066-\u2069]"
WINDOWS_DEVICE = r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))"


def _words_in(name: str) -> list[str]:
    """Split a name such as "myBot_v2" into lower-case words: my, bot and v2."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+", spaced.casefold())


def has_any_word(name: str, words: set[str]) -> bool:
    """Whether one of the words is in the name, with or without a number after it."""
    return any(word.rstrip(digits) in words for word in _words_in(name))


def personal_words(name: str) -> frozenset[str]:
    """Return the words of a name that may say whose it is. "tictactoe_v2 (1)" has none."""
    if not any(character.isalpha() for character in name):
        return frozenset([name])  # It may be a pupil's number.
    words = (word for word in _words_in(name) if not word.isdigit())
    return frozenset(word for word in words if not has_any_word(word, COMMON_WORDS))


def copy_number(file_name: str) -> int:
    """Return 2 for "bot (2).py", and 0 for a name that has no such number."""
    found = COPY_NUMBER.search(file_name)
    return int(found[1]) if found else 0


def name_from_file(file_name: str) -> str:
    stem = PurePosixPath(file_name).stem
    return file_name if stem.strip().casefold() in RESERVED else stem


def name_from_folder(folder_name: str) -> str:
    name = re.sub(r"(?i)\.zip$", "", folder_name)
    return f"{name}/" if name.strip().casefold() in RESERVED else name


def printable(text: str) -> str:
    """Replace the characters that a terminal or a workbook cannot take, such as lone surrogates."""
    if text.isprintable():
        return text
    text = re.sub(DIRECTION_MARKS, "", re.sub(r"\s", " ", text.translate(LATIN_1)))
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text)


def one_line(text: str) -> str:
    """Make text printable, with single spaces between its words."""
    return " ".join(printable(text).split())


def safe_file_name(name: str) -> str:
    """Return a name that Windows, macOS and Linux all take as the name of one file."""
    name = re.sub(r'[<>:"/\\|?*]', "_", name).rstrip(" .")
    return re.sub(WINDOWS_DEVICE, "_", name) or "_"


def comparable(name: str) -> str:
    """Return the same text for names that a reader or a workbook would take for one name."""
    return unicodedata.normalize("NFC", one_line(name)).casefold()


def numbered(names: Iterable[str]) -> Iterator[str]:
    """Tell equal names apart: a second "expert" becomes "expert 2"."""
    taken = set()
    for name in names:
        unique, numbers = name, count(2)
        while comparable(unique) in taken:
            unique = f"{name} {next(numbers)}"
        taken.add(comparable(unique))
        yield unique
