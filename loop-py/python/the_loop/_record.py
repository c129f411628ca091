"""Turning a report's JSON into typed objects."""

import copy
from dataclasses import dataclass, field, fields
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

R = TypeVar("R", bound="Record")


@dataclass(frozen=True)
class Record:
    """A report, or a part of one. Its fields are those of `loop --json`."""

    _json: dict[str, Any] = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """What `loop --json` prints for it."""
        return copy.deepcopy(self._json)


def decode(kind: type[R], data: dict[str, Any]) -> R:
    hints = get_type_hints(kind)
    names = [it.name for it in fields(kind) if it.name != "_json"]
    return kind(data, **{name: _value(hints[name], data.get(name)) for name in names})


def _value(hint: Any, data: Any) -> Any:
    origin, inner = get_origin(hint), get_args(hint)
    if origin is list:
        return [_value(inner[0], entry) for entry in data or []]
    if data is None:
        return hint() if hint in (int, bool) else None
    if origin is UnionType:
        return _value(inner[0], data)
    if origin is tuple:
        return tuple(data)
    if isinstance(hint, type) and origin is None and issubclass(hint, Record):
        return decode(hint, data)
    return Path(data) if hint is Path else data
