//! Clauses whose parts come in another order than subject and verb.

use super::statement::Statement;
use super::{Parser, Reads, map};
use crate::meaning::{Aspect, Details, Fact, Mark, Noun, Nouns, Said};
use loop_formula::{Pick, Predicate};

const TEXTS: &str =
    "the? captions/titles/texts/messages/words/steps/slides/subtitles/labels/scenes/headings/cards";

const IN_ORDER: &str = "appear~/come~/show~/run~/go~/shown/displayed? up? in this/the? \
    following/right/correct? order/sequence :/,?";

/// What a caption is called, and when that says it is shown. An opening title is often drawn in slowly.
const CAPTIONS: &[(Option<Mark>, &str)] = &[
    (Some(Mark::Within(3.0)), "the/a/an? opening/intro caption/title/text/slide"),
    (Some(Mark::AtEnd), "the/a? closing caption/title/text/slide"),
    (
        None,
        "the/a? captions/subtitles/titles/slides|the/a? title card/slide|the text/wording/words",
    ),
];

/// Clauses as they hold of what is in a place.
fn placed(reads: Reads<Statement>, place: &Noun) -> Reads<Statement> {
    reads.into_iter().filter_map(|(it, end)| Some((it.within(place)?, end))).collect()
}

impl Statement {
    /// This, of what is in a place.
    pub(crate) fn within(self, place: &Noun) -> Option<Self> {
        let facts =
            self.facts.iter().map(|fact| fact.clone().within(place)).collect::<Option<_>>()?;
        Some(Self { facts, place: Some(Box::new(place.clone())), ..self })
    }
}

