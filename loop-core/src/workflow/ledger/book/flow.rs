//! A flow: from its words to the formulas that `loop.toml` keeps, and from those to what is judged.

use loop_capture::script::Script;
use serde_json::Value;

use crate::report::{Flow, Reading};
use crate::spec::{Criteria, criteria, vocabulary};
use crate::{Error, Result};

/// What stands before the words of a clause that has no formula.
pub(crate) const NOT_UNDERSTOOD: &str = "not understood: ";

fn sentence(reading: &Reading) -> String {
    reading.reads_as.clone().unwrap_or_else(|| format!("{NOT_UNDERSTOOD}{}", reading.text))
}

fn sentences(readings: &[Reading]) -> Vec<String> {
    readings.iter().map(sentence).collect()
}

/// How a flow's criteria read today.
fn clauses(criteria: &str, steps: &[Value]) -> Result<Vec<Reading>> {
    criteria::read_with(criteria, &vocabulary::of_script(steps))
}

/// The formulas of each `expect` step, as it reads today.
fn expects(steps: &[Value]) -> Result<Vec<Vec<String>>> {
    let script = Script::try_from(steps.to_vec()).map_err(Error::capture)?;
    Ok(criteria::read_expectations(Some(&script))?.iter().map(|(_, it)| sentences(it)).collect())
}

/// A flow, with the formulas of its words.
pub(crate) fn read(criteria: String, steps: Vec<Value>) -> Result<Flow> {
    let reads_as = sentences(&clauses(&criteria, &steps)?);
    Ok(Flow { criteria, reads_as, expects: expects(&steps)?, steps, ..Flow::default() })
}

/// All that a flow asserts: its criteria's formulas, and those of its `expect` steps.
pub(crate) fn assertions(flow: &Flow) -> Vec<String> {
    let expected = match &flow.expects[..] {
        [] => expects(&flow.steps).unwrap_or_default(),
        stored => stored.to_vec(),
    };
    [flow.reads_as.clone(), expected.concat()].concat()
}

/// What a flow does: its steps, without their comments.
pub(crate) fn conduct(flow: &Flow) -> Vec<Value> {
    let mut steps = flow.steps.clone();
    for step in steps.iter_mut().filter_map(Value::as_object_mut) {
        step.remove("comment");
    }
    steps
}

/// What to judge: the readings that were approved, even if the grammar has changed since.
pub(crate) fn criteria(flow: &Flow, script: Option<&Script>) -> Result<Criteria> {
    let mut expectations = criteria::read_expectations(script)?;
    for ((_, fresh), stored) in expectations.iter_mut().zip(&flow.expects) {
        *fresh = approved(stored, fresh);
    }
    Ok(Criteria::fixed(
        approved(&flow.reads_as, &clauses(&flow.criteria, &flow.steps)?),
        expectations,
    ))
}

/// Stored formulas, each with the words that still read so.
fn approved(stored: &[String], fresh: &[Reading]) -> Vec<Reading> {
    if stored.is_empty() {
        return fresh.to_vec();
    }
    let restore = |stored: &String| {
        let typed = fresh.iter().find(|reading| sentence(reading) == *stored);
        typed.cloned().unwrap_or_else(|| {
            let words = stored.strip_prefix(NOT_UNDERSTOOD);
            Reading {
                text: words.unwrap_or(stored).to_owned(),
                understood: words.is_none(),
                reads_as: words.is_none().then(|| stored.clone()),
                reason: words.map(|_| "it was not understood when it was approved".to_owned()),
                ignored: Vec::new(),
                readings: Vec::new(),
                span: None,
                translated_by: None,
                suggestion: words.map(|_| "Bind the flow again.".to_owned()),
            }
        })
    };
    stored.iter().map(restore).collect()
}

const MAX_NAME: usize = 40;

/// What is wrong with a name, if anything is.
pub(crate) fn name_fault(name: &str) -> Option<String> {
    let is_plain = name.chars().all(|it| it.is_alphanumeric() || " -_".contains(it));
    let is_name = is_plain && name.trim() == name && (1..=MAX_NAME).contains(&name.chars().count());
    (!is_name).then(|| format!("a name has 1 to {MAX_NAME} letters, digits, spaces and dashes"))
}
