//! The file backend on files that ffmpeg makes, and the stream of pictures that a screen gives.

use std::path::{Path, PathBuf};
use std::process::Command;

use image::{Rgb, RgbImage};
use loop_capture::pixels::Observer;
use loop_capture::video::FileRecorder;
use loop_capture::{Error, ErrorKind, Recorder, Recording, Sink};
use loop_eval::{Clip, Frame, Needs, Observation, Scene};
use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

/// A second at 10 frames, whose frame `n` is a grey of `20 * n`.
const RAMP: &str = "color=s=64x48:r=10:d=1,format=gbrp,geq=r=20*N:g=20*N:b=20*N";

#[derive(Default)]
struct Seen {
    frames: Vec<Frame>,
    clip: Option<Clip>,
}

impl Sink for Seen {
    fn observe(&mut self, observation: Observation) {
        match observation {
            Observation::Frame(frame) => self.frames.push(frame),
            Observation::Clip(clip) => assert!(self.clip.replace(clip).is_none()),
            other => panic!("a file gave {other:?}"),
        }
    }
}

impl Seen {
    fn milliseconds(&self) -> Vec<u32> {
        self.frames.iter().map(|frame| (frame.t * 1000.0).round() as u32).collect()
    }

    fn picture(&self, index: usize) -> &RgbImage {
        &self.frames[index].picture.as_ref().unwrap().image
    }

    fn size(&self) -> (u32, u32) {
        self.clip.as_ref().map(|clip| (clip.width, clip.height)).unwrap()
    }
}

struct Studio(TempDir);

impl Studio {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn ffmpeg(&self, input: &[&str], options: &str, name: &str) -> PathBuf {
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "error"]).args(input).args(options.split_whitespace());
        assert!(command.arg(name).current_dir(&self.0).status().unwrap().success());
        self.0.path().join(name)
    }

    fn make(&self, name: &str, graph: &str, options: &str) -> PathBuf {
        self.ffmpeg(&["-f", "lavfi", "-i", graph], options, name)
    }

    async fn record(&self, path: &Path) -> Result<(Seen, Recording), Error> {
        let dir = tempfile::tempdir_in(&self.0).unwrap().keep();
        let (needs, mut seen) =
            (Needs { pixels: true, sound: true, ..Needs::default() }, Seen::default());
        let recorder = FileRecorder { path: path.to_owned() };
        let recording = recorder.record(&needs, &dir, &mut seen, &CancellationToken::new()).await?;
        Ok((seen, recording))
    }

    async fn see(&self, name: &str, graph: &str, options: &str) -> Seen {
        self.record(&self.make(name, graph, options)).await.unwrap().0
    }

    async fn refusal(&self, path: &Path) -> &'static str {
        let error = self.record(path).await.err().unwrap_or_else(|| panic!("{path:?} was taken"));
        assert_eq!(error.kind, ErrorKind::Input, "{error}");
        error.code
    }
}

#[track_caller]
fn assert_near(seen: Rgb<u8>, wanted: [u8; 3]) {
    let is_near = seen.0.iter().zip(wanted).all(|(seen, wanted)| seen.abs_diff(wanted) <= 6);
    assert!(is_near, "{seen:?} is not {wanted:?}");
}

#[tokio::test]
async fn every_container_gives_true_times_exact_stills_and_a_copy_on_the_same_clock() {
    let studio = Studio::new();
    let gappy = format!("{RAMP},select='lt(n,3)+gt(n,6)'");
    let late = "-pix_fmt yuv420p -output_ts_offset 7";
    for (name, options) in [
        ("a.mp4", "-pix_fmt yuv420p"),
        ("late.mp4", late),
        ("late.mkv", late),
        ("a.webm", ""),
        ("a.mov", "-c:v png"),
        ("a.gif", ""),
    ] {
        let graph = format!("{gappy}{}", if name == "a.gif" { ",format=gray" } else { "" });
        let path = studio.make(name, &graph, &format!("-vsync passthrough {options}"));
        let (seen, recording) = studio.record(&path).await.unwrap();
        assert_eq!(seen.milliseconds(), [0, 100, 200, 700, 800, 900], "{name}");
        assert!((recording.duration - 1.0).abs() < 0.02, "{name}: {}", recording.duration);
        assert_near(seen.picture(3)[(9, 9)], [140; 3]);
        for (t, grey) in [(0.5, 40), (seen.frames[4].t, 160)] {
            assert_near(recording.stills.still(t, t).await.unwrap().image[(9, 9)], [grey; 3]);
        }
        let copy = studio.record(&recording.video.unwrap()).await.unwrap().0;
        assert_eq!(copy.milliseconds(), seen.milliseconds(), "the copy of {name}");
    }
}

#[tokio::test]
async fn colours_are_those_that_a_player_shows() {
    let studio = Studio::new();
    let orange = "color=0xe07020:s=64x48:d=0.1,format=rgb24";
    let bt709 = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p";
    let half_clear = "color=white@0.5:s=64x48:d=0.1,format=rgba";
    for (name, graph, options, wanted) in [
        ("black.mp4", "color=black:s=64x48:d=0.1", "", [0, 0, 0]),
        ("dark.mp4", "color=0x101010:s=64x48:d=0.1", "-pix_fmt yuvj420p", [16, 16, 16]),
        ("hd.mp4", orange, bt709, [224, 112, 32]),
        ("deep.mkv", orange, "-c:v ffv1 -pix_fmt yuv420p10le", [224, 112, 32]),
        ("alpha.mov", half_clear, "-c:v png", [127; 3]),
        ("alpha.webm", half_clear, "-pix_fmt yuva420p", [127; 3]),
    ] {
        assert_near(studio.see(name, graph, options).await.picture(0)[(9, 9)], wanted);
    }
}

