//! The connection to a model's server, and what has been learnt of it.

use std::collections::HashMap;
use std::sync::atomic::AtomicU32;
use std::sync::{Mutex, MutexGuard, PoisonError};

use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderValue, RETRY_AFTER};
use serde_json::{Map, Value};
use tokio::sync::OnceCell;
use url::Url;

use super::dialect::Dialect;
use super::question::ImageSize;
use super::reply::Reply;
use super::settings::{Model, invalid};
use crate::spec::secrets::Secrets;
use crate::{Error, Result};

const MAX_REPLY_BYTES: usize = 4 << 20;
/// A shorter key is a stand-in such as `EMPTY`, and masking it would spoil ordinary words.
const MIN_KEY_LENGTH: usize = 8;

pub(super) struct Client {
    pub(crate) model: Model,
    endpoint: Url,
    headers: HeaderMap,
    extra_fields: Map<String, Value>,
    secrets: Secrets,
    /// Built on first use, since loading the system's certificates is slow.
    http: OnceCell<reqwest::Client>,
    /// What has worked, by the model's name.
    dialects: Mutex<HashMap<String, Dialect>>,
    /// What is reserved for a picture. It grows if the server counts more.
    pub(super) image_reserve: AtomicU32,
    /// What the server counts for a picture, by its size and how many were sent together.
    image_costs: Mutex<HashMap<(ImageSize, u32), TokenCounts>>,
}

/// Why a request has no response.
pub(super) enum NoResponse {
    /// It never reached the server.
    Unreachable(String),
    Broken(String),
    TimedOut,
    TooLong,
}

impl Client {
    pub(crate) fn new(model: Model) -> Result<Self> {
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

    pub(super) fn dialect(&self, name: &str) -> Dialect {
        self.dialects().get(name).copied().unwrap_or_default()
    }

    pub(super) fn image_costs(&self) -> MutexGuard<'_, HashMap<(ImageSize, u32), TokenCounts>> {
        self.image_costs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A request with the user's fields, which have the last word.
    pub(super) fn with_extra_fields(&self, mut body: Value) -> Value {
        if let Some(fields) = body.as_object_mut() {
            fields.extend(self.extra_fields.clone());
            fields.retain(|_, value| !value.is_null());
        }
        body
    }

    pub(super) fn dialects(&self) -> MutexGuard<'_, HashMap<String, Dialect>> {
        self.dialects.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) async fn http(&self) -> Result<&reqwest::Client> {
        let build = || async {
            // A redirect would take the frames to an address that the user never named.
            (loop_capture::http::builder_for(&self.endpoint))
                .redirect(reqwest::redirect::Policy::none())
                .timeout(self.model.timeout)
                .build()
        };
        let built = self.http.get_or_try_init(build).await;
        built.map_err(|cause| self.silent(NoResponse::Unreachable(root_cause(cause))))
    }

    pub(super) async fn post(
        &self,
        http: &reqwest::Client,
        body: &Value,
    ) -> Result<Reply, NoResponse> {
        let request = http.post(self.endpoint.clone()).headers(self.headers.clone()).json(body);
        let mut response = request.send().await?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > MAX_REPLY_BYTES {
                return Err(NoResponse::TooLong);
            }
        }
        // Servers repeat a key that they do not accept.
        let text = self.secrets.mask(&String::from_utf8_lossy(&bytes));
        let retry_after = response.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok());
        Ok(Reply::new(response.status().as_u16(), retry_after, &text))
    }

    pub(super) fn silent(&self, silence: NoResponse) -> Error {
        let check = "Check LOOP_MODEL_URL, and that the server is running.";
        let (what, hint) = match silence {
            NoResponse::Unreachable(cause) => (format!("cannot be reached: {cause}"), check),
            NoResponse::Broken(cause) => (format!("broke off: {cause}"), check),
            NoResponse::TooLong => (format!("sent over {} MB", MAX_REPLY_BYTES >> 20), check),
            NoResponse::TimedOut => (
                format!("timed out after {} s", self.model.timeout.as_secs_f64()),
                "Raise LOOP_MODEL_TIMEOUT, or use a faster model.",
            ),
        };
        let origin = self.endpoint.origin().ascii_serialization();
        Error::environment("model_unavailable", format!("the model at {origin} {what}"), hint)
    }
}

impl NoResponse {
    /// A model that was too slow once would be again, and each try may be billed.
    pub(super) fn may_pass(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::Broken(_))
    }
}

impl From<reqwest::Error> for NoResponse {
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

/// The tokens that a server counts for a short question, and for each picture that is added to it.
#[derive(Debug, Clone, Copy)]
pub(super) struct TokenCounts {
    pub(super) bare: u32,
    pub(super) picture: u32,
}
