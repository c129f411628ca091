//! The lines that have been seen lately, so that one which moves, fades or comes back is read once.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::crop::Crop;
use super::edges::furthest;
use super::engine::Recognition;

const CAPACITY: usize = 512;
/// Two crops show the same text if no pixel differs by more than this. Another letter has a
/// stroke where this one has none, which is a far greater difference.
const ALIKE: u8 = 110;

/// A crop, with its reading once an engine has given one.
#[derive(Debug)]
pub(super) struct KnownCrop {
    pub(super) crop: Crop,
    pub(super) reading: OnceLock<Recognition>,
}

#[derive(Debug, Default)]
pub(super) struct Memory {
    /// The last used comes first.
    samples: VecDeque<Arc<KnownCrop>>,
    /// Those that no engine has been given yet.
    pub(super) unread: Vec<Arc<KnownCrop>>,
}

impl Memory {
    /// The sample that looks like a crop, which is a new one if none does.
    pub(super) fn recall(&mut self, crop: Crop) -> Arc<KnownCrop> {
        let known = self.samples.iter().position(|sample| stands_for(&sample.crop, &crop));
        let sample = known.and_then(|index| self.samples.remove(index)).unwrap_or_else(|| {
            let sample = Arc::new(KnownCrop { crop, reading: OnceLock::new() });
            self.unread.push(Arc::clone(&sample));
            sample
        });
        self.samples.truncate(CAPACITY - 1);
        self.samples.push_front(Arc::clone(&sample));
        sample
    }
}

/// Text that is fading in is read again once it is much clearer.
fn stands_for(known: &Crop, new: &Crop) -> bool {
    let mut parts = known.image.chunks(256).zip(new.image.chunks(256));
    known.image.dimensions() == new.image.dimensions()
        && known.contrast >= new.contrast / 3
        && parts.all(|(known, new)| known == new || furthest(known, new) <= ALIKE)
}
