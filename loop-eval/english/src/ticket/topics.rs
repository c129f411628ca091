//! What a sentence is about, and what it says of each. A phrase comments on the topic before it if
//! it can, and otherwise opens one.

use std::ops::Range;

use loop_formula::number::Quantity;
use loop_formula::{
    Comparison, Kind, Named, Order, Ordinal, Pattern, Pick, State, Thing, Trend, What,
};

use super::Said;
use super::clauses::{Clause, is_verb};
use super::cues::{BEARERS, Break, Cue, FIELDS, Link, PEOPLE};
use super::glossary::Glossary;
use super::marks::Name;
use super::phrases::{self, Phrase, Unit};
use super::things::{self, Meant, Value, control, item, labelled, meant, named};
use crate::token::{Token, typed};
use crate::vocabulary::Vocabulary;
use crate::words::has;

#[derive(Debug, Clone)]
pub(super) enum Subject {
    /// The page, with the name that it must have.
    Scene(Option<String>),
    Path(String),
    Place(Thing),
    Item(Thing),
    Items(Thing),
    /// A labelled value.
    Figure(Thing),
    Control(Thing),
    Message(Named),
    Text(Value),
}

#[derive(Debug, Clone)]
pub(super) enum Comment {
    Present,
    Gone,
    Shows(Value),
    /// Each of some items shows this.
    Each(Value),
    /// So many of them do.
    Some(Value, Quantity),
    Count(Comparison, Quantity),
    /// It holds so many of a thing.
    Holds(Thing, Comparison, Quantity),
    /// There is no other, or no other that shows this.
    Only(Option<Value>),
    Ranks(Ordinal),
    Before(Thing),
    State(State, bool),
    Empty,
    Was(Value),
    Moves(Trend, Option<Quantity>),
    Same,
    Sorted(Option<String>, Option<Order>),
}

#[derive(Debug, Clone)]
pub(super) struct Topic {
    pub(super) subject: Subject,
    pub(super) place: Option<Thing>,
    /// Each with whether it is denied.
    pub(super) comments: Vec<(Comment, bool)>,
    /// Whether it only says where the next thing is, unless something is said of it.
    pub(super) is_setting: bool,
    /// Whether it is denied, where nothing else is said of it.
    pub(super) is_denied: bool,
    /// Whether it goes on a list that the topic before it is in.
    pub(super) is_listed: bool,
    /// Whether its clause is nothing but its name.
    is_verbless: bool,
    pub(super) clause: usize,
}

/// What has been said in a clause, and waits for the phrase that it is about.
#[derive(Default, Clone)]
struct Pending {
    link: Option<Link>,
    is_denied: bool,
    verb: Option<Cue>,
    is_marked: bool,
    is_only: bool,
    is_each: bool,
    field: Option<String>,
    /// How many of the last items are meant: "three of them".
    some: Option<Quantity>,
}

#[derive(Default)]
pub(super) struct Topics {
    all: Vec<Topic>,
    /// The topics that the next comment is on: several after "A and B are".
    focus: Vec<usize>,
    /// Where the things that come next are.
    place: Option<Thing>,
    /// The topics of a list that is being read, and the items that it spells out.
    list: Vec<usize>,
    /// The last item, and the last items, for "it" and "them".
    one: Option<usize>,
    many: Option<usize>,
    pending: Pending,
    /// How the last phrase was taken, so that one after a comma can be taken the same way.
    last: Pending,
    was_detail: bool,
    /// Whether what is said is of each of the last items.
    is_each: bool,
    /// Whether the sentence says that the names in it are in order.
    is_ordered: bool,
    /// The last clause that said "only".
    only_clause: usize,
    /// Whether the clause is one phrase, and goes on no list of objects.
    is_verbless: bool,
    clause: usize,
    ignored: Vec<Range<usize>>,
}

/// One clause as it is being read.
struct Reading<'a> {
    units: &'a [Unit],
    at: usize,
    after: Break,
    tokens: &'a [Token],
    end: usize,
    glossary: &'a Glossary,
}

impl Reading<'_> {
    fn has_verb_after(&self) -> bool {
        let next = self.units[self.at + 1..].iter().enumerate().find(|(at, it)| match it {
            Unit::Cue(Cue::Link(_) | Cue::Not | Cue::Both | Cue::Every | Cue::Marked, _) => false,
            Unit::Phrase(_) => {
                !matches!(self.units[self.at + at], Unit::Cue(Cue::Link(_) | Cue::Marked, _))
            }
            Unit::Cue(..) => true,
        });
        matches!(next, Some((_, Unit::Cue(cue, tokens))) if is_verb(*cue) && !self.tokens[tokens.start].key.ends_with("ing"))
    }

    /// Whether the verb that follows is that of several subjects.
    fn is_plural(&self) -> bool {
        self.units[self.at + 1..].iter().find_map(|it| match it {
            Unit::Cue(Cue::Both, _) => Some(true),
            Unit::Cue(cue, tokens)
                if is_verb(*cue) || matches!(cue, Cue::State(..) | Cue::Empty) =>
            {
                Some(!self.tokens[tokens.start].key.ends_with('s'))
            }
            _ => None,
        }) == Some(true)
    }

    /// The next phrase, if nothing but a word such as "of" or "is" stands before it.
    fn value_after(&self) -> Option<&Phrase> {
        let is_between = |it: &&Unit| {
            matches!(
                it,
                Unit::Cue(
                    Cue::Link(Link::Of | Link::As | Link::At | Link::To)
                        | Cue::Is
                        | Cue::Reads
                        | Cue::Marked
                        | Cue::Still
                        | Cue::Same
                        | Cue::Has
                        | Cue::Moves(_),
                    _
                )
            )
        };
        match self.units[self.at + 1..].iter().find(|it| !is_between(it))? {
            Unit::Phrase(it) => Some(it),
            Unit::Cue(..) => None,
        }
    }
}

impl Topics {
    pub(super) fn read(
        &mut self,
        clauses: Vec<Clause>,
        tokens: &[Token],
        vocabulary: &Vocabulary,
    ) -> Vec<Said> {
        // What "it" and "them" stand for is kept, and has been said.
        self.all.iter_mut().for_each(|it| (it.comments, it.is_setting) = (Vec::new(), true));
        (self.focus, self.list, self.place, self.was_detail) =
            (Vec::new(), Vec::new(), None, false);
        self.is_ordered = false;
        let (mut said, mut is_lost) = (Vec::<Said>::new(), false);
        let (mut ignored, mut lost) = (Vec::new(), Vec::new());
        for (at, clause) in clauses.iter().enumerate() {
            let mut units = phrases::of(&clause.marks);
            for unit in &mut units {
                if let Unit::Phrase(phrase) = unit
                    && let Some(titled) = things::described(phrase, &vocabulary.glossary)
                {
                    **phrase = titled;
                }
            }
            let kept = (self.all.clone(), self.one, self.many);
            self.clause = at;
            let mut reading = Reading {
                units: &units,
                at: 0,
                after: clause.after,
                tokens,
                end: clause.tokens.end,
                glossary: &vocabulary.glossary,
            };
            // What has no subject of its own may belong to what was not understood.
            let is_hedged = at > 0
                && clauses[at - 1].marks.iter().any(|it| {
                    matches!(
                        it.cue(),
                        Some(
                            Cue::Not
                                | Cue::No
                                | Cue::Gone
                                | Cue::Told(_)
                                | Cue::Offers
                                | Cue::Link(Link::Instead)
                        )
                    )
                });
            let is_named = matches!(units.first(), Some(Unit::Phrase(it)) if it.number.is_some() && it.is_plural || it.name.as_ref().is_some_and(|it| it.is_quoted || it.is(Kind::Item) || it.kinds.is_empty()));
            let is_free = !is_lost
                || is_named && !is_hedged
                || matches!(units.first(), Some(Unit::Phrase(_) | Unit::Cue(Cue::Person, _)))
                    && reading.has_verb_after()
                    && matches!(clause.after, Break::Full | Break::Colon | Break::Comma);
            is_lost = clause.is_doubtful || !is_free || self.take_clause(&mut reading).is_none();
            lost.push(is_lost);
            ignored.push([clause.ignored.clone(), std::mem::take(&mut self.ignored)].concat());
            if is_lost {
                (self.all, self.one, self.many) = kept;
                // A bare name before it may be its subject, or a part of a list that it ends.
                let is_open = clause.after != Break::Full;
                self.all
                    .iter_mut()
                    .filter(|it| is_open && it.clause + 1 == at)
                    .for_each(|it| it.is_setting |= it.comments.is_empty());
                self.all
                    .iter_mut()
                    .filter(|_| is_open)
                    .for_each(|it| it.comments.retain(|it| !matches!(it.0, Comment::Only(_))));
                (self.focus, self.list, self.place, self.one) =
                    (Vec::new(), Vec::new(), None, None);
                said.push(Said {
                    tokens: clause.tokens.clone(),
                    formula: None,
                    ignored: Vec::new(),
                });
            }
        }
        let mut is_told = vec![false; clauses.len()];
        for (at, topic) in self.all.iter().enumerate() {
            let formulas = super::claims::of(topic, &self.all[at + 1..], vocabulary);
            let first = topic.clause.min(clauses.len() - 1);
            let last = self.all[at + 1..]
                .iter()
                .find(|it| it.clause > first)
                .map_or(clauses.len(), |it| it.clause);
            let last = (first + 1..last)
                .find(|it| {
                    said.iter()
                        .any(|said| said.formula.is_none() && said.tokens == clauses[*it].tokens)
                })
                .unwrap_or(last);
            let tokens = clauses[first].tokens.start..clauses[last - 1].tokens.end;
            for formula in formulas.map_or(vec![None], |it| it.into_iter().map(Some).collect()) {
                let own = (0..last).filter(|it| !std::mem::replace(&mut is_told[*it], true));
                let mut ignored: Vec<_> = own.flat_map(|it| ignored[it].clone()).collect();
                ignored.sort_by_key(|it| it.start);
                said.push(Said { tokens: tokens.clone(), formula, ignored });
            }
        }
        self.all.iter_mut().for_each(|it| it.clause = 0);
        for (clause, _) in clauses.iter().zip(lost).filter(|(_, is_lost)| !is_lost) {
            super::audit::account_for(clause, &mut said, tokens, &vocabulary.glossary);
        }
        said.sort_by_key(|it| it.tokens.start);
        said.dedup_by(|a, b| {
            a.formula == b.formula && (a.formula.is_some() || a.tokens == b.tokens)
        });
        said
    }

