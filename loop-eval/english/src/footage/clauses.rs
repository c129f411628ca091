//! Cuts the marks of a sentence into clauses.

use super::cues::{self, Act, FootageCue, Joint, Time, When};
use super::marks::{FootageMark, FootageNoun, MarkSense};
use super::statement::FootageStatement;
use std::ops::Range;

/// A clause, with the joint before it.
pub(super) struct FootageClause {
    pub(super) joint: Option<Joint>,
    pub(super) tokens: Range<usize>,
    pub(super) statement: Option<FootageStatement>,
    /// Whether it is "not" and a few words, after a comma.
    pub(super) is_contrast: bool,
    /// Whether it allows something: "going behind a cloud is fine".
    pub(super) is_excuse: bool,
}

pub(super) fn split(
    marks: &[FootageMark],
    is_circumstance: &dyn Fn(&FootageMark) -> bool,
) -> Vec<FootageClause> {
    let (mut clauses, mut joint, mut start) = (Vec::new(), None, 0);
    for at in 0..=marks.len() {
        let is_range = at >= 2 && marks[at - 2].is(FootageCue::Time(Time::Between));
        // "Fades in and out" and "except the fade-in and the fade-out" are no two clauses.
        let next = match marks.get(at).map(|it| &it.sense) {
            Some(MarkSense::Cue(FootageCue::Joint(joint))) if !is_range => Some(*joint),
            None => None,
            Some(_) => continue,
        };
        if at == start && joint == Some(Joint::Without) {
            let tokens = marks[at - 1].tokens.clone();
            clauses.push(FootageClause {
                joint,
                tokens,
                statement: None,
                is_contrast: false,
                is_excuse: false,
            });
        }
        if at > start {
            let own = &marks[start..at];
            let is_nominal = own.iter().any(|it| it.is(FootageCue::Article(cues::Article::No)));
            let is_quoted =
                |it: &FootageMark| matches!(&it.sense, MarkSense::Noun(it) if it.is_quoted());
            let is_contrast = joint == Some(Joint::Comma)
                && own[0].is(FootageCue::Not)
                && own[0].tokens.len() == 1
                && own.len() <= 5
                && !own.iter().any(is_quoted)
                && own.iter().any(|it| {
                    matches!(
                        it.sense,
                        MarkSense::Colour(_) | MarkSense::Number(_) | MarkSense::Noun(_)
                    )
                });
            let statement = FootageStatement::read(own, is_circumstance)
                .map(|it| FootageStatement { is_nominal, ..it });
            clauses.push(FootageClause {
                joint,
                tokens: own[0].tokens.start..own[own.len() - 1].tokens.end,
                statement,
                is_contrast,
                is_excuse: own[own.len() - 1].is(FootageCue::Allowed),
            });
        }
        (joint, start) =
            (if at > start || next != Some(Joint::Comma) { next } else { joint }, at + 1);
    }
    clauses
}

/// Joins what is no clause by itself to its neighbour: a list of things, a time, an exception.
pub(super) fn gather(clauses: Vec<FootageClause>) -> Option<Vec<FootageClause>> {
    let mut all: Vec<FootageClause> = Vec::new();
    for mut clause in clauses {
        let Some((last, before)) =
            all.last_mut().and_then(|it| Some((&mut it.tokens, it.statement.as_mut()?)))
        else {
            all.push(clause);
            continue;
        };
        let is_list = matches!(clause.joint, Some(Joint::And | Joint::Comma | Joint::Or));
        let is_absorbed = match &mut clause.statement {
            // The other half of "except the fade-in and fade-out".
            Some(own)
                if before.excuses_fades
                    && !own.is_denied
                    && own.colour.is_none()
                    && own.subjects.is_empty()
                    && own.faults.is_empty()
                    && own.measures.is_empty()
                    && own.timing.is_none() =>
            {
                true
            }
            Some(own) if before.is_aside() => {
                own.absorb(before)?;
                *before = std::mem::take(own);
                true
            }
            Some(own)
                if own.is_aside()
                    && !matches!(clause.joint, Some(Joint::Then | Joint::Without))
                    && (clause.joint != Some(Joint::And)
                        || own.timing.is_none() && own.whens.is_empty()) =>
            {
                before.absorb(own).is_some()
            }
            Some(own)
                if is_list
                    && before.is_bare()
                    && !own.subjects.is_empty()
                    && !own.subjects[0].is_denied
                    && before.subjects[0].count.is_none() =>
            {
                own.subjects.splice(..0, before.subjects.drain(..));
                own.ignored.append(&mut before.ignored);
                own.is_denied |= before.is_denied;
                *before = std::mem::take(own);
                true
            }
            // `Labelled "A", "B" and "C"`.
            Some(own)
                if is_list
                    && before.ends_in_subject
                    && before.objects.last().is_some_and(FootageNoun::is_quoted)
                    && !before.does(Act::Becomes)
                    && own.subjects.len() == 1
                    && own.subjects[0].is_quoted()
                    && FootageStatement {
                        subjects: Vec::new(),
                        ends_in_subject: false,
                        ..own.clone()
                    }
                    .is_aside() =>
            {
                before.objects.append(&mut own.subjects);
                before.absorb(own).is_some()
            }
            // `Four bars, labelled "A"`.
            Some(own)
                if clause.joint == Some(Joint::Comma)
                    && before.is_bare()
                    && own.subjects.is_empty()
                    && own.does(Act::Reads) =>
            {
                own.subjects = std::mem::take(&mut before.subjects);
                *before = std::mem::take(own);
                true
            }
            Some(own)
                if is_list
                    && !own.is_denied
                    && own.subjects.len() == 1
                    && (own.is_bare()
                        || own.path.is_some() && own.acts.is_empty()
                        || own.is(When::InOrder)
                        || own.is(When::Together))
                    && before.objects.is_empty()
                    && before.relation.is_none()
                    && before.ends_in_subject =>
            {
                before.subjects.append(&mut own.subjects);
                before.absorb(own).is_some()
            }
            _ => false,
        };
        match is_absorbed {
            true => last.end = clause.tokens.end,
            false => all.push(clause),
        }
    }
    Some(all)
}
