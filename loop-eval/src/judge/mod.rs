//! The evaluator: a streaming fold of observations through clauses. What it keeps does not grow
//! with the length of the recording.

mod amount;
mod arrangement;
mod atom;
mod change;
mod check;
mod completion;
mod condition;
mod count;
mod doubt;
mod events;
mod follow;
mod history;
mod judgement;
mod legibility;
mod looks;
mod monitor;
mod order;
mod outcome;
mod pace;
mod pending;
mod picture;
mod placement;
mod presence;
mod property;
mod reading;
mod remaining;
mod run;
mod saying;
mod scope;
mod sorting;
mod sound;
mod steps;
#[cfg(test)]
pub(crate) mod tests;
mod trace;
mod transition;
mod value;
mod verdict;
mod warnings;
mod window;
mod wording;

use std::cell::OnceCell;

pub use judgement::{Candidate, ClauseResult, Coverage, Judgement};

use self::check::{ClaimCheck, End};
use self::outcome::CheckOutcome;
use self::pending::ProgressSigns;
use self::reading::{ConditionInput, FrameView, Moment, Truth};
use self::run::ScriptRun;
use self::verdict::Finish;
use self::warnings::{Claimed, Warnings};
use crate::issue::{Issue, Verdict};
use crate::observation::{Frame, Gap, Needs, Observation, Sense, StepPhase};
use crate::page::{Page, Surroundings};
use crate::scene::{Scene, SceneChange};
use crate::vision::{Figure, FigureKind, Likeness, PictureMetrics, Tracker};
use crate::work::{Bearing, Pending};
use loop_formula::{Clause, Medium};

/// How the message about an uncaught exception begins.
const THREW: &str = "the page threw";

/// Whether a fault is an uncaught exception, and not an error that the page logged.
pub(crate) fn is_thrown(fault: &Issue) -> bool {
    fault.kind == "console_error" && fault.message.starts_with(THREW)
}

/// The most reasons that [`Coverage::unobserved`] lists.
const UNOBSERVED_LIMIT: usize = 10;

/// A clause being judged.
#[derive(Debug)]
struct Question {
    clause: Clause,
    /// The `expect` step that asks it.
    step: Option<usize>,
    /// One for each claim of its formula, and none if it is not understood.
    checks: Vec<ClaimCheck>,
    /// Why the recording cannot answer it, and what to do about that.
    lack: Option<(String, String)>,
}

/// Judges one recording.
#[derive(Debug)]
pub struct Judge {
    questions: Vec<Question>,
    strict: bool,
    medium: Medium,
    /// The things in the picture, if any clause follows them.
    tracker: Option<Tracker>,

    has_steps: bool,
    scene: Scene,
    around: Surroundings,
    is_ready: bool,
    /// Whether a step has moved what the page is compared with, so that it must be read again.
    is_stale: bool,
    /// The time of the last frame.
    now: f64,
    /// When the page was first ready.
    began: Option<f64>,
    has_shown_content: bool,
    is_clip: bool,
    /// What the page says of work in progress, once that has been asked of this frame.
    signs: OnceCell<ProgressSigns>,
    /// Whether a loading state has outlasted a wait, so that no further step waits for it.
    is_ever_loading: bool,
    /// What the recording lacks, if it ends before the app does.
    unfinished: Option<String>,
    run: ScriptRun,
    warnings: Warnings,
    coverage: Coverage,
}

impl Judge {
    /// A judge of these clauses, for a script of this many steps. If it is `strict`, warnings are issues.
    pub fn new(clauses: &[Clause], steps: usize, strict: bool, medium: Medium) -> Self {
        let mut judge = Self {
            questions: Vec::new(),
            strict,
            medium,
            tracker: None,

            has_steps: steps > 0,
            scene: Scene::default(),
            around: Surroundings::default(),
            is_ready: false,
            is_stale: false,
            now: 0.0,
            began: None,
            has_shown_content: false,
            is_clip: false,
            signs: OnceCell::new(),
            is_ever_loading: false,
            unfinished: None,
            run: ScriptRun::new(steps),
            warnings: Warnings::default(),
            coverage: Coverage::default(),
        };
        judge.ask(None, clauses);
        judge
    }

    /// Adds the clauses of an `expect` step, which are judged from the last step that acted to
    /// the end of that one.
    pub fn expect(&mut self, step: usize, clauses: &[Clause]) {
        self.ask(Some(step), clauses);
    }

