//! What trials of controls kept from happening, and which claims that leaves unproven.

use std::collections::HashSet;

use serde::Deserialize;

use super::finding::called;
use super::measure::Trial;
use super::rule::{self, AuditRule};
use crate::observation::Observation;
use crate::text::{counted, excerpt};

/// The rules that a server's answer, or what the page does with it, could break.
pub(super) const AT_STAKE: [AuditRule; 4] = [rule::REQUEST, rule::DEAD, rule::CONSOLE, rule::STUCK];
const MAX_NAMED: usize = 10;

/// Something that a click would have done.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Withheld {
    /// A request, a form's post or a navigation.
    Request {
        /// Its method.
        method: String,
        /// Its address without the query, and without the origin if that is the page's.
        url: String,
    },
    /// A message on a socket.
    Message,
    /// Whatever follows a `confirm()` or a `prompt()` that is accepted.
    Consent,
}

#[derive(Debug, Default)]
pub(super) struct Withholdings {
    /// Each with the first control that led to it.
    held: Vec<(Withheld, String)>,
    /// The method and address of each request that a server answered.
    answered: HashSet<(String, String)>,
}

impl Withholdings {
    pub(super) fn observe(&mut self, observation: &Observation) {
        if let Observation::Request(request) = observation
            && request.status.is_some()
        {
            let url = request.url.split(['?', '#']).next().unwrap_or_default();
            self.answered.insert((request.method.clone(), url.to_owned()));
        }
    }

    pub(super) fn note(&mut self, trial: &Trial) {
        for what in &trial.withheld {
            let entry = (what.clone(), called(&trial.control.part));
            let is_request = matches!(what, Withheld::Request { .. });
            if !self.held.iter().any(|it| *it == entry || (is_request && it.0 == *what)) {
                self.held.push(entry);
            }
        }
    }

    /// What was held back, but for the requests that a script's steps sent for real.
    pub(super) fn unobserved(&self) -> Vec<String> {
        let told = self.held.iter().filter_map(|(what, control)| match what {
            Withheld::Request { method, url } if self.was_answered(method, url) => None,
            Withheld::Request { method, url } => Some(format!(
                "the request {method} {}, which a click on {control} sends, was held back",
                excerpt(url, 200)
            )),
            Withheld::Message => {
                Some(format!("the socket message that a click on {control} sends was held back"))
            }
            Withheld::Consent => {
                Some(format!("the question that a click on {control} asks was answered with no"))
            }
        });
        let mut told: Vec<_> = told.collect();
        if told.len() > MAX_NAMED {
            let rest = told.drain(MAX_NAMED..).count() as u64;
            told.push(format!("what was held back of {}", counted(rest, "further click")));
        }
        told
    }

    fn was_answered(&self, method: &str, url: &str) -> bool {
        // A `GET` of a path with another query may well be another thing.
        let has_path = |whole: &str| whole.splitn(4, '/').nth(3) == url.strip_prefix('/');
        let is_it = |whole: &str| whole == url || (url.starts_with('/') && has_path(whole));
        method != "GET" && self.answered.iter().any(|it| it.0 == method && is_it(&it.1))
    }
}
