"""Writes the charts, with the elements that Excel saves for such charts, in the same order.

Every switch is written out, because Excel and LibreOffice take a missing one to be on.
"""

from collections.abc import Sequence
from xml.sax.saxutils import escape

from tictactoe.builder.anchors import Ruler
from tictactoe.builder.drawing import NO_LINE, chart_frame, outline, solid
from tictactoe.workbook.layout import charts
from tictactoe.workbook.layout.palette import BLUE, FONT, GREEN, INK, MUTED, RED, RULE, WHITE
from tictactoe.workbook.layout.pieces import Sheet
from tictactoe.workbook.layout.sheets import on_state
from tictactoe.workbook.state.codec import Values
from tictactoe.xlsx.book import Book
from tictactoe.xlsx.cell_io import text
from tictactoe.xlsx.drawings import drawing_part, last_id, name_of
from tictactoe.xlsx.markup import DECLARATION, PREFIXES, Element, element, find, find_all, fragment
from tictactoe.xlsx.package import OFFICE
from tictactoe.xlsx.transplant import discard
from tictactoe.xlsx.worksheet import escaped

TRANSPARENT = f"<c:spPr><a:noFill/>{NO_LINE}</c:spPr>"
THIN_LINE = f"<c:spPr>{outline(RULE, points=0.5)}</c:spPr>"
SMALL_TEXT = (
    f'<c:txPr><a:bodyPr rot="0" vert="horz"/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="900">'
    f'{solid(INK)}<a:latin typeface="{FONT}"/></a:defRPr></a:pPr><a:endParaRPr lang="en-GB"/>'
    "</a:p></c:txPr>"
)
STRIPES = (
    f'<a:pattFill prst="wdUpDiag"><a:fgClr><a:srgbClr val="{RED}"/></a:fgClr>'
    f'<a:bgClr><a:srgbClr val="{WHITE}"/></a:bgClr></a:pattFill>'
)
COLUMN_LOOKS = {
    "Wins": solid(GREEN) + outline(GREEN, points=1),
    "Draws": solid(WHITE) + outline(MUTED, points=1),
    "Losses": STRIPES + outline(RED, points=1),
}
"""Solid, hollow and striped columns can be told apart without their colours."""
ACROSS, UP = 1, 2
"""The ids of the two axes."""


def place_charts(book: Book, sheet: Sheet, values: Values) -> None:
    """Replace a sheet's charts. Each has a copy of its data, for previews of the file."""
    part, ruler = drawing_part(book, sheet.name), Ruler(book.sheet(sheet.name), sheet)
    root, kind = book.package.tree(part), f"{OFFICE}.drawingml.chart+xml"
    boxes = sheet.charts.values()
    # openpyxl renames the charts when it saves, so they are also known by their exact place.
    places = [_place(fragment(chart_frame(0, "", "", ruler.anchor(box), ""))) for box in boxes]
    for old in list(root):
        is_chart = find(old, "xdr:graphicFrame") is not None
        if name_of(old) in sheet.charts or (is_chart and _place(old) in places):
            discard(book, part, old)
    for name, box in sheet.charts.items():
        xml = _results_chart(values) if name == charts.RESULTS_CHART else _form_chart(values)
        new = book.package.add(part, "chart", "xl/charts/chart{}.xml", xml, kind)
        about = charts.ALTERNATIVE_TEXTS[name]
        root.append(
            fragment(chart_frame(last_id(root) + 1, name, about, ruler.anchor(box), new.id))
        )


def _place(anchor: Element) -> list[str | None]:
    """Return the cells and the offsets of an anchor's two corners."""
    return [each.text for side in ("from", "to") for each in find_all(anchor, f"xdr:{side}/*")]


def _results_chart(values: Values) -> str:
    shown = _settings(dLblPos="outEnd", showLegendKey=0, showVal=1, showCatName=0, showSerName=0)
    shown += _settings(showPercent=0, showBubbleSize=0)
    counts = f"<c:dLbls>{_number_format('0;;;')}{TRANSPARENT}{SMALL_TEXT}{shown}</c:dLbls>"
    plot = _settings(barDir="col", grouping="clustered", varyColors=0)
    for number, (name, keys) in enumerate(charts.RESULTS.items()):
        look = f"<c:spPr>{COLUMN_LOOKS[name]}</c:spPr>{_settings(invertIfNegative=0)}{counts}"
        plot += _series(number, name, look + _data(charts.OPPONENTS, keys, values))
    plot += _settings(gapWidth=70, overlap=-10)
    legend = f"<c:legend>{_settings(legendPos='t', overlay=0)}{SMALL_TEXT}</c:legend>"
    return _chart("barChart", plot, _value_axis(is_share=False), legend)


