//! The sizes that pictures are scaled to.

/// A size, reduced if need be to fit a box that is turned the same way.
pub(crate) fn fit((width, height): (u32, u32), (long, short): (u32, u32)) -> (u32, u32) {
    let ratio = |limit: u32, side: u32| f64::from(limit) / f64::from(side);
    let scale = ratio(long, width.max(height)).min(ratio(short, width.min(height))).min(1.0);
    let scaled = |side: u32| ((f64::from(side) * scale).round() as u32).max(1);
    (scaled(width), scaled(height))
}

/// A size that 4:2:0 chroma can have.
pub(crate) fn even((width, height): (u32, u32)) -> (u32, u32) {
    ((width & !1).max(2), (height & !1).max(2))
}
