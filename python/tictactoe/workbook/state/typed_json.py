"""Writes dataclasses and named tuples as JSON, and reads them back by their type annotations."""

import json
from dataclasses import is_dataclass
from datetime import datetime
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints


def dump(value: object) -> str:
    return json.dumps(_plain(value))


def load(kind: Any, text: str) -> Any:
    """Read a value of that type, or raise ValueError. A missing field gets its default."""
    try:
        return _typed(kind, json.loads(text))
    except (TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"{text!r} is not a {kind}") from error


@cache
def _field_types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _has_fields(kind: Any) -> bool:
    return is_dataclass(kind) or hasattr(kind, "_fields")


def _plain(value: Any) -> object:
    if _has_fields(value):
        return {name: _plain(getattr(value, name)) for name in type(value).__annotations__}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.isoformat() if isinstance(value, datetime) else value


def _typed(kind: Any, plain: Any) -> object:
    if isinstance(kind, UnionType):  # Each of our unions has two members.
        first, second = get_args(kind)
        try:
            return _typed(first, plain)
        except (TypeError, ValueError, AttributeError):
            return _typed(second, plain)
    if _has_fields(kind):
        hints = _field_types(kind)
        return kind(
            **{name: _typed(hints[name], plain[name]) for name in hints.keys() & plain.keys()}
        )
    if get_origin(kind) is tuple:
        return tuple(_typed(get_args(kind)[0], item) for item in plain)
    if kind is datetime:
        return datetime.fromisoformat(plain)
    if type(plain) is not kind:
        raise TypeError(plain)
    return plain
