//! Marks and facts that together mean something other than their sum.

use super::change::{LAST_ACTION, since};
use super::{Aspect, Fact, Mark, Noun};
use loop_formula::{
    Anchor, Comparison, Condition, Description, Named, Pattern, Pick, Predicate as P, StepRef,
    Subject, Thing, Trend, Verb,
};
use loop_formula::{Kind, Tone};

/// How much later than "after 3 seconds" is still on time: a share of it, and at least so long.
const SLACK: (f64, f64) = (0.2, 0.5);

/// The latest time that still counts as "after" so many seconds.
pub(crate) fn with_slack(time: f64) -> f64 {
    ((time + (time * SLACK.0).max(SLACK.1)) * 1000.0).round() / 1000.0
}

/// What a fact and its marks come to in plain terms; nothing if they make no sense together.
pub(super) fn plain(marks: &[Mark], fact: &Fact) -> Option<Vec<(Vec<Mark>, Fact)>> {
    let (mut marks, mut fact) = (marks.to_vec(), fact.clone());
    never_not(&mut marks);
    let negated = marks.iter().any(Mark::negates);
    if matches!(fact.aspect, Aspect::Completion(_)) && fact.denied && !negated {
        // That a flow fails is seen by its error.
        let error = Noun::of_kind(Kind::Message, Some(Tone::Error)).any()?;
        fact = Fact::of(Noun::visible(error), Aspect::Appearance);
    }
    let ruled_out = (negated || fact.denied) && fact.is_unwanted();
    let constant = !negated
        && marks.iter().any(|mark| matches!(mark, Mark::Always | Mark::Throughout | Mark::Stay));
    if marks.contains(&Mark::Unobservable) && !ruled_out && !constant {
        return None;
    }
    widen(&mut marks, &fact, ruled_out);
    if let Some(both) = not_before(&marks, &fact) {
        return Some(both);
    }
    deadline(&mut marks, &fact);
    anchor(&mut marks, &mut fact);
    let busy = while_busy(&marks, &fact);
    let sound =
        fact.soundness().filter(|_| marks.contains(&Mark::Properly)).map(|it| (marks.clone(), it));
    Some(
        [(marks, fact.clone())]
            .into_iter()
            .chain(busy.map(|marks| (marks, fact)))
            .chain(sound)
            .collect(),
    )
}

/// Drops the anchors that would hide the very fault that is ruled out, or that no script names. The
/// claim then covers the whole recording, which can only make it stricter.
fn widen(marks: &mut Vec<Mark>, fact: &Fact, ruled_out: bool) {
    let unlisted = marks.contains(&Mark::Unlisted);
    // A thing that is not drawn does not move either.
    let is_drawn = |mover| matches!(fact.atoms.as_slice(), [(Condition::Is(subject, P::Visible | P::Gone), _)] if subject == mover);
    let is_loose = |step: &StepRef| {
        matches!(step, StepRef::Described { verb: None, words: Some(_), which: None })
    };
    let dropped: Vec<Mark> = marks
        .iter()
        .filter(|mark| match mark {
            Mark::During(Anchor::Condition(Condition::Is(subject, predicate)))
            | Mark::When(Anchor::Condition(Condition::Is(subject, predicate))) => match predicate {
                P::Moves(_) => ruled_out || is_drawn(subject),
                P::Changes(..) => ruled_out,
                P::Visible => {
                    ruled_out
                        && fact.is_fault()
                        && matches!(
                            subject,
                            Subject::Thing(Thing {
                                what: Description::Named(Named { kind: None, .. }),
                                ..
                            })
                        )
                }
                _ => false,
            },
            Mark::During(Anchor::Step(step)) => {
                (ruled_out || fact.aspect == Aspect::State && marks.contains(&Mark::Never))
                    && is_loose(step)
            }
            Mark::When(Anchor::Step(step)) => ruled_out && fact.is_fault() && is_loose(step),
            Mark::After(_) => ruled_out && fact.is_fault() && unlisted,
            _ => false,
        })
        .cloned()
        .collect();
    marks.retain(|mark| !dropped.contains(mark));
    if !dropped.is_empty()
        && fact.aspect == Aspect::Presence
        && !marks.contains(&Mark::Stay)
        && !marks.iter().any(Mark::negates)
    {
        marks.push(Mark::Throughout);
    }
}

/// "Disappears only after 3 seconds": it lasts that long, and then goes.
fn not_before(marks: &[Mark], fact: &Fact) -> Option<Vec<(Vec<Mark>, Fact)>> {
    let [(Condition::Is(subject, P::Gone), false)] = fact.atoms.as_slice() else { return None };
    let time = marks
        .iter()
        .find_map(|mark| if let Mark::After(Anchor::Time(it)) = mark { Some(*it) } else { None })?;
    let others: Vec<Mark> = marks
        .iter()
        .filter(|it| !matches!(it, Mark::Only | Mark::After(Anchor::Time(_))))
        .cloned()
        .collect();
    let lasts = [others.clone(), vec![Mark::Stay, Mark::For(Comparison::Equal, time)]].concat();
    let there = Fact::new(subject.clone(), P::Visible, false, Aspect::Presence);
    (marks.contains(&Mark::Only) && !marks.iter().any(Mark::negates))
        .then(|| vec![(lasts, there), (others, fact.clone())])
}

