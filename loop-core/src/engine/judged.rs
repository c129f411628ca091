//! What the engine gives: a judged recording.

use std::collections::BTreeSet;
use std::path::PathBuf;

use loop_capture::script::Script;
use loop_diff::Round;

use crate::Verdict;
use crate::report::{self, Clause, Coverage, Issue, Recording, Repeats, Step};
use crate::spec::Criteria;
use crate::spec::secrets::Secrets;
use crate::store::Circumstances;

/// A judged recording. No text in it holds a secret, and its paths are in the job's folder.
#[derive(Debug)]
pub(crate) struct JudgedRecording {
    pub(crate) verdict: Verdict,
    pub(crate) clauses: Vec<Clause>,
    pub(crate) issues: Vec<Issue>,
    pub(crate) warnings: Vec<Issue>,
    pub(crate) coverage: Coverage,
    pub(crate) recording: Recording,
    pub(crate) notes: Vec<String>,
    /// The addresses that the page loaded, without their queries. They are not masked.
    pub(crate) requested: BTreeSet<String>,
    pub(crate) conditions: Circumstances,
    pub(crate) repeats: Option<Repeats>,
    /// Whether its repeats had different verdicts, for no reason that Loop saw.
    pub(crate) is_flaky: bool,
    pub(crate) audit: Option<report::AuditScope>,
    pub(crate) explore: Option<report::Exploration>,
    pub(crate) gaps: AuditGaps,
    /// What the page showed at the end, if the criteria ask.
    pub(crate) ending: Option<LastFrame>,
    /// The criteria, if the recording changed how they are read.
    pub(crate) reread: Option<Criteria>,
    /// What `loop-diff` compares.
    pub(crate) round: Round,
    /// For masking whatever else is stored beside it.
    pub(crate) secrets: Secrets,
}

/// The last frame of a page.
#[derive(Debug, Default)]
pub(crate) struct LastFrame {
    pub(crate) address: Option<String>,
    pub(crate) outline: String,
    pub(crate) text: String,
    pub(crate) screenshot: Option<PathBuf>,
}

impl JudgedRecording {
    /// Gives each step that was taken its words.
    pub(super) fn word_steps(&mut self, script: Option<&Script>) {
        let words: Vec<_> =
            script.into_iter().flat_map(Script::steps).map(|it| it.to_string()).collect();
        let is_complete = |it: &Step| it.failure.is_none();
        // A step that did not find its field cannot tell whether it holds a password.
        for step in self.recording.steps.iter_mut().filter(|it| is_complete(it)) {
            step.words = words.get(step.number - 1).map(|it| self.secrets.mask(it));
        }
    }

    pub(super) fn mask(&mut self) {
        let Self { clauses, issues, warnings, coverage, recording, notes, secrets, .. } = self;
        secrets.mask_all(clauses.iter_mut().flat_map(Clause::texts));
        secrets.mask_all(issues.iter_mut().chain(warnings).flat_map(Issue::texts));
        secrets.mask_all(recording.steps.iter_mut().flat_map(Step::texts));
        secrets.mask_all(recording.mocks.iter_mut().map(|it| &mut it.description));
        secrets.mask_all(notes.iter_mut().chain(&mut coverage.unobserved));
        if let Some(LastFrame { address, outline, text, .. }) = &mut self.ending {
            secrets.mask_all([outline, text].into_iter().chain(address));
        }
    }
}

/// What an audit's passes do not show.
#[derive(Debug, Default)]
pub(crate) struct AuditGaps {
    /// Whether a click was kept from doing something.
    pub(crate) has_held_back: bool,
    /// The clauses that may pass only because something was held back, skipped or ignored.
    pub(crate) unproven: Vec<String>,
    /// What was not observed, and an exploration would do.
    pub(crate) unfollowed: Vec<String>,
}
