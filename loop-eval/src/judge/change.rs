//! Whether a value rises, falls or changes.

use super::amount::{amount, round};
use super::count;
use super::doubt::unseen;
use super::presence::absent;
use super::property::reads;
use super::reading::{ConditionReading, Truth};
use super::scope::Scope;
use super::value::numbers;
use crate::page::SearchPurpose;
use crate::text::word::{WordSet, words};
use crate::text::{excerpt, garbage};
use loop_formula::number::{self, Quantity};
use loop_formula::{Description, Operand, Pick, Thing, Trend};

static COSTS: WordSet = WordSet::new("expense spending spent outflow");

#[derive(Debug, Clone, PartialEq)]
struct WatchedValue {
    text: String,
    number: Option<f64>,
}

/// Follows one value through the frames.
#[derive(Debug)]
pub(super) struct ChangeWatch {
    trend: Trend,
    by: Option<Quantity>,
    stepwise: bool,
    /// What the value is compared with.
    base: Option<WatchedValue>,
    /// The value now, with the reading that says it has not changed.
    now: Option<(WatchedValue, ConditionReading)>,
    /// Whether the last reading given has gone out of date without the page changing.
    is_stale: bool,
}

impl ChangeWatch {
    pub(super) fn new(trend: Trend, by: Option<Quantity>, stepwise: bool) -> Self {
        Self { trend, by, stepwise, base: None, now: None, is_stale: false }
    }

    pub(super) fn rebase(&mut self) {
        if let Some((value, _)) = &self.now {
            self.base = Some(value.clone());
            self.is_stale = true;
        }
    }

    /// The reading for a frame in which the page did not change, if it differs from the last.
    pub(super) fn rest(&mut self) -> Option<ConditionReading> {
        let (_, unchanged) = self.now.as_ref().filter(|_| std::mem::take(&mut self.is_stale))?;
        Some(unchanged.clone())
    }

    pub(super) fn read_amount(&mut self, page: &Scope<'_>, operand: &Operand) -> ConditionReading {
        self.is_stale = false;
        match amount(page, operand).map(|it| round(it.value)) {
            Ok(value) => {
                let evidence = ConditionReading::new(false, "wrong_count", "");
                self.read(evidence, &operand.to_string(), &value.to_string(), Some(value))
            }
            Err(undecided) => ConditionReading { truth: Truth::Absent, ..*undecided },
        }
    }

    pub(super) fn read_thing(&mut self, page: &Scope<'_>, thing: &Thing) -> ConditionReading {
        self.is_stale = false;
        let name = thing.to_string();
        let is_plural = thing.pick != Pick::The
            && matches!(&thing.what, Description::Named(named) if named.kind.is_some());
        if is_plural && let Ok((count, _)) = count::of(page, thing, &page.containers(thing)) {
            return self.read(
                ConditionReading::new(false, "wrong_count", ""),
                &Operand::CountOf(Thing { pick: Pick::Any, ..thing.clone() }).to_string(),
                &count.to_string(),
                Some(count),
            );
        }
        let spots = page.find(
            thing,
            if self.trend == Trend::Any { SearchPurpose::Text } else { SearchPurpose::Number },
        );
        let Some(spot) = spots.first().filter(|spot| page.is_shown(spot.entry)) else {
            return page.absent(thing, SearchPurpose::Number);
        };
        let number_of = |text: &str| match &numbers(text, None)[..] {
            [only] => Some(only.value),
            _ => None,
        };
        let partial = page
            .partial_lists(&spot.scope)
            .next()
            .or_else(|| is_plural.then(|| unseen::list_of(page, thing))?);
        if let Some(list) = partial.filter(|_| self.trend != Trend::Any) {
            return unseen::undrawn(page, list);
        }
        let text = page.value(spot);
        let number = match text.contains('\n') && page.has_list(&spot.scope)
            || text.is_empty() && page.has_list(&spot.scope)
        {
            true => Some(page.items(&spot.scope).len() as f64),
            false => number_of(text),
        };
        let needs_number = self.trend != Trend::Any || self.by.is_some();
        if spots.iter().any(|other| {
            page.value(other) != text
                && (number.is_none() || number_of(page.value(other)) != number)
        }) {
            return page.ambiguous(thing, &spots);
        }
        if needs_number && number.is_none() {
            let has_no_value =
                !text.contains(char::is_numeric) && garbage::find(text, None).is_empty();
            let truth = if has_no_value { Truth::Absent } else { Truth::Unknown };
            return ConditionReading {
                said: format!("{name} was not one number (\"{}\")", excerpt(text, 60)),
                truth,
                ..absent(thing)
            };
        }
        self.read(reads(page, &name, spot, false).at(page, spot), &name, text, number)
    }

    /// Takes the next value. `evidence` is a reading that says where it is.
    pub(super) fn read(
        &mut self,
        evidence: ConditionReading,
        name: &str,
        text: &str,
        number: Option<f64>,
    ) -> ConditionReading {
        let value = WatchedValue { text: excerpt(text, 2000), number };
        let base = self.base.get_or_insert_with(|| value.clone()).clone();
        let (from, to) = (excerpt(&base.text, 60), excerpt(text, 60));
        let evidence = ConditionReading { instances: Vec::new(), ..evidence };
        let unchanged = ConditionReading {
            truth: Truth::False,
            said: format!("{name} stayed at \"{to}\""),
            ..evidence.clone()
        };
        self.now = Some((value.clone(), unchanged.clone()));
        if value == base {
            return unchanged;
        }
        let difference = base.number.zip(number).map(|(base, now)| now - base);
        // A cost that is shown with a minus grows as its number falls.
        let is_owed = base.number.zip(number).is_some_and(|(base, now)| base < 0.0 && now < 0.0)
            && COSTS.any(&words(name));
        let difference = difference.map(|it| if is_owed { -it } else { it });
        let is_by = |difference: f64| {
            self.by.as_ref().is_none_or(|by| match base.number {
                // A page rounds a share to the decimals that it shows.
                Some(from) if by.unit == Some('%') && !base.text.contains('%') => {
                    let decimals = number::find_all(text).first().map_or(0, |it| it.decimals);
                    let half_digit = 0.5 / 10_f64.powi(decimals.min(9) as i32);
                    round((difference.abs() - (from * by.value / 100.0).abs()).abs()) <= half_digit
                }
                _ => number::same(round(difference.abs()), by.value.abs()),
            })
        };
        let holds = match self.trend {
            Trend::Up => difference.is_some_and(|difference| difference > 0.0 && is_by(difference)),
            Trend::Down => {
                difference.is_some_and(|difference| difference < 0.0 && is_by(difference))
            }
            Trend::Any => self.by.is_none() || difference.is_some_and(is_by),
        };
        let verb = match difference {
            Some(difference) if difference > 0.0 => "increased",
            Some(difference) if difference < 0.0 => "decreased",
            _ => "changed",
        };
        if self.stepwise {
            self.base = Some(value);
            self.is_stale = true;
        }
        ConditionReading {
            truth: holds.into(),
            said: format!("{name} {verb} from \"{from}\" to \"{to}\""),
            ..evidence
        }
        .valued(to)
    }
}
