//! From a statement to claims: its facts, each with when it must hold.

use loop_formula::{
    Anchor, Claim, Comparison, Condition, Description, Medium, Pattern, Pick, Predicate, Relation,
    Rule, Subject, TextOp, Thing, is_bystander,
};

use super::cues::{Act, ClipElement, FaultCue, When};
use super::facts::{FootageAspect, FootageFact, amount, is, picked};
use super::marks::{FootageNoun, named};
use super::statement::FootageStatement;
use super::timing::claim;

impl FootageStatement {
    /// Nothing if some word would be lost.
    pub(super) fn claims(&self, medium: Medium) -> Option<Vec<Claim>> {
        let is_heard = |it: &FaultCue| {
            matches!(it, FaultCue::Silence | FaultCue::Gap | FaultCue::Dropout | FaultCue::Clipping)
        };
        let mut claims = match self.whole {
            _ if self.is_widened
                && !(self.is_denied || self.is(When::Always) || self.does(Act::Stays)) =>
            {
                return None;
            }
            _ if self.excuses_fades && !self.is_denied => return None,
            _ if !self.garbage.is_empty() => {
                self.of_garbage(medium).filter(|_| medium != Medium::Page)?
            }
            Some(ClipElement::Sound | ClipElement::Speech)
                if self.is_widened && !self.is_denied =>
            {
                return None;
            }
            Some(ClipElement::Sound | ClipElement::Speech) if self.subjects.is_empty() => {
                self.of_sound()?
            }
            Some(ClipElement::Background) => self.of_background()?,
            Some(ClipElement::Sound | ClipElement::Speech) => return None,
            _ if !self.subjects.is_empty() => self.of_things(medium)?,
            _ if self.faults.iter().any(is_heard) => self.of_sound()?,
            _ if self.does(Act::Moves)
                && (self.does(Act::Stays) || self.is(When::Always))
                && self.measures.is_empty()
                && self.timing.is_none()
                && !self.is_denied =>
            {
                vec![claim(Rule::Never(Condition::Is(Subject::Page, Predicate::Frozen)))]
            }
            _ if !self.measures.is_empty()
                || self.faults.is_empty()
                    && self.colour.is_none()
                    && self.acts.iter().all(|it| {
                        matches!(
                            it,
                            Act::Shows
                                | Act::Stays
                                | Act::Ends
                                | Act::Moves
                                | Act::Settles
                                | Act::Falls
                                | Act::Comes
                        )
                    }) =>
            {
                self.of_measures(medium)?
            }
            _ => self.each(self.picture_facts()?, None, medium)?,
        };
        for own in claims.iter_mut().filter(|_| self.step.is_some()) {
            own.window
                .after
                .is_none()
                .then(|| own.window.after = self.step.clone().map(Anchor::Step))?;
        }
        claims.dedup();
        Some(claims).filter(|it| !it.is_empty())
    }

    pub(super) fn is_ending(&self) -> bool {
        self.does(Act::Ends) || self.does(Act::Settles)
    }

    /// What happens in it, for an order or a window: the most telling condition for each subject.
    pub(super) fn stages(&self, medium: Medium) -> Option<Vec<Condition>> {
        let stage = |noun: &FootageNoun| {
            let facts = self.facts(noun, medium)?;
            let fact = facts.iter().find(|it| {
                !matches!(it.aspect, FootageAspect::State | FootageAspect::Bound) && !it.is_opposite
            });
            let is_arriving = self.does(Act::Comes)
                || !self.is_other
                    && (self.does(Act::Shows) || !self.is_ending() && self.colour.is_none());
            if self.is_other && self.does(Act::Ends) && facts[0].aspect == FootageAspect::Presence {
                return None;
            }
            Some(
                match fact.or(facts.first().filter(|_| !is_arriving)).map(|it| it.condition.clone())
                {
                    // A fade or a slide in is told when it is over, and its thing is there from its start.
                    None | Some(Condition::Is(_, Predicate::Enters(_))) => {
                        is(&picked(&noun.thing, Pick::Any), Predicate::Visible)
                    }
                    Some(Condition::Is(subject, Predicate::Exits(_))) => {
                        Condition::Is(subject, Predicate::Gone)
                    }
                    Some(other) => other,
                },
            )
        };
        self.subjects
            .iter()
            .map(stage)
            .collect::<Option<Vec<_>>>()
            .filter(|it| !it.is_empty() && !self.is_denied)
    }

