//! The word forms that printed formulas use: plurals, third persons and ordinals.

/// Singulars and plurals that the rules would get wrong.
const IRREGULAR_NOUNS: &[(&str, &str)] = &[
    ("bus", "buses"),
    ("child", "children"),
    ("cookie", "cookies"),
    ("hero", "heroes"),
    ("life", "lives"),
    ("movie", "movies"),
    ("person", "people"),
    ("pie", "pies"),
    ("quiz", "quizzes"),
    ("status", "statuses"),
    ("zombie", "zombies"),
];

/// Words that end in `s` and are not plurals.
const NOT_PLURALS: &[&str] =
    &["alias", "canvas", "fps", "gas", "lens", "news", "series", "species", "its", "yes"];

/// The ordinals that are written as words.
pub const ORDINALS: &[&str] = &[
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
];

/// A verb's third person, or a regular noun's plural.
pub fn with_s(word: &str) -> String {
    let sibilant = ["s", "x", "z", "ch", "sh"].iter().any(|end| word.ends_with(end));
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if sibilant || matches!(word, "go" | "do") => format!("{word}es"),
        _ if word == "have" => "has".to_owned(),
        _ => format!("{word}s"),
    }
}

/// The plural of a phrase's last word.
pub fn plural(phrase: &str) -> String {
    let (before, word) = phrase.split_at(phrase.rfind(' ').map_or(0, |space| space + 1));
    let irregular = IRREGULAR_NOUNS.iter().find(|(one, _)| *one == word);
    format!("{before}{}", irregular.map_or_else(|| with_s(word), |(_, many)| (*many).to_owned()))
}

/// The singular of a word, if it is a plural.
pub fn singular(word: &str) -> Option<String> {
    if let Some((one, _)) = IRREGULAR_NOUNS.iter().find(|(_, many)| *many == word) {
        return Some((*one).to_owned());
    }
    let stem = word.strip_suffix('s').filter(|stem| stem.len() > 2)?;
    if word == "menus" {
        return Some(stem.to_owned());
    }
    if NOT_PLURALS.contains(&word.to_lowercase().as_str()) || stem.ends_with(['s', 'u', 'i']) {
        return None;
    }
    Some(match stem.strip_suffix("ie") {
        Some(stem) => format!("{stem}y"),
        None if ["sse", "xe", "che", "she"].iter().any(|end| stem.ends_with(end)) => {
            stem[..stem.len() - 1].to_owned()
        }
        None => stem.to_owned(),
    })
}

/// "Second", "21st".
pub fn ordinal(n: usize) -> String {
    if let Some(word) = n.checked_sub(1).and_then(|index| ORDINALS.get(index)) {
        return (*word).to_owned();
    }
    ordinal_in_digits(n)
}

/// "2nd", "21st".
pub fn ordinal_in_digits(n: usize) -> String {
    let suffix = match (n % 100, n % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{n}{suffix}")
}
