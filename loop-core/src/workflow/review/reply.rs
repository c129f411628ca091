//! Reads what an analyst printed. It is lenient in how issues are written, and strict in that it
//! never reads "no issues" into a text that does not say so in JSON.

use std::ops::Range;

use loop_eval::Severity;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::engine::embedded_json::EmbeddedJson;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Analysis {
    pub(super) issues: Vec<Remark>,
    /// What it makes of the goal.
    pub(super) criteria: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Remarks {
    pub(super) issues: Vec<Remark>,
}

/// One fault.
#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
pub(super) struct Remark {
    /// The id of the earlier issue that it is, or null.
    pub(super) id: Option<String>,
    #[serde(skip)]
    pub(super) kind: Option<String>,
    /// "critical", "major" or "minor".
    severity: Option<String>,
    /// What is wrong, in one sentence.
    pub(super) message: String,
    #[serde(skip)]
    pub(super) expected: Option<String>,
    #[serde(skip)]
    pub(super) observed: Option<String>,
    #[serde(skip)]
    pub(super) selector: Option<String>,
    /// The file and line, as in "cart.js:31".
    pub(super) source: Option<String>,
    /// What to change.
    pub(super) suggestion: Option<String>,
}

impl Remark {
    /// What is not plainly minor stands in the way.
    pub(super) fn severity(&self) -> Severity {
        match self.severity.as_deref().unwrap_or_default().to_lowercase().as_str() {
            "critical" | "blocker" => Severity::Critical,
            "minor" | "low" | "nit" | "info" | "trivial" => Severity::Minor,
            _ => Severity::Major,
        }
    }

    /// What tells it from other issues, whatever line it has moved to.
    pub(super) fn subject(&self) -> String {
        let file = self.source.as_deref().unwrap_or_default().split(':').next().unwrap_or_default();
        self.id.clone().unwrap_or_else(|| format!("{file} {}", self.message.to_lowercase()))
    }

    fn read(value: &Value) -> Option<Self> {
        let text = |value: &Value| match value {
            Value::Number(number) => Some(number.to_string()),
            _ => value.as_str().map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned),
        };
        let field = |names: &[&str]| names.iter().find_map(|name| text(&value[*name]));
        let line = field(&["line"]).map(|line| format!(":{line}")).unwrap_or_default();
        let message = field(&["message", "description", "title", "summary", "issue", "observed"]);
        Some(Self {
            id: field(&["id"]),
            kind: field(&["kind"]),
            severity: field(&["severity"]),
            message: message.or_else(|| text(value).filter(|_| value.is_string()))?,
            expected: field(&["expected"]),
            observed: field(&["observed"]),
            selector: field(&["selector"]),
            source: field(&["source"]).or_else(|| Some(field(&["file", "path"])? + &line)),
            suggestion: field(&["suggestion", "fix", "change"]),
        })
    }
}

/// The answer in a text, which may have prose or a code fence around it. Of several answers, all
/// issues count. Nothing if there is none, if one is cut off or malformed, or if one of its
/// issues cannot be read.
pub(super) fn read(text: &str) -> Option<Analysis> {
    let found = EmbeddedJson::find(text, &['{', '[']);
    let is_broken_answer = |at: &usize| text[at + 1..].trim_start().starts_with("\"issues\"");
    if !found.is_complete || found.false_starts.iter().any(is_broken_answer) {
        return None;
    }
    let mut analysis: Option<Analysis> = None;
    for (value, place) in found.values {
        let issues = match &value {
            // Prose has brackets of its own, such as "[1]" and "[ ]".
            Value::Array(list)
                if list.iter().any(Value::is_object) || stands_alone(text, place.clone()) =>
            {
                list
            }
            _ => match value.get("issues") {
                Some(issues) => issues.as_array()?,
                None => continue,
            },
        };
        let analysis = analysis.get_or_insert_default();
        analysis.issues.extend(issues.iter().map(Remark::read).collect::<Option<Vec<_>>>()?);
        let criteria = value["criteria"].as_array().into_iter().flatten();
        let criteria = criteria.chain([&value["criteria"]]).filter_map(Value::as_str);
        analysis.criteria.extend(criteria.map(str::to_owned));
    }
    analysis
}

/// Whether a part of a text has its lines to itself, but for a code fence.
fn stands_alone(text: &str, part: Range<usize>) -> bool {
    let margins = [text[..part.start].rsplit('\n').next(), text[part.end..].lines().next()];
    margins
        .into_iter()
        .flatten()
        .all(|it| matches!(it.trim().trim_matches('`').trim(), "" | "json"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn messages(text: &str) -> Option<Vec<String>> {
        Some(read(text)?.issues.into_iter().map(|remark| remark.message).collect())
    }

    #[test]
    fn an_object_or_a_list_is_found_in_prose() {
        for text in [
            r#"{"issues": [{"message": "no footer"}]}"#,
            r#"["no footer"]"#,
            r#"See [1] and {this}: [{"title": "no footer"}], that is all."#,
            "I looked.\r\n```json\r\n{\"issues\": [\"no footer\"]}\r\n```\r\nDone.",
            "Not {\"issues\": []} but\n```\n[\"no footer\"]\n```",
        ] {
            assert_eq!(messages(text), Some(vec!["no footer".to_owned()]), "{text}");
        }
        assert_eq!(messages("All good.\n```json\n[]\n```"), Some(Vec::new()));
    }

    #[test]
    fn nonsense_is_never_read_as_no_issues() {
        for text in [
            "",
            "Looks good to me.",
            "- [ ] add a footer",
            "{}",
            r#"{"issues": null}"#,
            r#"{"issues": [{"severity": "major"}]}"#,
            r#"{"error": "quota", "detail": {"issues": []}}"#,
            "{\"issues\": [{\"message\": \"cut\", \"lines\":\n[]\n",
            r#"Not {"issues": []} but {"issues": [{"message": "a"},]}"#,
        ] {
            assert_eq!(messages(text), None, "{text}");
        }
    }

    #[test]
    fn an_issue_is_major_unless_it_says_otherwise_and_keeps_its_subject_when_it_moves() {
        let text = r#"[{"message": "A", "file": "a.js", "line": 3},
                       {"message": "a", "source": "a.js:9", "severity": "LOW"}]"#;
        let [first, second] = <[Remark; 2]>::try_from(read(text).unwrap().issues).unwrap();
        assert_eq!((first.severity(), second.severity()), (Severity::Major, Severity::Minor));
        assert_eq!(first.source.as_deref(), Some("a.js:3"));
        assert_eq!(first.subject(), second.subject());
    }
}
