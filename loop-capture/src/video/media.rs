//! A file that can be decoded, and how to make it look as it does in a player.

use std::path::{Path, PathBuf};

use crate::Error;
use crate::ffmpeg::Ffmpeg;

const STILL_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "webp", "bmp", "tif", "tiff"];
/// How the names of pixel formats with transparency start.
const TRANSPARENT: [&str; 8] = ["yuva", "rgba", "bgra", "argb", "abgr", "gbrap", "ya", "pal8"];

#[derive(Debug, Clone, Default)]
pub(super) struct Media {
    pub(super) path: PathBuf,
    /// ffmpeg's names for its container, codec and pixel format.
    pub(super) container: String,
    pub(super) codec: String,
    pub(super) pixel_format: String,
    /// A decoder to use instead of ffmpeg's own.
    pub(super) decoder: Option<&'static str>,
    /// Whether it names a reserved colour matrix, and ffmpeg refuses that, as 7.1 does.
    pub(super) has_refused_matrix: bool,
    /// Its size after rotation, with square pixels.
    pub(super) size: (u32, u32),
    pub(super) has_square_pixels: bool,
    pub(super) sound_tracks: usize,
    /// The time of the first frame on ffmpeg's clock. Every other time counts from it.
    pub(super) origin: f64,
    pub(super) pictures_end: f64,
    pub(super) sound_end: f64,
}

impl Media {
    /// Adds the file to a call as its input.
    pub(super) fn open(&self, mut ffmpeg: Ffmpeg) -> Ffmpeg {
        if let Some(decoder) = self.decoder {
            ffmpeg = ffmpeg.args(["-c:v", decoder]);
        }
        if self.has_refused_matrix {
            let unspecified = format!("{}_metadata=matrix_coefficients=2", self.codec);
            ffmpeg = ffmpeg.args(["-bsf:v", &unspecified]);
        }
        if looks_like_a_sequence(&self.path) {
            ffmpeg = ffmpeg.args(["-f", "image2", "-pattern_type", "none"]);
        }
        ffmpeg.input(&self.path)
    }

    /// The filters that lay it over black and scale it. They honour its range and its matrix.
    pub(super) fn scaled(&self, (width, height): (u32, u32), options: &str) -> String {
        let flatten =
            if self.has_alpha() { "format=gbrap,premultiply=inplace=1,format=gbrp," } else { "" };
        format!("{flatten}scale={width}:{height}:{options}")
    }

    /// The filters that give RGB at a size, in one of ffmpeg's formats for it.
    pub(super) fn rgb(&self, size: (u32, u32), format: &str) -> String {
        self.scaled(size, &format!("flags=area+full_chroma_int,format={format}"))
    }

    pub(super) fn has_alpha(&self) -> bool {
        TRANSPARENT.iter().any(|start| self.pixel_format.starts_with(start))
    }

    pub(super) fn is_image(&self) -> bool {
        self.container == "image2" || self.container.ends_with("_pipe")
    }

    pub(super) fn is_in(&self, container: &str) -> bool {
        self.container.split(',').any(|name| name == container)
    }

    pub(super) fn damaged(&self, how: &str) -> Error {
        Error::input(
            "damaged_video",
            format!("{} is damaged or incomplete: {how}", self.path.display()),
            "Render or copy it again, and wait until it has been written in full.",
        )
    }
}

/// ffmpeg takes the `%d` in the name of an image for a frame number.
fn looks_like_a_sequence(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    STILL_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        && path.to_string_lossy().contains('%')
}
