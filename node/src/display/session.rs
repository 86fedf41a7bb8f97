//! The thread that draws: it shows the shots that it is given, and keeps the water moving when there are none.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use exhibit_config::{Bundle, NodeId, Quality, View};
use gamepads::{KEYBOARD, PadReport};
use protocol::{Drawn, Epoch, Frame, ScreensState, Waker, Word};
use tank::World;

use super::{DisplayMode, Screens};
use crate::shell::{Local, Pulse};
use crate::{Options, Refused, Shot, Show};

/// How long a window may go unattended, and so how often it is drawn when it is left to itself.
const IDLE: Duration = Duration::from_millis(25);
/// With no word from the wall for this long, the panels draw by themselves.
const PATIENCE: Duration = Duration::from_millis(350);
const DRAWING_NICENESS: i32 = 15;

/// Drawing yields to stepping, so that a slow picture costs frames but not ticks.
pub(crate) fn yield_to_stepping() {
    // On Linux this applies to the calling thread, and to those that the GL driver starts from it.
    let _ = rustix::process::setpriority_process(None, DRAWING_NICENESS);
}

struct Session {
    bundle: Arc<Bundle>,
    me: NodeId,
    screens: Box<dyn Screens>,
    /// At first, of empty water.
    last: Box<Shot>,
    heard: Instant,
    warm: bool,
    told: Option<ScreensState>,
}

impl Session {
    fn open(options: &Options, bundle: Arc<Bundle>, me: NodeId) -> Result<Option<Self>> {
        let Some(screens) = options.display.open(Arc::clone(&bundle), me, options.fit)? else {
            return Ok(None);
        };
        let suited = if screens.is_software() { Quality::Low } else { Quality::High };
        let view = View { quality: bundle.wall.quality.unwrap_or(suited), ..View::default() };
        let last = Shot::of(Epoch(0), Frame { view, ..Frame::default() }, &World::opening(&bundle)).into();
        Ok(Some(Self {
            bundle,
            me,
            screens,
            last,
            heard: Instant::now(),
            warm: options.display == DisplayMode::Offscreen,
            told: None,
        }))
    }

    fn obey(&mut self, show: Show, waker: &Waker<Local>) -> Result<()> {
        match show {
            Show::Open(bundle, _) => {
                self.bundle = Arc::clone(&bundle);
                return self.screens.restock(bundle);
            }
            Show::Draw(shot) => {
                let began = Instant::now();
                let captures = self.screens.draw(&shot)?;
                waker.wake(Local::Drawn(
                    shot.epoch,
                    Drawn { frame: shot.frame.number, took: began.elapsed(), captures },
                ));
                (self.last, self.warm) = (shot, true);
            }
            Show::Swap => self.screens.swap(),
        }
        self.heard = Instant::now();
        Ok(())
    }

    fn keep_moving(&mut self) -> Result<()> {
        if let Some(waited) =
            self.heard.elapsed().checked_sub(PATIENCE).filter(|_| !self.last.frame.view.asleep)
        {
            (self.last.waited_s, self.last.frame.capture, self.warm) = (waited.as_secs_f64(), None, true);
            self.screens.draw(&self.last)?;
            self.screens.swap();
        }
        Ok(())
    }

    fn tell(&mut self, waker: &Waker<Local>) {
        let state =
            ScreensState { software: self.screens.is_software(), warm: self.warm, dark: self.screens.dark() };
        if self.told.replace(state.clone()).as_ref() != Some(&state) {
            waker.wake(Local::Say(Word::Screens(state)));
        }
        for controls in self.screens.typed() {
            let pad = PadReport {
                port: KEYBOARD.to_owned(),
                name: "Keyboard".to_owned(),
                controls: Some(controls),
            };
            waker.wake(Local::Say(Word::Pad(pad)));
        }
    }
}

pub(crate) fn run(
    options: &Options,
    shows: &Receiver<Result<Show, Refused>>,
    pulse: &Pulse,
    waker: &Waker<Local>,
) -> Result<()> {
    yield_to_stepping();
    let mut session: Option<Session> = None;
    while session.as_mut().map_or(Ok(true), |session| session.screens.attend())? {
        pulse.beat();
        session.iter_mut().for_each(|session| session.tell(waker));
        let show = match shows.recv_timeout(IDLE) {
            Ok(show) => Some(show?),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => bail!("the simulation stopped"),
        };
        match (show, &mut session) {
            (Some(Show::Open(bundle, me)), old)
                if !old.as_ref().is_some_and(|old| old.me == me && old.bundle.has_rack_of(&bundle)) =>
            {
                drop(old.take());
                *old = Session::open(options, bundle, me)?;
            }
            (Some(show), Some(session)) => session.obey(show, waker)?,
            (None, Some(session)) if options.display != DisplayMode::Offscreen => session.keep_moving()?,
            _ => {}
        }
    }
    log::info!("a window was closed");
    Ok(())
}