    fn subject(&self) -> Option<&Subject> {
        self.focus.last().map(|it| &self.all[*it].subject)
    }

    fn take_clause(&mut self, reading: &mut Reading<'_>) -> Option<()> {
        let is_bare =
            !reading.units.iter().any(|it| matches!(it, Unit::Cue(cue, _) if is_verb(*cue)));
        let goes_on = is_bare
            && matches!(
                reading.after,
                Break::Comma | Break::And | Break::Or | Break::Then | Break::Full
            )
            && matches!(
                reading.units,
                [Unit::Phrase(_)] | [Unit::Phrase(_), Unit::Cue(Cue::Link(_) | Cue::Marked, _), ..]
            );
        let is_negative =
            matches!(reading.units.first(), Some(Unit::Phrase(it)) if it.opener == Some(Cue::No));
        self.pending = match goes_on && !is_negative {
            true => Pending {
                link: None,
                is_denied: self.last.is_denied
                    && reading.after != Break::Full
                    && (reading.after != Break::Comma || self.last.verb.is_some()),
                field: self.last.field.clone().filter(|it| it.ends_with('s')),
                is_only: false,
                ..self.last.clone()
            },
            false => Pending::default(),
        };
        self.is_verbless = reading.units.len() == 1
            && (self.last.verb.is_none() || reading.after == Break::Full || self.is_verbless)
            || self.clause == 0 && reading.units.len() == 1;
        match reading.after {
            Break::Or if !self.pending.is_denied => return None,
            Break::Where => {
                self.place = self
                    .focus
                    .last()
                    .and_then(|it| self.all[*it].place.clone())
                    .or(self.place.take())
            }
            Break::Colon => self.pending.verb = Some(Cue::Has),
            Break::Full | Break::And | Break::Comma => {
                let is_opening = self.all.last().is_some_and(|it| {
                    it.is_setting
                        && it.comments.is_empty()
                        && it.clause + 1 == self.clause
                        && self.last.link.is_some()
                });
                let has_subject = !goes_on
                    && matches!(
                        reading.units.first(),
                        Some(Unit::Phrase(_) | Unit::Cue(Cue::Person, _))
                    );
                let is_holding = self.last.verb.is_some()
                    || self.all.last().is_some_and(|it| !matches!(it.subject, Subject::Place(_)));
                self.place = self.place.take().filter(|_| is_opening || !has_subject && is_holding);
                if reading.after == Break::Full
                    && matches!(
                        reading.units.first(),
                        Some(Unit::Cue(Cue::Link(Link::In) | Cue::Arrives, _))
                    )
                {
                    self.focus.clear();
                }
            }
            _ => {}
        }
        if reading.after == Break::Full && !goes_on {
            self.list.clear();
        }
        // "… and is marked easy" is said of the subject, and "…, which is" of what came last.
        self.pending.is_each |=
            self.is_each && matches!(reading.units.first(), Some(Unit::Cue(..)));
        if reading.after == Break::Which
            && self.last.link == Some(Link::In)
            && let Some(place) = self.focus.last().and_then(|it| self.all[*it].place.clone())
        {
            self.place = None;
            self.open(Subject::Place(place.clone()), true);
            self.place = Some(place);
        }
        if matches!(reading.units.first(), Some(Unit::Cue(..)))
            && reading.after != Break::Which
            && matches!(self.subject(), Some(Subject::Control(_) | Subject::Text(_)))
            && let Some(one) = self.one.filter(|it| self.all[*it].clause + 1 >= self.clause)
        {
            self.focus = vec![one];
        }
        while let Some(unit) = reading.units.get(reading.at) {
            match unit {
                Unit::Cue(cue, tokens) => self.take_cue(*cue, tokens, reading)?,
                Unit::Phrase(phrase) => {
                    let pending = self.pending.clone();
                    let is_item = matches!(meant(phrase, reading.glossary), Some(Meant::Item(_)));
                    if matches!(
                        pending.link,
                        Some(Link::Above | Link::Below | Link::Instead | Link::About)
                    ) && !(is_item && matches!(self.subject(), Some(Subject::Item(_))))
                    {
                        return None;
                    }
                    self.take_phrase(phrase, reading)?;
                    self.last = Pending {
                        is_denied: pending.is_denied || phrase.opener == Some(Cue::No),
                        verb: self.pending.verb,
                        ..pending
                    };
                    (self.pending.link, self.pending.is_marked) = (None, false);
                    self.is_each = self.pending.is_each;
                }
            }
            reading.at += 1;
        }
        let Pending { is_denied, verb, field, is_only, .. } = self.pending.clone();
        let ends_in_cue = matches!(reading.units.last(), Some(Unit::Cue(cue, _)) if is_verb(*cue) || *cue == Cue::Not || matches!(cue, Cue::They | Cue::It | Cue::Only));
        match verb {
            _ if field.is_some() && !goes_on => return None,
            Some(Cue::Moves(trend)) if ends_in_cue => self.comment(Comment::Moves(trend, None))?,
            _ if self.pending.link.is_some_and(|it| it != Link::In) => return None,
            _ if is_only && matches!(self.subject(), Some(Subject::Items(_))) => {}
            _ if is_only => self.comment(Comment::Only(None))?,
            // "A is sold, B not".
            None if is_denied && matches!(reading.units.last(), Some(Unit::Cue(Cue::Not, _))) => {
                return None;
            }
            _ if is_denied
                && self.focus.iter().any(|it| {
                    self.all[*it].comments.iter().any(|it| matches!(it.0, Comment::Shows(_)))
                        && self.all[*it].clause < self.clause
                }) =>
            {
                return None;
            }
            _ if is_denied => {
                self.comment(Comment::Present)?;
                self.last.is_denied = true;
            }
            Some(Cue::Has | Cue::Still | Cue::Is) if ends_in_cue => {
                self.focus.iter().for_each(|it| self.all[*it].is_setting = false)
            }
            _ => {}
        }
        Some(())
    }

    fn comment(&mut self, comment: Comment) -> Option<()> {
        let is_denied = std::mem::take(&mut self.pending.is_denied);
        if matches!(comment, Comment::Only(_)) {
            self.only_clause = self.clause;
        }
        for at in self.focus.first().map(|_| &self.focus)? {
            let topic = &mut self.all[*at];
            topic.comments.push((comment.clone(), is_denied));
        }
        Some(())
    }

    fn open(&mut self, subject: Subject, is_setting: bool) {
        let at = self.all.len();
        match subject {
            Subject::Item(_) => self.one = Some(at),
            Subject::Items(_) => self.many = Some(at),
            _ => {}
        }
        let is_denied = !is_setting && std::mem::take(&mut self.pending.is_denied);
        self.all.push(Topic {
            subject,
            place: self.place.clone(),
            comments: Vec::new(),
            is_setting,
            is_denied,
            is_listed: false,
            is_verbless: self.is_verbless,
            clause: self.clause,
        });
        (self.focus, self.was_detail, self.is_each) = (vec![at], false, false);
    }

