"""Finds what a player has added that a save outside Excel would change or lose."""

import io
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tictactoe.builder import vba
from tictactoe.builder.contents import build_stamp
from tictactoe.builder.package import SIGNATURE
from tictactoe.storage.loading import Loaded
from tictactoe.workbook.layout.sheets import VISIBLE
from tictactoe.workbook.layout.state import SHEET_NAMES

PARTS = {
    "xl/media/": "a picture",
    "xl/embeddings/": "an embedded object",
    "xl/activeX/": "an ActiveX control",
    "xl/slicers/": "a slicer",
    "xl/threadedComments/": "a threaded comment",
    "xl/connections": "a data connection",
    "xl/model/": "a data model",
    "xl/richData/": "a picture or a data type in a cell",
    "xl/metadata": "a dynamic array formula",
    "customUI/": "a ribbon",
}


def at_risk(loaded: Loaded, through: str) -> list[str]:
    with ZipFile(io.BytesIO(loaded.content)) as archive:
        parts = archive.namelist()
        found = [what for start, what in PARTS.items() if any(p.startswith(start) for p in parts)]
        # What came through one save of ours comes through the next.
        if not archive.comment.startswith(SIGNATURE):
            found += _drawings(archive)
        if not archive.comment.endswith(through.encode()):
            own = [name for name in loaded.book.sheetnames if name not in SHEET_NAMES]
            found += [f"formats on your sheet {name} that {through} lacks" for name in own]
        if vba.PART in parts and archive.read(vba.PART) != vba.project():
            found += _macros(loaded)
    extensions = (re.match(r"(.*) extension is not supported", note) for note in loaded.warnings)
    return list(
        dict.fromkeys(found + [f"{note[1].lower()} settings" for note in extensions if note])
    )


def _drawings(archive: ZipFile) -> list[str]:
    ours = {control.name for sheet in VISIBLE for control in sheet.controls}
    ours |= {shape.name for sheet in VISIBLE for shape in sheet.shapes}
    found = ["a chart" for part in archive.namelist() if part.startswith("xl/charts/")]
    for part in archive.namelist():
        if re.fullmatch(r"xl/drawings/\w+\.xml", part):
            xml = archive.read(part).decode(errors="replace")
            names = re.findall(r'nv(?:Sp|CxnSp)Pr>\s*<[\w:]*cNvPr [^>]*name="([^"]+)"', xml)
            if any(name not in ours and not name.startswith("Logo ") for name in names):
                found.append("a shape or a control")
    return found


def _macros(loaded: Loaded) -> list[str]:
    """In a workbook of another build our own modules differ too, so only new ones count."""
    ours = {name.split(".")[0]: vba.essence(source) for name, source in vba.sources().items()}
    with TemporaryDirectory() as folder:
        path = Path(folder, "copy.xlsm")
        path.write_bytes(loaded.content)
        modules = vba.modules_in(path)
    if modules is None:
        return ["a VBA project that cannot be read"]
    same_build = loaded.build == build_stamp()
    return [
        f"the macros in {name}"
        for name, code in modules.items()
        if name not in ours or (same_build and code != ours[name])
    ]
