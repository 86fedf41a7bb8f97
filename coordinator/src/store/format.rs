//! The file: one table of values, each under a kind and a name, and each with a hash of itself.
//!
//! | Kind | Names | Value |
//! |---|---|---|
//! | `wall` | `tank`, `exhibit`, `settings`, `pads` | JSON: the tank's number, the last good bundle, and so on |
//! | `preset`, `design`, `plays` | Each one's | JSON |
//! | `species`, `picture`, `count` | The species' | The files as they were sent, and how many there are |
//! | `tank` | `head`, `until`, `mark` | JSON: the checkpoint less its creatures; where the journal ends; a recording's end |
//! | `creatures` | A number | The checkpoint's creatures, as they lie in memory |
//! | `journal` | The first tick | JSON: a stretch that has inputs |

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use exhibit_config::Bundle;
use protocol::Timeline;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tank::{Creature, Event, Journal, State, Tick, World};

use crate::{Kept, Origin};

const VERSION: u32 = 1;
/// SQLite refuses a value of a gigabyte.
const CREATURES_A_ROW: usize = 500_000;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it is in format {0}, from a later Fishtank; this one reads format {VERSION}")]
    Later(u32),
    /// The disk's trouble, not the file's.
    #[error("{0}")]
    Disk(String),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            Some(
                DiskFull | CannotOpen | ReadOnly | PermissionDenied | DatabaseBusy | OutOfMemory
                | SystemIoFailure,
            ) => Self::Disk(error.to_string()),
            _ => Self::Damaged(error.to_string()),
        }
    }
}

/// A value to keep or, with none, to forget.
#[derive(Clone, Debug)]
pub struct Row {
    pub kind: &'static str,
    pub name: String,
    pub value: Option<Vec<u8>>,
}

impl Row {
    pub fn json(kind: &'static str, name: impl ToString, value: &impl Serialize) -> Self {
        Self::bytes(kind, name, Some(serde_json::to_vec(value).expect("what is kept has only plain fields")))
    }

    pub fn bytes(kind: &'static str, name: impl ToString, value: Option<Vec<u8>>) -> Self {
        Self { kind, name: name.to_string(), value }
    }
}

/// Everything in a file.
#[derive(Default)]
pub struct Saved {
    pub tank_number: Option<u64>,
    pub exhibit: Option<Bundle>,
    pub kept: Kept,
    pub origin: Option<Origin>,
    /// The last tick of a recording, and the hash there.
    pub mark: Option<(Tick, String)>,
}

/// A file's values, by kind and name.
pub(crate) struct Values(BTreeMap<String, BTreeMap<String, Vec<u8>>>);

impl Values {
    pub fn bytes(&mut self, kind: &str) -> BTreeMap<String, Vec<u8>> {
        self.0.remove(kind).unwrap_or_default()
    }

    pub fn one<T: DeserializeOwned>(&mut self, kind: &str, name: &str) -> Result<Option<T>, StoreError> {
        self.0.get_mut(kind).and_then(|all| all.remove(name)).map(|value| parse(kind, &value)).transpose()
    }

    pub fn all<T: DeserializeOwned>(&mut self, kind: &str) -> Result<BTreeMap<String, T>, StoreError> {
        self.bytes(kind).into_iter().map(|(name, value)| Ok((name, parse(kind, &value)?))).collect()
    }
}

fn parse<T: DeserializeOwned>(kind: &str, value: &[u8]) -> Result<T, StoreError> {
    serde_json::from_slice(value).map_err(|error| StoreError::Damaged(format!("in `{kind}`: {error}")))
}

fn hash(kind: &str, name: &str, value: &[u8]) -> [u8; 32] {
    blake3::Hasher::new().update(format!("{kind}/{name}/").as_bytes()).update(value).finalize().into()
}

pub(crate) struct Database(Connection);

impl Database {
    fn open(path: &Path, flags: OpenFlags) -> Result<(Self, u32), StoreError> {
        let connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(Duration::from_secs(30))?;
        match connection.query_row("PRAGMA user_version", [], |row| row.get(0))? {
            later if later > VERSION => Err(StoreError::Later(later)),
            version => Ok((Self(connection), version)),
        }
    }