    fn take_cue(
        &mut self,
        cue: Cue,
        tokens: &Range<usize>,
        reading: &mut Reading<'_>,
    ) -> Option<()> {
        let is_last = reading.at + 1 == reading.units.len();
        let is_layer = matches!(self.subject(), Some(Subject::Place(_) | Subject::Message(_)));
        match cue {
            Cue::Link(Link::About) if matches!(self.subject(), Some(Subject::Message(_))) => {
                return self.take_gist(tokens.end, reading);
            }
            Cue::Link(Link::In)
                if is_last
                    && matches!(
                        self.subject(),
                        Some(Subject::Control(_) | Subject::Item(_) | Subject::Text(_))
                    ) =>
            {
                self.comment(Comment::State(State::Checked, true))?
            }
            Cue::Link(link) => self.pending.link = Some(link),
            Cue::No
                if matches!(reading.units.get(reading.at + 1), Some(Unit::Cue(Cue::They, _))) =>
            {
                reading.at += 1;
                (self.focus, self.pending.is_each, self.pending.is_denied) =
                    (vec![self.many?], true, true);
            }
            Cue::No => return None,
            Cue::Not => {
                self.pending.is_denied = !self.pending.is_denied;
                self.pending.verb = self.pending.verb.or((tokens.len() > 2).then_some(Cue::Is));
            }
            Cue::Person if reading.at == 0 => (self.focus, self.place) = (Vec::new(), None),
            Cue::Person | Cue::Filler => self.pending.link = None,
            Cue::The | Cue::A | Cue::Its | Cue::Possessive => return None,
            Cue::It if reading.at == 0 => {
                self.focus = vec![self.one.or(self.focus.last().copied())?]
            }
            Cue::It => self.pending.link = None,
            Cue::They | Cue::Every | Cue::Both => {
                let is_person = cue == Cue::They
                    && reading.tokens[tokens.start].key == "they"
                    && self.many.is_none();
                if is_person {
                    self.focus.clear();
                } else if self.pending.link.take().is_none()
                    && !self.pending.is_denied
                    && self.pending.verb.is_none()
                    || reading.at == 0
                {
                    self.pending.is_each = true;
                    match (self.many, self.list.len() > 1) {
                        (_, true)
                            if cue == Cue::Both || self.many.is_none() || self.focus.len() > 1 =>
                        {
                            self.focus.clone_from(&self.list)
                        }
                        _ if self.focus.len() > 1 => {}
                        (many, _) => self.focus = vec![many?],
                    }
                }
            }
            Cue::Only => self.pending.is_only = true,
            Cue::Marked => (self.pending.is_marked, self.pending.link) = (true, None),
            Cue::Reads
                if matches!(self.subject(), Some(Subject::Message(_)))
                    && !matches!(reading.value_after(), Some(Phrase { name: Some(_), .. })) =>
            {
                return self.take_gist(tokens.end, reading);
            }
            Cue::Closes if !is_layer && self.subject().is_some() => {
                self.comment(Comment::Shows(Value::text("closed")))?;
            }
            Cue::Opens
                if matches!(
                    self.subject(),
                    Some(Subject::Scene(_) | Subject::Place(_) | Subject::Message(_))
                ) =>
            {
                self.comment(Comment::Present)?;
                self.pending.verb = Some(Cue::Has);
            }
            Cue::Opens
                if matches!(self.subject(), Some(Subject::Item(_)))
                    && !reading.tokens[tokens.start].key.starts_with("opens") =>
            {
                self.comment(Comment::Shows(Value::text("open")))?
            }
            Cue::Opens => self.pending.verb = Some(Cue::Arrives),
            Cue::Gone | Cue::Closes | Cue::Replaced => {
                self.comment(Comment::Gone)?;
                let says_from = has("from of off", &reading.tokens[tokens.end - 1].key);
                (self.pending.link, self.pending.verb) = (says_from.then_some(Link::In), Some(cue));
                if cue == Cue::Replaced {
                    (self.focus, self.place) = (Vec::new(), None);
                }
            }
            Cue::Same => self.comment(Comment::Same)?,
            Cue::Moves(Trend::Any) if matches!(self.pending.verb, Some(Cue::Moves(_))) => {}
            Cue::Has
            | Cue::Is
            | Cue::Reads
            | Cue::Still
            | Cue::Arrives
            | Cue::Moves(_)
            | Cue::Replaces => {
                if cue == Cue::Still && self.pending.verb.is_some() {
                    return Some(());
                }
                let is_scene = matches!(self.subject(), Some(Subject::Scene(_)));
                let arrives = is_scene
                    && matches!(cue, Cue::Moves(_))
                    && matches!(
                        reading.units.get(reading.at + 1),
                        Some(Unit::Cue(Cue::Link(Link::To), _))
                    );
                reading.at += usize::from(arrives);
                (self.pending.verb, self.pending.link) =
                    (Some(if arrives { Cue::Arrives } else { cue }), None);
            }
            Cue::First | Cue::Last => {
                self.comment(Comment::Ranks(if cue == Cue::First {
                    Ordinal::Nth(1)
                } else {
                    Ordinal::Last
                }))?;
                self.pending.link = Some(Link::In);
            }
            Cue::Sorted | Cue::Ordered(_) => return self.take_order(cue, reading),
            Cue::State(state, holds) => self.comment(Comment::State(state, holds))?,
            Cue::Empty => self.comment(Comment::Empty)?,
            Cue::Times(n) => self.comment(Comment::Count(
                Comparison::Equal,
                Quantity { value: n as f64, unit: None },
            ))?,
            Cue::Offers => {
                let text = rest_of(tokens.end, reading).filter(|it| reading.glossary.offers(it))?;
                self.place = None;
                self.open(
                    Subject::Text(Value { ways: vec![Pattern::Gist(text)], ..Value::text("") }),
                    false,
                );
                reading.at = reading.units.len();
                self.pending = Pending::default();
            }
            Cue::Told(_) => {
                if !matches!(self.subject(), Some(Subject::Message(_))) {
                    self.open(
                        Subject::Message(Named { kind: Some(Kind::Message), ..Named::default() }),
                        false,
                    );
                }
                if !matches!(reading.units.get(reading.at + 1), Some(Unit::Phrase(it)) if it.name.as_ref().is_some_and(|it| it.is_quoted))
                {
                    return self.take_gist(tokens.end, reading);
                }
            }
            Cue::Other
            | Cue::Compares(_)
            | Cue::OrBeyond(_)
            | Cue::Break(_)
            | Cue::Context
            | Cue::Foreign
            | Cue::Unread => return None,
        }
        Some(())
    }

    /// The rest of a clause is what a message says.
    fn take_gist(&mut self, from: usize, reading: &mut Reading<'_>) -> Option<()> {
        let gist = rest_of(from, reading)?;
        reading.at = reading.units.len();
        self.comment(Comment::Shows(Value { ways: vec![Pattern::Gist(gist)], ..Value::text("") }))?;
        self.pending = Pending::default();
        Some(())
    }

    /// "Sorted by price, highest first".
    fn take_order(&mut self, cue: Cue, reading: &mut Reading<'_>) -> Option<()> {
        let key = match reading.units.get(reading.at + 1..reading.at + 3) {
            Some([Unit::Cue(Cue::Link(Link::By), _), Unit::Phrase(key)]) => {
                reading.at += 2;
                Some(key.label())
            }
            _ => None,
        };
        let (order, implied) = match (cue, &reading.units[reading.at]) {
            (Cue::Ordered(order), Unit::Cue(_, tokens)) => {
                let says = |words: &str| {
                    reading.tokens[tokens.clone()].iter().any(|it| has(words, &it.key))
                };
                let keys = [
                    ("cheapest expensive", "price"),
                    ("newest oldest latest earliest recent chronological", "date"),
                    ("z alphabetically alphabetical", "name"),
                ];
                (Some(order), keys.into_iter().find(|it| says(it.0)).map(|it| it.1.to_owned()))
            }
            (Cue::Ordered(order), _) => (Some(order), None),
            _ => (None, None),
        };
        if key.is_none() && order.is_none() {
            self.is_ordered = true;
            let list = self.list.clone();
            list.windows(2).for_each(|it| self.follow(it[0], it[1]));
            return Some(());
        }
        if !matches!(self.subject(), Some(Subject::Items(_))) {
            self.open(Subject::Items(named(Pick::Any, None, false, Some(Kind::Item))), true);
        }
        let comments = &mut self.all[*self.focus.last()?].comments;
        match comments.last_mut() {
            Some((Comment::Sorted(own, way), _)) => {
                (*own, *way) = (key.or(own.take()).or(implied), order.or(*way))
            }
            _ => self.comment(Comment::Sorted(key.or(implied), order))?,
        }
        Some(())
    }

    fn follow(&mut self, first: usize, second: usize) {
        let rank = self.all[first].comments.iter().find_map(|it| {
            if let (Comment::Ranks(Ordinal::Nth(n)), false) = it { Some(*n) } else { None }
        });
        if let Some(n) =
            rank.filter(|_| second == first + 1 && self.all[second].clause > self.all[first].clause)
        {
            self.all[second].comments.push((Comment::Ranks(Ordinal::Nth(n + 1)), false));
        } else if let Subject::Item(later) = self.all[second].subject.clone() {
            self.all[first].comments.push((Comment::Before(later), false));
        }
    }

