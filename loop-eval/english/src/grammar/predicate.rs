//! What is said of a subject, whatever the subject is.

use super::value::LIKE;
use super::vocabulary::{ADJECTIVES, REGIONS, RELATIONS, VERBS};
use super::{Parser, Reads, Table, map};
use crate::meaning::{Aspect, Details, Noun, NounRole, Said};
use crate::words::{has, is_plain_word};
use loop_formula::number::Quantity;
use loop_formula::{
    Comparison, Condition, Kind, Operand, Pattern, Predicate as P, RequestOutcome, State, Subject,
    TextForm, TextOp,
};

pub(super) const SHOWING: Table<Aspect> = &[
    (
        Aspect::Appearance,
        "show~ me/us? as?|display~ as?|say~|read~|render~ as?|list~|confirm~ with|\
         confirm~ it/this with|confirm~ the order/booking/payment/purchase/change with|\
         populated/filled/prefilled/pre-filled with|settle~ with|respond~ with|notice~|observe~|\
         reveal~|expand~/open~ to show/reveal|greet~ me/us/them as/with|greet~ the user as/with|\
         suggest~|offer~|prompt~|spell~ out|spelled/spelt correctly? as?|carry~|note~|warn~|declare~|inform~ me/us|look~ at|\
         informed|notified|warned|shown|output~|see~|print~|report~|mention~|state~|present~|\
         draw~|tell~ me/us|told|ask~|greeted/presented with|get~|receive~|find~|give~|return~|\
         indicate~|announce~|flash~|read~ about|come~ back to find|greets|\
         names|quotes|claim~|promises|remember~|identifies|cites|describes|highlights|recommends|hands",
    ),
    (
        Aspect::State,
        "contain~|have~ got?|hold~|with|want~|expect~|counts|bear~|left with|choose~/pick~ between/from/among|end~ up with",
    ),
    (Aspect::Presence, "include~|feature~"),
];

const NAVIGATES: &str = "redirect~/navigate~/go~/take~/send~/route~/return~/bring~/lead~ me/us? back? to|\
    take~/send~/redirect~ the user to|take~/send~/bring~ you back? to|\
    land~/arrive~ me/us? back? on/at|end~ up back? on/at|back on/at|land~ the user on|reach~|\
    advance~/proceed~/move~/continue~/transition~/switch~/change~ on? to|get~/make~ it? to|\
    get~/go~/make~ it? all the way through? to";

