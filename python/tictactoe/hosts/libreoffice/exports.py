"""Finds the player's edits by comparing two exports from LibreOffice, and merges them."""

import posixpath
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from com.sun.star.beans import PropertyValue

from tictactoe.hosts.libreoffice.merge.edits import merge
from tictactoe.hosts.libreoffice.merge.export import Export
from tictactoe.storage.workbook_file import WorkbookFile
from tictactoe.xlsx import safe_write
from tictactoe.xlsx.engine.file_document import FileDocument
from tictactoe.xlsx.package import Package

MOST_NAMED = 8


class Exports:
    """The latest export of the open workbook, against which the next one is compared."""

    def __init__(
        self,
        model: Any,
        file: WorkbookFile,
        folder: Path,
        tell: Callable[[str], None],
        log: Callable[[Exception], None],
    ) -> None:
        """`folder` holds the temporary copy. `log` is given each error that was not expected."""
        self._model, self._file, self._folder = model, file, folder
        self._tell, self._log = tell, log
        self._last, self._pages = self._export(), self._draw_pages()

    def take_edits(self, replay: Callable[[FileDocument], None]) -> None:
        """Merge the edits. `replay` repeats the game's own changes to Games on the last export."""
        before, old_pages = Export(self._last), self._pages
        self._last, self._pages = self._export(), self._draw_pages()
        pairs = product(self._pages.items(), old_pages.items())
        origins = {now: was for (now, page), (was, old_page) in pairs if page == old_page}
        try:
            replay(FileDocument(before))
            done = merge(self._file.document, before, Export(self._last), origins)
            replaced, not_kept, errors = done.replaced, done.not_kept, done.errors
        except Exception as error:
            replaced, not_kept, errors = [], [f"its sheets ({error!r})"], [error]
        for each in errors:
            self._log(each)
        if replaced or not_kept:
            self._report(replaced, not_kept)

    def _report(self, replaced: list[str], not_kept: list[str]) -> None:
        """Tell the player what is lost, and in which files it can still be found."""
        message = f"Your edits replace or remove {_listed(replaced)}. " if replaced else ""
        message += self._file.back_up()
        try:
            if not_kept:
                message += f" The workbook cannot keep your changes to {_listed(not_kept)}."
                name = safe_write.unused_name(self._file.path.with_suffix(".xlsx"), "LibreOffice")
                safe_write.write(name, self._last)
                message += f" All that you see here is saved in {name.name}."
        finally:
            self._tell(message)

    def _draw_pages(self) -> dict[str, Any]:
        """Return each sheet's DrawPage, which identifies the sheet even after it is renamed."""
        return {sheet.Name: sheet.DrawPage for sheet in self._model.Sheets}

    def _export(self) -> bytes:
        plain = PropertyValue("FilterName", 0, "Calc MS Excel 2007 XML", 0)
        export = self._folder / "export.xlsx"
        self._model.storeToURL(export.as_uri(), (plain,))
        return self._with_relative_links(export.read_bytes())

    def _with_relative_links(self, export: bytes) -> bytes:
        """Restore the relative links, which LibreOffice has resolved from the copy's folder."""
        package, here = Package(export), unquote(posixpath.dirname(self._model.URL))
        for name in package.names:
            for relation in package.tree(name) if name.endswith(".rels") else ():
                target = unquote(relation.attrib["Target"])
                if target.startswith(f"file://{self._folder}/"):
                    relation.set("Target", quote(posixpath.relpath(target, here), safe="/#!"))
        return package.zipped()


def _listed(things: list[str]) -> str:
    *first, last = list(dict.fromkeys(things))
    if len(first) > MOST_NAMED:
        first, last = first[:MOST_NAMED], f"{len(first) + 1 - MOST_NAMED} more things"
    return f"{', '.join(first)} and {last}" if first else last
