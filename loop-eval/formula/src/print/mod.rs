//! A formula as a sentence. Loops and ledgers keep these, so a wording here can never change.

pub(crate) mod predicate;
pub(crate) mod thing;

use std::fmt::{self, Display, Formatter};

use self::predicate::{comparison, opposite, request, wording};
use self::thing::{GrammaticalNumber, noun_phrase, quote};
use crate::inflect::with_s;
use crate::{
    Anchor, Claim, Comparison, Condition, Description, Formula, Named, Pick, Predicate, Rule,
    StepRef, Subject, Thing, Verb,
};

impl Display for Formula {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (opening, parts, joint) = match self {
            Self::Claim(claim) => return claim.fmt(f),
            Self::Not(inner) => return write!(f, "it is not so that [{inner}]"),
            Self::If(premise, result) => return write!(f, "if [{premise}] then [{result}]"),
            Self::All(parts) => ("both", parts, "] and ["),
            Self::Any(parts) => ("either", parts, "] or ["),
            Self::Readings(parts) => ("whether it means", parts, "] or ["),
        };
        let parts: Vec<String> = parts.iter().map(Self::to_string).collect();
        write!(f, "{opening} [{}]", parts.join(joint))
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let window = &self.window;
        if let Some(anchor) = &window.after {
            write!(f, "after {anchor}, ")?;
        }
        if let Some(anchor) = &window.before {
            write!(f, "before {anchor}, ")?;
        }
        match &window.during {
            Some(Anchor::Condition(condition)) => write!(f, "while {condition}, ")?,
            Some(anchor) => write!(f, "during {anchor}, ")?,
            None => {}
        }
        f.write_str(&rule(&self.rule))
    }
}

fn rule(rule: &Rule) -> String {
    match rule {
        Rule::Always(c) => sentence(c, Adverb::Always),
        Rule::Never(c) => sentence(c, Adverb::Never),
        Rule::Stays(Condition::Is(subject, Predicate::Visible)) => {
            format!("{subject} stays visible")
        }
        Rule::Stays(c) => format!("{c} from some point on"),
        Rule::Remains(c) => format!("{c} and remains so"),
        Rule::Sometime(c) => format!("{c} at some point"),
        Rule::Newly(Condition::Is(subject @ Subject::Thing(_), Predicate::Visible)) => {
            format!("{subject} newly appears")
        }
        Rule::Newly(c) => sentence(c, Adverb::Newly),
        Rule::AtStart(c) => format!("{c} at the start"),
        Rule::AtEnd(c) if is_about_clip(c) => c.to_string(),
        Rule::Captioned(c) => c.to_string(),
        Rule::AtEnd(c) => format!("{c} at the end"),
        Rule::Within(limit, c) => format!("{} within {}", affirmed(c), seconds(*limit)),
        Rule::AtMost(limit, c) => {
            format!("{} for more than {}", sentence(c, Adverb::Never), seconds(*limit))
        }
        Rule::AtLeast(limit, c) => format!("{} for at least {}", affirmed(c), seconds(*limit)),
        Rule::Times(how, times, c) => {
            let how = if *how == Comparison::Equal { "exactly " } else { comparison(*how) };
            let times = if *times == 1 { "once".to_owned() } else { format!("{times} times") };
            format!("{} {how}{times}", affirmed(c))
        }
        Rule::InOrder(conditions) => {
            let parts: Vec<String> = conditions.iter().map(affirmed).collect();
            format!("first {}", parts.join(", then "))
        }
        Rule::Completes(flow) if is_bare_word(flow) => format!("the {flow} completes"),
        Rule::Completes(flow) => format!("the {} flow completes", quote(flow)),
        Rule::Refused(flow) => format!("the {} flow is refused", quote(flow)),
    }
}

fn is_bare_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && !text.contains([' ', '\''])
}

pub(crate) fn is_about_clip(condition: &Condition) -> bool {
    match condition {
        Condition::Is(_, Predicate::Sounds(_)) => false,
        Condition::Is(subject, _) => *subject == Subject::Clip,
        Condition::Not(inner) => is_about_clip(inner),
        Condition::Any(parts) | Condition::All(parts) => parts.iter().all(is_about_clip),
        Condition::Every(..) => false,
    }
}

