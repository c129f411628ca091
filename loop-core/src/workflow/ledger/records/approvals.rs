//! The store's record of what was approved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rusqlite::params;
use serde::Deserialize;

use super::transaction::{Json, Records, Transacted, json, key};
use crate::engine::project::FILE;
use crate::workflow::ledger::book::{LedgerTexts, Sealed, Table};
use crate::workflow::ledger::git::SealCommit;

/// A version of a table that was approved.
#[derive(Debug, Deserialize)]
pub(crate) struct Approved {
    pub(crate) table: Table,
    /// The folder that must keep it until it is committed.
    pub(crate) dir: Option<PathBuf>,
}

/// The ledger that a folder last had while it was approved.
#[derive(Debug, Deserialize)]
pub(crate) struct LastApproved {
    pub(crate) project: Option<PathBuf>,
    pub(crate) digest: String,
    text: String,
    parts: LedgerTexts,
}

impl LastApproved {
    pub(crate) fn texts(&self) -> LedgerTexts {
        self.parts.clone().into_iter().chain([(FILE.to_owned(), self.text.clone())]).collect()
    }
}

impl Records<'_> {
    /// The folders that have had an approved ledger: all, or a project's worktrees. The latest is first.
    pub(crate) fn folders(&self, project: Option<&Path>) -> Transacted<Vec<PathBuf>> {
        let dirs: Vec<String> = self.all(
            "SELECT dir FROM projects WHERE ?1 IS NULL OR project = ?1 ORDER BY rowid DESC",
            [project.map(key)],
        )?;
        Ok(dirs.into_iter().map(PathBuf::from).collect())
    }

    pub(crate) fn last(&self, dir: &Path) -> Transacted<Option<LastApproved>> {
        let found = self.first(
            "SELECT json_object('project', project, 'digest', digest, 'text', text, 'parts', json(parts))
             FROM projects WHERE dir = ?1",
            [key(dir)],
        )?;
        Ok(found.map(|Json(last)| last))
    }

    /// The ledger that a project last had, in whichever worktree.
    pub(crate) fn latest(&self, project: &Path) -> Transacted<Option<LastApproved>> {
        self.folders(Some(project))?.first().map_or(Ok(None), |dir| self.last(dir))
    }

    pub(crate) fn set_last(
        &self,
        (project, dir): (&Path, &Path),
        texts: &LedgerTexts,
        digest: &str,
    ) -> Transacted<()> {
        let mut parts = texts.clone();
        let text = parts.remove(FILE).unwrap_or_default();
        self.execute(
            "REPLACE INTO projects (dir, text, digest, project, parts) VALUES (?1, ?2, ?3, ?4, ?5)",
            params![key(dir), text, digest, key(project), json(&parts)],
        )
    }

    pub(crate) fn forget_last(&self, dir: &Path) -> Transacted<()> {
        self.execute("DELETE FROM sightings WHERE dir = ?1", [key(dir)])?;
        self.execute("DELETE FROM projects WHERE dir = ?1", [key(dir)])
    }

    pub(crate) fn forget_approvals(&self, project: &Path) -> Transacted<()> {
        self.execute("DELETE FROM waivers WHERE project = ?1", [key(project)])?;
        self.execute("DELETE FROM roots WHERE project = ?1", [key(project)])?;
        self.execute("DELETE FROM approvals WHERE project = ?1", [key(project)])
    }

    /// A project's approvals, the oldest first.
    pub(crate) fn approvals(&self, project: &Path) -> Transacted<Vec<Approved>> {
        self.all_json(
            "SELECT json_object('table', json(body), 'dir', dir)
             FROM approvals WHERE project = ?1 ORDER BY seq",
            [key(project)],
        )
    }

    /// Records a table as approved, unless it is already.
    pub(crate) fn approve(&self, (project, dir): (&Path, &Path), table: &Table) -> Transacted<()> {
        self.execute(
            "INSERT OR IGNORE INTO approvals (project, seal, body, dir) VALUES (?1, ?2, ?3, ?4)",
            params![key(project), table.seal(), json(table), key(dir)],
        )
    }

    /// Records that no folder must keep an approval any more.
    pub(crate) fn release(&self, project: &Path, seal: &str) -> Transacted<()> {
        let sql = "UPDATE approvals SET dir = NULL WHERE project = ?1 AND seal = ?2";
        self.execute(sql, [key(project), seal])
    }

    /// The projects in which a version was approved.
    pub(crate) fn approvers(&self, seal: &str) -> Transacted<Vec<PathBuf>> {
        let found: Vec<String> =
            self.all("SELECT project FROM approvals WHERE seal = ?1", [seal])?;
        Ok(found.into_iter().map(PathBuf::from).collect())
    }

    /// Each seal that was let go, with the commit that had brought it.
    pub(crate) fn waivers(&self, project: &Path) -> Transacted<BTreeSet<(String, String)>> {
        let sql = "SELECT json_array(seal, hash) FROM waivers WHERE project = ?1";
        Ok(self.all_json(sql, [key(project)])?.into_iter().collect())
    }

    pub(crate) fn waive(&self, project: &Path, it: &SealCommit) -> Transacted<()> {
        let values = [key(project), &it.seal, &it.commit];
        self.execute("INSERT OR IGNORE INTO waivers VALUES (?1, ?2, ?3)", values)
    }

    pub(crate) fn roots(&self, project: &Path) -> Transacted<Vec<String>> {
        self.all("SELECT hash FROM roots WHERE project = ?1", [key(project)])
    }

    pub(crate) fn add_root(&self, project: &Path, commit: &str) -> Transacted<()> {
        self.execute("INSERT OR IGNORE INTO roots VALUES (?1, ?2)", [key(project), commit])
    }

    pub(crate) fn sightings(&self, dir: &Path, heads: &str) -> Transacted<Option<Vec<SealCommit>>> {
        let sql = "SELECT body FROM sightings WHERE dir = ?1 AND heads = ?2";
        Ok(self.first(sql, [key(dir), heads])?.map(|Json(sightings)| sightings))
    }

    pub(crate) fn save_sightings(
        &self,
        dir: &Path,
        heads: &str,
        sightings: &[SealCommit],
    ) -> Transacted<()> {
        let values = [key(dir), heads, &json(&sightings)];
        self.execute("REPLACE INTO sightings VALUES (?1, ?2, ?3)", values)
    }
}
