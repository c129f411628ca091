//! What one clause says, slot by slot. The order of its words matters little.

use std::ops::Range;

use loop_formula::{Colour, Comparison, Direction, Garbage, Predicate, Region, Relation, StepRef};

use super::cues::{Act, Article, ClipElement, FaultCue, FootageCue, Framing, Time, When};
use super::marks::{FootageMark, FootageNoun, MarkSense};

/// A time, with the words before it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum StatedTime {
    Within(f64),
    At(f64),
    After(f64),
    Before(f64),
    Until(f64),
    /// With whether it is all of that stretch, as opposed to some moment in it.
    Span(f64, f64, bool),
    First(f64, bool),
    Last(f64, bool),
    FromEnd(f64),
    /// Up to the last so many seconds.
    BeforeLast(f64),
    Lasting(f64),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct FootageStatement {
    pub(super) subjects: Vec<FootageNoun>,
    pub(super) whole: Option<ClipElement>,
    pub(super) refers: bool,
    pub(super) is_denied: bool,
    pub(super) has_copula: bool,
    pub(super) is_on_screen: bool,
    /// Whether it is what another statement comes before or after.
    pub(super) is_other: bool,
    /// Whether it has a "no" of its own, as "no flicker" has.
    pub(super) is_nominal: bool,
    /// Whether its last words are a subject, so that a list of them may go on.
    pub(super) ends_in_subject: bool,
    pub(super) acts: Vec<Act>,
    pub(super) faults: Vec<FaultCue>,
    pub(super) garbage: Vec<Option<Garbage>>,
    pub(super) places: Vec<Region>,
    pub(super) is_centred: bool,
    pub(super) framing: Option<Framing>,
    /// With whether it is the opposite, and what it is to. Nothing there is "each other".
    pub(super) relation: Option<(Relation, bool, Vec<FootageNoun>)>,
    pub(super) most: Option<Relation>,
    pub(super) is_rising: bool,
    /// What the subject turns into, reads or is.
    pub(super) objects: Vec<FootageNoun>,
    pub(super) colour: Option<Colour>,
    pub(super) way: Option<Direction>,
    pub(super) from: Option<Direction>,
    pub(super) path: Option<Direction>,
    pub(super) is_across: bool,
    pub(super) whens: Vec<When>,
    pub(super) timing: Option<StatedTime>,
    pub(super) how: Option<Comparison>,
    pub(super) tolerance: Option<f64>,
    pub(super) is_length: bool,
    pub(super) measures: Vec<Predicate>,
    /// Each with whether it is where a count begins.
    pub(super) numbers: Vec<(f64, bool)>,
    pub(super) excuses_fades: bool,
    pub(super) step: Option<StepRef>,
    /// What it comes after or before, or goes on until or while.
    pub(super) other: Option<(Time, Box<FootageStatement>)>,
    /// The tokens that are not judged, and whether that makes the claim a wider one.
    pub(super) ignored: Vec<Range<usize>>,
    pub(super) is_widened: bool,
}

/// Sets a slot that must not have been set to something else.
fn fill<T: PartialEq>(slot: &mut Option<T>, value: T) -> Option<()> {
    slot.as_ref().is_none_or(|old| *old == value).then(|| *slot = Some(value))
}

impl FootageStatement {
    /// Nothing if a word has no place in it. Where it ends in a circumstance, that is left out.
    pub(super) fn read(
        marks: &[FootageMark],
        is_circumstance: &dyn Fn(&FootageMark) -> bool,
    ) -> Option<Self> {
        let cuts = (1..marks.len()).rev().filter(|at| is_circumstance(&marks[*at]));
        let widened = cuts.filter_map(|at| {
            let mut own = Self::read_all(&marks[..at])?;
            own.ignored.push(marks[at].tokens.start..marks[marks.len() - 1].tokens.end);
            Some(Self { is_widened: true, ..own })
        });
        // What is ruled out "while the level scrolls" is ruled out at all times, rather than while something moves.
        let is_vague = |own: &Self| {
            own.is_denied
                && matches!(&own.other, Some((Time::While, it)) if it.subjects.iter().any(|it| !it.is_known))
        };
        Self::read_all(marks)
            .into_iter()
            .filter(|it| !is_vague(it))
            .chain(widened)
            .next()
            .or_else(|| Self::read_garbage(marks))
    }

