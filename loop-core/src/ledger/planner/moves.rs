//! What the model may do on a page. It names elements by role and label, and can neither leave the
//! app by an address, touch a file, nor read the environment.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct Move {
    action: Action,
    /// The element's role in the outline, such as "button" or "textbox"; "text" for plain text.
    role: Option<String>,
    /// Its name in the outline, exactly. Null if it has none.
    name: Option<String>,
    /// Which of several with that role and name, from 1. Null for the first.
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
        match (self.action, self.selector()?) {
            (Action::Reload, _) | (Action::Press, None) => {}
            (_, Some(selector)) => step["selector"] = selector.into(),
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

    fn selector(&self) -> Result<Option<String>, String> {
        let Some(role) = self.role.as_deref().filter(|role| !role.is_empty()) else {
            return Ok(None);
        };
        if !role.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return Err(format!("{role:?} is not a role"));
        }
        let name = self.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let quoted =
            name.map(|it| format!("\"{}\"", it.replace('\\', "\\\\").replace('"', "\\\"")));
        let selector = match (role, quoted) {
            ("text", Some(name)) => format!("text={name}"),
            ("text", None) => return Err("text needs a name".to_owned()),
            (_, Some(name)) => format!("role={role}[name={name}]"),
            (_, None) => format!("role={role}"),
        };
        Ok(Some(match self.nth {
            Some(nth @ 2..) => format!("{selector} >> nth={}", nth - 1),
            _ => selector,
        }))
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
        assert_eq!(step(click).unwrap()["selector"], r#"role=link[name="a\"] >> b\\"] >> nth=1"#);
        assert!(step(json!({ "action": "click", "role": "link >> css=a" })).is_err());
    }

    #[test]
    fn the_environment_is_out_of_reach() {
        let fill = json!({ "action": "fill", "role": "textbox", "value": "${HOME}" });
        assert!(step(fill).unwrap_err().contains("environment"));
    }
}
