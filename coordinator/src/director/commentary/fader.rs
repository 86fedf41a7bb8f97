//! Shows one thing at a time, and fades each out before the next fades in.

use std::time::Instant;

use protocol::Caption;

/// However often it is given something else, what it shows cannot flash more than once in two fades.
pub(super) struct Fader<T> {
    shown: Option<T>,
    /// From 0 to 1.
    level: f32,
    updated: Option<Instant>,
}

impl<T> Default for Fader<T> {
    fn default() -> Self {
        Self { shown: None, level: 0.0, updated: None }
    }
}

impl<T: Clone + PartialEq> Fader<T> {
    /// Moves toward showing `wanted`. Returns what is to be shown now, and its opacity.
    pub fn follow(&mut self, wanted: Option<T>, now: Instant) -> Option<(T, f32)> {
        let step = self.updated.replace(now).map_or(0.0, |then| (now - then).as_secs_f32()) / Caption::FADE_S;
        let rising = wanted.is_some() && self.shown == wanted;
        self.level = (self.level + if rising { step } else { -step }).clamp(0.0, 1.0);
        if self.level == 0.0 {
            self.shown = wanted;
        }
        let opacity = models::ramp(0.0, 1.0, self.level);
        self.shown.clone().filter(|_| opacity > 0.0).map(|shown| (shown, opacity))
    }

    /// Changes what is shown without a fade, for a change that is small.
    pub fn replace(&mut self, with: T) {
        self.shown = Some(with);
    }
}

impl Fader<Caption> {
    pub fn caption(&mut self, wanted: Option<Caption>, now: Instant) -> Option<Caption> {
        self.follow(wanted, now).map(|(caption, opacity)| Caption { opacity, ..caption })
    }
}
