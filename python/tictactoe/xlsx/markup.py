"""XML on lxml, which keeps the prefixes that Excel relies on. It fetches and expands nothing."""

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
"""What our own paths and fragments mean by each prefix. A file may use others."""
LINK = f"{{{RELATIONS}}}id"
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
    """Excel writes captions there as HTML, with a <br> that is never closed."""
    return _without_entities(etree.fromstring(content.replace(b"<br>", b"<br/>"), LENIENT))


class Stream:
    """Gives the elements of one kind in a part that may be too large to hold as a tree."""

    def __init__(self, content: bytes, tag: str) -> None:
        self._events = etree.iterparse(io.BytesIO(content), tag=f"{{{MAIN}}}{tag}", **OPTIONS)

    def __iter__(self) -> Iterator[Element]:
        for _, item in self._events:
            yield item
            item.clear()

    def rest(self) -> Element:
        """The part's root, once all have been given. Each is left in it, empty."""
        assert self._events.root is not None
        return _without_entities(self._events.root)


def _without_entities(root: Element) -> Element:
    if root.getroottree().docinfo.doctype:
        raise ValueError("a workbook's XML may not declare entities")
    return root


def element(tag: str, body: str = "", /, **values: object) -> str:
    """Write an element as text. Attributes are treated as by `change`."""
    written = {name: _written(value) for name, value in values.items()}
    quotes = {'"': "&quot;", "\n": "&#10;"}
    listed = "".join(f' {name}="{escape(text, quotes)}"' for name, text in written.items() if text)
    return f"<{tag}{listed}>{body}</{tag}>" if body else f"<{tag}{listed}/>"


def fragment(xml: str | Element, prefixes: Prefixes = PREFIXES) -> Element:
    """Parse one element that is written with those prefixes, unless it is parsed already."""
    if not isinstance(xml, str):
        return xml
    wrapped: Element = etree.fromstring(f"{_wrapper(tuple(prefixes.items()))}{xml}</_>", STRICT)
    return wrapped[0]


@cache
def _wrapper(prefixes: tuple[tuple[str | None, str], ...]) -> str:
    declared = (f"xmlns{f':{key}' if key else ''}={quoteattr(name)}" for key, name in prefixes)
    return f"<_ {' '.join(declared)}>"


def serialised(item: Element) -> str:
    return etree.tostring(item, encoding="unicode", with_tail=False)


def comparable(item: Element) -> Hashable:
    """What the element says, whatever its prefixes and the order of its attributes."""
    inside = tuple(map(comparable, item))
    return str(item.tag), frozenset(item.items()), (item.text or "").strip(), inside


def tag_of(item: Element) -> str:
    """Its name, with no namespace."""
    return str(item.tag).rpartition("}")[2]


def find(item: Element, path: str) -> Element | None:
    return item.find(path, PREFIXES)


def find_all(item: Element, path: str) -> list[Element]:
    return item.findall(path, PREFIXES)


def change(item: Element, /, **values: object) -> Element:
    """Set attributes. One that is None, False or "" is left out, and True is 1."""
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
    """A part's root, whose children the schema wants in a certain order."""

    def __init__(self, root: Element, order: Sequence[str]) -> None:
        self.root, self._order = root, order

    def all(self, tag: str) -> list[Element]:
        return [item for item in self.root if _kind(item) == tag]

    def get(self, tag: str) -> Element | None:
        return next(iter(self.all(tag)), None)

    def settings(self, tag: str) -> dict[str, str]:
        """A child's attributes. A missing child has none."""
        return {name: value for item in self.all(tag) for name, value in item.items()}

    def listed(self, tag: str) -> list[Element]:
        """The children of a child."""
        return [item for parent in self.all(tag) for item in parent]

    def put(self, tag: str, *items: str | Element) -> None:
        """Let these stand in the place of every child with that tag."""
        for old in self.all(tag):
            self.root.remove(old)
        later = self._order[self._order.index(tag) :]
        at = next((i for i, item in enumerate(self.root) if _kind(item) in later), len(self.root))
        self.root[at:at] = [fragment(item) for item in items if item != ""]

    def put_list(self, tag: str, items: Iterable[str | Element]) -> None:
        """Excel refuses a list that is empty, so then it is left out."""
        children = [fragment(item) for item in items]
        if children:
            self.change(tag, count=None)[:] = children
        else:
            self.put(tag)

    def change(self, tag: str, /, **values: object) -> Element:
        """Set some attributes of a child, which is added if it is missing. Return the child."""
        if not self.all(tag):
            self.put(tag, element(tag))
        return change(self.all(tag)[0], **values)


def _kind(item: Element) -> str:
    """A child's tag. Excel wraps its controls in an element of another name."""
    is_wrapper = tag_of(item) == "AlternateContent"
    inside = find(item, "mc:Choice/*") if is_wrapper else None
    return tag_of(item if inside is None else inside)
