//! The thread that draws. It shows the frames that it is given, keeps the water moving when there are
//! none, and keeps trying a display that does not work.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use exhibit_config::{Bundle, NodeId, Quality, View};
use gamepads::{KEYBOARD, PadReport};
use protocol::{Drawn, Epoch, Frame, NodeUpdate, ScreensState, Waker};
use tank::World;

use super::events::{Refused, ShellEvent};
use super::options::Options;
use super::pulse::{BUILD_ALLOWANCE, DisplayPulse, FRAME_ALLOWANCE};
use crate::display::{DisplayMode, Presenter};
use crate::frame_contents::FrameContents;
use crate::machine::DisplayCommand;

/// How long a window's events may wait, and so how often it is drawn when no frames are ordered.
const IDLE: Duration = Duration::from_millis(25);
/// Once a frame is this late, the panels draw by themselves.
const FRAME_PATIENCE: Duration = Duration::from_millis(350);
/// The same for the order to swap. That waits for the slowest node, and a panel that went ahead alone would
/// show another frame than its neighbours.
const SWAP_PATIENCE: Duration = Duration::from_secs(5);
/// The time between attempts to open a display that has failed.
const RETRY: Duration = Duration::from_secs(2);

/// A display that works.
struct OpenDisplay {
    presenter: Presenter,
    /// The last frame that was ordered, or at first empty water.
    last: Box<FrameContents>,
    /// When it starts to draw by itself, unless another order comes first.
    alone_from: Instant,
    frame_period: Duration,
    warm: bool,
}

enum Display {
    /// There is no exhibit yet, or it gives this node nothing to draw.
    Unused,
    Open(OpenDisplay),
    Failed {
        cause: String,
        retry_at: Instant,
    },
}

struct DisplayThread<'a> {
    options: &'a Options,
    waker: &'a Waker<ShellEvent>,
    exhibit: Option<(Arc<Bundle>, NodeId)>,
    display: Display,
    reported: Option<ScreensState>,
}

/// Runs until a rehearsal's window is closed, or the coordinator refuses this node.
pub(super) fn run(
    options: &Options,
    commands: &Receiver<Result<DisplayCommand, Refused>>,
    pulse: &DisplayPulse,
    waker: &Waker<ShellEvent>,
) -> Result<()> {
    service::lower_thread_priority();
    let mut thread =
        DisplayThread { options, waker, exhibit: None, display: Display::Unused, reported: None };
    loop {
        let command = match commands.recv_timeout(IDLE) {
            Ok(command) => Some(command?),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => bail!("the simulation stopped"),
        };
        pulse.beat(if thread.may_build(command.as_ref()) { BUILD_ALLOWANCE } else { FRAME_ALLOWANCE });
        match thread.turn(command) {
            Ok(true) => thread.report(),
            Ok(false) => break,
            // Someone is watching the command that started a tethered node, so it fails at once.
            Err(error) if options.tethered => return Err(error),
            Err(error) => thread.fail(format!("{error:#}")),
        }
    }
    log::info!("a window was closed");
    Ok(())
}

