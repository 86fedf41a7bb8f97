//! How the drawing thread shows the shell that it is alive, and how much CPU time it has used.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// How long a turn may take before systemd's watchdog starts to count. A slow PC can take longer than the watchdog
/// allows to build its models or to compile a shader, and would otherwise be restarted for it.
pub(super) const FRAME_ALLOWANCE: Duration = Duration::from_secs(2);
pub(super) const BUILD_ALLOWANCE: Duration = Duration::from_secs(120);

pub(super) struct DisplayPulse {
    /// From the last beat to when the next is due.
    turn: Mutex<Range<Instant>>,
    cpu_us: AtomicU64,
}

impl DisplayPulse {
    pub fn new() -> Self {
        Self { turn: Mutex::new(Instant::now()..Instant::now()), cpu_us: AtomicU64::new(0) }
    }

    /// Called by the drawing thread, which then counts as alive for `allowance`.
    pub fn beat(&self, allowance: Duration) {
        let now = Instant::now();
        *self.turn.lock().expect("nothing panics with the lock held") = now..now + allowance;
        self.cpu_us.store(service::cpu_time().as_micros() as u64, Ordering::Relaxed);
    }

    /// Each shader that the turn begins to compile gives it the longer allowance anew.
    pub fn is_alive_at(&self, now: Instant, last_compile: Option<Instant>) -> bool {
        let turn = self.turn.lock().expect("nothing panics with the lock held");
        now < turn.end
            || last_compile.is_some_and(|began| began >= turn.start && now < began + BUILD_ALLOWANCE)
    }

    pub fn cpu_time(&self) -> Duration {
        Duration::from_micros(self.cpu_us.load(Ordering::Relaxed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_may_take_long_only_while_it_compiles_a_shader() {
        let (pulse, earlier) = (DisplayPulse::new(), Instant::now() - Duration::from_secs(1));
        pulse.beat(FRAME_ALLOWANCE);
        let began = pulse.turn.lock().unwrap().start;
        let after = |seconds| began + Duration::from_secs(seconds);
        assert!(pulse.is_alive_at(after(1), None));
        assert!(!pulse.is_alive_at(after(3), None));
        assert!(!pulse.is_alive_at(after(3), Some(earlier)));
        assert!(pulse.is_alive_at(after(100), Some(after(1))));
        assert!(!pulse.is_alive_at(after(200), Some(after(1))));
        assert!(pulse.is_alive_at(after(200), Some(after(90))));
    }
}
