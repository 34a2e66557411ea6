"""Writes a sheet's drawing: the logo, the buttons, the win lines, and a placeholder per control."""

from collections.abc import Iterable
from xml.sax.saxutils import escape

from tictactoe.builder.anchors import EMU_PER_PIXEL, Anchor
from tictactoe.builder.controls import FONT_POINTS, Placed
from tictactoe.workbook.layout.palette import (
    BLUE,
    BUTTON_STYLES,
    FONT,
    GOLD,
    INK,
    MARK_FONT,
    RED,
    WHITE,
)
from tictactoe.workbook.layout.pieces import Box, Shape
from tictactoe.xlsx.markup import MC, PREFIXES, element

A14 = "http://schemas.microsoft.com/office/drawing/2010/main"
WRAPPED = 'wrap="square" anchor="ctr"'
NO_LINE = "<a:ln><a:noFill/></a:ln>"
IDS_PER_SHAPE = 16
ALTERNATIVE_TEXTS = {"logo": "The game's logo"}
LAID = ("banner", "mark", "falling", "rising")
"""The kinds of shape that the VBA moves onto the board. They are saved hidden."""
CLICK_BOARD = "[0]!ClickBoard"

# The logo, on a square of 100: a preset shape, its one adjustment, its colour and its box.
LOGO = (
    ("roundRect", 'name="adj" fmla="val 18000"', INK, Box(0, 0, 100, 100)),
    ("roundRect", 'name="adj" fmla="val 24000"', RED, Box(9, 9, 39, 39)),
    ("roundRect", 'name="adj" fmla="val 24000"', WHITE, Box(52, 9, 39, 39)),
    ("roundRect", 'name="adj" fmla="val 24000"', WHITE, Box(9, 52, 39, 39)),
    ("roundRect", 'name="adj" fmla="val 24000"', GOLD, Box(52, 52, 39, 39)),
    ("mathMultiply", 'name="adj1" fmla="val 15000"', WHITE, Box(9, 9, 39, 39)),
    ("donut", 'name="adj" fmla="val 22000"', BLUE, Box(59, 16, 25, 25)),
    ("donut", 'name="adj" fmla="val 22000"', BLUE, Box(16, 59, 25, 25)),
    ("mathMultiply", 'name="adj1" fmla="val 15000"', INK, Box(52, 52, 39, 39)),
)


def anchors(
    first_id: int, shapes: Iterable[tuple[Shape, Anchor, bool]], controls: list[Placed]
) -> list[str]:
    """Return the XML of each shape and control. A shape comes with whether it is hidden."""
    written = [_shape(first_id + IDS_PER_SHAPE * i, *shape) for i, shape in enumerate(shapes)]
    return [*written, *map(_control_placeholder, controls)]


def chart_frame(shape_id: int, name: str, about: str, anchor: Anchor, relation_id: str) -> str:
    """Return the XML that puts a chart on the sheet. The chart itself is a part of its own."""
    named = element("xdr:cNvPr", id=shape_id, name=name, descr=about)
    chart = element("c:chart", **{"r:id": relation_id})
    frame = (
        f'<xdr:graphicFrame macro=""><xdr:nvGraphicFramePr>{named}<xdr:cNvGraphicFramePr/>'
        f"</xdr:nvGraphicFramePr><xdr:xfrm>{_extent(Box(0, 0, 0, 0))}</xdr:xfrm><a:graphic>"
        f'<a:graphicData uri="{PREFIXES["c"]}">{chart}</a:graphicData></a:graphic>'
        "</xdr:graphicFrame>"
    )
    return _anchored(anchor, frame, "twoCell")


def _shape(shape_id: int, shape: Shape, anchor: Anchor, hidden: bool) -> str:
    about = shape.button.about if shape.button else ALTERNATIVE_TEXTS.get(shape.kind)
    hidden = hidden or shape.kind in LAID
    name = element("xdr:cNvPr", id=shape_id, name=shape.name, descr=about, hidden=hidden)
    if shape.button:
        body = _button(name, shape, anchor.box, shape.button.macro)
    elif shape.kind == "logo":
        body = _logo(shape_id, name, anchor.box)
    elif shape.kind == "label":
        figure = _figure("rect", "", shape.style.fill, anchor.box, NO_LINE)
        body = _sp(name, figure, _text(shape.caption, 9, WRAPPED, shape.style.ink, is_label=True))
    elif shape.kind == "banner":
        figure = _figure("roundRect", "", GOLD, anchor.box, outline(INK, points=3))
        body = _sp(name, figure, _text("Tic-Tac-Toe", 36, WRAPPED), CLICK_BOARD)
    elif shape.kind == "mark":
        figure = _figure("rect", "", shape.style.fill, anchor.box, NO_LINE)
        body = _sp(
            name, figure, _text("X", 72, WRAPPED, shape.style.ink, font=MARK_FONT), CLICK_BOARD
        )
    else:
        body = _win_line(name, anchor.box, is_rising=shape.kind == "rising")
    return _anchored(anchor, body, "absolute" if shape.kind in LAID else "oneCell")


def _button(name: str, shape: Shape, box: Box, macro: str) -> str:
    style = BUTTON_STYLES[shape.kind]
    corner = 'name="adj" fmla="val 16000"'  # The radius is 16% of the button's height.
    figure = _figure("roundRect", corner, style.fill, box, outline(style.outline, points=1))
    caption = _text(shape.caption, style.points, WRAPPED, style.ink)
    return _sp(name, figure, caption, f"[0]!{macro}")


