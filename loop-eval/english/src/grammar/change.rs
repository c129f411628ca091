//! What changes, and what does not: "goes up by 10%", "has one more row", "is the same as before".

use loop_formula::number::Quantity;
use loop_formula::{
    Comparison, Direction, Operand, Operator, Pattern, Predicate as P, TextOp, Trend,
};

use super::predicate::is;
use super::vocabulary::{DIRECTIONS, TRENDS};
use super::{Parser, Reads, Table, map};
use crate::meaning::{Aspect, FIRST_ACTION, LAST_ACTION, Noun, Said};

pub(super) const CHANGES_TO: &str = "gone back? up/down? to|change~/update~/switch~/reset~/return~/go~/jump~/revert~/flip~/set~/\
    turn~/transition~/advance~/toggle~/move~/roll~/tick~/come~/recompute~/skip~/swap~/flicker~/\
    flash~/rename~/bring~ back/over? to/into|drop~/fall~/rise~/increase~/decrease~/grow~/climb~/increment~/\
    decrement~/recalculate~/reduce~/shrink~/bump~/narrow~/filter~/double~/halve~/triple~/\
    adjust~/lower~/raise~ back/down/up? to|go~/count~/tick~/run~/fill~ back? up/down to|back? down/up to|fill~ to";

const COMPARATIVES: Table<Trend> = &[
    (Trend::Up, "more|higher|greater|bigger|larger|longer|extra|additional"),
    (Trend::Down, "fewer|less|lower|smaller|shorter|cheaper"),
];

const PARTICLES: Table<Trend> = &[(Trend::Up, "up"), (Trend::Down, "down|backwards")];

const FACTORS: Table<f64> = &[(2.0, "double~"), (3.0, "triple~"), (0.5, "halve~")];

const AS_AT_FIRST: &str = "back to/at its/their/the original/initial/starting/old value/values/state/order/text/count?|\
    back to what/where/how it was|back to? where it started|\
    return~/revert~/reset~/go~/restored back? to its/their/the original/initial/starting/old value/values/state/order/text/count?|\
    the same as it was? at the start/beginning";

