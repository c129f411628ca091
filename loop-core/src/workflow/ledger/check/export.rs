//! A check's report for CI: JUnit XML, and Markdown for a pull request.

use std::path::{Path, PathBuf};

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, context};

use crate::report::{CheckReport, State};
use crate::spec::legible;
use crate::store::file;
use crate::{Error, Result};

/// GitHub takes a comment of up to 65,536 characters.
const MAX_SUMMARY: usize = 60_000;
/// The most of any one text that a summary shows.
const MAX_TEXT: usize = 300;
const EVIDENCE: &str = ".loop-evidence";

impl CheckReport {
    /// Writes JUnit XML, with a test case for each requirement, and one more if the check is not
    /// accepted for another reason. Screenshots are copied to `.loop-evidence` beside it, and named
    /// from the job's folder, as CI services want them.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. Its folder is created if it is missing.
    pub fn write_junit(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut report = self.clone();
        report.gather_screenshots(path.as_ref())?;
        write(path.as_ref(), &report.render("junit.xml", include_str!("junit.xml"))?)
    }

    /// Writes a summary in Markdown that fits in a comment on a pull request.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. Its folder is created if it is missing.
    pub fn write_markdown(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut text = self.render("summary.md", include_str!("summary.md"))?;
        if let Some((end, _)) = text.char_indices().nth(MAX_SUMMARY) {
            text.truncate(text[..end].rfind('\n').unwrap_or(end));
            text.push_str("\n\nThe rest is in the JSON report.\n");
        }
        write(path.as_ref(), &text)
    }

    fn gather_screenshots(&mut self, junit: &Path) -> Result<()> {
        let junit = std::path::absolute(junit).map_err(Error::io("write", junit))?;
        if junit.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(());
        }
        // It is hidden, and so no part of the source.
        let dir = junit.with_file_name(EVIDENCE);
        let job = std::env::var_os("CI_PROJECT_DIR")
            .map(PathBuf::from)
            .or_else(|| std::env::current_dir().ok());
        for checked in &mut self.requirements {
            let screenshots =
                checked.replay.issues.iter_mut().filter_map(|it| it.screenshot.as_mut());
            for (number, screenshot) in (1..).zip(screenshots) {
                let copy = dir.join(format!("{}-{number}.png", checked.id));
                std::fs::create_dir_all(&dir).map_err(Error::io("create", &dir))?;
                std::fs::copy(&*screenshot, &copy).map_err(Error::io("copy", screenshot))?;
                let relative = job.as_ref().and_then(|job| copy.strip_prefix(job).ok());
                *screenshot = relative.unwrap_or(&copy).to_owned();
            }
        }
        if dir.is_dir() { write(&dir.join(".gitignore"), "*\n") } else { Ok(()) }
    }

    fn render(&self, name: &str, template: &str) -> Result<String> {
        let explained: Vec<_> = (self.requirements.iter())
            .map(|it| {
                let label = [vec![it.state.to_string()], it.remarks()].concat().join(", ");
                let reason = it.replay.reason().unwrap_or_else(|| label.clone());
                context! { it => Serde(it), label, reason }
            })
            .collect();
        let passed = self.count(State::Passed);
        let values = context! { check => Serde(self), requirements => explained, passed };
        let render = || {
            let (mut environment, mut syntax) = (Environment::new(), SyntaxConfig::builder());
            syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
            environment.set_syntax(syntax.build()?);
            environment.add_filter("plain", plain);
            environment.add_filter("code", code);
            environment.render_named_str(name, template, values)
        };
        let rendered = render()
            .map_err(std::io::Error::other)
            .map_err(Error::io("render", Path::new(name)))?;
        // XML 1.0 cannot hold these, not even escaped.
        let is_barred = |c: char| {
            (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
        };
        Ok(legible(&rendered.replace(is_barred, "\u{fffd}")))
    }
}

/// Text that Markdown shows as it is, on one line: no markup, link, mention or table cell.
fn plain(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut plain = String::new();
    let mut characters = line.chars().peekable();
    for _ in 0..MAX_TEXT {
        let Some(character) = characters.next() else { return plain };
        let is_at_start = !plain.contains(char::is_alphabetic);
        if "\\`*_[]<>|~&#$!".contains(character) || (is_at_start && "-+.)=".contains(character)) {
            plain.push('\\');
        }
        plain.push(character);
        // GitHub links these after it has undone escapes, so a word joiner has to break them up.
        let is_joined = characters.peek().is_some_and(|next| *next != ' ');
        if is_joined && ("@#:".contains(character) || plain.ends_with("www")) {
            plain.push_str("&#8288;");
        }
    }
    if characters.next().is_some() { plain + "…" } else { plain }
}

/// An address that Markdown shows as it is, and that can be copied.
fn code(text: &str) -> String {
    format!("`{}`", text.split_whitespace().collect::<Vec<_>>().join(" ").replace('`', "%60"))
}

fn write(path: &Path, text: &str) -> Result<()> {
    let path = std::path::absolute(path).map_err(Error::io("write", path))?;
    // A device, a pipe or a link is written to, and not replaced.
    if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::write(&path, text).map_err(Error::io("write", &path));
    }
    let dir = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(dir).map_err(Error::io("create", dir))?;
    file::export(&path, |out| out.write_all(text.as_bytes()))
}
