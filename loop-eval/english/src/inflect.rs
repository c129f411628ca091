//! The forms of English verbs.

use loop_formula::inflect::with_s;

/// Verbs whose past forms follow no rule.
const IRREGULAR_VERBS: &[(&str, &[&str])] = &[
    ("bear", &["bore", "borne"]),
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

/// The verbs that a word may be a form of, an irregular one last. Some are not English, which is
/// harmless: no table has them.
pub(super) fn verb_bases(word: &str) -> Vec<String> {
    let endings = [
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ed", ""),
        ("ed", "e"),
        ("ied", "y"),
        ("ing", ""),
        ("ing", "e"),
    ];
    let mut bases = Vec::new();
    for (ending, own) in endings {
        let Some(stem) = word.strip_suffix(ending).filter(|stem| stem.len() > 1) else { continue };
        let base = format!("{stem}{own}");
        if ending.ends_with('s') && with_s(&base) != word {
            continue;
        }
        if let ([.., a, b], "") = (stem.as_bytes(), own)
            && a == b
            && a.is_ascii()
        {
            bases.push(stem[..stem.len() - 1].to_owned());
        }
        bases.push(base);
    }
    let irregular = IRREGULAR_VERBS.iter().filter(|(_, forms)| forms.contains(&word));
    bases.extend(irregular.map(|(verb, _)| (*verb).to_owned()));
    bases
}
