//! `look`.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::support::{INCONCLUSIVE, PASS, Project, REFUSED, files, text};

/// A shop that answers late, so that only a look that waits sees the receipt.
const SHOP: &str = r##"<h1>Banana stand</h1><p id="state">Unpaid</p><p hidden>Backstage</p>
    <button id="pay">Pay now</button>
    <script>
      pay.onclick = () => setTimeout(() => {
        state.textContent = "Thank you";
        document.documentElement.style.background = document.body.style.background = "#00f";
        location.hash = "receipt";
      }, 300);
    </script>"##;
const PAY: &str = r##"[{"action": "click", "selector": "#pay"}]"##;

#[test]
fn a_page_is_shown_once_it_has_settled_and_is_not_scrolled() {
    let project = Project::with_page(
        r#"<h1>Banana stand</h1><p id="state">Loading</p><p style="margin-top: 300vh">Far down</p>
        <script>
          setTimeout(() => state.textContent = "In stock", 400);
          onscroll = () => state.textContent = "Scrolled";
        </script>"#,
    );
    let report = project.json(&["look", project.url()]).report(PASS);
    assert_eq!(report["url"], project.url());
    assert!(text(&report["outline"]).contains("Banana stand"), "{report:#}");
    assert_eq!(text(&report["text"]).trim(), "Banana stand\nIn stock\nFar down");
    assert_eq!(report["recording"]["steps"], json!([]));
    assert!(report["recording"]["duration_s"].as_f64().unwrap() < 8.0, "{report:#}");
}

#[test]
fn a_look_is_of_the_end_of_its_script_and_is_stored() {
    let project = Project::with_page(SHOP);
    let look = ["look", project.url(), "--script", PAY, "--viewport", "400x300"];
    let report = project.json(&look).report(PASS);
    let (id, words) = (text(&report["look_id"]), text(&report["text"]));
    assert!(words.contains("Thank you"), "{words}");
    assert!(!words.contains("Unpaid") && !words.contains("Backstage"), "{words}");
    assert!(text(&report["outline"]).contains("Pay now"), "{report:#}");
    assert!(text(&report["url"]).ends_with("#receipt"), "{report:#}");
    assert!(report["recording"]["steps"][0]["failure"].is_null());
    let screenshot = Path::new(text(&report["screenshot"]));
    let picture = image::open(screenshot).unwrap().into_rgb8();
    let [red, _, blue] = picture[(390, 290)].0;
    assert!(picture.dimensions() == (400, 300) && red < 30 && blue > 220, "{red} {blue}");

    assert_eq!(project.json(&["status", id]).report(PASS), report);
    assert_eq!(project.json(&["iterate", id]).error(REFUSED), "not_a_loop");
    project.json(&["judge", id, r#""Thank you" appears"#]).report(PASS);
    assert_eq!(project.json(&["prune", id]).report(PASS)["removed"][0]["mode"], "look");
    assert!(!screenshot.exists());
}

#[test]
fn a_step_that_cannot_run_leaves_the_page_as_it_was() {
    let project = Project::with_page(SHOP);
    let script = json!([
        { "action": "click", "selector": "#pay" },
        { "action": "click", "selector": "#refund", "timeout_ms": 1500 },
        { "action": "reload" },
    ]);
    let look = ["look", project.url(), "--script", &script.to_string()];
    let report = project.json(&look).report(INCONCLUSIVE);
    let steps = report["recording"]["steps"].as_array().unwrap();
    let failed: Vec<_> = steps.iter().map(|step| step["failure"].is_string()).collect();
    assert_eq!(failed, [false, true]);
    assert!(text(&report["text"]).contains("Thank you"), "{report:#}");
    assert!(Path::new(text(&report["screenshot"])).is_file());

    let shown = project.run(&["status", text(&report["look_id"])]);
    assert_eq!(shown.code, Some(INCONCLUSIVE));
    for part in ["Banana stand", "step 2", "incomplete", text(&report["screenshot"])] {
        assert!(shown.stdout.contains(part), "{part} in {}", shown.stdout);
    }
}

#[test]
fn hostile_text_stays_text() {
    let project = Project::with_page("<h1>Bell \u{7}\u{1b}[2J \u{9b}2J \u{202e}live</h1>");
    let mut look = project.command(&["look", project.url()]);
    // Without colour, escapes would be stripped along with Loop's own.
    let shown = project.finish(look.env("CLICOLOR_FORCE", "1").spawn().unwrap()).stdout;
    assert!(shown.contains("Bell") && !shown.contains("\u{1b}[2J"), "{shown:?}");
    assert!(!shown.contains(['\u{7}', '\u{9b}', '\u{202e}']), "{shown:?}");
}

#[test]
fn secrets_are_masked() {
    let project = Project::with_page(
        r#"<h1 id="echo">Sign in</h1><input id="token"
        oninput="location.hash = echo.textContent = `Welcome ${value}`">"#,
    );
    let script = r##"[{"action": "fill", "selector": "#token", "value": "${SHOP_TOKEN}"}]"##;
    let mut look = project.command(&["look", project.url(), "--script", script, "--json"]);
    let output = project.finish(look.env("SHOP_TOKEN", "quokka key").spawn().unwrap());
    let report = output.report(PASS);
    for field in ["url", "outline", "text"] {
        assert!(text(&report[field]).contains("•••"), "{report:#}");
    }
    assert!(!output.transcript().contains("quokka"));
    for path in files(&project.store()) {
        assert!(!String::from_utf8_lossy(&fs::read(&path).unwrap()).contains("quokka"), "{path:?}");
    }
}

#[test]
fn what_cannot_be_looked_at_is_refused_and_not_stored() {
    let project = Project::with_page(SHOP);
    image::RgbImage::new(8, 8).save(project.dir().join("photo.png")).unwrap();
    assert_eq!(project.json(&["look", "photo.png"]).error(REFUSED), "unsupported_target");
    let misspelt = ["look", project.url(), "--script", r#"[{"action": "clik"}]"#];
    assert_eq!(project.json(&misspelt).error(REFUSED), "invalid_script");
    assert_eq!(project.json(&["list"]).report(PASS)["loops"], json!([]));
}
