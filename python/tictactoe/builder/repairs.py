"""What openpyxl writes otherwise than Excel does, put right."""

import re
from collections.abc import Mapping
from xml.sax.saxutils import escape

from tictactoe.builder.controls import DECLARATION

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
FONT_ORDER = (
    *("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign"),
    *("sz", "color", "name", "family", "charset", "scheme"),
)


def order_fonts(styles: str) -> str:
    """Put the children of each font in the schema's order."""

    def ordered(font: re.Match[str]) -> str:
        children = re.findall(r"(<(\w+)[^>]*>(?:</\2>)?)", font[1])
        children.sort(key=lambda child: FONT_ORDER.index(child[1]))
        return f"<font>{''.join(child[0] for child in children)}</font>"

    return re.sub(r"<font>(.*?)</font>", ordered, styles)


def restore_results(sheet: str, results: Mapping[str, object]) -> str:
    """Give formulas back the results that they had when the file was read, by cell address."""

    def restored(cell: re.Match[str]) -> str:
        result = results.get(cell[1])
        if not isinstance(result, str | int | float):
            return cell[0]
        kind = "str" if isinstance(result, str) else "b" if isinstance(result, bool) else "n"
        value = escape(result) if isinstance(result, str) else result + 0
        return f'<c r="{cell[1]}"{cell[2]} t="{kind}">{cell[3]}<v>{value}</v></c>'

    formula = r'<c r="(\w+)"( s="\d+"|)>(<f[^>]*>[^<]*</f>)<v ?(?:/>|></v>)</c>'
    return re.sub(formula, restored, sheet) if results else sheet


class SharedStrings:
    """Collects the inline strings of each sheet into one table."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}

    def take_from(self, sheet: str) -> str:
        def shared(cell: re.Match[str]) -> str:
            return f't="s"><v>{self._places.setdefault(cell[1], len(self._places))}</v>'

        sheet = re.sub(r' t="inlineStr" ?(/>|></c>)', r"\1", sheet)
        return re.sub(r't="inlineStr"><is>(.*?)</is>', shared, sheet, flags=re.DOTALL)

    def xml(self) -> str:
        items = "".join(f"<si>{item}</si>" for item in self._places)
        items = re.sub(r"<t>(?=\s)", '<t xml:space="preserve">', items)
        # Excel reads _x0041_ as "A". Those for control characters came from it, and mean them.
        items = re.sub(r"_(?=x(?!00[01])[0-9A-Fa-f]{4}_)", "_x005F_", items)
        return f'{DECLARATION}<sst xmlns="{MAIN}" uniqueCount="{len(self._places)}">{items}</sst>'
