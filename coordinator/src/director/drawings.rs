//! The drawings that the wall keeps: taking them, approving them, and erasing them when they are removed, retire
//! or expire. An erased drawing is gone for good, so Undo knows nothing of them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use exhibit_config::AssetBytes;
use models::Nature;
use schemars::JsonSchema;
use serde::Serialize;
use sheets::Fingerprint;
use tank::World;

use super::drawings_in_tank::DrawingsInTank;
use super::{Clock, Confirmation, Director, RequestError};
use crate::Notice;
use crate::drawings::{KeptDrawing, KeptDrawings};

/// The most that wait for approval. One more erases the oldest of them.
const MAX_WAITING: usize = 100;
/// A sheet is known again for this long after it was last seen, and for as long as it is its station's newest.
const KNOWN_FOR: Duration = Duration::from_secs(600);
/// The same once its drawing has been removed. A camera keeps seeing a sheet that is left under it.
const KNOWN_AFTER_ERASING_FOR: Duration = Duration::from_secs(60);
const MAX_RECENT_SHEETS: usize = 64;
const MS_A_DAY: f64 = 86_400_000.0;

/// The drawings, and what the director remembers of their sheets.
#[derive(Default)]
pub(super) struct Drawings {
    /// Shared with whatever saves it, so a change makes a new one.
    pub kept: Arc<KeptDrawings>,
    last_number: u64,
    /// By number, each sheet that has lately been seen, and when it last was.
    recent: BTreeMap<u64, (Arc<Fingerprint>, Instant)>,
    pub in_tank: DrawingsInTank,
}

/// Where a drawing is.
#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DrawingState {
    Swimming,
    /// For staff to approve it.
    Waiting,
    /// Its picture is on its way to the nodes, the tank is not running, or its species is out of the tank.
    Pending,
    Erased,
}

/// One drawing, for staff.
#[derive(Serialize, JsonSchema)]
pub(crate) struct DrawingOverview {
    number: u64,
    species: String,
    nature: Nature,
    station: String,
    state: DrawingState,
    /// In seconds since 1970.
    made_at: i64,
    expires_at: i64,
    /// Its width over its height, to which its picture has to be stretched.
    aspect: f32,
}

/// Every drawing that the wall keeps, the newest first.
#[derive(Serialize, JsonSchema)]
pub(crate) struct DrawingsOverview {
    /// Whether new ones wait for staff.
    approve: bool,
    /// How many swim at once.
    most: u32,
    keep_days: f32,
    drawings: Vec<DrawingOverview>,
}

impl Drawings {
    fn change(&mut self) -> &mut KeptDrawings {
        self.in_tank.is_stale = true;
        Arc::make_mut(&mut self.kept)
    }

    /// Erases the oldest of the approved, or of the others, until no more than `most` are left.
    fn keep_newest(&mut self, approved: bool, most: usize) {
        let numbers =
            self.kept.iter().rev().filter(|(_, it)| it.approved == approved).map(|(number, _)| *number);
        for number in numbers.skip(most).collect::<Vec<_>>() {
            self.change().remove(&number);
        }
    }

    /// Numbers are times, so that none is given twice although nothing counts them.
    fn next_number(&mut self, clock: &Clock) -> u64 {
        let newest = self.kept.keys().next_back().copied().unwrap_or(0).max(self.last_number);
        self.last_number = (newest + 1).max(now_ms(clock).max(0) as u64);
        self.last_number
    }
}

fn now_ms(clock: &Clock) -> i64 {
    clock.local.timestamp().as_millisecond()
}

impl Director {
    /// Gives it the drawings that were saved.
    pub fn with_drawings(mut self, saved: KeptDrawings) -> Self {
        *self.drawings.change() = saved;
        self
    }

    /// The drawings to save. It is the same allocation until they change.
    pub(crate) fn kept_drawings(&self) -> &Arc<KeptDrawings> {
        &self.drawings.kept
    }

    /// The name of the station that a sheet is for, if it is taking sheets now.
    pub(crate) fn drawing_station(&self, name: Option<&str>, clock: &Clock) -> Result<String, RequestError> {
        let station = self.playable_station(name)?;
        if !self.exhibit.drawings.enabled {
            Err(RequestError::Forbidden("this exhibit takes no drawings".to_owned()))
        } else if self.halt(clock).is_some() {
            Err(RequestError::Forbidden("the tank is paused or closed".to_owned()))
        } else {
            Ok(station)
        }
    }

    /// The sheets that would not enter again, each with its drawing's number.
    pub(crate) fn recent_sheets(&self) -> Vec<(u64, Arc<Fingerprint>)> {
        let newest: BTreeMap<&str, _> = self
            .drawings
            .kept
            .iter()
            .map(|(number, it)| (&*it.station, (*number, &it.fingerprint)))
            .collect();
        let recent = self.drawings.recent.iter().map(|(number, (fingerprint, _))| (*number, fingerprint));
        let all: BTreeMap<_, _> = newest.into_values().chain(recent).collect();
        all.into_iter().rev().map(|(number, fingerprint)| (number, fingerprint.clone())).collect()
    }

    pub(crate) fn see_sheet_again(&mut self, number: u64, now: Instant) {
        let Drawings { kept, recent, .. } = &mut self.drawings;
        let known = kept.get(&number).map(|it| &it.fingerprint).or(recent.get(&number).map(|(it, _)| it));
        if let Some(fingerprint) = known.cloned() {
            recent.insert(number, (fingerprint, now));
        }
        let stalest = recent.iter().min_by_key(|(_, (_, seen))| *seen).map(|(number, _)| *number);
        if let Some(number) = stalest.filter(|_| recent.len() > MAX_RECENT_SHEETS) {
            recent.remove(&number);
        }
    }

