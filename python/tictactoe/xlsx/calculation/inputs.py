"""Finds from a formula's text what it depends on, and whether it can be calculated."""

from contextlib import suppress
from dataclasses import dataclass, field

from pyopenvba.formula._calc import FormulaSyntaxError, functions, nodes, parse  # noqa: F401
from pyopenvba.formula._calc.catalog import is_excel_function
from pyopenvba.formula._calc.cells import UnsupportedFormulaError
from pyopenvba.formula._calc.evaluator import Context
from pyopenvba.formula._calc.registry import FUNCTIONS  # Importing `functions` fills it.
from pyopenvba.formula._calc.values import Area, Reference
from pyopenvba.formula._deep import deep

from tictactoe.xlsx.calculation.grid import Formula, Grid

REFERENCES = (
    nodes.CellReference | nodes.AreaReference | nodes.AxisReference | nodes.StructuredReference
)
CLOCK_AND_CHANCE = {"NOW", "TODAY", "RAND", "RANDARRAY", "RANDBETWEEN"}
HIDDEN_INPUTS = {"OFFSET", "INDIRECT", "CELL", "SHEET", "SHEETS", "SUBTOTAL", "AGGREGATE"}
"""The functions that read more than the values of the cells that they name."""
SEARCHED = {"VLOOKUP": slice(1, 2), "MATCH": slice(1, 2), "XLOOKUP": slice(1, 3)}
"""The arguments of each lookup whose empty last rows cannot change its result."""


@dataclass
class Inputs:
    """What a formula depends on, directly or through defined names."""

    tree: nodes.Node | None = None
    areas: list[Area] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    """The functions and the defined names that it uses, in capitals."""
    searched_columns: list[nodes.Node] = field(default_factory=list)
    """Its references to whole columns that a lookup searches."""
    is_volatile: bool = False
    """Whether any change to the workbook may change its result."""
    problem: str = ""
    """What prevents its calculation, if anything does."""


def inputs_of(formula: Formula, grid: Grid) -> Inputs:
    found = Inputs()
    try:
        found.tree = deep(lambda: parse(formula.text))
        _add(found, found.tree, Context(grid, *formula.place))
    except FormulaSyntaxError:
        found.problem = f"the formula ={formula.text}" if formula.text else "the data table"
    except UnsupportedFormulaError as error:
        found.problem = str(error)
    else:
        found.is_volatile |= bool(found.words & (CLOCK_AND_CHANCE | HIDDEN_INPUTS))
        return found
    found.is_volatile = True  # Some of its inputs are unknown.
    return found


def _add(found: Inputs, tree: nodes.Node, context: Context) -> None:
    for node in nodes.walk(tree):
        if isinstance(node, REFERENCES):
            found.areas += _areas(node, context)
        elif isinstance(node, nodes.Binary) and node.op == ":":  # As in A1:INDEX(B:B,5).
            found.is_volatile = True
        elif isinstance(node, nodes.Call) and node.function in FUNCTIONS:
            found.words.add(node.function)
            searched = node.args[SEARCHED.get(node.function, slice(0))]
            if all(isinstance(n, nodes.AxisReference) and not n.ref.is_row for n in searched):
                found.searched_columns += searched
            if node.function in ("SUMIF", "AVERAGEIF"):
                # Excel extends the third argument to the size of the first.
                sizes = {(a.height, a.width) for n in node.args[::2] for a in _areas(n, context)}
                is_plain = all(isinstance(each, REFERENCES) for each in node.args[::2])
                found.is_volatile |= len(sizes) > 1 or not is_plain
        elif isinstance(node, nodes.Call | nodes.NameReference):
            _add_name(found, node, context)


def _add_name(found: Inputs, node: nodes.Call | nodes.NameReference, context: Context) -> None:
    """Add the inputs of a defined name. An unknown function may be a macro's or an add-in's."""
    name, prefix = nodes.function_key(node.name), getattr(node, "prefix", None)
    sheet = prefix.sheet if prefix else context.sheet
    if node.name.lower().startswith("_xlpm.") or f"{sheet}!{name}" in found.words:
        return  # It is a variable of LET or LAMBDA, or has been added already.
    found.words |= {name, f"{sheet}!{name}"}
    if tree := context.book.defined_name(name, sheet) or context.book.defined_name(name, None):
        _add(found, tree, context)
    elif isinstance(node, nodes.Call) or is_excel_function(name) or name.startswith("_XL"):
        found.problem = f"the function {name}"
    elif context.book.table(name):
        found.problem = f"the Table {node.name} without [] after its name"


def _areas(node: nodes.Node, context: Context) -> tuple[Area, ...]:
    """Return the cells of this workbook that a node names."""
    with suppress(UnsupportedFormulaError):  # They are in another workbook.
        if isinstance(node, REFERENCES) and isinstance(cells := context.evaluate(node), Reference):
            return cells.areas
    return ()
