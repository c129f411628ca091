//! Marks and facts that together mean something other than their sum.

use super::{Aspect, Fact, Mark, Noun};
use crate::claim::{
    Anchor, Condition, Named, Pattern, Predicate as P, StepRef, Subject, Thing, What,
};
use crate::kind::{Kind, Tone};

/// How much later than "after 3 seconds" is still on time: a share of it, and at least so long.
const SLACK: (f64, f64) = (0.2, 0.5);

/// The latest time that still counts as "after" so many seconds.
pub(in crate::language) fn with_slack(time: f64) -> f64 {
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
    deadline(&mut marks, &fact);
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
                                what: What::Named(Named { kind: None, .. }),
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
