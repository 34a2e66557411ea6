"""The VBA project: our stubs, and xlwings' two modules so that no add-in is needed."""

import io
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from openpyxl import Workbook
from pyopenvba import ExcelFile, VBAModuleKind

from tictactoe.builder import button_macros
from tictactoe.workbook.layout.state import SHEET_NAMES

PART = "xl/vbaProject.bin"
WORKBOOK_CODE_NAME = "ThisWorkbook"
CODE_NAMES = {name: f"{name.title().replace('.', '')}Sheet" for name in SHEET_NAMES}

# A wheel holds a copy of the stubs; a checkout has them at its top.
_PACKAGE = Path(__file__).parents[1]
STUBS = _PACKAGE / "vba_stubs"
if not STUBS.is_dir():
    STUBS = _PACKAGE.parents[1] / "vba_stubs"


@cache
def sources() -> dict[str, str]:
    """Each module's text by its file name. xlwings' are found without importing it."""
    installed = distribution("xlwings")
    theirs = [
        installed.locate_file(f"xlwings/{p}") for p in ("xlwings.bas", "addin/Dictionary.cls")
    ]
    paths = [
        *sorted(STUBS.glob("*.[bc][al]s"), key=lambda p: p.name),
        *(Path(str(p)) for p in theirs),
    ]
    texts = {path.name: path.read_text(encoding="utf-8") for path in paths}
    texts["Buttons.bas"] = button_macros.source()
    return {name: text.replace("\n", "\r\n") for name, text in texts.items()}


@cache
def project() -> bytes:
    """pyOpenVBA makes a module for each sheet that it finds, so it is given a bare workbook."""
    bare = Workbook()
    del bare[bare.sheetnames[0]]
    bare.code_name = WORKBOOK_CODE_NAME
    for name, code_name in CODE_NAMES.items():
        bare.create_sheet(name).sheet_properties.codeName = code_name
    with TemporaryDirectory() as folder:
        path = Path(folder, "bare.xlsm")
        bare.save(path)
        with ExcelFile(path) as file:
            modules = file.add_vba_project()
            for file_name, source in sources().items():
                name, suffix = file_name.split(".")
                if name in file.module_names():
                    file.set_module(name, source)
                else:
                    kind = VBAModuleKind.standard if suffix == "bas" else VBAModuleKind.other
                    modules.add_module(name, source, kind=kind)
            file.save()
        return ZipFile(io.BytesIO(path.read_bytes())).read(PART)


def modules_in(path: Path) -> dict[str, str] | None:
    """The essence of each module that has code, or None if the project cannot be read."""
    try:
        with ExcelFile(path) as file:
            found = file.vba_modules() if file.has_vba_project() else {}
    except Exception:  # pyOpenVBA raises whatever its parsers do.
        return None
    return {name: code for name, source in found.items() if (code := essence(source))}


def essence(source: str) -> str:
    """The code, less what the editors of Excel and LibreOffice change by themselves."""
    source = source[source.find("Attribute VB_Name") :] if source.startswith("VERSION") else source
    lines = ("".join(line.lower().split()) for line in source.splitlines())
    return "".join(line for line in lines if not line.startswith(("attribute", "option", "rem")))
