//! Pages that are files, which are served on loopback.

use std::fs;

use serde_json::json;

use crate::support::{FAIL, GLANCE, INCONCLUSIVE, PASS, Project, text};

const PAGE: &str = r#"<!doctype html><title>Shop</title><link rel="stylesheet" href="../shared.css">
    <p class="hidden">Unstyled</p><p id="total">Café</p><script type="module" src="shop.js"></script>"#;
const SHOP: &str = r#"const { price } = await (await fetch("prices.json")).json();
total.textContent = `${total.textContent} total: $${price * 2}`;
await fetch("missing.json");"#;

fn shop() -> Project {
    let project = Project::new();
    fs::create_dir(project.dir().join("site")).unwrap();
    project.write("shared.css", ".hidden { display: none }");
    project.write("site/shared.css", "");
    project.write("site/index.html", PAGE);
    project.write("site/shop.js", SHOP);
    project.write("site/prices.json", "{}");
    project
}

#[test]
fn modules_and_fetch_work_and_no_report_has_the_port() {
    let project = shop();
    let criteria =
        r#"the page never shows NaN. the page never shows "Unstyled". the page shows "Café""#;
    let failed = project.json(&["start", "site", criteria, "--script", GLANCE]).report(FAIL);
    let verdicts: Vec<_> =
        failed["clauses"].as_array().unwrap().iter().map(|it| &it["verdict"]).collect();
    assert_eq!(verdicts, ["fail", "pass", "pass"]);
    assert_eq!(failed["issues"][0]["source"], "site/shop.js:2");
    let missing = format!("GET file://{}/site/missing.json failed", project.dir().display());
    assert!(text(&failed["warnings"][0]["message"]).contains(&missing), "{failed:#}");

    let id = text(&failed["loop_id"]);
    let judged = project.json(&["judge", id, criteria]).report(FAIL);
    assert_eq!(judged["issues"][0]["source"], "site/shop.js:2");
    let again = project.json(&["iterate", id]).report(FAIL);
    assert_eq!(again["diff"]["unchanged"], json!([failed["issues"][0]["id"]]));
    for report in [&failed, &judged, &again] {
        assert!(!report.to_string().contains("127.0.0.1"), "{report:#}");
    }
}

#[test]
fn a_page_that_stays_a_file_and_cannot_load_its_code_passes_nothing() {
    let project = shop();
    let sheet =
        format!("<link rel=stylesheet href='file://{}/shared.css'>", project.dir().display());
    let criteria = "NaN never appears; NaN is not visible at the end";
    for loading in ["import('./shop.js')", "fetch('prices.json')"] {
        let page = format!("{sheet}<h1>Shop</h1><script>{loading}.catch(() => {{}})</script>");
        project.write("site/plain.html", page);
        let report = project.json(&["start", "site/plain.html", criteria, "--duration", "1"]);
        for clause in report.report(INCONCLUSIVE)["clauses"].as_array().unwrap() {
            assert_eq!(clause["verdict"], "inconclusive");
        }
        assert!(report.stdout.contains("a page opened as `file:` cannot load"), "{report:?}");
    }
}

#[test]
fn a_built_app_is_at_the_top_of_its_site() {
    let project = Project::new();
    fs::create_dir_all(project.dir().join("dist/assets")).unwrap();
    project
        .write("dist/index.html", r#"<body><script type="module" src="/assets/app.js"></script>"#);
    project.write("dist/assets/app.js", "document.body.append(`Route ${location.pathname}.`)");
    assert_eq!(project.json(&["look", "dist"]).report(PASS)["text"], "Route /.");
}

#[test]
fn a_step_may_go_to_another_file() {
    let project = shop();
    project.write("site/prices.json", r#"{"price": 10}"#);
    project.write("start.html", "<p>Start</p>");
    let url = format!("file://{}/site/index.html", project.dir().display());
    let script = json!([{ "action": "goto", "url": url }]).to_string();
    let look = project.json(&["look", "start.html", "--script", &script]).report(PASS);
    assert_eq!((text(&look["text"]), text(&look["url"])), ("Café total: $20", &*url));
}

#[test]
fn an_audit_sees_what_a_module_draws() {
    let project = shop();
    let output = project.json(&["audit", "site/index.html", "--viewport", "400x300"]);
    let issues = output.report(FAIL)["issues"].to_string();
    assert!(issues.contains("$NaN") && !output.stdout.contains("127.0.0.1"), "{output:?}");
}

#[test]
fn a_hydration_error_says_what_differed() {
    let causes = "- A cause that it may have.\n".repeat(20);
    let tree = "    <Layout>\n".repeat(1000);
    let error = format!(
        "Hydration failed. It can happen for:\n{causes}\nhttps://react.dev/link/hydration-mismatch\n\n\
         {tree}      <time>\n+       12:01\n-       12:00\n"
    );
    let project =
        Project::with_page(&format!("<p>Hi</p><script>throw Error({})</script>", json!(error)));
    let look = project.json(&["look", "index.html"]).report(PASS);
    let said = "Hydration failed: server 12:00, client 12:01 in <time>";
    assert!(text(&look["warnings"][0]["message"]).contains(said), "{look:#}");
}
