//! `judge`: other criteria for a stored recording.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::iterate::{PAY, checkout};
use crate::support::{
    ENVIRONMENT, FAIL, GLANCE, INCONCLUSIVE, Output, PASS, Project, REFUSED, text,
};

const SHOWS_PAY: &str = "the page shows \"Pay\"";

impl Project {
    fn judge(&self, earlier: &Value, criteria: &str) -> Output {
        self.json(&["judge", text(&earlier["loop_id"]), criteria])
    }
}

/// One field of each entry of a list.
fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|entry| text(&entry[field])).collect()
}

fn timeline(report: &Value) -> PathBuf {
    Path::new(text(&report["recording"]["video"])).with_file_name("timeline.jsonl.gz")
}

fn unzipped(path: &Path) -> String {
    let mut lines = String::new();
    MultiGzDecoder::new(fs::File::open(path).unwrap()).read_to_string(&mut lines).unwrap();
    lines
}

#[test]
fn it_agrees_with_a_live_run_and_asks_nothing_of_the_server() {
    let project = checkout();
    let script = json!([
        { "action": "expect", "criteria": "the total is $20" },
        { "action": "click", "selector": "#pay" },
    ]);
    let script = script.to_string();
    let holding = "there are no console errors; no request fails; the URL contains \"127.0.0.1\"";
    let failing = "the total is never NaN; \"Receipt\" appears; the page shows \"Total\"";
    let first = project.start(SHOWS_PAY, &script).report(PASS);
    for (criteria, code) in [(holding, PASS), (failing, FAIL)] {
        let live = project.start(criteria, &script).report(code);
        let requests = project.server.requests();
        let again = project.judge(&first, criteria).report(code);
        assert_eq!(project.server.requests(), requests);
        assert_eq!(each(&again["clauses"], "verdict"), each(&live["clauses"], "verdict"));
        assert_eq!(again["clauses"][3]["step"], 1);
        for list in ["issues", "warnings"] {
            let sorted = |report: &Value| {
                let mut ids: Vec<_> =
                    each(&report[list], "id").into_iter().map(String::from).collect();
                ids.sort();
                ids
            };
            assert_eq!(sorted(&again), sorted(&live), "{again:#}");
            for screenshot in each(&again[list], "screenshot") {
                assert_eq!(image::image_dimensions(screenshot).unwrap(), (1280, 720));
            }
        }
        assert_ne!(again["loop_id"], first["loop_id"]);
        assert_eq!(again["coverage"], first["coverage"]);
        assert_eq!(again["recording"]["steps"], first["recording"]["steps"]);
    }
}

