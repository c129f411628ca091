//! What a condition keeps of earlier frames, to compare the present one with.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use loop_formula::number::Quantity;
use loop_formula::{Condition, Operand, Predicate, State, StepRef, Subject, Thing};

use super::amount::amount;
use super::events::route;
use super::presence::absent;
use super::reading::{ConditionReading, Truth};
use super::scope::Scope;
use super::steps::{StepMatch, StepMatcher};
use crate::observation::Step;
use crate::page::{Page, SearchPurpose, Spot};
use crate::scene::NodeId;
use crate::text::excerpt;

/// The most pages that are kept to tell what is new.
const MAX_VIEWS: usize = 16;

/// Something as it is now, and as it was just before a step.
#[derive(Debug)]
struct BeforeAndNow<K, V> {
    key: K,
    /// Without one, what is asked for is the last that there was.
    step: Option<StepMatcher>,
    now: Option<V>,
    then: Option<V>,
}

impl<K, V: Clone> BeforeAndNow<K, V> {
    fn new(key: K, step: Option<&StepRef>) -> Self {
        Self { key, step: step.map(StepMatcher::new), now: None, then: None }
    }

    fn see(&mut self, now: Option<V>) {
        if self.step.is_none() && now.is_some() {
            self.then.clone_from(&now);
        }
        self.now = now;
    }

    fn on_step(&mut self, step: &Step) {
        if self.step.as_mut().is_some_and(|matcher| matcher.take(step) != StepMatch::No) {
            self.then.clone_from(&self.now);
        }
    }
}

/// A page, as far as is needed to tell later which items are new.
#[derive(Debug)]
struct PageSummary {
    route: String,
    text: String,
    /// Each element's text, hashed, and how many children it has.
    elements: HashMap<NodeId, (u64, usize)>,
}

#[derive(Debug, Default)]
pub(super) struct FrameHistory {
    amounts: Vec<BeforeAndNow<Operand, Quantity>>,
    looks: Vec<BeforeAndNow<(Thing, StepRef), String>>,
    asks_for_new: bool,
    view: Option<Arc<PageSummary>>,
    /// The page before each step; until one is made, the first.
    views: Vec<Arc<PageSummary>>,
    has_acted: bool,
}

impl FrameHistory {
    pub(super) fn new(condition: &Condition) -> Self {
        let mut history = Self::default();
        history.plan(condition);
        for narrowed in condition.things().iter().filter_map(|thing| thing.such_that.as_deref()) {
            history.plan(narrowed);
        }
        history
    }

    fn plan(&mut self, condition: &Condition) {
        match condition {
            Condition::Is(subject, predicate) => {
                if let Subject::Amount(operand) = subject {
                    self.plan_amount(operand);
                }
                match (subject, predicate) {
                    (_, Predicate::Compares(_, it) | Predicate::Count(_, it)) => {
                        self.plan_amount(it)
                    }
                    (Subject::Thing(thing), Predicate::AsBefore(step)) => {
                        self.looks
                            .push(BeforeAndNow::new((thing.clone(), step.clone()), Some(step)));
                    }
                    _ => self.asks_for_new |= *predicate == Predicate::New,
                }
            }
            Condition::Not(inner) | Condition::Every(_, inner) => self.plan(inner),
            Condition::Any(all) | Condition::All(all) => all.iter().for_each(|it| self.plan(it)),
        }
    }

    fn plan_amount(&mut self, operand: &Operand) {
        match operand {
            Operand::Before(_, step) => {
                self.amounts.push(BeforeAndNow::new(operand.clone(), Some(step)))
            }
            Operand::LastSeen(_) => self.amounts.push(BeforeAndNow::new(operand.clone(), None)),
            Operand::Arithmetic(left, _, right) => {
                self.plan_amount(left);
                self.plan_amount(right);
            }
            Operand::Total(_, each) => self.plan_amount(each),
            Operand::Number(_)
            | Operand::Measure(..)
            | Operand::Value(_)
            | Operand::CountOf(_)
            | Operand::Sum(_) => {}
        }
    }

    /// Whether it tells what is new.
    pub(super) fn asks_for_new(&self) -> bool {
        self.asks_for_new
    }

    /// Takes a page that changed.
    pub(super) fn see(&mut self, page: &Page<'_>) {
        let scope = Scope::new(page, self);
        let now = |operand: &Operand| match operand {
            Operand::Before(inner, _) | Operand::LastSeen(inner) => amount(&scope, inner).ok(),
            _ => None,
        };
        let amounts: Vec<_> = self.amounts.iter().map(|kept| now(&kept.key)).collect();
        let looks: Vec<_> = self.looks.iter().map(|kept| look(&scope, &kept.key.0)).collect();
        self.amounts.iter_mut().zip(amounts).for_each(|(kept, now)| kept.see(now));
        self.looks.iter_mut().zip(looks).for_each(|(kept, now)| kept.see(now));
        if self.asks_for_new {
            self.view = Some(Arc::new(PageSummary::of(page)));
            if self.views.is_empty() {
                self.views.extend(self.view.clone());
            }
        }
    }