    fn ask(&mut self, step: Option<usize>, clauses: &[Clause]) {
        self.questions.extend(clauses.iter().map(|clause| {
            Question {
                checks: clause
                    .reading
                    .iter()
                    .flat_map(|it| it.claims())
                    .map(|it| ClaimCheck::new(it, step, self.medium))
                    .collect(),
                clause: clause.clone(),
                step,
                lack: None,
            }
        }));
        let needs = self.needs();
        (self.around.selectors, self.tracker) =
            (needs.selectors, needs.things.then(|| Tracker::new(self.medium == Medium::Game)));
        let quoted = self.checks().flat_map(ClaimCheck::atoms).flat_map(|atom| atom.quoted());
        self.around.quoted = quoted.cloned().collect();
    }

    fn checks(&self) -> impl Iterator<Item = &ClaimCheck> {
        self.questions.iter().flat_map(|question| &question.checks)
    }

    /// What the recording must provide.
    pub fn needs(&self) -> Needs {
        let mut needs = Needs {
            text: self.strict || self.checks().any(ClaimCheck::is_completion),
            ..Needs::default()
        };
        self.checks().flat_map(ClaimCheck::atoms).for_each(|atom| atom.add_needs(&mut needs));
        needs
    }

    /// Leaves undecided each clause that a stored recording cannot answer. `lack` gets its place
    /// in [`Judgement::clauses`] and what it needs, and gives the reason and the advice. Call it
    /// after [`needs`](Self::needs), and before the first observation.
    pub fn withhold(&mut self, lack: impl Fn(usize, &Needs) -> Option<(String, String)>) {
        let asked = self.questions.iter_mut().enumerate().filter(|(_, it)| !it.checks.is_empty());
        for (place, question) in asked {
            let checks = &mut question.checks;
            let mut needs =
                Needs { text: checks.iter().any(ClaimCheck::is_completion), ..Needs::default() };
            checks.iter().flat_map(ClaimCheck::atoms).for_each(|atom| atom.add_needs(&mut needs));
            question.lack = lack(place, &needs);
            checks.retain(|_| question.lack.is_none());
        }
    }

    /// Gives it one of the pictures that [`Needs::files`] names, before the first observation.
    pub fn show(&mut self, name: &str, picture: &image::RgbaImage) {
        self.tracker
            .iter_mut()
            .for_each(|tracker| tracker.likenesses.push(Likeness::new(name, picture)));
    }

    /// Takes the next observation.
    pub fn observe(&mut self, observation: &Observation) {
        match observation {
            Observation::Frame(frame) => self.on_frame(frame),
            Observation::Step(event) => {
                self.run.on_step(event);
                self.tracker.iter_mut().for_each(|tracker| tracker.player_finder.on_step(event));
                if event.phase == StepPhase::Started && event.step.acts() {
                    self.remember();
                }
                self.is_stale |= event.phase == StepPhase::Started;
                checks_mut(&mut self.questions)
                    .for_each(|check| check.on_step(event.t, &event.step, &event.phase));
            }
            Observation::Pending(pending) => {
                let is_read =
                    pending.is_last || pending.work.iter().any(|it| it.bearing < Bearing::Possible);
                let signs = if is_read && !pending.work.is_empty() {
                    self.signs()
                } else {
                    ProgressSigns::default()
                };
                checks_mut(&mut self.questions).for_each(|check| check.on_pending(pending, signs));
                self.is_ever_loading |= signs.is_loading
                    && pending.held_up_by().is_some()
                    && !pending.has(Bearing::Early);
                self.unfinished =
                    pending.held_up_by().map(|work| format!("what came after the end: {work}"));
            }
            Observation::Gap(gap) => self.on_gap(gap),
            Observation::Clip(_) => {
                // What a clip shows is content, even if no clause asked to see it.
                (self.is_clip, self.has_shown_content) = (true, self.coverage.frames_judged > 0);
                self.on_event(observation);
            }
            Observation::Fault(fault) => {
                self.run.on_fault(fault);
                self.on_event(observation);
            }
            Observation::Console(_)
            | Observation::Request(_)
            | Observation::Download { .. }
            | Observation::Tab { .. } => self.on_event(observation),
        }
    }

