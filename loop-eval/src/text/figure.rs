//! What the numbers in a text amount to: in any script, with their signs, scales and currencies.

use std::ops::Range;

use loop_formula::number::{self, FoundNumber, Quantity};
use unicode_general_category::{GeneralCategory, get_general_category};

use super::token::is_invisible;
use super::word::{Word, WordSet, words};

/// Each currency's sign, with its codes and names. `¤` stands for those that have no sign.
const CURRENCIES: &[(char, &str)] = &[
    ('$', "USD CAD AUD NZD SGD HKD MXN dollar dollars"),
    ('€', "EUR euro euros"),
    ('£', "GBP"),
    ('¥', "JPY CNY RMB yen 円 元"),
    ('₹', "INR Rs rupees"),
    ('₩', "KRW 원"),
    ('₽', "RUB руб"),
    ('₺', "TRY"),
    ('₪', "ILS"),
    ('¤', "CHF SEK NOK DKK PLN CZK HUF RON BRL ZAR AED SAR EGP IDR MYR BTC ETH kr zł Kč"),
];

/// Where a suffix is a scale, and not a unit or a part of a name.
#[derive(Clone, Copy)]
enum Scales {
    Always,
    /// Unless it is a part of a name, as in "10K run".
    Counts,
    /// "5m" is minutes or metres, and "3B" a seat.
    Money,
}

const SCALES: &[(f64, Scales, &str)] = &[
    (1e3, Scales::Counts, "k K"),
    (1e6, Scales::Counts, "M"),
    (1e6, Scales::Money, "m MM"),
    (1e9, Scales::Money, "b B"),
    (1e12, Scales::Money, "T"),
    (1e3, Scales::Always, "thousand 千"),
    (1e4, Scales::Always, "万 萬"),
    (1e5, Scales::Always, "lakh"),
    (1e6, Scales::Always, "million Million mn Mio"),
    (1e7, Scales::Always, "crore"),
    (1e8, Scales::Always, "億 亿"),
    (1e9, Scales::Always, "billion Billion bn"),
    (1e12, Scales::Always, "trillion Trillion"),
];

/// Labels of amounts that can be negative, after which a dash or a bracket may be a sign.
static SIGNED: WordSet = WordSet::new(
    "balance total subtotal net profit loss income change amount variance discount refund credit \
     adjustment difference remaining",
);

/// Labels made of these alone are an account's, where brackets are a sign.
static ACCOUNTS: WordSet =
    WordSet::new("account current opening closing balance net profit income variance");

/// Marks that other scripts write in numbers.
const MARKS: &[(char, char)] = &[
    ('٫', '.'),
    ('٬', ','),
    ('٪', '%'),
    ('％', '%'),
    ('．', '.'),
    ('－', '-'),
    ('＄', '$'),
    ('￥', '¥'),
];

/// A number in a text.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct WrittenNumber {
    /// Its bytes, with its scale.
    pub(crate) span: Range<usize>,
    /// What it may amount to, the likeliest first. There is at least one.
    pub(crate) readings: Vec<Quantity>,
    /// Whether it is a remark in brackets.
    pub(crate) is_aside: bool,
}

/// The ASCII digit for a digit of any script. Unicode keeps each script's in a run from 0 to 9.
fn ascii_digit(c: char) -> Option<char> {
    let is_digit = |c: char| get_general_category(c) == GeneralCategory::DecimalNumber;
    let run = (0..=u32::from(c)).rev().map_while(char::from_u32).take_while(|c| is_digit(*c));
    char::from_digit(u32::try_from(run.count().checked_sub(1)? % 10).ok()?, 10)
}

fn plain_char(c: char) -> Option<char> {
    if c.is_ascii() {
        return Some(c);
    }
    let mark = || MARKS.iter().find(|row| row.0 == c).map(|row| row.1);
    (!is_invisible(c)).then(|| ascii_digit(c).or_else(mark).unwrap_or(c))
}

