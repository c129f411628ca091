//! The picture of an issue is of the frame that it names.

use std::path::Path;
use std::process::Command;

use image::RgbImage;
use serde_json::{Value, json};

use crate::support::{FAIL, GLANCE, PASS, Project, text};

const NAN: &str = "\"NaN\" never appears";
const UNTIL_OVER: &str =
    r#"[{"action": "wait_for", "selector": "text=Over", "timeout_ms": 60000}]"#;
const RED: [u8; 3] = [255, 0, 0];
const WHITE: [u8; 3] = [255; 3];
const NOTICE: [u8; 3] = [255, 211, 92];
/// On the real clock a busy browser may drop a picture, and the issue must then say so.
const TRIES: usize = 4;

fn blink(kind: &str) -> Project {
    Project::with_page(&include_str!("blink.html").replace("KIND", kind))
}

fn is_near(pixel: [u8; 3], colour: [u8; 3]) -> bool {
    (0..3).all(|i| pixel[i].abs_diff(colour[i]) < 40)
}

fn screenshot(issue: &Value) -> RgbImage {
    image::open(text(&issue["screenshot"])).unwrap().into_rgb8()
}

fn middle(picture: &RgbImage) -> [u8; 3] {
    picture[(picture.width() / 2, picture.height() / 2)].0
}

fn has_white_corner(picture: &RgbImage) -> bool {
    (0..100).all(|x| (0..4).all(|y| is_near(picture[(x, y)].0, WHITE)))
}

/// Whether an issue has the picture of its frame, which has this colour. If not, it must be marked.
fn is_exact(issue: &Value, colour: [u8; 3]) -> bool {
    let (picture, exact) = (screenshot(issue), issue["screenshot_exact"].as_bool().unwrap());
    assert_eq!(picture.pixels().any(|pixel| pixel.0 == NOTICE), !exact, "{issue:#}");
    assert!(!exact || is_near(middle(&picture), colour), "{:?} in {issue:#}", middle(&picture));
    assert!(!exact || has_white_corner(&picture), "the stamp shows");
    exact
}

/// The report of the first of some runs whose issue has the picture of its frame.
fn pictured(project: &Project, args: &[&str], colour: [u8; 3], tries: usize) -> Value {
    let mut reports = (0..tries).map(|_| project.json(args).report(FAIL));
    let found = reports.find(|report| is_exact(&report["issues"][0], colour));
    found.unwrap_or_else(|| panic!("no picture of the frame: {args:?}"))
}

/// The picture that a video shows at a time.
fn video_at(video: &str, t: f64) -> RgbImage {
    let png = Path::new(video).with_extension("png");
    let until = format!("select='lte(t,{})'", t + 0.0004);
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args([
        "-v",
        "error",
        "-y",
        "-i",
        video,
        "-vf",
        &until,
        "-enc_time_base",
        "1:1000",
        "-vsync",
        "0",
        "-update",
        "1",
    ]);
    assert!(ffmpeg.arg(&png).status().unwrap().success());
    image::open(png).unwrap().into_rgb8()
}

fn one_frame_is_pictured(kind: &str, criteria: &str, colour: [u8; 3]) {
    let project = blink(kind);
    let runs = [("virtual", ["--duration", "1"], 1), ("real", ["--script", UNTIL_OVER], TRIES)];
    for (clock, end, tries) in runs {
        let game = ["game", project.url(), criteria, "--clock", clock, "--viewport", "640x480"];
        let report = pictured(&project, &[&game[..], &end].concat(), colour, tries);
        let issue = &report["issues"][0];
        assert_eq!(issue["frames"], 1, "{issue:#}");
        let shown =
            video_at(text(&report["recording"]["video"]), issue["start_s"].as_f64().unwrap());
        assert!(is_near(middle(&shown), colour) && has_white_corner(&shown), "{clock}");
    }
}

#[test]
fn one_frame_in_the_dom_is_pictured_on_both_clocks() {
    one_frame_is_pictured("dom", NAN, RED);
}

#[test]
fn one_frame_on_a_canvas_is_pictured_on_both_clocks() {
    one_frame_is_pictured("canvas", NAN, RED);
}

#[test]
fn one_frame_in_webgl_is_pictured_on_both_clocks() {
    one_frame_is_pictured("webgl", "no black frames", [0; 3]);
}

