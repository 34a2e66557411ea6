"""Turns dataclasses and named tuples into JSON's types, and back by their type annotations."""

from dataclasses import is_dataclass
from datetime import datetime
from enum import EnumType
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints


def plain(value: Any) -> object:
    if _has_fields(value):
        return {name: plain(getattr(value, name)) for name in type(value).__annotations__}
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    return value.isoformat() if isinstance(value, datetime) else value


def typed(kind: Any, value: Any) -> Any:
    """Return a value of that type, or raise ValueError or TypeError. A missing field is default."""
    if isinstance(kind, UnionType):  # Each of our unions has two members.
        first, second = get_args(kind)
        try:
            return typed(first, value)
        except (TypeError, ValueError):
            return typed(second, value)
    if _has_fields(kind) and isinstance(value, dict):
        hints = _field_types(kind)
        return kind(**{name: typed(hints[name], value[name]) for name in hints.keys() & value})
    if get_origin(kind) is tuple and isinstance(value, list):
        return tuple(typed(get_args(kind)[0], item) for item in value)
    if kind is datetime:
        return datetime.fromisoformat(value)
    if isinstance(kind, EnumType):
        return kind(value)
    if type(value) is not kind:
        raise TypeError(f"{value!r} is not a {kind}")
    return value


@cache
def _field_types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _has_fields(kind: Any) -> bool:
    return is_dataclass(kind) or hasattr(kind, "_fields")