    fn take_phrase(&mut self, phrase: &Phrase, reading: &mut Reading<'_>) -> Option<()> {
        let glossary = reading.glossary;
        let link = self.pending.link;
        let is_subject = reading.at == 0 && reading.has_verb_after();
        // "Three of them".
        if let (Some((_, number)), Some(Unit::Cue(Cue::They, _)), true) =
            (&phrase.number, reading.units.get(reading.at + 1), phrase.words.is_empty())
        {
            self.pending.some = Some(number.clone());
            return Some(());
        }
        // "Two tasks, one in progress", "two of the cards are sold".
        if let (Some((Comparison::Equal, number @ Quantity { unit: None, .. })), Some(many), 0) =
            (&phrase.number, self.many, reading.at)
            && phrase.kind.is_none()
            && phrase.name.is_none()
            && matches!(self.subject(), Some(Subject::Items(_)))
            && (phrase.words.is_empty() && reading.units.len() > 1
                || !phrase.is_plural
                    && glossary.whole(&phrase.label()).is_some_and(|it| it.contains(&Kind::Cell)))
        {
            (self.focus, self.pending.some, self.pending.is_marked) =
                (vec![many], Some(number.clone()), true);
            return if phrase.words.is_empty() {
                Some(())
            } else {
                self.comment(Comment::Some(Value::text(&phrase.label()), number.clone()))
            };
        }
        let is_person = phrase.name.is_none()
            && phrase.kind.is_none()
            && phrase.number.is_none()
            && has(PEOPLE, &phrase.head())
            && phrase.opener == Some(Cue::The)
            && !is_subject
            && link.is_none()
            && reading.value_after().is_some();
        if is_person || phrase.is_other {
            self.ignored.push(phrase.tokens.clone());
            return is_person.then_some(());
        }
        let holds = matches!(link, Some(Link::In | Link::To | Link::From))
            || link == Some(Link::Of) && self.pending.field.is_none() && phrase.name.is_none()
            || self.pending.verb == Some(Cue::Arrives) && link.is_none();
        let lists = reading.at == 0
            && (matches!(
                reading.units.get(1),
                Some(Unit::Cue(Cue::Has | Cue::Still | Cue::Not | Cue::Empty | Cue::Opens, _))
            ) || reading.units.len() == 1
                && reading.tokens.get(reading.end).is_some_and(|it| it.key == ":"))
            && !matches!(reading.units, [_, Unit::Cue(Cue::Has | Cue::Still, _)] if phrase.name.as_ref().is_some_and(|it| it.is_quoted))
            && !reading
                .value_after()
                .is_some_and(|it| it.name.is_none() && it.words.is_empty() && it.kind.is_none());
        let is_placeable = phrase.kind.is_none()
            && phrase.number.is_none()
            && phrase.share.is_empty()
            && !self.pending.is_marked
            && phrase.owner.is_none();
        let is_change = matches!(self.subject(), Some(Subject::Figure(_) | Subject::Control(_)))
            && matches!(link, Some(Link::To | Link::From));
        let is_own = phrase.name.as_ref().is_some_and(|it| {
            lists
                && (it.is(Kind::Item) && !it.is(Kind::Section)
                    || it.is(Kind::Field)
                    || it.is(Kind::Dropdown))
        });
        let place = (is_placeable && (holds || lists) && !is_change && !is_own)
            .then(|| things::place(phrase, glossary))
            .flatten();
        let arrives = self.pending.verb == Some(Cue::Arrives)
            && link.is_none()
            && phrase.kind.is_none()
            && phrase.path.is_none();
        let page = match meant(phrase, glossary).filter(|_| arrives && phrase.number.is_none()) {
            Some(Meant::Scene(name)) => Some(Meant::Scene(name)),
            Some(_) if phrase.words.is_empty() || phrase.name.is_none() => {
                Some(Meant::Scene(Some(phrase.label())))
            }
            Some(_) => phrase.name.as_ref().map(|it| Meant::Scene(Some(it.text.clone()))),
            None => None,
        };
        let meant = match page.or(place).or_else(|| meant(phrase, glossary))? {
            // A noun that the page has no use for only says roughly where the rest is.
            Meant::Label(words) if self.is_backdrop(&words, phrase, reading) => Meant::Scene(None),
            Meant::Label(words)
                if holds
                    && link != Some(Link::Of)
                    && !is_change
                    && phrase.opener.is_some()
                    && glossary.whole(&words).is_none_or(|it| !it.contains(&Kind::Cell)) =>
            {
                if has("name place", &phrase.head()) || !glossary.knows(&words) {
                    return None;
                }
                Meant::Place(named(Pick::The, Some(&words), false, Some(Kind::Section)))
            }
            Meant::Control(Thing {
                what: What::Named(Named { kind: Some(Kind::Tab), name, .. }),
                ..
            }) if holds
                || lists
                    && matches!(reading.value_after(), Some(Phrase { number: None, .. }))
                    && name.is_some() =>
            {
                Meant::Place(named(Pick::The, name.as_deref(), true, Some(Kind::Tab)))
            }
            meant => meant,
        };
        if phrase.opener == Some(Cue::No) {
            self.pending.is_denied = true;
        }
        if is_subject
            || reading.at == 0
                && reading.after == Break::Full
                && self.pending.verb.is_none()
                && reading.units.len() > 1
        {
            self.take_subject(phrase, reading);
        }
        match meant {
            Meant::Scene(name) => self.take_scene(name, phrase, holds),
            Meant::Path(path) => self.open(Subject::Path(path), false),
            Meant::Bearer => {
                self.ignored.push(phrase.tokens.clone());
                if link.is_none() && !matches!(self.subject(), Some(Subject::Item(_)))
                    || is_subject && phrase.opener != Some(Cue::Its)
                {
                    self.open(Subject::Figure(named(Pick::The, Some("count"), false, None)), true);
                }
            }
            Meant::Place(place) => {
                self.take_place(place, holds || link == Some(Link::Of) || link == Some(Link::At))?
            }
            Meant::Message(message) => {
                self.place = None;
                self.open(Subject::Message(message), false);
            }
            Meant::Control(control) => self.take_control(control, phrase, reading)?,
            Meant::Item(thing) => self.take_item(thing, phrase, reading)?,
            Meant::Items(things, number) => self.take_items(things, number, phrase, reading)?,
            Meant::Label(words) => self.take_label(&words, phrase, reading)?,
            Meant::Value(value) => self.take_value(value, phrase, reading)?,
        }
        match phrase.state {
            Some(Cue::Empty) if phrase.head() == "state" => {
                self.open(Subject::Items(named(Pick::Any, None, false, Some(Kind::Item))), true);
                self.comment(Comment::Count(
                    Comparison::Equal,
                    Quantity { value: 0.0, unit: None },
                ))?;
                self.focus.clear();
            }
            Some(cue) => self.take_cue(cue, &phrase.tokens, reading)?,
            None => {}
        }
        if is_subject
            && reading.is_plural()
            && matches!(reading.after, Break::And | Break::Comma | Break::Full)
        {
            self.share_verb();
        }
        Some(())
    }

    /// Whether some words are a place, or the bearer of what follows, that nothing on the page is called.
    fn is_backdrop(&self, words: &str, phrase: &Phrase, reading: &Reading<'_>) -> bool {
        let glossary = reading.glossary;
        let kinds = [
            Kind::Label,
            Kind::Field,
            Kind::Dropdown,
            Kind::Column,
            Kind::Slider,
            Kind::Tab,
            Kind::Section,
            Kind::Heading,
        ];
        let is_called = kinds
            .into_iter()
            .any(|it| glossary.of_kind(words, it).iter().any(|it| it.split(' ').count() <= 3))
            || glossary.whole(words).is_some()
            || has(FIELDS, &phrase.head())
            || has("count counter total", &phrase.head());
        let verb = reading.units[reading.at + 1..]
            .iter()
            .find(|it| !matches!(it, Unit::Cue(Cue::Still, _)));
        let bears = reading.at == 0
            && self
                .one
                .is_none_or(|it| self.all[it].clause + 1 < self.clause || phrase.words.len() > 1)
            && (matches!(
                verb,
                Some(Unit::Cue(Cue::Has | Cue::Reads | Cue::Opens | Cue::Told(_), _))
            ) && reading.units.len() > 2
                || matches!(
                    reading.units.get(1..3),
                    Some([Unit::Cue(Cue::Is, _), Unit::Cue(Cue::Link(Link::In), _)])
                ));
        let is_place = matches!(self.pending.link, Some(Link::In))
            && !self.pending.is_denied
            && !matches!(self.subject(), Some(Subject::Figure(_)));
        !is_called
            && phrase.owner.is_none()
            && matches!(phrase.opener, Some(Cue::The | Cue::A) | None)
            && (bears || is_place && phrase.opener.is_some())
    }

    /// A clause with a subject of its own is about that, unless it is a part of the last one.
    fn take_subject(&mut self, phrase: &Phrase, reading: &Reading<'_>) {
        let is_part = phrase.opener == Some(Cue::Its);
        let is_field = !reading.has_verb_after()
            || phrase.name.is_none()
                && phrase.kind.is_none_or(|it| it == Kind::Badge)
                && phrase.owner.is_none()
                && reading.glossary.of_kind(&phrase.label(), Kind::Label).is_empty()
                && self.one.is_some_and(|it| self.all[it].clause + 2 >= self.clause)
                && !phrase.is_plural;
        match self.one {
            Some(one) if is_part => self.focus = vec![one],
            _ if is_field || is_part => {}
            _ => self.focus.clear(),
        }
    }

    /// In "A and B are gone", the bare names before the subject are subjects too.
    fn share_verb(&mut self) {
        let Some(own) = self.focus.last().copied() else { return };
        let is_text = |it: &Subject| matches!(it, Subject::Text(_) | Subject::Item(_));
        let is_kin = |it: &Subject| {
            std::mem::discriminant(it) == std::mem::discriminant(&self.all[own].subject)
                || is_text(it) && is_text(&self.all[own].subject)
        };
        let is_bare = |it: &Topic| {
            it.comments.is_empty() && !it.is_setting && is_kin(&it.subject) && it.is_verbless
        };
        let mut from = own;
        while from > 0
            && is_bare(&self.all[from - 1])
            && self.all[from - 1].clause + 1 == self.all[from].clause
        {
            from -= 1;
        }
        self.focus = (from..=own).collect();
    }

