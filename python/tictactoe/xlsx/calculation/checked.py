"""Refuses every call of a function that is not of a form listed in checked.txt."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from itertools import pairwise
from typing import Any

from pyopenvba.formula._calc import functions, registry  # noqa: F401  # `functions` fills it.
from pyopenvba.formula._calc.cells import CellError, UnsupportedFormulaError
from pyopenvba.formula._calc.evaluator import Context
from pyopenvba.formula._calc.nodes import Call
from pyopenvba.formula._calc.values import Area, Array, Empty, Reference, Scalar, Value, compare

UNUSUAL_NUMBER = re.compile(r"(?=.*\d).*(\B | \B|[^ -~])")
"""Text with a digit, and a stray space or a character outside ASCII, such as "4 : 35"."""
QUOTED = re.compile(r'"[^"]*"|\\.')
PLAIN_FORMAT = re.compile(
    r"general|0\.0+e\+0+"
    r"|([-+$%#0.()_; ]|(?<=[#0]),(?=[#0]))*"  # A number, such as $#,##0.00.
    r"|([-dmyhs/:,. ]|am/pm)*|\[h]:mm(:ss)?",  # A date, a time or a duration.
    re.IGNORECASE,
)
VALUES: dict[str, Callable[[Scalar], object]] = {
    "number": lambda value: isinstance(value, float),
    "whole": lambda value: isinstance(value, float) and value % 1 == 0 and abs(value) < 1e9,
    "rate": lambda value: isinstance(value, float) and value > -1,
    "date": lambda value: isinstance(value, float) and value > 60,  # After February 1900.
    "text": lambda value: isinstance(value, str),
    "date_text": lambda value: isinstance(value, str) and not UNUSUAL_NUMBER.match(value),
    "time_text": lambda value: re.fullmatch(r"\d\d?(:\d\d){1,2}( [AP]M)?", str(value)),
    "no_tilde": lambda value: "~" not in str(value),
    "format": lambda value: PLAIN_FORMAT.fullmatch(QUOTED.sub("", str(value))),
    "logical": lambda value: isinstance(value, bool),
    "empty": lambda value: isinstance(value, Empty),
    "error": lambda value: isinstance(value, CellError),
    "filled": lambda value: not isinstance(value, Empty),
    "criterion": lambda value: value not in ("<", "<=", ">", ">="),
}
"""The kinds of argument that are decided by each value in the argument."""

FORMS: dict[str, list[list[str]]] = defaultdict(list)
"""For each function, the lists of kinds that its arguments may have."""
for line in files(__package__).joinpath("checked.txt").read_text("utf-8").splitlines():
    names, _, kinds = line.partition("#")[0].partition(":")
    for name in names.split():
        FORMS[name].append(kinds.split() or ["any"])


class CheckedContext(Context):
    """pyOpenVBA's evaluator, kept to what has been compared with Excel."""

    def coerce_number(self, value: Scalar) -> float | CellError:
        if isinstance(value, str) and UNUSUAL_NUMBER.match(value):
            raise UnsupportedFormulaError(f"the text {value[:50]!r} as a number")
        return super().coerce_number(value)

    def _call(self, node: Call) -> Value:
        entry, forms = registry.FUNCTIONS.get(node.function), FORMS.get(node.function, [])
        if not entry or ["any"] in forms:  # With no entry, it is the name of a LAMBDA.
            return super()._call(node)
        if not forms or not entry.minimum <= len(node.args) <= entry.maximum:
            raise UnsupportedFormulaError(f"the function {entry.name}")

        def checked(_: Context, *arguments: Any) -> Any:
            if not any(self._fits(form, arguments) for form in forms):
                raise UnsupportedFormulaError(f"{entry.name} with these arguments")
            return entry.implementation(self, *arguments)

        return registry.call(replace(entry, implementation=checked), self, node.args)

    def _fits(self, form: list[str], arguments: tuple[Any, ...]) -> bool:
        kinds = form + form[-1:] * (len(arguments) - len(form))
        given = [*arguments, *[None] * (len(form) - len(arguments))]
        return all(
            self._is(kind.split("|"), argument, previous)
            for kind, (previous, argument) in zip(kinds, pairwise([None, *given]), strict=True)
        )

    def _is(self, kinds: list[str], argument: Any, previous: Any) -> bool:
        """Return whether an argument, which is None if it is omitted, is of one of these kinds."""
        if "any" in kinds or argument is None:
            return "any" in kinds or "omitted" in kinds
        if size := _size(argument):
            if "range" in kinds or ("cells" in kinds and size != (1, 1)):
                return True
            if "aligned" in kinds and (keys := _size(previous)):
                return size[0] == keys[0] if keys[1] == 1 else size[1] == keys[1]
            if "sorted" in kinds or "sorted_row" in kinds:
                rows = self.array_of(argument).rows
                is_across = "sorted_row" in kinds or len(rows) == 1
                return _is_sorted(rows[0] if is_across else [row[0] for row in rows])
        return all(
            any(VALUES[k](value) if k in VALUES else _equals(value, k) for k in kinds)
            for value, _ in self.scalars(argument)
        )


def _equals(value: Scalar, kind: str) -> bool:
    return isinstance(value, float | bool) and f"{value:g}" == kind


def _size(argument: Any) -> tuple[int, int] | None:
    block = argument.area if isinstance(argument, Reference) else argument
    return (block.height, block.width) if isinstance(block, Area | Array) else None


def _is_sorted(keys: list[Scalar]) -> bool:
    """Return whether the numbers ascend, and the texts too. A lookup skips other types."""
    groups = ([key for key in keys if isinstance(key, kind)] for kind in (float, str, bool))
    return all(compare(a, b) <= 0 for group in groups for a, b in pairwise(group))
