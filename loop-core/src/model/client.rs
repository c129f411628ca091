//! Sends a question, and tries again where that can help.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderValue, RETRY_AFTER};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::OnceCell;
use url::Url;

use super::dialect::Dialect;
use super::reply::{Reply, Unusable, excerpt};
use super::settings::invalid;
use super::spending::{Booking, Tokens};
use super::{Model, Question, question};
use crate::engine::Secrets;
use crate::{Error, Loop, Result};

/// The waits before each further try, unless the server names its own.
const BACKOFF: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(2)];
/// A server that asks for a longer wait is not tried again.
const MAX_WAIT: Duration = Duration::from_secs(30);
const MAX_REPLY_BYTES: usize = 4 << 20;
/// A shorter key is a stand-in such as `EMPTY`, and masking it would spoil ordinary words.
const MIN_KEY_LENGTH: usize = 8;

/// The code of an error that is about one reply, and says nothing of the next question.
pub(super) const BAD_REPLY: &str = "model_bad_reply";

pub(super) struct Client {
    pub(super) model: Model,
    endpoint: Url,
    headers: HeaderMap,
    secrets: Secrets,
    /// Built on first use, since loading the system's certificates is slow.
    http: OnceCell<reqwest::Client>,
    /// What has worked, by the model's name.
    dialects: Mutex<HashMap<String, Dialect>>,
}

/// Why a request has no response.
enum Silence {
    /// It never reached the server.
    Unreachable(String),
    Broken(String),
    TimedOut,
    TooLong,
}

impl Loop {
    /// Asks the model for a `T`: a struct, whose doc comments the model reads in its schema.
    ///
    /// Every request is booked against the budgets first. An error has one of the codes `no_model`,
    /// `invalid_model`, `budget_spent`, `model_unavailable`, `model_rejected` and `model_bad_reply`,
    /// unless the store cannot be used or the call is cancelled.
    pub(crate) async fn ask<T>(&self, question: &Question) -> Result<T>
    where
        T: DeserializeOwned + JsonSchema,
    {
        let schema = question::schema::<T>();
        let question = question.clone().answered_by(&schema);
        let reply = self.complete(&question, &schema).await?;
        let answer = match reply.answer() {
            Err(Unusable::Correctable(fault)) => {
                let said = Some(reply.content()).filter(|said| !said.is_empty());
                let again = (said.into_iter().fold(question, Question::assistant))
                    .user(format!("{} {fault}", include_str!("prompts/again.txt").trim()));
                self.complete(&again, &schema).await?.answer()
            }
            answer => answer,
        };
        answer.map_err(|(Unusable::Final(why) | Unusable::Correctable(why))| {
            Error::environment(BAD_REPLY, why, "Try again, or use a more capable model.")
        })
    }

    /// Gets a reply that is not a failure.
    async fn complete(&self, question: &Question, schema: &Value) -> Result<Reply> {
        let client = self.model.client()?;
        let name = self.model_name(question)?;
        let mut dialect = client.dialects().get(name).copied().unwrap_or_default();
        let mut backoff = BACKOFF.into_iter();
        loop {
            let body = dialect.body(name, question, schema);
            let (error, asked_wait) = match self.send(question, schema, &body).await? {
                Err(silence) if silence.may_pass() => (client.silent(silence), None),
                Err(silence) => return Err(client.silent(silence)),
                Ok(reply) => {
                    let Some((status, complaint)) = reply.failure() else {
                        client.dialects().insert(name.to_owned(), dialect);
                        return Ok(reply);
                    };
                    if let Some(simpler) = dialect.after(status, &complaint) {
                        dialect = simpler;
                        continue;
                    }
                    let error = failed(status, &complaint, reply.retry_after);
                    if !is_passing(status) {
                        return Err(error);
                    }
                    (error, reply.retry_after)
                }
            };
            let wait = backoff.next().map(|usual| asked_wait.unwrap_or(usual));
            let wait = wait.filter(|wait| *wait <= MAX_WAIT).ok_or(error)?;
            let waited = self.token().run_until_cancelled(tokio::time::sleep(wait)).await;
            waited.ok_or_else(Error::interrupted)?;
        }
    }

    /// Makes one request, between reserving its cost and settling it.
    async fn send(
        &self,
        question: &Question,
        schema: &Value,
        body: &Value,
    ) -> Result<Result<Reply, Silence>> {
        let client = self.model.client()?;
        let http = client.http().await?;
        let (name, prices) = client.model.choose(question.has_images())?;
        // A server may add the schema to the prompt once more.
        let input = question.worst_input() + schema.to_string().len();
        let worst =
            Tokens { input: input.try_into().unwrap_or(u32::MAX), output: question.max_tokens };
        if self.token().is_cancelled() {
            return Err(Error::interrupted());
        }
        let booking = Booking { purpose: question.purpose, model: name.to_owned(), prices, worst };
        let reservation = self.reserve(booking, client.model.budget).await?;
        self.model.count_call();
        let sent = self.token().run_until_cancelled(client.post(http, body)).await;
        let sent = sent.ok_or_else(Error::interrupted)?;
        let spent = match &sent {
            Ok(reply) => reply.tokens(),
            Err(Silence::Unreachable(_)) => Some(Tokens::default()),
            Err(_) => None,
        };
        if let Some(spent) = spent {
            reservation.settle(spent).await?;
        }
        Ok(sent)
    }
}

