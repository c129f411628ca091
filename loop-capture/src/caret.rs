//! Shows a place in a user's own text: its line, and carets under it.

use std::fmt;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Of a line that is wider than twice this, so many columns are shown on each side of the place.
const CONTEXT: usize = 50;

/// A line as it is shown, in three parts. It displays as two indented lines, with the carets.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MarkedLine {
    /// What stands before the place.
    pub before: String,
    /// The words at fault, which are never cut. With none, the place is a point.
    pub marked: String,
    /// What stands after them.
    pub after: String,
}

impl MarkedLine {
    /// From the parts of a whole line.
    pub fn new(before: &str, marked: &str, after: &str) -> Self {
        let [mut before, marked, mut after] =
            [before, marked, after].map(|part| part.replace(char::is_control, " "));
        if before.width() + after.width() > 2 * CONTEXT {
            if let Some((at, c)) = first_beyond_context(before.char_indices().rev()) {
                before.replace_range(..at + c.len_utf8(), "…");
            }
            if let Some((at, _)) = first_beyond_context(after.char_indices()) {
                after.replace_range(at.., "…");
            }
        }
        Self { before, marked, after }
    }

    /// The line that goes under it.
    pub fn carets(&self) -> String {
        " ".repeat(self.before.width()) + &"^".repeat(self.marked.width().max(1))
    }
}

impl fmt::Display for MarkedLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  {}{}{}\n  {}", self.before, self.marked, self.after, self.carets())
    }
}

/// A point in a text of several lines. It displays as `line 3, column 4`.
#[derive(Debug, Clone, Copy)]
pub struct Position<'a> {
    before: &'a str,
    after: &'a str,
}

impl<'a> Position<'a> {
    /// The point at a byte's offset, or the start if no character is there.
    pub fn new(text: &'a str, at: usize) -> Self {
        let (before, after) = text.split_at_checked(at).unwrap_or(("", text));
        Self { before, after }
    }

    /// The line that it is on.
    pub fn line(&self) -> MarkedLine {
        MarkedLine::new(self.before_on_line(), "", self.after.lines().next().unwrap_or_default())
    }

    fn before_on_line(&self) -> &str {
        self.before.rsplit('\n').next().unwrap_or_default()
    }
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.before.matches('\n').count() + 1;
        write!(f, "line {line}, column {}", self.before_on_line().chars().count() + 1)
    }
}

/// The end of a message about an offset in a text: its position in brackets, and then its line.
pub(crate) fn point(text: &str, at: usize) -> String {
    let position = Position::new(text, at);
    format!(" ({position})\n{}", position.line())
}

fn first_beyond_context(mut chars: impl Iterator<Item = (usize, char)>) -> Option<(usize, char)> {
    let mut width = 0;
    chars.find(|(_, c)| {
        width += c.width().unwrap_or(0);
        width > CONTEXT
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caret_is_under_the_place_whatever_stands_before_it() {
        let text = "first\n合計\te\u{301} here\nlast";
        assert_eq!(
            point(text, text.find("here").unwrap()),
            " (line 2, column 7)\n  合計 e\u{301} here\n         ^"
        );
        assert_eq!(MarkedLine::new("a ", "合計", " b").carets(), "  ^^^^");
        assert_eq!(point("a\n", 2), " (line 2, column 1)\n  \n  ^");
    }

    #[test]
    fn only_a_long_line_is_cut_around_the_place() {
        let line = MarkedLine::new(&"合".repeat(99), "x", &"b".repeat(99));
        assert_eq!(line.before, format!("…{}", "合".repeat(CONTEXT / 2)));
        assert_eq!(line.after, format!("{}…", "b".repeat(CONTEXT)));
        assert_eq!(line.carets().len(), CONTEXT + 2);
        assert_eq!(MarkedLine::new(&"a".repeat(80), "x", "b").before.len(), 80);
    }
}