/// Ties a fact to the step that its words imply, and what it compares with to that step.
fn anchor(marks: &mut Vec<Mark>, fact: &mut Fact) {
    let is_wanted = !fact.denied && !marks.iter().any(Mark::negates);
    let is_sighting = is_wanted
        && matches!(fact.aspect, Aspect::Appearance | Aspect::Presence)
        && fact.topic().is_none_or(|(it, _)| it.such_that.is_none());
    if is_sighting && !marks.iter().any(Mark::is_anchor) {
        let deed = marks.iter().find_map(|mark| match mark {
            Mark::Meanwhile("Loading") => None,
            Mark::Meanwhile("Searching") => Some(super::FIRST_ACTION),
            Mark::Meanwhile("Uploading") => {
                Some(StepRef::Described { verb: Some(Verb::Upload), words: None, which: None })
            }
            Mark::Meanwhile(word) => Some(StepRef::Described {
                verb: Some(Verb::Submit),
                words: Some(word.to_lowercase()),
                which: None,
            }),
            Mark::Afterwards => Some(LAST_ACTION),
            _ => None,
        });
        if deed == Some(LAST_ACTION) {
            fact.aspect = Aspect::Presence;
        }
        marks.extend(deed.map(|step| Mark::After(Anchor::Step(step))));
    }
    for mark in marks.iter() {
        for (condition, _) in &mut fact.atoms {
            match mark {
                Mark::After(Anchor::Step(step) | Anchor::EachStep(step))
                | Mark::When(Anchor::Step(step)) => {
                    // A page that loads anew is empty for a moment, which is no change.
                    if let (
                        Condition::Is(Subject::Thing(it), predicate @ P::Changes(Trend::Any, None)),
                        StepRef::Described { verb: Some(Verb::Reload), .. },
                    ) = (&mut *condition, step)
                        && it.pick == Pick::The
                    {
                        *predicate = P::AsBefore(step.clone());
                        fact.aspect = Aspect::Marked(Mark::AtEnd);
                    }
                    since(condition, step);
                }
                Mark::Alongside(other) => {
                    *condition = Condition::All(vec![condition.clone(), other.clone()])
                }
                _ => {}
            }
        }
    }
    if fact.aspect == Aspect::Marked(Mark::AtEnd) {
        fact.atoms.iter_mut().for_each(|(_, opposite)| *opposite = !*opposite);
    }
}

/// "Never not" is "always".
fn never_not(marks: &mut Vec<Mark>) {
    let Some(never) = marks.iter().position(|mark| *mark == Mark::Never) else { return };
    let next = (never + 1..marks.len()).find(|at| marks[*at] != Mark::Filler);
    if let Some(not) = next.filter(|at| marks[*at] == Mark::Not) {
        marks[never] = Mark::Always;
        marks.remove(not);
    }
}

/// "Disappears after 3 seconds" sets a limit, as does a time that follows a step.
fn deadline(marks: &mut [Mark], fact: &Fact) {
    let negated = marks.iter().any(Mark::negates) || fact.denied;
    let leaves = match fact.atoms.as_slice() {
        [(Condition::Is(_, P::Gone), false)] => !negated,
        [(Condition::Is(_, P::Visible), true)] => !negated,
        [(Condition::Is(_, P::Visible), false)] => {
            marks.contains(&Mark::NoLonger) || marks.contains(&Mark::AnyMore)
        }
        _ => false,
    };
    let openings =
        marks.iter().filter(|mark| matches!(mark, Mark::After(_) | Mark::When(_))).count();
    let at_a_time = marks.contains(&Mark::AtStart);
    for mark in marks.iter_mut().filter(|_| !at_a_time && (leaves || (openings > 1 && !negated))) {
        if let Mark::After(Anchor::Time(time)) | Mark::When(Anchor::Time(time)) = mark {
            *mark = Mark::Within(with_slack(*time));
        }
    }
}

/// The marks by which "disabled while saving" holds whenever the page shows that it is saving.
fn while_busy(marks: &[Mark], fact: &Fact) -> Option<Vec<Mark>> {
    let at = marks.iter().position(|mark| matches!(mark, Mark::Meanwhile(_)))?;
    let Mark::Meanwhile(word) = marks[at] else { return None };
    // What is ruled out is so for the whole recording already, but "not enabled" asks for a state.
    let ruled_out =
        marks.iter().any(Mark::negates) && !matches!(fact.atoms.as_slice(), [(_, true)]);
    if fact.aspect != Aspect::State || ruled_out || fact.denied {
        return None;
    }
    let signs = [
        Noun::of_kind(Kind::Spinner, None).any()?,
        Noun::text(Pattern::Literal(word.to_owned())).any()?,
    ];
    let mut marks = marks.to_vec();
    marks[at] = Mark::During(Anchor::Condition(Condition::Any(signs.map(Noun::visible).to_vec())));
    Some(marks)
}
