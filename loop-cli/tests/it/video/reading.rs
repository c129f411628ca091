//! OCR, with each engine.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{FAIL, INCONCLUSIVE, Output, PASS, Project, files, text};

const MODELS: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/ocr-models");
const MODEL: &str = "PP-OCRv6_rec_small.onnx";
const ENGINES: [(&str, &str); 2] = [("tesseract", "tesseract"), ("pp-ocr", "PP-OCRv6")];

fn judge(project: &Project, engine: &str, criteria: &str) -> Output {
    assert!(Path::new(MODELS).join(MODEL).exists(), "run scripts/test-models.sh first");
    let variables = [
        ("LOOP_OCR", engine),
        ("LOOP_OCR_MODELS", MODELS),
        ("LOOP_LOG", "loop_capture::ocr=trace"),
    ];
    project.json_in(&["start", "clip.mp4", criteria], &variables)
}

fn lines_read(output: &Output) -> usize {
    output.stderr.matches("read a line").count()
}

fn verdicts(report: &Value) -> Vec<&str> {
    report["clauses"].as_array().unwrap().iter().map(|clause| text(&clause["verdict"])).collect()
}

#[test]
fn garbage_in_one_frame_is_found_beside_a_moving_shape() {
    let project = Project::new();
    project.film(
        "clip.mp4",
        "color=0x101828:s=480x270:r=20:d=2[ground];color=red:s=40x40:r=20[shape];\
         [ground][shape]overlay=x=t*200:y=200:shortest=1,\
         drawtext=text='Total \\$120':fontsize=22:fontcolor=white:x=20:y=30:enable='not(eq(n,27))',\
         drawtext=text='Total \\$NaN':fontsize=22:fontcolor=white:x=20:y=30:enable='eq(n,27)'",
    );
    for (engine, name) in ENGINES {
        let output = judge(&project, engine, "no frame shows NaN");
        let report = output.report(FAIL);
        let issue = &report["issues"][0];
        assert_eq!((&issue["start_s"], &issue["frames"]), (&1.35.into(), &1.into()), "{issue}");
        assert_eq!(issue["observed"], "Total $NaN");
        assert!(text(&report["notes"][0]).contains(name), "{}", report["notes"]);
        assert!((2..=4).contains(&lines_read(&output)), "{}", output.stderr);
    }
}

#[test]
fn coloured_moving_and_fading_text_is_read_and_a_misspelling_is_told() {
    let project = Project::new();
    project.film(
        "clip.mp4",
        "color=0xf0f0e8:s=480x270:r=10:d=2,drawbox=y=180:h=90:c=0x008800:t=fill,\
         drawtext=text='Harbour Ligts':fontsize=36:x=20:y=20:alpha='min(t,2-t)',\
         drawtext=text='On the move':fontsize=24:fontcolor=blue:x=20+t*100:y=100,\
         drawtext=text='Red on green':fontsize=36:fontcolor=0xee1111:x=20:y=205",
    );
    let criteria = r#""On the move" is always visible; "Red on green" is always visible;
        "Harbour Ligts" appears; NaN never appears; "Harbour Lights" appears"#;
    for (engine, _) in ENGINES {
        let output = judge(&project, engine, criteria);
        assert_eq!(verdicts(&output.report(FAIL)), ["pass", "pass", "pass", "pass", "fail"]);
        assert!(lines_read(&output) < 20, "{}", output.stderr);
    }
}

#[test]
fn writing_too_small_to_read_decides_nothing_that_it_could_change() {
    let project = Project::new();
    project.film(
        "clip.mp4",
        "color=white:s=480x270:r=10:d=0.5,drawtext=text='Annual report':fontsize=36:x=20:y=20,\
         drawtext=text='the margin was NaN in every quarter':fontsize=5:x=20:y=200",
    );
    for (engine, _) in ENGINES {
        let output = judge(&project, engine, r#""Annual report" appears; "Draft" never appears"#);
        assert_eq!(verdicts(&output.report(INCONCLUSIVE)), ["pass", "inconclusive"]);
    }
}

#[test]
fn an_unchanged_file_is_not_read_again_unless_its_cache_is_damaged() {
    let project = Project::new();
    let show = |word| {
        let caption = format!("drawtext=text={word}:fontsize=30:x=20:y=20");
        project.film("clip.mp4", &format!("color=white:s=240x90:r=10:d=0.3,{caption}"));
    };
    let reads = |status| {
        let output = judge(&project, "tesseract", r#""Welcome" appears"#);
        output.report(status);
        lines_read(&output)
    };
    show("Welcome");
    assert_eq!([reads(PASS), reads(PASS)], [1, 0]);

    let entry = files(&project.cache()).remove(0);
    let mut bytes = fs::read(&entry).unwrap();
    bytes[12] ^= 1;
    fs::write(&entry, bytes).unwrap();
    assert_eq!([reads(PASS), reads(PASS)], [1, 0]);
    show("Goodbye");
    assert_eq!(reads(FAIL), 1);
}

#[test]
fn setup_fetches_the_model_that_these_tests_use_and_no_other() {
    let project = Project::new();
    let folder = "models/RapidAI/RapidOCR/resolve/v3.10.0/onnx/PP-OCRv6/rec";
    fs::create_dir_all(project.dir().join(folder)).unwrap();
    let has_model = || {
        let report = project.json_in(&["setup"], &[]).report(PASS);
        let mut checks = report["checks"].as_array().unwrap().iter();
        checks.find(|check| check["name"] == "pp-ocr").unwrap()["ok"] == true
    };
    let served = format!("{folder}/{MODEL}");
    project.write(&served, "<h1>Sign in to the network</h1>");
    assert!(!has_model());
    // With one bit of its weights changed it would still work, so only its hash tells.
    let model = fs::read(Path::new(MODELS).join(MODEL)).unwrap();
    let mut altered = model.clone();
    altered[model.len() / 2] ^= 1;
    project.write(&served, altered);
    assert!(!has_model());
    project.write(&served, model);
    assert!(has_model());
}
