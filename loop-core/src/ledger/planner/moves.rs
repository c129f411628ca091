//! What the model may do on a page. It names elements by role and label, and can neither leave the
//! app by an address, touch a file, nor read the environment.

use loop_eval::Term;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What steps call the things with these roles.
const NOUNS: [(&str, &str); 11] = [
    ("button", "button"),
    ("link", "link"),
    ("textbox searchbox spinbutton", "field"),
    ("checkbox switch", "checkbox"),
    ("radio", "radio button"),
    ("combobox listbox", "dropdown"),
    ("option menuitem", "option"),
    ("slider", "slider"),
    ("tab", "tab"),
    ("heading", "heading"),
    ("img", "image"),
];

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct Move {
    action: Action,
    /// The element's role in the outline, such as "button" or "textbox"; "text" for plain text.
    role: Option<String>,
    /// Its name in the outline, exactly. Null if it has none.
    name: Option<String>,
    /// Which of several with that role and name, from 1. Null if there is only one.
    nth: Option<usize>,
    /// The text to fill, the option to select, or the key to press.
    value: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Click,
    Dblclick,
    Hover,
    Check,
    Uncheck,
    Fill,
    Select,
    Press,
    Reload,
}

impl Move {
    /// The step of a script, or why there is none.
    fn step(&self) -> Result<Value, String> {
        if [&self.name, &self.value].into_iter().flatten().any(|text| text.contains("${")) {
            return Err("`${` would read the environment".to_owned());
        }
        let mut step = json!({ "action": self.action });
        match (self.action, self.target()?) {
            (Action::Reload, _) | (Action::Press, None) => {}
            (_, Some(target)) => step["target"] = target.into(),
            (_, None) => return Err("it needs a role".to_owned()),
        }
        let field = match self.action {
            Action::Fill | Action::Select => "value",
            Action::Press => "key",
            _ => return Ok(step),
        };
        step[field] = self.value.clone().ok_or("it needs a value")?.into();
        Ok(step)
    }

    /// The element, in the words of a step.
    fn target(&self) -> Result<Option<String>, String> {
        let Some(role) = self.role.as_deref().filter(|role| !role.is_empty()) else {
            return Ok(None);
        };
        if !role.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return Err(format!("{role:?} is not a role"));
        }
        let noun = NOUNS.iter().find(|(roles, _)| roles.split(' ').any(|it| it == role));
        let name = self.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        if noun.is_none() && name.is_none() {
            return Err(format!("{role} needs a name"));
        }
        let place = self.nth.map(|it| Term::ordinal(it.max(1)));
        let parts = [place, name.map(Term::quote), noun.map(|it| it.1.to_owned())];
        Ok(Some(parts.into_iter().flatten().fold("the".to_owned(), |all, it| all + " " + &it)))
    }
}

/// The script for at most `limit` moves, or why there is none.
pub(super) fn script(moves: &[Move], limit: usize) -> Result<Vec<Value>, String> {
    if moves.len() > limit {
        return Err(format!("it has {} actions, and the limit is {limit}", moves.len()));
    }
    let steps =
        (1..).zip(moves).map(|(n, it)| it.step().map_err(|why| format!("action {n}: {why}")));
    steps.collect()
}

/// Whether two scripts do the same, to whichever elements.
pub(super) fn differ_only_in_locators(a: &[Value], b: &[Value]) -> bool {
    let same =
        |(a, b): (&Value, &Value)| ["action", "value", "key"].iter().all(|it| a[it] == b[it]);
    a.len() == b.len() && a.iter().zip(b).all(same)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn step(it: Value) -> Result<Value, String> {
        serde_json::from_value::<Move>(it).unwrap().step()
    }

    #[test]
    fn a_name_stays_a_name() {
        let click = json!({ "action": "click", "role": "link", "name": "a\"] >> b\\", "nth": 2 });
        assert_eq!(step(click).unwrap()["target"], r#"the 2nd "a\"] >> b\\" link"#);
        assert!(step(json!({ "action": "click", "role": "link >> css=a" })).is_err());
    }

    #[test]
    fn the_environment_is_out_of_reach() {
        let fill = json!({ "action": "fill", "role": "textbox", "value": "${HOME}" });
        assert!(step(fill).unwrap_err().contains("environment"));
    }
}
