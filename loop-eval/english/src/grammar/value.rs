//! Numbers, durations, colours and descriptions of text.

use super::{Parser, Reads, Table, map};
use crate::token::TokenClass;
use crate::words::{MONTHS, NEGATIONS, NUMBER_WORDS, TENS, has, is_plain_word};
use loop_formula::number::Quantity;
use loop_formula::{COLOUR_WORDS, Colour};
use loop_formula::{Comparison, Garbage, Operand, Ordinal, Pattern, TextForm};

const COMPARISONS: Table<Comparison> = &[
    (Comparison::Less, "<|less/fewer/lower/smaller/shorter/cheaper than/then|below|under|beneath"),
    (
        Comparison::AtMost,
        "<=|at most|up to|no more/greater/higher/longer/larger/bigger than|max|a? maximum of?|\
         less/lower/smaller than or equal to|at/= or below|capped at",
    ),
    (Comparison::Equal, "=|exactly|precisely|only|just|exactly? equal/identical to|the same as"),
    (Comparison::About, "about|around|roughly|approximately|approx|close to|nearly|almost"),
    (
        Comparison::AtLeast,
        ">=|at least|no less/fewer/lower/shorter/smaller than|min|a? minimum of?|\
         greater/more/higher than or equal to|at or above",
    ),
    (
        Comparison::More,
        ">|more/greater/higher/larger/bigger/longer than/then|above|over|past|beyond",
    ),
];

pub(super) const BOUNDS_AFTER: Table<Comparison> = &[
    (Comparison::AtLeast, "or more/higher/greater/above/longer/better/over|plus|minimum|at least"),
    (Comparison::AtMost, "or less/fewer/lower/below/shorter/under|max|maximum|at most|tops"),
    (Comparison::About, "or so"),
];

const UNIT_WORDS: Table<char> = &[
    ('$', "dollar/dollars/usd/bucks"),
    ('€', "euro/euros/eur"),
    ('£', "pound/pounds/gbp"),
    ('%', "percent|per cent"),
];

const TIME_UNITS: Table<f64> = &[
    (1.0, "s/sec/secs/second/seconds"),
    (0.001, "ms/msec/millis/millisecond/milliseconds"),
    (60.0, "min/mins/minute/minutes"),
];

const AMOUNTS_OF_TIME: Table<f64> = &[
    (0.25, "a? quarter of? a?"),
    (0.1, "a/one tenth of a"),
    (0.5, "half a/of? a?|a half"),
    (1.0, "a|a/one full/whole/single"),
    (1.5, "one and a half"),
    (2.0, "a couple of?"),
];

const fn garbage(kind: Garbage) -> Pattern {
    Pattern::Garbage(Some(kind))
}

const NAMED_TEXTS: Table<Pattern> = &[
    (garbage(Garbage::NaN), "a/an? nan/nans/$nan/€nan/£nan/nan%/nan€ value/values/text?"),
    (garbage(Garbage::Undefined), "an? undefined/$undefined value/values/text?"),
    (garbage(Garbage::Null), "a? null/nulls/$null value/values/text?"),
    (garbage(Garbage::Infinity), "infinity/infinite/$infinity/-infinity value/values?"),
    (garbage(Garbage::Object), "object object|[object]"),
    (garbage(Garbage::InvalidDate), "an? invalid date/dates"),
    (
        garbage(Garbage::Template),
        "a/an? unfilled/unrendered/unresolved/raw/unreplaced/leftover template/templates \
         tag/tags/variable/variables/placeholder/placeholders/syntax/strings?|\
         template tags/variables/syntax/placeholders",
    ),
    (
        Pattern::Garbage(None),
        "a? garbage/junk/gibberish/garbled text/value/values/output?|broken/bogus values/numbers",
    ),
    (
        Pattern::Placeholder,
        "a? placeholder/placeholders/dummy/filler text/value/values/content/copy/dashes?|\
         lorem ipsum text?",
    ),
];

