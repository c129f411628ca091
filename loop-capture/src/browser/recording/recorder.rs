//! Runs a script on a page, or just watches it.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use async_trait::async_trait;
use loop_eval::{Needs, Observation};
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

use super::linger::{await_last_answers, linger};
use super::tracked_sink::TrackedSink;
use super::{app, game};
use crate::browser::options::PageOptions;
use crate::browser::page::{BrowserPage, Page, Watch};
use crate::browser::pictures::{CanvasText, Cue, OVERDUE_SECONDS, PictureMatcher};
use crate::browser::playwright::Browser;
use crate::browser::probe::READ_ALL;
use crate::browser::watching::{Loaded, Patience, Seen};
use crate::film::Film;
use crate::lock::lock;
use crate::script::{Script, ScriptStep};
use crate::{Error, Recorder, Recording, Sink, playback};

const CUE: &str = include_str!("../scripts/cue.js");
const BROWSE_BACK: &str = include_str!("../scripts/browse_back.js");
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

#[async_trait]
impl Recorder for BrowserRecorder {
    async fn record(
        &self,
        needs: &Needs,
        dir: &Path,
        sink: &mut dyn Sink,
        cancel: &CancellationToken,
    ) -> Result<Recording, Error> {
        let script = playback::resolve(self.script.as_ref())?;
        let mut film = Film::new(dir)?.stamped();
        if self.spares_passes {
            film.defer();
        } else if let Some(size) = self.page.size() {
            // ffmpeg then loads while the browser does.
            film.expect(size);
        }
        let watch = Watch { needs: needs.clone(), film: true };
        let (page, mut seen) = self.browser.page(&self.page, &watch, cancel).await?;
        page.performer.add_secrets(script.secrets);
        page.context.watcher().loaded = Some(Loaded::default());

        let sink = Mutex::new(TrackedSink::new(sink, page.context.size.0 as f32));
        let mut matcher =
            PictureMatcher::new(page.context.watcher().looks(), needs, page.context.is_virtual());
        let act = async {
            let played =
                cancel.run_until_cancelled(self.play(&page, &script.steps, needs, &sink)).await;
            let mut watcher = page.context.watcher();
            let ended = (watcher.finish(), watcher.stragglers());
            played.unwrap_or_else(|| Err(Error::interrupted())).map(|has_run| (ended, has_run))
        };
        let mut canvas_text = needs.ocr.then(CanvasText::default);
        let mut tell = async |matcher: &mut PictureMatcher, all: Vec<Seen>, is_idle: bool| {
            let mut due = Vec::new();
            for seen in all {
                match seen {
                    Seen::Observation(observation) => {
                        let is_frame = matches!(observation, Observation::Frame(_));
                        let legible = is_frame.then(|| matcher.legible.pop_front()).flatten();
                        match &mut canvas_text {
                            Some(it) => due.extend(it.push(observation, legible.flatten()).await),
                            None => due.push(observation),
                        }
                    }
                    Seen::Picture { t, jpeg } => film.push(t, &jpeg),
                }
            }
            if let Some(canvas_text) = canvas_text.as_mut().filter(|_| is_idle) {
                due.extend(canvas_text.flush().await);
            }
            let mut sink = lock(&sink);
            due.into_iter().for_each(|observation| sink.tell(observation));
            if !canvas_text.as_ref().is_some_and(CanvasText::is_holding) {
                sink.told_until = matcher.passed;
            }
        };
        let pass_on = async {
            while let Some(next) = seen.recv().await {
                if let Seen::Observation(observation) = &next {
                    lock(&sink).taken_until = observation.time();
                }
                let due = matcher.take(next);
                matcher.cue.take().into_iter().for_each(|it| cue(&page, it));
                cancel.run_until_cancelled(tell(&mut matcher, due, seen.is_empty())).await;
                // Judging a backlog of pictures must not hold up the steps.
                tokio::task::yield_now().await;
            }
            let due = matcher.end();
            cancel.run_until_cancelled(tell(&mut matcher, due, true)).await;
        };
        let ((duration, stragglers), has_run) = match tokio::join!(act, pass_on).0 {
            Ok(ended) => ended,
            Err(error) => {
                page.close().await;
                return Err(error);
            }
        };
        if needs.pixels || !(self.spares_passes && lock(&sink).inner.is_passing()) {
            cancel.run_until_cancelled(await_last_picture(&page, &mut matcher, stragglers)).await;
        }
        let due = matcher.flush();
        cancel.run_until_cancelled(tell(&mut matcher, due, true)).await;
        film.doubt(matcher.unpictured());
        let (duration, width) = (matcher.duration(duration), lock(&sink).width);
        let is_spared = self.spares_passes && lock(&sink).inner.is_passing();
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
                lock(&sink).inner.loaded(&url, digest.as_deref());
            }
            page.close().await;
        };
        let finishing = async { tokio::join!(developing, closing).0 };
        let (video, stills, mut notes) =
            cancel.run_until_cancelled(finishing).await.ok_or_else(Error::interrupted)?;
        notes.extend(matcher.note().into_iter().chain(canvas_text.and_then(|it| it.note())));
        notes.append(&mut page.context.watcher().notes);
        let secrets = page.take_secrets();
        page.take_mocks().into_iter().for_each(|it| lock(&sink).inner.mocked(it));
        Ok(Recording { duration, video, stills, notes, secrets })
    }
}

fn cue(page: &BrowserPage, cue: Cue) {
    page.context.watcher().front_devtools().inspect(|devtools| devtools.tell(CUE, &json!(cue)));
}

async fn await_last_picture(
    page: &BrowserPage,
    matcher: &mut PictureMatcher,
    mut stragglers: UnboundedReceiver<Seen>,
) {
    let (deadline, broken) = (Instant::now() + LAST_PICTURE, page.context.watcher().broken.clone());
    while matcher.awaits_picture() && Instant::now() < deadline && !broken.is_cancelled() {
        match timeout(Duration::from_secs_f64(OVERDUE_SECONDS), stragglers.recv()).await {
            Ok(Some(picture @ Seen::Picture { .. })) => drop(matcher.take(picture)),
            Ok(Some(Seen::Observation(_))) => {}
            Ok(None) => return,
            Err(_) => cue(page, Cue::Missing),
        }
    }
}

impl BrowserRecorder {
    /// Tells whether every step ran.
    async fn play(
        &self,
        page: &BrowserPage,
        steps: &[ScriptStep],
        needs: &Needs,
        sink: &Mutex<TrackedSink<'_>>,
    ) -> Result<bool, Error> {
        page.prime(steps).await?;
        page.open(&self.url).await?;
        let mut has_run = true;
        if let Some(options) = self.page.game {
            page.prepare_successor();
            let duration = Duration::try_from_secs_f64(self.duration).unwrap_or_default();
            has_run = game::play(page, options, steps, duration, sink).await;
        } else if steps.is_empty() && self.duration > 0.0 {
            page.prepare_successor();
            let broken = page.context.watcher().broken.clone();
            broken.run_until_cancelled(app::browse(page, self.duration)).await;
            // What is in view at the end must not be Loop's doing.
            if needs.geometry {
                page.settle(Patience::Full).await;
                broken.run_until_cancelled(page.evaluate(BROWSE_BACK, &Value::Null)).await;
                page.settle(Patience::Full).await;
            }
            linger(&page.context, sink, true).await;
        } else if app::play(page, steps, sink).await {
            page.prepare_successor();
            page.settle(Patience::Full).await;
            linger(&page.context, sink, true).await;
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
