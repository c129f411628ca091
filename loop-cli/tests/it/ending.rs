//! A recording ends when the app does, and says so when it does not.

use std::io::{Read, Write};
use std::net::TcpListener;

use serde_json::{Value, json};

use crate::support::{FAIL, INCONCLUSIVE, PASS, Project, text};

/// A page whose button `#go` runs a handler.
fn app(handler: &str) -> Project {
    Project::with_page(&format!(
        "<h1>Shop</h1><p>Total: <b id=total>5</b></p><p id=out></p>\
         <button id=go>Go</button><button id=next>Next</button>\
         <script>go.onclick = async () => {{ {handler} }};</script>"
    ))
}

fn clicks(selectors: &[&str]) -> String {
    let click = |selector| json!({ "action": "click", "selector": selector });
    selectors.iter().map(click).collect::<Value>().to_string()
}

/// Clicks `#go`, with so many seconds as the limit on waiting.
fn hurried(project: &Project, criteria: &str, limit: &str, status: i32) -> Value {
    let script = clicks(&["#go"]);
    let args = ["start", project.url(), criteria, "--script", &script, "--wait-limit", limit];
    project.json(&args).report(status)
}

fn verdicts(report: &Value) -> Vec<&str> {
    report["clauses"].as_array().unwrap().iter().map(|it| text(&it["verdict"])).collect()
}

