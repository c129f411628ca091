//! Runs the engine on a stored recording, whose timeline stands in for the recorder.

use std::path::Path;

use loop_capture::Recorder;
use loop_capture::video::FileRecorder;
use loop_eval::Judge;

use super::handle::Loop;
use super::judged::JudgedRecording;
use super::observe::{RecordingJob, Retention};
use super::stored::{StoredRecording, TimelineRecorder, in_doubt, lack, note_on_secrets};
use crate::spec::Criteria;
use crate::spec::secrets::Secrets;
use crate::store::timeline::Timeline;
use crate::{Error, Result};

impl Loop {
    /// Judges a stored recording into an empty folder, which then needs nothing of the old one.
    pub(crate) async fn replay(
        &self,
        stored: &StoredRecording,
        criteria: &Criteria,
        dir: &Path,
    ) -> Result<JudgedRecording> {
        self.warn_of_misreadings(criteria);
        self.stage("judging the stored recording");
        let (steps, secrets) = (stored.steps, stored.secrets.clone());
        let needs = criteria.judge(steps).needs();
        let timeline = stored.timeline.as_ref();
        // A file has lost nothing, so what was not taken from it then is taken now.
        let original = timeline.filter(|it| it.lack(&needs).is_some()).and_then(Timeline::original);
        let (file, replay);
        let (recorder, keeping): (&dyn Recorder, _) = match original {
            Some(path) => {
                file = FileRecorder { path };
                (&file, Retention::Timeline { pictures: false })
            }
            None => {
                replay = TimelineRecorder::new(stored, criteria, dir)?;
                (&replay, Retention::Replayed(&replay))
            }
        };
        let job = RecordingJob { recorder, criteria, steps, dir, locator: None, secrets, keeping };
        let mut outcome = self.observe(job).await?;
        outcome.notes.push(stored.note.clone());
        match timeline {
            Some(timeline) => outcome.notes.extend(note_on_secrets(timeline)),
            None => outcome.recording.steps.clone_from(&stored.recording.steps),
        }
        for (step, then) in outcome.recording.steps.iter_mut().zip(&stored.recording.steps) {
            step.words.clone_from(&then.words);
        }
        outcome.recording.mocks.clone_from(&stored.recording.mocks);
        outcome.notes.extend(stored.recording.mocks.iter().map(crate::report::Mock::note));
        Ok(outcome)
    }

    /// A judge of other criteria that has seen the timeline in a folder, if there is one.
    pub(super) fn judge_again(
        &self,
        criteria: &Criteria,
        steps: usize,
        dir: &Path,
        secrets: &Secrets,
    ) -> Result<Option<Judge>> {
        let Some(timeline) = Timeline::open(dir, secrets.clone())? else { return Ok(None) };
        let mut judge = criteria.judge(steps);
        criteria.subject.show_pictures(&mut judge);
        let (needs, in_doubt) = (judge.needs(), in_doubt(&timeline, criteria, steps)?);
        judge.withhold(|place, needs| lack(&timeline, needs, in_doubt.contains(&place)));
        for observation in timeline.observations(&needs)? {
            judge.observe(&observation?);
            if self.token().is_cancelled() {
                return Err(Error::interrupted());
            }
        }
        Ok(Some(judge))
    }
}
