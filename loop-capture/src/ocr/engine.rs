//! What an OCR engine does.

use std::sync::Arc;

use async_trait::async_trait;
use image::GrayImage;

use crate::Error;

/// Turns pictures of single lines into text.
#[async_trait]
pub(crate) trait Engine: Send + Sync {
    /// Its name, for a person.
    fn name(&self) -> String;

    /// Differs between any two engines, versions or models that could read differently.
    fn identity(&self) -> String;

    /// Gives one reading for each line. They are dark on white, with a margin, and 48 pixels high.
    async fn read(&self, lines: Vec<Arc<GrayImage>>) -> Result<Vec<Recognition>, Error>;

    /// The sentence in a report that says which engine ran.
    fn note(&self) -> String {
        format!("Text was read by {}.", self.name())
    }
}

/// What an engine made of one line.
#[derive(Debug, Clone, Default)]
pub(crate) struct Recognition {
    pub(crate) text: String,
    /// From 0 to 1, on the scale of [`loop_eval::TextSource::Ocr`].
    pub(crate) confidence: f32,
}

impl Recognition {
    /// Joins words or letters, each with its score. A line is as sure as its parts are on the whole,
    /// and its worst part weighs as much again. Signs have no bearing on the words beside them.
    pub(super) fn new(parts: &[(&str, f32)], separator: &str) -> Self {
        let text = parts.iter().map(|part| part.0).collect::<Vec<_>>().join(separator);
        let (text, has_words) = (text.trim().to_owned(), text.contains(char::is_alphanumeric));
        let telling =
            parts.iter().filter(|part| !has_words || part.0.contains(char::is_alphanumeric));
        let parts: Vec<f32> = telling.map(|part| part.1).collect();
        let mean = parts.iter().sum::<f32>() / parts.len().max(1) as f32;
        Self { text, confidence: f32::midpoint(mean, parts.iter().copied().fold(mean, f32::min)) }
    }
}

/// Has an engine read a blank line, and gives its name.
pub(super) async fn try_out(engine: &dyn Engine) -> Result<String, Error> {
    engine.read(vec![Arc::new(GrayImage::from_pixel(96, 48, [255].into()))]).await?;
    Ok(engine.name())
}
