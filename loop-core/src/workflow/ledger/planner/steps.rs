//! The model's steps. They are read as any script is, and can neither leave the app by an address,
//! touch a file, nor read the environment.

use std::time::Duration;

use loop_capture::script::{Action, Script, ScriptStep};
use serde_json::Value;

use crate::report::{Issue, Recording};

/// The longest that a step may wait.
const MAX_WAIT: Duration = Duration::from_secs(30);
/// The fields of a step that say what it acts on.
const PLACES: [&str; 6] = ["target", "selector", "x", "y", "from", "to"];

/// The script of some lines, if it has at most `limit` steps, or why there is none.
pub(super) fn read(lines: &[String], limit: usize) -> Result<Vec<Value>, String> {
    let lines: Vec<Value> = lines.iter().flat_map(|it| it.lines()).map(Value::from).collect();
    let script = Script::try_from(lines).map_err(|it| format!("{}. {}", it.message, it.hint))?;
    if script.len() > limit {
        return Err(format!("it has {} steps, and the limit is {limit}", script.len()));
    }
    let steps: Vec<Value> = script.clone().into();
    for (step, json) in script.steps().zip(&steps) {
        // The step as it was read, where no escape or quote can hide it.
        let variable = json.to_string().contains("${").then_some("would read the environment");
        if let Some(why) = variable.or_else(|| objection(&step)) {
            return Err(format!("step {} {why}", step.number));
        }
    }
    Ok(steps)
}

/// Why the model may not take a step. Every action is named, so that a new one must be weighed.
fn objection(step: &ScriptStep) -> Option<&'static str> {
    let wait = match &step.action {
        Action::Goto { .. } => return Some("uses an address; follow a link instead"),
        Action::Mock(_) => return Some("uses an address, and would replace the app's answer"),
        Action::Upload { .. } => return Some("uses a file"),
        Action::Expect { .. } => return Some("is a claim, which belongs in the criteria"),
        Action::Wait { duration } | Action::Hold { duration, .. } => step.timeout.max(*duration),
        Action::Reload
        | Action::Back
        | Action::Forward
        | Action::Click { .. }
        | Action::DoubleClick { .. }
        | Action::RightClick { .. }
        | Action::Hover { .. }
        | Action::Check { .. }
        | Action::Uncheck { .. }
        | Action::Fill { .. }
        | Action::Select { .. }
        | Action::Press { .. }
        | Action::Type { .. }
        | Action::Drag { .. }
        | Action::Scroll { .. }
        | Action::WaitFor { .. }
        | Action::Dialog(_) => step.timeout,
    };
    (wait > MAX_WAIT).then_some("waits too long")
}

/// Whether two scripts do the same, to whichever things.
pub(super) fn differ_only_in_places(a: &[Value], b: &[Value]) -> bool {
    let deed = |step: &Value| {
        let mut fields = step.as_object().cloned().unwrap_or_default();
        fields.retain(|name, _| !PLACES.contains(&name.as_str()));
        fields
    };
    a.iter().map(deed).eq(b.iter().map(deed))
}

/// The step that could not run, if one could not, with what Loop suggests.
pub(super) fn failure(recording: &Recording, issues: &[Issue]) -> Option<String> {
    let (number, why) =
        recording.steps.iter().find_map(|it| Some((it.number, it.failure.as_ref()?)))?;
    let hints = issues.iter().filter(|issue| issue.kind == "step_failed");
    let hints: String = hints.filter_map(|issue| issue.suggestion.as_deref()).collect();
    Some(format!("step {number} failed: {why}\n{hints}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn script(lines: &str) -> Result<Vec<Value>, String> {
        read(&[lines.to_owned()], 10)
    }

    #[test]
    fn the_model_is_shown_only_steps_that_would_be_taken() {
        let (_, lesson) = include_str!("flow.txt").split_once("A step is").unwrap();
        let lines: Vec<_> =
            lesson.lines().skip(1).map_while(|it| it.strip_prefix("    ")).collect();
        assert_eq!(script(&lines.join("\n")).unwrap().len(), 9);
    }

    #[test]
    fn addresses_files_and_the_environment_are_out_of_reach() {
        for (lines, why) in [
            ("go to /admin", "step 1 uses an address"),
            ("click Save and then go to /admin", "step 2 uses an address"),
            ("click Save\nopen http://127.0.0.1:1/", "step 2 uses an address"),
            ("mock GET /api/total with status 200", "uses an address"),
            ("upload notes.txt to Photo", "uses a file"),
            ("enter ${HOME} in the Name field", "environment"),
            ("log in as ada with password ${PASSWORD}", "environment"),
            (r#"click "${HOME}""#, "environment"),
            (r#"answer browser prompts with "${HOME}""#, "environment"),
            ("expect the total is 5", "belongs in the criteria"),
            ("wait 600 s", "too long"),
            ("click Save (timeout 600 s)", "too long"),
            ("click + 11 times", "the limit is 10"),
            ("clik Save", "Did you mean"),
        ] {
            let refusal = script(lines).unwrap_err();
            assert!(refusal.contains(why), "{lines}: {refusal}");
        }
    }

    #[test]
    fn a_retry_keeps_each_action_and_value() {
        let is_retry = |a, b| differ_only_in_places(&script(a).unwrap(), &script(b).unwrap());
        assert!(is_retry("enter TEN in Code", r#"type "TEN" into the "Coupon" field"#));
        assert!(is_retry("drag A onto Done", "drag the A card onto the Done column"));
        for (a, b) in [
            ("enter TEN in Code", "enter FIVE in Code"),
            ("enter TEN in Code", r#"submit "TEN" in Code"#),
            (r#"type "a""#, r#"type "b""#),
            ("press Enter", "press Escape"),
            ("check Terms", "uncheck Terms"),
            ("accept browser dialogs", "dismiss browser dialogs"),
            ("click Save", "click Save\nreload"),
        ] {
            assert!(!is_retry(a, b), "{a}, {b}");
        }
    }
}
