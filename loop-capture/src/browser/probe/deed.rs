//! What a person does in a window.

use loop_eval::NodeId;
use serde::Deserialize;
use serde_json::Value;

/// Something that a person did, as `deeds.js` or the browser tells it.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Deed {
    pub(crate) deed: String,
    pub(crate) t: f64,
    pub(crate) node: Option<NodeId>,
    pub(crate) value: Option<String>,
    pub(crate) checked: Option<bool>,
    pub(crate) is_field: bool,
    pub(crate) is_secret: bool,
    pub(crate) files: Vec<String>,
    pub(crate) at: Option<(f64, f64)>,
}

impl Deed {
    /// What an event of the DevTools protocol says that a person did to the browser itself.
    pub(crate) fn of_browser(event: &Value) -> Option<Self> {
        let params = &event["params"];
        let (deed, value) = match params["navigationType"].as_str() {
            None => ("answer", &params["userInput"]),
            Some("reload" | "reloadBypassingCache") => ("reload", &params["url"]),
            Some("historySameDocument" | "historyDifferentDocument") => ("travel", &params["url"]),
            Some("differentDocument") => ("goto", &params["url"]),
            Some(_) => return None,
        };
        let (value, checked) = (value.as_str().map(str::to_owned), params["result"].as_bool());
        Some(Self { deed: deed.to_owned(), value, checked, ..Self::default() })
    }
}