    fn take_scene(&mut self, name: Option<String>, phrase: &Phrase, holds: bool) {
        let arrives = self.pending.verb == Some(Cue::Arrives) && self.pending.link.is_none();
        if name.is_none() && phrase.state.is_none() {
            self.ignored.extend(
                Some(phrase.tokens.clone()).filter(|_| !has("page screen app", &phrase.label())),
            );
        }
        let focus = std::mem::take(&mut self.focus);
        self.place = self.place.take().filter(|_| holds && !arrives);
        // A word that only says roughly where something is names no page.
        let is_called =
            arrives || !holds || phrase.name.is_some() || has("page screen", &phrase.head());
        if name.is_some() && !is_called {
            self.ignored.push(phrase.tokens.clone());
        }
        self.open(Subject::Scene(name.filter(|_| is_called)), !arrives);
        if holds && !arrives {
            self.focus = focus;
        } else if arrives {
            self.pending.verb = Some(Cue::Has);
        }
    }

    fn take_place(&mut self, place: Thing, holds: bool) -> Option<()> {
        let arrives = self.pending.verb == Some(Cue::Arrives) && self.pending.link.is_none();
        let is_dialog = matches!(&place.what, What::Named(Named { kind: Some(Kind::Form), .. }));
        if is_dialog
            && holds
            && matches!(self.subject(), Some(Subject::Item(_) | Subject::Text(_)))
            && self.pending.verb == Some(Cue::Has)
        {
            return None;
        }
        let is_placed = holds
            && !arrives
            && !matches!(self.subject(), None | Some(Subject::Scene(_) | Subject::Path(_)));
        if !is_placed {
            let is_object = self.pending.verb.is_some() && self.pending.link.is_none();
            self.place = self.place.take().filter(|_| {
                is_object
                    && !arrives
                    && !self
                        .list
                        .iter()
                        .any(|it| matches!(self.all[*it].subject, Subject::Place(_)))
            });
            self.open(
                Subject::Place(place.clone()),
                !is_object && !self.pending.is_denied && holds && !arrives,
            );
            self.list.extend(&self.focus);
            self.place = Some(place);
            return Some(());
        }
        let own = *self.focus.last()?;
        if self.pending.link == Some(Link::From) && matches!(self.pending.verb, Some(Cue::Moves(_)))
        {
            let left = Topic {
                place: Some(place),
                comments: vec![(Comment::Gone, false)],
                ..self.all[own].clone()
            };
            self.all.push(left);
            return Some(());
        }
        let mut all = self.focus.clone();
        all.extend(
            self.list
                .iter()
                .filter(|it| self.list.contains(&own) && self.all[**it].place.is_none()),
        );
        for at in all.iter().copied().collect::<std::collections::BTreeSet<_>>() {
            let topic = &mut self.all[at];
            match topic.place.take() {
                // "Under A and also under B" are two claims.
                Some(other)
                    if topic.clause < self.clause && self.place.as_ref() != Some(&other) =>
                {
                    let again = Topic {
                        place: Some(place.clone()),
                        clause: self.clause,
                        is_denied: self.pending.is_denied,
                        ..topic.clone()
                    };
                    topic.place = Some(other);
                    self.all.push(again);
                    continue;
                }
                Some(outer) if self.place.as_ref() == Some(&outer) => {
                    topic.place = Some(Thing { within: Some(Box::new(outer)), ..place.clone() })
                }
                Some(inner) => {
                    topic.place = Some(Thing { within: Some(Box::new(place.clone())), ..inner })
                }
                None => topic.place = Some(place.clone()),
            }
            topic.is_denied |= self.pending.is_denied;
            // What an item has is not what it is in.
            if let (Subject::Item(_), false, true) =
                (&topic.subject, topic.comments.is_empty(), self.pending.is_denied)
            {
                return None;
            }
            topic.is_setting &= !matches!(topic.subject, Subject::Item(_));
            if let Subject::Place(_) = topic.subject {
                self.place = self
                    .place
                    .take()
                    .map(|it| Thing { within: Some(Box::new(place.clone())), ..it });
            }
        }
        self.pending.is_denied = false;
        Some(())
    }

    fn take_control(
        &mut self,
        mut control: Thing,
        phrase: &Phrase,
        reading: &Reading<'_>,
    ) -> Option<()> {
        // `"Ada" is still in the Name field`.
        if self.pending.link == Some(Link::In)
            && let Some(Subject::Text(_) | Subject::Item(_)) = self.subject()
        {
            let topic = &mut self.all[*self.focus.last()?];
            let value = match std::mem::replace(&mut topic.subject, Subject::Control(control)) {
                Subject::Text(value) => value,
                Subject::Item(Thing {
                    what: What::Named(Named { name: Some(name), .. }), ..
                }) => Value::text(&name),
                _ => return None,
            };
            return self.comment(Comment::Shows(value));
        }
        let is_object =
            reading.at > 0 || self.pending.verb.is_some() || phrase.opener == Some(Cue::Its);
        let owner = match (self.subject(), &phrase.owner) {
            (_, Some(owner)) => Some(item(&owner.text)),
            (Some(Subject::Item(it)), _) if is_object => Some(it.clone()),
            (Some(Subject::Items(it)), _) if self.pending.is_each => {
                Some(Thing { pick: Pick::Every, ..it.clone() })
            }
            _ => None,
        };
        control.within = owner.map(Box::new);
        self.open(Subject::Control(control), false);
        self.join_list(reading);
        Some(())
    }

    fn join_list(&mut self, reading: &Reading<'_>) {
        let Some(own) = self.focus.last().copied() else { return };
        let is_kin = |it: &usize| {
            std::mem::discriminant(&self.all[*it].subject)
                == std::mem::discriminant(&self.all[own].subject)
        };
        if reading.at > 0 || !self.list.last().is_some_and(is_kin) {
            self.list.clear();
        } else if let (Some(last), false) = (self.list.last().copied(), reading.has_verb_after()) {
            let is_gone = reading.units.len() == 1
                && self.all[last].comments.iter().any(|it| matches!(it.0, Comment::Gone))
                && self.last.verb.is_none();
            self.all[own].comments.extend(is_gone.then_some((Comment::Gone, false)));
            if reading.after == Break::Then || self.is_ordered {
                self.follow(last, own);
            }
        }
        self.all[own].is_listed = !self.list.is_empty()
            && (!reading.has_verb_after() || reading.is_plural())
            && (reading.after != Break::Full || reading.units.len() == 1);
        self.list.push(own);
    }

