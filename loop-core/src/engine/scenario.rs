//! Runs the engine on a [`Scenario`]: starts its server, and picks the recorder for its target.

use std::path::Path;
use std::time::Duration;

use loop_capture::Recorder;
use loop_capture::browser::BrowserRecorder;
use loop_capture::process::Task;
use loop_capture::screen::{ScreenOptions, ScreenRecorder};
use loop_capture::script::Script;
use loop_capture::target::Target;
use loop_capture::video::FileRecorder;

use super::handle::Loop;
use super::judged::JudgedRecording;
use super::observe::{RecordingJob, Retention};
use super::server::{AppServer, ServerLaunch};
use crate::spec::secrets::Secrets;
use crate::spec::{Criteria, Scenario, known_secrets, present_secrets};
use crate::{Error, Result};

const SETUP_LIMIT: Duration = Duration::from_secs(600);

impl Loop {
    /// Records a scenario into an empty folder, and judges it.
    pub(crate) async fn play(
        &self,
        scenario: &Scenario,
        criteria: &Criteria,
        dir: &Path,
    ) -> Result<JudgedRecording> {
        let record = |criteria| async move { self.play_once(scenario, &criteria, dir).await };
        self.repeat(scenario, criteria, dir, record).await
    }

    async fn play_once(
        &self,
        scenario: &Scenario,
        criteria: &Criteria,
        dir: &Path,
    ) -> Result<JudgedRecording> {
        let secrets = known_secrets(scenario)?;
        let criteria = &criteria.about(scenario.subject());
        let direct = self.recorder(scenario)?;
        self.warn_of_misreadings(criteria);
        let recording = async {
            self.stage(format!("recording {}", secrets.mask(&scenario.label())));
            let hosted = self.host(scenario).await?;
            let served =
                hosted.mirror.as_ref().map(|_| self.recorder(&hosted.scenario)).transpose()?;
            let job = RecordingJob {
                recorder: served.as_ref().unwrap_or(&direct).as_ref(),
                criteria,
                steps: scenario.script.as_ref().map_or(0, Script::len),
                dir,
                locator: hosted.locator(),
                secrets: secrets.with_mirror(hosted.mirror.clone()),
                keeping: match scenario.target {
                    _ if scenario.batch_options.spares_passes => Retention::Index,
                    Target::File { .. } => Retention::Timeline { pictures: false },
                    _ => Retention::Timeline { pictures: true },
                },
            };
            let mut outcome = self.observe(job).await?;
            outcome.notes.extend(hosted.note);
            Ok(outcome)
        };
        self.serving(scenario, dir, &secrets, Some(direct.as_ref()), recording).await
    }

    fn recorder(&self, scenario: &Scenario) -> Result<Box<dyn Recorder>> {
        match &scenario.target {
            target
                if target.url().is_none()
                    && (scenario.conditions.need_page() || scenario.save_state.is_some()) =>
            {
                let message = format!(
                    "{target} is not a page, and of the conditions it takes only a set-up command"
                );
                Err(Error::input("invalid_option", message, "Leave out the browser's options."))
            }
            Target::Page { url } => Ok(Box::new(BrowserRecorder {
                browser: self.browser(scenario.headed),
                url: url.clone(),
                script: scenario.script.clone(),
                duration: scenario.duration_s,
                page: scenario.page_options(),
                spares_passes: scenario.batch_options.spares_passes,
            })),
            Target::File { .. } if scenario.script.is_some() || scenario.run.is_some() => {
                Err(Error::input(
                    "invalid_option",
                    "a video or an image takes no script and no command to run",
                    "Leave them out. To render the file first, use `loop video-gen`.",
                ))
            }
            Target::File { path } => Ok(Box::new(FileRecorder { path: path.clone() })),
            Target::Screen => screen_recorder(scenario, None),
            Target::Window { title } => screen_recorder(scenario, Some(title)),
        }
    }

    /// Makes a recording while the scenario's server runs, if it has one. The command may
    /// have to bring up what `awaited` records.
    pub(super) async fn serving(
        &self,
        scenario: &Scenario,
        dir: &Path,
        secrets: &Secrets,
        awaited: Option<&dyn Recorder>,
        recording: impl Future<Output = Result<JudgedRecording>>,
    ) -> Result<JudgedRecording> {
        let server = self.prepare(scenario, secrets, awaited).await?;
        let recording = async {
            self.set_up(scenario).await.map_err(|it| secrets.mask_error(it))?;
            recording.await
        };
        let Some(server) = server else { return recording.await };
        let outcome = recording.await;
        let notes = server.finish(dir, outcome.as_ref().ok().map(|it| &it.secrets)).await;
        let mut outcome = outcome?;
        outcome.notes.extend(notes);
        Ok(outcome)
    }

    /// Makes ready to record a scenario. Gives its server, if it has a command.
    pub(crate) async fn prepare(
        &self,
        scenario: &Scenario,
        secrets: &Secrets,
        awaited: Option<&dyn Recorder>,
    ) -> Result<Option<AppServer>> {
        let (command, workdir, url) =
            (scenario.run.as_deref(), &scenario.workdir, scenario.target.url());
        if url.is_some() {
            self.provide_driver().await?;
        }
        self.start_server(ServerLaunch { command, workdir, url, awaited, secrets }).await
    }

    /// Runs a scenario's set-up command, if it has one.
    pub(crate) async fn set_up(&self, scenario: &Scenario) -> Result<()> {
        let Some(command) = &scenario.conditions.setup else { return Ok(()) };
        self.stage(format!("running `{}`", present_secrets(scenario).mask(command)));
        let task = Task::shell(command).cwd(&scenario.workdir).timeout(SETUP_LIMIT);
        let task = task.env("LOOP_URL", scenario.target.url().unwrap_or_default());
        let outcome = task.run(self.token()).await.map_err(Error::capture)?;
        if outcome.succeeded() {
            return Ok(());
        }
        let message = outcome.describe(&format!("the set-up command `{command}`"));
        Err(Error::environment(
            "setup_failed",
            message,
            "Run it by itself in the project's folder, and correct it.",
        ))
    }
}

fn screen_recorder(scenario: &Scenario, title: Option<&String>) -> Result<Box<dyn Recorder>> {
    let Scenario { viewport, device, storage_state, wait_limit_s, .. } = scenario;
    if viewport.is_some() || device.is_some() || storage_state.is_some() || wait_limit_s.is_some() {
        let message = "a window or the screen has no viewport, device, storage state or wait limit";
        return Err(Error::input("invalid_option", message, "Leave out the browser's options."));
    }
    let recorder = ScreenRecorder::new(ScreenOptions {
        title: title.cloned(),
        script: scenario.script.clone(),
        duration: scenario.duration_s,
        outlasts_script: scenario.play.is_some_and(|play| play.outlasts_script),
        is_launched: scenario.run.is_some(),
    });
    Ok(Box::new(recorder.map_err(Error::capture)?))
}
