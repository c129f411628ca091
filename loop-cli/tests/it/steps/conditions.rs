//! The conditions under which an app is recorded.

use std::fs;

use serde_json::json;

use crate::support::{ENVIRONMENT, FAIL, GLANCE, PASS, Project, REFUSED, files, run_in, text};

#[test]
fn a_loop_keeps_what_its_page_is_told() {
    let project = Project::with_page(
        "<script>
           const began = performance.now();
           fetch('count.txt').then((it) => it.text()).then((count) => (document.body.innerText = [
             new Intl.DateTimeFormat().format(), new Date().toISOString().slice(0, 13), (1.5).toLocaleString(),
             matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
             performance.now() - began >= 400 ? 'late' : 'soon', `run ${count.length}`,
           ].join(' | ')));
         </script>",
    );
    let criteria = "the page shows \"1.3.2031 | 2031-03-01T00 | 1,5 | dark | late | run 2\"";
    let flags = "--now 2031-03-01T09:30 --timezone Asia/Tokyo --locale de-DE --color-scheme dark --latency 400";
    let start = ["start", project.url(), criteria, "--script", "wait for the page to settle"];
    let setup = ["--setup", "node -e \"require('fs').appendFileSync('count.txt', 'x')\""];
    let first = project.json(&[&start[..], &setup, &flags.split(' ').collect::<Vec<_>>()].concat());
    project.json(&["iterate", text(&first.report(FAIL)["loop_id"])]).report(PASS);
}

#[test]
fn a_condition_that_is_wrong_is_refused_and_a_failed_set_up_shows_its_output() {
    let project = Project::with_page("<p>Hello</p>");
    let look = |flags: &[&str]| project.json(&[&["look", project.url()], flags].concat());
    for flags in [
        ["--now", "soon"],
        ["--timezone", "Mars/Base"],
        ["--locale", "German"],
        ["--color-scheme", "blue"],
        ["--header", "no colon"],
        ["--latency", "700000"],
        ["--setup", " "],
    ] {
        assert_eq!(look(&flags).error(REFUSED), "invalid_option", "{flags:?}");
    }
    assert_eq!(look(&["--header", "X-Key: ${LOOP_TEST_UNSET}"]).error(REFUSED), "unset_variable");
    let failed =
        look(&["--setup", "node -e \"console.log('no such ' + 'table'); process.exit(3)\""]);
    assert_eq!(failed.error(ENVIRONMENT), "setup_failed");
    assert!(failed.stdout.contains("no such table") && project.server.requests() == 0);
}

#[test]
fn mocks_hold_from_their_place_and_reports_list_them() {
    let project = Project::with_page(
        "<button onclick=ask()>Ask</button><output id=o></output><script>
           const ask = () => fetch('/api/a?x').then(async (it) => it.status + await it.text(), () => 'down').then((it) => (o.value += `${it};`));
           ask();
         </script>",
    );
    project.server.route("/api/a", 200, "real", 0);
    let script = json!([
        { "action": "mock", "url": "/api/a", "body": { "n": 1 } },
        { "action": "mock", "url": "/api/a", "method": "post", "status": 418 },
        "wait for the page to settle",
        "mock /api/* with status 500",
        "click Ask",
        "mock /api/a as aborted",
        "click Ask",
        "mock /api/a after 50 ms",
        "click Ask",
    ]);
    let look = project.json(&["look", project.url(), "--script", &script.to_string()]).report(PASS);
    assert!(text(&look["text"]).contains(r#"200{"n":1};500;down;200real;"#), "{look}");
    let report = project.json(&["judge", text(&look["look_id"]), "\"real\" appears"]);
    let report: serde_json::Value = serde_json::from_str(&report.stdout).unwrap();
    let mocks = report["recording"]["mocks"].as_array().unwrap();
    assert_eq!(
        mocks.iter().map(|it| it["requests"].as_u64().unwrap()).collect::<Vec<_>>(),
        [1, 0, 1, 1, 1]
    );
    let note = "Step 2 mocked POST /api/a with status 418, and no request fitted it.";
    assert!(report["notes"].as_array().unwrap().contains(&note.into()), "{report}");
}

#[test]
fn a_saved_state_signs_in_another_run() {
    let project = Project::with_page(
        "<button onclick=\"localStorage.user = 'Ada'\">Sign in</button><script>document.write(localStorage.user)</script>",
    );
    project
        .json(&["look", project.url(), "--script", "sign in", "--save-state", "auth/state.json"])
        .report(PASS);
    let start = ["start", project.url(), "\"Ada\" is visible", "--script", GLANCE];
    project.json(&[&start[..], &["--storage-state", "auth/state.json"]].concat()).report(PASS);
}

#[test]
fn a_dev_server_with_its_own_certificate_and_a_login_gets_a_header_that_no_other_does() {
    let project = Project::with_page(
        "<script>Promise.all(['own', 'away'].map(async (it) => `${it} ${await (await fetch(it)).text()}`))
           .then((all) => (document.body.innerText = all.join('; ')))</script>",
    );
    project.write("guarded.mjs", include_str!("guarded.mjs"));
    let certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=dev -keyout key.pem -out cert.pem";
    run_in(&project.dir(), "openssl", &certify.split(' ').collect::<Vec<_>>());
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let (url, run) =
        (format!("https://ada:opensesame@127.0.0.1:{port}/"), format!("node guarded.mjs {port}"));
    let mut look =
        project.command(&["look", &url, "--run", &run, "--header", "X-Token: ${TOKEN}", "--json"]);
    let report = project.finish(look.env("TOKEN", "tok-12345").spawn().unwrap()).report(PASS);
    assert_eq!(text(&report["text"]).trim(), "own token; away bare, anonymous");
    let holds_token = |it: &std::path::PathBuf| {
        String::from_utf8_lossy(&fs::read(it).unwrap()).contains("tok-12345")
    };
    assert!(!files(&project.store()).iter().any(holds_token));
}
