//! Texts, numbers and operands.

use super::{FormulaParser, Parses, after, before, map, one_of, then};
use crate::inflect::ORDINALS;
use crate::number::{Quantity, is_currency};
use crate::print::predicate::comparison;
use crate::print::thing::GrammaticalNumber;
use crate::{
    COLOUR_WORDS, Colour, Comparison, Garbage, Operand, Operator, Ordinal, Pattern, Pick, TextForm,
};

const GARBAGE: [Garbage; 7] = [
    Garbage::NaN,
    Garbage::Undefined,
    Garbage::Null,
    Garbage::Infinity,
    Garbage::Object,
    Garbage::InvalidDate,
    Garbage::Template,
];

const FORMS: [TextForm; 8] = [
    TextForm::TwoDecimals,
    TextForm::Number,
    TextForm::WholeNumber,
    TextForm::Price,
    TextForm::Percentage,
    TextForm::Date,
    TextForm::Time,
    TextForm::Email,
];

const COMPARISONS: [Comparison; 6] = [
    Comparison::Less,
    Comparison::AtMost,
    Comparison::About,
    Comparison::AtLeast,
    Comparison::More,
    Comparison::Equal,
];

const OPERATORS: [Operator; 4] =
    [Operator::Plus, Operator::Minus, Operator::Times, Operator::DividedBy];

pub(super) fn quoted(text: &str) -> Option<(String, &str)> {
    let marks = [('"', '"'), ('`', '`'), ('«', '»')];
    let (inside, rest) =
        marks.iter().find_map(|(open, close)| text.strip_prefix(*open)?.split_once(*close))?;
    Some((inside.to_owned(), rest))
}

pub(super) fn whole<T: std::str::FromStr>(text: &str) -> Option<(T, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

pub(super) fn decimal(text: &str) -> Option<(f64, &str)> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let value: f64 = text[..text.len() - rest.len()].parse().ok()?;
    value.is_finite().then_some((value, rest))
}

pub(super) fn quantity(text: &str) -> Option<(Quantity, &str)> {
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let currency = text.chars().next().filter(|c| is_currency(*c));
    let (size, rest) = decimal(&text[currency.map_or(0, char::len_utf8)..])?;
    let (unit, rest) = rest.strip_prefix('%').map_or((currency, rest), |rest| (Some('%'), rest));
    Some((Quantity { value: sign * size, unit }, rest))
}

pub(super) fn seconds(text: &str) -> Option<(f64, &str)> {
    let (value, rest) = decimal(text).filter(|(value, _)| *value >= 0.0)?;
    let rest = rest.strip_prefix(" second")?;
    Some((value, rest.strip_prefix('s').unwrap_or(rest)))
}

pub(super) fn ordinal(text: &str) -> Option<(Ordinal, &str)> {
    let worded = (1..=ORDINALS.len()).map(Ordinal::Nth).chain([Ordinal::Last]);
    one_of(text, worded, Ordinal::to_string).pop().or_else(|| {
        let (n, rest) = whole(text).filter(|(n, _)| *n > 0)?;
        Some((Ordinal::Nth(n), rest.get(2..)?))
    })
}

pub(super) fn comparisons(text: &str) -> Parses<'_, Comparison> {
    one_of(text, COMPARISONS, |how| comparison(*how))
}

pub(super) fn colour(text: &str) -> Option<(Colour, &str)> {
    one_of(text, COLOUR_WORDS, |row| row.1[0]).pop().map(|(row, rest)| (row.0, rest)).or_else(
        || {
            let (digits, rest) = text.strip_prefix('#')?.split_at_checked(6)?;
            let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            Some((Colour::Exact([r, g, b]), rest))
        },
    )
}

pub(super) fn patterns(text: &str) -> Parses<'_, Pattern> {
    let garbage = GARBAGE.map(Some).into_iter().chain([None]).map(Pattern::Garbage);
    let named = garbage.chain(FORMS.map(Pattern::Form)).chain([Pattern::Placeholder]);
    [
        map(quoted(text), Pattern::Literal),
        map(after(text, "text like ", quoted), Pattern::Like),
        map(after(text, "text about ", quoted), Pattern::Gist),
        map(after(text, "the characters ", quoted), Pattern::Verbatim),
        map(quantity(text), Pattern::Number),
        one_of(text, named, Pattern::to_string),
    ]
    .concat()
}

impl FormulaParser {
    pub(super) fn operands<'a>(&self, text: &'a str) -> Parses<'a, Operand> {
        let measures = then(decimal(text), |value, rest| {
            map(after(rest, " ", quoted), |unit| Operand::Measure(value, unit))
        });
        let terms = |text| self.run(text, " plus ", &|text| self.things(text));
        [
            measures,
            map(quantity(text), Operand::Number),
            self.worked_out(text),
            map(after(text, "the sum of ", terms), Operand::Sum),
            map(self.things(text), Operand::Value),
        ]
        .concat()
    }

    /// The operands that are not a thing's own number, and can be a subject too.
    pub(super) fn worked_out<'a>(&self, text: &'a str) -> Parses<'a, Operand> {
        let counted = |text| self.noun_phrases(text, Pick::Any, GrammaticalNumber::Many);
        let mut reads = map(after(text, "the number of ", counted), Operand::CountOf);
        reads.extend(before(after(text, "(", |text| self.nested(|| self.bracketed(text))), ")"));
        reads
    }

    fn bracketed<'a>(&self, text: &'a str) -> Parses<'a, Operand> {
        then(before(self.binding(|| self.operands(text)), " "), |first, rest| {
            let first = || Box::new(first.clone());
            let operators = before(one_of(rest, OPERATORS, Operator::to_string), " ");
            let every = |text| self.noun_phrases(text, Pick::Every, GrammaticalNumber::One);
            [
                then(operators, |operator, rest| {
                    map(self.operands(rest), |right| {
                        Operand::Arithmetic(first(), operator, Box::new(right))
                    })
                }),
                map(after(rest, "summed over every ", every), |all| Operand::Total(all, first())),
                map(after(rest, "before ", super::claim::steps), |it| Operand::Before(first(), it)),
                before([(Operand::LastSeen(first()), rest)], "as last seen"),
            ]
            .concat()
        })
    }
}
