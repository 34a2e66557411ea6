"""Gathers the games of the workbooks that a class hands in."""

import re
from collections import Counter
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp

from tictactoe.classroom.collecting.downloads import DownloadedFile, is_zip, list_download
from tictactoe.match import names
from tictactoe.match.records import Record
from tictactoe.printable import printable

ENDINGS = (".xlsm", ".xlsx", ".xls", ".xlsb", ".ods", ".zip")
"""Only the first two can be read. The teacher is told about the others, and about a damaged zip."""
PASSED_OVER = re.compile(r"~\$.*|\..*|.* \(backup \d+\)\.xls[mx]", re.IGNORECASE)

GamesByWorkbook = dict[str, list[Record]]
"""The games of each workbook, by its title."""


def titled(given: list[Path], temporary: Path) -> dict[str, DownloadedFile]:
    """Find the workbooks, and give each a title. Zips are unpacked into `temporary`."""
    found = {}
    for path in given:
        for file in _workbooks(path, Path(mkdtemp(dir=temporary))):
            full_title = printable(str(path / file.path if file.parts else path))
            found[file.source.resolve()] = file.path or printable(path.name), full_title, file
    times = Counter(title for title, _, _ in found.values())
    return {title if times[title] == 1 else full: file for title, full, file in found.values()}


def counted_once(books: GamesByWorkbook) -> tuple[GamesByWorkbook, list[str]]:
    """Drop each game that another workbook has too. Return what is left, and notes that say so."""
    kept: GamesByWorkbook = {}
    notes = []
    # The fullest file keeps its games, so a player's count is not split between two copies.
    for title in sorted(books, key=lambda title: (-len(books[title]), len(title))):
        own = books[title]
        for other in kept:
            shared = _shared(books[title], books[other]) & set(map(_identity, kept[other]))
            left = [record for record in own if _identity(record) not in shared]
            if dropped := len(own) - len(left):
                games = "1 game" if dropped == 1 else f"{dropped} games"
                notes.append(f"Counted once: {games} in both {other} and {title}.")
            own = left
        kept[title] = own
    return {title: kept[title] for title in books}, notes


def told_apart(record: Record, workbook: str) -> Record:
    """Add the workbook's title to a default name, since each workbook has its own Player 1."""
    defaults = {names.key(names.default(player)) for player in (1, 2)}
    one, two, winner = (
        f"{name} ({workbook})" if names.key(name) in defaults else name
        for name in (record.player1, record.player2, record.winner)
    )
    return record._replace(player1=one, player2=two, winner=winner)


def _workbooks(path: Path, temporary: Path) -> list[DownloadedFile]:
    if not (path.is_dir() or is_zip(path)):
        return [] if PASSED_OVER.fullmatch(path.name) else [DownloadedFile((), path)]
    files = [file for file in list_download(path, temporary) if not file.is_hidden]
    named = [file for file in files if file.path.lower().endswith(ENDINGS)]
    return [file for file in named if not PASSED_OVER.fullmatch(file.parts[-1])]


def _identity(record: Record) -> Record:
    """Return what two copies of a game share. A game that is not yet on Games has no number."""
    return record._replace(number=None)


def _shared(games: list[Record], others: list[Record]) -> set[Record]:
    """Return the games that are in both lists. Undated rows count only if the files are copies."""
    shared = set(map(_identity, games)) & set(map(_identity, others))
    are_copies = games == others or any(isinstance(record.date, datetime) for record in shared)
    return shared if are_copies else set()
