use std::path::Path;
use std::time::Duration;

use loop_capture::script::{Action, MAX_STEPS, Place, Script};
use loop_capture::{Error, ErrorKind};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

fn parse(text: &str) -> Result<Script, Error> {
    Script::parse(text, Path::new("/project"))
}

fn actions(text: &str) -> Vec<Action> {
    parse(text).unwrap().resolve().unwrap().steps.into_iter().map(|step| step.action).collect()
}

#[test]
fn every_action_is_read_under_its_own_name() {
    let steps = json!([
        {"action": "goto", "url": "/cart"}, {"action": "reload"},
        {"action": "click", "x": 1, "y": 2}, {"action": "dblclick", "selector": "a"},
        {"action": "hover", "selector": "a"}, {"action": "check", "selector": "a"},
        {"action": "uncheck", "selector": "a"}, {"action": "fill", "selector": "a", "value": ""},
        {"action": "select", "selector": "a", "value": "b"}, {"action": "press", "key": " "},
        {"action": "type", "text": "b", "selector": "a"},
        {"action": "hold", "key": "a", "seconds": 1}, {"action": "drag", "from": "a", "to": [3, 4]},
        {"action": "upload", "selector": "a", "path": [env!("CARGO_MANIFEST_PATH")]},
        {"action": "scroll"}, {"action": "wait"}, {"action": "wait_for", "selector": "a"},
        {"action": "expect", "criteria": "no ${x}", "timeout_ms": 250},
    ]);
    let script = parse(&steps.to_string()).unwrap();
    let read = script.resolve().unwrap().steps;
    assert_eq!(read.len(), 18);
    for step in &read {
        assert_eq!(step.action.name(), steps[step.number - 1]["action"]);
    }
    let (from, to) = (Place::Selector("a".into()), Place::Point { x: 3.0, y: 4.0 });
    assert_eq!(read[12].action, Action::Drag { from, to });
    assert_eq!(read[14].action, Action::Scroll { dx: 0.0, dy: 600.0, place: None });
    assert_eq!(read[15].action, Action::Wait { duration: Duration::from_secs(1) });
    assert_eq!([read[0].timeout, read[17].timeout].map(|t| t.as_millis()), [10_000, 250]);
    assert_eq!(script.expectations(), [(18, "no ${x}".to_owned())]);
}

#[test]
fn scripts_are_read_as_people_type_them() {
    let clean = actions(r#"[{"action": "fill", "selector": "[a=\"b\"] “c”, //d", "value": "2"}]"#);
    for typed in [
        r#"[{“action”: “fill”, “selector”: “[a="b"] “c”, //d”, ”value”: 2,},]"#,
        r#"{"action": "fill", "selector": "[a=\"b\"] “c”, //d", "value": 2, "comment": "x"}"#,
        "\u{feff}// pay\n[\u{a0}{\"action\": \"fill\", /* , */ \"value\": 2,
          \"selector\": \"[a=\\\"b\\\"] “c”, //d\", \"timeout_ms\": null}, // end\n]",
    ] {
        assert_eq!(actions(typed), clean, "{typed}");
    }
}

#[test]
fn errors_show_the_place_and_the_fix() {
    let deep = "[".repeat(500);
    let scripts = [
        " ",
        r#"{"steps": []}"#,
        "[\n  {\"action\": \"reload\"},\n  {\"action\": \"clik\", \"selector\": \"#pay\"}\n]",
        r#"[{"action": "navigate", "url": "/"}]"#,
        r#"[{“action”: “fill”, “selector”: “é”, “text”: “a”}]"#,
        r#"[{"action": "reload"}, {"action": "click"}]"#,
        r#"[{"action": "wait", "seconds": 1e99}]"#,
        r#"[{"action": "reload"} {"action": "reload"}]"#,
        "[{'action': 'reload'}]",
        r#"[{"action": "reload"}"#,
        r#"["click"]"#,
        &deep,
    ];
    let errors = scripts.map(|script| parse(script).unwrap_err());
    assert!(errors.iter().all(|error| error.kind == ErrorKind::Input));
    insta::assert_snapshot!(errors.map(|e| format!("{}\n{}", e.message, e.hint)).join("\n\n"));
}

#[test]
fn a_quote_inside_text_is_refused_with_its_fix() {
    for selector in [r#"[a="b"]"#, r##"a[href="#top"]"##, r#"a[href="/"]"#] {
        let error = parse(&format!(r#"{{"action": "click", "selector": "{selector}"}}"#));
        assert!(error.unwrap_err().hint.contains("a quote inside text"), "{selector}");
    }
}

#[test]
fn too_many_steps_are_refused() {
    let steps = |count| json!(vec![json!({"action": "reload"}); count]).to_string();
    assert_eq!(parse(&steps(MAX_STEPS)).unwrap().len(), MAX_STEPS);
    assert_eq!(parse(&steps(MAX_STEPS + 1)).unwrap_err().code, "script_too_large");
}

#[test]
fn variables_are_stored_by_name_and_resolved_as_secrets() {
    let typed = json!([{"action": "type", "text": "${PASS}, $${PASS}, ${1} and $5"}]);
    let stored = serde_json::to_value(parse(&typed.to_string()).unwrap()).unwrap();
    assert_eq!(stored, typed);

    let script: Script = serde_json::from_value(stored).unwrap();
    let resolved = script.resolve_with(|_| Some("a\"${B}".into())).unwrap();
    let text = "a\"${B}, ${PASS}, ${1} and $5".into();
    assert_eq!(resolved.steps[0].action, Action::Type { text, place: None });
    assert_eq!(resolved.secrets, ["a\"${B}"]);

    let unset = script.resolve_with(|_| None).unwrap_err();
    assert!(unset.code == "unset_variable" && unset.message.contains("${PASS}"), "{unset}");
}

#[test]
fn uploads_are_anchored_and_must_exist() {
    let script = parse(r#"[{"action": "upload", "selector": "a", "path": "cat.png"}]"#).unwrap();
    assert_eq!(serde_json::to_value(&script).unwrap()[0]["path"], "/project/cat.png");
    assert_eq!(script.resolve().unwrap_err().code, "upload_not_found");
}

pub(crate) fn seeded() -> Config {
    let rng_seed = RngSeed::Fixed(2);
    Config { cases: 2000, rng_seed, failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_damage_to_a_script_causes_a_panic(
        edits in prop::collection::vec((0..120_usize, 0..3_usize, r#"[\[\]{}",:\\“”/*$\n é0e-]{0,3}"#), 1..5),
    ) {
        let script = r#"[{"action":"drag","from":"${A}","to":[1,2]},
            {“action”:“hold”,"key":"\n","seconds":1.5},{"action":"wait"}]"#;
        let mut chars: Vec<char> = script.chars().collect();
        for (at, cut, insert) in edits {
            chars.splice(at.min(chars.len())..(at + cut).min(chars.len()), insert.chars());
        }
        let result = parse(&String::from_iter(chars)).and_then(|s| s.resolve_with(|_| None));
        prop_assert!(result.err().is_none_or(|error| error.kind == ErrorKind::Input));
    }

    #[test]
    fn strict_json_keeps_its_text(text in r#"[\[\]{}",:\\“”/*\n\u{a0} a]{0,12}"#) {
        let script = json!([{"action": "type", "text": text}]).to_string();
        prop_assert_eq!(actions(&script), [Action::Type { text, place: None }]);
    }
}
