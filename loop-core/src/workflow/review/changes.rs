//! What has changed in the project, as Git knows it. Nothing in the repository is written.

use std::path::Path;
use std::time::Duration;

use loop_capture::process::Task;
use tokio_util::sync::CancellationToken;

use crate::engine::project::Git;
use crate::spec::ReviewSpec;

const MAX_FILES: usize = 500;
const MAX_PATCH_BYTES: usize = 60_000;
const PATIENCE: Duration = Duration::from_secs(60);
/// Hidden files hold settings and keys, and lock files would crowd out the code.
const LEFT_OUT: [&str; 5] = [
    ":(exclude,glob)**/.*",
    ":(exclude,glob)**/.*/**",
    ":(exclude,glob)**/node_modules/**",
    ":(exclude,glob)**/*.lock",
    ":(exclude,glob)**/*-lock.*",
];

#[derive(Debug)]
pub(super) struct Changes {
    /// The commit that is checked out.
    pub(super) commit: Option<String>,
    /// From the project's folder.
    pub(super) files: Vec<String>,
    /// A diff of the files that Git knows, then the text of new ones.
    pub(super) patch: String,
}

impl Changes {
    /// Nothing outside a repository, or without Git.
    pub(super) async fn read(assignment: &ReviewSpec, cancel: &CancellationToken) -> Option<Self> {
        let dir = &assignment.scenario.workdir;
        let commit = head(dir, cancel).await;
        let mut new = vec!["ls-files", "-z", "--others", "--exclude-standard"];
        let (mut known, mut patch) = (String::new(), String::new());
        if let Some(base) = assignment.base.as_ref().or(commit.as_ref()) {
            let diff = ["diff", "--relative", "--no-ext-diff", "--no-color", base];
            patch = in_project(dir, &diff, cancel).await?;
            known = in_project(dir, &[&diff[..], &["--name-only", "-z"]].concat(), cancel).await?;
        } else {
            new.push("--cached");
        }
        let new = in_project(dir, &new, cancel).await?;
        for name in new.split_terminator('\0') {
            if let Some(text) = text_of(&dir.join(name)).filter(|_| patch.len() < MAX_PATCH_BYTES) {
                patch += &format!("new file {name}\n{text}\n");
            }
        }
        if let Some(end) = (MAX_PATCH_BYTES..patch.len()).find(|end| patch.is_char_boundary(*end)) {
            patch.replace_range(end.., "\n[the rest is left out]");
        }
        let files = known.split_terminator('\0').chain(new.split_terminator('\0'));
        Some(Self { commit, files: files.take(MAX_FILES).map(str::to_owned).collect(), patch })
    }
}

/// The commit that is checked out in a folder.
pub(crate) async fn head(dir: &Path, cancel: &CancellationToken) -> Option<String> {
    Some(git(dir, &["rev-parse", "--verify", "HEAD"], cancel).await?.trim().to_owned())
}

async fn in_project(dir: &Path, args: &[&str], cancel: &CancellationToken) -> Option<String> {
    git(dir, &[args, &["--", "."], &LEFT_OUT].concat(), cancel).await
}

async fn git(dir: &Path, args: &[&str], cancel: &CancellationToken) -> Option<String> {
    let ran = Task::new(Git(dir).command(args).into()).timeout(PATIENCE).run(cancel).await.ok()?;
    ran.succeeded().then_some(ran.stdout)
}

/// A link is not followed, since it may lead out of the project.
fn text_of(path: &Path) -> Option<String> {
    path.symlink_metadata().ok().filter(|it| it.is_file() && it.len() <= MAX_PATCH_BYTES as u64)?;
    std::fs::read_to_string(path).ok()
}
