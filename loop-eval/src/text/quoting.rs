//! Cuts a step's words apart, and keeps what is in quotes together.

use std::ops::Range;

/// Each opening quote, with those that may close it.
const QUOTES: [(char, &str); 8] = [
    ('"', "\"”"),
    ('“', "”\""),
    ('”', "”"),
    ('„', "“”"),
    ('«', "»"),
    ('\'', "'’"),
    ('‘', "’'"),
    ('`', "`"),
];

/// What a [`Term`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    /// A word, or a mark that stands between words: `,`, `;`, `:` or a bracket.
    Bare,
    /// Text in quotes.
    Text,
    /// Text in backticks.
    Code,
}

/// A word, a mark, or all that is between two quotes.
#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    /// Its text, without its quotes and escapes.
    pub text: String,
    /// How it was written.
    pub quoting: Quoting,
    /// Where it is in the line.
    pub span: Range<usize>,
}

impl Term {
    /// The terms of a line, or where a quote opens that is never closed.
    pub fn split(line: &str) -> Result<Vec<Self>, usize> {
        let (mut terms, mut at) = (Vec::new(), 0);
        while let Some(first) = line[at..].chars().next() {
            if first.is_whitespace() {
                at += first.len_utf8();
                continue;
            }
            let term = match QUOTES.iter().find(|(opener, _)| *opener == first) {
                Some((_, closers)) => match quoted(line, at, first, closers) {
                    Some(term) => term,
                    None if is_apostrophe(first) => word(line, at),
                    None => return Err(at),
                },
                None => word(line, at),
            };
            at = term.span.end;
            terms.push(term);
        }
        Ok(terms)
    }

    /// Text in quotes, which [`split`](Self::split) reads back.
    pub fn quote(text: &str) -> String {
        format!("\"{}\"", escaped(text, "\"”"))
    }

    /// The same in backticks.
    pub fn code(text: &str) -> String {
        format!("`{}`", escaped(text, "`"))
    }

    /// Whether it is one of some words, in any case. They are separated by spaces.
    pub fn is_any(&self, words: &str) -> bool {
        self.quoting == Quoting::Bare
            && words.split(' ').any(|word| word.eq_ignore_ascii_case(&self.text))
    }

    /// Whether it is written as a name is: in quotes, or with a capital, a digit, `@` or `_`.
    pub fn is_name(&self) -> bool {
        self.quoting != Quoting::Bare
            || self
                .text
                .chars()
                .any(|c| c.is_alphanumeric() && !c.is_lowercase() || matches!(c, '@' | '_'))
    }
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '‘')
}

fn escaped(text: &str, closers: &str) -> String {
    let mut written = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        // Other backslashes stand for themselves, as in a selector or a Windows path.
        let escapes = |it: &char| "\\nr\n\r".contains(*it) || closers.contains(*it);
        match c {
            '\n' => written += "\\n",
            '\r' => written += "\\r",
            '\\' if chars.peek().is_none_or(escapes) => written += "\\\\",
            _ if closers.contains(c) => written.extend(['\\', c]),
            _ => written.push(c),
        }
    }
    written
}

fn quoted(line: &str, start: usize, opener: char, closers: &str) -> Option<Term> {
    let body = start + opener.len_utf8();
    let mut chars = line[body..].char_indices().peekable();
    let mut text = String::new();
    while let Some((offset, c)) = chars.next() {
        let next = chars.peek().map(|(_, it)| *it);
        let meant = match next.filter(|_| c == '\\') {
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            next => next.filter(|it| *it == '\\' || closers.contains(*it)),
        };
        let is_inside_word = is_apostrophe(opener) && next.is_some_and(char::is_alphanumeric);
        if let Some(meant) = meant {
            chars.next();
            text.push(meant);
        } else if closers.contains(c) && !is_inside_word {
            let quoting = if opener == '`' { Quoting::Code } else { Quoting::Text };
            return Some(Term { text, quoting, span: start..body + offset + c.len_utf8() });
        } else {
            text.push(c);
        }
    }
    None
}

fn word(line: &str, start: usize) -> Term {
    let run = line[start..].split(char::is_whitespace).next().unwrap_or_default();
    let kept = run.trim_end_matches([',', ';', ':', ')', '.']);
    let length = match run.starts_with('(') || kept.is_empty() {
        true => 1,
        false => kept.len(),
    };
    Term { text: run[..length].to_owned(), quoting: Quoting::Bare, span: start..start + length }
}
