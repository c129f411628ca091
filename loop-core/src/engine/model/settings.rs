//! Which model to use, and how much it may cost.

use std::time::Duration;

use loop_capture::process::MODEL_KEY;
use serde_json::{Map, Value};

use crate::{Budget, Error, Result};

pub(super) const HOW_TO_SET: &str = "Set LOOP_MODEL_URL to an OpenAI-compatible address such as \
    http://localhost:11434/v1, and LOOP_MODEL to the model's name.";

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);
/// What is reserved for an image. One token for 28x28 pixels would make the largest 1,672.
const IMAGE_TOKENS: u32 = 2048;
/// Models that count far more, by a part of their names: here 2,833, and 5,667 for each of 8 tiles.
const DEAR_IMAGES: [(&str, u32); 1] = [("gpt-4o-mini", 48_169)];
/// The fields of a request on which the reading of its reply, and the budget, depend.
const OWN_FIELDS: [&str; 6] =
    ["model", "messages", "stream", "n", "max_tokens", "max_completion_tokens"];

/// A model behind an OpenAI-compatible chat endpoint, for [`Loop::with_model`](crate::engine::handle::Loop::with_model).
#[derive(Clone)]
#[must_use]
pub struct Model {
    pub(super) url: String,
    pub(super) key: Option<String>,
    pub(crate) vision: Option<String>,
    pub(super) timeout: Duration,
    pub(crate) budget: Budget,
    pub(super) max_tokens: Option<u32>,
    pub(super) image_tokens: Option<u32>,
    body: Option<String>,
    name: String,
    prices: Option<Prices>,
    vision_prices: Option<Prices>,
}

/// What a million tokens cost, in any one currency.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Prices {
    input: f64,
    output: f64,
}