const FORMS: Table<TextForm> = &[
    (TextForm::Number, "number|numeric|numerical|numeric/numerical value|decimal"),
    (TextForm::WholeNumber, "whole number|integer|int"),
    (
        TextForm::Price,
        "price|currency/dollar/money/monetary/euro amount/value/figure/price|currency|\
         amount of money|amount",
    ),
    (TextForm::TwoDecimals, "number/price/amount with/to 2/two decimal/decimals place/places?"),
    (TextForm::Percentage, "percentage|percent"),
    (TextForm::Date, "date"),
    (TextForm::Time, "time|timestamp"),
    (TextForm::Email, "email/e-mail address?"),
];

/// Words that add nothing to a form: a price that is not "real" is not a price.
pub(super) const GENUINE: &str = "real|valid|proper|actual|finite|plain|normal|well-formed|\
    genuine|sensible|legitimate|properly/correctly/well? formatted";

pub(super) const LIKE: &str = ",? something/formatted/shaped? like|,? such as|\
    ,? for example/instance|,? eg|,? in the format/form/shape of?|,? of the form|\
    ,? formatted as|,? similar to|,? as in|,? say";

/// The exact spellings of garbage, which mean the same in quotes.
const QUOTED_GARBAGE: &[(&str, Garbage)] = &[
    ("NaN", Garbage::NaN),
    ("undefined", Garbage::Undefined),
    ("null", Garbage::Null),
    ("Infinity", Garbage::Infinity),
    ("[object Object]", Garbage::Object),
    ("Invalid Date", Garbage::InvalidDate),
];

/// Words that end a text without quotes, as they go on with the sentence.
const ENDS_TEXT: &str = "above below and or but then when whenever while after afterwards before \
    until once if within during throughout is are was were should must will appears appear \
    shows disappears stays remains always eventually finally initially ever anywhere again \
    still only first at as because so does has gets comes";

/// Verbs that a text follows.
pub(super) const CITING: &str = "say~|read~|show~|display~|see~|to";

/// Words that a text without quotes can hold only before a capitalised word, or `you` or `your`.
const JOINS_TEXT: &str = "in on to for from with by inside under the a an";

