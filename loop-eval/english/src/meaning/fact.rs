//! Statements that lack only their when, and how "and", "or" and "no" join them.

use std::ops::Range;

use super::change::settle_new;
use super::said::of_noun;
use super::{Aspect, Noun, NounRole, Nouns, Said};
use loop_formula::Tone;
use loop_formula::{
    Comparison, Condition, Description, Operand, Pattern, Pick, Predicate as P, State, Subject,
    TextOp, Thing, Trend,
};

/// A statement that lacks only its when.
#[derive(Debug, Clone)]
pub(crate) struct Fact {
    /// Alternatives: a condition, and whether its opposite was said.
    pub(super) atoms: Vec<(Condition, bool)>,
    pub(super) aspect: Aspect,
    /// Whether a "no" before its noun denies it.
    pub(super) denied: bool,
    /// For a fact that only comes along with another, whether that must be negated or affirmed.
    pub(super) only_if_negated: Option<bool>,
    /// The tokens that were left out of it.
    pub(crate) ignored: Vec<Range<usize>>,
}

impl Fact {
    pub(super) fn new(subject: Subject, predicate: P, opposite: bool, aspect: Aspect) -> Self {
        let atoms = vec![(Condition::Is(subject, predicate), opposite)];
        Self { atoms, aspect, denied: false, only_if_negated: None, ignored: Vec::new() }
    }

    pub(super) fn of(condition: Condition, aspect: Aspect) -> Self {
        Self {
            atoms: vec![(condition, false)],
            aspect,
            denied: false,
            only_if_negated: None,
            ignored: Vec::new(),
        }
    }

    /// It, of what is in a place.
    pub(crate) fn within(mut self, place: &Noun) -> Option<Self> {
        for (condition, _) in &mut self.atoms {
            let Condition::Is(subject, _) = condition else { return None };
            *subject = Noun::new(subject.clone(), NounRole::Plain)
                .within(place)
                .filter(|noun| noun.role == NounRole::Plain)?
                .subject;
        }
        Some(self)
    }

    /// It, of a thing that is in view without scrolling.
    pub(super) fn unscrolled(&self) -> Option<Vec<Self>> {
        let [(Condition::Is(thing @ Subject::Thing(_), said), opposite)] = &self.atoms[..] else {
            return None;
        };
        let in_view =
            |opposite| Self::new(thing.clone(), P::State(State::InView), opposite, Aspect::State);
        Some(match said {
            P::Visible | P::State(State::InView) => {
                vec![Self {
                    atoms: in_view(*opposite).atoms,
                    aspect: Aspect::State,
                    ..self.clone()
                }]
            }
            P::Text(..) | P::Compares(..) if !self.denied => {
                vec![self.clone(), in_view(false).beside(false)]
            }
            _ => return None,
        })
    }

    /// The thing that it is about, with what is said of that.
    pub(crate) fn topic(&self) -> Option<(&Thing, Option<&P>)> {
        match &self.atoms.first()?.0 {
            Condition::Is(Subject::Thing(thing) | Subject::Amount(Operand::CountOf(thing)), it) => {
                Some((thing, Some(it)))
            }
            Condition::Every(thing, _) => Some((thing, None)),
            _ => None,
        }
    }

    /// The thing that it says is there.
    pub(crate) fn seen(&self) -> Option<Noun> {
        let [(Condition::Is(subject, P::Visible), false)] = self.atoms.as_slice() else {
            return None;
        };
        match subject {
            // After "no NaN in the badge", it is the badge.
            Subject::Thing(Thing { what: Description::Text(_), within: Some(place), .. }) => {
                Some(Noun::new(Subject::Thing((**place).clone()), NounRole::Plain))
            }
            _ => Some(Noun::new(subject.clone(), NounRole::Plain)).filter(|_| !self.denied),
        }
    }

    /// If it only says that a thing or the page is there: that this never shows garbage. Otherwise
    /// "a valid total" would hold of `$NaN`.
    pub(super) fn soundness(&self) -> Option<Self> {
        let [(Condition::Is(subject, P::Visible), false)] = self.atoms.as_slice() else {
            return None;
        };
        let garbage = Pattern::Garbage(None);
        let fact = match subject {
            _ if self.denied => return None,
            Subject::Page => Self::never(Subject::Thing(Noun::text(garbage).any()?), P::Visible),
            Subject::Thing(thing @ Thing { what: Description::Named(_), .. }) => {
                let pick = if thing.pick == Pick::Any { Pick::Every } else { thing.pick };
                Self::never(
                    Subject::Thing(Thing { pick, ..thing.clone() }),
                    P::Text(TextOp::Shows, garbage),
                )
            }
            _ => return None,
        };
        Some(fact.beside(false))
    }

    /// Takes over the "shows" of the fact before, in `shows "A", then "B"`.
    pub(crate) fn follow(&mut self, before: &Self) {
        if let (
            [(Condition::Is(_, P::Text(TextOp::Shows, _)), _)],
            [(Condition::Is(_, P::Text(op, Pattern::Literal(_))), _)],
        ) = (before.atoms.as_slice(), self.atoms.as_mut_slice())
        {
            *op = TextOp::Shows;
        }
    }

    pub(crate) fn is_about_value(&self) -> bool {
        matches!(self.topic(), Some((_, Some(P::Text(..) | P::Compares(..) | P::Field(..)))))
            || matches!(
                self.atoms.first(),
                Some((Condition::Is(Subject::Url | Subject::Title, _), _))
            )
    }

