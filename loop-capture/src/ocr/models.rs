//! Finds and fetches the model of PP-OCRv6.

use std::path::{Path, PathBuf};
use std::time::Duration;

use url::Url;

use super::paddle::Paddle;
use crate::{Error, http, tools};

const VARIABLE: &str = "LOOP_OCR_MODELS";
const HUB: &str = "https://huggingface.co";
const REPOSITORY: &str = "PaddlePaddle/PP-OCRv6_small_rec_onnx";
/// The network, and its settings with the dictionary.
const FILES: [&str; 2] = ["inference.onnx", "inference.yml"];

fn chosen() -> Option<PathBuf> {
    std::env::var_os(VARIABLE).filter(|dir| !dir.is_empty()).map(PathBuf::from)
}

fn cached() -> Result<PathBuf, Error> {
    Ok(tools::cache_dir()?.join("pp-ocrv6"))
}

/// Whether the model has been fetched, or the user says where it is.
pub(super) fn is_expected() -> bool {
    chosen().is_some() || find().is_ok()
}

/// The file of the recognition model.
pub(super) fn find() -> Result<PathBuf, Error> {
    let dir = chosen().map_or_else(cached, Ok)?;
    let is_model = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name == FILES[0] || (name.contains("rec") && name.ends_with(".onnx"))
    };
    let files = std::fs::read_dir(&dir).into_iter().flatten().flatten().map(|file| file.path());
    files.filter(is_model).min().ok_or_else(|| {
        Error::environment(
            "ocr_missing",
            format!("the model of PP-OCRv6 is not in {}", dir.display()),
            format!(
                "Run `loop setup`, or set {VARIABLE} to a folder with the files of {REPOSITORY}."
            ),
        )
    })
}

/// Fetches the model, unless it is there. It is put in place only once it has been seen to work.
pub(crate) async fn fetch(progress: &(dyn Fn(&str) + Send + Sync)) -> Result<(), Error> {
    if is_expected() {
        return Ok(());
    }
    progress("Fetching the OCR model PP-OCRv6 (21 MB)");
    let (cache, dir) = (tools::cache_dir()?, cached()?);
    let scratch = std::fs::create_dir_all(&cache).and_then(|()| tempfile::tempdir_in(&cache));
    let scratch = scratch.map_err(|cause| Error::io("write in", &cache, &cause))?;
    let hub = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| HUB.to_owned());
    for name in FILES {
        let url = format!("{}/{REPOSITORY}/resolve/main/{name}", hub.trim_end_matches('/'));
        download(&url, &scratch.path().join(name)).await.map_err(|cause| {
            let hint = "Check the network. Until then, tesseract reads the text.";
            Error::environment("ocr_missing", format!("could not fetch {url}: {cause}"), hint)
        })?;
    }
    super::engine::try_out(&Paddle::new(scratch.path().join(FILES[0]))?).await?;
    std::fs::rename(scratch.path(), &dir).map_err(|cause| Error::io("write", &dir, &cause))
}

async fn download(url: &str, to: &Path) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let url = Url::parse(url)?;
    let client = (http::builder_for(&url).connect_timeout(Duration::from_secs(10)))
        .read_timeout(Duration::from_secs(30));
    let response = client.build()?.get(url).send().await.and_then(|it| it.error_for_status());
    Ok(std::fs::write(to, response.map_err(reqwest::Error::without_url)?.bytes().await?)?)
}
