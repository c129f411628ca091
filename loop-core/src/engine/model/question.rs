//! What is asked of a model, and the schema that its answer must have.

use std::ops::RangeInclusive;

use base64::Engine;
use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, imageops};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use crate::{Error, Result};

/// Room for a short answer, and for the reasoning that some models count in it.
const DEFAULT_MAX_TOKENS: u32 = 4096;
/// A larger image is scaled down to this many pixels.
const MAX_PIXELS: f64 = 1280.0 * 1024.0;
/// What is reserved for the marks that a server puts around each message.
const MESSAGE_TOKENS: usize = 32;

/// The width and the height of a picture, as it is sent.
pub(super) type ImageSize = (u32, u32);

/// Instructions and a conversation. With an image in it, it goes to the vision model.
#[derive(Debug, Clone)]
#[must_use]
pub(crate) struct Question {
    pub(super) purpose: &'static str,
    pub(super) max_tokens: u32,
    /// Whether it goes to the vision model.
    pub(crate) is_visual: bool,
    messages: Vec<Message>,
}

#[derive(Debug, Clone)]
struct Message {
    role: &'static str,
    parts: Vec<MessagePart>,
}

#[derive(Debug, Clone)]
enum MessagePart {
    Text(String),
    /// A `data:` address.
    Image(String, ImageSize),
}

impl Question {
    /// `purpose` is one lower-case word, under which `loop usage` lists the cost. What comes from
    /// a page or a user belongs in [`user`](Self::user), and never in the instructions.
    pub(crate) fn new(purpose: &'static str, instructions: &str) -> Self {
        let empty = Self {
            purpose,
            max_tokens: DEFAULT_MAX_TOKENS,
            is_visual: false,
            messages: Vec::new(),
        };
        empty.with("system", MessagePart::Text(instructions.trim().to_owned()))
    }

    /// Adds text to the user's turn.
    pub(crate) fn user(self, text: impl Into<String>) -> Self {
        self.with("user", MessagePart::Text(text.into()))
    }

    /// Adds an earlier answer of the model's, or an example of one.
    pub(crate) fn assistant(self, text: impl Into<String>) -> Self {
        self.with("assistant", MessagePart::Text(text.into()))
    }

    /// Adds a picture to the user's turn.
    pub(crate) fn image(self, image: &RgbImage) -> Result<Self> {
        let scale = (MAX_PIXELS / f64::from(image.width()) / f64::from(image.height())).sqrt();
        let side = |length: u32| ((f64::from(length) * scale) as u32).max(1);
        let smaller = (scale < 1.0)
            .then(|| imageops::thumbnail(image, side(image.width()), side(image.height())));
        let image = smaller.as_ref().unwrap_or(image);
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, 85);
        encoder.encode_image(image).map_err(|cause| {
            let message = format!("a picture could not be encoded for the model: {cause}");
            Error::environment("no_picture", message, "Use a smaller viewport.")
        })?;
        let data = base64::engine::general_purpose::STANDARD.encode(jpeg);
        let part = MessagePart::Image(format!("data:image/jpeg;base64,{data}"), image.dimensions());
        Ok(self.for_vision().with("user", part))
    }

    pub(super) fn for_vision(self) -> Self {
        Self { is_visual: true, ..self }
    }

    /// The most tokens that the answer may take at the first try, reasoning included, instead of 4,096.
    pub(crate) fn max_tokens(self, max_tokens: u32) -> Self {
        Self { max_tokens, ..self }
    }

    /// Adds the schema to the instructions, for servers that ignore `response_format`.
    pub(super) fn answered_by(mut self, schema: &Value) -> Self {
        let format = include_str!("prompts/format.txt").trim();
        self.messages[0].parts.push(MessagePart::Text(format!("{format} {schema}")));
        self
    }

    /// Some chat templates refuse two turns in a row from one side, so those are joined.
    fn with(mut self, role: &'static str, part: MessagePart) -> Self {
        match self.messages.last_mut() {
            Some(last) if last.role == role => last.parts.push(part),
            _ => self.messages.push(Message { role, parts: vec![part] }),
        }
        self
    }

    fn parts(&self) -> impl Iterator<Item = &MessagePart> {
        self.messages.iter().flat_map(|message| &message.parts)
    }

    pub(super) fn image_sizes(&self) -> impl Iterator<Item = ImageSize> {
        self.parts().filter_map(|part| match part {
            MessagePart::Text(_) => None,
            MessagePart::Image(_, size) => Some(*size),
        })
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.parts().filter_map(MessagePart::text)
    }

    /// The most input tokens that it can be. No token is shorter than a byte.
    pub(super) fn worst_input(&self, image_tokens: u32) -> usize {
        let images = self.image_sizes().count().saturating_mul(image_tokens as usize);
        let marks = MESSAGE_TOKENS * self.messages.len();
        images.saturating_add(self.texts().map(str::len).sum::<usize>() + marks)
    }

    /// Between what a tokenizer will count for its text. Prose and code have 3 or 4 letters and
    /// digits to a token, and a long run of spaces or dashes may be one.
    pub(super) fn text_tokens(&self) -> RangeInclusive<u32> {
        let letters = self.texts().flat_map(str::chars).filter(|it| it.is_alphanumeric()).count();
        let bytes: usize = self.texts().map(str::len).sum();
        let tokens = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        tokens(letters / 6)..=tokens(bytes / 2)
    }

    pub(super) fn messages(&self) -> Value {
        self.messages.iter().map(|it| json!({ "role": it.role, "content": it.content() })).collect()
    }
}

