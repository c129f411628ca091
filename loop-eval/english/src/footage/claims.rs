//! From a statement to claims: its facts, each with when it must hold.

use loop_formula::{
    Anchor, Claim, Comparison, Condition, Medium, Pattern, Pick, Predicate, Relation, Rule, Sound,
    Subject, TextOp, Thing, What, Window, is_bystander,
};

use super::cues::{Act, Fault, Time, When, Whole};
use super::facts::{Aspect, Fact, amount, is, picked};
use super::marks::{Noun, named};
use super::statement::{Statement, Timing};

/// How soon a clip's opening has come, and how long before its end its close is, in seconds.
const OPENING: f64 = 1.5;
const CLOSE: f64 = 1.5;
/// How far off a moment may be, and one that is only about right.
const SLACK: [f64; 2] = [0.5, 1.0];
/// What an end of a stretch gives away, for the frame that it falls in and the start of a fade.
const EDGE: f64 = 0.2;

fn claim(rule: Rule) -> Claim {
    Claim { window: Window::default(), rule }
}

fn time(seconds: f64) -> f64 {
    (seconds * 100.0).round() / 100.0
}

fn between(after: Option<Anchor>, before: Option<f64>, rule: Rule) -> Claim {
    let after = after.filter(|it| !matches!(it, Anchor::Time(at) if *at <= 0.0));
    Claim {
        window: Window { after, before: before.map(|it| Anchor::Time(time(it))), during: None },
        rule,
    }
}

fn from(seconds: f64) -> Option<Anchor> {
    Some(Anchor::Time(time(seconds)))
}

fn last(seconds: f64) -> Option<Anchor> {
    Some(Anchor::FromEnd(time(seconds.max(0.0))))
}

fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

fn sounds(sound: Sound) -> Condition {
    Condition::Is(Subject::Clip, Predicate::Sounds(sound))
}

