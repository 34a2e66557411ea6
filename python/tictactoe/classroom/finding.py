"""Finds the players in a folder of handed-in work, by reading the files and not by running them."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tictactoe.game.levels import LEVELS

TAKEN = (*LEVELS, "computer", "draw")
"""The names that have a meaning of their own on Games."""
CS50_FILE = "tictactoe.py"
DEEPEST = 4
"""How many folders deep a pupil's work may lie."""
MOODLE_ENDING = r"_\d+_assignsubmission_file_?$"


class Source(NamedTuple):
    """What a file's text shows. Patterns read it, since it may have a syntax error."""

    path: Path
    text: str
    has_move: bool
    has_minimax: bool
    imports: set[str]

    @classmethod
    def read(cls, path: Path) -> "Source":
        text = ""
        with suppress(OSError):  # Loading it will say what is wrong.
            text = as_utf8(path.read_bytes()).decode("utf-8-sig", "replace")
        move = re.search(r"(?m)^(def +move\b|move *=|from .* import .*\bmove\b)", text)
        minimax = re.search(r"(?m)^def +minimax\b", text) or path.name.lower() == CS50_FILE
        listed = re.findall(r"(?m)^[ \t]*(?:from +([\w.]+)|import +([\w., ]+))", text)
        imports = {name for pair in listed for name in re.findall(r"\w+", " ".join(pair))}
        if move:
            imports.discard("tictactoe")  # To such a file, that is this package.
        return cls(path, text, bool(move), bool(minimax), imports - {path.stem})

    @property
    def can_play(self) -> bool:
        return self.has_move or self.has_minimax


def as_utf8(source: bytes) -> bytes:
    """Python refuses UTF-16, which is what PowerShell's > writes."""
    is_utf16 = source.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    return source.decode("utf-16", "replace").encode() if is_utf16 else source


def in_folder(folder: Path) -> dict[str, Path]:
    """Each player by its name, in order: the folder's own files, and a folder for each pupil.

    A pupil who has handed in no player has their folder in place of a file.
    """
    sources = [Source.read(path) for path in _listed(folder) if _is_python(path)]
    found = {name_of(source.path): source.path for source in _loose_players(sources)}
    packages = {name for source in sources for name in source.imports}
    is_all_pupils = not found
    for pupil in _listed(folder):
        if pupil.is_dir() and pupil.name not in packages:
            for name, path in _pupils_players(pupil, is_all_pupils):
                is_taken = name in found  # As when two pupils have one name.
                found[path.relative_to(folder).as_posix() if is_taken else name] = path
    return dict(sorted(found.items(), key=lambda pair: pair[0].casefold()))


def not_python(folder: Path) -> list[Path]:
    """What it holds that is no player, and has no Python or workbook in it, such as gus.py.txt."""

    def is_known(path: Path) -> bool:
        files = files_under(path, DEEPEST) if path.is_dir() else [path]
        return any(file.suffix.lower() in (".py", ".xlsm") for file in files)

    players = in_folder(folder).values()
    return [path for path in _listed(folder) if path not in players and not is_known(path)]


def name_of(path: Path) -> str:
    """Name a player after its file or its folder."""
    if path.is_dir():
        name = re.sub(MOODLE_ENDING, "", path.name)
        return f"{name}/" if name.casefold() in TAKEN else name
    return path.name if path.stem.casefold() in TAKEN else path.stem


def files_under(folder: Path, depth: int) -> Iterator[Path]:
    for path in _listed(folder):
        if not path.is_dir():
            yield path
        elif depth > 1:
            yield from files_under(path, depth - 1)


def _loose_players(sources: list[Source]) -> list[Source]:
    """Leave out helpers and runners. Any other file counts, so that a broken one is told of."""
    able = [source for source in sources if source.can_play]
    players = [source for source in able if source.has_move or not _is_imported(source, able)]
    for source in sources:
        if not (source.can_play or _is_imported(source, sources) or _is_runner(source, able)):
            players.append(source)
    return players


def _is_runner(source: Source, able: list[Source]) -> bool:
    """Whether it imports a player, and does not take over its move function by "import *"."""
    used = [other for other in able if other.path.stem in source.imports]
    stars = [f"from {other.path.stem} import *" for other in used if other.has_move]
    return bool(used) and not any(star in source.text for star in stars)


def _pupils_players(folder: Path, must_have_one: bool) -> list[tuple[str, Path]]:
    """Usually there is one. If several files could be meant, each is named after its path."""
    sources = [Source.read(path) for path in files_under(folder, DEEPEST) if _is_python(path)]
    able = [source for source in sources if source.can_play]
    paths = [source.path for source in able if not _is_imported(source, able)]
    paths = paths or [source.path for source in able]  # They import each other.
    paths = [path for path in paths if path.name.lower() == CS50_FILE] or paths
    name = name_of(folder)
    if len(paths) > 1:
        return [(f"{name}/{p.relative_to(folder).with_suffix('').as_posix()}", p) for p in paths]
    if paths:
        return [(name, paths[0])]
    if len(sources) == 1:
        return [(name, sources[0].path)]  # Loading it will say what it lacks.
    return [(name, folder)] if sources or must_have_one else []


def _is_imported(source: Source, importers: list[Source]) -> bool:
    return any(source.path.stem in other.imports for other in importers)


def _listed(folder: Path) -> list[Path]:
    """What a folder holds, but for hidden things, caches, and all of a virtual environment."""
    with suppress(OSError):
        if not (folder / "pyvenv.cfg").exists():
            return sorted(path for path in folder.iterdir() if not _is_hidden(path))
    return []


def _is_hidden(path: Path) -> bool:
    """A workbook may start with an underscore. A folder or a module that does is no player."""
    is_private = path.name.startswith("_") and (path.is_dir() or _is_python(path))
    return is_private or path.name.startswith(".")


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()
