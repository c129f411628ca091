//! The page's lines of text, and what each is on its own: a heading, a value, a control's name.

use std::cell::OnceCell;
use std::ops::Range;

use super::{Page, Spot};
use crate::text::garbage;
use crate::text::token::{Passage, TextToken};
use crate::text::word::{Word, words};

pub(super) struct TextLine {
    pub(super) bytes: Range<usize>,
    /// The smallest entry that holds it.
    pub(super) entry: usize,
    words: OnceCell<Vec<Word>>,
}

/// Whether a token can be a value: a number, or the garbage that stands in for one.
pub(super) fn is_value(line: Passage<'_>, token: &TextToken) -> bool {
    token.quantity().is_some()
        || (token.is_word() && !garbage::find(line.of(token), None).is_empty())
}

impl Page<'_> {
    fn line_table(&self) -> &[TextLine] {
        self.lines.get_or_init(|| {
            let line = |bytes: Range<usize>| {
                Some(TextLine { entry: self.holder(&bytes)?, bytes, words: OnceCell::new() })
            };
            self.passage().lines().filter_map(|it| line(it.span())).collect()
        })
    }

    /// Each line of text, with where it is.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Spot> {
        self.line_table().iter().map(|line| self.line_spot(line))
    }

    pub(super) fn line_spot(&self, line: &TextLine) -> Spot {
        Spot { value: line.bytes.clone(), ..self.element_spot(line.entry) }
    }

    /// The lines that have a part in these bytes.
    pub(super) fn lines_in(&self, bytes: &Range<usize>) -> &[TextLine] {
        let all = self.line_table();
        let start = all.partition_point(|line| line.bytes.end <= bytes.start);
        let end = all.partition_point(|line| line.bytes.start < bytes.end);
        &all[start..if bytes.is_empty() { start } else { end.max(start) }]
    }

    /// An entry's lines.
    pub(super) fn lines_of(&self, index: usize) -> &[TextLine] {
        self.lines_in(&self.entries[index].text)
    }

    pub(super) fn read(&self, line: &TextLine) -> &str {
        &self.text[line.bytes.clone()]
    }

    pub(super) fn words_of<'l>(&self, line: &'l TextLine) -> &'l [Word] {
        line.words.get_or_init(|| words(self.read(line)))
    }

    /// Whether some text is a value and little else: "$5", "3 lives", "2 / 9 done".
    pub(super) fn is_bare_value(&self, bytes: &Range<usize>) -> bool {
        let passage = self.passage().within(bytes).trimmed();
        let words = passage.tokens.iter().filter(|it| it.is_word() && !is_value(passage, it));
        passage.tokens.len() <= 6
            && words.count() <= 2
            && passage.tokens.first().is_some_and(|token| is_value(passage, token))
    }

    /// Whether a line is a number, with at most a short unit.
    pub(super) fn is_figure(&self, line: &TextLine) -> bool {
        let passage = self.passage().within(&line.bytes);
        let is_long = |it: &TextToken| it.is_word() && !is_value(passage, it) && it.span.len() > 3;
        self.is_bare_value(&line.bytes) && !passage.tokens.iter().any(is_long)
    }

    /// Whether a spot shows a number, or garbage or a placeholder where one would be.
    pub(crate) fn shows_value(&self, spot: &Spot) -> bool {
        let value = self.value(spot);
        value.contains(char::is_numeric)
            || !garbage::find(value, None).is_empty()
            || !garbage::placeholders(value).is_empty()
    }

    /// The heading that an entry is, or is the text of.
    pub(super) fn heading_at(&self, index: usize) -> Option<usize> {
        self.upwards(index).take(3).find(|above| self.is_heading(*above))
    }

    /// The headings that can be seen.
    pub(super) fn headings(&self) -> &[usize] {
        self.headings.get_or_init(|| {
            self.all().filter(|it| self.is_heading(*it) && !self.text_of(*it).is_empty()).collect()
        })
    }

    /// The size of a line's first letters.
    pub(super) fn size_of(&self, line: &TextLine) -> f32 {
        let first = self.runs_in(&line.bytes).first().copied().unwrap_or(line.entry);
        self.upwards(first).find_map(|it| self.element(it)).map_or(0.0, |it| it.font_size)
    }
}
