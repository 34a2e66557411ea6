"""A workbook in its package: the list of sheets, the defined names and the properties."""

import re
from collections.abc import Mapping
from html import unescape
from xml.sax.saxutils import escape

from tictactoe.xlsx.package import OFFICE, RELATIONS, Package
from tictactoe.xlsx.stylesheet import Stylesheet
from tictactoe.xlsx.worksheet import EMPTY, Worksheet
from tictactoe.xlsx.xml_text import Outline, attributes, body, changed, children, element

ORDER = (
    *("fileVersion", "fileSharing", "workbookPr", "workbookProtection", "bookViews", "sheets"),
    *("functionGroups", "externalReferences", "definedNames", "calcPr", "oleSize"),
    *("customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes", "webPublishing"),
    *("fileRecoveryPr", "webPublishObjects", "extLst"),
)
SCHEMAS = "http://schemas.openxmlformats.org/officeDocument/2006"
OWN_PROPERTIES = "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}"


class Book:
    """Sheets are found in any letter case, as in Excel, and parsed only when they are asked for."""

    def __init__(self, content: bytes) -> None:
        self.package = Package(content)
        self.part = self.package.related("", "officeDocument")
        self.outline = Outline(self.package[self.part], ORDER)
        self._styles_part = self.package.related(self.part, "styles")
        self.styles = Stylesheet(self.package[self._styles_part])
        self._sheets: dict[str, Worksheet] = {}
        self._edited: set[str] = set()
        self._saved_outline = list(self.outline.items)
        self._list_tabs()

    def sheet_names(self) -> list[str]:
        return [attributes(tab)["name"] for tab in self.tabs.values()]

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self.tabs

    def part_of(self, name: str) -> str:
        return self._parts[name.casefold()]

    def sheet(self, name: str) -> Worksheet:
        part = self.part_of(name)
        if part not in self._sheets:
            self._sheets[part] = Worksheet(self.package[part])
        return self._sheets[part]

    def attached(self, name: str, kind: str) -> str:
        """The XML of a part that belongs to the sheet, such as its drawing, or ""."""
        part = self.package.related(self.part_of(name), kind)
        return self.package[part] if part else ""

    def edit(self, name: str, anew: Worksheet | None = None) -> Worksheet:
        """Return the sheet, and have it written at the next save. `anew` takes its place."""
        if anew:
            self._sheets[self.part_of(name)] = anew
        self._edited.add(self.part_of(name))
        return self.sheet(name)

    def add_sheet(self, name: str, place: int) -> None:
        kind = f"{OFFICE}.spreadsheetml.worksheet+xml"
        new = self.package.add(self.part, "worksheet", "xl/worksheets/sheet{}.xml", EMPTY, kind)
        tabs = list(self.tabs.values())
        number = max((int(attributes(tab)["sheetId"]) for tab in tabs), default=0) + 1
        link = {"xmlns:r": RELATIONS, "r:id": new.id}
        tabs.insert(place, element("sheet", name=name, sheetId=number, **link))
        self.set_tabs(tabs)

    def set_tabs(self, tabs: list[str]) -> None:
        """Add, move, rename or remove sheets. A name that is local to a sheet goes with it."""
        old = [_link(tab) for tab in self.tabs.values()]
        places = {_link(tab): place for place, tab in enumerate(tabs)}
        names = []
        for name in children(self.outline.get("definedNames")):
            scope = attributes(name).get("localSheetId")
            if scope is None or old[int(scope)] in places:
                names.append(changed(name, localSheetId=scope and places[old[int(scope)]]))
        self.outline.put_list("definedNames", names)
        for relation in self.package.relations(self.part):
            if relation.id in old and relation.id not in places:
                self._sheets.pop(relation.target, None)
                self._edited.discard(relation.target)
                self.package.remove(self.part, relation)
                self.forget_calculation_order()
        self.outline.put_list("sheets", tabs)
        self._list_tabs()

    def open_on(self, name: str) -> None:
        """Have the workbook open on that sheet, or on the first that is in view if it is hidden."""
        states = {key: attributes(tab).get("state") for key, tab in self.tabs.items()}
        shown = [key for key, state in states.items() if state in (None, "visible")]
        wanted = name.casefold() if name.casefold() in shown else shown[0]
        view, *others = children(self.outline.get("bookViews")) or ["<workbookView/>"]
        view = changed(view, activeTab=list(self.tabs).index(wanted), firstSheet=None)
        self.outline.put_list("bookViews", [view, *others])

    def names(self) -> dict[tuple[str, str], str]:
        """What each defined name stands for, by its sheet, which is "" for most, and its name."""
        sheets, found = list(self.tabs), {}
        for name in children(self.outline.get("definedNames")):
            scope = attributes(name).get("localSheetId")
            sheet = sheets[int(scope)] if scope else ""
            found[sheet, attributes(name)["name"]] = unescape(body(name))
        return found

    def define(self, new: Mapping[tuple[str, str], str]) -> None:
        """Set defined names. One that is given no formula is removed."""
        items = dict(zip(self.names(), children(self.outline.get("definedNames")), strict=False))
        for (sheet, name), formula in new.items():
            scope = list(self.tabs).index(sheet) if sheet else None
            is_filter = name.endswith("._FilterDatabase")
            blank = element("definedName", name=name, localSheetId=scope, hidden=is_filter)
            old = items.pop((sheet, name), blank)
            if formula:
                items[sheet, name] = changed(old, escape(formula))
        self.outline.put_list("definedNames", items.values())

    def properties(self) -> dict[str, str]:
        part = self.package.related("", "custom-properties")
        listed = children(self.package[part]) if part else []
        return {attributes(item).get("name", ""): body(body(item).strip()) for item in listed}

    def set_property(self, name: str, value: str | int) -> None:
        if not self.package.related("", "custom-properties"):
            empty = element("Properties", xmlns=f"{SCHEMAS}/custom-properties")
            kind = f"{OFFICE}.custom-properties+xml"
            self.package.add("", "custom-properties", "docProps/custom.xml", empty, kind)
        part = self.package.related("", "custom-properties")
        kept = [p for p in children(self.package[part]) if attributes(p).get("name") != name]
        number = max((int(attributes(item)["pid"]) for item in kept), default=1) + 1
        tag = "vt:i4" if isinstance(value, int) else "vt:lpwstr"
        typed = element(tag, str(value), **{"xmlns:vt": f"{SCHEMAS}/docPropsVTypes"})
        new = element("property", typed, fmtid=OWN_PROPERTIES, pid=number, name=name)
        self.package.set_children(part, [*kept, new])

    def forget_calculation_order(self) -> None:
        """Excel offers a repair if its list of formulas is out of date, and makes a missing one."""
        self.package.remove_kinds(self.part, "calcChain")

    def flush(self) -> None:
        """Put all changes into the package."""
        if self._edited:  # The stored results of formulas are kept, but may now be out of date.
            self.outline.change("calcPr", fullCalcOnLoad=1)
        while self._edited:
            part = self._edited.pop()
            self.package[part] = self._sheets[part].xml()
        if self.styles.grown:
            self.package[self._styles_part] = self.styles.xml()
        if self.outline.items != self._saved_outline:
            self.package[self.part] = self.outline.xml()
            self._saved_outline = list(self.outline.items)

    def content(self) -> bytes:
        self.flush()
        return self.package.zipped()

    def _list_tabs(self) -> None:
        targets = {relation.id: relation.target for relation in self.package.relations(self.part)}
        tabs = children(self.outline.get("sheets"))
        self.tabs = {attributes(tab)["name"].casefold(): tab for tab in tabs}
        self._parts = {name: targets.get(_link(tab), "") for name, tab in self.tabs.items()}


def _link(tab: str) -> str:
    return next(value for name, value in attributes(tab).items() if re.fullmatch(r"\w+:id", name))
