//! Dates and times of day, as far as is needed to put them in order.

use jiff::civil::Date;

use super::figure::plain;
use super::measure::measure;

const DAY: f64 = 86_400.0;
/// The year of a date that has none. It has a 29 February.
const ANY_YEAR: i16 = 2000;

pub(crate) const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// Days by how far they are from today.
const DAYS: &[(f64, &str)] = &[(-1.0, "yesterday"), (0.0, "today"), (1.0, "tomorrow")];
/// Wordings of a distance in time, with a plain one for each.
const DISTANCES: &[(&str, &str)] = &[
    ("just now", "0 s ago"),
    ("moments ago", "0 s ago"),
    ("a few ", "3 "),
    ("less than a ", "0.5 "),
    ("last ", "ago 1 "),
    ("next ", "in 1 "),
    ("an ", "1 "),
    ("a ", "1 "),
];

/// Which of `01/02/2026` is the day.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// What a moment is counted from. Only those with one origin can be compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TimeOrigin {
    Calendar,
    NewYear,
    Now,
    Midnight,
}

/// A stretch of time, in seconds: a day is all of its moments.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct TimeSpan {
    pub(crate) origin: TimeOrigin,
    pub(crate) first: f64,
    pub(crate) last: f64,
}

/// A time or a duration with colons.
pub(crate) struct ClockTime {
    /// Its value if it is `h:mm`, which is 60 times that of `m:ss`.
    pub(crate) seconds: f64,
    /// Whether it may be `m:ss`.
    pub(crate) is_short: bool,
}

/// The first clock reading in a text, and the text without it, in lower case.
pub(crate) fn clock(text: &str) -> (Option<ClockTime>, String) {
    let text = plain(text).to_lowercase().replace("a.m.", "am").replace("p.m.", "pm");
    let is_part = |c: char| c.is_ascii_digit() || c == ':';
    let starts = text.char_indices().filter(|(at, c)| {
        c.is_ascii_digit() && !text[..*at].ends_with(|c: char| c.is_ascii_digit())
    });
    let read = |start: usize| {
        let rest = &text[start..];
        let (run, after) = rest.split_at(rest.find(|c| !is_part(c)).unwrap_or(rest.len()));
        let half = ["am", "pm"].into_iter().find_map(|half| {
            let rest = after.trim_start().strip_prefix(half)?;
            (!rest.starts_with(char::is_alphabetic)).then_some((half, rest))
        });
        let parts: Vec<&str> = run.split(':').collect();
        let sixtieth = |at: usize| match parts.get(at) {
            Some(part) => part.parse::<u8>().ok().filter(|it| *it < 60 && part.len() == 2),
            None => Some(0),
        };
        let (hours, minutes, seconds) = (parts[0].parse::<u16>().ok()?, sixtieth(1)?, sixtieth(2)?);
        let hours = match half {
            Some((half, _)) if hours <= 12 => hours % 12 + if half == "pm" { 12 } else { 0 },
            _ if matches!(parts.len(), 2 | 3) => hours,
            _ => return None,
        };
        let seconds = f64::from(hours) * 3600.0 + f64::from(minutes) * 60.0 + f64::from(seconds);
        let clock = ClockTime { seconds, is_short: half.is_none() && parts.len() == 2 };
        Some((Some(clock), format!("{} {}", &text[..start], half.map_or(after, |it| it.1))))
    };
    starts.take(16).find_map(|(at, _)| read(at)).unwrap_or_else(|| (None, text.clone()))
}

/// The moment that a short text gives.
pub(crate) fn moment(text: &str, custom: DateOrder) -> Option<TimeSpan> {
    if text.len() > 80 || text.lines().count() > 2 {
        return None;
    }
    let (clock, rest) = clock(text);
    let words: Vec<&str> = rest
        .split(|c: char| c.is_whitespace() || ",()".contains(c))
        .filter(|it| !it.is_empty())
        .collect();
    let named = DAYS.iter().find(|row| words.contains(&row.1)).filter(|_| words.len() <= 3);
    // Today ends now, so that what was some hours ago is not before it.
    let named = named.map(|(days, _)| (TimeOrigin::Now, (days - 1.0) * DAY + 1.0));
    let (origin, start) = match date(&words, custom).or(named) {
        Some(day) => day,
        None if clock.is_some() => {
            let is_alone = words.len() <= 1 && !rest.contains(char::is_numeric);
            is_alone.then_some((TimeOrigin::Midnight, 0.0))?
        }
        None => return distance(&words.join(" ")),
    };
    let (first, last) = clock.map_or((0.0, DAY - 1.0), |it| (it.seconds, it.seconds));
    Some(TimeSpan { origin, first: start + first, last: start + last })
}

