//! Holds back the requests that could change data, while controls are tried.

use loop_eval::audit::Withheld;
use loop_eval::explore::MADE_UP_HOST;
use serde_json::json;
use url::{Origin, Url};

use super::routes::RouteCall;
use crate::http::is_local;

/// Words in an address by which even a `GET` tells that it changes something.
const CHANGING: [&str; 9] =
    ["delete", "remove", "destroy", "logout", "signout", "unsubscribe", "cancel", "purge", "reset"];

/// What is held back.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Hold {
    #[default]
    Nothing,
    /// What could change data, until the next document has come.
    UntilReloaded,
    /// That, and every navigation.
    Everything,
}

/// It gets requests only once the context has been told to intercept them.
#[derive(Debug, Default)]
pub(crate) struct Gate {
    pub(crate) hold: Hold,
    pub(crate) bounds: Option<Bounds>,
    /// How many requests it has held back.
    pub(crate) held: usize,
    /// Those of them that no trial has yet taken.
    pub(crate) unsent: Vec<Withheld>,
}

/// What an exploration may do, which changes data on purpose.
#[derive(Debug)]
pub(crate) struct Bounds {
    origin: Option<Origin>,
    /// Whether it may send data to a host that is not this machine.
    reaches_out: bool,
    pub(crate) may_delete: bool,
}

impl Bounds {
    pub(crate) fn new(url: &str, reaches_out: bool) -> Self {
        let origin = Url::parse(url).ok().map(|it| it.origin()).filter(Origin::is_tuple);
        Self { origin, reaches_out, may_delete: false }
    }

    fn bars(&self, (method, address, navigates): (&str, &str, bool)) -> bool {
        let Ok(url) = Url::parse(address) else { return true };
        let is_own = self.origin.as_ref().map_or(url.scheme() == "file", |it| *it == url.origin());
        let writes = !matches!(method, "GET" | "HEAD" | "OPTIONS");
        let deletes =
            method == "DELETE" || could_change_data("GET", address) && (writes || navigates);
        deletes && !self.may_delete
            || !is_own && (navigates || url.host_str() == Some(MADE_UP_HOST))
            || writes && !self.reaches_out && !is_local(&url)
    }
}

impl Gate {
    /// Lets a route go on, or ends it as if the page had cancelled it. `request` is its method, its
    /// address and whether it navigates.
    pub(crate) fn pass(&mut self, request: Option<(&str, &str, bool)>) -> RouteCall {
        let is_held = match (self.hold, request) {
            (Hold::Nothing, _) => {
                self.bounds.as_ref().zip(request).is_some_and(|(it, request)| it.bars(request))
            }
            (Hold::UntilReloaded, Some(("GET", _, true))) => false,
            (_, Some((method, url, navigates))) => navigates || could_change_data(method, url),
            (_, None) => true,
        };
        if is_held {
            self.held += usize::from(request.is_some());
            self.unsent.extend(request.map(|(method, url, _)| Withheld::Request {
                method: method.to_owned(),
                url: url.to_owned(),
            }));
            ("abort", json!({ "errorCode": "aborted" }))
        } else {
            ("continue", json!({ "isFallback": false }))
        }
    }

    pub(super) fn reloaded(&mut self) {
        if self.hold == Hold::UntilReloaded {
            self.hold = Hold::Nothing;
        }
    }
}

fn could_change_data(method: &str, url: &str) -> bool {
    let path = url.splitn(4, '/').nth(3).unwrap_or_default().to_lowercase().replace(['-', '_'], "");
    let is_changing = |part: &str| CHANGING.iter().any(|word| part.starts_with(word));
    let is_file = |part: &&str| part.contains('.') && !part.ends_with(".php");
    !matches!(method, "GET" | "HEAD" | "OPTIONS")
        || path.split(['/', '?', '&', '=']).filter(|part| !is_file(part)).any(is_changing)
}
