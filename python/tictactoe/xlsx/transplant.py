"""Copies XML from one workbook into another, with the parts and the formats that it refers to."""

import re
from copy import deepcopy
from functools import cache

from tictactoe.xlsx.book import Book
from tictactoe.xlsx.markup import (
    LINK,
    RELATIONS,
    Element,
    change,
    element,
    find_all,
    fragment,
    remove,
    tag_of,
)
from tictactoe.xlsx.package import Relation
from tictactoe.xlsx.stylesheet import in_order

FORMULAS = ("f", "formula", "formula1", "formula2")
OTHER_FILE = re.compile(r'"[^"]*"|(?<!\w)\[(\d+)\](?=[^][!"]*!)')
"""A linked workbook's number, as in [1]Sheet!A1. Quoted text is matched only to skip it."""


class Transplant:
    """Copies from the workbook `source` into `book`."""

    def __init__(self, source: Book, book: Book) -> None:
        self._source, self._book = source, book
        self.cell_format = cache(self._cell_format)

    def element(self, item: Element, source_part: str, part: str) -> Element:
        """Return a copy of an element of `source_part` that is valid in the book's `part`."""
        used = links(item)
        relations = [r for r in self._source.package.relations(source_part) if r.id in used]
        return self._relinked(deepcopy(item), relations, part)

    def relation(self, relation: Relation, owner: str) -> str:
        """Copy a link, or a part with all that belongs to it. Return its id in the new owner."""
        source, package, name = self._source.package, self._book.package, relation.target
        if name not in source:
            return package.relate(owner, relation.type, name, is_external=True)
        pattern = re.sub(r"\d*(\.\w+)$", r"{}\1", name)
        new = package.add(owner, relation.type, pattern, source.read(name), source.type_of(name))
        if name.endswith(".xml") or source.relations(name):
            self._relinked(package.tree(new.target), source.relations(name), new.target)
        return new.id

    def formula(self, text: str) -> str:
        """Return a formula with the book's own numbers for the other workbooks that it uses."""
        return OTHER_FILE.sub(lambda f: f"[{self._other_file(int(f[1]))}]" if f[1] else f[0], text)

    def _cell_format(self, number: int) -> int:
        """Copy a cell format, and return its index. It keeps a named style that the book has."""
        theirs, styles = self._source.styles, self._book.styles
        name = named_styles(self._source).get(int(theirs.item("cellXfs", number).get("xfId", 0)))
        own = next((n for n, each in named_styles(self._book).items() if each == name), 0)
        xf = deepcopy(styles.item("cellXfs", styles.copy(theirs, number)))
        return styles.add("cellXfs", change(xf, xfId=own))

    def named_style(self, name: str) -> None:
        """Copy a named style."""
        styles, xf_index = self._book.styles, style_formats(self._source)[name]
        xf = deepcopy(styles.item("cellXfs", styles.copy(self._source.styles, xf_index)))
        number = styles.add("cellStyleXfs", change(xf, xfId=None))
        styles.add("cellStyles", element("cellStyle", name=name, xfId=number))

    def _relinked(self, item: Element, relations: list[Relation], part: str) -> Element:
        """Copy the parts and formats that an element refers to, and point it at the copies."""
        ids = {relation.id: self.relation(relation, part) for relation in relations}
        for each in item.iter():
            if tag_of(each) in FORMULAS:
                each.text = self.formula(each.text or "")
            for name, value in each.items():
                if is_link(name):
                    each.set(name, ids.get(value, value))
                elif is_dxf_id(name):
                    each.set(name, str(self._dxf(int(value))))
        return item

    def _other_file(self, number: int) -> int:
        """Return the book's number for a linked workbook, copying the link if it is new."""
        address, relation = other_files(self._source)[number - 1]
        if address not in dict(other_files(self._book)):
            new = relation._replace(id=self.relation(relation, self._book.part))
            link = fragment(new.link("externalReference"))
            self._book.outline.change("externalReferences").append(link)
        return [each for each, _ in other_files(self._book)].index(address) + 1

    def _dxf(self, number: int) -> int:
        """Copy a differential format, such as a conditional format has, and return its index."""
        dxf = deepcopy(self._source.styles.item("dxfs", number))
        for font in find_all(dxf, "font"):
            in_order(font)
        return self._book.styles.add("dxfs", dxf)


def discard(book: Book, part: str, item: Element) -> None:
    """Remove an element from a part, with the relationships that only it used."""
    root = item.getroottree().getroot()
    remove(item)
    unused = links(item) - links(root)
    for relation in book.package.relations(part):
        if relation.id in unused:
            book.package.remove(part, relation)


def is_link(attribute: str) -> bool:
    """Return whether an attribute holds the id of a relationship."""
    return attribute.startswith(f"{{{RELATIONS}}}") or attribute.endswith("}relid")


def is_dxf_id(attribute: str) -> bool:
    """Return whether an attribute holds the index of a differential format."""
    return attribute.lower().endswith("dxfid")


def links(item: Element) -> set[str]:
    """Return the ids of the relationships that are used anywhere in an element."""
    return {value for each in item.iter() for name, value in each.items() if is_link(name)}


def styles_root(book: Book) -> Element:
    return book.package.tree(book.package.related(book.part, "styles"))


def named_styles(book: Book) -> dict[int, str]:
    """Return the name of each named style, by its index."""
    listed = find_all(styles_root(book), "cellStyles/cellStyle")
    return {int(style.attrib["xfId"]): style.get("name", "") for style in listed}


def style_formats(book: Book) -> dict[str, int]:
    """Return a cell format's index for each named style. Missing formats are added."""
    formats = {name: book.styles.item("cellStyleXfs", n) for n, name in named_styles(book).items()}
    return {name: book.styles.add("cellXfs", xf) for name, xf in formats.items()}


def other_files(book: Book) -> list[tuple[str, Relation]]:
    """Return the address of each workbook that formulas link to, with its relationship."""
    relations = {relation.id: relation for relation in book.package.relations(book.part)}
    parts = [relations[item.attrib[LINK]] for item in book.outline.listed("externalReferences")]
    return [("".join(r.target for r in book.package.relations(p.target)[:1]), p) for p in parts]
