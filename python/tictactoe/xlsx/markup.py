"""Helpers for XML. They use lxml, because it keeps the namespace prefixes that Excel needs.

The parsers fetch nothing from the network, and expand no entities.
"""

import io
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias
from xml.sax.saxutils import escape, quoteattr

from lxml import etree

Element: TypeAlias = etree._Element
Prefixes = Mapping[str | None, str]

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
MC = "http://schemas.openxmlformats.org/markup-compatibility/2006"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PREFIXES: Prefixes = {
    None: MAIN,
    "r": RELATIONS,
    "mc": MC,
    "xdr": "http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing",
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "c": "http://schemas.openxmlformats.org/drawingml/2006/chart",
    "x14": "http://schemas.microsoft.com/office/spreadsheetml/2009/9/main",
    "xm": "http://schemas.microsoft.com/office/excel/2006/main",
    "v": "urn:schemas-microsoft-com:vml",
    "o": "urn:schemas-microsoft-com:office:office",
    "x": "urn:schemas-microsoft-com:office:excel",
}
"""The prefixes that our paths and fragments use. A file may have others for these namespaces."""
LINK = f"{{{RELATIONS}}}id"
"""The attribute r:id, by which an element refers to another part or file."""
TRUE = ("1", "true")
OPTIONS: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}
STRICT, LENIENT = etree.XMLParser(**OPTIONS), etree.XMLParser(recover=True, **OPTIONS)


def parse(content: bytes) -> Element:
    return _without_entities(etree.fromstring(content, STRICT))


def parse_vml(content: bytes) -> Element:
    """Parse a VML drawing. Excel writes its captions as HTML, with a <br> that is not closed."""
    return _without_entities(etree.fromstring(content.replace(b"<br>", b"<br/>"), LENIENT))


class Stream:
    """Yields the elements with one tag from a part that may be too large to hold as a tree."""

    def __init__(self, content: bytes, tag: str) -> None:
        self._events = etree.iterparse(io.BytesIO(content), tag=f"{{{MAIN}}}{tag}", **OPTIONS)

    def __iter__(self) -> Iterator[Element]:
        for _, item in self._events:
            yield item
            item.clear()

    def rest(self) -> Element:
        """Return the part's root after the iteration. The yielded elements are empty in it."""
        assert self._events.root is not None
        return _without_entities(self._events.root)


def _without_entities(root: Element) -> Element:
    if root.getroottree().docinfo.doctype:
        raise SyntaxError("a workbook's XML may not declare entities")
    return root


def element(tag: str, body: str = "", /, **values: object) -> str:
    """Return an element as text. Attribute values are written as `change` writes them."""
    written = {name: _written(value) for name, value in values.items()}
    quotes = {'"': "&quot;", "\n": "&#10;"}
    listed = "".join(f' {name}="{escape(text, quotes)}"' for name, text in written.items() if text)
    return f"<{tag}{listed}>{body}</{tag}>" if body else f"<{tag}{listed}/>"


def fragment(xml: str | Element, prefixes: Prefixes = PREFIXES) -> Element:
    """Parse one element that uses these prefixes. An element is returned as it is."""
    if not isinstance(xml, str):
        return xml
    wrapped: Element = etree.fromstring(f"{_wrapper(tuple(prefixes.items()))}{xml}</_>", STRICT)
    return wrapped[0]


@cache
def _wrapper(prefixes: tuple[tuple[str | None, str], ...]) -> str:
    """Return a start tag that declares these prefixes."""
    declared = (f"xmlns{f':{key}' if key else ''}={quoteattr(name)}" for key, name in prefixes)
    return f"<_ {' '.join(declared)}>"


def serialised(item: Element) -> str:
    return etree.tostring(item, encoding="unicode", with_tail=False)


def comparable(item: Element) -> Hashable:
    """Return a value that is equal for equal elements, whatever their prefixes."""
    inside = tuple(map(comparable, item))
    return str(item.tag), frozenset(item.items()), (item.text or "").strip(), inside


def tag_of(item: Element) -> str:
    """Return an element's tag without its namespace."""
    return str(item.tag).rpartition("}")[2]


def find(item: Element, path: str) -> Element | None:
    return item.find(path, PREFIXES)


def find_all(item: Element, path: str) -> list[Element]:
    return item.findall(path, PREFIXES)


def change(item: Element, /, **values: object) -> Element:
    """Set attributes, and return the element. None, False and "" remove one, and True is 1."""
    for name, value in values.items():
        if text := _written(value):
            item.set(name, text)
        else:
            item.attrib.pop(name, "")
    return item


def _written(value: object) -> str:
    if value is None or value is False:
        return ""
    return "1" if value is True else str(value)


def remove(item: Element) -> None:
    if (parent := item.getparent()) is not None:
        parent.remove(item)


class Outline:
    """Edits the children of a root element, keeping them in the order that the schema requires."""

    def __init__(self, root: Element, order: Sequence[str]) -> None:
        self.root, self._order = root, order

    def all(self, tag: str) -> list[Element]:
        """Return the children with a tag."""
        return [item for item in self.root if _kind(item) == tag]

    def settings(self, tag: str) -> dict[str, str]:
        """Return the attributes of the child with a tag, or none if there is no such child."""
        return {name: value for item in self.all(tag) for name, value in item.items()}

    def listed(self, tag: str) -> list[Element]:
        """Return the children of the child with a tag."""
        return [item for parent in self.all(tag) for item in parent]

    def put(self, tag: str, *items: str | Element) -> None:
        """Replace all the children that have a tag with these items."""
        for old in self.all(tag):
            self.root.remove(old)
        later = self._order[self._order.index(tag) :]
        at = next((i for i, item in enumerate(self.root) if _kind(item) in later), len(self.root))
        self.root[at:at] = [fragment(item) for item in items if item != ""]

    def put_list(self, tag: str, items: Iterable[str | Element]) -> None:
        """Replace the children of a child. An empty list is removed, since Excel refuses one."""
        children = [fragment(item) for item in items]
        if children:
            self.change(tag, count=None)[:] = children
        else:
            self.put(tag)

    def change(self, tag: str, /, **values: object) -> Element:
        """Set attributes of a child, adding the child if it is missing, and return it."""
        if not self.all(tag):
            self.put(tag, element(tag))
        return change(self.all(tag)[0], **values)


def _kind(item: Element) -> str:
    """Return a child's tag, or the tag inside it if it is a wrapper, as Excel's controls have."""
    is_wrapper = tag_of(item) == "AlternateContent"
    inside = find(item, "mc:Choice/*") if is_wrapper else None
    return tag_of(item if inside is None else inside)
