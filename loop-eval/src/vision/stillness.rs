//! How long a picture has stood still.

use std::sync::Arc;

use image::RgbImage;

use super::{NOISE, PictureMetrics, differing};

/// How many channel values must differ for a picture to have changed.
const LEAST_CHANGE: usize = 6;

#[derive(Debug, Default)]
pub(crate) struct Stillness {
    /// The picture as it last changed. Later ones are held against it, so that slow motion adds up.
    anchor: Option<Arc<RgbImage>>,
}

impl Stillness {
    /// Takes the next picture, and says whether it has changed. Nothing for the first.
    pub(crate) fn has_moved(&mut self, sight: &PictureMetrics<'_>) -> Option<bool> {
        let image = &sight.picture.image;
        let has_moved =
            self.anchor.as_ref().map(|anchor| !Arc::ptr_eq(anchor, image) && differ(anchor, image));
        if has_moved != Some(false) {
            self.anchor = Some(Arc::clone(image));
        }
        has_moved
    }
}

fn differ(a: &RgbImage, b: &RgbImage) -> bool {
    let count = |(a, b): (&[u8], &[u8])| differing(a, b, NOISE + 1);
    let mut changed = 0;
    a.dimensions() != b.dimensions()
        || a.chunks(4096).zip(b.chunks(4096)).map(count).any(|more| {
            changed += more;
            changed >= LEAST_CHANGE
        })
}
