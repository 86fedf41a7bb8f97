//! Playing shows. A show changes no setting: what it does to the tank is laid over the staff's settings, and is
//! gone when it ends. Nothing of it is saved, so a restart ends it too.

mod following;
mod overview;
mod performance;
mod unattended;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use exhibit_config::{Bundle, Cue, Follow, OscCue, Show};
use models::{SpeciesId, names};
pub use overview::ShowProgress;
pub(super) use overview::ShowsOverview;
pub(super) use performance::TankOffsets;
use protocol::{Narration, Staging};
use tank::{Input, Tick};

use self::following::Following;
use self::performance::Performance;
use super::school::SchoolOffsets;
use super::{Clock, Confirmation, Director, RequestError};
use crate::{Coordinator, Halt};

/// A film plays its show on this often, whichever frames are taken, so that the tank does not depend on those.
const FILM_UPDATES_A_SECOND: u32 = 30;
/// How long the picture takes to brighten when a show is cut short.
const AFTERGLOW_S: f32 = 0.6;
/// A lesson ends once it has waited this long at one step.
const ABANDONED_AFTER_S: f32 = 900.0;
/// OSC messages that nobody has taken are dropped past this many.
const MAX_WAITING_OSC: usize = 256;

/// Who started a show.
#[derive(Clone, Copy, PartialEq)]
enum Starter {
    /// From the staff page, HTTP or OSC.
    Staff,
    Timetable,
    Idleness,
    /// `snapshot`, which has no guide to wait for and no ticks to keep up with.
    Film,
}

/// The show that is on.
struct Playing {
    performance: Performance,
    starter: Starter,
    following: Option<Following>,
    /// The last cue that began a sound, by its index, and the tank's tick at which it did.
    sounding: Option<(usize, Tick)>,
    /// Why any of its cues are left out.
    left_out: BTreeSet<String>,
}

impl Playing {
    /// The sound file that is playing at a tick of the tank. It plays on while a lesson waits.
    fn narration(&self, tick: Tick, bundle: &Bundle) -> Option<Narration> {
        let (cue, from) = self.sounding.filter(|(cue, _)| !self.performance.is_left_out(*cue))?;
        let (file, played) = (self.performance.show.cues[cue].sound?, tick.0.checked_sub(from.0)?);
        (played as f32 * bundle.tick_seconds() <= file.seconds).then_some(Narration { file, from })
    }
}

/// How a show has the picture: the share of the daylight that is taken away, and the dimming.
#[derive(Clone, Copy, Default)]
struct Darkness {
    night: f32,
    dim: f32,
}

/// The player's state.
#[derive(Default)]
pub(super) struct Shows {
    playing: Option<Playing>,
    /// As the last show had it, and at which tick.
    darkness: (Darkness, Tick),
    /// The share of the daylight that is taken away now.
    night: f32,
    osc: Vec<OscCue>,
    /// When a visitor or staff last did anything, or a show was last on.
    last_busy: Option<Instant>,
    /// The day and the minute of the last timetabled show.
    last_timetabled: Option<(jiff::civil::Date, u16)>,
}

impl Shows {
    pub fn tank_offsets(&self) -> TankOffsets {
        self.playing.as_ref().map(|playing| playing.performance.tank_offsets()).unwrap_or_default()
    }

    /// The light that the tank should have, given the staff's.
    pub fn light(&self, usual: f32) -> f32 {
        usual * (1.0 - self.night)
    }

    fn queue_osc(&mut self, messages: &[OscCue]) {
        self.osc.extend(messages.iter().take(MAX_WAITING_OSC - self.osc.len()).cloned());
    }
}

/// Why any of a show's cues cannot be done in an exhibit as it opens, on a rack that is fast enough.
pub fn left_out_of_show(show: &Arc<Show>, exhibit: &Bundle) -> BTreeSet<String> {
    Performance::new(show.clone(), exhibit.ticks_per_second, false).fit(exhibit, |_| true)
}

impl Director {
    /// The name of the show that is on.
    pub fn show(&self) -> Option<&str> {
        self.shows.playing.as_ref().map(|playing| playing.performance.show.name.as_str())
    }

    pub fn show_is_running(&self) -> bool {
        self.shows.playing.is_some()
    }

