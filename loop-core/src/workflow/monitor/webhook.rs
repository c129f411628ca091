//! Posts events, signed. The address is never stored or shown, since it often holds a token.

use std::path::Path;
use std::time::Duration;

use ring::hmac;
use url::Url;

use crate::report::Event;
use crate::store::file;
use crate::{Error, Result};

const SECRET: &str = "LOOP_WEBHOOK_SECRET";
const TIMEOUT: Duration = Duration::from_secs(5);
/// The pause before each attempt.
const ATTEMPTS: [Duration; 3] =
    [Duration::ZERO, Duration::from_millis(500), Duration::from_secs(1)];

pub(super) struct Webhook {
    url: Url,
    client: reqwest::Client,
    secret: String,
    /// Whether the secret was drawn, for want of the user's own.
    is_drawn: bool,
}

impl Webhook {
    pub(super) fn new(url: &str) -> Result<Self> {
        let url = Url::parse(url.trim()).ok().filter(|it| matches!(it.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| {
            let hint = "Give a whole address, such as https://example.com/hooks/loop.";
            Error::input("invalid_option", "the webhook is not an http or https URL", hint)
        })?;
        // A redirect would take the event to an address that the user did not name.
        let builder = loop_capture::http::builder_for(&url);
        let client = builder.redirect(reqwest::redirect::Policy::none()).timeout(TIMEOUT).build();
        let client = client.map_err(unavailable)?;
        let given = std::env::var(SECRET).ok().filter(|secret| !secret.is_empty());
        let is_drawn = given.is_none();
        Ok(Self { url, client, secret: given.map_or_else(draw_secret, Ok)?, is_drawn })
    }

    /// Stores a secret that was drawn, and gives the note that says where.
    pub(super) fn keep_drawn_secret(&self, dir: &Path) -> Result<Option<String>> {
        if !self.is_drawn {
            return Ok(None);
        }
        let path = dir.join("webhook.secret");
        file::write_atomically(&path, |out| out.write_all(self.secret.as_bytes()))?;
        Ok(Some(format!(
            "{SECRET} is not set, so events are signed with the key in {}.",
            path.display()
        )))
    }

    /// Posts the monitor's event with this number, or says why it could not.
    pub(super) async fn post(&self, event: &Event, number: usize) -> Result<(), String> {
        let body = serde_json::to_vec(event).map_err(|cause| cause.to_string())?;
        let mut failure = String::new();
        for pause in ATTEMPTS {
            tokio::time::sleep(pause).await;
            let request = (self.client.post(self.url.clone()).body(body.clone()))
                .header("content-type", "application/json")
                .header("x-loop-delivery", format!("{}-{number}", event.monitor_id))
                .header("x-loop-signature", signature(&self.secret, &body));
            failure = match request.send().await {
                Ok(response) if response.status().is_success() => return Ok(()),
                Ok(response) => format!("it answered with status {}", response.status().as_u16()),
                Err(cause) if cause.is_timeout() => {
                    format!("it did not answer within {} s", TIMEOUT.as_secs())
                }
                Err(cause) if cause.is_connect() => "no connection could be made".to_owned(),
                Err(cause) => cause.without_url().to_string(),
            };
        }
        Err(format!("{failure}, on the last of {} attempts", ATTEMPTS.len()))
    }
}

fn signature(secret: &str, body: &[u8]) -> String {
    let key = hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes());
    format!("sha256={}", hex(hmac::sign(&key, body).as_ref()))
}

fn draw_secret() -> Result<String> {
    let random = ring::rand::generate::<[u8; 32]>(&ring::rand::SystemRandom::new());
    Ok(hex(&random.map_err(unavailable)?.expose()))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn unavailable(cause: impl std::fmt::Display) -> Error {
    let message = format!("the webhook cannot be set up: {cause}");
    Error::environment("webhook_unavailable", message, "Check this machine's CA certificates.")
}

#[cfg(test)]
mod tests {
    /// Test case 2 of RFC 4231.
    #[test]
    fn signs_with_hmac_sha256() {
        assert_eq!(
            super::signature("Jefe", b"what do ya want for nothing?"),
            "sha256=5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
        );
    }
}