    fn take_item(&mut self, thing: Thing, phrase: &Phrase, reading: &Reading<'_>) -> Option<()> {
        let name = phrase.name.as_ref().or(phrase.owner.as_ref())?;
        let (link, own) = (self.pending.link, self.focus.last().copied());
        let is_first = reading.at == 0;
        // A tile is an item of its row, and is spoken of as a figure.
        let is_figure = name.is(Kind::Label)
            && phrase.kind.is_none()
            && link.is_none()
            && (reading.value_after().is_some_and(|it| it.name.is_none() && it.number.is_some())
                || matches!(
                    reading.units.get(reading.at + 1),
                    Some(Unit::Cue(Cue::Moves(Trend::Up | Trend::Down) | Cue::Same, _))
                ));
        let own_words = phrase
            .words
            .iter()
            .filter(|it| !has("readout count value display", it))
            .cloned()
            .collect::<Vec<_>>();
        let part = Some(own_words.join(" ")).filter(|it| {
            phrase.name.is_some()
                && thing.within.is_none()
                && !it.is_empty()
                && reading.value_after().is_some()
                && (has(FIELDS, it)
                    || !reading.glossary.of_kind(it, Kind::Column).is_empty()
                        && reading.value_after().is_some_and(|it| {
                            it.name.as_ref().is_none_or(|it| it.text.contains(char::is_numeric))
                        }))
        });
        if is_figure && (is_first || self.focus.is_empty()) && part.is_none() {
            self.open(Subject::Figure(named(Pick::The, Some(&name.text), true, None)), false);
            return Some(());
        } else if let Some(part) = part.filter(|_| is_first) {
            self.open(Subject::Item(thing.clone()), true);
            self.open(
                Subject::Figure(Thing {
                    within: Some(Box::new(thing)),
                    ..named(Pick::The, Some(&part), false, None)
                }),
                false,
            );
            return Some(());
        }
        match (self.subject().cloned(), link) {
            // "The role on the Stripe card", "the switch of the Lamp".
            (
                Some(Subject::Figure(part) | Subject::Control(part)),
                Some(Link::In | Link::Of | Link::For),
            ) if part.within.is_none() => {
                let within = Thing { within: Some(Box::new(thing.clone())), ..part };
                let at = own?;
                self.all[at].subject = if matches!(self.all[at].subject, Subject::Figure(_)) {
                    Subject::Figure(within)
                } else {
                    Subject::Control(within)
                };
                let focus = std::mem::take(&mut self.focus);
                let is_denied = self.pending.is_denied;
                self.open(Subject::Item(thing), true);
                (self.focus, self.pending.is_denied) = (focus, is_denied);
                return Some(());
            }
            (Some(Subject::Item(_)), Some(link @ (Link::Above | Link::Below))) => {
                self.open(Subject::Item(thing), true);
                let other = self.all.len() - 1;
                if link == Link::Above {
                    self.follow(own?, other)
                } else {
                    self.follow(other, own?)
                }
                (self.focus, self.one) = (vec![own?], own);
                return (!self.pending.is_denied).then_some(());
            }
            (Some(Subject::Item(_)), _)
                if link == Some(Link::Instead) || self.pending.verb == Some(Cue::Replaces) =>
            {
                self.open(Subject::Item(thing), false);
                self.comment(Comment::Gone)?;
                self.focus.insert(0, own?);
                return Some(());
            }
            (Some(Subject::Item(_)), _)
                if self.pending.field.is_none()
                    && !is_first
                    && link.is_none()
                    && !self.pending.is_marked
                    && name.is(Kind::Item)
                    && !name.is(Kind::Cell)
                    && !name.is_quoted
                    && self.pending.verb != Some(Cue::Is) =>
            {
                return None;
            }
            (Some(Subject::Item(_)), _)
                if !is_first
                    && !matches!(link, Some(Link::Starting | Link::Ending | Link::Including))
                    || self.pending.field.is_some() =>
            {
                return self.take_value(Value::of(name), phrase, reading);
            }
            (Some(Subject::Figure(_) | Subject::Control(_) | Subject::Message(_)), _)
                if !is_first && link != Some(Link::By) && !self.all[own?].is_setting
                    || matches!(self.subject(), Some(Subject::Control(_))) && !is_first =>
            {
                return self.take_value(Value::of(name), phrase, reading);
            }
            (Some(Subject::Items(_)), Some(Link::Starting | Link::Ending | Link::Including)) => {}
            (Some(Subject::Items(_)), _)
                if !is_first
                    && (self.pending.is_marked
                        || self.pending.is_each && !self.is_spelt_out(reading)
                        || matches!(
                            link,
                            Some(
                                Link::For
                                    | Link::By
                                    | Link::With
                                    | Link::From
                                    | Link::In
                                    | Link::Of
                            )
                        )) =>
            {
                return self.take_value(Value::of(name), phrase, reading);
            }
            (Some(Subject::Scene(_)), _) if self.pending.is_marked => {
                return self.take_value(Value::of(name), phrase, reading);
            }
            _ => {}
        }
        // "The first card is X" says of X what was said of that card.
        let told = own.filter(|it| {
            matches!(self.all[*it].subject, Subject::Items(_))
                && self.all[*it].comments.iter().any(|it| matches!(it.0, Comment::Ranks(_)))
        });
        let place = own
            .filter(|it| {
                matches!(self.all[*it].subject, Subject::Items(_))
                    && (!reading.has_verb_after() || reading.after == Break::Comma)
            })
            .and_then(|it| self.all[it].place.clone());
        self.open(Subject::Item(thing), false);
        let at = self.all.len() - 1;
        self.all[at].place = place.or(self.all[at].place.take()).or_else(|| {
            self.list
                .last()
                .filter(|_| is_first && reading.units.len() == 1)
                .and_then(|it| self.all[*it].place.clone())
        });
        if let Some(told) = told {
            self.all[at].comments = std::mem::take(&mut self.all[told].comments);
            self.all[told].is_setting = true;
        }
        self.join_list(reading);
        let place = match link {
            Some(Link::Starting) => Some(Ordinal::Nth(1)),
            Some(Link::Ending) => Some(Ordinal::Last),
            _ => phrase.place,
        };
        self.all[at].comments.extend(place.map(|it| (Comment::Ranks(it), false)));
        if phrase.is_only || std::mem::take(&mut self.pending.is_only) {
            self.comment(Comment::Only(None))?;
        }
        if let (Some(_), Some(owner)) = (&phrase.name, &phrase.owner) {
            self.comment(Comment::Shows(Value::of(owner)))?;
        }
        Some(())
    }

    /// Whether names say which the items are: "the exhibits are A and B".
    fn is_spelt_out(&self, reading: &Reading<'_>) -> bool {
        self.pending.verb == Some(Cue::Is)
            && self.pending.link.is_none()
            && reading.tokens.get(reading.end).is_some_and(|it| has(", and", &it.key))
    }

    fn take_items(
        &mut self,
        things: Thing,
        number: Option<(Comparison, Quantity)>,
        phrase: &Phrase,
        reading: &Reading<'_>,
    ) -> Option<()> {
        let is_first = reading.at == 0;
        let is_item = matches!(self.subject(), Some(Subject::Item(_)));
        let is_only = phrase.is_only || self.pending.is_only;
        let label = phrase.label();
        match (&number, self.subject()) {
            // "X is the first card", "X is the only one".
            (None, _)
                if is_item
                    && !is_first
                    && (phrase.place.is_some()
                        || is_only
                        || !phrase.is_plural && self.pending.verb == Some(Cue::Is)
                        || self.pending.link.is_some()) =>
            {
                self.pending.is_only = false;
                return match phrase.place {
                    Some(place) => self.comment(Comment::Ranks(place)),
                    None if is_only => self.comment(Comment::Only(None)),
                    None => Some(()),
                };
            }
            // "With the tags a, b and c".
            (None, _)
                if phrase.kind.is_none()
                    && phrase.name.is_none()
                    && phrase.opener != Some(Cue::Every)
                    && !is_only
                    && reading.value_after().is_some_and(|it| {
                        it.number.is_some() && it.words.is_empty()
                            || is_item
                            || matches!(reading.units.get(reading.at + 1), Some(Unit::Phrase(_)))
                    }) =>
            {
                return self.take_label(&label, phrase, reading);
            }
            (Some((how, number)), Some(Subject::Item(_) | Subject::Items(_)))
                if !reading.has_verb_after()
                    && (is_item
                        && (!is_first
                            || reading.after != Break::Full
                                && reading.glossary.is_detail(&label))
                        || !is_item && self.pending.is_each) =>
            {
                let value = Value {
                    ways: vec![Pattern::Number(number.clone())],
                    how: *how,
                    field: Some(label.clone()),
                    name: None,
                };
                let is_stated = reading.glossary.knows(&label) || !is_item;
                return if is_stated {
                    self.take_value(value, phrase, reading)
                } else {
                    self.comment(Comment::Holds(things, *how, number.clone()))
                };
            }
            (None, Some(Subject::Item(_)))
                if self.pending.is_denied && (!is_first || self.was_detail) =>
            {
                return None;
            }
            // "No points" is a figure of 0.
            (None, _)
                if phrase.opener == Some(Cue::No)
                    && phrase.kind.is_none()
                    && reading.glossary.is_figure(&label) =>
            {
                self.pending.is_denied = false;
                self.open(Subject::Figure(labelled(&label, reading.glossary)), false);
                return self.comment(Comment::Shows(Value {
                    ways: vec![Pattern::Number(Quantity { value: 0.0, unit: None })],
                    ..Value::text("")
                }));
            }
            // "The location on both cards".
            (None, Some(Subject::Figure(Thing { what: What::Named(Named { name, .. }), .. })))
                if matches!(self.pending.link, Some(Link::In | Link::Of | Link::For)) =>
            {
                let field = name.clone();
                self.all.pop();
                self.open(Subject::Items(things), true);
                (self.pending.is_each, self.pending.field) = (true, field);
                return Some(());
            }
            _ => {}
        }
        let is_again = number.is_none()
            && phrase.opener != Some(Cue::No)
            && self.many.is_some()
            && phrase.place.is_none();
        let place = self.many.filter(|_| is_again).and_then(|it| self.all[it].place.clone());
        let is_denied = self.pending.is_denied;
        self.open(Subject::Items(things), number.is_none() && !is_denied);
        let at = self.all.len() - 1;
        self.all[at].place = self.all[at].place.take().or(place);
        self.list.clear();
        self.pending.is_each = matches!(phrase.opener, Some(Cue::Every | Cue::Both))
            || number.is_none() && phrase.is_plural && !is_denied;
        let two = (phrase.opener == Some(Cue::Both))
            .then_some((Comparison::Equal, Quantity { value: 2.0, unit: None }));
        let one = (is_only && !phrase.is_plural)
            .then_some((Comparison::Equal, Quantity { value: 1.0, unit: None }));
        self.pending.is_only = false;
        match (number.or(two).or(one), phrase.place) {
            (Some((how, number)), _) => self.comment(Comment::Count(how, number))?,
            (_, Some(place)) => self.comment(Comment::Ranks(place))?,
            _ if is_only => self.comment(Comment::Only(None))?,
            // "None of the cards is sold".
            _ if is_denied && reading.has_verb_after() && reading.at + 2 < reading.units.len() => {
                (self.all[at].is_denied, self.all[at].is_setting) = (false, true);
                (self.pending.is_each, self.pending.is_denied) = (true, true);
            }
            _ => {}
        }
        Some(())
    }

