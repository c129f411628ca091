//! The ledger on disk: `loop.toml`, and the requirements that have files of their own in `loop.d`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use loop_capture::text;

use crate::engine::project::{FILE, FOLDER, is_part};
use crate::store::file;
use crate::{Error, Result};

/// The text of each file, by its path in the project.
pub(crate) type LedgerTexts = BTreeMap<String, String>;

pub(super) fn part_for(id: &str) -> String {
    format!("{FOLDER}/{id}.toml")
}

/// The files that are there.
pub(crate) fn read_texts(project: &Path) -> Result<LedgerTexts> {
    let mut names = parts(project)?;
    names.extend(project.join(FILE).exists().then(|| FILE.to_owned()));
    let mut texts = LedgerTexts::new();
    for name in names {
        let text = text::read(&project.join(&name)).map_err(Error::capture)?;
        texts.insert(name, text);
        check_size(&texts, "is")?;
    }
    Ok(texts)
}

/// Writes the files that differ, each in one step. Gives the names of the parts that are new.
pub(crate) fn write_texts(project: &Path, texts: &LedgerTexts) -> Result<Vec<String>> {
    check_size(texts, "would be")?;
    let mut created = Vec::new();
    // `loop.toml` sorts last and goes first: its format keeps an older Loop from missing a part.
    for (name, text) in texts.iter().rev() {
        let path = project.join(name);
        if text::read(&path).is_ok_and(|present| present == *text) {
            continue;
        }
        if is_part(name) && !path.exists() {
            let folder = project.join(FOLDER);
            fs::create_dir_all(&folder).map_err(Error::io("create", &folder))?;
            created.insert(0, name.clone());
        }
        // A link stays a link.
        let path = dunce::canonicalize(&path).unwrap_or(path);
        file::export(&path, |out| out.write_all(text.as_bytes()))?;
    }
    Ok(created)
}

/// Removes the parts that are not among `texts`.
pub(crate) fn remove_others(project: &Path, texts: &LedgerTexts) -> Result<()> {
    for name in parts(project)?.iter().filter(|name| !texts.contains_key(*name)) {
        let path = project.join(name);
        fs::remove_file(&path).map_err(Error::io("remove", &path))?;
    }
    Ok(())
}

fn parts(project: &Path) -> Result<Vec<String>> {
    let folder = project.join(FOLDER);
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let children = fs::read_dir(&folder).map_err(Error::io("read", &folder))?.flatten();
    let paths = children.map(|it| format!("{FOLDER}/{}", it.file_name().to_string_lossy()));
    Ok(paths.filter(|path| is_part(path)).collect())
}

fn check_size(texts: &LedgerTexts, verb: &str) -> Result<()> {
    if texts.values().map(|text| text.len() as u64).sum::<u64>() <= text::MAX_BYTES {
        return Ok(());
    }
    let message =
        format!("the ledger {verb} larger than the limit of {} MB", text::MAX_BYTES >> 20);
    Err(Error::input("ledger_too_large", message, "Shorten the largest flows."))
}
