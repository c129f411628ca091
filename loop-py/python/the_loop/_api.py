"""The functions. Each is a command of `loop`, and each flag is a keyword."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, Literal, TypeAlias, overload

from ._arguments import Headers, Pair, Script, Seconds, StrPath, Words, refuse
from ._record import decode
from ._reports import (
    CaptureReport,
    CheckReport,
    DoctorReport,
    Explanation,
    FlowExplanation,
    Listing,
    LookReport,
    MatchReport,
    MonitorReport,
    Packet,
    PruneReport,
    RecordReport,
    Report,
    SearchReport,
    StopReport,
    UsageReport,
    ViewerReport,
)
from ._session import call

AnyReport: TypeAlias = (
    Report | Packet | MatchReport | CheckReport | MonitorReport | CaptureReport | LookReport
)

# A field that only one kind of report has.
_KINDS: dict[str, type[AnyReport]] = {
    "iteration": Report,
    "works": Packet,
    "stop_reason": MatchReport,
    "run_id": CheckReport,
    "monitor_id": MonitorReport,
    "capture_id": CaptureReport,
    "look_id": LookReport,
}


def look(
    url: StrPath,
    *,
    script: Script | None = None,
    duration: Seconds | None = None,
    run: str | None = None,
    viewport: Pair | None = None,
    device: str | None = None,
    storage_state: StrPath | None = None,
    save_state: StrPath | None = None,
    setup: str | None = None,
    latency: float | timedelta | None = None,
    now: str | date | None = None,
    timezone: str | None = None,
    locale: str | None = None,
    color_scheme: Literal["light", "dark"] | None = None,
    header: Headers = (),
    headed: bool = False,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    workdir: StrPath | None = None,
    store: StrPath | None = None,
    connect: str | None = None,
) -> LookReport:
    """Shows what is on a page once it has settled, in the phrases that criteria take."""
    return decode(LookReport, call("look", ("url",), locals()))


def record(
    url: StrPath,
    *,
    out: StrPath | None = None,
    duration: Seconds | None = None,
    run: str | None = None,
    viewport: Pair | None = None,
    device: str | None = None,
    storage_state: StrPath | None = None,
    save_state: StrPath | None = None,
    setup: str | None = None,
    latency: float | timedelta | None = None,
    now: str | date | None = None,
    timezone: str | None = None,
    locale: str | None = None,
    color_scheme: Literal["light", "dark"] | None = None,
    header: Headers = (),
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    workdir: StrPath | None = None,
    store: StrPath | None = None,
    connect: str | None = None,
) -> RecordReport:
    """Opens a window for a person to use, and writes their steps in words."""
    return decode(RecordReport, call("record", ("url",), locals()))


def start(
    target: StrPath,
    criteria: Words,
    *,
    script: Script | None = None,
    duration: Seconds | None = None,
    run: str | None = None,
    viewport: Pair | None = None,
    device: str | None = None,
    storage_state: StrPath | None = None,
    save_state: StrPath | None = None,
    setup: str | None = None,
    latency: float | timedelta | None = None,
    now: str | date | None = None,
    timezone: str | None = None,
    locale: str | None = None,
    color_scheme: Literal["light", "dark"] | None = None,
    header: Headers = (),
    headed: bool = False,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    workdir: StrPath | None = None,
    max_iterations: int = 5,
    strict: bool = False,
    store: StrPath | None = None,
    connect: str | None = None,
) -> Report:
    """Records a target, and judges every frame against the criteria."""
    return decode(Report, call("start", ("target", "criteria"), locals()))


def game(
    target: StrPath,
    criteria: Words,
    *,
    seed: int | None = None,
    clock: Literal["real", "virtual"] = "real",
    script: Script | None = None,
    duration: Seconds | None = None,
    run: str | None = None,
    viewport: Pair | None = None,
    device: str | None = None,
    storage_state: StrPath | None = None,
    save_state: StrPath | None = None,
    setup: str | None = None,
    latency: float | timedelta | None = None,
    now: str | date | None = None,
    timezone: str | None = None,
    locale: str | None = None,
    color_scheme: Literal["light", "dark"] | None = None,
    header: Headers = (),
    headed: bool = False,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    workdir: StrPath | None = None,
    max_iterations: int = 5,
    strict: bool = False,
    store: StrPath | None = None,
    connect: str | None = None,
) -> Report:
    """Plays a game on a canvas, a page or a window, and judges every frame."""
    return decode(Report, call("game", ("target", "criteria"), locals()))


def video_gen(
    spec: Words,
    command: str,
    output: StrPath,
    *,
    criteria: Words | None = None,
    workdir: StrPath | None = None,
    timeout: Seconds = 600,
    max_iterations: int = 5,
    strict: bool = False,
    store: StrPath | None = None,
) -> Report:
    """Renders a video with a shell command, and judges every frame of it."""
    return decode(Report, call("video_gen", ("spec", "command", "output"), locals()))


@overload
def iterate(
    loop_id: str | Report,
    *,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    store: StrPath | None = None,
    connect: str | None = None,
) -> Report: ...
@overload
def iterate(
    loop_id: Packet,
    *,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    store: StrPath | None = None,
    connect: str | None = None,
) -> Packet: ...
def iterate(
    loop_id: str | Report | Packet,
    *,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    store: StrPath | None = None,
    connect: str | None = None,
) -> AnyReport:
    """Replays a loop, an audit or a review after a change, and says what is fixed."""
    id = loop_id.loop_id if isinstance(loop_id, Report | Packet) else loop_id
    options = {"wait_limit": wait_limit, "repeat": repeat, "store": store, "connect": connect}
    return _any(call("iterate", ("id",), {"id": id, **options}))


def judge(
    loop_id: str | Report | CaptureReport | LookReport,
    criteria: Words,
    *,
    iteration: int | None = None,
    store: StrPath | None = None,
) -> Report:
    """Asks something else of a stored recording, as the first iteration of a new loop."""
    if isinstance(loop_id, CaptureReport):
        loop_id = loop_id.capture_id
    elif isinstance(loop_id, LookReport):
        loop_id = loop_id.look_id
    id = loop_id.loop_id if isinstance(loop_id, Report) else loop_id
    arguments = {"id": id, "criteria": criteria, "iteration": iteration, "store": store}
    return decode(Report, call("judge", ("id", "criteria"), arguments))


def status(id: str, *, iteration: int | None = None, store: StrPath | None = None) -> AnyReport:
    """Gives a stored report again. For a check, `stale` is worked out afresh."""
    return _any(call("status", ("id",), locals()))


def monitor(
    source: StrPath,
    condition: Words,
    *,
    interval: Seconds = 10,
    max_checks: int = 10,
    sample_seconds: Seconds | None = None,
    until_first: bool = False,
    recursive: bool = False,
    webhook: str | None = None,
    script: Script | None = None,
    run: str | None = None,
    viewport: Pair | None = None,
    device: str | None = None,
    storage_state: StrPath | None = None,
    save_state: StrPath | None = None,
    setup: str | None = None,
    latency: float | timedelta | None = None,
    now: str | date | None = None,
    timezone: str | None = None,
    locale: str | None = None,
    color_scheme: Literal["light", "dark"] | None = None,
    header: Headers = (),
    headed: bool = False,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    workdir: StrPath | None = None,
    store: StrPath | None = None,
    connect: str | None = None,
) -> MonitorReport:
    """Watches a folder, a page, a window or the screen for a condition."""
    return decode(MonitorReport, call("monitor", ("source", "condition"), locals()))


def capture(
    target: StrPath,
    *,
    out_dir: StrPath | None = None,
    script: Script | None = None,
    duration: Seconds | None = None,
    run: str | None = None,
    viewport: Pair | None = None,
    device: str | None = None,
    storage_state: StrPath | None = None,
    save_state: StrPath | None = None,
    setup: str | None = None,
    latency: float | timedelta | None = None,
    now: str | date | None = None,
    timezone: str | None = None,
    locale: str | None = None,
    color_scheme: Literal["light", "dark"] | None = None,
    header: Headers = (),
    headed: bool = False,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    workdir: StrPath | None = None,
    store: StrPath | None = None,
    connect: str | None = None,
) -> CaptureReport:
    """Records a target, without a verdict."""
    return decode(CaptureReport, call("capture", ("target",), locals()))


def explain(criteria: Words, *, store: StrPath | None = None) -> Explanation:
    """Shows how each clause is read. It records nothing."""
    return decode(Explanation, call("explain", ("criteria",), locals()))


def explain_flow(script: str, criteria: str, *, store: StrPath | None = None) -> FlowExplanation:
    """Shows how each line of a script is read, and the criteria that go with it. It runs none."""
    arguments = {"steps": script, "clauses": criteria, "store": store}
    return decode(FlowExplanation, call("explain_flow", ("steps", "clauses"), arguments))


def explore(
    url: StrPath,
    *,
    budget: Seconds | None = None,
    seed: int = 0,
    allow_remote: bool = False,
    config: StrPath | None = None,
    run: str | None = None,
    viewport: Pair | None = None,
    storage_state: StrPath | None = None,
    setup: str | None = None,
    latency: float | timedelta | None = None,
    now: str | date | None = None,
    timezone: str | None = None,
    locale: str | None = None,
    color_scheme: Literal["light", "dark"] | None = None,
    header: Headers = (),
    headed: bool = False,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    workdir: StrPath | None = None,
    store: StrPath | None = None,
    connect: str | None = None,
) -> Report:
    """Uses an app as a tester would, and finds its bugs with no criteria. It changes its data."""
    return decode(Report, call("explore", ("url",), locals()))


def audit(
    url: StrPath,
    *,
    config: StrPath | None = None,
    max_iterations: int = 5,
    script: Script | None = None,
    run: str | None = None,
    viewport: Pair | Sequence[Pair] | None = None,
    storage_state: StrPath | None = None,
    save_state: StrPath | None = None,
    setup: str | None = None,
    latency: float | timedelta | None = None,
    now: str | date | None = None,
    timezone: str | None = None,
    locale: str | None = None,
    color_scheme: Literal["light", "dark"] | None = None,
    header: Headers = (),
    headed: bool = False,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    workdir: StrPath | None = None,
    store: StrPath | None = None,
    connect: str | None = None,
) -> Report:
    """Finds what is broken, cut off, unreadable or dead on a page, at one size or several."""
    arguments = {**locals(), "viewport": None, "viewports": viewport}
    return decode(Report, call("audit", ("url",), arguments))


def review(
    url: StrPath,
    *,
    goal: Words | None = None,
    criteria: Words | None = None,
    test: str | Sequence[str] = (),
    analyst: str | None = None,
    explore: bool = False,
    budget: Seconds | None = None,
    allow_remote: bool = False,
    timeout: Seconds | None = None,
    script: Script | None = None,
    duration: Seconds | None = None,
    run: str | None = None,
    viewport: Pair | None = None,
    device: str | None = None,
    storage_state: StrPath | None = None,
    save_state: StrPath | None = None,
    setup: str | None = None,
    latency: float | timedelta | None = None,
    now: str | date | None = None,
    timezone: str | None = None,
    locale: str | None = None,
    color_scheme: Literal["light", "dark"] | None = None,
    header: Headers = (),
    headed: bool = False,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    workdir: StrPath | None = None,
    store: StrPath | None = None,
    connect: str | None = None,
) -> Packet:
    """Reviews a page and its code, and says what to change."""
    return decode(Packet, call("review", ("url",), locals()))


def match(
    goal: Words,
    generator: str,
    url: StrPath,
    *,
    max_rounds: int = 8,
    criteria: Words | None = None,
    test: str | Sequence[str] = (),
    analyst: str | None = None,
    explore: bool = False,
    budget: Seconds | None = None,
    allow_remote: bool = False,
    timeout: Seconds | None = None,
    script: Script | None = None,
    duration: Seconds | None = None,
    run: str | None = None,
    viewport: Pair | None = None,
    device: str | None = None,
    storage_state: StrPath | None = None,
    save_state: StrPath | None = None,
    setup: str | None = None,
    latency: float | timedelta | None = None,
    now: str | date | None = None,
    timezone: str | None = None,
    locale: str | None = None,
    color_scheme: Literal["light", "dark"] | None = None,
    header: Headers = (),
    headed: bool = False,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    workdir: StrPath | None = None,
    store: StrPath | None = None,
    connect: str | None = None,
) -> MatchReport:
    """Runs a generator, which is a shell command, and the review in turn, until it accepts."""
    return decode(MatchReport, call("match", ("goal", "generator", "url"), locals()))


def check(
    project: StrPath = ".",
    *,
    requirements: str | Sequence[str] | None = None,
    url: str | None = None,
    base: str | None = None,
    jobs: int | None = None,
    shard: Pair | None = None,
    merge: Sequence[StrPath | CheckReport] | None = None,
    wait_limit: Seconds | None = None,
    repeat: int | None = None,
    junit: StrPath | None = None,
    markdown: StrPath | None = None,
    store: StrPath | None = None,
    connect: str | None = None,
) -> CheckReport:
    """Replays the approved flows of the ledger at or above a folder.

    With `requirements`, only those run, and the check is never accepted. `url` is another
    deployment to check. `merge` replays nothing, and judges the reports of all shards together.
    """
    if merge is not None:
        refuse("with merge", requirements=requirements, shard=shard, jobs=jobs)
        refuse("with merge", repeat=repeat, wait_limit=wait_limit)
    return decode(CheckReport, call("check", ("project",), locals()))


def stop(id: str, *, store: StrPath | None = None) -> StopReport:
    """Stops a match, a monitor or a check, in whatever process it runs, and waits for its end."""
    return decode(StopReport, call("stop", ("id",), locals()))


def search(id: str, text: str, *, store: StrPath | None = None) -> SearchReport:
    """Finds when and where a text was on screen, in a capture or in any iteration of a loop."""
    return decode(SearchReport, call("search", ("id", "text"), locals()))


def viewer(id: str, *, out: StrPath | None = None, store: StrPath | None = None) -> ViewerReport:
    """Writes one HTML file with the videos, the timeline and the issues."""
    return decode(ViewerReport, call("viewer", ("id",), locals()))


def list_store(*, store: StrPath | None = None) -> Listing:
    """Lists the loops, captures, checks and drafts in the store, as `loop list` does."""
    return decode(Listing, call("list", (), locals()))


def prune(
    ids: str | Sequence[str] | None = None,
    *,
    older_than: timedelta | None = None,
    all: bool = False,
    dry_run: bool = False,
    store: StrPath | None = None,
) -> PruneReport:
    """Removes these ids, or what is older, or all. By default, what has not run for 30 days."""
    if ids is not None:
        refuse("with ids", older_than=older_than, all=all)
    if older_than is not None:
        refuse("with older_than", all=all)
    return decode(PruneReport, call("prune", (), locals()))


def usage(*, store: StrPath | None = None) -> UsageReport:
    """Shows what has been spent on the optional model, and its budget."""
    return decode(UsageReport, call("usage", (), locals()))


def doctor(*, store: StrPath | None = None, connect: str | None = None) -> DoctorReport:
    """Checks that this machine has what Loop needs."""
    return decode(DoctorReport, call("doctor", (), locals()))


def setup(*, store: StrPath | None = None, connect: str | None = None) -> DoctorReport:
    """Fetches what Loop keeps in the user's cache, then checks the machine."""
    return decode(DoctorReport, call("setup", (), locals()))


def _any(report: dict[str, Any]) -> AnyReport:
    kind = next(kind for field, kind in _KINDS.items() if field in report)
    return decode(kind, report)
