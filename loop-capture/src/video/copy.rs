//! Keeps a copy of a file that browsers play, by the cheapest means that will do.

use std::path::{Path, PathBuf};

use super::media::Media;
use crate::Error;
use crate::ffmpeg::Ffmpeg;
use crate::size::{even, fit};

/// An encoded copy is for looking at, so it need be no larger than this.
const LARGEST: (u32, u32) = (1920, 1080);
/// A larger file that browsers do not play is not kept twice.
const MAX_ORIGINAL_BYTES: u64 = 64 << 20;

fn plays(media: &Media) -> bool {
    ["h264", "vp9", "av1"].contains(&media.codec.as_str())
        && ["yuv420p", "yuvj420p"].contains(&media.pixel_format.as_str())
        && media.has_square_pixels
}

/// Whether the copy that browsers play has the file's very bytes.
pub(super) fn is_verbatim(media: &Media) -> bool {
    let is_mp4 = media.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("mp4"));
    plays(media) && is_mp4 && media.is_in("mp4") && media.origin.abs() < 1e-3
}

/// Keeps the file itself where the other copy differs from it, so that it can be judged again.
pub(super) async fn keep_original(media: &Media, dir: &Path) -> Option<PathBuf> {
    if is_verbatim(media) || media.path.metadata().ok()?.len() > MAX_ORIGINAL_BYTES {
        return None;
    }
    let original = dir.join("original").with_extension(media.path.extension()?);
    if duplicate(&media.path, &original).await.is_err() {
        // There may be nothing to remove.
        let _ = std::fs::remove_file(&original);
        return None;
    }
    Some(original)
}

pub(super) async fn keep(media: &Media, dir: &Path) -> Result<PathBuf, Error> {
    let video = dir.join("video.mp4");
    let kept = if is_verbatim(media) {
        duplicate(&media.path, &video).await
    } else if plays(media) && remux(media, &video).await.is_ok() {
        Ok(())
    } else {
        encode(media, &video).await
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
fn pictures(media: &Media) -> Result<Ffmpeg, Error> {
    let shifted = Ffmpeg::new()?.args(["-itsoffset", &format!("{:.6}", -media.origin)]);
    Ok(media.open(shifted).args(["-map", "0:V:0"]))
}

async fn remux(media: &Media, video: &Path) -> Result<(), Error> {
    let ffmpeg = pictures(media)?.args(["-c", "copy", "-movflags", "+faststart", "-f", "mp4"]);
    ffmpeg.output(video).spawn()?.finish().await.map(drop)
}

async fn encode(media: &Media, video: &Path) -> Result<(), Error> {
    let size = even(fit(media.size, LARGEST));
    let filters = media.scaled(size, "out_range=tv:out_color_matrix=bt601,setsar=1");
    let ffmpeg = (pictures(media)?.args(["-vf", &filters, "-enc_time_base", "1:1000"]))
        .passthrough()
        .await
        .h264("ultrafast", 23)
        // From the ticks, x264 would infer 1000 frames a second and a level that players refuse.
        .args(["-x264-params", "fps=60", "-g", "60"]);
    ffmpeg.output(video).spawn()?.finish().await.map(drop)
}