def _win_line(name: str, box: Box, is_rising: bool) -> str:
    flip = ' flipV="1"' if is_rising else ""
    return (
        f'<xdr:cxnSp macro="{CLICK_BOARD}"><xdr:nvCxnSpPr>{name}<xdr:cNvCxnSpPr/></xdr:nvCxnSpPr>'
        f'<xdr:spPr><a:xfrm{flip}>{_extent(box)}</a:xfrm><a:prstGeom prst="line"><a:avLst/>'
        f'</a:prstGeom><a:ln w="76200" cap="rnd">{solid(GOLD)}</a:ln></xdr:spPr></xdr:cxnSp>'
    )


def _logo(shape_id: int, name: str, box: Box) -> str:
    pieces = "".join(
        _sp(f'<xdr:cNvPr id="{shape_id + i}" name="Logo {i}"/>', _figure(*piece, NO_LINE))
        for i, piece in enumerate(LOGO, 1)
    )
    inner = _extent(LOGO[0][3]).replace("a:off", "a:chOff").replace("a:ext", "a:chExt")
    return (
        f"<xdr:grpSp><xdr:nvGrpSpPr>{name}<xdr:cNvGrpSpPr/></xdr:nvGrpSpPr><xdr:grpSpPr>"
        f"<a:xfrm>{_extent(box)}{inner}</a:xfrm></xdr:grpSpPr>{pieces}</xdr:grpSp>"
    )


def _control_placeholder(placed: Placed) -> str:
    """Return the hidden shape that Excel keeps in the drawing for each form control."""
    control = placed.control
    name = (
        f'<xdr:cNvPr id="{placed.shape_id}" name="{control.name}" hidden="1"><a:extLst>'
        '<a:ext uri="{63B3BB69-23CF-44E3-9099-C40C66FF867C}">'
        f'<a14:compatExt spid="_x0000_s{placed.shape_id}"/></a:ext></a:extLst></xdr:cNvPr>'
    )
    line = '<a:ln w="9525"><a:miter lim="800000"/><a:headEnd/><a:tailEnd/></a:ln>'
    figure = (
        f'<xdr:spPr bwMode="auto"><a:xfrm>{_extent(Box(0, 0, 0, 0))}</a:xfrm>'
        '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom><a:noFill/>'
        f"{line if control.kind == 'GBox' else NO_LINE}</xdr:spPr>"
    )
    text = ""
    if control.caption:
        flow = 'wrap="none" anchor="t"' if control.kind == "GBox" else WRAPPED
        text = _text(control.caption, FONT_POINTS[control.kind], flow, is_label=True)
    return (
        f'<mc:AlternateContent xmlns:mc="{MC}"><mc:Choice xmlns:a14="{A14}" Requires="a14">'
        f"{_anchored(placed.anchor, _sp(name, figure, text), 'oneCell')}"
        "</mc:Choice><mc:Fallback/></mc:AlternateContent>"
    )


def _anchored(anchor: Anchor, body: str, edit_as: str) -> str:
    return (
        f'<xdr:twoCellAnchor editAs="{edit_as}">{anchor.xml("xdr:")}{body}<xdr:clientData/>'
        "</xdr:twoCellAnchor>"
    )


def _sp(name: str, figure: str, text: str = "", macro: str = "") -> str:
    """Return an <xdr:sp>, the element of an ordinary shape."""
    return (
        f'<xdr:sp macro="{macro}" textlink=""><xdr:nvSpPr>{name}<xdr:cNvSpPr/></xdr:nvSpPr>'
        f"{figure}{text}</xdr:sp>"
    )


def _figure(preset: str, adjustment: str, colour: str, box: Box, line: str) -> str:
    """Return the position, form and colours of one of Excel's preset shapes."""
    return (
        f'<xdr:spPr><a:xfrm>{_extent(box)}</a:xfrm><a:prstGeom prst="{preset}"><a:avLst>'
        f"{adjustment and f'<a:gd {adjustment}/>'}</a:avLst></a:prstGeom>"
        f"{solid(colour)}{line}</xdr:spPr>"
    )


def _text(
    text: str, points: int, flow: str, ink: str = INK, is_label: bool = False, font: str = FONT
) -> str:
    align, bold = ("l", 0) if is_label else ("ctr", 1)
    return (
        f'<xdr:txBody><a:bodyPr vertOverflow="clip" {flow} lIns="27432" tIns="18288" rIns="27432" '
        f'bIns="18288" upright="1"/><a:lstStyle/><a:p><a:pPr algn="{align}" rtl="0"/><a:r>'
        f'<a:rPr lang="en-GB" sz="{100 * points}" b="{bold}">{solid(ink)}'
        f'<a:latin typeface="{font}"/></a:rPr><a:t>{escape(text)}</a:t></a:r></a:p></xdr:txBody>'
    )


def _extent(box: Box) -> str:
    x, y, width, height = (pixels * EMU_PER_PIXEL for pixels in box)
    return f'<a:off x="{x}" y="{y}"/><a:ext cx="{width}" cy="{height}"/>'


def outline(colour: str, points: float) -> str:
    return f'<a:ln w="{round(12700 * points)}">{solid(colour)}</a:ln>'


def solid(colour: str) -> str:
    return f'<a:solidFill><a:srgbClr val="{colour}"/></a:solidFill>'
