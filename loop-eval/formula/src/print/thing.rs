//! The words for subjects, texts and numbers.

use std::fmt::{self, Display, Formatter};

use crate::Tone;
use crate::inflect::{ordinal, plural};
use crate::number::Quantity;
use crate::{
    Description, Garbage, Named, Operand, Operator, Ordinal, Pattern, Pick, Subject, TextForm,
    Thing,
};

/// Singular or plural.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GrammaticalNumber {
    One,
    Many,
}

/// A text between quotation marks that it does not hold itself.
pub(crate) fn quote(text: &str) -> String {
    if !text.contains(['"', '“', '”']) {
        format!("\"{text}\"")
    } else if !text.contains('`') {
        format!("`{text}`")
    } else {
        format!("«{text}»")
    }
}

impl Display for Subject {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Thing(thing) => return thing.fmt(f),
            Self::Amount(operand) => return operand.fmt(f),
            Self::Page => "the page",
            Self::Background => "the background",
            Self::Console => "the console",
            Self::Network => "the network",
            Self::Url => "the URL",
            Self::Title => "the page title",
            Self::Clip => "the clip",
        })
    }
}

impl Display for Thing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let phrase = noun_phrase(self, GrammaticalNumber::One);
        let vowel = phrase.trim_start_matches('"').starts_with(|c| "aeioAEIO".contains(c));
        match (self.pick, &self.what) {
            (Pick::The | Pick::Any, Description::Text(_)) | (_, Description::It) => {
                f.write_str(&phrase)
            }
            (Pick::The, _) => write!(f, "the {phrase}"),
            (Pick::Any, _) => write!(f, "{} {phrase}", if vowel { "an" } else { "a" }),
            (Pick::Every, _) => write!(f, "every {phrase}"),
            (Pick::At(which), _) => write!(f, "the {which} {phrase}"),
        }
    }
}

/// A thing without its determiner.
pub(crate) fn noun_phrase(thing: &Thing, number: GrammaticalNumber) -> String {
    let inflect =
        |noun: &str| if number == GrammaticalNumber::Many { plural(noun) } else { noun.to_owned() };
    let head = match &thing.what {
        Description::Text(pattern) if number == GrammaticalNumber::Many => {
            format!("occurrences of {pattern}")
        }
        Description::Text(Pattern::Number(quantity)) => format!("the number {quantity}"),
        Description::Text(pattern) => pattern.to_string(),
        Description::Selector(css) => format!("{} matching {}", inflect("element"), quote(css)),
        Description::Page(name) => format!("{} page", quote(name)),
        Description::It => "it".to_owned(),
        Description::Named(named) => {
            let saying = named.saying.as_ref().map(|text| format!(" showing {text}"));
            inflect(&name(named)) + &saying.unwrap_or_default()
        }
    };
    let head = match &thing.such_that {
        Some(condition) => format!("{head} (where {condition})"),
        None => head,
    };
    match thing.within.as_deref() {
        Some(owner @ Thing { what: Description::Text(_), .. }) => format!("{head} of {owner}"),
        Some(place) => format!("{head} in {place}"),
        None => head,
    }
}

fn name(named: &Named) -> String {
    let tone = named.tone.map(|tone| match tone {
        Tone::Error => "error",
        Tone::Warning => "warning",
        Tone::Success => "success",
    });
    let noun = named.kind.and_then(|kind| kind.nouns().first().copied());
    let words = [
        named.colour.map(|colour| colour.to_string()),
        named.name.as_ref().map(|name| if named.quoted { quote(name) } else { name.clone() }),
        tone.map(str::to_owned),
        noun.or(named.quoted.then_some("value")).map(str::to_owned),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

impl Display for Ordinal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nth(n) => f.write_str(&ordinal(*n)),
            Self::Last => f.write_str("last"),
        }
    }
}

impl Display for Pattern {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Literal(text) => return f.write_str(&quote(text)),
            Self::Gist(text) => return write!(f, "text about {}", quote(text)),
            Self::Verbatim(text) => return write!(f, "the characters {}", quote(text)),
            Self::Number(quantity) => return quantity.fmt(f),
            Self::Like(example) => return write!(f, "text like {}", quote(example)),
            Self::Garbage(None) => "garbage text",
            Self::Garbage(Some(Garbage::NaN)) => "NaN",
            Self::Garbage(Some(Garbage::Undefined)) => "undefined",
            Self::Garbage(Some(Garbage::Null)) => "null",
            Self::Garbage(Some(Garbage::Infinity)) => "Infinity",
            Self::Garbage(Some(Garbage::Object)) => "[object Object]",
            Self::Garbage(Some(Garbage::InvalidDate)) => "Invalid Date",
            Self::Garbage(Some(Garbage::Template)) => "an unfilled template",
            Self::Placeholder => "placeholder text",
            Self::Form(TextForm::Number) => "a number",
            Self::Form(TextForm::WholeNumber) => "a whole number",
            Self::Form(TextForm::TwoDecimals) => "a number with two decimals",
            Self::Form(TextForm::Price) => "a price",
            Self::Form(TextForm::Percentage) => "a percentage",
            Self::Form(TextForm::Date) => "a date",
            Self::Form(TextForm::Time) => "a time",
            Self::Form(TextForm::Email) => "an email address",
        })
    }
}

impl Display for Quantity {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.value < 0.0 { "-" } else { "" }, self.value.abs());
        let cents = format!("{size:.2}");
        match self.unit {
            None => write!(f, "{sign}{size}"),
            Some('%') => write!(f, "{sign}{size}%"),
            Some(unit) if cents.parse() == Ok(size) => write!(f, "{sign}{unit}{cents}"),
            Some(unit) => write!(f, "{sign}{unit}{size}"),
        }
    }
}

impl Display for Operand {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(quantity) => quantity.fmt(f),
            Self::Value(thing) => thing.fmt(f),
            Self::CountOf(thing) => {
                write!(f, "the number of {}", noun_phrase(thing, GrammaticalNumber::Many))
            }
            Self::Sum(things) => {
                let terms: Vec<String> = things.iter().map(Thing::to_string).collect();
                write!(f, "the sum of {}", terms.join(" plus "))
            }
            Self::Measure(value, unit) => write!(f, "{value} {}", quote(unit)),
            Self::Arithmetic(left, operator, right) => write!(f, "({left} {operator} {right})"),
            Self::Total(thing, each) => {
                write!(
                    f,
                    "({each} summed over every {})",
                    noun_phrase(thing, GrammaticalNumber::One)
                )
            }
            Self::Before(operand, step) => write!(f, "({operand} before {step})"),
            Self::LastSeen(operand) => write!(f, "({operand} as last seen)"),
        }
    }
}

impl Display for Operator {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Plus => "plus",
            Self::Minus => "minus",
            Self::Times => "times",
            Self::DividedBy => "divided by",
        })
    }
}
