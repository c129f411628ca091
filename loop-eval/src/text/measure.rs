//! Numbers whose unit is a word.

use super::figure::{WrittenNumber, figures};
use super::moment;
use super::word::Word;

/// Each dimension's units, with their sizes and spellings.
const UNITS: &[&[(f64, &str)]] = &[
    &[
        (0.001, "ms msec millisecond"),
        (1.0, "s sec second"),
        (60.0, "m min minute"),
        (3600.0, "h hr hrs hour"),
        (86_400.0, "d day"),
        (604_800.0, "w wk week"),
        (2_629_800.0, "mo month"),
        (31_557_600.0, "y yr year"),
    ],
    &[(0.001, "mg"), (1.0, "g gram"), (1000.0, "kg kilo kilogram")],
    &[(1.0, "oz ounce"), (16.0, "lb lbs pound")],
    &[(0.001, "mm"), (0.01, "cm"), (1.0, "m metre meter"), (1000.0, "km kilometre kilometer")],
    &[
        (1.0, "b byte"),
        (1e3, "kb"),
        (1e6, "mb"),
        (1e9, "gb"),
        (1e12, "tb"),
        (1024.0, "kib"),
        (1_048_576.0, "mib"),
        (1_073_741_824.0, "gib"),
    ],
    &[(0.001, "ml"), (1.0, "l litre liter")],
];

/// A unit of each dimension.
pub(crate) fn base_units() -> impl Iterator<Item = &'static str> {
    UNITS.iter().filter_map(|dimension| dimension.first()?.1.split(' ').next())
}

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
    if let (Some(clock), rest) = moment::clock(text) {
        // Someone who speaks of hours takes 1:30 for an hour and a half.
        let is_minutes = clock.is_short && factor("h").is_none_or(|it| it > 1.0);
        let seconds = clock.seconds / if is_minutes { 60.0 } else { 1.0 };
        return Some(seconds * factor("s")?).filter(|_| !rest.contains(char::is_numeric));
    }
    let found = figures(text);
    let word_after = |found: &WrittenNumber| {
        let rest = text[found.span.end..].trim_start();
        &rest[..rest.find(|c: char| !c.is_alphabetic() && c != '°').unwrap_or(rest.len())]
    };
    let part = |it: &WrittenNumber| {
        // In "under 5k" or "under 5M", the scale is the unit that is asked for.
        let own = text[it.span.clone()]
            .strip_suffix(|c: char| unit.eq_ignore_ascii_case(c.encode_utf8(&mut [0; 4])));
        if let Some(written) = own.and_then(loop_formula::number::parse) {
            return Some((1.0, written.value));
        }
        let is_bare = found.len() == 1 && word_after(it).is_empty();
        let [only] = &it.readings[..] else { return None };
        Some((if is_bare { 1.0 } else { factor(word_after(it))? }, only.value))
    };
    let parts = found.iter().map(part);
    let parts: Vec<(f64, f64)> = parts.collect::<Option<_>>()?;
    let is_one_amount = !parts.is_empty() && parts.is_sorted_by(|a, b| a.0 > b.0);
    is_one_amount.then(|| parts.iter().map(|(factor, value)| factor * value).sum())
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
}
