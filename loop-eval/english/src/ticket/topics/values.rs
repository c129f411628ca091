//! Texts and numbers, and what each is the value of.

use loop_formula::{Description, Kind, Pattern, Pick, Thing, Trend};

use super::cursor::Cursor;
use super::{PendingWords, Topics};
use crate::ticket::cues::{Break, Cue, FIELDS, Link, SUMMING, TITLED};
use crate::ticket::marks::Name;
use crate::ticket::phrases::{Phrase, Unit};
use crate::ticket::things::{ShownValue, control, figure, item, labelled, name_of, the, titled};
use crate::ticket::topic::{Comment, Topic, TopicSubject};
use crate::words::has;

/// What has a value beside it or in it.
const LABELS: &[Kind] = &[Kind::Label, Kind::Field, Kind::Dropdown, Kind::Slider];
/// What may have a count beside it.
const TITLES: &[Kind] = &[Kind::Section, Kind::Tab, Kind::Button, Kind::Heading];

/// What a name is, where it is no value.
enum NameRole {
    /// The field of the item in hand that the next value is in.
    Field,
    /// The field that the last value was in.
    Column,
    Control,
    Figure,
    Item,
    Unclear,
}

impl Topics {
    pub(super) fn take_value(
        &mut self,
        mut value: ShownValue,
        phrase: &Phrase,
        cursor: &Cursor<'_>,
    ) -> Option<()> {
        let field = self.pending.field.take();
        let name = value.name.as_ref().filter(|_| field.is_none() && !self.pending.is_marked);
        if let Some(name) = name
            && let Some(role) = self.role(name, cursor)
        {
            return self.take_name(name, role, phrase, cursor);
        }
        // A note may go on from an item to the page: `Lamp first, "Saved"`.
        let is_foreign = |it: &Name| {
            it.is_outside_items()
                && !it.is(Kind::Option)
                && !(self.was_detail && it.is(Kind::Message))
        };
        let is_own = cursor.is_subject() || cursor.is_first() && name.is_some_and(is_foreign);
        value.field = value.field.or(field);
        let is_joined = !cursor.is_first() || cursor.after == Break::Colon;
        match self.subject() {
            _ if is_own => {}
            Some(TopicSubject::Item(_)) => return self.take_detail(value, phrase, cursor),
            Some(TopicSubject::Items(_)) => return self.take_of_items(value, phrase, cursor),
            Some(TopicSubject::Figure(_) | TopicSubject::Control(_))
                if self.awaits(&value, cursor) =>
            {
                return self.take_reading(value, cursor);
            }
            Some(TopicSubject::Message(_)) if is_joined && self.pending.link != Some(Link::In) => {
                return self.comment(Comment::Shows(value));
            }
            Some(TopicSubject::Scene(_) | TopicSubject::Place(_)) if cursor.follows(TITLED) => {
                self.open(TopicSubject::Control(the(Kind::Heading)));
                return self.comment(Comment::Shows(value));
            }
            Some(TopicSubject::Text(_))
                if self.pending.link == Some(Link::In) && name.is_some() =>
            {
                return self.take_place(titled(&value.name?.text, Kind::Section), true);
            }
            // One text cannot be said to be another.
            Some(TopicSubject::Text(_)) if cursor.at > 1 && cursor.follows("reads says is") => {
                return None;
            }
            // "The Active tile shows 4".
            Some(TopicSubject::Place(place))
                if value.is_bare_number() && value.field.is_none() && !cursor.is_first() =>
            {
                let figure = figure(name_of(place)?);
                self.place = None;
                self.open(TopicSubject::Figure(figure));
                return self.take_reading(value, cursor);
            }
            _ => {}
        }
        self.take_text(value, phrase, cursor)
    }

