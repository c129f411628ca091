//! The optional model, against a scripted server.

mod opinion;
mod protocol;
mod providers;
mod spending;
mod translation;

use serde_json::{Value, json};

use crate::support::{INCONCLUSIVE, Model, Project, Reply, text};

/// A clause that the grammar does not understand, and a faithful rewrite of it.
const ODD: &str = "the total verily amounteth to 45";
const PLAIN: &str = "the total is 45";

fn sentence(sentence: impl Into<Value>) -> Reply {
    Reply::json(json!({ "sentence": sentence.into() }))
}

/// The right answer for the control pairs. The translation is the pair after them.
fn confirmation(confirms: bool) -> Reply {
    let controls =
        include_str!("../../../../loop-core/src/engine/model/prompts/controls.txt").lines();
    let is_same = controls.map(|line| line.starts_with("same")).chain([confirms]);
    let same: Vec<_> = (1..).zip(is_same).filter(|(_, same)| *same).map(|(n, _)| n).collect();
    Reply::json(json!({ "same": same }))
}

/// A model that gives these replies when asked to translate, and confirms what it wrote.
fn translator(replies: impl IntoIterator<Item = Reply>) -> Model {
    let model = Model::start();
    model.answer("translation", replies);
    model.answer("confirmation", [confirmation(true)]);
    model
}

/// Why `loop explain`, with these variables set, still does not understand [`ODD`].
#[track_caller]
fn why_not(project: &Project, model: &Model, variables: &[(&str, &str)]) -> String {
    let mut command = project.command_with(model, &["explain", ODD]);
    let output = project.finish(command.envs(variables.iter().copied()).spawn().unwrap());
    text(&output.report(INCONCLUSIVE)["clauses"][0]["reason"]).to_owned()
}
