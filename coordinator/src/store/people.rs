//! Where people stood is kept only in the live file's journal, which each checkpoint erases, and in a recording.

use rusqlite::Connection;
use tank::{Input, Journal, Tick, World};

use super::StoreError;
use super::database::put;
use super::values::to_json;

/// The people of a checkpoint that is saved without them, as inputs for the first step from it.
pub(super) struct PeopleAtCheckpoint(Tick, Vec<Input>);

impl PeopleAtCheckpoint {
    pub fn of(world: &World) -> Self {
        Self(
            world.tick,
            world.people.iter().map(|&(number, person)| Input::Person(number, Some(person))).collect(),
        )
    }

    /// Puts them at the head of the journal once that has the step, so that it replays to the same tank.
    pub fn move_into(&mut self, journal: &mut Journal) {
        if !self.1.is_empty() && journal.from == self.0 && journal.from < journal.until {
            let mut with_people = Journal::starting(self.0);
            with_people.push([&std::mem::take(&mut self.1), journal.at(self.0)].concat());
            with_people.extend(journal);
            *journal = with_people;
        }
    }
}

fn is_person(input: &Input) -> bool {
    matches!(input, Input::Person(..))
}

fn without_people(journal: &Journal) -> Journal {
    let mut rest = Journal::starting(journal.from);
    for (tick, _) in journal.entries() {
        if tick >= rest.until {
            rest.pass_to(tick);
            rest.push(journal.at(tick).iter().filter(|input| !is_person(input)).cloned().collect());
        }
    }
    rest.pass_to(journal.until);
    rest
}

/// Takes every person out of the journal of a copy, and overwrites the bytes that they were in.
pub(super) fn erase(copy: &Connection) -> Result<(), StoreError> {
    copy.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA secure_delete = ON")?;
    let transaction = copy.unchecked_transaction()?;
    let stretches: Vec<(String, Vec<u8>)> = (copy
        .prepare("SELECT name, value FROM kept WHERE kind = 'journal'")?)
    .query_map([], |row| row.try_into())?
    .collect::<Result<_, _>>()?;
    // A stretch that cannot be read is in an earlier format, which has no people.
    for (name, journal) in
        stretches.iter().filter_map(|(name, json)| Some((name, serde_json::from_slice(json).ok()?)))
    {
        if Journal::entries(&journal).any(|(_, input)| is_person(input)) {
            put(copy, "journal", name, Some(&to_json(&without_people(&journal))))?;
        }
    }
    Ok(transaction.commit()?)
}
