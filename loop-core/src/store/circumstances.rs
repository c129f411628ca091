//! What a verdict depends on, as digests.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use url::Url;

/// How many different addresses are remembered.
const MAX_LOADS: usize = 10_000;
/// The parameters with which dev servers keep a file out of caches.
const CACHE_BUSTERS: [&str; 8] = ["t", "v", "ts", "_", "ver", "time", "timestamp", "nonce"];
/// A number with this many digits is a time.
const TIME_DIGITS: usize = 10;
/// Marks the key of an address that names no file.
const ROUTE: char = '/';

/// All that Loop can see of what a verdict depends on. It holds only digests.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Circumstances {
    /// The versions of the project's source before and after, which differ if the app writes to it.
    /// There are none if it was too large to read.
    pub(crate) sources: Vec<String>,
    pub(crate) loads: Loads,
    pub(crate) wait_limit_s: Option<f64>,
}

/// The digests of the documents, scripts and style sheets that were loaded, by their addresses.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Loads(BTreeMap<String, BTreeSet<String>>);

impl Circumstances {
    /// Adds those of a recording that followed at once.
    pub(crate) fn absorb(&mut self, later: Self) {
        self.sources.extend(later.sources);
        self.loads.absorb(later.loads);
        self.wait_limit_s = later.wait_limit_s;
    }

    /// Whether something was seen both times, and all of that is the same.
    pub(crate) fn are_as(&self, earlier: &Self) -> bool {
        self.are_as_but_for_loads(earlier) && !self.loads.differ_from(&earlier.loads)
    }

    pub(crate) fn are_as_but_for_loads(&self, earlier: &Self) -> bool {
        let is_same_app = match self.sources.first().filter(|_| !earlier.sources.is_empty()) {
            Some(source) => earlier.sources.contains(source),
            None => self.loads.shared(&earlier.loads).next().is_some(),
        };
        is_same_app && self.wait_limit_s == earlier.wait_limit_s
    }
}

impl Loads {
    pub(crate) fn add(&mut self, address: &str, digest: &str) {
        if self.0.len() < MAX_LOADS {
            self.0.entry(key(address)).or_default().insert(short(digest));
        }
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        for (address, digests) in other.0 {
            self.0.entry(address).or_default().extend(digests);
        }
    }

    /// Whether an address gave other bytes. One that only either loaded says nothing, since a flow
    /// that fails may not get as far.
    pub(crate) fn differ_from(&self, other: &Self) -> bool {
        self.shared(other).any(|(_, is_same)| !is_same)
    }

    /// Whether all that differs is what a server may render anew, beside files that are the same.
    pub(crate) fn differ_only_in_routes(&self, other: &Self) -> bool {
        let files = || self.shared(other).filter(|(key, _)| !key.starts_with(ROUTE));
        self.differ_from(other) && files().next().is_some() && files().all(|(_, is_same)| is_same)
    }

    /// The addresses that both loaded, and whether each gave the same. Those that have been seen to
    /// vary with no edit are left out.
    fn shared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a str, bool)> {
        self.0.iter().filter_map(|(key, ours)| {
            let theirs = other.0.get(key)?;
            (ours.len() == 1 && theirs.len() == 1).then(|| (key.as_str(), ours == theirs))
        })
    }
}

/// A digest of an address, without what changes from one start of a server to the next.
fn key(address: &str) -> String {
    let Ok(url) = Url::parse(address) else { return short(address) };
    let is_time = |text: &str| text.chars().filter(char::is_ascii_digit).count() >= TIME_DIGITS;
    let lasting = url.query_pairs().filter(|(name, value)| {
        !(CACHE_BUSTERS.contains(&&**name) || is_time(name) || is_time(value))
    });
    let query: String = lasting.map(|(name, value)| format!("&{name}={value}")).collect();
    let is_file = url.path().rsplit('/').next().is_some_and(|name| name.contains('.'));
    let digest = short(&format!("{}{}?{query}", url.host_str().unwrap_or_default(), url.path()));
    if is_file { digest } else { format!("{ROUTE}{digest}") }
}

fn short(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..12].to_owned()
}
