use serde_json::{Value, json};

use super::{ODD, PLAIN, confirmation, sentence, translator, why_not};
use crate::support::{FAIL, GLANCE, INCONCLUSIVE, PASS, Project, Reply, text};

#[test]
fn a_translation_is_made_once_and_judged_by_rule() {
    let (project, model) = (Project::with_page("<p>Total: 54</p>"), translator([sentence(PLAIN)]));
    let criteria = format!("{ODD}. No NaN.");
    let args = ["start", project.url(), &criteria, "--script", GLANCE];
    let first = project.json_with(&model, &args).report(FAIL);
    let clause = &first["clauses"][0];
    assert_eq!((&clause["text"], &clause["translated_by"]), (&json!(ODD), &json!("words")));
    assert!(text(&clause["reads_as"]).contains(PLAIN) && clause["opinion"].is_null(), "{clause}");
    assert!(first["clauses"][1]["translated_by"].is_null());
    assert_eq!((&first["model_calls"], model.requests().len()), (&json!(2), 2));

    let id = text(&first["loop_id"]);
    let again = project.json_with(&model, &["iterate", id]).report(FAIL);
    assert_eq!(again["diff"]["unchanged"], json!([first["issues"][0]["id"]]));
    assert_eq!(model.requests().len(), 2);
    let shown = project.run(&["status", id]).stdout;
    assert!(shown.contains(ODD) && shown.contains("by the model words"), "{shown}");
}

#[test]
fn explain_shows_the_translation_beside_the_original() {
    let model = translator([sentence(PLAIN)]);
    let clause = &Project::new().json_with(&model, &["explain", ODD]).report(PASS)["clauses"][0];
    assert_eq!((&clause["text"], &clause["translated_by"]), (&json!(ODD), &json!("words")));
    assert!(text(&clause["reads_as"]).contains(PLAIN));
}

#[test]
fn an_unfaithful_translation_is_refused_with_the_reason() {
    for (rewrite, refusal) in [
        (json!("the total is visible"), "it loses \"45\""),
        (json!("the total is not 45"), "it adds a negation"),
        (json!("the page shows \"Paid\""), "it adds \"Paid\""),
        (json!(ODD), "not understood either"),
        (Value::Null, "no way to express it"),
    ] {
        let model = translator([sentence(rewrite)]);
        let reason = why_not(&Project::new(), &model, &[]);
        assert!(reason.contains(refusal), "{reason}");
        assert_eq!(model.requests().len(), 1);
    }
}

#[test]
fn a_model_that_cannot_tell_right_from_wrong_translates_nothing() {
    let agreeable = Reply::json(json!({ "same": (1..=13).collect::<Vec<_>>() }));
    for (reply, refusal) in [(agreeable, "cannot tell"), (confirmation(false), "not confirm")] {
        let model = translator([sentence("the total is more than 45")]);
        model.answer("confirmation", [reply]);
        let reason = why_not(&Project::new(), &model, &[]);
        assert!(reason.contains(refusal), "{reason}");
    }
}

#[test]
fn neither_a_matter_of_taste_nor_an_understood_clause_is_sent() {
    let model = translator([sentence("the page is visible")]);
    let args = ["explain", "the page feels calm. The total is 45."];
    Project::new().json_with(&model, &args).report(INCONCLUSIVE);
    assert!(model.requests().is_empty());
}
