//! One SQLite file: opening it, checking it, and writing to it.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use exhibit_config::AssetFiles;
use protocol::Timeline;
use rusqlite::{Connection, OpenFlags};
use tank::{Journal, SIMULATION_VERSION, State, World};

use super::files::{Readers, write_atomically};
use super::migrate::{FORMAT, migrate};
use super::{Row, StoreError, Values, creatures, people};

/// SQLite refuses a value of a gigabyte.
const CREATURES_PER_ROW: usize = 500_000;

/// An open state file, backup or recording.
pub(super) struct Database {
    connection: Connection,
    /// The format that the file is in, or 0 if it is empty.
    pub format: u32,
}

impl Database {
    fn open(path: &Path, flags: OpenFlags) -> Result<Self, StoreError> {
        let connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(Duration::from_secs(30))?;
        match connection.query_row("PRAGMA user_version", [], |row| row.get(0))? {
            later if later > FORMAT => Err(StoreError::LaterFormat(later)),
            format => Ok(Self { connection, format }),
        }
    }

    /// Opens a file to read it. SQLite gets write access where that is allowed, so that it can undo a
    /// write that was cut short.
    pub fn existing(path: &Path) -> Result<Self, StoreError> {
        let database = Self::open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        if database.format == 0 {
            return Err(StoreError::Damaged("there is nothing of Fishtank's in it".to_owned()));
        }
        Ok(database)
    }

    /// Opens or makes a file, which must not be in an earlier format. It has a rollback journal, which,
    /// unlike a write-ahead log, lets the file be read when the disk is full.
    pub fn for_writing(path: &Path) -> Result<Self, StoreError> {
        let mut database =
            Self::open(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        database.connection.execute_batch(
            "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST",
        )?;
        if database.format == 0 {
            database.connection.execute_batch(&format!(
                "BEGIN; CREATE TABLE kept (kind TEXT, name TEXT, hash BLOB, value BLOB, PRIMARY KEY (kind, name));
                 PRAGMA user_version = {FORMAT}; COMMIT"
            ))?;
            database.format = FORMAT;
        }
        Ok(database)
    }

    /// Writes all of it or none. A checkpoint, with the world to save for it, replaces the last one and its
    /// journal, and `files` replace the last exhibit's.
    pub fn write<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a Row>,
        files: Option<&AssetFiles>,
        checkpoint: Option<(Timeline, &World, &State)>,
        journal: Option<&Journal>,
    ) -> Result<(), StoreError> {
        let transaction = self.connection.transaction()?;
        let put_row = |row: &Row| put(&transaction, row.kind, &row.name, row.value.as_deref());
        for row in rows {
            put_row(row)?;
        }
        if let Some(files) = files {
            replace_assets(&transaction, files)?;
        }
        if let Some((timeline, world, State { creatures, events, .. })) = checkpoint {
            transaction.execute("DELETE FROM kept WHERE kind = 'creatures'", [])?;
            // The journal may say where people stood, so its bytes are overwritten.
            transaction.execute_batch(
                "PRAGMA secure_delete = ON; DELETE FROM kept WHERE kind = 'journal'; PRAGMA secure_delete = FAST",
            )?;
            put_row(&Row::json("tank", "head", &(timeline, world, events, creatures.len())))?;
            put_row(&Row::json("tank", "simulation", &SIMULATION_VERSION))?;
            put_row(&Row::json("tank", "layout", &creatures::current_layout()))?;
            for (n, part) in creatures.chunks(CREATURES_PER_ROW).enumerate() {
                put(&transaction, "creatures", &format!("{n:03}"), Some(bytemuck::cast_slice(part)))?;
            }
        }
        if let Some(journal) = journal {
            put_row(&Row::json("tank", "until", &journal.until))?;
            if journal.entries().next().is_some() {
                put_row(&Row::json("journal", format!("{:020}", journal.from.0), journal))?;
            }
        }
        Ok(transaction.commit()?)
    }

    /// Makes a file that holds exactly these values, in place of any at `path`.
    pub fn create(path: &Path, values: &Values) -> Result<(), StoreError> {
        write_atomically(path, Readers::Anyone, |unfinished| {
            let mut database = Self::for_writing(unfinished)?;
            // An unfinished file is thrown away, so it needs no journal beside it.
            database.connection.execute_batch("PRAGMA journal_mode = DELETE")?;
            let transaction = database.connection.transaction()?;
            for (kind, named) in &values.0 {
                for (name, value) in named {
                    put(&transaction, kind, name, Some(value))?;
                }
            }
            Ok(transaction.commit()?)
        })
    }

    /// Writes a compact copy with `more` rows and no people, checks it, and only then puts it in place of any
    /// file at `path`.
    pub fn copy_to(&self, path: &Path, more: &[Row]) -> Result<(), StoreError> {
        write_atomically(path, Readers::Anyone, |unfinished| {
            self.connection.execute("VACUUM INTO ?", [unfinished.to_string_lossy()])?;
            let mut copy = Connection::open(unfinished)?;
            let adding = copy.transaction()?;
            more.iter()
                .try_for_each(|row| put(&adding, row.kind, &row.name, row.value.as_deref()).map(drop))?;
            adding.commit()?;
            super::read(unfinished)?;
            people::erase(&copy)
        })
    }

    /// Every value, checked against its hash and migrated to the current format.
    pub fn values(&self) -> Result<Values, StoreError> {
        let verdict: String = self.connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(StoreError::Damaged(verdict));
        }
        let mut values = Values::default();
        let mut query = self.connection.prepare("SELECT * FROM kept")?;
        for row in query.query_map([], |row| <(String, String, [u8; 32], Vec<u8>)>::try_from(row))? {
            let (kind, name, stored_hash, value) = row?;
            if hash(&kind, &name, &value) != stored_hash {
                let kind = kind.escape_debug();
                return Err(StoreError::Damaged(format!("a value of `{kind}` does not match its hash")));
            }
            values.insert(&kind, &name, value);
        }
        migrate(&mut values, self.format);
        Ok(values)
    }
}

fn hash(kind: &str, name: &str, value: &[u8]) -> [u8; 32] {
    blake3::Hasher::new().update(format!("{kind}/{name}/").as_bytes()).update(value).finalize().into()
}

/// Sets one value or, given `None`, deletes it.
pub(super) fn put(
    connection: &Connection,
    kind: &str,
    name: &str,
    value: Option<&[u8]>,
) -> rusqlite::Result<usize> {
    match value {
        Some(value) => connection
            .execute("REPLACE INTO kept VALUES (?, ?, ?, ?)", (kind, name, hash(kind, name, value), value)),
        None => connection.execute("DELETE FROM kept WHERE kind = ? AND name = ?", (kind, name)),
    }
}

/// Writes the files that are not there yet, and deletes all others.
fn replace_assets(connection: &Connection, files: &AssetFiles) -> rusqlite::Result<()> {
    let mut query = connection.prepare("SELECT name FROM kept WHERE kind = 'asset'")?;
    let mut unused = query.query_map([], |row| row.get(0))?.collect::<Result<BTreeSet<String>, _>>()?;
    for hash in files.hashes().filter(|hash| !unused.remove(&hash.to_string())) {
        put(connection, "asset", &hash.to_string(), files.get(hash).map(|bytes| &bytes[..]))?;
    }
    unused.iter().try_for_each(|name| put(connection, "asset", name, None).map(drop))
}
