//! The claims about a recording as a whole: its background, its measures and its sound.

use super::cues::{Act, ClipElement, FaultCue, When};
use super::facts::{FootageAspect, FootageFact};
use super::statement::{FootageStatement, StatedTime};
use super::timing::{SLACK, between, claim, last, not, time};
use loop_formula::{Anchor, Claim, Comparison, Condition, Medium, Predicate, Rule, Sound, Subject};

fn sounds(sound: Sound) -> Condition {
    Condition::Is(Subject::Clip, Predicate::Sounds(sound))
}

impl FootageStatement {
    /// The claims that a condition of the clip holds, or does not, at the times that are said.
    fn timed_in_clip(&self, condition: Condition, aspect: FootageAspect) -> Option<Vec<Claim>> {
        self.each(vec![FootageFact { condition, aspect, is_opposite: false }], None, Medium::Clip)
    }

    pub(super) fn of_background(&self) -> Option<Vec<Claim>> {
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
        self.timed_in_clip(condition, FootageAspect::State)
    }

    pub(super) fn of_measures(&self, medium: Medium) -> Option<Vec<Claim>> {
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
            (Some(StatedTime::Lasting(seconds)), Some(slack)) => all.extend([
                lasts(Comparison::AtLeast, seconds - slack),
                lasts(Comparison::AtMost, seconds + slack),
            ]),
            (Some(StatedTime::Lasting(seconds)), None) if is_length => {
                all.push(lasts(how, seconds))
            }
            (Some(StatedTime::Span(least, most, _)), _) if is_length => {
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

    pub(super) fn of_sound(&self) -> Option<Vec<Claim>> {
        let (silent, is_speech) = (sounds(Sound::Silent), self.whole == Some(ClipElement::Speech));
        let has_sound = Condition::Is(Subject::Clip, Predicate::HasSound);
        let usual = |fault| match fault {
            _ if is_speech => 1.5,
            FaultCue::Dropout => 0.15,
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
            .then_some(FaultCue::Dropout),
        ) {
            let is_limit =
                matches!(self.how, Some(Comparison::Less | Comparison::AtMost)) != self.is_denied;
            claims.extend(match (fault, self.timing) {
                (FaultCue::Clipping, _) => {
                    self.timed_in_clip(sounds(Sound::Clipped), FootageAspect::Event)?
                }
                (
                    FaultCue::Silence | FaultCue::Gap | FaultCue::Dropout,
                    None | Some(StatedTime::Lasting(_)),
                ) if is_limit && !self.is(When::Start) && !self.is(When::End) => {
                    let limit = if let Some(StatedTime::Lasting(seconds)) = self.timing {
                        seconds
                    } else {
                        usual(fault)
                    };
                    // The quiet before it begins is no gap in it.
                    let after = (fault != FaultCue::Silence)
                        .then(|| Anchor::Condition(not(silent.clone())));
                    let heard = after.is_some().then(|| claim(Rule::AtEnd(has_sound.clone())));
                    heard
                        .into_iter()
                        .chain([between(after, None, Rule::AtMost(limit, silent.clone()))])
                        .collect()
                }
                (FaultCue::Silence, None) if is_limit && self.is(When::Start) => {
                    vec![claim(Rule::Within(0.5, not(silent.clone())))]
                }
                (FaultCue::Silence, None) if is_limit => {
                    vec![between(last(0.5), None, Rule::Sometime(not(silent.clone())))]
                }
                (FaultCue::Silence, None)
                    if self.whole.is_some() && self.whens.iter().all(|it| *it == When::Always) =>
                {
                    vec![claim(Rule::AtEnd(not(has_sound.clone())))]
                }
                (FaultCue::Silence | FaultCue::Gap, _) => {
                    self.timed_in_clip(silent.clone(), FootageAspect::Presence)?
                }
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
            claims.extend(self.timed_in_clip(sounds(sound), FootageAspect::Event)?);
        }
        if is_continuous && !self.is_denied {
            let after = (!self.is(When::Always)).then(|| Anchor::Condition(not(silent.clone())));
            claims.push(between(after, None, Rule::AtMost(usual(FaultCue::Gap), silent)));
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
            claims = Self { acts, ..self.clone() }
                .timed_in_clip(not(silent), FootageAspect::Presence)?;
        }
        Some(claims)
    }
}