#[test]
fn a_frame_over_a_backdrop_on_a_phone_is_pictured_and_found_again_in_the_video() {
    let project = blink("dialog");
    let start = ["start", project.url(), NAN, "--device", "Pixel 7", "--script", UNTIL_OVER];
    let report = pictured(&project, &start, RED, TRIES);
    // Without the screenshots of the run, they are taken from the video.
    let dir = Path::new(text(&report["recording"]["video"])).parent().unwrap();
    std::fs::remove_file(dir.join("evidence.json")).unwrap();
    pictured(&project, &["judge", text(&report["loop_id"]), NAN], RED, 1);
}

#[test]
fn the_page_finds_nothing_of_the_stamp_under_a_strict_policy() {
    let project = Project::with_page(
        r#"<meta http-equiv="Content-Security-Policy" content="style-src 'none'; img-src 'none'">
        <body bgcolor=white><p>Wait</p><script>
        const sheet = new CSSStyleSheet();
        sheet.replaceSync("p { position: fixed; inset: 30%; background: red }");
        let mutations = 0;
        const observer = new MutationObserver(() => mutations++);
        onload = () => requestAnimationFrame(() => requestAnimationFrame(() => {
          observer.observe(document, { subtree: true, childList: true, attributes: true });
          const found = document.adoptedStyleSheets.length + document.getAnimations().length;
          document.adoptedStyleSheets = [new CSSStyleSheet()];
          document.adoptedStyleSheets.push(sheet);
          requestAnimationFrame(() => requestAnimationFrame(() => {
            document.querySelector("p").append(`Found ${found + mutations} of ${document.adoptedStyleSheets.length}`);
          }));
        }));</script>"#,
    );
    let script = r#"[{"action": "wait_for", "selector": "text=Found"}]"#;
    let criteria = "\"Found 0 of 2\" never appears; there are no console errors";
    let report =
        pictured(&project, &["start", project.url(), criteria, "--script", script], RED, 1);
    assert_eq!(report["issues"].as_array().unwrap().len(), 1, "{report:#}");
}

#[test]
fn a_picture_that_cannot_be_told_to_be_the_frames_is_marked_everywhere() {
    // The page leaves no room for the stamp, and keeps what it draws there.
    let project = Project::with_page(
        "<style>html::before, html::after { content: ''; position: fixed; inset: 40%; background: red }</style>NaN",
    );
    let report = project.start(NAN, GLANCE).report(FAIL);
    let id = text(&report["loop_id"]);
    let judged = project.json(&["judge", id, NAN]).report(FAIL);
    for issue in [&report["issues"][0], &judged["issues"][0]] {
        assert!(!is_exact(issue, RED) && is_near(middle(&screenshot(issue)), RED));
    }
    project.json(&["viewer", id, "--out", "viewer.html"]).report(PASS);
    let viewer = format!("{}viewer.html", project.url());
    project
        .json(&["start", &viewer, "\"Not the issue's frame\" is visible", "--script", GLANCE])
        .report(PASS);
}

#[test]
fn the_viewer_steps_from_an_issue_to_the_frames_beside_it() {
    let project = blink("dom");
    let game = [
        "game",
        project.url(),
        NAN,
        "--clock",
        "virtual",
        "--duration",
        "1",
        "--viewport",
        "320x240",
    ];
    let report = project.json(&game).report(FAIL);
    project.json(&["viewer", text(&report["loop_id"]), "--out", "viewer.html"]).report(PASS);
    // Writes the colour in the middle of the video into the page after each seek.
    let witness = r#"<script>addEventListener("seeked", ({ target }) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(target, 160, 160, 1, 1, 0, 0, 1, 1);
      const pixel = [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
      document.querySelector("footer").textContent = "Shows " + ["red", "green", "blue"][pixel.indexOf(Math.max(...pixel))];
    }, true)</script>"#;
    let html = std::fs::read_to_string(project.dir().join("viewer.html")).unwrap();
    project.write("viewer.html", html.replacen("<body>", &format!("<body>{witness}"), 1));
    let step = |button: &str, colour: &str| {
        [
            json!({ "action": "click", "selector": button }),
            json!({ "action": "wait_for", "selector": format!("text=Shows {colour}") }),
        ]
    };
    let script =
        json!([step(".forward", "green"), step(".back", "red"), step(".back", "blue")].concat());
    let (viewer, script) = (format!("{}viewer.html", project.url()), script.to_string());
    project
        .json(&["start", &viewer, "\"Not the issue's frame\" never appears", "--script", &script])
        .report(PASS);
}
