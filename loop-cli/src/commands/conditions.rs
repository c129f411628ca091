//! The arguments that set the conditions under which an app is recorded.

use std::time::Duration;

use loop_core::Conditions;

use crate::values;

#[derive(Debug, clap::Args)]
pub(crate) struct ConditionArgs {
    /// A command that resets the app's data; it runs before each recording
    #[arg(long, value_name = "CMD", help_heading = "Conditions")]
    setup: Option<String>,

    /// Delay every fetch and XHR
    #[arg(long, value_name = "MS", value_parser = values::milliseconds, allow_negative_numbers = true, help_heading = "Conditions")]
    latency: Option<Duration>,

    /// The time from which the page's clock runs, such as 2027-03-01T09:30
    #[arg(long, value_name = "TIME", help_heading = "Conditions")]
    now: Option<String>,

    /// The page's time zone, such as Europe/Oslo
    #[arg(long, value_name = "ZONE", help_heading = "Conditions")]
    timezone: Option<String>,

    /// The page's language and region, such as de-DE
    #[arg(long, value_name = "TAG", help_heading = "Conditions")]
    locale: Option<String>,

    /// The scheme that the page is told to prefer: light or dark
    #[arg(long, value_name = "SCHEME", help_heading = "Conditions")]
    color_scheme: Option<String>,

    /// A secret header for the target's origin alone, which may hold ${NAME}; give it again for more
    #[arg(long, value_name = "'NAME: VALUE'", help_heading = "Conditions")]
    header: Vec<String>,
}

impl From<ConditionArgs> for Conditions {
    fn from(given: ConditionArgs) -> Self {
        let mut all = given.header.into_iter().fold(Self::new(), Self::header);
        all = given.setup.into_iter().fold(all, Self::setup);
        all = given.latency.into_iter().fold(all, Self::latency);
        all = given.now.into_iter().fold(all, Self::now);
        all = given.timezone.into_iter().fold(all, Self::timezone);
        all = given.locale.into_iter().fold(all, Self::locale);
        given.color_scheme.into_iter().fold(all, Self::color_scheme)
    }
}
