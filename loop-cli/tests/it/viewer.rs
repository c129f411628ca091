//! The viewer, tried in the browser by Loop itself.

use serde_json::json;

use crate::support::{Browser, ENVIRONMENT, FAIL, GLANCE, PASS, Project, text};

#[test]
fn the_viewer_plays_steps_compares_and_keeps_text_as_text() {
    let project = Project::with_page("<p>&lt;/script&gt;&lt;b id=injected&gt; oops</p>");
    let criteria = "the page never shows \"</script><b id=injected> oops\"";
    let first = project.start(criteria, GLANCE).report(FAIL);
    let id = text(&first["loop_id"]);
    project.server.set_down(true);
    project.json(&["iterate", id]).report(ENVIRONMENT);
    project.json(&["viewer", id, "--out", "out/viewer.html"]).report(PASS);
    let html = std::fs::read_to_string(project.dir().join("out/viewer.html")).unwrap();
    assert!(!html.contains("<b id=injected>"));
    assert!(!html.contains(project.store().to_str().unwrap()));
    std::fs::remove_dir_all(project.store()).unwrap();

    let left = |selector: &str| format!(".pane:first-child {selector}");
    let click = |selector: &str| json!({ "action": "click", "selector": left(selector) });
    let wait_for = |selector: &str| json!({ "action": "wait_for", "selector": left(selector) });
    let script = json!([
        { "action": "wait_for", "selector": ".pane:nth-child(2) .earlier :text('unverified')" },
        click(".play"),
        wait_for(".screen:has(img[hidden])"),
        wait_for(".play:text-is('Play')"),
        click(".step-marks button"),
        wait_for(".step:text('1. wait')"),
        click(".issues button"),
        wait_for("img"),
        { "action": "press", "key": "ArrowRight" },
        wait_for(".screen:has(img[hidden])"),
        click("input"),
        { "action": "press", "key": "Home" },
        wait_for(".time:text('0.000 /')"),
        click(".forward"),
        wait_for(".time:not(:text('0.000 /'))"),
        click(".back"),
        wait_for(".time:text('0.000 /')"),
        { "action": "uncheck", "selector": "#compare" },
        wait_for(".verdict:text('inconclusive')"),
    ]);
    let criteria = "the page shows \"<b id=injected> oops\"; \
        the page never shows \"cannot play\"; there are no console errors; no request fails";
    let script = script.to_string();
    project.json(&["start", "out/viewer.html", criteria, "--script", &script]).report(PASS);
}

const CHATTY: &str = r#"<input type="password"><button>Pay</button><script>
    const field = document.querySelector("input"), issued = ["k9", "wombat", "77"].join("-");
    document.querySelector("button").onclick = async () => {
        console.log("paying <b>now</b> with", field.value, issued);
        await fetch(`/api/pay?plan=gold&token=${issued}`);
        console.error("declined");
    };
</script>"#;

/// Has each video play only its last three seconds, so slowly that a busy machine can still pause it.
const LINGERING: &str = r#"<script>addEventListener("play", ({ target: video }) => {
    Object.assign(video, { playbackRate: 1 / 16, currentTime: video.duration - 3 });
}, true)</script>"#;

#[test]
fn the_console_and_the_requests_are_on_the_timeline_without_secrets() {
    let project = Project::with_page(CHATTY);
    let script = "enter \"open sesame\" in `input`\nclick Pay\nwait 4 s";
    let first = project.start("\"Pay\" is visible", script).report(PASS);
    let id = text(&first["loop_id"]);
    project.json(&["iterate", id]).report(PASS);
    project.json(&["viewer", id, "--out", "viewer.html"]).report(PASS);
    let html = std::fs::read_to_string(project.dir().join("viewer.html")).unwrap();
    assert!(!html.contains("sesame") && !html.contains("wombat"));
    project.write("viewer.html", html + LINGERING);

    let step = |action: &str, selector: &str| json!({ "action": action, "selector": selector });
    let space = json!({ "action": "press", "key": "Space" });
    let script = json!([
        step("wait_for", ".console :text('paying <b>now</b> with ••• •••')"),
        step("click", ".requests .fault :text('GET /api/pay?plan=gold&token=•••')"),
        step("wait_for", ".player:has(.step:text('2. click'))"),
        step("click", ".console-marks .fault"),
        step("wait_for", ".console [aria-current]:has-text('declined')"),
        step("click", "#play-both"),
        step("wait_for", ".pane:has(.console .fault:not(.later)):has(.play:text-is('Pause'))"),
        space,
        step("wait_for", "#play-both:text('Play both')"),
        step("wait_for", ".pane:first-child .console .fault:not(.later)"),
    ]);
    let args = ["start", "viewer.html", "no console errors", "--script", &script.to_string()];
    project.in_browser(Browser::Full, &args).report(PASS);
}
