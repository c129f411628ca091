//! Opens `ledger.db`, and works on it in a transaction.

use std::path::Path;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension, Params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::store::{Schema, Store};
use crate::{Error, Result};

const SCHEMA: Schema = Schema {
    file: "ledger.db",
    migrations: &[
        include_str!("schema.sql"),
        include_str!("verdicts.sql"),
        include_str!("approvals.sql"),
    ],
};

/// Why a transaction is rolled back.
pub(crate) enum Rollback {
    Database(rusqlite::Error),
    Refused(Error),
}

pub(crate) type Transacted<T> = Result<T, Rollback>;

/// The database, inside a transaction.
pub(crate) struct Records<'a>(pub(super) &'a Connection);

/// Does `work` all or not at all, while no other process writes.
pub(crate) fn write<T>(
    store: &Store,
    work: impl FnOnce(&Records<'_>) -> Transacted<T>,
) -> Result<T> {
    let mut database = store.database(SCHEMA)?;
    transact(work, |work| database.write(|transaction| work(transaction)))
}

/// Does `work` on a snapshot. A store with no database gives the default, and is left without.
pub(crate) fn read<T: Default>(
    store: &Store,
    work: impl FnOnce(&Records<'_>) -> Transacted<T>,
) -> Result<T> {
    let Some(mut database) = store.existing_database(SCHEMA)? else { return Ok(T::default()) };
    transact(work, |work| database.read(|transaction| work(transaction)))
}

type TransactionBody<'a, T> = Box<dyn FnOnce(&Connection) -> rusqlite::Result<T> + 'a>;

/// Carries a refusal past the database, which rolls back only for errors of its own.
fn transact<T>(
    work: impl FnOnce(&Records<'_>) -> Transacted<T>,
    within: impl FnOnce(TransactionBody<'_, T>) -> Result<T>,
) -> Result<T> {
    let mut refusal = None;
    let done = within(Box::new(|connection| {
        work(&Records(connection)).map_err(|rollback| match rollback {
            Rollback::Database(cause) => cause,
            Rollback::Refused(error) => {
                refusal = Some(error);
                rusqlite::Error::InvalidQuery
            }
        })
    }));
    refusal.map_or(done, Err)
}

pub(super) struct Json<T>(pub(super) T);

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let parsed = serde_json::from_str(value.as_str()?);
        parsed.map(Self).map_err(|cause| FromSqlError::Other(cause.into()))
    }
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::json!(value).to_string()
}

pub(super) fn key(project: &Path) -> &str {
    project.to_str().unwrap_or_default()
}

impl From<rusqlite::Error> for Rollback {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Database(cause)
    }
}

impl From<Error> for Rollback {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl Records<'_> {
    pub(super) fn execute(&self, sql: &str, values: impl Params) -> Transacted<()> {
        Ok(self.0.execute(sql, values).map(drop)?)
    }

    pub(super) fn first<T: FromSql>(
        &self,
        sql: &str,
        values: impl Params,
    ) -> Transacted<Option<T>> {
        Ok(self.0.query_row(sql, values, |row| row.get(0)).optional()?)
    }

    pub(super) fn all<T: FromSql>(&self, sql: &str, values: impl Params) -> Transacted<Vec<T>> {
        Ok(self.0.prepare(sql)?.query_map(values, |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    pub(super) fn one_json<T: DeserializeOwned>(
        &self,
        sql: &str,
        values: impl Params,
    ) -> Transacted<T> {
        Ok(self.0.query_row(sql, values, |row| row.get::<_, Json<T>>(0))?.0)
    }

    pub(super) fn all_json<T: DeserializeOwned>(
        &self,
        sql: &str,
        values: impl Params,
    ) -> Transacted<Vec<T>> {
        Ok(self.all(sql, values)?.into_iter().map(|Json(value)| value).collect())
    }
}
