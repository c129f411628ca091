//! Words with no name or kind in them: most label a value, and some are one.

use loop_formula::{Kind, Pattern, Pick, State};

use super::cursor::Cursor;
use super::{PendingWords, Topics};
use crate::ticket::cues::{
    BEARERS, Break, COUNTERS, Cue, FIELDS, FORMS, Link, PEOPLE, TAGS, USUAL_LABELS,
};
use crate::ticket::glossary::{Glossary, HOLDERS, LABELS};
use crate::ticket::marks::Name;
use crate::ticket::phrases::Phrase;
use crate::ticket::things::{ShownValue, control, item, kind_of, labelled, named, the};
use crate::ticket::topic::{Comment, TopicSubject};
use crate::words::has;

/// Some words, with what follows them.
struct Label<'a> {
    words: &'a str,
    phrase: &'a Phrase,
    cursor: &'a Cursor<'a>,
    glossary: &'a Glossary,
    /// The phrase that they may be the label of.
    value: Option<&'a Phrase>,
}

impl Topics {
    pub(super) fn take_label(
        &mut self,
        words: &str,
        phrase: &Phrase,
        cursor: &Cursor<'_>,
    ) -> Option<()> {
        let PendingWords { link, verb, is_marked, .. } = self.pending;
        let is_awaited = is_marked || self.pending.field.is_some();
        let is_object =
            !cursor.is_first() && verb.is_some() && link.is_none() && phrase.opener.is_none();
        let is_joined = cursor.phrase(1).is_some() || cursor.is_next(Link::Of);
        let value = cursor.value_after().filter(|_| is_joined || !is_awaited && !is_object);
        let label = Label { words, phrase, cursor, glossary: cursor.glossary, value };
        let is_known_object = is_object && label.glossary.knows(words) && self.topic().is_some();
        let is_value =
            label.stands_alone() && (is_awaited || is_known_object || label.is_shown(words));
        if let Some(owner) = &phrase.owner {
            // "Ada's booking" is an item, and "Ada's phone number is 5" a field of it.
            self.open(TopicSubject::Item(item(&owner.text)));
            self.join_list(cursor);
            self.pending.field =
                (value.is_some() && has(FIELDS, &phrase.head())).then(|| words.to_owned());
        } else if link == Some(Link::As) && phrase.opener.is_some() && value.is_none() {
            // "As the assignee" names the field of the value before it.
            (self.was_detail || matches!(self.subject(), Some(TopicSubject::Text(_))))
                .then_some(())?;
            self.ignored.push(phrase.tokens.clone());
        } else if let Some(state) = self.state_word(words, cursor) {
            return self.comment(state);
        } else if has(TAGS, words) && cursor.phrase(1).is_some() {
            // "Badge Sold".
            self.ignored.push(phrase.tokens.clone());
        } else if label.is_input() && !self.takes_details() {
            let field = named(Pick::The, Some(words), false, Some(Kind::Field));
            self.place = None;
            return self.take_control(field, phrase, cursor);
        } else if let Some(value) = label.with_its_value() {
            return self.take_value(value, phrase, cursor);
        } else if value.is_some() && self.takes_details() && !label.is_figure() {
            self.pending.field = Some(label.field()?);
        } else if is_value {
            return self.take_value(ShownValue::text(words), phrase, cursor);
        } else if let Some(value) = label.any_value().filter(|_| self.takes_details()) {
            return self.take_value(value, phrase, cursor);
        } else if let Some(text) = self.text_with_field(&label) {
            self.topic_mut()?.subject = TopicSubject::Item(item(&text));
            self.pending.field = Some(words.to_owned());
        } else if label.introduces_name() {
            self.ignored.push(phrase.tokens.clone());
            (self.focus, self.pending.field) = (Vec::new(), None);
        } else if let Some(one) = self.one.filter(|_| label.refers_back()) {
            self.focus = vec![one];
        } else {
            return self.take_figure(&label);
        }
        Some(())
    }

