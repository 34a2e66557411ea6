"""Excel's Tables, the kind that Insert > Table makes, in a workbook's package."""

import re
from html import unescape

from tictactoe.workbook.addresses import Cell, address, corners_of
from tictactoe.xlsx import xml_text
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.package import OFFICE
from tictactoe.xlsx.xml_text import attributes, body, changed, element, find_all, unprefixed

KIND = f"{OFFICE}.spreadsheetml.table+xml"


def parts(book: Book, sheet: str) -> dict[str, str]:
    """Each Table's XML, by the name of its part."""
    related = book.package.relations(book.part_of(sheet), "table")
    return {relation.target: unprefixed(book.package[relation.target]) for relation in related}


def listed(book: Book, sheet: str) -> list[tuple[str, bool]]:
    """Each Table's address, and whether it has a row of totals."""
    every = map(attributes, parts(book, sheet).values())
    return [(table["ref"], table.get("totalsRowCount") == "1") for table in every]


def resize(book: Book, sheet: str, old: str, new: str, header: str = "") -> dict[Cell, str]:
    """Give a Table that address, and perhaps one more column. Return its last row's formulas."""
    [(part, xml)] = [p for p in parts(book, sheet).items() if attributes(p[1])["ref"] == old]
    first, (bottom, right) = corners_of(new)
    bottom -= int(attributes(xml).get("totalsRowCount", 0))
    filtered = address(first, (bottom, right))
    inside = re.sub(r'(<autoFilter [^>]*?ref=")[^"]*', rf"\g<1>{filtered}", body(xml))
    columns = find_all(inside, "tableColumn")
    if header:
        number = max(int(attributes(column)["id"]) for column in columns) + 1
        columns.append(element("tableColumn", id=number, name=header))
        [was] = find_all(inside, "tableColumns")
        inside = inside.replace(was, changed(was, "".join(columns), count=len(columns)))
    book.package[part] = xml_text.DECLARATION + changed(xml, inside, ref=new, insertRow=None)
    return {
        (bottom, column): f"={unescape(body(formula))}"
        for column, declared in enumerate(columns, first[1])
        for formula in find_all(declared, "calculatedColumnFormula")
    }
