use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};
use loop_capture::ffmpeg::Ffmpeg;
use loop_capture::film::Film;
use loop_eval::{Issue, Rect, Severity};
use tokio::io::AsyncReadExt;

use super::*;
use crate::engine::evidence::{draw, screenshot};

const START: [u8; 3] = [240, 240, 240];
const FAULT: [u8; 3] = [240, 160, 0];
const DONE: [u8; 3] = [0, 80, 240];

/// A recording of flat colours, with a moment for each frame of the colour `FAULT`.
async fn side(dir: &Path, size: (u32, u32), frames: &[(f64, [u8; 3])], duration: f64) -> Side {
    let mut film = Film::new(dir).unwrap();
    for (t, colour) in frames {
        let mut jpeg = Vec::new();
        JpegEncoder::new(&mut jpeg).encode_image(&draw::blank(size, Rgb(*colour))).unwrap();
        film.push(*t, &jpeg);
    }
    let (video, stills, _) = film.finish(duration, size.0 as f32).await;
    let mut moments = Vec::new();
    for (t, _) in frames.iter().filter(|(_, colour)| *colour == FAULT) {
        let mut issue = Issue::new("garbage_text", Severity::Critical, "check", "subject");
        (issue.start_s, issue.end_s) = (*t, *t);
        issue.place = Some(Rect { x: 10.0, y: 10.0, width: 10.0, height: 5.0 });
        let screenshot = dir.join("fault.png");
        screenshot::screenshot(&*stills, &issue, &screenshot).await.unwrap();
        moments.push(FaultMoment {
            t: *t,
            caption: "it read '%{pts}:\\\n$NaN'".into(),
            screenshot,
            is_inexact: false,
            mended: None,
        });
    }
    Side { label: "A: 'side'".into(), video: video.unwrap(), duration, steps: Vec::new(), moments }
}

/// For each tenth of a second, the colours in the middle of the two halves.
async fn watch(path: &Path) -> Vec<[[u8; 3]; 2]> {
    let filters = ["-vf", "fps=10,format=rgb24,scale=40:40:flags=neighbor", "-f", "rawvideo", "-"];
    let mut ffmpeg = Ffmpeg::new().unwrap().input(path).args(filters).spawn().unwrap();
    let mut bytes = Vec::new();
    ffmpeg.stdout.as_mut().unwrap().read_to_end(&mut bytes).await.unwrap();
    let frames = bytes.chunks(40 * 40 * 3).map(|frame| RgbImage::from_raw(40, 40, frame.to_vec()));
    let named = |pixel: Rgb<u8>| {
        let near = |colour: &[u8; 3]| (0..3).all(|i| colour[i].abs_diff(pixel[i]) < 12);
        [START, FAULT, DONE].into_iter().find(near).unwrap_or(pixel.0)
    };
    frames.flatten().map(|frame| [8, 30].map(|x| named(frame[(x, 22)]))).collect()
}

#[tokio::test]
async fn one_faulty_frame_in_a_long_recording_is_held_and_the_end_passes() {
    let dir = tempfile::tempdir().unwrap();
    let broken = [(0.0, START), (300.0, FAULT), (300.016, START), (400.0, DONE)];
    let before = side(&dir.path().join("-a: b"), (160, 90), &broken, 600.0).await;
    let after = side(&dir.path().join("b"), (90, 161), &[(0.0, START), (400.0, DONE)], 500.0).await;
    let out = dir.path().join("out");
    let (mp4, gif) = render(before, after, &out, &CancellationToken::new()).await.unwrap();
    assert_eq!(out.read_dir().unwrap().count(), 2);
    for path in [mp4, gif] {
        let seen = watch(&path).await;
        assert!(seen.len() < 120, "{} tenths of a second", seen.len());
        assert_eq!(seen[0][BEFORE], START);
        assert!(seen[21..44].iter().all(|frame| frame[BEFORE] == FAULT), "{seen:?}");
        assert!(seen.iter().any(|frame| frame[BEFORE] == DONE), "{seen:?}");
        assert_eq!(seen.last().unwrap()[BEFORE], FAULT);
    }
}