    /// The text in `"Nice post", author Ada`, which is an item since it has a field.
    fn text_with_field(&self, label: &Label<'_>) -> Option<String> {
        let TopicSubject::Text(ShownValue { name: Some(name), .. }) = self.subject()? else {
            return None;
        };
        let is_note = label.cursor.after == Break::Comma && label.phrase.opener.is_none();
        let is_field = has(PEOPLE, label.words) || label.introduces_name();
        (is_note && label.cursor.phrase(1).is_some() && is_field).then(|| name.text.clone())
    }

    /// "The switch is off", "the tab is active".
    fn state_word(&self, word: &str, cursor: &Cursor<'_>) -> Option<Comment> {
        let (TopicSubject::Control(thing) | TopicSubject::Place(thing)) = self.subject()? else {
            return None;
        };
        match (kind_of(thing).filter(|_| cursor.is_last())?, word) {
            (Kind::Checkbox, "off") => Some(Comment::State(State::Checked, false)),
            (Kind::Tab, "active") => Some(Comment::State(State::Selected, true)),
            _ => None,
        }
    }

    fn take_figure(&mut self, label: &Label<'_>) -> Option<()> {
        let Label { words, phrase, cursor, glossary, value } = *label;
        let has_name = cursor.named_after().is_some();
        let is_meant = glossary.knows(words) || value.is_some() || has_name || label.is_counter();
        (is_meant && !cursor.is_last()).then_some(())?;
        if words == "title" && !glossary.has_part(words, LABELS) {
            return self.take_control(the(Kind::Heading), phrase, cursor);
        } else if label.is_unlabelled() && !has_name && !phrase.opens_with(Cue::Its) {
            if value.is_some_and(|it| label.speaks_for_itself(it)) {
                self.ignored.push(phrase.tokens.clone());
                self.focus.clear();
                return Some(());
            }
            let is_usual = label.is_counter() || has(FIELDS, &phrase.head());
            (is_usual || glossary.follows_number(words)).then_some(())?;
        }
        self.open(TopicSubject::Figure(labelled(words, glossary)));
        self.join_list(cursor);
        Some(())
    }

    /// "1 for Free" is in the column of that name.
    pub(super) fn take_column(&mut self, name: &Name) -> Option<()> {
        let Comment::Shows(value) = &mut self.topic_mut()?.remarks.last_mut()?.comment else {
            return None;
        };
        value.field.is_none().then(|| value.field = Some(name.text.clone()))
    }
}

