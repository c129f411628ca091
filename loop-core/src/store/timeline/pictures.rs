//! The small pictures that criteria judged, in a file of their own. Each is its RGB bytes, XORed
//! with those of the one before if that has the same size, as a zlib stream.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbImage;
use loop_eval::{Picture, Sprite};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use tempfile::NamedTempFile;

use super::{decode, encode, wire};

pub(super) const FILE: &str = "timeline.pictures";

/// Pictures that need more room than this are not kept.
const MAX_BYTES: u64 = 128 << 20;
const FASTEST: u8 = 1;

pub(super) struct PictureWriter {
    file: NamedTempFile,
    path: PathBuf,
    last: Option<Arc<RgbImage>>,
    bytes: u64,
}

impl PictureWriter {
    pub(super) fn new(dir: &Path) -> io::Result<Self> {
        let file = NamedTempFile::with_prefix_in(".draft-", dir)?;
        Ok(Self { file, path: dir.join(FILE), last: None, bytes: 0 })
    }

    pub(super) fn push(
        &mut self,
        Picture { image, area, sprites }: Picture,
    ) -> io::Result<wire::Picture> {
        let mut bytes = 0;
        if self.last.as_ref() != Some(&image) {
            let mut pixels = image.as_raw().clone();
            xor(&mut pixels, image.dimensions(), self.last.as_deref());
            let packed = compress_to_vec_zlib(&pixels, FASTEST);
            bytes = packed.len() as u64;
            self.bytes += bytes;
            if self.bytes > MAX_BYTES {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            self.file.write_all(&packed)?;
        }
        let size = self.last.insert(image).dimensions();
        let sprite = |it: &Sprite| (encode::rect(it.rect), it.sheet, it.look);
        let sprites = sprites.map(|all| all.iter().map(sprite).collect());
        Ok(wire::Picture { area: encode::rect(area), size, bytes, sprites })
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.file.persist(self.path)?.sync_all()
    }
}

pub(super) struct PictureReader {
    file: BufReader<File>,
    last: Option<Arc<RgbImage>>,
}

impl PictureReader {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { file: BufReader::new(File::open(path)?), last: None })
    }

    pub(super) fn next(&mut self, picture: &wire::Picture) -> io::Result<Picture> {
        let (width, height) = picture.size;
        if picture.bytes > 0 {
            let mut packed = Vec::new();
            self.file.by_ref().take(picture.bytes).read_to_end(&mut packed)?;
            let length = (width as usize).saturating_mul(height as usize).saturating_mul(3);
            let pixels = decompress_to_vec_zlib_with_limit(&packed, length).ok();
            let image = pixels.and_then(|mut pixels| {
                xor(&mut pixels, picture.size, self.last.as_deref());
                RgbImage::from_raw(width, height, pixels)
            });
            self.last = image.map(Arc::new);
        }
        let image =
            self.last.clone().ok_or_else(|| io::Error::other("a picture cannot be read"))?;
        let sprite = |&(rect, sheet, look)| Sprite { rect: decode::rect(rect), sheet, look };
        let sprites = picture.sprites.as_ref().map(|all| all.iter().map(sprite).collect());
        Ok(Picture { image, area: decode::rect(picture.area), sprites })
    }
}

fn xor(pixels: &mut [u8], size: (u32, u32), last: Option<&RgbImage>) {
    let Some(last) = last.filter(|last| last.dimensions() == size) else { return };
    // Whole words, because an unoptimised build must keep up with a game too.
    let ((words, rest), (last_words, last_rest)) = (pixels.as_chunks_mut(), last.as_chunks());
    for (word, last) in words.iter_mut().zip(last_words) {
        *word = (u128::from_ne_bytes(*word) ^ u128::from_ne_bytes(*last)).to_ne_bytes();
    }
    rest.iter_mut().zip(last_rest).for_each(|(byte, last)| *byte ^= last);
}