/// A text with ASCII digits, and without what is invisible.
pub(crate) fn plain(text: &str) -> String {
    text.chars().filter_map(plain_char).collect()
}

/// The numbers of a text as they are written, in any script.
pub(crate) fn written(text: &str) -> Vec<FoundNumber> {
    if text.chars().all(|c| plain_char(c) == Some(c)) {
        return number::find_all(text);
    }
    let (mut copy, mut origins) = (String::new(), Vec::new());
    for (at, c) in text.char_indices() {
        copy.extend(plain_char(c));
        origins.resize(copy.len(), at..at + c.len_utf8());
    }
    let restore = |found: FoundNumber| FoundNumber {
        span: origins[found.span.start].start..origins[found.span.end - 1].end,
        ..found
    };
    number::find_all(&copy).into_iter().map(restore).collect()
}

/// The sign of the currency that a code or a name stands for.
pub(crate) fn currency(word: &str) -> Option<char> {
    CURRENCIES.iter().find(|row| row.1.split(' ').any(|it| it == word)).map(|row| row.0)
}

fn is_gap(c: char) -> bool {
    (c.is_whitespace() && c != '\n') || is_invisible(c)
}

/// The letters at the start of a text, and what follows them.
fn first_word(text: &str) -> (&str, &str) {
    let stands_alone = text.chars().next().filter(|c| super::token::stands_alone(*c));
    let end = || text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len());
    text.split_at(stands_alone.map_or_else(end, char::len_utf8))
}

/// The numbers of a text, as its reader takes them.
pub(crate) fn figures(text: &str) -> Vec<WrittenNumber> {
    let (mut all, mut from, mut depth) = (Vec::<WrittenNumber>::new(), 0, 0_usize);
    for found in written(text) {
        let between = &text[from..found.span.start];
        depth = between.chars().fold(depth, |depth, c| match c {
            '(' => depth + 1,
            ')' => depth.saturating_sub(1),
            '\n' => 0,
            _ => depth,
        });
        let before = between.rsplit('\n').next().unwrap_or(between);
        let is_first = all.is_empty() || before.len() < between.len();
        from = found.span.end;
        all.push(figure(text, &found, before, is_first, depth > 0));
    }
    all
}

/// `before` is what lies between the number and the last on its line, or that line's start.
fn figure(
    text: &str,
    found: &FoundNumber,
    before: &str,
    is_first: bool,
    in_brackets: bool,
) -> WrittenNumber {
    let Quantity { value, mut unit } = found.quantity;
    let is_in_name = unit.is_none() && before.ends_with(|c: char| c.is_ascii_alphabetic());
    let mut before = before.trim_end_matches(is_gap);
    let stem = before.trim_end_matches(char::is_alphabetic);
    if let Some(sign) = currency(&before[stem.len()..]).filter(|_| is_first && unit.is_none()) {
        (unit, before) = (Some(sign), stem.trim_end_matches(is_gap));
    }
    // Spreadsheets put the currency outside the bracket.
    let outside = before.strip_suffix('(').map(|it| it.trim_end_matches(is_gap));
    let outer = outside.and_then(|it| it.chars().last()).filter(|c| number::is_currency(*c));
    let mut after = &text[found.span.end..];
    let mut scales = vec![1.0];
    if !is_in_name && let Some((factors, rest)) = scale(after, unit, found.decimals) {
        (scales, after) = (factors, rest);
    }
    let end = text.len() - after.len();
    let (word, rest) = first_word(after.trim_start_matches(is_gap));
    if let Some(sign) = currency(word) {
        (unit, after) = (unit.or(Some(sign)), rest);
    }
    let unit = unit.or(outer);
    let setting = NumberContext { before, after, is_first, unit, decimals: found.decimals };
    let signs = if value < 0.0 { POSITIVE } else { setting.signs() };
    let amounts = signs.iter().flat_map(|sign| scales.iter().map(move |scale| (sign, scale)));
    let amount = |(sign, scale): (&f64, &f64)| Quantity {
        // A product of binary fractions would make 1.1k a little more than 1,100.
        value: sign * if *scale > 1.0 { (value * scale * 1e3).round() / 1e3 } else { value },
        unit,
    };
    WrittenNumber {
        span: found.span.start..end,
        readings: amounts.map(amount).collect(),
        is_aside: in_brackets && signs != NEGATIVE,
    }
}

