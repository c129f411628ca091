//! Holds back the requests that could change data, while controls are tried.

use loop_eval::audit::Withheld;
use serde_json::json;

use crate::browser::routes::Ending;

/// Words in an address by which even a `GET` tells that it changes something.
const CHANGING: [&str; 9] =
    ["delete", "remove", "destroy", "logout", "signout", "unsubscribe", "cancel", "purge", "reset"];

/// What is held back.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Hold {
    #[default]
    Nothing,
    /// What could change data, until the next document has come.
    UntilReloaded,
    /// That, and every navigation.
    Everything,
}

/// It gets requests only once the context has been told to intercept them.
#[derive(Debug, Default)]
pub(in crate::browser) struct Gate {
    pub(super) hold: Hold,
    /// How many requests it has held back.
    pub(super) held: usize,
    /// Those of them that no trial has yet taken.
    pub(super) unsent: Vec<Withheld>,
}

impl Gate {
    /// Lets a route go on, or ends it as if the page had cancelled it. `request` is its method, its
    /// address and whether it navigates.
    pub(in crate::browser) fn pass(&mut self, request: Option<(&str, &str, bool)>) -> Ending {
        let is_held = match (self.hold, request) {
            (Hold::Nothing, _) => false,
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

    pub(in crate::browser) fn reloaded(&mut self) {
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
