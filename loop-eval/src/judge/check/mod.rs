//! One claim, followed through a recording: its window, and its rule within that.

mod conclusion;
mod mode;
mod patience;

use std::sync::Arc;

pub(super) use self::conclusion::End;
use self::mode::simplify;
use self::patience::Drift;
use super::atom::Atom;
use super::completion::Completion;
use super::condition::{Stance, Test};
use super::monitor::{ConditionMonitor, Mode};
use super::order::OrderMonitor;
use super::outcome::CheckOutcome;
use super::reading::{ConditionInput, ConditionReading, Moment, TimedReading, Truth};
use super::remaining::RemainsMonitor;
use super::steps::StepMatch;
use super::window::Gate;
use crate::observation::{Observation, Request, Step, StepPhase};
use loop_formula::{Anchor, Claim, Medium, Rule};

/// For how many seconds a page that has loaded may still be filling in and counting up.
const SETTLING: f64 = 1.5;

/// What applies a rule.
#[derive(Debug, Clone)]
enum RuleMonitor {
    Condition(Box<ConditionMonitor>),
    Order(OrderMonitor),
    Remaining(Box<RemainsMonitor>),
    Completion(Box<Completion>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    Pending,
    Open,
    Closed,
}

#[derive(Debug)]
pub(super) struct ClaimCheck {
    claim: Claim,
    tests: Vec<Test>,
    rule_monitor: RuleMonitor,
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
    previous: Option<Arc<ConditionReading>>,
    /// For "until": the first frame after the window in which the condition had ended.
    released: bool,
    latest: Option<TimedReading>,
    /// Why frames of the window were not observed.
    gap: Option<String>,
    /// For a window that opens at each of several steps: the worst answer of those that are over.
    earlier: Option<CheckOutcome>,
    /// Whether a step has acted, and whether the reading changed before that and after [`SETTLING`].
    has_acted: bool,
    is_restless: bool,
    /// Whether a step that it names did not run.
    has_lost_step: bool,
    drift: Drift,
    /// The work that its answer depends on, if the window ends here.
    unfinished: Option<String>,
    /// When a step opened the window, and when one closed it.
    opened: Option<f64>,
    closed: Option<f64>,
}

impl ClaimCheck {
    pub(super) fn new(claim: &Claim, expect: Option<usize>, medium: Medium) -> Self {
        let plain = Stance { medium, ..Stance::default() };
        let (tests, rule_monitor) = match (simplify(claim, expect.is_some(), plain), &claim.rule) {
            (Some((mode, condition)), _) => {
                let stepwise = matches!(mode, Mode::Always | Mode::Times(..));
                let limit = if let Mode::AtMost(seconds) = mode { Some(seconds) } else { None };
                let (required, lingers) =
                    (mode == Mode::Always, matches!(claim.rule, Rule::Captioned(_)));
                let stance = Stance {
                    stepwise,
                    required,
                    limit,
                    lingers,
                    awaits: mode.is_existential(),
                    ..plain
                };
                (
                    vec![Test::new(&condition, stance)],
                    RuleMonitor::Condition(Box::new(ConditionMonitor::new(mode, 0.0, None))),
                )
            }
            (None, Rule::InOrder(conditions)) => {
                let stance = Stance { stepwise: true, ..plain };
                (
                    conditions.iter().map(|condition| Test::new(condition, stance)).collect(),
                    RuleMonitor::Order(OrderMonitor::new(conditions)),
                )
            }
            (None, Rule::Remains(condition)) => {
                let stance = Stance { required: true, ..plain };
                (vec![Test::new(condition, stance)], RuleMonitor::Remaining(Box::default()))
            }
            (None, rule) => {
                let flow =
                    if let Rule::Completes(flow) | Rule::Refused(flow) = rule { flow } else { "" };
                let completion = Completion::new(flow, matches!(rule, Rule::Refused(_)));
                (Vec::new(), RuleMonitor::Completion(Box::new(completion)))
            }
        };
        let (window, gate) = (&claim.window, |anchor| Gate::new(anchor, medium));
        Self {
            claim: claim.clone(),
            tests,
            rule_monitor,
            phase: if window.after.is_some() { Phase::Pending } else { Phase::Open },
            after: window.after.as_ref().map(gate),
            before: window.before.as_ref().map(gate),
            during: window.during.as_ref().map(gate),
            expect,
            opener: None,
            successor: None,
            previous: None,
            released: false,
            latest: None,
            gap: None,
            earlier: None,
            has_acted: false,
            is_restless: false,
            has_lost_step: false,
            drift: Drift::default(),
            unfinished: None,
            opened: None,
            closed: None,
        }
    }

