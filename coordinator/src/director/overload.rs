//! Brings the wall back when a tank that is too much for the rack has got through.
//!
//! Two things can hold the wall up. The journal may lead through a tank that has since been given up, so that
//! the input which undoes it is never reached: then the journal is dropped. Or the wanted tank may itself be too
//! much: then fewer creatures are shown, and no setting is changed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use exhibit_config::Bundle;

use super::Director;
use super::capacity::{Demand, largest_that};
use super::target::Target;
use crate::{Coordinator, Notice};

/// The wall is failing while it makes fewer ticks than this. With more creatures than the exhibit has, it is a
/// share of the exhibit's rate. The exhibit's own are given up only when it has all but stopped.
const LEAST_SHARE_OF_RATE: f64 = 0.05;
const LEAST_TICKS_PER_SECOND: f64 = 0.5;
/// How far behind that rate the wall must fall before creatures are left out, and before it counts as stuck.
const GIVE_UP_AFTER_S: f64 = 15.0;
const STUCK_AFTER_S: f64 = 1.0;
/// A tank this small is not what has stopped a wall.
const FEW_CREATURES: usize = 10_000;
/// A longer gap between two calls was the coordinator's own, and is not held against the nodes.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// How the wall is coping, and what has been left out for it.
#[derive(Default)]
pub(super) struct Overload {
    /// The time and the count of ticks at the last look.
    last_seen: Option<(Instant, u64)>,
    /// It grows by a second for each second with no ticks, and ticks pay it off.
    behind_s: f64,
    /// The most creatures that are shown.
    limit: Option<usize>,
    back_to_normal_pressed: bool,
}

impl Overload {
    /// Cuts the largest species down first, so that the sharks do not go with the sardines.
    fn thin(&self, bundle: &mut Bundle) {
        let Some(limit) = self.limit.filter(|&limit| limit < bundle.creature_count()) else { return };
        let total_with =
            |most: u32| bundle.population.iter().map(move |stock| stock.count.min(most) as usize);
        let most = largest_that(u32::MAX, |most| total_with(most).sum::<usize>() <= limit);
        for stock in &mut bundle.population {
            stock.count = stock.count.min(most);
        }
    }

    pub fn note_back_to_normal(&mut self) {
        self.back_to_normal_pressed = true;
    }
}

impl Director {
    /// The target's tank, less any creatures that are left out.
    pub(super) fn shown_tank(&self) -> Bundle {
        let mut bundle = (*self.target.wanted).clone();
        self.overload.thin(&mut bundle);
        bundle
    }

    /// What [`Self::shown_tank`] asks of the rack.
    pub(super) fn shown_demand(&self) -> Arc<Demand> {
        match self.overload.limit {
            None => self.target.demand().clone(),
            Some(_) => Demand::of(&self.shown_tank()).into(),
        }
    }

    /// Shows every creature again if the tank is to become a smaller one, which the rack should carry.
    pub(super) fn lift_limit_if_it_fits(&mut self, new: &Target) {
        if self.overload.limit.is_some() && new.wanted.creature_count() < self.target.wanted.creature_count()
        {
            let shown = self.shown_demand();
            if self.capacity.check(&shown, new.demand(), &shown).is_ok() {
                self.overload.limit = None;
            }
        }
    }

    /// Drops the journal or leaves creatures out, if the wall needs that to go on.
    pub(super) fn relieve_overload(&mut self, coordinator: &mut Coordinator, now: Instant) {
        let (usual, overload) = (self.exhibit.creature_count(), &mut self.overload);
        let shown = self.target.wanted.creature_count().min(overload.limit.unwrap_or(usize::MAX));
        let was_pressed = std::mem::take(&mut overload.back_to_normal_pressed);
        let progress = coordinator.progress();
        if let Some((then, ticks)) = overload.last_seen.replace((now, progress.ticks)) {
            let mut least_rate = LEAST_TICKS_PER_SECOND;
            if shown > usual {
                least_rate = least_rate.max(LEAST_SHARE_OF_RATE * f64::from(self.exhibit.ticks_per_second));
            }
            let waited = if progress.is_expected { (now - then).min(LONGEST_GAP) } else { Duration::ZERO };
            let paid_s = (progress.ticks - ticks) as f64 / least_rate;
            overload.behind_s = (overload.behind_s + waited.as_secs_f64() - paid_s).max(0.0);
        }
        if coordinator.timeline().is_none() {
            return;
        }

        let is_stuck = overload.behind_s >= STUCK_AFTER_S + 1.0 / f64::from(self.exhibit.ticks_per_second);
        let peak = || coordinator.most_creatures_since_checkpoint();
        let smaller = if shown > usual { usual } else { (shown / 4).max(FEW_CREATURES) };
        if (is_stuck || !progress.is_at_present) && peak() > (2 * shown).max(FEW_CREATURES)
            || is_stuck && was_pressed
        {
            log::warn!("the ticks since the last checkpoint are too much to replay, and are dropped");
        } else if overload.behind_s >= GIVE_UP_AFTER_S && smaller < shown {
            log::error!("the rack cannot keep up with {shown} creatures; going on with {smaller}");
            overload.limit = Some(smaller);
        } else {
            return;
        }
        overload.behind_s = 0.0;
        coordinator.drop_journal(&self.shown_tank(), now);
        self.tank_stale = true;
    }

    /// Whether the rack could carry the shown tank, as a show or a visitor would change it.
    pub(super) fn can_carry(&self, changed: &Bundle) -> bool {
        self.capacity.check(&self.shown_demand(), &Demand::of(changed), &self.usual_demand).is_ok()
    }

    /// What staff are told while creatures are left out.
    pub(super) fn overload_notice(&self) -> Option<Notice> {
        let wanted = self.target.wanted.creature_count();
        let shown = self.overload.limit.filter(|&limit| limit < wanted)?;
        Some(Notice::serious(
            format!(
                "The computers could not keep up with {wanted} creatures, so only {shown} are in the tank."
            ),
            "Press Back to normal. If this stays, ask a technician to lower the numbers in the exhibit or of an added species. Restart the wall tries the full number again.",
        ))
    }
}
