//! What leaves a page: requests, downloads and tabs.

use loop_eval::Observation;
use serde_json::{Value, json};

use super::record;

fn click(selector: &str) -> Value {
    json!({ "action": "click", "selector": selector })
}

#[tokio::test]
async fn a_request_has_its_body_and_says_whether_a_script_made_it() {
    let seen = record("outgoing.html", json!([click("#send")])).await;
    let requests = seen.all(|it| match it {
        Observation::Request(it) => Some((it.method.as_str(), it.is_fetch, it.body.as_deref())),
        _ => None,
    });
    let cut_short = "é".repeat(2048) + "…";
    let expected = [
        ("GET", false, None),
        ("POST", true, Some(r#"{"name":"Zoë"}"#)),
        ("POST", true, Some(&cut_short)),
        ("POST", true, None),
        ("PUT", true, Some("a=1")),
    ];
    assert_eq!(requests, expected, "{:?}", seen.observations);
}

#[tokio::test]
async fn a_download_and_each_further_tab_are_observed() {
    let script = json!([click("#export"), click("#help"), click("#leave"), click("#popup")]);
    let seen = record("outgoing.html", script).await;
    let events = seen.all(|it| match it {
        Observation::Download { name, .. } => Some(("download", name.as_str())),
        Observation::Tab { url, .. } => Some(("tab", url.rsplit('/').next()?)),
        _ => None,
    });
    assert_eq!(events, [("download", "orders.csv"), ("tab", "tab.html"), ("tab", "still.html")]);
}
