//! Hands each observation to the judge, the index, the timeline and the caller's progress listener.

use std::collections::BTreeSet;

use loop_capture::Sink;
use loop_eval::{Judge, Observation, Pending, StepEvent, StepPhase};

use super::frames::Moments;
use super::handle::Loop;
use crate::Progress;
use crate::report::{Mock, Step, seconds};
use crate::spec::{CriteriaContext, PhraseCollector};
use crate::store::{Indexer, Loads, timeline};

/// How many different addresses are remembered.
const MAX_REQUESTED: usize = 10_000;

pub(super) struct EngineSink<'a> {
    handle: &'a Loop,
    script_length: usize,
    pub(super) judge: Judge,
    pub(super) indexer: Option<Indexer>,
    pub(super) writer: Option<timeline::TimelineWriter>,
    pub(super) phrases: Option<PhraseCollector>,
    /// Until the first observation, since a render may make the pictures that criteria name.
    pub(super) subject: Option<&'a CriteriaContext>,
    pub(super) steps: Vec<Step>,
    pub(super) mocks: Vec<Mock>,
    pub(super) moments: Moments,
    pub(super) requested: BTreeSet<String>,
    pub(super) loads: Loads,
    /// Where the page last was.
    pub(super) address: Option<String>,
}

impl<'a> EngineSink<'a> {
    pub(super) fn new(
        handle: &'a Loop,
        judge: Judge,
        indexer: Option<Indexer>,
        writer: Option<timeline::TimelineWriter>,
        steps: usize,
    ) -> Self {
        Self {
            handle,
            script_length: steps,
            judge,
            indexer,
            writer,
            phrases: None,
            subject: None,
            steps: Vec::new(),
            mocks: Vec::new(),
            moments: Moments::default(),
            requested: BTreeSet::new(),
            loads: Loads::default(),
            address: None,
        }
    }

    fn follow(&mut self, StepEvent { t, step, phase }: StepEvent) {
        if self.steps.last().is_none_or(|last| last.number != step.number) {
            let begun = Step {
                number: step.number,
                description: step.description(),
                words: None,
                start_s: seconds(t),
                failure: None,
            };
            // An element's label can repeat a secret, and those are not all known yet.
            let told = Step { description: step.action, ..begun.clone() };
            self.handle.tell(Progress::Step { step: told, of: self.script_length });
            self.steps.push(begun);
        }
        if let (StepPhase::Failed { reason, .. }, Some(last)) = (phase, self.steps.last_mut()) {
            last.failure = Some(reason);
        }
    }
}

impl Sink for EngineSink<'_> {
    fn observe(&mut self, observation: Observation) {
        self.subject.take().inspect(|it| it.show_pictures(&mut self.judge));
        self.judge.observe(&observation);
        self.writer.iter_mut().for_each(|writer| writer.observe(&observation));
        self.phrases.iter_mut().for_each(|phrases| phrases.observe(&observation));
        match observation {
            Observation::Frame(frame) => {
                self.indexer.iter_mut().for_each(|indexer| indexer.observe(&frame));
                self.moments.observe(&frame, self.steps.len());
                self.address = frame.location.map(|it| it.url).or(self.address.take());
            }
            Observation::Step(event) => self.follow(event),
            Observation::Request(request) if self.requested.len() < MAX_REQUESTED => {
                self.requested.extend(request.url.split(['?', '#']).next().map(str::to_owned));
            }
            _ => {}
        }
    }

    fn loaded(&mut self, url: &str, digest: Option<&str>) {
        if let Some(digest) = digest {
            self.loads.add(url, digest);
        }
    }

    fn mocked(&mut self, mock: loop_capture::Mocked) {
        self.mocks.push(Mock::new(mock));
    }

    fn expectation_settled(&self, step: usize) -> bool {
        self.judge.expectation_settled(step)
    }

    fn is_passing(&self) -> bool {
        self.judge.is_passing()
    }

    fn awaits(&self, pending: &Pending) -> bool {
        self.judge.awaits(pending)
    }

    fn wanted_until(&self) -> Option<f64> {
        self.judge.wanted_until()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_bytes_that_could_be_had_are_compared() {
        let handle = Loop::open("unused-store").unwrap();
        let loads = |digest| {
            let mut watcher = EngineSink::new(
                &handle,
                Judge::new(&[], 0, false, Default::default()),
                None,
                None,
                0,
            );
            watcher.loaded("http://localhost:3000/app.js", digest);
            watcher.loads
        };
        assert!(loads(Some("one")).differ_from(&loads(Some("two"))));
        assert!(!loads(Some("one")).differ_from(&loads(Some("one"))));
        assert!(!loads(Some("one")).differ_from(&loads(None)));
    }
}
