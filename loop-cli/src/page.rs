//! Text for a terminal. All of it passes through [`Page::put`], which makes it harmless.

use std::fmt::{Display, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub(crate) const PLAIN: Style = Style::new();
pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const DOUBT: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const COMMAND: Style = AnsiColor::Cyan.on_default().bold();

const LABEL_WIDTH: usize = 12;

/// Styled lines. The stream that prints them drops the styles where they are not wanted.
#[derive(Debug, Default)]
pub(crate) struct Page {
    text: String,
    /// What a suggested command needs in order to find the same store.
    store_flag: String,
}

impl Page {
    /// A page for a command that was given this `--store`.
    pub(crate) fn new(store: Option<&Path>) -> Self {
        let flag = |store: &Path| format!(" --store {}", quote(&store.to_string_lossy()));
        Self { text: String::new(), store_flag: store.map(flag).unwrap_or_default() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Adds to the current line.
    pub(crate) fn put(&mut self, style: Style, text: impl Display) -> &mut Self {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{style}{}{style:#}", harmless(&text.to_string()));
        self
    }

    pub(crate) fn end(&mut self) -> &mut Self {
        self.text.push('\n');
        self
    }

    pub(crate) fn line(&mut self, style: Style, text: impl Display) -> &mut Self {
        self.put(style, text).end()
    }

    /// Ends the line with text that may have several. The later ones are indented.
    pub(crate) fn block(&mut self, indent: usize, style: Style, text: impl Display) -> &mut Self {
        let text = text.to_string();
        let mut lines = text.lines();
        self.line(style, lines.next().unwrap_or_default());
        for line in lines {
            self.put(PLAIN, " ".repeat(indent)).line(style, line);
        }
        self
    }

    /// An indented line with a label and its value.
    pub(crate) fn field(&mut self, label: &str, value: impl Display) -> &mut Self {
        self.put(FAINT, format_args!("    {label:<LABEL_WIDTH$}"));
        self.block(4 + LABEL_WIDTH, PLAIN, value)
    }

    /// A blank line, unless there is one already or nothing above it.
    pub(crate) fn gap(&mut self) -> &mut Self {
        if self.text.is_empty() || self.text.ends_with("\n\n") { self } else { self.end() }
    }

    /// Rows in aligned columns, under a heading for each.
    pub(crate) fn table<const N: usize>(&mut self, head: [&str; N], rows: &[[(Style, String); N]]) {
        let head = head.map(|name| (FAINT, name.to_owned()));
        let rows = || std::iter::once(&head).chain(rows);
        let widths: [usize; N] =
            std::array::from_fn(|n| rows().map(|row| width(&row[n].1)).max().unwrap_or(0));
        for row in rows() {
            let used = row.iter().rposition(|(_, cell)| !cell.is_empty()).unwrap_or(0);
            for ((style, cell), column) in row[..used].iter().zip(widths) {
                self.put(*style, cell).put(PLAIN, " ".repeat(column + 2 - width(cell)));
            }
            self.line(row[used].0, &row[used].1);
        }
    }

    /// The command to type next, which ends the page.
    pub(crate) fn next(&mut self, lead: &str, command: impl Display) {
        let command = format!("loop {command}{}", self.store_flag);
        self.gap().put(PLAIN, format_args!("{lead}: ")).line(COMMAND, command);
    }
}

/// How many columns a text takes on a page.
fn width(text: &str) -> usize {
    harmless(text).width()
}

/// Spells out the characters with which a page could move the cursor, retitle the window or
/// reorder the line.
pub(crate) fn harmless(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' | '\n' => safe.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                safe.extend(character.escape_unicode());
            }
            _ if character.is_control() => safe.extend(character.escape_default()),
            _ => safe.push(character),
        }
    }
    safe
}

/// A word as a shell needs it.
fn quote(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "/._-:+".contains(c)) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out() {
        let mut page = Page::default();
        page.line(PLAIN, "a\u{1b}]0;title\u{7}\r\u{9b}2J\u{202e}b\nc");
        assert_eq!(page.text(), "a\\u{1b}]0;title\\u{7}\\r\\u{9b}2J\\u{202e}b c\n");
    }

    #[test]
    #[cfg(unix)]
    fn the_next_command_names_the_store_as_a_shell_needs_it() {
        let mut page = Page::new(Some(Path::new("/my store/it's")));
        page.next("Next", "list");
        assert!(page.text().contains(r"loop list --store '/my store/it'\''s'"));
    }
}
