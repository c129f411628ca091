//! What is said of a collection: its order, its only items, and an item's place in it.

use loop_formula::{Comparison, Kind, ListMatch, Ordinal, Pattern};

use super::detail::DetailOpener;
use super::statement::{ClauseShape, Statement};
use super::{Parser, Reads, Table, map};
use crate::meaning::{Details, Noun, NounRole, Nouns, Said};
use crate::token::{Token, TokenClass};
use crate::words::has;

const IN_ORDER: &str = ",? in that/this/the? exact/following/same? order|,? from? top to bottom|,? from? left to right";

const NO_OTHERS: &str =
    "only|alone|,? and? nothing/nobody else|,? and? no one else|,? and no others";

const EDGES: Table<Ordinal> =
    &[(Ordinal::Nth(1), "top|topmost|start|head"), (Ordinal::Last, "bottom|bottommost|final|end")];

const THERE: &str = "should/must? still/now? remain~/stay~/appear~/show~ up?|\
    should/must? is/are/be? still/now? left/shown/listed/visible/displayed/returned/found/present/remaining";

impl Parser<'_> {
    pub(super) fn arrangements(&self, at: usize, copula: bool) -> Reads<Said> {
        let mut reads = self.sorted(at);
        reads.extend(self.listings(at, copula));
        reads.extend(self.ranked(at, copula));
        reads.extend(self.repeated(at));
        reads.extend(self.held_in_order(at));
        let only = self.eat(
            at,
            "contain~/show~/have~/list~/hold~/display~/see~/get~/find~/return~/offer~/leave~ only/just|\
             only contain~/show~/have~/list~/hold~/display~/see~/get~/find~/return~/offer~|narrow~/filter~ down? to just/only?",
        );
        reads.extend(map(only.map_or(Vec::new(), |at| self.enumerations(at)), Said::Only));
        let shown = self.eat(
            at,
            "contain~|show~|have~|list~|display~|see~|get~|find~|return~|offer~|leave~|bring~ up",
        );
        reads.splice(..0, map(shown.map_or(Vec::new(), |at| self.exhaustive(at)), Said::Only));
        let sole = self
            .eat(at, "the only/sole")
            .filter(|_| copula)
            .map_or(Vec::new(), |at| self.sole_nouns(at));
        reads.extend(map(sole, Said::Sole));
        let places = self
            .eat(at, "alone")
            .and_then(|at| self.place(at))
            .map_or(Vec::new(), |at| self.nouns(at));
        reads.extend(places.into_iter().filter_map(|(it, end)| {
            Some((Said::Sole(Noun::of_kind(Kind::Item, None).within(&it)?), end))
        }));
        reads
    }

    /// Texts with commas, "and" or "then" between them, the most first.
    pub(super) fn series_of_texts(&self, at: usize) -> Reads<Vec<Pattern>> {
        let (mut reads, mut texts, mut end) = (Vec::new(), Vec::new(), at);
        let mut next = Some(at);
        while let Some(from) = next.filter(|_| texts.len() < super::noun::MAX_LIST) {
            let from =
                self.eat(from, "the").filter(|at| self.capitals(*at).is_some()).unwrap_or(from);
            let Some((text, after)) = self.field_values(from).into_iter().next() else { break };
            if matches!(text, Pattern::Number(_)) && self.tokens[from].class == TokenClass::Word {
                break;
            }
            texts.push(text);
            let is_last = from > at && self.follows(from, "and");
            end = after.max(end);
            self.spend(texts.len());
            reads.insert(0, (texts.clone(), end));
            next = self
                .eat(end, ",|,? and/then/plus|,? and then|,? followed by")
                .filter(|at| !is_last && !has("-> => → (", &self.tokens[at - 1].text));
        }
        reads.retain(|(texts, _)| texts.len() > 1);
        reads
    }

    /// Nouns with "and", or texts with commas alone.
    fn enumerations(&self, at: usize) -> Reads<Nouns> {
        let texts = map(self.series_of_texts(at), |texts| Nouns {
            nouns: texts.into_iter().map(Noun::text).collect(),
            either: false,
        });
        [self.noun_lists(at), texts].concat()
    }

    /// Names, and the words after them which say that there are no others.
    fn exhaustive(&self, at: usize) -> Reads<Nouns> {
        let lists = self.enumerations(at).into_iter().filter(|(it, _)| it.texts().is_some());
        lists
            .filter_map(|(list, end)| {
                Some((
                    list,
                    self.eat(end, NO_OTHERS).filter(|end| {
                        self.token(*end)
                            .is_none_or(|it| it.class == TokenClass::Punctuation || it.key == "and")
                    })?,
                ))
            })
            .collect()
    }

    /// `Lists "A", "B" and "C" in that order`, `are exactly A, B, C`.
    fn listings(&self, at: usize, copula: bool) -> Reads<Said> {
        let verb = self.eat(at, "list~|show~|display~|contain~|have~|read~|hold~|offer~|see~|consist~ of|ordered/sorted/listed as?|listed/shown/displayed/left/remain :|=");
        let is_said = copula
            && (self.follows(at, "is|are|be|was|were|now|still|always")
                || self.eat(at, ":|=").is_some()
                || self.follows(at, "tabs|options|rows|items|cards|columns|results"));
        let Some(from) = verb.or(is_said.then_some(at)) else { return Vec::new() };
        let from = self.skip(from, ":");
        let exact = self.eat(from, "exactly|precisely|only|just");
        let early = self.eat(exact.unwrap_or(from), IN_ORDER);
        let mut reads = Vec::new();
        for (texts, next) in self.series_of_texts(self.skip(early.or(exact).unwrap_or(from), ",|:"))
        {
            let late = self.eat(next, IN_ORDER);
            let is_told = self.eat(at, "ordered|sorted").is_some();
            let is_all = exact.is_some()
                || verb.is_none()
                || self.eat(at, "=|consist~").is_some()
                || self.follows(from, ":")
                    && self.eat(at, "listed|shown|displayed|left|remain").is_some();
            let listing = match (
                is_all,
                early.is_some()
                    || late.is_some()
                    || is_told
                    || exact.is_none() && self.follows(at, "is|be"),
            ) {
                (true, true) => ListMatch::OnlyInOrder,
                (false, true) => ListMatch::InOrder,
                (true, false) => ListMatch::Only,
                (false, false) => continue,
            };
            // "Is 10, then 20" is about time.
            let is_timed = verb.is_none()
                && late.or(early).is_none()
                && ((from..next).any(|at| self.key(at) == "then")
                    || texts.iter().all(|it| matches!(it, Pattern::Number(_))));
            if is_timed {
                continue;
            }
            let is_counting = texts.iter().all(|it| matches!(it, Pattern::Number(_)))
                && listing == ListMatch::InOrder;
            let is_placed =
                listing == ListMatch::InOrder && self.eat(at, "list~|ordered|sorted").is_some();
            let said = if is_placed { Said::Listed(texts) } else { Said::Lists(listing, texts) };
            reads.extend((!is_counting || is_placed).then(|| (said, late.unwrap_or(next))));
        }
        reads
    }

    /// "Is first in the list", "appears as the last entry", "is the top row".
    fn ranked(&self, at: usize, copula: bool) -> Reads<Said> {
        if let Some(next) =
            self.eat(at, "tops|heads|leads").filter(|next| self.key(*next) != "with")
        {
            return map(
                self.nouns(next)
                    .into_iter()
                    .filter(|(it, _)| it.as_landmark().is_some() && it.text.is_none()),
                |it| Said::In(Box::new(Said::Ranks(Ordinal::Nth(1))), it),
            );
        }
        if let Some(next) = self
            .eat(at, "in the lead|come~ out on top|take~/keep~ the lead|ranked highest")
            .or(self
                .eat(at, "sit~? on top|at the top|leads")
                .filter(|end| self.is_loose() && self.eat(*end, "of|in|left|right").is_none()))
        {
            return vec![(Said::Ranks(Ordinal::Nth(1)), next)];
        }
        let verb = self.eat(at, "listed/shown/displayed/added/placed/ranked/take~/come~/appear~/sit~/move~/show~/go~/jump~ up? as/to/at/in?");
        let Some(from) = verb.or(copula.then(|| self.skip(at, "as|at|in|on"))) else {
            return Vec::new();
        };
        let next = self.skip(from, "the");
        let Some((which, end)) = self.ordinal(next).or(self.row(self.skip(next, "very"), EDGES))
        else {
            return Vec::new();
        };
        let noun = self.eat(end, "item|entry|row|one|card|place|position|spot").or(self
            .common_nouns(end)
            .first()
            .filter(|_| next > from && self.eat(end, "thing|left|right|half|corner|edge").is_none())
            .map(|(_, end)| *end));
        let mut reads = Vec::new();
        let rest = self.skip(noun.unwrap_or(end), "listed|shown");
        let places =
            self.place(rest).or(self.eat(rest, "of|among")).map_or(Vec::new(), |at| self.nouns(at));
        // "At the top of the page" is a place on screen, and "appears first" is in time.
        let is_edge = self.ordinal(next).is_none();
        let places = places.into_iter().filter(|(it, _)| {
            !is_edge
                || noun.is_some()
                || matches!(it.kind(), Some(Kind::List | Kind::Table))
                || it.is_labelled()
        });
        reads.extend(map(places.filter(|(it, _)| it.as_landmark().is_some()), |place| {
            Said::In(Box::new(Said::Ranks(which)), place)
        }));
        let is_plain = noun.is_some()
            || !is_edge
                && (self.eat(at, "appear~|come~|show~|displayed").is_none()
                    || self.is_loose() && self.eat(at, "come~").is_some());
        reads.extend((is_plain && self.key(next) != "end").then_some((Said::Ranks(which), rest)));
        reads
    }

    /// "Shows A first", "lists its articles from oldest to newest", "comes ahead of B".
    fn held_in_order(&self, at: usize) -> Reads<Said> {
        if !self.is_loose() {
            return Vec::new();
        }
        let later = self
            .eat(at, "come~/sit~/listed/ranked/sorted? ahead of|listed/ranked/sorted/come~ before")
            .map_or(Vec::new(), |at| self.noun_lists(at));
        let mut reads: Reads<Said> = later
            .into_iter()
            .filter_map(|(it, end)| Some((Said::Precedes(it.texts()?), end)))
            .collect();
        for (list, next) in self
            .eat(at, "see~|show~|list~|get~|find~|present~|put~|display~")
            .map_or(Vec::new(), |at| self.noun_lists(at))
        {
            // A quoted text that is seen first may be so in time.
            let is_name =
                list.texts().is_some() && !self.tokens[at..next].iter().any(Token::has_quotes);
            let ranks = self.ranked(next, true).into_iter().filter(|_| is_name);
            let orders =
                self.keyed_orders(next).into_iter().filter(|_| list.nouns[0].text.is_none());
            reads.extend(map(ranks.chain(orders), |it| Said::Holds(list.clone(), Box::new(it))));
        }
        reads
    }

    /// "Twice", "only once".
    pub(super) fn repetitions(&self, at: usize) -> Reads<(Comparison, usize)> {
        self.compared(at, |at| {
            let counted =
                self.whole(at).and_then(|(n, next)| Some((n, self.eat(next, "time|times")?)));
            counted
                .or_else(|| self.row(at, &[(1, "once"), (2, "twice|a second time")]))
                .into_iter()
                .collect()
        })
    }

    /// "Is listed twice under Tags", `lists "A" only once`.
    fn repeated(&self, at: usize) -> Reads<Said> {
        let occurs = |at, needs_place: bool| {
            let mut reads = Vec::new();
            for ((how, times), end) in self.repetitions(at) {
                let places = self.place(end).map_or(Vec::new(), |at| self.nouns(at));
                let places = places.into_iter().filter(|(it, _)| it.as_landmark().is_some());
                reads.extend(map(places, |place| {
                    Said::In(Box::new(Said::Occurs(how, times)), place)
                }));
                reads.extend((!needs_place).then_some((Said::Occurs(how, times), end)));
            }
            reads
        };
        let mut reads = self.eat(at, "listed").map_or(Vec::new(), |at| occurs(at, false));
        reads.extend(
            self.eat(at, "appear~|show~ up|shown").map_or(Vec::new(), |at| occurs(at, true)),
        );
        for (list, next) in self
            .eat(at, "list~|contain~|have~|include~")
            .map_or(Vec::new(), |at| self.noun_lists(at))
        {
            reads
                .extend(map(occurs(next, false), |said| Said::Holds(list.clone(), Box::new(said))));
        }
        reads
    }

    /// What follows "the only": "card", "one still pending".
    fn sole_nouns(&self, at: usize) -> Reads<Noun> {
        if self.eat(at, "one of").is_some() {
            return Vec::new();
        }
        let one = self.eat(at, "one").map(|end| {
            (self.referents().many.unwrap_or_else(|| Noun::of_kind(Kind::Item, None)), end)
        });
        let mut reads: Reads<Noun> = one
            .into_iter()
            .chain(self.nouns(at))
            .filter(|(it, _)| it.text.is_none() && it.as_item().is_some())
            .filter(|(it, _)| it.head().is_none_or(|it| it != "left"))
            .collect();
        for (noun, end) in reads.clone() {
            let next = self.skip(
                end,
                "that? is? still? left/listed/shown/remaining/displayed/visible/found/returned",
            );
            reads.extend((next > end).then(|| (noun.clone(), next)));
            let cause =
                self.eat(next, "by|for").filter(|_| next > end).map(|at| self.context_end(at));
            reads.extend(cause.map(|last| (noun.clone().ignoring(end..last), last)));
            let places = self.place(next).map_or(Vec::new(), |at| self.nouns(at));
            reads.extend(
                places
                    .into_iter()
                    .filter_map(|(place, end)| Some((noun.clone().within(&place)?, end))),
            );
            let standing = self.standings(self.skip(end, "that? is? still?")).into_iter();
            reads.extend(standing.filter_map(|(it, end)| {
                Some((noun.such_that(&Details::showing(Pattern::Literal(it)))?, end))
            }));
        }
        reads
    }

    /// `Only "A" and "B" remain in the list`, "the only card is Lamp".
    pub(super) fn alone(&self, at: usize) -> Reads<Statement> {
        let mut reads = Vec::new();
        for (list, verb) in self.eat(at, "only|just").map_or(Vec::new(), |at| self.enumerations(at))
        {
            if matches!(list.nouns[0].role, NounRole::Counted(..)) {
                continue;
            }
            reads.extend(self.sole_bearer(&list, verb));
            let only = |end| vec![(Said::Only(list.clone()), end)];
            let Some(next) = self
                .eat(verb, THERE)
                .or(self.eat(verb, "is|are").filter(|at| self.place(*at).is_some()))
            else {
                continue;
            };
            // What follows is said of the items.
            let items = list.nouns[0]
                .split()
                .filter(|_| list.nouns.len() == 1 && list.nouns[0].text.is_none());
            let subject = items.map(|(all, _)| {
                Nouns::from(Noun {
                    plural: true,
                    ..Noun::new(loop_formula::Subject::Thing(all), NounRole::Plain)
                })
            });
            let subject = subject.or(Some(list.clone()).filter(|it| it.nouns.len() == 1));
            let said = Self::state(&Noun::page().into(), &[], only(next));
            reads.extend(map(said, |it| Statement {
                subject: subject.clone().unwrap_or(it.subject.clone()),
                ..it
            }));
            for (place, end) in self.place(next).map_or(Vec::new(), |at| self.nouns(at)) {
                reads.extend(Self::state(&place.into(), &[], only(end)));
            }
        }

        for (noun, verb) in self
            .eat(at, "the? only/sole/single")
            .filter(|next| self.key(at) == "the" || self.capitals(*next).is_none())
            .map_or(Vec::new(), |at| self.sole_nouns(at))
        {
            let all = Nouns::from(Noun { role: NounRole::All(1), ..noun });
            let details = self
                .eat(verb, "is|:|=")
                .map_or(Vec::new(), |at| self.details(self.skip(at, "the"), DetailOpener::Listed));
            reads.extend(Self::state(&all, &[], map(details, Said::Such)));
            reads.extend(
                self.verb_phrases(verb, &all, false).into_iter().filter(|_| self.key(at) == "the"),
            );
        }
        reads
    }

    /// A heading for what follows it: "Aisha Patel row: status paused", "Cards, in order: A, B".
    pub(super) fn introduced(&self, subject: &Nouns, at: usize) -> Reads<Statement> {
        let order = self.eat(at, IN_ORDER);
        let Some(next) = self.eat(
            order.unwrap_or_else(|| {
                self.skip(at, "is? prefilled/pre-filled/shown/listed/open/offered/available")
            }),
            ":",
        ) else {
            return Vec::new();
        };
        let ([noun], true) = (&subject.nouns[..], self.is_loose() || order.is_some()) else {
            return Vec::new();
        };
        let mut saids = Vec::new();
        if noun.plural
            || matches!(noun.role, NounRole::Counted(_, 2..))
            || matches!(noun.kind(), Some(Kind::List | Kind::Table | Kind::Dropdown | Kind::Menu))
        {
            let listing = if order.is_some() { ListMatch::OnlyInOrder } else { ListMatch::Only };
            for (texts, end) in self.series_of_texts(next) {
                let late = self.eat(end, IN_ORDER);
                saids.push((
                    Said::Lists(late.map_or(listing, |_| ListMatch::OnlyInOrder), texts),
                    late.unwrap_or(end),
                ));
            }
        } else if order.is_none()
            && (noun.is_item() && noun.text.is_none()
                || matches!(noun.role, NounRole::Counted(..))
                || self
                    .details(next, DetailOpener::Listed)
                    .iter()
                    .any(|(it, _)| it.conditions.len() > 1))
        {
            saids = map(self.details(next, DetailOpener::Listed), Said::Such);
        }
        let subject = match noun.role {
            NounRole::Counted(Comparison::Equal, count) => {
                Noun { role: NounRole::All(count), ..noun.clone() }
            }
            _ => noun.clone(),
        };
        map(Self::state(&subject.into(), &[], saids), |it| Statement {
            shape: ClauseShape::Whole,
            ..it
        })
    }
}
