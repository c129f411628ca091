//! What each cue does to the topic in hand.

use std::ops::Range;

use loop_formula::{Kind, Named, Ordinal, Pick, State, Trend};

use super::cursor::Cursor;
use super::{PendingWords, Topics};
use crate::ticket::cues::{Cue, LEAVING, Link};
use crate::ticket::phrases::implied_field;
use crate::ticket::things::{ShownValue, any_item, exactly, named};
use crate::ticket::topic::{Comment, TopicSubject};
use crate::words::has;

impl Topics {
    pub(super) fn take_cue(
        &mut self,
        cue: Cue,
        tokens: &Range<usize>,
        cursor: &mut Cursor<'_>,
    ) -> Option<()> {
        let has_name_after = cursor.value_after().is_some_and(|it| it.name.is_some());
        match cue {
            Cue::Gone | Cue::Closes | Cue::Empty | Cue::State(..) if cursor.is_transitive() => {
                self.focus.clear();
                self.pending = PendingWords { effect: Some(cue), ..self.pending.clone() };
            }
            Cue::Link(Link::About) if self.is_on_message() => self.take_gist(tokens.end, cursor)?,
            Cue::Reads if self.is_on_message() && !has_name_after => {
                self.take_gist(tokens.end, cursor)?;
            }
            Cue::Told => self.take_telling(tokens.end, cursor)?,
            Cue::Offers => self.take_offer(tokens.end, cursor)?,
            // "The switch is on".
            Cue::Link(Link::In) if cursor.is_last() && !self.is_on_items() => {
                self.comment(Comment::State(State::Checked, true))?;
            }
            Cue::Link(link) => self.pending.link = Some(link),
            Cue::Not => {
                self.pending.is_denied ^= true;
                // "Not among them" has a verb in it.
                self.pending.verb = self.pending.verb.or((tokens.len() > 2).then_some(Cue::Is));
            }
            Cue::Lacks if !self.is_on_holder() && !cursor.has_amount_after() => {
                self.pending.is_denied ^= true;
                self.pending.verb = Some(Cue::Has);
            }
            Cue::No | Cue::Person | Cue::It | Cue::They | Cue::Every | Cue::Both => {
                self.take_pronoun(cue, cursor)?;
            }
            Cue::Only => self.pending.is_only = true,
            Cue::Marked => (self.pending.is_marked, self.pending.link) = (true, None),
            Cue::Opens | Cue::Closes => self.take_opening(cue, tokens, cursor)?,
            Cue::Gone | Cue::Replaced => self.take_departure(cue, tokens, cursor)?,
            Cue::Has if self.is_on_item() && cursor.is_transitive() && cursor.is_at(LEAVING) => {
                self.comment(Comment::Gone)?;
                (self.pending.link, self.pending.verb) = (Some(Link::In), Some(Cue::Gone));
            }
            Cue::Refused => (self.focus, self.pending.verb) = (Vec::new(), Some(Cue::Has)),
            Cue::Has | Cue::Is | Cue::Reads | Cue::Still => self.take_verb(cue, cursor),
            Cue::Arrives | Cue::Replaces | Cue::Moves(_) => self.take_verb(cue, cursor),
            Cue::ByAsMuch => {
                let Some(Cue::Moves(trend)) = self.pending.verb else { return None };
                self.comment(Comment::Moves(trend, Some(self.change.clone()?)))?;
            }
            Cue::First | Cue::Last => {
                let place = if cue == Cue::First { Ordinal::Nth(1) } else { Ordinal::Last };
                self.comment(Comment::Ranks(place))?;
                self.pending.link = Some(Link::In);
            }
            Cue::Sorted | Cue::Ordered(_) => self.take_order(cue, tokens, cursor)?,
            Cue::Same => self.comment(Comment::Same)?,
            Cue::State(state, holds) => self.comment(Comment::State(state, holds))?,
            Cue::Empty => self.comment(Comment::Empty)?,
            Cue::Filled if self.is_on_holder() => {
                self.pending.is_denied ^= true;
                self.comment(Comment::Empty)?;
            }
            // "Ada is still typed in" names no field.
            Cue::Filled => return None,
            Cue::Times(n) => self.comment(Comment::Count(exactly(n)))?,
            Cue::EmptyState => {
                let notices = Some(cursor.glossary.empty_notices()).filter(|it| !it.is_empty())?;
                self.open(TopicSubject::Text(ShownValue::texts(&notices)));
            }
            Cue::Unasked => {
                (self.place, self.pending.is_denied) = (None, true);
                self.open(TopicSubject::Place(named(Pick::Any, None, false, Some(Kind::Dialog))));
            }
            Cue::Filler => {}
            Cue::The | Cue::A | Cue::Its | Cue::Possessive | Cue::Other | Cue::Lacks => {
                return None;
            }
            Cue::Compares(_) | Cue::OrBeyond(_) | Cue::Extreme(_) => return None,
            Cue::Break(_) | Cue::Context | Cue::Foreign | Cue::Unread => return None,
        }
        Some(())
    }

