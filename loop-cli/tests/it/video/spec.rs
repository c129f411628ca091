//! Lines of a video's spec, each on a render that keeps it and on one that breaks it.

use serde_json::Value;

use crate::support::{Project, text};

const GROUND: &str = "color=0x14213d:s=480x270:r=20:d=3";
const DISC: &str =
    "color=red:s=60x60:r=20,format=rgba,geq=r=230:g=40:b=40:a='255*lt(hypot(X-30,Y-30),28)'";
const SQUARE: &str = "color=0x30c050:s=56x56:r=20";

fn writing(words: &str, size: u32, rest: &str) -> String {
    format!("drawtext=font=DejaVu Sans:text='{words}':fontsize={size}:fontcolor=white:{rest}")
}

/// Judges each line on a clip.
fn judge(graph: &str, lines: &[&str]) -> Value {
    let project = Project::new();
    project.film("clip.mp4", graph);
    let output = project.json_in(&["start", "clip.mp4", &lines.join("\n")], &[]);
    serde_json::from_str(&output.stdout).unwrap()
}

/// Every clause of the lines holds on the first graph, and each line has one that fails on the second.
fn tells_apart(good: &str, broken: &str, lines: &[&str]) {
    let report = judge(good, lines);
    assert_eq!(report["verdict"], "pass", "{report:#}");
    let report = judge(broken, lines);
    for line in lines {
        let mut clauses = report["clauses"].as_array().unwrap().iter();
        let fails = |it: &Value| line.contains(text(&it["text"])) && it["verdict"] == "fail";
        assert!(clauses.any(fails), "{line}: {report:#}");
    }
}

#[test]
fn shapes_have_places_and_paths() {
    let clip = |x: &str, y: u32| {
        format!(
            "{GROUND}[g];{DISC}[d];{SQUARE}[s];[g][s]overlay=212:190:shortest=1[b];[b][d]overlay=x={x}:y={y}:shortest=1"
        )
    };
    let lines = [
        "The red circle travels across the screen from left to right",
        "The circle stays inside the frame",
        "The circle and the square never overlap",
    ];
    tells_apart(&clip("20+t*130", 60), &clip("400-t*150", 170), &lines);
}

#[test]
fn a_shape_turns_into_another() {
    let clip = |next: &str| {
        format!(
            "{GROUND}[g];{DISC}[d];{next}[s];[g][d]overlay=210:105:shortest=1:enable='lt(t,1.5)'[b];[b][s]overlay=212:107:shortest=1:enable='gte(t,1.5)'"
        )
    };
    tells_apart(&clip(SQUARE), &clip(DISC), &["The circle turns into a square"]);
}

#[test]
fn the_title_is_one_line_through_time() {
    let clip = |rest: &str| format!("{GROUND},{}", writing("Harbour Lights", 40, rest));
    let lines = ["The title fades in", "The title is centred", "No text is cut off"];
    let good = clip("x=(w-tw)/2:y=100:alpha='clip(t-0.3,0,1)'");
    tells_apart(&good, &clip("x=260:y=100:enable='gte(t,0.5)'"), &lines);
}

#[test]
fn captions_can_flicker_stray_and_come_too_early() {
    let clip = |first: &str, second: &str| {
        let first = writing("Fold the paper", 22, &format!("x=150:y=230:enable='{first}'"));
        format!("{GROUND},{first},{}", writing("Press the crease", 22, &format!("x=140:{second}")))
    };
    let lines = [
        "The caption never flickers",
        "Captions are always in the bottom third",
        "\"Press the crease\" is visible for the last second",
    ];
    let good = clip("lt(t,1.4)", "y=230:enable='gte(t,1.5)'");
    let broken = clip("lt(t,1.4)*not(between(n,12,13))", "y=30:enable='between(t,1.5,2.3)'");
    tells_apart(&good, &broken, &lines);
}

#[test]
fn lines_that_run_into_each_other_overlap() {
    let clip = |lift: u32| {
        let rising =
            writing("Ideas for the decade", 22, &format!("x=130:y='220-{lift}*min(t/1.5,1)'"));
        format!("{GROUND},{},{rising}", writing("Annual Summit", 40, "x=90:y=80"))
    };
    tells_apart(&clip(60), &clip(130), &["The subtitle never overlaps the title"]);
}

#[test]
fn a_caption_that_is_printed_over_the_title_overlaps_it() {
    let clip = |y: u32| {
        let caption =
            |words, rest: String| writing(words, 22, &format!("x=110:fontcolor=gold:{rest}"));
        let first = caption("Loosen the rear wheel", "y=230:enable='lt(t,1.2)'".into());
        let second = caption("Lift the chain off gently", format!("y={y}:enable='gte(t,1.4)'"));
        format!("{GROUND},{},{first},{second}", writing("Bicycle Repair", 40, "x=90:y=60"))
    };
    tells_apart(&clip(230), &clip(72), &["Captions must not run into the title"]);
}

#[test]
fn a_clause_can_excuse_fades_and_an_issue_names_them() {
    let fading = format!(
        "{GROUND},drawbox=x=99:y=99:w=99:h=50:c=white:t=fill,fade=in:d=0.6,fade=out:st=2.2:d=0.6"
    );
    let holed = format!("{fading},drawbox=c=black:t=fill:enable='eq(n,30)'");
    tells_apart(&fading, &holed, &["No black frames except during fades"]);
    let report = judge(&fading, &["No black frames"]);
    assert!(text(&report["clauses"][0]["reason"]).contains("as part of a fade"), "{report:#}");
}

#[test]
fn sound_is_judged_over_time_and_a_held_picture_is_a_freeze() {
    let clip = |seconds: u32, wave: &str| {
        format!("testsrc2=s=320x180:r=20:d={seconds};aevalsrc='{wave}':d=4")
    };
    let lines = [
        "The narration has no silence longer than 1 second",
        "The audio never clips",
        "The picture never freezes",
    ];
    let broken = clip(2, "clip(3*sin(1400*t),-1,1)*not(between(t,1,2.5))");
    tells_apart(&clip(4, "0.3*sin(1400*t)"), &broken, &lines);
}

#[test]
fn a_picture_is_named_by_its_file() {
    let project = Project::new();
    let logo = "color=purple:s=90x60:d=0.04,drawbox=x=8:y=8:w=24:h=44:c=yellow:t=fill,drawbox=x=44:y=30:w=36:h=14:c=white:t=fill";
    project.film("logo.png", logo);
    for (shown, verdict) in
        [("movie=logo.png,scale=120:80", "pass"), ("color=purple:s=120x80:d=0.04", "fail")]
    {
        project.film("clip.mp4", &format!("{GROUND}[g];{shown}[p];[g][p]overlay=300:40"));
        let output = project.json(&["start", "clip.mp4", "\"logo.png\" appears"]);
        assert_eq!(serde_json::from_str::<Value>(&output.stdout).unwrap()["verdict"], verdict);
    }
}
