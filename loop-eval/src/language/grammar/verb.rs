//! Predicates that are turns of phrase, and mean something other than their verb.

use super::predicate::{SHOWING, is};
use super::{Parser, Reads, Table, map};
use crate::claim::{Comparison, Operand, Outcome, Pattern, Predicate as P, State, Trend};
use crate::kind::Kind;
use crate::language::meaning::{Aspect, Noun, Nouns, Said};
use crate::language::words::has;

const POSSIBLE: Table<bool> =
    &[(false, "impossible to click/press/tap on?"), (true, "possible to click/press/tap on?")];

const BY_SO_MANY: Table<Trend> = &[
    (Trend::Up, "item/items/row/rows? more/longer/higher item/items/row/rows?"),
    (Trend::Down, "item/items/row/rows? fewer/less/shorter/lower item/items/row/rows?"),
];

const COMPARATIVES: Table<Trend> =
    &[(Trend::Up, "higher|greater|bigger|larger"), (Trend::Down, "lower|smaller")];

const PARTICLES: Table<Trend> = &[(Trend::Up, "up"), (Trend::Down, "down|backwards")];

const TELLS: &str = "told/informed/notified/warned that?|tell~ me/us/them that?|\
    tell~ the user that?|confirms/explains that?";

fn of(objects: Nouns, said: Said) -> Said {
    Said::Of(objects, Box::new(said))
}

impl Parser<'_> {
    pub(super) fn idioms(&self, at: usize) -> Reads<Said> {
        let mut reads = self.clickable(at);
        reads.extend(self.differences(at));
        reads.extend(self.outcomes(at));
        reads.extend(self.arrangements(at));
        reads.extend(self.told(at));
        let only = self.eat(
            at,
            "contain~/show~/have~/list~/hold~/display~ only/just|\
            only contain~/show~/have~/list~/hold~/display~",
        );
        reads.extend(map(only.map_or(Vec::new(), |at| self.noun_lists(at)), Said::Only));
        // "Should not 500".
        let status = self.status(at).filter(|_| self.follows(at, "not|never"));
        reads.extend(map(status, |(low, high)| Said::Ends(Outcome::Status(low, high))));
        reads
    }

    /// "Can be clicked", "impossible to click the button".
    fn clickable(&self, at: usize) -> Reads<Said> {
        let enabled = |enabled| Said::Is(P::State(State::Disabled), enabled, Aspect::State);
        let mut reads = Vec::new();
        for (possible, next) in self.rows(at, POSSIBLE) {
            reads.extend(map(self.noun_lists(next), |list| of(list, enabled(possible))));
        }
        if (at.saturating_sub(3)..at).any(|at| has("can able", self.key(at))) {
            reads.extend(
                self.eat(at, "clicked|pressed|tapped|used").map(|end| (enabled(true), end)),
            );
            let controls =
                self.eat(at, "click/press/tap on?").map_or(Vec::new(), |at| self.noun_lists(at));
            reads.extend(map(controls, |list| of(list, enabled(true))));
        }
        reads
    }

    /// Changes with no verb of change: "has one item fewer", "is lower", "and never down".
    fn differences(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
        if let Some((amount, next)) = self.quantity(self.skip(at, "have~|show~|contain~|get~")) {
            reads.extend(map(self.row(next, BY_SO_MANY), |trend| {
                is(P::Changes(trend, Some(amount.clone())), Aspect::State)
            }));
        }
        let particle = self
            .row(at, PARTICLES)
            .filter(|(_, end)| self.follows(at, "never") && *end == self.tokens.len());
        reads.extend(map(particle, |trend| is(P::Changes(trend, None), Aspect::Event)));
        let comparative = self.row(at, COMPARATIVES).filter(|_| self.follows(at, "is|be|are"));
        reads.extend(map(comparative, |trend| is(P::Changes(trend, None), Aspect::State)));
        reads
    }

    /// What is left in the end: `has "A" selected`, `is stuck on "A"`, `is replaced by "A"`.
    fn outcomes(&self, at: usize) -> Reads<Said> {
        let left = |list| of(list, is(P::Visible, Aspect::Final));
        let mut reads = Vec::new();
        if let Some((text, next)) = self.eat(at, "have~").and_then(|at| self.quoted(at))
            && let Some(end) = self.eat(next, "selected|chosen|typed in?|entered|in it")
        {
            reads.push((Said::text(Pattern::Literal(text), Aspect::State), end));
        }
        if let Some(next) = self.eat(at, "stuck on/at/showing/saying|hang~ on") {
            reads.extend(map(self.quantity(next), |value| {
                is(P::Compares(Comparison::Equal, Operand::Number(value)), Aspect::Final)
            }));
            reads.extend(map(self.noun_lists(next), left));
        }
        if let Some(next) = self.eat(at, "replaced by/with|give~ way to") {
            let gone = Box::new(is(P::Gone, Aspect::Departure));
            reads.extend(map(self.noun_lists(next), |list| {
                Said::Both(gone.clone(), Box::new(left(list)))
            }));
        }
        reads
    }

    /// "Is first in the list", `shows "A" above "B"`.
    fn arrangements(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
        if let Some((which, next)) = self.ordinal(self.skip(at, "listed/shown/come~? the?")) {
            let places = self
                .eat(self.skip(next, "item|entry|row|one|result"), "in|on|of")
                .map_or(Vec::new(), |at| self.nouns(at));
            reads.extend(map(places, |place| Said::Ranks(which, place)));
        }
        for (list, next) in self.row(at, SHOWING).map_or(Vec::new(), |(_, at)| self.noun_lists(at))
        {
            let shown = Box::new(Said::Shows(list.clone(), Aspect::Appearance));
            let places = self.positions(next, Aspect::Presence);
            reads.extend(map(places, |place| {
                Said::Besides(Box::new(of(list.clone(), place)), shown.clone())
            }));
        }
        reads
    }

    /// "Is told that the password is too short".
    fn told(&self, at: usize) -> Reads<Said> {
        let Some(next) = self.eat(at, TELLS) else { return Vec::new() };
        let any = Noun { plural: true, ..Noun::of_kind(Kind::Message, None) };
        map(self.paraphrase(&any, next), |message| {
            of(message.into(), is(P::Visible, Aspect::Appearance))
        })
    }
}
