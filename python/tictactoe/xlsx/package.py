"""A workbook's zip: its parts, their types, and the relationships between them."""

import io
import posixpath
import shutil
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tictactoe.xlsx.xml_text import DECLARATION, attributes, body, changed, children, element

TYPES = "[Content_Types].xml"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OFFICE = "application/vnd.openxmlformats-officedocument"
NO_RELATIONS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
)


class Relation(NamedTuple):
    id: str
    type: str
    target: str
    """A part's full name, or an address outside the file."""
    is_external: bool

    @property
    def kind(self) -> str:
        return self.type.rpartition("/")[2]

    def link(self, tag: str) -> str:
        """The element by which the owner refers to it."""
        return element(tag, **{"r:id": self.id})

    def is_used_in(self, xml: str) -> bool:
        return f'"{self.id}"' in xml


class Package:
    """A part is unpacked only when it is asked for. One that is never set is saved as it was."""

    def __init__(self, content: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(content))
        self._parts: dict[str, bytes | None] = dict.fromkeys(self._zip.namelist())

    @property
    def names(self) -> list[str]:
        return list(self._parts)

    def __contains__(self, name: str) -> bool:
        return name in self._parts

    def __getitem__(self, name: str) -> str:
        content = self.read(name)
        is_wide = content[:2] in (b"\xff\xfe", b"\xfe\xff")
        return content.decode("utf-16" if is_wide else "utf-8-sig", "surrogateescape")

    def __setitem__(self, name: str, content: str | bytes) -> None:
        if isinstance(content, str):
            content = content.encode(errors="surrogateescape")
        self._parts[name] = content

    def read(self, name: str) -> bytes:
        content = self._parts[name]
        return self._zip.read(name) if content is None else content

    def set_children(self, name: str, items: Iterable[str]) -> None:
        self[name] = DECLARATION + changed(self[name], "".join(items))

    def size(self, name: str) -> int:
        content = self._parts[name]
        return self._zip.getinfo(name).file_size if content is None else len(content)

    def relations(self, owner: str, kind: str = "") -> list[Relation]:
        """The owner is a part, or "" for the package itself."""
        found = []
        for values in map(attributes, children(self._rels(owner))):
            target, is_external = values["Target"], values.get("TargetMode") == "External"
            if not is_external:
                path = posixpath.join("/", posixpath.dirname(owner), unquote(target))
                target = posixpath.normpath(path).lstrip("/")
            found.append(Relation(values["Id"], values["Type"], target, is_external))
        return [relation for relation in found if kind in ("", relation.kind)]

    def related(self, owner: str, kind: str) -> str:
        """The owner's part of that kind, or "" if it has none."""
        return next((r.target for r in self.relations(owner, kind) if r.target in self), "")

    def relate(self, owner: str, type: str, target: str, is_external: bool = False) -> str:
        """Add a relationship, and return its id."""
        taken = {relation.id for relation in self.relations(owner)}
        new_id = next(f"rId{n}" for n in count(1) if f"rId{n}" not in taken)
        if not is_external:
            target = posixpath.relpath(f"/{target}", f"/{posixpath.dirname(owner)}")
        mode = "External" if is_external else None
        new = element("Relationship", Id=new_id, Type=type, Target=target, TargetMode=mode)
        rels = self._rels(owner)
        self[_rels_of(owner)] = DECLARATION + changed(rels, body(rels) + new)
        return new_id

    def add(self, owner: str, type: str, pattern: str, content: str | bytes, kind: str) -> Relation:
        """Add a part of that content type. A {} in its name becomes the first free number."""
        name = next(n for n in map(pattern.format, count(1)) if n not in self or n == pattern)
        self[name] = content
        self.set_type(name, kind)
        type = type if "/" in type else f"{RELATIONS}/{type}"
        return Relation(self.relate(owner, type, name), type, name, False)

    def remove(self, owner: str, relation: Relation) -> None:
        """Drop a relationship, and its part with all that belongs to it, unless another uses it."""
        rels = children(self._rels(owner))
        kept = [item for item in rels if attributes(item)["Id"] != relation.id]
        self.set_children(_rels_of(owner), kept)
        if not kept:
            del self._parts[_rels_of(owner)]
        self.drop_if_unused(relation.target)

    def remove_kinds(self, owner: str, *kinds: str) -> None:
        for relation in self.relations(owner):
            if relation.kind in kinds:
                self.remove(owner, relation)

    def drop_if_unused(self, part: str) -> None:
        file_name = posixpath.basename(part).encode()
        others = (n for n in self._parts if n.endswith(".rels") and file_name in self.read(n))
        owners = (name.replace("_rels/", "").removesuffix(".rels") for name in others)
        if part in self and not any(r.target == part for o in owners for r in self.relations(o)):
            for own in self.relations(part):
                self.remove(part, own)
            del self._parts[part]
            self.set_type(part, "")

    def type_of(self, name: str) -> str:
        types = {
            entry.get("PartName") or entry["Extension"].lower(): entry["ContentType"]
            for entry in map(attributes, children(self[TYPES]))
        }
        return types.get(f"/{name}") or types.get(name.rpartition(".")[2].lower(), "")

    def set_type(self, name: str, kind: str) -> None:
        types = self[TYPES]
        kept = [item for item in children(types) if attributes(item).get("PartName") != f"/{name}"]
        if name.endswith(".vml"):  # As Excel does, for all such parts at once.
            if kind and 'Extension="vml"' not in types:
                kept.insert(0, element("Default", Extension="vml", ContentType=kind))
        elif kind:
            kept.append(element("Override", PartName=f"/{name}", ContentType=kind))
        self.set_children(TYPES, kept)

    def zipped(self) -> bytes:
        written = io.BytesIO()
        with ZipFile(written, "w") as archive:
            for name, content in sorted(self._parts.items()):
                entry = ZipInfo(name)  # With no date, so that two builds are the same.
                entry.compress_type = ZIP_DEFLATED
                if content is None:
                    with self._zip.open(name) as source, archive.open(entry, "w") as copy:
                        shutil.copyfileobj(source, copy)
                else:
                    archive.writestr(entry, content)
        return written.getvalue()

    def _rels(self, owner: str) -> str:
        return self[_rels_of(owner)] if _rels_of(owner) in self._parts else NO_RELATIONS


def _rels_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")
