//! Runs a script on a page, or just watches it.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use async_trait::async_trait;
use loop_eval::{Needs, Observation, Pending, Step, StepPhase};
use serde_json::Value;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use super::driver::lock;
use super::lens::{Cue, Lens, OVERDUE_SECONDS};
use super::linger::{await_last_answers, linger};
use super::loaded::Loaded;
use super::page::Context;
use super::settle::POLL;
use super::transcriber::Transcriber;
use super::{Browser, BrowserPage, Page, PageOptions, Patience, Seen, Watch, game};
use crate::film::Film;
use crate::script::{Action, Place, Script, ScriptStep};
use crate::{Error, Recorder, Recording, Sink};

const BROWSE: &str = include_str!("scripts/browse.js");
const BROWSE_BACK: &str = include_str!("scripts/browse_back.js");
pub(super) const READ_ALL: &str = include_str!("scripts/read_all.js");
/// A page with no script is scrolled to its end in so many moves.
const SCROLLS: u32 = 8;
/// Words in the selector or the phrase of a step that is meant to come while the one before is still at work.
const INTERRUPTING: [&str; 3] = ["cancel", "abort", "stop"];
const UNSAVED: &str = "The state was not saved, since the script did not run to its end.";
/// How long the picture of the last frame is waited for.
const LAST_PICTURE: Duration = Duration::from_secs(3);

/// Records a page, in a fresh context each time.
#[derive(Debug, Clone)]
pub struct BrowserRecorder {
    /// The browser to use.
    pub browser: Browser,
    /// The address to open.
    pub url: String,
    /// The steps to take. The recording ends once the last has settled.
    pub script: Option<Script>,
    /// For how many seconds to watch and scroll when there are no steps. With 0, the page is left
    /// alone, and the recording ends once it has settled.
    pub duration: f64,
    /// What kind of page to open.
    pub page: PageOptions,
    /// Whether a pass gets no video, which saves a fifth of the work. Its stills remain.
    pub spares_passes: bool,
}

/// The sink, and what it was last told.
pub(super) struct Audience<'a> {
    sink: &'a mut dyn Sink,
    last_step: usize,
    last_time: f64,
    /// The viewport's width in CSS pixels. A phone lays out a desktop page wider than its screen.
    width: f32,
    /// The real time up to which it has been told everything.
    pub(super) told_until: f64,
    /// The same, counting what is held back for its pictures.
    pub(super) taken_until: f64,
}