fn seconds(value: f64) -> String {
    format!("{value} second{}", if value == 1.0 { "" } else { "s" })
}

/// What goes beside the verb.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Adverb {
    None,
    Not,
    Always,
    Never,
    Ever,
    Newly,
}

impl Adverb {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Not => "not ",
            Self::Always => "always ",
            Self::Never => "never ",
            Self::Ever => "ever ",
            Self::Newly => "newly ",
        }
    }
}

/// A condition without "not" where English allows, since "not visible within 2 seconds" is ambiguous.
fn affirmed(condition: &Condition) -> String {
    match condition {
        Condition::Not(inner) => match &**inner {
            Condition::Is(subject, Predicate::Visible) => format!("{subject} is hidden"),
            _ => condition.to_string(),
        },
        _ => condition.to_string(),
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&sentence(self, Adverb::None))
    }
}

fn sentence(condition: &Condition, adverb: Adverb) -> String {
    let joined = |parts: &[Condition], word| {
        let part = |part: &Condition| match repeats(condition, part) {
            true => format!("({part})"),
            false => part.to_string(),
        };
        parts.iter().map(part).collect::<Vec<_>>().join(word)
    };
    let compound = |text: String| match adverb {
        Adverb::None => text,
        _ => format!("it is {}true that {text}", adverb.word()),
    };
    match condition {
        Condition::Is(subject, predicate) => simple(subject, predicate, adverb),
        Condition::Not(inner) => match (&**inner, adverb) {
            (Condition::Is(subject, predicate), _)
                if !matches!(pick(subject), Some(Pick::Any | Pick::Every))
                    && opposite(predicate).is_some() =>
            {
                format!("{subject} is {}{}", adverb.word(), opposite(predicate).unwrap_or_default())
            }
            (_, Adverb::None) => sentence(inner, Adverb::Not),
            (Condition::Is(subject, Predicate::Visible), _) => {
                format!("{subject} is {}hidden", adverb.word())
            }
            _ => compound(condition.to_string()),
        },
        Condition::Any(parts) => shared_subject(parts, adverb)
            .or_else(|| none_visible(parts, adverb))
            .unwrap_or_else(|| compound(format!("either {}", joined(parts, " or ")))),
        Condition::All(parts) => compound(format!("both {}", joined(parts, " and "))),
        Condition::Every(thing, each) => {
            compound(format!("for every {} ({each})", noun_phrase(thing, GrammaticalNumber::One)))
        }
    }
}

/// Whether a part has the connective of the whole within it, so that its end must be marked.
fn repeats(whole: &Condition, part: &Condition) -> bool {
    match part {
        Condition::Not(inner) => repeats(whole, inner),
        Condition::Any(parts) | Condition::All(parts) => {
            std::mem::discriminant(whole) == std::mem::discriminant(part)
                || parts.iter().any(|part| repeats(whole, part))
        }
        Condition::Is(..) | Condition::Every(..) => false,
    }
}

/// The pick of a thing that takes a determiner.
fn pick(subject: &Subject) -> Option<Pick> {
    match subject {
        Subject::Thing(thing) if !matches!(thing.what, Description::Text(_)) => Some(thing.pick),
        _ => None,
    }
}

fn simple(subject: &Subject, predicate: &Predicate, adverb: Adverb) -> String {
    let (subject, adverb) = subject_words(subject, predicate, adverb);
    format!("{subject} {}", verb_phrase(predicate, adverb))
}

