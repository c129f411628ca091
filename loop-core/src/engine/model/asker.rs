//! Sends a question, and tries again where that can help.

use std::sync::atomic::Ordering;
use std::time::Duration;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::access::ModelAccess;
use super::client::NoResponse;
use super::complaint::{ComplaintKind, MAX_WAIT, bad_reply};
use super::dialect::Dialect;
use super::question::{self, Question};
use super::reply::{Reply, Unusable};
use super::spending::{Booking, Tokens};
use crate::store::Store;
use crate::{Error, ErrorReason, Progress, Result};

/// The waits before each further try, unless the server names its own.
const BACKOFF: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(2)];

/// What a question is asked with: the model, the store that books its cost, and the caller.
pub(crate) struct Asker<'a> {
    pub(crate) model: &'a ModelAccess,
    pub(crate) store: &'a Store,
    pub(crate) progress: &'a (dyn Fn(Progress) + Send + Sync),
    pub(crate) cancel: &'a CancellationToken,
}

impl Asker<'_> {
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
            bad_reply(why, "Try again, or use a more capable model.")
        })
    }

    /// Gets a whole reply to the whole question. One that is cut off gets more room, once.
    async fn hear_out(&self, question: &Question, schema: &Value) -> Result<Reply> {
        let (client, name) = (self.model.client()?, self.model.name_for(question)?);
        let mut room = client.dialect(name).room(&client.model, question);
        let mut reply = self.complete(question, schema).await?;
        let roomy = client.dialect(name).with_room();
        if reply.is_cut_off() && roomy.room(&client.model, question) > room {
            match self.complete_in(roomy, question, schema).await {
                Ok(longer) => (reply, room) = (longer, roomy.room(&client.model, question)),
                // The server allows no more, and may still answer the next question.
                Err(error) if error.reason() == Some(ErrorReason::ModelRejected) => {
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
        let dialect = self.model.client()?.dialect(self.model.name_for(question)?);
        self.complete_in(dialect, question, schema).await
    }

    async fn complete_in(
        &self,
        mut dialect: Dialect,
        question: &Question,
        schema: &Value,
    ) -> Result<Reply> {
        let (client, name) = (self.model.client()?, self.model.name_for(question)?);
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
                    if complaint.cause != ComplaintKind::Passing {
                        return Err(error);
                    }
                    (error, reply.retry_after)
                }
            };
            let wait = backoff.next().map(|usual| asked_wait.unwrap_or(usual));
            let wait = wait.filter(|wait| *wait <= MAX_WAIT).ok_or(error)?;
            let waited = self.cancel.run_until_cancelled(tokio::time::sleep(wait)).await;
            waited.ok_or_else(Error::interrupted)?;
        }
    }

    /// Makes one request, between reserving its cost and settling it.
    async fn send(
        &self,
        dialect: Dialect,
        question: &Question,
        schema: &Value,
    ) -> Result<Result<Reply, NoResponse>> {
        let client = self.model.client()?;
        let http = client.http().await?;
        let (name, prices) = client.model.choose(question.is_visual)?;
        let room = dialect.room(&client.model, question);
        let body = &client.with_extra_fields(dialect.body(name, room, question, schema));
        let image_reserve = client.image_reserve.load(Ordering::Relaxed);
        // A server may add the schema to the prompt once more.
        let input = question.worst_input(image_reserve).saturating_add(schema.to_string().len());
        let worst = Tokens { input: input.try_into().unwrap_or(u32::MAX), output: room };
        if self.cancel.is_cancelled() {
            return Err(Error::interrupted());
        }
        let booking = Booking { purpose: question.purpose, model: name.to_owned(), prices, worst };
        let reservation =
            booking.reserve(self.store, client.model.budget, self.model.scope.clone()).await?;
        self.model.count_call();
        let sent = self.cancel.run_until_cancelled(client.post(http, body)).await;
        let sent = sent.ok_or_else(Error::interrupted)?;
        let spent = match &sent {
            Ok(reply) => reply.tokens(),
            Err(NoResponse::Unreachable(_)) => Some(Tokens::default()),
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

fn cut_off(room: u32, sequel: &str) -> Error {
    let message = format!("the model's reply was cut off at its limit of {room} tokens{sequel}");
    let hint = "Set LOOP_MODEL_MAX_TOKENS to what it needs and the server allows, or have it \
                reason less with LOOP_MODEL_BODY.";
    bad_reply(message, hint)
}
