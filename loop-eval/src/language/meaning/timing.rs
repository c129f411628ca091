//! When a fact must hold: what the marks say, or else what its aspect implies.

use super::{Aspect, Fact, Mark};
use crate::claim::{
    Anchor, Claim, Comparison, Condition, Pattern, Pick, Predicate as P, Rule, StepRef, Subject,
    Thing, Trend, What, Window,
};
use crate::language::words::has;

/// How far from "for 2 seconds" a stretch may be.
const TOLERANCE: f64 = 0.1;

/// Steps after which "is not there" describes the outcome, not every frame.
const REMOVALS: &str = "delete remove clear close dismiss cancel filter search hide archive escape esc \
    x × reset undo toggle active completed";

/// The claims that some facts make, or nothing if the marks contradict each other.
pub(in crate::language) fn claims(marks: &[Mark], facts: &[Fact]) -> Option<Vec<Claim>> {
    if marks.contains(&Mark::InOrder) && facts.len() > 1 {
        let others: Vec<Mark> =
            marks.iter().filter(|mark| **mark != Mark::InOrder).cloned().collect();
        let stages = facts.iter().map(|fact| stage(&others, std::slice::from_ref(fact)));
        let rule =
            Rule::InOrder(stages.collect::<Option<Vec<_>>>().filter(|stages| stages.len() > 1)?);
        return Some(vec![Claim { window: window(marks, false)?, rule }]);
    }
    let mut claims = Vec::new();
    for fact in facts {
        let negated = is_negated(marks, fact)?;
        if fact.only_if_negated.is_none_or(|wanted| wanted == negated) {
            claims.extend(Timing { marks, fact, negated }.claims()?);
        }
    }
    Some(claims)
}

/// Whether a fact is negated, or nothing if it is twice.
fn is_negated(marks: &[Mark], fact: &Fact) -> Option<bool> {
    let count = marks.iter().filter(|mark| mark.negates()).count() + usize::from(fact.denied);
    let completion = matches!(fact.aspect, Aspect::Completion(_));
    if completion && count == 2 && fact.denied {
        Some(false)
    } else {
        (count < 2).then_some(count == 1)
    }
}

/// A clause as something that holds in a frame, and whether that is a lasting state.
pub(in crate::language) fn condition(marks: &[Mark], facts: &[Fact]) -> Option<(Condition, bool)> {
    let timeless = |mark: &Mark| {
        matches!(
            mark,
            Mark::Not
                | Mark::NotAll
                | Mark::NoLonger
                | Mark::Still
                | Mark::Become
                | Mark::Filler
                | Mark::First
        )
    };
    let mut parts = Vec::new();
    for fact in facts.iter().filter(|fact| fact.only_if_negated.is_none()) {
        let timing = Timing { marks, fact, negated: is_negated(marks, fact)? };
        if !marks.iter().all(timeless)
            || matches!(fact.aspect, Aspect::Completion(_) | Aspect::Lasting(..))
        {
            return None;
        }
        let (condition, holds) = timing.polarised()?;
        parts.push(signed(condition, holds));
    }
    let lasting = !marks.contains(&Mark::Become)
        && facts
            .iter()
            .all(|fact| matches!(fact.aspect, Aspect::State | Aspect::Bound | Aspect::Presence));
    Some((if parts.len() == 1 { parts.remove(0) } else { Condition::All(parts) }, lasting))
}

/// A clause as one stage of "first A, then B".
pub(in crate::language) fn stage(marks: &[Mark], facts: &[Fact]) -> Option<Condition> {
    let idle = |mark: &&Mark| {
        !(mark.is_anchor()
            || matches!(
                mark,
                Mark::Step(_) | Mark::InOrder | Mark::Sometime | Mark::Lasting | Mark::AtEnd
            ))
    };
    let marks: Vec<Mark> = marks.iter().filter(idle).cloned().collect();
    let [fact] = facts else { return None };
    let state = fact.aspect == Aspect::State || !is_negated(&marks, fact)?;
    condition(&marks, facts).map(|(condition, _)| condition).filter(|_| state)
}

