"""From what a caller passes to what the native half reads."""

import json
import math
import os
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from typing import Any, TypeAlias

from ._errors import InputError
from ._record import Record

StrPath: TypeAlias = str | os.PathLike[str]
Words: TypeAlias = StrPath | Sequence[str]
Script: TypeAlias = StrPath | Sequence[str | Mapping[str, Any]]
Seconds: TypeAlias = float | timedelta
Headers: TypeAlias = str | Sequence[str] | Mapping[str, str]
Pair: TypeAlias = str | tuple[int, int]


def _words(value: Any) -> dict[str, str]:
    if isinstance(value, os.PathLike):
        return {"file": os.fspath(value)}
    if not isinstance(value, str):
        return {"text": "\n".join(value)}
    return {"file": value[1:]} if value.startswith("@") else {"text": value}


def _script(value: Any) -> dict[str, str]:
    if not isinstance(value, str | os.PathLike):
        return {"text": json.dumps(value, indent=1, default=os.fspath)}
    if isinstance(value, str) and not value.startswith("@"):
        return {"script": value}
    return _words(value)


def _seconds(value: Any) -> dict[str, int]:
    seconds = value.total_seconds() if isinstance(value, timedelta) else value
    if not 0 <= seconds < 1e12:
        raise ValueError("expected seconds, 0 or more")
    part, whole = math.modf(seconds)
    return {"secs": int(whole), "nanos": int(part * 1e9)}


def _milliseconds(value: Any) -> dict[str, int]:
    return _seconds(value if isinstance(value, timedelta) else value / 1000)


def _age(value: Any) -> dict[str, int]:
    # The command counts a bare number in days, and every other keyword in seconds.
    if not isinstance(value, timedelta):
        raise TypeError("expected a timedelta")
    return _seconds(value)


def _shards(value: Any) -> list[dict[str, str]]:
    shards = [value] if isinstance(value, str | os.PathLike | Record) else value
    return [
        {"text": json.dumps(it.to_dict())}
        if isinstance(it, Record)
        else {"file": os.path.abspath(it)}
        for it in shards
    ]


def _lines(value: Any) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{name}: {text}" for name, text in value.items()]
    return [value] if isinstance(value, str) else list(value)


def _time(value: Any) -> Any:
    return value.isoformat() if isinstance(value, date) else os.fspath(value)


def _count(value: Any, limit: int = 2**64) -> int:
    if not isinstance(value, int):
        raise TypeError("expected a whole number")
    if not 0 <= value < limit:
        raise ValueError("expected a number from 0 that is not so large")
    return value


def _pair(value: Any) -> list[int]:
    parts = list(map(int, re.split("[xX×,/]", value)) if isinstance(value, str) else value)
    if len(parts) != 2:
        raise ValueError("expected two numbers")
    return [_count(part, 2**32) for part in parts]


def _pairs(value: Any) -> list[list[int]]:
    is_one = isinstance(value, str) or all(isinstance(part, int) for part in value)
    return [_pair(pair) for pair in ([value] if is_one and value else value)]


def _clock(value: Any) -> Any:
    if value not in ("real", "virtual"):
        raise ValueError('expected "real" or "virtual"')
    return value


_KINDS: dict[Callable[[Any], Any], tuple[str, ...]] = {
    _words: ("criteria", "condition", "spec", "goal"),
    _script: ("script",),
    _seconds: ("duration", "timeout", "interval", "sample_seconds", "wait_limit", "budget"),
    _count: (
        "max_iterations",
        "max_checks",
        "seed",
        "jobs",
        "iteration",
        "repeat",
        "max_rounds",
        "max_observations",
        "max_actions",
        "limit",
    ),
    _pair: ("viewport", "shard"),
    _pairs: ("viewports",),
    _clock: ("clock",),
    bool: (
        "headed",
        "explore",
        "allow_remote",
        "strict",
        "until_first",
        "recursive",
        "all",
        "dry_run",
        "alone",
    ),
    _milliseconds: ("latency",),
    _lines: ("test", "header", "requirements", "ids", "warnings"),
    _time: ("now",),
    _age: ("older_than",),
    _shards: ("merge",),
}
_CONVERTERS = {name: convert for convert, names in _KINDS.items() for name in names}


def refuse(reason: str, **arguments: object) -> None:
    """Raises if any of these was given, since it would be ignored."""
    for name, value in arguments.items():
        if value is not None and value is not False:
            message = f"{name} cannot be given {reason}"
            raise InputError(message, "invalid_option", "See the function's signature.")


def encode(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that were given. Any of no other kind is a text or a path."""
    encoded = {}
    for name, value in arguments.items():
        try:
            if value is not None:
                encoded[name] = _CONVERTERS.get(name, os.fspath)(value)
        except TypeError as cause:
            raise TypeError(f"{name}: {cause}") from None
        except ValueError as cause:
            message = f"{name} cannot be {value!r}: {cause}"
            raise InputError(message, "invalid_option", "See the function's signature.") from None
    return encoded
