//! Reads what the Recorder of Chrome's DevTools exports as JSON.

use loop_eval::Term;
use serde_json::{Value, json};
use url::{Position, Url};

use super::variables::escape;
use crate::Error;

const MODIFIERS: [&str; 4] = ["Control", "Alt", "Meta", "Shift"];
/// A longer accessible name is all the text of a card, which no person would call it by.
const LONGEST_NAME: usize = 60;

pub(super) fn is_export(document: &Value) -> bool {
    document["steps"].get(0).is_some_and(|it| it["type"].is_string())
}

/// Follows an export from step to step.
#[derive(Default)]
struct Reader {
    /// Addresses on the site that was recorded become paths, so that it runs on any target.
    origin: Option<url::Origin>,
    held: Vec<String>,
    scrolled: (f64, f64),
}

pub(super) fn steps(export: &Value) -> Result<Vec<Value>, Error> {
    let (mut reader, mut steps) = (Reader::default(), Vec::new());
    for (number, step) in (1..).zip(export["steps"].as_array().into_iter().flatten()) {
        steps.extend(reader.step(step).map_err(|fault| {
            Error::input(
                "invalid_script",
                format!("step {number} of the Recorder's export {fault}"),
                "Remove that step in the Recorder, or write the script in words.",
            )
        })?);
    }
    Ok(steps)
}

fn text<'a>(step: &'a Value, field: &str) -> Result<&'a str, String> {
    step[field].as_str().ok_or_else(|| format!("has no {field:?}"))
}

/// A step on an element. Its accessible name outlasts a restyling, so that comes first.
fn on_element(step: &Value, action: &str) -> Result<Value, String> {
    let chain = |it: &Value| match it {
        Value::Array(parts) => parts.iter().filter_map(Value::as_str).map(escape).collect(),
        part => Vec::from_iter(part.as_str().map(escape)),
    };
    let chains: Vec<Vec<String>> =
        step["selectors"].as_array().into_iter().flatten().map(chain).collect();
    let name =
        chains.iter().find_map(|it| it.first()?.strip_prefix("aria/").filter(|_| it.len() == 1));
    let name = name.map(|it| it.split("[role=").next().unwrap_or(it).trim());
    let part = |part: &String| match part.split_once('/') {
        Some(("aria", _)) => None,
        Some(("pierce", css)) => Some(css.to_owned()),
        Some((engine @ ("xpath" | "text"), rest)) => Some(format!("{engine}={rest}")),
        _ => Some(part.clone()),
    };
    let selector = chains.iter().find_map(|it| it.iter().map(part).collect::<Option<Vec<_>>>());
    let is_name = |it: &&str| !it.is_empty() && (it.len() <= LONGEST_NAME || selector.is_none());
    match (name.filter(is_name), &selector) {
        (Some(name), _) => Ok(json!({ "action": action, "target": Term::quote(name) })),
        (_, Some(parts)) => Ok(json!({ "action": action, "selector": parts.join(" >> ") })),
        _ => Err("has no selector".to_owned()),
    }
}

impl Reader {
    fn step(&mut self, step: &Value) -> Result<Option<Value>, String> {
        Ok(Some(match text(step, "type")? {
            // The page's size is Loop's own option, and a tab that closes ends the recording.
            "setViewport" | "close" => return Ok(None),
            "navigate" => {
                json!({ "action": "goto", "url": escape(&self.address(text(step, "url")?)) })
            }
            "click" if step["button"] == "secondary" => on_element(step, "rightclick")?,
            "click" => on_element(step, "click")?,
            "doubleClick" => on_element(step, "dblclick")?,
            "hover" => on_element(step, "hover")?,
            "waitForElement" if step["visible"] != false && step["count"] != 0 => {
                on_element(step, "wait_for")?
            }
            "change" => {
                let mut fill = on_element(step, "fill")?;
                fill["value"] = escape(text(step, "value")?).into();
                fill
            }
            "keyDown" | "keyUp" => {
                let key = text(step, "key")?;
                self.held.retain(|it| it != key);
                if step["type"] == "keyUp" {
                    return Ok(None);
                } else if MODIFIERS.contains(&key) {
                    self.held.push(key.to_owned());
                    return Ok(None);
                }
                json!({ "action": "press", "key": ([&self.held[..], &[key.to_owned()]].concat().join("+")) })
            }
            "scroll" => {
                let [x, y] = ["x", "y"].map(|it| step[it].as_f64().unwrap_or_default());
                let (left, top) = std::mem::replace(&mut self.scrolled, (x, y));
                let mut scroll =
                    on_element(step, "scroll").unwrap_or(json!({ "action": "scroll" }));
                (scroll["dx"], scroll["dy"]) = ((x - left).into(), (y - top).into());
                scroll
            }
            other => return Err(format!("is a {other:?}, which Loop cannot take")),
        }))
    }

    fn address(&mut self, address: &str) -> String {
        match Url::parse(address) {
            Ok(url) if *self.origin.get_or_insert_with(|| url.origin()) == url.origin() => {
                url[Position::BeforePath..].to_owned()
            }
            _ => address.to_owned(),
        }
    }
}
