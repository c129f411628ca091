//! Gives each frame of a file with its picture and its text, from one pass of the decoder.

use std::collections::VecDeque;

use image::RgbImage;
use loop_eval::Needs;

use super::backlog::Backlog;
use super::decoder::{self, Decoder, Outputs};
use super::media::Media;
use super::text_cache::{Draft, TextCache};
use crate::ocr::{self, PictureText, Raster, TextReader};
use crate::{Error, pixels};

/// Text is read in batches, and sooner once the pictures that wait for it take so many bytes.
const MAX_BACKLOG: usize = 32 << 20;

enum Text {
    Unwanted,
    Stored(TextCache),
    /// Nothing of the draft is left once the file has ended.
    Read(Box<TextReader>, Option<Box<Draft>>),
}

pub(super) struct Frames<'a> {
    /// Nothing if the cached text says all that is wanted.
    decoder: Option<Decoder<'a>>,
    outputs: Outputs,
    text: Text,
    pages: VecDeque<PictureText>,
    backlog: Backlog,
}

impl<'a> Frames<'a> {
    /// Adds a note that says what reads the text.
    pub(super) async fn start(
        media: &'a Media,
        needs: &Needs,
        notes: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let picture = needs.pixels.then(|| pixels::picture_size(media.size));
        let mut outputs = Outputs { picture, raster: None };
        let mut text = Text::Unwanted;
        if needs.text {
            let engine = ocr::engine().await?;
            notes.push(engine.note());
            text = match TextCache::of(&media.path, engine.as_ref()).await? {
                Ok(text_cache) => Text::Stored(text_cache),
                Err(draft) => {
                    outputs.raster = Some(ocr::reading_size(media.size));
                    Text::Read(Box::new(TextReader::new(engine)), Some(Box::new(draft)))
                }
            };
        }
        let decoder = match text {
            Text::Stored(_) if !needs.pixels => None,
            _ => Some(Decoder::start(media, outputs).await?),
        };
        Ok(Self { decoder, outputs, text, pages: VecDeque::new(), backlog: Backlog::default() })
    }

    pub(super) async fn next(&mut self) -> Result<Option<(PictureText, Option<RgbImage>)>, Error> {
        let picture = |bytes: &[u8]| decoder::picture(self.outputs.picture?, bytes);
        let stored = match &mut self.text {
            Text::Unwanted => None,
            Text::Stored(text_cache) => text_cache.next()?,
            Text::Read(reader, draft) => {
                while let (true, Some(own), Some(decoder), Some(size)) =
                    (self.pages.is_empty(), &mut *draft, &mut self.decoder, self.outputs.raster)
                {
                    let frame = decoder.next(reader.spare_buffer()).await?;
                    let (is_over, mut pages) = (frame.is_none(), Vec::new());
                    if let Some(frame) = frame {
                        self.backlog.push(frame.picture);
                        pages = reader.push(frame.t, Raster::from_yuv(size, frame.raster)).await?;
                    }
                    if is_over || self.backlog.weight > MAX_BACKLOG {
                        pages.extend(reader.flush().await?);
                    }
                    pages.iter().for_each(|page| own.write(page));
                    self.pages.extend(pages);
                    draft.take_if(|_| is_over).into_iter().for_each(|it| it.finish());
                }
                return Ok(self
                    .pages
                    .pop_front()
                    .map(|it| (it, self.backlog.pop().and_then(picture))));
            }
        };
        let Some(decoder) = &mut self.decoder else { return Ok(stored.map(|page| (page, None))) };
        Ok(decoder.next(Vec::new()).await?.map(|frame| {
            (
                PictureText { t: frame.t, lines: stored.and_then(|it| it.lines) },
                picture(&frame.picture),
            )
        }))
    }
}
