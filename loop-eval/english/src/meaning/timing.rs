//! When a fact must hold, where the marks name a moment or a length of time.

use super::condition::{negation, signed, stage};
use super::idiom::plain;
use super::{Aspect, Details, Fact, Mark, Noun, NounRole};
use loop_formula::Kind;
use loop_formula::{
    Anchor, Claim, Comparison, Condition, Description, Pick, Predicate as P, Rule, Subject, Thing,
    Window,
};

/// How far from "for 2 seconds" a stretch may be.
const TOLERANCE: f64 = 0.1;

/// The claims that some facts make, or nothing if the marks contradict each other.
pub(crate) fn claims(marks: &[Mark], facts: &[Fact]) -> Option<Vec<Claim>> {
    if marks.contains(&Mark::Unscrolled) {
        let others: Vec<Mark> =
            marks.iter().filter(|it| **it != Mark::Unscrolled).cloned().collect();
        let facts: Option<Vec<_>> = facts.iter().map(Fact::unscrolled).collect();
        return claims(&others, &facts?.concat());
    }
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
        for (marks, fact) in &plain(marks, fact)? {
            let negated = is_negated(marks, fact)?;
            if fact.only_if_negated.is_none_or(|wanted| wanted == negated) {
                claims.extend(Timing { marks, fact, negated }.claims()?);
            }
        }
    }
    Some(claims)
}

/// Whether a fact is negated, or nothing if it is twice.
pub(super) fn is_negated(marks: &[Mark], fact: &Fact) -> Option<bool> {
    let count = marks.iter().filter(|mark| mark.negates()).count() + usize::from(fact.denied);
    let completion = matches!(fact.aspect, Aspect::Completion(_));
    if completion && count == 2 && fact.denied {
        Some(false)
    } else {
        (count < 2).then_some(count == 1)
    }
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

/// Nobody asks for a spinner: a limit on it holds if it never comes.
fn is_spinner(subject: &Subject) -> bool {
    matches!(subject, Subject::Thing(Thing { what: Description::Named(named), .. }) if named.kind == Some(Kind::Spinner))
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
            Mark::Before(Anchor::EachStep(_))
            | Mark::Until(Anchor::EachStep(_))
            | Mark::During(Anchor::EachStep(_)) => return None,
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

/// A fact with the marks that say when it holds.
pub(super) struct Timing<'a> {
    pub(super) marks: &'a [Mark],
    pub(super) fact: &'a Fact,
    pub(super) negated: bool,
}

impl Timing<'_> {
    pub(super) fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }

    pub(super) fn is_meanwhile(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark, Mark::Meanwhile(_)))
    }

    pub(super) fn no_longer(&self) -> bool {
        self.has(Mark::NoLonger) || (self.negated && self.has(Mark::AnyMore))
    }

    /// The condition without its negation, and whether it is to hold.
    pub(super) fn polarised(&self) -> Option<(Condition, bool)> {
        let mut atoms = self.fact.atoms.clone();
        for (condition, opposite) in &mut atoms {
            // "The rows are not paid" says that none is.
            if let (Condition::Every(thing, each), true) =
                (&*condition, self.negated && !self.has(Mark::NotAll))
            {
                let all = Noun::new(Subject::Thing(thing.clone()), NounRole::Plain);
                let details = Details { conditions: vec![(**each).clone()], ignored: Vec::new() };
                *condition = Noun::visible(all.such_that(&details)?.any()?);
            }
            let Condition::Is(Subject::Thing(thing), predicate) = condition else { continue };
            if matches!(
                predicate,
                P::Sorted(_)
                    | P::SortedBy(..)
                    | P::Lists(..)
                    | P::AsBefore(_)
                    | P::Unique
                    | P::Changes(..)
            ) || self.has(Mark::NotAll)
            {
                continue;
            }
            // "The prices are never NaN" is about any one of them, and "a button is enabled" says
            // that not every one is disabled.
            if self.negated && thing.pick == Pick::Every {
                thing.pick = Pick::Any;
            }
            if let Some(place) =
                thing.within.as_deref_mut().filter(|it| self.negated && it.pick == Pick::Every)
            {
                place.pick = Pick::Any;
            }
            thing.pick = match thing.pick {
                Pick::Every if *opposite => Pick::Any,
                Pick::Any
                    if *opposite
                        && *predicate != P::Visible
                        && !matches!(thing.what, Description::Text(_)) =>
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
            // That someone is still logged in is no flow that completes.
            let timed = timed || self.has(Mark::Still) || self.has(Mark::Stay) || self.no_longer();
            let rule = if self.negated { Rule::Refused } else { Rule::Completes };
            return (!timed).then(|| vec![Claim { window, rule: rule(flow.clone()) }]);
        }
        let (condition, holds) = self.polarised()?;
        let rules = if *aspect == Aspect::Earlier {
            window = Window::default();
            vec![Rule::Sometime(condition)]
        } else if self.fact.only_if_negated == Some(false) && !holds && *aspect == Aspect::Fault {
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
        if let Aspect::Marked(mark) = aspect {
            modes.push(mark.clone());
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
        let is_again =
            *aspect == Aspect::Return || self.has(Mark::Again) && *aspect == Aspect::Appearance;
        match (is_again && modes.is_empty(), holds) {
            (true, false) => return Some(vec![Rule::Stays(said)]),
            (true, true) if *aspect == Aspect::Return => return Some(vec![Rule::AtEnd(said)]),
            (true, true) if *window == Window::default() => {
                modes.push(Mark::Times(Comparison::AtLeast, 2))
            }
            _ => {}
        }
        if let (Condition::Is(subject, P::Gone), false, None) = (&condition, holds, modes.first()) {
            return Some(vec![match aspect {
                Aspect::Vanishing => Rule::Never(Condition::Is(subject.clone(), P::Vanishes)),
                _ => Rule::Stays(Condition::Is(subject.clone(), P::Visible)),
            }]);
        }
        Some(vec![match modes.pop() {
            Some(Mark::AtStart) => Rule::AtStart(said),
            Some(Mark::AtEnd) if self.has(Mark::Never) && !holds && self.fact.is_unwanted() => {
                Rule::Never(condition)
            }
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
            // In "24 fps, no longer than 10 seconds", the time is the clip's own length.
            Some(Mark::For(..)) if self.fact.is_measure() => return None,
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
            (false, Comparison::Less | Comparison::AtMost) if matches!(&said, Condition::Is(subject, P::Visible) if !is_spinner(subject)) =>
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
}