/// `2 days ago`, `in an hour`.
fn distance(text: &str) -> Option<TimeSpan> {
    let text = DISTANCES.iter().fold(format!(" {text}"), |text, (from, to)| {
        text.replace(&format!(" {from}"), &format!(" {to}"))
    });
    let words: Vec<&str> = text.split(' ').collect();
    let sign = [(-1.0, "ago"), (1.0, "in")].into_iter().find(|row| words.contains(&row.1))?.0;
    let seconds = sign * measure(&text, "s").filter(|_| text.ends_with(char::is_alphabetic))?;
    Some(TimeSpan { origin: TimeOrigin::Now, first: seconds, last: seconds })
}

/// The start of the first date among some words.
fn date(words: &[&str], custom: DateOrder) -> Option<(TimeOrigin, f64)> {
    let (year, month, day) =
        words.iter().find_map(|it| in_digits(it, custom)).or_else(|| in_words(words))?;
    let date = Date::new(year.unwrap_or(ANY_YEAR), month, day).ok()?;
    let seconds = date.duration_since(Date::new(ANY_YEAR, 1, 1).ok()?).as_secs_f64();
    Some((if year.is_some() { TimeOrigin::Calendar } else { TimeOrigin::NewYear }, seconds))
}

pub(crate) fn in_digits(word: &str, custom: DateOrder) -> Option<(Option<i16>, i8, i8)> {
    let parts: Vec<&str> =
        word.trim_end_matches(['t', '日']).split(['/', '-', '.', '年', '月']).collect();
    let (year, first, second) = match parts[..] {
        [year, month, day] if year.len() == 4 => {
            return Some((Some(year.parse().ok()?), month.parse().ok()?, day.parse().ok()?));
        }
        [first, second, year] if year.len() == 4 => (year.parse().ok()?, first, second),
        // With points, that would as well be a version.
        [first, second, year] if year.len() == 2 && !word.contains('.') => {
            (2000 + year.parse::<i16>().ok()?, first, second)
        }
        _ => return None,
    };
    let (first, second) = (first.parse().ok()?, second.parse().ok()?);
    let is_day_first = custom == DateOrder::DayFirst || word.contains('.');
    Some(if is_day_first { (Some(year), second, first) } else { (Some(year), first, second) })
}

pub(crate) fn in_words(words: &[&str]) -> Option<(Option<i16>, i8, i8)> {
    let words = words.iter().flat_map(|it| it.split(['-', '/'])).map(|it| it.trim_end_matches('.'));
    let words: Vec<&str> = words.filter(|it| *it != "of").collect();
    (0..words.len()).find_map(|at| {
        let is_named = |name: &&str| words[at].len() >= 3 && name.starts_with(words[at]);
        let month = i8::try_from(MONTHS.iter().position(is_named)? + 1).ok()?;
        let day = |at: usize| {
            let word = *words.get(at)?;
            let digits = ["st", "nd", "rd", "th"].iter().find_map(|it| word.strip_suffix(it));
            digits.unwrap_or(word).parse::<i8>().ok()
        };
        let year = |at: usize| words.get(at).filter(|it| it.len() == 4)?.parse::<i16>().ok();
        let short_year = || day(at + 1).map(|it| 2000 + i16::from(it));
        match (at.checked_sub(1).and_then(day), day(at + 1)) {
            (Some(day), _) => Some((year(at + 1).or_else(short_year), month, day)),
            (None, Some(day)) => Some((year(at + 2), month, day)),
            (None, None) => Some((Some(year(at + 1)?), month, 1)),
        }
    })
}

/// Whether a text is a date or a time and little else, as a calendar's caption is.
pub(crate) fn is_moment(text: &str) -> bool {
    let is_part = |word: &str| {
        let word = word.to_lowercase();
        !word.starts_with(char::is_alphabetic)
            || MONTHS.iter().any(|month| month.starts_with(word.trim_end_matches([',', '.'])))
    };
    text.len() <= 30
        && (text.split_whitespace().all(is_part) || text.ends_with(" ago") || text == "just now")
        && [DateOrder::DayFirst, DateOrder::MonthFirst].iter().any(|it| moment(text, *it).is_some())
}
