//! Runs the engine on a [`Scenario`]: starts its server, and picks the recorder for its target.

use std::cell::RefCell;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;
use std::time::Duration;

use loop_capture::Recorder;
use loop_capture::browser::BrowserRecorder;
use loop_capture::process::Task;
use loop_capture::screen::{ScreenOptions, ScreenRecorder};
use loop_capture::script::{Action, Script};
use loop_capture::server::DevServer;
use loop_capture::target::Target;
use loop_capture::video::FileRecorder;

use super::{Job, Keeping, Outcome, Secrets, tokens};
use crate::criteria::Criteria;
use crate::spec::Scenario;
use crate::store::file;
use crate::{Error, Loop, Progress, Result};

/// What the `run` command printed.
const SERVER_LOG: &str = "run.log";
const SETUP_LIMIT: Duration = Duration::from_secs(600);

impl Loop {
    /// Records a scenario into an empty folder, and judges it.
    pub(crate) async fn play(
        &self,
        scenario: &Scenario,
        criteria: &Criteria,
        dir: &Path,
    ) -> Result<Outcome> {
        let record = |criteria| async move { self.play_once(scenario, &criteria, dir).await };
        self.repeat(scenario, criteria, dir, record).await
    }

    async fn play_once(
        &self,
        scenario: &Scenario,
        criteria: &Criteria,
        dir: &Path,
    ) -> Result<Outcome> {
        let secrets = known_secrets(scenario)?;
        let criteria = &criteria.about(scenario.subject());
        let direct = self.recorder(scenario)?;
        self.warn_of_misreadings(criteria);
        let recording = async {
            self.stage(format!("recording {}", secrets.mask(&scenario.label())));
            let hosted = self.host(scenario).await?;
            let served =
                hosted.mirror.as_ref().map(|_| self.recorder(&hosted.scenario)).transpose()?;
            let job = Job {
                recorder: served.as_ref().unwrap_or(&direct).as_ref(),
                criteria,
                steps: scenario.script.as_ref().map_or(0, Script::len),
                dir,
                locator: hosted.locator(),
                secrets: secrets.with_mirror(hosted.mirror.clone()),
                keeping: match scenario.target {
                    _ if scenario.haste.spares_passes => Keeping::Index,
                    Target::File { .. } => Keeping::Timeline { pictures: false },
                    _ => Keeping::Timeline { pictures: true },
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
                spares_passes: scenario.haste.spares_passes,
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
        recording: impl Future<Output = Result<Outcome>>,
    ) -> Result<Outcome> {
        let server =
            self.start_server(scenario, awaited).await.map_err(|it| secrets.mask_error(it))?;
        let recording = async {
            self.set_up(scenario).await.map_err(|it| secrets.mask_error(it))?;
            recording.await
        };
        let Some(server) = server else { return recording.await };
        let note = server.note().map(|note| secrets.mask(note));
        if let Some(note) = &note {
            self.tell(Progress::Warning(note.clone()));
        }

        let outcome = recording.await;
        let log = server.stop().await;
        let mut outcome = outcome?;
        outcome.notes.extend(note);
        if let Err(error) = keep_log(log, &dir.join(SERVER_LOG), &outcome.secrets) {
            outcome.notes.push(format!("The server's log was not kept: {error}."));
        }
        Ok(outcome)
    }

    /// Makes ready to record a scenario. Gives its server, if it has a command.
    pub(crate) async fn start_server(
        &self,
        scenario: &Scenario,
        awaited: Option<&dyn Recorder>,
    ) -> Result<Option<DevServer>> {
        let url = scenario.target.url();
        if url.is_some() {
            self.provide_driver().await?;
        }
        let Some(command) = &scenario.run else { return Ok(None) };
        self.stage(format!("starting `{}`", present_secrets(scenario).mask(command)));
        let server = DevServer::start(command, &scenario.workdir, url, self.token()).await;
        let server = server.map_err(Error::capture)?;
        match awaited {
            Some(recorder) => server
                .until_shown(command, recorder, self.token())
                .await
                .map(Some)
                .map_err(Error::capture),
            None => Ok(Some(server)),
        }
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

/// This also refuses an unset `${NAME}` before a server or a browser is started.
pub(crate) fn known_secrets(scenario: &Scenario) -> Result<Secrets> {
    let resolved = scenario.script.as_ref().map(Script::resolve).transpose();
    resolved.map_err(Error::capture)?;
    scenario.conditions.resolved_headers()?;
    Ok(present_secrets(scenario))
}

/// The secrets of a scenario, but for variables that are not set. Each has a name, as has whatever
/// a step types, since the field may turn out to be for a password.
pub(crate) fn present_secrets(scenario: &Scenario) -> Secrets {
    const UNSET: &str = "\0";
    let secrets = RefCell::new(Secrets::default());
    let add = |name: String, secret: &String| {
        secrets.borrow_mut().add_name(name, secret);
        secrets.borrow_mut().extend([secret.clone()]);
    };
    let lookup = |name: &str| {
        let value = std::env::var(name).ok().inspect(|value| add(format!("${{{name}}}"), value));
        value.or_else(|| Some(UNSET.to_owned()))
    };
    let resolved = scenario.script.as_ref().and_then(|script| script.resolve_with(lookup).ok());
    scenario.password().inspect(|password| add("the password in the URL".to_owned(), password));
    let mut secrets = secrets.into_inner();
    scenario.conditions.add_secrets(&mut secrets);
    let steps = resolved.unwrap_or_default().steps;
    let visited = steps.iter().filter_map(|step| match &step.action {
        Action::Goto { url } if !url.contains(UNSET) => Some(url.as_str()),
        _ => None,
    });
    let in_addresses =
        scenario.target.url().into_iter().chain(visited).flat_map(tokens::in_address);
    let stored = scenario.storage_state.iter().flat_map(|path| tokens::in_storage_state(path));
    for token in in_addresses.chain(stored) {
        // The name must not stand for another token once the login has been renewed.
        let name = format!("a token ({})", &blake3::hash(token.as_bytes()).to_hex()[..4]);
        secrets.add_name(name, &token);
        secrets.extend([token]);
    }
    for step in steps {
        if let Action::Goto { url } = &step.action
            && let Some(password) = url::Url::parse(url).ok().as_ref().and_then(url::Url::password)
        {
            secrets.add_name(format!("step {}", step.number), password);
            secrets.extend([password.to_owned()]);
        }
        if let Action::Fill { value: text, .. } | Action::Type { text, .. } = &step.action
            && !text.contains(UNSET)
        {
            secrets.add_name(format!("step {}", step.number), text);
        }
    }
    secrets
}

/// Servers log the requests that they get, so a log enters the store only once masked.
pub(crate) fn keep_log(mut from: File, to: &Path, secrets: &Secrets) -> Result<()> {
    file::write_atomically(to, |out| {
        from.rewind()?;
        let mut lines = BufReader::new(from).split(b'\n');
        lines.try_for_each(|line| {
            writeln!(out, "{}", secrets.mask(&String::from_utf8_lossy(&line?)))
        })
    })
}