    /// Keeps the structure of the page as it is before a step. Doing so only then keeps one
    /// clause's answer from depending on what others ask.
    fn remember(&mut self) {
        self.around.memory = self.around.memory.with(&Page::new(&self.scene, &self.around));
    }

    fn moment(&self, t: f64) -> Moment {
        Moment { t, step: self.run.last_acting.clone(), viewport: self.around.viewport }
    }

    fn on_frame(&mut self, frame: &Frame) {
        self.now = frame.t;
        let has_changed = std::mem::take(&mut self.is_stale)
            || !frame.changes.is_empty()
            || frame.location.is_some()
            || frame.viewport.is_some()
            || frame.ready != self.is_ready;
        if has_changed {
            self.signs.take();
        }
        self.scene.apply(&frame.changes);
        self.is_ready = frame.ready;
        self.around.viewport = frame.viewport.unwrap_or(self.around.viewport);
        if let Some(location) = &frame.location {
            self.around.location = location.clone();
        }
        if frame.changes.contains(&SceneChange::Clear) {
            self.around.initial = None;
        }
        if frame.ready && self.around.initial.is_none() {
            self.around.initial = Some(
                self.scene
                    .walk()
                    .filter(|(node, _)| node.visible)
                    .map(|(node, _)| node.id)
                    .collect(),
            );
            self.began.get_or_insert(frame.t);
        }
        self.coverage.frames_judged += u64::from(!frame.is_held);

        let at = self.moment(frame.t);
        let page = has_changed.then(|| Page::new(&self.scene, &self.around));
        let sight = frame.picture.as_ref().and_then(PictureMetrics::new);
        if let Some(tracker) = self.tracker.as_mut().filter(|_| frame.ready) {
            let lines = page.as_ref().map(drawn_lines);
            tracker.see(frame.t, at.viewport, sight.as_ref(), lines, frame.is_last);
        }
        let view = FrameView {
            t: frame.t,
            viewport: at.viewport,
            page: page.as_ref(),
            sight: sight.as_ref(),
            tracker: self.tracker.as_ref(),
            sound: frame.sound.as_deref(),
            left: frame.left,
            is_last: frame.is_last,
            is_redrawn: frame.is_redrawn,
            began: self.began.unwrap_or(frame.t),
            has_steps: self.has_steps,
        };
        for check in checks_mut(&mut self.questions) {
            check.feed(
                &at,
                self.began.unwrap_or(frame.t),
                frame.ready,
                ConditionInput::Frame(&view),
            );
        }
        let claimed = page.as_ref().map(|_| claimed(&self.questions));
        self.warnings.on_frame(&at, page.as_ref().zip(claimed.as_ref()));
        if let Some(page) = &page {
            self.has_shown_content = self.has_shown_content || page.has_content();
            if let Some(why) = page.unread(&page.all()) {
                note(&mut self.coverage, why);
            }
            if doubt::has_illegible(page) {
                note(&mut self.coverage, "some writing was too small, blurred or slanted to read");
            }
        }
        self.has_shown_content |= frame.ready && frame.picture.is_some();
    }

    fn on_event(&mut self, event: &Observation) {
        let at = self.moment(event.time());
        let began = self.began.unwrap_or(at.t);
        let mut is_claimed = false;
        for check in checks_mut(&mut self.questions) {
            check.feed(&at, began, self.is_ready, ConditionInput::Event(event));
            is_claimed |=
                check.own_atoms().any(|atom| atom.is_event() && atom.last().is(Truth::True));
            check.feed(&at, began, self.is_ready, ConditionInput::Lull);
        }
        if !is_claimed {
            self.warnings.on_event(&at, event);
        }
    }

    fn on_gap(&mut self, gap: &Gap) {
        self.coverage.frames_missed += gap.frames;
        note(&mut self.coverage, &gap.reason);
        for check in checks_mut(&mut self.questions) {
            let mut needs = Needs::default();
            check.atoms().for_each(|atom| atom.add_needs(&mut needs));
            if if gap.sense == Sense::Scene { needs.text } else { needs.pixels } {
                check.on_gap(&gap.reason);
            }
        }
    }

    /// Whether an `expect` step that has started can end, because waiting longer would not
    /// improve its answer.
    pub fn expectation_settled(&self, step: usize) -> bool {
        let asked = self.questions.iter().filter(|question| question.step == Some(step));
        asked.flat_map(|question| &question.checks).all(|check| !check.could_improve())
    }