impl Model {
    /// The model with this name, at a base address that usually ends in `/v1`.
    pub fn new(url: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            url: url.into(),
            key: None,
            vision: None,
            timeout: DEFAULT_TIMEOUT,
            budget: Budget::default(),
            max_tokens: None,
            image_tokens: None,
            body: None,
            name: name.into(),
            prices: None,
            vision_prices: None,
        }
    }

    /// The key, which is sent to the model's address and goes nowhere else.
    pub fn key(self, key: impl Into<String>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    /// The name of a model at the same address that takes images. Without it, no picture is sent.
    pub fn vision(self, name: impl Into<String>) -> Self {
        Self { vision: Some(name.into()), ..self }
    }

    /// How long to wait for each reply, instead of 60 seconds.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: timeout.min(MAX_TIMEOUT), ..self }
    }

    /// A JSON object of further fields for every request, such as `{"reasoning_effort": "low"}`.
    /// One that is `null` is left out of it.
    pub fn body(self, json: impl Into<String>) -> Self {
        Self { body: Some(json.into()), ..self }
    }

    /// The most tokens that any reply may take. A reply that was cut off is asked for again with
    /// this much room, instead of four times what it had.
    pub fn max_tokens(self, tokens: u32) -> Self {
        Self { max_tokens: Some(tokens), ..self }
    }

    /// The most tokens that the server counts for a picture, which is what a budget reserves.
    /// With 0, its count is not checked for pictures that it dropped.
    pub fn image_tokens(self, tokens: u32) -> Self {
        Self { image_tokens: Some(tokens), ..self }
    }

    /// Its prices, which are the vision model's too unless that has its own.
    pub fn prices(self, prices: Prices) -> Self {
        Self { prices: Some(prices), ..self }
    }

    /// The vision model's prices.
    pub fn vision_prices(self, prices: Prices) -> Self {
        Self { vision_prices: Some(prices), ..self }
    }

    /// A limit on all that is booked in the store, by any process at any time.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The model that environment variables describe, if they name any.
    pub(super) fn from_variables(get: impl Fn(&str) -> Option<String>) -> Result<Option<Self>> {
        let get = |name: &str| Some(get(name)?.trim().to_owned()).filter(|it| !it.is_empty());
        let vision = get("LOOP_VISION_MODEL");
        let (url, name) = match (get("LOOP_MODEL_URL"), get("LOOP_MODEL").or(vision.clone())) {
            (None, None) => return Ok(None),
            (Some(url), Some(name)) => (url, name),
            (None, Some(_)) => {
                return Err(invalid("a model is named, but LOOP_MODEL_URL is not set"));
            }
            (Some(_), None) => return Err(invalid("LOOP_MODEL_URL is set, but LOOP_MODEL is not")),
        };
        let prices = |name| {
            let form = "the prices of a million input and output tokens, such as 0.15,0.60";
            setting(get, name, form, |text| {
                let (input, output) = text.split_once(',')?;
                Some(Prices::per_million(amount(input)?, amount(output)?))
            })
        };
        let timeout = setting(get, "LOOP_MODEL_TIMEOUT", "seconds, such as 120", |text| {
            Duration::try_from_secs_f64(amount(text)?).ok().filter(|it| !it.is_zero())
        })?;
        let budget = Budget {
            tokens: setting(get, "LOOP_BUDGET_TOKENS", "a whole number, such as 500000", |text| {
                text.replace('_', "").parse().ok()
            })?,
            cost: setting(get, "LOOP_BUDGET_COST", "an amount, such as 2.50", amount)?,
        };
        let tokens = |name| {
            setting(get, name, "a whole number, such as 8192", |it| {
                it.replace('_', "").parse().ok()
            })
        };
        let model = Self {
            max_tokens: tokens("LOOP_MODEL_MAX_TOKENS")?,
            image_tokens: tokens("LOOP_MODEL_IMAGE_TOKENS")?,
            body: get("LOOP_MODEL_BODY"),
            key: get(MODEL_KEY),
            vision,
            budget,
            prices: prices("LOOP_MODEL_PRICES")?,
            vision_prices: prices("LOOP_VISION_MODEL_PRICES")?,
            ..Self::new(url, name)
        };
        Ok(Some(model.timeout(timeout.unwrap_or(DEFAULT_TIMEOUT))))
    }

    /// Refuses amounts with which a budget would not hold.
    pub(super) fn check(&self) -> Result<()> {
        let prices = self.prices.iter().chain(&self.vision_prices);
        let mut amounts = prices.flat_map(|it| [it.input, it.output]).chain(self.budget.cost);
        if !amounts.all(is_amount) {
            return Err(invalid("a price or a budget is negative, or is not a number"));
        }
        if self.max_tokens == Some(0) {
            let message = "LOOP_MODEL_MAX_TOKENS is 0, which leaves no room for a reply";
            return Err(Error::input("invalid_model", message, "Raise it, or unset it."));
        }
        self.budget.check(self.prices)
    }

    /// The further fields of a request. An error does not repeat them, since they may hold a key.
    pub(super) fn extra_fields(&self) -> Result<Map<String, Value>> {
        let refuse = |fault: String, hint| {
            Error::input("invalid_model", format!("LOOP_MODEL_BODY {fault}"), hint)
        };
        let example = r#"Write it like {"enable_thinking": false}."#;
        let fields = match serde_json::from_str(self.body.as_deref().unwrap_or("{}")) {
            Ok(Value::Object(fields)) => fields,
            Ok(_) => return Err(refuse("is not a JSON object".to_owned(), example)),
            Err(cause) => return Err(refuse(format!("is not JSON: {cause}"), example)),
        };
        match OWN_FIELDS.iter().find(|name| fields.contains_key(**name)) {
            Some(name) => Err(refuse(
                format!("has `{name}`, which Loop sets itself"),
                "Take it out. The limit on a reply is LOOP_MODEL_MAX_TOKENS.",
            )),
            None => Ok(fields),
        }
    }

    /// What to reserve for a picture, before the server has counted one.
    pub(super) fn image_reserve(&self) -> u32 {
        let name = self.vision.as_deref().unwrap_or_default().to_lowercase();
        let known = DEAR_IMAGES.iter().find(|it| name.contains(it.0)).map(|it| it.1);
        self.image_tokens.or(known).unwrap_or(IMAGE_TOKENS)
    }

    /// The name and the prices of the model for a question.
    pub(crate) fn choose(&self, is_visual: bool) -> Result<(&str, Option<Prices>)> {
        match &self.vision {
            _ if !is_visual => Ok((&self.name, self.prices)),
            Some(name) => Ok((name, self.vision_prices.or(self.prices))),
            None => Err(Error::input(
                "no_model",
                "no vision model is set",
                "Set LOOP_VISION_MODEL to the name of a model that takes images.",
            )),
        }
    }
}

