//! Videos and images as targets, and `video-gen`.

mod reading;
mod rendering;
mod spec;

use std::path::PathBuf;
use std::process::Command;

use crate::support::{ENVIRONMENT, FAIL, Output, PASS, Project, REFUSED, text};

/// The shell line that renders a filter graph.
fn render(graph: &str, name: &str) -> String {
    format!("ffmpeg -v error -y -filter_complex \"{graph}\" -pix_fmt yuv420p {name}")
}

impl Project {
    fn film(&self, name: &str, graph: &str) {
        let mut shell = Command::new("sh");
        shell.args(["-c", &render(graph, name)]).current_dir(self.dir());
        assert!(shell.status().unwrap().success());
    }

    fn cache(&self) -> PathBuf {
        self.store().with_file_name("cache")
    }

    /// Runs with `--json`, a cache of its own, and further variables.
    fn json_in(&self, args: &[&str], variables: &[(&str, &str)]) -> Output {
        let mut command = self.command(&[args, &["--json"]].concat());
        command
            .env("LOOP_CACHE", self.cache())
            .env_remove("LOOP_OCR")
            .env_remove("LOOP_OCR_MODELS");
        self.finish(command.envs(variables.iter().copied()).spawn().unwrap())
    }
}

#[test]
fn only_real_black_frames_and_real_flicker_count() {
    const CALM: &str = "there are no black frames, and nothing flickers";
    let project = Project::new();
    let dark = "color=0x0d1117:s=320x136:r=10:d=3,drawbox=x=40:y=40:w=80:h=20:c=gray:t=fill";
    let cut_and_fade = "drawbox=c=teal:t=fill:enable='gte(t,1)',fade=out:st=1.5:d=1.5:c=white";
    project.film("calm.mp4", &format!("{dark},{cut_and_fade},pad=320:180:0:22"));
    project.json(&["start", "calm.mp4", CALM]).report(PASS);

    project.film("gap.mp4", &format!("{dark},drawbox=c=black:t=fill:enable='eq(n,12)'"));
    let report = project.json(&["start", "gap.mp4", "there are no black frames"]).report(FAIL);
    assert_eq!(report["issues"][0]["start_s"], 1.2);
    assert_eq!(report["coverage"]["frames_judged"], 30);
}

#[test]
fn a_file_can_be_captured_searched_and_viewed() {
    let project = Project::new();
    let caption = "drawtext=text='Sum NaN':fontsize=30:x=40:y=60:enable='between(n,3,4)'";
    project.film("clip.webm", &format!("color=white:s=320x180:r=10:d=1,{caption}"));
    let capture = project.json_in(&["capture", "clip.webm"], &[]).report(PASS);
    assert_eq!(capture["warnings"][0]["kind"], "garbage_text");

    let id = text(&capture["capture_id"]);
    let found = &project.json(&["search", id, "sum"]).report(PASS)["matches"][0];
    assert_eq!((&found["start_s"], &found["frames"]), (&0.3.into(), &2.into()), "{found}");
    project.json(&["viewer", id, "--out", "view.html"]).report(PASS);
    let viewer = std::fs::read_to_string(project.dir().join("view.html")).unwrap();
    assert!(viewer.contains("video.mp4"));
}

#[test]
fn what_cannot_be_judged_is_a_named_error() {
    let project = Project::new();
    project.film("clip.mp4", "color=white:s=64x48:d=0.2");
    project.write("empty.mp4", "");
    let start = ["start", "clip.mp4", "NaN never appears"];
    let without = |tool| project.json_in(&start, &[(tool, "no-such-program")]).error(ENVIRONMENT);
    assert_eq!(without("LOOP_FFMPEG"), "ffmpeg_missing");
    assert_eq!(without("LOOP_TESSERACT"), "ocr_missing");
    assert_eq!(without("LOOP_OCR_MODELS"), "ocr_missing");
    assert_eq!(project.json(&["start", "empty.mp4", start[2]]).error(REFUSED), "empty_video");
    let scripted = [&start[..], &["--script", crate::support::GLANCE]].concat();
    assert_eq!(project.json(&scripted).error(REFUSED), "invalid_option");

    let pixels = ["start", "clip.mp4", "there are no black frames"];
    project.json_in(&pixels, &[("LOOP_TESSERACT", "no-such-program")]).report(PASS);
}
