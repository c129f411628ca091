//! Which of a sentence's two readings is kept: the grammar's, or that as a [ticket](crate::ticket).
//!
//! The choice goes by how well each reading fits the words and the page's names, and never by
//! whether it holds.

use loop_formula::{
    Anchor, Claim, Condition, Description, Kind, Predicate, Rule, State, StepRef, Subject, TextOp,
    Verb, Window,
};

use super::reader::CriteriaPart;
use super::ticket::TicketReading;
use super::vocabulary::Vocabulary;

pub(super) fn grammar_wins(
    parts: &[CriteriaPart],
    ticket: &TicketReading,
    vocabulary: &Vocabulary,
) -> bool {
    let read = || parts.iter().filter(|it| it.claims.is_some() || it.exact.is_some());
    let is_read = read().count() == parts.len();
    // Several claims about names with no quotes are a ticket, though the grammar can read them.
    let is_short = parts.len() == 1 || !ticket.has_bare_names;
    let is_plain = read().all(|it| it.is_plain && is_short || it.exact.is_some());
    let is_sure = |it: &CriteriaPart| it.is_plain && !ticket.has_bare_names;
    let is_strict = read().all(|it| it.is_strict);
    let is_grounded = read().all(|it| is_grounded(it, is_sure(it), vocabulary));
    // An item that is said to be listed must be so in the end, and not just on the way.
    let is_lax = ticket.has_bare_names && !ticket.is_event && read().any(is_passing);
    let is_whole = ticket.said.iter().all(|it| it.formula.is_some());
    let is_lost = ticket.said.iter().all(|it| it.formula.is_none());
    match (is_read, is_grounded) {
        _ if parts.is_empty() => true,
        (true, _) if read().any(is_beyond_tickets) => true,
        // Criteria mean their own names, whether or not the page has them.
        (true, _) if read().all(is_sure) => true,
        (true, _) if is_strict && !ticket.has_bare_names && !is_whole => true,
        // A ticket is about the end, and would lose a moment that the script has.
        (true, _) if is_strict && read().any(|it| is_anchored(it, vocabulary)) => true,
        // It would also let a quoted text come and go, though the words say that it is there in the end.
        (true, _) if is_strict && read().all(is_text_at_end) => true,
        (true, _) if ticket.is_foreign => is_plain || is_grounded || !is_whole,
        (true, true) => is_plain && !is_lax || !is_whole,
        (true, false) => is_plain && parts.len() == 1 && !is_whole,
        (false, _) => is_plain && is_grounded && (is_lost || ticket.is_foreign && !is_whole),
    }
}

/// Whether the names and the moments in a part are ones that the recording has.
fn is_grounded(part: &CriteriaPart, is_plain: bool, vocabulary: &Vocabulary) -> bool {
    let fits = |claim: &Claim| {
        !is_prose_flow(claim)
            && !claim.rule.conditions().iter().any(is_list_as_text)
            && (is_plain || !is_far_fetched(claim, vocabulary))
            && claim.things().iter().all(|it| vocabulary.glossary.grounds(it))
    };
    part.exact.is_some() || part.claims.iter().flatten().all(fits)
}

fn is_anchored(part: &CriteriaPart, vocabulary: &Vocabulary) -> bool {
    // What follows the last step is the end.
    let is_last = |anchor: &Anchor| match anchor {
        Anchor::Step(StepRef::Described { words: Some(words), which: None, .. }) => {
            vocabulary.is_in_last_step(words)
        }
        Anchor::Step(StepRef::Described { verb: Some(Verb::Reload), which: None, .. }) => {
            vocabulary.is_in_last_step("reload")
        }
        _ => false,
    };
    let has_moment = |it: &Claim| {
        let after = it.window.after.clone().filter(|it| !is_last(it));
        Window { after, ..it.window.clone() } != Window::default()
            && !is_far_fetched(it, vocabulary)
    };
    part.claims.iter().flatten().any(has_moment)
}

/// A ticket is only ever about what is on the page, and not about how much of it shows.
fn is_beyond_tickets(part: &CriteriaPart) -> bool {
    use State::{InView, ShownInFull, WhollyInView};
    use Subject::{Background, Clip, Console, Network};
    let is_beyond = |it: &Condition| {
        matches!(
            it,
            Condition::Is(Console | Network | Clip | Background, _)
                | Condition::Is(_, Predicate::State(InView | WhollyInView | ShownInFull))
        )
    };
    part.claims.iter().flatten().any(|it| it.rule.conditions().iter().any(is_beyond))
}

/// A ticket's parts, with the grammar's in place of those that say what no ticket can.
pub(super) fn mended(
    mut ticket: Vec<CriteriaPart>,
    grammar: Vec<CriteriaPart>,
) -> Vec<CriteriaPart> {
    for own in grammar.into_iter().filter(|it| it.is_plain && is_beyond_tickets(it)) {
        let is_apart =
            |it: &CriteriaPart| it.span.end <= own.span.start || own.span.end <= it.span.start;
        let is_inside =
            |it: &CriteriaPart| own.span.start <= it.span.start && it.span.end <= own.span.end;
        if ticket.iter().all(|it| is_apart(it) || is_inside(it)) {
            ticket.retain(is_apart);
            ticket.insert(ticket.partition_point(|it| it.span.start < own.span.start), own);
        }
    }
    ticket
}

fn is_text_at_end(part: &CriteriaPart) -> bool {
    let fits = |claim: &Claim| match &claim.rule {
        Rule::AtEnd(Condition::Is(Subject::Thing(thing), Predicate::Visible)) => {
            matches!(thing.what, Description::Text(_))
                && thing.within.is_none()
                && claim.window == Window::default()
        }
        _ => false,
    };
    part.claims.as_ref().is_some_and(|all| all.iter().all(fits))
}

fn is_passing(part: &CriteriaPart) -> bool {
    part.claims.iter().flatten().any(|it| matches!(it.rule, Rule::Sometime(_)))
}

/// `The list reads "2 results"` is about a line above it.
fn is_list_as_text(condition: &Condition) -> bool {
    let Condition::Is(Subject::Thing(thing), Predicate::Text(TextOp::Is, _)) = condition else {
        return false;
    };
    matches!(&thing.what, Description::Named(it) if it.kind == Some(Kind::List))
}

fn is_prose_flow(claim: &Claim) -> bool {
    let (Rule::Completes(name) | Rule::Refused(name)) = &claim.rule else { return false };
    name.split(' ').count() > 2
}

/// A moment or a place that is guessed from unmarked words is seldom what they mean.
fn is_far_fetched(claim: &Claim, vocabulary: &Vocabulary) -> bool {
    let is_unknown_step = match &claim.window.after {
        Some(Anchor::Step(StepRef::Described { verb: None, words: Some(words), .. })) => {
            !vocabulary.is_in_step(&words.to_lowercase())
        }
        _ => false,
    };
    let is_placed =
        |it: &Condition| matches!(it, Condition::Is(_, Predicate::Beside(..) | Predicate::At(_)));
    is_unknown_step
        || claim.window.during.is_some()
        || claim.rule.conditions().iter().any(is_placed)
}