def _form_chart(values: Values) -> str:
    dot = f"<c:spPr>{solid(BLUE)}{outline(BLUE, points=1)}</c:spPr>"
    look = f"<c:spPr>{outline(BLUE, points=2)}</c:spPr>"
    look += f"<c:marker>{_settings(symbol='circle', size=6)}{dot}</c:marker>"
    data = _data(charts.FORM_LABELS, charts.FORM, values) + _settings(smooth=0)
    plot = _settings(grouping="standard", varyColors=0)
    plot += _series(0, "Share of the points", look + data) + _settings(marker=1)
    return _chart("lineChart", plot, _value_axis(is_share=True))


def _chart(kind: str, plot: str, value_axis: str, legend: str = "") -> str:
    """Return a chart's whole part. An empty cell leaves a gap, instead of counting as 0."""
    plot = element(f"c:{kind}", plot + _settings(axId=ACROSS) + _settings(axId=UP))
    area = f"<c:plotArea><c:layout/>{plot}{_category_axis()}{value_axis}{TRANSPARENT}</c:plotArea>"
    chart = _settings(autoTitleDeleted=1) + area + legend
    chart += _settings(plotVisOnly=0, dispBlanksAs="gap")
    whole = f"{_settings(date1904=0, roundedCorners=0)}<c:chart>{chart}</c:chart>{TRANSPARENT}"
    prefixes = {f"xmlns:{prefix}": PREFIXES[prefix] for prefix in ("c", "a")}
    return DECLARATION + element("c:chartSpace", whole, **prefixes)


def _category_axis() -> str:
    return (
        f"<c:catAx>{_settings(axId=ACROSS)}<c:scaling>{_settings(orientation='minMax')}</c:scaling>"
        f"{_settings(delete=0, axPos='b')}{_number_format('General')}"
        f"{_settings(majorTickMark='none', minorTickMark='none', tickLblPos='nextTo')}"
        f"{THIN_LINE}{SMALL_TEXT}{_settings(crossAx=UP, crosses='autoZero', auto=0)}"
        f"{_settings(lblAlgn='ctr', lblOffset=100, tickLblSkip=1, noMultiLvlLbl=0)}</c:catAx>"
    )


def _value_axis(is_share: bool) -> str:
    """Return an axis from 0% to 100%, or else a hidden one for counts, which have labels."""
    scale = _settings(orientation="minMax") + _settings(max=1) * is_share + _settings(min=0)
    gridlines = f"<c:majorGridlines>{THIN_LINE}</c:majorGridlines>{_number_format('0%')}"
    return (
        f"<c:valAx>{_settings(axId=UP)}<c:scaling>{scale}</c:scaling>"
        f"{_settings(delete=int(not is_share), axPos='l')}{gridlines * is_share}"
        f"{_settings(majorTickMark='none', minorTickMark='none', tickLblPos='nextTo')}"
        f"{TRANSPARENT}{SMALL_TEXT}"
        f"{_settings(crossAx=ACROSS, crosses='autoZero', crossBetween='between')}"
        f"{_settings(majorUnit=0.5) * is_share}</c:valAx>"
    )


def _series(number: int, name: str, rest: str) -> str:
    title = f"<c:tx><c:v>{name}</c:v></c:tx>"
    return f"<c:ser>{_settings(idx=number, order=number)}{title}{rest}</c:ser>"


def _data(labels: Sequence[str], numbers: Sequence[str], values: Values) -> str:
    """Return a series' references to the cells with those keys on State."""
    general = "<c:formatCode>General</c:formatCode>"
    return (
        f"<c:cat><c:strRef>{_formula(labels)}<c:strCache>{_points(labels, values)}</c:strCache>"
        f"</c:strRef></c:cat><c:val><c:numRef>{_formula(numbers)}<c:numCache>{general}"
        f"{_points(numbers, values)}</c:numCache></c:numRef></c:val>"
    )


def _formula(keys: Sequence[str]) -> str:
    return element("c:f", on_state(*keys))


def _points(keys: Sequence[str], values: Values) -> str:
    texts = enumerate(escape(escaped(text(values.get(key)))) for key in keys)
    points = (element("c:pt", f"<c:v>{each}</c:v>", idx=place) for place, each in texts if each)
    return _settings(ptCount=len(keys)) + "".join(points)


def _number_format(code: str) -> str:
    return element("c:numFmt", formatCode=code, sourceLinked=0)


def _settings(**settings: object) -> str:
    """Return an element such as <c:overlap val="-10"/> for each argument."""
    return "".join(element(f"c:{name}", val=value) for name, value in settings.items())
