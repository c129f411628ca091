//! One claim, followed through a recording: its window, and its rule within that.

use std::sync::Arc;

use super::atom::Atom;
use super::completion::Completion;
use super::condition::{Stance, Test};
use super::monitor::{Ending, Mode, Monitor};
use super::order::Order;
use super::outcome::Outcome;
use super::reading::{Input, Moment, Reading, Sighting, Truth};
use super::steps::Match;
use super::window::Gate;
use crate::claim::{
    Anchor, Claim, Comparison, Condition, Pattern, Predicate, Rule, Subject, Thing, What,
};
use crate::kind::Kind;
use crate::observation::{Step, StepPhase};

/// What applies a rule.
#[derive(Debug, Clone)]
enum Body {
    Monitor(Box<Monitor>),
    Order(Order),
    Completion(Box<Completion>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    Pending,
    Open,
    Closed,
}

/// How a recording ended.
#[derive(Debug, Clone, Copy)]
pub(super) struct End<'a> {
    /// Whether it is a clip, to which no more could be added.
    pub(super) is_whole: bool,
    /// Why it stopped short, if it did.
    pub(super) cut_short: Option<&'a str>,
    /// The steps that acted, for a message about one that was not found.
    pub(super) steps: &'a str,
}

#[derive(Debug)]
pub(super) struct Check {
    claim: Claim,
    tests: Vec<Test>,
    body: Body,
    phase: Phase,
    after: Option<Gate>,
    before: Option<Gate>,
    during: Option<Gate>,
    /// The `expect` step that it belongs to, if any: its window is from the last step that acted
    /// to the end of that one.
    expect: Option<usize>,
    /// The step that opened the window.
    opener: Option<Step>,
    /// The first step after it that could have effects of its own.
    successor: Option<(Step, f64)>,
    previous: Option<Arc<Reading>>,
    /// For "until": the first frame after the window in which the condition had ended.
    released: bool,
    latest: Option<Sighting>,
    /// Why frames of the window were not observed.
    gap: Option<String>,
}

/// A rule as a mode and one condition, if it has only one.
fn simplify(claim: &Claim, in_expect: bool) -> Option<(Mode, Condition)> {
    let not = |condition: &Condition| Condition::Not(Box::new(condition.clone()));
    let (mode, condition) = match &claim.rule {
        Rule::Always(condition) => (Mode::Always, condition.clone()),
        Rule::Never(condition) => (Mode::Always, not(condition)),
        Rule::Stays(condition) => (Mode::Stays, condition.clone()),
        Rule::Sometime(condition) => (Mode::Sometime, condition.clone()),
        Rule::Newly(condition) => (Mode::Newly, condition.clone()),
        Rule::AtStart(condition) => (Mode::AtStart, condition.clone()),
        Rule::AtEnd(condition) => (Mode::AtEnd, condition.clone()),
        // With nothing else to count from, "goes away within 2 s" counts from when it came.
        Rule::Within(seconds, Condition::Is(subject, Predicate::Gone))
            if claim.window.after.is_none() && comes_by_itself(subject) =>
        {
            (Mode::GoneWithin(*seconds), Condition::Is(subject.clone(), Predicate::Visible))
        }
        Rule::Within(seconds, condition) => (Mode::Within(*seconds), condition.clone()),
        Rule::AtMost(seconds, condition) => (Mode::AtMost(*seconds), condition.clone()),
        Rule::AtLeast(seconds, condition) => (Mode::AtLeast(*seconds), condition.clone()),
        Rule::Times(comparison, times, condition) => {
            (Mode::Times(*comparison, *times), condition.clone())
        }
        Rule::InOrder(_) | Rule::Completes(_) => return None,
    };
    let test = Test::new(&condition, Stance::default());
    let atoms = test.atoms();
    let mode = match mode {
        _ if atoms.iter().all(|atom| atom.is_about_clip()) => Mode::AtEnd,
        // An event is at no frame, the last included.
        Mode::AtEnd | Mode::AtStart | Mode::Stays if atoms.iter().all(|atom| atom.is_event()) => {
            if atoms.iter().all(|atom| atom.stance.negated) {
                Mode::Always
            } else {
                Mode::Sometime
            }
        }
        // An `expect` waits for a spinner to go, as it waits for anything else to come.
        Mode::Always
            if in_expect && atoms.iter().all(|atom| is_kind(&atom.subject, &[Kind::Spinner])) =>
        {
            Mode::AtEnd
        }
        mode => mode,
    };
    Some((mode, condition))
}

