"""What the functions return. docs/reports.md describes each field."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from . import _show
from ._parts import (
    Approval,
    AuditScope,
    Base,
    Budget,
    Change,
    CheckStatus,
    CheckSummary,
    Clause,
    Coverage,
    Diff,
    DraftState,
    Event,
    Exploration,
    Issue,
    LedgerChange,
    LedgerEntry,
    LineReading,
    Planning,
    Problem,
    Proof,
    Reading,
    Recording,
    Repeats,
    Requirement,
    ReviewCheck,
    ReviewStatus,
    Screenshot,
    Sighting,
    Status,
    StopReason,
    Summary,
    Tool,
    Undecided,
    UsageLine,
    Verdict,
    _Spent,
)
from ._record import Record
from ._show import Line


@dataclass(frozen=True)
class _Shown(Record):
    schema_version: int

    def _headline(self) -> str:
        raise NotImplementedError

    def _lines(self) -> Iterator[Line]:
        return iter(())

    def _body(self) -> str:
        """Text that is shown whole, with its layout."""
        return ""

    def __str__(self) -> str:
        return _show.as_text(self._headline(), self._body(), self._lines())

    def _repr_html_(self) -> str:
        return _show.as_html(self._headline(), self._body(), self._lines())


@dataclass(frozen=True)
class _Judged(_Shown):
    @property
    def passed(self) -> bool:
        """Whether all was observed to hold. What is inconclusive has not passed."""
        raise NotImplementedError

    def assert_passed(self) -> None:
        """Raises an AssertionError that says what is wrong, unless it has passed."""
        __tracebackhide__ = True
        if not self.passed:
            raise AssertionError(str(self))


@dataclass(frozen=True)
class Report(_Judged):
    """The answer for one iteration of a loop, an audit or an exploration."""

    loop_id: str
    iteration: int
    target: str
    verdict: Verdict
    status: Status
    clauses: list[Clause]
    issues: list[Issue]
    warnings: list[Issue]
    diff: Diff
    earlier_issues: list[Issue]
    proof: Proof | None
    coverage: Coverage
    recording: Recording | None
    notes: list[str]
    seed: int | None
    model_calls: int
    error: Problem | None
    repeats: Repeats | None = None
    flaky: bool = False
    explore: Exploration | None = None
    clock: Literal["real", "virtual"] | None = None
    audit: AuditScope | None = None

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    def _headline(self) -> str:
        return f"{self.verdict}: loop {self.loop_id}, iteration {self.iteration}, {self.target}"

    def _lines(self) -> Iterator[Line]:
        if self.error:
            yield Line(f"error: {self.error.message}", (("hint", self.error.hint),))
        yield from _show.steadiness(self.repeats, self.flaky)
        yield from _show.issues(self.issues)
        yield from _show.clauses(self.clauses)
        if self.proof:
            fixed = f"{len(self.diff.fixed)} {'not seen again' if self.flaky else 'fixed'}"
            yield Line(fixed, (("proof", self.proof.mp4),), self.proof.gif)
        yield from _show.issues(self.warnings, "warning")


@dataclass(frozen=True)
class Packet(_Judged):
    """The feedback of one review."""

    loop_id: str
    round: int
    target: str
    goal: str | None
    status: ReviewStatus
    reason: str
    works: list[str]
    issues: list[Issue]
    changes: list[Change]
    checks: list[ReviewCheck]
    caveats: list[str]
    clauses: list[Clause]
    warnings: list[Issue]
    diff: Diff
    screenshots: list[Screenshot]
    proof: Proof | None
    notes: list[str]
    json: Path
    markdown: Path
    flaky: bool = False
    explore: Exploration | None = None

    @property
    def passed(self) -> bool:
        return self.status == "accepted"

    def _headline(self) -> str:
        return f"{self.status}: {self.reason}"

    def _lines(self) -> Iterator[Line]:
        yield from _show.steadiness(None, self.flaky)
        yield from _show.issues(self.issues)
        yield from _show.clauses(self.clauses)
        for shot in self.screenshots:
            yield Line("the page at {}x{}".format(*shot.viewport), picture=shot.path)


@dataclass(frozen=True)
class MatchReport(_Judged):
    """How a match between a generator and the review stands."""

    loop_id: str
    status: ReviewStatus
    rounds: int
    stop_reason: StopReason | None
    summary: dict[str, Any]
    target: str = ""
    goal: str = ""

    @property
    def passed(self) -> bool:
        return self.status == "accepted"

    def _headline(self) -> str:
        return f"{self.status}: {self.summary['why']}"


@dataclass(frozen=True)
class CheckReport(_Judged):
    """Whether a project meets its ledger. It has passed only if it is accepted."""

    run_id: str
    status: CheckStatus
    verdict: Verdict
    accepted: bool
    stale: bool
    blockers: list[Problem]
    model_calls: int
    project: Path
    source_version: str
    ledger_version: str
    partial: bool
    url: str | None
    url_given: bool
    requirements: list[Requirement]
    notes: list[str]
    approval: Approval = "no_record"
    draft_id: str | None = None
    base: Base | None = None
    shard: tuple[int, int] | None = None
    started_at: str = ""
    duration_s: float | None = None

    @property
    def passed(self) -> bool:
        return self.accepted

    def _headline(self) -> str:
        return f"{'accepted' if self.accepted else 'not accepted'}: check {self.run_id}"

    def _lines(self) -> Iterator[Line]:
        yield from (Line(blocker.message) for blocker in self.blockers)
        for it in self.requirements:
            if it.state != "passed" or it.flaky:
                details = (("cause", it.cause), ("error", it.error and it.error.message))
                yield Line(f"{it.id} {it.state}: {it.text}", details)
                yield from _show.steadiness(it.repeats, it.flaky)
                yield from _show.issues(it.issues, it.id)
                yield from _show.clauses(c for c in it.clauses if c.verdict != "pass")


@dataclass(frozen=True)
class MonitorReport(_Judged):
    """What a monitor saw. It has passed if the condition is known to have been absent."""

    monitor_id: str
    source: str
    condition: str
    clauses: list[Reading]
    checks: int
    triggered: bool
    events: Path
    event_count: int
    recent_events: list[Event]
    undecided: list[Undecided]
    notes: list[str]
    files_judged: int | None = None
    finished: bool = False

    @property
    def passed(self) -> bool:
        is_understood = all(clause.understood for clause in self.clauses)
        return is_understood and self.checks > 0 and not (self.triggered or self.undecided)

    def _headline(self) -> str:
        state = "triggered" if self.triggered else "clear" if self.passed else "undecided"
        return f"{state}: {self.condition}"

    def _lines(self) -> Iterator[Line]:
        for event in self.recent_events:
            for seen in event.detections:
                yield Line(seen.description, (("source", event.source),), seen.screenshot)
        yield from (Line(f"{it.source}: {it.reason}") for it in self.undecided)
        yield from (Line(f"not understood: {it.text}") for it in self.clauses if not it.understood)


@dataclass(frozen=True)
class CaptureReport(_Shown):
    """A recording that was not judged."""

    capture_id: str
    target: str
    warnings: list[Issue]
    coverage: Coverage
    recording: Recording
    notes: list[str]

    def _headline(self) -> str:
        return f"capture {self.capture_id}, {self.target}"

    def _lines(self) -> Iterator[Line]:
        yield Line(f"video: {self.recording.video}")
        yield from _show.issues(self.warnings, "warning")


@dataclass(frozen=True)
class LookReport(_Shown):
    """A page as Loop sees it. It is not `complete` if a step did not run."""

    look_id: str
    target: str
    url: str
    outline: str
    text: str
    screenshot: Path | None
    complete: bool
    issues: list[Issue]
    warnings: list[Issue]
    coverage: Coverage
    recording: Recording
    notes: list[str]

    def _headline(self) -> str:
        return f"{'' if self.complete else 'incomplete: '}look {self.look_id}, {self.url}"

    def _body(self) -> str:
        return self.outline.rstrip()

    def _lines(self) -> Iterator[Line]:
        yield Line("the page at the end", picture=self.screenshot)
        yield from _show.issues(self.issues)
        yield from _show.issues(self.warnings, "warning")


@dataclass(frozen=True)
class RecordReport(_Shown):
    """What a person did in a window. `steps` can be given as a script."""

    target: str
    steps: list[str]
    out: Path | None
    variables: list[str]
    replayed: bool
    look_id: str | None
    criteria: list[str]
    notes: list[str]

    def _headline(self) -> str:
        return "these steps work" if self.replayed else "these steps are not known to work"

    def _body(self) -> str:
        return "\n".join(self.steps)

    def _lines(self) -> Iterator[Line]:
        yield from (Line(f"held: {it}") for it in self.criteria)
        yield from map(Line, self.notes)


@dataclass(frozen=True)
class Explanation(_Shown):
    """How criteria are read."""

    clauses: list[Reading]

    @property
    def understood(self) -> bool:
        """Whether every clause is."""
        return all(clause.understood for clause in self.clauses)

    def _headline(self) -> str:
        return "understood" if self.understood else "not understood"

    def _lines(self) -> Iterator[Line]:
        for it in self.clauses:
            read = (("reads as", it.reads_as), ("ignored", "; ".join(it.ignored) or None))
            yield Line(it.text, (*read, ("because", it.reason), ("try", it.suggestion)))


@dataclass(frozen=True)
class FlowExplanation(Record):
    """How a script and its criteria are read. A mistake is an `error` here, or in its line."""

    schema_version: int
    lines: list[LineReading]
    clauses: list[Reading]
    error: Problem | None


@dataclass(frozen=True)
class SearchReport(Record):
    """When and where a text was on screen."""

    schema_version: int
    id: str
    query: str
    matches: list[Sighting]
    total: int
    unread: list[str]


@dataclass(frozen=True)
class StopReport(Record):
    """What came of asking a match, a monitor or a check to stop."""

    schema_version: int
    loop_id: str
    stopped: bool


@dataclass(frozen=True)
class ViewerReport(Record):
    """A viewer that was written."""

    schema_version: int
    id: str
    path: Path
    bytes: int


@dataclass(frozen=True)
class Listing(Record):
    """What a store holds."""

    schema_version: int
    store: Path
    loops: list[Summary]
    checks: list[Summary]
    drafts: list[Summary]


@dataclass(frozen=True)
class PruneReport(Record):
    """What was removed from a store."""

    schema_version: int
    dry_run: bool
    removed: list[Summary]
    busy: list[str]
    kept: int
    freed_bytes: int


@dataclass(frozen=True)
class UsageReport(_Spent):
    """What has been spent on models."""

    schema_version: int
    budget: Budget
    lines: list[UsageLine]


@dataclass(frozen=True)
class DoctorReport(_Shown):
    """Whether this machine has what Loop needs."""

    ok: bool
    checks: list[Tool]

    def _headline(self) -> str:
        return "ready" if self.ok else "not ready"

    def _lines(self) -> Iterator[Line]:
        yield from (Line(f"{it.name}: {it.detail}", (("fix", it.fix),)) for it in self.checks)


@dataclass(frozen=True)
class Draft(_Shown):
    """A change to the ledger that takes effect only when a person approves it."""

    draft_id: str
    requirement_id: str | None
    state: DraftState
    stale: bool
    from_file: bool
    weakens: bool
    changes: list[LedgerChange]
    created_at: str
    decided_at: str | None
    planning: Planning | None

    def _headline(self) -> str:
        return f"{self.state}{', stale' if self.stale else ''}: draft {self.draft_id}"

    def _lines(self) -> Iterator[Line]:
        for it in self.changes:
            entry = it.after or it.before
            about = f"{entry.id}: {entry.text}" if entry else "the preview"
            flags = (("flag", flag.message) for flag in it.flags)
            yield Line(f"{it.kind} {about}", (("trial", it.trial and it.trial.verdict), *flags))
            yield from _show.issues(it.trial.issues if it.trial else ())


@dataclass(frozen=True)
class Adoption(Record):
    """The drafts that were made from an exploration."""

    schema_version: int
    drafts: list[Draft]


@dataclass(frozen=True)
class LedgerReport(Record):
    """What a project requires, and what waits for approval."""

    schema_version: int
    file: Path
    url: str
    run: str | None
    approval: Approval
    requirements: list[LedgerEntry]
    drafts: list[Draft]


@dataclass(frozen=True)
class History(Record):
    """What has been decided and checked in a project, newest first."""

    schema_version: int
    decisions: list[Draft]
    checks: list[CheckSummary]


@dataclass(frozen=True)
class Outline(Record):
    """What a project's preview shows."""

    schema_version: int
    outline: str
    problems: list[str]