impl Parser<'_> {
    pub(super) fn quantity(&self, at: usize) -> Option<(Quantity, usize)> {
        let signed = self.eat(at, "minus|negative");
        let at = signed.unwrap_or(at);
        let prefixed = self.row(at, UNIT_WORDS);
        let at = prefixed.map_or(at, |(_, end)| end);
        let (mut quantity, end) = match &self.token(at)?.class {
            TokenClass::Number(quantity) => (quantity.clone(), at + 1),
            _ => self
                .number_in_words(at)
                .map(|(value, end)| (Quantity { value, unit: None }, end))?,
        };
        let suffixed = self.row(end, UNIT_WORDS);
        quantity.unit = quantity.unit.or(prefixed.or(suffixed).map(|(unit, _)| unit));
        if signed.is_some() {
            quantity.value = -quantity.value;
        }
        Some((quantity, suffixed.map_or(end, |(_, end)| end)))
    }

    fn number_in_words(&self, at: usize) -> Option<(f64, usize)> {
        let small = |word: &str| NUMBER_WORDS.split_whitespace().position(|w| w == word);
        let tens = |word: &str| Some(TENS.split_whitespace().position(|w| w == word)? * 10 + 20);
        let key = self.key(at);
        if !(has(NUMBER_WORDS, key) || has(TENS, key) || key == "a" || key.contains("ty-")) {
            return None;
        }
        let (value, end) = match (key.split_once('-'), tens(key), small(self.key(at + 1))) {
            (Some((ten, unit)), ..) => (tens(ten)? + small(unit)?, at + 1),
            (_, Some(ten), Some(unit)) => (ten + unit, at + 2),
            (_, Some(ten), _) => (ten, at + 1),
            _ if key == "a" && has("hundred thousand", self.key(at + 1)) => (1, at + 1),
            _ => (small(key)?, at + 1),
        };
        let scale = self.row(end, &[(100, "hundred"), (1000, "thousand")]);
        let (scale, end) = scale.unwrap_or((1, end));
        Some(((value * scale) as f64, end))
    }

    /// A whole number that is not negative.
    pub(super) fn whole(&self, at: usize) -> Option<(usize, usize)> {
        let (Quantity { value, unit }, end) = self.quantity(at)?;
        let whole = unit.is_none() && value.fract() == 0.0 && (0.0..1e9).contains(&value);
        whole.then_some((value as usize, end))
    }

    pub(super) fn ordinal(&self, at: usize) -> Option<(Ordinal, usize)> {
        let at = self.skip(at, "very");
        match self.token(at)?.class {
            TokenClass::Ordinal(n) => Some((Ordinal::Nth(n), at + 1)),
            _ => self.eat(at, "last").map(|end| (Ordinal::Last, end)),
        }
    }

    /// A length of time, in seconds.
    pub(super) fn duration(&self, at: usize) -> Option<(f64, usize)> {
        let number = self.quantity(at).filter(|(q, _)| q.unit.is_none() && q.value >= 0.0);
        let amounts = self.rows(at, AMOUNTS_OF_TIME).into_iter().chain(map(number, |q| q.value));
        amounts.into_iter().find_map(|(amount, end)| {
            let (unit, end) = self.row(end, TIME_UNITS)?;
            let half = self.eat(end, "and a half");
            let amount = amount + if half.is_some() { 0.5 } else { 0.0 };
            Some(((amount * unit * 1e6).round() / 1e6, half.unwrap_or(end)))
        })
    }

    /// Something with the comparison before or after it: "at least 3", "3 or more", "3".
    pub(super) fn compared<T: Clone>(
        &self,
        at: usize,
        rule: impl Fn(usize) -> Reads<T>,
    ) -> Reads<(Comparison, T)> {
        let mut reads = Vec::new();
        for (how, next) in self.rows(at, COMPARISONS) {
            reads.extend(map(rule(self.skip(next, "about|around|roughly")), |value| (how, value)));
        }
        for (value, end) in rule(at) {
            reads.extend(map(self.row(end, BOUNDS_AFTER), |how| (how, value.clone())));
            reads.push(((Comparison::Equal, value), end));
        }
        reads
    }

    pub(super) fn compared_duration(&self, at: usize) -> Reads<(Comparison, f64)> {
        self.compared(at, |at| self.duration(at).into_iter().collect())
    }

    /// A number, with its unit if that is a word or is written on to it: "6.8 lbs", "85°F".
    pub(super) fn amount_of(&self, at: usize) -> Reads<Operand> {
        let degrees = self.token(at).and_then(|token| {
            let (value, scale) = token.text.split_at(token.text.find('°')?);
            Some(((value.parse().ok()?, scale.to_owned()), at + 1))
        });
        let measure =
            map(self.measure_of(at).or(degrees), |(value, unit)| Operand::Measure(value, unit));
        [measure, map(self.quantity(at), Operand::Number)].concat()
    }

    pub(super) fn colour(&self, at: usize) -> Option<(Colour, usize)> {
        let named = |at| {
            let row = COLOUR_WORDS.iter().find(|(_, words)| words.contains(&self.key(at)));
            row.map(|(colour, _)| (*colour, at + 1))
        };
        let shade = self.eat(
            at,
            "dark|light|bright|pale|deep|solid|pure|plain|sky|navy|flat|\
            uniform|vivid|steady|constant",
        );
        shade.and_then(named).or_else(|| named(at)).or_else(|| {
            let digits = self.key(at).strip_prefix('#').filter(|digits| digits.len() == 6)?;
            let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            Some((Colour::Exact([r, g, b]), at + 1))
        })
    }

    pub(super) fn quoted(&self, at: usize) -> Option<(String, usize)> {
        let token = self.token(at).filter(|token| token.is_quoted() && !token.text.is_empty())?;
        Some((token.text.clone(), at + 1))
    }

    /// Quoted text, or a path, address or code, which needs no quotes.
    pub(super) fn verbatim(&self, at: usize) -> Option<(String, usize)> {
        self.quoted(at).or_else(|| {
            let token = self.token(at).filter(|token| token.class == TokenClass::Code)?;
            let plain = !token.text.contains(['"', '“', '”', '`', '«', '»'])
                && !token.text.starts_with(['\'', '‘'])
                && (token.text.contains(char::is_alphanumeric) || has("-- --- /", &token.text));
            plain.then(|| (token.text.clone(), at + 1))
        })
    }

    /// A text that cannot be taken for a thing: quoted, garbage, a placeholder or an example.
    pub(super) fn patterns(&self, at: usize) -> Reads<Pattern> {
        self.memos.patterns.at(at, || self.read_patterns(at))
    }

    fn read_patterns(&self, at: usize) -> Reads<Pattern> {
        let mut reads = Vec::new();
        for (pattern, end) in self.rows(at, NAMED_TEXTS) {
            reads.extend(self.examples_end(end).map(|end| (pattern.clone(), end)));
            reads.push((pattern, end));
        }
        if reads.is_empty() {
            reads.extend(self.written_values(at));
            // A number that keeps its zeros is no amount.
            let is_padded = |text: &String| {
                text.len() > 1
                    && text.starts_with('0')
                    && text.bytes().all(|it| it.is_ascii_digit())
            };
            let texts = [self.labels(at), Vec::from_iter(self.verbatim(at))].concat();
            reads.extend(map(texts, |text| {
                if is_padded(&text) { Pattern::Verbatim(text) } else { literal(text) }
            }));
            reads.dedup();
        }
        let form = self.form(at).map(|(_, end)| end);
        let carrier = self.eat(at, "a/an? text/value/something/anything/amount/code/id/string");
        for from in form.into_iter().chain(carrier).chain([at]) {
            if let Some((example, end)) = self.eat(from, LIKE).and_then(|at| self.example(at)) {
                // An example between commas: "a price, such as $5, is shown".
                let aside = self
                    .eat(end, ", is/are/should/must/appears/shows")
                    .filter(|_| self.key(from) == ",");
                reads.push((Pattern::Like(example), aside.map_or(end, |_| end + 1)));
            }
        }
        reads
    }

    /// The end of "like NaN or undefined", which only illustrates the word before it.
    fn examples_end(&self, at: usize) -> Option<usize> {
        let one = |at| {
            let quoted = self.verbatim(at).filter(|(text, _)| {
                let placeholder = has("-- — - tbd todo n/a ... …", &text.to_lowercase());
                placeholder || matches!(literal(text.clone()), Pattern::Garbage(_))
            });
            let named = self.row(at, NAMED_TEXTS).map(|(_, end)| end);
            named.or(quoted.map(|(_, end)| end)).or_else(|| self.eat(at, "tbd|todo|etc"))
        };
        let mut end = one(self.eat(at, LIKE)?)?;
        while let Some(next) = self.eat(end, ",|,? or/and").and_then(one) {
            end = next;
        }
        Some(end)
    }

    pub(super) fn example(&self, at: usize) -> Option<(String, usize)> {
        let at = self.skip(at, ",|:");
        // A date in words: "12 Mar 2025", "March 3, 2025".
        let part = |at: &usize| {
            self.token(*at).is_some_and(|token| {
                matches!(token.class, TokenClass::Number(_)) || has(MONTHS, &token.key)
            })
        };
        let end = (at..).find(|at| !(part(at) || self.key(*at) == "," && part(&(at + 1))))?;
        if end > at + 1 && (at..end).any(|at| has(MONTHS, self.key(at))) {
            return Some((self.typed(at, end), end));
        }
        // "SCORE: 12".
        if let Some(end) =
            self.capitals(at).and_then(|at| self.quantity(self.eat(at, ":")?)).map(|(_, end)| end)
        {
            return Some((self.typed(at, end), end));
        }
        let number = matches!(self.token(at)?.class, TokenClass::Number(_));
        self.verbatim(at).or_else(|| number.then(|| (self.typed(at, at + 1), at + 1)))
    }

    /// "A valid price".
    pub(super) fn form(&self, at: usize) -> Option<(TextForm, usize)> {
        let at = self.skip(self.skip(at, "a|an|some"), GENUINE);
        self.row(self.skip(at, GENUINE), FORMS)
    }

    /// Words that are taken as a text although they have no quotes, the shortest first.
    pub(super) fn unquoted(&self, at: usize) -> Reads<Pattern> {
        let mut reads = Vec::new();
        for end in at + 1..=self.tokens.len().min(at + 8) {
            let (token, next) = (&self.tokens[end - 1], self.token(end));
            let key = token.key.as_str();
            let joins = has(JOINS_TEXT, key);
            let goes_on = next.is_some_and(|n| n.is_capitalised() || has("you your cart", &n.key));
            let particle = end > at + 1
                && has("signed logged sign log", self.key(end - 2))
                && has("in on", key);
            let goes_on = goes_on
                || (has("to for with from by", key) && next.is_some_and(|n| is_plain_word(&n.key)));
            // The comma of "Welcome back, Ada".
            let addresses = key == ","
                && end + 1 == self.tokens.len()
                && goes_on
                && has("welcome hello hi thanks thank good", self.key(at));
            if addresses {
                continue;
            }
            // After "says", a capital opens a text that may be a sentence: `says Name is required`.
            let cited =
                self.tokens[at].is_capitalised() && self.follows(at, CITING) && !self.is_shouted;
            if cited
                && end == at + 1
                && (has("no not nothing", key) && token.text != token.text.to_uppercase()
                    || has("on in", key))
            {
                reads.extend((!has(NEGATIONS, key)).then(|| (literal(self.typed(at, end)), end)));
                continue;
            }
            if cited
                && end > at + 1
                && has("is are was has not", key)
                && self.eat(end, "not? visible/shown/displayed/present/gone").is_none()
                && (key != "not" || self.follows(end - 1, "is|are|was") || self.key(end) == "found")
            {
                continue;
            }
            let goes_on_as_prose = !self.follows(at, "say~|read~")
                && end > at + 1
                && !token.is_capitalised()
                && (has("can could now 's by", key) && !cited
                    || has(NUMBER_WORDS, key)
                    || !cited && self.is_finite(end - 1));
            let foreign =
                token.is_quoted() || token.class == TokenClass::Punctuation || goes_on_as_prose;
            if foreign
                || has(NEGATIONS, key)
                || has(ENDS_TEXT, key)
                    && !(token.is_capitalised() && end > at + 1 && !self.is_shouted)
                || token.text == "+"
                || (joins && !goes_on && !particle)
            {
                break;
            }
            if (!joins || particle) && self.key(end) != "now" {
                reads.push((literal(self.typed(at, end)), end));
            }
        }
        reads
    }
}

/// A text as a pattern, which is garbage if it is spelt as garbage is.
pub(crate) fn literal(text: String) -> Pattern {
    let exact = QUOTED_GARBAGE.iter().find(|(spelling, _)| *spelling == text);
    match exact {
        Some((_, kind)) => garbage(*kind),
        None if text.eq_ignore_ascii_case("[object object]") => garbage(Garbage::Object),
        None if text.starts_with("{{") && text.ends_with("}}") => garbage(Garbage::Template),
        None => Pattern::Literal(text),
    }
}
