//! Whether some texts are in order, as the kind of value that they are.

use std::cmp::Ordering;

use loop_formula::Order;
use loop_formula::number::Quantity;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::figure::{figures, plain};
use super::moment::{self, DateOrder, TimeOrigin, TimeSpan};
use super::word::content_words;
use super::{garbage, measure};

const YEAR: f64 = 366.0 * 86_400.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sorting {
    InOrder,
    /// The text at the first place should have come after that at the second.
    Broken(usize, usize),
    /// It cannot be told, for this reason.
    Unsure(&'static str),
}

/// `is_amount` says that each text stands for its price, whatever words it has.
pub(crate) fn sorting(texts: &[&str], order: Option<Order>, is_amount: bool) -> Sorting {
    // A value that is missing may be put at either end.
    let is_blank = |text: &str| {
        text.is_empty()
            || garbage::placeholders(text).first().is_some_and(|it| it.len() == text.len())
    };
    let places: Vec<usize> = (0..texts.len()).filter(|at| !is_blank(texts[*at])).collect();
    let texts: Vec<&str> = places.iter().map(|at| texts[*at]).collect();
    if texts.is_empty() {
        return Sorting::Unsure("it has no values");
    }
    let sorting = (!is_amount)
        .then(|| by_time(&texts, order).or_else(|| by_measure(&texts, order)))
        .flatten()
        .or_else(|| by_amount(&texts, order, is_amount))
        .unwrap_or_else(|| by_text(&texts, order));
    match sorting {
        Sorting::Broken(earlier, later) => Sorting::Broken(places[earlier], places[later]),
        other => other,
    }
}

/// The order of those keys that could be read. With the others missing, it can only be broken.
fn judge<T>(
    keys: &[Option<T>],
    order: Option<Order>,
    compare: impl Fn(&T, &T) -> Ordering,
) -> Sorting {
    let known: Vec<(usize, &T)> =
        keys.iter().enumerate().filter_map(|(at, key)| Some((at, key.as_ref()?))).collect();
    let first = |wrong: Ordering| {
        let pair = known.windows(2).find(|pair| compare(pair[0].1, pair[1].1) == wrong)?;
        Some((pair[0].0, pair[1].0))
    };
    let broken = match order {
        Some(Order::Ascending) => first(Ordering::Greater),
        Some(Order::Descending) => first(Ordering::Less),
        None => first(Ordering::Greater).zip(first(Ordering::Less)).map(|(a, b)| a.max(b)),
    };
    match broken {
        Some((earlier, later)) => Sorting::Broken(earlier, later),
        None if known.len() < keys.len() => {
            Sorting::Unsure("not all of its values are of one kind")
        }
        None => Sorting::InOrder,
    }
}

/// What two ways to read the values agree on.
fn agreed(a: Sorting, b: Sorting, why: &'static str) -> Sorting {
    if std::mem::discriminant(&a) == std::mem::discriminant(&b) { a } else { Sorting::Unsure(why) }
}

fn known<T>(keys: &[Option<T>]) -> usize {
    keys.iter().flatten().count()
}

fn by_time(texts: &[&str], order: Option<Order>) -> Option<Sorting> {
    let read = |custom| texts.iter().map(|it| moment::moment(it, custom)).collect::<Vec<_>>();
    let (mut days, mut months) = (read(DateOrder::DayFirst), read(DateOrder::MonthFirst));
    if known(&days).max(known(&months)) * 2 <= texts.len() {
        return None;
    }
    // Beside 1:02:03, 59:30 is minutes and seconds.
    let is_short = |text: &&str| moment::clock(text).0.is_some_and(|it| it.is_short);
    if texts.iter().any(|it| it.matches(':').count() == 2) {
        for keys in [&mut days, &mut months] {
            let short = keys.iter_mut().zip(texts).filter(|(_, text)| is_short(text));
            for key in
                short.filter_map(|it| it.0.as_mut()).filter(|it| it.origin == TimeOrigin::Midnight)
            {
                (key.first, key.last) = (key.first / 60.0, key.last / 60.0);
            }
        }
    }
    let (by_day, by_month) = (by_moments(&days, order), by_moments(&months, order));
    Some(match known(&days).cmp(&known(&months)) {
        Ordering::Greater => by_day,
        Ordering::Less => by_month,
        Ordering::Equal => {
            agreed(by_day, by_month, "its dates may have the day or the month first")
        }
    })
}

fn by_moments(keys: &[Option<TimeSpan>], order: Option<Order>) -> Sorting {
    let compare = |a: &TimeSpan, b: &TimeSpan| match () {
        () if a.last < b.first => Ordering::Less,
        () if a.first > b.last => Ordering::Greater,
        () => Ordering::Equal,
    };
    let from = |origin: TimeOrigin| {
        let own: Vec<_> = keys.iter().map(|key| key.filter(|it| it.origin == origin)).collect();
        let sorting = judge(&own, order, compare);
        if origin != TimeOrigin::NewYear || !matches!(sorting, Sorting::Broken(..)) {
            return sorting;
        }
        let next_year = |it: TimeSpan| match it.first < YEAR / 2.0 {
            true => TimeSpan { first: it.first + YEAR, last: it.last + YEAR, ..it },
            false => it,
        };
        let turned: Vec<_> = own.iter().map(|key| key.map(next_year)).collect();
        let is_wintry =
            own.iter().flatten().all(|it| !(YEAR / 4.0..YEAR * 0.75).contains(&it.first));
        let other = if is_wintry { judge(&turned, order, compare) } else { sorting };
        agreed(sorting, other, "its dates have no year, and may run over a new year")
    };
    let all = [TimeOrigin::Calendar, TimeOrigin::NewYear, TimeOrigin::Now, TimeOrigin::Midnight]
        .map(from);
    let is_decided = |it: &Sorting| !matches!(it, Sorting::Unsure(_));
    all.into_iter().find(is_decided).unwrap_or(all[1])
}

fn by_measure(texts: &[&str], order: Option<Order>) -> Option<Sorting> {
    let is_measure = |text: &str| {
        text.trim_start_matches(['~', '-', '−']).starts_with(char::is_numeric)
            && text.ends_with(|c: char| c.is_alphabetic())
            && !text.ends_with('M')
    };
    measure::base_units().find_map(|unit| {
        let read = |text: &&str| measure::measure(text, unit).filter(|_| is_measure(text));
        let keys: Vec<Option<f64>> = texts.iter().map(read).collect();
        (known(&keys) == keys.len()).then(|| judge(&keys, order, f64::total_cmp))
    })
}

/// The readings of a text's only number, or of its only price.
fn amount(text: &str) -> Option<Vec<Quantity>> {
    if text.eq_ignore_ascii_case("free") {
        return Some(vec![Quantity { value: 0.0, unit: None }]);
    }
    let mut all = figures(text);
    if all.iter().any(|it| !it.is_aside) {
        all.retain(|it| !it.is_aside);
    }
    if let [a, b] = &all[..]
        && matches!(text.get(a.span.end..b.span.start).map(str::trim), Some("/" | "of" | "out of"))
    {
        all.truncate(1);
    }
    if all.len() > 1 {
        all.retain(|it| it.readings[0].unit.is_some());
    }
    all.pop().filter(|_| all.is_empty()).map(|it| it.readings)
}

fn by_amount(texts: &[&str], order: Option<Order>, is_amount: bool) -> Option<Sorting> {
    let is_numeric = |text: &&str| {
        let is_priced = || figures(text).first().is_some_and(|it| it.readings[0].unit.is_some());
        let words = content_words(text).len();
        is_amount
            || words <= 1
            || !text.starts_with(char::is_alphabetic)
            || (words <= 4 && is_priced())
    };
    let amounts: Vec<_> = texts.iter().map(|it| amount(it).filter(|_| is_numeric(it))).collect();
    if known(&amounts) * 2 <= texts.len() && !is_amount {
        return None;
    }
    let mut units = amounts.iter().flatten().filter_map(|it| it[0].unit);
    if units.next().is_some_and(|first| units.any(|it| it != first)) {
        return Some(Sorting::Unsure("its values are in several units"));
    }
    let by = |pick: fn(&[Quantity]) -> Option<&Quantity>| {
        // Adding zero makes -0 equal to 0.
        let keys: Vec<_> = amounts.iter().map(|it| Some(pick(it.as_ref()?)?.value + 0.0)).collect();
        judge(&keys, order, f64::total_cmp)
    };
    Some(agreed(by(<[_]>::first), by(<[_]>::last), "its numbers can be read in several ways"))
}

fn by_text(texts: &[&str], order: Option<Order>) -> Sorting {
    let fold =
        |text: &&str| plain(text).to_lowercase().nfd().filter(|c| !is_combining_mark(*c)).collect();
    let folded: Vec<String> = texts.iter().map(fold).collect();
    let is_version =
        |text: &String| text.trim_start_matches('v').split('.').all(|it| it.parse::<u32>().is_ok());
    // Padded, the numbers in a text are in the order of their values.
    let padded = |text: &String| {
        let chars: Vec<char> = text.chars().collect();
        let runs = chars.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        let pad = |run: &[char]| match (run[0].is_ascii_digit(), String::from_iter(run)) {
            (true, digits) => format!("{digits:0>24}"),
            (false, other) => other,
        };
        Some(runs.map(pad).collect::<String>())
    };
    let by_number = judge(&folded.iter().map(padded).collect::<Vec<_>>(), order, String::cmp);
    if folded.iter().all(is_version) {
        return by_number;
    }
    if folded
        .iter()
        .all(|it| it.starts_with(char::is_numeric) && it.len() <= 24 && it.contains(['/', ':']))
    {
        return Sorting::Unsure("its values could not be read");
    }
    let by_letter = judge(&folded.into_iter().map(Some).collect::<Vec<_>>(), order, String::cmp);
    agreed(by_letter, by_number, "it is sorted by text or by number, but not by both")
}
