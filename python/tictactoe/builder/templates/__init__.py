"""The XML and the VBA that the builder fills in, as Jinja templates."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from tictactoe.workbook.layout import palette
from tictactoe.xlsx.addresses import address
from tictactoe.xlsx.markup import PREFIXES
from tictactoe.xlsx.worksheet import POINTS_PER_PIXEL

TEMPLATES = Environment(
    loader=PackageLoader(__name__, "."),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
)
TEMPLATES.globals.update({name: value for name, value in vars(palette).items() if name.isupper()})
TEMPLATES.globals.update(PREFIXES=PREFIXES, POINTS_PER_PIXEL=POINTS_PER_PIXEL, address=address)


def xml(template: str, macro: str, *arguments: object) -> str:
    """Call a macro of an XML template. The spaces that lay out the template are dropped."""
    filled = getattr(TEMPLATES.get_template(f"{template}.xml").module, macro)(*arguments)
    return re.sub(r">\s+<", "><", str(filled).strip()).replace("&#39;", "'")  # As Excel has it.
