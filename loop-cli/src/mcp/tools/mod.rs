//! The tools. Each is a struct of arguments, whose doc comments are what an agent reads.

mod advice;
mod ledger;
mod looks;
mod loops;
mod result;
mod target;

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use rmcp::model::{JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::advice::Advise;
use super::call::Call;
use super::schema;
use crate::answer::Failure;

const CRITERIA: &str = include_str!("criteria.txt");
const SCRIPT: &str = include_str!("script.txt");
/// With one of these, a caller has chosen how long its call takes.
const TIMES: [&str; 8] = [
    "budget",
    "duration",
    "timeout",
    "wait_limit",
    "repeat",
    "interval",
    "max_checks",
    "sample_seconds",
];

trait Tool: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &str;
    /// What its description goes on to teach.
    const LESSONS: &[&str] = &[];
    /// Whether it neither acts on a page nor runs a command.
    const READ_ONLY: bool = false;
    type Report: Serialize + JsonSchema + Advise;

    fn run(self, call: Call) -> impl Future<Output = Result<Self::Report, Failure>> + Send;
}

/// A tool as it is listed, and how to run it.
pub(super) struct Entry {
    pub(super) tool: rmcp::model::Tool,
    pub(super) run: fn(JsonObject, Call) -> BoxFuture<'static, Result<Value, Failure>>,
}

impl Entry {
    /// Whether a call is waited for to its end, however long that is.
    pub(super) fn sets_its_time(&self, arguments: &JsonObject) -> bool {
        self.tool.name == result::GetResult::NAME
            || TIMES.iter().any(|it| arguments.contains_key(*it))
    }
}

/// The tools as a client is told them. An argument that several share is described by the first.
pub(super) fn listing(entries: &[Entry]) -> Vec<rmcp::model::Tool> {
    let mut described = HashSet::new();
    let mut tools: Vec<_> = entries.iter().map(|it| it.tool.clone()).collect();
    for tool in &mut tools {
        let arguments = Arc::make_mut(&mut tool.input_schema).get_mut("properties");
        for (name, schema) in arguments.and_then(Value::as_object_mut).into_iter().flatten() {
            if let Some(schema) = schema.as_object_mut()
                && !described.insert((name.clone(), schema.get("description").cloned()))
            {
                schema.shift_remove("description");
            }
        }
    }
    tools
}

pub(super) fn all() -> Vec<Entry> {
    vec![
        entry::<loops::Start>(),
        entry::<looks::Look>(),
        entry::<looks::Record>(),
        entry::<loops::Iterate>(),
        entry::<loops::Judge>(),
        entry::<loops::Status>(),
        entry::<loops::Search>(),
        entry::<loops::Game>(),
        entry::<loops::VideoGen>(),
        entry::<looks::Monitor>(),
        entry::<looks::Capture>(),
        entry::<loops::Explain>(),
        entry::<looks::Explore>(),
        entry::<looks::Audit>(),
        entry::<looks::Review>(),
        entry::<ledger::PrepareChange>(),
        entry::<ledger::CheckChange>(),
        entry::<result::GetResult>(),
    ]
}

fn entry<T: Tool>() -> Entry {
    let mut input = schema::input::<T>();
    let about = input.shift_remove("description").unwrap_or_default();
    let paragraphs = about.as_str().into_iter().chain(T::LESSONS.iter().map(|it| it.trim_end()));
    let tool = rmcp::model::Tool::new(T::NAME, paragraphs.collect::<Vec<_>>().join("\n\n"), input)
        .with_raw_output_schema(Arc::new(schema::output::<T::Report>()))
        .with_annotations(ToolAnnotations::new().read_only(T::READ_ONLY));
    Entry { tool, run: |arguments, call| Box::pin(run::<T>(arguments, call)) }
}

async fn run<T: Tool>(arguments: JsonObject, call: Call) -> Result<Value, Failure> {
    let tool: T = serde_json::from_value(Value::Object(arguments))
        .map_err(|cause| Failure::usage(cause.to_string(), "See the tool's input schema."))?;
    let report = tool.run(call).await?;
    let mut json =
        serde_json::to_value(&report).map_err(|it| Failure::system("write the report", &it))?;
    json["next"] = report.advice().into();
    Ok(json)
}

/// Sets an option of a request, if it was given.
trait With: Sized {
    fn with<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<T> With for T {}
