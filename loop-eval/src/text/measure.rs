//! Numbers whose unit is a word, and dates.

use jiff::civil::Date;
use loop_formula::number;

use super::word::Word;

/// Each dimension's units, with their sizes and spellings.
const UNITS: &[&[(f64, &str)]] = &[
    &[
        (0.001, "ms msec millisecond"),
        (1.0, "s sec second"),
        (60.0, "m min minute"),
        (3600.0, "h hr hrs hour"),
        (86_400.0, "d day"),
        (604_800.0, "wk week"),
    ],
    &[(0.001, "mg"), (1.0, "g gram"), (1000.0, "kg kilo kilogram")],
    &[(1.0, "oz ounce"), (16.0, "lb lbs pound")],
    &[(0.001, "mm"), (0.01, "cm"), (1.0, "m metre meter"), (1000.0, "km kilometre kilometer")],
    &[(1.0, "b byte"), (1e3, "kb"), (1e6, "mb"), (1e9, "gb"), (1e12, "tb")],
    &[(0.001, "ml"), (1.0, "l litre liter")],
];

const DATE_FORMATS: &[&str] =
    &["%Y-%m-%d", "%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%d.%m.%Y"];

/// How much a text shows of a unit: `1 h 35 min` is 95 minutes. Nothing if it is in another.
pub(crate) fn measure(text: &str, unit: &str) -> Option<f64> {
    let size = |dimension: &[(f64, &str)], word: &str| {
        let spelt =
            |row: &&(f64, &str)| row.1.split(' ').any(|it| Word::new(it) == Word::new(word));
        dimension.iter().find(spelt).map(|(size, _)| *size)
    };
    let factor = |word: &str| {
        let converted = || UNITS.iter().find_map(|it| Some(size(it, word)? / size(it, unit)?));
        (Word::new(word) == Word::new(unit)).then_some(1.0).or_else(converted)
    };
    let found = number::find_all(text);
    let word_after = |found: &number::Found| {
        let rest = text[found.span.end..].trim_start();
        &rest[..rest.find(|c: char| !c.is_alphabetic() && c != '°').unwrap_or(rest.len())]
    };
    if let [only] = &found[..]
        && word_after(only).is_empty()
    {
        return Some(only.quantity.value);
    }
    let parts = found.iter().map(|it| Some((factor(word_after(it))?, it.quantity.value)));
    let parts: Vec<(f64, f64)> = parts.collect::<Option<_>>()?;
    let is_one_amount = !parts.is_empty() && parts.is_sorted_by(|a, b| a.0 > b.0);
    is_one_amount.then(|| parts.iter().map(|(factor, value)| factor * value).sum())
}

/// The first date in a text, where its order of day and month is certain.
pub(crate) fn date(text: &str) -> Option<Date> {
    let words: Vec<&str> = text.split([' ', ',', '\n']).filter(|it| !it.is_empty()).collect();
    let read = |run: &[&str]| {
        DATE_FORMATS.iter().find_map(|format| Date::strptime(format, run.join(" ")).ok())
    };
    let is_full = |date: &Date| date.year() >= 1000;
    words.windows(3).chain(words.windows(1)).filter_map(read).find(is_full)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_of_one_dimension_are_converted() {
        assert_eq!(measure("1 h 35 min", "minutes"), Some(95.0));
        assert_eq!(measure("2 kg", "g"), Some(2000.0));
        assert_eq!(measure("25", "minutes"), Some(25.0));
        assert_eq!(measure("3 km", "minutes"), None);
        assert_eq!(measure("20 min to 40 min", "minutes"), None);
    }

    #[test]
    fn dates_are_read_where_they_are_certain() {
        for text in ["Due Mar 5, 2026", "5 March 2026", "2026-03-05", "05.03.2026"] {
            assert_eq!(date(text), Some(jiff::civil::date(2026, 3, 5)), "{text}");
        }
        assert_eq!(date("03/05/2026"), None);
    }
}
