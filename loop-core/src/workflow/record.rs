use std::path::{Path, PathBuf};
use std::time::Duration;

use loop_capture::browser::Transcript;
use loop_capture::script::Script;

use crate::report::{RecordReport, SCHEMA_VERSION};
use crate::spec::{Scenario, criteria, known_secrets, present_secrets};
use crate::{Error, Loop, Result, Target, Verdict};

/// How long the window stays open, unless it is closed.
const LONGEST: Duration = Duration::from_secs(3600);

/// A request for [`Loop::record`].
///
/// ```no_run
/// # async fn example(loops: loop_core::Loop) -> loop_core::Result<()> {
/// let report = loops.record(loop_core::Record::new("localhost:3000").out("checkout.steps")).await?;
/// println!("{}", report.criteria.join("\n"));
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Record {
    target: Target,
    out: Option<PathBuf>,
}

impl Record {
    /// Asks for a window on a page. It stays open until it is closed, or the target's duration is over.
    pub fn new(target: impl Into<Target>) -> Self {
        Self { target: target.into(), out: None }
    }

    /// The file to write the steps to.
    pub fn out(self, path: impl Into<PathBuf>) -> Self {
        Self { out: Some(path.into()), ..self }
    }

    fn resolve(self) -> Result<(Scenario, Option<PathBuf>)> {
        let scenario = Scenario { headed: true, ..self.target.resolve(LONGEST)? };
        if scenario.target.url().is_none() {
            let message =
                format!("{} is not a page, and only those can be recorded so", scenario.target);
            return Err(Error::input("unsupported_target", message, "Give a URL or an HTML file."));
        } else if scenario.script.is_some() {
            let message = "a person takes the steps that are recorded, so there is no script";
            return Err(Error::input("invalid_option", message, "Leave it out."));
        }
        let out = self.out.map(|path| scenario.workdir.join(path));
        // A person's work must not be lost for want of a place to keep it.
        if let Some(path) =
            out.as_ref().filter(|it| it.is_dir() || !it.parent().is_some_and(Path::is_dir))
        {
            let message = format!("the steps cannot be written to {}", path.display());
            return Err(Error::input(
                "invalid_option",
                message,
                "Name a file in a folder that exists.",
            ));
        }
        Ok((scenario, out))
    }
}

impl Loop {
    /// Lets a person use a page in a window, and writes their steps in words. It then replays them
    /// once, and proposes criteria from what they changed.
    ///
    /// # Errors
    ///
    /// If the request is refused, there is no display, or the page cannot be opened. Once there
    /// are steps, they are given whatever else fails, and even if the handle is cancelled.
    pub async fn record(&self, request: Record) -> Result<RecordReport> {
        let (scenario, out) = request.resolve()?;
        let secrets = known_secrets(&scenario)?;
        let transcribed = Box::pin(self.transcribe(&scenario)).await;
        let Transcript { steps, variables, criteria, notes } =
            transcribed.map_err(|it| secrets.mask_error(it))?;
        let mut report = RecordReport {
            schema_version: SCHEMA_VERSION,
            target: secrets.mask(&scenario.label()),
            steps: steps.iter().map(ToString::to_string).collect(),
            out: None,
            variables: variables.iter().map(|(name, _)| name.clone()).collect(),
            replayed: false,
            look_id: None,
            criteria: Vec::new(),
            notes,
        };
        if steps.is_empty() {
            report.notes.push("Nothing was done on the page, so there are no steps.".to_owned());
            return Ok(report);
        }
        let text = report.steps.join("\n") + "\n";
        if let Some(path) = out {
            match std::fs::write(&path, &text).map_err(Error::io("write", &path)) {
                Ok(()) => report.out = Some(path),
                Err(error) => report.notes.push(format!("The steps were not saved: {error}.")),
            }
        }
        let replay = async {
            let script = Script::parse(&text, &scenario.workdir).map_err(Error::capture)?;
            let script = Some(script.with_variables(variables));
            let scenario = Scenario { script, headed: false, save_state: None, ..scenario };
            let clauses = criteria.iter().filter_map(|it| criteria::read(it).ok()).flatten();
            self.stage("replaying the steps");
            self.look_and_judge(scenario, clauses.collect()).await
        };
        match Box::pin(replay).await {
            Ok((look, clauses)) => {
                let failures = look.issues.iter().filter(|it| it.clause.is_none());
                report.notes.extend(failures.map(|it| format!("In the replay, {}.", it.message)));
                let held =
                    clauses.into_iter().filter(|it| look.complete && it.verdict == Verdict::Pass);
                report.criteria = held.map(|it| it.text).collect();
                (report.replayed, report.look_id) = (look.complete, Some(look.look_id));
            }
            Err(error) => report.notes.push(format!("The steps were not replayed: {error}.")),
        }
        Ok(report)
    }

    async fn transcribe(&self, scenario: &Scenario) -> Result<Transcript> {
        let server = self.prepare(scenario, &present_secrets(scenario), None).await?;
        let following = async {
            self.set_up(scenario).await?;
            let hosted = self.host(scenario).await?;
            let (browser, scenario) = (self.browser(true), &hosted.scenario);
            let (url, options) =
                (scenario.target.url().unwrap_or_default(), scenario.page_options());
            self.stage("use the app in the window, and close it when you are done");
            let limit = Duration::from_secs_f64(scenario.duration_s);
            browser.transcribe(url, &options, limit, self.token()).await.map_err(Error::capture)
        };
        let transcript = following.await;
        if let Some(server) = server {
            server.stop().await;
        }
        transcript
    }
}
