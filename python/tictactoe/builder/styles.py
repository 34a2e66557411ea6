"""The palette's styles as openpyxl's."""

from functools import cache
from typing import Any

from openpyxl.formatting.rule import Rule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Protection, Side
from openpyxl.styles.differential import DifferentialStyle

from tictactoe.workbook.layout.palette import Style
from tictactoe.workbook.layout.pieces import Shade


def apply(style: Style, target: Any) -> None:
    """The target is a cell, a row or a column."""
    for attribute, value in _attributes(style).items():
        setattr(target, attribute, value)


def rule(shade: Shade) -> Rule:
    style = shade.style
    look = DifferentialStyle(
        font=Font(color=f"FF{style.ink}", b=style.bold or None) if style.ink else None,
        fill=PatternFill("solid", bgColor=f"FF{style.fill}"),
        border=_border(style) if style.border else None,
    )
    return Rule("expression", formula=[shade.formula], dxf=look, stopIfTrue=True)


@cache
def _attributes(style: Style) -> dict[str, Any]:
    return {
        "font": Font(style.font, style.size, b=style.bold, color=f"FF{style.ink}", family=2),
        "fill": PatternFill("solid", fgColor=f"FF{style.fill}") if style.fill else PatternFill(),
        "border": _border(style),
        "protection": Protection(locked=not style.editable),
        "number_format": style.number_format,
        "alignment": Alignment(
            style.align,
            "center",
            wrap_text=style.fit == "wrap" or None,
            shrink_to_fit=style.fit == "shrink" or None,
            indent=style.indent,
        ),
    }


def _border(style: Style) -> Border:
    colours = (*[style.border] * 3, style.underline or style.border)
    return Border(*(Side("thin", f"FF{colour}") if colour else Side() for colour in colours))