/// Leaves out the key, and the address, which can hold one too.
impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (f.debug_struct("Model").field("name", &self.name).field("vision", &self.vision))
            .finish_non_exhaustive()
    }
}

impl Prices {
    /// The prices of a million input tokens and of a million output tokens.
    pub fn per_million(input: f64, output: f64) -> Self {
        Self { input, output }
    }

    pub(super) fn of(self, input: u32, output: u32) -> f64 {
        (self.input * f64::from(input) + self.output * f64::from(output)) / 1e6
    }
}

impl Budget {
    /// At most this many tokens, input and output together.
    pub fn tokens(self, tokens: u64) -> Self {
        Self { tokens: Some(tokens), ..self }
    }

    /// At most this much money. The model needs [prices](Model::prices) then.
    pub fn cost(self, cost: f64) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// The limit on tokens.
    pub fn max_tokens(&self) -> Option<u64> {
        self.tokens
    }

    /// The limit on money.
    pub fn max_cost(&self) -> Option<f64> {
        self.cost
    }

    pub(super) fn check(&self, prices: Option<Prices>) -> Result<()> {
        if self.cost.is_some() && prices.is_none() {
            let hint = "Set LOOP_MODEL_PRICES, such as 0.15,0.60, or limit tokens instead.";
            let message = "the budget is in money, but the model has no prices";
            return Err(Error::input("invalid_model", message, hint));
        }
        Ok(())
    }
}

pub(super) fn invalid(message: impl Into<String>) -> Error {
    Error::input("invalid_model", message, HOW_TO_SET)
}

fn setting<T>(
    get: impl Fn(&str) -> Option<String>,
    name: &str,
    form: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    let refused = |text| {
        let message = format!("{name} is {text:?}, and must be {form}");
        Error::input("invalid_model", message, "Correct it, or unset it.")
    };
    get(name).map(|text| parse(&text).ok_or_else(|| refused(text))).transpose()
}

fn amount(text: &str) -> Option<f64> {
    text.trim().trim_start_matches('$').parse().ok().filter(|it| is_amount(*it))
}

fn is_amount(number: f64) -> bool {
    number.is_finite() && number >= 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    const BASE: &str = "LOOP_MODEL_URL=http://localhost/v1 LOOP_MODEL=small";

    fn read(variables: &str) -> Result<Option<Model>> {
        let pairs = || variables.split(' ').filter_map(|pair| pair.split_once('='));
        Model::from_variables(|name| Some(pairs().find(|it| it.0 == name)?.1.to_owned()))
    }

    #[test]
    fn empty_variables_or_a_key_alone_are_no_model() {
        assert!(read("LOOP_MODEL_URL= LOOP_MODEL= LOOP_MODEL_KEY=k").unwrap().is_none());
    }

    #[test]
    fn a_vision_model_alone_also_answers_in_words() {
        let model = read("LOOP_MODEL_URL=http://localhost/v1 LOOP_VISION_MODEL=eye").unwrap();
        assert_eq!(model.unwrap().choose(false), Ok(("eye", None)));
    }

    #[test]
    fn a_wrong_setting_is_named_and_never_ignored() {
        for wrong in [
            "LOOP_BUDGET_TOKENS=10k",
            "LOOP_BUDGET_COST=NaN",
            "LOOP_BUDGET_COST=-1",
            "LOOP_MODEL_PRICES=3",
            "LOOP_MODEL_TIMEOUT=0",
            "LOOP_MODEL_TIMEOUT=1e300",
            "LOOP_MODEL_MAX_TOKENS=8k",
            "LOOP_MODEL_IMAGE_TOKENS=-1",
        ] {
            let error = read(&format!("{BASE} {wrong}")).unwrap_err().to_string();
            assert!(error.starts_with(wrong.split('=').next().unwrap()), "{error}");
        }
        let unpriced = read(&format!("{BASE} LOOP_BUDGET_COST=2")).unwrap().unwrap();
        assert_eq!(unpriced.check().unwrap_err().code(), "invalid_model");
        assert!(read("LOOP_MODEL=small").is_err());
    }

    #[test]
    fn debug_holds_no_secret() {
        let model = Model::new("https://me:hunter2@localhost/v1", "small").key("hunter3");
        assert!(!format!("{model:?}").contains("hunter"));
    }
}
