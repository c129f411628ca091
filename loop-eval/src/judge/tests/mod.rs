//! The evaluator on made-up timelines, whose frames are written as markup.

mod constructions;
mod laws;
pub(crate) mod markup;
mod messages;
mod model;
mod patience;
mod pictures;
mod read;
mod things;
mod timing;
mod values;

use crate::{
    Frame, Judge, Judgement, Observation, Rect, SceneChange, Step, StepEvent, StepPhase, Verdict,
};

const FRAME: f64 = 1.0 / 60.0;

use loop_english::Vocabulary;
use loop_formula::Medium;

/// A recording that is made up step by step.
#[derive(Default, Clone)]
pub(super) struct Timeline {
    observations: Vec<Observation>,
    shown: Vec<u64>,
    steps: usize,
    t: f64,
    medium: Medium,
    /// What was shown and done, for a failing property to print.
    story: Vec<String>,
}

impl std::fmt::Debug for Timeline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.story.join(" | "))
    }
}

impl Timeline {
    /// Shows some markup for a number of frames.
    pub(super) fn frames(mut self, count: usize, html: &str) -> Self {
        self.story.push(format!("{count} × {html}"));
        let nodes = markup::parse(html);
        let ids: Vec<u64> = nodes.iter().map(|node| node.id).collect();
        let gone =
            self.shown.iter().filter(|id| !ids.contains(id)).map(|id| SceneChange::Remove(*id));
        let mut changes: Vec<SceneChange> =
            gone.chain(nodes.into_iter().map(SceneChange::Put)).collect();
        self.shown = ids;
        for _ in 0..count {
            let viewport =
                (self.t == 0.0).then_some(Rect { x: 0.0, y: 0.0, width: 1280.0, height: 720.0 });
            let changes = std::mem::take(&mut changes);
            self.observations.push(Observation::Frame(Frame {
                t: self.t,
                changes,
                ready: true,
                viewport,
                ..Frame::default()
            }));
            self.t += FRAME;
        }
        self
    }

    pub(super) fn show(self, html: &str) -> Self {
        self.frames(6, html)
    }

    pub(super) fn step(mut self, action: &str, label: &str) -> Self {
        self.story.push(format!("{action} {label}"));
        self.steps += 1;
        let step = Step {
            number: self.steps,
            action: action.into(),
            selector: Some(format!("text={label}")),
            label: Some(label.into()),
            ..Step::default()
        };
        for phase in [StepPhase::Started, StepPhase::Finished] {
            self.observations.push(Observation::Step(StepEvent {
                t: self.t,
                step: step.clone(),
                phase,
            }));
        }
        self
    }

    pub(super) fn click(self, label: &str) -> Self {
        self.step("click", label)
    }

    pub(super) fn event(mut self, make: impl FnOnce(f64) -> Observation) -> Self {
        self.observations.push(make(self.t));
        self
    }

    pub(super) fn judge(&self, criteria: &str) -> Judgement {
        let clauses = loop_english::parse_with(criteria, &Vocabulary::of(self.medium)).unwrap();
        assert!(clauses.iter().all(|clause| clause.misreading().is_none()), "{clauses:#?}");
        self.judge_clauses(&clauses)
    }

    pub(super) fn judge_clauses(&self, clauses: &[crate::Clause]) -> Judgement {
        let mut judge = Judge::new(clauses, self.steps, false, self.medium);
        self.observations.iter().for_each(|observation| judge.observe(observation));
        judge.finish()
    }

    #[track_caller]
    fn gives(&self, verdict: Verdict, criteria: &str) -> &Self {
        let judgement = self.judge(criteria);
        assert_eq!(judgement.verdict, verdict, "{criteria}: {:#?}", judgement.clauses);
        self
    }

    #[track_caller]
    pub(super) fn passes(&self, criteria: &str) -> &Self {
        self.gives(Verdict::Pass, criteria)
    }

    #[track_caller]
    pub(super) fn fails(&self, criteria: &str) -> &Self {
        self.gives(Verdict::Fail, criteria)
    }

    #[track_caller]
    pub(super) fn cannot_decide(&self, criteria: &str) -> &Self {
        self.gives(Verdict::Inconclusive, criteria)
    }
}

/// A recording that starts by showing some markup.
pub(super) fn page(html: &str) -> Timeline {
    Timeline::default().show(html)
}
