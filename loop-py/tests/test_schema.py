"""The report classes are written by hand, so these tests hold them to the schemas of Rust's."""

import dataclasses
import json
from collections import defaultdict
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import pytest
import the_loop
from the_loop import _api, _native, _parts, _reports
from the_loop._record import Record

Schema = dict[str, Any]

SCHEMAS: dict[str, Schema] = json.loads(_native._schemas())
CLASSES: dict[str, type] = {
    name: it
    for name, it in (vars(_parts) | vars(_reports)).items()
    if isinstance(it, type) and Record in it.__mro__[1:] and not name.startswith("_")
}
# Rust's names, where Python has another.
RENAMED = {
    "Blocker": "Problem",
    "Change": "LedgerChange",
    "Checked": "Requirement",
    "Error": "Problem",
    "Range_of_uint": "Span",
    "RequestedChange": "Change",
    "Requirement": "LedgerEntry",
}
# These were released as dicts, which have whatever Rust gives them.
DICTS = {"Flow", "MatchSummary"}
INSIDE_DICTS = {"FinalVersion", "MatchRound"}
PLAIN = {"boolean": bool, "integer": int, "number": float, "string": str, "null": NoneType}


def rust(schema: Schema) -> set[object]:
    """All that a value may be, in a form that `python` gives too."""
    if "$ref" in schema:
        name = schema["$ref"].split("/")[-1]
        if "properties" not in SCHEMAS[name]:
            return rust(SCHEMAS[name])
        return {dict if name in DICTS else RENAMED.get(name, name)}
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return set().union(*map(rust, choices))
    if "const" in schema or "enum" in schema:
        return {repr(it) for it in schema.get("enum") or [schema["const"]]}
    if isinstance(schema["type"], list):
        return set().union(*(rust(schema | {"type": it}) for it in schema["type"]))
    if schema["type"] != "array":
        return {PLAIN[schema["type"]]}
    origin, items = (
        (list, [schema["items"]]) if "items" in schema else (tuple, schema["prefixItems"])
    )
    return {(origin, *(frozenset(rust(it)) for it in items))}


def python(hint: Any) -> set[object]:
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return set().union(*map(python, inner))
    if origin is Literal:
        return set(map(repr, inner))
    if origin in (list, tuple):
        return {(origin, *(frozenset(python(it)) for it in inner))}
    if hint in CLASSES.values():
        return {hint.__name__}
    return {str if hint is Path else origin or hint}


def rust_fields(schemas: list[Schema]) -> dict[str, set[object]]:
    """A class that stands for several types has the fields of all, and None for what one lacks."""
    found: dict[str, set[object]] = {name: set() for it in schemas for name in it["properties"]}
    for schema in schemas:
        for name, kinds in found.items():
            field = schema["properties"].get(name, {"type": "null"})
            kinds |= rust(field)
            # `decode` reads what is left out as empty, 0 or false, and anything else as None.
            has_blank = field.get("type") in ("array", "integer", "boolean")
            if name not in schema.get("required", ()) and not has_blank:
                kinds.add(NoneType)
    return found


def structs() -> dict[str, list[Schema]]:
    found = defaultdict(list)
    for name, schema in SCHEMAS.items():
        if "properties" in schema and name not in DICTS | INSIDE_DICTS:
            found[RENAMED.get(name, name)].append(schema)
    return found


def test_each_type_has_a_class_and_each_class_a_type() -> None:
    assert set(structs()) == set(CLASSES)
    assert set(CLASSES) <= set(the_loop.__all__)


@pytest.mark.parametrize("name", sorted(structs()))
def test_a_class_has_the_fields_of_its_type(name: str) -> None:
    hints = get_type_hints(CLASSES[name])
    names = [it.name for it in dataclasses.fields(CLASSES[name]) if it.name != "_json"]
    assert {it: python(hints[it]) for it in names} == rust_fields(structs()[name])


def test_each_report_with_an_id_is_told_from_the_others() -> None:
    kinds = rust(SCHEMAS["AnyReport"])
    assert kinds == python(_api.AnyReport) == {it.__name__ for it in _api._KINDS.values()}
    for field, kind in _api._KINDS.items():
        assert {it for it in kinds if field in SCHEMAS[it]["properties"]} == {kind.__name__}
