//! Finds and fetches the model of PP-OCRv6.

use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};
use url::Url;

use crate::{Error, http, tools};

const VARIABLE: &str = "LOOP_OCR_MODELS";
const HUB: &str = "https://www.modelscope.cn";
/// RapidOCR's export of the network, which has the dictionary in it.
const PATH_ON_HUB: &str =
    "models/RapidAI/RapidOCR/resolve/v3.10.0/onnx/PP-OCRv6/rec/PP-OCRv6_rec_small.onnx";
/// As that release lists it in `default_models.yaml`. The tests read with the same file.
const SHA256: &str = "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884";
const FILE: &str = "inference.onnx";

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
        name == FILE || (name.contains("rec") && name.ends_with(".onnx"))
    };
    let files = std::fs::read_dir(&dir).into_iter().flatten().flatten().map(|file| file.path());
    files.filter(is_model).min().ok_or_else(|| {
        Error::lacking(
            "ocr_missing",
            format!("the model of PP-OCRv6 is not in {}", dir.display()),
            format!("Run `loop setup`, or set {VARIABLE} to a folder with its {FILE}."),
        )
    })
}

/// Fetches the model, unless it is there. It is put in place only if it has the pinned hash.
pub(crate) async fn fetch(progress: &(dyn Fn(&str) + Send + Sync)) -> Result<(), Error> {
    if is_expected() {
        return Ok(());
    }
    progress("Fetching the OCR model PP-OCRv6 (21 MB)");
    let hub = std::env::var("MODELSCOPE_ENDPOINT").unwrap_or_else(|_| HUB.to_owned());
    let url = format!("{}/{PATH_ON_HUB}", hub.trim_end_matches('/'));
    let model = download(&url).await.map_err(|cause| {
        let hint = "Check the network. Until then, tesseract reads the text.";
        Error::lacking("ocr_missing", format!("could not fetch {url}: {cause}"), hint)
    })?;
    let dir = cached()?;
    save(&model, &dir).map_err(|cause| Error::io("write in", &dir, &cause))
}

async fn download(url: &str) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
    let url = Url::parse(url)?;
    let client = (http::builder_for(&url).connect_timeout(Duration::from_secs(10)))
        .read_timeout(Duration::from_secs(30));
    let response = client.build()?.get(url).send().await.and_then(|it| it.error_for_status());
    let bytes = response.map_err(reqwest::Error::without_url)?.bytes().await?;
    let found: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    if found != SHA256 {
        return Err(format!("what came has the SHA-256 {found}, and the model has {SHA256}").into());
    }
    Ok(bytes.into())
}

/// Writes in a scratch folder first, so that no run ever sees half a model.
fn save(model: &[u8], dir: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(dir)?;
    let scratch = tempfile::tempdir_in(dir)?;
    std::fs::write(scratch.path().join(FILE), model)?;
    std::fs::rename(scratch.path().join(FILE), dir.join(FILE))
}