    fn mode(&self) -> Option<Mode> {
        if let RuleMonitor::Condition(monitor) = &self.rule_monitor {
            Some(monitor.mode)
        } else {
            None
        }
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
        matches!(self.rule_monitor, RuleMonitor::Completion(_))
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
        (self.unfinished, self.closed) = (None, None);
        self.tests.iter_mut().flat_map(Test::atoms_mut).for_each(Atom::rebase);
        // Garbage is a fault whatever put it there, and a change is measured afresh.
        let excuses = has_leftovers
            && !self.own_atoms().any(|it| it.is_about_garbage() || it.is_measured_from_opening());
        match (&mut self.rule_monitor, &self.claim.rule) {
            (RuleMonitor::Condition(monitor), _) => {
                **monitor = ConditionMonitor::new(
                    monitor.mode,
                    t,
                    self.previous.as_ref().filter(|_| excuses),
                )
            }
            (RuleMonitor::Order(order), Rule::InOrder(conditions)) => {
                *order = OrderMonitor::new(conditions)
            }
            (RuleMonitor::Remaining(remaining), _) => **remaining = RemainsMonitor::default(),
            _ => {}
        }
    }

    pub(super) fn on_step(&mut self, t: f64, step: &Step, phase: &StepPhase) {
        match phase {
            StepPhase::Started => {
                self.on_step_started(t, step);
                if step.acts() && self.is_running() {
                    self.forget_work();
                }
            }
            StepPhase::Finished
                if self.expect == Some(step.number) && self.phase == Phase::Open =>
            {
                (self.phase, self.closed) = (Phase::Closed, Some(t))
            }
            StepPhase::Finished => {
                let is_opener =
                    self.opener.as_ref().is_some_and(|opener| opener.number == step.number);
                if is_opener && !step.acts() {
                    self.open(t, false);
                } else if let RuleMonitor::Condition(monitor) = &mut self.rule_monitor
                    && (is_opener || (self.after.is_none() && step.acts()))
                {
                    monitor.restart_clock(t);
                }
            }
            StepPhase::Failed { .. } => {
                self.has_lost_step = self.after.as_ref().is_some_and(|gate| gate.may_mean(step));
            }
        }
    }

    fn on_step_started(&mut self, t: f64, step: &Step) {
        self.tests.iter_mut().flat_map(Test::atoms_mut).for_each(|atom| atom.on_step(step));
        if step.acts() && !std::mem::replace(&mut self.has_acted, true) {
            self.on_first_action(t);
        }
        let opens = match (&mut self.after, self.expect) {
            (Some(gate), _) => gate.on_step(step),
            (None, Some(expect)) if step.acts() && step.number < expect => StepMatch::Instead,
            _ => StepMatch::No,
        };
        let is_universal = self
            .mode()
            .is_some_and(|mode| matches!(mode, Mode::Always | Mode::Stays | Mode::AtMost(_)));
        let is_shut = self.before.as_ref().is_some_and(|gate| gate.has_come)
            || self.expect.is_some_and(|expect| step.number > expect);
        let is_each = matches!(self.claim.window.after, Some(Anchor::EachStep(_)));
        if !is_shut
            && (opens == StepMatch::Instead
                || (opens == StepMatch::Also && (is_each || !is_universal)))
        {
            self.phase = Phase::Closed;
            self.earlier =
                (is_each && opens == StepMatch::Also).then(|| self.conclude(End::default()));
            (self.opener, self.opened) = (Some(step.clone()), Some(t));
            // In an `expect`, what is already there is what was asked for.
            self.open(t, self.after.is_some() || is_universal);
        } else if self.phase == Phase::Open && step.acts() {
            self.on_later_step(t, step);
        }
        if self.before.as_mut().is_some_and(|gate| gate.on_step(step) != StepMatch::No)
            && self.phase == Phase::Open
        {
            (self.phase, self.closed) = (Phase::Closed, Some(t));
        }
        if let Some(gate) = &mut self.during {
            gate.on_step(step);
        }
        match &mut self.rule_monitor {
            RuleMonitor::Completion(completion) if step.acts() => completion.on_step(step),
            RuleMonitor::Remaining(remaining) if step.acts() && self.phase == Phase::Open => {
                remaining.on_step()
            }
            _ => {}
        }
    }