#[tokio::test]
async fn a_missing_video_and_a_still_image_give_a_proof() {
    let dir = tempfile::tempdir().unwrap();
    let before = side(dir.path(), (90, 160), &[(0.0, START), (0.5, FAULT)], 1.0).await;
    std::fs::remove_file(&before.video).unwrap();
    let video = dir.path().join("still.png");
    draw::blank((90, 160), Rgb(DONE)).save(&video).unwrap();
    let after = Side { video, duration: 0.0, moments: Vec::new(), ..before.clone() };
    let (mp4, _) = render(before, after, dir.path(), &CancellationToken::new()).await.unwrap();
    let seen = watch(&mp4).await;
    assert!(seen.len() > 50 && seen.iter().all(|frame| *frame == [FAULT, DONE]), "{seen:?}");
}

/// The middle of the pixels of a colour in the left panel, as shares of the proof's width and
/// height, for each fifth of a second in which there are any.
async fn sightings(path: &Path, colour: Rgb<u8>) -> Vec<(f32, f32)> {
    let filters = ["-vf", "fps=5,format=rgb24,scale=792:310", "-f", "rawvideo", "-"];
    let mut ffmpeg = Ffmpeg::new().unwrap().input(path).args(filters).spawn().unwrap();
    let mut bytes = Vec::new();
    ffmpeg.stdout.as_mut().unwrap().read_to_end(&mut bytes).await.unwrap();
    let middle = |frame: &[u8]| {
        let pixels = frame.chunks(3).zip(0_u32..).filter(|(_, at)| at % 792 < 396);
        let near = pixels.filter(|(pixel, _)| (0..3).all(|i| pixel[i].abs_diff(colour[i]) < 30));
        let (x, y, count) =
            near.fold((0, 0, 0), |(x, y, count), (_, at)| (x + at % 792, y + at / 792, count + 1));
        (count > 20).then(|| (x as f32 / count as f32 / 792.0, y as f32 / count as f32 / 310.0))
    };
    bytes.chunks(792 * 310 * 3).filter_map(middle).collect()
}

#[tokio::test]
async fn the_pointer_is_shown_and_a_picture_of_another_frame_is_marked_throughout() {
    let dir = tempfile::tempdir().unwrap();
    let mut before =
        side(dir.path(), (160, 90), &[(0.0, DONE), (0.3, FAULT), (0.4, DONE)], 0.5).await;
    before.steps = vec![ProofStep {
        number: 1,
        start: 0.2,
        pointer: Some((40.0, 45.0)),
        ..ProofStep::default()
    }];
    before.moments[0].is_inexact = true;
    let after = Side { moments: Vec::new(), ..before.clone() };
    let (mp4, _) = render(before, after, dir.path(), &CancellationToken::new()).await.unwrap();
    let (x, y) = sightings(&mp4, pointer::RING).await[0];
    assert!((x - 208.0 / 1584.0).abs() < 0.01 && (y - 280.0 / 620.0).abs() < 0.01, "{x}, {y}");
    // The hold, its close-up and the closing picture.
    assert!(sightings(&mp4, screenshot::NOTICE).await.len() >= 26);
}

#[tokio::test]
async fn a_gif_shrinks_until_it_fits() {
    let dir = tempfile::tempdir().unwrap();
    let (mp4, gif) = (dir.path().join("noise.mp4"), dir.path().join("noise.gif"));
    let noise = "color=gray:640x240:r=10:d=2,noise=c0s=90:c0f=t";
    let ffmpeg = Ffmpeg::new().unwrap().args(["-f", "lavfi", "-i", noise]).h264("ultrafast", 20);
    ffmpeg.output(&mp4).run(&CancellationToken::new()).await.unwrap();
    gif::convert(&mp4, &gif, 300_000).await.unwrap();
    assert!(gif.metadata().unwrap().len() < 300_000);
    assert_eq!(gif::convert(&mp4, &gif, 100).await.unwrap_err().code, "proof_too_large");
}