    /// Whether the recording should go on as it is, because some of this work could change an answer.
    pub fn awaits(&self, pending: &Pending) -> bool {
        let is_unread = self.questions.iter().any(|it| it.clause.reading.is_err());
        // Whatever is read anew, or asked later, may be about any of it.
        let is_open = pending.is_last && (is_unread || self.questions.is_empty());
        let is_loading =
            || pending.has(Bearing::Early) && !self.is_ever_loading && self.signs().is_loading;
        is_open && pending.has(if is_unread { Bearing::Scheduled } else { Bearing::Underway })
            || (is_open || !pending.is_last) && is_loading()
            || self.checks().any(|check| check.awaits(pending, || self.signs()))
    }

    fn signs(&self) -> ProgressSigns {
        *self.signs.get_or_init(|| ProgressSigns::of(&Page::new(&self.scene, &self.around)))
    }

    /// The time up to which the recording should go on, if a clause has a deadline that is still open.
    pub fn wanted_until(&self) -> Option<f64> {
        self.checks().filter_map(|check| check.wanted_until(self.began?)).reduce(f64::max)
    }

    /// Whether every clause would hold if the recording ended now.
    pub fn is_passing(&self) -> bool {
        self.answers().iter().all(|(result, _)| result.verdict == Verdict::Pass)
            && self.run.cut_short().is_none()
    }

    fn answers(&self) -> Vec<(ClauseResult, Option<Issue>)> {
        let (cut_short, steps) = (self.run.cut_short(), self.run.listed.join(", "));
        let end = End {
            is_whole: self.is_clip && cut_short.is_none(),
            cut_short: cut_short.as_deref(),
            steps: &steps,
        };
        self.questions.iter().map(|question| self.answer(question, end)).collect()
    }

    /// The page as it is now, in the phrases that criteria take.
    pub fn outline(&self) -> String {
        Page::new(&self.scene, &self.around).outline()
    }

    /// All the text that is visible now, a line for each block.
    pub fn text(&self) -> String {
        let page = Page::new(&self.scene, &self.around);
        page.text_in(&page.all()).to_owned()
    }

    pub(crate) fn scene(&self) -> (&Scene, &Surroundings) {
        (&self.scene, &self.around)
    }

    pub(crate) fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// The warnings so far, and how the target has broken down.
    pub(crate) fn faults(&self) -> Vec<Issue> {
        self.warnings.issues().into_iter().chain(self.run.faults.iter().cloned()).collect()
    }

    /// Gives the answer.
    pub fn finish(mut self) -> Judgement {
        self.unfinished.iter().for_each(|what| note(&mut self.coverage, what));
        let cut_short = self.run.cut_short();
        let mut decided = self.run.decided();
        let mut issues: Vec<Issue> = Vec::new();
        let mut clauses = Vec::new();
        for (question, (result, issue)) in self.questions.iter().zip(self.answers()) {
            if result.verdict != Verdict::Inconclusive {
                decided.extend(question.name());
            }
            issues.extend(issue.filter(|issue| issues.iter().all(|known| known.id != issue.id)));
            clauses.push(result);
        }
        let is_complete = cut_short.is_none() && self.has_shown_content;
        if is_complete {
            decided.extend(warnings::CHECKS.map(|(check, _)| check.to_owned()));
        }
        let mut warnings = self.warnings.issues();
        if self.strict {
            issues.append(&mut warnings);
        }
        issues.extend(self.run.faults);
        let verdict = match () {
            () if !issues.is_empty() => Verdict::Fail,
            () if is_complete && clauses.iter().all(|clause| clause.verdict == Verdict::Pass) => {
                Verdict::Pass
            }
            () => Verdict::Inconclusive,
        };
        issues.extend(self.run.failed_step);
        for list in [&mut issues, &mut warnings] {
            list.sort_by(|a, b| a.start_s.total_cmp(&b.start_s));
        }
        Judgement { verdict, clauses, issues, warnings, decided, coverage: self.coverage }
    }

