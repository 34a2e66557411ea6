"""Builds the VBA project from our modules and two of xlwings', so that no add-in is needed."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from pyopenvba import ExcelFile, VBAModuleKind

from tictactoe.builder.controls import MOST_LINES
from tictactoe.builder.templates import TEMPLATES
from tictactoe.match.event import Event
from tictactoe.workbook.input.decode import TABS
from tictactoe.workbook.layout.sheets import SHEET_NAMES, VISIBLE
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import WorkbookError

PART = "xl/vbaProject.bin"
RELATION = "http://schemas.microsoft.com/office/2006/relationships/vbaProject"
WORKBOOK_CODE_NAME = "ThisWorkbook"
CODE_NAMES = {name: f"{name.title().replace('.', '')}Sheet" for name in SHEET_NAMES}

# A wheel holds a copy of the stubs; a checkout has them at its top.
_PACKAGE = Path(__file__).parents[1]
STUBS = _PACKAGE / "vba_stubs"
if not STUBS.is_dir():
    STUBS = _PACKAGE.parents[1] / "vba_stubs"


@cache
def sources() -> dict[str, str]:
    """Return each module's source by its file name. xlwings' are found without importing it."""
    folder = Path(str(distribution("xlwings").locate_file("xlwings")))
    paths = sorted(STUBS.glob("*.[bc][al]s"), key=lambda path: path.name)
    paths += [folder / "xlwings.bas", folder / "addin" / "Dictionary.cls"]
    texts = {path.name: path.read_text(encoding="utf-8") for path in paths}
    macros = TEMPLATES.get_template(name := "ButtonMacros.bas")
    texts[name] = macros.render(events=Event, sheets=VISIBLE, tabs=TABS, lines=MOST_LINES)
    return {name: text.replace("\n", "\r\n") for name, text in texts.items()}


@cache
def project(bare: bytes, theirs: bytes = b"", retired: frozenset[str] = frozenset()) -> bytes:
    """Return our VBA project, or the player's project, `theirs`, with our modules put into it.

    The `retired` modules are removed from theirs. pyOpenVBA works only on a whole workbook, so
    `bare` is an empty one for it to use.
    """
    book = Book(bare)
    if theirs:
        install(book, theirs)
    with opened(book) as (file, path):
        modules = file.vba_project() if theirs else file.add_vba_project()
        for name in retired & set(file.module_names()):
            modules.delete_module(name)
        for file_name, source in sources().items():
            name, suffix = file_name.split(".")
            if name in file.module_names():
                file.set_module(name, source)
            else:
                kind = VBAModuleKind.standard if suffix == "bas" else VBAModuleKind.other
                modules.add_module(name, source, kind=kind)
        file.save()
        return ZipFile(io.BytesIO(path.read_bytes())).read(PART)


def install(book: Book, content: bytes) -> None:
    """Replace the workbook's VBA project. Any signature is removed, since it would be invalid."""
    book.package.remove_kinds(book.part, "vbaProject")
    book.package.add(book.part, RELATION, PART, content, "application/vnd.ms-office.vbaProject")


def is_signed(book: Book) -> bool:
    part = book.package.related(book.part, "vbaProject")
    return bool(part) and any("Signature" in r.kind for r in book.package.relations(part))


def project_in(book: Book) -> bytes:
    part = book.package.related(book.part, "vbaProject")
    return book.package.read(part) if part else b""


def modules_in(bare: bytes, content: bytes) -> dict[str, str]:
    """Return the normalised code of each module, or raise WorkbookError."""
    install(book := Book(bare), content)
    try:
        with opened(book) as (file, _):
            found = file.vba_modules()
    except Exception as error:  # pyOpenVBA raises whatever its parsers do.
        raise WorkbookError(f"could not be read ({error!r})") from error
    return {name: code for name, source in found.items() if (code := normalised(source))}


@cache
def xlwings_version(bare: bytes, content: bytes) -> str:
    try:
        code = modules_in(bare, content).get("xlwings", "") if content else ""
    except WorkbookError as error:
        return f"unknown, since the macros {error}"
    found = re.search(r'xlwings_versionasstring="([^"]*)"', code)
    return found[1] if found else "missing"


@contextmanager
def opened(book: Book) -> Iterator[tuple[ExcelFile, Path]]:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "bare.xlsm")).write_bytes(book.content())
        with ExcelFile(path) as file:
            yield file, path


def normalised(source: str) -> str:
    """Return the code without the things that Excel and LibreOffice change by themselves."""
    source = source[source.find("Attribute VB_Name") :] if source.startswith("VERSION") else source
    lines = ("".join(line.lower().split()) for line in source.splitlines())
    return "".join(line for line in lines if not line.startswith(("attribute", "option", "rem")))
