use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};
use loop_capture::ffmpeg::Ffmpeg;
use loop_capture::film::Film;

fn grey(level: u8, (width, height): (u32, u32)) -> Vec<u8> {
    let mut jpeg = Vec::new();
    let image = RgbImage::from_pixel(width, height, Rgb([level; 3]));
    JpegEncoder::new(&mut jpeg).encode_image(&image).unwrap();
    jpeg
}

/// The time in milliseconds of each frame and the grey in its middle, to the nearest ten.
async fn frames(video: &Path) -> Vec<(u32, u8)> {
    let filter = "format=rgb24,crop=1:1,showinfo";
    let ffmpeg = Ffmpeg::new().unwrap().args(["-loglevel", "info"]).input(video);
    let ffmpeg = ffmpeg.args(["-vf", filter]).passthrough().await.args(["-f", "rawvideo", "-"]);
    let output = ffmpeg.into_command().output().await.unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    let times = log.split("pts_time:").skip(1).map(|rest| {
        let seconds: f64 = rest.split(' ').next().unwrap().parse().unwrap();
        (seconds * 1000.0).round() as u32
    });
    times.zip(output.stdout.chunks(3).map(|pixel| (pixel[1] + 5) / 10 * 10)).collect()
}

#[tokio::test]
async fn the_video_keeps_the_true_clock_whatever_the_order_and_size() {
    let dir = tempfile::tempdir().unwrap();
    let mut film = Film::new(dir.path()).unwrap();
    film.push(1.217, &grey(200, (64, 200)));
    film.push(0.1, &grey(20, (161, 91)));
    film.push(1.234, &grey(60, (161, 91)));
    film.push(1.2, &grey(100, (161, 91)));
    let (video, _, notes) = film.finish(3.0, 161.0).await;
    assert_eq!(notes, [""; 0]);
    let expected = [(0, 20), (1200, 100), (1217, 200), (1234, 60), (3000, 60)];
    assert_eq!(frames(&video.unwrap()).await, expected);
    assert_eq!(dir.path().read_dir().unwrap().count(), 1, "only the video is left");
}

#[tokio::test]
async fn a_picture_that_comes_very_late_is_still_in_its_place() {
    let dir = tempfile::tempdir().unwrap();
    let mut film = Film::new(dir.path()).unwrap();
    for index in 0..40 {
        film.push(f64::from(index) / 10.0, &grey(50, (64, 48)));
    }
    film.push(0.15, &grey(200, (64, 48)));
    let frames = frames(&film.finish(4.0, 64.0).await.0.unwrap()).await;
    assert_eq!((frames.len(), frames[2]), (42, (150, 200)));
}

#[tokio::test]
async fn a_still_is_the_picture_on_show_unless_that_is_another_frames() {
    let dir = tempfile::tempdir().unwrap();
    let mut film = Film::new(dir.path()).unwrap();
    for (t, level) in [(0.0, 10), (1.01, 100), (1.2, 150), (3.0, 200), (4.5, 250)] {
        film.push(t, &grey(level, (128, 96)));
    }
    film.doubt([4.5, 1.1, 2.0]);
    let (_, stills, _) = film.finish(5.0, 64.0).await;
    for (start, end, expected) in [
        (1.0, 1.016, (10, true)),
        (1.01, 1.016, (100, true)),
        (1.1, 1.116, (150, false)),
        (2.1, 2.116, (150, false)),
        (2.1, 3.5, (200, false)),
        (4.0, 5.0, (200, true)),
        (4.5, 5.0, (250, false)),
    ] {
        let still = stills.still(start, end).await.unwrap();
        assert_eq!((still.image[(5, 5)][0], still.exact), expected, "at {start}");
        assert_eq!(still.scale, 2.0);
    }
}

#[tokio::test]
async fn a_film_with_no_usable_picture_has_notes_and_no_video() {
    let dir = tempfile::tempdir().unwrap();
    let mut film = Film::new(dir.path()).unwrap();
    film.push(0.0, b"not a picture");
    let (video, stills, notes) = film.finish(1.0, 64.0).await;
    assert_eq!((video, notes.len()), (None, 2), "{notes:?}");
    assert!(stills.still(0.0, 1.0).await.is_err());
}

#[tokio::test]
async fn the_video_alone_gives_the_same_stills() {
    let dir = tempfile::tempdir().unwrap();
    let mut film = Film::new(dir.path()).unwrap();
    for (t, level) in
        [(0.2, 10), (1.0104, 100), (1.0268, 250), (1.027, 50), (1.0435, 150), (3.0, 200)]
    {
        film.push(t, &grey(level, (127, 95)));
    }
    film.doubt([2.5]);
    let (video, stills, _) = film.finish(5.0, 63.5).await;
    let again = stills.reel().unwrap().stills(video);
    for start in [0.1, 1.0, 1.02, 1.0268, 1.04, 2.0, 2.9, 4.0] {
        let (old, new) =
            tokio::try_join!(stills.still(start, start), again.still(start, start)).unwrap();
        assert!(old.image[(50, 50)][0].abs_diff(new.image[(50, 50)][0]) < 5, "at {start}");
        assert_eq!((new.image.dimensions(), new.scale, new.exact), ((127, 95), 2.0, old.exact));
    }
}
