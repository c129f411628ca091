//! Surveys a page for an audit: measures it screen by screen at several widths, and tries its
//! controls. An [`Examiner`] says what to picture and what to try, and does all the judging.

mod album;
mod cascade;
mod gate;
mod looking;
mod origin;
mod outing;
mod tab;
mod trying;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use async_trait::async_trait;
use loop_eval::Needs;
use loop_eval::audit::{Examiner, Viewport, Visit};
use tokio_util::sync::CancellationToken;

pub use self::album::Album;
pub(super) use self::gate::Gate;
use self::gate::Hold;
pub(super) use self::origin::Sheets;
pub use self::outing::Outing;
use self::tab::Tab;
use super::driver::lock;
use super::{Browser, Page, PageOptions};
use crate::script::{Script, ScriptStep};
use crate::{Error, Recorder, Recording, Sink};

/// Records a survey. Its sink observes the tab that is measured, and its video shows that tab's
/// screens at the first viewport.
pub struct Survey<'a> {
    /// The browser to use.
    pub browser: Browser,
    /// The address to open.
    pub url: String,
    /// Steps whose states are surveyed too. They are taken once, at the first viewport.
    pub script: Option<Script>,
    /// What kind of page to open.
    pub page: PageOptions,
    /// The sizes at which the page is loaded afresh and its controls are tried. Without any, the
    /// size in `page`.
    pub viewports: Vec<Viewport>,
    /// CSS selectors. Each element is told with the indexes of those that it is inside.
    pub selectors: Vec<Option<String>>,
    /// Who is shown what is seen.
    pub examiner: &'a Mutex<dyn Examiner>,
    /// A folder for the stills, which must outlive the recording.
    pub scratch: &'a Path,
}

/// A survey under way.
struct Tour<'a> {
    survey: &'a Survey<'a>,
    viewports: Vec<Viewport>,
    album: &'a Mutex<Album>,
    cancel: &'a CancellationToken,
}

impl Survey<'_> {
    /// The PNG file of the still with this time.
    pub fn still(&self, t: f64) -> PathBuf {
        Album::path(self.scratch, t)
    }
}

#[async_trait]
impl Recorder for Survey<'_> {
    async fn record(
        &self,
        needs: &Needs,
        dir: &Path,
        sink: &mut dyn Sink,
        cancel: &CancellationToken,
    ) -> Result<Recording, Error> {
        let script = self.script.as_ref().map(Script::resolve).transpose()?.unwrap_or_default();
        let first = self.viewports.first().copied();
        let mut tab = Tab::open(self, Visit::Looking, first, needs, Some(sink), cancel).await?;
        lock(&tab.page.secrets).extend(script.secrets.into_iter().filter(|it| !it.is_empty()));
        let viewports = if first.is_some() { self.viewports.clone() } else { vec![tab.viewport] };
        let album = Mutex::new(Album::new(self.scratch, dir, tab.now())?);
        let tour = Tour { survey: self, viewports, album: &album, cancel };

        let toured = cancel.run_until_cancelled(Box::pin(tour.run(&mut tab, &script.steps))).await;
        tab.drain();
        let duration = tab.now();
        let secrets = tab.page.take_secrets();
        for mock in tab.page.take_mocks() {
            tab.sink.iter_mut().for_each(|sink| sink.mocked(mock.clone()));
        }
        let saving =
            self.page.conditions.save_state.as_ref().filter(|_| matches!(toured, Some(Ok(()))));
        if let Some(path) = saving {
            tab.page.context.save_state(path).await?;
        }
        tab.page.close().await;
        toured.unwrap_or_else(|| Err(Error::interrupted()))?;

        let album = album.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        let finishing = cancel.run_until_cancelled(album.finish(duration));
        let (video, stills, mut notes) = finishing.await.ok_or_else(Error::interrupted)?;
        notes.append(&mut tab.page.context.watcher().notes);
        Ok(Recording { duration, video, stills, notes, secrets })
    }
}

impl Tour<'_> {
    /// Fails only if the page cannot be opened at all. One that breaks down later is an answer.
    async fn run(&self, tab: &mut Tab<'_, '_>, steps: &[ScriptStep]) -> Result<(), Error> {
        tab.load().await?;
        match self.go_round(tab, steps).await {
            Err(error) if error.kind == crate::ErrorKind::Environment => {
                lock(self.survey.examiner).give_up(&error.message);
                if let Ok(png) = tab.capture("png").await {
                    lock(self.album).keep(tab.now(), &png)?;
                }
                Ok(())
            }
            other => other,
        }
    }

    async fn go_round(&self, tab: &mut Tab<'_, '_>, steps: &[ScriptStep]) -> Result<(), Error> {
        tab.check_selectors().await?;
        // The script waits for the trials, as it may change what the server has for them.
        tokio::try_join!(self.look_at_every_size(tab), self.try_controls())?;
        if !steps.is_empty() && self.follow(tab, steps).await? {
            self.try_what_appeared(tab, steps.len()).await?;
        }
        Ok(())
    }
}
