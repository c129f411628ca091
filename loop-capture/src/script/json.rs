//! Reads JSON as people type it, and points at places in it.

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseOptions, ParseStringErrorKind, Scanner, ast, parse_to_ast};
use serde_json::Value;

use super::curly::{Straightened, first_token};
use crate::Error;
use crate::caret::point;

/// Comments and trailing commas, and nothing else of JSON5.
const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};
/// A script is stored, and `serde_json` reads back nothing deeper.
const MAX_DEPTH: usize = 127;

/// A script's text in JSON.
pub(super) struct Document<'a> {
    source: &'a str,
    straight: Straightened,
}

impl<'a> Document<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { source, straight: Straightened::new(source) }
    }

    pub(super) fn parse(&self) -> Result<Value, Error> {
        if let Some(at) = too_deep(&self.straight.text) {
            let hint = "A script is a flat list of steps.";
            return Err(self.refuse(at, "it is nested too deeply", hint));
        }
        let tree = self.tree().map_err(|error| self.explain(&error))?;
        Ok(tree.map_or(Value::Null, Value::from))
    }

    /// Points at a field of the step with this index or, failing that, at the step.
    pub(super) fn point_at_step(&self, index: usize, field: Option<&str>) -> String {
        let Ok(Some(tree)) = self.tree() else { return String::new() };
        let step = tree.as_array().and_then(|list| list.elements.get(index)).unwrap_or(&tree);
        let field = field.and_then(|name| step.as_object()?.get(name));
        self.point(field.map_or(step.start(), Ranged::start))
    }

    fn tree(&self) -> Result<Option<ast::Value<'_>>, ParseError> {
        Ok(parse_to_ast(&self.straight.text, &Default::default(), &DIALECT)?.value)
    }

    /// The parser's complaint in plain words, and its fix.
    fn explain(&self, error: &ParseError) -> Error {
        use ParseErrorKind as Kind;
        use ParseStringErrorKind::{UnexpectedControlCharacter, UnterminatedStringLiteral};
        const EXAMPLE: &str =
            r##"A script is a JSON array, like [{"action": "click", "selector": "#pay"}]."##;

        let (text, at) = (&self.straight.text, error.range().start);
        let is_cut_off = text[at..].trim().is_empty()
            || matches!(
                error.kind(),
                Kind::UnterminatedArray
                    | Kind::UnterminatedObject
                    | Kind::UnterminatedCommentBlock
                    | Kind::String(UnterminatedStringLiteral)
            );
        if is_cut_off {
            let hint = "Close every quote, { and [ that is open.";
            return self.refuse(text.len(), "it ends too soon", hint);
        }
        let own_words = error.kind().to_string().to_lowercase();
        let lacks_quotes = text[at..].starts_with(['\'', '‘'])
            || *error.kind() == Kind::ExpectedStringObjectProperty;
        let (cause, hint) = match error.kind() {
            _ if lacks_quotes => (
                "expected a double quote",
                r#"Put names and text in double quotes: "action": "click"."#,
            ),
            Kind::String(UnexpectedControlCharacter) => (
                "a string runs past the end of its line",
                r"Close the quote, or write a line break as \n.",
            ),
            Kind::String(_) => ("invalid escape", r"Write a backslash as \\."),
            Kind::ExpectedColonAfterObjectKey => ("expected `:`", EXAMPLE),
            Kind::MultipleRootJsonValues => ("there is more after its end", EXAMPLE),
            // What comes straight after a string may have been meant to be in it.
            kind if *kind == Kind::ExpectedComma || text[..at].ends_with('"') => (
                "expected `,`",
                r#"Put a comma between steps and between fields. Write a quote inside text as \"."#,
            ),
            _ => (own_words.as_str(), EXAMPLE),
        };
        self.refuse(at, cause, hint)
    }

    fn refuse(&self, at: usize, cause: &str, hint: &str) -> Error {
        let message = format!("the script is not valid JSON: {cause}{}", self.point(at));
        Error::input("invalid_script", message, hint)
    }

    /// `at` is an offset in the straightened text.
    fn point(&self, at: usize) -> String {
        point(self.source, self.straight.origin(at).unwrap_or(self.source.trim_end().len()))
    }
}

/// Whether a script is written in JSON, and not in words.
pub(super) fn is_json(source: &str) -> bool {
    matches!(first_token(source), Some(Token::OpenBracket | Token::OpenBrace))
}

/// Where a text first goes deeper than [`MAX_DEPTH`].
fn too_deep(text: &str) -> Option<usize> {
    let (mut scanner, mut depth) = (Scanner::new(text, &Default::default()), 0_usize);
    while depth <= MAX_DEPTH {
        match scanner.scan().ok()?? {
            Token::OpenBracket | Token::OpenBrace => depth += 1,
            Token::CloseBracket | Token::CloseBrace => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Some(scanner.token_start())
}
