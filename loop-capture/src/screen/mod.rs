//! Records the screen or one window.
//!
//! ffmpeg's grab device for the platform takes the pictures. On X11, Loop also finds windows and
//! sends them keys and clicks itself.

mod camera;
mod display;
mod grabber;
mod input;
mod keys;
mod player;
mod stream;
mod subject;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use async_trait::async_trait;
use loop_eval::Needs;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use self::camera::Camera;
use self::display::{Display, Window};
use self::input::InputSender;
use self::player::ScreenPlayer;
use self::stream::{Feed, Stream};
use self::subject::Subject;
use crate::ffmpeg::Ffmpeg;
use crate::film::Film;
use crate::pixels::Observer;
use crate::playback::{self, Played};
use crate::script::{Script, ScriptStep};
use crate::{Error, Recorder, Recording, Sink, tools};

/// How long a recording goes on after its last step. Nothing tells when a window has settled.
const AFTERMATH: Duration = Duration::from_secs(1);
/// How long a program has to show itself where Loop cannot list windows.
const BLIND_START: Duration = Duration::from_secs(3);

/// What to record of the desktop.
#[derive(Debug, Clone, Default)]
pub struct ScreenOptions {
    /// A part of a window's title, or nothing for the whole screen.
    pub title: Option<String>,
    /// The steps to take.
    pub script: Option<Script>,
    /// For how many seconds to watch when there are no steps.
    pub duration: f64,
    /// Whether the recording lasts its whole duration even if the script ends earlier.
    pub outlasts_script: bool,
    /// Whether the program to be recorded is about to be started.
    pub is_launched: bool,
}

/// Records the screen or a window.
#[derive(Debug, Clone)]
pub struct ScreenRecorder {
    options: ScreenOptions,
    /// Nothing on macOS and Windows.
    display: Option<Arc<Display>>,
    /// The windows that were there before the program was started, and so are not its own.
    earlier: Vec<u32>,
    made: Instant,
}

impl ScreenRecorder {
    /// Checks that there is a display, and that the script can be played on it.
    pub fn new(options: ScreenOptions) -> Result<Self, Error> {
        let steps = playback::resolve(options.script.as_ref())?;
        steps.steps.iter().try_for_each(input::check)?;
        tools::ffmpeg()?;
        let display = Display::for_recording(options.title.is_some())?.map(Arc::new);
        let earlier = match &display {
            Some(display) if options.is_launched => display.windows(),
            _ => Vec::new(),
        };
        let earlier = earlier.iter().map(|window| window.id).collect();
        Ok(Self { options, display, earlier, made: Instant::now() })
    }

    fn candidates(&self, display: &Display) -> Vec<Window> {
        let mut windows = display.windows();
        windows.retain(|window| !self.earlier.contains(&window.id));
        windows
    }

    fn subject(&self) -> Result<Subject, Error> {
        let Some(display) = &self.display else {
            return Ok(Subject::Native { title: self.options.title.clone() });
        };
        let window = match &self.options.title {
            Some(title) => display::choose(&self.candidates(display), title)?,
            None => display.root(),
        };
        Ok(Subject::X11 { display: Arc::clone(display), window })
    }

    /// Takes the steps, or just lets the time pass.
    async fn play(
        &self,
        steps: &[ScriptStep],
        mut input: InputSender,
        feed: &Feed,
        settled: &AtomicUsize,
    ) {
        let began = Instant::now();
        let player = ScreenPlayer { input: &mut input, feed, settled };
        if playback::play(player, steps).await != Ok(Played::ToTheEnd) {
            return;
        }
        if !steps.is_empty() {
            sleep(AFTERMATH).await;
        }
        let ScreenOptions { duration, outlasts_script, .. } = self.options;
        let duration = Duration::try_from_secs_f64(duration).unwrap_or_default();
        if let Some(rest) = playback::time_left(steps, outlasts_script, duration, began.elapsed()) {
            sleep(rest).await;
        }
    }

    async fn run(
        &self,
        needs: &Needs,
        dir: &Path,
        sink: &mut dyn Sink,
    ) -> Result<Recording, Error> {
        let script = playback::resolve(self.options.script.as_ref())?;
        let subject = self.subject()?;
        let input = InputSender::new(subject.clone());
        let mut stream = Stream::new(Observer::new(needs).await?, Film::new(dir)?, sink);
        let camera = Camera::start(subject, self.options.is_launched).await?;
        let (feed, incoming) = Feed::new(camera.began());
        let settled = Arc::new(AtomicUsize::new(0));

        // Pictures and steps keep their times in tasks of their own, however slow judging is.
        let mut tasks = tokio::task::JoinSet::new();
        let (recorder, flag) = (self.clone(), Arc::clone(&settled));
        tasks.spawn(async move {
            tokio::select! {
                () = camera.run(&feed) => {}
                () = recorder.play(&script.steps, input, &feed, &flag) => {}
            }
        });
        stream.follow(incoming, &settled).await?;
        Ok(Recording { secrets: script.secrets, ..stream.finish().await })
    }
}

#[async_trait]
impl Recorder for ScreenRecorder {
    fn absence(&self) -> Option<String> {
        let Some(display) = &self.display else {
            return (self.made.elapsed() < BLIND_START).then(|| "it is starting".to_owned());
        };
        let windows = self.candidates(display);
        match &self.options.title {
            Some(title) if windows.iter().any(|window| window.matches(title)) => None,
            Some(title) => Some(format!(
                "it opened no window whose title contains {title:?}; {}",
                display::list(display.windows().iter().collect())
            )),
            None => windows.is_empty().then(|| "it opened no window".to_owned()),
        }
    }

    async fn record(
        &self,
        needs: &Needs,
        dir: &Path,
        sink: &mut dyn Sink,
        cancel: &CancellationToken,
    ) -> Result<Recording, Error> {
        let recorded = cancel.run_until_cancelled(self.run(needs, dir, sink)).await;
        recorded.ok_or_else(Error::interrupted)?
    }
}

/// Describes the display, for `doctor`, if ffmpeg can record it.
pub(crate) async fn check_display() -> Result<String, Error> {
    let display = Display::for_recording(false)?;
    if !Ffmpeg::lists("-devices", grabber::DEVICE).await? {
        return Err(Error::environment(
            "tool_broken",
            format!("this ffmpeg cannot record a screen: it has no {} device", grabber::DEVICE),
            "Install your system's ffmpeg, or set LOOP_FFMPEG to one that has it.",
        ));
    }
    Ok(display.map_or("the system's own".to_owned(), |it| it.describe()))
}
