//! Joins a browser that runs elsewhere: behind a Playwright server, or at a CDP endpoint.

use std::time::Duration;

use serde_json::{Value, json};
use url::{Host, Url};

use super::driver::{Driver, Refusal, Session, guid_of};
use crate::{Error, tools};

const TIMEOUT: Duration = Duration::from_secs(90);

/// A remote browser, and whether `localhost` is this machine for it.
type Joined = (Session, bool);

/// The address of a remote browser. It may hold a credential, so only its origin is ever shown.
#[derive(Clone, PartialEq, Eq)]
pub struct Endpoint(Url);

impl Endpoint {
    /// Reads a `ws`, `wss`, `http` or `https` address.
    pub fn parse(address: &str) -> Result<Self, Error> {
        let url = Url::parse(address.trim()).ok();
        url.filter(|url| matches!(url.scheme(), "ws" | "wss" | "http" | "https"))
            .map(Self)
            .ok_or_else(|| {
                Error::input(
                    "invalid_option",
                    "the browser to connect to is not a ws, wss, http or https address",
                    "Give a Playwright server, such as ws://host:3000/, or a CDP endpoint, such as \
                     http://host:9222.",
                )
            })
    }

    /// Joins it through the local driver. `options` are for the browser that a server launches.
    pub(crate) async fn join(&self, local: &Driver, options: Value) -> Result<Joined, Error> {
        let joined = tokio::time::timeout(TIMEOUT, self.join_either(local, options)).await;
        let joined = joined.unwrap_or_else(|_| Err(Refusal::new("it did not answer in time")));
        joined.map_err(|refusal| self.unreachable(&refusal))
    }

    /// Both protocols use WebSockets, and hosted browsers put either behind any path.
    async fn join_either(&self, local: &Driver, options: Value) -> Result<Joined, Refusal> {
        let chromium = local.initialize().await?.chromium;
        let server = async { Ok((self.join_server(local, options).await?, true)) };
        let cdp = async { Ok((self.join_cdp(local, &chromium).await?, self.is_loopback())) };
        if self.0.scheme().starts_with("http") || self.0.path().starts_with("/devtools/") {
            first_of(cdp, server).await
        } else {
            first_of(server, cdp).await
        }
    }

    async fn join_server(&self, local: &Driver, mut options: Value) -> Result<Session, Refusal> {
        match (
            self.ask_server(local, &options).await,
            tools::chromium(options["headless"] == false),
        ) {
            // A server on this machine may lack Playwright's own build. With --unsafe it takes ours.
            (Err(refusal), Ok(chromium))
                if self.is_loopback() && refusal.message.contains("Executable doesn't exist") =>
            {
                options["executablePath"] = chromium.to_string_lossy().into();
                self.ask_server(local, &options).await
            }
            (joined, _) => joined,
        }
    }

    async fn ask_server(&self, local: &Driver, options: &Value) -> Result<Session, Refusal> {
        let headers = json!({
            "x-playwright-browser": "chromium",
            "x-playwright-launch-options": options.to_string(),
        });
        // The app under test is usually on this machine's localhost.
        let params = json!({ "endpoint": self.0.as_str(), "headers": headers, "exposeNetwork": "<loopback>" });
        let driver = local.tunnel(params).await?;
        let browser = driver.initialize().await?.launched;
        let browser = browser.ok_or_else(|| Refusal::new("the server offers no browser"))?;
        Ok(Session { driver, browser })
    }

    async fn join_cdp(&self, local: &Driver, chromium: &str) -> Result<Session, Refusal> {
        let params = json!({
            "endpointURL": self.0.as_str(),
            "noDefaults": true,
            "timeout": TIMEOUT.as_millis() as u64,
        });
        let reply = local.call(chromium, "connectOverCDP", params).await?;
        // The tabs that the browser already has are not Loop's to follow.
        drop(local.events(guid_of(&reply["defaultContext"])));
        Ok(Session { driver: local.clone(), browser: guid_of(&reply["browser"]).to_owned() })
    }

    fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        }
    }

    fn unreachable(&self, refusal: &Refusal) -> Error {
        let words = refusal.message.split(|it: char| it.is_whitespace() || "║╔╗╚╝═".contains(it));
        let said: Vec<_> = words.filter(|word| !word.is_empty()).take(60).collect();
        let Self(url) = self;
        let private = [url.query(), url.password(), Some(url.path().trim_matches('/'))];
        let cause = (private.into_iter().flatten().filter(|part| !part.is_empty()))
            .fold(said.join(" "), |cause, part| cause.replace(part, "•••"));
        let version = tools::DRIVER_VERSION;
        Error::environment(
            "connect_failed",
            format!("could not use the browser at {self:?}: {cause}"),
            format!("Check the address. To start a server: `npx playwright@{version} run-server`."),
        )
    }
}

/// The first that succeeds, or else the failure of the likelier one.
async fn first_of(
    likelier: impl Future<Output = Result<Joined, Refusal>>,
    other: impl Future<Output = Result<Joined, Refusal>>,
) -> Result<Joined, Refusal> {
    match likelier.await {
        Err(refusal) => other.await.map_err(|_| refusal),
        joined => joined,
    }
}

impl std::fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.origin().ascii_serialization())
    }
}
