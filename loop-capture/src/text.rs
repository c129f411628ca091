//! Reads text files as people really save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Error;

/// The size of the largest text file that is read.
pub const MAX_BYTES: u64 = 8 * 1024 * 1024;

/// Decodes UTF-8, UTF-16 or, failing those, Windows-1252. The result has no byte-order mark, and
/// its lines end in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    // `decode` lets a byte-order mark overrule the guess, and removes it.
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// What a program printed: UTF-8, unless a byte-order mark says otherwise. Nothing is guessed,
/// since zero bytes there may separate the entries of a list.
pub(crate) fn printed(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.replace("\r\n", "\n")
}

/// Reads and [`decode`]s a file that the user named.
pub fn read(path: &Path) -> Result<String, Error> {
    let name = path.display().to_string();
    read_from(File::open(path).map_err(|cause| unreadable(&name, &cause))?, &name)
}

/// Reads and [`decode`]s a stream, such as standard input. Errors call it `name`.
pub fn read_from(source: impl Read, name: &str) -> Result<String, Error> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(name, &cause))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::input(
            "file_too_large",
            format!("{name} is larger than the limit of {} MB for text", MAX_BYTES >> 20),
            "Check that this is the file you meant.",
        ));
    }
    Ok(decode(&bytes))
}

fn unreadable(name: &str, cause: &std::io::Error) -> Error {
    Error::input(
        "file_unreadable",
        format!("could not read {name}: {cause}"),
        "Check the path. A relative one starts from the current folder.",
    )
}

/// No other text has zero bytes, and in UTF-16 every ASCII character has one.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if bytes.len().is_multiple_of(2) && even.abs_diff(odd) > bytes.len() / 40 {
        if odd > even { UTF_16LE } else { UTF_16BE }
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = "the total is “12 €”\nand never NaN\n";
        let windows = clean.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let mut files = vec![WINDOWS_1252.encode(&windows).0.into_owned()];
        for text in [clean, &windows, &marked] {
            files.push(text.as_bytes().to_vec());
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for file in files {
            assert_eq!(decode(&file), clean, "{file:?}");
        }
    }

    #[test]
    fn an_endless_stream_and_a_missing_file_are_refused() {
        assert_eq!(read_from(std::io::repeat(b'a'), "stdin").unwrap_err().code, "file_too_large");
        assert_eq!(read(Path::new("no such file")).unwrap_err().code, "file_unreadable");
    }
}
