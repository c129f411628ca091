//! The visitors of a public server: each has a sample, a rate and a budget of their own.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use loop_core::{Budget, Loop};
use tokio::sync::Semaphore;

use super::gate::{self, Fingerprint, Token};
use super::rate::{Rate, Tally};
use super::refusal::Refusal;
use super::workspace::Workspace;
use crate::lock;

const MINUTE: Duration = Duration::from_secs(60);
/// New visitors from one address.
const ARRIVALS: Rate = Rate(20, MINUTE);
const REQUESTS: Rate = Rate(600, MINUTE);
const ACTIONS: Rate = Rate(30, MINUTE);
const ACTIONS_A_DAY: Rate = Rate(300, Duration::from_secs(24 * 3600));
const MAX_VISITORS: usize = 200;
/// A visitor who has done nothing for so long is forgotten when the next one comes.
const IDLE: Duration = Duration::from_secs(30 * 60);
/// How many visitors use the browser at once. The others wait their turn.
const AT_ONCE: usize = 2;
const TOKENS: u64 = 50_000;

pub(super) struct Visitors {
    loops: Loop,
    turns: Arc<Semaphore>,
    known: Mutex<HashMap<Fingerprint, Visitor>>,
    arrivals: Mutex<HashMap<IpAddr, Tally>>,
}

struct Visitor {
    workspace: Arc<Workspace>,
    requests: Tally,
    actions: Tally,
    /// Their arrival counts as the first.
    actions_today: Tally,
}

impl Visitors {
    /// Anyone can arrive again as someone new, so the model is offered only if it has a budget too.
    pub(super) fn new(loops: Loop) -> Self {
        let is_limited =
            |budget: Budget| budget.max_tokens().is_some() || budget.max_cost().is_some();
        let has_budget = loops.usage().is_ok_and(|usage| is_limited(usage.budget));
        Self {
            loops: if has_budget { loops } else { loops.without_model() },
            turns: Arc::new(Semaphore::new(AT_ONCE)),
            known: Mutex::default(),
            arrivals: Mutex::default(),
        }
    }

    /// Gives a new visitor their token.
    pub(super) fn welcome(&self, from: IpAddr) -> Result<Token, Refusal> {
        let now = Instant::now();
        let mut arrivals = lock(&self.arrivals);
        arrivals.retain(|_, tally| !tally.is_older_than(ARRIVALS.1, now));
        if !arrivals.entry(from).or_default().admit(ARRIVALS, now) {
            return Err(Refusal::too_many("too many visitors have come from your address"));
        }
        let mut known = lock(&self.known);
        for (_, gone) in known.extract_if(|_, it| it.actions_today.is_older_than(IDLE, now)) {
            tokio::spawn(async move { gone.workspace.close().await });
        }
        if known.len() >= MAX_VISITORS {
            return Err(Refusal::too_many("the server is full"));
        }
        let number = u64::from_le_bytes(gate::random()?[..8].try_into().unwrap_or_default());
        let budget = Budget::default().tokens(TOKENS);
        let loops = self.loops.with_budget(format!("visitor-{number:x}"), budget);
        let mut visitor = Visitor {
            workspace: Arc::new(Workspace::visitor(loops, self.turns.clone())),
            requests: Tally::default(),
            actions: Tally::default(),
            actions_today: Tally::default(),
        };
        visitor.actions_today.admit(ACTIONS_A_DAY, now);
        let token = Token::new()?;
        known.insert(token.fingerprint(), visitor);
        Ok(token)
    }

    /// The workspace of a visitor, for a request that changes something or only reads.
    pub(super) fn admit(
        &self,
        who: &Fingerprint,
        acts: bool,
    ) -> Option<Result<Arc<Workspace>, Refusal>> {
        let (mut known, now) = (lock(&self.known), Instant::now());
        let Visitor { workspace, requests, actions, actions_today } = known.get_mut(who)?;
        let is_admitted = requests.admit(REQUESTS, now)
            && (!acts || actions.admit(ACTIONS, now) && actions_today.admit(ACTIONS_A_DAY, now));
        let refusal = || Refusal::too_many("you have made too many requests");
        Some(is_admitted.then(|| workspace.clone()).ok_or_else(refusal))
    }

    pub(super) fn dismiss_all(&self) -> Vec<Arc<Workspace>> {
        lock(&self.known).drain().map(|(_, visitor)| visitor.workspace).collect()
    }
}
