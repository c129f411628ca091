//! From typed text to sentences of tokens.

use std::ops::Range;

use super::inflect::verb_bases;
use super::words::{CONTRACTIONS, LINE_CONTINUES, UNITS, VERBS, has};
use loop_formula::inflect::ORDINALS;
use loop_formula::number::{self, Quantity};

/// What a token is.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum TokenClass {
    Word,
    Quoted,
    /// A CSS selector in backticks.
    Backticked,
    Number(Quantity),
    Ordinal(usize),
    /// Neither a word nor a number: a path, a selector, an address, `PX-204`, `10:30`.
    Code,
    Punctuation,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Token {
    pub(super) class: TokenClass,
    /// What word tables match: in lower case, and empty for quoted text.
    pub(super) key: String,
    /// The verbs that it may be a form of.
    pub(super) bases: Vec<String>,
    /// Whether a closing bracket follows it.
    pub(super) closes_bracket: bool,
    /// As it was typed, without its quotes.
    pub(super) text: String,
    /// Its bytes in the criteria.
    pub(super) span: Range<usize>,
}

impl Token {
    fn new(class: TokenClass, key: &str, text: String, span: Range<usize>) -> Self {
        Self {
            class,
            key: key.to_owned(),
            bases: verb_bases(key),
            closes_bracket: false,
            text,
            span,
        }
    }

    /// Some tokens as one quoted text.
    pub(super) fn quoting(words: &[Self]) -> Self {
        let span = words[0].span.start..words[words.len() - 1].span.end;
        Self::new(TokenClass::Quoted, "", typed(words), span)
    }

    /// What it has in common with each regular verb that it may be a form of.
    pub(super) fn stem(&self) -> &str {
        let shared =
            |base: &String| self.key.bytes().zip(base.bytes()).take_while(|(a, b)| a == b).count();
        let regular = self.bases.iter().map(shared).filter(|length| *length > 1);
        self.key.get(..regular.min().unwrap_or(self.key.len())).unwrap_or(&self.key)
    }

    /// A word that stands in this token's place.
    pub(super) fn respelt(&self, word: &str) -> Self {
        let class = if has(", :", word) { TokenClass::Punctuation } else { TokenClass::Word };
        Self::new(class, word, word.to_owned(), self.span.clone())
    }

    /// Whether its quotes are the writer's own, and not those of a title that the recording shows.
    pub(super) fn has_quotes(&self) -> bool {
        self.is_quoted() && self.span.len() > self.text.len()
    }

    pub(super) fn is_quoted(&self) -> bool {
        matches!(self.class, TokenClass::Quoted | TokenClass::Backticked)
    }

    pub(super) fn is_arrow(&self) -> bool {
        has("-> => →", &self.text)
    }

    pub(super) fn is_capitalised(&self) -> bool {
        self.class == TokenClass::Word && self.text.starts_with(char::is_uppercase)
    }
}

/// Some tokens as they were typed, with a space wherever there was a gap.
pub(super) fn typed(tokens: &[Token]) -> String {
    let (mut text, mut reached) = (String::new(), None);
    for (at, token) in tokens.iter().enumerate() {
        match reached {
            Some(end) if token.span.start < end => continue,
            Some(end) if token.span.start > end => text.push(' '),
            _ => {}
        }
        text.push_str(&if token.is_quoted() {
            format!("\"{}\"", token.text)
        } else {
            token.text.clone()
        });
        if token.closes_bracket && tokens[..at].iter().any(|it| it.text == "(") {
            text.push(')');
        }
        reached = Some(token.span.end);
    }
    text
}

/// A sentence, and how it stands in the text.
#[derive(Debug, Default)]
pub(super) struct TokenizedSentence {
    pub(super) tokens: Vec<Token>,
    /// Whether it ends in a colon, or has the `#` of a Markdown heading.
    pub(super) is_heading: bool,
    pub(super) is_bullet: bool,
    pub(super) starts_line: bool,
    pub(super) starts_paragraph: bool,
}

/// The elements of HTML that a selector is likely to name.
const TAGS: &str = "a abbr article aside b body br button canvas caption code dd details dialog div dl dt em \
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr html i iframe img input label legend li main \
    mark menu meter nav ol optgroup option output p picture pre progress section select small span strong summary \
    svg table tbody td textarea tfoot th thead time tr ul video audio";

