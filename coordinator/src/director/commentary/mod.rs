//! What the wall says by itself. It says one thing at a time, apart from the words at the stations and the
//! labels of animals that are touched, and nothing while a show is on. None of it changes the tank.

mod coach;
mod fader;
mod idle;
mod reading;
mod remarks;
mod sliders;
mod touched;

use std::time::{Duration, Instant};

use exhibit_config::{Bundle, Topic};
use protocol::{Caption, CaptionRole, Sign, Signs};
pub use reading::{ReadingRequest, TankReading};

use self::coach::{Coach, Play};
use self::fader::Fader;
use self::idle::IdleWords;
use self::remarks::Remarks;
use self::sliders::SliderMove;
use self::touched::TouchLabels;
use super::Director;
use crate::Coordinator;
use crate::machine::HappeningCursor;

/// With nothing waiting for a reading, one is taken this often, in case a mill has formed.
const READING_INTERVAL: Duration = Duration::from_secs(5);
/// The wall takes it that there is a touchscreen if a visitors' page has asked for its state this lately.
const SCREEN_PRESENT: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct Commentary {
    shown: Fader<Caption>,
    idle: IdleWords,
    remarks: Remarks,
    touched: TouchLabels,
    happenings: HappeningCursor,
    slider_move: Option<SliderMove>,
    /// One for each station.
    coaches: Vec<Coach>,
    reading: Option<TankReading>,
    /// When the reading that is being taken was asked for.
    asked: Option<Instant>,
    next_reading: Option<Instant>,
    screen_seen: Option<Instant>,
    /// Whether the wall was free to speak at the last update.
    is_free: bool,
}

impl Commentary {
    pub fn note_sliders(&mut self, from: [f32; 3], to: [f32; 3], now: Instant) {
        self.slider_move = SliderMove::after_touch(self.slider_move.take(), from, to, now);
    }
}

/// The text of this key as a heading, over that of the key with `_hint` added.
fn headed(role: CaptionRole, bundle: &Bundle, key: &str) -> Caption {
    Caption::new(role, bundle.wordings(key, &format!("{key}_hint")))
}

impl Director {
    /// A visitors' page is open, so the wall may invite people to it.
    pub fn note_touchscreen(&mut self, now: Instant) {
        self.commentary.screen_seen = Some(now);
    }

    /// A checkpoint to be read, if the wall's words need one. The caller must answer with [`Self::take_reading`].
    pub fn reading_wanted(&mut self, coordinator: &Coordinator, now: Instant) -> Option<ReadingRequest> {
        let (own, checkpoint, bundle) = (&mut self.commentary, coordinator.checkpoint(), &self.target.wanted);
        let watches = own.is_free && bundle.lettering.says.contains(&Topic::Remarks);
        let is_due = own.coaches.iter().any(Coach::needs_reading)
            || own.idle.needs_reading(now)
            || watches && (own.slider_move.is_some() || own.next_reading.is_none_or(|at| now >= at));
        let is_new = own.reading.as_ref().is_none_or(|last| last.tick != checkpoint.state.world.tick);
        (is_due && is_new && own.asked.is_none()).then(|| {
            own.asked = Some(now);
            ReadingRequest { checkpoint: checkpoint.clone(), bundle: bundle.clone() }
        })
    }

    pub fn take_reading(&mut self, reading: TankReading, now: Instant) {
        let own = &mut self.commentary;
        // A large tank is read less often, so that watching for mills takes at most a twentieth of one core.
        let took = own.asked.take().map_or(Duration::ZERO, |asked| now - asked);
        own.next_reading = Some(now + READING_INTERVAL.max(20 * took));
        own.remarks.take_reading(&reading);
        own.slider_move.iter_mut().for_each(|moved| moved.take_reading(&reading, now));
        own.coaches
            .iter_mut()
            .zip(0..)
            .for_each(|(coach, station)| coach.take_reading(station, &reading, now));
        own.reading = Some(reading);
    }

