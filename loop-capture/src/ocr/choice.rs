//! Chooses among the engines.

use super::engine::{Engine, try_out};
use super::models;
use super::paddle::Paddle;
use super::tesseract::Tesseract;
use crate::{Error, tools};

/// The engine that `LOOP_OCR` names, or else PP-OCRv6 if its models are there, or else tesseract.
pub(crate) async fn engine() -> Result<Box<dyn Engine>, Error> {
    let wanted = std::env::var("LOOP_OCR").unwrap_or_default().to_lowercase();
    match wanted.as_str() {
        "tesseract" => tesseract().await,
        "pp-ocr" => paddle(),
        "" if models::is_expected() => paddle(),
        "" => tesseract().await,
        _ => Err(Error::lacking(
            "ocr_missing",
            format!("LOOP_OCR is set to {wanted:?}, which is not an OCR engine"),
            "Set it to pp-ocr or tesseract, or unset it.",
        )),
    }
}

fn paddle() -> Result<Box<dyn Engine>, Error> {
    Ok(Box::new(Paddle::new(models::find()?)?))
}

async fn tesseract() -> Result<Box<dyn Engine>, Error> {
    Ok(Box::new(Tesseract::new(tools::tesseract()?).await?))
}

/// Tries each engine, for `doctor`. Gives what each is called, with its own name or its fault.
pub(crate) async fn try_engines() -> [(&'static str, Result<String, Error>); 2] {
    let tried = async |engine: Result<Box<dyn Engine>, Error>| try_out(engine?.as_ref()).await;
    [("tesseract", tried(tesseract().await).await), ("pp-ocr", tried(paddle()).await)]
}