/// Whether a text could be a CSS selector of a page. `Thank you` names no elements, and is text.
fn is_selector(text: &str) -> bool {
    let is_compound = |part: &str| {
        let (tag, rest) = part.split_at(part.find(['#', '.', '[', ':']).unwrap_or(part.len()));
        let is_custom = tag.contains('-')
            && tag.starts_with(char::is_lowercase)
            && tag.chars().all(|c| c.is_ascii_lowercase() || c == '-');
        let is_named = rest.is_empty()
            || rest[1..].starts_with(|c: char| c.is_alphabetic() || "_-:".contains(c));
        (has(TAGS, tag) || is_custom || matches!(tag, "" | "*")) && is_named
    };
    let outside = text.split(['[', '(']).next().unwrap_or_default();
    let parts = || outside.split([' ', '>', '+', '~', ',']).filter(|part| !part.is_empty());
    parts().all(is_compound)
        && (parts().next().is_some() || text.starts_with('[') && !text.starts_with("[object"))
}

/// Each opening quotation mark, and the marks that close it.
const QUOTES: &[(char, &str)] = &[
    ('"', "\"”“"),
    ('“', "”\"“"),
    ('”', "”\""),
    ('„', "“”\""),
    ('«', "»"),
    ('「', "」"),
    ('`', "`"),
    ('\'', "'’"),
    ('‘', "’'"),
];

/// Signs, the longest first, and the words that they stand for.
const SIGNS: &[(&str, &str)] = &[
    ("+/-", "give or take"),
    ("±", "give or take"),
    ("rather than ", ", not"),
    ("instead of ", ", not"),
    ("===", "="),
    ("!==", "not ="),
    ("==", "="),
    ("!=", "not ="),
    ("<>", "not ="),
    ("≠", "not ="),
    ("->", "then"),
    ("=>", "then"),
    ("→", "then"),
    (">=", ">="),
    ("<=", "<="),
    ("≥", ">="),
    ("≤", "<="),
    ("&&", "and"),
    ("||", "or"),
    ("&", "and"),
    ("=", "="),
    (">", ">"),
    ("<", "<"),
    ("~", "about"),
    ("≈", "about"),
    ("×", "x"),
    ("+", "plus"),
    ("(", ","),
    (",", ","),
    ("—", ","),
    (":", ":"),
    ("**", ""),
    ("w/o ", "without"),
    ("w/ ", "with"),
    ("e.g.", "like"),
    ("E.g.", "like"),
    ("i.e.", "like"),
    ("incl. ", "including"),
    ("approx.", "about"),
    ("etc.", "etc"),
];

/// Splits criteria into sentences, none of them empty.
pub(super) fn lines(text: &str) -> Vec<TokenizedSentence> {
    let mut lexer = Lexer { text, at: 0, tokens: Vec::new(), marker: None, lines: Vec::new() };
    while let Some(next) = lexer.rest().chars().next() {
        lexer.step(next);
    }
    lexer.end_sentence();
    lexer.lines
}

