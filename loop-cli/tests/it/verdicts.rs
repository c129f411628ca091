//! Verdicts that tools of this kind commonly get wrong.

use serde_json::{Value, json};

use crate::support::{FAIL, GLANCE, INCONCLUSIVE, PASS, Project, text};

fn clicks(selectors: &[&str]) -> String {
    Value::from_iter(selectors.iter().map(|it| json!({"action": "click", "selector": it})))
        .to_string()
}

fn verdicts(report: &Value) -> Vec<&str> {
    report["clauses"].as_array().unwrap().iter().map(|clause| text(&clause["verdict"])).collect()
}

#[test]
fn a_brief_toast_between_steps_and_a_late_error_are_seen() {
    let project = Project::with_page(
        r#"<button id=a>First</button> <button id=b>Second</button> <p id=out role=alert></p>
        <script>
          a.onclick = () => { out.textContent = "Card declined"; setTimeout(() => out.textContent = "", 300) };
          b.onclick = () => fetch("/slow").then(() => out.textContent = "Upload failed");
        </script>"#,
    );
    project.server.route("/slow", 200, "{}", 500);
    let criteria = r#""Card declined" never appears; "Upload failed" never appears"#;
    let report = project.start(criteria, &clicks(&["#a", "#b"])).report(FAIL);
    assert_eq!(verdicts(&report), ["fail", "fail"]);
    assert_eq!(report["issues"][1]["step"], 2);
}

#[test]
fn text_that_cannot_be_seen_or_was_only_typed_is_not_shown() {
    let project = Project::with_page(
        r#"<p style="opacity: 0">Alpha</p>
        <p style="width: 0; height: 0; overflow: hidden">Beta</p>
        <div style="position: relative">Gamma <div style="position: absolute; inset: 0; background: #fff"></div></div>
        <input id=task> <p style="margin-top: 2000px">Omega</p>"#,
    );
    let criteria = r#""Alpha" appears; "Beta" appears; "Gamma" appears; the page shows "Buy milk"; "Omega" appears"#;
    let script = r##"[{"action": "fill", "selector": "#task", "value": "Buy milk"}]"##;
    let report = project.start(criteria, script).report(FAIL);
    assert_eq!(verdicts(&report), ["fail", "fail", "fail", "fail", "pass"]);
}

#[test]
fn a_toast_left_from_the_first_save_does_not_stand_for_the_second() {
    let page = |works: &str| {
        format!(
            r#"<button id=save>Save</button> <p id=out role=status></p>
            <script>let n = 0; save.onclick = () => {{ if ({works}) out.textContent = "Saved" }}</script>"#
        )
    };
    let project = Project::with_page(&page("n++ == 0"));
    let (criteria, script) = ("After the second save, Saved appears", clicks(&["#save", "#save"]));
    project.start(criteria, &script).report(FAIL);
    project.set_page(&page("true"));
    project.start(criteria, &script).report(PASS);
}

#[test]
fn a_subject_that_never_exists_is_not_a_pass() {
    let report =
        Project::with_page("").start("the total is never NaN", GLANCE).report(INCONCLUSIVE);
    assert_eq!(verdicts(&report), ["inconclusive"]);
}

#[test]
fn numbers_and_quotes_are_read_as_a_person_would() {
    let project = Project::with_page(
        "<p>Total: 1.165,50&nbsp;€</p> <p>Budget: ₹1,00,000</p> <p>Change: −3</p> <p>Fee: $0.50</p> <p>You’re all set</p>",
    );
    let criteria = "• The Total is 1165.5\r\n• the budget is 100,000\r\n• the change is -3\r\n\
                    • never $0.00\r\n• “you're ALL set” appears";
    assert_eq!(verdicts(&project.start(criteria, GLANCE).report(PASS)), ["pass"; 5]);
}

#[test]
fn the_same_fault_with_another_number_at_another_time_is_unchanged() {
    let page = |total: u32, delay: u32| {
        format!(
            "<button id=go>Update</button> <p>Total: <b id=sum>100</b></p>
            <script>go.onclick = () => setTimeout(() => sum.textContent = {total}, {delay})</script>"
        )
    };
    let project = Project::with_page(&page(300, 0));
    let first = project.start("the total is 200", &clicks(&["#go"])).report(FAIL);
    project.set_page(&page(400, 300));
    let second = project.json(&["iterate", text(&first["loop_id"])]).report(FAIL);
    assert_eq!(second["issues"][0]["observed"], "400");
    assert_eq!(second["diff"]["unchanged"], json!([first["issues"][0]["id"]]));
}

#[test]
fn a_recording_goes_on_until_an_open_deadline() {
    let project = Project::with_page(
        r#"<button id=go>Export</button> <p id=out></p>
        <script>go.onclick = () => setTimeout(() => out.textContent = "Ready", 3000)</script>"#,
    );
    project
        .start(r#""Ready" appears within 20 seconds of clicking Export"#, &clicks(&["#go"]))
        .report(PASS);
}

#[test]
fn one_frame_of_nan_is_caught_twenty_times_in_twenty() {
    let project = Project::with_page(
        r#"<button id=go>Go</button> <p>Total: <b id=sum>1</b></p> <canvas id=game></canvas>
        <script>
          const pen = game.getContext("2d");
          const draw = (value) => {
            sum.textContent = value;
            pen.clearRect(0, 0, 300, 150);
            pen.fillText(`Score: ${value}`, 10, 20);
          };
          draw(1);
          go.onclick = async () => {
            for (let n = 1; n <= 80; n++) {
              await new Promise(requestAnimationFrame);
              draw(n % 4 == 2 ? NaN : n);
            }
            go.textContent = "Done";
          };
        </script>"#,
    );
    let script = r##"[{"action": "click", "selector": "#go"}, {"action": "wait_for", "selector": "text=Done", "timeout_ms": 60000}]"##;
    let report =
        project.start("the total is never NaN, and the score is never NaN", script).report(FAIL);
    assert_eq!(verdicts(&report), ["fail", "fail"]);
    for issue in report["issues"].as_array().unwrap() {
        assert_eq!((&issue["frames"], &issue["occurrences"]), (&json!(1), &json!(20)), "{issue}");
    }
}

#[test]
fn garbage_that_a_framework_writes_is_traced_to_where_the_app_formatted_it() {
    let project = Project::with_page(
        r#"<p id=out></p> <script src="node_modules/view.js"></script> <script src="cart.js"></script>"#,
    );
    std::fs::create_dir(project.dir().join("node_modules")).unwrap();
    project.write(
        "node_modules/view.js",
        "const render = (text) => queueMicrotask(() => out.textContent = text);",
    );
    project
        .write("cart.js", "const cart = {};\nrender(`Total: ${(cart.price * 2).toFixed(2)}`);\n");
    let report = project.start("the total is never NaN", GLANCE).report(FAIL);
    assert_eq!(report["issues"][0]["source"], "cart.js:2");
}
