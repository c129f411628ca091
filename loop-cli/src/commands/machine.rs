//! `doctor`, `setup` and `demo`: a new user's first commands.

use super::CommandResult;
use crate::context::Context;

pub(super) async fn doctor(context: &Context) -> CommandResult {
    Ok(context.answer(&context.loops.doctor().await?))
}

pub(super) async fn setup(context: &Context) -> CommandResult {
    Ok(context.answer(&context.loops.setup().await?))
}

#[derive(Debug, clap::Args)]
pub(crate) struct Demo {
    /// Which demo
    #[arg(value_enum, default_value_t = Sample::Checkout)]
    sample: Sample,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Sample {
    /// A loop: a total flashes NaN, and is repaired
    Checkout,
    /// The ledger: a coupon arrives with a price regression, and is repaired
    Cart,
}

impl Demo {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        Ok(match self.sample {
            Sample::Checkout => context.answer(&context.loops.demo().await?),
            Sample::Cart => context.answer(&context.loops.demo_cart().await?),
        })
    }
}
