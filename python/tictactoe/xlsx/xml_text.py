"""XML edited as text, so that all that is not changed stays exactly as it was.

An XML library would write the whole part anew, and rename the prefixes that Excel relies on.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import unescape
from xml.sax.saxutils import escape

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
MC = "http://schemas.openxmlformats.org/markup-compatibility/2006"
TAG = re.compile(r"""<(/?)([\w:.-]+)((?:[^>"'/]++|"[^"]*+"|'[^']*+')*+)(/?)>""")
QUOTES = {'"': "&quot;", "\n": "&#10;"}
TRUE = ("1", "true")
WRAPPED = re.compile(r"<mc:AlternateContent[^>]*>\s*<mc:Choice[^>]*>\s*<(controls|oleObjects)")
ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


def element(tag: str, body: str = "", /, **values: object) -> str:
    """Write an element. Attributes that are None, False or "" are left out, and True is 1."""
    listed = ""
    for name, value in values.items():
        if value is not None and value is not False and value != "":
            listed += f' {name}="{escape("1" if value is True else str(value), QUOTES)}"'
    return f"<{tag}{listed}>{body}</{tag}>" if body else f"<{tag}{listed}/>"


def tag_of(xml: str) -> str:
    found = TAG.search(xml)
    return found[2] if found else ""


def attributes(xml: str) -> dict[str, str]:
    """Those of the first tag."""
    found = TAG.search(xml)
    pairs = ATTRIBUTE.findall(found[3]) if found else []
    return {name: unescape(double or single) for name, double, single in pairs}


def body(xml: str) -> str:
    """What stands between the element's own two tags."""
    found = TAG.search(xml)
    return xml[found.end() : xml.rindex("</")] if found and not found[4] else ""


def changed(xml: str, new_body: str | None = None, /, **values: object) -> str:
    """Copy an element, with other attributes or another body."""
    inside = body(xml) if new_body is None else new_body
    return element(tag_of(xml), inside, **{**attributes(xml), **values})


def children(xml: str) -> list[str]:
    inside, found, depth, start = body(xml), [], 0, 0
    for tag in TAG.finditer(inside):
        if not depth:
            start = tag.start()
        depth += -1 if tag[1] else 0 if tag[4] else 1
        if not depth:
            found.append(inside[start : tag.end()])
    return found


def find_all(xml: str, tag: str) -> list[str]:
    """Every element of a kind that does not nest, at any depth."""
    return re.findall(rf"<{tag}(?:\s[^>]*?)?(?:/>|(?<!/)>.*?</{tag}>)", xml, re.DOTALL)


def unprefixed(xml: str) -> str:
    """Turn <x:row> into <row>. Some libraries give the main namespace a prefix."""
    prefix, _, name = tag_of(xml).partition(":")
    if not name or f'xmlns:{prefix}="{MAIN}"' not in xml[:5000]:
        return xml
    return re.sub(rf"(</?){prefix}:", r"\1", xml).replace(f"xmlns:{prefix}=", "xmlns=")


class Outline:
    """A part as its root and a list of children, which the schema wants in a certain order."""

    def __init__(self, xml: str, order: Sequence[str]) -> None:
        xml = unprefixed(xml)
        self.root, self.items, self._order = changed(xml, ""), children(xml), order

    def all(self, tag: str) -> list[str]:
        return [item for item in self.items if _kind(item) == tag]

    def get(self, tag: str) -> str:
        return "".join(self.all(tag))

    def put(self, tag: str, *items: str) -> None:
        """Let these stand in the place of every child with that tag."""
        kinds = [_kind(item) for item in self.items]
        later = self._order[self._order.index(tag) :]
        at = next((i for i, kind in enumerate(kinds) if kind in later), len(kinds))
        rest = [item for item in self.items[at:] if _kind(item) != tag]
        self.items[at:] = [*filter(None, items), *rest]

    def put_list(self, tag: str, children: Iterable[str]) -> None:
        """Excel refuses a list that is empty, so then it is left out."""
        inside = "".join(children)
        self.put(tag, inside and element(tag, inside))

    def change(self, tag: str, **values: object) -> None:
        """Set some attributes of a child, which is added if it is missing."""
        self.put(tag, changed(self.get(tag) or element(tag), **values))

    def xml(self) -> str:
        return DECLARATION + changed(self.root, "".join(self.items))


@lru_cache(256)
def _kind(item: str) -> str:
    """A child's tag. Excel wraps its controls in an element of another name."""
    wrapped = WRAPPED.match(item)
    return wrapped[1] if wrapped else tag_of(item)
