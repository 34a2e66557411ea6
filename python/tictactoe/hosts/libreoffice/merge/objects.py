"""The settings, Tables, notes and drawings that differ between two exports, copied likewise."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from tictactoe.builder import place_shapes
from tictactoe.xlsx import drawings, excel_tables, markup
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.package import Package, Relation
from tictactoe.xlsx.xml_text import (
    DECLARATION,
    attributes,
    body,
    changed,
    children,
    find_all,
)

SETTINGS = (
    *("sheetProtection", "autoFilter", "mergeCells", "conditionalFormatting", "dataValidations"),
    *("hyperlinks", "pageSetup", "headerFooter", "rowBreaks", "colBreaks", "extLst"),
)
FORMAT_ID = re.compile(r'(?<=dxfId=")\d+')
# An anchor has two corners, or else one corner and a size.
POSITION = re.compile(r"<(xdr:|)(?:from|pos)\b.*?(?:</\1to>|<\1ext [^>]*>)", re.DOTALL)
# What an export may change by itself: ids, sizes, and a chart's copy of its data.
NOISE = re.compile(
    r'<c:(?:axId|crossAx) [^>]*>|<c:(num|str|multiLvlStr)Cache>.*?</c:\1Cache>|cNvPr id="\d+"'
    r'|<(a|xdr):xfrm.*?</\2:xfrm>|priority="\d+"|\{[0-9A-F-]{36}\}',
    re.DOTALL,
)
SHAPE_ID = re.compile(r'(?<=cNvPr id=")\d+')
Key = tuple[str, int]
"""What tells drawn things apart: a name, and a place among those that share it."""


class Drawn(NamedTuple):
    """A chart, a picture or a shape."""

    essence: str
    position: str
    xml: str
    """Its anchor, with the prefixes that it needs in any drawing."""


class ObjectMerge:
    def __init__(self, file: Book, before: Book, after: Book) -> None:
        self._file, self._before, self._after = file, before, after
        self.replaced: list[str] = []
        """What the player had before, and now has as LibreOffice exports it."""
        self.not_kept: list[str] = []

    def settings(self, name: str) -> None:
        sheet, source = self._file.part_of(name), self._after.part_of(name)
        for tag in SETTINGS:
            was, now = (
                _texts(self._before.sheet(name).all(tag)),
                _texts(self._after.sheet(name).all(tag)),
            )
            old = _essence(self._before, self._before.part_of(name), "".join(was))
            if old != _essence(self._after, source, "".join(now)):
                page = self._file.sheet(name)
                if page.all(tag) and tag != "autoFilter":
                    self.replaced.append(f"some settings of {name}")
                self._remove_parts(sheet, "".join(_texts(page.all(tag))))
                page.put(tag, *(self._imported(item, source, sheet) for item in now))

    def tables(self, name: str) -> None:
        """A Table that has only grown or shrunk keeps its style, which the export would lose."""
        old, new, own = (_tables(book, name) for book in (self._before, self._after, self._file))
        package, sheet = self._file.package, self._file.part_of(name)
        for title in {*old, *new}:
            was, now = old.get(title, ""), new.get(title, "")
            if find_all(was, "tableColumns") == find_all(now, "tableColumns"):
                cells = attributes(now)["ref"]
                if cells == attributes(was)["ref"]:
                    continue
                if title in own:
                    excel_tables.resize(self._file, name, attributes(own[title])["ref"], cells)
                    continue
            for relation in package.relations(sheet, "table"):
                if package.tree(relation.target).get("displayName") == title:
                    package.remove(sheet, relation)
                    self.replaced.append(f"the Table {title}")
            if now:
                others = (part for part in package.names if part.startswith("xl/tables/t"))
                last = max((int(package.tree(part).attrib["id"]) for part in others), default=0)
                xml = DECLARATION + changed(now, id=last + 1)
                package.add(sheet, "table", "xl/tables/table{}.xml", xml, excel_tables.KIND)
            links = (relation.link("tablePart") for relation in package.relations(sheet, "table"))
            self._file.sheet(name).put_list("tableParts", links)

    def notes(self, name: str) -> None:
        was, now = (_attached(book, name, "comments") for book in (self._before, self._after))
        if find_all(was, "comment") == find_all(now, "comment"):
            return
        if self._file.sheet(name).all("controls"):  # They share the notes' drawing.
            self.not_kept.append(f"the notes on {name}")
            return
        page = self._file.sheet(name)
        sheet, source = self._file.part_of(name), self._after.part_of(name)
        if page.all("legacyDrawing"):
            self.replaced.append(f"the notes on {name}")
        self._remove_parts(sheet, "".join(_texts(page.all("legacyDrawing"))))
        self._file.package.remove_kinds(sheet, "comments", "threadedComment")
        for relation in self._after.package.relations(source, "comments"):
            self._copy_part(relation, sheet)
        link = "".join(_texts(self._after.sheet(name).all("legacyDrawing")))
        page.put("legacyDrawing", self._imported(link, source, sheet))

    def drawing(self, name: str) -> None:
        old, new = _drawn(self._before, name), _drawn(self._after, name)
        for key in old | new:
            was, now = old.get(key), new.get(key)
            if not (was and now and (was.essence, was.position) == (now.essence, now.position)):
                self._redraw(name, key, was, now)

    def _redraw(self, name: str, key: Key, was: Drawn | None, now: Drawn | None) -> None:
        title, nth = key
        part = drawings.drawing_part(self._file, name)
        anchors = _texts(self._file.package.tree(part))
        namesakes = [
            i
            for i, anchor in enumerate(anchors)
            if drawings.name_of(markup.fragment(anchor)) == title
        ]
        if was and nth < len(namesakes):
            own = namesakes[nth]
            if now and now.essence == was.essence:  # It has only moved.
                anchors[own] = _moved(anchors[own], now)
                self._file.package.tree(part)[:] = [markup.fragment(a) for a in anchors]
                return
            gone = anchors.pop(own)
            self._remove_parts(part, gone, kept="".join(anchors))
            self.replaced.append(f"{title} on {name}")
        if now:
            source = self._after.package.related(self._after.part_of(name), "drawing")
            anchors.append(self._imported(_renumbered(now.xml, "".join(anchors)), source, part))
        self._file.package.tree(part)[:] = [markup.fragment(a) for a in anchors]

    def _remove_parts(self, owner: str, gone: str, kept: str = "") -> None:
        """Remove those that only the XML that has gone refers to."""
        for relation in self._file.package.relations(owner):
            if f'"{relation.id}"' in gone and f'"{relation.id}"' not in kept:
                self._file.package.remove(owner, relation)

    def _imported(self, xml: str, source: str, owner: str) -> str:
        """Make some of the export's XML fit into the file, with the parts and formats it uses."""
        relations = {relation.id: relation for relation in self._after.package.relations(source)}

        def new_link(found: re.Match[str]) -> str:
            return found[1] + self._copy_part(relations[found[2]], owner)

        def new_format(found: re.Match[str]) -> str:
            look = self._after.styles.item("dxfs", int(found[0]))
            return str(self._file.styles.add("dxfs", look))

        return FORMAT_ID.sub(new_format, re.sub(r'( r:\w+=")(\w+)', new_link, xml))

    def _copy_part(self, relation: Relation, owner: str) -> str:
        source, package, name = self._after.package, self._file.package, relation.target
        if relation.is_external:
            return package.relate(owner, relation.type, name, is_external=True)
        pattern = re.sub(r"\d*(\.\w+)$", r"{}\1", name)
        new = package.add(owner, relation.type, pattern, source.read(name), source.type_of(name))
        if source.relations(name):
            package.write(new.target, self._imported(_text(source, name), name, new.target))
        return new.id


