"""Reads a workbook from disk. A file that cannot be read is refused quickly, with the reason."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile

from tictactoe.xlsx.book import Book, StrictFile
from tictactoe.xlsx.cell_io import WorkbookError
from tictactoe.xlsx.package import TYPES, Package

MEGABYTE = 1_000_000
LARGEST, LARGEST_PART, LARGEST_UNPACKED = 50 * MEGABYTE, 100 * MEGABYTE, 500 * MEGABYTE
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
"""The first bytes of an encrypted workbook, and of an .xls file."""
TOO_BIG = "Delete some rows or sheets in Excel, or start a new workbook."
ANOTHER = "Open a backup, or name another file."


def read_book(path: Path, if_missing: str = "Check the name.") -> tuple[Book, bytes]:
    """Return any workbook file and its bytes, or raise WorkbookError."""
    try:
        if not (problem := _problem_with_file(path, if_missing)):
            content = path.read_bytes()
            problem = _problem_with_content(content)
    except OSError as error:
        advice = "Check its permissions." if isinstance(error, PermissionError) else ANOTHER
        raise WorkbookError(f"Cannot read {path}: {error.strerror}. {advice}") from None
    if problem:
        raise WorkbookError(f"{path} {problem}")
    with reporting_damage(path):
        return Book(content), content


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    """Turn any error from parsing the file into a WorkbookError, with the cause if it is known."""
    try:
        yield
    except WorkbookError:
        raise
    except StrictFile:
        advice = 'In Excel, use Save As and choose "Excel Macro-Enabled Workbook (*.xlsm)".'
        raise WorkbookError(f"{path} is in the format Strict Open XML. {advice}") from None
    except (BadZipFile, zlib.error, SyntaxError) as error:  # lxml raises a kind of SyntaxError.
        raise WorkbookError(f"{path} is damaged ({error}). {ANOTHER}") from None
    except Exception as error:  # The fault may be in the file, or in this program.
        raise WorkbookError(f"Cannot read {path}: {error!r}. {ANOTHER}") from error


def _problem_with_file(path: Path, if_missing: str) -> str:
    if path.name.startswith(("~$", ".~lock.")):
        return "only marks a workbook as open. Name the workbook itself."
    if not path.is_file():
        return f"{'is not a file' if path.exists() else 'does not exist'}. {if_missing}"
    return f"is over {LARGEST // MEGABYTE} MB. {TOO_BIG}" if path.stat().st_size > LARGEST else ""


def _problem_with_content(content: bytes) -> str:
    if content.startswith(COMPOUND_FILE):
        return "is encrypted, or an old .xls file. Save it as .xlsm with no password."
    try:
        package = Package(content)
    except (BadZipFile, NotImplementedError, ValueError):
        is_zip = content.startswith(b"PK")
        return f"is {'truncated or damaged' if is_zip else 'not an Excel workbook'}. {ANOTHER}"
    if "mimetype" in package:
        return "is an OpenDocument (.ods) file. Save it as .xlsm, and name that."
    if TYPES not in package:
        return f"is not an Excel workbook. {ANOTHER}"
    sizes = package.unpacked_sizes()
    if sum(sizes) > LARGEST_UNPACKED:
        return f"unpacks to over {LARGEST_UNPACKED // MEGABYTE} MB. {TOO_BIG}"
    if max(sizes, default=0) > LARGEST_PART:
        return f"has a sheet of over {LARGEST_PART // MEGABYTE} MB. {TOO_BIG}"
    return ""