impl Label<'_> {
    /// Whether items or options read so.
    fn is_shown(&self, text: &str) -> bool {
        self.glossary.names(text, &[Kind::Cell, Kind::Option])
    }

    fn stands_alone(&self) -> bool {
        self.value.is_none() && self.phrase.opener.is_none() && !self.cursor.is_subject()
    }

    /// Whether it is a field of a form, and no value is given for it.
    fn is_input(&self) -> bool {
        let is_state =
            |it| matches!(it, Cue::Is | Cue::Still | Cue::Not | Cue::Empty | Cue::Filled);
        self.glossary.has_part(self.words, &[Kind::Field])
            && self.cursor.past(is_state).is_none()
            && !self.is_shown(self.words)
    }

    fn is_counter(&self) -> bool {
        has(COUNTERS, &self.phrase.head()) && !self.glossary.is_detail(self.words)
    }

    /// Whether it is the page's own, and no field of an item.
    fn is_figure(&self) -> bool {
        let is_label = self.glossary.names(self.words, &[Kind::Label])
            && !self.glossary.names(self.words, &[Kind::Column, Kind::Field, Kind::Dropdown]);
        self.cursor.is_first()
            && !self.phrase.opens_with(Cue::Its)
            && (is_label || self.is_counter())
    }

    /// Its words as the name of a field. A bare word that the page does not have may be a verb.
    fn field(&self) -> Option<String> {
        let is_noun = self.phrase.opener.is_some()
            || has(FIELDS, &self.phrase.head())
            || self.glossary.knows(self.words)
            || self.words.len() <= 3;
        is_noun.then(|| self.words.to_owned())
    }

    /// "Status paused", "high priority": one word names the field, and the other is its value.
    fn with_its_value(&self) -> Option<ShownValue> {
        let is_pair =
            self.value.is_none() && self.phrase.name.is_none() && !self.is_shown(self.words);
        let (a, b) = self.words.split_once(' ').filter(|_| is_pair)?;
        let is_field = |it: &str| has(FIELDS, it) || self.glossary.names(it, LABELS);
        let is_note = self.phrase.opener.is_none() && !b.contains(' ') && !has(FIELDS, b);
        let (field, text) = match (has(FIELDS, a), has(FIELDS, b)) {
            (true, _) if self.is_shown(b) || is_note => (a, b),
            (_, true) if self.is_shown(a) || self.glossary.is_detail(self.words) => (b, a),
            _ if self.is_shown(b) && is_field(a) => (a, b),
            _ if self.is_shown(a) && !self.is_shown(b) => (b, a),
            _ => return None,
        };
        Some(ShownValue::text(text).in_field(field))
    }

    /// "An email address", "a breakfast": a value of that form, or the word as items have it.
    fn any_value(&self) -> Option<ShownValue> {
        let is_indefinite = matches!(self.phrase.opener, Some(Cue::A | Cue::No) | None);
        let is_object = self.cursor.is_last() && is_indefinite;
        let form = FORMS.iter().find(|it| it.1.split('|').any(|it| it == self.words));
        let by_form = form.map(|it| ShownValue::any_of(vec![Pattern::Form(it.0)]));
        let is_word = self.glossary.names(self.words, &[Kind::Cell, Kind::Column]);
        by_form.or_else(|| is_word.then(|| ShownValue::text(self.words))).filter(|_| is_object)
    }

    /// `The comment "Hi"`, "a review by Ada": the noun only says what the next name is.
    fn introduces_name(&self) -> bool {
        let cursor = self.cursor;
        let Some(name) = self.value.or(cursor.named_after()).and_then(|it| it.name.as_ref()) else {
            return false;
        };
        let is_said = |by: usize| {
            matches!(cursor.cue(by), Some(Cue::Is | Cue::Reads | Cue::Still | Cue::Moves(_)))
        };
        // "The role on the Stripe card reads …".
        let is_field_of_it = (cursor.is_next(Link::Of) || cursor.is_next(Link::In))
            && (is_said(3) || matches!(cursor.cue(3), Some(Cue::Same | Cue::Has)));
        let is_label = self.glossary.names(self.words, LABELS)
            || has(USUAL_LABELS, self.words)
            || self.is_counter();
        let is_title = name.is(Kind::Item) || name.is_quoted || name.kinds.is_empty();
        !is_label
            && !is_field_of_it
            && !is_said(1)
            && (is_title || self.value.is_none() && name.is(Kind::Cell))
    }

    /// "The order" is the item that was just named.
    fn refers_back(&self) -> bool {
        self.phrase.opens_with(Cue::The)
            && self.phrase.words.len() == 1
            && !self.glossary.has_part(self.words, &[Kind::Label])
            && !self.glossary.names(self.words, &[Kind::Field])
            && self.cursor.named_after().is_none()
            && self.value.is_none_or(|it| it.number.is_none())
    }

    fn is_unlabelled(&self) -> bool {
        let telling: Vec<&str> = self.words.split(' ').filter(|it| !has(BEARERS, it)).collect();
        !telling.is_empty()
            && self.glossary.label_like(self.words).is_none()
            && !self.glossary.has_part(&telling.join(" "), HOLDERS)
    }

    /// Whether a value needs no label to be found: "the venue is Elm Street Library".
    fn speaks_for_itself(&self, value: &Phrase) -> bool {
        let is_rare = |it: &Name| it.text.len() > 6 || it.kinds.is_empty() || it.is(Kind::Message);
        let number = value.number.as_ref().map(|it| &it.1);
        value.name.as_ref().is_some_and(|it| control(it).is_none() && is_rare(it))
            || !value.share.is_empty()
            || number
                .is_some_and(|it| it.unit == Some('%') || it.value >= 100.0 && self.is_counter())
    }
}
