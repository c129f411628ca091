//! The elements most like one that was not found.

use serde::Deserialize;

const SHOWN: usize = 5;

/// An element that the page has.
#[derive(Debug, Deserialize)]
pub(super) struct Candidate {
    selector: String,
    text: String,
    control: bool,
}

/// The candidates most like a selector, each as a selector with its text.
pub(super) fn nearest(wanted: &str, candidates: Vec<Candidate>) -> Vec<String> {
    let wanted = words(wanted);
    let mut ranked: Vec<_> =
        candidates.into_iter().map(|it| (likeness(&wanted, &it), it)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut shown = Vec::new();
    for (_, Candidate { selector, text, .. }) in ranked {
        let told = text.is_empty() || selector.contains(":has-text(");
        let line = if told { selector } else { format!("{selector} {text:?}") };
        if shown.len() < SHOWN && !shown.contains(&line) {
            shown.push(line);
        }
    }
    shown
}

fn likeness(wanted: &[String], candidate: &Candidate) -> f64 {
    let own = words(&format!("{} {}", candidate.selector, candidate.text));
    let best = |word: &String| {
        own.iter()
            .map(|other| strsim::normalized_damerau_levenshtein(word, other))
            .fold(0.0, f64::max)
    };
    let mean = wanted.iter().map(best).sum::<f64>() / wanted.len().max(1) as f64;
    mean + if candidate.control { 0.2 } else { 0.0 }
}

/// The words of a selector that name something, as opposed to its syntax.
fn words(text: &str) -> Vec<String> {
    const SYNTAX: [&str; 7] = ["has", "text", "data", "testid", "role", "name", "css"];
    let words = text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
    words.filter(|word| !word.is_empty() && !SYNTAX.contains(&word.as_str())).collect()
}
