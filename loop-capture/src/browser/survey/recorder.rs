//! Records a whole survey: every size, the controls, and then the script's states.

use std::path::Path;
use std::sync::Mutex;

use async_trait::async_trait;
use loop_eval::Needs;
use loop_eval::audit::Visit;
use tokio_util::sync::CancellationToken;

use super::request::Survey;
use super::run::SurveyRun;
use super::screenshots::Screenshots;
use super::tab::SurveyTab;
use crate::browser::page::Page;
use crate::lock::lock;
use crate::script::ScriptStep;
use crate::{Error, Recorder, Recording, Sink, playback};

#[async_trait]
impl Recorder for Survey<'_> {
    async fn record(
        &self,
        needs: &Needs,
        dir: &Path,
        sink: &mut dyn Sink,
        cancel: &CancellationToken,
    ) -> Result<Recording, Error> {
        let script = playback::resolve(self.script.as_ref())?;
        let first = self.viewports.first().copied();
        let mut tab =
            SurveyTab::open(self, Visit::Looking, first, needs, Some(sink), cancel).await?;
        tab.page.performer.add_secrets(script.secrets);
        let viewports = if first.is_some() { self.viewports.clone() } else { vec![tab.viewport] };
        let screenshots = Mutex::new(Screenshots::new(self.scratch, dir, tab.now())?);
        let run = SurveyRun { survey: self, viewports, screenshots: &screenshots, cancel };

        let surveyed =
            cancel.run_until_cancelled(Box::pin(run.complete(&mut tab, &script.steps))).await;
        tab.drain();
        let duration = tab.now();
        let secrets = tab.page.take_secrets();
        for mock in tab.page.take_mocks() {
            tab.sink.iter_mut().for_each(|sink| sink.mocked(mock.clone()));
        }
        let saving =
            self.page.conditions.save_state.as_ref().filter(|_| matches!(surveyed, Some(Ok(()))));
        if let Some(path) = saving {
            tab.page.context.save_state(path).await?;
        }
        tab.page.close().await;
        surveyed.unwrap_or_else(|| Err(Error::interrupted()))?;

        let screenshots =
            screenshots.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        let finishing = cancel.run_until_cancelled(screenshots.finish(duration));
        let (video, stills, mut notes) = finishing.await.ok_or_else(Error::interrupted)?;
        notes.append(&mut tab.page.context.watcher().notes);
        Ok(Recording { duration, video, stills, notes, secrets })
    }
}

impl SurveyRun<'_> {
    /// Fails only if the page cannot be opened at all. One that breaks down later is an answer.
    async fn complete(
        &self,
        tab: &mut SurveyTab<'_, '_>,
        steps: &[ScriptStep],
    ) -> Result<(), Error> {
        tab.load().await?;
        match self.survey_all(tab, steps).await {
            Err(error) if error.kind == crate::ErrorKind::Environment => {
                lock(self.survey.examiner).give_up(&error.message);
                if let Ok(png) = tab.capture("png").await {
                    lock(self.screenshots).keep(tab.now(), &png)?;
                }
                Ok(())
            }
            other => other,
        }
    }

    async fn survey_all(
        &self,
        tab: &mut SurveyTab<'_, '_>,
        steps: &[ScriptStep],
    ) -> Result<(), Error> {
        tab.check_selectors().await?;
        // The script waits for the trials, as it may change what the server has for them.
        tokio::try_join!(self.look_at_every_size(tab), self.try_controls())?;
        if !steps.is_empty() && self.follow(tab, steps).await? {
            self.try_what_appeared(tab, steps.len()).await?;
        }
        Ok(())
    }
}