    fn take_verb(&mut self, cue: Cue, cursor: &mut Cursor<'_>) {
        match (cue, self.pending.verb) {
            (Cue::Still, Some(_)) | (Cue::Moves(Trend::Any), Some(Cue::Moves(_))) => return,
            // What stays on a page is still in it.
            (Cue::Arrives, _) if self.is_on_thing() => {
                let link = if self.is_on_holder() { Link::At } else { Link::In };
                (self.pending.verb, self.pending.link) = (Some(Cue::Still), Some(link));
                return;
            }
            // "The page changes to Settings".
            (Cue::Moves(Trend::Any), _)
                if matches!(self.subject(), Some(TopicSubject::Scene(_)))
                    && cursor.is_next(Link::To) =>
            {
                cursor.at += 1;
                self.pending.verb = Some(Cue::Arrives);
            }
            _ => self.pending.verb = Some(cue),
        }
        self.pending.link = None;
    }

    pub(super) fn take_pronoun(&mut self, cue: Cue, cursor: &mut Cursor<'_>) -> Option<()> {
        let word = cursor.word(cursor.units.get(cursor.at)?);
        let link = self.pending.link.take();
        let is_object = link.is_some() || self.pending.is_denied || self.pending.verb.is_some();
        match cue {
            Cue::No if cursor.cue(1) == Some(Cue::EmptyState) => self.pending.is_denied = true,
            Cue::No => {
                cursor.at += usize::from(cursor.cue(1) == Some(Cue::They));
                self.focus = vec![self.many.filter(|_| word == "none" || word == "neither")?];
                (self.pending.is_each, self.pending.is_denied) = (true, true);
            }
            Cue::Person if cursor.is_first() => (self.focus, self.place) = (Vec::new(), None),
            // "… with Lamp in it".
            Cue::It if cursor.is_first() || cursor.has_verb_after() && link.is_some() => {
                return self.take_it(link, cursor);
            }
            Cue::Person if word.ends_with("one") || word.ends_with("body") => return None,
            Cue::It if link == Some(Link::Of) => return None,
            Cue::Person | Cue::It => {}
            _ if word == "they" && self.many.is_none() && self.list.len() < 2 => self.focus.clear(),
            _ if is_object && !cursor.is_first() => {}
            _ => {
                let is_listed = cue == Cue::Both || self.many.is_none() || self.focus.len() > 1;
                if self.list.len() > 1 && is_listed {
                    self.focus.clone_from(&self.list);
                } else if self.focus.len() <= 1 {
                    self.focus = vec![self.many?];
                }
                self.pending.is_each = true;
            }
        }
        Some(())
    }

    /// "It is sold", "the button in that row is disabled".
    fn take_it(&mut self, link: Option<Link>, cursor: &Cursor<'_>) -> Option<()> {
        if cursor.is_first() {
            self.focus = vec![self.one.or(self.focus.last().copied())?];
        } else if link == Some(Link::In) && self.is_on_holder() && !cursor.follows("under") {
            let TopicSubject::Item(item) = self.all[self.one?].subject.clone() else { return None };
            self.topic_mut()?.place = Some(item);
        }
        Some(())
    }

