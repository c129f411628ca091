//! What a phrase is in its place in a clause.

use loop_formula::{Kind, Pick};

use super::cursor::Cursor;
use super::{PendingWords, Topics};
use crate::ticket::cues::{Break, Cue, FIELDS, LEAVING, Link, PEOPLE, TAKING};
use crate::ticket::phrases::Phrase;
use crate::ticket::things::{PhraseMeaning, ShownValue, any_item, meant, named};
use crate::ticket::topic::{Comment, TopicSubject};
use crate::words::has;

impl Topics {
    pub(super) fn take_phrase(&mut self, phrase: &Phrase, cursor: &mut Cursor<'_>) -> Option<()> {
        if phrase.extreme.is_some() {
            self.take_extreme(phrase, cursor)
        } else if phrase.is_other {
            self.take_others(phrase, cursor)
        } else if is_part_of_next(phrase, cursor) {
            self.pending.some.clone_from(&phrase.number);
            cursor.at += 1;
            Some(())
        } else if self.is_share(phrase, cursor) {
            self.take_share(phrase, cursor)
        } else if is_of_each(phrase, cursor) {
            self.take_pronoun(phrase.opener?, cursor)?;
            let value = ShownValue::of(phrase.name.as_ref()?);
            self.comment(if self.is_on_item() {
                Comment::Shows(value)
            } else {
                Comment::Each(value)
            })
        } else if self.is_recipient(phrase, cursor) {
            self.take_recipient(phrase, cursor);
            Some(())
        } else if self.shares_noun(phrase, cursor) {
            self.take_noun(
                &Phrase { words: Vec::new(), is_plural: false, ..phrase.clone() },
                cursor,
            )
        } else {
            self.take_noun(phrase, cursor)
        }
    }

    fn take_recipient(&mut self, phrase: &Phrase, cursor: &mut Cursor<'_>) {
        self.ignored.push(phrase.tokens.clone());
        if cursor.follows(TAKING) && cursor.is_next(Link::To) {
            (self.focus, self.pending.verb) = (Vec::new(), Some(Cue::Arrives));
            cursor.at += 1;
        }
    }

    /// A phrase that stands for something on the page.
    fn take_noun(&mut self, phrase: &Phrase, cursor: &mut Cursor<'_>) -> Option<()> {
        let holds = self.is_holder(phrase);
        let meant = self.locate(phrase, cursor, meant(phrase, cursor.glossary));
        match self.pending.link {
            Some(link @ (Link::Above | Link::Below)) => return self.take_neighbour(phrase, link),
            Some(Link::Instead) => return self.take_replaced(phrase),
            Some(Link::About) => return None,
            // "… with Lamp at the top" is about Lamp.
            Some(Link::With) if phrase.name.is_some() && cursor.has_rank_after() => {
                self.place = self.topic().and_then(|it| it.place.clone()).or(self.place.take());
                (self.focus, self.pending) = (Vec::new(), PendingWords::default());
            }
            _ if self.pending.verb == Some(Cue::Replaces) => return self.take_replaced(phrase),
            _ => {}
        }
        self.pending.is_denied |= phrase.opens_with(Cue::No);
        let is_subject = cursor.is_subject();
        let heads_note = cursor.after == Break::Full && self.pending.verb.is_none();
        if is_subject || cursor.is_first() && heads_note && !cursor.is_alone() {
            self.take_subject(phrase, cursor);
        }
        match meant {
            PhraseMeaning::Unknown => return None,
            PhraseMeaning::Control(_) | PhraseMeaning::Place(_) if phrase.is_only => return None,
            _ if cursor.follows(LEAVING) && cursor.units.first()?.cue() == Some(Cue::Person) => {
                return None;
            }
            PhraseMeaning::Scene(name) => self.take_scene(name, phrase, holds),
            PhraseMeaning::Path(path) => _ = self.open(TopicSubject::Path(path)),
            PhraseMeaning::Bearer => self.take_bearer(phrase, is_subject),
            PhraseMeaning::Place(place) => self.take_place(place, holds)?,
            // A message that is a field's or an item's cannot be tied to it.
            PhraseMeaning::Message(_) if self.awaits_object() || self.is_items_object(cursor) => {
                return None;
            }
            PhraseMeaning::Message(message) => {
                self.place = None;
                self.open(TopicSubject::Message(message));
            }
            PhraseMeaning::Control(control) => self.take_control(control, phrase, cursor)?,
            PhraseMeaning::Item(thing) => self.take_item(thing, phrase, cursor)?,
            PhraseMeaning::Items(things) => self.take_items(things, phrase, cursor)?,
            PhraseMeaning::Label(words) => self.take_label(&words, phrase, cursor)?,
            PhraseMeaning::Value(value) => self.take_value(value, phrase, cursor)?,
        }
        for state in phrase.state.into_iter().chain(self.pending.effect.take()) {
            self.take_cue(state, &phrase.tokens, cursor)?;
        }
        let is_joined = matches!(cursor.after, Break::And | Break::Comma | Break::Full);
        if is_subject && cursor.is_plural() && is_joined {
            self.share_verb();
        }
        Some(())
    }