    /// Garbage is ruled out everywhere, whatever it is said of.
    fn of_garbage(&self, medium: Medium) -> Option<Vec<Claim>> {
        let quoted = self
            .subjects
            .iter()
            .chain(&self.objects)
            .filter(|it| it.is_quoted())
            .map(|it| it.thing.clone());
        let garbage = self
            .garbage
            .iter()
            .map(|kind| Thing::new(Pick::Any, Description::Text(Pattern::Garbage(*kind))));
        // Most renderers are written in Python, which has this for a missing value.
        let none = (medium == Medium::Clip && self.garbage.contains(&None)).then(|| {
            Thing::new(Pick::Any, Description::Text(Pattern::Verbatim("None".to_owned())))
        });
        let never = garbage
            .chain(none)
            .chain(quoted)
            .map(|it| claim(Rule::Never(is(&it, Predicate::Visible))));
        (self.is_denied && self.faults.is_empty()).then(|| never.collect())
    }

    fn of_things(&self, medium: Medium) -> Option<Vec<Claim>> {
        let mut claims = Vec::new();
        if !self.measures.is_empty() {
            return None;
        }
        // The picture's own flicker takes in that of a caption, with no need to read it.
        if let ([noun], Medium::Clip, [FaultCue::Flicker]) =
            (&self.subjects[..], medium, &self.faults[..])
            && self.is_denied
            && noun.thing == named(Pick::Any, "thing", None)
        {
            let shapes = Self {
                subjects: vec![FootageNoun::of(named(Pick::Any, "shape", None))],
                ..self.clone()
            };
            let picture = self.each(self.picture_facts()?, None, medium)?;
            return Some([picture, shapes.of_things(medium)?].concat());
        }
        // What a key moves is the player, whatever it is called.
        let is_steered = |noun: &FootageNoun| {
            let is_plain =
                matches!(&noun.thing.what, Description::Named(it) if it.colour.is_none());
            is_plain
                && noun.thing.pick == Pick::The
                && !noun.is_text()
                && noun.name().is_some_and(|it| {
                    it != "player" && (!noun.is_known || it == "balloon") && !is_bystander(it)
                })
        };
        if let ([noun], Medium::Game, Some(_)) = (&self.subjects[..], medium, &self.step)
            && is_steered(noun)
            && self.acts.iter().any(|it| matches!(it, Act::Moves | Act::Jumps | Act::Falls))
        {
            let subjects = vec![FootageNoun::of(named(Pick::The, "player", None))];
            return Self { subjects, ..self.clone() }.of_things(medium);
        }
        if let ([noun], [_, ..], true) =
            (&self.subjects[..], &self.objects[..], !self.does(Act::Becomes))
        {
            return self.of_reading(noun, medium);
        }
        let is_still = !self
            .acts
            .iter()
            .any(|it| matches!(it, Act::Moves | Act::Slides | Act::Enters(_) | Act::Comes));
        if let (Some(way), [_, _, ..], true) =
            (self.path, &self.subjects[..], is_still && !self.is_denied)
        {
            let relation = [Relation::RightOf, Relation::LeftOf, Relation::Below, Relation::Above]
                [way as usize];
            let pairs = self
                .subjects
                .windows(2)
                .map(|pair| is(&pair[0].thing, Predicate::Beside(relation, pair[1].thing.clone())));
            let acts = self.acts.iter().copied().filter(|it| *it != Act::Reads).collect();
            let rest =
                Self { path: None, acts, whens: Vec::new(), ..self.clone() }.of_things(medium)?;
            return Some(pairs.map(|it| claim(Rule::Sometime(it))).chain(rest).collect());
        }
        if self.is(When::Together) && self.subjects.len() > 1 {
            let all = Condition::All(
                self.subjects.iter().map(|it| is(&it.thing, Predicate::Visible)).collect(),
            );
            let is_plain = self.subjects.iter().all(|it| {
                self.facts(it, medium)
                    .is_some_and(|all| all.iter().all(|it| it.aspect == FootageAspect::Presence))
            });
            return self
                .each(
                    vec![FootageFact {
                        condition: all,
                        aspect: FootageAspect::Presence,
                        is_opposite: false,
                    }],
                    None,
                    medium,
                )
                .filter(|_| is_plain);
        }
        if self.is(When::InOrder) || self.is(When::First) && self.subjects.len() > 1 {
            claims.push(claim(Rule::InOrder(self.stages(medium).filter(|it| it.len() > 1)?)));
        }
        let is_mutual = matches!(&self.relation, Some((.., others)) if others.is_empty())
            && self.subjects.len() == 2;
        for noun in self.subjects.iter().take(if is_mutual { 1 } else { usize::MAX }) {
            let mut facts = self.facts(noun, medium)?;
            facts.retain(|it| {
                claims.is_empty()
                    || !self.is(When::InOrder)
                    || it.aspect != FootageAspect::Presence
                    || self.timing.is_some()
            });
            claims.extend(self.each(facts, Some(noun), medium)?);
            for (number, is_first) in &self.numbers {
                let reads =
                    is(&noun.thing, Predicate::Compares(Comparison::Equal, amount(*number)));
                (noun.name()? == "counter"
                    && medium == Medium::Clip
                    && !self.is_denied
                    && self.timing.is_none())
                .then_some(())?;
                claims.push(claim(Rule::Sometime(reads)));
                let is_falling = self.does(Act::Counts(loop_formula::Direction::Down));
                let beyond =
                    if is_falling == *is_first { Comparison::More } else { Comparison::Less };
                let is_bound =
                    self.is_ending() || self.acts.iter().any(|it| matches!(it, Act::Counts(_)));
                claims.extend(is_bound.then(|| {
                    claim(Rule::Never(is(
                        &noun.thing,
                        Predicate::Compares(beyond, amount(*number)),
                    )))
                }));
            }
        }
        Some(claims)
    }