/// The factors that a suffix may stand for, and what follows it.
fn scale(after: &str, unit: Option<char>, decimals: usize) -> Option<(Vec<f64>, &str)> {
    let (suffix, rest) = first_word(after.trim_start_matches(is_gap));
    let (factor, when, _) = SCALES.iter().find(|row| row.2.split(' ').any(|it| it == suffix))?;
    if unit == Some('%') || rest.starts_with(|c: char| c.is_numeric() || c == '-') {
        return None;
    }
    let (is_money, is_spaced) = (unit.is_some(), after.starts_with(' '));
    let noun = first_word(rest.trim_start_matches(is_gap)).0;
    let may_name =
        decimals == 0 && !noun.is_empty() && !noun.ends_with('s') && currency(noun).is_none();
    let factors = match when {
        Scales::Always => vec![*factor],
        Scales::Counts | Scales::Money if is_money && !is_spaced => vec![*factor],
        Scales::Counts if is_spaced || may_name => vec![*factor, 1.0],
        Scales::Counts => vec![*factor],
        Scales::Money if suffix == "B" && decimals > 0 && !is_spaced => vec![*factor],
        Scales::Money => return None,
    };
    Some((factors, rest))
}

const POSITIVE: &[f64] = &[1.0];
const NEGATIVE: &[f64] = &[-1.0];
const EITHER: &[f64] = &[1.0, -1.0];

/// What stands around a number that has no minus of its own.
struct NumberContext<'a> {
    before: &'a str,
    after: &'a str,
    is_first: bool,
    unit: Option<char>,
    decimals: usize,
}

impl NumberContext<'_> {
    fn signs(&self) -> &'static [f64] {
        let ends = |rest: &str| {
            let rest = rest.trim_start_matches(|c| is_gap(c) || number::is_currency(c));
            rest.is_empty() || rest.starts_with('\n')
        };
        let is_amount = self.decimals == 2 || self.unit.is_some_and(|it| it != '%');
        let after = self.after.trim_start_matches(is_gap);
        if self.after.strip_prefix(['-', '−']).is_some_and(ends) {
            return if is_amount { NEGATIVE } else { EITHER };
        }
        let (label, is_plainly_amount) = match self.before.chars().last() {
            Some('(') if after.starts_with(')') => (self.before.trim_end_matches('('), is_amount),
            Some(dash @ ('-' | '–' | '−')) if self.unit.is_some() || ends(after) => {
                (self.before.trim_end_matches(dash), true)
            }
            _ => return POSITIVE,
        };
        let label = label.trim_end_matches(|c| is_gap(c) || number::is_currency(c));
        let is_signed = || words(label).last().is_some_and(|word: &Word| SIGNED.has(word));
        let stands_apart = (label.is_empty() && self.is_first) || label.ends_with([':', '=']);
        let is_account =
            || self.before.ends_with('(') && words(label).iter().all(|it| ACCOUNTS.has(it));
        match () {
            () if is_plainly_amount && is_signed() && is_account() => NEGATIVE,
            () if stands_apart && (is_plainly_amount || is_signed()) => NEGATIVE,
            () if stands_apart && (self.decimals > 0 || self.unit.is_some()) => EITHER,
            () if self.before.ends_with('−') && self.is_first => NEGATIVE,
            () if is_plainly_amount && is_signed() => EITHER,
            () => POSITIVE,
        }
    }
}