    fn take_label(&mut self, words: &str, phrase: &Phrase, reading: &Reading<'_>) -> Option<()> {
        let glossary = reading.glossary;
        let kinds = glossary.whole(words).unwrap_or_default();
        let is_own_value = reading.at > 0
            && self.pending.verb.is_some()
            && self.pending.link.is_none()
            && phrase.opener.is_none()
            || self.pending.is_marked
            || self.pending.field.is_some();
        let value = reading.value_after().filter(|_| {
            !is_own_value
                || matches!(
                    reading.units.get(reading.at + 1),
                    Some(Unit::Phrase(_) | Unit::Cue(Cue::Link(Link::Of), _))
                )
        });
        let is_detailed = matches!(self.subject(), Some(Subject::Item(_)))
            || matches!(self.subject(), Some(Subject::Items(_))) && self.pending.is_each;
        let is_counter = has("count counter total", &phrase.head()) && !glossary.is_detail(words);
        let is_figure = reading.at == 0
            && phrase.opener != Some(Cue::Its)
            && (kinds.contains(&Kind::Label)
                && !kinds.contains(&Kind::Column)
                && !kinds.contains(&Kind::Field)
                && !kinds.contains(&Kind::Dropdown)
                || is_counter);
        // "Status paused", "high priority": one word names the field, and the page has the other as a value.
        let is_value = |it: &str| {
            glossary
                .whole(it)
                .is_some_and(|it| it.iter().any(|it| matches!(it, Kind::Cell | Kind::Option)))
        };
        let split = words
            .split_once(' ')
            .filter(|_| value.is_none() && !is_value(words) && phrase.name.is_none())
            .and_then(|(a, b)| match (is_value(a), is_value(b)) {
                (_, true) if has(FIELDS, a) => Some((a, b)),
                (true, _) if has(FIELDS, b) => Some((b, a)),
                (false, true) => Some((a, b)),
                (true, false) => Some((b, a)),
                _ if has(FIELDS, a)
                    && !has(FIELDS, b)
                    && !b.contains(' ')
                    && phrase.opener.is_none() =>
                {
                    Some((a, b))
                }
                _ => None,
            });
        if let Some(owner) = &phrase.owner {
            // "Ada's booking" is an item, and "Ada's phone number is 5" a field of it.
            self.open(Subject::Item(item(&owner.text)), false);
            self.join_list(reading);
            let is_field = value.is_some() && has(FIELDS, &phrase.head());
            self.pending.field = is_field.then(|| words.to_owned());
            return Some(());
        }
        match (value, split) {
            (_, Some((field, text))) => self.take_value(
                Value { field: Some(field.to_owned()), ..Value::text(text) },
                phrase,
                reading,
            ),
            // "As the assignee" names the field of the value before it.
            (None, _)
                if self.pending.link == Some(Link::As)
                    && phrase.opener.is_some()
                    && self.was_detail =>
            {
                self.ignored.push(phrase.tokens.clone());
                Some(())
            }
            (Some(_), _) if is_detailed && !is_figure => {
                self.pending.field = Some(words.to_owned());
                Some(())
            }
            (None, _)
                if phrase.opener.is_none()
                    && (is_value(words)
                        || self.pending.is_marked
                        || self.pending.field.is_some()
                        || glossary.knows(words) && is_own_value && self.subject().is_some())
                    && !(reading.at == 0 && reading.has_verb_after()) =>
            {
                self.take_value(Value::text(words), phrase, reading)
            }
            // "The comment "Hi"", "a review by Ada": the noun only says what the next name is.
            (next, _)
                if let Some(name) =
                    next.or_else(|| named_after(reading)).and_then(|it| it.name.as_ref())
                    && !kinds.iter().any(|it| {
                        matches!(it, Kind::Label | Kind::Field | Kind::Dropdown | Kind::Column)
                    })
                    && !reading.has_verb_after_value(words)
                    && !is_counter
                    && (name.is(Kind::Item)
                        || name.is_quoted
                        || next.is_none() && name.is(Kind::Cell)
                        || name.kinds.is_empty()) =>
            {
                self.ignored.push(phrase.tokens.clone());
                self.open(Subject::Items(named(Pick::Any, None, false, Some(Kind::Item))), true);
                self.many = self.many.filter(|it| *it + 1 != self.all.len());
                self.all.pop();
                self.focus.clear();
                self.pending.field = None;
                Some(())
            }
            // "The order" is the item that was just named.
            _ if phrase.opener == Some(Cue::The)
                && phrase.words.len() == 1
                && self.one.is_some()
                && glossary.of_kind(words, Kind::Label).is_empty()
                && !kinds.contains(&Kind::Field)
                && named_after(reading).is_none()
                && value.is_none_or(|it| it.number.is_none()) =>
            {
                self.focus = vec![self.one?];
                Some(())
            }
            // A figure is none of something when it is 0: "no points".
            (None, _) if self.pending.is_denied && reading.at + 1 == reading.units.len() => None,
            _ if reading.at + 1 < reading.units.len()
                && (glossary.knows(words)
                    || value.is_some()
                    || named_after(reading).is_some()
                    || is_counter) =>
            {
                let is_labelled = |it: &str| {
                    [
                        Kind::Label,
                        Kind::Field,
                        Kind::Dropdown,
                        Kind::Column,
                        Kind::Slider,
                        Kind::Tab,
                        Kind::Section,
                    ]
                    .into_iter()
                    .any(|kind| !glossary.of_kind(it, kind).is_empty())
                };
                let telling: Vec<&str> = words.split(' ').filter(|it| !has(BEARERS, it)).collect();
                // The page has no label for it, and a name says what it is by itself: "the venue is Elm Street Library".
                let is_told = |it: &Name| {
                    control(it).is_none()
                        && (it.text.len() > 6 || it.kinds.is_empty() || it.is(Kind::Message))
                };
                if !telling.is_empty()
                    && !is_labelled(&telling.join(" "))
                    && named_after(reading).is_none()
                    && words != "title"
                    && phrase.opener != Some(Cue::Its)
                {
                    if value.is_some_and(|it| {
                        it.name.as_ref().is_some_and(is_told)
                            || !it.share.is_empty()
                            || it.number.as_ref().is_some_and(|(_, it)| {
                                it.unit == Some('%') || it.value >= 100.0 && is_counter
                            })
                    }) {
                        self.ignored.push(phrase.tokens.clone());
                        self.focus.clear();
                        return Some(());
                    } else if !is_counter
                        && !has(FIELDS, &phrase.head())
                        && !glossary.follows_number(words)
                    {
                        return None;
                    }
                }
                let thing = match words {
                    "title"
                        if glossary.of_kind(words, Kind::Field).is_empty()
                            || phrase.words.len() > 1 =>
                    {
                        return self.take_control(
                            named(Pick::The, None, false, Some(Kind::Heading)),
                            phrase,
                            reading,
                        );
                    }
                    _ => labelled(words, glossary),
                };
                self.open(Subject::Figure(thing), false);
                self.join_list(reading);
                Some(())
            }
            _ => None,
        }
    }

