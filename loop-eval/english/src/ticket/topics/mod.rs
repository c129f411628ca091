//! Reads clauses into topics. A phrase comments on the topic before it if it can, and otherwise
//! opens one.
//!
//! Each `take_…` returns nothing where the words cannot be kept, and so refuses its clause.

mod clause;
mod cues;
mod cursor;
mod item;
mod items;
mod labels;
mod lists;
mod phrase;
mod places;
mod values;

use std::ops::Range;

use loop_formula::number::Quantity;
use loop_formula::{Kind, Thing};

use self::cursor::Cursor;
use super::clauses::TicketClause;
use super::cues::{Break, Cue, Link};
use super::glossary::Glossary;
use super::marks::Name;
use super::phrases::{self, Phrase, Unit};
use super::things::{Amount, described};
use super::topic::{Comment, Remark, Topic, TopicSubject};
use crate::token::Token;

/// What has been said in a clause, and waits for the phrase that it is about.
#[derive(Default, Clone)]
struct PendingWords {
    link: Option<Link>,
    is_denied: bool,
    verb: Option<Cue>,
    is_marked: bool,
    is_only: bool,
    is_each: bool,
    field: Option<String>,
    /// How many of the last items are meant: "three of them".
    some: Option<Amount>,
    /// What a verb does to its object: "closes the dialog".
    effect: Option<Cue>,
}

/// How a clause was taken.
pub(super) enum ClauseUptake {
    /// With the tokens that say nothing which is judged.
    Read(Vec<Range<usize>>),
    /// As a summary, which is not judged at all.
    SetAside,
    Lost,
}

/// Topics are known by their places in `all`, which only grows within a sentence.
#[derive(Default, Clone)]
pub(super) struct Topics {
    pub(super) all: Vec<Topic>,
    /// The topics that the next comment is on: several after "A and B are".
    focus: Vec<usize>,
    /// Where the things that come next are.
    place: Option<Thing>,
    /// The topics of a list that is being read.
    list: Vec<usize>,
    /// The last item, and the last items, for "it" and "them".
    one: Option<usize>,
    many: Option<usize>,
    pending: PendingWords,
    /// How the last phrase was taken, so that one after a comma can be taken the same way.
    last: PendingWords,
    /// Whether that was as a detail of an item.
    was_detail: bool,
    /// Whether the sentence says that the names in it are in order.
    is_ordered: bool,
    /// By how much the last figure moved.
    change: Option<Quantity>,
    /// The last clause that said "only".
    only_clause: usize,
    /// Whether the clause is one phrase, and goes on no list of objects.
    is_verbless: bool,
    clause: usize,
    ignored: Vec<Range<usize>>,
}

impl Topics {
    /// Reads a sentence. Of the ones before, only what "it" and "them" stand for is kept.
    pub(super) fn read(
        &mut self,
        clauses: &[TicketClause],
        tokens: &[Token],
        glossary: &Glossary,
    ) -> Vec<ClauseUptake> {
        let mut all = Vec::new();
        let mut keep = |at: Option<usize>| {
            let mut topic = Topic { clause: 0, is_past: false, ..self.all.get(at?)?.clone() };
            topic.retire();
            all.push(topic);
            Some(all.len() - 1)
        };
        let (one, many) = (keep(self.one), keep(self.many));
        *self = Self { all, one, many, ..Self::default() };
        let mut outcomes = Vec::new();
        for (at, clause) in clauses.iter().enumerate() {
            let units = units(clause, tokens, glossary);
            let (after, end) = (clause.after, clause.tokens.end);
            let mut cursor = Cursor { units: &units, at: 0, after, tokens, end, glossary };
            let lost = clauses.get(at.wrapping_sub(1));
            let lost = lost.filter(|_| matches!(outcomes.last(), Some(ClauseUptake::Lost)));
            self.clause = at;
            self.all.iter_mut().for_each(|it| it.is_past |= clause.is_later);
            let is_free = lost.is_none_or(|it| stands_alone(&cursor, it));
            outcomes.push(self.try_clause(clause, &mut cursor, is_free));
        }
        outcomes
    }

    fn try_clause(
        &mut self,
        clause: &TicketClause,
        cursor: &mut Cursor<'_>,
        is_free: bool,
    ) -> ClauseUptake {
        let (before, mut sure) = (self.clone(), None);
        let is_readable = is_free && !clause.is_doubtful;
        if is_readable && self.take_clause(cursor, &mut sure).is_some() {
            return ClauseUptake::Read(std::mem::take(&mut self.ignored));
        }
        // Words that are not understood can only add to what a clause has affirmed so far.
        let is_summary = clause.is_summary && !clause.is_doubtful;
        *self = sure.filter(|_| !is_summary && !clause.has(Cue::may_deny)).unwrap_or(before);
        self.abandon(clause.after != Break::Full);
        if is_summary { ClauseUptake::SetAside } else { ClauseUptake::Lost }
    }

    /// Takes back what words that are not understood could have changed.
    fn abandon(&mut self, goes_on: bool) {
        for topic in &mut self.all {
            let is_own = topic.clause == self.clause;
            // A bare name before them may be their subject, or a part of a list that they end.
            topic.is_setting |= goes_on && topic.clause + 1 == self.clause && topic.is_verbless;
            if is_own && matches!(topic.subject, TopicSubject::Items(_)) {
                topic.retire();
            }
            topic.remarks.retain(|it| match it.comment {
                Comment::Only(_) => !goes_on && !is_own,
                Comment::Count(_) | Comment::Each(_) | Comment::Ranks(_) => !is_own,
                _ => true,
            });
        }
        (self.focus, self.list, self.ignored) = (Vec::new(), Vec::new(), Vec::new());
        (self.place, self.one, self.last) = (None, None, PendingWords::default());
    }