    /// Starts a show from its beginning, in place of any that is on.
    pub fn start_show(&mut self, name: &str, clock: &Clock) -> Result<Confirmation, RequestError> {
        let show = self.exhibit.show(name).map_err(RequestError::Unknown)?.clone();
        if !self.is_open(&clock.local) {
            return Err(RequestError::Conflict("no show was started, because the wall is closed".to_owned()));
        }
        let name = show.name.clone();
        let causes = self.begin_show(show, Starter::Staff).map_err(RequestError::Conflict)?;
        let left_out =
            if causes.is_empty() { causes } else { format!(" Part of it is left out, because {causes}.") };
        Ok(Confirmation::at_next_tick(format!("Started {name}.{left_out}")))
    }

    /// Stops the show of this name or, with `None`, whichever is on.
    pub fn stop_show(&mut self, name: Option<&str>) -> Result<Confirmation, RequestError> {
        if let Some(name) = name {
            self.exhibit.show(name).map_err(RequestError::Unknown)?;
        }
        let stopped =
            self.show().filter(|on| name.is_none_or(|name| names::same(name, on))).map(str::to_owned);
        let Some(stopped) = stopped else {
            return Ok(Confirmation::immediate(name.map_or("No show was on.", |_| "That show was not on.")));
        };
        self.end_show();
        Ok(Confirmation::at_next_tick(format!("Stopped {stopped}.")))
    }

    /// Takes a lesson that is on to one of its steps, counted from 1.
    pub fn go_to_step(&mut self, name: &str, step: usize) -> Result<Confirmation, RequestError> {
        let show = self.exhibit.show(name).map_err(RequestError::Unknown)?;
        let (name, steps) = (&show.name, show.steps().count());
        if steps == 0 {
            return Err(RequestError::Bad(format!("{name} has no steps")));
        } else if !(1..=steps).contains(&step) {
            return Err(RequestError::Bad(format!("{name} has steps from 1 to {steps}, not {step}")));
        }
        let Some(playing) = self.shows.playing.as_mut().filter(|it| it.performance.show.name == *name) else {
            return Err(RequestError::Conflict(format!("{name} is not on, so start it first")));
        };
        if playing.performance.step != Some(step - 1) {
            playing.performance.go_to(step - 1);
            playing.sounding = None;
        }
        Ok(Confirmation::at_next_tick(format!("Step {step} of {steps}.")))
    }

    /// The OSC messages that shows have sent since the last call.
    pub fn take_osc(&mut self) -> Vec<OscCue> {
        std::mem::take(&mut self.shows.osc)
    }

    /// Starts a show for a film. Call [`Self::update_film`] from then on, in place of [`Self::update`].
    pub fn start_film(&mut self, name: &str) -> Result<(), String> {
        let causes = self.begin_show(self.exhibit.show(name)?.clone(), Starter::Film)?;
        if !causes.is_empty() {
            log::warn!("part of {name} is left out, because {causes}");
        }
        Ok(())
    }

    /// Plays the film's show up to the coordinator's present, and returns the tick at which to call it again.
    pub fn update_film(&mut self, coordinator: &mut Coordinator, now: Instant) -> Tick {
        self.play_show(coordinator, now);
        self.update_tank(coordinator, now);
        let ticks = (self.exhibit.ticks_per_second / FILM_UPDATES_A_SECOND).max(1);
        Tick(coordinator.present().0 + u64::from(ticks))
    }

    /// Returns why any of it is left out. The error says why it has not started.
    fn begin_show(&mut self, show: Arc<Show>, starter: Starter) -> Result<String, String> {
        let name = show.name.clone();
        if self.school().is_none() && show.cues.iter().any(|cue| cue.follow == Some(Follow::School)) {
            return Err(format!("{name} was not started, because the tank has no school for it to follow"));
        }
        let performance = Performance::new(show, self.exhibit.ticks_per_second, starter != Starter::Film);
        let mut playing =
            Playing { performance, starter, following: None, sounding: None, left_out: BTreeSet::new() };
        self.fit(&mut playing);
        let causes = Vec::from_iter(playing.left_out.iter().map(String::as_str)).join(", and ");
        self.end_show();
        log::info!("the show {name} starts");
        // Its captions describe a school that visitors have not turned.
        self.offsets = SchoolOffsets::default();
        self.shows.playing = Some(playing);
        Ok(causes)
    }

