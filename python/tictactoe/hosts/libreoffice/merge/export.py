"""One of LibreOffice's exports, read so that it can be compared with another.

Everything in it counts, whether we know it or not, except for the noise that is listed here.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from tictactoe.workbook.addresses import Cell, corners_of
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import Element, find_all, fragment, remove, tag_of
from tictactoe.xlsx.stylesheet import PIECES
from tictactoe.xlsx.transplant import is_link, is_shade, links, named_styles, styles_root

NOISE = {
    # Where the player is looking. The game sets the zoom and the headings, for all sheets at once.
    *("selection", "@topLeftCell", "@activePane", "@tabSelected", "@activeTab", "@firstSheet"),
    *("@zoomScale", "@zoomScaleNormal", "@zoomScalePageLayoutView", "@showRowColHeaders"),
    # What follows from the rest.
    *("dimension", "numCache", "strCache", "multiLvlStrCache", "sheetDataSet", "@count"),
    # What each export numbers or stamps anew.
    *("axId", "crossAx", "@priority", "cNvPr@id", "stCxn@id", "endCxn@id", "table@id"),
    *("modified", "revision", "TotalTime"),
}
"""Tags, attributes of any tag, and attributes of one."""
NOISY_TEXT = re.compile(r"^\{[0-9A-F-]{36}\}$|margin-(left|top):[^;]*")
"""A random id; and a note's position, which its Anchor gives too."""
COMPARED_APART = {"officeDocument", "sheets", "definedNames", "styles", "sharedStrings", "cols"}
MANY_COLOURS, NUDGE = 50, 16
"""An export has a palette of 56 colours. To fit in more, LibreOffice nudges some of them."""


@dataclass(eq=False)
class Colour:
    levels: bytes
    slack: int

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Colour):
            return False
        pairs = zip(self.levels, other.levels, strict=True)
        return all(abs(a - b) <= max(self.slack, other.slack) for a, b in pairs)


class Look(NamedTuple):
    number_format: str
    pieces: list[object]
    style: str | None


class Export(Book):
    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        for unseen in find_all(styles_root(self), "fills/*/*[@patternType='solid']/bgColor"):
            remove(unseen)  # It comes from a palette, which changes with any new colour.
        pieces = (find_all(styles_root(self), f"{table}//*[@rgb]") for table in PIECES.values())
        colours = {item.get("rgb") for found in pieces for item in found}
        self._slack = NUDGE if len(colours) >= MANY_COLOURS else 0
        self.strings = list(self.package.tree(self.package.related(self.part, "sharedStrings")))
        self._roots = {self.sheet(name).root: self.part_of(name) for name in self.tabs}
        self.whole = fragment("<package/>")
        """Stands for the file, from which its properties hang."""
        self._roots[self.whole] = ""
        for part in set(self.package.names) - set(self._roots.values()):
            if part.endswith((".xml", ".vml")):
                self._roots[self.package.tree(part)] = part
        self.look = cache(self._look)

    def part_with(self, item: Element) -> str:
        return self._roots.get([item, *item.iterancestors()][-1], "no part")

    def contents(self, root: Element) -> dict[str, list[object]]:
        """All that is in a part or hangs from it, by tag or by kind of relationship."""
        found: dict[str, list[object]] = {tag_of(root): [self.attributes(root)]}
        for item in root:
            if tag_of(item) not in NOISE | COMPARED_APART:
                found.setdefault(tag_of(item), []).append(self.essence(item))
        linked = links(root)
        for relation in self.package.relations(self.part_with(root)):
            if relation.id not in linked and relation.kind not in COMPARED_APART:
                found.setdefault(relation.kind, []).append(self._written_out(relation.target))
        return found

    def essence(self, item: Element | None, but: Collection[str] = ()) -> object:
        """What an element says, with all that it refers to written out."""
        if item is None:
            return None
        inside = [each for each in item if tag_of(each) not in NOISE and tag_of(each) not in but]
        children = [self.essence(each, but) for each in inside]
        return item.tag, self.attributes(item), NOISY_TEXT.sub("", item.text or ""), children

    def attributes(self, item: Element) -> dict[str, object]:
        return {
            name: self._meaning(item, name, value)
            for name, value in item.items()
            if f"@{name}" not in NOISE and f"{tag_of(item)}@{name}" not in NOISE
        }

    def look_at(self, name: str, place: Cell, cell: Element | None = None) -> Look:
        """With no cell, the look that one would get from its row or its column."""
        return self.look(self.sheet(name).style_at(*place, cell))

    def targets(self, item: Element) -> list[str]:
        """The parts and the addresses that an element refers to."""
        used = links(item)
        return [r.target for r in self.package.relations(self.part_with(item)) if r.id in used]

    def _meaning(self, item: Element, name: str, value: str) -> object:
        if is_link(name):
            return [self._written_out(target) for target in self.targets(item)]
        if is_shade(name):
            return self.essence(self.styles.item("dxfs", int(value)))
        if name == "rgb":
            return Colour(bytes.fromhex(value), self._slack)
        return outline(value) if name == "sqref" else NOISY_TEXT.sub("", value)

    def _written_out(self, target: str) -> object:
        if target not in self.package:
            return target
        is_xml = target in self._roots.values()
        return self.contents(self.package.tree(target)) if is_xml else self.package.read(target)

    def _look(self, number: int) -> Look:
        xf = self.styles.item("cellXfs", number)
        pieces = [self.essence(item) for item in (*xf, *self.styles.pieces(number))]
        style = named_styles(self).get(int(xf.get("xfId", 0)))
        return Look(self.styles.number_format(number), pieces, style)


def outline(ranges: str) -> frozenset[Cell]:
    """The corners of an area, however it is cut into ranges: those that two share cancel out."""
    corners: set[Cell] = set()
    for (top, left), (bottom, right) in map(corners_of, ranges.split()):
        corners ^= set(product((top, bottom + 1), (left, right + 1)))
    return frozenset(corners)
