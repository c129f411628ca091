"""What reports are made of. docs/reports.md describes each field."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

from ._record import Record

Verdict: TypeAlias = Literal["pass", "fail", "inconclusive"]
Severity: TypeAlias = Literal["critical", "major", "minor"]
Status: TypeAlias = Literal["running", "passed", "max_iterations", "no_progress", "inconclusive"]
ReviewStatus: TypeAlias = Literal["accepted", "revise", "blocked"]
StopReason: TypeAlias = Literal[
    "accepted", "stalled", "thrashing", "blocked", "stopped", "max_rounds"
]
CheckStatus: TypeAlias = Literal["running", "finished", "interrupted"]
State: TypeAlias = Literal["passed", "failed", "uncovered", "inconclusive", "waiting", "running"]
Cause: TypeAlias = Literal[
    "regression", "new_requirement", "existing_issue", "locator", "environment"
]
Approval: TypeAlias = Literal["approved", "differs", "no_record"]
DraftState: TypeAlias = Literal["pending", "approved", "rejected", "superseded"]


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
    selector: str | None = None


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
    findings: Path = Path()


@dataclass(frozen=True)
class Screen(Record):
    """One screenful of a page."""

    viewport: tuple[int, int]
    step: int | None
    number: int


@dataclass(frozen=True)
class Issue(Record):
    """Something that is wrong, with the evidence for it."""

    id: str
    kind: str
    severity: Severity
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
    screen: Screen | None = None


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
class Span(Record):
    """The bytes of a clause, in UTF-8, that could not be read."""

    start: int
    end: int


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
    span: Span | None = None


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
    kind: Literal["input", "environment", "interrupted"] | None = None


@dataclass(frozen=True)
class Screenshot(Record):
    """A picture of one screenful of a page."""

    viewport: tuple[int, int]
    step: int | None
    path: Path
    number: int = 0


@dataclass(frozen=True)
class AuditScope(Record):
    """What an audit looked at, and what it left alone."""

    viewports: list[tuple[int, int]]
    screenshots: list[Screenshot]
    controls_tried: int
    controls_skipped: list[Omission]
    ignored: list[Omission]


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
    layer: Literal["code", "visual", "functional"]
    ran: bool
    verdict: Verdict
    detail: str


@dataclass(frozen=True)
class Detection(Record):
    """One clause of a monitor's condition, seen."""

    timestamp: float
    severity: Severity
    description: str
    screenshot: Path | None


@dataclass(frozen=True)
class Event(Record):
    """A check of a monitor that saw its condition."""

    check: int
    source: str
    at: str
    detections: list[Detection]
    schema_version: int = 1
    monitor_id: str = ""
    condition: str = ""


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
    state: State
    cause: Cause | None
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
    verdict: Verdict = "inconclusive"
    coverage: Coverage = field(default_factory=lambda: Coverage({}, 0, 0, []))
    loaded_files: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    last_pass: str | None = None


@dataclass(frozen=True)
class LedgerEntry(Record):
    """A requirement, as the ledger has it."""

    id: str
    revision: int
    text: str
    retired: str | None
    flow: dict[str, Any] | None
    last_state: State | None
    steps_in_words: list[str]


@dataclass(frozen=True)
class Flag(Record):
    """Something that a person should know before approving a change."""

    code: str
    message: str
    weakens: bool


@dataclass(frozen=True)
class Trial(Record):
    """A flow's run against the preview before it is approved."""

    verdict: Verdict
    clauses: list[Clause]
    issues: list[Issue]
    warnings: list[Issue]
    coverage: Coverage
    recording: Recording | None
    loaded_files: list[str]
    notes: list[str]
    repeats: Repeats | None
    flaky: bool
    error: Problem | None
    vacuous: bool
    source_version: str | None


@dataclass(frozen=True)
class LedgerChange(Record):
    """A difference in one requirement, or in the preview."""

    kind: Literal[
        "add", "revise", "bind", "rebuild", "retire", "restore", "remove", "connect", "edit"
    ]
    requirement_id: str | None
    before: LedgerEntry | None
    after: LedgerEntry | None
    flags: list[Flag]
    trial: Trial | None


@dataclass(frozen=True)
class Base(Record):
    """How the ledger differs from the one in a commit."""

    reference: str
    commit: str
    has_ledger: bool
    unrecorded: list[LedgerChange]
    changes: list[LedgerChange]


@dataclass(frozen=True)
class Planning(Record):
    """How a model came to a draft."""

    model: str
    model_calls: int
    failed_attempts: list[str]
    trace: Path | None


@dataclass(frozen=True)
class CheckSummary(Record):
    """A check, in a line of a project's history."""

    run_id: str
    started_at: str
    status: CheckStatus
    verdict: Verdict
    accepted: bool
    passed: int
    requirements: int
    source_version: str
    url: str | None


@dataclass(frozen=True)
class LineReading(Record):
    """How one line of a script is read."""

    line: int
    steps: list[str]
    clauses: list[Reading]
    error: Problem | None


@dataclass(frozen=True)
class Place(Record):
    """A rectangle in CSS pixels, from the top left of the page."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Sighting(Record):
    """A stretch of frames in which a line of text was on screen."""

    iteration: int
    text: str
    start_s: float
    end_s: float
    frames: int
    place: Place


@dataclass(frozen=True)
class Summary(Record):
    """A loop, a capture, a check or a draft in a store."""

    loop_id: str
    mode: str | None
    target: str | None
    criteria: list[str]
    iterations: int
    verdict: Verdict | None
    status: Status | None
    triggered: bool | None
    stop_reason: StopReason | None
    state: DraftState | None
    busy: bool
    updated_at: str
    bytes: int
    problem: str | None


@dataclass(frozen=True)
class Tool(Record):
    """Something that Loop uses, and whether it works."""

    name: str
    ok: bool
    required: bool
    detail: str
    fix: str | None


@dataclass(frozen=True)
class Budget(Record):
    """The most that may be spent on models."""

    tokens: int | None
    cost: float | None


@dataclass(frozen=True)
class _Spent(Record):
    """Requests, tokens and money."""

    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    unknown_calls: int
    reserved_tokens: int
    reserved_cost: float | None


@dataclass(frozen=True)
class UsageLine(_Spent):
    """What has been spent on one model for one purpose."""

    model: str
    purpose: str