#[async_trait]
impl Recorder for BrowserRecorder {
    async fn record(
        &self,
        needs: &Needs,
        dir: &Path,
        sink: &mut dyn Sink,
        cancel: &CancellationToken,
    ) -> Result<Recording, Error> {
        let script = self.script.as_ref().map(Script::resolve).transpose()?.unwrap_or_default();
        let mut film = Film::new(dir)?.stamped();
        if self.spares_passes {
            film.defer();
        } else if let Some(size) = self.page.size() {
            // ffmpeg then loads while the browser does.
            film.expect(size);
        }
        let watch = Watch { needs: needs.clone(), film: true };
        let (page, mut seen) = self.browser.page(&self.page, &watch, cancel).await?;
        lock(&page.secrets).extend(script.secrets.into_iter().filter(|secret| !secret.is_empty()));
        page.context.watcher().loaded = Some(Loaded::default());

        let audience = Mutex::new(Audience {
            sink,
            last_step: 0,
            last_time: 0.0,
            width: page.context.size.0 as f32,
            told_until: 0.0,
            taken_until: 0.0,
        });
        let mut lens = Lens::new(page.context.watcher().looks(), needs, page.context.is_virtual());
        let act = async {
            let played =
                cancel.run_until_cancelled(self.play(&page, &script.steps, needs, &audience)).await;
            let mut watcher = page.context.watcher();
            let ended = (watcher.finish(), watcher.stragglers());
            played.unwrap_or_else(|| Err(Error::interrupted())).map(|has_run| (ended, has_run))
        };
        let mut transcriber = needs.ocr.then(Transcriber::default);
        let mut tell = async |lens: &mut Lens, all: Vec<Seen>, is_idle: bool| {
            let mut due = Vec::new();
            for seen in all {
                match seen {
                    Seen::Observation(observation) => {
                        let is_frame = matches!(observation, Observation::Frame(_));
                        let legible = is_frame.then(|| lens.legible.pop_front()).flatten();
                        match &mut transcriber {
                            Some(it) => due.extend(it.push(observation, legible.flatten()).await),
                            None => due.push(observation),
                        }
                    }
                    Seen::Picture { t, jpeg } => film.push(t, &jpeg),
                }
            }
            if let Some(transcriber) = transcriber.as_mut().filter(|_| is_idle) {
                due.extend(transcriber.flush().await);
            }
            let mut audience = lock(&audience);
            due.into_iter().for_each(|observation| audience.tell(observation));
            if !transcriber.as_ref().is_some_and(Transcriber::is_holding) {
                audience.told_until = lens.passed;
            }
        };
        let pass_on = async {
            while let Some(next) = seen.recv().await {
                if let Seen::Observation(observation) = &next {
                    lock(&audience).taken_until = observation.time();
                }
                let due = lens.take(next);
                lens.cue.take().into_iter().for_each(|it| cue(&page, it));
                cancel.run_until_cancelled(tell(&mut lens, due, seen.is_empty())).await;
                // Judging a backlog of pictures must not hold up the steps.
                tokio::task::yield_now().await;
            }
            let due = lens.end();
            cancel.run_until_cancelled(tell(&mut lens, due, true)).await;
        };
        let ((duration, stragglers), has_run) = match tokio::join!(act, pass_on).0 {
            Ok(ended) => ended,
            Err(error) => {
                page.close().await;
                return Err(error);
            }
        };
        if needs.pixels || !(self.spares_passes && lock(&audience).sink.is_passing()) {
            cancel.run_until_cancelled(await_last_picture(&page, &mut lens, stragglers)).await;
        }
        let due = lens.flush();
        cancel.run_until_cancelled(tell(&mut lens, due, true)).await;
        film.doubt(lens.unpictured());
        let (duration, width) = (lens.duration(duration), lock(&audience).width);
        let is_spared = self.spares_passes && lock(&audience).sink.is_passing();
        let developing = async {
            if is_spared { film.abandon(width) } else { film.finish(duration, width).await }
        };
        let loaded = page.context.watcher().loaded.take().unwrap_or_default();
        match &self.page.conditions.save_state {
            Some(path) if has_run => page.context.save_state(path).await?,
            Some(_) => page.context.watcher().notes.push(UNSAVED.to_owned()),
            None => {}
        }
        let closing = async {
            for (url, digest) in loaded.finish().await {
                lock(&audience).sink.loaded(&url, digest.as_deref());
            }
            page.close().await;
        };
        let finishing = async { tokio::join!(developing, closing).0 };
        let (video, stills, mut notes) =
            cancel.run_until_cancelled(finishing).await.ok_or_else(Error::interrupted)?;
        notes.extend(lens.note().into_iter().chain(transcriber.and_then(|it| it.note())));
        notes.append(&mut page.context.watcher().notes);
        let secrets = page.take_secrets();
        page.take_mocks().into_iter().for_each(|it| lock(&audience).sink.mocked(it));
        Ok(Recording { duration, video, stills, notes, secrets })
    }
}

fn cue(page: &BrowserPage, cue: Cue) {
    page.context.watcher().front_camera().inspect(|camera| camera.cue(cue));
}

async fn await_last_picture(
    page: &BrowserPage,
    lens: &mut Lens,
    mut stragglers: UnboundedReceiver<Seen>,
) {
    let (deadline, broken) = (Instant::now() + LAST_PICTURE, page.context.watcher().broken.clone());
    while lens.awaits_picture() && Instant::now() < deadline && !broken.is_cancelled() {
        match timeout(Duration::from_secs_f64(OVERDUE_SECONDS), stragglers.recv()).await {
            Ok(Some(picture @ Seen::Picture { .. })) => drop(lens.take(picture)),
            Ok(Some(Seen::Observation(_))) => {}
            Ok(None) => return,
            Err(_) => cue(page, Cue::Missing),
        }
    }
}

impl Audience<'_> {
    fn tell(&mut self, observation: Observation) {
        match &observation {
            Observation::Step(event) => self.last_step = event.step.number,
            Observation::Frame(frame) => {
                self.width = frame.viewport.map_or(self.width, |it| it.width)
            }
            _ => {}
        }
        self.last_time = observation.time();
        self.sink.observe(observation);
    }

    pub(super) fn awaits(&self, pending: &Pending) -> bool {
        self.sink.awaits(pending)
    }

    /// Whether a clause has a deadline that is still open.
    pub(super) fn has_deadline(&self) -> bool {
        self.sink.wanted_until().is_some_and(|until| self.last_time < until)
    }

    pub(super) fn is_satisfied(&self, step: usize) -> bool {
        self.last_step == step && self.sink.expectation_settled(step)
    }
}

