//! A [`Round`] as `run.json` has it. Users keep these files, so no name here may change.

use loop_diff::{Finding, Round};
use serde::{Deserialize, Serialize};

use crate::Verdict;

/// What later iterations are compared with. It holds only ids and digests.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct StoredRound {
    verdict: Verdict,
    found: Vec<StoredFinding>,
    decided: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct StoredFinding {
    id: String,
    check: String,
}

impl From<Round> for StoredRound {
    fn from(Round { verdict, found, decided }: Round) -> Self {
        let found = found.into_iter().map(|Finding { id, check }| StoredFinding { id, check });
        Self { verdict: Verdict::new(verdict), found: found.collect(), decided }
    }
}

impl From<StoredRound> for Round {
    fn from(StoredRound { verdict, found, decided }: StoredRound) -> Self {
        let found = found.into_iter().map(|StoredFinding { id, check }| Finding { id, check });
        Self { verdict: verdict.into_eval(), found: found.collect(), decided }
    }
}
