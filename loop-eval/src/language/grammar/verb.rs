//! Verbs whose meaning lies in what they do to their object.

use super::{Parser, Reads, map};
use crate::claim::{Comparison, Operand, Outcome, Pattern, Predicate as P, State, Trend};
use crate::kind::Kind;
use crate::language::meaning::{Aspect, Noun, Said};
use crate::language::words::has;

use super::predicate::{SHOWING, is};

impl Parser<'_> {
    pub(super) fn transitive(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
        let of = |list, said| Said::Of(list, Box::new(said));
        let enabled = Said::Is(P::State(State::Disabled), true, Aspect::State);
        for (opposite, next) in self.rows(
            at,
            &[
                (false, "impossible to click/press/tap on?"),
                (true, "possible to click/press/tap on?"),
            ],
        ) {
            reads.extend(map(self.noun_lists(next), |list| {
                of(list, Said::Is(P::State(State::Disabled), opposite, Aspect::State))
            }));
        }
        if (at.saturating_sub(3)..at).any(|at| has("can able", self.key(at))) {
            reads.extend(
                self.eat(at, "clicked|pressed|tapped|used").map(|end| (enabled.clone(), end)),
            );
            let controls =
                self.eat(at, "click/press/tap on?").map_or(Vec::new(), |at| self.noun_lists(at));
            reads.extend(map(controls, |list| of(list, enabled.clone())));
        }
        // "Has one item fewer".
        if let Some((amount, next)) = self.quantity(self.skip(at, "have~|show~|contain~|get~")) {
            let trends = &[
                (Trend::Up, "item/items/row/rows? more/longer/higher item/items/row/rows?"),
                (Trend::Down, "item/items/row/rows? fewer/less/shorter/lower item/items/row/rows?"),
            ];
            reads.extend(map(self.row(next, trends), |trend| {
                is(P::Changes(trend, Some(amount.clone())), Aspect::State)
            }));
        }
        if let Some((text, next)) = self.eat(at, "have~").and_then(|at| self.quoted(at))
            && let Some(end) = self.eat(next, "selected|chosen|typed in?|entered|in it")
        {
            reads.push((Said::text(Pattern::Literal(text), Aspect::State), end));
        }
        let bare = self
            .row(at, &[(Trend::Up, "up"), (Trend::Down, "down|backwards")])
            .filter(|(_, end)| self.follows(at, "never") && *end == self.tokens.len());
        reads.extend(map(bare, |trend| is(P::Changes(trend, None), Aspect::Event)));
        let status = self.status(at).filter(|_| self.follows(at, "not|never"));
        reads.extend(map(status, |(low, high)| Said::Ends(Outcome::Status(low, high))));
        let trend = self
            .row(at, &[(Trend::Up, "higher|greater|bigger|larger"), (Trend::Down, "lower|smaller")])
            .filter(|_| self.follows(at, "is|be|are"));
        reads.extend(map(trend, |trend| is(P::Changes(trend, None), Aspect::State)));
        if let Some(next) = self.eat(at, "stuck on/at/showing/saying|hang~ on") {
            let value = self.quantity(next);
            reads.extend(map(value, |value| {
                is(P::Compares(Comparison::Equal, Operand::Number(value)), Aspect::Final)
            }));
            reads
                .extend(map(self.noun_lists(next), |list| of(list, is(P::Visible, Aspect::Final))));
        }
        if let Some((which, next)) = self.ordinal(self.skip(at, "listed/shown/come~? the?")) {
            let places = self
                .eat(self.skip(next, "item|entry|row|one|result"), "in|on|of")
                .map_or(Vec::new(), |at| self.nouns(at));
            reads.extend(map(places, |place| Said::Ranks(which, place)));
        }
        if let Some(next) = self.eat(at, "replaced by/with|give~ way to") {
            let gone = Box::new(is(P::Gone, Aspect::Departure));
            reads.extend(map(self.noun_lists(next), |list| {
                Said::Both(gone.clone(), Box::new(of(list, is(P::Visible, Aspect::Final))))
            }));
        }
        if let Some(next) = self.eat(at, "told/informed/notified/warned that?|tell~ me/us/them that?|tell~ the user that?|confirms that?|explains that?") {
let mut message = Noun::of_kind(Kind::Message, None);
message.plural = true;
reads.extend(map(self.paraphrase(&message, next), |message| of(message.into(), is(P::Visible, Aspect::Appearance))));
}
        // `Shows "A" above "B"`.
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
}
