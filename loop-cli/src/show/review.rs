use loop_core::report::{MatchReport, MatchRound, Packet, Proof, ReviewCheck, ReviewStatus};
use loop_core::report::{StopReason, StopReport};

use super::{count, issue, mark, notes, shorten};
use crate::answer::{Exit, Show};
use crate::page::{DOUBT, FAINT, GOOD, PLAIN, Page, STRONG};

/// How many changes a summary has room for.
const SHOWN: usize = 10;

impl Show for Packet {
    fn show(&self, page: &mut Page) {
        let Self { loop_id, round, target, .. } = self;
        page.line(FAINT, format_args!("review {loop_id}, round {round}, {target}"));
        checks(page, &self.checks);
        let is_new = |id: &String| *round > 1 && self.diff.new.contains(id);
        issue::issues(page, &self.issues, |it| if is_new(&it.id) { " (new)" } else { "" });
        if !self.changes.is_empty() {
            page.gap().line(STRONG, "Changes, in order of priority");
        }
        for change in self.changes.iter().take(SHOWN) {
            let optional = if change.required { "" } else { "(optional) " };
            page.put(FAINT, format_args!("  {}. {optional}", change.priority));
            page.block(5, PLAIN, &change.why).put(PLAIN, "     ").block(5, FAINT, &change.change);
        }
        issue::warnings(page, &self.warnings);
        notes(page, &self.notes);
        caveats(page, &self.caveats);
        page.gap().put(mark(self.status.verdict()).0, format_args!("{}: ", self.status));
        page.block(2, PLAIN, &self.reason).field("packet", self.markdown.display());
        proof(page, self.proof.as_ref());
        match self.status {
            ReviewStatus::Accepted => page.next("Watch it", format_args!("viewer {loop_id}")),
            _ => page.next("Put it right, then", format_args!("iterate {loop_id}")),
        }
    }

    fn exit(&self) -> Exit {
        self.status.verdict().into()
    }
}

impl Show for MatchReport {
    fn show(&self, page: &mut Page) {
        let Self { loop_id, target, summary, .. } = self;
        page.line(FAINT, format_args!("match {loop_id}, {target}")).field("goal", &self.goal);
        if !summary.criteria.is_empty() {
            page.field("criteria", summary.criteria.join("\n"));
        }
        page.gap();
        summary.rounds.iter().for_each(|it| round(page, it));
        checks(page.gap(), &summary.checks);
        page.gap();
        for fix in &summary.biggest_fixes {
            page.put(GOOD, "fixed: ").block(4, PLAIN, &fix.message);
        }
        if self.status != ReviewStatus::Accepted {
            issue::issues(page, &summary.issues, |_| "");
        }
        caveats(page, &summary.caveats);
        let end = self.stop_reason.map_or("running".to_owned(), |reason| reason.to_string());
        page.gap().put(mark(self.status.verdict()).0, end);
        page.put(PLAIN, format_args!(" after {}: ", count(self.rounds, "round")));
        page.block(2, PLAIN, &summary.why);
        if let Some(version) = &summary.final_version {
            if !version.changed_files.is_empty() {
                page.field("changed", shorten(&version.changed_files.join(", "), 200));
            }
            if let Some(screenshot) = version.screenshots.first() {
                page.field("final page", screenshot.path.display());
            }
        }
        proof(page, summary.proof.as_ref());
        let (lead, command) = match self.stop_reason {
            None => ("To end it", "stop"),
            Some(StopReason::Accepted) => ("Watch it", "viewer"),
            Some(StopReason::Stopped) => ("To go on", "iterate"),
            Some(StopReason::Blocked) => ("Once that is put right", "iterate"),
            Some(_) => ("For another round all the same", "iterate"),
        };
        page.next(lead, format_args!("{command} {loop_id}"));
    }

    fn exit(&self) -> Exit {
        self.status.verdict().into()
    }
}

impl Show for StopReport {
    fn show(&self, page: &mut Page) {
        let id = &self.loop_id;
        if self.stopped {
            page.line(PLAIN, format_args!("Stopped {id}. What it had finished is kept."));
            page.next("See where it got to", format_args!("status {id}"));
        } else {
            page.line(PLAIN, format_args!("{id} is not running."));
        }
    }
}

fn round(page: &mut Page, round: &MatchRound) {
    let (style, sign) = mark(round.status.verdict());
    page.put(style, format_args!("  {sign} "));
    page.put(PLAIN, format_args!("round {}: {}", round.round, round.status));
    let (fixed, left, new) =
        (round.diff.fixed.len(), round.diff.unchanged.len(), round.diff.new.len());
    page.line(FAINT, format_args!(" ({fixed} fixed, {left} unchanged, {new} new)"));
    if let Some(last) = round.account.lines().next_back() {
        page.field("it says", shorten(last, 200));
    }
}

fn checks(page: &mut Page, checks: &[ReviewCheck]) {
    for check in checks {
        let (style, sign) = if check.ran { mark(check.verdict) } else { (FAINT, '-') };
        let not_run = if check.ran { "" } else { "did not run: " };
        page.put(style, format_args!("  {sign} "));
        page.put(PLAIN, format_args!("{:<13}", check.name.replace('_', " ")));
        page.block(17, FAINT, format_args!("{not_run}{}", check.detail));
    }
}

fn caveats(page: &mut Page, caveats: &[String]) {
    page.gap();
    for caveat in caveats {
        page.put(DOUBT, "caveat: ").block(4, PLAIN, caveat);
    }
}

fn proof(page: &mut Page, proof: Option<&Proof>) {
    if let Some(proof) = proof {
        page.field("proof", proof.mp4.display()).field("", proof.gif.display());
    }
}
