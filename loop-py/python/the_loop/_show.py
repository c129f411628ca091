"""A report as a person reads it: in a failed test, and in a notebook."""

import base64
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

from ._parts import Clause, Issue, Repeats

MAX_LINES = 20
MAX_PICTURES = 6


class Line(NamedTuple):
    text: str
    details: tuple[tuple[str, object], ...] = ()
    picture: Path | None = None


def issues(found: Iterable[Issue], label: str = "issue") -> Iterator[Line]:
    for it in found:
        names = ("expected", "observed", "suggestion")
        details = tuple((name, getattr(it, name)) for name in names)
        steps = (("steps", "; ".join(it.steps)),) if it.steps else ()
        yield Line(f"{label}: {it.message}", details + steps, it.screenshot)


def clauses(judged: Iterable[Clause]) -> Iterator[Line]:
    """Those that failed are left to their issues."""
    for it in judged:
        if it.verdict != "fail":
            details = (
                ("about", it.about),
                ("because", it.reason),
                ("try", it.suggestion),
                *(("candidate", f"{one.wording} ({one.text})") for one in it.candidates),
            )
            yield Line(
                f"{it.verdict}: {it.text}", details, it.frames[-1].path if it.frames else None
            )


def steadiness(repeats: Repeats | None, flaky: bool) -> Iterator[Line]:
    if repeats:
        yield Line(f"{repeats.passed} of {repeats.runs} recordings passed")
    if flaky:
        yield Line("the fault may be flaky: the answer changed, and nothing that Loop can see has")


def _bounded(lines: Iterable[Line]) -> list[Line]:
    kept = list(lines)
    rest = len(kept) - MAX_LINES
    return kept if rest <= 0 else [*kept[:MAX_LINES], Line(f"and {rest} more")]


def _harmless(text: object) -> str:
    """A page must not be able to move a terminal's cursor."""
    return "".join(c if c.isprintable() or c == "\xa0" else repr(c)[1:-1] for c in str(text))


def as_text(headline: str, body: str, lines: Iterable[Line]) -> str:
    out = [_harmless(headline)]
    if body:
        out += map(_harmless, body.split("\n"))
    for line in _bounded(lines):
        out.append(f"  {_harmless(line.text)}")
        details = (*line.details, ("screenshot", line.picture))
        out += [f"    {name:<11}{_harmless(value)}" for name, value in details if value]
    return "\n".join(out)


def as_html(headline: str, body: str, lines: Iterable[Line]) -> str:
    """Pictures are embedded, since a notebook cannot load files from the store."""
    block = f"<pre>{escape(body)}</pre>" if body else ""
    out, room = [f"<p><strong>{escape(headline)}</strong></p>{block}<ul>"], MAX_PICTURES
    for text, details, picture in _bounded(lines):
        out.append(f"<li>{escape(text)}")
        out += [f"<br><em>{name}</em> {escape(str(value))}" for name, value in details if value]
        if picture and room and picture.is_file():
            data = base64.b64encode(picture.read_bytes()).decode()
            source = f"data:image/{picture.suffix[1:].replace('jpg', 'jpeg')};base64,{data}"
            out.append(f'<br><img src="{source}" alt="{escape(text)}" style="max-height:360px">')
            room -= 1
        out.append("</li>")
    return "".join(out) + "</ul>"
