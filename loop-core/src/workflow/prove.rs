//! Decides when an iteration has something to prove, and against which.

use std::path::Path;

use crate::engine::revisit;
use crate::proof::{self, Moment, Side};
use crate::report::{Issue, Proof};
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
        let (before, after) = match report.audit {
            Some(_) => in_stills(before, after, failure, dir),
            None => (before, after),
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
        (moment.t, moment.mended) = (0.0, issue.map(|issue| revisit(dir, issue)));
    }
    if let Some(Moment { screenshot, mended: Some(mended), .. }) = before.moments.first() {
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
        Some(Moment { t: issue.start_s, caption, screenshot, mended: None })
    };
    let mut issues: Vec<_> = report.issues.iter().collect();
    issues.sort_by_key(|issue| issue.severity);
    Some(Side {
        label: format!("{name} (iteration {})", report.iteration),
        // A render that failed left only the picture of its issue.
        video: recording.video.clone().or_else(|| issues.first()?.screenshot.clone())?,
        duration: recording.duration_s,
        steps: recording.steps.iter().map(|step| (step.number, step.start_s)).collect(),
        moments: issues.into_iter().filter_map(moment).collect(),
    })
}
