//! What is said of a subject, whatever the subject is.

use super::value::LIKE;
use super::vocabulary::{ADJECTIVES, DIRECTIONS, REGIONS, RELATIONS, TRENDS, VERBS};
use super::{Parser, Reads, Table, map};
use crate::claim::{
    Comparison, Direction, Operand, Order, Outcome, Pattern, Predicate as P, State, Subject,
    TextOp, Trend,
};
use crate::kind::Kind;
use crate::language::meaning::{Aspect, Noun, Role, Said};
use crate::language::words::{has, is_plain_word};

const SHOWING: Table<Aspect> = &[
    (
        Aspect::Appearance,
        "show~ me/us? as?|display~ as?|say~|read~|render~ as?|list~|confirm~ with|respond~ with|notice~|observe~|reveal~|expand~/open~ to show/reveal|greet~ me/us/them as/with|greet~ the user as/with|suggest~|offer~|prompt~|spell~ out|carry~|note~|warn~|declare~|inform~ me/us|look~ at|informed|notified|warned|shown|output~|see~|print~|report~|mention~|state~|present~|draw~|\
         tell~ me/us|told|ask~|greeted/presented with|get~|receive~|find~|give~|return~|indicate~|announce~|flash~",
    ),
    (Aspect::State, "contain~|include~|have~ got?|hold~|with|feature~|want~|expect~"),
];

const EQUALS: &str = "equal~ to?|match~|read~|come~/add~ up? to|total~|=|:|set to|at|amount~ to|cost~|work~ out to/at/as|come~ out to/at/as|stand~/sit~ at|computed/calculated correctly? as";

const CHANGES_TO: &str = "change~/update~/switch~/reset~/return~/go~/jump~/revert~/flip~/set~/turn~/transition~/advance~/toggle~/move~/roll~/tick~/come~/recompute~/skip~/swap~/flicker~/flash~ back/over? to/into|\
    drop~/fall~/rise~/increase~/decrease~/grow~/climb~/increment~/decrement~/recalculate~/reduce~/shrink~/bump~/narrow~/filter~/double~/halve~/triple~/adjust~ back/down/up? to|go~/count~/tick~/run~ back? up/down to";

const NAVIGATES: &str = "redirect~/navigate~/go~/take~/send~/route~/return~/bring~/lead~ me/us? back? to|\
    take~/send~/redirect~ the user to|take~/send~/bring~ you back? to|land~/arrive~ me/us? on/at|land~ the user on|reach~|advance~/proceed~/move~/continue~/transition~/switch~/change~ on? to|get~/make~ it? to|get~/go~/make~ it? all the way through? to";

fn is(predicate: P, aspect: Aspect) -> Said {
    Said::Is(predicate, false, aspect)
}