    fn role(&self, name: &Name, cursor: &Cursor<'_>) -> Option<NameRole> {
        let (link, is_first) = (self.pending.link, cursor.is_first());
        let has_value = cursor.value_after().is_some();
        let moves = matches!(cursor.cue(1), Some(Cue::Moves(_) | Cue::Same));
        let state = cursor.past(|it| matches!(it, Cue::Is | Cue::Still | Cue::Not));
        let has_state =
            matches!(state.and_then(Unit::cue), Some(Cue::State(..) | Cue::Empty | Cue::Filled));
        let is_field = name.is(Kind::Column)
            || cursor.phrase(1).is_some() && has(FIELDS, &name.text.to_lowercase())
            || name.is_any(LABELS) && !(is_first && name.is(Kind::Label));
        let is_opening = is_first
            || link == Some(Link::With)
            || matches!(
                self.subject(),
                None | Some(TopicSubject::Scene(_) | TopicSubject::Place(_))
            );
        let is_column = name.is(Kind::Column) && !name.is(Kind::Cell);
        let is_figure = name.is_any(LABELS) && (has_value || moves)
            || name.is_any(TITLES) && (cursor.has_amount_after() || moves)
            || is_column && cursor.named_after().is_some();
        let may_be_title = name.is(Kind::Cell) || name.kinds.is_empty() && !name.is_quoted;
        let is_title = is_first && (cursor.has_verb_after() || !self.is_on_item()) && may_be_title
            || self.focus.is_empty() && name.is(Kind::Cell);
        let holds_text = link == Some(Link::In)
            && name.is(Kind::Field)
            && self.subject().and_then(TopicSubject::title).is_some();
        let follows_value = self.was_detail && matches!(link, Some(Link::For | Link::In));
        if self.is_spelling_out(name, cursor) {
            // What is only ever a link is likely to be in a menu, and not among the items.
            Some(if name.is_any(&[Kind::Button, Kind::Link]) {
                NameRole::Unclear
            } else {
                NameRole::Item
            })
        } else if self.is_on_item() && is_column && follows_value {
            Some(NameRole::Column)
        } else if self.is_on_item() && has_value && is_field {
            Some(NameRole::Field)
        } else if holds_text || has_state && (is_first || !self.is_on_item()) {
            Some(NameRole::Control)
        } else if is_opening && is_figure {
            Some(NameRole::Figure)
        } else {
            (is_title && !cursor.is_last()).then_some(NameRole::Item)
        }
    }

    /// Whether a name is the next of those that were counted: "3 results: A, B, C".
    fn is_spelling_out(&self, name: &Name, cursor: &Cursor<'_>) -> bool {
        let Some(many) = self.many else { return false };
        let named = &self.all[many + 1..];
        let is_bare_item =
            |it: &Topic| matches!(it.subject, TopicSubject::Item(_)) && !it.has_value();
        let has_room =
            |it: &Comment| matches!(it, Comment::Count((_, all)) if all.value > named.len() as f64);
        // "New card: Lamp".
        let is_announced = named.is_empty() && self.all[many].is_setting && name.is(Kind::Cell);
        let is_title = !name.text.contains(char::is_numeric) && !name.is(Kind::Toast);
        cursor.is_alone()
            && is_title
            && (self.all[many].has(has_room) || is_announced)
            && named.iter().all(is_bare_item)
            && (!named.is_empty() || cursor.after == Break::Colon && !name.is_quoted)
            && cursor.after != Break::Full
    }

    fn take_name(
        &mut self,
        name: &Name,
        role: NameRole,
        phrase: &Phrase,
        cursor: &Cursor<'_>,
    ) -> Option<()> {
        match role {
            NameRole::Field => self.pending.field = Some(name.text.clone()),
            NameRole::Unclear => return None,
            NameRole::Column => self.take_column(name)?,
            NameRole::Control => {
                let text =
                    Thing::new(Pick::The, Description::Text(Pattern::Literal(name.text.clone())));
                self.take_control(control(name).unwrap_or(text), phrase, cursor)?;
            }
            NameRole::Figure => _ = self.open(TopicSubject::Figure(figure(&name.text))),
            NameRole::Item => {
                // With no topic in hand it cannot come back here as a value.
                self.focus.clear();
                self.take_item(item(&name.text), phrase, cursor)?;
            }
        }
        Some(())
    }

