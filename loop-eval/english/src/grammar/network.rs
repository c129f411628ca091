//! Requests, downloads and new tabs.

use loop_formula::{Predicate, RequestFilter, RequestOutcome, Subject};

use super::{Parser, Reads, map};
use crate::meaning::{Noun, NounRole, Said};
use crate::words::has;

const REQUESTS: &str = "network/api/http/xhr/ajax/fetch/backend/server? \
    request/requests/call/calls|api|endpoint|api/server response/responses|xhr/xhrs/fetches|server";

/// Of those words, the ones that leave out the page's own documents and images.
const OF_SCRIPTS: &str = "api xhr xhrs ajax fetch fetches backend endpoint call calls";

const METHODS: &str = "get post put patch delete";

/// Verbs for sending a request to their subject, with the method that each tells.
const SENDING: super::Table<Option<&str>> = &[
    (Some("POST"), "posted to?"),
    (Some("PATCH"), "patched"),
    (None, "called|requested|fetched|hit"),
];

impl Parser<'_> {
    /// "404", "5xx", "server error".
    pub(super) fn status(&self, at: usize) -> Option<((u16, u16), usize)> {
        let classes = &[((400, 499), "client error"), ((500, 599), "server error")];
        if let Some(class) = self.row(at, classes).filter(|_| self.follows(at, "a")) {
            return Some(class);
        }
        let (code, end) = self.whole(at)?;
        let code = u16::try_from(code).ok()?;
        match self.eat(end, "xx") {
            Some(end) => (1..=5).contains(&code).then(|| ((code * 100, code * 100 + 99), end)),
            None => (100..600).contains(&code).then_some(((code, code), end)),
        }
    }

    fn path(&self, at: usize) -> Option<(String, usize)> {
        self.verbatim(at).filter(|(text, _)| text.contains('/'))
    }

    /// "POST request to /api/save", "API calls", "GET /health", "request body".
    pub(super) fn requests(&self, at: usize) -> Reads<Noun> {
        let verb = self
            .token(at)
            .filter(|token| has(METHODS, &token.key) || has("posts gets puts", &token.key));
        let next = at + usize::from(verb.is_some());
        let (url, next) = self.path(next).map_or((None, next), |(url, end)| (Some(url), end));
        let shouted =
            verb.is_some_and(|verb| !verb.text.trim_end_matches('s').contains(char::is_lowercase));
        let part = |at| self.eat(at, "'s? body/payload");
        let bare = self.eat(at, "payload");
        let Some(end) = self.eat(next, REQUESTS).or(shouted.then_some(next)).or(bare) else {
            return Vec::new();
        };
        let filter = RequestFilter {
            api: (next..end).any(|at| has(OF_SCRIPTS, self.key(at))),
            method: verb.map(|verb| verb.key.trim_end_matches('s').to_uppercase()),
            url,
            ..RequestFilter::ending(RequestOutcome::Any)
        };
        let is_plural = self.key(end - 1).ends_with('s') && self.path(end - 1).is_none();
        let mut reads = self.addressed(filter, end);
        reads.splice(..0, part(end).map(|end| (reads[0].0.clone(), end)));
        let noun = |filter| Noun {
            plural: is_plural,
            ..Noun::new(Subject::Network, NounRole::Request { filter, all: false, times: None })
        };
        let mut nouns = map(reads.clone(), noun);
        nouns
            .extend(reads.into_iter().filter_map(|(filter, end)| Some((noun(filter), part(end)?))));
        nouns
    }

    /// A filter, and the same with the address and the body that follow.
    fn addressed(&self, filter: RequestFilter, at: usize) -> Reads<RequestFilter> {
        let mut reads = vec![(filter.clone(), at)];
        let address = self
            .eat(at, "to|for|on")
            .and_then(|at| self.verbatim(at))
            .filter(|_| filter.url.is_none());
        reads.extend(map(address, |url| RequestFilter { url: Some(url), ..filter.clone() }));
        for (filter, at) in reads.clone() {
            let told = self.eat(at, "with a/the? body/payload containing/including/of?|with a/the body/payload that contains/includes|containing|carrying|sending|with");
            let body = told
                .and_then(|at| self.verbatim(at).or_else(|| self.labels(at).into_iter().next()));
            let body = body.map(|(text, end)| (text, self.skip(end, "in the/its body/payload")));
            reads.extend(map(body, |body| RequestFilter { body: Some(body), ..filter.clone() }));
        }
        reads
    }

    /// "Is sent to /api/save", "is POSTed", "is downloaded", "opens in a new tab".
    pub(super) fn traffic(&self, at: usize) -> Reads<Said> {
        let any = RequestFilter::ending(RequestOutcome::Any);
        let sent = self.eat(at, "made|sent|fired|issued|called|triggered|go~ out?");
        let mut reads =
            map(sent.map_or(Vec::new(), |at| self.addressed(any.clone(), at)), Said::Sent);
        for (method, next) in self.rows(at, SENDING) {
            let filter = RequestFilter { method: method.map(str::to_owned), ..any.clone() };
            reads.extend(map(self.addressed(filter, next), Said::Sent));
        }
        if let Some(next) = self.eat(at, "download~") {
            reads.push((Said::Downloaded, next));
            reads.extend(map(self.noun_lists(next), |files| {
                Said::Of(files, Box::new(Said::Downloaded))
            }));
        }
        reads.extend(
            self.eat(at, "open~ up? in a new/another/separate browser? tab/window")
                .map(|end| (Said::InNewTab, end)),
        );
        reads
    }

    /// "Download", "new tab at /help".
    pub(super) fn browser_events(&self, at: usize) -> Reads<Noun> {
        let event = |predicate| Noun::new(Subject::Page, NounRole::Event(predicate));
        let mut reads = Vec::new();
        if let Some(next) = self.eat(at, "new/separate browser? tab/tabs/window/windows") {
            let address = self.eat(next, "at|with|to|for|on").and_then(|at| self.path(at));
            reads.extend(map(address, |it| event(Predicate::OpensTab(Some(it)))));
            reads.push((event(Predicate::OpensTab(None)), next));
        }
        let download =
            self.eat(at, "file? download/downloads").filter(|end| self.kinds(*end).is_empty());
        reads.extend(download.map(|end| (event(Predicate::Downloads(None)), end)));
        reads
    }
}