    /// Whether it says all that its subject reads.
    pub(crate) fn gives_value(&self) -> bool {
        matches!(
            self.atoms[..],
            [(
                Condition::Is(
                    _,
                    P::Text(TextOp::Is, Pattern::Literal(_)) | P::Compares(Comparison::Equal, _)
                ),
                false
            )]
        )
    }

    /// Whether it is about something with a name and no kind, as an item of a list is.
    pub(crate) fn is_about_item(&self) -> bool {
        self.topic()
            .is_some_and(|(it, _)| matches!(&it.what, Description::Named(it) if it.kind.is_none()))
    }

    /// The exact number of things that it asks for.
    pub(crate) fn count(&self) -> Option<usize> {
        match self.topic()? {
            (_, Some(P::Count(Comparison::Equal, Operand::Number(it)))) => Some(it.value as usize),
            _ => None,
        }
    }

    pub(crate) fn is_rank(&self) -> bool {
        matches!(self.topic(), Some((_, Some(P::Ranks(_)))))
    }

    pub(crate) fn is_completion(&self) -> bool {
        matches!(self.aspect, Aspect::Completion(_))
    }

    pub(crate) fn is_measure(&self) -> bool {
        matches!(self.atoms.first(), Some((Condition::Is(Subject::Clip, _), _)))
    }

    /// Whether it is about something that nobody wants at any time: a fault, an error or a fall.
    pub(crate) fn is_unwanted(&self) -> bool {
        self.is_fault()
            || match self.atoms.first() {
                Some((
                    Condition::Is(Subject::Network, _)
                    | Condition::Is(_, P::Changes(Trend::Down, _) | P::Compares(Comparison::More, _)),
                    false,
                )) => true,
                Some((
                    Condition::Is(
                        Subject::Thing(Thing { what: Description::Named(named), .. }),
                        P::Visible,
                    ),
                    false,
                )) => named.tone == Some(Tone::Error),
                _ => false,
            }
    }

    /// Whether it only says that the page is there.
    pub(crate) fn is_idle(&self) -> bool {
        matches!(self.atoms.as_slice(), [(Condition::Is(Subject::Page, P::Visible), _)])
    }

    pub(super) fn never(subject: Subject, predicate: P) -> Self {
        Self::new(subject, predicate, true, Aspect::Fault)
    }

    pub(super) fn beside(self, negated: bool) -> Self {
        Self { only_if_negated: Some(negated), ..self }
    }

    pub(crate) fn is_fault(&self) -> bool {
        matches!(self.aspect, Aspect::Fault | Aspect::Vanishing)
            || matches!(
                self.atoms.first(),
                Some((Condition::Is(_, P::Frozen | P::Compares(Comparison::Less, _)), false))
            )
    }

    pub(crate) fn is_denied(&self) -> bool {
        self.denied
    }

    pub(crate) fn is_presence(&self) -> bool {
        matches!(self.atoms.as_slice(), [(Condition::Is(Subject::Thing(_), P::Visible), false)])
    }

    pub(crate) fn compares_things(&self) -> bool {
        matches!(self.atoms.first(), Some((Condition::Is(_, P::Compares(_, Operand::Value(_))), _)))
    }
}

/// The facts that saying something of some subjects makes, if it makes sense.
pub(crate) fn facts(subjects: &Nouns, said: &Said) -> Option<Vec<Fact>> {
    let has_value = matches!(
        said,
        Said::Is(
            P::Compares(..) | P::Between(..) | P::Changes(..) | P::Text(TextOp::Is, _) | P::Empty,
            ..
        )
    );
    let nouns = subjects.nouns.iter().map(|noun| settle_new(noun, has_value)).collect();
    over(&Nouns { nouns, ..*subjects }, |noun| of_noun(noun, said))
}

pub(super) fn over(list: &Nouns, each: impl Fn(&Noun) -> Option<Vec<Fact>>) -> Option<Vec<Fact>> {
    let mut groups = Vec::new();
    for noun in &list.nouns {
        let noun = &settle_new(noun, false);
        let mut facts = each(noun)?;
        facts.first_mut()?.ignored.extend(noun.ignored.clone());
        if noun.genuine && !noun.denied {
            facts.extend(facts.first().and_then(Fact::soundness));
        }
        for fact in facts.iter_mut().filter(|_| noun.denied) {
            if std::mem::replace(&mut fact.denied, true) {
                return None;
            }
        }
        groups.push(facts);
    }
    if list.either { alternatives(groups) } else { Some(groups.concat()) }
}

/// Joins the main fact of each group with "or".
pub(super) fn alternatives(groups: Vec<Vec<Fact>>) -> Option<Vec<Fact>> {
    let count = groups.len();
    let (main, mut extra): (Vec<_>, Vec<_>) =
        groups.concat().into_iter().partition(|fact| fact.only_if_negated.is_none());
    let mut joined = main.first().filter(|_| main.len() == count)?.clone();
    for fact in &main[1..] {
        if fact.denied != joined.denied || fact.atoms.is_empty() || joined.atoms.is_empty() {
            return None;
        }
        joined.atoms.extend(fact.atoms.iter().cloned());
        joined.ignored.extend(fact.ignored.clone());
        if fact.aspect == Aspect::Fault {
            joined.aspect = Aspect::Fault;
        }
    }
    extra.retain(|fact| fact.only_if_negated == Some(true));
    Some([vec![joined], extra].concat())
}
