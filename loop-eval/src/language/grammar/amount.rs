//! What is said of numbers: how they compare and change, and the measures of a clip.

use super::predicate::is;
use super::vocabulary::{DIRECTIONS, TRENDS};
use super::{Parser, Reads, map};
use crate::claim::{Comparison, Direction, Operand, Pattern, Predicate as P, TextOp, Trend};
use crate::language::meaning::{Aspect, Noun, Said};
use crate::language::words::has;

const EQUALS: &str = "equal~ to?|match~|read~|come~/add~/tally~/sum~ up? to|total~|=|:|set to|at|\
    have~ a/the value of|amount~ to|cost~|work~ out to/at/as|come~ out to/at/as|stand~/sit~ at|\
    computed/calculated correctly? as";

const CHANGES_TO: &str = "change~/update~/switch~/reset~/return~/go~/jump~/revert~/flip~/set~/\
    turn~/transition~/advance~/toggle~/move~/roll~/tick~/come~/recompute~/skip~/swap~/flicker~/\
    flash~ back/over? to/into|drop~/fall~/rise~/increase~/decrease~/grow~/climb~/increment~/\
    decrement~/recalculate~/reduce~/shrink~/bump~/narrow~/filter~/double~/halve~/triple~/\
    adjust~ back/down/up? to|go~/count~/tick~/run~/fill~ back? up/down to|back? down to|fill~ to";

impl Parser<'_> {
    pub(super) fn changes(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
        for (trend, end) in self.rows(at, TRENDS) {
            reads.extend(self.trend(trend, end));
        }
        if let Some(next) = self.eat(at, "move~|travel~|slide~|roll~|fly~|drift~|walk~|scroll~") {
            let direction = self.row(self.skip(next, "across the screen/frame"), DIRECTIONS);
            let moves = |direction: Direction| is(P::Moves(Some(direction)), Aspect::Event);
            reads.extend(map(direction, moves));
            let places = self.eat(next, "to|into").map_or(Vec::new(), |next| self.nouns(next));
            reads.extend(map(places, |place| {
                Said::In(Box::new(is(P::Visible, Aspect::State)), place)
            }));
        }
        if let Some(next) = self.eat(at, "change~/switch~/turn~/flip~ to/into|become~") {
            let texts = self.quoted(next).filter(|(text, _)| crate::number::parse(text).is_none());
            reads.extend(map(texts, |text| Said::Turns(Noun::text(Pattern::Literal(text)).into())));
        }
        if let Some(next) = self.eat(at, CHANGES_TO) {
            reads.extend(self.values(next, TextOp::Is));
            if self.whole(next).is_some_and(|(_, end)| end < self.tokens.len()) {
                reads.extend(self.objects(next, &Aspect::State));
            }
            reads.extend(
                self.eat(next, "show|say|read")
                    .map_or(Vec::new(), |at| self.objects(at, &Aspect::Appearance)),
            );
        }
        reads.extend(self.eat(at, "go~|count~ down/up?").map_or(Vec::new(), |at| self.series(at)));
        let verb = self.row(at, TRENDS).map(|(_, end)| end).or_else(|| {
            self.eat(at, "go~|switch~|count~|transition~|move~|flip~|turn~|toggle~|jump~")
        });
        for (from, next) in verb
            .and_then(|end| self.eat(end, "from"))
            .map_or(Vec::new(), |at| self.values(at, TextOp::Is))
        {
            let onward = |at| {
                self.eat(at, "up/down? to|,? and? then to")
                    .map_or(Vec::new(), |at| self.values(at, TextOp::Is))
            };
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

    /// The rest of "goes up by 1".
    pub(super) fn trend(&self, trend: Trend, at: usize) -> Reads<Said> {
        let amount = self.eat(at, "by exactly?").and_then(|at| self.quantity(at));
        let amounts = map(amount, Some).into_iter().chain([(None, at)]);
        map(amounts, |amount| is(P::Changes(trend, amount), Aspect::Event))
    }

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
            // A count runs down to zero, so "past 0" is below it.
            let spent = self.eat(from, "past/beyond 0/zero") == Some(end);
            let how = if spent { Comparison::Less } else { how };
            let limiting =
                has("only just", self.key(from)) && !matches!(operand, Operand::Number(_));
            if (explicit && !limiting)
                || (copula
                    && from == at
                    && self.key(at) == "the"
                    && self.follows(at, "is|are|be|was"))
            {
                reads.push((compares(how, operand), end));
            }
        }
        if let Some(next) = self.eat(at, EQUALS) {
            reads.extend(self.values(next, TextOp::Is));
            let mut compared = self.compared(next, |at| self.operands(at));
            compared.retain(|((_, operand), _)| {
                self.key(at) != "at" || matches!(operand, Operand::Number(_))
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
