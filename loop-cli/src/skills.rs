//! The agent skills, and copying them to where agents look.

use std::path::{Path, PathBuf};
use std::{fs, io};

use loop_core::report::SCHEMA_VERSION;
use ring::digest::{SHA256, digest};
use serde::Serialize;

use crate::answer::Failure;

const SKILLS: [(&str, &str); 3] = [
    ("the-loop", include_str!("../../skills/the-loop/SKILL.md")),
    ("match-loop", include_str!("../../skills/match-loop/SKILL.md")),
    ("loop-ledger", include_str!("../../skills/loop-ledger/SKILL.md")),
];

/// Where agents look, in a project or in the user's home: Claude Code, and most others.
pub(crate) const FOLDERS: [&str; 2] = [".claude/skills", ".agents/skills"];

/// Beside a skill, the hash of what was installed. It tells an older version from an edited one.
const RECEIPT: &str = ".installed";

#[derive(Debug, Serialize)]
pub(crate) struct Installation {
    schema_version: u32,
    pub(crate) skills: Vec<Installed>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Installed {
    name: &'static str,
    pub(crate) path: PathBuf,
    pub(crate) outcome: SkillChange,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SkillChange {
    Installed,
    Updated,
    Unchanged,
    /// The file is the user's own, and was left as it is.
    Kept,
}

/// Puts every skill in each folder. Only `force` replaces a file that Loop did not write.
pub(crate) fn install(folders: &[PathBuf], force: bool) -> Result<Installation, Failure> {
    let mut skills = Vec::new();
    for folder in folders {
        for (name, text) in SKILLS {
            let path = folder.join(name).join("SKILL.md");
            let failed = |cause: io::Error| {
                let message = format!("could not write {}: {cause}", path.display());
                Failure::refusal("io", message, "Name a folder that you can write to, with --dir.")
            };
            let path = std::path::absolute(&path).map_err(failed)?;
            let outcome = place(&path, text, force).map_err(failed)?;
            skills.push(Installed { name, path, outcome });
        }
    }
    Ok(Installation { schema_version: SCHEMA_VERSION, skills })
}

fn place(path: &Path, text: &str, force: bool) -> io::Result<SkillChange> {
    let receipt = path.with_file_name(RECEIPT);
    let is_ours =
        |present: &[u8]| fs::read_to_string(&receipt).is_ok_and(|it| it.trim() == hash(present));
    let outcome = match fs::read(path) {
        Ok(present) if present == text.as_bytes() => SkillChange::Unchanged,
        Ok(present) if force || is_ours(&present) => SkillChange::Updated,
        Ok(_) => return Ok(SkillChange::Kept),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => SkillChange::Installed,
        Err(cause) => return Err(cause),
    };
    if outcome != SkillChange::Unchanged {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)?;
    }
    fs::write(&receipt, hash(text) + "\n")?;
    Ok(outcome)
}

fn hash(content: impl AsRef<[u8]>) -> String {
    let digest = digest(&SHA256, content.as_ref());
    digest.as_ref().iter().fold("sha256:".to_owned(), |text, byte| text + &format!("{byte:02x}"))
}