/// The subject, and the adverb that is left once the subject has taken the negation: "no toast".
fn subject_words(subject: &Subject, predicate: &Predicate, adverb: Adverb) -> (String, Adverb) {
    let left = match adverb {
        Adverb::Not => Some(Adverb::None),
        Adverb::Never => Some(Adverb::Ever),
        _ => None,
    };
    match (subject, predicate, pick(subject), left) {
        (_, Predicate::Requests(filter), _, _) => {
            let article = match (left, filter.api) {
                (Some(_), _) => "no",
                (None, true) => "an",
                (None, false) => "a",
            };
            (format!("{article} {}", request(filter)), left.unwrap_or(adverb))
        }
        (
            Subject::Thing(
                thing @ Thing { what: Description::Named(Named { kind: Some(_), .. }), .. },
            ),
            Predicate::Changes(..),
            Some(Pick::Every),
            _,
        )
        | (Subject::Thing(thing), Predicate::Count(..), _, _) => {
            (format!("the number of {}", noun_phrase(thing, GrammaticalNumber::Many)), adverb)
        }
        (
            Subject::Thing(thing),
            Predicate::Sorted(_)
            | Predicate::SortedBy(..)
            | Predicate::Lists(..)
            | Predicate::Unique,
            Some(Pick::Every),
            _,
        ) => (format!("the set of {}", noun_phrase(thing, GrammaticalNumber::Many)), adverb),
        (Subject::Thing(thing), _, Some(Pick::Any), Some(left)) => {
            (format!("no {}", noun_phrase(thing, GrammaticalNumber::One)), left)
        }
        (_, _, Some(Pick::Every), Some(Adverb::None)) => (format!("not {subject}"), Adverb::None),
        _ => (subject.to_string(), adverb),
    }
}

fn verb_phrase(predicate: &Predicate, adverb: Adverb) -> String {
    let (verb, rest) = wording(predicate);
    let phrase = match (verb, adverb) {
        ("be", _) => format!("is {}{rest}", adverb.word()),
        (_, Adverb::Not) => format!("does not {verb} {rest}"),
        _ => format!("{}{} {rest}", adverb.word(), with_s(verb)),
    };
    phrase.trim_end().to_owned()
}

/// "The total is never NaN or less than 0".
fn shared_subject(parts: &[Condition], adverb: Adverb) -> Option<String> {
    let [Condition::Is(subject @ Subject::Thing(_), first), others @ ..] = parts else {
        return None;
    };
    let mut text = simple(subject, first, adverb);
    for part in others {
        let Condition::Is(same, predicate) = part else { return None };
        let (verb, rest) = wording(predicate);
        let counts = [first, predicate].iter().any(|p| matches!(p, Predicate::Count(..)));
        if same != subject || verb != wording(first).0 || rest.is_empty() || counts {
            return None;
        }
        text = format!("{text} or {rest}");
    }
    Some(text)
}

/// "Neither NaN nor undefined is ever visible".
fn none_visible(parts: &[Condition], adverb: Adverb) -> Option<String> {
    let subjects = parts.iter().map(|part| match part {
        Condition::Is(subject @ Subject::Thing(_), Predicate::Visible) => Some(subject.to_string()),
        _ => None,
    });
    let subjects = subjects.collect::<Option<Vec<_>>>().filter(|_| adverb == Adverb::Never)?;
    Some(format!("neither {} is ever visible", subjects.join(" nor ")))
}

impl Display for Anchor {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(step) => step.fmt(f),
            Self::EachStep(step) => write!(f, "each time {step}"),
            Self::Condition(condition) => condition.fmt(f),
            Self::Time(time) => f.write_str(&seconds(*time)),
            Self::FromEnd(time) => write!(f, "{} from the end", seconds(*time)),
        }
    }
}

impl Display for StepRef {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (verb, words, which) = match self {
            Self::Number(number) => return write!(f, "step {number}"),
            Self::Described { verb, words, which } => (verb, words, which),
        };
        let words = words.as_ref().map_or(String::new(), |words| format!(" {}", quote(words)));
        match (verb, which) {
            (Some(verb), None) => write!(f, "{}{words}", gerund(*verb)),
            (Some(verb), Some(which)) => write!(f, "{}{words} for the {which} time", gerund(*verb)),
            (None, None) if words.is_empty() => f.write_str("an action"),
            (None, Some(which)) if words.is_empty() => write!(f, "the {which} action"),
            (None, None) => write!(f, "the{words} step"),
            (None, Some(which)) => write!(f, "the {which}{words} step"),
        }
    }
}

pub(crate) fn gerund(verb: Verb) -> &'static str {
    match verb {
        Verb::Click => "clicking",
        Verb::DoubleClick => "double-clicking",
        Verb::Hover => "hovering over",
        Verb::Check => "checking",
        Verb::Uncheck => "unchecking",
        Verb::Type => "typing",
        Verb::Select => "selecting",
        Verb::Submit => "submitting",
        Verb::Drag => "dragging",
        Verb::Upload => "uploading",
        Verb::Scroll => "scrolling",
        Verb::Reload => "reloading",
        Verb::Visit => "visiting",
    }
}
