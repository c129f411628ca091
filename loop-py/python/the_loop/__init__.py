"""Record a running app, judge every frame against plain-language criteria, and prove the fix.

report = the_loop.start("localhost:3000", "the total is never NaN", script="steps.json")
report.assert_passed()
"""

from . import _native
from ._api import (
    audit,
    capture,
    check,
    explain,
    game,
    iterate,
    judge,
    monitor,
    review,
    start,
    status,
    video_gen,
)
from ._errors import InputError, LoopError, LoopWarning, UnavailableError
from ._parts import (
    Candidate,
    Change,
    Clause,
    Coverage,
    Detection,
    Diff,
    Event,
    Frame,
    Issue,
    Opinion,
    Problem,
    Proof,
    Reading,
    Recording,
    Requirement,
    ReviewCheck,
    Screenshot,
    Step,
    Undecided,
)
from ._reports import (
    CaptureReport,
    CheckReport,
    Explanation,
    MatchReport,
    MonitorReport,
    Packet,
    Report,
)
from ._session import close

__version__: str = _native.VERSION

__all__ = [
    "Candidate",
    "CaptureReport",
    "Change",
    "CheckReport",
    "Clause",
    "Coverage",
    "Detection",
    "Diff",
    "Event",
    "Explanation",
    "Frame",
    "InputError",
    "Issue",
    "LoopError",
    "LoopWarning",
    "MatchReport",
    "MonitorReport",
    "Opinion",
    "Packet",
    "Problem",
    "Proof",
    "Reading",
    "Recording",
    "Report",
    "Requirement",
    "ReviewCheck",
    "Screenshot",
    "Step",
    "UnavailableError",
    "Undecided",
    "audit",
    "capture",
    "check",
    "close",
    "explain",
    "game",
    "iterate",
    "judge",
    "monitor",
    "review",
    "start",
    "status",
    "video_gen",
]
