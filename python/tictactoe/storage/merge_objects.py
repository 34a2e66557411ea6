"""The settings, Tables, notes and drawings that differ between two exports, copied likewise."""

import re
from collections import Counter
from itertools import count

from tictactoe.builder import furnish
from tictactoe.builder.book import Book
from tictactoe.builder.package import Relation
from tictactoe.builder.xml_text import (
    DECLARATION,
    attributes,
    changed,
    children,
    element,
    find_all,
)
from tictactoe.storage import excel_tables
from tictactoe.storage.document import Document

SETTINGS = (
    *("sheetProtection", "autoFilter", "mergeCells", "conditionalFormatting", "dataValidations"),
    *("hyperlinks", "pageSetup", "headerFooter", "rowBreaks", "colBreaks", "extLst"),
)
SHAPE_ID = re.compile(r'(?<=cNvPr id=")\d+')
POSITION = re.compile(r"<(?:xdr:)?from>.*?</(?:xdr:)?to>", re.DOTALL)
# What an export may change by itself: ids, sizes, and a chart's copy of its data.
NOISE = re.compile(
    r'<c:(?:axId|crossAx) [^>]*>|<c:(num|str|multiLvlStr)Cache>.*?</c:\1Cache>|cNvPr id="\d+"'
    r'|<(a|xdr):xfrm.*?</\2:xfrm>|priority="\d+"|\{[0-9A-F-]{36}\}',
    re.DOTALL,
)