/// Two clauses as one fact that needs either, or both in the same frame.
pub(in crate::language) fn combine(
    clauses: [(&Vec<Mark>, &Vec<Fact>); 2],
    any: bool,
) -> Option<Fact> {
    let mut parts = Vec::new();
    for (marks, facts) in clauses {
        match (condition(marks, facts)?.0, any) {
            (Condition::Any(inner), true) | (Condition::All(inner), false) => parts.extend(inner),
            (other, _) => parts.push(other),
        }
    }
    let joined = if any { Condition::Any(parts) } else { Condition::All(parts) };
    let aspect = clauses[0].1.first()?.aspect.clone();
    Some(Fact { atoms: vec![(joined, false)], aspect, denied: false, only_if_negated: None })
}

/// "Neither A nor B" as two rules, unless one short sentence says both.
fn separate(rule: Rule) -> Vec<Rule> {
    let alike = |pair: &[Condition]| {
        matches!(pair,
    [Condition::Is(a @ Subject::Thing(_), p), Condition::Is(b @ Subject::Thing(_), q)]
        if (*p == P::Visible && *q == P::Visible) || (a == b && matches!((p, q), (P::Text(one, _), P::Text(other, _)) if one == other)))
    };
    match rule {
        Rule::Never(Condition::Any(parts)) if !parts.windows(2).all(alike) => parts
            .into_iter()
            .map(|part| match part {
                Condition::Not(inner) => Rule::Always(*inner),
                part => Rule::Never(part),
            })
            .collect(),
        Rule::AtEnd(Condition::Not(inner)) => match *inner {
            Condition::Any(parts) => {
                parts.into_iter().map(|part| Rule::AtEnd(negation(part))).collect()
            }
            other => vec![Rule::AtEnd(negation(other))],
        },
        rule => vec![rule],
    }
}

fn negation(condition: Condition) -> Condition {
    match condition {
        Condition::Not(inner) => *inner,
        other => signed(other, false),
    }
}

fn signed(condition: Condition, holds: bool) -> Condition {
    if holds { condition } else { Condition::Not(Box::new(condition)) }
}

fn window(marks: &[Mark], state: bool) -> Option<Window> {
    let mut window = Window::default();
    for mark in marks {
        let (slot, anchor) = match mark {
            Mark::When(anchor @ Anchor::Condition(_))
                if state && marks.contains(&Mark::Lasting) =>
            {
                (&mut window.during, anchor)
            }
            Mark::After(anchor) | Mark::When(anchor) => (&mut window.after, anchor),
            Mark::Before(anchor) | Mark::Until(anchor) => (&mut window.before, anchor),
            Mark::During(anchor) => (&mut window.during, anchor),
            _ => continue,
        };
        if slot.replace(anchor.clone()).is_some() {
            return None;
        }
    }
    Some(window)
}

struct Timing<'a> {
    marks: &'a [Mark],
    fact: &'a Fact,
    negated: bool,
}

