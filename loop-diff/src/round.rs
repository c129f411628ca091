//! What a comparison needs to know of one iteration.

use loop_eval::{Issue, Verdict};

/// One iteration, reduced to what it found and what it looked for.
///
/// It holds none of the user's or the page's words, so it can be stored as it is.
#[derive(Debug, Clone, PartialEq)]
pub struct Round {
    /// Its answer.
    pub verdict: Verdict,
    /// Its issues, each once.
    pub found: Vec<Finding>,
    /// The digests of the checks that ran to their end.
    pub decided: Vec<String>,
}

/// An issue, and the digest of the check that can tell when it is gone.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    /// The issue's id.
    pub id: String,
    /// The digest of its check.
    pub check: String,
}

impl Round {
    /// An iteration that found `issues`, and ran the `decided` checks to their end.
    pub fn new(verdict: Verdict, issues: &[Issue], decided: &[String]) -> Self {
        let mut found: Vec<Finding> = Vec::new();
        for issue in issues {
            if found.iter().all(|finding| finding.id != issue.id) {
                found.push(Finding { id: issue.id.clone(), check: digest(&issue.check) });
            }
        }
        Self { verdict, found, decided: decided.iter().map(|check| digest(check)).collect() }
    }

    /// An iteration that is made of several, such as the layers of a review.
    pub fn joined(verdict: Verdict, parts: &[Self]) -> Self {
        let mut whole = Self::new(verdict, &[], &[]);
        for finding in parts.iter().flat_map(|part| &part.found) {
            if whole.found.iter().all(|known| known.id != finding.id) {
                whole.found.push(finding.clone());
            }
        }
        whole.decided = parts.iter().flat_map(|part| part.decided.clone()).collect();
        whole
    }

    /// An iteration that was recorded several times. An issue is gone only if each looked for it.
    pub fn repeated(verdict: Verdict, takes: &[Self]) -> Self {
        let mut decided = takes.first().map(|first| first.decided.clone()).unwrap_or_default();
        decided.retain(|check| takes.iter().all(|take| take.decided.contains(check)));
        Self { decided, ..Self::joined(verdict, takes) }
    }

    /// An iteration that could not see its target.
    pub fn unobserved() -> Self {
        Self::new(Verdict::Inconclusive, &[], &[])
    }
}

fn digest(check: &str) -> String {
    blake3::hash(check.as_bytes()).to_hex()[..16].to_owned()
}
