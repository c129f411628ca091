//! Formulas, their windows and their rules.

use super::condition::plain;
use super::value::{comparisons, ordinal, quoted, seconds, whole};
use super::{FormulaParser, Parses, after, before, map, one_of, optional, then};
use crate::print::{Adverb, gerund, is_about_clip};
use crate::{Anchor, Claim, Condition, Formula, Predicate, Rule, StepRef, Subject, Verb, Window};

const VERBS: [Verb; 13] = [
    Verb::Click,
    Verb::DoubleClick,
    Verb::Hover,
    Verb::Check,
    Verb::Uncheck,
    Verb::Type,
    Verb::Select,
    Verb::Submit,
    Verb::Drag,
    Verb::Upload,
    Verb::Scroll,
    Verb::Reload,
    Verb::Visit,
];

impl FormulaParser {
    pub(super) fn formulas<'a>(&self, text: &'a str) -> Parses<'a, Formula> {
        let part = |text| before(after(text, "[", |text| self.nested(|| self.formulas(text))), "]");
        let parts = |opening, joint| after(text, opening, |text| self.joined(text, joint, &part));
        let implied = then(after(text, "if ", part), |premise, rest| {
            map(after(rest, " then ", part), |it| Formula::If(premise.clone().into(), it.into()))
        });
        [
            map(after(text, "it is not so that ", part), |inner| Formula::Not(inner.into())),
            implied,
            map(parts("both ", " and "), Formula::All),
            map(parts("either ", " or "), Formula::Any),
            map(parts("whether it means ", " or "), Formula::Readings),
            then(self.windows(text), |window, rest| {
                map(self.rules(rest), |rule| Claim { window: window.clone(), rule }.into())
            }),
        ]
        .concat()
    }

    fn windows<'a>(&self, text: &'a str) -> Parses<'a, Window> {
        let edge = |text, reads| optional(text, before(reads, ", "));
        let anchors = |text, word| after(text, word, |text| self.anchors(text));
        let each = map(after(text, "after each time ", steps), Anchor::EachStep);
        then(edge(text, [each, anchors(text, "after ")].concat()), |after, text| {
            then(edge(text, anchors(text, "before ")), |before, text| {
                let during = [anchors(text, "while "), anchors(text, "during ")].concat();
                map(edge(text, during), |during| Window {
                    after: after.clone(),
                    before: before.clone(),
                    during,
                })
            })
        })
    }

    fn anchors<'a>(&self, text: &'a str) -> Parses<'a, Anchor> {
        [
            map(seconds(text), Anchor::Time),
            map(before(seconds(text), " from the end"), Anchor::FromEnd),
            map(steps(text), Anchor::Step),
            map(self.conditions(text), Anchor::Condition),
        ]
        .concat()
    }

    fn rules<'a>(&self, text: &'a str) -> Parses<'a, Rule> {
        let seen = |thing| Condition::Is(Subject::Thing(thing), Predicate::Visible);
        let things = map(self.things(text), seen);
        let stages = |text| self.joined(text, ", then ", &|text| self.conditions(text));
        let word = |text: &'a str| text.find(' ').map(|at| (text[..at].to_owned(), &text[at..]));
        let flows = before(after(text, "the ", quoted), " flow");
        let page = before([(Condition::Is(Subject::Page, Predicate::Visible), text)], "the page");
        [
            map(before([page, things.clone()].concat(), " stays visible"), Rule::Stays),
            map(before(things, " newly appears"), Rule::Newly),
            map(after(text, "first ", stages), Rule::InOrder),
            map(before(after(text, "the ", word), " completes"), Rule::Completes),
            map(before(flows.clone(), " completes"), Rule::Completes),
            map(before(flows, " is refused"), Rule::Refused),
            then(self.sentences(text), |(condition, adverb), rest| match adverb {
                Adverb::Always => vec![(Rule::Always(condition), rest)],
                Adverb::Newly => vec![(Rule::Newly(condition), rest)],
                Adverb::Never => {
                    map(optional(rest, after(rest, " for more than ", seconds)), |it| match it {
                        Some(limit) => Rule::AtMost(limit, condition.clone()),
                        None => Rule::Never(condition.clone()),
                    })
                }
                _ => then(plain(((condition, adverb), rest)), timed),
            }),
        ]
        .concat()
    }
}

/// A condition with the words after it that say when.
fn timed(condition: Condition, text: &str) -> Parses<'_, Rule> {
    let it = || condition.clone();
    let endings = [
        (Rule::Stays as fn(Condition) -> Rule, " from some point on"),
        (Rule::Remains, " and remains so"),
        (Rule::Sometime, " at some point"),
        (Rule::AtStart, " at the start"),
        (Rule::AtEnd, " at the end"),
    ];
    let counted = then(after(text, " ", comparisons), |how, rest| {
        let rest = rest.strip_prefix("exactly ").unwrap_or(rest);
        let times = [before([(1, rest)], "once"), before(whole(rest), " times")].concat();
        map(times, |times| Rule::Times(how, times, it()))
    });
    let bare = match &condition {
        Condition::Is(Subject::Thing(thing), Predicate::Text(..)) if thing.is_wording() => {
            Some(Rule::Captioned(it()))
        }
        _ => is_about_clip(&condition).then(|| Rule::AtEnd(it())),
    };
    [
        map(one_of(text, endings, |(_, words)| *words), |(rule, _)| rule(it())),
        map(after(text, " within ", seconds), |limit| Rule::Within(limit, it())),
        map(after(text, " for at least ", seconds), |limit| Rule::AtLeast(limit, it())),
        counted,
        bare.map(|rule| (rule, text)).into_iter().collect(),
    ]
    .concat()
}

pub(super) fn steps(text: &str) -> Parses<'_, StepRef> {
    let described = |verb, words, which| StepRef::Described { verb, words, which };
    let done = then(one_of(text, VERBS, |verb| gerund(*verb)), |verb, rest| {
        then(optional(rest, after(rest, " ", quoted)), |words, rest| {
            let which = optional(rest, before(after(rest, " for the ", ordinal), " time"));
            map(which, |which| described(Some(verb), words.clone(), which))
        })
    });
    let ranked = |text| optional(text, before(ordinal(text), " "));
    let named = then(after(text, "the ", ranked), |which, rest| {
        let words = [map(before(quoted(rest), " step"), Some), before([(None, rest)], "action")];
        map(words.concat(), |words| described(None, words, which))
    });
    let numbered = after(text, "step ", whole).into_iter().filter(|(number, _)| *number > 0);
    let any = before([(described(None, None, None), text)], "an action");
    [map(numbered, StepRef::Number), done, named, any].concat()
}
