"""What reports are made of. docs/reports.md describes each field."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

from ._record import Record

Verdict: TypeAlias = Literal["pass", "fail", "inconclusive"]


@dataclass(frozen=True)
class ExploredFlow(Record):
    """A requirement, with the steps and the criteria that check it."""

    text: str
    steps: list[str]
    criteria: str


@dataclass(frozen=True)
class Omission(Record):
    """Something that was left out, and why."""

    what: str
    reason: str


@dataclass(frozen=True)
class Exploration(Record):
    """What an exploration reached, and what it did not."""

    pages: int
    routes: list[str]
    controls_tried: int
    forms_tried: int
    flows: list[ExploredFlow]
    not_reached: list[Omission]
    seed: int


@dataclass(frozen=True)
class Issue(Record):
    """Something that is wrong, with the evidence for it."""

    id: str
    kind: str
    severity: str
    message: str
    clause: str | None
    expected: str
    observed: str
    start_s: float
    end_s: float
    frames: int
    occurrences: int
    step: int | None
    selector: str | None
    screenshot: Path | None
    screenshot_exact: bool | None
    source: str | None
    source_code: str | None
    suggestion: str | None
    viewports: list[tuple[int, int]]
    steps: list[str] | None = None
    requirement: ExploredFlow | None = None


@dataclass(frozen=True)
class Frame(Record):
    """A frame to look at, for a clause that no rule can decide."""

    at_s: float
    moment: str
    path: Path


@dataclass(frozen=True)
class Opinion(Record):
    """What a vision model made of a clause. It is not an observation."""

    model: str
    verdict: Verdict
    reason: str


@dataclass(frozen=True)
class Candidate(Record):
    """An element that an undecided clause may be about, and a phrase that would pick it."""

    wording: str
    text: str


@dataclass(frozen=True)
class Clause(Record):
    """The answer for one clause."""

    text: str
    reads_as: str | None
    verdict: Verdict
    reason: str
    suggestion: str | None
    step: int | None
    translated_by: str | None
    opinion: Opinion | None
    frames: list[Frame]
    ignored: list[str] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)
    about: str | None = None
    candidates: list[Candidate] = field(default_factory=list)


@dataclass(frozen=True)
class Reading(Record):
    """How one clause is read."""

    text: str
    understood: bool
    reads_as: str | None
    reason: str | None
    suggestion: str | None
    translated_by: str | None
    ignored: list[str] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Diff(Record):
    """Issue ids, by how they compare with those that were open before."""

    fixed: list[str]
    unchanged: list[str]
    new: list[str]
    unverified: list[str]


@dataclass(frozen=True)
class Repeats(Record):
    """How the recordings of a repeated run went."""

    runs: int
    passed: int
    failed: int
    inconclusive: int


@dataclass(frozen=True)
class Proof(Record):
    """The last failing iteration and the passing one, side by side."""

    mp4: Path
    gif: Path


@dataclass(frozen=True)
class Coverage(Record):
    """How much of a recording was judged."""

    frames_judged: int
    frames_missed: int
    unobserved: list[str]


@dataclass(frozen=True)
class Step(Record):
    """A step of the script, as it ran."""

    number: int
    description: str
    words: str | None
    start_s: float
    failure: str | None


@dataclass(frozen=True)
class Mock(Record):
    """Answers that the script gave in a server's place."""

    step: int
    description: str
    requests: int


@dataclass(frozen=True)
class Recording(Record):
    """What was recorded."""

    video: Path | None
    screenshot: Path | None
    duration_s: float
    steps: list[Step]
    mocks: list[Mock]


@dataclass(frozen=True)
class Problem(Record):
    """Why something could not be recorded, or why a check is not accepted."""

    code: str
    message: str
    hint: str | None


@dataclass(frozen=True)
class Screenshot(Record):
    """A picture of one screenful of a page."""

    viewport: tuple[int, int]
    step: int | None
    path: Path


@dataclass(frozen=True)
class Change(Record):
    """One thing that a review asks to have changed."""

    priority: int
    change: str
    why: str
    issue: str | None
    required: bool


@dataclass(frozen=True)
class ReviewCheck(Record):
    """One check of a review."""

    name: str
    layer: str
    ran: bool
    verdict: Verdict
    detail: str


@dataclass(frozen=True)
class Detection(Record):
    """One clause of a monitor's condition, seen."""

    timestamp: float
    severity: str
    description: str
    screenshot: Path | None


@dataclass(frozen=True)
class Event(Record):
    """A check of a monitor that saw its condition."""

    check: int
    source: str
    at: str
    detections: list[Detection]


@dataclass(frozen=True)
class Undecided(Record):
    """A check of a monitor that could not tell."""

    check: int
    source: str
    reason: str


@dataclass(frozen=True)
class Requirement(Record):
    """What a check found for one requirement."""

    id: str
    revision: int
    text: str
    state: str
    cause: str | None
    clauses: list[Clause]
    issues: list[Issue]
    warnings: list[Issue]
    recording: Recording | None
    flow: dict[str, Any] | None
    reproduction: list[str]
    changed_files: list[str]
    related_files: list[str]
    error: Problem | None
    repeats: Repeats | None = None
    flaky: bool = False