impl Parser<'_> {
    /// One predicate, or several with "or".
    pub(super) fn predicates(&self, at: usize, copula: bool) -> Reads<Said> {
        self.memos.predicates[usize::from(copula)].at(at, || self.alternatives(at, copula))
    }

    fn alternatives(&self, at: usize, copula: bool) -> Reads<Said> {
        self.nested(|| {
            let mut reads = self.predicate(at, copula);
            // "Is disabled in the dialog".
            for (said, end) in reads.clone().into_iter().filter(|(said, _)| {
                matches!(said, Said::Is(P::State(_) | P::Empty | P::Compares(..) | P::Text(..), ..))
            }) {
                let places = self
                    .eat(end, "in|inside")
                    .filter(|_| self.place(end).is_some())
                    .map_or(Vec::new(), |next| self.things(next));
                reads.extend(map(places, |place| {
                    Said::In(Box::new(said.clone()), Noun::new(Subject::Thing(place), Role::Plain))
                }));
            }
            for (first, end) in reads.clone() {
                let joins = &[(true, ",? or/nor"), (false, ",")];
                let Some((or, next)) = self.row(end, joins) else { continue };
                let again = self.skip(next, "is|be|go~|become~|get~|turn~|as");
                let mut others = self.predicates(next, true);
                others.extend(if again > next { self.predicates(again, true) } else { Vec::new() });
                for (other, end) in others {
                    let rest = match other {
                        Said::Either(rest) => rest,
                        other if or => vec![other],
                        _ => continue,
                    };
                    reads.push((Said::Either([vec![first.clone()], rest].concat()), end));
                }
            }
            reads
        })
    }

    fn predicate(&self, at: usize, copula: bool) -> Reads<Said> {
        let mut reads = self.measures(at);
        reads.extend(self.rows(at, ADJECTIVES));
        reads.extend(self.rows(at, VERBS));
        reads.extend(self.sorted(at));
        for (said, end) in reads.clone() {
            reads.extend(self.placed(&said, end));
        }
        reads.extend(
            self.positions(self.skip(at, "positioned|placed|located|sit~|aligned"), Aspect::State),
        );
        reads.extend(self.changes(at));
        reads.extend(self.comparisons(at, copula));
        reads.extend(self.texts(at));
        reads.extend(self.flows(at));
        for (aspect, next) in self.rows(at, SHOWING) {
            // Before a bare word, "get" means "become".
            if self.eat(at, "get~").is_some()
                && is_plain_word(self.key(next))
                && !self.tokens[next].is_capitalised()
                && self.kinds(next).is_empty()
                && !self.key(next).ends_with('s')
                && self.patterns(next).is_empty()
            {
                continue;
            }
            reads.extend(self.objects(self.skip(next, ":"), &aspect));
        }
        reads.extend(self.transitive(at));
        if let Some(next) = self.eat(at, "log~|throw~|raise~|emit~|produce~|cause~") {
            reads.extend(map(self.noun_lists(next), Said::Logs));
        }
        if let Some(next) = self.eat(at, "make~|send~|trigger~|hit~|run~ into|encounter~") {
            let mut requests = self.noun_lists(next);
            requests.retain(|(list, _)| {
                list.nouns.iter().all(|noun| matches!(noun.role, Role::Event(_) | Role::Errors))
            });
            reads.extend(map(requests, |list| Said::Shows(list, Aspect::Event)));
        }
        if let Some(next) = self.eat(at, "free/clear of/from") {
            let lists = self.noun_lists(next).into_iter();
            reads.extend(
                lists.filter_map(|(list, end)| {
                    Some((Said::Shows(list.denied()?, Aspect::Event), end))
                }),
            );
        }
        if let Some((colour, end)) = self.colour(
            self.skip(at, "coloured|colored|a|all|to|fade~/cut~/clear~/drop~/change~/switch~ to"),
        ) {
            reads
                .push((is(P::Coloured(colour), Aspect::State), self.skip(end, "in? colour/color")));
        }
        if let Some((colour, end)) =
            self.eat(at, "flash~/flicker~/blink~ to?").and_then(|at| self.colour(at))
        {
            reads.push((is(P::Flickers(Some(colour)), Aspect::Fault), end));
        }
        if copula {
            reads
                .extend(self.eat(at, "up for").map(|_| (is(P::Visible, Aspect::Presence), at + 1)));
            reads.extend(self.values(at, TextOp::Is));
            reads.extend(map(self.noun_lists(at), Said::Exists));
            reads.extend(
                is_plain_word(self.key(at)).then(|| (Said::Word(self.typed(at, at + 1)), at + 1)),
            );
        }
        if let Some(next) = self.place(at) {
            reads.extend(map(self.nouns(next), |place| {
                Said::In(Box::new(is(P::Visible, Aspect::State)), place)
            }));
        }
        reads
    }

    /// Verbs whose meaning lies in what they do to their object.
    fn transitive(&self, at: usize) -> Reads<Said> {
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
        let trend = self
            .row(at, &[(Trend::Up, "higher|greater|bigger|larger"), (Trend::Down, "lower|smaller")])
            .filter(|_| self.follows(at, "is|be|are"));
        reads.extend(map(trend, |trend| is(P::Changes(trend, None), Aspect::State)));
        if let Some(next) = self.eat(at, "stuck/hang~ on/at/showing/saying") {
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

    /// "Sorted by price, highest first".
    fn sorted(&self, at: usize) -> Reads<Said> {
        let Some(by) = self.eat(at, "sorted/ordered alphabetically? by") else { return Vec::new() };
        let orders = &[
            (
                Order::Ascending,
                ",? in? ascending/asc order?|,? from? low/lowest to high/highest|,? lowest/cheapest first|,? a-z",
            ),
            (
                Order::Descending,
                ",? in? descending/desc order?|,? from? high/highest to low/lowest|,? highest first|,? z-a",
            ),
        ];
        let order = self.row(by + 1, orders).filter(|_| is_plain_word(self.key(by)));
        map(order, |order| Said::SortedBy(self.key(by).to_owned(), order))
    }

    /// A verb of coming or going, with where: "appears in the sidebar", "is removed from the list".
    fn placed(&self, said: &Said, at: usize) -> Reads<Said> {
        if !matches!(said, Said::Is(P::Visible | P::Gone, ..) | Said::Logged) {
            return Vec::new();
        }
        let mut reads = Vec::new();
        if let Said::Is(P::Visible, false, aspect) = said {
            let both = |place| Said::Besides(Box::new(place), Box::new(said.clone()));
            reads.extend(map(self.positions(at, aspect.clone()), both));
            let colour = self.eat(at, "in").and_then(|at| self.colour(at));
            reads.extend(map(colour, |colour| both(is(P::Coloured(colour), aspect.clone()))));
            let saying =
                self.eat(at, ",? saying/reading/showing/containing|with the? text/message?|as");
            reads.extend(saying.map_or(Vec::new(), |next| self.objects(next, aspect)));
        }
        if let Some(next) = self.place(at).or_else(|| {
            self.eat(at, "to|from|into|onto|among").filter(|next| self.is_definite(*next))
        }) {
            for (place, end) in self.nouns(next) {
                reads.push((Said::In(Box::new(said.clone()), place.clone()), end));
                let values =
                    self.eat(end, "as").map_or(Vec::new(), |at| self.values(at, TextOp::Shows));
                reads.extend(map(values, |value| Said::In(Box::new(value), place.clone())));
            }
        }
        reads
    }

    pub(super) fn positions(&self, at: usize, aspect: Aspect) -> Reads<Said> {
        let mut reads = Vec::new();
        for (relation, next) in self.rows(at, RELATIONS) {
            let things = self.nouns(next).into_iter();
            let things = things.filter_map(|(noun, end)| Some((noun.as_landmark()?, end)));
            reads.extend(map(things, |other| is(P::Beside(relation, other), aspect.clone())));
        }
        let region = self.eat(at, "at/on/in/near the? very?").and_then(|at| self.row(at, REGIONS));
        let centred =
            self.eat(at, "centred|centered").map(|end| (crate::claim::Region::Centre, end));
        if let Some((region, end)) = region.or(centred) {
            let (said, end) = (is(P::At(region), aspect), self.skip(end, "corner|side|half|edge"));
            let places = self.eat(end, "of|in").map_or(Vec::new(), |next| self.nouns(next));
            reads.extend(map(places, |place| Said::In(Box::new(said.clone()), place)));
            reads.push((said, end));
        }
        reads
    }

    fn changes(&self, at: usize) -> Reads<Said> {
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

    /// The rest of "goes up by 1".
    pub(super) fn trend(&self, trend: Trend, at: usize) -> Reads<Said> {
        let amount = self.eat(at, "by exactly?").and_then(|at| self.quantity(at));
        let amounts = map(amount, Some).into_iter().chain([(None, at)]);
        map(amounts, |amount| is(P::Changes(trend, amount), Aspect::Event))
    }

    /// Duration, resolution and frame rate.
    fn measures(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
        let mut starts = self.ends(
            at,
            "last~ for?|run~/play~ for/at?|rendered/encoded/exported at/in|at|in|=|:|\
             have~/with? a? duration/length/resolution/framerate/size of?|have~/with? a? frame rate of?|the? size is|with|have~|a|an",
        );
        starts.push(at);
        for (first, end) in starts.into_iter().flat_map(|at| self.measure(at)) {
            let second = self.measure(self.skip(end, "at|in"));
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
                None => self.eat(next, "p").map(|end| ((None, first as u32), end)),
            });
            let size = sized.or_else(|| self.row(at, named));
            size.map(|(size, end)| (size, self.skip(end, "pixels|px|in? resolution")))
                .into_iter()
                .collect()
        };
        reads.extend(map(self.compared(at, size), |(how, (w, h))| {
            is(P::Resolution(how, w, h), Aspect::State)
        }));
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

    fn comparisons(&self, at: usize, copula: bool) -> Reads<Said> {
        let mut reads = Vec::new();
        let compares = |how, operand| {
            is(
                P::Compares(how, operand),
                if how == Comparison::Equal { Aspect::State } else { Aspect::Bound },
            )
        };
        let from = self.skip(at, "drop~/fall~/rise~/dip~/climb~/sink~/go~/underflow~/slip~/run~/count~ to/down?|show~/display~/read~ a? number/value?|a number/value");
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

    /// A number or a text that the subject is.
    pub(super) fn values(&self, at: usize, op: TextOp) -> Reads<Said> {
        let at = self.skip(at, "exactly|just|back to/at");
        let mut reads = Vec::new();
        if let Some((number, end)) = self.quantity(at).filter(|_| op == TextOp::Is) {
            reads.push((
                is(P::Compares(Comparison::Equal, Operand::Number(number)), Aspect::State),
                self.skip(end, "points|pts|items|item|rows|entries"),
            ));
        }
        let mut patterns = self.patterns(at);
        if let Some((Pattern::Like(_), _)) =
            patterns.first().filter(|_| self.eat(at, LIKE).is_none())
        {
            patterns.truncate(1);
        }
        patterns.extend(map(
            self.form(self.skip(at, "formatted/displayed/shown/rendered as")),
            Pattern::Form,
        ));
        patterns.extend(self.capitalised_texts(at));
        reads.extend(map(patterns, |pattern| is(P::Text(op, pattern), Aspect::State)));
        reads
    }

    fn texts(&self, at: usize) -> Reads<Said> {
        let ops = &[(TextOp::StartsWith, "start~/begin~ with"), (TextOp::EndsWith, "end~ with/in")];
        let mut reads = self.row(at, ops).map_or(Vec::new(), |(op, next)| self.values(next, op));
        let example =
            self.eat(at, "look~/shown/displayed/formatted/written something? like|shown/displayed/given? in euros/dollars/pounds ,? like|match~/follow~/use~/have~ the format/pattern of?");
        reads.extend(map(example.and_then(|at| self.example(at)), |example| {
            is(P::Text(TextOp::Is, Pattern::Like(example)), Aspect::State)
        }));
        reads
    }

    /// What follows "shows" or "has".
    pub(super) fn objects(&self, at: usize, aspect: &Aspect) -> Reads<Said> {
        let mut reads = map(self.noun_lists(at), |list| Said::Shows(list, aspect.clone()));
        // `Shows 2 items left` cites a counter's own words.
        if let Some((_, next)) =
            self.whole(at).filter(|_| self.follows(at, "show~|say~|read~|display~"))
            && let Some(end) = self.eat(next + 1, "left|remaining|found|selected").or_else(|| {
                self.eat(next, "unread|new|remaining|left|online|selected|pending|completed")
                    .filter(|end| self.nouns(next).iter().all(|(_, noun)| noun <= end))
            })
        {
            return vec![(Said::text(Pattern::Literal(self.typed(at, end)), aspect.clone()), end)];
        }
        // The capital of `shows No results` opens a text.
        if self.eat(at, "no|not|nothing").is_some() && !self.unquoted(at).is_empty() {
            return map(self.unquoted(at), |text| Said::text(text, aspect.clone()));
        }
        let quoting = self.follows(at, "say~|read~");
        if quoting {
            reads.retain(|(said, _)| matches!(said, Said::Shows(list, _) if list.nouns.iter().all(|n| n.text.is_some() || matches!(n.role, Role::Qualified(..)))));
            if reads.is_empty() {
                reads = map(self.unquoted(at), |text| Said::text(text, aspect.clone()));
            }
        }
        reads
    }

    /// Going somewhere, getting an answer, or being able to do something.
    fn flows(&self, at: usize) -> Reads<Said> {
        let mut reads = Vec::new();
        if let Some(next) = self
            .eat(at, NAVIGATES)
            .filter(|next| self.is_definite(*next))
            .or_else(|| self.eat(at, "on|at").filter(|next| self.colour(next + 1).is_none()))
        {
            let aspect =
                if has("on at", self.key(at)) { Aspect::State } else { Aspect::Appearance };
            reads.extend(map(self.nouns(next), |place| Said::Arrives(place, aspect.clone())));
        }
        let answer = self.eat(
            at,
            "return~/respond~/answer~/fail~/succeed~/get~/end~/come~ back? with? a/an? http? status? code?",
        );
        if let Some(((low, high), end)) = answer.and_then(|at| self.status(at)) {
            let (high, end) = self
                .eat(end, "to")
                .and_then(|at| self.status(at))
                .map_or((high, end), |((_, to), end)| (to, end));
            if let Some(((from, to), end)) = self.eat(end, "or").and_then(|at| self.status(at)) {
                let either = [(low, high), (from, to)]
                    .map(|(low, high)| Said::Ends(Outcome::Status(low, high)));
                reads
                    .push((Said::Either(either.to_vec()), self.skip(end, "error|status|response")));
            }
            reads.push((
                Said::Ends(Outcome::Status(low, high)),
                self.skip(end, "ok|error|status|response"),
            ));
        }
        reads.extend(map(self.feat(at), Said::Can));
        reads
    }
}