    /// Takes a step that is about to be made.
    pub(super) fn on_step(&mut self, step: &Step) {
        self.amounts.iter_mut().for_each(|kept| kept.on_step(step));
        self.looks.iter_mut().for_each(|kept| kept.on_step(step));
        if step.acts() && !std::mem::replace(&mut self.has_acted, true) {
            self.rebase();
        } else if let Some(view) = self.view.as_ref().filter(|_| step.acts())
            && self.views.len() < MAX_VIEWS
            && self.views.last().is_none_or(|last| !last.goes_on_as(view))
        {
            self.views.push(Arc::clone(view));
        }
    }

    /// From now on, nothing that is there now is new.
    pub(super) fn rebase(&mut self) {
        self.views = self.view.iter().cloned().collect();
    }

    /// The value of an operand that is about the past.
    pub(super) fn amount(&self, operand: &Operand) -> Result<Quantity, Box<ConditionReading>> {
        let kept = self.amounts.iter().find(|kept| kept.key == *operand);
        kept.and_then(|kept| kept.then.clone()).ok_or_else(|| Box::new(unseen(operand)))
    }

    pub(super) fn is_as_before(
        &self,
        scope: &Scope<'_>,
        thing: &Thing,
        step: &StepRef,
    ) -> ConditionReading {
        let kept = self.looks.iter().find(|kept| kept.key.0 == *thing && kept.key.1 == *step);
        let Some(then) = kept.and_then(|kept| kept.then.as_deref()) else {
            return unseen(format_args!("{thing} before {step}"));
        };
        let Some(now) = look(scope, thing) else { return absent(thing) };
        let (from, to) = (excerpt(then, 80), excerpt(&now, 80));
        let said = format!("{thing} was \"{to}\", and before {step} it had been \"{from}\"");
        let reading = ConditionReading::new(now == then, "wrong_value", said).valued(to);
        let place = scope.find(thing, SearchPurpose::Text).into_iter().next();
        place.into_iter().fold(reading, |reading, spot| reading.at(scope, &spot))
    }

    /// Whether an item is one that its collection did not have.
    pub(super) fn is_new(&self, page: &Page<'_>, item: &Spot) -> ConditionReading {
        let (text, node) = (page.value(item), page.node(item.entry));
        let told = |is_new: bool| {
            let said = if is_new { "was new" } else { "had been there before" };
            ConditionReading::new(
                is_new,
                "missing_element",
                format!("\"{}\" {said}", excerpt(text, 60)),
            )
        };
        let doubt =
            |why| ConditionReading::unknown(why, "Quote a text that only the new one shows.");
        let Some(now) = &self.view else { return doubt("no page was seen") };
        let parent =
            |view: &PageSummary| view.elements.get(&node.parent?).map(|(_, children)| *children);
        let mut views = self.views.iter();
        let Some(then) =
            views.find(|view| parent(view).is_some() && view.goes_on_as(now)).or_else(|| {
                self.views.iter().find(|view| parent(view).is_some() || view.goes_on_as(now))
            })
        else {
            return doubt("its collection was not seen before the step, so any item may be new");
        };
        let known = then.elements.get(&node.id).map(|(hash, _)| *hash);
        let is_more =
            text.is_empty() || now.text.matches(text).count() > then.text.matches(text).count();
        let has_grown = parent(now) > parent(then);
        let stands_among_old = page.siblings(item).any(|it| then.elements.contains_key(&it));
        match known {
            Some(hash) if hash == hashed(page.text_of(item.entry)) => told(false),
            _ if !is_more => told(false),
            Some(_) => told(has_grown),
            None if !then.goes_on_as(now) => doubt("another page came, so any item may be new"),
            None if has_grown || stands_among_old => told(true),
            None => doubt("its collection was drawn anew with no more items than before"),
        }
    }
}

impl PageSummary {
    fn of(page: &Page<'_>) -> Self {
        let element = |index| {
            let node = page.node(index);
            Some((node.id, (hashed(page.text_of(index)), node.element()?.children.len())))
        };
        Self {
            route: route(&page.around.location.url),
            text: page.text_in(&page.all()).to_owned(),
            elements: page.all().filter_map(element).collect(),
        }
    }

    /// Whether a later page is still this one: it has the address, and half of the lines.
    fn goes_on_as(&self, later: &Self) -> bool {
        let lines: HashSet<&str> = later.text.lines().collect();
        let kept = self.text.lines().filter(|line| lines.contains(line)).count();
        self.route == later.route && kept * 2 >= self.text.lines().count()
    }
}

fn hashed(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

fn unseen(what: impl std::fmt::Display) -> ConditionReading {
    ConditionReading::new(Truth::Absent, "missing", format!("{what} was not seen"))
        .advised("Name a step before which it is on screen.")
}

/// What a thing shows, with whether it is checked. Nothing if it is not there.
fn look(scope: &Scope<'_>, thing: &Thing) -> Option<String> {
    let of = |spot: &Spot| {
        let tick = match scope.is_in_state(spot, State::Checked) {
            Some(true) => " (checked)",
            Some(false) => " (unchecked)",
            None => "",
        };
        let typed = scope.typed_in(&spot.scope).filter(|typed| *typed != scope.value(spot));
        let parts: Vec<&str> = [scope.value(spot)].into_iter().chain(typed).collect();
        format!("{}{tick}", parts.join(" ")).trim().to_owned()
    };
    let looks: Vec<String> = scope.find(thing, SearchPurpose::Text).iter().map(of).collect();
    (!looks.is_empty()).then(|| looks.join("\n"))
}