    fn topic(&self) -> Option<&Topic> {
        self.all.get(*self.focus.last()?)
    }

    fn topic_mut(&mut self) -> Option<&mut Topic> {
        self.all.get_mut(*self.focus.last()?)
    }

    fn subject(&self) -> Option<&TopicSubject> {
        self.topic().map(|it| &it.subject)
    }

    fn is_on_item(&self) -> bool {
        matches!(self.subject(), Some(TopicSubject::Item(_)))
    }

    fn is_on_items(&self) -> bool {
        matches!(self.subject(), Some(TopicSubject::Items(_)))
    }

    /// Whether the topic has one value: a figure or a control.
    fn is_on_holder(&self) -> bool {
        matches!(self.subject(), Some(TopicSubject::Figure(_) | TopicSubject::Control(_)))
    }

    /// Whether the subject of this clause is something on the page.
    fn is_on_thing(&self) -> bool {
        self.topic().is_some_and(|it| {
            let is_thing = matches!(
                it.subject,
                TopicSubject::Item(_) | TopicSubject::Items(_) | TopicSubject::Figure(_)
            );
            is_thing && it.clause == self.clause
        })
    }

    fn is_on_message(&self) -> bool {
        matches!(self.subject(), Some(TopicSubject::Message(_)))
    }

    /// Whether a detail that comes next is an item's, or that of each of some.
    fn takes_details(&self) -> bool {
        self.is_on_item() || self.is_on_items() && self.pending.is_each
    }

    /// The last item, if it was named at most so many clauses ago.
    fn recent_item(&self, clauses: usize) -> Option<usize> {
        self.one.filter(|it| self.all[*it].clause + clauses >= self.clause)
    }

    fn is_arriving(&self) -> bool {
        self.pending.verb == Some(Cue::Arrives) && self.pending.link.is_none()
    }

    fn comment(&mut self, comment: Comment) -> Option<()> {
        // What is said of some must not be taken for all.
        (self.pending.some.is_none() || matches!(comment, Comment::Some(..))).then_some(())?;
        let is_denied = std::mem::take(&mut self.pending.is_denied);
        if matches!(comment, Comment::Only(_)) {
            self.only_clause = self.clause;
        }
        for at in &self.focus {
            self.all[*at].remarks.push(Remark { comment: comment.clone(), is_denied });
        }
        self.focus.first().map(|_| ())
    }

    /// Opens a topic, which is claimed to be there.
    fn open(&mut self, subject: TopicSubject) -> usize {
        let at = self.mention(subject);
        self.all[at].is_setting = false;
        self.all[at].is_denied = std::mem::take(&mut self.pending.is_denied);
        at
    }

    /// Opens a topic of which nothing is claimed yet.
    fn mention(&mut self, subject: TopicSubject) -> usize {
        let at = self.all.len();
        match subject {
            TopicSubject::Item(_) => self.one = Some(at),
            TopicSubject::Items(_) => self.many = Some(at),
            _ => {}
        }
        self.all.push(Topic {
            subject,
            place: self.place.clone(),
            remarks: Vec::new(),
            is_setting: true,
            is_denied: false,
            is_listed: false,
            is_verbless: self.is_verbless,
            is_past: false,
            is_still_so: false,
            clause: self.clause,
        });
        (self.focus, self.was_detail) = (vec![at], false);
        at
    }
}

fn units(clause: &TicketClause, tokens: &[Token], glossary: &Glossary) -> Vec<Unit> {
    let with_title = |unit: Unit| {
        let titled = unit.phrase().and_then(|it| described(it, glossary));
        titled.map_or(unit, |it| Unit::Phrase(Box::new(it)))
    };
    let mut units: Vec<Unit> =
        phrases::of(&clause.marks, tokens).into_iter().map(with_title).collect();
    // "The post about the lost cat" is the one with that title.
    let about = |run: &[Unit]| {
        let [Unit::Phrase(noun), Unit::Cue(Cue::Link(Link::About), _), Unit::Phrase(title)] = run
        else {
            return None;
        };
        let is_noun = noun.name.is_none() && !noun.has_amount() && noun.opens_with(Cue::The);
        let title = title.name.clone().filter(|it| it.is(Kind::Item) && title.words.is_empty());
        Some(Phrase { name: Some(title.filter(|_| is_noun)?), ..(**noun).clone() })
    };
    if let Some((at, phrase)) =
        units.windows(3).enumerate().find_map(|(at, it)| Some((at, about(it)?)))
    {
        units.splice(at..at + 3, [Unit::Phrase(Box::new(phrase))]);
    }
    units
}

/// Whether a clause can be read though the one before it was not. What has no subject of its own
/// may belong to that.
fn stands_alone(cursor: &Cursor<'_>, lost: &TicketClause) -> bool {
    let is_hedged = lost.has(|it| it.may_deny() || matches!(it, Cue::Told | Cue::Offers));
    let is_named = cursor.phrase(0).is_some_and(|it| {
        let is_own = |it: &Name| it.is_quoted || it.is(Kind::Item) || it.kinds.is_empty();
        it.number.is_some() && it.is_plural || it.name.as_ref().is_some_and(is_own)
    });
    let has_subject = cursor.phrase(0).is_some() || cursor.cue(0) == Some(Cue::Person);
    let is_apart = matches!(cursor.after, Break::Full | Break::Colon | Break::Comma);
    is_named && (!is_hedged || cursor.after == Break::Colon)
        || has_subject && cursor.has_verb_after() && is_apart
}