fn is_kind(subject: &Subject, kinds: &[Kind]) -> bool {
    matches!(subject, Subject::Thing(Thing { what: What::Named(named), .. }) if named.kind.is_some_and(|kind| kinds.contains(&kind)))
}

/// Whether a thing is of the sort that shows for a while, as opposed to one that a step dismisses.
fn comes_by_itself(subject: &Subject) -> bool {
    is_kind(subject, &[Kind::Spinner, Kind::Toast, Kind::Message, Kind::Banner, Kind::ProgressBar])
        || matches!(subject, Subject::Thing(Thing { what: What::Text(_), .. }))
}

impl Check {
    pub(super) fn new(claim: &Claim, expect: Option<usize>) -> Self {
        let (tests, body) = match (simplify(claim, expect.is_some()), &claim.rule) {
            (Some((mode, condition)), _) => {
                let stepwise = matches!(mode, Mode::Always | Mode::Times(..));
                let limit = if let Mode::AtMost(seconds) = mode { Some(seconds) } else { None };
                let stance =
                    Stance { stepwise, required: mode == Mode::Always, negated: false, limit };
                (
                    vec![Test::new(&condition, stance)],
                    Body::Monitor(Box::new(Monitor::new(mode, 0.0, None))),
                )
            }
            (None, Rule::InOrder(conditions)) => {
                let stance = Stance { stepwise: true, ..Stance::default() };
                (
                    conditions.iter().map(|condition| Test::new(condition, stance)).collect(),
                    Body::Order(Order::new(conditions)),
                )
            }
            (None, rule) => {
                let flow = if let Rule::Completes(flow) = rule { flow.as_str() } else { "" };
                (Vec::new(), Body::Completion(Box::new(Completion::new(flow))))
            }
        };
        let window = &claim.window;
        Self {
            claim: claim.clone(),
            tests,
            body,
            phase: if window.after.is_some() { Phase::Pending } else { Phase::Open },
            after: window.after.as_ref().map(Gate::new),
            before: window.before.as_ref().map(Gate::new),
            during: window.during.as_ref().map(Gate::new),
            expect,
            opener: None,
            successor: None,
            previous: None,
            released: false,
            latest: None,
            gap: None,
        }
    }

    fn mode(&self) -> Option<Mode> {
        if let Body::Monitor(monitor) = &self.body { Some(monitor.mode) } else { None }
    }

    /// The atoms of its rule.
    pub(super) fn own_atoms(&self) -> impl Iterator<Item = &Atom> {
        self.tests.iter().flat_map(Test::atoms)
    }

    /// The atoms of its rule and of its window.
    pub(super) fn atoms(&self) -> impl Iterator<Item = &Atom> {
        let gates = [&self.after, &self.before, &self.during].into_iter().flatten();
        self.own_atoms().chain(gates.filter_map(Gate::test).flat_map(Test::atoms))
    }

    pub(super) fn is_completion(&self) -> bool {
        matches!(self.body, Body::Completion(_))
    }

    /// Whether it is judged from the first paint, without waiting for the page to load.
    fn is_early(&self) -> bool {
        let is_forbidden_text = |atom: &Atom| {
            atom.pattern().is_some() && atom.stance.negated && self.mode() == Some(Mode::Always)
        };
        !self.tests.is_empty()
            && self.own_atoms().all(|atom| atom.is_event() || is_forbidden_text(atom))
    }

    /// Opens the window, and forgets what an earlier opening saw.
    fn open(&mut self, t: f64, has_leftovers: bool) {
        (self.phase, self.successor, self.gap) = (Phase::Open, None, None);
        self.tests.iter_mut().for_each(Test::rebase);
        // Garbage is a fault whatever put it there, and a change is measured afresh.
        let excuses = has_leftovers
            && !self.own_atoms().any(|atom| {
                atom.is_about_garbage() || matches!(atom.predicate, Predicate::Changes(..))
            });
        match (&mut self.body, &self.claim.rule) {
            (Body::Monitor(monitor), _) => {
                **monitor =
                    Monitor::new(monitor.mode, t, self.previous.as_ref().filter(|_| excuses))
            }
            (Body::Order(order), Rule::InOrder(conditions)) => *order = Order::new(conditions),
            _ => {}
        }
    }

    pub(super) fn on_step(&mut self, t: f64, step: &Step, phase: &StepPhase) {
        match phase {
            StepPhase::Started => self.on_step_started(t, step),
            StepPhase::Finished
                if self.expect == Some(step.number) && self.phase == Phase::Open =>
            {
                self.phase = Phase::Closed
            }
            StepPhase::Finished => {
                let is_opener =
                    self.opener.as_ref().is_some_and(|opener| opener.number == step.number);
                if is_opener && !step.acts() {
                    self.open(t, false);
                } else if let Body::Monitor(monitor) = &mut self.body
                    && (is_opener || (self.after.is_none() && step.acts()))
                {
                    monitor.restart_clock(t);
                }
            }
            StepPhase::Failed { .. } => {}
        }
    }

