//! What is said of numbers: how they compare, and the measures of a clip.

use loop_formula::{Comparison, Operand, Pattern, Predicate as P, TextOp};

use super::predicate::is;
use super::{Parser, Reads, map};
use crate::meaning::{Aspect, Said};
use crate::words::has;
use loop_formula::{Description, Kind, Pick};

const EQUALS: &str = "equal~ to?|match~|read~|come~/add/adds/tally~/sum~ up? to|added up to|total~|=|:|set to|at|\
    have~ a/the value of|amount~ to|cost~|work~ out to/at/as|come~ out to/at/as|stand~/sit~ at|\
    computed/calculated correctly? as";

impl Parser<'_> {
    /// Duration, resolution and frame rate.
    pub(super) fn measures(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
        let mut starts = self.ends(
            at,
            "last~ for?|run~/play~ for/at?|rendered/encoded/exported at/in|at|in|=|:|\
             have~/with? a? duration/length/resolution/framerate/size of?|\
             have~/with? a? frame rate of?|the/its? size is|with|have~|a|an",
        );
        starts.push(at);
        for (first, end) in starts.into_iter().flat_map(|at| self.measure(at)) {
            let second = self.measure(self.skip(end, "video/clip/gif/animation? at/in"));
            let both = map(second, |second| Said::Both(Box::new(first.clone()), Box::new(second)));
            for (said, end) in both.into_iter().chain([(first, end)]) {
                reads.extend(
                    self.eat(end, "video|clip|gif|animation").map(|end| (said.clone(), end)),
                );
                reads.push((said, end));
            }
        }
        reads
    }

    fn measure(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
        let span = |low, high| {
            let bound = |how, time: f64| {
                Box::new(is(P::Lasts(how, (time * 1e3).round() / 1e3), Aspect::State))
            };
            Said::Both(bound(Comparison::AtLeast, low), bound(Comparison::AtMost, high))
        };
        let slack = |at| self.eat(at, ",? give or take").and_then(|at| self.duration(at));
        if let Some((time, (slack, end))) =
            self.duration(at).and_then(|(time, next)| Some((time, slack(self.skip(next, "long"))?)))
        {
            reads.push((span(time - slack, time + slack), end));
        }
        if let Some((low, next)) = self.quantity(self.skip(at, "between|from"))
            && let Some((high, end)) =
                self.eat(next, "s/seconds? and/to").and_then(|at| self.duration(at))
        {
            reads.push((span(low.value, high), self.skip(end, "long")));
        }
        for ((how, time), end) in self.compared_duration(at) {
            // "Is under 30 minutes" may be the thing's own value, or how long it is there.
            if self.follows(at, "is|are|be|was|were|=|:")
                && self.eat(end, "long|in length/duration/total").is_none()
            {
                reads.push((Said::Amounts(how, time, self.measure_before(end)), end));
                continue;
            }
            reads.push((
                is(P::Lasts(how, time), Aspect::State),
                self.skip(end, "long|in length/duration/total"),
            ));
        }
        let size = |at| {
            let named =
                &[((None, 720), "hd"), ((None, 1080), "full hd|fhd"), ((None, 2160), "4 k|uhd")];
            let sized = self.whole(at).and_then(|(first, next)| match self.eat(next, "x|by") {
                Some(next) => {
                    self.whole(next).map(|(height, end)| ((Some(first as u32), height as u32), end))
                }
                None => {
                    self.eat(next, "p|pixels/px tall/high").map(|end| ((None, first as u32), end))
                }
            });
            let size = sized.or_else(|| self.row(at, named));
            size.map(|(size, end)| (size, self.skip(end, "pixels|px|in? resolution")))
                .into_iter()
                .collect()
        };
        reads.extend(map(self.compared(at, size), |(how, (w, h))| {
            is(P::Resolution(how, w, h), Aspect::State)
        }));
        reads.extend(map(self.proportions(at), |shape| is(shape, Aspect::State)));
        let rate = |at| {
            let rate = self.quantity(at).and_then(|(rate, next)| {
                Some((rate.value, self.eat(next, "fps|frames per/a second")?))
            });
            rate.into_iter().collect()
        };
        reads.extend(map(self.compared(at, rate), |(how, rate)| {
            is(P::FrameRate(how, rate), Aspect::State)
        }));
        reads
    }

    /// The number and the unit that end here.
    fn measure_before(&self, end: usize) -> Option<Operand> {
        let found = (end.saturating_sub(4)..end).find_map(|at| self.measure_of(at));
        found.map(|((value, unit), _)| Operand::Measure(value, unit))
    }

    /// "Portrait", "a 16:9 aspect ratio".
    fn proportions(&self, at: usize) -> Option<(P, usize)> {
        let at = self.skip(self.skip(at, "a|an"), "aspect ratio of?");
        let named = &[
            (Comparison::Less, "portrait|vertical"),
            (Comparison::More, "landscape|horizontal"),
            (Comparison::Equal, "square"),
        ];
        let named = self.row(at, named).map(|(how, end)| (P::Proportions(how, 1, 1), end));
        let (shape, end) = named.or_else(|| {
            let (width, height) = self.key(at).split_once(':')?;
            let side = |text: &str| text.parse().ok().filter(|side| *side > 0);
            Some((P::Proportions(Comparison::Equal, side(width)?, side(height)?), at + 1))
        })?;
        Some((shape, self.skip(end, "orientation|format|mode|aspect? ratio")))
    }

    pub(super) fn comparisons(&self, at: usize, copula: bool) -> Reads<Said> {
        let mut reads = Vec::new();
        let compares = |how, operand| {
            is(
                P::Compares(how, operand),
                if how == Comparison::Equal { Aspect::State } else { Aspect::Bound },
            )
        };
        let from = self.skip(
            at,
            "drop~/fall~/rise~/dip~/climb~/sink~/go~/underflow~/slip~/run~/count~ to/down?|\
            show~/display~/read~ a? number/value?|a number/value",
        );
        for ((how, operand), end) in self.compared(from, |at| self.operands(at)) {
            let explicit = self.operands(from).iter().all(|(_, bare)| *bare != end);
            if how == Comparison::About
                && !matches!(operand, Operand::Number(_) | Operand::Measure(..))
                && self.key(from + 1) != "equal"
                && self.key(from) == "about"
                && !self.follows(from, "is|are|be")
            {
                continue;
            }
            // A count runs down to zero, so "past 0" is below it.
            let spent = self.eat(from, "past/beyond 0/zero") == Some(end);
            let how = if spent { Comparison::Less } else { how };
            let explicit = explicit
                || copula && matches!(operand, Operand::Measure(..) | Operand::Arithmetic(..));
            let limiting =
                has("only just", self.key(from)) && !matches!(operand, Operand::Number(_));
            // A name after "under" is a heading.
            let limiting = limiting
                || self.key(from) == "under"
                    && self.capitals(from + 1).is_some()
                    && matches!(operand, Operand::Value(_));
            if (explicit && !limiting)
                || (copula
                    && from == at
                    && self.key(at) == "the"
                    && self.follows(at, "is|are|be|was")
// "Is the last message" tells which one it is, and no amount.
&& !matches!(&operand, Operand::Value(it) if it.pick != Pick::The || matches!(&it.what, Description::Named(it) if matches!(it.kind, Some(Kind::Item | Kind::Row | Kind::Card | Kind::Message)))))
            {
                reads.push((compares(how, operand), end));
            }
        }
        if let Some(next) = self.eat(at, EQUALS) {
            reads.extend(self.values(next, TextOp::Is));
            let mut compared = self.compared(next, |at| self.operands(at));
            compared.retain(|((_, operand), _)| {
                let is_one = !matches!(operand, Operand::Value(it) if it.pick == Pick::Every || self.key(at) == ":");
is_one && self.key(at) != "at" || matches!(operand, Operand::Number(_) | Operand::Measure(..))
            });
            reads.extend(map(compared, |(how, operand)| compares(how, operand)));
        }
        if let Some(next) = self.eat(at, "exceed~|surpass~") {
            reads.extend(map(self.operands(next), |operand| compares(Comparison::More, operand)));
        }
        if let Some(next) = self.eat(at, "reach~|hit~|get~ to") {
            reads.extend(map(self.quantity(self.skip(next, "at least")), Said::Reaches));
            reads.extend(
                self.quoted(next).map(|(text, end)| {
                    (Said::text(Pattern::Literal(text), Aspect::Appearance), end)
                }),
            );
        }
        let low = self
            .eat(from, "between|within|from|in/within the range of/from?|range~ from/between")
            .and_then(|at| self.quantity(at));
        if let Some((low, next)) = low
            && let Some((high, end)) = self.eat(next, "and|to").and_then(|at| self.quantity(at))
        {
            reads.push((is(P::Between(low, high), Aspect::State), self.skip(end, "inclusive")));
        }
        reads
    }
}
