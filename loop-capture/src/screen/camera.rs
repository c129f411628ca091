//! Keeps pictures coming while a window is moved or resized, and tells when it has gone.

use std::time::{Duration, SystemTime};

use loop_eval::{Fault, Observation};
use tokio::time::{Instant, timeout};

use super::grabber::Grabber;
use super::stream::Feed;
use super::subject::Subject;
use crate::Error;

/// How long a grab may take to give a picture.
const PICTURE_TIMEOUT: Duration = Duration::from_secs(20);
/// How long a program that has just started may take to draw something.
const FIRST_PAINT: Duration = Duration::from_secs(3);
/// How often a window's size is looked at.
const MEASURE_EVERY: Duration = Duration::from_millis(100);
/// How much the values of a picture of one colour may differ, from compression.
const NOISE: u8 = 8;

pub(super) struct Camera {
    subject: Subject,
    grabber: Grabber,
    /// The size that the grab is for, and when that was last checked.
    measured: (Option<(u16, u16)>, Instant),
    first: (SystemTime, Vec<u8>),
}

impl Camera {
    /// Waits for the first picture. For a program that has just started, that is its first paint.
    pub(super) async fn start(subject: Subject, is_new: bool) -> Result<Self, Error> {
        if let Subject::X11 { display, window } = &subject {
            display.uncover(*window);
        }
        let measured = (subject.size(), Instant::now());
        let grabber = Grabber::start(&subject).await?;
        let mut camera =
            Self { subject, grabber, measured, first: (SystemTime::now(), Vec::new()) };
        let deadline = Instant::now() + FIRST_PAINT;
        let mut plain = Vec::new();
        loop {
            let (taken, jpeg) = camera.next().await.map_err(|cause| {
                let hint =
                    "Check that the window stays open, and that ffmpeg may record the screen.";
                Error::environment(
                    "capture_failed",
                    format!("nothing could be recorded: {cause}"),
                    hint,
                )
            })?;
            if !is_new || Instant::now() > deadline || (jpeg != plain && !is_plain(&jpeg)) {
                camera.first = (taken, jpeg);
                return Ok(camera);
            }
            plain = jpeg;
        }
    }

    /// When the first picture was taken.
    pub(super) fn began(&self) -> SystemTime {
        self.first.0
    }

    /// Feeds pictures until there can be no more.
    pub(super) async fn run(mut self, feed: &Feed) {
        let mut next = Ok((self.first.0, std::mem::take(&mut self.first.1)));
        let cause = loop {
            match next {
                Ok((taken, jpeg)) => feed.picture(taken, jpeg).await,
                Err(cause) => break cause,
            }
            next = self.next().await;
        };
        let kind = if self.subject.is_gone() { "window_closed" } else { "capture_failed" };
        feed.observe(|t| Observation::Fault(Fault { t, kind, message: cause, detail: None })).await;
    }

    /// A grab has one size, so another takes over when the window's changes.
    async fn next(&mut self) -> Result<(SystemTime, Vec<u8>), String> {
        loop {
            let grabbed = timeout(PICTURE_TIMEOUT, self.grabber.next()).await;
            let grabbed = grabbed.unwrap_or_else(|_| Err("ffmpeg gave no picture".to_owned()));
            if grabbed.is_ok() && self.measured.1.elapsed() < MEASURE_EVERY {
                return grabbed;
            }
            let size = self.subject.size();
            if std::mem::replace(&mut self.measured, (size, Instant::now())).0 == size
                && !self.subject.is_gone()
            {
                return grabbed;
            }
            if size.is_none() {
                return Err("the window was closed or hidden".to_owned());
            }
            self.grabber = Grabber::start(&self.subject).await.map_err(|error| error.message)?;
        }
    }
}

/// Whether a picture is all one colour, as a window is until its program draws.
fn is_plain(jpeg: &[u8]) -> bool {
    let Ok(image) = image::load_from_memory(jpeg) else { return false };
    let image = image.thumbnail(160, 160).into_rgb8();
    let first = image.get_pixel(0, 0).0;
    image.pixels().all(|pixel| (0..3).all(|n| pixel[n].abs_diff(first[n]) <= NOISE))
}
