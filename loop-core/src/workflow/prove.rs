//! Decides when an iteration has something to prove, and against which.

use std::collections::BTreeMap;
use std::path::Path;

use loop_eval::{Needs, Observation};

use crate::engine::evidence::proof::{self, FaultMoment, ProofStep, Side};
use crate::engine::revisit;
use crate::report::{self, Issue, Proof};
use crate::store::timeline::Timeline;
use crate::{Error, Loop, Report, Result, Verdict};

impl Loop {
    /// Gives a pass its proof, or a note on why it has none. Says whether the report changed.
    pub(crate) async fn prove(
        &self,
        report: &mut Report,
        earlier: &[Report],
        dir: &Path,
    ) -> Result<bool> {
        // A failure whose proof could not be rendered gets another try at the next pass.
        let mut unproven = earlier.iter().rev().take_while(|it| it.proof.is_none());
        let failure = unproven.find(|it| it.verdict == Verdict::Fail);
        let Some(failure) = failure.filter(|_| report.verdict == Verdict::Pass) else {
            return Ok(false);
        };
        let (Some(before), Some(after)) = (side("Before", failure), side("After", report)) else {
            report.notes.push("There is no proof, because an iteration has no video.".to_owned());
            return Ok(true);
        };
        let (before, after) = match report.audit.is_some() || report.explore.is_some() {
            true => in_stills(before, after, failure, dir),
            false => (before, after),
        };
        self.stage("rendering the proof");
        match proof::render(before, after, dir, self.token()).await {
            Ok((mp4, gif)) => report.proof = Some(Proof { mp4, gif }),
            Err(_) if self.token().is_cancelled() => return Err(Error::interrupted()),
            Err(cause) => report.notes.push(format!("The proof could not be rendered: {cause}")),
        }
        Ok(true)
    }
}

/// Two audits take their own time over each screen, so each issue is shown beside a still of its place.
fn in_stills(mut before: Side, mut after: Side, failure: &Report, dir: &Path) -> (Side, Side) {
    for moment in &mut before.moments {
        let issue =
            failure.issues.iter().find(|it| it.screenshot.as_ref() == Some(&moment.screenshot));
        (moment.t, moment.mended) = (0.0, issue.map(|issue| revisit(dir, &issue.id)));
    }
    if let Some(FaultMoment { screenshot, mended: Some(mended), .. }) = before.moments.first() {
        (before.video, after.video) = (screenshot.clone(), mended.clone());
        for side in [&mut before, &mut after] {
            (side.duration, side.steps) = (0.0, Vec::new());
        }
    }
    (before, after)
}

fn side(name: &str, report: &Report) -> Option<Side> {
    let recording = report.recording.as_ref()?;
    let moment = |issue: &Issue| {
        let (caption, screenshot) = (issue.message.clone(), issue.screenshot.clone()?);
        let is_inexact = issue.screenshot_exact == Some(false);
        Some(FaultMoment { t: issue.start_s, caption, screenshot, is_inexact, mended: None })
    };
    let timeline = recording.video.as_deref().and_then(Timeline::beside);
    let pointers = timeline.filter(|_| !recording.steps.is_empty()).map(|it| pointers(&it));
    let step = |step: &report::Step| ProofStep {
        number: step.number,
        start: step.start_s,
        description: step.description.clone(),
        pointer: pointers.as_ref().and_then(|it| it.get(&step.number).copied()),
    };
    let mut issues: Vec<_> = report.issues.iter().collect();
    issues.sort_by_key(|issue| issue.severity);
    let doubt = if report.flaky { ", may be flaky" } else { "" };
    Some(Side {
        label: format!("{name} (iteration {}{doubt})", report.iteration),
        // A render that failed left only the picture of its issue.
        video: recording.video.clone().or_else(|| issues.first()?.screenshot.clone())?,
        duration: recording.duration_s,
        steps: recording.steps.iter().map(step).collect(),
        moments: issues.into_iter().filter_map(moment).collect(),
    })
}

/// Where each step that uses the pointer put it, in the pixels of the video.
fn pointers(timeline: &Timeline) -> BTreeMap<usize, (f32, f32)> {
    let (reel, needs) = (timeline.reel(), Needs::default());
    let (mut scale, mut pointers) = (reel.scale, BTreeMap::new());
    for observation in timeline.observations(&needs).into_iter().flatten().map_while(Result::ok) {
        match observation {
            // A phone lays out each page at a width of its own.
            Observation::Frame(frame) => {
                scale = frame.viewport.map_or(scale, |it| reel.size.0 as f32 / it.width);
            }
            Observation::Step(event) => {
                let place = event.step.pointer.map(|(x, y)| (x * scale, y * scale));
                pointers.extend(place.map(|place| (event.step.number, place)));
            }
            _ => {}
        }
    }
    pointers
}
