//! Who may ask: the token, the Host and Origin checks, and the headers of every answer.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use ring::digest::{SHA256, digest};
use ring::rand::{SystemRandom, generate};

use super::refusal::Refusal;
use super::{App, Audience};
use crate::answer::Failure;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    media-src 'self'; connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; \
    base-uri 'none'; form-action 'none'";

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

/// A secret that exists only in this process and in the browser's tab. It is never a cookie, which
/// the browser would also send to the app under test, on another port of the same host.
pub(super) struct Token(String);

/// What a token is looked up and compared by, so that timing tells nothing of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(Vec<u8>);

impl Token {
    pub(super) fn new() -> Result<Self, Failure> {
        Ok(Self(BASE64_URL_SAFE_NO_PAD.encode(random()?)))
    }

    pub(super) fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.0)
    }
}

impl std::fmt::Display for Token {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl Fingerprint {
    fn of(token: &str) -> Self {
        Self(digest(&SHA256, token.as_bytes()).as_ref().to_vec())
    }

    /// Of the token that a request carries.
    pub(super) fn presented(headers: &HeaderMap) -> Self {
        let bearer = text(headers, header::AUTHORIZATION).and_then(|it| it.strip_prefix("Bearer "));
        Self::of(bearer.unwrap_or_default())
    }
}

pub(super) fn random() -> Result<[u8; 32], Failure> {
    let bytes = generate(&SystemRandom::new()).map(|it| it.expose());
    bytes.map_err(|_| Failure::system("make a token", &std::io::Error::other("no randomness")))
}

/// Refuses a request that another site has made the browser send.
pub(super) async fn guard(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let mut response = match admit(&app, &request) {
        Ok(()) => next.run(request).await,
        Err(message) => {
            let hint = "Open the address that `loop serve` printed.";
            Refusal::new(StatusCode::FORBIDDEN, "forbidden", message, hint).into_response()
        }
    };
    for (name, value) in HEADERS {
        response.headers_mut().append(name, HeaderValue::from_static(value));
    }
    response
}

fn admit(app: &App, request: &Request) -> Result<(), &'static str> {
    let host = text(request.headers(), header::HOST).unwrap_or_default();
    // A name that an outside site has pointed at the loopback address would make it the same origin.
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    if matches!(app.audience, Audience::Owner { .. }) && !matches!(name, "127.0.0.1" | "localhost")
    {
        return Err("this server answers only as 127.0.0.1 or localhost");
    }
    let only_reads = [Method::GET, Method::HEAD].contains(request.method());
    match text(request.headers(), header::ORIGIN) {
        Some(origin) if origin.split_once("://").is_some_and(|(_, from)| from == host) => Ok(()),
        None if only_reads => Ok(()),
        // The sample's sandbox has no origin. The address of a file is signed, and is proof enough.
        Some("null") if only_reads && request.uri().path().starts_with("/files/") => Ok(()),
        _ => Err("the request does not come from this server's own page"),
    }
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}