    /// Whether a value is the one that something changes from.
    fn is_earlier(&self, value: &ShownValue, cursor: &Cursor<'_>) -> bool {
        let PendingWords { link, verb, .. } = self.pending;
        link == Some(Link::From) && matches!(verb, Some(Cue::Moves(_)))
            || link.is_none() && value.number().is_some() && cursor.is_next(Link::To)
    }

    /// A value of the item in hand.
    fn take_detail(
        &mut self,
        mut value: ShownValue,
        phrase: &Phrase,
        cursor: &Cursor<'_>,
    ) -> Option<()> {
        self.was_detail = true;
        // "3 / 40 seats" is what the item has under that label.
        if !phrase.share.is_empty() && phrase.words.len() == 1 && value.field.is_none() {
            let label = phrase.label();
            value.field =
                cursor.glossary.has_part(&label, &[Kind::Column, Kind::Label]).then_some(label);
        }
        if self.is_earlier(&value, cursor) {
            return self.comment(Comment::Was(value));
        }
        let PendingWords { link, is_denied, is_marked, .. } = self.pending;
        // "Leads by 10" is no value that it shows.
        (link != Some(Link::By) || value.number().is_none()).then_some(())?;
        let is_adjunct = cursor.is_first() || link.is_some_and(|it| it != Link::As);
        let is_seen_in_items = value.name.as_ref().is_none_or(|it| {
            it.kinds.is_empty() || cursor.glossary.has_part(&it.text, &[Kind::Cell])
        });
        value.is_adrift = is_adjunct
            && !is_marked
            && value.field.is_none()
            && (!is_seen_in_items || value.is_common() && link.is_none_or(|it| it == Link::From));
        let is_only = std::mem::take(&mut self.pending.is_only) || phrase.is_only;
        // "Only A is sold", "A is the only one still pending".
        let last = self.topic()?.remarks.last().filter(|it| !it.is_denied);
        let is_sole = last.is_some_and(|it| matches!(it.comment, Comment::Only(None)))
            && self.only_clause == self.clause
            && !is_denied
            && link != Some(Link::With);
        if is_sole || is_only && phrase.number.is_none() {
            let own = *self.focus.last()?;
            let first = self.list.first().copied().filter(|_| self.list.contains(&own));
            for at in self.focus.iter().chain(&first) {
                self.all[*at].remarks.retain(|it| !matches!(it.comment, Comment::Only(_)));
            }
            self.all[first.unwrap_or(own)].add(Comment::Only(Some(value.clone())));
        }
        self.comment_on_value(value)
    }

    /// A value that follows some items.
    fn take_of_items(
        &mut self,
        value: ShownValue,
        phrase: &Phrase,
        cursor: &Cursor<'_>,
    ) -> Option<()> {
        let PendingWords { link, is_marked, is_each, .. } = self.pending;
        let is_count = value.is_bare_number() && value.field.is_none();
        let is_outside =
            value.field.is_none() && value.name.as_ref().is_some_and(Name::is_outside_items);
        let topic = self.topic().filter(|_| !cursor.follows(SUMMING))?;
        if let Some(name) = value.name.as_ref().filter(|_| link.is_some_and(Link::picks)) {
            return self.take_item(item(&name.text), phrase, cursor);
        } else if is_count && topic.is_past && link == Some(Link::To) {
            self.open(topic.subject.clone());
            return self.comment(Comment::Count(phrase.number.clone()?));
        } else if !is_each && (is_outside || cursor.is_first()) && !is_count {
            // What no item has is about the page: `the table has no rows and says "No data"`.
            // "7 left this week" says which are counted.
            let narrows = !cursor.is_first()
                && link.is_none()
                && topic.clause == self.clause
                && topic.has(|it| matches!(it, Comment::Count(_)));
            (!narrows && link.is_none_or(|it| it == Link::With)).then_some(())?;
            return self.take_text(value, phrase, cursor);
        }
        self.was_detail = true;
        self.comment(match self.pending.some.clone() {
            Some(amount) => Comment::Some(value, amount),
            None if is_each => Comment::Each(value),
            // A count is narrowed by what its items show, and by no other words.
            None if is_count && !is_marked => return None,
            None => Comment::Shows(value),
        })
    }

