"""A workbook file: its sheets, its defined names and its custom properties."""

from collections.abc import Mapping

from tictactoe.xlsx.markup import LINK, Element, Outline, change, element, fragment
from tictactoe.xlsx.package import OFFICE, Package
from tictactoe.xlsx.stylesheet import Stylesheet
from tictactoe.xlsx.worksheet import EMPTY, Worksheet

ORDER = (
    *("fileVersion", "fileSharing", "workbookPr", "workbookProtection", "bookViews", "sheets"),
    *("functionGroups", "externalReferences", "definedNames", "calcPr", "oleSize"),
    *("customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes", "webPublishing"),
    *("fileRecoveryPr", "webPublishObjects", "extLst"),
)
"""The children of <workbook>, in the order that the schema requires."""
SCHEMAS = "http://schemas.openxmlformats.org/officeDocument/2006"
PROPERTY_PREFIXES = {None: f"{SCHEMAS}/custom-properties", "vt": f"{SCHEMAS}/docPropsVTypes"}
CUSTOM_PROPERTY_ID = "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}"
STRICT = "http://purl.oclc.org/ooxml/"


class StrictFile(ValueError):
    """The file is in Strict Open XML, whose namespaces and dates this package cannot read."""


class Book:
    """A workbook. Sheets are found by name in any letter case, and parsed when first used."""

    def __init__(self, content: bytes) -> None:
        self.package = Package(content)
        self.part = self.package.related("", "officeDocument")
        self.outline = Outline(self.package.tree(self.part), ORDER)
        if STRICT in str(self.outline.root.tag):
            raise StrictFile
        if not (styles := self.package.related(self.part, "styles")):
            raise ValueError("the workbook has no styles")
        self.styles = Stylesheet(self.package.tree(styles))
        self._sheets: dict[str, Worksheet] = {}
        self._list_tabs()

    def sheet_names(self) -> list[str]:
        return [tab.attrib["name"] for tab in self.tabs.values()]

    def worksheet_names(self) -> list[str]:
        """Return the names of the sheets that have cells. A sheet can also be just a chart."""
        parts = {relation.target for relation in self.package.relations(self.part, "worksheet")}
        return [name for name in self.sheet_names() if self.part_of(name) in parts]

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self.tabs

    def part_of(self, name: str) -> str:
        """Return the name of the part that holds a sheet."""
        return self._parts[name.casefold()]

    def sheet(self, name: str) -> Worksheet:
        """Return a sheet. Changes to it are saved with the workbook."""
        part = self.part_of(name)
        if part not in self._sheets:
            self._sheets[part] = Worksheet(self.package.read(part))
        return self._sheets[part]

    def sheet_in(self, part: str) -> Worksheet | None:
        """Return the sheet that a part holds, or None if the part is not a sheet."""
        return next((self.sheet(name) for name in self.tabs if self.part_of(name) == part), None)

    def attached(self, name: str, kind: str) -> Element | None:
        """Return the root of a part that belongs to a sheet, such as its drawing, or None."""
        part = self.package.related(self.part_of(name), kind)
        return self.package.tree(part) if part else None

    def replace_sheet(self, name: str, page: Worksheet) -> None:
        self._sheets[self.part_of(name)] = page
        self._write(self.part_of(name), page)

    def add_sheet(self, name: str, place: int) -> None:
        """Add an empty sheet at that index."""
        kind = f"{OFFICE}.spreadsheetml.worksheet+xml"
        new = self.package.add(self.part, "worksheet", "xl/worksheets/sheet{}.xml", EMPTY, kind)
        tabs = list(self.tabs.values())
        number = max((int(tab.attrib["sheetId"]) for tab in tabs), default=0) + 1
        tabs.insert(
            place, fragment(element("sheet", name=name, sheetId=number, **{"r:id": new.id}))
        )
        self.set_tabs(tabs)

    def set_tabs(self, tabs: list[Element]) -> None:
        """Replace the list of sheets. A sheet's own defined names move or go with it."""
        old = [tab.get(LINK) for tab in self.tabs.values()]
        places = {tab.get(LINK): place for place, tab in enumerate(tabs)}
        names = []
        for name in self.outline.listed("definedNames"):
            scope = name.get("localSheetId")
            if scope is None:
                names.append(name)
            elif old[int(scope)] in places:
                names.append(change(name, localSheetId=places[old[int(scope)]]))
        self.outline.put_list("definedNames", names)
        for relation in self.package.relations(self.part):
            if relation.id in old and relation.id not in places:
                self._sheets.pop(relation.target, None)
                self.package.remove(self.part, relation)
                self.forget_calculation_order()
        self.outline.put_list("sheets", tabs)
        self._list_tabs()

    def active_sheet(self) -> str:
        """Return the name of the sheet on which the workbook opens."""
        views, names = self.outline.listed("bookViews"), self.sheet_names()
        return names[min(int(views[0].get("activeTab", 0)) if views else 0, len(names) - 1)]

    def open_on(self, name: str) -> None:
        """Make the workbook open on a sheet, or on the first visible one if that is hidden."""
        shown = [key for key, tab in self.tabs.items() if tab.get("state") in (None, "visible")]
        wanted = name.casefold() if name.casefold() in shown else shown[0]
        if not self.outline.listed("bookViews"):
            self.outline.put_list("bookViews", ["<workbookView/>"])
        view = self.outline.listed("bookViews")[0]
        change(view, activeTab=list(self.tabs).index(wanted), firstSheet=None)

    def names(self) -> dict[tuple[str, str], str]:
        """Return each defined name's formula, by its scope and its name.

        The scope is a sheet's name in lower case, or "" for a name of the whole workbook.
        """
        return {key: name.text or "" for key, name in self._defined().items()}

    def define(self, new: Mapping[tuple[str, str], str]) -> None:
        """Set defined names, keyed as in `names`. An empty formula removes the name."""
        defined = self._defined()
        for (sheet, name), formula in new.items():
            if (sheet, name) not in defined:
                scope = list(self.tabs).index(sheet) if sheet else None
                is_filter = name.endswith("._FilterDatabase")
                blank = element("definedName", name=name, localSheetId=scope, hidden=is_filter)
                defined[sheet, name] = fragment(blank)
            defined[sheet, name].text = formula
        self.outline.put_list("definedNames", [name for name in defined.values() if name.text])

    def properties(self) -> dict[str, str]:
        """Return the file's custom properties."""
        part = self.package.related("", "custom-properties")
        listed = self.package.tree(part) if part else ()
        return {item.get("name", ""): item.findtext("*", "") for item in listed}

    def set_property(self, name: str, value: str | int) -> None:
        if not self.package.related("", "custom-properties"):
            empty = element("Properties", xmlns=PROPERTY_PREFIXES[None])
            kind = f"{OFFICE}.custom-properties+xml"
            self.package.add("", "custom-properties", "docProps/custom.xml", empty, kind)
        listed = self.package.tree(self.package.related("", "custom-properties"))
        listed[:] = [item for item in listed if item.get("name") != name]
        number = max((int(item.attrib["pid"]) for item in listed), default=1) + 1
        typed = element("vt:i4" if isinstance(value, int) else "vt:lpwstr", str(value))
        new = element("property", typed, fmtid=CUSTOM_PROPERTY_ID, pid=number, name=name)
        listed.append(fragment(new, PROPERTY_PREFIXES))

    def forget_calculation_order(self) -> None:
        """Remove the list of formulas. Excel rebuilds a missing one, but repairs a wrong one."""
        self.package.remove_kinds(self.part, "calcChain")

    @property
    def has_changed(self) -> bool:
        """Whether anything differs from the file that was read."""
        return self.package.has_changed or any(page.has_changed for page in self._sheets.values())

    def content(self, is_calculated: bool = False) -> bytes:
        """Return the bytes of the file. `is_calculated` says that no stored result is stale."""
        for part, page in self._sheets.items():
            if page.has_changed:
                self._write(part, page)
        if is_calculated:  # Excel still calculates on opening, as it does for an older version.
            self.outline.change("calcPr", fullCalcOnLoad=None, calcId=0)
        return self.package.zipped()

    def may_mention(self, part: str, word: str) -> bool:
        """Return False if a part surely lacks a word. This avoids parsing large parts."""
        if part in self._sheets:
            return True
        content = self.package.read(part).lower()
        is_plain = (
            word.isascii() and word.isalnum() and b"&#" not in content and b"\0" not in content
        )
        return not is_plain or word.lower().encode() in content

    def _write(self, part: str, page: Worksheet) -> None:
        self.package.write(part, page.saved())
        # The stored results of formulas are kept, but may now be out of date.
        self.outline.change("calcPr", fullCalcOnLoad=1)

    def _defined(self) -> dict[tuple[str, str], Element]:
        sheets, found = list(self.tabs), {}
        for name in self.outline.listed("definedNames"):
            scope = name.get("localSheetId")
            found[sheets[int(scope)] if scope else "", name.attrib["name"]] = name
        return found

    def _list_tabs(self) -> None:
        """Index the entries of the list of sheets, and their parts, by lower-case name."""
        targets = {relation.id: relation.target for relation in self.package.relations(self.part)}
        self.tabs = {tab.attrib["name"].casefold(): tab for tab in self.outline.listed("sheets")}
        self._parts = {name: targets.get(tab.get(LINK, ""), "") for name, tab in self.tabs.items()}
