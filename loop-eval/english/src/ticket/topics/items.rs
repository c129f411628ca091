//! Several items, or one that is known by its place alone.

use loop_formula::{Comparison, Kind, Thing};

use super::Topics;
use super::cursor::Cursor;
use crate::ticket::cues::{Break, Cue, Link, SPANS};
use crate::ticket::phrases::{Phrase, Unit};
use crate::ticket::things::{Amount, ShownValue, exactly, labelled, name_of};
use crate::ticket::topic::{Comment, Topic, TopicSubject};
use crate::words::has;

impl Topics {
    pub(super) fn take_items(
        &mut self,
        things: Thing,
        phrase: &Phrase,
        cursor: &Cursor<'_>,
    ) -> Option<()> {
        let label = phrase.label();
        let is_of = matches!(self.pending.link, Some(Link::In | Link::Of | Link::For));
        match (phrase.number.clone(), self.subject()) {
            (Some((Comparison::Equal, number)), _) if is_span(phrase, cursor) => {
                self.take_value(ShownValue::text(&format!("{number} {label}")), phrase, cursor)
            }
            (Some(amount), _) if self.is_measure(&label, cursor) => {
                self.take_measure(things, amount, phrase, cursor)
            }
            (Some((_, number)), _) if self.is_quoted_count(phrase, cursor) => {
                let bearer =
                    self.topic_mut().filter(|it| matches!(it.subject, TopicSubject::Figure(_)));
                bearer.into_iter().for_each(Topic::retire);
                self.ignored.extend(cursor.units.first().map(|it| it.tokens().clone()));
                self.open(TopicSubject::Text(ShownValue::text(&format!("{number} {label}"))));
                Some(())
            }
            (Some(_), _) => self.open_items(things, phrase, cursor),
            _ if self.is_complement(phrase, cursor) => {
                let is_only = std::mem::take(&mut self.pending.is_only) || phrase.is_only;
                match phrase.place {
                    Some(place) => self.comment(Comment::Ranks(place)),
                    None if is_only => self.comment(Comment::Only(None)),
                    // "Among the pros" is a part of the page, and no word for its items.
                    None => (!cursor.glossary.has_part(&label, &[Kind::Section])).then_some(()),
                }
            }
            _ if self.is_field(phrase, cursor) => self.take_label(&label, phrase, cursor),
            (_, Some(TopicSubject::Item(_)))
                if self.pending.is_denied && (!cursor.is_first() || self.was_detail) =>
            {
                None
            }
            // "No points" is a figure of 0.
            _ if phrase.opens_with(Cue::No)
                && phrase.kind.is_none()
                && cursor.glossary.is_figure(&label) =>
            {
                self.pending.is_denied = false;
                self.open(TopicSubject::Figure(labelled(&label, cursor.glossary)));
                self.comment(Comment::Shows(ShownValue::amount(exactly(0))))
            }
            // "The location on both cards".
            (_, Some(TopicSubject::Figure(figure))) if is_of && !self.topic()?.has_value() => {
                self.pending.field = name_of(figure).map(str::to_owned);
                self.topic_mut()?.retire();
                self.mention(TopicSubject::Items(things));
                self.pending.is_each = true;
                Some(())
            }
            _ => self.open_items(things, phrase, cursor),
        }
    }

    /// "The post says 3 comments" is about those words, and not about the comments.
    fn is_quoted_count(&self, phrase: &Phrase, cursor: &Cursor<'_>) -> bool {
        let has_bearer = self.topic().is_some_and(|it| {
            matches!(it.subject, TopicSubject::Figure(_))
                && it.remarks.is_empty()
                && it.clause == self.clause
        });
        let is_exact = phrase.number.as_ref().is_some_and(|it| it.0 == Comparison::Equal);
        let is_plain = is_exact && phrase.kind.is_none() && phrase.name.is_none();
        (has_bearer || self.pending.verb == Some(Cue::Reads))
            && is_plain
            && !cursor.follows("stays remains stay remain")
            && cursor.is_last()
            && cursor
                .units
                .first()
                .and_then(Unit::phrase)
                .is_some_and(|it| it.name.is_none() && !it.has_amount())
            && cursor.glossary.follows_number(&phrase.label())
    }

