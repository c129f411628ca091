//! Conditions, with the adverbs that stand inside them.

use super::predicate::{VERBS, with_opposites};
use super::value::quoted;
use super::{FormulaParser, Parses, after, before, map, one_of, optional, printed, then};
use crate::inflect::with_s;
use crate::print::Adverb;
use crate::print::predicate::opposite;
use crate::print::thing::GrammaticalNumber;
use crate::{
    Colour, Condition, Description, Named, Operand, Pattern, Pick, Predicate as P, RequestFilter,
    RequestOutcome, Subject, Thing,
};

const ADVERBS: [Adverb; 6] =
    [Adverb::Not, Adverb::Always, Adverb::Never, Adverb::Ever, Adverb::Newly, Adverb::None];

const WHOLES: [Subject; 7] = [
    Subject::Title,
    Subject::Page,
    Subject::Background,
    Subject::Console,
    Subject::Network,
    Subject::Url,
    Subject::Clip,
];

const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

/// A subject as it is printed, which can say a part of what the predicate means.
#[derive(Clone)]
enum PrintedSubject {
    Plain(Subject),
    /// "The number of rows".
    NumberOf(Thing),
    /// "The set of rows".
    SetOf(Thing),
    Requests(RequestFilter),
}

impl PrintedSubject {
    /// The condition that a predicate makes of it, if it can have that predicate.
    fn with(&self, predicate: P) -> Option<Condition> {
        let (subject, predicate) = match (self, predicate) {
            (Self::Requests(filter), P::Requests(RequestFilter { outcome, .. })) => {
                (Subject::Network, P::Requests(RequestFilter { outcome, ..filter.clone() }))
            }
            (Self::NumberOf(thing), P::Compares(how, operand)) => {
                (Subject::Thing(thing.clone()), P::Count(how, operand))
            }
            (
                Self::NumberOf(
                    thing @ Thing { what: Description::Named(Named { kind: Some(_), .. }), .. },
                ),
                change @ P::Changes(..),
            ) => (Subject::Thing(Thing { pick: Pick::Every, ..thing.clone() }), change),
            (
                Self::SetOf(thing),
                arranged @ (P::Sorted(_) | P::SortedBy(..) | P::Lists(..) | P::Unique),
            ) => (Subject::Thing(thing.clone()), arranged),
            (Self::Plain(Subject::Page), P::Black | P::Coloured(Colour::Black)) => {
                (Subject::Page, P::Black)
            }
            (Self::Plain(subject), predicate) if can_have(subject, &predicate) => {
                (subject.clone(), predicate)
            }
            _ => return None,
        };
        Some(Condition::Is(subject, predicate))
    }
}

fn can_have(subject: &Subject, predicate: &P) -> bool {
    match (subject, predicate) {
        (_, P::Requests(_) | P::Black) => false,
        (Subject::Amount(_), predicate) => {
            matches!(predicate, P::Compares(..) | P::Between(..) | P::Changes(..) | P::Reaches(_))
        }
        // Where a value is asked of it, "a price" is a thing with that name.
        (
            Subject::Thing(Thing { what: Description::Text(Pattern::Form(_)), .. }),
            P::Compares(..) | P::Between(..) | P::Text(..) | P::Changes(..) | P::Empty,
        ) => false,
        (Subject::Thing(_), P::Blank) => false,
        (subject, P::Logs(..)) => *subject == Subject::Console,
        (subject, P::Crashes | P::Downloads(_) | P::OpensTab(_)) => *subject == Subject::Page,
        (subject, predicate) => predicate.is_clip_measure() == (*subject == Subject::Clip),
    }
}

pub(super) fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

