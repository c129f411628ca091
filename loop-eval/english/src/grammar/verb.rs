//! Predicates that are turns of phrase, and mean something other than their verb.

use super::predicate::{SHOWING, is};
use super::{Parser, Reads, Table, map};
use crate::meaning::FIRST_ACTION;
use loop_formula::{Comparison, Operand, Pattern, Predicate as P, RequestOutcome, State, TextOp};

use crate::meaning::{Aspect, Nouns, Said};
use crate::words::has;

const POSSIBLE: Table<bool> =
    &[(false, "impossible to click/press/tap on?"), (true, "possible to click/press/tap on?")];

/// What is done to a thing that is handed in.
const DONE: &str = "saved|published|stored|booked|registered|recorded|scheduled|approved|archived";

fn of(objects: Nouns, said: Said) -> Said {
    Said::Of(objects, Box::new(said))
}

impl Parser<'_> {
    pub(super) fn idioms(&self, at: usize) -> Reads<Said> {
        let mut reads = self.possible(at);
        reads.extend(self.outcomes(at));
        reads.extend(self.placements(at));
        reads.extend(self.told(at));
        reads.extend(
            self.eat(at, DONE)
                .map(|end| (Said::Done(self.key(at).to_owned()), self.skip(end, "successfully"))),
        );
        let spelt = self
            .eat(at, "spelled/spelt correctly/properly/right")
            .filter(|_| (0..at).any(|at| self.quoted(at).is_some()));
        reads.extend(spelt.map(|end| (is(P::Visible, Aspect::Appearance), end)));
        // "Should not 500".
        let status = self.status(at).filter(|_| self.follows(at, "not|never"));
        reads.extend(map(status, |(low, high)| Said::Ends(RequestOutcome::Status(low, high))));
        reads
    }

    /// "Can be clicked", "can be read", "impossible to click the button".
    fn possible(&self, at: usize) -> Reads<Said> {
        let enabled = |enabled| Said::Is(P::State(State::Disabled), enabled, Aspect::State);
        let mut reads = Vec::new();
        for (possible, next) in self.rows(at, POSSIBLE) {
            reads.extend(map(self.noun_lists(next), |list| of(list, enabled(possible))));
        }
        if (at.saturating_sub(3)..at).any(|at| has("can able", self.key(at))) {
            reads.extend(
                self.eat(at, "clicked|pressed|tapped|used").map(|end| (enabled(true), end)),
            );
            let in_full = Said::Is(P::State(State::ShownInFull), false, Aspect::State);
            let read = self.eat(at, "read in full|read").filter(|_| self.follows(at, "be"));
            reads.extend(read.map(|end| (in_full, end)));
            let controls =
                self.eat(at, "click/press/tap on?").map_or(Vec::new(), |at| self.noun_lists(at));
            reads.extend(map(controls, |list| of(list, enabled(true))));
        }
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
        if let Some(next) = self.eat(at, "replaces|replaced|shown/displayed/appear~ in place of|shown/displayed/appear~ instead of|take~ the place of").filter(|at| self.key(*at) == "the" || !self.labels(*at).is_empty()) {
    let stays = Box::new(is(P::Visible, Aspect::Final));
    reads.extend(map(self.noun_lists(next), |list| Said::Both(stays.clone(), Box::new(of(list, is(P::Gone, Aspect::Departure))))));
}
        if let Some(next) = self.eat(at, "unchanged/steady at") {
            reads.extend(map(self.values(next, TextOp::Is), |value| {
                Said::Both(
                    Box::new(Said::Is(P::AsBefore(FIRST_ACTION), false, Aspect::State)),
                    Box::new(value),
                )
            }));
        }
        if let Some(next) = self.eat(at, "replaced by/with|give~ way to") {
            let gone = Box::new(is(P::Gone, Aspect::Departure));
            reads.extend(map(self.noun_lists(next), |list| {
                Said::Both(gone.clone(), Box::new(left(list)))
            }));
        }
        reads
    }

    /// `Shows "A" above "B"`.
    fn placements(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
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
