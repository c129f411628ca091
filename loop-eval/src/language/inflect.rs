//! English word forms: plurals, tenses and ordinals.

/// Verbs whose past forms follow no rule.
const IRREGULAR_VERBS: &[(&str, &[&str])] = &[
    ("become", &["became"]),
    ("begin", &["began", "begun"]),
    ("bring", &["brought"]),
    ("buy", &["bought"]),
    ("choose", &["chose", "chosen"]),
    ("come", &["came"]),
    ("do", &["did"]),
    ("draw", &["drew", "drawn"]),
    ("fall", &["fell", "fallen"]),
    ("fly", &["flew", "flown"]),
    ("freeze", &["froze", "frozen"]),
    ("get", &["got", "gotten"]),
    ("give", &["gave", "given"]),
    ("go", &["went"]),
    ("grow", &["grew", "grown"]),
    ("hang", &["hung"]),
    ("have", &["has", "had"]),
    ("hide", &["hid", "hidden"]),
    ("hold", &["held"]),
    ("keep", &["kept"]),
    ("leave", &["left"]),
    ("lose", &["lost"]),
    ("make", &["made"]),
    ("pay", &["paid"]),
    ("rise", &["rose", "risen"]),
    ("run", &["ran"]),
    ("say", &["said"]),
    ("see", &["saw", "seen"]),
    ("send", &["sent"]),
    ("shoot", &["shot"]),
    ("show", &["shown"]),
    ("shrink", &["shrank", "shrunk"]),
    ("sit", &["sat"]),
    ("stand", &["stood"]),
    ("take", &["took", "taken"]),
    ("tell", &["told"]),
    ("throw", &["threw", "thrown"]),
    ("write", &["wrote", "written"]),
];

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

pub(super) const ORDINALS: &[&str] = &[
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
];

/// Every form of a verb. Some are not English, which is harmless: nobody types them.
pub(super) fn verb_forms(base: &str) -> Vec<String> {
    let stem = base.strip_suffix('e').unwrap_or(base);
    let last = base.chars().last().unwrap_or_default();
    let mut forms = vec![
        base.to_owned(),
        with_s(base),
        format!("{stem}ed"),
        format!("{stem}ing"),
        format!("{base}ing"),
        format!("{base}{last}ed"),
        format!("{base}{last}ing"),
    ];
    forms.extend(base.strip_suffix('y').map(|stem| format!("{stem}ied")));
    let irregular = IRREGULAR_VERBS.iter().filter(|(verb, _)| *verb == base);
    forms.extend(irregular.flat_map(|(_, forms)| forms.iter().map(|form| (*form).to_owned())));
    forms
}

/// A verb's third person, or a regular noun's plural.
pub(super) fn with_s(word: &str) -> String {
    let sibilant = ["s", "x", "z", "ch", "sh"].iter().any(|end| word.ends_with(end));
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if sibilant || matches!(word, "go" | "do") => format!("{word}es"),
        _ if word == "have" => "has".to_owned(),
        _ => format!("{word}s"),
    }
}

/// The plural of a phrase's last word.
pub(super) fn plural(phrase: &str) -> String {
    let (before, word) = phrase.split_at(phrase.rfind(' ').map_or(0, |space| space + 1));
    let irregular = IRREGULAR_NOUNS.iter().find(|(one, _)| *one == word);
    format!("{before}{}", irregular.map_or_else(|| with_s(word), |(_, many)| (*many).to_owned()))
}

/// The singular of a word, if it is a plural.
pub(super) fn singular(word: &str) -> Option<String> {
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
pub(super) fn ordinal(n: usize) -> String {
    if let Some(word) = n.checked_sub(1).and_then(|index| ORDINALS.get(index)) {
        return (*word).to_owned();
    }
    let suffix = match (n % 100, n % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{n}{suffix}")
}