    fn approves_drawings_first(&self) -> bool {
        self.user_data.settings.approve_drawings.unwrap_or(self.exhibit.drawings.approve)
    }

    /// Keeps a new drawing, and returns its number.
    pub(crate) fn add_drawing(
        &mut self,
        station: &str,
        new: KeptDrawing,
        clock: &Clock,
    ) -> Result<u64, RequestError> {
        // A wall with no stations calls its one screen by a name that it does not list.
        let station =
            self.drawing_station(Some(station).filter(|_| !self.exhibit.stations.is_empty()), clock)?;
        let (number, approved) = (self.drawings.next_number(clock), !self.approves_drawings_first());
        self.drawings
            .change()
            .insert(number, KeptDrawing { station, made_at_ms: now_ms(clock), approved, ..new }.into());
        if approved {
            self.drawings.in_tank.welcome(number);
        }
        self.see_sheet_again(number, clock.now);
        self.note_visitor(clock.now);
        Ok(number)
    }

    fn drawing(&self, number: u64) -> Result<&KeptDrawing, RequestError> {
        let found = self.drawings.kept.get(&number).map(Arc::as_ref);
        found.ok_or_else(|| RequestError::Unknown("that drawing is no longer here".to_owned()))
    }

    pub(crate) fn drawing_picture(&self, number: u64) -> Result<AssetBytes, RequestError> {
        Ok(self.drawing(number)?.png.clone())
    }

    /// The name of its species and its nature, unless it has been erased.
    pub(crate) fn drawing_animal(&self, number: u64) -> Option<(String, Nature)> {
        self.drawing(number).ok().map(|drawing| (drawing.species.clone(), drawing.nature))
    }

    pub(crate) fn approve_drawing(&mut self, number: u64) -> Result<Confirmation, RequestError> {
        let drawing = self.drawing(number)?.clone();
        if drawing.approved {
            return Ok(Confirmation::immediate("That drawing was already approved."));
        }
        // It may be older than all that swim, and must not be the one to retire.
        self.drawings.keep_newest(true, self.exhibit.drawings.most as usize - 1);
        self.drawings.change().insert(number, KeptDrawing { approved: true, ..drawing }.into());
        self.drawings.in_tank.welcome(number);
        Ok(Confirmation::at_next_tick("The drawing is approved."))
    }

    pub(crate) fn remove_drawing(&mut self, number: u64, now: Instant) -> Result<Confirmation, RequestError> {
        self.drawing(number)?;
        // Its sheet may still be under the camera.
        self.see_sheet_again(number, now);
        self.drawings.change().remove(&number);
        Ok(Confirmation::immediate("The drawing is erased."))
    }

    pub(crate) fn remove_all_drawings(&mut self) -> Confirmation {
        let count = std::mem::take(self.drawings.change()).len() as u32;
        Confirmation { count: Some(count), ..Confirmation::immediate("Every drawing is erased.") }
    }

    fn expiry_ms(&self, drawing: &KeptDrawing) -> i64 {
        drawing.made_at_ms.saturating_add((f64::from(self.exhibit.drawings.keep_days) * MS_A_DAY) as i64)
    }

    /// Erases those that have expired or are too many, and forgets the sheets that have not been seen lately.
    pub(super) fn erase_old_drawings(&mut self, clock: &Clock) {
        let expired =
            self.drawings.kept.iter().filter(|(_, drawing)| self.expiry_ms(drawing) <= now_ms(clock));
        for number in expired.map(|(number, _)| *number).collect::<Vec<_>>() {
            self.drawings.change().remove(&number);
        }
        self.drawings.keep_newest(true, self.exhibit.drawings.most as usize);
        self.drawings.keep_newest(false, MAX_WAITING);
        let Drawings { kept, recent, .. } = &mut self.drawings;
        recent.retain(|number, (_, seen)| {
            clock.now < *seen + if kept.contains_key(number) { KNOWN_FOR } else { KNOWN_AFTER_ERASING_FOR }
        });
    }

    pub(crate) fn drawing_state(&self, number: u64, world: &World) -> DrawingState {
        match self.drawings.kept.get(&number) {
            None => DrawingState::Erased,
            Some(drawing) if !drawing.approved => DrawingState::Waiting,
            Some(_) if self.drawings.in_tank.is_swimming(number, world) => DrawingState::Swimming,
            Some(_) => DrawingState::Pending,
        }
    }

    pub(crate) fn drawings_overview(&self, world: &World) -> DrawingsOverview {
        let overview = |(&number, drawing): (&u64, &Arc<KeptDrawing>)| DrawingOverview {
            number,
            species: drawing.species.clone(),
            nature: drawing.nature,
            station: drawing.station.clone(),
            state: self.drawing_state(number, world),
            made_at: drawing.made_at_ms / 1000,
            expires_at: self.expiry_ms(drawing) / 1000,
            aspect: drawing.cut_out.aspect,
        };
        DrawingsOverview {
            approve: self.approves_drawings_first(),
            most: self.exhibit.drawings.most,
            keep_days: self.exhibit.drawings.keep_days,
            drawings: self.drawings.kept.iter().rev().map(overview).collect(),
        }
    }

    pub(crate) fn waiting_drawings_notice(&self) -> Option<Notice> {
        let what = match self.drawings.kept.values().filter(|drawing| !drawing.approved).count() {
            0 => return None,
            1 => "A drawing is waiting to be approved.".to_owned(),
            count => format!("{count} drawings are waiting to be approved."),
        };
        Some(Notice::minor(what, "Open Drawings, and approve or remove each."))
    }
}