    /// Whether the figure or the control in hand is what has a value.
    fn awaits(&self, value: &ShownValue, cursor: &Cursor<'_>) -> bool {
        let Some(topic) = self.topic() else { return false };
        let is_done = topic.has_value() && topic.clause < self.clause;
        // "20, not 16", "20, up from 16".
        let is_contrast = self.pending.is_denied || self.pending.link == Some(Link::From);
        let is_bearer = topic.is_setting && topic.remarks.is_empty();
        (!cursor.is_first() || cursor.after == Break::Colon)
            && (!is_done || is_contrast)
            && (!is_bearer || value.is_common() && value.field.is_none())
    }

    /// The value of the figure or the control in hand.
    fn take_reading(&mut self, value: ShownValue, cursor: &Cursor<'_>) -> Option<()> {
        let PendingWords { link, verb, .. } = self.pending;
        let goes_on = cursor.is_next(Link::To) || matches!(cursor.cue(1), Some(Cue::Moves(_)));
        let is_earlier = match link {
            Some(Link::From) => goes_on || self.topic().is_some_and(Topic::has_value),
            link => link.is_none() && goes_on && value.number().is_some(),
        };
        match (link, verb, value.number()) {
            (
                Some(Link::By) | None,
                Some(Cue::Moves(trend @ (Trend::Up | Trend::Down))),
                Some(by),
            ) if !is_earlier => {
                self.change = Some(by.clone());
                return self.comment(Comment::Moves(trend, self.change.clone()));
            }
            _ if is_earlier => return self.comment(Comment::Was(value)),
            (Some(Link::To), Some(Cue::Moves(trend @ (Trend::Up | Trend::Down))), _) => {
                self.comment(Comment::Moves(trend, None))?;
            }
            _ => {}
        }
        self.comment_on_value(value)
    }

    /// Says that the topic shows a value, and that it has changed if it is said to change to that.
    fn comment_on_value(&mut self, value: ShownValue) -> Option<()> {
        let PendingWords { link, verb, is_denied, .. } = self.pending;
        let has_past = self.topic()?.has(|it| matches!(it, Comment::Was(_)));
        let is_change = link == Some(Link::To) && verb == Some(Cue::Moves(Trend::Any));
        self.comment(Comment::Shows(value.clone()))?;
        if is_change && !is_denied && !has_past {
            self.comment(Comment::Became(value))?;
        }
        Some(())
    }

    /// A value that is of nothing but the page, or of the place in hand.
    fn take_text(&mut self, value: ShownValue, phrase: &Phrase, cursor: &Cursor<'_>) -> Option<()> {
        let label = value.field.as_ref().filter(|it| cursor.glossary.knows(it));
        if let Some(label) = label.filter(|_| value.is_bare_number()) {
            self.open(TopicSubject::Figure(labelled(label, cursor.glossary)));
            return self.comment(Comment::Shows(value));
        } else if value.is_common() {
            return None;
        }
        self.open(TopicSubject::Text(value.clone()));
        if self.is_earlier(&value, cursor) {
            self.comment(Comment::Was(value))?;
            self.focus.clear();
            return Some(());
        }
        self.join_list(cursor);
        let is_only = std::mem::take(&mut self.pending.is_only) || phrase.is_only;
        if is_only { self.comment(Comment::Only(None)) } else { Some(()) }
    }
}
