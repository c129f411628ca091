//! The order in which a batch's flows run: a login before those that start from it, and a flow that
//! must be alone with none beside it.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::named::NamedFlows;
use crate::report::Flow;
use crate::{Error, Result};

/// A flow that is ready to run.
#[derive(Debug, Clone)]
pub(super) struct ReadyFlow {
    /// With the steps of those that it comes after.
    pub(super) flow: Flow,
    /// How many of the steps are theirs.
    pub(super) borrowed: usize,
    /// The folder for its evidence.
    pub(super) dir: PathBuf,
    /// The index of the turn whose cookies and storage it starts with.
    pub(super) login: Option<usize>,
    /// Whether another starts with its own.
    pub(super) is_login: bool,
    is_alone: bool,
}

/// The turns of a batch's jobs, by the same indexes, and after them the logins that are no job.
pub(super) struct Schedule {
    turns: Vec<Result<ReadyFlow>>,
    waiting: VecDeque<usize>,
    running: Vec<usize>,
    at_once: usize,
}

impl Schedule {
    pub(super) fn new(
        jobs: &[(Flow, PathBuf)],
        named: &NamedFlows,
        dir: &Path,
        at_once: usize,
    ) -> Self {
        let (mut jobs, mut turns) = (jobs.to_vec(), Vec::new());
        while let Some((own, evidence)) = jobs.get(turns.len()).cloned() {
            turns.push(named.expand(&own).and_then(|flow| {
                let login = named.login(&flow)?.map(|login| {
                    jobs.iter().position(|(known, _)| known == login).unwrap_or_else(|| {
                        jobs.push((login.clone(), dir.join(format!("login-{}", jobs.len()))));
                        jobs.len() - 1
                    })
                });
                let borrowed = flow.steps.len() - own.steps.len();
                Ok(ReadyFlow {
                    is_alone: flow.alone,
                    flow,
                    borrowed,
                    dir: evidence,
                    login,
                    is_login: false,
                })
            }));
        }
        let mut waiting = VecDeque::new();
        for index in 0..turns.len() {
            let login = turns[index].as_ref().ok().and_then(|turn| turn.login);
            if let Some(Ok(turn)) = login.map(|login| &mut turns[login]) {
                turn.is_login = true;
            }
            for index in login.into_iter().chain([index]) {
                if !waiting.contains(&index) {
                    waiting.push_back(index);
                }
            }
        }
        Self { turns, waiting, running: Vec::new(), at_once }
    }

    /// Lets the first job have the machine to itself.
    pub(super) fn give_head_start(&mut self) {
        if let Some(Ok(turn)) = self.turns.first_mut() {
            turn.is_alone = true;
        }
    }

    /// A turn that may begin now, or the reason why one never can.
    pub(super) fn begin(&mut self) -> Option<(usize, Result<ReadyFlow>)> {
        let turn = |index: &usize| self.turns[*index].as_ref().ok();
        let is_alone = |index: &usize| turn(index).is_some_and(|it| it.is_alone);
        let is_due = |index: &usize| self.waiting.contains(index) || self.running.contains(index);
        let is_ready =
            |index: &usize| !turn(index).and_then(|it| it.login).is_some_and(|it| is_due(&it));
        let place = self.waiting.iter().position(is_ready)?;
        let wants_room = self.running.iter().chain([&self.waiting[place]]).any(is_alone);
        if self.running.len() >= if wants_room { 1 } else { self.at_once } {
            return None;
        }
        let index = self.waiting.remove(place)?;
        self.running.push(index);
        Some((index, self.turns[index].clone()))
    }

    /// Notes that a turn has ended. If it has a `fault` as a login, no flow starts from it.
    pub(super) fn end(&mut self, index: usize, fault: Option<&str>) {
        self.running.retain(|running| *running != index);
        let Some(fault) = fault else { return };
        for turn in &mut self.turns {
            if let Ok(ReadyFlow { flow: Flow { login: Some(name), .. }, login, .. }) = turn
                && *login == Some(index)
            {
                let message = format!("the login {name:?} {fault}");
                let hint = "Mend that flow, or replay its steps with --after. `loop req list` shows which it is.";
                *turn = Err(Error::environment("login_failed", message, hint));
            }
        }
    }

    /// Whether a turn waits for the place of one that begins now.
    pub(super) fn has_queue(&self) -> bool {
        self.waiting.len() >= self.at_once
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flow(name: Option<&str>, login: Option<&str>, alone: bool) -> Flow {
        Flow { name: name.map(Into::into), login: login.map(Into::into), alone, ..Flow::default() }
    }

    fn schedule(flows: &[Flow], named: &[Flow]) -> Schedule {
        let jobs: Vec<_> = flows.iter().map(|it| (it.clone(), PathBuf::new())).collect();
        Schedule::new(&jobs, &NamedFlows::default().with(named), Path::new(""), 3)
    }

    /// The turns that run together, if each group ends before the next begins.
    fn groups(mut schedule: Schedule, fault: Option<&str>) -> Vec<Vec<(usize, bool)>> {
        let group = || {
            let begun =
                std::iter::from_fn(|| schedule.begin()).map(|(index, it)| (index, it.is_ok()));
            let begun: Vec<_> = begun.collect();
            begun.iter().for_each(|(index, _)| schedule.end(*index, fault));
            (!begun.is_empty()).then_some(begun)
        };
        std::iter::from_fn(group).collect()
    }

    #[test]
    fn a_flow_that_must_be_alone_has_none_beside_it() {
        let flows = [false, false, true, true, false].map(|alone| flow(None, None, alone));
        let expected = [&[(0, true), (1, true)][..], &[(2, true)], &[(3, true)], &[(4, true)]];
        assert_eq!(groups(schedule(&flows, &[]), None), expected);
    }

    #[test]
    fn a_login_runs_once_and_first_even_if_it_is_no_job() {
        let (admin, user) = (flow(Some("admin"), None, false), flow(None, Some("admin"), false));
        let named = [admin.clone()];
        let listed = schedule(&[user.clone(), admin, user.clone()], &named);
        assert_eq!(groups(listed, None), [vec![(1, true)], vec![(0, true), (2, true)]]);
        let unlisted = schedule(&[user.clone(), user], &named);
        assert_eq!(
            groups(unlisted, Some("fails")),
            [vec![(2, true)], vec![(0, false), (1, false)]]
        );
    }
}
