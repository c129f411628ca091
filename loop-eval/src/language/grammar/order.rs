//! Clauses whose parts come in another order than subject and verb.

use super::statement::Statement;
use super::{Parser, Reads, map};
use crate::claim::Predicate;
use crate::language::meaning::{Aspect, Fact, Mark, Noun, Nouns, Said};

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
    let within = |(statement, end): (Statement, usize)| {
        let facts = statement.facts.iter().map(|fact| fact.clone().within(place));
        Some((Statement { facts: facts.collect::<Option<_>>()?, ..statement }, end))
    };
    reads.into_iter().filter_map(within).collect()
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

    /// `Only "A" and "B" remain in the list`.
    pub(super) fn alone(&self, at: usize) -> Reads<Statement> {
        let left = "should/must? remain~/stay~/appear~/show~ up? in/on|\
            should/must? is/are/be left/shown/listed/visible/displayed? in/on";
        let mut reads = Vec::new();
        for (texts, verb) in self.eat(at, "only").map_or(Vec::new(), |at| self.noun_lists(at)) {
            for (place, end) in self.eat(verb, left).map_or(Vec::new(), |at| self.nouns(at)) {
                reads.extend(Self::state(
                    &place.into(),
                    &[],
                    vec![(Said::Only(texts.clone()), end)],
                ));
            }
        }
        reads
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
            (mark == Mark::Never || !self.key(end - 1).ends_with('s'))
                && (next..*end).all(|at| self.eat(at, "is|are|should|must|appears|shows").is_none())
        });
        map(reads, |statement| statement.after(std::slice::from_ref(&mark)))
    }

    /// The place first (`in the sidebar there is "A"`), or the verb (`then appears "A"`).
    pub(super) fn reordered(&self, at: usize, it: &Noun) -> Reads<Statement> {
        let mut reads = Vec::new();
        for (place, next) in self
            .place(at)
            .filter(|next| self.steps(*next).is_empty() || self.key(at) == "in")
            .map_or(Vec::new(), |at| self.nouns(at))
        {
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