    /// It is opened for writing, if allowed, because a write that was cut short has to be undone.
    pub fn existing(path: &Path) -> Result<Self, StoreError> {
        match Self::open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)? {
            (_, 0) => Err(StoreError::Damaged("there is nothing of Fishtank's in it".to_owned())),
            (database, _) => Ok(database),
        }
    }

    /// A rollback journal, unlike a write-ahead log, lets the file be read when the disk is full.
    pub fn for_writing(path: &Path) -> Result<Self, StoreError> {
        let (database, version) =
            Self::open(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        database.0.execute_batch(
            "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA secure_delete = OFF",
        )?;
        if version == 0 {
            database.0.execute_batch(&format!(
                "BEGIN; CREATE TABLE kept (kind TEXT, name TEXT, hash BLOB, value BLOB, PRIMARY KEY (kind, name));
                 PRAGMA user_version = {VERSION}; COMMIT"
            ))?;
        }
        Ok(database)
    }

    /// All of it or none. A tank takes the place of the last, and of its journal.
    pub fn write<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a Row>,
        tank: Option<(Timeline, &State)>,
        journal: Option<&Journal>,
    ) -> Result<(), StoreError> {
        let transaction = self.0.transaction()?;
        let put = |kind: &str, name: &str, value: Option<&[u8]>| match value {
            Some(value) => transaction.execute(
                "REPLACE INTO kept VALUES (?, ?, ?, ?)",
                (kind, name, hash(kind, name, value), value),
            ),
            None => transaction.execute("DELETE FROM kept WHERE kind = ? AND name = ?", (kind, name)),
        };
        let put_row = |row: &Row| put(row.kind, &row.name, row.value.as_deref()).map(drop);
        rows.into_iter().try_for_each(put_row)?;
        if let Some((timeline, State { world, creatures, events })) = tank {
            transaction.execute("DELETE FROM kept WHERE kind IN ('creatures', 'journal')", [])?;
            put_row(&Row::json("tank", "head", &(timeline, world, events, creatures.len())))?;
            for (n, part) in creatures.chunks(CREATURES_A_ROW).enumerate() {
                put("creatures", &format!("{n:03}"), Some(bytemuck::cast_slice(part)))?;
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

    /// Writes a compact copy, checks it, and only then puts it in place of any file at `path`.
    pub fn copy_to(&self, path: &Path) -> Result<(), StoreError> {
        let disk = |error: std::io::Error| StoreError::Disk(error.to_string());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let unfinished = path.with_added_extension("part");
        std::fs::write(&unfinished, []).map_err(disk)?;
        let copied =
            self.0.execute("VACUUM INTO ?", [unfinished.to_string_lossy()]).map_err(StoreError::from);
        if let Err(error) = copied.and_then(|_| read(&unfinished)) {
            let _ = std::fs::remove_file(&unfinished);
            return Err(error);
        }
        let synced = |path: &Path| std::fs::File::open(path)?.sync_all();
        synced(&unfinished)
            .and_then(|()| std::fs::rename(&unfinished, path))
            .and_then(|()| synced(folder))
            .map_err(disk)
    }

    fn values(&self) -> Result<Values, StoreError> {
        let verdict: String = self.0.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(StoreError::Damaged(verdict));
        }
        let (mut values, mut query) =
            (BTreeMap::<String, BTreeMap<_, _>>::new(), self.0.prepare("SELECT * FROM kept")?);
        for row in query.query_map([], |row| <(String, String, [u8; 32], Vec<u8>)>::try_from(row))? {
            let (kind, name, sealed, value) = row?;
            if hash(&kind, &name, &value) != sealed {
                return Err(StoreError::Damaged(format!(
                    "a value of `{}` does not match its hash",
                    kind.escape_debug()
                )));
            }
            values.entry(kind).or_default().insert(name, value);
        }
        Ok(Values(values))
    }
}

pub fn read(path: &Path) -> Result<Saved, StoreError> {
    let mut values = Database::existing(path)?.values()?;
    Ok(Saved {
        tank_number: values.one("wall", "tank")?,
        exhibit: values.one("wall", "exhibit")?,
        kept: Kept::from_values(&mut values)?,
        mark: values.one("tank", "mark")?,
        origin: origin(&mut values)?,
    })
}

fn origin(values: &mut Values) -> Result<Option<Origin>, StoreError> {
    let Some((timeline, world, events, count)) =
        values.one::<(Timeline, World, Vec<Event>, usize)>("tank", "head")?
    else {
        return Ok(None);
    };
    let parts = values
        .bytes("creatures")
        .into_values()
        .map(|bytes| bytemuck::pod_collect_to_vec::<u8, Creature>(&bytes));
    let creatures: Vec<Creature> = parts.flatten().collect();
    if creatures.len() != count {
        return Err(StoreError::Damaged(format!("it has {} of its {count} creatures", creatures.len())));
    }
    let mut journal = Journal::starting(world.tick);
    for stretch in values.all::<Journal>("journal")?.values() {
        journal.pass_to(stretch.from);
        journal.extend(stretch);
    }
    journal.pass_to(values.one("tank", "until")?.unwrap_or_default());
    Ok(Some(Origin { timeline, state: State { world, creatures, events }, journal }))
}
