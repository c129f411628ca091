//! Passwords, tokens and `${ENV}` values stay out of reports, indexes and viewers.

use std::fs;

use serde_json::json;

use crate::support::{FAIL, GLANCE, PASS, Project, REFUSED, files, text};

/// A form that repeats what is typed into it: on the page, in the console and in a request.
const LEAKY_FORM: &str = r#"
    <input id="token"><input id="password" type="password"><button id="go">Sign in</button>
    <p id="echo"></p>
    <script>
      go.onclick = () => {
        echo.textContent = `Welcome ${token.value} ${password.value} undefined`;
        console.error("refused", token.value, password.value);
        fetch("/login?" + new URLSearchParams({ token: token.value, password: password.value }));
      };
    </script>"#;

#[test]
fn secrets_that_a_page_repeats_are_masked() {
    let project = Project::with_page(LEAKY_FORM);
    let script = json!([
        { "action": "fill", "selector": "#token", "value": "${SHOP_TOKEN}" },
        { "action": "fill", "selector": "#password", "value": "wombat battery&7" },
        { "action": "click", "selector": "#go" },
    ]);
    let (script, criteria) = (script.to_string(), "the page never shows undefined");
    let mut start =
        project.command(&["start", project.url(), criteria, "--json", "--script", &script]);
    let output = project.finish(start.env("SHOP_TOKEN", "quokka/key 42").spawn().unwrap());
    let report = output.report(FAIL);
    let id = text(&report["loop_id"]);
    assert!(report["warnings"].to_string().contains("refused ••• •••"), "{report:#}");
    assert!(!["quokka", "wombat"].iter().any(|secret| output.transcript().contains(secret)));
    let found = project.json(&["search", id, "welcome"]).report(PASS);
    assert_eq!(found["matches"][0]["text"], "Welcome ••• ••• undefined");
    project.json(&["viewer", id]).report(PASS);

    let holders = |secret: &str| -> Vec<String> {
        let mut files = files(&project.store());
        files.retain(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).contains(secret));
        files.iter().map(|path| path.file_name().unwrap().display().to_string()).collect()
    };
    assert_eq!(holders("quokka"), [] as [&str; 0]);
    assert_eq!(holders("wombat"), ["loop.json"]);

    // The variable is read again for each iteration, and its absence costs no iteration.
    let unset = project.json(&["iterate", id]);
    assert!(text(&unset.report(REFUSED)["error"]["message"]).contains("SHOP_TOKEN"));
    assert_eq!(project.json(&["status", id]).report(FAIL)["iteration"], 1);
}

#[test]
fn tokens_from_a_storage_state_or_the_address_are_masked() {
    let project = Project::with_page(
        r#"<p id="echo"></p><script>
        const { name, accessToken } = JSON.parse(localStorage.user);
        echo.textContent = `Welcome ${name} ${accessToken} ${document.cookie} undefined`;
        fetch(`/missing${location.search}`);
        </script>"#,
    );
    let cookie = |name, value| json!({ "name": name, "value": value, "url": project.url() });
    let user = json!({ "name": "Alexandra", "accessToken": "quokka-1" }).to_string();
    let origin = project.url().trim_end_matches('/');
    let state = json!({
        "cookies": [cookie("session", "quokka-2"), cookie("theme", "dark")],
        "origins": [{ "origin": origin, "localStorage": [{ "name": "user", "value": user }] }],
    });
    project.write("state.json", state.to_string());
    let url = format!("{}?token=wombat-3&tab=orders", project.url());
    let flags = ["--script", GLANCE, "--storage-state", "state.json"];
    let output =
        project.json(&[&["start", &url, "the page never shows undefined"], &flags[..]].concat());
    let id = text(&output.report(FAIL)["loop_id"]).to_owned();
    assert!(output.stdout.contains("/missing?token=•••&tab=orders"), "{output:?}");
    let found = project.json(&["search", &id, "welcome"]).report(PASS);
    assert_eq!(
        found["matches"][0]["text"],
        "Welcome Alexandra ••• session=•••; theme=dark undefined"
    );

    let judged = project.json(&["judge", &id, r#"the page shows "quokka-1""#]);
    judged.report(PASS);
    project.json(&["viewer", &id]).report(PASS);
    let connected = project.json(&["req", "init", &url]);
    for said in [output, judged, project.json(&["list"]), connected] {
        assert!(!said.transcript().contains("wombat"), "{said:?}");
    }
    for file in files(&project.store()).iter().filter(|it| !it.ends_with("loop.json")) {
        let bytes = fs::read(file).unwrap();
        let content = String::from_utf8_lossy(&bytes);
        let is_ledger = file.to_string_lossy().contains("ledger.db");
        assert!(
            !content.contains("quokka") && (is_ledger || !content.contains("wombat")),
            "{file:?}"
        );
    }
}