/// The tokens of each sentence.
pub(super) fn sentences(text: &str) -> Vec<Vec<Token>> {
    lines(text).into_iter().map(|line| line.tokens).collect()
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token>,
    /// The list marker before these tokens.
    marker: Option<&'a str>,
    lines: Vec<TokenizedSentence>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn step(&mut self, next: char) {
        let rest = self.rest();
        if matches!(next, '\n' | '\r') {
            if !self.tokens.last().is_some_and(|last| has(LINE_CONTINUES, &last.key)) {
                self.end_sentence();
            }
            self.at += 1;
        } else if next.is_whitespace() || matches!(next, '\u{feff}' | '\u{200b}' | '\u{fe0f}') {
            self.at += next.len_utf8();
        } else if let Some(length) = self.bullet() {
            self.end_sentence();
            self.marker = Some(&rest[..length]);
            self.at += length;
        } else if next == ')' {
            // The clause's text keeps it.
            if let Some(last) = self.tokens.last_mut() {
                last.closes_bracket = true;
            }
            self.at += 1;
        } else if let Some((content, length)) = quoted(rest) {
            let class = if next == '`' && is_selector(content) {
                TokenClass::Backticked
            } else {
                TokenClass::Quoted
            };
            let text = content.split_whitespace().collect::<Vec<_>>().join(" ");
            let span = self.at..self.at + length;
            self.tokens.push(Token::new(class, "", text, span));
            self.at += length;
        } else if let Some((sign, words)) = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
            self.push_words(words, sign.trim_end().len());
        } else if matches!(next, '.' | '!' | '?' | ';' | '…' | '。') && !starts_code(rest) {
            self.stop();
        } else if !self.number() {
            self.chunk(next);
        }
    }

    /// Ends the sentence, unless the mark belongs to a text without quotes: `Loading... disappears`.
    fn stop(&mut self) {
        let rest = self.rest();
        let length = rest.len() - rest.trim_start_matches(['.', '!', '?', ';', '…', '。']).len();
        let (marks, next) = (&rest[..length], rest[length..].split(' ').nth(1).unwrap_or_default());
        let goes_on =
            has("... … !", marks) && (has(VERBS, next) || has("is should must never", next));
        let alone = self.tokens.len() == 1;
        // "Sophie L. is", "Dr. Smith".
        let is_initial = |it: &Token| {
            it.text.len() == 1 && it.is_capitalised() && next.starts_with(char::is_lowercase)
        };
        if let Some(last) = self.tokens.last_mut().filter(|it| {
            marks == "."
                && it.span.end == self.at
                && (is_initial(it) || has("Dr Mr Mrs Ms Prof St", &it.text))
        }) {
            (last.span.end, self.at) = (self.at + 1, self.at + 1);
            return last.text.push('.');
        }
        match self.tokens.last_mut().filter(|last| goes_on && last.span.end == self.at) {
            Some(word) if alone => {
                *word = Token::new(TokenClass::Quoted, "", word.text.clone(), word.span.clone())
            }
            Some(_) => {}
            None => self.end_sentence(),
        }
        self.at += length;
    }

    fn end_sentence(&mut self) {
        let has_colon = self.tokens.last().is_some_and(|last| last.key == ":");
        while self.tokens.last().is_some_and(|last| last.class == TokenClass::Punctuation) {
            self.tokens.pop();
        }
        let Some(first) = self.tokens.first() else { return };
        let since =
            self.lines.last().and_then(|line| line.tokens.last()).map_or(0, |it| it.span.end);
        let breaks = self.text[since..first.span.start].matches('\n').count();
        let is_title = self.marker.is_some_and(|marker| marker.starts_with('#'));
        self.lines.push(TokenizedSentence {
            tokens: std::mem::take(&mut self.tokens),
            is_heading: has_colon || is_title,
            is_bullet: self.marker.take().is_some() && !is_title,
            starts_line: breaks > 0,
            starts_paragraph: breaks > 1,
        });
    }

    /// The length of a list marker here: `-`, `[x]`, `2.`, `(a)`, `##`.
    fn bullet(&self) -> Option<usize> {
        let rest = self.rest();
        if let Some(mark) = rest.chars().next().filter(|c| "•◦▪‣✓✔✅☐☑".contains(*c))
        {
            return Some(mark.len_utf8());
        }
        let before = self.text[..self.at].trim_end_matches([' ', '\t']);
        let starts_line = self.tokens.is_empty() || before.ends_with(['\n', '\r']);
        let word = if rest.starts_with("[ ]") { "[ ]" } else { rest.split_whitespace().next()? };
        let label = word.trim_start_matches('(').strip_suffix(['.', ')']).unwrap_or_default();
        let counts = matches!(label.len(), 1 | 2) && label.bytes().all(|b| b.is_ascii_digit());
        let letter = label.len() == 1 && label.starts_with(char::is_lowercase);
        let marker = word.chars().all(|c| "-–*+#".contains(c)) || has("[x] [X] []", word);
        let tag =
            word.strip_suffix(':').unwrap_or(label).trim_end_matches(|c: char| c.is_ascii_digit());
        let tagged = has("AC AC- REQ REQ- TC TC-", tag);
        // A list on one line: "1. It opens 2. It closes".
        let earlier = label
            .parse::<u8>()
            .ok()
            .and_then(|n| n.checked_sub(1))
            .filter(|_| self.text.starts_with('1'));
        let continues = earlier
            .is_some_and(|n| before.contains(&format!("{n}{} ", &word[word.len() - 1..])))
            && rest[word.len()..].starts_with(' ')
            && !self.tokens.last().is_some_and(|last| has(LINE_CONTINUES, &last.key));
        (word == "[ ]" || continues || (starts_line && (counts || letter || marker || tagged)))
            .then_some(word.len())
    }

    fn push(&mut self, class: TokenClass, key: &str, length: usize) {
        let span = self.at..self.at + length;
        let text = self.text[span.clone()].to_owned();
        self.tokens.push(Token::new(class, key, text, span));
    }

    /// Adds the words that the next `length` bytes stand for.
    fn push_words(&mut self, words: &str, length: usize) {
        for word in words.split_whitespace() {
            let class = if has(", :", word) { TokenClass::Punctuation } else { TokenClass::Word };
            self.push(class, word, length);
        }
        self.at += length;
    }

    /// Reads a number, with a unit such as the `ms` of `500ms`.
    fn number(&mut self) -> bool {
        let rest = self.rest();
        let head = &rest[..rest.char_indices().nth(48).map_or(rest.len(), |(at, _)| at)];
        let Some(found) = number::find_all(head).into_iter().next().filter(|f| f.span.start == 0)
        else {
            return false;
        };
        let (length, after) = (found.span.end, &rest[found.span.end..]);
        let tail = &after[..chunk_length(after)];
        // `01234` is no number, and neither is `2 / 9`.
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let share = after.strip_prefix(" / ").map(digits).filter(|digits| *digits > 0);
        let is_padded =
            rest.starts_with('0') && length > 1 && digits(rest) == length && tail.is_empty();
        if let Some(length) =
            share.map(|digits| length + 3 + digits).or(is_padded.then_some(length))
        {
            self.push(TokenClass::Code, &rest[..length], length);
            self.at += length;
            return true;
        }
        let unit = tail.trim_start_matches('-').to_lowercase();
        let by = tail.strip_prefix(['x', 'X']).is_some_and(|h| h.parse::<u32>().is_ok());
        if has("st nd rd th", &unit) && found.quantity.value >= 1.0 {
            let n = found.quantity.value as usize;
            self.push(
                TokenClass::Ordinal(n),
                ORDINALS.get(n - 1).unwrap_or(&""),
                length + tail.len(),
            );
            self.at += length + tail.len();
            return true;
        }
        let range = tail.strip_prefix(['-', '–']).filter(|high| {
            let is_phone = high.len() == 4 && length == 3;
            high.parse::<u32>().is_ok_and(|high| f64::from(high) > found.quantity.value)
                && !is_phone
        });
        if !(tail.is_empty() || by || range.is_some() || has(UNITS, &unit)) {
            return false;
        }
        self.push(TokenClass::Number(found.quantity), &rest[..length], length);
        self.at += length;
        if by {
            self.push_words("x", 1);
        } else if let Some(high) = range {
            self.push_words("to", tail.len() - high.len());
        } else {
            self.push_words(&unit.replace('-', " "), tail.len());
        }
        true
    }

    /// Reads a word, or whatever else stands between spaces.
    fn chunk(&mut self, next: char) {
        let rest = self.rest();
        let length = chunk_length(rest).max(next.len_utf8());
        let chunk = &rest[..length];
        let key = chunk.to_lowercase().replace(['’', '‘', '´'], "'");
        let wordy = |part: &str| {
            part.starts_with(char::is_alphabetic)
                && part.chars().all(|c| c.is_alphabetic() || matches!(c, '-' | '\'' | '_'))
        };
        if has("- –", chunk) {
            self.push_words(",", length);
        } else if chunk == "/" && !rest[1..].trim().is_empty() && !self.expects_path() {
            // "Open 2 / Done 1" are two notes.
            let is_note =
                matches!(self.tokens.last(), Some(Token { class: TokenClass::Number(_), .. }))
                    && rest[1..].trim_start().starts_with(char::is_uppercase);
            self.push_words(if is_note { "," } else { "or" }, length);
        } else if let Some(words) = expansion(&key) {
            self.push_words(&words, length);
        } else if key.contains('/') && key.split('/').all(|part| wordy(part) && part.len() > 2) {
            let first = chunk.find('/').unwrap_or_default();
            self.push_words(&chunk[..first].to_lowercase(), first);
            self.push_words("or", 1);
        } else if let Some(owner) =
            ["'s", "’s"].iter().find_map(|end| chunk.strip_suffix(end)).or_else(|| {
                chunk
                    .strip_suffix(['\'', '’'])
                    .filter(|it| it.ends_with('s') && it.chars().all(char::is_alphabetic))
            })
        {
            self.push_words(&owner.to_lowercase(), owner.len());
            self.push_words("'s", length - owner.len());
        } else {
            let class = match ORDINALS.iter().position(|word| *word == key) {
                Some(index) => TokenClass::Ordinal(index + 1),
                None if wordy(&key) || key == "h1" => TokenClass::Word,
                None => TokenClass::Code,
            };
            self.push(class, &key, length);
            self.at += length;
        }
    }

    fn expects_path(&self) -> bool {
        self.tokens.last().is_some_and(|last| has("is to at be on =", &last.key))
    }
}