impl Timing<'_> {
    fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }

    fn no_longer(&self) -> bool {
        self.has(Mark::NoLonger) || (self.negated && self.has(Mark::AnyMore))
    }

    /// The condition without its negation, and whether it is to hold.
    fn polarised(&self) -> Option<(Condition, bool)> {
        let mut atoms = self.fact.atoms.clone();
        for (condition, opposite) in &mut atoms {
            let Condition::Is(Subject::Thing(thing), predicate) = condition else { continue };
            if matches!(predicate, P::Sorted(_) | P::Unique) || self.has(Mark::NotAll) {
                continue;
            }
            // "The prices are never NaN" is about any one of them, and "a button is enabled" says
            // that not every one is disabled.
            if self.negated && thing.pick == Pick::Every {
                thing.pick = Pick::Any;
            }
            thing.pick = match thing.pick {
                Pick::Every if *opposite => Pick::Any,
                Pick::Any
                    if *opposite
                        && *predicate != P::Visible
                        && !matches!(thing.what, What::Text(_)) =>
                {
                    Pick::Every
                }
                pick => pick,
            };
        }
        if atoms.len() > 1 {
            return Some((
                Condition::Any(
                    atoms.into_iter().map(|(c, opposite)| signed(c, !opposite)).collect(),
                ),
                !self.negated,
            ));
        }
        Some(match atoms.pop()? {
            (Condition::Is(subject, P::Visible), false) if self.no_longer() => {
                (Condition::Is(subject, P::Gone), true)
            }
            (condition, opposite) => (condition, opposite == self.negated),
        })
    }

    fn claims(&self) -> Option<Vec<Claim>> {
        let aspect = &self.fact.aspect;
        let mut window = window(
            self.marks,
            matches!(aspect, Aspect::State | Aspect::Bound | Aspect::Presence) || self.negated,
        )?;
        if let Aspect::Completion(flow) = aspect {
            let timed = self.marks.iter().any(|mark| {
                matches!(
                    mark,
                    Mark::Within(_) | Mark::For(..) | Mark::Times(..) | Mark::AtStart | Mark::Only
                )
            });
            return (!self.negated && !timed)
                .then(|| vec![Claim { window, rule: Rule::Completes(flow.clone()) }]);
        }
        let (condition, holds) = self.polarised()?;
        let rules = if *aspect == Aspect::Earlier {
            window = Window::default();
            vec![Rule::Sometime(condition)]
        } else if self.fact.only_if_negated == Some(false) && !holds {
            vec![Rule::Never(condition)]
        } else if self.has(Mark::Only) && window != Window::default() {
            return self.only(window, condition, holds);
        } else {
            self.rules(&mut window, condition, holds)?
        };
        Some(
            rules
                .into_iter()
                .flat_map(separate)
                .map(|rule| Claim { window: window.clone(), rule })
                .collect(),
        )
    }

    /// "Only after", "only while".
    fn only(&self, window: Window, condition: Condition, holds: bool) -> Option<Vec<Claim>> {
        let never = |c| if holds { Rule::Never(c) } else { Rule::Always(c) };
        let said = signed(condition.clone(), holds);
        match window {
            _ if self.negated => None,
            Window { after: Some(anchor), before: None, during: None } => Some(vec![
                Claim {
                    window: Window { before: Some(anchor.clone()), ..Window::default() },
                    rule: never(condition),
                },
                Claim {
                    window: Window { after: Some(anchor), ..Window::default() },
                    rule: Rule::Sometime(said),
                },
            ]),
            Window { after: None, before: None, during: Some(Anchor::Condition(during)) } => {
                let otherwise = negation(during);
                Some(vec![Claim {
                    window: Window {
                        during: Some(Anchor::Condition(otherwise)),
                        ..Window::default()
                    },
                    rule: never(condition),
                }])
            }
            _ => None,
        }
    }

    fn rules(&self, window: &mut Window, condition: Condition, holds: bool) -> Option<Vec<Rule>> {
        let aspect = &self.fact.aspect;
        let exact = |mark: &&Mark| {
            matches!(
                mark,
                Mark::AtStart
                    | Mark::AtEnd
                    | Mark::Within(_)
                    | Mark::For(..)
                    | Mark::Times(..)
                    | Mark::Newly
                    | Mark::Onwards
            )
        };
        let mut modes: Vec<Mark> = self.marks.iter().filter(exact).cloned().collect();
        if let Aspect::Lasting(how, time) = aspect {
            modes.push(Mark::For(*how, *time));
        }
        modes.dedup();
        if modes.len() > 1 {
            modes.retain(|mode| *mode != Mark::AtEnd);
        }
        let not_always =
            self.marks.iter().skip_while(|mark| !mark.negates()).any(|mark| *mark == Mark::Always);
        if modes.len() > 1 || not_always {
            return None;
        }
        let said = signed(condition.clone(), holds);
        if let (Condition::Is(subject, P::Gone), false, None) = (&condition, holds, modes.first()) {
            // A thing that is not drawn does not move either, so "while moving" would hide the fault.
            if matches!(window.during, Some(Anchor::Condition(Condition::Is(_, P::Moves(_))))) {
                window.during = None;
            }
            return Some(vec![match aspect {
                Aspect::Vanishing => Rule::Never(Condition::Is(subject.clone(), P::Vanishes)),
                _ => Rule::Stays(Condition::Is(subject.clone(), P::Visible)),
            }]);
        }
        Some(vec![match modes.pop() {
            Some(Mark::AtStart) => Rule::AtStart(said),
            Some(Mark::AtEnd) if self.has(Mark::Never) && !holds => Rule::Never(condition),
            Some(Mark::AtEnd) => Rule::AtEnd(said),
            Some(Mark::Onwards) => Rule::Stays(said),
            Some(Mark::Newly) if window.after.is_some() => Rule::Newly(said),
            Some(Mark::Within(limit))
                if self.negated
                    && !self.no_longer()
                    && (*aspect != Aspect::State || self.has(Mark::Never)) =>
            {
                if window.after.is_some() || window.before.replace(Anchor::Time(limit)).is_some() {
                    return None;
                }
                if holds { Rule::Always(condition) } else { Rule::Never(condition) }
            }
            Some(Mark::Within(limit)) => Rule::Within(limit, said),
            Some(Mark::For(how, time)) => {
                return self.lasting(how, time, signed(condition, holds != self.negated));
            }
            Some(Mark::Times(how, times)) => match (self.negated, how) {
                (false, _) => Rule::Times(how, times, said),
                (true, Comparison::More) => {
                    Rule::Times(Comparison::AtMost, times, signed(condition, !holds))
                }
                (true, Comparison::Equal) if times > 1 => {
                    Rule::Times(Comparison::Less, times, signed(condition, !holds))
                }
                _ => return None,
            },
            Some(_) => Rule::Sometime(said),
            None => return self.unmarked(window, condition, holds),
        }])
    }

    fn lasting(&self, how: Comparison, time: f64, said: Condition) -> Option<Vec<Rule>> {
        let scaled = |factor: f64| (time * factor * 1000.0).round() / 1000.0;
        Some(match (self.negated, how) {
            (true, Comparison::Less | Comparison::AtMost) => return None,
            (true, _) => vec![Rule::AtMost(time, said)],
            (false, Comparison::Less | Comparison::AtMost)
                if matches!(said, Condition::Is(_, P::Visible)) =>
            {
                vec![Rule::Sometime(said.clone()), Rule::AtMost(time, said)]
            }
            (false, Comparison::Less | Comparison::AtMost) => vec![Rule::AtMost(time, said)],
            (false, Comparison::AtLeast | Comparison::More) => vec![Rule::AtLeast(time, said)],
            (false, _) if self.has(Mark::Stay) => {
                vec![Rule::AtLeast(scaled(1.0 - TOLERANCE), said)]
            }
            (false, _) => vec![
                Rule::AtLeast(scaled(1.0 - TOLERANCE), said.clone()),
                Rule::AtMost(scaled(1.0 + TOLERANCE), said),
            ],
        })
    }

    /// The rules where no mark names a moment or a length of time.
    fn unmarked(
        &self,
        window: &mut Window,
        condition: Condition,
        holds: bool,
    ) -> Option<Vec<Rule>> {
        let aspect = &self.fact.aspect;
        let said = signed(condition.clone(), holds);
        let throughout =
            || if holds { Rule::Always(condition.clone()) } else { Rule::Never(condition.clone()) };
        let always = self.has(Mark::Always) || self.has(Mark::Throughout) || self.has(Mark::AtOnce);
        let stays =
            self.has(Mark::Stay) || self.marks.iter().any(|mark| matches!(mark, Mark::Until(_)));
        let state = matches!(aspect, Aspect::State | Aspect::Bound);
        if let (Condition::Is(subject, predicate @ (P::Changes(..) | P::Moves(_))), true, false) =
            (&condition, holds, self.negated)
            && (always || stays || self.has(Mark::Only))
        {
            let contrary = match predicate {
                P::Changes(Trend::Up, _) => P::Changes(Trend::Down, None),
                P::Changes(Trend::Down, _) => P::Changes(Trend::Up, None),
                P::Changes(..) => return Some(vec![Rule::Times(Comparison::AtLeast, 2, said)]),
                _ => P::Frozen,
            };
            return Some(vec![
                Rule::Sometime(said),
                Rule::Never(Condition::Is(subject.clone(), contrary)),
            ]);
        }
        let counted = matches!(condition, Condition::Is(_, P::Count(..) | P::Compares(..)));
        if let (Condition::Is(subject, P::Count(Comparison::Equal, count)), true) =
            (&condition, self.has(Mark::AtOnce) && holds)
        {
            return Some(vec![Rule::Always(Condition::Is(
                subject.clone(),
                P::Count(Comparison::AtMost, count.clone()),
            ))]);
        }
        if self.has(Mark::Only) && !counted {
            return None;
        }
        if self.has(Mark::Sequence)
            && holds
            && !always
            && !stays
            && matches!(aspect, Aspect::Appearance | Aspect::Presence)
        {
            if let Some(Anchor::Condition(later)) =
                window.before.take_if(|anchor| matches!(anchor, Anchor::Condition(_)))
            {
                return Some(vec![Rule::InOrder(vec![said, later])]);
            } else if let Some(Anchor::Condition(earlier)) =
                window.after.take_if(|anchor| matches!(anchor, Anchor::Condition(_)))
            {
                return Some(vec![Rule::InOrder(vec![earlier, said])]);
            }
        }
        let departs = matches!(condition, Condition::Is(_, P::Gone));
        let during_state = matches!(window.during, Some(Anchor::Condition(_)));
        Some(vec![if *aspect == Aspect::Final
            || self.no_longer()
            || (departs && holds)
            || (self.negated && self.has(Mark::Stay))
        {
            Rule::AtEnd(said)
        } else if self.has(Mark::Never) || (self.negated && self.has(Mark::Ever)) {
            throughout()
        } else if self.has(Mark::Sometime) && !(state && holds && counted && self.has(Mark::Become))
        {
            Rule::Sometime(said)
        } else if always
            && !(*aspect == Aspect::Appearance && window.after.is_some() && self.has(Mark::Always))
        {
            throughout()
        } else if stays {
            if holds && matches!(condition, Condition::Is(_, P::Visible)) {
                Rule::Stays(said)
            } else {
                throughout()
            }
        } else if self.has(Mark::Still) {
            Rule::AtEnd(said)
        } else if (during_state || self.has(Mark::WholeRun))
            && (state || *aspect == Aspect::Presence)
        {
            throughout()
        } else if self.negated && !holds {
            let outcome = *aspect == Aspect::State
                && !self.has(Mark::Become)
                && window.during.is_none()
                && !self.has(Mark::Meanwhile);
            if outcome || self.was_removed(window, &condition) {
                Rule::AtEnd(said)
            } else {
                throughout()
            }
        } else if !state && (!holds || self.negated) {
            throughout()
        } else if !state
            || (self.has(Mark::Become)
                && !counted
                && !matches!(condition, Condition::Is(_, P::Text(..))))
        {
            let fresh =
                (*aspect == Aspect::Appearance || self.has(Mark::Become)) && window.after.is_some();
            if fresh { Rule::Newly(said) } else { Rule::Sometime(said) }
        } else if self.has(Mark::Meanwhile) || window.during.is_some() || self.has(Mark::Ever) {
            Rule::Sometime(said)
        } else if self.has(Mark::OnLoad) && !matches!(condition, Condition::Is(_, P::Count(..))) {
            Rule::AtStart(said)
        } else {
            Rule::AtEnd(said)
        }])
    }

    /// Whether "is not there" is about what a step took away, which may linger for a frame.
    fn was_removed(&self, window: &Window, condition: &Condition) -> bool {
        let Some(Anchor::Step(step)) = &window.after else { return false };
        let removal = matches!(step, StepRef::Described { words: Some(words), .. }
            if words.to_lowercase().split(' ').any(|word| has(REMOVALS, word)));
        match condition {
            _ if self.fact.aspect == Aspect::Fault => false,
            Condition::Is(
                Subject::Thing(Thing { what: What::Text(Pattern::Literal(_)), .. }),
                P::Visible,
            ) => removal,
            Condition::Is(
                Subject::Thing(Thing { what: What::Named(named), pick, .. }),
                P::Visible,
            ) => {
                named.tone.is_none()
                    && (removal || (*pick == Pick::The && self.fact.aspect == Aspect::Presence))
            }
            Condition::Is(_, P::Text(..)) => removal,
            _ => false,
        }
    }
}
