//! Straightens the curly quotes that a word processor puts around the strings of JSON.

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;

/// JSON whose strings are all in straight quotes. Curly ones inside a string are kept.
#[derive(Default)]
pub(super) struct Straightened {
    pub(super) text: String,
    /// For each byte of `text`, its offset in the source.
    origins: Vec<usize>,
}

impl Straightened {
    pub(super) fn new(source: &str) -> Self {
        let mut straight = Self::default();
        let mut from = 0;
        while let Some(offset) = first_opener(&source[from..]) {
            straight.copy(&source[from..from + offset], from);
            from = straight.string(source, from + offset);
        }
        straight.copy(&source[from..], from);
        straight
    }

    /// Where a byte of the text is in the source. Nothing at the end.
    pub(super) fn origin(&self, at: usize) -> Option<usize> {
        self.origins.get(at).copied()
    }

    fn copy(&mut self, part: &str, from: usize) {
        part.char_indices().for_each(|(offset, c)| self.push(c, from + offset));
    }

    fn push(&mut self, c: char, origin: usize) {
        self.text.push(c);
        self.origins.resize(self.text.len(), origin);
    }

    /// Copies the string that a curly quote starts, and returns the offset after it.
    fn string(&mut self, source: &str, start: usize) -> usize {
        self.push('"', start);
        let (mut is_escaped, mut inner_quotes) = (false, 0_usize);
        for (offset, c) in source[start..].char_indices().skip(1) {
            let (at, end) = (start + offset, start + offset + c.len_utf8());
            match c {
                _ if is_escaped => {}
                '“' | '”' if inner_quotes == 0 && may_follow_a_string(&source[end..]) => {
                    self.push('"', at);
                    return end;
                }
                '“' => inner_quotes += 1,
                '”' => inner_quotes = inner_quotes.saturating_sub(1),
                '"' => self.push('\\', at),
                _ => {}
            }
            self.push(c, at);
            is_escaped = c == '\\' && !is_escaped;
        }
        source.len()
    }
}

/// The first thing in a text that is neither space nor a comment, if JSON has such a thing.
pub(super) fn first_token(text: &str) -> Option<Token<'_>> {
    let mut scanner = Scanner::new(text, &Default::default());
    std::iter::from_fn(|| scanner.scan().ok()?)
        .find(|token| !matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)))
}

fn may_follow_a_string(rest: &str) -> bool {
    use Token::{CloseBrace, CloseBracket, Colon, Comma};
    matches!(first_token(rest), Some(Comma | Colon | CloseBracket | CloseBrace))
}

/// Where the scanner gives up, if that is at a curly quote.
fn first_opener(text: &str) -> Option<usize> {
    let mut scanner = Scanner::new(text, &Default::default());
    while let Ok(Some(_)) = scanner.scan() {}
    Some(scanner.token_start()).filter(|at| text[*at..].starts_with(['“', '”', '„']))
}