    fn on_step_started(&mut self, t: f64, step: &Step) {
        let opens = match (&mut self.after, self.expect) {
            (Some(gate), _) => gate.on_step(step),
            (None, Some(expect)) if step.acts() && step.number < expect => Match::Instead,
            _ => Match::No,
        };
        let is_universal = self
            .mode()
            .is_some_and(|mode| matches!(mode, Mode::Always | Mode::Stays | Mode::AtMost(_)));
        let is_shut = self.before.as_ref().is_some_and(|gate| gate.has_come)
            || self.expect.is_some_and(|expect| step.number > expect);
        if !is_shut && (opens == Match::Instead || (opens == Match::Also && !is_universal)) {
            self.opener = Some(step.clone());
            // In an `expect`, what is already there is what was asked for.
            self.open(t, self.after.is_some() || is_universal);
        } else if self.phase == Phase::Open && step.acts() {
            self.on_later_step(t, step);
        }
        if self.before.as_mut().is_some_and(|gate| gate.on_step(step) != Match::No)
            && self.phase == Phase::Open
        {
            self.phase = Phase::Closed;
        }
        if let Some(gate) = &mut self.during {
            gate.on_step(step);
        }
        if let (Body::Completion(completion), true) = (&mut self.body, step.acts()) {
            completion.on_step(step);
        }
    }

    /// Another step acts while the window is open, so the opener has had its effect.
    fn on_later_step(&mut self, t: f64, step: &Step) {
        let Body::Monitor(monitor) = &mut self.body else { return };
        let Some(after) = &self.after else { return monitor.restart_clock(t) };
        let holds = self.latest.as_ref().is_some_and(|latest| latest.reading.is(Truth::True));
        // What was typed may show its effect only once it is handed in.
        if !holds
            && self.opener.as_ref().is_some_and(Step::enters)
            && (step.enters() || step.hands_in())
            && self.successor.is_none()
        {
            let is_retyped = self
                .opener
                .as_ref()
                .is_some_and(|opener| opener.selector == step.selector && step.enters());
            if !is_retyped
                && (step.enters() || step.submits || step.action == "press" || after.is_loose())
            {
                monitor.restart_clock(t);
                self.opener = Some(step.clone());
                return;
            }
        }
        monitor.settle();
        self.successor.get_or_insert_with(|| (step.clone(), t));
        let is_again = self.opener.as_ref().is_some_and(|opener| {
            (&opener.action, &opener.selector) == (&step.action, &step.selector)
        });
        let is_done = match monitor.mode {
            Mode::AtEnd => self.before.is_none() && !matches!(after.anchor, Anchor::Time(_)),
            mode => mode.is_existential() && is_again,
        };
        if is_done {
            self.phase = Phase::Closed;
        }
    }

    pub(super) fn on_gap(&mut self, reason: &str) {
        if self.phase == Phase::Open {
            self.gap.get_or_insert_with(|| reason.to_owned());
        }
    }

    /// Takes a frame or an event. `began` is when the page was first ready, and `is_ready` whether it is now.
    pub(super) fn feed(&mut self, at: &Moment, began: f64, is_ready: bool, input: Input<'_>) {
        let is_event = !matches!(input, Input::Frame(_));
        if (is_event && !self.atoms().any(Atom::is_event)) || !(is_ready || self.is_early()) {
            return;
        }
        let holds =
            |gate: &mut Option<Gate>| gate.as_mut().map(|gate| gate.holds(at, began, input));
        let (after, before, during) =
            (holds(&mut self.after), holds(&mut self.before), holds(&mut self.during));
        let is_timed = |gate: &Option<Gate>| gate.as_ref().is_some_and(|gate| !gate.is_step());
        if self.phase == Phase::Pending && after == Some(true) && is_timed(&self.after) {
            self.open(at.t, self.mode() == Some(Mode::Newly));
        }
        if self.phase == Phase::Open && before == Some(true) && is_timed(&self.before) {
            self.phase = Phase::Closed;
        }
        let sightings: Vec<Sighting> = self
            .tests
            .iter_mut()
            .map(|test| Sighting { at: at.clone(), reading: test.read(input) })
            .collect();
        self.previous = sightings.first().map(|sighting| Arc::clone(&sighting.reading));
        self.latest = sightings.first().cloned();
        self.released |= self.phase == Phase::Closed
            && self.previous.as_ref().is_some_and(|reading| !reading.is(Truth::True));
        let counts = self.phase == Phase::Open && during != Some(false);
        match (&mut self.body, input) {
            (Body::Monitor(monitor), _) if counts => monitor.feed(&sightings[0]),
            (Body::Monitor(monitor), _) => monitor.trace.interrupt(at.t),
            (Body::Order(order), _) if counts => order.feed(&sightings),
            (Body::Completion(completion), Input::Frame(view)) if self.phase != Phase::Closed => {
                completion.feed(at, view.page)
            }
            _ => {}
        }
    }

