//! Taking an edited exhibit while the wall runs.

use exhibit_config::{Bundle, LoadError};

use super::LiveWall;
use crate::Notice;

/// Why an exhibit was not taken.
pub(super) enum ExhibitFault {
    /// `fishtank check` would say the same.
    InFile(String),
    /// The file is sound, but this wall cannot run it.
    OnThisWall(String),
}

impl ExhibitFault {
    fn cause(&self) -> &str {
        let (Self::InFile(cause) | Self::OnThisWall(cause)) = self;
        cause
    }

    pub fn notice(&self) -> Notice {
        match self {
            Self::InFile(_) => Notice::serious(
                "The exhibit file has a fault, so the last good one is in use.",
                "Ask a technician to run `fishtank check` on it, mend it and reload.",
            ),
            Self::OnThisWall(cause) => Notice::serious(
                format!("The edited exhibit is refused, so the last good one is in use: {cause}."),
                "Ask a technician to change the exhibit file and reload.",
            ),
        }
    }
}

impl LiveWall {
    /// Takes an edited exhibit, or tells staff why it was refused and carries on.
    pub fn reload(&mut self, loaded: Result<Bundle, LoadError>) {
        self.director.bump_revision();
        let accepted = loaded.map_err(|fault| ExhibitFault::InFile(fault.to_string())).and_then(|exhibit| {
            self.director.reload(exhibit.clone()).map_err(ExhibitFault::OnThisWall)?;
            Ok(exhibit)
        });
        match accepted {
            Ok(exhibit) => {
                self.saver.save_exhibit(&exhibit);
                self.pads.use_mappings(&exhibit.gamepad_mappings);
                self.scan_folders.follow(&exhibit.drawings.folders, &self.intake);
                self.exhibit_fault = None;
                self.update();
                log::info!("the exhibit is reloaded");
            }
            Err(fault) => {
                log::error!("the exhibit is refused, and the last good one goes on: {}", fault.cause());
                self.exhibit_fault = Some(fault);
            }
        }
    }

    pub(crate) fn exhibit_fault(&self) -> Option<String> {
        self.exhibit_fault.as_ref().map(|fault| fault.cause().to_owned())
    }
}
