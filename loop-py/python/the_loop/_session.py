"""The one session, which keeps the browser open between calls."""

import atexit
import json
import os
import threading
import warnings
from collections.abc import Mapping
from typing import Any

from . import _native
from ._arguments import encode
from ._errors import InputError, LoopWarning, UnavailableError

_lock = threading.Lock()
_current: tuple[object, _native.Session] | None = None
# A forked child has its parent's session without that one's threads, so it must never free it.
_inherited: list[object] = []


def _session(store: str | None, connect: str | None) -> _native.Session:
    """A session reads its settings once, so other settings get another one."""
    global _current
    store = store or os.environ.get("LOOP_STORE")
    store = os.path.abspath(store) if store else None
    connect = connect or os.environ.get("LOOP_CONNECT") or None
    settings = (store, connect, {k: v for k, v in os.environ.items() if k.startswith("LOOP_")})
    with _lock:
        if _current is None or _current[0] != settings:
            _current = (settings, _native.Session(store, connect))
        return _current[1]


def _warn(message: str) -> None:
    warnings.warn(message, LoopWarning, stacklevel=4)


def call(function: str, required: tuple[str, ...], arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Runs a workflow, and gives its report as JSON data."""
    options = encode(arguments)
    session = _session(options.pop("store", None), options.pop("connect", None))
    if missing := [name for name in required if name not in options]:
        raise TypeError(f"{missing[0]} cannot be None")
    request = {"call": {function: {name: options.pop(name) for name in required}}}
    answer = json.loads(session.call(json.dumps(request | {"options": options}), _warn))
    if error := answer.get("error"):
        kind = InputError if error["kind"] == "input" else UnavailableError
        raise kind(error["message"], error["code"], error["hint"])
    report: dict[str, Any] = answer["report"]
    return report


def close() -> None:
    """Closes the browser now, instead of when Python exits. A later call starts it again."""
    if current := _current:
        current[1].close()


def _forget() -> None:
    global _current, _lock
    _inherited.append(_current)
    _current, _lock = None, threading.Lock()


atexit.register(close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget)
