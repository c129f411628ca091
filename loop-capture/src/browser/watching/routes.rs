//! Answers requests in the server's place, or holds them up.

use std::time::Duration;

use serde_json::{Value, json};
use url::{Position, Url};

use crate::browser::playwright::Driver;
use crate::recorder::Mocked;
use crate::script::Mock;

/// It gets requests only once the context has been told to intercept them.
#[derive(Debug, Default)]
pub(crate) struct Routes {
    /// For every fetch and XHR.
    pub(crate) latency: Duration,
    pub(crate) mocks: Vec<Mocked>,
}

/// A call that ends a route.
pub(crate) type RouteCall = (&'static str, Value);

/// Whether a text is a pattern, in which `*` stands for anything.
fn is_like(pattern: &str, text: &str) -> bool {
    let mut parts = pattern.split('*');
    let Some(mut rest) = text.strip_prefix(parts.next().unwrap_or_default()) else { return false };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}

impl Mock {
    fn takes(&self, method: &str, address: &str) -> bool {
        let Ok(url) = Url::parse(address) else { return false };
        let end = if self.url.contains('?') { Position::AfterQuery } else { Position::AfterPath };
        let pattern = match self.url.trim_start_matches("./") {
            whole if whole.contains("://") || whole.starts_with(['/', '*']) => whole.to_owned(),
            tail => format!("*/{tail}"),
        };
        let start =
            if pattern.starts_with('/') { Position::BeforePath } else { Position::BeforeScheme };
        let own = &url[start..end];
        let decoded = percent_encoding::percent_decode_str(own).decode_utf8_lossy();
        self.method.as_ref().is_none_or(|it| it == method)
            && (is_like(&pattern, own) || is_like(&pattern, &decoded))
    }

    fn ending(&self) -> Option<RouteCall> {
        if self.abort {
            return Some(("abort", json!({ "errorCode": "failed" })));
        } else if self.status.is_none() && self.body.is_none() && !self.delay.is_zero() {
            return None;
        }
        let body = self.body.as_deref().unwrap_or_default();
        let kind = match serde_json::from_str::<serde::de::IgnoredAny>(body) {
            Ok(_) => "application/json",
            Err(_) if body.trim_start().starts_with('<') => "text/html; charset=utf-8",
            Err(_) => "text/plain; charset=utf-8",
        };
        let headers = json!([{ "name": "content-type", "value": kind }]);
        let status = self.status.unwrap_or(200);
        Some((
            "fulfill",
            json!({ "status": status, "headers": headers, "body": body, "isBase64": false }),
        ))
    }
}

impl Routes {
    pub(crate) fn add(&mut self, step: usize, mock: &Mock) {
        if self.mocks.iter().all(|it| it.step != step) {
            self.mocks.push(Mocked { step, mock: mock.clone(), requests: 0 });
        }
    }

    /// Ends a route as the last mock that takes it says, or else in the `usual` way.
    pub(crate) fn take(
        &mut self,
        driver: &Driver,
        route: &str,
        request: &Asked,
        usual: impl FnOnce() -> RouteCall,
    ) {
        let mut delay = if request.is_fetch { self.latency } else { Duration::ZERO };
        let mut mocks = self.mocks.iter_mut().rev();
        let mocked = mocks.find(|it| it.mock.takes(&request.method, &request.url)).and_then(|it| {
            it.requests += 1;
            delay += it.mock.delay;
            it.mock.ending()
        });
        let (method, params) = mocked.unwrap_or_else(usual);
        let (driver, route) = (driver.clone(), route.to_owned());
        tokio::spawn(async move {
            tokio::time::sleep(delay).await;
            driver.call(&route, method, params).await
        });
    }
}

/// What a route is for.
#[derive(Debug, Default)]
pub(crate) struct Asked {
    pub(super) method: String,
    pub(super) url: String,
    pub(super) is_fetch: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mock_takes_its_own_addresses_and_no_others() {
        let address = "http://localhost:3000/api/my%20items?page=2";
        let takes =
            |url: &str| Mock { url: url.to_owned(), ..Mock::default() }.takes("GET", address);
        for url in [
            "/api/my items",
            "/api/*",
            "**/my%20items",
            "api/my items",
            "/api/*?page=2",
            "http://*/api/*",
        ] {
            assert!(takes(url), "{url}");
        }
        for url in
            ["/api", "/my items", "items", "/api/*?page=3", "https://*/api/*", "/api/my items/*"]
        {
            assert!(!takes(url), "{url}");
        }
        let post = Mock { url: "*".to_owned(), method: Some("POST".to_owned()), ..Mock::default() };
        assert!(post.takes("POST", address) && !post.takes("GET", address));
    }
}
