//! Finding a pattern in text.

use std::ops::Range;

use super::figure::{WrittenNumber, currency, figures};
use super::garbage;
use super::token::{Passage, TextToken, TokenKind, tokenise};
use super::word::{Word, WordSet};
use loop_formula::number::{self, Quantity};
use loop_formula::{Pattern, TextForm, TextOp};

static MONTHS: WordSet = WordSet::new(
    "january february march april may june july august september october november december \
     jan feb mar apr jun jul aug sep sept oct nov dec",
);
/// Words after which a number is a name, so that 2.1 is not 2.10.
static NUMBERING: WordSet = WordSet::new(
    "version v ver release build revision rev update patch firmware section chapter clause \
     article step lesson figure table api sdk python node ios android",
);
/// Words that deny what follows them.
const DENIALS: &[&str] = &["not", "cannot", "never", "non", "un"];
/// Words that may stand between a denial and what it denies.
const HEDGES: &[&str] = &["be", "been", "yet", "longer", "currently", "fully", "actually"];

/// What a pattern does with text.
pub(crate) trait Find {
    /// The bytes of each place where the passage has this pattern.
    fn find(&self, passage: Passage<'_>) -> Vec<Range<usize>>;

    /// Whether a value is, holds, starts with or ends with this pattern.
    fn holds(&self, op: TextOp, value: Passage<'_>) -> bool;
}

impl Find for Pattern {
    fn find(&self, passage: Passage<'_>) -> Vec<Range<usize>> {
        let offset = passage.span().start;
        let shift = |span: Range<usize>| span.start + offset..span.end + offset;
        match self {
            Self::Literal(literal) => find_literal(literal, passage),
            Self::Verbatim(wanted) => {
                let text = passage.as_str();
                let is_whole = |span: &Range<usize>| {
                    let joins = |c: char| c.is_alphanumeric();
                    let (before, after) = (&text[..span.start], &text[span.end..]);
                    !before.strip_suffix('.').unwrap_or(before).ends_with(joins)
                        && !after.strip_prefix('.').unwrap_or(after).starts_with(joins)
                };
                let places = text.match_indices(wanted.as_str()).filter(|_| !wanted.is_empty());
                places.map(|(at, it)| at..at + it.len()).filter(is_whole).map(shift).collect()
            }
            Self::Gist(gist) => super::gist::find(gist, passage),
            Self::Number(wanted) => {
                let fits =
                    |it: &WrittenNumber| it.readings.iter().any(|seen| is_amount(wanted, seen));
                figures(passage.as_str())
                    .into_iter()
                    .filter(fits)
                    .map(|it| shift(it.span))
                    .collect()
            }
            Self::Garbage(kind) => garbage::find(passage.as_str(), *kind)
                .into_iter()
                .map(|(_, span)| shift(span))
                .collect(),
            Self::Placeholder => {
                garbage::placeholders(passage.as_str()).into_iter().map(shift).collect()
            }
            Self::Like(example) if example.contains('@') => {
                Self::Form(TextForm::Email).find(passage)
            }
            Self::Like(example) => {
                let tokens = tokenise(example);
                let example = Passage { text: example, tokens: &tokens };
                find_runs(passage, |rest| shape_length(example, rest))
            }
            Self::Form(form) => find_runs(passage, |rest| form_length(*form, rest)),
        }
    }

    fn holds(&self, op: TextOp, value: Passage<'_>) -> bool {
        let found = self.find(value);
        let whole = value.trimmed().span();
        let starts = |span: &Range<usize>| span.start <= whole.start;
        let ends = |span: &Range<usize>| span.end >= whole.end;
        match (op, self) {
            (_, Self::Literal(literal)) if literal.trim().is_empty() => value.tokens.is_empty(),
            (TextOp::StartsWith, _) => found.iter().any(starts),
            (TextOp::EndsWith, _) => found.iter().any(ends),
            // A whole sentence, or all that follows a label, is as good as the whole.
            (TextOp::Is, Self::Literal(_)) => found.iter().any(|span| {
                let (before, after) = (&value.text[..span.start], &value.text[span.end..]);
                let sentence_ends =
                    |text: &str| text.starts_with(". ") || text.starts_with(['!', '\n']);
                (starts(span) || before.ends_with(": ") || before.ends_with('\n'))
                    && (ends(span)
                        || sentence_ends(after)
                        || value.text[span.clone()].ends_with(['.', '!']))
            }),
            (_, Self::Like(_) | Self::Form(_)) => {
                !found.is_empty() && garbage::find(value.as_str(), None).is_empty()
            }
            _ => !found.is_empty(),
        }
    }
}

fn is_amount(wanted: &Quantity, seen: &Quantity) -> bool {
    number::same(wanted.value, seen.value) && (wanted.unit.is_none() || wanted.unit == seen.unit)
}

/// The runs of tokens, not overlapping, for which `length` gives a length.
fn find_runs(
    passage: Passage<'_>,
    length: impl Fn(Passage<'_>) -> Option<usize>,
) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < passage.tokens.len() {
        let run = length(passage.slice(at..passage.tokens.len())).filter(|length| *length > 0);
        found.extend(run.map(|length| passage.slice(at..at + length).span()));
        at += run.unwrap_or(1);
    }
    found
}

fn find_literal(literal: &str, passage: Passage<'_>) -> Vec<Range<usize>> {
    let wanted = tokenise(literal);
    if wanted.iter().all(TextToken::is_symbol) {
        let (offset, literal) = (passage.span().start, literal.trim());
        let places = passage.as_str().match_indices(literal).filter(|_| !literal.is_empty());
        return places.map(|(at, _)| offset + at..offset + at + literal.len()).collect();
    }
    let mut found = find_runs(passage, |rest| literal_length(&wanted, rest.tokens));
    if wanted[0].is_word() {
        let is_code = wanted.iter().any(|token| token.quantity().is_some());
        found.retain(|span| !is_denied(&passage.text[passage.span().start..span.start], is_code));
    }
    found.retain(|span| !is_numbered_otherwise(&wanted, passage.within(span)));
    found
}

/// Punctuation that people add or leave out when they quote a page.
const LOOSE_PUNCTUATION: &str = ":,.!…-";

fn literal_length(wanted: &[TextToken], seen: &[TextToken]) -> Option<usize> {
    let (mut w, mut s) = (0, 0);
    while let Some(token) = wanted.get(w) {
        let same = seen.get(s).is_some_and(|other| match (token.quantity(), other.quantity()) {
            (Some(wanted), Some(seen)) => is_amount(wanted, seen),
            _ => token.kind == other.kind,
        });
        if same {
            (w, s) = (w + 1, s + 1);
        } else if w > 0 && token.is_any_of(LOOSE_PUNCTUATION) {
            w += 1;
        } else if s > 0 && seen.get(s)?.is_any_of(":,-") {
            s += 1;
        } else {
            return None;
        }
    }
    Some(s)
}

/// Whether the words before a match deny it: "Not saved" does not show "Saved". Before a code,
/// "no" is short for "number".
fn is_denied(before: &str, is_code: bool) -> bool {
    let before = before.strip_suffix(['-', '‐', '‑']).unwrap_or(before);
    let line = before.rsplit('\n').next().unwrap_or("");
    let mut words = line.split_whitespace().rev().map(str::to_lowercase).peekable();
    let is_hedged = words.peek().is_some_and(|word| HEDGES.contains(&word.as_str()));
    words.find(|word| !HEDGES.contains(&word.as_str())).is_some_and(|word| {
        let word = word.trim_start_matches(|c: char| !c.is_alphanumeric());
        let opens = words.next().is_none_or(|it| it.ends_with(['.', ':', '!']));
        let is_no = word == "no" && (is_hedged || (!is_code && opens));
        is_no || DENIALS.contains(&word) || word.ends_with("n't") || word.ends_with("n’t")
    })
}

/// Whether a match has a number that is equal in value, but another as a name.
fn is_numbered_otherwise(wanted: &[TextToken], seen: Passage<'_>) -> bool {
    let decimals = |token: &TextToken| match &token.kind {
        TokenKind::Number { decimals, .. } => Some(*decimals),
        _ => None,
    };
    let numbers = seen.tokens.iter().filter_map(|token| Some((token, decimals(token)?)));
    wanted.iter().filter_map(decimals).zip(numbers).any(|(wanted, (token, decimals))| {
        let before = seen.text[..token.span.start].trim_end_matches([' ', ':', '.', '\n']);
        let word = &before[before.trim_end_matches(char::is_alphabetic).len()..];
        wanted > 0
            && wanted != decimals
            && token.quantity().is_some_and(|it| it.unit.is_none())
            && NUMBERING.has(&Word::new(word))
    })
}

fn shape_length(example: Passage<'_>, seen: Passage<'_>) -> Option<usize> {
    let candidate = seen.tokens.get(..example.tokens.len())?;
    let numbers = example.tokens.iter().filter(|token| token.quantity().is_some()).count();
    let alike = |(model, token): (&TextToken, &TextToken)| {
        let (written, text) = (example.of(model), seen.of(token));
        match (&model.kind, &token.kind) {
            (
                TokenKind::Number { quantity: a, decimals: wanted },
                TokenKind::Number { quantity: b, decimals },
            ) => {
                let cents =
                    *wanted == 0 && *decimals == 2 && a.unit.is_some_and(number::is_currency);
                // In a date or a time, a year stays a year and `05` keeps its zero.
                let width = numbers < 2
                    || a.unit.is_some()
                    || (written.len() == 4) == (text.len() == 4)
                        && (text.len() >= written.len()
                            || example.tokens.first() == Some(model)
                            || !example.text.contains(':'));
                a.unit == b.unit
                    && (a.value < 0.0) == (b.value < 0.0)
                    && (wanted == decimals || cents)
                    && width
            }
            (TokenKind::Word(_), TokenKind::Word(_)) => words_alike(written, text, numbers > 0),
            (a, b) => a == b,
        }
    };
    example.tokens.iter().zip(candidate).all(alike).then_some(candidate.len())
}

/// Beside a number, a word is a unit or a label that must stay, unless it is a month or a code.
fn words_alike(model: &str, word: &str, beside_number: bool) -> bool {
    let is_code = |text: &str| text.chars().all(|c| c.is_uppercase() || c.is_numeric());
    let is_digits = |text: &str| text.chars().all(char::is_numeric);
    if !garbage::find(word, None).is_empty() || is_digits(model) != is_digits(word) {
        return false;
    }
    match (MONTHS.has(&Word::new(model)), beside_number) {
        (true, _) => MONTHS.has(&Word::new(word)),
        (false, true) => Word::new(model) == Word::new(word) || (is_code(model) && is_code(word)),
        (false, false) => {
            model.starts_with(char::is_uppercase) == word.starts_with(char::is_uppercase)
        }
    }
}

fn form_length(form: TextForm, rest: Passage<'_>) -> Option<usize> {
    let text = |i: usize| rest.tokens.get(i).map_or("", |token| rest.of(token));
    let quantity = |i: usize| rest.tokens.get(i).and_then(TextToken::quantity);
    let is_code = |i: usize| currency(text(i)).is_some();
    let is_month =
        |i: usize| text(i).starts_with(char::is_uppercase) && MONTHS.has(&Word::new(text(i)));
    let decimals = match rest.tokens.first()?.kind {
        TokenKind::Number { decimals, .. } => Some(decimals),
        _ => None,
    };
    match form {
        TextForm::Number => quantity(0).map(|_| 1),
        TextForm::WholeNumber => (decimals == Some(0)).then_some(1),
        TextForm::TwoDecimals => (decimals == Some(2)).then_some(1),
        TextForm::Percentage => (quantity(0)?.unit == Some('%')).then_some(1),
        TextForm::Price if is_code(0) => quantity(1).map(|_| 2),
        TextForm::Price if is_code(1) => quantity(0).map(|_| 2),
        TextForm::Price => match quantity(0)?.unit {
            Some(unit) => {
                (number::is_currency(unit) && matches!(decimals, Some(0 | 2))).then_some(1)
            }
            None => (decimals == Some(2)).then_some(1),
        },
        TextForm::Time => (quantity(0).is_some()
            && text(1) == ":"
            && text(2).len() == 2
            && quantity(2)?.value < 60.0)
            .then_some(3),
        TextForm::Date => {
            let digits = |i: usize| text(i).starts_with(|c: char| c.is_ascii_digit());
            let separated = matches!(text(1), "/" | "-" | ".") && text(1) == text(3);
            let after_ordinal = 1 + usize::from(matches!(text(1), "st" | "nd" | "rd" | "th"));
            if digits(0) && digits(2) && digits(4) && separated {
                Some(5)
            } else if digits(0) && is_month(after_ordinal) {
                Some(after_ordinal + 1)
            } else {
                (is_month(0) && digits(1)).then_some(2)
            }
        }
        TextForm::Email => {
            let joined = rest
                .tokens
                .windows(2)
                .take(40)
                .take_while(|pair| pair[0].span.end == pair[1].span.start);
            let address = rest.slice(0..joined.count() + 1).trimmed();
            let (name, domain) = address.as_str().split_once('@')?;
            (!rest.tokens[0].is_symbol() && !name.is_empty() && domain.contains('.'))
                .then_some(address.tokens.len())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(pattern: Pattern, op: TextOp, text: &str) -> bool {
        pattern.holds(op, Passage { text, tokens: &tokenise(text) })
    }

    #[test]
    fn literals_match_as_a_person_reads_them() {
        for (literal, text, shown) in [
            ("thank you", "THANK\u{a0}YOU!", true),
            ("We're done...", "We’re done…", true),
            ("Total: $1200", "Total\n$1,200.00", true),
            ("$0.00", "$0.50", false),
            ("1 item", "11 items", false),
            ("Saved", "Unsaved", false),
            ("Saved", "Could not be saved", false),
            ("3", "−3", false),
            ("€", "12 €", true),
            ("完了", "注文が完了しました", true),
        ] {
            assert_eq!(
                holds(Pattern::Literal(literal.into()), TextOp::Shows, text),
                shown,
                "{literal} in {text}"
            );
        }
        assert!(holds(Pattern::Literal("Paid".into()), TextOp::Is, "Status: paid"));
        assert!(!holds(Pattern::Literal("Paid".into()), TextOp::Is, "Partly paid"));
    }

    #[test]
    fn an_example_gives_a_shape() {
        for (example, text, alike) in [
            ("$12.50", "$1,049.00 a month", true),
            ("$12.50", "$12.5", false),
            ("$12.50", "$undefined", false),
            ("$12.50", "12.50", false),
            ("ORD-1234", "ORD-98", true),
            ("12:30", "9:05", true),
            ("12:30", "9:5", false),
            ("4 March 2026", "21 June 2027", true),
            ("4 March 2026", "NaN undefined NaN", false),
        ] {
            assert_eq!(
                holds(Pattern::Like(example.into()), TextOp::Is, text),
                alike,
                "{text} like {example}"
            );
        }
    }

    #[test]
    fn garbage_is_whole_words_in_their_own_case() {
        for text in
            ["$NaN", "NaNkg", "Hi, undefined!", "[object Promise]", "{{ user.name }}", "$Infinity"]
        {
            assert!(holds(Pattern::Garbage(None), TextOp::Shows, text), "{text}");
        }
        for text in ["Nancy's banana NANO", "NaNoWriMo", "Null Island", "annulled", "Infinity Pool"]
        {
            assert!(!holds(Pattern::Garbage(None), TextOp::Shows, text), "{text}");
        }
    }
}