pub(super) fn is(predicate: P, aspect: Aspect) -> Said {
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
                matches!(
                    said,
                    Said::Is(
                        P::State(_) | P::Empty | P::Readable | P::Compares(..) | P::Text(..),
                        ..
                    )
                )
            }) {
                let places = self
                    .eat(end, "in|inside")
                    .filter(|_| self.place(end).is_some())
                    .map_or(Vec::new(), |next| self.things(next));
                reads.extend(map(places, |place| {
                    Said::In(
                        Box::new(said.clone()),
                        Noun::new(Subject::Thing(place), NounRole::Plain),
                    )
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
        if self.key(at) == "back" && !self.sameness(at).is_empty() {
            return self.sameness(at);
        }
        let mut reads = self.measures(at);
        // "Is Active" names a label, where "is active" is a state.
        let is_label = at > 0 && self.capitals(at).is_some();
        reads.extend(
            self.rows(at, ADJECTIVES)
                .into_iter()
                .chain(self.rows(at, VERBS))
                .filter(|_| !is_label && self.eat(at, "still on/in/at").is_none()),
        );
        // Of an item, "is available" is about what it shows, if the recording shows that word.
        let is_printed = self.eat(at, "available|open|closed|present|absent|active|inactive|completed|complete|confirmed|accepted|rejected|declined|locked|blocked|submitted|processed|failed").is_some() && self.vocabulary.shows(&self.tokens[at..=at]);
        reads.splice(
            ..0,
            is_printed.then(|| {
                (Said::OfItem(Box::new(Said::Standing(self.typed(at, at + 1))), true), at + 1)
            }),
        );
        // A status that "is closed" is still there.
        reads.splice(
            ..0,
            self.eat(at, "open|closed|paused").map(|end| (Said::Word(self.typed(at, end)), end)),
        );
        reads.extend(self.traffic(at));
        for (said, end) in reads.clone() {
            reads.extend(self.placed(&said, end));
        }
        reads.splice(..0, self.arrangements(at, copula));
        let details = self.detailed(at, copula);
        let is_field = |(it, _): &(Details, usize)| {
            it.conditions.iter().all(|it| {
                !matches!(
                    it,
                    Condition::Is(
                        _,
                        P::Field(_, Pattern::Number(Quantity { unit: None, .. })) | P::Compares(..)
                    )
                )
            }) || it.conditions.len() > 1
        };
        reads.extend(map(details.iter().filter(|it| is_field(it)).cloned(), |it| {
            Said::OfItem(Box::new(Said::Such(it)), self.is_loose())
        }));
        let is_headed = self.key(at) == "under" && self.capitals(at + 1).is_some();
        let positions =
            self.positions(self.skip(at, "positioned|placed|located|sit~|aligned"), Aspect::State);
        reads.extend(positions.into_iter().filter(|_| !is_headed));
        reads.extend(self.changes(at, copula));
        reads.extend(self.comparisons(at, copula));
        reads.extend(self.texts(at));
        reads.extend(self.flows(at));
        for (aspect, next) in self.rows(at, SHOWING) {
            // "Finishes with no errors" says two things.
            if self.eat(at, "with no").is_some() && self.follows(at, "finish~") {
                continue;
            }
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
        reads.extend(self.idioms(at));
        if let Some(next) = self.eat(at, "log~|throw~|raise~|emit~|produce~|cause~") {
            reads.extend(map(self.noun_lists(next), Said::Logs));
        }
        if let Some(next) = self.eat(
            at,
            "make~|send~|trigger~|hit~|run~ into|encounter~|\
            interrupted by|get~/go~/fall~ into|enter~|suffer~ from?|experience~",
        ) {
            let mut requests = self.noun_lists(next);
            requests.retain(|(list, _)| {
                list.nouns.iter().all(|noun| {
                    matches!(noun.role, NounRole::Event(_) | NounRole::Errors)
                        || noun.as_named().is_some_and(|named| named.tone.is_some())
                })
            });
            reads.extend(map(requests, |list| Said::Shows(list, Aspect::Event)));
            let sent = self
                .noun_lists(next)
                .into_iter()
                .filter(|(it, _)| matches!(it.nouns[0].role, NounRole::Request { .. }));
            reads.extend(map(sent, |list| Said::Of(list, Box::new(is(P::Visible, Aspect::Event)))));
        }
        if let Some(next) = self.eat(at, "free/clear of/from") {
            let lists = self.noun_lists(next).into_iter();
            reads.extend(
                lists.filter_map(|(list, end)| {
                    Some((Said::Shows(list.denied()?, Aspect::Event), end))
                }),
            );
        }
        let coloured =
            self.skip(at, "coloured|colored|a|all|to|fade~/cut~/clear~/drop~/change~/switch~ to");
        if let Some((colour, end)) = self.colour(coloured).filter(|_| !is_label) {
            reads
                .push((is(P::Coloured(colour), Aspect::State), self.skip(end, "in? colour/color")));
        }
        if let Some((colour, end)) =
            self.eat(at, "flash~/flicker~/blink~ to?").and_then(|at| self.colour(at))
        {
            reads.push((is(P::Flickers(Some(colour)), Aspect::Fault), end));
        }
        if copula
            && self.follows(at, "never|not")
            && let Some(next) = self.eat(at, "as")
        {
            reads.extend(self.values(next, TextOp::Shows));
        }
        if copula {
            reads
                .extend(self.eat(at, "up for").map(|_| (is(P::Visible, Aspect::Presence), at + 1)));
            reads.extend(self.values(at, TextOp::Is));
            reads.extend(map(self.noun_lists(at), Said::Exists));
            reads.extend(map(self.standings(at), Said::Standing));
            reads.extend(
                is_plain_word(self.key(at)).then(|| (Said::Word(self.typed(at, at + 1)), at + 1)),
            );
        }
        // "In progress" is how something stands, if the recording says so.
        if let Some(next) = self.place(at).filter(|_| !copula || self.standings(at).is_empty()) {
            reads.extend(map(self.nouns(next), |place| {
                Said::In(Box::new(is(P::Visible, Aspect::State)), place)
            }));
        }
        let among = self.eat(at, "among|part of|one of").map_or(Vec::new(), |at| self.nouns(at));
        reads.extend(map(among, |all| Said::In(Box::new(is(P::Visible, Aspect::State)), all)));
        let there = self
            .eat(at, "there")
            .zip(self.referents().place)
            .filter(|_| self.follows(at, "stay~|remain~"));
        reads.splice(
            ..0,
            there.map(|(end, place)| {
                (Said::In(Box::new(is(P::Visible, Aspect::Final)), place), end)
            }),
        );
        reads.extend(map(details, Said::Such).into_iter().filter(|_| self.is_loose()));
        let is_placed = |said: &Said| match said {
            Said::In(inner, _) => {
                matches!(**inner, Said::Is(P::Visible, false, _) | Said::Added | Said::Ranks(_))
            }

            said => matches!(said, Said::Added | Said::Ranks(_)),
        };
        for (said, end) in reads.clone().into_iter().filter(|(said, _)| is_placed(said)) {
            reads.extend(self.accompanied(&said, end));
        }
        reads
    }

    /// Whether a verb of the tables stands here in the third person, with something after it.
    pub(super) fn is_finite(&self, at: usize) -> bool {
        let is_verb = || {
            self.row(at, SHOWING).is_some() || self.row(at, super::vocabulary::EFFECTS).is_some()
        };
        let has_object = self
            .token(at + 1)
            .is_some_and(|it| it.is_quoted() || it.is_capitalised() || has("a an the no", &it.key))
            || self.quantity(at + 1).is_some();
        self.key(at).ends_with('s') && has_object && is_verb()
    }

    /// The end of a verb of the tables that is here.
    pub(super) fn predicate_verb(&self, at: usize) -> Option<usize> {
        self.row(at, VERBS)
            .map(|(_, end)| end)
            .or(self.row(at, super::vocabulary::TRENDS).map(|(_, end)| end))
    }

    /// A verb of coming or going, with where: "appears in the sidebar", "is removed from the list".
    fn placed(&self, said: &Said, at: usize) -> Reads<Said> {
        if !matches!(said, Said::Is(P::Visible | P::Gone, ..) | Said::Logged | Said::Added) {
            return Vec::new();
        }
        let mut reads = Vec::new();
        if let Said::Is(P::Visible, false, aspect) = said {
            let both = |place| Said::Besides(Box::new(place), Box::new(said.clone()));
            // What is under a heading is in its section.
            let is_headed = self.key(at) == "under"
                && self.nouns(at + 1).iter().all(|(it, _)| {
                    !matches!(
                        it.kind(),
                        Some(
                            Kind::Field
                                | Kind::Button
                                | Kind::Dropdown
                                | Kind::Checkbox
                                | Kind::Image
                                | Kind::Form
                                | Kind::Table
                        )
                    ) && (it.is_labelled() || it.kind().is_some())
                });
            reads.extend(
                map(self.positions(at, aspect.clone()), both).into_iter().filter(|_| !is_headed),
            );
            let colour = self.eat(at, "in").and_then(|at| self.colour(at));
            reads.extend(map(colour, |colour| both(is(P::Coloured(colour), aspect.clone()))));
            let form = self.eat(at, "as").filter(|next| has("a an", self.key(*next)));
            let forms = form.map_or(Vec::new(), |next| self.nouns(next));
            reads.extend(map(forms, |it| Said::As(it, aspect.clone())));
            let saying =
                self.eat(at, ",? saying/reading/showing/containing|with the? text/message?|as");
            reads.extend(saying.map_or(Vec::new(), |next| self.objects(next, aspect)));
        }
        if let Some(next) = self.place(at).or_else(|| {
            // What is "back to" a text has that value.
            let is_value = |next: &usize| self.follows(at, "back") && self.quoted(*next).is_some();
            self.eat(at, "to|from|into|onto|among")
                .filter(|next| self.is_definite(*next) && !is_value(next))
        }) {
            for (place, end) in self.nouns(next) {
                let at = |place| Box::new(Said::In(Box::new(said.clone()), place));
                // "From the table and Ranking": a bare name there is one more place.
                let others = self
                    .eat(end, "and")
                    .filter(|_| self.key(next - 1) == "from")
                    .map_or(Vec::new(), |at| self.nouns(at));
                let others = others
                    .into_iter()
                    .filter(|(it, end)| it.as_landmark().is_some() && *end == self.tokens.len());
                reads.extend(map(others, |it| Said::Both(at(place.clone()), at(it))));
                reads.push((*at(place.clone()), end));
                let values =
                    self.eat(end, "as").map_or(Vec::new(), |at| self.values(at, TextOp::Shows));
                reads.extend(map(values, |value| Said::In(Box::new(value), place.clone())));
            }
        }
        reads
    }

    pub(super) fn positions(&self, at: usize, aspect: Aspect) -> Reads<Said> {
        let mut reads = Vec::new();
        let is_headed =
            self.is_loose() && self.key(at) == "under" && self.capitals(at + 1).is_some();
        for (relation, next) in
            self.rows(at, RELATIONS).into_iter().filter(|_| !is_headed && !self.gives_name(at))
        {
            let things = self.nouns(next).into_iter();
            let things = things.filter_map(|(noun, end)| Some((noun.as_landmark()?, end)));
            let beside = |other| is(P::Beside(relation, other), aspect.clone());
            for (first, end) in things {
                let others = self.eat(end, "and").map_or(Vec::new(), |at| self.nouns(at));
                let others =
                    others.into_iter().filter_map(|(it, end)| Some((it.as_landmark()?, end)));
                reads.extend(map(others, |it| {
                    Said::Both(Box::new(beside(first.clone())), Box::new(beside(it)))
                }));
                reads.push((beside(first), end));
            }
        }
        let region = self.eat(at, "at/on/in/near the? very?").and_then(|at| self.row(at, REGIONS));
        let centred =
            self.eat(at, "centred|centered").map(|end| (loop_formula::Region::Centre, end));
        if let Some((region, end)) = region.or(centred) {
            let (said, end) = (is(P::At(region), aspect), self.skip(end, "corner|side|half|edge"));
            let places = self.eat(end, "of|in").map_or(Vec::new(), |next| self.nouns(next));
            reads.extend(map(places, |place| Said::In(Box::new(said.clone()), place)));
            reads.push((said, end));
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
        reads.extend(map(self.shares(at), |it| is(P::Text(TextOp::Shows, it), Aspect::State)));
        reads.extend(map(patterns, |pattern| is(P::Text(op, pattern), Aspect::State)));
        reads
    }

    fn texts(&self, at: usize) -> Reads<Said> {
        let ops = &[(TextOp::StartsWith, "start~/begin~ with"), (TextOp::EndsWith, "end~ with/in")];
        let mut reads = self.row(at, ops).map_or(Vec::new(), |(op, next)| self.values(next, op));
        if let Some(next) = self.eat(at, "look~ like").filter(|next| self.form(*next).is_some()) {
            reads.extend(self.values(next, TextOp::Is));
        }
        let example = self.eat(
            at,
            "look~/shown/displayed/formatted/written something? like|\
                shown/displayed/given? in euros/dollars/pounds ,? like|\
                match~/follow~/use~/have~ the format/pattern of?",
        );
        reads.extend(map(example.and_then(|at| self.example(at)), |example| {
            is(P::Text(TextOp::Is, Pattern::Like(example)), Aspect::State)
        }));
        let cents = self
            .eat(at, "have~/show~/display~/use~|shown/displayed/formatted/written/rounded with/to")
            .and_then(|at| self.eat(at, "exactly? 2/two decimal/decimals place/places?"));
        let form = is(P::Text(TextOp::Is, Pattern::Form(TextForm::TwoDecimals)), Aspect::State);
        reads.extend(cents.map(|end| (form, end)));
        reads
    }

    /// What follows "shows" or "has".
    pub(super) fn objects(&self, at: usize, aspect: &Aspect) -> Reads<Said> {
        let mut reads = map(self.noun_lists(at), |list| Said::Shows(list, aspect.clone()));
        // "Shows as paid".
        if self.follows(at, "as")
            && self.key(at) != "well"
            && self.common_nouns(at).len() == 1
            && self.form(at).is_none()
            && self.patterns(at).is_empty()
        {
            return vec![(Said::Standing(self.typed(at, at + 1)), at + 1)];
        }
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
        // "Shows (5)".
        let bracketed =
            self.token(at).filter(|it| it.text == "(").and_then(|_| self.quantity(at + 1));
        reads.extend(map(bracketed, |it| Said::text(Pattern::Number(it), aspect.clone())));
        reads
            .extend(map(self.standings(at), |it| Said::text(Pattern::Literal(it), aspect.clone())));
        let quoting = self.follows(at, "say~|read~");
        if quoting {
            reads.retain(|(said, _)| matches!(said, Said::Shows(list, _) if list.nouns.iter().all(|n| n.text.is_some() || matches!(n.role, NounRole::Qualified(..)))));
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
        let shown =
            self.eat(at, "scroll~ down/up/back? to").map_or(Vec::new(), |at| self.noun_lists(at));
        let in_view = || Box::new(is(P::State(State::InView), Aspect::State));
        reads.extend(map(shown, |list| Said::Of(list, in_view())));
        let answer = self.eat(
            at,
            "return~/respond~/answer~/fail~/succeed~/get~/end~/come~/result~ back? with/in? a/an? \
             http? status? code?",
        );
        if let Some(((low, high), end)) = answer.and_then(|at| self.status(at)) {
            let (high, end) = self
                .eat(end, "to")
                .and_then(|at| self.status(at))
                .map_or((high, end), |((_, to), end)| (to, end));
            if let Some(((from, to), end)) = self.eat(end, "or").and_then(|at| self.status(at)) {
                let either = [(low, high), (from, to)]
                    .map(|(low, high)| Said::Ends(RequestOutcome::Status(low, high)));
                reads
                    .push((Said::Either(either.to_vec()), self.skip(end, "error|status|response")));
            }
            reads.push((
                Said::Ends(RequestOutcome::Status(low, high)),
                self.skip(end, "ok|error|status|response"),
            ));
        }
        // "Sign up" is a button.
        reads.extend(map(self.feat(at), Said::Can).into_iter().filter(|(_, end)| {
            (at == 0 || self.capitals(at).is_none())
                && self
                    .eat(end - 1, "form|page|screen|button|link|dialog")
                    .is_none_or(|_| !self.key(at).contains('-'))
                && (at..*end).all(|at| self.key(at) != "as" || self.capitals(at + 1).is_none())
        }));
        reads
    }
}
