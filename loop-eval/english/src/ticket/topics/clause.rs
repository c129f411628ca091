//! How a clause follows on from the one before, and what is left when it ends.

use loop_formula::inflect::singular;

use super::cursor::Cursor;
use super::{PendingWords, Topics};
use crate::ticket::cues::{Break, Cue, KEEPING, Link};
use crate::ticket::phrases::Unit;
use crate::ticket::things::kind_of;
use crate::ticket::topic::{Comment, TopicSubject};
use crate::words::has;
use loop_formula::Kind;

impl Topics {
    /// Takes a clause. `sure` is how things stood before the last of its adjuncts.
    pub(super) fn take_clause(
        &mut self,
        cursor: &mut Cursor<'_>,
        sure: &mut Option<Self>,
    ) -> Option<()> {
        let is_fragment = is_fragment(cursor);
        if self.last.verb == Some(Cue::Offers) && cursor.phrase(0).is_some() && is_fragment {
            let from = cursor.units.first()?.tokens().start;
            return self.take_offer(from, cursor);
        }
        self.carry_over(cursor, is_fragment)?;
        self.refocus(cursor, is_fragment);
        while let Some(unit) = cursor.units.get(cursor.at) {
            if matches!(unit.cue(), Some(Cue::Link(_))) && self.is_settled() {
                *sure = Some(self.clone());
            }
            match unit {
                Unit::Cue(cue, tokens) => self.take_cue(*cue, tokens, cursor)?,
                Unit::Phrase(phrase) => {
                    let pending = self.pending.clone();
                    self.take_phrase(phrase, cursor)?;
                    self.last = PendingWords {
                        is_denied: pending.is_denied || phrase.opens_with(Cue::No),
                        verb: self.pending.verb,
                        is_each: self.pending.is_each && self.is_on_items() || self.focus.len() > 1,
                        ..pending
                    };
                    (self.pending.link, self.pending.is_marked) = (None, false);
                }
            }
            cursor.at += 1;
        }
        self.end_clause(cursor, is_fragment)
    }

    /// Whether the clause so far is a whole statement.
    fn is_settled(&self) -> bool {
        matches!(self.pending.verb, Some(Cue::Has | Cue::Is | Cue::Reads | Cue::Still))
            && self.pending.field.is_none()
            && self.pending.link.is_none()
    }

    /// A fragment is taken as the phrase before it was.
    fn carry_over(&mut self, cursor: &Cursor<'_>, is_fragment: bool) -> Option<()> {
        let (last, after) = (&self.last, cursor.after);
        let is_negative = cursor.phrase(0).is_some_and(|it| it.opens_with(Cue::No));
        // "No open orders, one closed" affirms the second.
        let is_counted = cursor.phrase(0).is_some_and(|it| it.is_counted() && it.has_head());
        let shares_denial = after != Break::Full
            && (!is_counted || after == Break::Or)
            && (after != Break::Comma || last.verb.is_some());
        self.pending = if is_fragment && !is_negative {
            PendingWords {
                link: None,
                is_denied: last.is_denied && shares_denial,
                field: last.field.clone().filter(|it| singular(it).is_some()),
                is_only: false,
                ..last.clone()
            }
        } else {
            // "… and is marked easy" is said of each, as what came before was.
            PendingWords {
                is_each: last.is_each && cursor.cue(0).is_some(),
                ..PendingWords::default()
            }
        };
        let is_object = last.verb.is_some() && after != Break::Full && !self.is_verbless;
        self.is_verbless = cursor.is_alone() && !is_object;
        if after == Break::Colon {
            self.pending.verb = Some(Cue::Has);
        }
        (after != Break::Or || self.pending.is_denied).then_some(())
    }

