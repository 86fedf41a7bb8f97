//! Fingers on panels that are touchscreens, and a rehearsal's mouse.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use exhibit_config::{Camera, Projection, Wall};
use glam::Vec2;
use protocol::Finger;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseButton, Touch, TouchPhase, WindowEvent};

use super::placement::WindowPlan;

const MAX_FINGERS: usize = 64;
const MOUSE: u64 = u64::MAX;
/// A mouse that is left lying on the window stops counting as a person.
const MOUSE_RESTS: Duration = Duration::from_secs(20);
/// Unchanged fingers are reported again this often, since the coordinator forgets those that it stops hearing of.
const REPEAT: Duration = Duration::from_millis(500);

/// Those that are on the panels now.
#[derive(Default)]
pub(super) struct Fingers {
    present: BTreeMap<u64, Finger>,
    /// The lists that are still to be reported, the oldest first.
    changes: Vec<Vec<Finger>>,
    reported_at: Option<Instant>,
    /// Where the mouse last was. It counts once it has moved from where it was first seen.
    mouse_pixel: Option<PhysicalPosition<f64>>,
    mouse_used_at: Option<Instant>,
}

impl Fingers {
    /// Takes an event of the window with this plan. A real wall has no mouse.
    pub fn handle(&mut self, event: &WindowEvent, plan: &WindowPlan, wall: &Wall, full_screen: bool) {
        let finger_at = |id: u64, pixel: PhysicalPosition<f64>, is_pressed: bool| {
            let on_screen = plan.area.corner.as_vec2() + Vec2::new(pixel.x as f32, pixel.y as f32);
            plan.viewports.iter().find_map(|&(panel, area)| {
                let shares = (on_screen - area.corner.as_vec2()) / area.size.as_vec2();
                let in_picture = in_picture(wall, panel, shares, area.size.as_vec2(), full_screen)?;
                Some(Finger { id, panel, in_picture, is_pressed })
            })
        };
        let (id, finger) = match *event {
            WindowEvent::Touch(Touch {
                id,
                location,
                phase: TouchPhase::Started | TouchPhase::Moved,
                ..
            }) => (id, finger_at(id, location, true)),
            WindowEvent::Touch(Touch { id, .. }) => (id, None),
            _ if full_screen => return,
            WindowEvent::CursorMoved { position, .. } => {
                if self.mouse_pixel.replace(position).is_none_or(|last| last == position) {
                    return;
                }
                let is_pressed = self.present.get(&MOUSE).is_some_and(|mouse| mouse.is_pressed);
                (MOUSE, finger_at(MOUSE, position, is_pressed))
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                let is_pressed = state == ElementState::Pressed;
                (MOUSE, self.mouse_pixel.and_then(|pixel| finger_at(MOUSE, pixel, is_pressed)))
            }
            WindowEvent::CursorLeft { .. } => (MOUSE, None),
            _ => return,
        };
        if id == MOUSE {
            self.mouse_used_at = Some(Instant::now());
        }
        self.set(id, finger);
    }

    fn set(&mut self, id: u64, finger: Option<Finger>) {
        match finger {
            Some(finger) if self.present.len() < MAX_FINGERS || self.present.contains_key(&id) => {
                self.present.insert(id, finger);
            }
            None if self.present.remove(&id).is_some() => {}
            _ => return,
        }
        // Of movements only the last is reported, but a tap that is over between two reports must not be lost.
        let presses = |list: &[Finger]| list.iter().map(|it| (it.id, it.is_pressed)).collect::<Vec<_>>();
        let list: Vec<Finger> = self.present.values().copied().collect();
        let is_full = self.changes.len() == MAX_FINGERS;
        self.changes.pop_if(|last| is_full || presses(last) == presses(&list));
        self.changes.push(list);
    }

    /// Lets go of them all, for when their window has gone and no event will say that they have lifted.
    pub fn clear(&mut self) {
        if !std::mem::take(&mut self.present).is_empty() {
            self.changes.push(Vec::new());
        }
    }

    /// The whole list after each change since the last call.
    pub fn take_changes(&mut self) -> Vec<Vec<Finger>> {
        if self.mouse_used_at.take_if(|at| at.elapsed() > MOUSE_RESTS).is_some() {
            self.set(MOUSE, None);
        }
        let is_due = self.reported_at.is_some_and(|at| at.elapsed() > REPEAT);
        if is_due && self.changes.is_empty() && !self.present.is_empty() {
            self.changes.push(self.present.values().copied().collect());
        }
        if !self.changes.is_empty() {
            self.reported_at = Some(Instant::now());
        }
        std::mem::take(&mut self.changes)
    }
}

/// From shares of a viewport of this size, measured from its upper left, to the place in the panel's picture
/// that is drawn there. A warp mesh is for a projector, which cannot be touched.
fn in_picture(wall: &Wall, panel: usize, shares: Vec2, size: Vec2, full_screen: bool) -> Option<Vec2> {
    let is_inside = |shares: &Vec2| shares.min_element() >= 0.0 && shares.max_element() <= 1.0;
    let (real, shares) = (&wall.panels.get(panel)?.alignment, Some(shares).filter(is_inside)?);
    let alignment = if full_screen { real.clone() } else { real.upright() };
    let on_screen = Vec2::new(2.0 * shares.x - 1.0, 1.0 - 2.0 * shares.y);
    let unpinned = alignment.to_screen().inverse() * on_screen.extend(1.0);
    let at = unpinned.truncate() / unpinned.z;
    let Camera { projection, .. } = wall.camera(panel);
    let is_round = matches!(projection, Projection::Fisheye { .. }) && alignment.corners.is_none();
    Some(if is_round { (at - 0.5) * size / size.min_element() + 0.5 } else { at }).filter(is_inside)
}
