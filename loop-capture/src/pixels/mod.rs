//! Turns raw pictures into observations, for every backend that has nothing but pixels.

mod framer;

use std::collections::VecDeque;

use image::{DynamicImage, RgbImage};
use loop_eval::{Needs, Observation};

pub(crate) use self::framer::{Framer, line_node};
use crate::Error;
use crate::ocr::{self, PictureText, Raster, TextReader};
use crate::size::fit;

/// The size that a [`Picture`](loop_eval::Picture) fits in, either way up.
const PICTURE: (u32, u32) = (480, 270);

/// Makes a [`Frame`](loop_eval::Frame) of each picture of a stream, with as much as criteria need:
/// a small copy, and the text that OCR reads. The first has the viewport, as has each that comes
/// at a new size.
///
/// Text is read in batches, so a frame may come out up to a few seconds of pictures after it went
/// in, and one [`push`](Self::push) may take longer than a frame lasts.
pub struct Observer {
    wants_pictures: bool,
    reader: Option<TextReader>,
    /// The size and the small copy of each picture whose text has yet to be read.
    waiting: VecDeque<((u32, u32), Option<RgbImage>)>,
    framer: Framer,
}

impl Observer {
    /// Fails with `ocr_missing` if text is needed and there is no engine to read it.
    pub async fn new(needs: &Needs) -> Result<Self, Error> {
        Ok(Self {
            wants_pictures: needs.pixels,
            reader: if needs.text { Some(TextReader::new(ocr::engine().await?)) } else { None },
            waiting: VecDeque::new(),
            framer: Framer::default(),
        })
    }

    /// A sentence for [`Recording::notes`](crate::Recording::notes) that names the OCR engine.
    pub fn note(&self) -> Option<String> {
        self.reader.as_ref().map(TextReader::note)
    }

    /// Takes the picture that was shown at `t`, and gives the frames that are ready, in order.
    pub async fn push(&mut self, t: f64, image: RgbImage) -> Result<Vec<Observation>, Error> {
        let size = image.dimensions();
        let image = DynamicImage::from(image);
        let picture = self.wants_pictures.then(|| shrink(&image, picture_size(size)));
        self.waiting.push_back((size, picture));
        let pages = match &mut self.reader {
            Some(reader) => {
                reader.push(t, Raster::from_rgb(&shrink(&image, ocr::reading_size(size)))).await?
            }
            None => vec![PictureText { t, ..PictureText::default() }],
        };
        Ok(self.frames(pages))
    }

    /// Gives every frame that is still waiting. Call it at the end, and before an observation of
    /// another kind, which must not overtake them.
    pub async fn flush(&mut self) -> Result<Vec<Observation>, Error> {
        let Some(reader) = &mut self.reader else { return Ok(Vec::new()) };
        let pages = reader.flush().await?;
        Ok(self.frames(pages))
    }

    fn frames(&mut self, pages: Vec<PictureText>) -> Vec<Observation> {
        let waiting = self.waiting.drain(..pages.len());
        let frames = pages.into_iter().zip(waiting).map(|(page, (size, picture))| {
            Observation::Frame(self.framer.frame(page.t, size, picture, page.lines))
        });
        frames.collect()
    }
}

fn shrink(image: &DynamicImage, (width, height): (u32, u32)) -> RgbImage {
    // A side that was only rounded to an even number is cut, since scaling would blur it.
    if image.width().abs_diff(width) <= 1 && image.height().abs_diff(height) <= 1 {
        return match image.as_rgb8() {
            Some(same) if same.dimensions() == (width, height) => same.clone(),
            _ => image.crop_imm(0, 0, width, height).into_rgb8(),
        };
    }
    image.thumbnail_exact(width, height).into_rgb8()
}

/// The size of the small copy of a picture.
pub(crate) fn picture_size(size: (u32, u32)) -> (u32, u32) {
    fit(size, PICTURE)
}