impl MessagePart {
    fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Image(..) => None,
        }
    }
}

impl Message {
    /// A plain string where there is no image, since not every server takes a list of parts.
    fn content(&self) -> Value {
        let texts = self.parts.iter().map(MessagePart::text);
        let part = |part: &MessagePart| match part {
            MessagePart::Text(text) => json!({ "type": "text", "text": text }),
            MessagePart::Image(url, _) => {
                json!({ "type": "image_url", "image_url": { "url": url } })
            }
        };
        match texts.collect::<Option<Vec<_>>>() {
            Some(texts) => texts.join("\n\n").into(),
            None => self.parts.iter().map(part).collect(),
        }
    }
}

/// A type's schema, in the subset of JSON Schema that OpenAI's strict mode takes.
pub(super) fn schema<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::default().with(|settings| {
        (settings.meta_schema, settings.inline_subschemas) = (None, true);
    });
    let generator = settings.with_transform(RecursiveTransform(make_strict)).into_generator();
    generator.into_root_schema_for::<T>().to_value()
}

fn make_strict(schema: &mut Schema) {
    for keyword in ["title", "format", "default"] {
        schema.remove(keyword);
    }
    if let Some(choices) = schema.remove("oneOf") {
        schema.insert("anyOf".to_owned(), choices);
    }
    if let Some(properties) = schema.get("properties").and_then(Value::as_object) {
        let all = properties.keys().cloned().collect();
        schema.insert("required".to_owned(), all);
        schema.insert("additionalProperties".to_owned(), false.into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_object_of_a_schema_is_closed_and_requires_all_its_fields() {
        #[derive(JsonSchema)]
        struct Plan {
            _steps: Vec<Step>,
        }
        #[derive(JsonSchema)]
        struct Step {
            _title: Option<u8>,
        }
        let step = &schema::<Plan>()["properties"]["_steps"]["items"];
        assert_eq!(step["required"], json!(["_title"]));
        assert_eq!(step["additionalProperties"], false);
        assert_eq!(step["properties"]["_title"]["type"], json!(["integer", "null"]));
    }

    #[test]
    fn a_large_image_is_scaled_down_and_joins_the_users_turn() {
        let question = Question::new("test", "Look.").user("This:");
        let messages = question.image(&RgbImage::new(2560, 1440)).unwrap().messages();
        assert_eq!(messages[0], json!({ "role": "system", "content": "Look." }));
        let url = messages[1]["content"][1]["image_url"]["url"].as_str().unwrap();
        let data = url.strip_prefix("data:image/jpeg;base64,").unwrap();
        let jpeg = base64::engine::general_purpose::STANDARD.decode(data).unwrap();
        assert_eq!(image::load_from_memory(&jpeg).unwrap().width(), 1526);
    }
}