    /// Settles what a clause is about, and where, before its first word.
    fn refocus(&mut self, cursor: &Cursor<'_>, is_fragment: bool) {
        let own_place = self.topic().and_then(|it| it.place.clone());
        match (cursor.after, own_place) {
            (Break::Where, Some(place)) => self.place = Some(place),
            (Break::Which, Some(place)) if self.last.link == Some(Link::In) => {
                self.place = None;
                self.mention(TopicSubject::Place(place.clone()));
                self.place = Some(place);
            }
            (Break::Full | Break::And | Break::Comma, _)
                if !self.keeps_place(cursor, is_fragment) =>
            {
                self.place = None;
            }
            _ => {}
        }
        if cursor.after == Break::Full && !is_fragment {
            self.list.clear();
            if matches!(cursor.cue(0), Some(Cue::Link(Link::In) | Cue::Arrives)) {
                self.focus.clear();
            }
        }
        // "… and sees Ada" is said of a person, and not of what they were told.
        if self.is_on_message() && cursor.is_at("see sees find finds get gets") {
            self.focus.clear();
        }
        // "Still second in the list."
        if self.clause == 0 && cursor.cue(0) == Some(Cue::Still) {
            self.focus.extend(self.one);
        }
        // "… and is sold" is said of the item, and not of its button.
        let is_on_part =
            matches!(self.subject(), Some(TopicSubject::Control(_) | TopicSubject::Text(_)));
        if cursor.cue(0).is_some() && cursor.after != Break::Which && is_on_part {
            self.focus = self.recent_item(1).map_or_else(|| self.focus.clone(), |it| vec![it]);
        }
    }

    fn keeps_place(&self, cursor: &Cursor<'_>, is_fragment: bool) -> bool {
        let Some(last) = self.all.last() else { return false };
        // "In the sidebar, …".
        let was_opening = last.is_setting
            && last.remarks.is_empty()
            && last.clause + 1 == self.clause
            && self.last.link.is_some();
        let has_subject =
            !is_fragment && (cursor.phrase(0).is_some() || cursor.cue(0) == Some(Cue::Person));
        let is_holding =
            self.last.verb.is_some() || !matches!(last.subject, TopicSubject::Place(_));
        was_opening || !has_subject && is_holding
    }

    /// "The name is kept", "the form keeps the name".
    fn keeps_field(&self, cursor: &Cursor<'_>) -> bool {
        let is_bare_field = self.topic().is_some_and(|it| {
            let is_field =
                matches!(&it.subject, TopicSubject::Control(it) if kind_of(it) == Some(Kind::Field));
            is_field && it.remarks.is_empty()
        });
        let is_kept = cursor.units.iter().any(|it| has(KEEPING, cursor.word(it)));
        is_bare_field && (is_kept || cursor.is_alone() && self.pending.verb == Some(Cue::Still))
    }

    /// Takes what still waits for a phrase.
    fn end_clause(&mut self, cursor: &Cursor<'_>, is_fragment: bool) -> Option<()> {
        let PendingWords { is_denied, verb, is_only, link, .. } = self.pending;
        let last = cursor.units.last().and_then(Unit::cue);
        let ends_in_verb = last.is_some_and(|it| {
            it.is_verb() || matches!(it, Cue::Not | Cue::They | Cue::It | Cue::Only)
        });
        let was_detailed = self.topic().is_some_and(|it| it.has_value() && it.clause < self.clause);
        match verb {
            // "All columns but Done".
            None if cursor.is_ended_by("but") && self.pending.is_each => return None,
            _ if self.pending.field.is_some() && !is_fragment => return None,
            Some(Cue::Moves(trend)) if ends_in_verb => self.comment(Comment::Moves(trend, None))?,
            _ if link.is_some_and(|it| it != Link::In) => return None,
            _ if is_only && self.is_on_items() => {}
            _ if is_only => self.comment(Comment::Only(None))?,
            // "A is sold, B not" leaves out what is denied.
            None if is_denied && last == Some(Cue::Not) => return None,
            _ if is_denied && was_detailed => return None,
            _ if is_denied => {
                self.comment(Comment::Present)?;
                self.last.is_denied = true;
            }
            _ if self.keeps_field(cursor) => self.comment(Comment::Kept)?,
            Some(Cue::Has | Cue::Still | Cue::Is) if ends_in_verb => {
                self.focus.iter().for_each(|it| self.all[*it].is_setting = false);
            }
            _ => {}
        }
        Some(())
    }
}

/// Whether a clause is a phrase with no verb, which goes on with the clause before.
fn is_fragment(cursor: &Cursor<'_>) -> bool {
    !cursor.has_verb()
        && !matches!(cursor.after, Break::Colon | Break::Which | Break::Where)
        && cursor.phrase(0).is_some()
        && (cursor.is_alone() || matches!(cursor.cue(1), Some(Cue::Link(_) | Cue::Marked)))
}