impl Parser<'_> {
    /// `The captions appear in this order: "A", "B"`.
    pub(super) fn sequence(&self, at: usize) -> Reads<Statement> {
        let verb = self.skip(self.skip(at, TEXTS), "should/must? be/are?");
        let Some(mut end) = self.eat(verb, IN_ORDER) else { return Vec::new() };
        let mut nouns = Vec::new();
        loop {
            let next = self.skip(end, ",|,? and/then|,? and then");
            let text = self
                .patterns(next)
                .into_iter()
                .next()
                .or_else(|| self.capitalised_texts(next).pop());
            let Some((text, next)) = text else { break };
            nouns.push(Noun::text(text));
            end = next;
        }
        let appear = vec![(Said::Is(Predicate::Visible, false, Aspect::Appearance), end)];
        if nouns.len() < 2 {
            Vec::new()
        } else {
            Self::state(&Nouns { nouns, either: false }, &[Mark::InOrder], appear)
        }
    }

    /// `The video opens with "A"`, which leaves it a second to fade in.
    pub(super) fn opening(&self, at: usize) -> Reads<Statement> {
        let next = self
            .eat(at, "the? video/clip/animation/gif should/must? open~ with/on")
            .or_else(|| self.eat(at, "it? opens with/on").filter(|_| at == 0));
        let shown = next.map_or(Vec::new(), |next| self.objects(next, &Aspect::Appearance));
        Self::state(&Noun::page().into(), &[Mark::Within(1.0)], shown)
    }

    /// `The captions read "A"`: they come and go, so it is the picture that shows the text.
    pub(super) fn captioned(&self, at: usize) -> Reads<Statement> {
        let Some((when, next)) = self.row(at, CAPTIONS) else { return Vec::new() };
        let mut reads = self.verb_phrases(next, &Noun::page().into(), false);
        reads.retain(|(statement, _)| statement.facts.iter().all(Fact::is_presence));
        reads.retain(|(_, end)| {
            (at..*end).any(|at| self.eat(at, "read~|say~|show~|display~").is_some())
                && self.eat(at + 2, "on|in").is_none()
                && self.quoted(at + 2).is_none()
        });
        map(reads, |statement| {
            // How long the opening lasts is not known, so nothing can be denied of just that stretch.
            let denies = statement.is_negated() || statement.facts.iter().any(Fact::is_denied);
            if denies { statement } else { statement.after(when.as_slice()) }
        })
    }

    /// "It takes less than 2 seconds for the list to appear".
    pub(super) fn awaited(&self, at: usize, it: &Noun) -> Reads<Statement> {
        let limit = "it should/must? take~ less/fewer than|it should/must? take~ under|\
            it should/must? take~ at most|it should/must? take~ no more/longer than|\
            it should/must/does? not/never take~ more/longer than";
        let Some((time, next)) = self.eat(at, limit).and_then(|at| self.duration(at)) else {
            return Vec::new();
        };
        let mut awaited = self
            .eat(next, "for|until|before")
            .map_or(Vec::new(), |next| self.nested(|| self.cores(next, it)));
        for (subject, verb) in self.eat(next, "for").map_or(Vec::new(), |at| self.noun_lists(at)) {
            let said = self.eat(verb, "to").map(|verb| self.verb_phrases(verb, &subject, false));
            awaited.extend(said.into_iter().flatten());
        }
        let shown = self
            .eat(next, "to")
            .map_or(Vec::new(), |verb| self.verb_phrases(verb, &Noun::page().into(), false));
        map(awaited.into_iter().chain(shown), |statement| statement.after(&[Mark::Within(time)]))
    }

    /// A clause that hangs on the one before: "with no errors thrown", "without the user seeing NaN".
    pub(super) fn absolute(&self, at: usize, it: &Noun) -> Reads<Statement> {
        let Some((mark, next)) = self.row(at, &[(Mark::Filler, "with"), (Mark::Never, "without")])
        else {
            return Vec::new();
        };
        let mut reads = self.nested(|| self.cores(next, it));
        reads.retain(|(_, end)| {
            (mark == Mark::Never
                || !self.key(end - 1).ends_with('s')
                || self.tokens[end - 1].is_capitalised())
                && (next..*end).all(|at| self.eat(at, "is|are|should|must|appears|shows").is_none())
        });
        map(reads, |statement| statement.after(std::slice::from_ref(&mark)))
    }

    /// A clause about the parts of each of some items.
    fn of_each(&self, items: &Noun, at: usize) -> Reads<Statement> {
        let said = self.owned_by(self.skip(at, "the|its"), &Noun::it()).into_iter();
        let details = said.filter_map(|(it, end)| {
            Some((Said::Such(Details::of_clause(&it.marks, &it.facts)?.all_of_it()), end))
        });
        Self::state(&items.clone().into(), &[], details.collect())
    }

    /// A clause whose subject belongs to a noun: the rest of "its price is $5".
    pub(super) fn owned_by(&self, at: usize, owner: &Noun) -> Reads<Statement> {
        let owned =
            self.nouns(at).into_iter().filter_map(|(noun, end)| Some((noun.within(owner)?, end)));
        owned.flat_map(|(noun, end)| self.verb_phrases(end, &noun.into(), false)).collect()
    }

    /// The place first (`in the sidebar there is "A"`), or the verb (`then appears "A"`).
    pub(super) fn reordered(&self, at: usize, it: &Noun) -> Reads<Statement> {
        let mut reads = Vec::new();
        for (place, next) in self
            .place(at)
            .filter(|next| self.steps(*next).is_empty() || self.key(at) == "in")
            .map_or(Vec::new(), |at| self.nouns(at))
        {
            // "In every row the total is at least the price".
            if place.as_thing().is_some_and(|it| it.pick == Pick::Every) {
                reads.extend(self.of_each(&place, self.skip(next, ",")));
            }
            reads.extend(placed(self.cores(self.skip(next, ","), it), &place));
        }
        let nothing = Nouns::from(Noun { denied: true, ..Noun::page() });
        for (place, next) in
            self.eat(at, "nothing in/inside/on").map_or(Vec::new(), |at| self.nouns(at))
        {
            reads.extend(placed(self.verb_phrases(next, &nothing, false), &place));
        }
        for ((marks, _), verb) in self.leads(self.skip(at, "it|there")) {
            let next = self.eat(verb, "appear~|come~|visible|written|pop~ up");
            for (list, end) in next.map_or(Vec::new(), |next| self.noun_lists(next)) {
                let appears = vec![(Said::Is(Predicate::Visible, false, Aspect::Appearance), end)];
                reads.extend(map(Self::state(&list, &[], appears), |statement| {
                    statement.after(&marks)
                }));
            }
        }
        reads
    }
}