    /// "Picking up a coin never turns the score into NaN" is covered by "no NaN".
    fn read_garbage(marks: &[FootageMark]) -> Option<Self> {
        let (last, earlier) = marks.split_last()?;
        let MarkSense::Cue(FootageCue::Garbage(kind)) = last.sense else { return None };
        let mut denials = earlier.iter().filter(|it| it.is(FootageCue::Not));
        let (denial, is_plain) = (
            denials.next()?,
            earlier.iter().all(|it| {
                !matches!(it.sense, MarkSense::Cue(FootageCue::Fault(_) | FootageCue::Garbage(_)))
            }),
        );
        let ignored =
            [earlier[0].tokens.start..denial.tokens.start, denial.tokens.end..last.tokens.start];
        let ignored = ignored.into_iter().filter(|it| !it.is_empty()).collect();
        (is_plain && denials.next().is_none()).then(|| Self {
            garbage: vec![kind],
            is_denied: true,
            ignored,
            ..Self::default()
        })
    }

    fn read_all(marks: &[FootageMark]) -> Option<Self> {
        let (mut own, mut at) = (Self::default(), 0);
        while let Some(mark) = marks.get(at) {
            at += 1;
            own.ends_in_subject = matches!(mark.sense, MarkSense::Noun(_));
            own.ignored.extend(mark.ignored.iter().cloned());
            let is_at_fault = own.subjects.is_empty()
                && !own.faults.is_empty()
                && mark.tokens.len() == 1
                && matches!(marks.get(at).map(|it| &it.sense), Some(MarkSense::Noun(noun)) if noun.is_known);
            match &mark.sense {
                // "No flicker on the player" is about the player.
                MarkSense::Cue(FootageCue::Circumstance | FootageCue::Time(Time::In))
                    if is_at_fault => {}
                MarkSense::Cue(FootageCue::Time(time)) => match own.timed(*time, &marks[at..]) {
                    Some(used) => at += used,
                    None if matches!(
                        time,
                        Time::After | Time::Before | Time::Until | Time::While
                    ) =>
                    {
                        let other = Self::read_all(&marks[at..]).filter(|it| {
                            it.other.is_none() && (!it.subjects.is_empty() || it.refers)
                        })?;
                        own.ignored.extend(other.ignored.iter().cloned());
                        own.other = Some((*time, Box::new(Self { is_other: true, ..other })));
                        return Some(own);
                    }
                    // "In red", "gaps in the narration", "wants it to fade".
                    None => match (time, marks.get(at).map(|it| &it.sense)) {
                        (
                            Time::In,
                            Some(
                                MarkSense::Colour(_)
                                | MarkSense::Cue(
                                    FootageCue::Whole(_)
                                    | FootageCue::Shape(_)
                                    | FootageCue::Article(Article::The),
                                ),
                            ),
                        ) => {}
                        (Time::In, Some(MarkSense::Noun(place)))
                            if !own.subjects.is_empty() && place.is_known && !place.is_text() =>
                        {
                            own.take(FootageCue::Relation(Relation::Inside))?
                        }
                        (
                            Time::At | Time::In,
                            Some(MarkSense::Measure(_) | MarkSense::Cue(FootageCue::How(_))),
                        )
                        | (
                            Time::To,
                            Some(MarkSense::Cue(
                                FootageCue::Act(_) | FootageCue::Fault(_) | FootageCue::Is,
                            )),
                        ) => {}
                        _ => return None,
                    },
                },
                MarkSense::Cue(FootageCue::Tolerance) => {
                    let (MarkSense::Seconds(time) | MarkSense::Number(time)) = marks.get(at)?.sense
                    else {
                        return None;
                    };
                    (own.tolerance, at) = (Some(time), at + 1);
                }
                MarkSense::Cue(cue) => own.take(*cue)?,
                MarkSense::Noun(noun) => own.take_noun(noun)?,
                MarkSense::Colour(colour) => fill(&mut own.colour, *colour)?,
                MarkSense::Seconds(time)
                    if marks.get(at).is_some_and(|it| it.is(FootageCue::Time(Time::FromEnd))) =>
                {
                    fill(&mut own.timing, StatedTime::FromEnd(*time))?;
                    at += 1;
                }
                MarkSense::Seconds(time) => fill(&mut own.timing, StatedTime::Lasting(*time))?,
                MarkSense::Number(number) => {
                    own.numbers.push((*number, own.acts.last() == Some(&Act::Begins)))
                }
                MarkSense::Measure(measure) => own.measures.push(measure.clone()),
                MarkSense::Step(step) => fill(&mut own.step, step.clone())?,
                MarkSense::Unjudged => own.ignored.push(mark.tokens.clone()),
                MarkSense::Unknown => return None,
            }
        }
        Some(own)
    }