    /// The time up to which a recording should go on for this to be decided.
    pub(super) fn wanted_until(&self, began: f64) -> Option<f64> {
        let by_gates = [&self.after, &self.before]
            .into_iter()
            .flatten()
            .filter_map(|gate| Some(gate.due(began)? + 0.1));
        let by_rule = match &self.body {
            Body::Monitor(monitor) if self.phase == Phase::Open => monitor.wanted_until(),
            _ => None,
        };
        let is_met = matches!(&self.body, Body::Monitor(monitor) if monitor.mode.is_existential() && monitor.trace.stretches > 0);
        by_gates.chain(by_rule).reduce(f64::max).filter(|_| !is_met)
    }

    /// Whether all of its window was observed, and it is about something that no rule recognises.
    pub(super) fn is_beyond_rules(&self) -> bool {
        let mut gates = [&self.after, &self.before, &self.during].into_iter().flatten();
        self.gap.is_none()
            && gates.all(|gate| gate.has_come)
            && self.own_atoms().all(Atom::is_unrecognised)
            && !self.is_completion()
    }

    /// Whether waiting longer could turn its answer into a pass.
    pub(super) fn could_improve(&self, end: End<'_>) -> bool {
        match self.conclude(end) {
            Outcome::Pass(_) => false,
            Outcome::Fail(_) => match &self.body {
                Body::Monitor(monitor) => {
                    !matches!(monitor.mode, Mode::AtStart | Mode::AtMost(_))
                        && (!monitor.mode.is_universal() || monitor.trace.stretches == 0)
                }
                _ => true,
            },
            Outcome::Undecided(..) => true,
        }
    }

    pub(super) fn conclude(&self, end: End<'_>) -> Outcome {
        if let Some(gate) =
            [&self.after, &self.during].into_iter().flatten().find(|gate| !gate.has_come)
        {
            return never_came(gate, end);
        }
        let ending = Ending {
            // A picture that has just come to rest is not waited for.
            is_final: end.is_whole
                || self.phase == Phase::Closed
                || self.own_atoms().all(|atom| atom.predicate == Predicate::Frozen),
            is_event: self.own_atoms().all(Atom::is_event),
        };
        let outcome = match &self.body {
            Body::Monitor(monitor) => monitor.conclude(ending),
            Body::Order(order) => order.conclude(),
            Body::Completion(completion) => completion.conclude(),
        };
        let is_unclosed = self
            .before
            .as_ref()
            .filter(|gate| !(gate.has_come || end.is_whole && gate.due(0.0).is_some()));
        match (outcome, is_unclosed) {
            (Outcome::Pass(evidence), _) => self.qualify(end).unwrap_or(Outcome::Pass(evidence)),
            // A fault is one only if it was before what never came, or on the way to it.
            (Outcome::Fail(_), Some(gate))
                if gate.is_step() || gate.doubt.is_some() || self.mode() == Some(Mode::AtEnd) =>
            {
                never_came(gate, end)
            }
            (Outcome::Fail(_), _)
                if self.gap.is_some() && self.mode().is_some_and(Mode::is_existential) =>
            {
                Outcome::Undecided(
                    format!(
                        "it was in no frame that was seen, but some were not: {}",
                        self.gap.as_deref().unwrap_or("")
                    ),
                    None,
                )
            }
            (Outcome::Fail(mut finding), _) => {
                // What was seen instead says nothing of what was awaited, nor of why it may not have come.
                if !self.mode().is_some_and(Mode::is_universal) {
                    let expected =
                        (!self.is_completion()).then(|| format!("expected: {}", self.claim));
                    for remark in expected.as_deref().into_iter().chain(end.cut_short) {
                        finding.message += &format!("; {remark}");
                    }
                }
                Outcome::Fail(finding)
            }
            (undecided, _) => undecided,
        }
    }