/// The words that a contraction or a compound stands for.
fn expansion(key: &str) -> Option<String> {
    if let Some((_, words)) = CONTRACTIONS.iter().find(|(forms, _)| has(forms, key)) {
        return Some((*words).to_owned());
    }
    let endings =
        [("n't", "not"), ("'re", "are"), ("'ve", "have"), ("'ll", "will"), ("'d", "would")];
    let contracted = endings.iter().find_map(|(end, word)| Some((key.strip_suffix(end)?, word)));
    contracted
        .map(|(first, second)| format!("{first} {second}"))
        .or_else(|| key.strip_prefix("non-").map(|rest| format!("not {rest}")))
        .or_else(|| key.strip_suffix("-free").map(|rest| format!("free of {rest}")))
}

/// The content and the whole length of a quotation that starts here and ends on its line.
fn quoted(text: &str) -> Option<(&str, usize)> {
    let open = text.chars().next()?;
    let (_, closers) = QUOTES.iter().find(|(mark, _)| *mark == open)?;
    let body = &text[open.len_utf8()..];
    let (at, close) =
        body.char_indices().take_while(|(_, c)| !matches!(c, '\n' | '\r')).find(|&(at, c)| {
            let apostrophe = matches!(c, '\'' | '’')
                && body[at + c.len_utf8()..].starts_with(char::is_alphanumeric);
            closers.contains(c) && !apostrophe
        })?;
    Some((&body[..at], open.len_utf8() + at + close.len_utf8()))
}

