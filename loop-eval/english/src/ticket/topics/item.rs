//! One item that is named.

use loop_formula::{Kind, Ordinal, Pick, Thing, Trend};

use super::cursor::Cursor;
use super::{PendingWords, Topics};
use crate::ticket::cues::{Break, Cue, FIELDS, Link, UNLABELLED};
use crate::ticket::marks::Name;
use crate::ticket::phrases::Phrase;
use crate::ticket::things::{ShownValue, figure, inside, item, named};
use crate::ticket::topic::{Comment, TopicSubject};
use crate::words::has;

impl Topics {
    pub(super) fn take_item(
        &mut self,
        thing: Thing,
        phrase: &Phrase,
        cursor: &Cursor<'_>,
    ) -> Option<()> {
        let name = phrase.name.as_ref().or(phrase.owner.as_ref())?;
        let link = self.pending.link;
        if let Some(field) = own_field(phrase, cursor).filter(|_| thing.within.is_none()) {
            self.mention(TopicSubject::Item(thing.clone()));
            self.open(TopicSubject::Figure(inside(
                named(Pick::The, Some(&field), false, None),
                &thing,
            )));
            return Some(());
        } else if link.is_none()
            && (cursor.is_first() || self.focus.is_empty())
            && is_tile(phrase, cursor)
        {
            self.open(TopicSubject::Figure(figure(&name.text)));
            return Some(());
        }
        match (self.subject(), link) {
            (
                Some(TopicSubject::Figure(part) | TopicSubject::Control(part)),
                Some(Link::In | Link::Of | Link::For),
            ) if part.within.is_none() => self.take_owner(thing),
            _ if self.is_other_title(name, cursor) => None,
            _ if self.is_value(cursor) => self.take_value(ShownValue::of(name), phrase, cursor),
            _ => self.open_item(thing, phrase, cursor),
        }
    }

    /// "The role on the Stripe card", "the switch of the Lamp".
    fn take_owner(&mut self, item: Thing) -> Option<()> {
        if let TopicSubject::Figure(part) | TopicSubject::Control(part) =
            &mut self.topic_mut()?.subject
        {
            part.within = Some(Box::new(item.clone()));
        }
        let focus = self.focus.clone();
        self.mention(TopicSubject::Item(item));
        self.focus = focus;
        Some(())
    }

    /// "Lamp is above Desk".
    pub(super) fn take_neighbour(&mut self, phrase: &Phrase, link: Link) -> Option<()> {
        let (focus, one) = (self.focus.clone(), self.one);
        let own = focus.last().copied().filter(|_| !self.pending.is_denied)?;
        self.all[own].subject.title()?;
        let other = self.mention(TopicSubject::Item(item(&phrase.name.as_ref()?.text)));
        self.all[other].place = self.all[own].place.clone();
        let (first, second) = if link == Link::Above { (own, other) } else { (other, own) };
        self.follow(first, second);
        (self.focus, self.one) = (focus, one);
        Some(())
    }

    /// "… in place of Desk".
    pub(super) fn take_replaced(&mut self, phrase: &Phrase) -> Option<()> {
        let (focus, one) = (self.focus.clone(), self.one);
        let name = phrase.name.as_ref().filter(|_| !self.pending.is_denied)?;
        self.topic()?.subject.title()?;
        self.open(if name.is(Kind::Item) {
            TopicSubject::Item(item(&name.text))
        } else {
            TopicSubject::Text(ShownValue::of(name))
        });
        self.comment(Comment::Gone)?;
        self.focus.splice(..0, focus);
        (self.one, self.pending.verb) = (one, Some(Cue::Has));
        Some(())
    }

    /// Whether an item is said to have another, which no item shows: "Lamp joins Desk".
    fn is_other_title(&self, name: &Name, cursor: &Cursor<'_>) -> bool {
        let PendingWords { link, verb, is_marked, ref field, .. } = self.pending;
        let is_object = !cursor.is_first() && link.is_none() && verb != Some(Cue::Is);
        let is_title = name.is(Kind::Item) && !name.is(Kind::Cell) && !name.is_quoted;
        self.is_on_item() && is_object && is_title && field.is_none() && !is_marked
    }

