//! The store's record of what was approved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rusqlite::params;
use serde::Deserialize;

use super::{Json, Records, Transacted, json, key};
use crate::ledger::book::{FILE, Sealed, Table, Texts};
use crate::ledger::git::Sighting;

/// A version of a table that was approved.
#[derive(Debug, Deserialize)]
pub(in crate::ledger) struct Approved {
    pub(in crate::ledger) table: Table,
    /// The folder that must keep it until it is committed.
    pub(in crate::ledger) dir: Option<PathBuf>,
}

/// The ledger that a folder last had while it was approved.
#[derive(Debug, Deserialize)]
pub(in crate::ledger) struct Last {
    pub(in crate::ledger) project: Option<PathBuf>,
    pub(in crate::ledger) digest: String,
    text: String,
    parts: Texts,
}

impl Last {
    pub(in crate::ledger) fn texts(&self) -> Texts {
        self.parts.clone().into_iter().chain([(FILE.to_owned(), self.text.clone())]).collect()
    }
}

impl Records<'_> {
    /// The folders that have had an approved ledger: all, or a project's worktrees. The latest is first.
    pub(in crate::ledger) fn folders(&self, project: Option<&Path>) -> Transacted<Vec<PathBuf>> {
        let dirs: Vec<String> = self.all(
            "SELECT dir FROM projects WHERE ?1 IS NULL OR project = ?1 ORDER BY rowid DESC",
            [project.map(key)],
        )?;
        Ok(dirs.into_iter().map(PathBuf::from).collect())
    }

    pub(in crate::ledger) fn last(&self, dir: &Path) -> Transacted<Option<Last>> {
        let found = self.first(
            "SELECT json_object('project', project, 'digest', digest, 'text', text, 'parts', json(parts))
             FROM projects WHERE dir = ?1",
            [key(dir)],
        )?;
        Ok(found.map(|Json(last)| last))
    }

    /// The ledger that a project last had, in whichever worktree.
    pub(in crate::ledger) fn latest(&self, project: &Path) -> Transacted<Option<Last>> {
        self.folders(Some(project))?.first().map_or(Ok(None), |dir| self.last(dir))
    }

    pub(in crate::ledger) fn set_last(
        &self,
        (project, dir): (&Path, &Path),
        texts: &Texts,
        digest: &str,
    ) -> Transacted<()> {
        let mut parts = texts.clone();
        let text = parts.remove(FILE).unwrap_or_default();
        self.execute(
            "REPLACE INTO projects (dir, text, digest, project, parts) VALUES (?1, ?2, ?3, ?4, ?5)",
            params![key(dir), text, digest, key(project), json(&parts)],
        )
    }

    pub(in crate::ledger) fn forget_last(&self, dir: &Path) -> Transacted<()> {
        self.execute("DELETE FROM sightings WHERE dir = ?1", [key(dir)])?;
        self.execute("DELETE FROM projects WHERE dir = ?1", [key(dir)])
    }

    pub(in crate::ledger) fn forget_approvals(&self, project: &Path) -> Transacted<()> {
        self.execute("DELETE FROM waivers WHERE project = ?1", [key(project)])?;
        self.execute("DELETE FROM roots WHERE project = ?1", [key(project)])?;
        self.execute("DELETE FROM approvals WHERE project = ?1", [key(project)])
    }

    /// A project's approvals, the oldest first.
    pub(in crate::ledger) fn approvals(&self, project: &Path) -> Transacted<Vec<Approved>> {
        self.all_json(
            "SELECT json_object('table', json(body), 'dir', dir)
             FROM approvals WHERE project = ?1 ORDER BY seq",
            [key(project)],
        )
    }

    /// Records a table as approved, unless it is already.
    pub(in crate::ledger) fn approve(
        &self,
        (project, dir): (&Path, &Path),
        table: &Table,
    ) -> Transacted<()> {
        self.execute(
            "INSERT OR IGNORE INTO approvals (project, seal, body, dir) VALUES (?1, ?2, ?3, ?4)",
            params![key(project), table.seal(), json(table), key(dir)],
        )
    }

    /// Records that no folder must keep an approval any more.
    pub(in crate::ledger) fn release(&self, project: &Path, seal: &str) -> Transacted<()> {
        let sql = "UPDATE approvals SET dir = NULL WHERE project = ?1 AND seal = ?2";
        self.execute(sql, [key(project), seal])
    }

    /// The projects in which a version was approved.
    pub(in crate::ledger) fn approvers(&self, seal: &str) -> Transacted<Vec<PathBuf>> {
        let found: Vec<String> =
            self.all("SELECT project FROM approvals WHERE seal = ?1", [seal])?;
        Ok(found.into_iter().map(PathBuf::from).collect())
    }

    /// Each seal that was let go, with the commit that had brought it.
    pub(in crate::ledger) fn waivers(
        &self,
        project: &Path,
    ) -> Transacted<BTreeSet<(String, String)>> {
        let sql = "SELECT json_array(seal, hash) FROM waivers WHERE project = ?1";
        Ok(self.all_json(sql, [key(project)])?.into_iter().collect())
    }

    pub(in crate::ledger) fn waive(&self, project: &Path, it: &Sighting) -> Transacted<()> {
        let values = [key(project), &it.seal, &it.commit];
        self.execute("INSERT OR IGNORE INTO waivers VALUES (?1, ?2, ?3)", values)
    }

    pub(in crate::ledger) fn roots(&self, project: &Path) -> Transacted<Vec<String>> {
        self.all("SELECT hash FROM roots WHERE project = ?1", [key(project)])
    }

    pub(in crate::ledger) fn add_root(&self, project: &Path, commit: &str) -> Transacted<()> {
        self.execute("INSERT OR IGNORE INTO roots VALUES (?1, ?2)", [key(project), commit])
    }

    pub(in crate::ledger) fn sightings(
        &self,
        dir: &Path,
        heads: &str,
    ) -> Transacted<Option<Vec<Sighting>>> {
        let sql = "SELECT body FROM sightings WHERE dir = ?1 AND heads = ?2";
        Ok(self.first(sql, [key(dir), heads])?.map(|Json(sightings)| sightings))
    }

    pub(in crate::ledger) fn save_sightings(
        &self,
        dir: &Path,
        heads: &str,
        sightings: &[Sighting],
    ) -> Transacted<()> {
        let values = [key(dir), heads, &json(&sightings)];
        self.execute("REPLACE INTO sightings VALUES (?1, ?2, ?3)", values)
    }
}