    /// "The Cook and Waiter roles": the noun is that of each name.
    fn shares_noun(&self, phrase: &Phrase, cursor: &Cursor<'_>) -> bool {
        let is_bare = phrase.opener.is_none() && !phrase.has_amount() && phrase.kind.is_none();
        let is_named = phrase.name.is_some() && phrase.is_plural && phrase.words.len() == 1;
        is_bare
            && is_named
            && cursor.is_alone()
            && cursor.after == Break::And
            && !self.list.is_empty()
            && cursor.glossary.knows(&phrase.head())
    }

    /// Whether a figure or a control is said to have what comes next.
    fn awaits_object(&self) -> bool {
        let is_bare = self.topic().is_some_and(|it| it.remarks.is_empty() && !it.is_setting);
        self.is_on_holder() && is_bare && self.pending.verb == Some(Cue::Has)
    }

    /// Whether the item in hand is said to have what comes next.
    fn is_items_object(&self, cursor: &Cursor<'_>) -> bool {
        self.is_on_item()
            && !cursor.is_first()
            && self.pending.link.is_none()
            && matches!(self.pending.verb, Some(Cue::Has | Cue::Still))
            && self.topic().is_some_and(|it| it.clause == self.clause)
    }

    /// "… shows the shopper a total".
    fn is_recipient(&self, phrase: &Phrase, cursor: &Cursor<'_>) -> bool {
        phrase.name.is_none()
            && phrase.kind.is_none()
            && phrase.number.is_none()
            && has(PEOPLE, &phrase.head())
            && (phrase.opens_with(Cue::The)
                || cursor.follows("gives shows offers") && cursor.phrase(1).is_some())
            && !cursor.is_subject()
            && self.pending.link.is_none()
            && (cursor.value_after().is_some_and(|it| it.opener.is_some() || it.has_amount())
                || cursor.cue(1) == Some(Cue::Told)
                || cursor.is_next(Link::To))
    }

    /// "Three of them", "two tasks, one in progress".
    fn is_share(&self, phrase: &Phrase, cursor: &Cursor<'_>) -> bool {
        let is_number = phrase.is_counted() && phrase.kind.is_none() && phrase.name.is_none();
        let is_told = if phrase.words.is_empty() {
            !cursor.is_alone()
        } else {
            !phrase.is_plural && cursor.glossary.names(&phrase.label(), &[Kind::Cell])
        };
        let is_of_them = phrase.words.is_empty() && cursor.cue(1) == Some(Cue::They);
        is_number && (is_of_them || cursor.is_first() && self.is_on_items() && is_told)
    }

    fn take_share(&mut self, phrase: &Phrase, cursor: &Cursor<'_>) -> Option<()> {
        self.pending.some.clone_from(&phrase.number);
        if cursor.cue(1) == Some(Cue::They) {
            return Some(());
        }
        (self.focus, self.pending.is_marked) = (vec![self.many?], true);
        if phrase.words.is_empty() {
            return Some(());
        }
        self.comment(Comment::Some(ShownValue::text(&phrase.label()), phrase.number.clone()?))
    }

