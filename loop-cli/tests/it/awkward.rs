//! Pages, files and names as they really come.

use std::net::TcpListener;

use serde_json::json;

use crate::support::{FAIL, GLANCE, PASS, Project, text};

#[test]
fn the_blank_frames_before_the_first_paint_are_no_fault() {
    let project =
        Project::with_page(r#"<script src="slow.js"></script><h1>Welcome to the shop</h1>"#);
    project.server.route("/slow.js", 200, "", 700);
    project.start("the page is never blank", GLANCE).report(PASS);
}

#[test]
fn native_dialogs_are_read_and_answered() {
    let project = Project::with_page(
        r#"<button onclick="alert('Careful'); if (confirm('Really?')) location = 'next.html'">Go</button>
        <script>onbeforeunload = (event) => event.preventDefault()</script>"#,
    );
    project.write("next.html", "<p>Arrived</p>");
    let criteria = r#""Careful" appears. "Really?" appears. "Arrived" is visible at the end"#;
    project.start(criteria, r#"[{"action": "click", "selector": "button"}]"#).report(PASS);
}

#[test]
fn a_websocket_that_stays_open_does_not_hold_the_run() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let page = format!(
        "<p>Live</p><script>new WebSocket('ws://{}')</script>",
        silent.local_addr().unwrap()
    );
    Project::with_page(&page).start("\"Live\" is visible", GLANCE).report(PASS);
}

#[test]
fn a_login_is_restored_from_cookies_local_storage_and_indexed_db() {
    let project = Project::with_page(
        r#"<p id="who"></p><script>
        indexedDB.open('auth').onsuccess = ({ target }) => {
          target.result.transaction('users').objectStore('users').get('me').onsuccess = ({ target }) => {
            who.textContent = [document.cookie, localStorage.name, target.result].join(' and ');
          };
        };</script>"#,
    );
    let users = json!({ "name": "users", "autoIncrement": false, "indexes": [], "records": [{ "key": "me", "value": "Cy" }] });
    let state = json!({
        "cookies": [{ "name": "name", "value": "Ada", "url": project.url() }],
        "origins": [{
            "origin": project.url().trim_end_matches('/'),
            "localStorage": [{ "name": "name", "value": "Bo" }],
            "indexedDB": [{ "name": "auth", "version": 1, "stores": [users] }],
        }],
    });
    project.write("state.json", state.to_string());
    let script = r#"[{"action": "wait_for", "selector": "text=and"}]"#;
    let args = ["start", project.url(), "\"Ada and Bo and Cy\" appears", "--script", script];
    project.json(&[&args[..], &["--storage-state", "state.json"]].concat()).report(PASS);
}

#[test]
#[cfg(unix)]
fn names_and_words_never_become_arguments() {
    let project = Project::new();
    let (page, store) = ("-a page: 100%d's.html", "-the store: [1],%03d");
    let nasty = "NaN': %{pts} \\ [out];drawtext=text=$(x)";
    project.write(page, format!("<p>Total: {nasty}</p>"));
    let steps = format!("\u{feff}\r\n{GLANCE}\r\n\r\n");
    project.write(
        "-steps: 1.json",
        steps.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let flags =
        ["--json", &format!("--store={store}"), "--script=-steps: 1.json", "--viewport=320x240"];
    let report =
        project.run(&[&["start"], &flags[..], &["--", page, "no NaN"]].concat()).report(FAIL);
    assert!(text(&report["issues"][0]["observed"]).contains(nasty));

    project.write(page, "<p>Total: 20</p>");
    let report =
        project.run(&["iterate", text(&report["loop_id"]), flags[0], flags[1]]).report(PASS);
    let clip = "-http: a clip%d.mp4";
    std::fs::copy(text(&report["proof"]["mp4"]), project.dir().join(clip)).unwrap();
    project.run(&["start", flags[0], flags[1], "--", clip, "the clip has no sound"]).report(PASS);
}

#[test]
fn a_page_that_floods_is_cut_and_says_so() {
    let project = Project::with_page(
        "<p id=all></p><script>all.textContent = 'word '.repeat(30_000); console.error('x'.repeat(5e6))</script>",
    );
    let output = project.start("no NaN. no console errors", GLANCE);
    let report = output.report(FAIL);
    assert_eq!(report["clauses"][0]["verdict"], "inconclusive");
    assert!(
        text(&report["coverage"]["unobserved"][0]).contains("characters"),
        "{}",
        report["coverage"]
    );
    assert!(output.stdout.len() < 50_000);
}