impl Statement {
    /// Nothing if some word would be lost.
    pub(super) fn claims(&self, medium: Medium) -> Option<Vec<Claim>> {
        let is_heard = |it: &Fault| {
            matches!(it, Fault::Silence | Fault::Gap | Fault::Dropout | Fault::Clipping)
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
            Some(Whole::Sound | Whole::Speech) if self.is_widened && !self.is_denied => {
                return None;
            }
            Some(Whole::Sound | Whole::Speech) if self.subjects.is_empty() => self.of_sound()?,
            Some(Whole::Background) => self.of_background()?,
            Some(Whole::Sound | Whole::Speech) => return None,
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

    fn is_ending(&self) -> bool {
        self.does(Act::Ends) || self.does(Act::Settles)
    }

    /// What happens in it, for an order or a window: the most telling condition for each subject.
    pub(super) fn stages(&self, medium: Medium) -> Option<Vec<Condition>> {
        let stage = |noun: &Noun| {
            let facts = self.facts(noun, medium)?;
            let fact = facts
                .iter()
                .find(|it| !matches!(it.aspect, Aspect::State | Aspect::Bound) && !it.is_opposite);
            let is_arriving = self.does(Act::Comes)
                || !self.is_other
                    && (self.does(Act::Shows) || !self.is_ending() && self.colour.is_none());
            if self.is_other && self.does(Act::Ends) && facts[0].aspect == Aspect::Presence {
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
            .map(|kind| Thing::new(Pick::Any, What::Text(Pattern::Garbage(*kind))));
        // Most renderers are written in Python, which has this for a missing value.
        let none = (medium == Medium::Clip && self.garbage.contains(&None))
            .then(|| Thing::new(Pick::Any, What::Text(Pattern::Verbatim("None".to_owned()))));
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
        // What a key moves is the player, whatever it is called.
        let is_steered = |noun: &Noun| {
            let is_plain = matches!(&noun.thing.what, What::Named(it) if it.colour.is_none());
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
            let subjects = vec![Noun::of(named(Pick::The, "player", None))];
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
                    .is_some_and(|all| all.iter().all(|it| it.aspect == Aspect::Presence))
            });
            return self
                .each(
                    vec![Fact { condition: all, aspect: Aspect::Presence, is_opposite: false }],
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
                    || it.aspect != Aspect::Presence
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
    fn of_reading(&self, noun: &Noun, medium: Medium) -> Option<Vec<Claim>> {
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
            What::Text(Pattern::Literal(text)),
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

    fn of_background(&self) -> Option<Vec<Claim>> {
        let is_plain = self.acts.iter().all(|it| matches!(it, Act::Shows | Act::Stays))
            && self.faults.is_empty()
            && self.relation.is_none();
        let is_all = self.subjects.iter().all(|it| it.name() == Some("thing"));
        let condition = Condition::Is(
            Subject::Background,
            Predicate::Coloured(self.colour.filter(|_| is_plain && is_all)?),
        );
        if self.whens.is_empty() && self.timing.is_none() && !self.is_denied && self.other.is_none()
        {
            // It may fade in and out.
            return Some(vec![
                claim(Rule::Sometime(condition.clone())),
                claim(Rule::AtMost(SLACK[1], not(condition))),
            ]);
        }
        self.each(
            vec![Fact { condition, aspect: Aspect::State, is_opposite: false }],
            None,
            Medium::Clip,
        )
    }

    fn of_measures(&self, medium: Medium) -> Option<Vec<Claim>> {
        let how = self.how.unwrap_or(Comparison::Equal);
        let whole = |predicate| Condition::Is(Subject::Clip, predicate);
        let mut all = Vec::new();
        for measure in &self.measures {
            all.push(match *measure {
                Predicate::FrameRate(_, rate) if medium == Medium::Game => {
                    // A game that is to run at 30 fps may run faster.
                    let least = Condition::Is(
                        Subject::Clip,
                        Predicate::FrameRate(
                            Comparison::AtLeast,
                            if how == Comparison::AtLeast
                                || how == Comparison::More
                                || self.is_denied
                            {
                                rate
                            } else {
                                time(0.9 * rate)
                            },
                        ),
                    );
                    (self.is_denied == (how == Comparison::Less) && how != Comparison::AtMost)
                        .then_some(())?;
                    return Some(vec![claim(
                        if self.is_denied || self.is(When::Always) || self.does(Act::Stays) {
                            Rule::Always(least)
                        } else {
                            Rule::AtEnd(least)
                        },
                    )]);
                }
                Predicate::FrameRate(_, rate) => whole(Predicate::FrameRate(how, rate)),
                Predicate::Resolution(_, width, height) => {
                    whole(Predicate::Resolution(how, width, height))
                }
                ref other => whole(other.clone()),
            });
        }
        let lasts = |how, seconds: f64| whole(Predicate::Lasts(how, time(seconds)));
        let is_length = self.is_length
            || !self.measures.is_empty()
            || self.whole.is_some()
            || self.how.is_some()
            || self.refers;
        match (self.timing, self.tolerance) {
            (Some(Timing::Lasting(seconds)), Some(slack)) => all.extend([
                lasts(Comparison::AtLeast, seconds - slack),
                lasts(Comparison::AtMost, seconds + slack),
            ]),
            (Some(Timing::Lasting(seconds)), None) if is_length => all.push(lasts(how, seconds)),
            (Some(Timing::Span(least, most, _)), _) if is_length => {
                all.extend([lasts(Comparison::AtLeast, least), lasts(Comparison::AtMost, most)])
            }
            (timing, _) => timing.is_none().then_some(())?,
        }
        let is_all_said = self.places.is_empty()
            && self.numbers.is_empty()
            && self.other.is_none()
            && self.relation.is_none()
            && medium != Medium::Game
            && (!self.is_denied || all.len() == 1);
        is_all_said.then(|| {
            all.into_iter()
                .map(|it| claim(Rule::AtEnd(if self.is_denied { not(it) } else { it })))
                .collect()
        })
    }

    fn of_sound(&self) -> Option<Vec<Claim>> {
        let (silent, is_speech) = (sounds(Sound::Silent), self.whole == Some(Whole::Speech));
        let has_sound = Condition::Is(Subject::Clip, Predicate::HasSound);
        let usual = |fault| match fault {
            _ if is_speech => 1.5,
            Fault::Dropout => 0.15,
            _ => 0.4,
        };
        (self.places.is_empty()
            && self.relation.is_none()
            && self.other.is_none()
            && self.colour.is_none()
            && self.numbers.is_empty()
            && self.measures.is_empty())
        .then_some(())?;
        let mut claims = Vec::new();
        for fault in self.faults.iter().copied().chain(
            (self.framing.is_some()
                || self.is_denied && (self.does(Act::Ends) || self.does(Act::Goes)))
            .then_some(Fault::Dropout),
        ) {
            let is_limit =
                matches!(self.how, Some(Comparison::Less | Comparison::AtMost)) != self.is_denied;
            claims.extend(match (fault, self.timing) {
                (Fault::Clipping, _) => self.each(
                    vec![Fact {
                        condition: sounds(Sound::Clipped),
                        aspect: Aspect::Event,
                        is_opposite: false,
                    }],
                    None,
                    Medium::Clip,
                )?,
                (Fault::Silence | Fault::Gap | Fault::Dropout, None | Some(Timing::Lasting(_)))
                    if is_limit && !self.is(When::Start) && !self.is(When::End) =>
                {
                    let limit = if let Some(Timing::Lasting(seconds)) = self.timing {
                        seconds
                    } else {
                        usual(fault)
                    };
                    // The quiet before it begins is no gap in it.
                    let after =
                        (fault != Fault::Silence).then(|| Anchor::Condition(not(silent.clone())));
                    let heard = after.is_some().then(|| claim(Rule::AtEnd(has_sound.clone())));
                    heard
                        .into_iter()
                        .chain([between(after, None, Rule::AtMost(limit, silent.clone()))])
                        .collect()
                }
                (Fault::Silence, None) if is_limit && self.is(When::Start) => {
                    vec![claim(Rule::Within(0.5, not(silent.clone())))]
                }
                (Fault::Silence, None) if is_limit => {
                    vec![between(last(0.5), None, Rule::Sometime(not(silent.clone())))]
                }
                (Fault::Silence, None)
                    if self.whole.is_some() && self.whens.iter().all(|it| *it == When::Always) =>
                {
                    vec![claim(Rule::AtEnd(not(has_sound.clone())))]
                }
                (Fault::Silence | Fault::Gap, _) => self.each(
                    vec![Fact {
                        condition: silent.clone(),
                        aspect: Aspect::Presence,
                        is_opposite: false,
                    }],
                    None,
                    Medium::Clip,
                )?,
                _ => return None,
            });
        }
        let is_continuous = self.is(When::Always)
            || self.is(When::ToEnd)
            || self.does(Act::Stays) && self.timing.is_none();
        for act in &self.acts {
            let sound = match act {
                Act::Enters(loop_formula::Manner::Fade) => Sound::FadesIn,
                Act::Exits(loop_formula::Manner::Fade) => Sound::FadesOut,
                Act::Shows | Act::Comes | Act::Stays | Act::Begins | Act::Moves => continue,
                Act::Ends | Act::Goes if self.is_denied => continue,
                _ => return None,
            };
            claims.extend(self.each(
                vec![Fact { condition: sounds(sound), aspect: Aspect::Event, is_opposite: false }],
                None,
                Medium::Clip,
            )?);
        }
        if is_continuous && !self.is_denied {
            let after = (!self.is(When::Always)).then(|| Anchor::Condition(not(silent.clone())));
            claims.push(between(after, None, Rule::AtMost(usual(Fault::Gap), silent)));
        } else if claims.is_empty()
            && self.timing.is_none()
            && self.whens.iter().all(|it| matches!(it, When::Sometime | When::Always))
            && !self.does(Act::Begins)
        {
            // A track is not told from the voices in it.
            (!self.is_denied || !is_speech).then(|| {
                claims.push(claim(Rule::AtEnd(if self.is_denied {
                    not(has_sound)
                } else {
                    has_sound
                })))
            })?;
        } else if claims.is_empty() {
            let acts = if self.does(Act::Begins) && self.timing.is_some() {
                vec![Act::Comes]
            } else {
                self.acts.clone()
            };
            claims = Self { acts, ..self.clone() }.each(
                vec![Fact { condition: not(silent), aspect: Aspect::Presence, is_opposite: false }],
                None,
                Medium::Clip,
            )?;
        }
        Some(claims)
    }

    fn each(&self, facts: Vec<Fact>, noun: Option<&Noun>, medium: Medium) -> Option<Vec<Claim>> {
        let mut claims = Vec::new();
        for (at, fact) in facts.iter().enumerate() {
            // How long a thing is there, and what it follows, is said once of it.
            let is_timed = at == 0 || !matches!(self.timing, Some(Timing::Lasting(_)));
            let own = Self {
                timing: self.timing.filter(|_| is_timed),
                other: self.other.clone().filter(|_| at == 0 || self.is_denied),
                ..self.clone()
            };
            claims.extend(if self.is_denied != fact.is_opposite {
                own.forbidding(fact, medium)?
            } else {
                own.requiring(fact, noun, medium)?
            });
        }
        Some(claims)
    }

    /// The claims that a fact is not so.
    fn forbidding(&self, fact: &Fact, medium: Medium) -> Option<Vec<Claim>> {
        let (it, never) = (|| fact.condition.clone(), Rule::Never(fact.condition.clone()));
        let mut own = match self.timing {
            None if self.is(When::End) || self.is(When::LastFrame) || self.does(Act::Ends) => {
                claim(Rule::AtEnd(not(it())))
            }
            None if self.is(When::Start) || self.is(When::FirstFrame) || self.does(Act::Begins) => {
                between(None, Some(0.01), never)
            }
            None if self.is(When::OnceStarted) => {
                between(Some(Anchor::Condition(not(it()))), None, never)
            }
            None => claim(never),
            Some(Timing::Lasting(seconds))
                if !matches!(self.how, Some(Comparison::Less | Comparison::AtMost)) =>
            {
                claim(Rule::AtMost(seconds, it()))
            }
            Some(Timing::After(at)) => between(from(at), None, never),
            Some(
                Timing::Before(at) | Timing::Until(at) | Timing::First(at, _) | Timing::Within(at),
            ) => between(None, Some(at), never),
            Some(Timing::Span(start, end, _)) => between(from(start), Some(end), never),
            Some(Timing::Last(span, _)) => between(last(span), None, never),
            Some(Timing::BeforeLast(span)) => Claim {
                window: Window { before: last(span + EDGE), ..Window::default() },
                rule: never,
            },
            Some(Timing::At(at)) => between(from(at), Some(at + EDGE), never),
            Some(Timing::Lasting(_) | Timing::FromEnd(_)) => return None,
        };
        if let Some((word, other)) = &self.other {
            let anchor = Some(Anchor::Condition(other.stages(medium)?.pop()?));
            let edge = match word {
                Time::After => &mut own.window.after,
                Time::While => &mut own.window.during,
                _ => &mut own.window.before,
            };
            edge.is_none().then(|| *edge = anchor)?;
        }
        Some(vec![own])
    }

    /// The claims that a fact is so.
    fn requiring(&self, fact: &Fact, noun: Option<&Noun>, medium: Medium) -> Option<Vec<Claim>> {
        let (it, aspect) = (|| fact.condition.clone(), fact.aspect);
        let there = noun.map(|noun| is(&picked(&noun.thing, Pick::Any), Predicate::Visible));
        let is_of_all = matches!(&fact.condition, Condition::Is(Subject::Thing(thing), predicate) if thing.pick == Pick::Every && !matches!(predicate, Predicate::Sorted(_) | Predicate::Count(..)));
        let is_standing = aspect == Aspect::Bound
            || self.is(When::Always) && !matches!(aspect, Aspect::Event | Aspect::Feat);
        let is_staying = self.does(Act::Stays) && !matches!(aspect, Aspect::Event | Aspect::Feat);
        let comes = aspect == Aspect::Presence && (self.does(Act::Comes) || self.does(Act::Begins));
        let slack =
            self.tolerance.unwrap_or(SLACK[usize::from(self.how == Some(Comparison::About))]);
        let held = |is_all: bool| {
            if is_all && !matches!(aspect, Aspect::Event | Aspect::Feat)
                || is_standing
                || is_staying
            {
                Rule::Always(it())
            } else {
                Rule::Sometime(it())
            }
        };
        let not_before =
            |at: f64| (comes && at > 0.0).then(|| between(None, Some(at), Rule::Never(it())));
        // An event is told once it is over.
        let lag = if aspect == Aspect::Event { 1.5 } else { 0.0 };
        if let (Aspect::Departure, Some(there)) = (aspect, &there) {
            return self.departing(it(), there.clone(), slack, medium);
        }
        let mut claims: Vec<Claim> = match self.timing {
            Some(Timing::Lasting(_)) if matches!(aspect, Aspect::Event | Aspect::Feat) => {
                return None;
            }
            Some(Timing::Lasting(seconds))
                if aspect == Aspect::Presence
                    && noun.is_some_and(|it| it.thing.pick == Pick::Every) =>
            {
                let how =
                    self.how.filter(|it| *it != Comparison::Equal).unwrap_or(Comparison::AtLeast);
                vec![claim(Rule::Always(is(&noun?.thing, Predicate::Lasts(how, seconds))))]
            }
            Some(Timing::Lasting(seconds)) => match self.how {
                Some(Comparison::Less | Comparison::AtMost) => {
                    vec![claim(Rule::Sometime(it())), claim(Rule::AtMost(seconds, it()))]
                }
                Some(Comparison::About) => vec![
                    claim(Rule::AtLeast(time(seconds - (0.25 * seconds).min(slack)), it())),
                    claim(Rule::AtMost(time(seconds + slack + 0.1 * seconds), it())),
                ],
                _ => vec![claim(Rule::AtLeast(seconds, it()))],
            },
            Some(Timing::First(span, is_all)) if is_all || is_standing || is_staying => {
                vec![between(
                    from(if is_standing { 0.0 } else { 2.0 * EDGE }),
                    Some(span - EDGE),
                    Rule::Always(it()),
                )]
            }
            Some(Timing::Within(span) | Timing::Before(span) | Timing::First(span, _)) => {
                vec![claim(Rule::Within(span, it()))]
            }
            Some(Timing::Last(span, is_all)) => {
                vec![between(last(if is_all { span - EDGE } else { span }), None, held(is_all))]
            }
            Some(Timing::BeforeLast(span)) => {
                vec![Claim {
                    window: Window { before: last(span + EDGE), ..Window::default() },
                    rule: held(false),
                }]
            }
            Some(Timing::FromEnd(span)) => {
                let early = Claim {
                    window: Window { before: last(span + slack), ..Window::default() },
                    rule: Rule::Never(it()),
                };
                let window = Window {
                    after: last(span + slack),
                    before: last(span - slack - lag),
                    during: None,
                };
                comes
                    .then_some(early)
                    .into_iter()
                    .chain([Claim { window, rule: Rule::Sometime(it()) }])
                    .collect()
            }
            Some(Timing::At(at)) if comes || self.does(Act::Comes) || lag > 0.0 => {
                not_before(at - slack)
                    .into_iter()
                    .chain([between(
                        from(at - slack),
                        Some(at + slack + lag),
                        Rule::Sometime(it()),
                    )])
                    .collect()
            }
            Some(Timing::At(at)) => {
                vec![between(from(at - 0.4 * slack), Some(at + 0.4 * slack), Rule::Sometime(it()))]
            }
            Some(Timing::After(at)) => not_before(at - slack)
                .into_iter()
                .chain([between(
                    from(at + if is_standing || is_staying { EDGE } else { 0.0 }),
                    None,
                    held(self.is(When::ToEnd)),
                )])
                .collect(),
            Some(Timing::Until(at)) => vec![between(None, Some(at - EDGE), Rule::Stays(it()))],
            Some(Timing::Span(start, end, true)) if lag == 0.0 && aspect != Aspect::Feat => {
                vec![between(from(start + EDGE), Some(end - EDGE), Rule::Always(it()))]
            }
            Some(Timing::Span(start, end, _)) => not_before(start - EDGE)
                .into_iter()
                .chain([between(from(start), Some(end + lag.min(slack)), held(false))])
                .collect(),
            None if self.is(When::Once) && noun.is_some_and(|it| it.thing.pick == Pick::Every) => {
                return None;
            }
            None if self.is(When::Once) => vec![claim(Rule::Times(Comparison::Equal, 1, it()))],
            None if is_standing
                || is_staying && aspect == Aspect::State && !self.is(When::ToEnd) && is_of_all =>
            {
                vec![claim(Rule::Always(it()))]
            }
            None if self.is(When::FirstFrame) => {
                vec![between(None, Some(0.01), Rule::Always(it()))]
            }
            None if self.is(When::Start) && is_staying
                || self.is(When::Start) && self.is(When::ToEnd) =>
            {
                vec![claim(Rule::Within(OPENING, it())), claim(Rule::Stays(it()))]
            }
            None if (self.is(When::Start) || self.does(Act::Begins))
                && aspect == Aspect::State
                && !noun.is_some_and(Noun::is_text) =>
            {
                vec![claim(Rule::AtStart(it()))]
            }
            None if self.is(When::Start) || self.does(Act::Begins) => vec![claim(Rule::Within(
                if medium == Medium::Clip { OPENING } else { SLACK[1] },
                it(),
            ))],
            None if self.is(When::ToEnd) || is_staying && self.other.is_none() => {
                vec![claim(Rule::Stays(it()))]
            }
            None if self.is(When::NearEnd) => {
                vec![between(last(3.0 * CLOSE), None, Rule::Sometime(it()))]
            }
            None if (self.is(When::End) || self.does(Act::Ends))
                && (aspect == Aspect::Event
                    || aspect == Aspect::Presence && self.does(Act::Ends))
                && medium == Medium::Clip =>
            {
                vec![between(
                    last(if lag > 0.0 { CLOSE + lag } else { SLACK[0] + EDGE }),
                    None,
                    Rule::Sometime(it()),
                )]
            }
            None if self.is(When::End)
                || self.is(When::LastFrame)
                || self.is_ending()
                    && !matches!(&fact.condition, Condition::Is(_, Predicate::Sorted(_)))
                    && !noun.is_some_and(Noun::is_quoted) =>
            {
                vec![claim(Rule::AtEnd(it()))]
            }
            None if aspect == Aspect::Feat
                && self.step.is_none()
                && !is_of_all
                && self.other.is_none() =>
            {
                vec![claim(Rule::AtEnd(it()))]
            }
            None if is_of_all && (aspect == Aspect::Event || noun.is_some_and(Noun::is_text)) => {
                vec![claim(Rule::Always(it()))]
            }
            None if aspect == Aspect::Event
                && matches!(&fact.condition, Condition::Is(_, Predicate::At(_))) =>
            {
                vec![claim(Rule::Times(Comparison::AtLeast, 1, it()))]
            }
            None => vec![claim(Rule::Sometime(it()))],
        };
        // What is in its place the whole time is there the whole time.
        if let (Aspect::State, true, Some(noun)) =
            (aspect, self.is(When::Always) && medium == Medium::Clip, noun)
            && (noun.is_quoted() || noun.thing.pick == Pick::The && !noun.is_text())
        {
            claims.push(claim(Rule::Never(is(&noun.thing, Predicate::Vanishes))));
        }
        if let Condition::Is(subject, Predicate::Count(Comparison::Equal, count)) = &fact.condition
        {
            claims.push(claim(Rule::Never(Condition::Is(
                subject.clone(),
                Predicate::Count(Comparison::More, count.clone()),
            ))));
        }
        self.following(claims, noun, medium)
    }

    fn departing(
        &self,
        gone: Condition,
        there: Condition,
        slack: f64,
        medium: Medium,
    ) -> Option<Vec<Claim>> {
        let after = |at: f64| between(from(at), None, Rule::Never(there.clone()));
        let seen = |at: Option<Anchor>| between(at, None, Rule::Sometime(there.clone()));
        let claims = match self.timing {
            Some(Timing::Within(at) | Timing::Before(at) | Timing::First(at, _)) => {
                vec![seen(None), after(at + 0.05)]
            }
            Some(Timing::At(at) | Timing::After(at) | Timing::Lasting(at)) => {
                vec![seen(from(at - slack)), after(at + slack)]
            }
            Some(Timing::Last(span, _)) => {
                vec![seen(None), between(last(span), None, Rule::Never(there))]
            }
            None if self.other.is_some() => Vec::new(),
            None => vec![claim(Rule::AtEnd(gone))],
            _ => return None,
        };
        self.following(claims, self.subjects.first(), medium)
    }

    /// Adds the order or the window that another clause gives.
    fn following(
        &self,
        mut claims: Vec<Claim>,
        noun: Option<&Noun>,
        medium: Medium,
    ) -> Option<Vec<Claim>> {
        let Some((word, other)) = &self.other else { return Some(claims) };
        let theirs = other.stages(medium).filter(|_| other.timing.is_none())?;
        let own = Self { subjects: vec![noun?.clone()], ..self.clone() }.stages(medium)?.pop()?;
        let is_implied =
            |it: &Claim| it.window == Window::default() && it.rule == Rule::Sometime(own.clone());
        for stage in theirs {
            match word {
                Time::After | Time::Before => {
                    claims.retain(|it| !is_implied(it));
                    let order = if *word == Time::After {
                        vec![stage, own.clone()]
                    } else {
                        vec![own.clone(), stage]
                    };
                    claims.push(claim(Rule::InOrder(order)));
                }
                _ => {
                    let (anchor, condition) = (
                        Some(Anchor::Condition(stage)),
                        claims.pop()?.rule.conditions().first()?.clone(),
                    );
                    claims.push(match word {
                        Time::While
                            if matches!(condition, Condition::Is(_, Predicate::Visible)) =>
                        {
                            Claim {
                                window: Window { during: anchor, ..Window::default() },
                                rule: Rule::Always(condition),
                            }
                        }
                        Time::While => Claim {
                            window: Window { during: anchor, ..Window::default() },
                            rule: Rule::Sometime(condition),
                        },
                        _ => return None,
                    });
                }
            }
        }
        Some(claims)
    }
}