    /// "No other pets are there" closes the list of those that are.
    fn take_others(&mut self, phrase: &Phrase, cursor: &mut Cursor<'_>) -> Option<()> {
        self.ignored.push(phrase.tokens.clone());
        // "The other two are Active".
        if phrase.is_counted() && cursor.is_first() && phrase.is_plural {
            self.mention(TopicSubject::Items(any_item()));
            self.pending.some.clone_from(&phrase.number);
            return cursor.value_after()?.names(&[Kind::Cell]).then_some(());
        }
        let is_there = |it| matches!(it, Cue::Is | Cue::Has | Cue::Still);
        let is_all = phrase.opens_with(Cue::No) && cursor.past(is_there).is_none();
        let last =
            self.one.filter(|_| is_all && phrase.name.is_none() && !self.pending.is_denied)?;
        let is_listed = |at: &usize| self.all[*at].is_listed;
        let first = (0..=last).rev().find(|it| !is_listed(it))?;
        self.all[first].add(Comment::Only(None));
        cursor.at = cursor.units.len();
        Some(())
    }

    /// "Lamp is the cheapest", "Lamp has the highest rating".
    fn take_extreme(&mut self, phrase: &Phrase, cursor: &Cursor<'_>) -> Option<()> {
        let (how, implied) = phrase.extreme?;
        let label = phrase.label();
        let is_field = has(FIELDS, &label) || cursor.glossary.names(&label, &[Kind::Column]);
        let field = implied.or(is_field.then_some(&label))?;
        let is_plain = phrase.name.is_none() && !phrase.has_amount() && phrase.words.len() <= 2;
        (is_plain && self.is_on_item() && !cursor.is_subject()).then_some(())?;
        self.comment(Comment::Extreme(field.to_owned(), how))
    }

    fn take_bearer(&mut self, phrase: &Phrase, is_subject: bool) {
        self.ignored.push(phrase.tokens.clone());
        let is_own = self.pending.link.is_none() && !self.is_on_item();
        if is_own || is_subject && !phrase.opens_with(Cue::Its) {
            self.mention(TopicSubject::Figure(named(Pick::The, Some("count"), false, None)));
        }
    }

    /// A clause with a subject of its own is about that, unless it is a part of the last item.
    fn take_subject(&mut self, phrase: &Phrase, cursor: &Cursor<'_>) {
        let is_column = phrase.names(&[Kind::Column])
            && (phrase.kind == Some(Kind::Column) || has(FIELDS, &phrase.head()));
        let is_field = phrase.name.is_none()
            && phrase.kind.is_none_or(|it| it == Kind::Badge)
            && phrase.owner.is_none()
            && !phrase.is_plural
            && !cursor.glossary.has_part(&phrase.label(), &[Kind::Label])
            && self.recent_item(2).is_some()
            || is_column && cursor.named_after().is_none();
        if phrase.opens_with(Cue::Its) {
            self.focus = self.one.map_or_else(|| self.focus.clone(), |it| vec![it]);
        } else if cursor.has_verb_after() && !is_field {
            self.focus.clear();
        }
    }
}

/// "Two of my orders are …".
fn is_part_of_next(phrase: &Phrase, cursor: &Cursor<'_>) -> bool {
    let is_all = |it: &Phrase| it.is_plural && it.opener.is_some() && !it.has_amount();
    let is_number = phrase.is_counted() && !phrase.has_head() && cursor.is_subject();
    is_number && cursor.is_next(Link::Of) && cursor.phrase(2).is_some_and(is_all)
}

/// "A and B, both Beginner", as against "both A and B".
fn is_of_each(phrase: &Phrase, cursor: &Cursor<'_>) -> bool {
    let is_name = phrase.name.is_some() && phrase.words.is_empty() && phrase.kind.is_none();
    let is_all = matches!(phrase.opener, Some(Cue::Both | Cue::Every));
    is_name && is_all && cursor.is_alone() && !cursor.is_ended_by("and")
}