    /// A layer opens and closes, and an item is marked so.
    fn take_opening(&mut self, cue: Cue, tokens: &Range<usize>, cursor: &Cursor<'_>) -> Option<()> {
        let is_layer =
            matches!(self.subject(), Some(TopicSubject::Place(_) | TopicSubject::Message(_)));
        let is_scene = matches!(self.subject(), Some(TopicSubject::Scene(_)));
        match cue {
            Cue::Closes if is_layer => return self.take_departure(cue, tokens, cursor),
            Cue::Closes => return self.comment(Comment::Shows(ShownValue::text("closed"))),
            _ if is_layer || is_scene => {
                self.pending.verb = Some(Cue::Has);
                return self.comment(Comment::Present);
            }
            _ if self.is_on_item() && cursor.tokens.get(tokens.start)?.key != "opens" => {
                return self.comment(Comment::Shows(ShownValue::text("open")));
            }
            // `The "General" room opens`.
            _ if cursor.is_last() => {
                let TopicSubject::Text(ShownValue { name: Some(name), .. }) = self.subject()?
                else {
                    return None;
                };
                self.topic_mut()?.subject = TopicSubject::Scene(Some(name.text.clone()));
            }
            _ => self.pending.verb = Some(Cue::Arrives),
        }
        Some(())
    }

    fn take_departure(&mut self, cue: Cue, own: &Range<usize>, cursor: &Cursor<'_>) -> Option<()> {
        self.comment(Comment::Gone)?;
        let says_from = has("from of off", &cursor.tokens.get(own.clone())?.last()?.key);
        (self.pending.link, self.pending.verb) = (says_from.then_some(Link::In), Some(cue));
        if cue == Cue::Replaced {
            (self.focus, self.place) = (Vec::new(), None);
        }
        Some(())
    }

    /// "I am told that …".
    fn take_telling(&mut self, from: usize, cursor: &mut Cursor<'_>) -> Option<()> {
        if !self.is_on_message() {
            self.open(TopicSubject::Message(Named {
                kind: Some(Kind::Message),
                ..Named::default()
            }));
        }
        self.pending.link = None;
        let is_quoted = cursor.phrase(1).is_some_and(|it| it.is_quoted());
        if is_quoted { Some(()) } else { self.take_gist(from, cursor) }
    }

    /// The rest of a clause is what a message says.
    fn take_gist(&mut self, from: usize, cursor: &mut Cursor<'_>) -> Option<()> {
        self.comment(Comment::Shows(ShownValue::gist(cursor.take_rest(from)?)))?;
        (self.pending, self.last) = (PendingWords::default(), PendingWords::default());
        Some(())
    }

    /// The rest of a clause is what a button offers.
    pub(super) fn take_offer(&mut self, from: usize, cursor: &mut Cursor<'_>) -> Option<()> {
        let text = cursor.take_rest(from).filter(|it| cursor.glossary.offers(it))?;
        self.place = None;
        self.open(TopicSubject::Text(ShownValue::gist(text)));
        self.pending = PendingWords::default();
        self.last = PendingWords { verb: Some(Cue::Offers), ..PendingWords::default() };
        Some(())
    }

    /// "Sorted by price, highest first".
    fn take_order(&mut self, cue: Cue, own: &Range<usize>, cursor: &mut Cursor<'_>) -> Option<()> {
        let key = cursor.phrase(2).filter(|_| cursor.is_next(Link::By)).map(|it| it.label());
        cursor.at += if key.is_some() { 2 } else { 0 };
        let order = if let Cue::Ordered(order) = cue { Some(order) } else { None };
        let implied = implied_field(cursor.tokens, own).map(str::to_owned);
        if key.is_none() && order.is_none() {
            self.is_ordered = true;
            self.list.clone().windows(2).for_each(|it| self.follow(it[0], it[1]));
            return Some(());
        } else if !self.is_on_items() {
            self.mention(TopicSubject::Items(any_item()));
        }
        match self.topic_mut()?.remarks.last_mut().map(|it| &mut it.comment) {
            Some(Comment::Sorted(own, way)) => {
                (*own, *way) = (key.or(own.take()).or(implied), order.or(*way));
                Some(())
            }
            _ => self.comment(Comment::Sorted(key.or(implied), order)),
        }
    }
}