    /// Gives the coordinator the wall's own captions, and adds to `signs` the pictures for those who are playing.
    pub(super) fn comment(
        &mut self,
        coordinator: &mut Coordinator,
        signs: &mut Signs,
        ticking: bool,
        now: Instant,
    ) {
        let view = self.staff_view();
        let is_free = ticking && view.pattern.is_none() && view.xray.is_none() && !self.show_is_running();
        self.commentary.is_free = is_free;
        if self.show_is_running() {
            // The show's captions go where these signs would stand.
            signs.stations.retain(|(_, sign)| *sign != Sign::Invitation);
        }
        let wanted = self.choose_caption(coordinator, signs, now);
        let wanted = self.lining_up_caption().or(wanted);
        let mut captions = Vec::from_iter(self.commentary.shown.caption(wanted, now));
        captions.extend(self.commentary.touched.captions(is_free, now));

        let has_food = self.target.wanted.food().is_some();
        let (bundle, coaches) = (&self.target.wanted, &mut self.commentary.coaches);
        let invites = is_free && bundle.lettering.says.contains(&Topic::Invitations);
        coaches.resize_with(bundle.stations.len(), Coach::default);
        for ((coach, session), station) in coaches.iter_mut().zip(&self.pad_sessions).zip(0..) {
            let pilot = coordinator.pilots().iter().find(|pilot| pilot.station == station);
            let play = Play { controls: session.controls(), pilot, has_food, tick: coordinator.present() };
            coach.watch(session.is_playing().then_some(play), &bundle.wall.glass, now);
            let has_pad = signs.stations.contains(&(station, Sign::Invitation));
            let (words, picture) = coach.show(station, bundle, invites && has_pad, now);
            captions.extend(words);
            signs.coaching.extend(picture);
        }
        coordinator.set_own_captions(captions);
    }

    /// What a visitor has done comes first, then what has happened, and then the idle round.
    fn choose_caption(&mut self, coordinator: &Coordinator, signs: &Signs, now: Instant) -> Option<Caption> {
        let invitations = self.invitations(signs, now);
        let (has_school, bundle, own) = (self.school().is_some(), &self.target.wanted, &mut self.commentary);
        let remarks = own.is_free && bundle.lettering.says.contains(&Topic::Remarks);
        own.slider_move.take_if(|moved| moved.is_over(now) || !remarks || !has_school);

        for happening in coordinator.happenings().read(&mut own.happenings) {
            own.remarks.take_happening(happening, coordinator.world(), &self.target.text_areas, now);
        }
        let may_remark = remarks && own.slider_move.is_none() && own.idle.is_silent();
        let remark = own.remarks.caption(bundle, may_remark, now);
        if !own.is_free || own.slider_move.is_some() || remark.is_some() || !own.touched.is_empty() {
            own.idle.give_way();
        }
        match &mut own.slider_move {
            _ if !own.is_free => None,
            Some(moved) => moved.caption(bundle, coordinator.present(), now),
            None => remark.or_else(|| own.idle.caption(bundle, own.reading.as_ref(), &invitations, now)),
        }
    }

    /// The keys of the invitations that a visitor could take up. There are none while someone has a fish.
    fn invitations(&self, signs: &Signs, now: Instant) -> Vec<&'static str> {
        if signs.stations.iter().any(|(_, sign)| *sign != Sign::Invitation) {
            return Vec::new();
        }
        let has_screen = self.commentary.screen_seen.is_some_and(|seen| now < seen + SCREEN_PRESENT)
            && !self.user_data.settings.visitors_locked
            && self.school().is_some();
        let has_pad = !signs.stations.is_empty();
        let has_sensor = self.is_hearing_a_sensor(now);
        let has_only_eyes = !has_pad && !has_screen && !has_sensor && self.school().is_some();
        let all = [
            ("invite_pad", has_pad),
            ("invite_screen", has_screen),
            ("invite_wave", has_sensor),
            ("invite_watch", has_only_eyes),
        ];
        all.into_iter().filter(|(_, is_open)| *is_open).map(|(key, _)| key).collect()
    }
}