class ObjectMerge:
    def __init__(self, file: Document, before: Document, after: Document) -> None:
        self._file, self._before, self._after = file, before, after
        self.replaced: list[str] = []
        """What the player had before, and now has as LibreOffice exports it."""
        self.not_kept: list[str] = []

    def settings(self, name: str) -> None:
        for tag in SETTINGS:
            old, new = (
                self._essence(d.book, d.book.part_of(name), d.book.sheet(name).get(tag))
                for d in (self._before, self._after)
            )
            if old != new:
                page = self._file.book.edit(name)
                if page.get(tag) and tag != "autoFilter":
                    self.replaced.append(f"some settings of {name}")
                for relation in self._file.book.package.relations(self._file.book.part_of(name)):
                    if f'"{relation.id}"' in page.get(tag):
                        self._file.book.package.remove(self._file.book.part_of(name), relation)
                parts = self._after.book.part_of(name), self._file.book.part_of(name)
                page.put(
                    tag,
                    *(
                        self._imported(item, *parts)
                        for item in self._after.book.sheet(name).all(tag)
                    ),
                )

    def tables(self, name: str) -> None:
        """A Table that has only grown or shrunk keeps its style, which the export would lose."""
        old, new, own = (
            {
                attributes(xml)["displayName"]: (part, xml)
                for part, xml in excel_tables.parts(d.book, name).items()
            }
            for d in (self._before, self._after, self._file)
        )
        book, sheet = self._file.book, self._file.book.part_of(name)
        for title in {*old, *new}:
            was, now = (found[title][1] if title in found else "" for found in (old, new))
            same_columns = find_all(was, "tableColumns") == find_all(now, "tableColumns")
            if same_columns and attributes(was).get("ref") == attributes(now).get("ref"):
                continue
            if same_columns and title in own:
                excel_tables.resize(
                    book, name, attributes(own[title][1])["ref"], attributes(now)["ref"]
                )
                continue
            for relation in book.package.relations(sheet, "table"):
                if title in own and relation.target == own[title][0]:
                    book.package.remove(sheet, relation)
                    self.replaced.append(f"the Table {title}")
            if now:
                ids = [
                    int(attributes(book.package[n])["id"])
                    for n in book.package.names
                    if n.startswith("xl/tables/t")
                ]
                kind, xml = (
                    self._after.book.package.type_of(new[title][0]),
                    changed(now, id=max(ids, default=0) + 1),
                )
                book.package.add(sheet, "table", "xl/tables/table{}.xml", DECLARATION + xml, kind)
            listed = [
                element("tablePart", **{"r:id": r.id})
                for r in book.package.relations(sheet, "table")
            ]
            book.edit(name).put(
                "tableParts", element("tableParts", "".join(listed)) if listed else ""
            )

    def notes(self, name: str) -> None:
        books = self._before.book, self._after.book
        parts = [book.package.related(book.part_of(name), "comments") for book in books]
        old, new = (
            find_all(b.package[part], "comment") if part else []
            for b, part in zip(books, parts, strict=True)
        )
        if old == new:
            return
        book, sheet = self._file.book, self._file.book.part_of(name)
        if book.sheet(name).get("controls"):  # They share the notes' drawing, and would be lost.
            self.not_kept.append(f"the notes on {name}")
            return
        for relation in book.package.relations(sheet):
            if relation.kind in ("comments", "threadedComment") or f'"{relation.id}"' in book.sheet(
                name
            ).get("legacyDrawing"):
                book.package.remove(sheet, relation)
                self.replaced.append(f"the notes on {name}")
        source = books[1].part_of(name)
        for relation in books[1].package.relations(source, "comments"):
            self._copy_part(relation, sheet)
        book.edit(name).put(
            "legacyDrawing",
            self._imported(books[1].sheet(name).get("legacyDrawing"), source, sheet),
        )

    def drawing(self, name: str) -> None:
        """Charts, pictures and shapes are told apart by their names."""
        old, new = self._anchors(self._before.book, name), self._anchors(self._after.book, name)
        for key in [
            key
            for key in {**old, **new}
            if old.get(key, ("", ""))[:2] != new.get(key, ("", ""))[:2]
        ]:
            book = self._file.book
            part = furnish.drawing_part(book, name)
            anchors = children(book.package[part])
            own = [i for i, anchor in enumerate(anchors) if furnish.name_of(anchor) == key[0]][
                key[1] : key[1] + 1
            ]
            if (
                own and key in old and key in new and old[key][0] == new[key][0]
            ):  # It has only moved.
                anchors[own[0]] = POSITION.sub(new[key][1], anchors[own[0]], count=1)
            else:
                if own and key in old:
                    gone = anchors.pop(own[0])
                    self.replaced.append(f"{key[0]} on {name}")
                    for relation in book.package.relations(part):
                        if f'"{relation.id}"' in gone and f'"{relation.id}"' not in "".join(
                            anchors
                        ):
                            book.package.remove(part, relation)
                if key in new:
                    source = self._after.book.package.related(
                        self._after.book.part_of(name), "drawing"
                    )
                    anchor = _renumbered(new[key][2], "".join(anchors))
                    prefixes = {
                        k: v
                        for k, v in attributes(self._after.book.package[source]).items()
                        if k.startswith("xmlns:")
                    }
                    anchors.append(changed(self._imported(anchor, source, part), **prefixes))
            book.package[part] = DECLARATION + changed(book.package[part], "".join(anchors))

    def _anchors(self, export: Book, name: str) -> dict[tuple[str, int], tuple[str, str, str]]:
        """The essence, position and XML of each, by its name and its place among namesakes."""
        part, found = export.package.related(export.part_of(name), "drawing"), {}
        seen: Counter[str] = Counter()
        for anchor in children(export.package[part]) if part else ():
            title, position = furnish.name_of(anchor), POSITION.search(anchor)
            if title not in furnish.OUR_SHAPES and not anchor.startswith("<mc:") and position:
                essence = self._essence(export, part, POSITION.sub("", anchor))
                found[title, seen[title]] = essence, position[0], anchor
                seen[title] += 1
        return found

    def _essence(self, export: Book, owner: str, xml: str) -> str:
        """Write out all that some XML refers to, so that it can be compared across two files."""
        for relation in export.package.relations(owner):
            if f'"{relation.id}"' in xml:
                target = relation.target
                if target in export.package:
                    target = self._essence(export, target, export.package[target])
                xml = xml.replace(f'"{relation.id}"', f"({target})")
        xml = re.sub(r'dxfId="(\d+)"', lambda found: export.styles.item("dxfs", int(found[1])), xml)
        return NOISE.sub("", xml)

    def _imported(self, xml: str, source: str, owner: str) -> str:
        """Make some of the export's XML fit into the file, with the parts and formats it uses."""
        export, styles = self._after.book, self._file.book.styles
        relations = {relation.id: relation for relation in export.package.relations(source)}
        xml = re.sub(
            r'( r:\w+=")(\w+)',
            lambda found: found[1] + self._copy_part(relations[found[2]], owner),
            xml,
        )
        return re.sub(
            r'(?<=dxfId=")\d+',
            lambda found: str(styles.add("dxfs", export.styles.item("dxfs", int(found[0])))),
            xml,
        )

    def _copy_part(self, relation: Relation, owner: str) -> str:
        source, package, name = self._after.book.package, self._file.book.package, relation.target
        if relation.is_external:
            return package.relate(owner, relation.type, name, is_external=True)
        pattern = re.sub(r"\d*(\.\w+)$", r"{}\1", name)
        new = package.add(owner, relation.type, pattern, source.read(name), source.type_of(name))
        if source.relations(name):
            package[new.target] = self._imported(source[name], name, new.target)
        return new.id


def _renumbered(anchor: str, others: str) -> str:
    """Give the anchor's shapes ids that none of the others has."""
    ids = count(max(map(int, SHAPE_ID.findall(others)), default=0) + 1)
    return SHAPE_ID.sub(lambda _: str(next(ids)), anchor)
