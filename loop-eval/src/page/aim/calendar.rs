//! Dates as people write them, and the days of a calendar.

use jiff::ToSpan;
use jiff::civil::Date;

use super::phrase::{self, Head};
use super::search::Search;
use crate::page::Page;
use crate::page::lines::TextLine;
use crate::scene::NodeId;
use crate::text::moment::{self, DateOrder, MONTHS};
use crate::text::quoting::Term;

const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const NEAR_DAYS: [(&str, i64); 6] = [
    ("day after tomorrow", 2),
    ("tomorrow", 1),
    ("yesterday", -1),
    ("today", 0),
    ("current day", 0),
    ("current date", 0),
];
/// How many lines before a month's first day its caption may be.
const CAPTION: usize = 40;

/// The date on a page, and how it writes dates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[allow(missing_docs)]
pub struct Today {
    pub year: i16,
    pub month: i8,
    pub day: i8,
    /// Whether `01/02/2026` is in February.
    pub day_first: bool,
}

/// What to do in a calendar.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CalendarMove {
    /// Click the day.
    Day(NodeId),
    /// Click what turns the month. So many turns are left.
    Month(NodeId, u32),
}

impl Today {
    /// For a step that has no use for it.
    pub const ANY: Self = Self { year: 2000, month: 1, day: 1, day_first: false };

    pub(super) fn date(self, text: &str) -> Option<Date> {
        let (today, text) =
            (Date::new(self.year, self.month, self.day).ok()?, moment::clock(text).1);
        let words: Vec<&str> = text.split([' ', ',']).filter(|it| !it.is_empty()).collect();
        let custom = if self.day_first { DateOrder::DayFirst } else { DateOrder::MonthFirst };
        let written = words.iter().find_map(|it| moment::in_digits(it, custom));
        if let Some((year, month, day)) = written.or_else(|| moment::in_words(&words)) {
            return Date::new(year.unwrap_or(self.year), month, day).ok();
        }
        let day = words
            .iter()
            .find_map(|it| it.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse().ok());
        let weekday = WEEKDAYS.iter().position(|it| words.contains(it)).map(|it| it as i64);
        let days = match (NEAR_DAYS.iter().find(|it| text.contains(it.0)), day, weekday) {
            (_, Some(count), _) if text.contains("days") => {
                i64::from(count) * if text.contains("ago") { -1 } else { 1 }
            }
            (Some((_, days)), ..) => *days,
            (_, Some(day), _) if text.ends_with("month") => {
                let months = i64::from(text.contains("next")) - i64::from(text.contains("last"));
                let month = today.first_of_month().checked_add(months.months()).ok()?;
                return Date::new(month.year(), month.month(), day).ok();
            }
            (_, None, Some(weekday)) if words.len() == 2 && words[0] == "next" => {
                (weekday - i64::from(today.weekday().to_monday_zero_offset()) + 6) % 7 + 1
            }
            _ => return None,
        };
        today.checked_add(days.days()).ok()
    }

    /// A date or a time as an input of this `type` takes it, if the text is one.
    pub fn for_input(self, text: &str, sort: &str) -> Option<String> {
        let time = || {
            let clock =
                moment::clock(text).0.map(|it| it.seconds as u32).filter(|it| *it < 86_400)?;
            let seconds =
                if clock % 60 == 0 { String::new() } else { format!(":{:02}", clock % 60) };
            Some(format!("{:02}:{:02}{seconds}", clock / 3600, clock / 60 % 60))
        };
        match sort {
            "date" => Some(self.date(text)?.to_string()),
            "month" => Some(self.date(text)?.strftime("%Y-%m").to_string()),
            "time" => time(),
            "datetime-local" => Some(format!("{}T{}", self.date(text)?, time()?)),
            _ => None,
        }
    }
}

