//! Keys, as people name them and as the browser does.

use loop_eval::{Quoting, Term};

/// Each key's name, and what else people call it, without spaces.
const KEYS: &[(&str, &str)] = &[
    ("Enter", "return"),
    ("Escape", "esc"),
    ("Tab", ""),
    ("Space", "spacebar"),
    ("Backspace", ""),
    ("Delete", "del"),
    ("Home", ""),
    ("End", ""),
    ("PageUp", "pgup"),
    ("PageDown", "pgdn"),
    ("ArrowLeft", "left leftarrow ←"),
    ("ArrowRight", "right rightarrow →"),
    ("ArrowUp", "up uparrow ↑"),
    ("ArrowDown", "down downarrow ↓"),
    ("Control", "ctrl"),
    ("Meta", "cmd command ⌘"),
    ("ControlOrMeta", ""),
    ("Alt", "option"),
    ("Shift", ""),
];
/// Keys that no button is named after, so that quotes make no difference.
const NO_BUTTONS: [&str; 5] = ["Enter", "Escape", "Tab", "Space", "Backspace"];

fn one(name: &str) -> Option<String> {
    let lower = name.to_lowercase();
    let is_it = |(own, others): &&(&str, &str)| {
        own.to_lowercase() == lower || !lower.is_empty() && others.split(' ').any(|it| it == lower)
    };
    let number = lower.strip_prefix('f').and_then(|it| it.parse::<u8>().ok());
    let is_letter = name.len() == 1 && name.starts_with(|c: char| c.is_ascii_graphic());
    match KEYS.iter().find(is_it) {
        Some((own, _)) => Some((*own).to_owned()),
        None if number.is_some_and(|it| (1..=12).contains(&it)) => Some(name.to_uppercase()),
        // A capital would be typed with Shift.
        None => is_letter.then_some(lower),
    }
}

/// The key or the combination that some terms name: `Enter`, `the right arrow key`, `Ctrl + K`.
pub(super) fn key(mut terms: &[Term]) -> Option<String> {
    if let [rest @ .., on, _, keyboard] = terms
        && on.is_any("on")
        && keyboard.is_any("keyboard")
    {
        terms = rest;
    }
    let is_key = terms.last()?.is_any("key keys") && terms.len() > 1;
    let is_described = terms[0].is_any("the");
    let own = terms.get(usize::from(is_described)..terms.len() - usize::from(is_key))?;
    let joined: String = own.iter().map(|it| it.text.replace(' ', "")).collect();
    let key = match one(&joined) {
        Some(key) => key,
        None => joined
            .split(['+', '-'])
            .map(one)
            .collect::<Option<Vec<_>>>()
            .filter(|it| it.len() > 1)?
            .join("+"),
    };
    // "Press Delete", `press "Home"` and "press the right arrow" are as likely about buttons.
    let is_plain = own.iter().all(|it| it.quoting == Quoting::Bare)
        && !is_described
        && key != "Delete"
        && !matches!(&*key, "+" | "-");
    let is_combined = key.len() > 1 && key.contains('+');
    (is_key || is_plain || is_combined || NO_BUTTONS.contains(&&*key)).then_some(key)
}