impl BrowserRecorder {
    /// Tells whether every step ran.
    async fn play(
        &self,
        page: &BrowserPage,
        steps: &[ScriptStep],
        needs: &Needs,
        audience: &Mutex<Audience<'_>>,
    ) -> Result<bool, Error> {
        page.prime(steps).await?;
        page.open(&self.url).await?;
        let mut has_run = true;
        if let Some(options) = self.page.game {
            page.prepare_successor();
            let duration = Duration::try_from_secs_f64(self.duration).unwrap_or_default();
            has_run = game::play(page, options, steps, duration, audience).await;
        } else if steps.is_empty() && self.duration > 0.0 {
            page.prepare_successor();
            let broken = page.context.watcher().broken.clone();
            broken.run_until_cancelled(browse(page, self.duration)).await;
            // What is in view at the end must not be Loop's doing.
            if needs.geometry {
                page.settle(Patience::Full).await;
                broken.run_until_cancelled(page.evaluate(BROWSE_BACK, &Value::Null)).await;
                page.settle(Patience::Full).await;
            }
            linger(&page.context, audience, true).await;
        } else if run(page, steps, audience).await {
            page.prepare_successor();
            page.settle(Patience::Full).await;
            linger(&page.context, audience, true).await;
        } else {
            has_run = false;
        }
        // The last frame is read whole, and the wait for it lets the last picture come.
        let _ = page.context.unless_broken(page.context.glance(READ_ALL, &Value::Null)).await;
        page.settle(Patience::Frame).await;
        await_last_answers(&page.context).await;
        Ok(has_run && !page.context.watcher().broken.is_cancelled())
    }
}

/// Takes the steps, and tells whether all of them ran.
async fn run(page: &BrowserPage, steps: &[ScriptStep], audience: &Mutex<Audience<'_>>) -> bool {
    let (mut owed, mut last) = (Patience::Load, None);
    for step in steps {
        // What the last step set going is not for a condition that comes after it.
        let is_late = step.action.is_standing()
            && steps[..step.number].iter().any(|it| !it.action.is_standing());
        let acts = step.action.acts() || is_late || step.action == Action::WaitFor { place: None };
        if acts {
            if owed == Patience::Load {
                page.context.warm_up();
            }
            let patience = match (owed, &step.action) {
                // Whatever the page has yet to do is lost with it.
                (Patience::Brief, action) if action.navigates() => Patience::Full,
                (Patience::Brief, action) if awaits_stillness(action) => Patience::Slight,
                _ => owed,
            };
            page.settle(patience).await;
            if owed != Patience::Frame && !interrupts(&step.action, last) {
                linger(&page.context, audience, false).await;
            }
            last = Some(&step.action);
        }
        if let Action::Expect { .. } = step.action {
            expect(page, step, audience).await;
        } else if page.perform(step).await.is_err() {
            return false;
        }
        owed = match step.action {
            _ if step.action.navigates() => Patience::Load,
            _ if acts => Patience::Brief,
            // The script has said how long to wait after an action, but a page may still be loading.
            Action::Wait { .. } if owed != Patience::Load => Patience::Frame,
            _ => owed,
        };
    }
    true
}

/// Whether a step has its point only while the last one is at work: a second click, or a cancel.
fn interrupts(action: &Action, last: Option<&Action>) -> bool {
    let selector = action.place().and_then(Place::words).unwrap_or_default().to_lowercase();
    let mut words = selector.split(|c: char| !c.is_alphabetic());
    last.is_some_and(|last| last == action || words.any(|it| INTERRUPTING.contains(&it)))
}

/// Whether Playwright watches the element for two frames before it acts.
fn awaits_stillness(action: &Action) -> bool {
    match action {
        Action::Click { place } | Action::DoubleClick { place } | Action::Hover { place } => {
            matches!(place, Place::Selector(_))
        }
        _ => false,
    }
}

pub(super) async fn expect(page: &BrowserPage, step: &ScriptStep, audience: &Mutex<Audience<'_>>) {
    expect_until(&page.context, step, || lock(audience).is_satisfied(step.number)).await;
}

/// Lets an `expect` step last until it has its answer, or its time is up.
pub(super) async fn expect_until(
    page: &Context,
    step: &ScriptStep,
    mut is_satisfied: impl FnMut() -> bool,
) {
    let action = step.action.name().to_owned();
    let described = Step { number: step.number, action, ..Step::default() };
    let broken = page.watcher().broken.clone();
    page.watcher().arm(described.clone(), &[]);
    let (began, deadline) = (page.watcher().clock.now(), Instant::now() + step.timeout);
    while !broken.is_cancelled() && !is_satisfied() {
        if Instant::now() >= deadline && !page.extends(step, began) {
            let mut watcher = page.watcher();
            let pending = watcher.pending(began, false);
            watcher.observe_pending(pending);
            break;
        }
        sleep(POLL).await;
    }
    page.watcher().end_step(described, StepPhase::Finished);
}

/// Watches for a time: the top of the page for the first part of it, and then on down to its end.
async fn browse(page: &BrowserPage, seconds: f64) {
    let (began, whole) = (Instant::now(), Duration::try_from_secs_f64(seconds).unwrap_or_default());
    for scroll in 1..=SCROLLS {
        let share = f64::from(scroll) / f64::from(SCROLLS);
        sleep_until(began + whole.mul_f64(0.25 + 0.55 * share)).await;
        // It fails while the page navigates, and the next move makes up for that.
        let _ = page.evaluate(BROWSE, &share.into()).await;
    }
    sleep_until(began + whole).await;
}