/// Whether a full stop here begins something: `.total`, `.5`.
fn starts_code(text: &str) -> bool {
    text.strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_alphanumeric()))
}

/// The length up to the next space or sign, less the punctuation that ends a sentence.
fn chunk_length(text: &str) -> usize {
    for (open, close) in [("[", "]"), ("{{", "}}"), ("${", "}")] {
        let inside = text.strip_prefix(open).and_then(|rest| rest.find(close));
        if let Some(inside) = inside.filter(|n| *n < 80 && !text[..*n + open.len()].contains('\n'))
        {
            return open.len() + inside + close.len();
        }
    }
    let address = text.starts_with(['/', '?']) || text.starts_with("http");
    let ends = |c: char| {
        c.is_whitespace() || ",;()\"“”—→×…。".contains(c) || (!address && "=<>&+*".contains(c))
    };
    let length = text.find(ends).unwrap_or(text.len());
    // The sign of "Bike+" is a part of that name.
    let signs = text[length..].bytes().take_while(|it| *it == b'+').count();
    let is_named = text.starts_with(char::is_uppercase)
        && !text[length + signs..].starts_with(char::is_alphanumeric);
    let chunk = &text[..length + if is_named { signs } else { 0 }];
    chunk.trim_end_matches(['.', '!', '?', ':']).len()
}
