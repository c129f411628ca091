//! Reads JSON as people type it, and points at places in it.
//!
//! Curly quotes around strings, trailing commas, comments and no-break spaces are rewritten to
//! strict JSON, which `serde_json` then parses.

use serde_json::Value;

use super::pointing::point;
use crate::Error;

/// A script's text, with its strict form.
pub(super) struct Document<'a> {
    source: &'a str,
    strict: String,
    /// For each byte of `strict`, its offset in `source`.
    origins: Vec<usize>,
    /// Where each element of the outermost array starts in `source`.
    elements: Vec<usize>,
}

impl<'a> Document<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        let mut document =
            Self { source, strict: String::new(), origins: Vec::new(), elements: Vec::new() };
        let mut depth = 0_usize;
        let mut previous = ' ';
        let mut at = skip_blank(source, 0);
        while let Some(c) = source[at..].chars().next() {
            if depth == 1 && matches!(previous, '[' | ',') {
                document.elements.push(at);
            }
            match c {
                '[' | '{' => depth += 1,
                ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            let end = match c {
                '"' | '“' | '”' | '„' => document.string(at, c),
                ',' if !matches!(previous, '[' | '{') && followed_by(source, at + 1, "]}") => {
                    at + 1
                }
                _ => document.push(c, at),
            };
            previous = c;
            at = skip_blank(source, end);
            if at > end {
                document.push(' ', end);
            }
        }
        document
    }

    /// Adds a character that came from `at`, and returns the offset after it.
    fn push(&mut self, c: char, at: usize) -> usize {
        self.strict.push(c);
        self.origins.resize(self.strict.len(), at);
        at + c.len_utf8()
    }

    /// Copies the string that `opener` starts, and returns the offset after it.
    fn string(&mut self, start: usize, opener: char) -> usize {
        let source = self.source;
        let body = start + opener.len_utf8();
        self.push('"', start);
        let mut escaped = false;
        let mut inner_quotes = 0;
        for (offset, c) in source[body..].char_indices() {
            let (at, end) = (body + offset, body + offset + c.len_utf8());
            let closes = match c {
                _ if escaped => false,
                _ if opener == '"' => c == '"',
                '“' | '”' if inner_quotes == 0 && followed_by(source, end, ",:]}") => true,
                '“' => {
                    inner_quotes += 1;
                    false
                }
                '”' => {
                    inner_quotes = 0.max(inner_quotes - 1);
                    false
                }
                _ => false,
            };
            if closes {
                self.push('"', at);
                return end;
            }
            if c == '"' && !escaped {
                self.push('\\', at);
            }
            self.push(c, at);
            escaped = c == '\\' && !escaped;
        }
        source.len()
    }

    pub(super) fn parse(&self) -> Result<Value, Error> {
        serde_json::from_str(&self.strict).map_err(|error| {
            let lines = self.strict.split_inclusive('\n').take(error.line().saturating_sub(1));
            let offset = (lines.map(str::len).sum::<usize>() + error.column()).saturating_sub(1);
            let at = match self.origins.get(offset) {
                Some(at) if !error.is_eof() => *at,
                _ => self.source.trim_end().len(),
            };
            let text = error.to_string();
            let cause = text.split(" at line ").next().unwrap_or_default();
            let (cause, hint) = explain(cause, &self.source[at..]);
            let message =
                format!("the script is not valid JSON: {cause}{}", point(self.source, at));
            Error::input("invalid_script", message, hint)
        })
    }

    /// Points at a field of the step with this index or, failing that, at the step.
    pub(super) fn point_at_step(&self, index: usize, field: Option<&str>) -> String {
        let is_list = self.strict.starts_with('[');
        let starts = if is_list { self.elements.as_slice() } else { &[] };
        let start = starts.get(index).copied().unwrap_or_else(|| skip_blank(self.source, 0));
        let end = starts.get(index + 1).copied().unwrap_or(self.source.len());
        let field = field.and_then(|field| {
            let key = Value::from(field).to_string();
            let keys = self.strict.match_indices(&key).map(|(offset, _)| offset);
            keys.filter(|offset| followed_by(&self.strict, offset + key.len(), ":"))
                .map(|offset| self.origins[offset])
                .find(|at| (start..end).contains(at))
        });
        point(self.source, field.unwrap_or(start))
    }
}

/// Whether a script is written in JSON, and not in words.
pub(super) fn is_json(source: &str) -> bool {
    followed_by(source, 0, "[{")
}

/// The offset of the first thing at or after `at` that is neither space nor a comment.
fn skip_blank(source: &str, at: usize) -> usize {
    let mut rest = &source[at..];
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let closer = match rest.as_bytes() {
            [b'/', b'/', ..] => "\n",
            [b'/', b'*', ..] => "*/",
            _ => return source.len() - rest.len(),
        };
        rest = rest[2..].split_once(closer).map_or("", |(_, after)| after);
    }
}

fn followed_by(source: &str, at: usize, marks: &str) -> bool {
    source[skip_blank(source, at)..].starts_with(|c| marks.contains(c))
}

/// A parser's complaint in plain words, and its fix. `rest` is the text from the place on.
fn explain<'a>(cause: &'a str, rest: &str) -> (&'a str, &'static str) {
    if rest.starts_with(['\'', '‘']) || cause.starts_with("key must be") {
        ("expected a double quote", r#"Put names and text in double quotes: "action": "click"."#)
    } else if cause.starts_with("EOF") {
        ("it ends too soon", "Close every quote, { and [ that is open.")
    } else if cause.starts_with("control character") {
        ("a string runs past the end of its line", r"Close the quote, or write a line break as \n.")
    } else if cause.contains("escape") {
        (cause, r"Write a backslash as \\.")
    } else if cause.starts_with("expected `,`") {
        (cause, r#"Put a comma between steps and between fields. Write a quote inside text as \"."#)
    } else if cause.starts_with("recursion") {
        ("it is nested too deeply", "A script is a flat list of steps.")
    } else {
        (cause, r##"A script is a JSON array, like [{"action": "click", "selector": "#pay"}]."##)
    }
}
