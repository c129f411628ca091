//! `doctor`, `setup` and `demo`: a new user's first commands.

use super::Outcome;
use crate::context::Context;

pub(super) async fn doctor(context: &Context) -> Outcome {
    Ok(context.answer(&context.loops.doctor().await?))
}

pub(super) async fn setup(context: &Context) -> Outcome {
    Ok(context.answer(&context.loops.setup().await?))
}

pub(super) async fn demo(context: &Context) -> Outcome {
    Ok(context.answer(&context.loops.demo().await?))
}