impl Client {
    pub(super) fn new(model: Model) -> Result<Self> {
        model.check()?;
        let endpoint = endpoint(&model.url)
            .ok_or_else(|| invalid("the model's address is not an http:// or https:// URL"))?;
        let mut headers = HeaderMap::new();
        if let Some(key) = &model.key {
            let mut value =
                HeaderValue::try_from(format!("Bearer {}", key.trim())).map_err(|_| {
                    let message = "the model's key has a character that cannot be sent";
                    Error::input("invalid_model", message, "Copy it into LOOP_MODEL_KEY again.")
                })?;
            value.set_sensitive(true);
            headers.insert(AUTHORIZATION, value);
        }
        let keys = model.key.clone().into_iter().chain(endpoint.password().map(str::to_owned));
        let secrets = Secrets::new(keys.filter(|key| key.len() >= MIN_KEY_LENGTH));
        let (http, dialects) = Default::default();
        Ok(Self { model, endpoint, headers, secrets, http, dialects })
    }

    fn dialects(&self) -> MutexGuard<'_, HashMap<String, Dialect>> {
        self.dialects.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn http(&self) -> Result<&reqwest::Client> {
        let build = || async {
            // A redirect would take the frames to an address that the user never named.
            (loop_capture::http::builder_for(&self.endpoint))
                .redirect(reqwest::redirect::Policy::none())
                .timeout(self.model.timeout)
                .build()
        };
        let built = self.http.get_or_try_init(build).await;
        built.map_err(|cause| self.silent(Silence::Unreachable(root_cause(cause))))
    }

    async fn post(&self, http: &reqwest::Client, body: &Value) -> Result<Reply, Silence> {
        let request = http.post(self.endpoint.clone()).headers(self.headers.clone()).json(body);
        let mut response = request.send().await?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > MAX_REPLY_BYTES {
                return Err(Silence::TooLong);
            }
        }
        // Servers repeat a key that they do not accept.
        let text = self.secrets.mask(&String::from_utf8_lossy(&bytes));
        let retry_after = response.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok());
        Ok(Reply::new(response.status().as_u16(), retry_after, &text))
    }

    fn silent(&self, silence: Silence) -> Error {
        let check = "Check LOOP_MODEL_URL, and that the server is running.";
        let (what, hint) = match silence {
            Silence::Unreachable(cause) => (format!("cannot be reached: {cause}"), check),
            Silence::Broken(cause) => (format!("broke off: {cause}"), check),
            Silence::TooLong => (format!("sent over {} MB", MAX_REPLY_BYTES >> 20), check),
            Silence::TimedOut => (
                format!("timed out after {} s", self.model.timeout.as_secs_f64()),
                "Raise LOOP_MODEL_TIMEOUT, or use a faster model.",
            ),
        };
        let origin = self.endpoint.origin().ascii_serialization();
        Error::environment("model_unavailable", format!("the model at {origin} {what}"), hint)
    }
}

impl Silence {
    /// A model that was too slow once would be again, and each try may be billed.
    fn may_pass(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::Broken(_))
    }
}

impl From<reqwest::Error> for Silence {
    fn from(error: reqwest::Error) -> Self {
        match error {
            _ if error.is_timeout() => Self::TimedOut,
            _ if error.is_connect() => Self::Unreachable(root_cause(error)),
            _ => Self::Broken(root_cause(error)),
        }
    }
}

/// The innermost cause, without the address, which can hold a key.
fn root_cause(error: reqwest::Error) -> String {
    let error: &dyn std::error::Error = &error.without_url();
    std::iter::successors(Some(error), |it| it.source()).last().unwrap_or(error).to_string()
}

fn endpoint(base: &str) -> Option<Url> {
    let mut url = Url::parse(base).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    let base = url.path().trim_end_matches('/').trim_end_matches("/chat/completions");
    url.set_path(&format!("{base}/chat/completions"));
    Some(url)
}

fn is_passing(status: u16) -> bool {
    matches!(status, 408 | 409 | 429 | 500 | 502..)
}

fn failed(status: u16, complaint: &str, retry_after: Option<Duration>) -> Error {
    let mut message = format!("the model's server answered HTTP {status}");
    if let Some(wait) = retry_after.filter(|wait| *wait > MAX_WAIT) {
        message += &format!(" and asked for a wait of {} s", wait.as_secs());
    }
    if !complaint.trim().is_empty() {
        message += &format!(": {}", excerpt(complaint));
    }
    let (code, hint) = match status {
        _ if is_passing(status) => ("model_unavailable", "Try again later."),
        401 | 403 => ("model_rejected", "Check LOOP_MODEL_KEY."),
        402 => ("model_rejected", "Check the account's credit."),
        _ => ("model_rejected", "Check the model's name, and that LOOP_MODEL_URL ends in /v1."),
    };
    Error::environment(code, message, hint)
}