    /// "X is the first card", "X is the only one".
    fn is_complement(&self, phrase: &Phrase, cursor: &Cursor<'_>) -> bool {
        let is_singled_out = phrase.place.is_some() || phrase.is_only || self.pending.is_only;
        let is_class = !phrase.is_plural && self.pending.verb == Some(Cue::Is);
        let is_note = cursor.is_first() && phrase.place.is_some() && !phrase.has_head();
        self.is_on_item()
            && (!cursor.is_first() || is_note)
            && (is_singled_out || is_class || self.pending.link.is_some())
    }

    /// "With the tags a, b and c".
    fn is_field(&self, phrase: &Phrase, cursor: &Cursor<'_>) -> bool {
        let is_noun = phrase.kind.is_none() && phrase.name.is_none();
        let is_picked = phrase.opens_with(Cue::Every) || phrase.is_only || self.pending.is_only;
        let is_value = |it: &Phrase| {
            it.number.is_some() && it.words.is_empty()
                || self.is_on_item()
                || cursor.phrase(1).is_some()
        };
        is_noun
            && !is_picked
            && phrase.place.is_none()
            && cursor.value_after().is_some_and(is_value)
    }

    /// Whether so many things are what an item has: "the loft has 3 bedrooms".
    fn is_measure(&self, label: &str, cursor: &Cursor<'_>) -> bool {
        let is_joined = !cursor.is_first()
            || self.is_on_items()
            || cursor.after != Break::Full
                && (cursor.glossary.is_detail(label)
                    || self.topic().is_some_and(|it| it.has(|it| matches!(it, Comment::Only(_)))));
        self.takes_details() && is_joined && !cursor.has_verb_after()
    }

    fn take_measure(
        &mut self,
        things: Thing,
        amount: Amount,
        phrase: &Phrase,
        cursor: &Cursor<'_>,
    ) -> Option<()> {
        let label = phrase.label();
        if cursor.glossary.knows(&label) || self.is_on_items() {
            self.take_value(ShownValue::amount(amount).in_field(&label), phrase, cursor)
        } else {
            self.comment(Comment::Holds(things, amount))
        }
    }

    fn open_items(&mut self, things: Thing, phrase: &Phrase, cursor: &Cursor<'_>) -> Option<()> {
        let is_only = std::mem::take(&mut self.pending.is_only) || phrase.is_only;
        let (is_denied, is_counted) = (self.pending.is_denied, phrase.number.is_some());
        let are_the_same = !is_counted && !phrase.opens_with(Cue::No) && phrase.place.is_none();
        let place = self.many.filter(|_| are_the_same).and_then(|it| self.all[it].place.clone());
        // "None of the cards is sold" denies what follows, of each.
        let has_predicate = cursor.has_verb_after() && cursor.ahead().len() > 1;
        let denies_each = is_denied && !is_counted && has_predicate && phrase.place.is_none();
        let is_claimed = is_counted || is_denied && !denies_each;
        let subject = TopicSubject::Items(things);
        let at = if is_claimed { self.open(subject) } else { self.mention(subject) };
        self.all[at].place = self.place.clone().or(place);
        // "From six results to one".
        self.all[at].is_past = is_counted
            && self.pending.link == Some(Link::From)
            && matches!(self.pending.verb, Some(Cue::Moves(_)));
        self.list.clear();
        self.pending.is_each = matches!(phrase.opener, Some(Cue::Every | Cue::Both))
            || denies_each
            || !is_claimed && phrase.is_plural;
        if let Some(owner) = phrase.owner.as_ref().filter(|_| !is_denied) {
            let value = ShownValue::of(owner);
            self.comment(if is_only { Comment::Each(value) } else { Comment::Shows(value) })?;
        }
        let two = phrase.opens_with(Cue::Both).then(|| exactly(2));
        let one = (is_only && !phrase.is_plural).then(|| exactly(1));
        match (phrase.number.clone().or(two).or(one), phrase.place) {
            (Some(amount), None) => self.comment(Comment::Count(amount)),
            (None, Some(place)) => self.comment(Comment::Ranks(place)),
            (Some(_), Some(_)) => None,
            _ if is_only => self.comment(Comment::Only(None)),
            _ => Some(()),
        }
    }
}

/// Whether a phrase is a length of time as the page writes one: "16 weeks".
fn is_span(phrase: &Phrase, cursor: &Cursor<'_>) -> bool {
    phrase.words.len() == 1
        && has(SPANS, &phrase.head())
        && cursor.glossary.follows_number(&phrase.head())
}
