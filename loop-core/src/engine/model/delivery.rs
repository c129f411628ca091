//! Whether all of a question reached the model.
//!
//! A server whose context is too small may drop the start of a prompt, and answer as if nothing
//! had happened. The only trace is its count of input tokens. What a picture counts differs a
//! hundredfold between models, so that is measured.

use schemars::JsonSchema;

use super::asker::Asker;
use super::client::TokenCounts;
use super::complaint::{MORE_CONTEXT, bad_reply};
use super::question::{self, ImageSize, Question};
use super::reply::Reply;
use crate::{Error, Progress, Result};

/// No context is smaller. A count below both this and the text's is no count of the prompt at all.
const LEAST_CONTEXT: u32 = 1024;
/// With this many tokens for each picture, the server's context is not a small one, and to measure
/// would be dear.
const AMPLE: u32 = 8192;
/// The marks around a picture, which a server may count without the picture.
const MARKS: u32 = 16;

#[derive(JsonSchema)]
struct Receipt {
    #[schemars(rename = "ok")]
    _ok: bool,
}

impl Asker<'_> {
    /// Refuses a reply whose count of input tokens is too low for the question.
    pub(super) async fn check_delivery(&self, question: &Question, reply: &Reply) -> Result<()> {
        let text = question.text_tokens();
        let counted = reply.tokens().map(|it| it.input);
        let Some(counted) = counted.filter(|it| *it >= LEAST_CONTEXT.min(*text.start())) else {
            return Ok(());
        };
        let sizes: Vec<ImageSize> = question.image_sizes().collect();
        let is_plain = match sizes.len() {
            _ if self.model.client()?.model.image_tokens == Some(0) => true,
            0 => true,
            1 => counted > *text.end(),
            several => counted as usize / several >= AMPLE as usize,
        };
        let mut least = *text.start();
        if !is_plain {
            for size in &sizes {
                match self.measure(question, *size).await? {
                    // A stand-in gives one figure for any question. A full context would be a larger one.
                    TokenCounts { bare, .. } if bare == counted && counted < 2 * LEAST_CONTEXT => {
                        return Ok(());
                    }
                    TokenCounts { picture, .. } if picture <= MARKS => return Err(uncounted()),
                    TokenCounts { picture, .. } => least = least.saturating_add(picture),
                }
            }
        }
        if counted >= least {
            return Ok(());
        }
        let lost = if sizes.is_empty() { "a part of the question" } else { "some of the frames" };
        let message = format!(
            "the model's server dropped {lost}: it read {counted} tokens of at least {least}"
        );
        Err(bad_reply(message, MORE_CONTEXT))
    }

    /// What the server counts for a picture of a question's, from a short request with pictures of
    /// that size and one without.
    async fn measure(&self, question: &Question, size: ImageSize) -> Result<TokenCounts> {
        let client = self.model.client()?;
        // Some models count a picture that comes alone at a higher resolution.
        let copies = if question.image_sizes().count() > 1 { 2 } else { 1 };
        if let Some(known) = client.image_costs().get(&(size, copies)) {
            return Ok(*known);
        }
        (self.progress)(Progress::Stage("checking that the model is given every frame".into()));
        let bare = Question::new("measurement", include_str!("prompts/receipt.txt"));
        let bare = bare.user("Now.").for_vision();
        let blank = image::RgbImage::new(size.0, size.1);
        let full = (0..copies).try_fold(bare.clone(), |it, _| it.image(&blank))?;
        let (bare, full) = (self.count(&bare).await?, self.count(&full).await?);
        let counts = TokenCounts { bare, picture: full.saturating_sub(bare) / copies };
        Ok(*client.image_costs().entry((size, copies)).or_insert(counts))
    }

    async fn count(&self, question: &Question) -> Result<u32> {
        let reply = self.complete(question, &question::schema::<Receipt>()).await?;
        Ok(reply.tokens().unwrap_or_default().input)
    }
}

fn uncounted() -> Error {
    bad_reply(
        "the model's server counts no tokens for pictures, so it seems to drop them",
        "Check that LOOP_VISION_MODEL takes images. If it does, set LOOP_MODEL_IMAGE_TOKENS=0.",
    )
}