impl FormulaParser {
    /// A condition with no adverb but "not".
    pub(super) fn conditions<'a>(&self, text: &'a str) -> Parses<'a, Condition> {
        self.sentences(text).into_iter().filter_map(plain).collect()
    }

    /// The conditions that are printed here as parts of something else.
    pub(super) fn parts<'a>(&self, text: &'a str) -> Parses<'a, Condition> {
        self.once(&self.parts, text, || printed(text, self.nested(|| self.conditions(text))))
    }

    /// A condition, and the adverb that is said of it.
    pub(super) fn sentences<'a>(&self, text: &'a str) -> Parses<'a, (Condition, Adverb)> {
        self.once(&self.sentences, text, || self.read_sentences(text))
    }

    fn read_sentences<'a>(&self, text: &'a str) -> Parses<'a, (Condition, Adverb)> {
        let conditions = |text| self.parts(text);
        let framed = before(after(text, "it is ", adverbs), "true that ");
        let part = |text| [before(after(text, "(", conditions), ")"), conditions(text)].concat();
        let parts = |opening, joint| after(text, opening, |text| self.joined(text, joint, &part));
        let every = |text| self.noun_phrases(text, Pick::Every, GrammaticalNumber::One);
        let each = then(after(text, "for every ", every), |thing, rest| {
            let holds = before(after(rest, " (", |text| self.binding(|| conditions(text))), ")");
            map(holds, |holds| Condition::Every(thing.clone(), Box::new(holds)))
        });
        let unseen = |text| self.joined(text, " nor ", &|text| self.things(text));
        let unseen = map(before(after(text, "neither ", unseen), " is ever visible"), |things| {
            let seen = |thing| Condition::Is(Subject::Thing(thing), P::Visible);
            (Condition::Any(things.into_iter().map(seen).collect()), Adverb::Never)
        });
        let compounds = [
            map(parts("either ", " or "), Condition::Any),
            map(parts("both ", " and "), Condition::All),
            each,
        ];
        [
            then(framed, |adverb, rest| map(conditions(rest), |it| (it, adverb))),
            map(compounds.concat(), |it| (it, Adverb::None)),
            unseen,
            then(self.topics(text), |(topic, denied), rest| self.simple(&topic, denied, rest)),
        ]
        .concat()
    }

    /// A subject, and whether it takes the negation: "no toast", "not every row".
    fn topics<'a>(&self, text: &'a str) -> Parses<'a, (PrintedSubject, bool)> {
        let phrases =
            |words, pick, number| after(text, words, |text| self.noun_phrases(text, pick, number));
        let things = |reads| map(reads, |thing| PrintedSubject::Plain(Subject::Thing(thing)));
        let sums = |text| self.run(text, " plus ", &|text| self.things(text));
        let amounts = [self.worked_out(text), map(after(text, "the sum of ", sums), Operand::Sum)];
        let affirmed = [
            map(one_of(text, WHOLES, Subject::to_string), PrintedSubject::Plain),
            after(text, "a ", requests),
            after(text, "an ", requests),
            map(
                phrases("the number of ", Pick::Any, GrammaticalNumber::Many),
                PrintedSubject::NumberOf,
            ),
            map(
                phrases("the set of ", Pick::Every, GrammaticalNumber::Many),
                PrintedSubject::SetOf,
            ),
            map(amounts.concat(), |amount| PrintedSubject::Plain(Subject::Amount(amount))),
            things(self.things(text)),
        ];
        let denied = [
            after(text, "no ", requests),
            things(phrases("no ", Pick::Any, GrammaticalNumber::One)),
            things(phrases("not every ", Pick::Every, GrammaticalNumber::One)),
        ];
        [map(affirmed.concat(), |it| (it, false)), map(denied.concat(), |it| (it, true))].concat()
    }

    /// What is said of one subject.
    fn simple<'a>(
        &self,
        topic: &PrintedSubject,
        denied: bool,
        text: &'a str,
    ) -> Parses<'a, (Condition, Adverb)> {
        then(after(text, " ", verbs), |(verb, adverb), rest| {
            let adverb = match (denied, adverb) {
                (true, Adverb::None) => Adverb::Not,
                (true, Adverb::Ever) => Adverb::Never,
                (true, _) | (false, Adverb::Ever) => return Vec::new(),
                (false, adverb) => adverb,
            };
            let alternatives = self.run(rest, " or", &|text| self.predicates(verb, text));
            let said = alternatives.into_iter().filter_map(|(predicates, rest)| {
                let each = predicates.into_iter().map(|predicate| topic.with(predicate));
                let mut all = each.collect::<Option<Vec<_>>>()?;
                Some((if all.len() > 1 { Condition::Any(all) } else { all.pop()? }, rest))
            });
            let opposites = with_opposites().filter_map(|it| Some((opposite(&it)?, it)));
            let opposites = opposites.chain([("hidden", P::Visible)]).filter(|_| verb == "be");
            let opposed = after(rest, " ", |text| one_of(text, opposites, |(word, _)| *word));
            let opposed = opposed
                .into_iter()
                .filter_map(|((_, it), rest)| Some((not(topic.with(it)?), rest)));
            map(said.chain(opposed), |condition| (condition, adverb))
        })
    }
}

/// A sentence as a condition, if it has no adverb that makes it more than that.
pub(super) fn plain(read: ((Condition, Adverb), &str)) -> Option<(Condition, &str)> {
    match read {
        ((condition, Adverb::None), rest) => Some((condition, rest)),
        ((condition, Adverb::Not), rest) => Some((not(condition), rest)),
        _ => None,
    }
}

fn adverbs(text: &str) -> Parses<'_, Adverb> {
    one_of(text, ADVERBS, |adverb| adverb.word())
}

/// A verb in its base form, with the adverb beside it.
fn verbs(text: &str) -> Parses<'_, (&'static str, Adverb)> {
    let spaced = |adverb: &Adverb| format!(" {}", adverb.word()).trim_end().to_owned();
    let copulas = after(text, "is", |text| one_of(text, ADVERBS, spaced));
    let verbs = || VERBS.iter().copied();
    [
        map(copulas, |adverb| ("be", adverb)),
        map(after(text, "does not ", |text| one_of(text, verbs(), |it| *it)), |it| {
            (it, Adverb::Not)
        }),
        then(adverbs(text), |adverb, rest| {
            let fitting = verbs().filter(|verb| rest.as_bytes().first() == verb.as_bytes().first());
            map(one_of(rest, fitting, |verb| with_s(verb)), |verb| (verb, adverb))
        }),
    ]
    .concat()
}

/// `API POST request to the path "/a" sending "b"`.
fn requests(text: &str) -> Parses<'_, PrintedSubject> {
    let (api, text) = text.strip_prefix("API ").map_or((false, text), |rest| (true, rest));
    let methods = optional(text, before(one_of(text, METHODS, |it| *it), " "));
    then(before(methods, "request"), |method, rest| {
        let whole = map(after(rest, " to the path ", quoted), |path| (path, true));
        let part = map(after(rest, " to ", quoted), |part| (part, false));
        then(optional(rest, [whole, part].concat()), |address, rest| {
            map(optional(rest, after(rest, " sending ", quoted)), |body| {
                PrintedSubject::Requests(RequestFilter {
                    api,
                    method: method.map(str::to_owned),
                    url: address.clone().map(|(url, _)| url),
                    whole_path: address.as_ref().is_some_and(|(_, whole)| *whole),
                    body,
                    outcome: RequestOutcome::Any,
                })
            })
        })
    })
}