    fn take(&mut self, cue: FootageCue) -> Option<()> {
        match cue {
            FootageCue::Empty
            | FootageCue::Returns
            | FootageCue::Quality
            | FootageCue::Article(Article::The | Article::A | Article::Every) => {}
            FootageCue::Is => self.has_copula = true,
            FootageCue::OnScreen => self.is_on_screen = true,
            FootageCue::Not | FootageCue::Article(Article::No) => {
                (!std::mem::replace(&mut self.is_denied, true)).then_some(())?
            }
            FootageCue::Whole(whole) => {
                self.whole = self.whole.filter(|it| *it != ClipElement::Picture).or(Some(whole))
            }
            FootageCue::It => match &mut self.relation {
                Some((.., others)) => others.push(FootageNoun::of(loop_formula::Thing::it())),
                None => self.refers = self.subjects.is_empty().then_some(true)?,
            },
            FootageCue::EachOther => self.relation.as_ref().map(drop)?,
            FootageCue::Act(act) => self.acts.push(act),
            FootageCue::Fault(fault) => self.faults.push(fault),
            FootageCue::Free(fault) => {
                self.faults.push(fault);
                self.take(FootageCue::Not)?
            }
            FootageCue::Valid => {
                self.garbage.push(None);
                self.take(FootageCue::Not)?
            }
            FootageCue::Garbage(kind) => self.garbage.push(kind),
            FootageCue::Place(region) => self.places.push(region),
            FootageCue::Centred => self.is_centred = true,
            FootageCue::InFrame(framing) => self.framing = self.framing.or(Some(framing)),
            FootageCue::Relation(it) | FootageCue::Unlike(it) => {
                fill(&mut self.relation, (it, matches!(cue, FootageCue::Unlike(_)), Vec::new()))?
            }
            FootageCue::Most(relation) => fill(&mut self.most, relation)?,
            FootageCue::Rising => self.is_rising = true,
            FootageCue::Way(way) => fill(&mut self.way, way)?,
            FootageCue::From(way) => fill(&mut self.from, way)?,
            FootageCue::Path(way) => fill(&mut self.path, way)?,
            FootageCue::Across => self.is_across = true,
            // "Except the fade at the end" says where that is.
            FootageCue::When(When::Start | When::End)
                if self.excuses_fades && (self.is_denied || self.faults.is_empty()) => {}
            FootageCue::When(when) => self.whens.push(when),
            FootageCue::How(Comparison::About) if self.how.is_some() => {}
            FootageCue::How(how) => fill(&mut self.how, how)?,
            FootageCue::Length => self.is_length = true,
            FootageCue::Shape(how) => self.measures.push(Predicate::Proportions(how, 1, 1)),
            FootageCue::ExceptFades => self.excuses_fades = true,
            FootageCue::Allowed
            | FootageCue::Joint(_)
            | FootageCue::Time(_)
            | FootageCue::Tolerance
            | FootageCue::Reason
            | FootageCue::Circumstance => {
                return None;
            }
        }
        Some(())
    }

    fn take_noun(&mut self, noun: &FootageNoun) -> Option<()> {
        if noun.is_denied {
            self.take(FootageCue::Not)?;
        }
        // In "and turns into a square", the subject is left out.
        let is_object =
            self.does(Act::Becomes) || self.acts == [Act::Reads] && self.whole.is_none();
        match &mut self.relation {
            Some((.., others)) if others.is_empty() => others.push(noun.clone()),
            _ if self.subjects.is_empty() && !is_object => self.subjects.push(noun.clone()),
            _ => self.objects.push(noun.clone()),
        }
        Some(())
    }