    pub(super) fn end_show(&mut self) {
        if let Some(Playing { performance, .. }) = self.shows.playing.take() {
            log::info!("the show {} ends", performance.show.name);
            self.shows.queue_osc(&performance.show.closing_osc);
            self.shows.last_busy = None;
        }
    }

    fn fit(&self, playing: &mut Playing) {
        let (mut tank, is_film) = (self.shown_tank(), playing.starter == Starter::Film);
        tank.killing &= !self.is_quiet();
        let can_carry = |changed: &_| is_film || self.can_carry(changed);
        playing.left_out = playing.performance.fit(&tank, can_carry);
    }

    /// Lays the show that is on over settings that have changed.
    pub(super) fn refit_show(&mut self) {
        if let Some(mut playing) = self.shows.playing.take() {
            self.fit(&mut playing);
            self.shows.playing = Some(playing);
        }
    }

    /// Starts and ends shows as the time asks, and plays the one that is on.
    pub(super) fn run_shows(&mut self, coordinator: &mut Coordinator, ticking: bool, clock: &Clock) {
        let is_abandoned = |playing: &Playing| playing.performance.waited_s > ABANDONED_AFTER_S;
        if self.stopping
            || coordinator.halt() == Some(Halt::Resting)
            || self.shows.playing.as_ref().is_some_and(is_abandoned)
        {
            self.end_show();
        }
        self.run_unattended_shows(ticking && coordinator.progress().is_at_present, clock);
        self.play_show(coordinator, clock.now);
    }

    /// Does the cues that have come, and tells the coordinator what the frames are to show.
    fn play_show(&mut self, coordinator: &mut Coordinator, now: Instant) {
        let (tick, bundle) = (coordinator.present(), self.target.wanted.clone());
        if let Some(playing) = &mut self.shows.playing {
            let (come, show) = (playing.performance.advance(tick), playing.performance.show.clone());
            let sounding = come.iter().rfind(|&&cue| show.cues[cue].sound.is_some());
            playing.sounding = sounding.map(|&cue| (cue, tick)).or(playing.sounding);
            let is_over = playing.performance.is_over();
            come.into_iter().for_each(|cue| self.do_cue(&show.cues[cue], coordinator, now));
            if is_over {
                self.end_show();
            }
        }
        let (mut captions, mut followed) = (Vec::new(), None);
        if let Some(Playing { performance, following, .. }) = &mut self.shows.playing {
            let night = 1.0 - performance.level(1.0, |cue| cue.light);
            self.shows.darkness = (Darkness { night, dim: performance.level(0.0, |cue| cue.dim) }, tick);
            captions.extend(performance.caption(&bundle));
            followed = following::follow(following, performance, coordinator, &bundle);
        }
        let (Darkness { night, dim }, at) = self.shows.darkness;
        let left = 1.0 - tick.0.abs_diff(at.0) as f32 * bundle.tick_seconds() / AFTERGLOW_S;
        // A halted tank has no ticks in which to fade.
        let left = if coordinator.halt().is_some() && !self.show_is_running() { 0.0 } else { left.max(0.0) };
        if left == 0.0 {
            self.shows.darkness = Default::default();
        }
        self.shows.night = night * left;
        coordinator.set_narration(self.shows.playing.as_ref().and_then(|it| it.narration(tick, &bundle)));
        coordinator.set_show_captions(captions);
        coordinator.set_staging(Staging { dim: dim * left, followed });
    }

    /// Does those things in a cue that happen once.
    fn do_cue(&mut self, cue: &Cue, coordinator: &mut Coordinator, now: Instant) {
        let mut inputs = if cue.feed { self.pinches_of_food(coordinator) } else { Vec::new() };
        let hunters =
            cue.hunt.iter().filter_map(|name| SpeciesId::named(name, &coordinator.world().species).ok());
        inputs.extend(hunters.map(Input::Famish));
        if self.submit(coordinator, inputs, now).is_err() {
            log::warn!("a show's cue is dropped, because too many changes are waiting for the next tick");
        }
        self.shows.queue_osc(&cue.osc);
    }
}