    /// What stands in the way of a pass that the rule alone would give.
    fn qualify(&self, end: End<'_>) -> Option<Outcome> {
        let is_existential = self.mode().is_some_and(Mode::is_existential);
        if let Some(gate) = self.before.as_ref().filter(|gate| {
            !(gate.has_come || gate.due(0.0).is_some() && (end.is_whole || is_existential))
        }) {
            return Some(match &gate.last {
                Some(last)
                    if self.asks_for_release()
                        && last.reading.is(Truth::False)
                        && last.reading.kind.starts_with("missing")
                        && gate.doubt.is_none() =>
                {
                    Outcome::fail_at(
                        last,
                        format!("what it was waiting for never came: {}", last.told()),
                    )
                }
                _ => never_came(gate, end),
            });
        }
        if let Some(latest) = self
            .latest
            .as_ref()
            .filter(|_| self.asks_for_release() && !self.released && end.cut_short.is_none())
        {
            return Some(Outcome::fail_at(
                latest,
                format!("it went on after it should have ended: {}", latest.told()),
            ));
        }
        if let Some(doubt) = [&self.after, &self.before, &self.during]
            .into_iter()
            .flatten()
            .find_map(|gate| gate.doubt.as_ref())
        {
            return Some(Outcome::doubted(doubt));
        }
        if let (Body::Monitor(monitor), Some((step, t)), true) =
            (&self.body, &self.successor, is_existential)
        {
            let is_pinned =
                self.after.as_ref().is_some_and(|gate| gate.is_step() && !gate.is_loose())
                    && !matches!(monitor.mode, Mode::Within(_));
            if let Some(hit) =
                monitor.trace.earliest().filter(|hit| is_pinned && hit.first.at.t > *t)
            {
                let why = format!("{}, so step {} may be its cause", hit.first.told(), step.number);
                return Some(Outcome::undecided(
                    why,
                    "Name the step that it follows, or add a wait step before the next one.",
                ));
            }
        }
        if is_existential || matches!(self.mode(), Some(Mode::AtStart | Mode::AtLeast(_))) {
            return None;
        }
        if let Some(reading) = self
            .own_atoms()
            .find_map(Atom::never_found)
            .filter(|_| self.mode().is_some_and(Mode::is_universal))
        {
            return Some(Outcome::Undecided(reading.said.clone(), reading.advice.clone()));
        }
        match (&self.gap, end.cut_short) {
            (Some(gap), _) if self.mode() != Some(Mode::AtEnd) => Some(Outcome::Undecided(
                format!("it held in every frame that was seen, but some were not: {gap}"),
                None,
            )),
            (_, Some(why)) if self.phase != Phase::Closed => {
                Some(Outcome::Undecided(format!("it held so far, but {why}"), None))
            }
            _ => None,
        }
    }

    /// Whether "until" also says that the state then ends, as in "disabled until the box is checked".
    fn asks_for_release(&self) -> bool {
        let is_state = |atom: &Atom| match &atom.predicate {
            Predicate::Visible
            | Predicate::Compares(Comparison::Equal, _)
            | Predicate::Text(_, Pattern::Literal(_) | Pattern::Number(_)) => !atom.stance.negated,
            Predicate::State(_) => true,
            _ => false,
        };
        matches!(self.claim.rule, Rule::Always(_) | Rule::Stays(_))
            && self.before.as_ref().is_some_and(|gate| !matches!(gate.anchor, Anchor::Time(_)))
            && self.own_atoms().all(is_state)
    }
}

/// The outcome of a claim whose window has an edge that never came.
fn never_came(gate: &Gate, end: End<'_>) -> Outcome {
    match (&gate.anchor, end.cut_short, gate.doubt.as_ref().or(gate.last.as_ref())) {
        (anchor, Some(why), _) => {
            Outcome::Undecided(format!("the recording did not get as far as {anchor}: {why}"), None)
        }
        (Anchor::Step(step), ..) if end.steps.is_empty() => Outcome::undecided(
            format!("no step was made, so there was no {step}"),
            "Give the steps with --script.",
        ),
        (Anchor::Step(step), ..) => Outcome::undecided(
            format!("no step of the script is {step}"),
            &format!(
                "Name the step by its number, as in \"after step 2\". The steps were: {}.",
                end.steps
            ),
        ),
        (Anchor::Time(seconds), ..) => Outcome::undecided(
            format!("the recording ended before {seconds} s"),
            "Record for longer.",
        ),
        (anchor, _, last) => Outcome::Undecided(
            format!(
                "it depends on when {anchor}, which was not seen{}",
                last.map_or(String::new(), |last| format!(": {}", last.reading.said))
            ),
            Some(
                last.and_then(|last| last.reading.advice.clone())
                    .unwrap_or_else(|| "Add a clause which says that this happens.".to_owned()),
            ),
        ),
    }
}
