//! Reads one step from its JSON.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Map, Value};

use super::action::{Action, Answer, DEFAULT_TIMEOUT_MS, Mock, Place, ScriptStep};

/// The longest that one step may wait or hold a key.
const MAX_SECONDS: f64 = 3600.0;
const MAX_PIXELS: f64 = 1e7;

/// Fields that any step may have. A `comment` is for the reader.
const COMMON_FIELDS: [&str; 3] = ["action", "timeout_ms", "comment"];

/// Each action's name, its fields, and an example of them.
const ACTIONS: [(&str, &[&str], &str); 23] = [
    ("goto", &["url"], r#", "url": "/cart""#),
    ("reload", &[], ""),
    ("back", &[], ""),
    ("forward", &[], ""),
    ("click", &["selector", "target", "x", "y"], r##", "selector": "#pay""##),
    ("dblclick", &["selector", "target", "x", "y"], r#", "selector": "text=Rename""#),
    ("rightclick", &["selector", "target", "x", "y"], r##", "selector": "#file""##),
    ("hover", &["selector", "target", "x", "y"], r##", "selector": "#menu""##),
    ("check", &["selector", "target"], r##", "selector": "#terms""##),
    ("uncheck", &["selector", "target"], r##", "selector": "#terms""##),
    (
        "fill",
        &["selector", "target", "value", "submit"],
        r##", "selector": "#city", "value": "Oslo""##,
    ),
    ("select", &["selector", "target", "value"], r##", "selector": "#size", "value": "Large""##),
    ("press", &["key", "selector", "target"], r#", "key": "Enter""#),
    ("type", &["text", "selector", "target"], r#", "text": "hello""#),
    ("hold", &["key", "seconds"], r#", "key": "ArrowRight", "seconds": 0.5"#),
    ("drag", &["from", "to"], r##", "from": "#card", "to": {"x": 600, "y": 300}"##),
    ("upload", &["selector", "target", "path"], r##", "selector": "#photo", "path": "cat.png""##),
    ("scroll", &["dy", "dx", "selector", "target"], r#", "dy": 600"#),
    ("wait", &["seconds"], r#", "seconds": 1"#),
    ("wait_for", &["selector", "target"], r#", "selector": "text=Saved""#),
    ("expect", &["criteria"], r#", "criteria": "the total is $12""#),
    (
        "mock",
        &["url", "method", "status", "body", "delay_ms", "abort"],
        r#", "url": "/api/pay", "status": 500"#,
    ),
    ("dialog", &["accept", "text"], r#", "accept": false"#),
];

/// What other tools call our actions and fields. These only steer "did you mean".
const OTHER_NAMES: [(&str, &[&str]); 19] = [
    ("goto", &["navigate", "open", "visit", "go", "load"]),
    ("reload", &["refresh"]),
    ("back", &["goback"]),
    ("forward", &["goforward"]),
    ("mock", &["route", "intercept", "stub"]),
    ("rightclick", &["contextmenu", "contextclick"]),
    ("click", &["tap"]),
    ("dblclick", &["doubleclick"]),
    ("fill", &["input", "enter", "set", "setvalue", "clear"]),
    ("select", &["selectoption", "choose"]),
    ("press", &["key", "keypress", "keydown"]),
    ("drag", &["draganddrop", "dragto"]),
    ("wait", &["sleep", "pause", "delay", "waitfortimeout"]),
    ("wait_for", &["waitforselector", "waituntil"]),
    ("expect", &["assert", "verify", "see"]),
    ("selector", &["element", "locator", "css", "id"]),
    ("seconds", &["ms", "duration", "time", "milliseconds"]),
    ("value", &["text", "option", "label"]),
    ("text", &["value"]),
];

/// What is wrong with a step.
#[derive(Debug)]
pub(super) struct Problem {
    /// Completes "step 2 of the script".
    pub(super) message: String,
    pub(super) hint: String,
    /// The field at fault.
    pub(super) field: Option<String>,
}

impl Problem {
    pub(super) fn new(
        field: Option<&str>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Self { message: message.into(), hint: hint.into(), field: field.map(str::to_owned) }
    }
}

pub(super) fn read(number: usize, step: &Value) -> Result<ScriptStep, Problem> {
    let fields = Fields::of(step)?;
    let action = fields.action()?;
    let timeout_ms = fields.number("timeout_ms", 1.0, MAX_SECONDS * 1000.0)?;
    let timeout = Duration::from_secs_f64(timeout_ms.unwrap_or(DEFAULT_TIMEOUT_MS) / 1000.0);
    Ok(ScriptStep::new(number, action, timeout))
}

/// The fields of a step whose action is known, and takes all of them.
struct Fields<'a> {
    name: &'a str,
    example: &'static str,
    map: &'a Map<String, Value>,
}

impl<'a> Fields<'a> {
    fn of(step: &'a Value) -> Result<Self, Problem> {
        const SHAPE: &str = r##"Write each step like {"action": "click", "selector": "#pay"}."##;
        let map = step.as_object().ok_or_else(|| Problem::new(None, "is not an object", SHAPE))?;
        let name = map.get("action").and_then(Value::as_str);
        let name = name.ok_or_else(|| Problem::new(None, "names no \"action\"", SHAPE))?;
        let Some((_, own, example)) = ACTIONS.iter().find(|(known, ..)| *known == name) else {
            let hint = suggest(name, "The actions are", &ACTIONS.map(|(known, ..)| known));
            let message = format!("has the unknown action {name:?}");
            return Err(Problem::new(Some("action"), message, hint));
        };
        let allowed = [own, &COMMON_FIELDS[1..]].concat();
        let known = |field: &str| own.contains(&field) || COMMON_FIELDS.contains(&field);
        if let Some(field) = map.keys().find(|field| !known(field)) {
            let hint = suggest(field, &format!("`{name}` takes"), &allowed);
            let message = format!("({name}) has the unknown field {field:?}");
            return Err(Problem::new(Some(field), message, hint));
        }
        Ok(Self { name, example, map })
    }

    fn action(&self) -> Result<Action, Problem> {
        let element = || self.element()?.ok_or_else(|| self.missing("selector"));
        Ok(match self.name {
            "goto" => Action::Goto { url: self.word("url")? },
            "reload" => Action::Reload,
            "back" => Action::Back,
            "forward" => Action::Forward,
            "click" => Action::Click { place: self.pointer()? },
            "dblclick" => Action::DoubleClick { place: self.pointer()? },
            "rightclick" => Action::RightClick { place: self.pointer()? },
            "hover" => Action::Hover { place: self.pointer()? },
            "check" => Action::Check { place: element()? },
            "uncheck" => Action::Uncheck { place: element()? },
            "fill" => Action::Fill {
                place: element()?,
                value: self.text("value")?,
                submit: self.truth("submit")?.unwrap_or(false),
            },
            "select" => Action::Select { place: element()?, value: self.text("value")? },
            "press" => Action::Press { key: self.key()?, place: self.element()? },
            "type" => Action::Type { text: self.text("text")?, place: self.element()? },
            "hold" => Action::Hold {
                key: self.key()?,
                duration: self.seconds()?.ok_or_else(|| self.missing("seconds"))?,
            },
            "drag" => Action::Drag { from: self.place("from")?, to: self.place("to")? },
            "upload" => Action::Upload { place: element()?, paths: self.paths()? },
            "scroll" => {
                let dx = self.pixels("dx")?;
                let dy = self.pixels("dy")?.unwrap_or(if dx.is_some() { 0.0 } else { 600.0 });
                Action::Scroll { dx: dx.unwrap_or(0.0), dy, place: self.element()? }
            }
            "wait" => Action::Wait { duration: self.seconds()?.unwrap_or(Duration::from_secs(1)) },
            "wait_for" => Action::WaitFor { place: self.element()? },
            "mock" => Action::Mock(self.mock()?),
            "dialog" => Action::Dialog(Answer {
                accept: self.truth("accept")?.unwrap_or(true),
                text: self.get("text").map(|_| self.text("text")).transpose()?,
            }),
            _ => Action::Expect { criteria: self.word("criteria")? },
        })
    }

    /// A `null` counts as left out: programs that write scripts fill unused fields with it.
    fn get(&self, field: &str) -> Option<&'a Value> {
        self.map.get(field).filter(|value| !value.is_null())
    }

    fn problem(&self, field: &str, message: &str) -> Problem {
        let hint = format!(r#"Write it like {{"action": "{}"{}}}."#, self.name, self.example);
        Problem::new(Some(field), format!("({}) {message}", self.name), hint)
    }

    fn missing(&self, field: &str) -> Problem {
        self.problem(field, &format!("needs {field:?}"))
    }

    fn wrong(&self, field: &str, wanted: &str) -> Problem {
        self.problem(field, &format!("needs {field:?} to be {wanted}"))
    }

    fn text(&self, field: &str) -> Result<String, Problem> {
        match self.get(field).ok_or_else(|| self.missing(field))? {
            Value::String(text) => Ok(text.clone()),
            value @ (Value::Number(_) | Value::Bool(_)) => Ok(value.to_string()),
            _ => Err(self.wrong(field, "text")),
        }
    }

    /// Text that may not be blank.
    fn word(&self, field: &str) -> Result<String, Problem> {
        let text = self.text(field)?;
        if text.trim().is_empty() {
            return Err(self.problem(field, &format!("has an empty {field:?}")));
        }
        Ok(text)
    }

    fn key(&self) -> Result<String, Problem> {
        if self.text("key")? == " " { Ok("Space".to_owned()) } else { self.word("key") }
    }

    fn number(&self, field: &str, min: f64, max: f64) -> Result<Option<f64>, Problem> {
        let read = |value| {
            number_in(value, min, max)
                .ok_or_else(|| self.wrong(field, &format!("a number from {min} to {max}")))
        };
        self.get(field).map(read).transpose()
    }

    fn pixels(&self, field: &str) -> Result<Option<f64>, Problem> {
        self.number(field, -MAX_PIXELS, MAX_PIXELS)
    }

    fn seconds(&self) -> Result<Option<Duration>, Problem> {
        Ok(self.number("seconds", 0.0, MAX_SECONDS)?.map(Duration::from_secs_f64))
    }

    fn truth(&self, field: &str) -> Result<Option<bool>, Problem> {
        let read = |value: &Value| value.as_bool().or_else(|| value.as_str()?.parse().ok());
        let read = |value| read(value).ok_or_else(|| self.wrong(field, "true or false"));
        self.get(field).map(read).transpose()
    }

    fn mock(&self) -> Result<Mock, Problem> {
        let status = self.number("status", 200.0, 599.0)?.map(|it| it as u16);
        let body =
            self.get("body").map(|it| it.as_str().map_or_else(|| it.to_string(), String::from));
        let abort = self.truth("abort")?.unwrap_or(false);
        if abort && (status.is_some() || body.is_some()) {
            return Err(self.problem("abort", r#"takes "abort" or an answer, not both"#));
        }
        let method = self.get("method").map(|_| self.word("method")).transpose()?;
        if method.as_ref().is_some_and(|it| !it.bytes().all(|it| it.is_ascii_alphabetic())) {
            return Err(self.wrong("method", "one such as GET or POST"));
        }
        let delay_ms = self.number("delay_ms", 0.0, MAX_SECONDS * 1000.0)?.unwrap_or(0.0);
        let (method, delay) =
            (method.map(|it| it.to_uppercase()), Duration::from_millis(delay_ms as u64));
        Ok(Mock { url: self.word("url")?, method, status, body, delay, abort })
    }

    /// A `selector`, or a `target` in words.
    fn element(&self) -> Result<Option<Place>, Problem> {
        match (self.get("selector"), self.get("target")) {
            (None, None) => Ok(None),
            (Some(_), None) => self.word("selector").map(Place::Selector).map(Some),
            (None, Some(_)) => self.word("target").map(Place::Named).map(Some),
            _ => Err(self.problem("target", r#"takes "selector" or "target", not both"#)),
        }
    }

    /// An element, or `x` and `y`.
    fn pointer(&self) -> Result<Place, Problem> {
        let coordinate = |field| self.number(field, 0.0, MAX_PIXELS);
        match (self.element()?, coordinate("x")?, coordinate("y")?) {
            (element, None, None) => element.ok_or_else(|| self.missing("selector")),
            (Some(_), ..) => {
                Err(self.problem("selector", r#"takes "selector" or "x" and "y", not both"#))
            }
            (None, Some(x), Some(y)) => Ok(Place::Point { x, y }),
            (None, Some(_), None) => Err(self.missing("y")),
            (None, None, Some(_)) => Err(self.missing("x")),
        }
    }

    /// A selector, `{"target": "…"}`, `{"x": 1, "y": 2}` or `[1, 2]`.
    fn place(&self, field: &str) -> Result<Place, Problem> {
        let (x, y) = match self.get(field).ok_or_else(|| self.missing(field))? {
            Value::String(_) => return self.word(field).map(Place::Selector),
            Value::Object(map) if map.len() == 1 && map.contains_key("target") => {
                return Self { map, ..*self }.word("target").map(Place::Named);
            }
            Value::Object(point) if point.len() == 2 => (point.get("x"), point.get("y")),
            Value::Array(point) if point.len() == 2 => (point.first(), point.last()),
            _ => (None, None),
        };
        match [x, y].map(|value| number_in(value?, 0.0, MAX_PIXELS)) {
            [Some(x), Some(y)] => Ok(Place::Point { x, y }),
            _ => Err(self.wrong(field, "a selector or a point")),
        }
    }

    fn paths(&self) -> Result<Vec<PathBuf>, Problem> {
        let Some(Value::Array(paths)) = self.get("path") else {
            return Ok(vec![self.word("path")?.into()]);
        };
        let paths = paths.iter().map(|path| path.as_str().map(PathBuf::from));
        paths.collect::<Option<_>>().ok_or_else(|| self.wrong("path", "a path or a list of paths"))
    }
}

fn number_in(value: &Value, min: f64, max: f64) -> Option<f64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (min..=max).contains(&number).then_some(number)
}

/// A hint that lists the names, after the nearest one if any is near.
fn suggest(typed: &str, lead: &str, names: &[&str]) -> String {
    let list = format!("{lead}: {}.", names.join(", "));
    let typed: String = typed.chars().filter(|c| c.is_alphanumeric()).take(40).collect();
    let typed = typed.to_lowercase();
    let synonym = OTHER_NAMES
        .iter()
        .find(|(name, others)| names.contains(name) && others.contains(&typed.as_str()))
        .map(|(name, _)| *name);
    let nearest = names
        .iter()
        .map(|name| (strsim::damerau_levenshtein(&typed, &name.replace('_', "")), *name))
        .filter(|(distance, name)| *distance <= name.len() / 3)
        .min()
        .map(|(_, name)| name);
    match synonym.or(nearest) {
        Some(name) => format!("Did you mean {name:?}? {list}"),
        None => list,
    }
}
