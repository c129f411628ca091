//! Steps in words.

use std::path::Path;

use loop_capture::script::{Action, Script};
use loop_capture::{Error, ErrorKind};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::script::seeded;

const WORDINGS: &str = include_str!("wordings.txt");

fn parse(text: &str) -> Result<Script, Error> {
    Script::parse(text, Path::new("/project"))
}

fn actions(script: &Script) -> Vec<Action> {
    script.steps().map(|step| step.action).collect()
}

fn printed(script: &Script) -> String {
    script.steps().map(|step| format!("{step}\n")).collect()
}

#[test]
fn each_wording_is_read_as_its_steps() {
    let reading = |line: &str| match parse(line) {
        Ok(script) => format!("{line}\n  {}\n", json!(script)),
        Err(error) => format!("{line}\n  {}\n", error.message.lines().next().unwrap()),
    };
    insta::assert_snapshot!(WORDINGS.lines().map(reading).collect::<String>());
}

#[test]
fn what_was_read_is_printed_so_that_it_reads_the_same() {
    for script in WORDINGS.lines().filter_map(|line| parse(line).ok()) {
        let again = parse(&printed(&script)).unwrap();
        assert_eq!(actions(&again), actions(&script), "{}", printed(&script));
    }
}

/// Text that is made of what the grammar itself looks for.
fn awkward_text() -> impl Strategy<Value = String> {
    let piece = r#"( in | and | then |click |twice|3 times|timeout|[ a-cé“”"'`\\:,.()#\n])"#;
    prop::collection::vec(piece, 1..6).prop_map(|pieces| pieces.concat())
}

fn step_with(text: &str, selector: &str) -> [Value; 12] {
    [
        json!({ "action": "goto", "url": format!("/{text}") }),
        json!({ "action": "click", "selector": selector, "timeout_ms": 1500 }),
        json!({ "action": "uncheck", "selector": selector }),
        json!({ "action": "fill", "selector": selector, "value": text }),
        json!({ "action": "fill", "target": "the \"A and B\" field", "value": text, "submit": true }),
        json!({ "action": "select", "selector": selector, "value": text }),
        json!({ "action": "type", "selector": selector, "text": text }),
        json!({ "action": "press", "selector": selector, "key": text }),
        json!({ "action": "drag", "from": selector, "to": [1, 2] }),
        json!({ "action": "wait_for", "selector": selector }),
        json!({ "action": "mock", "url": "/a", "body": text }),
        json!({ "action": "dialog", "accept": true, "text": text }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, ..seeded() })]

    #[test]
    fn any_step_is_printed_in_words_that_are_that_step(
        text in awkward_text(),
        selector in awkward_text(),
        sort in 0..12_usize,
    ) {
        let step = &step_with(&text, &format!("a{selector}"))[sort];
        let script = parse(&step.to_string()).unwrap();
        let again = parse(&printed(&script)).map(|it| actions(&it)).map_err(|it| it.message);
        prop_assert_eq!(again, Ok(actions(&script)), "{}", printed(&script));
    }

    #[test]
    fn no_mix_of_wordings_causes_a_panic(
        words in prop::collection::vec(
            prop::sample::select(WORDINGS.split_whitespace().collect::<Vec<_>>()),
            0..8,
        ),
        line in prop::sample::select(WORDINGS.lines().collect::<Vec<_>>()),
        kept in 0..6_usize,
    ) {
        let mixed = line.split(' ').take(kept).chain(words).collect::<Vec<_>>().join(" ");
        prop_assert!(parse(&mixed).err().is_none_or(|error| error.kind == ErrorKind::Input));
    }
}

#[test]
fn the_same_is_done_again_only_where_one_step_did_it() {
    let script = parse("click the heart on the Old Tom card\nDo the same for Luna").unwrap();
    assert_eq!(json!(script)[1]["target"], "the heart on the Luna card");
    assert!(parse("delete Tom\nclick Confirm\nDo the same for Luna").is_err());
}

#[test]
fn a_value_is_entered_again_unless_it_is_quoted() {
    let value = |said| {
        let script = parse(&format!("Password: tulip\nType {said} in Confirm")).unwrap();
        json!(script)[1]["value"].clone()
    };
    assert_eq!(["tulip again", "it again", "the same password"].map(value), ["tulip"; 3]);
    assert_eq!(["\"tulip again\"", "Try again"].map(value), ["tulip again", "Try again"]);
}
