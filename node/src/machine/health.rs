//! How a node is doing, for `systemctl status` and for `role`.

use std::fmt;

/// The first thing that stands between a node and its work.
#[derive(Clone, Debug, PartialEq)]
pub enum NodeHealth {
    NoCoordinator,
    /// The coordinator has turned it away for now, for this reason.
    TurnedAway(String),
    /// It has reached the coordinator, but is not a member of an epoch.
    Joining,
    /// Its screens are open, and it has not drawn yet.
    Preparing,
    CannotDraw(String),
    /// A panel and why it has no screen.
    Dark(String, String),
    Working,
}

impl fmt::Display for NodeHealth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCoordinator => write!(f, "the coordinator does not answer"),
            Self::TurnedAway(cause) => write!(f, "the coordinator has refused it: {cause}"),
            Self::Joining => write!(f, "it is joining the wall"),
            Self::Preparing => write!(f, "it is preparing its first picture"),
            Self::CannotDraw(cause) => write!(f, "it cannot draw: {cause}"),
            Self::Dark(panel, cause) => write!(f, "panel {panel} is dark: {cause}"),
            Self::Working => write!(f, "it is part of the wall"),
        }
    }
}
