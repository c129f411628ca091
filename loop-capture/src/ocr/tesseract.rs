//! The tesseract program, started once for each batch of lines.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use image::GrayImage;
use tokio::process::Command;
use tokio_util::sync::CancellationToken;

use super::engine::{Engine, Recognition};
use crate::Error;
use crate::process::Task;
use crate::tools::Package;

const TIMEOUT: Duration = Duration::from_secs(600);

pub(super) struct Tesseract {
    program: PathBuf,
    /// Such as `tesseract 5.3.0`.
    version: String,
}

impl Tesseract {
    pub(super) async fn new(program: PathBuf) -> Result<Self, Error> {
        let said = run(&program, &["--version"], &std::env::temp_dir()).await?;
        Ok(Self { program, version: said.lines().next().unwrap_or("tesseract").to_owned() })
    }
}

#[async_trait]
impl Engine for Tesseract {
    fn name(&self) -> String {
        self.version.clone()
    }

    fn identity(&self) -> String {
        self.name()
    }

    async fn read(&self, lines: Vec<Arc<GrayImage>>) -> Result<Vec<Recognition>, Error> {
        let dir = tempfile::tempdir().and_then(|dir| save(&lines, dir.path()).map(|()| dir));
        let dir = dir.map_err(|cause| Error::io("write in", &std::env::temp_dir(), &cause))?;
        let one_line_each = ["list.txt", "stdout", "--psm", "7", "--dpi", "300", "-l", "eng"];
        let options = ["-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"];
        let table =
            run(&self.program, &[&one_line_each[..], &options].concat(), dir.path()).await?;
        Ok(readings(&table, lines.len()))
    }
}

async fn run(program: &Path, args: &[&str], dir: &Path) -> Result<String, Error> {
    let mut command = Command::new(program);
    command.args(args);
    // Its threads only get in each other's way on a picture this small.
    let task = Task::new(command).cwd(dir).env("OMP_THREAD_LIMIT", "1").timeout(TIMEOUT);
    let outcome = task.run(&CancellationToken::new()).await?;
    if !outcome.succeeded() {
        let hint = format!("Run `{}`.", Package::Tesseract.install_line());
        return Err(Error::environment("ocr_failed", outcome.describe("tesseract"), hint));
    }
    Ok(outcome.stdout)
}

/// Writes each line as a PGM file, and `list.txt` with their names.
fn save(lines: &[Arc<GrayImage>], dir: &Path) -> std::io::Result<()> {
    let mut list = String::new();
    for (index, line) in lines.iter().enumerate() {
        let header = format!("P5 {} {} 255\n", line.width(), line.height());
        std::fs::write(dir.join(format!("{index}.pgm")), [header.as_bytes(), line].concat())?;
        list += &format!("{index}.pgm\n");
    }
    std::fs::write(dir.join("list.txt"), list)
}

/// Reads its table, which has a row for each word.
fn readings(table: &str, count: usize) -> Vec<Recognition> {
    let mut pages = vec![Vec::new(); count];
    for row in table.lines() {
        if let ["5", page, .., confidence, word] = row.split('\t').collect::<Vec<_>>()[..]
            && let (Ok(page), Ok(confidence)) = (page.parse::<usize>(), confidence.parse::<f32>())
            && let Some(words) = pages.get_mut(page.wrapping_sub(1))
            && !word.trim().is_empty()
        {
            words.push((word.trim(), confidence / 100.0));
        }
    }
    pages.iter().map(|words| Recognition::new(words, " ")).collect()
}
