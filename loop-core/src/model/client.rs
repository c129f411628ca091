//! Sends a question, and tries again where that can help.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderValue, RETRY_AFTER};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tokio::sync::OnceCell;
use url::Url;

use super::complaint::{BAD_REPLY, Cause, MAX_WAIT, REJECTED};
use super::delivery::Counts;
use super::dialect::Dialect;
use super::question::Size;
use super::reply::{Reply, Unusable};
use super::settings::invalid;
use super::spending::{Booking, Tokens};
use super::{Model, Question, question};
use crate::engine::Secrets;
use crate::{Error, Loop, Result};

/// The waits before each further try, unless the server names its own.
const BACKOFF: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(2)];
const MAX_REPLY_BYTES: usize = 4 << 20;
/// A shorter key is a stand-in such as `EMPTY`, and masking it would spoil ordinary words.
const MIN_KEY_LENGTH: usize = 8;

pub(super) struct Client {
    pub(super) model: Model,
    endpoint: Url,
    headers: HeaderMap,
    extra_fields: Map<String, Value>,
    secrets: Secrets,
    /// Built on first use, since loading the system's certificates is slow.
    http: OnceCell<reqwest::Client>,
    /// What has worked, by the model's name.
    dialects: Mutex<HashMap<String, Dialect>>,
    /// What is reserved for a picture. It grows if the server counts more.
    image_reserve: AtomicU32,
    /// What the server counts for a picture, by its size and how many were sent together.
    image_costs: Mutex<HashMap<(Size, u32), Counts>>,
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
        let reply = self.hear_out(&question, &schema).await?;
        let answer = match reply.answer() {
            Err(Unusable::Correctable(fault)) => {
                let said = Some(reply.content()).filter(|said| !said.is_empty());
                let again = (said.into_iter().fold(question, Question::assistant))
                    .user(format!("{} {fault}", include_str!("prompts/again.txt").trim()));
                self.hear_out(&again, &schema).await?.answer()
            }
            answer => answer,
        };
        answer.map_err(|(Unusable::Final(why) | Unusable::Correctable(why))| {
            Error::environment(BAD_REPLY, why, "Try again, or use a more capable model.")
        })
    }

    /// Gets a whole reply to the whole question. One that is cut off gets more room, once.
    async fn hear_out(&self, question: &Question, schema: &Value) -> Result<Reply> {
        let (client, name) = (self.model.client()?, self.model_name(question)?);
        let mut room = client.dialect(name).room(&client.model, question);
        let mut reply = self.complete(question, schema).await?;
        let roomy = client.dialect(name).with_room();
        if reply.is_cut_off() && roomy.room(&client.model, question) > room {
            match self.complete_in(roomy, question, schema).await {
                Ok(longer) => (reply, room) = (longer, roomy.room(&client.model, question)),
                // The server allows no more, and may still answer the next question.
                Err(error) if error.code() == REJECTED => {
                    return Err(cut_off(room, &format!(", and with more room {error}")));
                }
                Err(error) => return Err(error),
            }
        }
        if reply.is_cut_off() {
            return Err(cut_off(room, ""));
        }
        self.check_delivery(question, &reply).await?;
        Ok(reply)
    }

    /// Gets a reply that is not a failure.
    pub(super) async fn complete(&self, question: &Question, schema: &Value) -> Result<Reply> {
        let dialect = self.model.client()?.dialect(self.model_name(question)?);
        self.complete_in(dialect, question, schema).await
    }

    async fn complete_in(
        &self,
        mut dialect: Dialect,
        question: &Question,
        schema: &Value,
    ) -> Result<Reply> {
        let (client, name) = (self.model.client()?, self.model_name(question)?);
        let mut backoff = BACKOFF.into_iter();
        loop {
            let (error, asked_wait) = match self.send(dialect, question, schema).await? {
                Err(silence) if silence.may_pass() => (client.silent(silence), None),
                Err(silence) => return Err(client.silent(silence)),
                Ok(reply) => {
                    let Some(complaint) = reply.complaint() else {
                        client.dialects().insert(name.to_owned(), dialect);
                        return Ok(reply);
                    };
                    if let Some(simpler) = dialect.after(&complaint) {
                        dialect = simpler;
                        continue;
                    }
                    let error = complaint.error(reply.retry_after);
                    if complaint.cause != Cause::Passing {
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
        dialect: Dialect,
        question: &Question,
        schema: &Value,
    ) -> Result<Result<Reply, Silence>> {
        let client = self.model.client()?;
        let http = client.http().await?;
        let (name, prices) = client.model.choose(question.is_visual)?;
        let room = dialect.room(&client.model, question);
        let body = &client.with_extra_fields(dialect.body(name, room, question, schema));
        let image_reserve = client.image_reserve.load(Ordering::Relaxed);
        // A server may add the schema to the prompt once more.
        let input = question.worst_input(image_reserve).saturating_add(schema.to_string().len());
        let worst = Tokens { input: input.try_into().unwrap_or(u32::MAX), output: room };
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
            let images = u32::try_from(question.image_sizes().count()).unwrap_or(u32::MAX);
            if let Some(each) =
                spent.input.checked_div(images).filter(|_| spent.input > worst.input)
            {
                client.image_reserve.fetch_max(each, Ordering::Relaxed);
            }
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
        let (extra_fields, image_reserve) = (model.extra_fields()?, model.image_reserve().into());
        let (http, dialects, image_costs) = Default::default();
        Ok(Self {
            model,
            endpoint,
            headers,
            extra_fields,
            secrets,
            http,
            dialects,
            image_reserve,
            image_costs,
        })
    }

    fn dialect(&self, name: &str) -> Dialect {
        self.dialects().get(name).copied().unwrap_or_default()
    }

    pub(super) fn image_costs(&self) -> MutexGuard<'_, HashMap<(Size, u32), Counts>> {
        self.image_costs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A request with the user's fields, which have the last word.
    fn with_extra_fields(&self, mut body: Value) -> Value {
        if let Some(fields) = body.as_object_mut() {
            fields.extend(self.extra_fields.clone());
            fields.retain(|_, value| !value.is_null());
        }
        body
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

fn cut_off(room: u32, sequel: &str) -> Error {
    let message = format!("the model's reply was cut off at its limit of {room} tokens{sequel}");
    let hint = "Set LOOP_MODEL_MAX_TOKENS to what it needs and the server allows, or have it \
                reason less with LOOP_MODEL_BODY.";
    Error::environment(BAD_REPLY, message, hint)
}
