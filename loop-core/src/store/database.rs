//! SQLite databases in the store, each with its own file and its own migrations.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

use super::file;
use super::root::Store;
use crate::{Error, Result};

/// How long to wait for another process that is writing.
const PATIENCE: Duration = Duration::from_secs(30);

/// A database's file name in the store, and how to build it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Schema {
    pub(crate) file: &'static str,
    /// The text of `.sql` files, oldest first. Add to it, and never edit one that was released:
    /// the database's `user_version` is how many of them it has had.
    pub(crate) migrations: &'static [&'static str],
}

/// An open database. Its calls block, so async code makes them in `spawn_blocking`.
#[derive(Debug)]
pub(crate) struct Database {
    connection: Connection,
    path: PathBuf,
}

impl Store {
    /// Opens a database, creating it or bringing it up to date.
    pub(crate) fn database(&self, schema: Schema) -> Result<Database> {
        file::create_private_dir(self.root(), true).map_err(Error::io("create", self.root()))?;
        Database::open(self.root().join(schema.file), schema.migrations)
    }

    /// The same for a reader, who should leave no file behind where there was none.
    pub(crate) fn existing_database(&self, schema: Schema) -> Result<Option<Database>> {
        self.root().join(schema.file).exists().then(|| self.database(schema)).transpose()
    }
}

impl Database {
    fn open(path: PathBuf, migrations: &[&str]) -> Result<Self> {
        create_private(&path).map_err(Error::io("create", &path))?;
        let connection = connect(&path).map_err(|cause| failed(&path, &cause))?;
        let mut database = Self { connection, path };
        let mut found = database.read(|snapshot| version(snapshot))?;
        if found < migrations.len() {
            found = database.write(|transaction| migrate(transaction, migrations))?;
        }
        if found > migrations.len() {
            let (path, known) = (database.path.display(), migrations.len());
            return Err(Error::input(
                "store_too_new",
                format!("{path} has version {found}, and this Loop reads up to {known}"),
                "Update Loop, or use another store with --store.",
            ));
        }
        Ok(database)
    }

    /// Runs queries on one consistent snapshot.
    pub(crate) fn read<T>(
        &mut self,
        work: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    /// Makes changes, all or none. No other process writes between its first read and its end.
    pub(crate) fn write<T>(
        &mut self,
        work: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, work)
    }

    fn transact<T>(
        &mut self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>,
    ) -> Result<T> {
        let done = self.connection.transaction_with_behavior(behavior).and_then(|transaction| {
            let value = work(&transaction)?;
            transaction.commit().map(|()| value)
        });
        done.map_err(|cause| failed(&self.path, &cause))
    }
}

/// SQLite would let everyone read a file that it creates. Its journals copy this one's mode.
fn create_private(path: &Path) -> std::io::Result<()> {
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // A file that exists is not opened: closing it would drop this process's SQLite locks on it.
    match options.write(true).create_new(true).open(path) {
        Err(cause) if cause.kind() != std::io::ErrorKind::AlreadyExists => Err(cause),
        _ => Ok(()),
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(PATIENCE)?;
    connection.pragma_update(None, "foreign_keys", true)?;
    // The change to WAL does not wait for the busy time-out when two connections make it at once.
    let deadline = Instant::now() + PATIENCE;
    while let Err(cause) = connection.pragma_update(None, "journal_mode", "wal") {
        if cause.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || Instant::now() > deadline {
            return Err(cause);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(connection)
}

fn version(connection: &Connection) -> rusqlite::Result<usize> {
    connection.pragma_query_value(None, "user_version", |row| Ok(row.get::<_, u32>(0)? as usize))
}

/// Gives the version that was found. Another process may have migrated since it was last read.
fn migrate(transaction: &Transaction<'_>, migrations: &[&str]) -> rusqlite::Result<usize> {
    let found = version(transaction)?;
    for (number, migration) in (1_u32..).zip(migrations).skip(found) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", number)?;
    }
    Ok(found)
}

fn failed(path: &Path, cause: &rusqlite::Error) -> Error {
    let (code, hint) = match cause.sqlite_error_code() {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
            ("store_damaged", "Restore the file from a backup, or move it away to start afresh.")
        }
        Some(ErrorCode::DatabaseBusy) => ("store_busy", "Another process holds it. Try again."),
        _ => ("io", "Check the free disk space, and the permissions of the store."),
    };
    Error::environment(code, format!("could not use {}: {cause}", path.display()), hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIGRATIONS: &[&str] = &["CREATE TABLE notes (text);", "INSERT INTO notes VALUES ('a');"];
    const OLD: Schema = Schema { file: "notes.db", migrations: MIGRATIONS.split_at(1).0 };
    const NEW: Schema = Schema { migrations: MIGRATIONS, ..OLD };

    fn notes(store: &Store, schema: Schema) -> Result<u32> {
        let count = "SELECT count(*) FROM notes";
        store.database(schema)?.read(|it| it.query_row(count, [], |row| row.get(0)))
    }

    #[test]
    fn each_migration_runs_once_and_a_newer_database_is_refused() {
        let dir = tempfile::tempdir().unwrap();
        let store = Store::open(dir.path()).unwrap();
        assert!(store.existing_database(OLD).unwrap().is_none());
        assert_eq!([OLD, NEW, NEW].map(|schema| notes(&store, schema).unwrap()), [0, 1, 1]);
        let error = notes(&store, OLD).unwrap_err();
        assert_eq!(error.code(), "store_too_new");
        assert!(error.to_string().contains("notes.db has version 2"), "{error}");
    }

    #[test]
    fn many_can_create_it_at_once() {
        let dir = tempfile::tempdir().unwrap();
        let store = Store::open(&dir.path().join("store")).unwrap();
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| assert_eq!(notes(&store, NEW), Ok(1)));
            }
        });
    }

    #[test]
    fn a_damaged_file_is_named_and_left_alone() {
        let dir = tempfile::tempdir().unwrap();
        let (path, junk) = (dir.path().join(OLD.file), "not a database ".repeat(20));
        std::fs::write(&path, &junk).unwrap();
        let error = notes(&Store::open(dir.path()).unwrap(), OLD).unwrap_err();
        assert_eq!(error.code(), "store_damaged");
        assert_eq!(std::fs::read_to_string(path).unwrap(), junk);
    }
}
