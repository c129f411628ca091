//! Finds the JSON in what a model or an agent wrote, which may have prose or a code fence around it.

use std::ops::Range;

use serde_json::{Deserializer, Value};

/// How many opening brackets are tried as the start of a value.
const MAX_STARTS: usize = 10_000;

/// What a text holds.
#[derive(Debug, Default)]
pub(crate) struct EmbeddedJson {
    /// The outermost values, each with its place.
    pub(crate) values: Vec<(Value, Range<usize>)>,
    /// Where a bracket starts what is not JSON. The search goes on inside it.
    pub(crate) false_starts: Vec<usize>,
    /// Whether the search came to the end: no value was cut off, and the brackets were not too many.
    pub(crate) is_complete: bool,
}

impl EmbeddedJson {
    /// Searches for the values that start with one of `brackets`.
    pub(crate) fn find(text: &str, brackets: &[char]) -> Self {
        let (mut found, mut from) = (Self::default(), 0);
        for _ in 0..MAX_STARTS {
            let Some(offset) = text[from..].find(brackets) else {
                return Self { is_complete: true, ..found };
            };
            let start = from + offset;
            let mut stream = Deserializer::from_str(&text[start..]).into_iter();
            match stream.next() {
                Some(Ok(value)) => {
                    from = start + stream.byte_offset();
                    found.values.push((value, start..from));
                }
                // What lies inside a value that never ends is a part, and no answer.
                Some(Err(fault)) if fault.is_eof() => break,
                _ => {
                    from = start + 1;
                    found.false_starts.push(start);
                }
            }
        }
        found
    }
}