impl Parser<'_> {
    pub(super) fn changes(&self, at: usize, copula: bool) -> Reads<Said> {
        let mut reads = Vec::new();
        for (trend, end) in self.rows(at, TRENDS) {
            reads.extend(self.trend(trend, end));
        }
        if let Some(next) = self.eat(at, "move~|travel~|slide~|roll~|fly~|drift~|walk~|scroll~") {
            let direction = self.row(self.skip(next, "across the screen/frame"), DIRECTIONS);
            let moves = |direction: Direction| is(P::Moves(Some(direction)), Aspect::Event);
            reads.extend(map(direction, moves));
        }
        reads.extend(self.moves(at));
        if let Some(next) = self.eat(at, "change~/switch~/turn~/flip~ to/into|become~") {
            let texts =
                self.quoted(next).filter(|(text, _)| loop_formula::number::parse(text).is_none());
            reads.extend(map(texts, |text| Said::Turns(Noun::text(Pattern::Literal(text)).into())));
        }
        if let Some(next) = self.eat(at, CHANGES_TO) {
            reads.extend(self.outcomes_at(next));
            reads.extend(
                self.eat(next, "show|say|read")
                    .map_or(Vec::new(), |at| self.objects(at, &Aspect::Appearance)),
            );
        }
        reads.extend(self.eat(at, "go~|count~ down/up?").map_or(Vec::new(), |at| self.series(at)));
        reads.extend(self.transitions(at));
        reads.extend(self.differences(at, copula));
        reads.extend(self.limits(at));
        reads.extend(self.sameness(at));
        reads
    }

    /// What something has come to: a value, a word, or a number of things.
    pub(super) fn outcomes_at(&self, at: usize) -> Reads<Said> {
        let mut reads = self.values(at, TextOp::Is);
        let word = self.standings(at).into_iter().chain(
            self.common_nouns(at).into_iter().take(1).map(|(_, end)| (self.typed(at, end), end)),
        );
        reads.extend(map(word, Said::Word));
        if self.whole(at).is_some_and(|(_, end)| end < self.tokens.len()) {
            reads.extend(self.objects(at, &Aspect::State));
        }
        reads
    }

    /// "Moves to Done", "moves from To Do to Done", "drops out of the list".
    fn moves(&self, at: usize) -> Reads<Said> {
        let placed =
            |said: Said, at| map(self.nouns(at), move |it| Said::In(Box::new(said.clone()), it));
        let (there, gone) = (is(P::Visible, Aspect::State), is(P::Gone, Aspect::Departure));
        let leaves =
            self.eat(at, "drop~/fall~/move~ out of|drop~/fall~/come~ off of?|leave~|drop~ from");
        let mut reads = leaves
            .filter(|at| self.is_definite(*at) && self.quantity(*at).is_none())
            .map_or(Vec::new(), |at| placed(gone.clone(), at));
        let Some(next) = self.eat(
            at,
            "move~ back/over?|travel~|slide~|roll~|fly~|drift~|walk~|scroll~|end~ up|land~",
        ) else {
            return reads;
        };
        let arrives = |at| {
            self.eat(at, "to|into|under|in").map_or(Vec::new(), |at| placed(there.clone(), at))
        };
        reads.extend(arrives(next));
        for (left, end) in
            self.eat(next, "from|out of").map_or(Vec::new(), |at| placed(gone.clone(), at))
        {
            let both = |it| Said::Both(Box::new(left.clone()), Box::new(it));
            reads.extend(map(arrives(end), |it| Said::OfItem(Box::new(both(it)), true)));
        }
        reads
    }

    /// "Drops from 2 to 1", "4 -> 5".
    fn transitions(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
        let verb = self.row(at, TRENDS).map(|(_, end)| end).or_else(|| {
            self.eat(
                at,
                "go~ up/down?|narrow~ down?|switch~|count~|transition~|move~|flip~|turn~|toggle~|jump~|up|down",
            )
        });
        let arrow = |at| {
            self.token(at)
                .filter(|it| it.key == "then" && it.text != "then" && self.is_loose())
                .map(|_| at + 1)
        };
        let onward = |at| {
            self.eat(at, "up/down? to|,? and? then to")
                .or(arrow(at))
                .map_or(Vec::new(), |at| self.outcomes_at(at))
        };
        let told = verb.and_then(|end| self.eat(end, "from"));
        let drawn = Some(self.skip(verb.unwrap_or(at), ":"))
            .filter(|at| self.quantity(*at).is_some_and(|(_, end)| arrow(end).is_some()));
        for (from, next) in told.or(drawn).map_or(Vec::new(), |at| self.outcomes_at(at)) {
            let mut to = onward(next);
            for (middle, end) in to.clone() {
                to.extend(map(onward(end), |last| {
                    Said::FromTo(Box::new(middle.clone()), Box::new(last))
                }));
            }
            reads.extend(map(to, |to| Said::FromTo(Box::new(from.clone()), Box::new(to))));
            if let Some((trend @ (Trend::Up | Trend::Down), _)) = self.row(at, TRENDS) {
                let moves = is(P::Changes(trend, None), Aspect::Event);
                reads.push((Said::FromTo(Box::new(from), Box::new(moves)), next));
            }
        }
        reads
    }

    /// The rest of "goes 3, 2, 1".
    fn series(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
        for (first, next) in self.quantity(at).map_or(Vec::new(), |_| self.values(at, TextOp::Is)) {
            let Some(next) = self.eat(next, ", then?") else { continue };
            let rest =
                self.nested(|| self.series(next)).into_iter().chain(self.values(next, TextOp::Is));
            reads.extend(map(rest, |rest| Said::FromTo(Box::new(first.clone()), Box::new(rest))));
        }
        reads
    }

    /// The rest of "goes up by 1", "goes up by 1 to 5".
    pub(super) fn trend(&self, trend: Trend, at: usize) -> Reads<Said> {
        let same = self.eat(at, "by the same amount/number/value").zip(self.referents().amount);
        let amount = self
            .eat(at, "by exactly?")
            .and_then(|at| self.quantity(at))
            .or(same.map(|(end, it)| (it, end)));
        let amounts = map(amount, Some).into_iter().chain([(None, at)]);
        let mut reads = map(amounts, |amount| is(P::Changes(trend, amount), Aspect::Event));
        for (change, end) in reads.clone().into_iter().filter(|(_, end)| *end > at) {
            let results =
                self.eat(end, ",? to").map_or(Vec::new(), |at| self.values(at, TextOp::Is));
            reads.extend(map(results, |it| Said::Both(Box::new(change.clone()), Box::new(it))));
        }
        reads
    }

    /// Changes with no verb of change: "has one more row", "is $5 lower", "and never down".
    fn differences(&self, at: usize, copula: bool) -> Reads<Said> {
        let mut reads = Vec::new();
        let from = self.skip(at, "have~|show~|contain~|get~|list~");
        if let Some((amount, next)) = self.quantity(from) {
            let counted = self.eat(next, "item/items/row/rows");
            let trend = self
                .row(counted.unwrap_or(next), COMPARATIVES)
                .filter(|(_, end)| self.eat(*end, "than").is_none() || self.since(*end) > *end);
            let trend =
                trend.filter(|(_, end)| counted.is_some() || copula && self.kinds(*end).is_empty());
            reads.extend(trend.map(|(trend, end)| {
                (is(P::Changes(trend, Some(amount)), Aspect::State), self.since(end))
            }));
        }
        if let Some((trend, next)) = self.row(at, PARTICLES) {
            let is_last = self.follows(at, "never") && next == self.tokens.len();
            reads.extend(is_last.then_some((is(P::Changes(trend, None), Aspect::Event), next)));
            let amount = self.quantity(self.skip(next, "by")).filter(|_| copula);
            reads.extend(map(amount, |amount| is(P::Changes(trend, Some(amount)), Aspect::State)));
        }
        let comparative = self.row(at, COMPARATIVES).filter(|_| {
            self.follows(at, "is|be|are|now")
                && self.eat(at, "more|less|fewer|extra|additional|longer|shorter").is_none()
        });
        reads.extend(
            comparative
                .map(|(trend, end)| (is(P::Changes(trend, None), Aspect::State), self.since(end))),
        );
        let factor = |value| Operand::Number(Quantity { value, unit: None });
        reads.extend(map(self.row(at, FACTORS), |it| Said::Scales(Operator::Times, factor(it))));
        reads
    }

    /// Goes past "than before".
    pub(super) fn since(&self, at: usize) -> usize {
        self.skip(at, "than it/there? was/were/had/did? before|than previously")
    }

    /// "Stops at 0", "is capped at 10".
    fn limits(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
        let table = &[
            (None, "stop~/halt~ at"),
            (Some(Comparison::More), "cap~/max~/top~/clamp~ out? at/to|limited to"),
            (Some(Comparison::Less), "bottom~ out at|floored at"),
        ];
        for (beyond, next) in self.rows(at, table) {
            reads.extend(map(self.amount_of(next), |limit| Said::Limited(limit, beyond)));
        }
        reads
    }

    /// "Is the same as before step 2", "is back to its original value", "survives".
    pub(super) fn sameness(&self, at: usize) -> Reads<Said> {
        let as_before = |step| is(P::AsBefore(step), Aspect::State);
        let mut reads = map(self.eat(at, AS_AT_FIRST).map(|end| (FIRST_ACTION, end)), as_before);
        if let Some(next) = self.eat(at, "the same as it/they? was/were? before|unchanged from before|as it/they was/were before|\
            back to what/where/how it was before|equal~/match~ what it was before|identical to before") {
            reads.extend(map(self.steps(next), as_before));
            reads.push((as_before(LAST_ACTION), next));
        }
        reads
    }
}