    /// Whether a title is here what the topic shows.
    fn is_value(&self, cursor: &Cursor<'_>) -> bool {
        use Link::*;
        let PendingWords { link, verb, is_marked, is_each, ref field, .. } = self.pending;
        let (Some(topic), is_object) = (self.topic(), !cursor.is_first()) else { return false };
        // "The exhibits are A and B" says which they are.
        let is_spelt_out = verb == Some(Cue::Is) && link.is_none() && cursor.is_ended_by(", and");
        match topic.subject {
            _ if link.is_some_and(Link::picks) => false,
            TopicSubject::Item(_) => is_object || field.is_some(),
            TopicSubject::Control(_) => is_object,
            TopicSubject::Figure(_) | TopicSubject::Message(_) => {
                is_object && link != Some(By) && !topic.is_setting
            }
            TopicSubject::Items(_) => {
                let is_linked = matches!(link, Some(For | By | With | From | In | Of));
                is_object && (is_marked || is_linked || is_each && !is_spelt_out)
            }
            TopicSubject::Scene(_) => is_marked,
            TopicSubject::Path(_) | TopicSubject::Place(_) | TopicSubject::Text(_) => false,
        }
    }

    fn open_item(&mut self, thing: Thing, phrase: &Phrase, cursor: &Cursor<'_>) -> Option<()> {
        let items = self.focus.last().copied().filter(|_| self.is_on_items());
        let is_one_of_them = !cursor.has_verb_after() || cursor.after == Break::Comma;
        let listed = self.list.last().copied().filter(|_| cursor.is_alone());
        let place_of = |at: Option<usize>| self.all[at?].place.clone();
        let place = place_of(items.filter(|_| is_one_of_them));
        let place = place.or(self.place.clone()).or(place_of(listed));
        let at = self.open(TopicSubject::Item(thing));
        self.all[at].place = place;
        // "The first card is X" says of X what was said of that card.
        if let Some(told) =
            items.filter(|it| self.all[*it].has(|it| matches!(it, Comment::Ranks(_))))
        {
            self.all[at].remarks = std::mem::take(&mut self.all[told].remarks);
            self.all[told].retire();
        }
        self.join_list(cursor);
        let rank = match self.pending.link {
            Some(Link::Starting) => Some(Ordinal::Nth(1)),
            Some(Link::Ending) => Some(Ordinal::Last),
            _ => phrase.place,
        };
        rank.into_iter().for_each(|it| self.all[at].add(Comment::Ranks(it)));
        if std::mem::take(&mut self.pending.is_only) || phrase.is_only {
            self.comment(Comment::Only(None))?;
        }
        if let (Some(_), Some(owner)) = (&phrase.name, &phrase.owner) {
            self.comment(Comment::Shows(ShownValue::of(owner)))?;
        }
        Some(())
    }
}

/// A tile is an item of its row, and is spoken of as a figure.
fn is_tile(phrase: &Phrase, cursor: &Cursor<'_>) -> bool {
    let moves = matches!(cursor.cue(1), Some(Cue::Moves(Trend::Up | Trend::Down) | Cue::Same));
    let has_number =
        cursor.value_after().is_some_and(|it| it.name.is_none() && it.number.is_some());
    phrase.names(&[Kind::Label]) && phrase.kind.is_none() && (moves || has_number)
}

/// The field in "the Desk Lamp brightness is 75%".
fn own_field(phrase: &Phrase, cursor: &Cursor<'_>) -> Option<String> {
    let value = cursor.value_after().filter(|_| cursor.is_first() && phrase.name.is_some())?;
    let words = phrase.words.iter().map(String::as_str).filter(|it| !has(UNLABELLED, it));
    let field = words.collect::<Vec<_>>().join(" ");
    let is_number = value.name.as_ref().is_none_or(|it| it.text.contains(char::is_numeric));
    (has(FIELDS, &field) || is_number && cursor.glossary.has_part(&field, &[Kind::Column]))
        .then_some(field)
}
