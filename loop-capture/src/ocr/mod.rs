//! Reads the text in a stream of pictures.
//!
//! Lines are found from edges, anew only where tiles changed. Each is cut out as dark ink on white
//! at one height, and only one that looks like none before it goes to an [`Engine`].

mod area;
mod crop;
mod edges;
mod layout;
mod marks;
mod memory;
mod models;
mod paddle;
mod raster;
mod reader;
mod slant;
mod spot;
mod tesseract;

use std::sync::Arc;

use async_trait::async_trait;
use image::GrayImage;

pub(crate) use self::models::fetch as fetch_models;
pub(crate) use self::raster::Raster;
pub(crate) use self::reader::Reader;
use crate::{Error, pixels, tools};

/// Larger pictures are reduced to this before they are read.
const LARGEST: (u32, u32) = (1920, 1200);

/// Turns pictures of single lines into text.
#[async_trait]
pub(crate) trait Engine: Send + Sync {
    /// Its name, for a person.
    fn name(&self) -> String;

    /// Differs between any two engines, versions or models that could read differently.
    fn identity(&self) -> String;

    /// Gives one reading for each line. They are dark on white, with a margin, and 48 pixels high.
    async fn read(&self, lines: Vec<Arc<GrayImage>>) -> Result<Vec<Reading>, Error>;

    /// The sentence in a report that says which engine ran.
    fn note(&self) -> String {
        format!("Text was read by {}.", self.name())
    }
}

/// What an engine made of one line.
#[derive(Debug, Clone, Default)]
pub(crate) struct Reading {
    pub(crate) text: String,
    /// From 0 to 1, on the scale of [`loop_eval::TextSource::Ocr`].
    pub(crate) confidence: f32,
}

impl Reading {
    /// Joins words or letters, each with its score. A line is as sure as its parts are on the whole,
    /// and its worst part weighs as much again. Signs have no bearing on the words beside them.
    fn new(parts: &[(&str, f32)], separator: &str) -> Self {
        let text = parts.iter().map(|part| part.0).collect::<Vec<_>>().join(separator);
        let (text, has_words) = (text.trim().to_owned(), text.contains(char::is_alphanumeric));
        let telling =
            parts.iter().filter(|part| !has_words || part.0.contains(char::is_alphanumeric));
        let parts: Vec<f32> = telling.map(|part| part.1).collect();
        let mean = parts.iter().sum::<f32>() / parts.len().max(1) as f32;
        Self { text, confidence: f32::midpoint(mean, parts.iter().copied().fold(mean, f32::min)) }
    }
}

/// A line of text in a picture.
#[derive(Debug, Clone, PartialEq, bincode::Encode, bincode::Decode)]
pub(crate) struct Line {
    pub(crate) text: String,
    pub(crate) confidence: f32,
    /// Its left, top, width and height, as fractions of the picture's width and height.
    pub(crate) place: [f32; 4],
}

/// The text of one picture.
#[derive(Debug, Clone, Default, bincode::Encode, bincode::Decode)]
pub(crate) struct Page {
    pub(crate) t: f64,
    /// In reading order, or `None` if they are those of the picture before.
    pub(crate) lines: Option<Vec<Line>>,
}

/// The size at which a picture is read.
pub(crate) fn reading_size(size: (u32, u32)) -> (u32, u32) {
    pixels::even(pixels::fit(size, LARGEST))
}

/// The engine that `LOOP_OCR` names, or else PP-OCRv6 if its models are there, or else tesseract.
pub(crate) async fn engine() -> Result<Box<dyn Engine>, Error> {
    let wanted = std::env::var("LOOP_OCR").unwrap_or_default().to_lowercase();
    match wanted.as_str() {
        "tesseract" => tesseract().await,
        "pp-ocr" => paddle(),
        "" if models::is_expected() => paddle(),
        "" => tesseract().await,
        _ => Err(Error::environment(
            "ocr_missing",
            format!("LOOP_OCR is set to {wanted:?}, which is not an OCR engine"),
            "Set it to pp-ocr or tesseract, or unset it.",
        )),
    }
}

fn paddle() -> Result<Box<dyn Engine>, Error> {
    Ok(Box::new(paddle::Paddle::new(models::find()?)?))
}

async fn tesseract() -> Result<Box<dyn Engine>, Error> {
    Ok(Box::new(tesseract::Tesseract::new(tools::tesseract()?).await?))
}

/// Has an engine read a blank line, and gives its name.
async fn try_out(engine: &dyn Engine) -> Result<String, Error> {
    engine.read(vec![Arc::new(GrayImage::from_pixel(96, 48, [255].into()))]).await?;
    Ok(engine.name())
}

/// Tries each engine, for `doctor`.
pub(crate) async fn checks() -> [tools::Check; 2] {
    let check = async |name, engine: Result<Box<dyn Engine>, Error>| {
        let tried = async { try_out(engine?.as_ref()).await };
        tools::Check { required: false, ..tools::Check::new(name, tried.await) }
    };
    [check("tesseract", tesseract().await).await, check("pp-ocr", paddle()).await]
}