def _texts(items: Iterable[markup.Element]) -> list[str]:
    return [markup.serialised(item) for item in items]


def _text(package: Package, part: str) -> str:
    return package.read(part).decode(errors="surrogateescape")


def _attached(book: Book, name: str, kind: str) -> str:
    root = book.attached(name, kind)
    return "" if root is None else markup.serialised(root)


def _tables(book: Book, name: str) -> dict[str, str]:
    return {
        attributes(xml)["displayName"]: xml
        for xml in _texts(excel_tables.parts(book, name).values())
    }


def _drawn(export: Book, name: str) -> dict[Key, Drawn]:
    """What the player has drawn on a sheet."""
    part, found = export.package.related(export.part_of(name), "drawing"), {}
    seen, drawing = Counter[str](), _attached(export, name, "drawing")
    prefixes = _prefixes(drawing)
    for anchor in children(drawing):
        title = drawings.name_of(markup.fragment(changed(anchor, **prefixes)))
        position = POSITION.search(anchor)
        if title not in place_shapes.OUR_SHAPES and not anchor.startswith("<mc:") and position:
            essence = _essence(export, part, POSITION.sub("", anchor, count=1))
            found[title, seen[title]] = Drawn(essence, position[0], changed(anchor, **prefixes))
            seen[title] += 1
    return found


def _essence(export: Book, owner: str, xml: str) -> str:
    """Write out all that some XML refers to, so that it can be compared across two files."""
    for relation in export.package.relations(owner):
        if f'"{relation.id}"' in xml:
            target = relation.target
            if target in export.package:
                target = _essence(export, target, _text(export.package, target))
            xml = xml.replace(f'"{relation.id}"', f"({target})")
    xml = FORMAT_ID.sub(
        lambda found: markup.serialised(export.styles.item("dxfs", int(found[0]))), xml
    )
    return NOISE.sub("", xml)


def _moved(anchor: str, now: Drawn) -> str:
    """The anchor's tag goes with its kind of position. Excel may have wrapped it in another."""
    moved = POSITION.sub(now.position, anchor, count=1)
    return moved if moved.startswith("<mc:") else changed(now.xml, body(moved), **_prefixes(moved))


def _prefixes(xml: str) -> dict[str, str]:
    return {key: value for key, value in attributes(xml).items() if key.startswith("xmlns")}


def _renumbered(anchor: str, others: str) -> str:
    """Give the anchor's shapes ids that none of the others has."""
    ids = count(max(map(int, SHAPE_ID.findall(others)), default=0) + 1)
    return SHAPE_ID.sub(lambda _: str(next(ids)), anchor)
