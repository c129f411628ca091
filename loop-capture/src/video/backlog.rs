//! The small pictures of frames whose text has yet to be read.

use std::collections::VecDeque;

const BLOCK: usize = 160;

/// Each picture is kept as the blocks in which it differs from the one before.
#[derive(Default)]
pub(super) struct Backlog {
    /// The places of those blocks, and their bytes.
    changes: VecDeque<(Vec<u32>, Vec<u8>)>,
    newest: Vec<u8>,
    oldest: Vec<u8>,
    /// How many bytes it holds.
    pub(super) weight: usize,
}

impl Backlog {
    /// All pictures must have one size.
    pub(super) fn push(&mut self, picture: Vec<u8>) {
        self.newest.resize(picture.len(), 0);
        let (mut places, mut bytes) = (Vec::new(), Vec::new());
        for (place, (new, old)) in (0..).zip(picture.chunks(BLOCK).zip(self.newest.chunks(BLOCK))) {
            if new != old {
                places.push(place);
                bytes.extend_from_slice(new);
            }
        }
        self.weight += bytes.len();
        self.changes.push_back((places, bytes));
        self.newest = picture;
    }

    pub(super) fn pop(&mut self) -> Option<&[u8]> {
        let (places, bytes) = self.changes.pop_front()?;
        self.weight -= bytes.len();
        self.oldest.resize(self.newest.len(), 0);
        for (place, block) in places.into_iter().zip(bytes.chunks(BLOCK)) {
            self.oldest[place as usize * BLOCK..][..block.len()].copy_from_slice(block);
        }
        Some(&self.oldest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_come_back_as_they_went_in_and_repeats_weigh_nothing() {
        let picture =
            |mark: usize| (0..500).map(|at| u8::from(at % 240 == mark)).collect::<Vec<_>>();
        let mut backlog = Backlog::default();
        [19, 19, 200].into_iter().for_each(|mark| backlog.push(picture(mark)));
        assert_eq!(backlog.weight, 340 + 500);
        for mark in [19, 19, 200] {
            assert_eq!(backlog.pop(), Some(&picture(mark)[..]));
        }
        assert_eq!((backlog.pop().is_none(), backlog.weight), (true, 0));
    }
}
