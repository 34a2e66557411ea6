"""Knows which results are stale, and has the evaluator calculate them when they are read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from pyopenvba.formula._calc.cells import UnsupportedFormulaError
from pyopenvba.formula._calc.evaluator import PendingCellsError
from pyopenvba.formula._calc.nodes import Node
from pyopenvba.formula._calc.values import EMPTY, Area, Array, Empty, ExcelError, Reference, Value
from pyopenvba.formula._deep import deep

from tictactoe.xlsx.addresses import LAST_COLUMN, LAST_ROW, address, quoted
from tictactoe.xlsx.calculation.checked import CheckedContext
from tictactoe.xlsx.calculation.entry import put_value
from tictactoe.xlsx.calculation.grid import Formula, Grid, Place
from tictactoe.xlsx.calculation.inputs import CLOCK_AND_CHANCE, Inputs, inputs_of
from tictactoe.xlsx.markup import TRUE, Element, change, element, find_all
from tictactoe.xlsx.worksheet import by_column

FEW_ROWS = 50
"""An area of up to this many rows is listed by its rows, however narrow it is."""


class QuickContext(CheckedContext):
    """The evaluator, with quick lookups in whole columns."""

    columns: list[Node]

    def evaluate(self, node: Node) -> Value:
        value = super().evaluate(node)
        # A lookup's whole columns end below the last used row. A million rows would take seconds.
        if isinstance(value, Reference) and value.area and any(node is n for n in self.columns):
            last_used = max(self.book.used(sheet)[0] for sheet in self.book.sheet_order())
            return Reference.of(replace(value.area, bottom=min(last_used + 1, LAST_ROW)))
        return value


class Calculator:
    """Keeps a grid's results current. A saved result stands until one of its inputs changes."""

    def __init__(self, grid: Grid, trusts_results: bool) -> None:
        self._grid, self._trusts_results = grid, trusts_results
        self._may_spill = bool(grid.book.package.related(grid.book.part, "sheetMetadata"))
        self._options = grid.book.outline.settings("calcPr")
        self._awaits_order = False
        """Whether calculation is manual, and has not been asked for since the last change."""
        self._inputs: dict[Formula, Inputs] = {}
        self._readers: dict[Place, dict[Area, set[Formula]]] = defaultdict(lambda: defaultdict(set))
        """The formulas that read each area, listed under each of its rows or each of its columns.

        The key of a row has the column 0, and the key of a column has the row 0.
        """
        self._volatile: list[Formula] = []
        self._spilling: list[Formula] = []
        self._changed_cells: list[Place] = []
        self._changed_names: set[str] = set()
        self._has_changes = False
        self._failures: dict[Formula, str] = {}
        self._unsaved: set[Place] = set()

    def changed(self, places: Iterable[Place] = ()) -> None:
        """Note a change to the workbook, and the cells whose content it changed."""
        self._changed_cells += places
        self._has_changes = True
        self._awaits_order = self._options.get("calcMode") == "manual"

    def redefined(self, name: str) -> None:
        """Note that a defined name or a sheet is new, so that formulas may have other inputs."""
        vars(self._grid).pop("names", None)
        self._grid.new_formulas += self._inputs
        self._inputs, self._volatile, self._spilling = {}, [], []
        self._changed_names.add(name.upper())
        self.changed()

    def calculate(self, area: Area) -> None:
        """Make the values in an area current, or raise NotImplementedError."""
        self.spill()
        places = ((area.sheet, row, column) for row, column, _ in self._grid.filled(area))
        if wanted := [self._grid.formulas[p] for p in places if p in self._grid.formulas]:
            self._calculate(wanted)
        for formula in filter(self._failures.__contains__, wanted):
            problem = f"{self._failures[formula]} is not supported without Excel"
            raise NotImplementedError(f"Cannot calculate {_label(formula)}: {problem}.")

    def spill(self) -> None:
        """Calculate the dynamic arrays, since they decide which cells are filled."""
        if self._may_spill:
            self._find_stale()
            while wanted := [f for f in self._spilling if self._is_due(f)]:
                self._calculate(wanted)

    def store(self) -> None:
        """Put every new result in the file. A formula that cannot be calculated gets none."""
        self._awaits_order = False
        self._failures.clear()
        self._find_stale()
        self.spill()
        self._calculate(list(self._inputs))
        for (sheet, row), places in groupby(sorted(self._unsaved), lambda place: place[:2]):
            page, columns = self._grid.book.sheet(sheet), {place[2] for place in places}
            for column in columns - page.cells(row).keys():
                page.set_cells(row, {column: element("c", s=page.style_at(row, column))})
            for column, item in by_column(line := page.row(row)):
                if column in columns:
                    self._store((sheet, row, column), item)
            page.put_row(line)
        self._unsaved.clear()

    def _store(self, place: Place, item: Element) -> None:
        formula = self._grid.formulas.get(place)
        put_value(item, EMPTY if formula and formula.is_stale else self._grid.get(place))
        for written in find_all(item, "f"):
            if not formula:
                item.remove(written)
            elif written.get("t") == "array":
                change(written, ref=address(place[1:], (formula.area.bottom, formula.area.right)))

    def _find_stale(self) -> None:
        """Find the inputs of new formulas, and follow each change to all that depends on it."""
        if self._has_changes or self._changed_cells or not self._inputs:
            for sheet in self._grid.book.worksheet_names():
                self._grid.rows(sheet)
            self._failures.clear()
        while self._grid.new_formulas:
            self._add(self._grid.new_formulas.pop())
        for formula in self._volatile if self._has_changes or self._changed_cells else ():
            self._mark_stale(formula)
        while self._changed_cells:
            sheet, row, column = self._changed_cells.pop()
            for line in (sheet, row, 0), (sheet, 0, column):
                for area, readers in self._readers[line].items():
                    for formula in readers if area.contains(row, column) else ():
                        self._mark_stale(formula)
        self._has_changes, self._changed_names = False, set()

    def _add(self, formula: Formula) -> None:
        self._inputs[formula] = inputs = inputs_of(formula, self._grid)
        for area in inputs.areas:
            if area.height <= max(area.width, FEW_ROWS):
                lines = [(area.sheet, row, 0) for row in range(area.top, area.bottom + 1)]
            else:
                lines = [(area.sheet, 0, column) for column in range(area.left, area.right + 1)]
            for line in lines:
                self._readers[line][area].add(formula)
        if inputs.is_volatile:
            self._volatile.append(formula)
        if formula.spills:
            self._spilling.append(formula)
        is_saved = formula.has_result and self._trusts_results
        if not is_saved or inputs.words & CLOCK_AND_CHANCE or inputs.words & self._changed_names:
            self._mark_stale(formula)

    def _mark_stale(self, formula: Formula) -> None:
        if not formula.is_stale and self._grid.formulas.get(formula.place) is formula:
            formula.is_stale, places = True, formula.places()
            self._unsaved.update(places)
            self._changed_cells += places

    def _is_due(self, formula: Formula) -> bool:
        is_in_use = self._grid.formulas.get(formula.place) is formula
        return is_in_use and formula.is_stale and formula not in self._failures

    def _calculate(self, wanted: list[Formula]) -> None:
        """Calculate formulas after those that they read. A long chain is too deep to recurse."""
        self._find_stale()
        stack, waiting = wanted[::-1], set[Formula]()
        while stack:
            waiting.discard(formula := stack.pop())
            if not self._is_due(formula):
                continue
            try:
                self._evaluate(formula)
            except UnsupportedFormulaError as error:
                self._failures[formula] = f"{error} in {_label(formula)}"
            except PendingCellsError as pending:
                needed = [self._grid.formulas[place] for place in pending.cells]
                if failed := [each for each in needed if each in self._failures]:
                    self._failures[formula] = self._failures[failed[0]]
                elif formula in needed or waiting.intersection(needed):
                    self._failures[formula] = f"the circular reference in {_label(formula)}"
                else:
                    waiting.add(formula)
                    stack += [formula, *reversed(needed)]
            except Exception as error:  # A fault in the evaluator must not prevent the save.
                self._failures[formula] = f"{_label(formula)}, whose formula raised {error!r},"

    def _evaluate(self, formula: Formula) -> None:
        inputs = self._inputs[formula]
        if self._awaits_order:
            raise UnsupportedFormulaError("manual calculation with no call of app.calculate()")
        if self._options.get("fullPrecision", "1") not in TRUE:
            raise UnsupportedFormulaError("precision as displayed")
        if inputs.problem or not (tree := inputs.tree):
            raise UnsupportedFormulaError(inputs.problem)

        def evaluated() -> Array:
            context = QuickContext(self._grid, *formula.place, array=formula.is_array)
            context.columns = inputs.searched_columns
            try:
                value = context.formula(tree)
                return context.array_of(value if formula.is_array else context.first(value))
            except ExcelError as error:
                return Array([[error.error]])

        result = deep(evaluated)
        sheet, top, left = formula.place
        needed = Area(sheet, top, left, top + result.height - 1, left + result.width - 1)
        if formula.spills and needed != formula.area:
            self._resize(formula, needed)
        for place in formula.places():
            value = result.at(place[1] - top, place[2] - left)
            self._grid.set(place, 0.0 if isinstance(value, Empty) else value)
        formula.is_stale = False

    def _resize(self, formula: Formula, area: Area) -> None:
        """Give a dynamic array the cells that its result needs."""
        is_blocked = any(not formula.area.contains(r, c) for r, c, _ in self._grid.filled(area))
        if is_blocked or area.bottom > LAST_ROW or area.right > LAST_COLUMN:
            raise UnsupportedFormulaError("the #SPILL! error")
        old, formula.area = formula.places(), area
        self._grid.clear(old)
        self._grid.fill(formula)
        self._unsaved.update(formula.places())
        self._changed_cells += old + formula.places()
        self._find_stale()


def _label(formula: Formula) -> str:
    return f"{quoted(formula.place[0])}!{address(formula.place[1:])}"
