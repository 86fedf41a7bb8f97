//! Reads one photograph at a time, off the coordinator's thread, and hands its drawing to the director.

use std::sync::{Arc, Mutex, PoisonError, mpsc};

use exhibit_config::Bundle;
use sheets::{Refusal, Scan, SheetReader};

use super::KeptDrawing;
use crate::{Clock, Director, RequestError, WallHandle};

/// Why a photograph has changed nothing.
#[derive(Debug)]
pub(crate) enum NotTaken {
    Photograph(Refusal),
    /// The wall or the station is not taking drawings, whatever the photograph.
    Wall(RequestError),
}

/// A sheet that was read.
pub(crate) struct Taken {
    pub number: u64,
    /// False if the same sheet had already been taken.
    pub is_new: bool,
}

/// The one way in for stations' pages and scanners' folders.
pub(crate) struct Intake {
    wall: WallHandle,
    /// The reader, with the bundle that it was made for. It is locked for the whole of a photograph, so that
    /// two of one sheet cannot both be new.
    reader: Mutex<Option<(Arc<Bundle>, SheetReader)>>,
}

impl Intake {
    pub fn new(wall: WallHandle) -> Self {
        Self { wall, reader: Mutex::new(None) }
    }

    fn ask<T: Send + 'static>(
        &self,
        call: impl FnOnce(&mut Director, &Clock) -> Result<T, RequestError> + Send + 'static,
    ) -> Result<T, NotTaken> {
        let (sender, answer) = mpsc::channel();
        self.wall.send(move |live| drop(sender.send(live.apply(|director, _, clock| call(director, clock)))));
        let stopping = |_| Err(RequestError::Busy("the wall is stopping".to_owned()));
        answer.recv().unwrap_or_else(stopping).map_err(NotTaken::Wall)
    }

    /// It waits for the scan, so call it on a thread of low priority. `station` is `None` for the middle one.
    pub fn take(
        &self,
        station: Option<String>,
        read: impl FnOnce(&SheetReader) -> Result<Scan, Refusal>,
    ) -> Result<Taken, NotTaken> {
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let (station, bundle, recent) = self.ask(move |director, clock| {
            let station = director.drawing_station(station.as_deref(), clock)?;
            Ok((station, director.normal_bundle().clone(), director.recent_sheets()))
        })?;
        reader.take_if(|(old, _)| !Arc::ptr_eq(old, &bundle));
        let (_, sheets) = reader.get_or_insert_with(|| (bundle.clone(), SheetReader::new(&bundle)));
        let scan = read(sheets).map_err(NotTaken::Photograph)?;

        if let Some(&(number, _)) = recent.iter().find(|(_, other)| other.is_same_sheet(&scan.fingerprint)) {
            return self.ask(move |director, clock| {
                director.see_sheet_again(number, clock.now);
                Ok(Taken { number, is_new: false })
            });
        }
        let motion = bundle.species.iter().find(|it| it.name == scan.species).map(|it| it.body.motion);
        let drawing = KeptDrawing::of(scan, motion);
        self.ask(move |director, clock| {
            Ok(Taken { number: director.add_drawing(&station, drawing, clock)?, is_new: true })
        })
    }
}