    /// What came or changed while the page loaded is not the doing of its steps.
    fn on_first_action(&mut self, t: f64) {
        let is_excused =
            |atom: &Atom| atom.asks_for_new() || (atom.is_about_difference() && !self.is_restless);
        if self.after.is_none() && self.phase == Phase::Open && self.own_atoms().any(is_excused) {
            self.open(t, false);
        }
    }

    /// Another step acts while the window is open, so the opener has had its effect.
    fn on_later_step(&mut self, t: f64, step: &Step) {
        let RuleMonitor::Condition(monitor) = &mut self.rule_monitor else { return };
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
            Mode::AtEnd => {
                self.before.is_none()
                    && !matches!(after.anchor, Anchor::Time(_) | Anchor::FromEnd(_))
            }
            mode => mode.is_existential() && is_again,
        };
        if is_done {
            (self.phase, self.closed) = (Phase::Closed, Some(t));
        }
    }

    pub(super) fn on_gap(&mut self, reason: &str) {
        if self.phase == Phase::Open {
            self.gap.get_or_insert_with(|| reason.to_owned());
        }
    }

    /// Takes a frame or an event. `began` is when the page was first ready, and `is_ready` whether it is now.
    pub(super) fn feed(
        &mut self,
        at: &Moment,
        began: f64,
        is_ready: bool,
        input: ConditionInput<'_>,
    ) {
        if let (
            RuleMonitor::Completion(completion),
            ConditionInput::Event(Observation::Download { name, .. }),
        ) = (&mut self.rule_monitor, input)
            && self.phase != Phase::Closed
        {
            completion.on_download(at, name);
        }
        let is_event = !matches!(input, ConditionInput::Frame(_));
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
        let sightings: Vec<TimedReading> = self
            .tests
            .iter_mut()
            .map(|test| TimedReading { at: at.clone(), reading: test.read(input) })
            .collect();
        let truths = self.previous.as_ref().zip(sightings.first());
        self.is_restless |= at.t > began + SETTLING
            && truths.is_some_and(|(before, now)| before.truth != now.reading.truth);
        self.previous = sightings.first().map(|sighting| Arc::clone(&sighting.reading));
        if let (Some(before), Some(now), false) = (&self.latest, sightings.first(), is_event) {
            self.drift.feed(before, now);
        }
        self.latest = sightings.first().cloned();
        self.released |= self.phase == Phase::Closed
            && self.previous.as_ref().is_some_and(|reading| !reading.is(Truth::True));
        let counts = self.takes(input) && during != Some(false);
        match (&mut self.rule_monitor, input) {
            (RuleMonitor::Condition(monitor), _) if counts => monitor.feed(&sightings[0]),
            (RuleMonitor::Condition(monitor), _) => monitor.trace.interrupt(at.t),
            (RuleMonitor::Remaining(remaining), _) if counts => remaining.feed(&sightings[0]),
            (RuleMonitor::Order(order), _) if counts => order.feed(&sightings),
            (RuleMonitor::Completion(completion), ConditionInput::Frame(view))
                if self.phase != Phase::Closed =>
            {
                completion.feed(at, view.page)
            }
            _ => {}
        }
        if let (RuleMonitor::Condition(monitor), ConditionInput::Frame(view)) =
            (&mut self.rule_monitor, input)
            && let Some(left) = view.left.filter(|_| view.is_last)
        {
            monitor.trace.interrupt(at.t + left);
        }
    }

    /// Whether something is in the window. Between steps, a request is where it was sent.
    fn takes(&self, input: ConditionInput<'_>) -> bool {
        match input {
            ConditionInput::Event(Observation::Request(Request { sent: Some(sent), .. })) => {
                self.opened.is_none_or(|opened| opened <= *sent)
                    && self.closed.map_or(self.phase == Phase::Open, |closed| *sent < closed)
            }
            _ => self.phase == Phase::Open,
        }
    }

    /// The time up to which a recording should go on for this to be decided.
    pub(super) fn wanted_until(&self, began: f64) -> Option<f64> {
        let by_gates = [&self.after, &self.before]
            .into_iter()
            .flatten()
            .filter_map(|gate| Some(gate.due(began)? + 0.1));
        let by_rule = match &self.rule_monitor {
            RuleMonitor::Condition(monitor) if self.phase == Phase::Open => monitor.wanted_until(),
            _ => None,
        };
        let is_met = matches!(&self.rule_monitor, RuleMonitor::Condition(monitor) if monitor.mode.is_existential() && monitor.trace.stretches > 0);
        by_gates.chain(by_rule).reduce(f64::max).filter(|_| !is_met)
    }
}
