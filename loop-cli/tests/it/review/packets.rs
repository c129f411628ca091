use std::path::Path;

use serde_json::{Value, json};

use super::{check, each, git_init, quick, read};
use crate::support::{FAIL, INCONCLUSIVE, Model, Output, PASS, Project, Reply, text};

fn review(project: &Project, flags: &[&str]) -> Output {
    project.json(&quick(&[&["review", project.url()], flags].concat()))
}

#[test]
fn a_packet_has_the_findings_of_every_layer_and_iterate_sees_them_fixed() {
    let project = Project::with_page(r#"<h1>Shop</h1><p style="color:#ccc">Free delivery</p>"#);
    git_init(&project);
    project.write(".env", "KEY=1");
    let remark = json!([{ "message": "no <footer>", "file": "index.html", "line": 4 }]);
    project.write("reply", format!("I looked.\n```json\n{remark}\n```\n"));
    let flags = [
        ["--criteria", r#"the page shows "Shop"; the page shows "Cart""#],
        ["--test", "grep -q Cart index.html || { echo no cart; exit 7; }"],
        ["--analyst", "cat > briefing; cat reply"],
        ["--goal", "A shop"],
    ];
    let packet = review(&project, flags.as_flattened()).report(FAIL);
    assert_eq!(packet["status"], "revise");
    let kinds = each(&packet["issues"], "kind");
    assert_eq!(kinds.len(), 4, "{kinds:?}");
    assert_eq!([kinds[0], kinds[2], kinds[3]], ["test_failed", "low_contrast", "analyst"]);
    for (change, subject) in
        each(&packet["changes"], "change").iter().zip(["grep", "Cart", "Free delivery", "footer"])
    {
        assert!(change.contains(subject), "{change}");
    }
    assert_eq!(each(&packet["changes"], "issue"), each(&packet["issues"], "id"));
    assert_eq!(packet["works"][0], r#"the page shows "Shop""#);
    assert_eq!(check(&packet["checks"], "script")["ran"], false);
    assert_eq!(check(&packet["checks"], "audit")["verdict"], "fail");
    let markdown = read(&project, text(&packet["markdown"]));
    for part in [r"no \<footer\>", "Observed: no cart", "Source: index.html:4", "![The issue](</"] {
        assert!(markdown.contains(part), "{part} is not in {markdown}");
    }
    let briefing: Value = serde_json::from_str(&read(&project, "briefing")).unwrap();
    assert_eq!((each(&briefing["issues"], "id").len(), &briefing["goal"]), (3, &json!("A shop")));
    assert_eq!(briefing["changed_files"], json!(["index.html", "reply"]));
    let id = text(&packet["loop_id"]);
    assert_eq!(project.json(&["status", id]).report(FAIL), packet);
    assert!(project.run(&["status", id]).stdout.contains("revise: 4 issues to fix"));

    project.set_page("<h1>Shop</h1><p>Cart</p>");
    project.write("reply", r#"{"issues": [{"message": "a dull title", "severity": "minor"}]}"#);
    let packet = project.json(&["iterate", id]).report(PASS);
    assert_eq!(packet["caveats"], json!(["minor: a dull title"]));
    assert_eq!(packet["diff"]["fixed"].as_array().unwrap().len(), 4);
    assert!(Path::new(text(&packet["proof"]["mp4"])).is_file());
}

#[test]
fn what_was_held_back_is_not_said_to_work() {
    let project =
        Project::with_page("<form method=post action=/api/join><button>Join</button></form>");
    let packet = review(&project, &[]).report(PASS);
    let works = packet["works"].to_string();
    assert!(works.contains("no text is cut off, in what was reached"), "{works}");
    assert!(!works.contains("request") && !works.contains("does something"), "{works}");
    let held = r#"the request POST /api/join, which a click on "Join" sends, was held back"#;
    let caveats = packet["caveats"].as_array().unwrap();
    assert!(caveats.contains(&json!(format!("not observed: {held}"))), "{caveats:?}");
    assert!(caveats.iter().any(|it| text(it).contains("--explore")), "{caveats:?}");

    project.set_page("<button onclick=\"fetch('/api/join', { method: 'POST' })\">Join</button>");
    project.server.route("/api/join", 200, "{}", 0);
    let packet = review(&project, &["--script", "click Join"]).report(PASS);
    assert!(packet["works"].to_string().contains("no request fails"), "{packet}");
    assert!(!packet["caveats"].to_string().contains("held back"), "{packet}");
}

#[test]
fn a_page_that_is_blank_or_was_not_seen_is_not_accepted() {
    let project = Project::with_page("<div></div>");
    let packet = review(&project, &[]).report(FAIL);
    assert_eq!(each(&packet["issues"], "kind"), ["blank_page"]);
    assert_eq!(packet["works"], json!([]));

    project.server.set_down(true);
    let packet = review(&project, &["--test", "true"]).report(INCONCLUSIVE);
    assert_eq!(packet["status"], "blocked");
    assert_eq!(check(&packet["checks"], "audit")["ran"], false);
}

#[test]
fn what_was_asked_and_not_answered_blocks() {
    let project = Project::with_page("<h1>Shop</h1>");
    let packet = review(&project, &["--criteria", "the colours sing"]).report(INCONCLUSIVE);
    assert!(text(&packet["reason"]).contains("could not be decided"), "{packet}");

    let packet = review(&project, &["--analyst", "echo Looks good"]).report(INCONCLUSIVE);
    assert_eq!(check(&packet["checks"], "code_review")["ran"], false);
}

#[test]
fn a_step_that_cannot_run_is_to_be_revised() {
    let project = Project::with_page("<h1>Shop</h1>");
    let script = r##"[{"action": "click", "selector": "#pay", "timeout_ms": 200}]"##;
    let packet = review(&project, &["--script", script]).report(FAIL);
    assert_eq!(each(&packet["issues"], "kind"), ["step_failed"]);
    assert_eq!(check(&packet["checks"], "script")["verdict"], "fail");
}

#[test]
fn a_goal_is_judged_by_a_model_or_listed_as_not_checked() {
    let project = Project::with_page("<h1>Shop</h1>");
    let packet = review(&project, &["--goal", "A blog"]).report(PASS);
    assert_eq!(check(&packet["checks"], "goal")["ran"], false);
    assert!(text(&packet["caveats"][0]).starts_with("the goal was not checked"));

    git_init(&project);
    // Git's list of these three has an even length, and its zero bytes lie as UTF-16's do.
    project.write("app.js", "let posts");
    project.write("style.css", "h1 {}");
    let model = Model::start();
    model.answer("opinion", [Reply::json(json!({ "verdict": "fail", "reason": "a shop" }))]);
    model.answer("review", [Reply::json(json!({ "issues": [{ "message": "no posts" }] }))]);
    let args = quick(&["review", project.url(), "--goal", "A blog"]);
    let packet = project.json_with(&model, &args).report(FAIL);
    assert_eq!(each(&packet["issues"], "kind"), ["model_review", "model_opinion"]);
    assert_eq!(model.asked("opinion")[0].images(), 1);
    assert!(model.asked("review")[0].body.to_string().contains("<h1>Shop</h1>"));
    assert!(model.asked("review")[0].body.to_string().contains("new file app.js"));

    // The model that objected is gone, which fixes nothing.
    let packet = project.json(&["iterate", text(&packet["loop_id"])]).report(INCONCLUSIVE);
    assert_eq!(packet["diff"]["unverified"].as_array().unwrap().len(), 2);
}
