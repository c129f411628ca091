//! Text cut into words, numbers and symbols, for matching that ignores case and typography.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use loop_formula::number::Quantity;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TextToken {
    pub(crate) span: Range<usize>,
    pub(crate) kind: TokenKind,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum TokenKind {
    /// A hash of the word in lower case.
    Word(u64),
    Number {
        quantity: Quantity,
        decimals: usize,
    },
    Symbol(char),
}

impl TextToken {
    pub(crate) fn quantity(&self) -> Option<&Quantity> {
        match &self.kind {
            TokenKind::Number { quantity, .. } => Some(quantity),
            _ => None,
        }
    }

    pub(crate) fn is_symbol(&self) -> bool {
        matches!(self.kind, TokenKind::Symbol(_))
    }

    pub(crate) fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Word(_))
    }

    pub(crate) fn is_any_of(&self, symbols: &str) -> bool {
        matches!(self.kind, TokenKind::Symbol(symbol) if symbols.contains(symbol))
    }
}

pub(crate) fn tokenise(text: &str) -> Vec<TextToken> {
    let mut tokens = Vec::new();
    let mut from = 0;
    for found in super::figure::written(text) {
        push_words(text, from..found.span.start, &mut tokens);
        from = found.span.end;
        let kind = TokenKind::Number { quantity: found.quantity, decimals: found.decimals };
        tokens.push(TextToken { span: found.span, kind });
    }
    push_words(text, from..text.len(), &mut tokens);
    tokens
}

/// Scripts that put no spaces between words: each character is a token.
pub(super) fn stands_alone(c: char) -> bool {
    matches!(c, '\u{0e00}'..='\u{0eff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

pub(crate) fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub(super) fn is_invisible(c: char) -> bool {
    is_direction_mark(c)
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2064}' | '\u{fe0f}' | '\u{feff}')
}

fn continues_word(c: char) -> bool {
    (c.is_alphanumeric() && !stands_alone(c))
        || c == '\u{ad}'
        || (!c.is_ascii() && unicode_normalization::char::is_combining_mark(c) && !is_invisible(c))
}

fn push_words(text: &str, range: Range<usize>, tokens: &mut Vec<TextToken>) {
    let mut at = range.start;
    while let Some(c) = text[at..range.end].chars().next() {
        let rest = &text[at..range.end];
        let length = if c.is_alphanumeric() && !stands_alone(c) {
            rest.find(|c| !continues_word(c)).unwrap_or(rest.len())
        } else if rest.starts_with("...") {
            3
        } else {
            c.len_utf8()
        };
        let kind = match c {
            _ if c.is_whitespace() || is_invisible(c) => None,
            _ if c.is_alphanumeric() => Some(TokenKind::Word(fold(&rest[..length]))),
            '.' if length == 3 => Some(TokenKind::Symbol('…')),
            '‘' | '’' | '`' | 'ʼ' => Some(TokenKind::Symbol('\'')),
            '“' | '”' | '„' | '«' | '»' => Some(TokenKind::Symbol('"')),
            '‐' | '‑' | '–' | '—' | '−' => Some(TokenKind::Symbol('-')),
            _ => Some(TokenKind::Symbol(c)),
        };
        tokens.extend(kind.map(|kind| TextToken { span: at..at + length, kind }));
        at += length;
    }
}

fn fold(word: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    if word.is_ascii() {
        word.chars().for_each(|c| c.to_ascii_lowercase().hash(&mut hasher));
    } else {
        let letters = word.nfkc().filter(|c| !is_invisible(*c));
        letters.flat_map(char::to_lowercase).for_each(|c| c.hash(&mut hasher));
    }
    hasher.finish()
}

/// Some text with its tokens. Spans are into `text`, of which the tokens may cover only a part.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Passage<'a> {
    pub(crate) text: &'a str,
    pub(crate) tokens: &'a [TextToken],
}

impl<'a> Passage<'a> {
    /// The bytes that its tokens cover.
    pub(crate) fn span(&self) -> Range<usize> {
        match (self.tokens.first(), self.tokens.last()) {
            (Some(first), Some(last)) => first.span.start..last.span.end,
            _ => 0..0,
        }
    }

    pub(crate) fn as_str(&self) -> &'a str {
        &self.text[self.span()]
    }

    pub(crate) fn of(&self, token: &TextToken) -> &'a str {
        &self.text[token.span.clone()]
    }

    pub(crate) fn slice(&self, tokens: Range<usize>) -> Self {
        Self { text: self.text, tokens: &self.tokens[tokens] }
    }

    /// The tokens that lie in these bytes.
    pub(crate) fn within(&self, bytes: &Range<usize>) -> Self {
        let start = self.tokens.partition_point(|token| token.span.end <= bytes.start);
        let end = self.tokens.partition_point(|token| token.span.start < bytes.end);
        self.slice(start..if bytes.is_empty() { start } else { end.max(start) })
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = Passage<'a>> + use<'a> {
        let text = self.text;
        self.tokens
            .chunk_by(move |a, b| !text[a.span.end..b.span.start].contains('\n'))
            .map(move |tokens| Passage { text, tokens })
    }

    /// Without the symbols at either end, unless that is all there is.
    pub(crate) fn trimmed(&self) -> Self {
        let start = self.tokens.iter().position(|token| !token.is_symbol());
        let end = self.tokens.iter().rposition(|token| !token.is_symbol());
        start.zip(end).map_or(*self, |(start, end)| self.slice(start..end + 1))
    }
}
