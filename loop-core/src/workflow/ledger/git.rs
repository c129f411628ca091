//! What Git says of a ledger: where it stands, and what it has been.

use std::collections::BTreeMap;
use std::io::{self};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::book::{LedgerTexts, seals_in};
use crate::engine::project::{FILE, FOLDER, Git, is_part};

/// Where a project's folder stands in its repository.
#[derive(Debug, Clone)]
pub(super) struct Checkout {
    /// The same in every worktree, and the project's own folder in the main one.
    pub(super) project: PathBuf,
    /// The same for the top of the repository.
    pub(super) top: PathBuf,
    pub(super) branch: Option<String>,
    /// The commit that is checked out, and the one that is being merged into it.
    pub(super) heads: Vec<String>,
}

/// A commit that brought a seal into the ledger, and the file that it is in there.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct SealCommit {
    pub(super) seal: String,
    pub(super) commit: String,
    pub(super) blob: String,
}

/// Who else may be adding to the ledger.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sharing {
    ThisBranch,
    OtherBranches,
    OtherClones,
}

impl Git<'_> {
    /// Nothing outside a repository, or where Git is missing or will not read it.
    pub(super) fn checkout(self) -> Option<Checkout> {
        if !self.is_in_repository() {
            return None;
        }
        let places = self.lines(&["rev-parse", "--git-common-dir", "--show-prefix"]);
        let common = dunce::canonicalize(self.0.join(places.first()?)).ok()?;
        let top = common.parent().filter(|_| common.ends_with(".git")).unwrap_or(&common);
        let heads = ["rev-list", "--no-walk", "--ignore-missing", "HEAD", "MERGE_HEAD", "--"];
        let branch = self.lines(&["symbolic-ref", "--quiet", "HEAD"]).pop();
        Some(Checkout {
            project: top.join(places.get(1).map_or("", String::as_str)).components().collect(),
            top: top.to_owned(),
            branch: branch.and_then(|it| Some(it.strip_prefix("refs/heads/")?.to_owned())),
            heads: self.lines(&heads),
        })
    }

    /// Every seal that the ledger has had in the history of some revisions, also on the side of a
    /// merge that was thrown away.
    pub(super) fn sightings(self, revisions: &[String]) -> io::Result<Vec<SealCommit>> {
        // There can be more commits than a command has room for.
        let (options, commits): (Vec<_>, Vec<_>) =
            revisions.iter().map(String::as_str).partition(|it| it.starts_with("--"));
        let mut arguments = vec!["log", "--full-history", "--root", "--format=commit %H"];
        arguments.extend(["-c", "--patch", "--unified=0", "--full-index", "--text"]);
        arguments.extend(["--no-renames", "--no-color", "--no-ext-diff", "--no-textconv"]);
        arguments.extend(options.into_iter().chain(["--stdin", "--", FILE, FOLDER]));
        // A file in UTF-16 has a zero beside each character of a seal.
        let log =
            String::from_utf8_lossy(&self.run(&arguments, &commits.join("\n"))?).replace('\0', "");
        Ok(read_log(&log))
    }

    /// The commits that a branch has been at. With none, those of a detached head since it was checked out.
    pub(super) fn past_tips(self, branch: Option<&str>) -> Vec<String> {
        let name = branch.map_or("HEAD".to_owned(), |it| format!("refs/heads/{it}"));
        let mut moves = self.lines(&["log", "--walk-reflogs", "--format=%H %gs", &name, "--"]);
        let arrival = moves.iter().position(|it| it.contains(" checkout: moving from "));
        moves.truncate(arrival.filter(|_| branch.is_none()).map_or(moves.len(), |it| it + 1));
        moves.iter().filter_map(|it| it.split(' ').next().map(str::to_owned)).collect()
    }

    /// The revisions of all that has been committed, which a stash has not.
    pub(super) fn committed(self) -> Vec<String> {
        let visited = self.lines(&["rev-list", "--walk-reflogs", "HEAD", "--"]);
        visited.into_iter().chain(["--branches".into(), "--remotes".into()]).collect()
    }

    /// The revisions of every branch but one, here and on remotes.
    pub(super) fn other_branches(branch: Option<&str>) -> Vec<String> {
        let branch = branch.unwrap_or("HEAD");
        let exclude = |pattern: &str| format!("--exclude={pattern}");
        let (local, remote) = (exclude(branch), exclude(&format!("*/{branch}")));
        vec![local, "--branches".into(), remote, exclude("*/HEAD"), "--remotes".into()]
    }

    pub(super) fn reach(self, checkout: &Checkout) -> Sharing {
        let has_ledger = |revisions: &[&str]| {
            !self.lines(&[&["rev-list", "-1"], revisions, &["--", FILE]].concat()).is_empty()
        };
        let own = format!("--exclude={}", checkout.branch.as_deref().unwrap_or("HEAD"));
        match () {
            () if has_ledger(&["--remotes"]) => Sharing::OtherClones,
            () if has_ledger(&[&own, "--branches"]) => Sharing::OtherBranches,
            () => Sharing::ThisBranch,
        }
    }

    /// The ids of the requirements that have had a file of their own, on any branch.
    pub(super) fn filed_ids(self) -> Vec<String> {
        let paths = self.lines(&["log", "--all", "--format=", "--name-only", "--", FOLDER]);
        paths.iter().filter_map(|it| Some(Path::new(it).file_stem()?.to_str()?.into())).collect()
    }

    /// The hash of a commit, by any name.
    pub(super) fn commit(self, name: &str) -> io::Result<String> {
        let hash = self.run(&["rev-parse", "--verify", &format!("{name}^{{commit}}")], "")?;
        Ok(String::from_utf8_lossy(&hash).trim().to_owned())
    }

    /// Whether a commit has some that the checkout lacks.
    pub(super) fn is_ahead(self, commit: &str) -> bool {
        !self.lines(&["rev-list", "-1", commit, "^HEAD", "--"]).is_empty()
    }

    /// The other folders that have a ledger in a commit. Each is a path from this one, with its slash.
    pub(super) fn ledgers_at(self, commit: &str) -> io::Result<Vec<String>> {
        let top = self.lines(&["rev-parse", "--show-cdup"]).concat() + ".";
        let listing = self.run(&["ls-tree", "-r", "-z", "--name-only", commit, "--", &top], "")?;
        let listing = String::from_utf8_lossy(&listing);
        let folders = listing.split('\0').filter_map(|path| path.strip_suffix(FILE));
        Ok(folders.filter(|it| it.ends_with('/')).map(str::to_owned).collect())
    }

    /// The files that a ledger has in a commit: this folder's if `folder` is empty.
    pub(super) fn texts_at(self, commit: &str, folder: &str) -> io::Result<LedgerTexts> {
        let [file, parts] = [FILE, FOLDER].map(|name| format!("{folder}{name}"));
        let listing = self.run(&["ls-tree", "-r", "-z", commit, "--", &file, &parts], "")?;
        let listing = String::from_utf8_lossy(&listing);
        let files = listing.split('\0').filter_map(|line| {
            let (about, path) = line.split_once('\t')?;
            let name = path.strip_prefix(folder)?;
            (name == FILE || is_part(name)).then_some((name, about.rsplit(' ').next()?))
        });
        let (names, blobs): (Vec<_>, Vec<_>) = files.unzip();
        Ok(names
            .into_iter()
            .map(str::to_owned)
            .zip(self.blobs(&blobs)?)
            .collect::<BTreeMap<_, _>>())
    }

    /// The text of each of some files, by their hashes.
    pub(super) fn blobs(self, hashes: &[&str]) -> io::Result<Vec<String>> {
        let printed = self.run(&["cat-file", "--batch=%(objectsize)"], &hashes.join("\n"))?;
        let mut rest = &printed[..];
        let mut next = || {
            let (size, after) = rest.split_at(rest.iter().position(|byte| *byte == b'\n')? + 1);
            let (content, after) =
                after.split_at_checked(str::from_utf8(size).ok()?.trim().parse().ok()?)?;
            rest = after.get(1..)?;
            Some(loop_capture::text::decode(content))
        };
        let missing = |hash| io::Error::other(format!("the repository lacks the file {hash}"));
        hashes.iter().map(|hash| next().ok_or_else(|| missing(hash))).collect()
    }
}

fn read_log(log: &str) -> Vec<SealCommit> {
    let (mut commit, mut blob, mut added) = ("", "", String::new());
    let mut sightings = Vec::new();
    for line in log.lines() {
        if let Some(hash) = line.strip_prefix("commit ") {
            commit = hash;
        } else if let Some((_, after)) =
            line.strip_prefix("index ").and_then(|it| it.split_once(".."))
        {
            blob = after.split(' ').next().unwrap_or(after);
        } else if line.starts_with("@@") {
            // A line of a merge has a sign for each parent, and is new only if it is new to all.
            added = "+".repeat(line.bytes().take_while(|byte| *byte == b'@').count() - 1);
        } else if !added.is_empty() && line.starts_with(&added) {
            let sight = |seal: &str| SealCommit {
                seal: seal.into(),
                commit: commit.into(),
                blob: blob.into(),
            };
            sightings.extend(seals_in(line).map(sight));
        }
    }
    sightings
}