impl DisplayThread<'_> {
    /// Whether the next turn may have models or textures to build.
    fn may_build(&self, command: Option<&DisplayCommand>) -> bool {
        match (command, &self.display) {
            (Some(DisplayCommand::Open(..)), _) | (_, Display::Failed { .. }) => true,
            (_, Display::Open(open)) if !open.warm => true,
            (Some(DisplayCommand::Draw(contents)), Display::Open(open)) => {
                contents.frame.view != open.last.frame.view
            }
            _ => false,
        }
    }

    /// Returns false once a rehearsal's window is closed.
    fn turn(&mut self, command: Option<DisplayCommand>) -> Result<bool> {
        match (command, &mut self.display) {
            (Some(DisplayCommand::Open(bundle, me)), display) => {
                let old = self.exhibit.replace((Arc::clone(&bundle), me));
                match display {
                    Display::Open(open)
                        if old.is_some_and(|old| old.1 == me && old.0.has_same_rack_as(&bundle)) =>
                    {
                        open.frame_period = Duration::from_secs(1) / bundle.wall.frames_per_second;
                        open.presenter.screens.set_bundle(bundle)?
                    }
                    _ => self.open()?,
                }
            }
            (Some(DisplayCommand::Draw(contents)), _) => self.draw(contents)?,
            (Some(DisplayCommand::Swap), Display::Open(open)) => {
                open.presenter.swap();
                open.alone_from = Instant::now() + open.frame_period + FRAME_PATIENCE;
                self.waker.wake(ShellEvent::Swapped(open.last.epoch, open.last.frame.number));
            }
            (None, Display::Open(open)) if self.options.display != DisplayMode::Offscreen => {
                open.keep_moving()?
            }
            _ => {}
        }
        match &mut self.display {
            Display::Open(open) => return open.presenter.screens.poll_events(),
            Display::Failed { retry_at, .. } if Instant::now() >= *retry_at => self.open()?,
            _ => {}
        }
        Ok(true)
    }

    fn open(&mut self) -> Result<()> {
        let Some((bundle, me)) = &self.exhibit else { return Ok(()) };
        self.display = Display::Unused;
        if let Some(screens) =
            self.options.display.open(Arc::clone(bundle), *me, &self.options.display_options())?
        {
            let suited = if screens.state().software { Quality::Low } else { Quality::High };
            let view = View { quality: bundle.wall.quality.unwrap_or(suited), ..View::default() };
            let frame = Frame { view, ..Frame::default() };
            self.display = Display::Open(OpenDisplay {
                presenter: Presenter::new(screens),
                last: FrameContents::empty(Epoch(0), frame, &World::opening(bundle)).into(),
                alone_from: Instant::now() + FRAME_PATIENCE,
                frame_period: Duration::from_secs(1) / bundle.wall.frames_per_second,
                warm: self.options.display == DisplayMode::Offscreen,
            });
        }
        Ok(())
    }

    /// A frame is answered even if it cannot be drawn, so that the other nodes do not wait for it.
    fn draw(&mut self, contents: Box<FrameContents>) -> Result<()> {
        let (epoch, blank) = (contents.epoch, Drawn::blank(contents.frame.number));
        let Display::Open(open) = &mut self.display else {
            self.waker.wake(ShellEvent::Drawn(epoch, blank));
            return Ok(());
        };
        let drawn = open.presenter.draw(&contents, Instant::now);
        (open.last, open.alone_from, open.warm) = (contents, Instant::now() + SWAP_PATIENCE, true);
        match drawn {
            Ok(drawn) => self.waker.wake(ShellEvent::Drawn(epoch, drawn)),
            Err(error) => {
                self.waker.wake(ShellEvent::Drawn(epoch, blank));
                return Err(error);
            }
        }
        Ok(())
    }

    fn fail(&mut self, cause: String) {
        if self.reported.as_ref().and_then(|state| state.fault.as_ref()) != Some(&cause) {
            log::error!("cannot draw: {cause}");
        }
        self.display = Display::Failed { cause, retry_at: Instant::now() + RETRY };
        self.report();
    }

    /// Tells the state machine of any change to the screens or the keyboard.
    fn report(&mut self) {
        let state = match &mut self.display {
            Display::Unused => ScreensState { warm: true, ..ScreensState::default() },
            Display::Failed { cause, .. } => {
                ScreensState { warm: true, fault: Some(cause.clone()), ..ScreensState::default() }
            }
            Display::Open(open) => {
                for controls in open.presenter.screens.keyboard_changes() {
                    let (port, name) = (KEYBOARD.to_owned(), "Keyboard".to_owned());
                    let pad = PadReport { port, name, controls: Some(controls) };
                    self.waker.wake(ShellEvent::Update(NodeUpdate::Pad(pad)));
                }
                for fingers in open.presenter.screens.finger_changes() {
                    self.waker.wake(ShellEvent::Update(NodeUpdate::Fingers(fingers)));
                }
                ScreensState { warm: open.warm, ..open.presenter.screens.state() }
            }
        };
        if self.exhibit.is_some() && self.reported.as_ref() != Some(&state) {
            self.reported = Some(state.clone());
            self.waker.wake(ShellEvent::Update(NodeUpdate::Screens(state)));
        }
    }
}

impl OpenDisplay {
    /// Draws the last frame again with the water moved on, if the wall has stopped ordering frames.
    fn keep_moving(&mut self) -> Result<()> {
        if let Some(waited) = Instant::now().checked_duration_since(self.alone_from)
            && !self.last.frame.view.asleep
        {
            (self.last.waited_s, self.last.frame.capture, self.warm) = (waited.as_secs_f64(), None, true);
            self.presenter.show_alone(&self.last)?;
        }
        Ok(())
    }
}