#[tokio::test]
async fn shapes_are_those_that_a_player_shows() {
    let studio = Studio::new();
    let flag = "color=blue:s=96x48:d=0.1,drawbox=w=48:h=48:c=red:t=fill";
    studio.make("flat.mp4", flag, "");
    let turned =
        studio.ffmpeg(&["-i", "flat.mp4"], "-c copy -metadata:s:v rotate=90", "turned.mp4");
    let turned = studio.record(&turned).await.unwrap().0;
    assert_eq!((turned.size(), turned.picture(0).dimensions()), ((48, 96), (48, 96)));
    assert_near(turned.picture(0)[(24, 90)], [255, 0, 0]);

    assert_eq!(studio.see("wide.mp4", flag, "-vf setsar=2").await.size(), (192, 48));
    let odd = studio.see("odd.webm", "testsrc=s=961x541:d=0.1", "-pix_fmt yuv420p").await;
    assert_eq!((odd.size(), odd.picture(0).dimensions()), ((961, 541), (480, 270)));
    assert_eq!(odd.frames[0].viewport.unwrap().width, 961.0);
}

#[tokio::test]
async fn an_image_is_one_frame_whatever_its_name() {
    let studio = Studio::new();
    for (made, name) in [("a.png", "-100%d: it's.png"), ("a.jpg", "b.JPG")] {
        let path = studio.0.path().join(name);
        std::fs::rename(studio.make(made, "color=red:s=64x48", "-frames:v 1"), &path).unwrap();
        let (seen, recording) = studio.record(&path).await.unwrap();
        assert_eq!((seen.milliseconds(), recording.duration), (vec![0], 0.0));
        assert_near(recording.stills.still(0.0, 0.0).await.unwrap().image[(9, 9)], [255, 0, 0]);
    }
}

#[tokio::test]
async fn a_silent_track_is_no_sound() {
    let studio = Studio::new();
    for (name, track, has_sound) in [("a.mp4", "sine", true), ("b.mp4", "anullsrc", false)] {
        let clip = studio.see(name, RAMP, &format!("-f lavfi -i {track} -t 1")).await.clip.unwrap();
        assert_eq!((clip.has_sound, clip.frame_rate.round()), (has_sound, 10.0));
    }
}

#[tokio::test]
async fn a_file_that_is_not_all_there_is_refused() {
    let studio = Studio::new();
    let files = [
        ("a.mp4", ""),
        ("fast.mp4", "-movflags +faststart"),
        ("a.webm", ""),
        ("a.mkv", ""),
        ("a.gif", ""),
        ("a.png", "-frames:v 1"),
        ("a.jpg", "-frames:v 1"),
    ];
    for (name, options) in files {
        let path = studio.make(name, "testsrc2=s=160x90:r=10:d=2", options);
        let whole = std::fs::read(&path).unwrap();
        for percent in [60, 95] {
            std::fs::write(&path, &whole[..whole.len() * percent / 100]).unwrap();
            assert_eq!(studio.refusal(&path).await, "damaged_video", "{percent}% of {name}");
        }
    }
}

#[tokio::test]
async fn a_file_with_no_pictures_is_refused() {
    let studio = Studio::new();
    let path = studio.make("sound.mp4", "sine=d=0.2", "");
    assert_eq!(studio.refusal(&path).await, "no_video_stream");
    for (content, code) in [("", "empty_video"), ("<h1>Not found</h1>", "damaged_video")] {
        std::fs::write(&path, content).unwrap();
        assert_eq!(studio.refusal(&path).await, code);
    }
    assert_eq!(studio.refusal(studio.0.path()).await, "unreadable_video");
}

#[tokio::test]
async fn a_stream_of_pictures_is_read_frame_by_frame() {
    let studio = Studio::new();
    let needs = Needs { text: true, pixels: true, ..Needs::default() };
    let (mut observer, mut seen) = (Observer::new(&needs).await.unwrap(), Seen::default());
    for (index, (word, width)) in [("Ready", 321), ("NaN", 321), ("Ready", 200)].iter().enumerate()
    {
        let graph = format!(
            "color=white,format=rgb24,scale={width}:90,drawtext=text={word}:fontsize=30:x=20:y=30"
        );
        let path = studio.make(&format!("{index}.png"), &graph, "-frames:v 1");
        let ready = observer.push(index as f64, image::open(path).unwrap().into_rgb8()).await;
        ready.unwrap().into_iter().for_each(|frame| seen.observe(frame));
    }
    observer.flush().await.unwrap().into_iter().for_each(|frame| seen.observe(frame));

    let mut scene = Scene::default();
    let read = seen.frames.iter().map(|frame| {
        scene.apply(&frame.changes);
        (scene.lines().remove(0).0, frame.viewport.map(|viewport| viewport.width))
    });
    let wanted = [("Ready", Some(321.0)), ("NaN", None), ("Ready", Some(200.0))];
    assert_eq!(read.collect::<Vec<_>>(), wanted.map(|(text, width)| (text.to_owned(), width)));
    assert_eq!(seen.picture(2).dimensions(), (200, 90));
}