    /// `The title reads "X"`, and "the sun is a yellow circle".
    fn of_reading(&self, noun: &FootageNoun, medium: Medium) -> Option<Vec<Claim>> {
        let object = self.objects.first()?;
        let is_saying = self.does(Act::Reads)
            || object.is_quoted()
                && (self.does(Act::Shows)
                    || self.has_copula
                    || self.acts.is_empty() && !noun.is_known)
                && (noun.is_text() || !noun.is_known || noun.name() == Some("card"));
        (medium == Medium::Clip
            && (is_saying || self.has_copula && !noun.is_known)
            && noun.name() != Some("counter"))
        .then_some(())?;
        let acts = self.acts.iter().copied().filter(|it| *it != Act::Reads).collect();
        let plain =
            Self { subjects: self.objects.clone(), objects: Vec::new(), acts, ..self.clone() };
        let mut claims = plain.of_things(medium)?;
        if let (
            Description::Text(Pattern::Literal(text)),
            [own @ Claim { rule: Rule::Sometime(Condition::Is(_, Predicate::Visible)), .. }],
            true,
        ) = (
            &object.thing.what,
            &mut claims[..],
            noun.name() == Some("title")
                && noun.thing.is_wording()
                && self.whens.is_empty()
                && self.timing.is_none(),
        ) {
            own.rule = Rule::Captioned(is(
                &noun.thing,
                Predicate::Text(TextOp::Shows, Pattern::Literal(text.clone())),
            ));
        }
        // A shape with a label must be there too.
        if noun.is_known && !noun.is_text() && noun.name() != Some("card") {
            claims.extend(
                Self { subjects: vec![noun.clone()], path: None, ..plain }.of_things(medium)?,
            );
        }
        Some(claims)
    }
}