#[test]
fn the_new_loop_outlives_the_old_and_proves_its_fix() {
    let project = checkout();
    let capture = project.json(&["capture", project.url(), "--script", PAY]).report(PASS);
    let old = text(&capture["capture_id"]);
    let before = project.json(&["judge", old, "the total is never NaN"]).report(FAIL);
    let (id, issue) = (text(&before["loop_id"]), &before["issues"][0]);
    assert_eq!((&before["iteration"], &issue["source"]), (&json!(1), &json!("cart.js:6")));
    project.json(&["prune", old]).report(PASS);
    assert_eq!(project.json(&["search", id, "$NaN"]).report(PASS)["total"], 1);

    project.server.route("/quote", 200, r#"{"shipping": 5}"#, 0);
    let after = project.json(&["iterate", id]).report(PASS);
    assert_eq!(after["diff"]["fixed"], json!([issue["id"]]));
    assert!(Path::new(text(&after["proof"]["mp4"])).is_file());

    project.judge(&after, "the total is $25 at the end").report(PASS);
    project.json(&["judge", id, "the total is $25 at the end", "--iteration", "1"]).report(FAIL);
}

#[test]
fn what_was_not_recorded_is_inconclusive_until_the_next_iteration() {
    let project = checkout();
    let first = project.start("#pay is visible; #total is visible", GLANCE).report(PASS);
    let criteria = "#total contains \"20\"; #gone is never visible; nothing flickers";
    let again = project.judge(&first, criteria).report(INCONCLUSIVE);
    assert_eq!(each(&again["clauses"], "verdict"), ["pass", "inconclusive", "inconclusive"]);
    let reasons = each(&again["clauses"], "reason");
    assert!(reasons[1].contains("#gone") && reasons[2].contains("pixels"), "{reasons:?}");
    project.json(&["iterate", text(&again["loop_id"])]).report(PASS);
}

#[test]
fn a_games_pictures_are_judged_again() {
    let project = Project::with_page(&include_str!("ball.html").replace("BROKEN", "true"));
    let game = ["game", project.url(), "the red square moves", "--clock", "virtual"];
    let first = project.json(&[&game[..], &["--duration", "1"]].concat()).report(PASS);
    let again = project.judge(&first, "no black frames").report(FAIL);
    assert_eq!((again["issues"][0]["start_s"].as_f64().unwrap() * 60.0).round(), 20.0);
    assert_eq!((&again["seed"], &again["clock"]), (&first["seed"], &first["clock"]));
}

#[test]
fn a_video_is_read_again_from_its_stored_copy() {
    let project = Project::new();
    let graph = "color=teal:s=160x90:r=10:d=2,drawbox=c=black:t=fill:enable='eq(n,7)'";
    for name in ["out.mp4", "out.gif"] {
        let render = format!("ffmpeg -v error -y -f lavfi -i \"{graph}\" {name}");
        let first = ["video-gen", "the clip is 2 seconds long", &render, "--output", name];
        let first = project.json(&first).report(PASS);
        fs::remove_file(project.dir().join(name)).unwrap();
        project.judge(&first, "the clip is 5 seconds long").report(FAIL);
        let again = project.judge(&first, "there are no black frames").report(FAIL);
        assert_eq!(again["issues"][0]["start_s"], 0.7);
    }
}

#[test]
fn secrets_are_not_in_the_timeline_and_still_count() {
    let project = Project::with_page(
        r#"<input id="token"><input id="password" type="password"><button id="go">Sign in</button>
        <p id="hint"></p><p id="echo"></p>
        <script>
          token.oninput = () => (hint.textContent = `Looking up ${token.value}`);
          go.onclick = () => {
            const [key, word] = [token.value, password.value];
            echo.innerHTML = `<b>${word.slice(0, 3)}</b><b>${word.slice(3)}</b>`;
            document.title = echo.title = key;
            console.error("refused", key, word);
            history.pushState(null, "", "?" + new URLSearchParams({ word }));
            fetch(`/login?key=${key}`, { method: "POST", body: JSON.stringify({ key, word }) });
          };
        </script>"#,
    );
    let script = json!([
        { "action": "click", "selector": "#token" },
        { "action": "type", "text": "${SHOP_TOKEN}" },
        { "action": "fill", "selector": "#password", "value": "wombat battery&7" },
        { "action": "click", "selector": "#go" },
    ]);
    let with_token = |args: &[&str]| {
        let mut command = project.command(&[args, &["--json"]].concat());
        project.finish(command.env("SHOP_TOKEN", "quokka-zebra").spawn().unwrap())
    };
    let start = ["start", project.url(), "\"Sign in\" is visible", "--script", &script.to_string()];
    let first = with_token(&start).report(PASS);
    let lines = unzipped(&timeline(&first));
    assert!(lines.contains("refused") && lines.contains("POST"), "{lines}");
    for part in ["quok", "\"quo\"", "zebra", "\"wom", "batter"] {
        assert!(!lines.contains(part), "{part} is in {lines}");
    }

    let criteria = "\"quokka-zebra\" is never visible; \"wombat battery&7\" is never visible; \
                    \"Sign in\" is visible";
    let known = with_token(&["judge", text(&first["loop_id"]), criteria]);
    assert_eq!(each(&known.report(FAIL)["clauses"], "verdict"), ["fail", "fail", "pass"]);
    assert!(!known.stdout.contains("quokka") && !known.stdout.contains("wombat"));

    let unknown = project.judge(&first, criteria).report(FAIL);
    assert_eq!(each(&unknown["clauses"], "verdict"), ["inconclusive", "fail", "pass"]);
    assert!(text(&unknown["clauses"][0]["reason"]).contains("${SHOP_TOKEN}"));
}

#[test]
fn what_cannot_be_judged_is_refused_and_stores_nothing() {
    let project = checkout();
    let first = project.start(SHOWS_PAY, GLANCE).report(PASS);
    let (id, path) = (text(&first["loop_id"]), timeline(&first));
    assert_eq!(project.json(&["judge", "zzzzzzzz", SHOWS_PAY]).error(REFUSED), "unknown_id");
    let second = project.json(&["judge", id, SHOWS_PAY, "--iteration", "2"]);
    assert_eq!(second.error(REFUSED), "unknown_iteration");
    assert_eq!(project.judge(&first, " ").error(REFUSED), "empty_criteria");

    let (whole, lines) = (fs::read(&path).unwrap(), unzipped(&path));
    let zipped = |text: &str| {
        let mut out = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        out.write_all(text.as_bytes()).unwrap();
        out.finish().unwrap()
    };
    let header = lines.split_inclusive('\n').next().unwrap();
    for damaged in [&[][..], b"timeline", &whole[..whole.len() - 5], &zipped(header)] {
        fs::write(&path, damaged).unwrap();
        assert_eq!(project.judge(&first, SHOWS_PAY).error(ENVIRONMENT), "store_damaged");
    }
    fs::write(&path, zipped("{\"timeline\": 99}\n")).unwrap();
    assert_eq!(project.judge(&first, SHOWS_PAY).error(REFUSED), "store_too_new");
    assert_eq!(project.json(&["list"]).report(PASS)["loops"].as_array().unwrap().len(), 1);

    // Older versions kept none.
    fs::remove_file(&path).unwrap();
    let old = project.judge(&first, SHOWS_PAY).report(INCONCLUSIVE);
    assert!(text(&old["clauses"][0]["reason"]).contains("no timeline"));
    project.json(&["iterate", text(&old["loop_id"])]).report(PASS);
}

#[test]
fn a_recording_marks_names_once_and_for_all() {
    let page = |first: &str, second: &str| {
        format!(r#"<ul><li>{first}</li><li>{second}</li></ul><button id="pay">Pay</button>"#)
    };
    let project = Project::with_page(&page("Barn by the Lake", "Loft in Old Town"));
    let criteria = "Loft in Old Town is first in the list, because it is cheaper";
    let formulas = [
        "a \"Loft in Old Town\" item is visible at the end",
        "the \"Loft in Old Town\" item comes first at the end",
    ];
    let live = project.start(criteria, PAY).report(FAIL);
    let judged = project.judge(&live, criteria).report(FAIL);
    for report in [&live, &judged] {
        assert_eq!(each(&report["clauses"], "reads_as"), formulas);
        assert_eq!(report["clauses"][0]["ignored"], json!(["the list", "because it is cheaper"]));
        assert_eq!(report["clauses"][0]["readings"], json!([]));
    }

    // The page no longer shows the name, and the question stays the same.
    project.write("index.html", page("Barn by the Lake", "Hut"));
    let next = project.json(&["iterate", text(&live["loop_id"])]).report(FAIL);
    assert_eq!(each(&next["clauses"], "reads_as"), formulas);
    assert_eq!(next["clauses"][0]["ignored"], live["clauses"][0]["ignored"]);
}

#[test]
fn a_request_counts_whether_or_not_its_answer_is_read() {
    let project = Project::with_page(
        r#"<button id="pay">Pay</button><script>pay.onclick = () => {
            fetch("/unread", { method: "POST", cache: "no-store" });
            fetch("/slow", { signal: AbortSignal.timeout(300) }).catch(() => {});
        }</script>"#,
    );
    project.server.route("/unread", 201, "{}", 0);
    project.server.route("/slow", 200, "{}", 3000);
    let first = project.start("/unread is POSTed exactly once; no request fails", PAY).report(PASS);
    project.judge(&first, "no request is sent to /slow").report(FAIL);
    project.judge(&first, "the request to /slow succeeds").report(FAIL);
}

#[test]
fn a_clause_that_only_the_recording_explains_may_compare_places() {
    let project = Project::with_page(
        r#"<p>Hut by the Sea</p><p>Loft in Old Town</p><button id="pay">Pay</button>"#,
    );
    let criteria = "Once everything is tidy, Hut by the Sea is above Loft in Old Town";
    project.json(&["explain", criteria]).report(INCONCLUSIVE);
    project.start(criteria, PAY).report(PASS);
}