    fn take_value(
        &mut self,
        mut value: Value,
        phrase: &Phrase,
        reading: &Reading<'_>,
    ) -> Option<()> {
        let Pending { link, verb, is_marked, .. } = self.pending;
        let is_first = reading.at == 0;
        let name = value.name.clone().filter(|_| self.pending.field.is_none());
        let is = |kind: Kind| name.as_ref().is_some_and(|it| it.is(kind));
        let has_more = reading.at + 1 < reading.units.len();
        let has_value = reading.value_after().is_some();
        let is_item = matches!(self.subject(), Some(Subject::Item(_)));
        let is_stated = matches!(
            reading.units[reading.at + 1..]
                .iter()
                .find(|it| !matches!(it, Unit::Cue(Cue::Is | Cue::Still | Cue::Not, _))),
            Some(Unit::Cue(Cue::State(..) | Cue::Empty, _))
        );
        let is_filled = self.focus.last().is_some_and(|it| {
            self.all[*it].comments.iter().any(|it| matches!(it.0, Comment::Shows(_)))
        });
        if let Some(name) = name.as_ref().filter(|_| !is_marked) {
            let is_label =
                is(Kind::Label) || is(Kind::Field) || is(Kind::Dropdown) || is(Kind::Slider);
            let has_number = reading.value_after().is_some_and(|it| {
                it.name.is_none() && (it.number.is_some() || !it.share.is_empty())
            });
            let is_moved = matches!(
                reading.units.get(reading.at + 1),
                Some(Unit::Cue(Cue::Moves(_) | Cue::Same, _))
            );
            let is_opening = is_first
                || link == Some(Link::With)
                || matches!(self.subject(), None | Some(Subject::Scene(_) | Subject::Place(_)));
            let is_named = matches!(reading.units.get(reading.at + 1), Some(Unit::Phrase(_)))
                && has(FIELDS, &name.text.to_lowercase());
            if is_item
                && has_value
                && (is(Kind::Column) || is_named || is_label && (!is_first || !is(Kind::Label)))
            {
                self.pending.field = Some(name.text.clone());
                return Some(());
            } else if is_stated && (is_first || !is_item) {
                let control = control(name).unwrap_or_else(|| {
                    Thing::new(Pick::The, What::Text(Pattern::Literal(name.text.clone())))
                });
                return self.take_control(control, phrase, reading);
            } else if is_opening
                && (is_label && (has_value || is_moved)
                    || (is(Kind::Section)
                        || is(Kind::Tab)
                        || is(Kind::Button)
                        || is(Kind::Heading))
                        && (has_number || is_moved)
                    || is(Kind::Column) && !is(Kind::Cell) && named_after(reading).is_some())
            {
                self.open(Subject::Figure(named(Pick::The, Some(&name.text), true, None)), false);
                return Some(());
            } else if is_first
                && has_more
                && (reading.has_verb_after() || !is_item)
                && (is(Kind::Cell) || name.kinds.is_empty() && !name.is_quoted)
                || self.focus.is_empty() && is(Kind::Cell) && has_more
            {
                self.focus.clear();
                return self.take_item(item(&name.text), phrase, reading);
            }
        }
        value.field = value.field.or(self.pending.field.take());
        self.pending.field = None;
        let is_own = is_first
            && (reading.has_verb_after()
                || name.as_ref().is_some_and(|it| {
                    !it.kinds.is_empty()
                        && !it.is(Kind::Cell)
                        && !it.is(Kind::Item)
                        && !it.is(Kind::Option)
                }) && !(self.was_detail && is(Kind::Message)));
        match self.subject() {
            _ if is_own => {}
            Some(Subject::Item(_)) => {
                self.was_detail = true;
                let is_to_follow = value.number().is_some()
                    && matches!(
                        reading.units.get(reading.at + 1),
                        Some(Unit::Cue(Cue::Link(Link::To), _))
                    )
                    && link.is_none();
                if link == Some(Link::From) && matches!(verb, Some(Cue::Moves(_))) || is_to_follow {
                    return self.comment(Comment::Was(value));
                }
                let is_only = phrase.is_only || std::mem::take(&mut self.pending.is_only);
                let own = *self.focus.last()?;
                // "Only A is sold", "A is the only one still pending".
                let is_sole =
                    matches!(self.all[own].comments.last(), Some((Comment::Only(None), false)))
                        && self.only_clause == self.clause
                        && !self.pending.is_denied
                        && link != Some(Link::With);
                if is_sole || is_only && phrase.number.is_none() {
                    for at in &self.focus {
                        self.all[*at].comments.retain(|it| !matches!(it.0, Comment::Only(_)));
                    }
                    let first = self
                        .list
                        .first()
                        .copied()
                        .filter(|_| self.list.contains(&own))
                        .unwrap_or(own);
                    self.all[first].comments.push((Comment::Only(Some(value.clone())), false));
                }
                return self.comment(Comment::Shows(value));
            }
            Some(Subject::Items(_))
                if let (Some(name), Some(Link::Starting | Link::Ending | Link::Including)) =
                    (&value.name, link) =>
            {
                return self.take_item(item(&name.text), phrase, reading);
            }
            // What no item has is about the page: `the table has no rows and says "No data"`.
            Some(Subject::Items(_))
                if name.as_ref().is_some_and(|it| {
                    !it.kinds.is_empty() && !it.is(Kind::Cell) && !it.is(Kind::Item)
                }) && !self.pending.is_each => {}
            // A count is narrowed by what its items show, and by no other words.
            Some(Subject::Items(_))
                if self.pending.some.is_none()
                    && !self.pending.is_each
                    && !is_marked
                    && (value.number().is_some_and(|it| it.unit.is_none())
                        && value.field.is_none()
                        || link.is_some()
                            && name
                                .as_ref()
                                .is_some_and(|it| !it.is(Kind::Cell) && !it.kinds.is_empty())) =>
            {
                return None;
            }
            Some(Subject::Items(_)) if !is_first || self.pending.is_each => {
                let is_each = self.pending.is_each
                    || verb.is_some() && link.is_none() && !is_marked && phrase.is_plural;
                let comment = match self.pending.some.clone() {
                    Some(number) => Comment::Some(value, number),
                    None if is_each => Comment::Each(value),
                    None => Comment::Shows(value),
                };
                self.was_detail = true;
                return self.comment(comment);
            }
            Some(Subject::Figure(_) | Subject::Control(_))
                if is_filled && self.all[*self.focus.last()?].clause < self.clause => {}
            Some(Subject::Figure(_) | Subject::Control(_))
                if !is_first || reading.after == Break::Colon =>
            {
                let is_bearer = self.all[*self.focus.last()?].is_setting;
                let is_to_follow = matches!(
                    reading.units.get(reading.at + 1),
                    Some(Unit::Cue(Cue::Link(Link::To) | Cue::Moves(_), _))
                );
                match (link, verb, value.number()) {
                    (Some(Link::By), Some(Cue::Moves(trend)), Some(by)) => {
                        return self.comment(Comment::Moves(trend, Some(by.clone())));
                    }
                    _ if is_bearer && (value.number().is_none() || value.field.is_some()) => {}
                    _ if is_to_follow
                        && (link == Some(Link::From)
                            || value.number().is_some() && link.is_none()) =>
                    {
                        return self.comment(Comment::Was(value));
                    }
                    (Some(Link::From), ..) if is_filled => {
                        return self.comment(Comment::Was(value));
                    }
                    _ => {
                        if let (
                            Some(Link::To),
                            Some(Cue::Moves(trend @ (Trend::Up | Trend::Down))),
                        ) = (link, verb)
                        {
                            self.comment(Comment::Moves(trend, None))?;
                        }
                        return self.comment(Comment::Shows(value));
                    }
                }
            }
            Some(Subject::Message(_))
                if (!is_first || reading.after == Break::Colon) && link != Some(Link::In) =>
            {
                return self.comment(Comment::Shows(value));
            }
            Some(Subject::Scene(_) | Subject::Place(_))
                if is_marked
                    && matches!(reading.units.get(reading.at.wrapping_sub(1)), Some(Unit::Cue(_, it)) if has("titled headed entitled", &reading.tokens[it.start].key)) =>
            {
                self.open(
                    Subject::Control(named(Pick::The, None, false, Some(Kind::Heading))),
                    false,
                );
                return self.comment(Comment::Shows(value));
            }
            // "The Active tile" says what its count is.
            Some(Subject::Place(place))
                if value.number().is_some() && value.field.is_none() && !is_first =>
            {
                let What::Named(Named { name: Some(name), .. }) = &place.what else { return None };
                let figure = named(Pick::The, Some(name), true, None);
                self.place = None;
                self.open(Subject::Figure(figure), false);
                return self.take_value(value, phrase, reading);
            }
            _ => {}
        }
        let is_was = link == Some(Link::From) && matches!(verb, Some(Cue::Moves(_)));
        match value.field.clone().filter(|it| reading.glossary.knows(it)) {
            Some(field) if value.number().is_some_and(|it| it.unit.is_none()) => {
                self.open(Subject::Figure(labelled(&field, reading.glossary)), false);
                self.comment(Comment::Shows(value))
            }
            _ if value.number().is_some_and(|it| {
                it.unit.is_none() && it.value < 100.0 && it.value.fract() == 0.0
            }) =>
            {
                None
            }
            _ if is_was
                || value.number().is_some()
                    && matches!(
                        reading.units.get(reading.at + 1),
                        Some(Unit::Cue(Cue::Link(Link::To), _))
                    ) =>
            {
                self.open(Subject::Text(value.clone()), false);
                self.comment(Comment::Was(value))?;
                self.focus.clear();
                Some(())
            }
            _ => {
                self.open(Subject::Text(value), false);
                self.join_list(reading);
                if phrase.is_only || std::mem::take(&mut self.pending.is_only) {
                    self.comment(Comment::Only(None))
                } else {
                    Some(())
                }
            }
        }
    }
}

/// The words of a clause from a token on.
fn rest_of(from: usize, reading: &Reading<'_>) -> Option<String> {
    let last = match reading.units.last()? {
        Unit::Cue(_, tokens) => tokens.end,
        Unit::Phrase(it) => it.tokens.end,
    };
    let tokens = reading.tokens.get(from..last.min(reading.end)).filter(|it| !it.is_empty())?;
    Some(typed(tokens).replace('"', "").trim_start_matches("both ").to_owned())
}

/// The phrase that a word such as "by" or "of" joins to this one.
fn named_after<'a>(reading: &Reading<'a>) -> Option<&'a Phrase> {
    match reading.units.get(reading.at + 1..reading.at + 3)? {
        [
            Unit::Cue(
                Cue::Link(
                    Link::Of
                    | Link::By
                    | Link::For
                    | Link::With
                    | Link::In
                    | Link::From
                    | Link::About,
                )
                | Cue::Marked,
                _,
            ),
            Unit::Phrase(it),
        ] if it.name.is_some() || it.opener == Some(Cue::Both) || it.opener == Some(Cue::Every) => {
            Some(it)
        }
        _ => None,
    }
}

impl Reading<'_> {
    /// Whether these words are a field of the item that follows: "the role on the Stripe card reads …".
    fn has_verb_after_value(&self, words: &str) -> bool {
        let is_joined = matches!(
            self.units.get(self.at + 1),
            Some(Unit::Cue(Cue::Link(Link::Of | Link::In), _))
        );
        let has_value = matches!(
            self.units.get(self.at + 3),
            Some(Unit::Cue(
                Cue::Same | Cue::Is | Cue::Reads | Cue::Moves(_) | Cue::Has | Cue::Still,
                _
            ))
        );
        is_joined && has_value
            || has("heading title total", words)
            || matches!(
                self.units.get(self.at + 1),
                Some(Unit::Cue(Cue::Is | Cue::Reads | Cue::Still | Cue::Moves(_), _))
            )
    }
}
