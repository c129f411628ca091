//! Keeps a copy of a file that browsers play, by the cheapest means that will do.

use std::path::{Path, PathBuf};

use super::source::Source;
use crate::ffmpeg::Ffmpeg;
use crate::{Error, pixels};

/// An encoded copy is for looking at, so it need be no larger than this.
const LARGEST: (u32, u32) = (1920, 1080);
/// A larger file that browsers do not play is not kept twice.
const MAX_ORIGINAL_BYTES: u64 = 64 << 20;

fn plays(source: &Source) -> bool {
    ["h264", "vp9", "av1"].contains(&source.codec.as_str())
        && ["yuv420p", "yuvj420p"].contains(&source.pixel_format.as_str())
        && source.has_square_pixels
}

/// Whether the copy that browsers play has the file's very bytes.
pub(super) fn is_verbatim(source: &Source) -> bool {
    let is_mp4 = source.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("mp4"));
    plays(source) && is_mp4 && source.is_in("mp4") && source.origin.abs() < 1e-3
}

/// Keeps the file itself where the other copy differs from it, so that it can be judged again.
pub(super) async fn keep_original(source: &Source, dir: &Path) -> Option<PathBuf> {
    if is_verbatim(source) || source.path.metadata().ok()?.len() > MAX_ORIGINAL_BYTES {
        return None;
    }
    let original = dir.join("original").with_extension(source.path.extension()?);
    if duplicate(&source.path, &original).await.is_err() {
        // There may be nothing to remove.
        let _ = std::fs::remove_file(&original);
        return None;
    }
    Some(original)
}

pub(super) async fn keep(source: &Source, dir: &Path) -> Result<PathBuf, Error> {
    let video = dir.join("video.mp4");
    let kept = if is_verbatim(source) {
        duplicate(&source.path, &video).await
    } else if plays(source) && remux(source, &video).await.is_ok() {
        Ok(())
    } else {
        encode(source, &video).await
    };
    if kept.is_err() {
        // There may be nothing to remove.
        let _ = std::fs::remove_file(&video);
    }
    kept.map(|()| video)
}

/// Unlike `fs::copy`, this does not hand on a read-only mode.
async fn duplicate(from: &Path, to: &Path) -> Result<(), Error> {
    let paths = (from.to_owned(), to.to_owned());
    let copied = tokio::task::spawn_blocking(move || {
        std::io::copy(&mut std::fs::File::open(paths.0)?, &mut std::fs::File::create(paths.1)?)
    });
    let copied = copied.await.map_err(|_| Error::interrupted())?;
    copied.map(drop).map_err(|cause| Error::io("write", to, &cause))
}

/// A call that reads the pictures alone, with the first at time zero.
fn pictures(source: &Source) -> Result<Ffmpeg, Error> {
    let shifted = Ffmpeg::new()?.args(["-itsoffset", &format!("{:.6}", -source.origin)]);
    Ok(source.open(shifted).args(["-map", "0:V:0"]))
}

async fn remux(source: &Source, video: &Path) -> Result<(), Error> {
    let ffmpeg = pictures(source)?.args(["-c", "copy", "-movflags", "+faststart", "-f", "mp4"]);
    ffmpeg.output(video).spawn()?.finish().await.map(drop)
}

async fn encode(source: &Source, video: &Path) -> Result<(), Error> {
    let size = pixels::even(pixels::fit(source.size, LARGEST));
    let filters = source.scaled(size, "out_range=tv:out_color_matrix=bt601,setsar=1");
    let ffmpeg = (pictures(source)?.args(["-vf", &filters, "-enc_time_base", "1:1000"]))
        .passthrough()
        .await
        .h264("ultrafast", 23)
        // From the ticks, x264 would infer 1000 frames a second and a level that players refuse.
        .args(["-x264-params", "fps=60", "-g", "60"]);
    ffmpeg.output(video).spawn()?.finish().await.map(drop)
}
