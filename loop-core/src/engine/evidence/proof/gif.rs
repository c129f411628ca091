//! The GIF of a proof, small enough for a pull request.

use std::path::Path;

use loop_capture::Error;
use loop_capture::ffmpeg::Ffmpeg;
use tokio_util::sync::CancellationToken;

use super::side::CLOSING_SECONDS;

pub(super) const MAX_BYTES: u64 = 5_000_000;

/// Widths, frame rates and colours, best first. With the last, even noise stays under the limit.
const QUALITIES: [Quality; 6] = [
    Quality { width: 1200, fps: 10, colours: 256 },
    Quality { width: 1000, fps: 6, colours: 128 },
    Quality { width: 800, fps: 5, colours: 64 },
    Quality { width: 640, fps: 3, colours: 48 },
    Quality { width: 480, fps: 2, colours: 32 },
    Quality { width: 320, fps: 1, colours: 16 },
];

#[derive(Debug, Clone, Copy)]
struct Quality {
    width: u32,
    fps: u32,
    colours: u32,
}

impl Quality {
    /// Roughly proportional to the size of the file.
    fn weight(self) -> f64 {
        f64::from(self.width * self.width * self.fps) * f64::from(self.colours).log2()
    }
}

/// Converts a proof at the best quality that stays under `max_bytes`.
pub(super) async fn convert(mp4: &Path, gif: &Path, max_bytes: u64) -> Result<(), Error> {
    let mut max_weight = f64::MAX;
    for (index, quality) in QUALITIES.into_iter().enumerate() {
        if quality.weight() > max_weight && index + 1 < QUALITIES.len() {
            continue;
        }
        encode(mp4, gif, quality).await?;
        let bytes = gif.metadata().map_err(|cause| Error::io("read", gif, &cause))?.len();
        if bytes < max_bytes {
            return Ok(());
        }
        max_weight = quality.weight() * max_bytes as f64 / bytes as f64;
    }
    Err(Error::environment(
        "proof_too_large",
        format!("the proof's GIF cannot be made smaller than {max_bytes} bytes"),
        "Record a shorter flow.",
    ))
}

async fn encode(
    mp4: &Path,
    gif: &Path,
    Quality { width, fps, colours }: Quality,
) -> Result<(), Error> {
    // Repeated frames are dropped, which makes a hold cost one frame. The closing hold has no
    // frame after it, so its length is given apart. Dithering would blur text and cost bytes.
    let filters = format!(
        "fps={fps},mpdecimate=hi=512:lo=192:frac=0.1,scale='min({width},iw)':-1:flags=lanczos,\
         split[a][b];[a]palettegen=max_colors={colours}:stats_mode=diff[palette];\
         [b][palette]paletteuse=dither=none:diff_mode=rectangle"
    );
    let final_delay = (CLOSING_SECONDS * 100.0).to_string();
    let ffmpeg = Ffmpeg::new()?.input(mp4).args(["-filter_complex", &filters]).passthrough().await;
    let ffmpeg = ffmpeg.args(["-final_delay", &final_delay, "-f", "gif"]).output(gif);
    ffmpeg.run(&CancellationToken::new()).await
}
