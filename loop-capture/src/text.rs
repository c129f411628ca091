//! Reads text files as people really save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::Error;

/// The size of the largest text file that is read.
pub const MAX_BYTES: u64 = 8 * 1024 * 1024;

/// Decodes a user's file, and [`normalize`]s it. A byte-order mark says UTF-8 or UTF-16. With none
/// it is UTF-8, or Windows-1252 if it is not valid as that.
pub fn decode(bytes: &[u8]) -> String {
    let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    normalize(&unmarked.decode(bytes).0)
}

/// A text with no byte-order mark, whose lines end in `\n`.
pub fn normalize(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// What a program printed, as UTF-8. Zero bytes and lone carriage returns stay, since they may be
/// part of a list of names.
pub(crate) fn printed(bytes: &[u8]) -> String {
    UTF_8.decode_with_bom_removal(bytes).0.replace("\r\n", "\n")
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
    let text = decode(&bytes);
    if text.contains('\0') {
        return Err(Error::input(
            "file_not_text",
            format!("{name} has NUL characters: it is UTF-16 with no byte-order mark, or not text"),
            "Check that this is the file you meant, and save it as UTF-8.",
        ));
    }
    Ok(text)
}

fn unreadable(name: &str, cause: &std::io::Error) -> Error {
    Error::input(
        "file_unreadable",
        format!("could not read {name}: {cause}"),
        "Check the path. A relative one starts from the current folder.",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str) -> [Vec<u8>; 2] {
        [u16::to_le_bytes, u16::to_be_bytes].map(|it| text.encode_utf16().flat_map(it).collect())
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = "the total is “12 €”\nand never NaN\n";
        let windows = clean.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let mut files = vec![WINDOWS_1252.encode(&windows).0.into_owned()];
        files.extend([clean, &windows, &marked].map(|text| text.as_bytes().to_vec()));
        files.extend(utf16(&marked));
        for file in files {
            assert_eq!(read_from(&file[..], "it").unwrap(), clean, "{file:?}");
        }
    }

    #[test]
    fn utf16_with_no_mark_and_a_binary_file_are_refused() {
        for file in utf16("no “NaN”\n").into_iter().chain([b"\x89PNG\r\n\x1a\n\0".to_vec()]) {
            assert_eq!(read_from(&file[..], "it").unwrap_err().code, "file_not_text", "{file:?}");
        }
    }

    #[test]
    fn what_a_program_printed_is_only_ever_utf8() {
        assert_eq!(printed(b"a\0b\0\xe9\r\n"), "a\0b\0\u{fffd}\n");
    }

    #[test]
    fn an_endless_stream_and_a_missing_file_are_refused() {
        assert_eq!(read_from(std::io::repeat(b'a'), "stdin").unwrap_err().code, "file_too_large");
        assert_eq!(read(Path::new("no such file")).unwrap_err().code, "file_unreadable");
    }
}