    /// Takes the time that follows a preposition, and says how many marks that was.
    fn timed(&mut self, time: Time, marks: &[FootageMark]) -> Option<usize> {
        let senses: Vec<&MarkSense> = marks.iter().take(5).map(|it| &it.sense).collect();
        let (how, skipped) = if let Some(MarkSense::Cue(FootageCue::How(how))) = senses.first() {
            (Some(*how), 1)
        } else {
            (None, 0)
        };
        let is_all = time == Time::For;
        let (timing, used) = match (time, &senses[skipped..]) {
            (Time::Opening, [MarkSense::Seconds(span), ..]) => (StatedTime::First(*span, false), 1),
            (Time::Closing, [MarkSense::Seconds(span), ..]) => (StatedTime::Last(*span, false), 1),
            (
                Time::After,
                [MarkSense::Cue(FootageCue::Time(Time::Opening)), MarkSense::Seconds(span), ..],
            ) => (StatedTime::After(*span), 2),
            (
                Time::Before | Time::Until,
                [MarkSense::Cue(FootageCue::Time(Time::Closing)), MarkSense::Seconds(span), ..],
            ) => (StatedTime::BeforeLast(*span), 2),
            (
                _,
                [MarkSense::Cue(FootageCue::Time(Time::Opening)), MarkSense::Seconds(span), ..],
            ) => (StatedTime::First(*span, is_all), 2),
            (
                _,
                [MarkSense::Cue(FootageCue::Time(Time::Closing)), MarkSense::Seconds(span), ..],
            ) => (StatedTime::Last(*span, is_all), 2),
            (
                Time::Within,
                [
                    MarkSense::Seconds(span),
                    MarkSense::Cue(FootageCue::Empty),
                    MarkSense::Cue(FootageCue::Article(_)),
                    MarkSense::Cue(FootageCue::Act(Act::Begins)),
                    ..,
                ],
            ) => (StatedTime::Within(*span), 4),
            (
                Time::Within,
                [
                    MarkSense::Seconds(span),
                    MarkSense::Cue(FootageCue::Empty),
                    MarkSense::Cue(FootageCue::Article(_)),
                    MarkSense::Cue(FootageCue::Act(Act::Ends)),
                    ..,
                ],
            ) => (StatedTime::Last(*span, false), 4),
            (
                Time::Between | Time::From,
                [
                    MarkSense::Seconds(from) | MarkSense::Number(from),
                    MarkSense::Cue(FootageCue::Time(Time::To | Time::Until) | FootageCue::Joint(_)),
                    MarkSense::Seconds(to),
                    ..,
                ],
            ) => (StatedTime::Span(*from, *to, time == Time::From), 3),
            (
                Time::At | Time::Within | Time::From,
                [MarkSense::Seconds(at), MarkSense::Cue(FootageCue::Time(Time::FromEnd)), ..],
            ) => (StatedTime::FromEnd(*at), 2),
            (Time::Within | Time::In, [MarkSense::Seconds(at), ..]) => (StatedTime::Within(*at), 1),
            (Time::At, [MarkSense::Seconds(at), ..]) => (StatedTime::At(*at), 1),
            (Time::After | Time::From, [MarkSense::Seconds(at), ..]) => (StatedTime::After(*at), 1),
            (Time::Before, [MarkSense::Seconds(at), ..]) => (StatedTime::Before(*at), 1),
            (Time::Until, [MarkSense::Seconds(at), ..]) => (StatedTime::Until(*at), 1),
            (Time::For | Time::To, [MarkSense::Seconds(span), ..]) => {
                (StatedTime::Lasting(*span), 1)
            }
            (Time::From | Time::To | Time::At, [MarkSense::Number(number), ..])
                if how.is_none() =>
            {
                self.numbers
                    .push((*number, time == Time::From || self.acts.last() == Some(&Act::Begins)));
                return Some(1);
            }
            _ => return None,
        };
        fill(&mut self.timing, timing)?;
        how.map_or(Some(()), |how| fill(&mut self.how, how))?;
        Some(skipped + used)
    }

    pub(super) fn does(&self, act: Act) -> bool {
        self.acts.contains(&act)
    }

    pub(super) fn is(&self, when: When) -> bool {
        self.whens.contains(&when)
    }

    /// Whether it names things, and says nothing of them.
    pub(super) fn is_bare(&self) -> bool {
        let Self { subjects, ignored, is_denied, ends_in_subject, .. } = self.clone();
        !subjects.is_empty()
            && *self == Self { subjects, ignored, is_denied, ends_in_subject, ..Self::default() }
    }

    /// Whether it says what the title reads, and no more.
    pub(super) fn is_titling(&self) -> bool {
        let Self { subjects, objects, acts, has_copula, ends_in_subject, .. } = self.clone();
        matches!((&subjects[..], &objects[..]), ([title], [text]) if title.thing.is_wording() && title.name() == Some("title") && text.is_quoted())
            && acts.iter().all(|it| *it == Act::Reads)
            && *self
                == Self { subjects, objects, acts, has_copula, ends_in_subject, ..Self::default() }
    }

    /// Whether it has no verb, and names no fault.
    pub(super) fn is_fragment(&self) -> bool {
        self.acts.is_empty()
            && !self.has_copula
            && self.faults.is_empty()
            && self.garbage.is_empty()
            && self.measures.is_empty()
            && !self.is_nominal
    }

    /// Whether it only says when, or how exactly.
    pub(super) fn is_aside(&self) -> bool {
        let is_length = matches!(self.timing, Some(StatedTime::Lasting(_)))
            && self.how.is_some()
            && self.other.is_none();
        let mut taken = Self::default();
        !is_length && taken.absorb(self).is_some() && taken == *self
    }

    /// Takes over what an aside says.
    pub(super) fn absorb(&mut self, aside: &Self) -> Option<()> {
        self.whens.extend(&aside.whens);
        self.ignored.extend(aside.ignored.iter().cloned());
        self.excuses_fades |= aside.excuses_fades;
        self.is_across |= aside.is_across;
        aside.timing.map_or(Some(()), |it| fill(&mut self.timing, it))?;
        aside.how.map_or(Some(()), |it| fill(&mut self.how, it))?;
        aside.path.map_or(Some(()), |it| fill(&mut self.path, it))?;
        aside.tolerance.map_or(Some(()), |it| fill(&mut self.tolerance, it))?;
        aside.step.clone().map_or(Some(()), |it| fill(&mut self.step, it))?;
        aside.other.clone().map_or(Some(()), |it| fill(&mut self.other, it))
    }
}
