//! Console messages, exceptions and their stacks.

use loop_eval::{CallSite, ConsoleLevel, ConsoleMessage};
use serde_json::Value;

use super::network;
use crate::browser::playwright::{text, value};
use crate::browser::probe;

const MAX_CHARACTERS: usize = 10_000;

/// The message in a `console` event, unless it is no doing of the page's.
pub(super) fn message(t: f64, event: &Value, stack: Option<&str>) -> Option<ConsoleMessage> {
    let (words, location) = (text(&event["text"]), &event["location"]);
    let url = text(&location["url"]);
    let from_browser = event["args"].as_array().is_none_or(Vec::is_empty);
    let level = match text(&event["type"]) {
        "error" | "assert" => ConsoleLevel::Error,
        "warning" => ConsoleLevel::Warning,
        _ => ConsoleLevel::Log,
    };
    let about_probe = url == probe::NAME
        || words.starts_with("Blocked script execution in")
        || words.contains("GPU stall due to ReadPixels");
    if from_browser && (about_probe || network::is_favicon(url)) {
        return None;
    }
    let echoes_request = from_browser
        && (words.starts_with("Failed to load resource") || words.contains("by CORS policy"));
    let from_one = |number: &Value| number.as_u64().map_or(1, |number| number as u32 + 1);
    let stack = match stack {
        Some(stack) => call_sites(stack),
        None if echoes_request || url.is_empty() || url == probe::NAME => Vec::new(),
        None => vec![CallSite {
            url: url.to_owned(),
            line: from_one(&location["lineNumber"]),
            column: from_one(&location["columnNumber"]),
        }],
    };
    Some(ConsoleMessage { t, level, text: shortened(words), stack, echoes_request })
}

/// The file that a `console` event says a page may not load, because that is itself a file.
pub(super) fn refused_file(event: &Value) -> Option<&str> {
    let words = text(&event["text"]);
    let is_refusal = event["args"].as_array().is_none_or(Vec::is_empty)
        && (words.contains("by CORS policy") || words.starts_with("Fetch API cannot load"));
    let address = words.split([' ', '\'']).find(|it| is_refusal && it.starts_with("file:"))?;
    address.trim_end_matches('.').rsplit('/').next()
}

/// The exception in a `pageError` event.
pub(super) fn exception(t: f64, event: &Value) -> ConsoleMessage {
    let error = &event["error"]["error"];
    let words = match (text(&error["name"]), text(&error["message"])) {
        ("", "") => value::plain(&event["error"]["value"]).to_string(),
        ("", words) | (words, "") => words.to_owned(),
        (name, message) => format!("{name}: {message}"),
    };
    ConsoleMessage {
        t,
        level: ConsoleLevel::Exception,
        text: shortened(&words),
        stack: call_sites(text(&error["stack"])),
        echoes_request: false,
    }
}

fn shortened(words: &str) -> String {
    // React says what differed only after the whole tree of components above it.
    let room = if words.contains("react.dev/link/hydration-mismatch") { 10 } else { 1 };
    match words.char_indices().nth(room * MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words.to_owned(),
    }
}

/// The calls in one of V8's stack traces, without the probe's own.
pub(crate) fn call_sites(stack: &str) -> Vec<CallSite> {
    stack.lines().filter_map(call_site).filter(|site| site.url != probe::NAME).collect()
}

fn call_site(line: &str) -> Option<CallSite> {
    let call = line.trim().strip_prefix("at ")?;
    let place = match call.strip_suffix(')') {
        Some(call) => call.split_once(" (")?.1,
        None => call.trim_start_matches("async "),
    };
    let mut parts = place.rsplitn(3, ':');
    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    let url = parts.next().filter(|url| !url.contains("<anonymous>"))?;
    Some(CallSite { url: url.to_owned(), line, column })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_calls_that_have_a_place_in_the_page() {
        let stack = "Error: at once\n    at wrapper (loop-probe.js:3:4)\n    \
            at draw (http://localhost:3000/(shop)/cart.js?t=1:31:7)\n    at Array.map (<anonymous>)\n    \
            at eval (eval at run (http://localhost:3000/a.js:1:1), <anonymous>:1:2)\n    \
            at async file:///app/index.html:9:2";
        let sites = call_sites(stack);
        let found: Vec<_> = sites.iter().map(|it| (it.url.as_str(), it.line, it.column)).collect();
        assert_eq!(
            found,
            [("http://localhost:3000/(shop)/cart.js?t=1", 31, 7), ("file:///app/index.html", 9, 2)]
        );
    }
}
