//! Values that are written in several words: dates, times and shares.

use loop_formula::Kind;

use super::{MarkSort, Marker, number_word};
use crate::ticket::cues::{DAYS, DEFINITE};
use crate::token::TokenClass;
use crate::words::{MONTHS, has};

impl Marker<'_> {
    /// Where a date or a time ends that begins here.
    pub(super) fn moment_end(&self, at: usize) -> Option<usize> {
        if self.tokens.get(at)?.class == TokenClass::Code && self.key(at).contains(':') {
            return Some(at + 1 + usize::from(has("am pm", self.key(at + 1))));
        }
        let past_comma = |at: usize| at + usize::from(self.key(at) == ",");
        let start = if has(DAYS, self.key(at)) { past_comma(at + 1) } else { at };
        // Under a heading "March", "March 3" is how many it has.
        let is_counted = self.glossary.names(self.key(start), &[Kind::Section]);
        let is_date = self.is_month(start) && self.is_numeral(start + 1) && !is_counted
            || self.is_numeral(start) && self.is_month(start + 1);
        let year = past_comma(start + 2);
        let has_year = self.key(year).len() == 4 && self.key(year).parse::<u16>().is_ok();
        is_date.then_some(if has_year { year + 1 } else { start + 2 })
    }

    fn is_numeral(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|it| {
            matches!(it.class, TokenClass::Number(_) | TokenClass::Ordinal(_))
                || it.text.starts_with('0')
        })
    }

    fn is_month(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|it| has(MONTHS, &it.key) && it.is_capitalised())
    }

    /// "2/9", "3 of the 10".
    pub(super) fn share(&self, at: usize) -> Option<(MarkSort, usize)> {
        let number = |at: usize| match &self.tokens.get(at)?.class {
            TokenClass::Number(it) => Some(it.to_string()),
            _ => number_word(self.key(at)).map(|it| it.to_string()),
        };
        let is_number = |it: &str| it.trim().parse::<f64>().is_ok();
        let (part, all, end) = match self.key(at).split_once('/') {
            Some((part, all)) if is_number(part) && is_number(all) => {
                (part.trim().to_owned(), all.trim().to_owned(), at + 1)
            }
            _ => {
                let of = at + 1 + usize::from(self.key(at + 1) == "out");
                let all = of + 1 + usize::from(has(DEFINITE, self.key(of + 1)));
                (number(at).filter(|_| self.key(of) == "of")?, number(all)?, all + 1)
            }
        };
        let mut ways = vec![format!("{part} of {all}"), format!("{part}/{all}")];
        ways.extend(self.glossary.knows("out of").then(|| format!("{part} out of {all}")));
        Some((MarkSort::Share(ways), end))
    }
}
