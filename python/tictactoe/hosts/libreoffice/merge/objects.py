"""The settings, Tables, notes and drawings that differ between two exports, copied likewise."""

import re
from collections import Counter
from itertools import count
from typing import NamedTuple

from tictactoe.builder import place_shapes
from tictactoe.builder.drawing import SHAPE_ID, last_id
from tictactoe.xlsx import excel_tables
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.package import Relation
from tictactoe.xlsx.xml_text import DECLARATION, attributes, body, changed, children, find_all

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
            was, now = self._before.sheet(name).get(tag), self._after.sheet(name).all(tag)
            old = _essence(self._before, self._before.part_of(name), was)
            if old != _essence(self._after, source, "".join(now)):
                page = self._file.edit(name)
                if page.get(tag) and tag != "autoFilter":
                    self.replaced.append(f"some settings of {name}")
                self._remove_parts(sheet, page.get(tag))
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
                if attributes(package[relation.target])["displayName"] == title:
                    package.remove(sheet, relation)
                    self.replaced.append(f"the Table {title}")
            if now:
                others = (part for part in package.names if part.startswith("xl/tables/t"))
                last = max((int(attributes(package[part])["id"]) for part in others), default=0)
                xml = DECLARATION + changed(now, id=last + 1)
                package.add(sheet, "table", "xl/tables/table{}.xml", xml, excel_tables.KIND)
            links = (relation.link("tablePart") for relation in package.relations(sheet, "table"))
            self._file.edit(name).put_list("tableParts", links)

    def notes(self, name: str) -> None:
        was, now = self._before.attached(name, "comments"), self._after.attached(name, "comments")
        if find_all(was, "comment") == find_all(now, "comment"):
            return
        if self._file.sheet(name).get("controls"):  # They share the notes' drawing.
            self.not_kept.append(f"the notes on {name}")
            return
        page = self._file.edit(name)
        sheet, source = self._file.part_of(name), self._after.part_of(name)
        if page.get("legacyDrawing"):
            self.replaced.append(f"the notes on {name}")
        self._remove_parts(sheet, page.get("legacyDrawing"))
        self._file.package.remove_kinds(sheet, "comments", "threadedComment")
        for relation in self._after.package.relations(source, "comments"):
            self._copy_part(relation, sheet)
        link = self._after.sheet(name).get("legacyDrawing")
        page.put("legacyDrawing", self._imported(link, source, sheet))

    def drawing(self, name: str) -> None:
        old, new = _drawn(self._before, name), _drawn(self._after, name)
        for key in old | new:
            was, now = old.get(key), new.get(key)
            if not (was and now and (was.essence, was.position) == (now.essence, now.position)):
                self._redraw(name, key, was, now)

    def _redraw(self, name: str, key: Key, was: Drawn | None, now: Drawn | None) -> None:
        title, nth = key
        part = place_shapes.drawing_part(self._file, name)
        anchors = children(self._file.package[part])
        namesakes = [i for i, anchor in enumerate(anchors) if place_shapes.name_of(anchor) == title]
        if was and nth < len(namesakes):
            own = namesakes[nth]
            if now and now.essence == was.essence:  # It has only moved.
                anchors[own] = _moved(anchors[own], now)
                self._file.package.set_children(part, anchors)
                return
            gone = anchors.pop(own)
            self._remove_parts(part, gone, kept="".join(anchors))
            self.replaced.append(f"{title} on {name}")
        if now:
            source = self._after.package.related(self._after.part_of(name), "drawing")
            anchors.append(self._imported(_renumbered(now.xml, "".join(anchors)), source, part))
        self._file.package.set_children(part, anchors)

    def _remove_parts(self, owner: str, gone: str, kept: str = "") -> None:
        """Remove those that only the XML that has gone refers to."""
        for relation in self._file.package.relations(owner):
            if relation.is_used_in(gone) and not relation.is_used_in(kept):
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
            package[new.target] = self._imported(source[name], name, new.target)
        return new.id


def _tables(book: Book, name: str) -> dict[str, str]:
    return {attributes(xml)["displayName"]: xml for xml in excel_tables.parts(book, name).values()}


def _drawn(export: Book, name: str) -> dict[Key, Drawn]:
    """What the player has drawn on a sheet."""
    part, found = export.package.related(export.part_of(name), "drawing"), {}
    seen, drawing = Counter[str](), export.attached(name, "drawing")
    prefixes = _prefixes(drawing)
    for anchor in children(drawing):
        title, position = place_shapes.name_of(anchor), POSITION.search(anchor)
        if title not in place_shapes.OUR_SHAPES and not anchor.startswith("<mc:") and position:
            essence = _essence(export, part, POSITION.sub("", anchor, count=1))
            found[title, seen[title]] = Drawn(essence, position[0], changed(anchor, **prefixes))
            seen[title] += 1
    return found


def _essence(export: Book, owner: str, xml: str) -> str:
    """Write out all that some XML refers to, so that it can be compared across two files."""
    for relation in export.package.relations(owner):
        if relation.is_used_in(xml):
            target = relation.target
            if target in export.package:
                target = _essence(export, target, export.package[target])
            xml = xml.replace(f'"{relation.id}"', f"({target})")
    xml = FORMAT_ID.sub(lambda found: export.styles.item("dxfs", int(found[0])), xml)
    return NOISE.sub("", xml)


def _moved(anchor: str, now: Drawn) -> str:
    """The anchor's tag goes with its kind of position. Excel may have wrapped it in another."""
    moved = POSITION.sub(now.position, anchor, count=1)
    return moved if moved.startswith("<mc:") else changed(now.xml, body(moved), **_prefixes(moved))


def _prefixes(xml: str) -> dict[str, str]:
    return {key: value for key, value in attributes(xml).items() if key.startswith("xmlns")}


def _renumbered(anchor: str, others: str) -> str:
    """Give the anchor's shapes ids that none of the others has."""
    ids = count(last_id(others) + 1)
    return SHAPE_ID.sub(lambda _: str(next(ids)), anchor)
