//! The gallery's equipment: projectors through PJLink, OSC in and out, sensors through TUIO, and wake-on-LAN.
//!
//! Nothing here blocks its caller. Whatever has to wait for the network does so on a thread of its own.

pub mod osc;
pub mod projector;
pub mod tuio;
pub mod wake;

use std::sync::{Mutex, MutexGuard};

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("nothing panics with the lock held")
}
