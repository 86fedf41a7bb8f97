//! What every kind of display can do.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use exhibit_config::Bundle;
use gamepads::Controls;
use protocol::{Capture, Finger, ScreensState};

use crate::frame_contents::FrameContents;

/// Somewhere to draw one node's panels. A frame is [`Self::draw`], then [`Self::fill_back_buffers`],
/// then [`Self::swap`]. Only the last two ever wait for a screen's refresh.
pub trait Screens {
    /// Draws out of sight. Returns when the pictures are finished, with copies if the frame asks for them.
    fn draw(&mut self, contents: &FrameContents) -> Result<Vec<Capture>>;

    /// How long the last `draw` took for each panel, by its place in the wall's list.
    fn draw_times(&self) -> Vec<(usize, Duration)>;

    /// Copies the pictures to where a swap will show them. Mesa blocks here until a buffer is free.
    fn fill_back_buffers(&mut self) -> Result<()> {
        Ok(())
    }

    /// Shows the pictures at the next refresh. Some drivers block here until then.
    fn swap(&mut self) {}

    /// Switches the screens on or off. Returns whether it could.
    fn set_power(&mut self, _on: bool) -> bool {
        false
    }

    /// Takes the window system's events. Returns false once someone has closed a rehearsal's window.
    fn poll_events(&mut self) -> Result<bool> {
        Ok(true)
    }

    /// Everything but `warm` and `fault`, which only the caller knows.
    fn state(&self) -> ScreensState;

    /// Each change to the keyboard since the last call, if there is a keyboard.
    fn keyboard_changes(&mut self) -> Vec<Controls> {
        Vec::new()
    }

    /// The fingers on the panels, after each change since the last call.
    fn finger_changes(&mut self) -> Vec<Vec<Finger>> {
        Vec::new()
    }

    /// Draws from now on with another bundle, which has the same rack.
    fn set_bundle(&mut self, bundle: Arc<Bundle>) -> Result<()>;
}
