//! Whether a GIF or a JPEG is whole. They declare no length, and ffmpeg cannot be relied on to say
//! when one stops short.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

const EXTENSION: u8 = b'!';
const IMAGE: u8 = b',';
const TRAILER: u8 = b';';

/// Whether an end mark follows the start of the picture. A thumbnail before it has its own.
pub(super) fn is_whole_jpeg(path: &Path) -> io::Result<bool> {
    const SCAN: u8 = 0xda;
    let bytes = std::fs::read(path)?;
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xff, kind, high, low, ..] = *rest
        && kind != SCAN
    {
        let length =
            if kind == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    Ok(rest.windows(2).any(|pair| pair == [0xff, 0xd9]))
}

pub(super) fn is_whole_gif(path: &Path) -> io::Result<bool> {
    match reaches_trailer(&mut BufReader::new(File::open(path)?)) {
        Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        answer => answer,
    }
}

fn reaches_trailer(file: &mut BufReader<File>) -> io::Result<bool> {
    let header = take::<13>(file)?;
    file.seek_relative(palette_length(header[10]))?;
    loop {
        match take(file)? {
            [TRAILER] => return Ok(true),
            [EXTENSION] => file.seek_relative(1)?,
            [IMAGE] => {
                let [.., flags] = take::<9>(file)?;
                file.seek_relative(palette_length(flags) + 1)?;
            }
            [0] => continue,
            _ => return Ok(false),
        }
        while let [length @ 1..=255] = take(file)? {
            file.seek_relative(length.into())?;
        }
    }
}

fn palette_length(flags: u8) -> i64 {
    if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) }
}

fn take<const N: usize>(file: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes)
}
