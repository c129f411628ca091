//! The match: a generator and the analyst take turns until one of `loop-diff`'s rules ends it.

mod generator;
mod request;
mod summary;

use loop_diff::{Standing, Turn};

pub use self::request::Match;
use self::summary::MatchEnd;
pub(crate) use self::summary::{describe, report};
use super::review::{self, Reviewed};
use crate::report::MatchReport;
use crate::spec::{Mode, Spec};
use crate::store::Lease;
use crate::{Error, Loop, Progress, Result};

impl Loop {
    /// Runs a generator and the analyst in turn, until the page is accepted or going on is of no
    /// use. Each round is stored as it finishes, and [`resume`](Self::resume) goes on from there.
    ///
    /// A match that is cancelled or [stopped](Self::stop) gives its report, and no error.
    ///
    /// # Errors
    ///
    /// If the request is refused, nothing could judge the goal, or this machine lacks a tool.
    pub async fn run_match(&self, request: Match) -> Result<MatchReport> {
        let (mut pairing, mut criteria, max_iterations) = request.resolve()?;
        let assignment = &mut pairing.assignment;
        assignment.sharpens = assignment.analyst.is_some() || self.has_model();
        if !assignment.sharpens && criteria.readings().next().is_none() {
            return Err(Error::input(
                "goal_not_judgeable",
                "there are no criteria, and nothing that could judge the goal",
                "Say what must hold with --criteria, name an --analyst, or set a model with \
                 LOOP_MODEL_URL and LOOP_MODEL.",
            ));
        }
        assignment.base = review::head(&assignment.scenario.workdir, self.token()).await;
        self.translate(criteria.readings_mut()).await?;
        for reading in criteria.readings().filter(|reading| !reading.understood) {
            self.tell(Progress::NotUnderstood(reading.clone()));
        }
        let lease = self.store.create_loop().await?;
        lease.save_spec(&Spec {
            mode: Mode::Match(Box::new(pairing)),
            criteria,
            max_iterations,
        })?;
        self.play_match(lease).await
    }

    /// Plays a stored match from its next round.
    pub(crate) async fn play_match(&self, mut lease: Lease) -> Result<MatchReport> {
        lease.keep();
        MatchEnd::clear(&lease)?;
        let (id, (loops, _guard)) = (lease.id(), self.stoppable(&lease));
        self.tell(Progress::Milestone(format!("match {id} is running; `loop stop {id}` ends it")));
        loops.play_rounds(&lease).await?.save(&lease)?;
        report(&lease)
    }

    async fn play_rounds(&self, lease: &Lease) -> Result<MatchEnd> {
        let (mut spec, mut rounds) = (lease.spec()?, Reviewed::all(lease)?);
        let mut turns: Vec<_> = rounds.iter().map(Reviewed::turn).collect();
        let mut failure = None;
        // Whoever resumes a match wants another round, whatever ended it, unless it was accepted.
        let mut may_end = rounds.last().is_some_and(|it| it.record.standing == Standing::Accepted);
        loop {
            let ending = loop_diff::ending(&turns, spec.max_iterations);
            if let Some(ending) = ending.filter(|_| may_end) {
                return Ok(MatchEnd::new(ending, failure, &rounds));
            }
            may_end = true;
            match self.play_round(lease, &mut spec, &rounds).await {
                Ok(Ok(round)) => {
                    turns.push(round.turn());
                    rounds.push(round);
                }
                _ if self.token().is_cancelled() => {
                    // It may have been stopped while the proof of a stored round was rendered.
                    rounds = Reviewed::all(lease)?;
                    let is_stored = rounds.len() > turns.len();
                    turns.push(
                        rounds.last().filter(|_| is_stored).map_or(Turn::Stopped, Reviewed::turn),
                    );
                }
                Ok(Err(why)) => {
                    turns.push(Turn::GeneratorFailed);
                    failure = Some(why);
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// The round's review, or how the generator failed.
    async fn play_round(
        &self,
        lease: &Lease,
        spec: &mut Spec,
        earlier: &[Reviewed],
    ) -> Result<Result<Reviewed, String>> {
        let account = match self.generate(spec, earlier).await? {
            Ok(account) => account,
            Err(why) => return Ok(Err(why)),
        };
        let round = self.review_round(lease, spec, earlier, Some(&account)).await?;
        let (number, record) = (round.report.iteration, &round.record);
        self.tell(Progress::Milestone(format!(
            "round {number}, {}: {}",
            record.status, record.reason
        )));
        Ok(Ok(round))
    }
}