impl Page<'_> {
    /// The days of each month that is shown, without those of its neighbours that fill its weeks.
    fn months(&self) -> Vec<Vec<&TextLine>> {
        let mut months: Vec<Vec<&TextLine>> = Vec::new();
        for line in self.lines_in(&(0..self.text.len())) {
            match (self.read(line).parse::<usize>(), months.last_mut()) {
                (Ok(day), Some(month)) if day == month.len() + 1 => month.push(line),
                (Ok(1), _) => months.push(vec![line]),
                _ => {}
            }
        }
        months.retain(|it| (28..=31).contains(&it.len()));
        // A picker that has opened lies after the page, and over any calendar on it.
        super::search::keep_best(&mut months, |it| {
            self.upwards(it[0].entry).any(|it| self.floats(it))
        });
        months
    }

    /// The first day of the month that a calendar's caption names, and where that is.
    fn caption(&self, days: &[&TextLine]) -> Option<(Date, usize)> {
        let before = self.lines_in(&(0..days[0].bytes.start));
        let near = &before[before.len().saturating_sub(CAPTION)..];
        (0..near.len()).rev().find_map(|at| {
            // The month and the year may each be a control of its own.
            let text: Vec<_> =
                near[at..].iter().take(2).map(|it| self.read(it).to_lowercase()).collect();
            let text = text.join(" ");
            let mut words = text.split(|c: char| !c.is_alphanumeric()).take(3);
            let is_named =
                |name: &&str| words.clone().any(|it| it.len() >= 3 && name.starts_with(it));
            let month = MONTHS.iter().position(is_named)? as i8 + 1;
            let year = words.find(|it| it.len() == 4 && it.parse::<i16>().is_ok())?.parse().ok()?;
            Some((Date::new(year, month, 1).ok()?, near[at].entry))
        })
    }

    pub(super) fn turn_to(&self, date: Date) -> Option<CalendarMove> {
        let months = self.months();
        let shown: Vec<_> = months.iter().filter_map(|it| Some((self.caption(it)?, it))).collect();
        if let Some((_, days)) = shown.iter().find(|it| it.0.0 == date.first_of_month()) {
            return Some(CalendarMove::Day(self.node(days.get(date.day() as usize - 1)?.entry).id));
        }
        let ((first, caption), days) = shown.first()?;
        let count = |it: Date| i32::from(it.year()) * 12 + i32::from(it.month());
        let ahead = count(date) - count(*first);
        let names = if ahead > 0 { ["next month", "next"] } else { ["previous month", "prev"] };
        let handles = self.handles();
        let turner = names.iter().find_map(|name| {
            let said = super::handles::ComparableWords::new(name);
            let is_it = |it: &&super::handles::Handle| {
                let has = |word: &str| it.names.iter().any(|it| it.saying.text.contains(word));
                it.is_operable()
                    && !has("year")
                    && it.names.iter().any(|it| said.grade(&it.saying).is_some())
            };
            let calendar = self.meeting(*caption, days[0].entry);
            handles.iter().filter(is_it).max_by_key(|it| self.meeting(calendar, it.entry))
        })?;
        Some(CalendarMove::Month(self.node(turner.entry).id, ahead.unsigned_abs()))
    }
}

impl Search<'_> {
    /// The day of an open calendar that a phrase names: "the 15th", "today".
    pub(super) fn day(&self, terms: &[Term]) -> Option<usize> {
        let head = Head::readings(phrase::cuts(terms).last()?.0)[0];
        let is_filler = |it: &&Term| it.is_any("day date cell button number");
        let words: Vec<Term> = head.whole.iter().filter(|it| !is_filler(it)).cloned().collect();
        let text = phrase::text(head.whole).to_lowercase();
        let number = match &words[..] {
            [only] => {
                only.text.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse::<usize>().ok()
            }
            _ => None,
        };
        let date =
            self.aim.today.date(&text).filter(|_| text != "today" || !head.whole[0].is_name());
        if number.is_none() && date.is_none() || head.whole.len() > 4 {
            return None;
        }
        match (number, date.and_then(|it| self.page.turn_to(it))) {
            (Some(number), _) => {
                Some(self.page.months().first()?.get(number.checked_sub(1)?)?.entry)
            }
            (_, Some(CalendarMove::Day(day))) => self.page.entry_of(day),
            _ => None,
        }
    }
}
