//! Pictures for ffmpeg's input, as IVF: the simplest container that gives each a time of its own.

/// The options that read it from standard input, without waiting to study it first.
pub const INPUT: [&str; 8] =
    ["-probesize", "32", "-analyzeduration", "0", "-f", "ivf", "-i", "pipe:0"];
/// The code for JPEG pictures.
pub const JPEG: [u8; 4] = *b"MJPG";
/// The code for PNG pictures.
pub const PNG: [u8; 4] = *b"MPNG";

/// The start of a stream.
pub fn header(codec: [u8; 4], (width, height): (u32, u32), ticks_per_second: u32) -> Vec<u8> {
    let mut header = [&b"DKIF\0\0\x20\0"[..], &codec].concat();
    header.extend([width as u16, height as u16].iter().flat_map(|n| n.to_le_bytes()));
    // The time base, then a frame count that is not known yet, then padding.
    header.extend([ticks_per_second, 1, 0, 0].iter().flat_map(|n| n.to_le_bytes()));
    header
}

/// A picture that shows from a tick until the next picture's, which must be later.
pub fn frame(tick: u64, picture: &[u8]) -> Vec<u8> {
    [&(picture.len() as u32).to_le_bytes()[..], &tick.to_le_bytes(), picture].concat()
}
