//! What an agent should do after each report. It holds no words from the page.

use loop_core::Report;
use loop_core::report::{
    AnyReport, CaptureReport, CheckReport, CheckStatus, Explanation, LookReport, MonitorReport,
    Packet, ReviewStatus, SearchReport, Status,
};

use super::ledger::Prepared;

pub(super) trait Advise {
    fn advice(&self) -> String;
}

impl Advise for Report {
    fn advice(&self) -> String {
        let is_misread = self.clauses.iter().any(|clause| clause.reads_as.is_none());
        let has_candidates = self.clauses.iter().any(|clause| !clause.candidates.is_empty());
        match self.status {
            Status::Passed if self.flaky => {
                "It passes, but Loop saw no change, so the fault may be flaky. Unless you changed a \
                 server or its data, do not call it fixed: call loop_iterate with `repeat`."
            }
            Status::Passed if self.proof.is_some() => "It passes. Give the user the proof.",
            Status::Passed => "It passes.",
            Status::Inconclusive if self.error.is_some() => {
                "Not a pass. Put the error right, then call loop_iterate."
            }
            Status::Inconclusive if is_misread => {
                "Not a pass. Reword the clause, check it with explain, and call loop_judge."
            }
            Status::Inconclusive if has_candidates => {
                "Not a pass. Put the wording of the candidate that you mean in the clause, and \
                 call loop_judge."
            }
            Status::Inconclusive => "Not a pass. Read the reason of each inconclusive clause.",
            Status::MaxIterations => "The iterations are used up. Tell the user what is left.",
            Status::NoProgress => "The last changes fixed nothing. Try another approach, or ask.",
            _ => "Fix the issues in the code, then call loop_iterate.",
        }
        .to_owned()
    }
}

impl Advise for Packet {
    fn advice(&self) -> String {
        match self.status {
            ReviewStatus::Accepted if self.flaky => {
                "It is accepted, but Loop saw no change. Tell the user that a fault may be flaky."
            }
            ReviewStatus::Accepted => "It is accepted. Tell the user the caveats.",
            ReviewStatus::Revise => "Make the changes, keep what works, then call loop_iterate.",
            ReviewStatus::Blocked => "Not accepted. Put right what the reason names.",
        }
        .to_owned()
    }
}

impl Advise for CheckReport {
    fn advice(&self) -> String {
        match self.status {
            CheckStatus::Running => "Call get_result with this run_id. Edit nothing meanwhile.",
            _ if self.accepted && self.requirements.iter().any(|it| it.replay.flaky) => {
                "It is accepted, until the next edit. Tell the user which requirements may be flaky."
            }
            _ if self.accepted => "It is accepted, until the next edit.",
            _ => {
                "Not accepted. Clear the blockers, then call check_change. Fix the app, not \
                 loop.toml; only a person can approve a draft."
            }
        }
        .to_owned()
    }
}

impl Advise for Prepared {
    fn advice(&self) -> String {
        let ids: Vec<&str> = self.drafts.iter().map(|draft| draft.draft_id.as_str()).collect();
        format!(
            "Nothing has changed yet. Tell the user what you drafted and its flags, and ask them to \
             run `loop req approve {}` in a terminal, in the project's folder.",
            ids.join(" ")
        )
    }
}

impl Advise for Explanation {
    fn advice(&self) -> String {
        match self.is_understood() {
            true => "Check that each reads_as is what you mean.",
            false => "Reword each clause that is not understood, or it cannot pass.",
        }
        .to_owned()
    }
}

impl Advise for MonitorReport {
    fn advice(&self) -> String {
        match (self.triggered, self.is_clear()) {
            (true, _) => "The condition was seen: read recent_events.",
            (false, true) => "The condition was not seen.",
            (false, false) => "It could not be decided: read clauses and undecided.",
        }
        .to_owned()
    }
}

impl Advise for CaptureReport {
    fn advice(&self) -> String {
        "A capture has no verdict. For one, call loop_start with criteria.".to_owned()
    }
}

impl Advise for SearchReport {
    fn advice(&self) -> String {
        match (self.total, self.unread.is_empty()) {
            (0, true) => "The text was not seen.",
            (0, false) => "The text was not seen, but not all was read: see unread.",
            _ => "To judge it, call loop_judge with criteria.",
        }
        .to_owned()
    }
}

impl Advise for LookReport {
    fn advice(&self) -> String {
        match self.complete {
            true => "Write criteria in the outline's phrases, and call loop_start.",
            false => "It stopped short, and this is the page as it then was. Read the issues.",
        }
        .to_owned()
    }
}

impl Advise for loop_core::report::RecordReport {
    fn advice(&self) -> String {
        match self.replayed {
            true => "Ask your user which criteria they want, and call loop_start with these steps.",
            false => {
                "The steps are not known to work. Read the notes, and try them with loop_look."
            }
        }
        .to_owned()
    }
}

impl Advise for AnyReport {
    fn advice(&self) -> String {
        match self {
            Self::Loop(report) => report.advice(),
            Self::Review(report) => report.advice(),
            Self::Capture(report) => report.advice(),
            Self::Look(report) => report.advice(),
            Self::Check(report) => report.advice(),
            Self::Monitor(report) => report.advice(),
            _ => "Read status and summary.".to_owned(),
        }
    }
}