#[test]
fn every_kind_of_work_is_waited_for() {
    let project = app(r#"
        const until = (go) => new Promise((done) => { const end = performance.now() + 1600; go(() => performance.now() > end && !done()); });
        await new Promise((done) => setTimeout(done, 2100));
        await until((isOver) => { const { port1, port2 } = new MessageChannel(); port1.onmessage = () => isOver() || port2.postMessage(0); port2.postMessage(0); });
        await until(function frame(isOver) { isOver() || requestAnimationFrame(() => frame(isOver)); });
        await (await fetch("/api/slow")).text();
        const worker = new Worker(URL.createObjectURL(new Blob(["onmessage = () => setTimeout(() => postMessage(0), 800)"])));
        await new Promise((done) => { worker.onmessage = done; worker.postMessage(0); });
        await navigator.clipboard.writeText("code");
        out.textContent = "Done";"#);
    project.server.route("/api/slow", 200, "{}", 800);
    assert_eq!(verdicts(&hurried(&project, r#""Done" appears"#, "60", PASS)), ["pass"]);
}

#[test]
fn a_value_on_its_way_is_judged_where_it_arrives() {
    let project = app("const began = performance.now();
        (function tick() {
          const share = Math.min(1, (performance.now() - began) / 3000);
          total.textContent = Math.round(1000 * share);
          if (share < 1) requestAnimationFrame(tick);
        })();");
    let criteria = "#total is less than 990 at the end, and #total is 1000 at the end";
    assert_eq!(verdicts(&hurried(&project, criteria, "60", FAIL)), ["fail", "pass"]);
}

#[test]
fn what_holds_is_judged_after_the_timers_and_animations_that_could_undo_it() {
    let project = app("total.textContent = 6;
        await out.animate({ opacity: [1, 0] }, 2500).finished;
        setTimeout(() => (total.textContent = 5), 2500);");
    hurried(&project, "#total is 6 at the end", "60", FAIL);
}

#[test]
fn a_never_waits_for_the_interval_that_a_step_started() {
    let project = app(r#"let turns = 0;
        const timer = setInterval(() => {
          out.textContent = ++turns < 8 ? `${turns} of 8` : (clearInterval(timer), "Import failed");
        }, 500);"#);
    hurried(&project, r#""Import failed" never appears"#, "60", FAIL);
}

#[test]
fn a_recording_does_not_end_in_a_render_that_none_of_its_clauses_waits_for() {
    // The page has had its 4 s to settle half-way through the render.
    let project = app(r#"out.textContent = "Saved";
        const end = performance.now() + 5000;
        for (const delay of [1800, 1700]) await new Promise((done) => setTimeout(done, delay));
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => performance.now() > end || port2.postMessage(0);
        port2.postMessage(0);"#);
    let live = hurried(&project, r#""Saved" appears"#, "60", PASS);
    project.json(&["judge", text(&live["loop_id"]), r#""Sent" appears"#]).report(FAIL);
}

#[test]
fn what_the_limit_cuts_off_is_inconclusive_and_named() {
    let project = app(
        r#"total.textContent = 6; await fetch("/api/pay", { method: "POST" }); out.textContent = "Paid";"#,
    );
    project.server.route("/api/pay", 500, "{}", 600_000);
    let criteria = r#""Paid" appears; NaN never appears; no request fails; the total is 6; a POST request is sent to /api/pay"#;
    let report = hurried(&project, criteria, "0.5", INCONCLUSIVE);
    assert_eq!(verdicts(&report), ["inconclusive", "inconclusive", "inconclusive", "pass", "pass"]);
    for said in [&report["clauses"][0]["reason"], &report["coverage"]["unobserved"][0]] {
        assert!(text(said).contains("waiting for an answer to POST http"), "{said}");
    }

    let project = app(r#"setTimeout(() => (total.textContent = "NaN"), 2500);"#);
    let report = hurried(&project, "the total is never NaN", "0.5", INCONCLUSIVE);
    assert!(text(&report["clauses"][0]["reason"]).contains("a timer of 2.5 s"), "{report:#}");
    hurried(&project, "the total is never NaN", "60", FAIL);
}

#[test]
fn clocks_polls_and_distant_timers_decide_nothing() {
    let project = app("setTimeout(() => {}, 900000);");
    project.server.route("/api/poll", 200, "{}", 600_000);
    project.server.route("/api/status", 200, "{}", 0);
    let page = std::fs::read_to_string(project.dir().join("index.html")).unwrap();
    let background = r#"<p id=clock></p><script>
        setInterval(() => (clock.textContent = Date.now()), 100);
        fetch("/api/poll");
        (async function ask() { await (await fetch("/api/status")).json(); setTimeout(ask, 300); })();
        </script>"#;
    project.write("index.html", page + background);
    let criteria = r#"NaN never appears; no request fails; "Done" appears"#;
    let report = hurried(&project, criteria, "3", FAIL);
    assert_eq!(verdicts(&report), ["pass", "pass", "fail"]);
    // As a dialog's focus trap does.
    hurried(&app("setInterval(() => document.activeElement, 50);"), r#""Done" appears"#, "3", FAIL);
}

#[test]
fn a_step_waits_for_the_result_of_the_one_before() {
    let project = app(r#"await fetch("/api/save", { method: "POST" }); total.textContent = 6;
        setTimeout(() => (total.textContent = 7), 2000);
        next.onclick = () => (out.textContent = `Sent ${total.textContent}`);"#);
    project.server.route("/api/save", 200, "{}", 2500);
    let criteria = r#"after clicking "Go", the total is 7; "Sent 7" appears"#;
    project.start(criteria, &clicks(&["#go", "#next"])).report(PASS);
}

#[test]
fn the_wait_for_an_element_is_not_taken_from_the_time_to_act_on_it() {
    let project = Project::with_page(
        r#"<button id=go hidden disabled onclick="this.after('Done')">Go</button><script>
        setTimeout(() => (go.hidden = false), 6000);
        setTimeout(() => (go.disabled = false), 12000);
        </script>"#,
    );
    project.start(r#""Done" appears"#, &clicks(&["#go"])).report(PASS);
}

#[test]
fn a_request_belongs_to_the_step_that_sent_it() {
    let project = app(r#"fetch("/api/save", { method: "POST" });"#);
    project.server.route("/api/save", 500, "{}", 1500);
    let script = r##"[{"action": "click", "selector": "#go"}, {"action": "wait", "seconds": 0.1},
        {"action": "click", "selector": "#next"}]"##;
    let criteria =
        r#"before step 3, no request fails; after step 3, no request is sent to /api/save"#;
    assert_eq!(verdicts(&project.start(criteria, script).report(FAIL)), ["fail", "pass"]);
}

/// A server that sends these bytes for any request, and then hangs up or holds on.
fn raw(reply: &'static str, holds_on: bool) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut held = Vec::new();
        for mut stream in listener.incoming().flatten() {
            let _ = stream.read(&mut [0; 8192]).and_then(|_| stream.write_all(reply.as_bytes()));
            held.extend(holds_on.then_some(stream));
        }
    });
    url
}

#[test]
fn a_page_that_never_answers_is_named_as_the_cause() {
    let silent = raw("", true);
    let project = Project::with_page(&format!("<a id=go href='{silent}orders'>Orders</a>"));
    let report =
        project.start(r#""Shipped" appears"#, &clicks(&["#go", "#first"])).report(INCONCLUSIVE);
    let steps = &report["recording"]["steps"];
    assert!(steps[0]["failure"].is_null(), "{steps:#}");
    assert!(text(&steps[1]["failure"]).contains(&format!("an answer to GET {silent}orders")));
}

#[test]
fn a_document_that_is_cut_short_is_a_fault() {
    let url = raw(
        "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 9999\r\n\r\n<h1>Shop</h1>",
        false,
    );
    let report = Project::new().json(&["start", &url, "NaN never appears"]).report(FAIL);
    assert_eq!(report["issues"][0]["kind"], "page_error");
    assert!(text(&report["issues"][0]["message"]).contains("broke off"), "{report:#}");
}

#[test]
fn a_token_that_the_page_sends_is_masked() {
    const TOKEN: &str = "tk-81c2f0a95be4477d";
    let project = app(&format!(
        r#"await fetch("/", {{ headers: {{ Authorization: "Bearer {TOKEN}" }} }}); console.error("refused {TOKEN}");"#
    ));
    let output = project.start("there are no console errors", &clicks(&["#go"]));
    assert!(text(&output.report(FAIL)["issues"][0]["message"]).contains("refused •••"));
    assert!(!output.stdout.contains(TOKEN));
}

#[test]
fn no_pointer_is_on_a_page_until_a_step_moves_one() {
    let project = Project::with_page(
        "<h1>Shop</h1><a href=/?again target=_blank>Open a tab</a>
        <script>onpointerover = (it) => it.x || it.y || console.error('A pointer in the corner');</script>",
    );
    let (criteria, script) = ("there are no console errors", clicks(&["a"]));
    let args = ["start", project.url(), criteria, "--script", &script, "--repeat", "3"];
    assert_eq!(verdicts(&project.json(&args).report(PASS)), ["pass"]);
}