    fn answer(&self, question: &Question, end: End<'_>) -> (ClauseResult, Option<Issue>) {
        let clause = &question.clause;
        let is_unasked = question.step.is_some_and(|step| step > self.run.finished);
        let outcome = match (&clause.reading, &question.lack) {
            (Err(misreading), _) => CheckOutcome::undecided(
                format!("not understood: {}", misreading.reason),
                &misreading.suggestion,
            ),
            (_, Some((why, advice))) => CheckOutcome::undecided(why, advice),
            _ if is_unasked => CheckOutcome::Undecided("its step did not run".to_owned(), None),
            (Ok(formula), None) => {
                let mut claims = question.checks.iter().map(|check| check.conclude(end));
                let finish = Finish { at: &self.moment(self.now), cut_short: end.cut_short };
                match verdict::combine(formula, &mut claims, &finish) {
                    CheckOutcome::Fail(finding) => CheckOutcome::Fail(finding),
                    _ if !self.has_shown_content => CheckOutcome::undecided(
                        "the page showed nothing at all",
                        "Check that the app starts: see the warnings and the video.",
                    ),
                    outcome => outcome,
                }
            }
        };
        let reads_as = clause.reads_as();
        let atoms = || question.checks.iter().flat_map(ClaimCheck::own_atoms);
        let (about, candidates) = match &outcome {
            CheckOutcome::Fail(finding) => {
                (finding.stretch.first.reading.about.clone(), Vec::new())
            }
            CheckOutcome::Pass(_) => (atoms().find_map(|it| it.about.clone()), Vec::new()),
            CheckOutcome::Undecided(..) => {
                let mut all = atoms().map(|it| &it.candidates);
                (None, all.find(|it| !it.is_empty()).cloned().unwrap_or_default())
            }
        };
        let (verdict, reason, suggestion, issue) = match outcome {
            CheckOutcome::Pass(evidence) => (Verdict::Pass, evidence, None, None),
            CheckOutcome::Undecided(why, advice) => (Verdict::Inconclusive, why, advice, None),
            CheckOutcome::Fail(finding) => {
                let issue = finding.into_issue(
                    &question.name().unwrap_or_default(),
                    "",
                    reads_as.as_deref().unwrap_or(""),
                );
                (
                    Verdict::Fail,
                    issue.message.clone(),
                    None,
                    Some(Issue { clause: Some(clause.text.clone()), ..issue }),
                )
            }
        };
        let is_beyond_rules = verdict == Verdict::Inconclusive
            && question.lack.is_none()
            && end.cut_short.is_none()
            && self.has_shown_content
            && question.checks.iter().all(ClaimCheck::is_beyond_rules);
        (
            ClauseResult {
                text: clause.text.clone(),
                reads_as,
                ignored: clause.ignored.clone(),
                readings: clause.readings(),
                verdict,
                reason,
                suggestion,
                about,
                candidates,
                step: question.step,
                is_beyond_rules,
            },
            issue,
        )
    }
}

impl Question {
    /// The name of its check: the formula, with its step if it has one.
    fn name(&self) -> Option<String> {
        let sentence = self.clause.reads_as()?;
        Some(self.step.map_or_else(|| sentence.clone(), |step| format!("step {step}: {sentence}")))
    }
}

/// The text that is on a canvas or in a picture.
fn drawn_lines(page: &Page<'_>) -> Vec<Figure> {
    let line = |spot| {
        let confidence = doubt::drawn_confidence(page, &spot)?;
        let kind = FigureKind::Line { text: page.value(&spot).into(), confidence };
        Some(Figure::boxed(kind, page.rect(&spot)))
    };
    page.lines().filter_map(line).collect()
}

fn checks_mut(questions: &mut [Question]) -> impl Iterator<Item = &mut ClaimCheck> {
    questions.iter_mut().flat_map(|question| &mut question.checks)
}

/// What the clauses have found on the page, and so needs no warning.
fn claimed(questions: &[Question]) -> Claimed {
    let mut claimed = Claimed::default();
    for atom in questions.iter().flat_map(|question| &question.checks).flat_map(ClaimCheck::atoms) {
        let reading = atom.last();
        let is_failure = reading.is(if atom.stance.negated { Truth::True } else { Truth::False });
        if reading.kind == "garbage_text" && atom.stance.required && is_failure {
            claimed.as_garbage.extend(&reading.instances);
        }
        claimed.at_all.extend(&reading.instances);
    }
    claimed
}

fn note(coverage: &mut Coverage, why: &str) {
    if coverage.unobserved.len() < UNOBSERVED_LIMIT
        && coverage.unobserved.iter().all(|known| known != why)
    {
        coverage.unobserved.push(why.to_owned());
    }
}
