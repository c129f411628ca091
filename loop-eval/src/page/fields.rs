//! The fields of one item.

use std::ops::Range;

use loop_formula::{Pattern, TextForm, number};

use super::fit::Query;
use super::{Page, SearchPurpose, Spot};
use crate::text::word::{Word, WordSet, content_words};

/// Names of the field that tells an item from the others, which is seldom labelled.
static TITLES: WordSet = WordSet::new("name title");
/// Names of values that their form shows, with no label.
pub(super) const FORMS: &[(&str, TextForm)] = &[
    ("price", TextForm::Price),
    ("amount", TextForm::Price),
    ("date", TextForm::Date),
    ("time", TextForm::Time),
    ("timer", TextForm::Time),
    ("clock", TextForm::Time),
    ("percentage", TextForm::Percentage),
    ("email", TextForm::Email),
];

impl Page<'_> {
    /// The value that an item has under a name: a cell, or what a label in it labels.
    pub(crate) fn field(&self, item: &Spot, name: &str) -> Option<Spot> {
        let query = Query::new(name, false);
        let found = match self.is_row(item.entry) {
            true => self.cells_called(item.entry, &query),
            false => self.values_called(&query, &item.scope, SearchPurpose::Text),
        };
        let is_part = |it: &Spot| {
            it.sure
                && it.value.len() < item.value.len()
                && (self.is_row(item.entry) || self.lines_in(&it.value).len() <= 2)
        };
        let is_labelled = |it: &Spot| !content_words(self.value(it)).ends_with(&query.words);
        let found = super::pick(loop_formula::Pick::The, found);
        <[Spot; 1]>::try_from(found).ok().map(|[it]| it).filter(is_part).filter(is_labelled)
    }

    /// A field that needs no label: an item's title, or its one price.
    pub(crate) fn evident_field(&self, item: &Spot, name: &str) -> Option<Spot> {
        let head = content_words(name).pop()?;
        if TITLES.has(&head) {
            return self.title_of(item.entry).map(|it| self.line_spot(it));
        }
        let (_, form) = FORMS.iter().find(|(word, _)| Word::new(word) == head)?;
        let [only] = <[Spot; 1]>::try_from(self.values_of_form(*form, &item.scope)).ok()?;
        // The form of a date ends before its year.
        if *form == TextForm::Date {
            self.text_spot(self.line_at(only.value.start))
        } else {
            Some(only)
        }
    }

    /// The texts of a form, without those that are struck out.
    pub(super) fn values_of_form(&self, form: TextForm, scope: &Range<usize>) -> Vec<Spot> {
        let mut found = self.find_text(&Pattern::Form(form), scope);
        found.retain(|it| {
            !self.upwards(it.entry).take(2).any(|up| self.element(up).is_some_and(|up| up.struck))
        });
        let has_currency = |it: &Spot| self.text[it.value.clone()].contains(number::is_currency);
        if form == TextForm::Price && found.iter().any(has_currency) {
            found.retain(has_currency);
        }
        found
    }

    /// The label that a text stands under in its item, if it has one.
    pub(crate) fn label_of(&self, text: &Spot) -> Option<&str> {
        let cells = self.row_at(text.entry).map(|it| self.headed_cells(it)).unwrap_or_default();
        if let Some((header, _)) = cells.iter().find(|(_, cell)| self.holds(*cell, text.entry)) {
            return Some(self.text_of(*header)).filter(|it| !it.is_empty());
        }
        let line = self.line_at(text.value.start);
        let own = self.text[line.start..text.value.start].trim_end().strip_suffix(':');
        own.or_else(|| {
            let above = self
                .lines_in(&(0..line.start))
                .last()
                .filter(|_| line.start == text.value.start)?;
            let is_label =
                matches!(self.tag(above.entry), "dt" | "label") || self.read(above).ends_with(':');
            is_label.then(|| self.read(above))
        })
    }

    /// The words that a figure shares a group with, where they are no title: "Brightness" for "75%".
    pub(crate) fn partner_of(&self, figure: &Spot, item: &Spot) -> Option<&str> {
        let group = self.upwards(figure.entry).take(4).find(|it| self.lines_of(*it).len() > 1)?;
        let [label, value] = self.lines_of(group) else { return None };
        let is_label = self.words_of(label).len() <= 2
            && !self.is_figure(label)
            && !self.is_box(label.entry)
            && self.title_of(item.entry).is_none_or(|it| it.bytes != label.bytes);
        (is_label && value.bytes == figure.value).then(|| self.read(label))
    }

    /// What was typed into the fields of a scope, which is no part of its text.
    pub(crate) fn typed_in(&self, scope: &Range<usize>) -> impl Iterator<Item = &str> {
        let fields = scope.clone().filter_map(|index| self.element(index));
        fields.filter(|it| it.typed && it.checked.is_none()).filter_map(|it| it.value.as_deref())
    }
}
