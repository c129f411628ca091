//! Keeps passwords, tokens and `${ENV}` values out of what is stored and shown.

use super::served::ServedFolder;
use crate::Error;

pub(crate) const MASK: &str = "•••";

/// A shorter secret is masked only as a whole word, since it is bound to occur inside others.
/// It is also the least of a secret that is masked where a message cuts it short.
pub(crate) const TELLING_LENGTH: usize = 4;

/// Texts to hide, however a page or a message has spelt them.
#[derive(Clone, Default)]
pub(crate) struct Secrets {
    texts: Vec<String>,
    /// Where texts come from, each as a name and the text. Not all of these need be secret.
    names: Vec<(String, String)>,
    /// No secret, but kept out of the same texts.
    pub(crate) mirror: Option<ServedFolder>,
}

impl std::fmt::Debug for Secrets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(MASK)
    }
}

impl Secrets {
    pub(crate) fn new(secrets: impl IntoIterator<Item = String>) -> Self {
        let mut all = Self::default();
        all.extend(secrets);
        all
    }

    pub(crate) fn extend(&mut self, secrets: impl IntoIterator<Item = String>) {
        let trimmed = secrets.into_iter().map(|secret| secret.trim().to_owned());
        self.texts.extend(trimmed.filter(|secret| !secret.is_empty()));
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        let new: Vec<_> = other.texts.iter().filter(|secret| !self.holds(secret)).collect();
        self.texts.extend(new.into_iter().cloned());
    }

    pub(crate) fn with_mirror(&self, mirror: Option<ServedFolder>) -> Self {
        Self { mirror, ..self.clone() }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(String::as_str)
    }

    /// Gives a text the name that stands for it in a timeline, should it be a secret.
    pub(crate) fn add_name(&mut self, name: String, text: &str) {
        self.names.push((name, text.trim().to_owned()));
    }

    pub(crate) fn name(&self, secret: &str) -> &str {
        self.names.iter().find(|(_, text)| text == secret).map_or("a password", |(name, _)| name)
    }

    /// The text with a name.
    pub(crate) fn named(&self, name: &str) -> Option<&str> {
        self.names.iter().find(|(known, _)| known == name).map(|(_, text)| text.as_str())
    }

    /// Whether this very text is one of them.
    pub(crate) fn holds(&self, text: &str) -> bool {
        self.iter().any(|secret| secret == text)
    }

    pub(crate) fn mask_error(&self, mut error: Error) -> Error {
        self.mask_all(error.texts());
        error
    }

    pub(crate) fn mask_all<'a>(&self, texts: impl IntoIterator<Item = &'a mut String>) {
        for text in texts {
            *text = self.mask(text);
        }
    }

    pub(crate) fn mask(&self, text: &str) -> String {
        let masked = self.replace(text, |_| MASK.to_owned());
        self.mirror.iter().fold(masked, |text, mirror| mirror.undo(&text))
    }

    /// Puts something in the place of each secret.
    pub(crate) fn replace(&self, text: &str, mut with: impl FnMut(&str) -> String) -> String {
        let mut masked = String::with_capacity(text.len());
        let mut rest = text;
        while let Some(next) = rest.chars().next() {
            let in_word = masked.ends_with(char::is_alphanumeric);
            let ends = self.iter().filter_map(|it| Some((it, strip_secret(rest, it, in_word)?)));
            if let Some((secret, after)) = ends.min_by_key(|(_, after)| after.len()) {
                masked.push_str(&with(secret));
                rest = after;
            } else {
                masked.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
        masked
    }
}

/// What follows the secret, if the text starts with it.
fn strip_secret<'a>(text: &'a str, secret: &str, in_word: bool) -> Option<&'a str> {
    // A storage state can hold many, and each is tried at every character.
    let (found, wanted) = (*text.as_bytes().first()?, *secret.as_bytes().first()?);
    if found.is_ascii_alphanumeric() && wanted.is_ascii() && !found.eq_ignore_ascii_case(&wanted) {
        return None;
    }
    strip_char(text, secret.chars().next()?).next()?;
    // Readings branch, since "%25" is a percent sign both with and without its "25".
    let mut rests = vec![text];
    let mut count = 0;
    for wanted in secret.chars() {
        let next: Vec<_> = rests.iter().flat_map(|rest| strip_char(rest, wanted)).collect();
        if next.is_empty() {
            let cut_short = |rest: &&str| rest.starts_with('…') || rest.starts_with("...");
            return rests.into_iter().find(cut_short).filter(|_| count >= TELLING_LENGTH);
        }
        rests = next;
        rests.sort_by_key(|rest| rest.len());
        rests.dedup_by_key(|rest| rest.len());
        count += 1;
    }
    let whole_word = |rest: &str| !in_word && !rest.starts_with(char::is_alphanumeric);
    rests.into_iter().find(|rest| count >= TELLING_LENGTH || whole_word(rest))
}

/// What follows each spelling of a character that the text starts with: itself in either case,
/// escaped with a backslash, or encoded for a URL or a form.
fn strip_char(text: &str, wanted: char) -> impl Iterator<Item = &str> {
    let same = |found: char| found.to_lowercase().eq(wanted.to_lowercase());
    let plain = text.strip_prefix(same);
    let escaped = text.strip_prefix('\\').and_then(|rest| rest.strip_prefix(wanted));
    let space = text.strip_prefix(['+', ' ']).filter(|_| wanted.is_whitespace());
    let encoded = wanted.encode_utf8(&mut [0; 4]).bytes().try_fold(text, |rest, byte| {
        let (digits, after) = rest.strip_prefix('%')?.split_at_checked(2)?;
        (u8::from_str_radix(digits, 16) == Ok(byte)).then_some(after)
    });
    [plain, escaped, space, encoded].into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mask(secrets: &[&str], text: &str) -> String {
        Secrets::new(secrets.iter().map(|secret| secret.to_string())).mask(text)
    }

    #[test]
    fn every_spelling_is_masked() {
        for spelling in [
            "pä ss\"100%",
            "PÄ SS\"100%",
            "pä ss\\\"100%",
            "p%C3%A4%20ss%22100%25",
            "p%c3%a4+ss%22100%25",
        ] {
            assert_eq!(mask(&["pä ss\"100%"], &format!("?pw={spelling}&n=1")), "?pw=•••&n=1");
        }
    }

    #[test]
    fn a_secret_that_was_cut_short_is_masked() {
        assert_eq!(mask(&["correct horse"], "read \"correct ho…\""), "read \"•••…\"");
        assert_eq!(mask(&["correct horse"], "the correct house"), "the correct house");
    }

    #[test]
    fn the_longer_of_two_secrets_wins() {
        assert_eq!(mask(&["hunter", "hunter2x"], "hunter2x hunter"), "••• •••");
    }

    #[test]
    fn a_short_or_empty_secret_leaves_other_words_alone() {
        assert_eq!(mask(&["a", "", " "], "a banana, pw=a"), "••• banana, pw=•••");
    }
}
