//! The digest of what a page loaded, without what a server makes afresh for each answer.

use std::ops::Range;

/// The ends of the names of values that are drawn at random: `nonce`, `wsToken`, `_csrf`.
const RANDOM_NAMES: [&str; 3] = ["nonce", "token", "csrf"];
const MIN_RANDOM_LENGTH: usize = 8;
/// What stands before a time or a port.
const BEFORE_NUMBERS: [&str; 7] = ["?t=", "&t=", "?v=", "&v=", "?ts=", "localhost:", "127.0.0.1:"];

/// The digest of a document, a script or a style sheet, for [`Sink::loaded`](crate::Sink::loaded).
/// Nonces, the times in addresses and local ports do not change it.
pub fn digest(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let lower = text.to_ascii_lowercase();
    let ends = |word: &'static str| lower.match_indices(word).map(|(at, word)| at + word.len());
    let random =
        RANDOM_NAMES.into_iter().flat_map(ends).filter_map(|end| random_value(&lower, end));
    let numbers = BEFORE_NUMBERS.into_iter().flat_map(ends);
    let numbers = numbers.map(|start| run(&lower, start, |c| c.is_ascii_digit()));
    let mut passing: Vec<_> = random.chain(numbers).collect();
    passing.sort_by_key(|range| range.start);

    let (mut hasher, mut done) = (blake3::Hasher::new(), 0);
    for range in passing {
        hasher.update(text[done..range.start.max(done)].as_bytes());
        done = done.max(range.end);
    }
    hasher.update(text[done..].as_bytes()).finalize().to_string()
}

/// The value after a name: as in `nonce="…"`, `'nonce-…'`, `token: "…"` or `csrf" content="…"`.
fn random_value(text: &str, name_end: usize) -> Option<Range<usize>> {
    let skip = |from| run(text, from, |c| "\\\"' =:".contains(c)).end;
    let mut start = skip(name_end);
    if let Some(word) = ["content=", "value="].iter().find(|word| text[start..].starts_with(**word))
    {
        start = skip(start + word.len());
    }
    let is_value = text[..start].ends_with(['"', '\'']) || text[..start].ends_with("nonce");
    let value = run(text, start, |c| c.is_ascii_alphanumeric() || "+/=_-".contains(c));
    (is_value && value.len() >= MIN_RANDOM_LENGTH).then_some(value)
}

fn run(text: &str, start: usize, belongs: impl Fn(char) -> bool) -> Range<usize> {
    start..text.len() - text[start..].trim_start_matches(belongs).len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_edit_changes_it() {
        for (text, is_passing) in [
            (r#"<script nonce="aGVsbG8gN+/=">é</script>"#, true),
            (r#"script-src 'nonce-aGVsbG8gN'; {\"nonce\":\"aGVsbG8gN\"}"#, true),
            (r#"<meta name="csrf-token" content="aGVsbG8gN">"#, true),
            (r#"const wsToken = "aGVsbG8gN", host = "localhost:517N/";"#, true),
            (r#"import "/src/cart.js?t=176720000N";"#, true),
            ("const token = readTokenN();", false),
            ("<p>Total: $N</p>", false),
        ] {
            let [one, other] = ["1", "2"].map(|it| digest(text.replace('N', it).as_bytes()));
            assert_eq!(one == other, is_passing, "{text}");
        }
    }
}
