//! Findings that the user has chosen to live with.

use serde::Deserialize;

use crate::issue::Issue;

/// An entry of the configuration. It matches a finding that fits all that it gives.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ignore {
    /// The finding's id.
    pub id: Option<String>,
    /// Its kind.
    pub kind: Option<String>,
    /// A CSS selector for its element, or for one around it.
    pub selector: Option<String>,
    /// Words in its message.
    pub text: Option<String>,
    /// Why it is ignored.
    pub reason: String,
}

impl Ignore {
    /// `is_inside` tells whether the page found the element inside the selector.
    pub fn matches(&self, issue: &Issue, is_inside: bool) -> bool {
        let says = |text: &String| issue.message.to_lowercase().contains(&text.to_lowercase());
        self.id.as_ref().is_none_or(|id| *id == issue.id)
            && self.kind.as_ref().is_none_or(|kind| *kind == issue.kind)
            && (self.selector.is_none() || is_inside || names(issue, self.selector.as_deref()))
            && self.text.as_ref().is_none_or(says)
    }
}

/// Whether a selector is the one that an issue gives, or its start or its end.
fn names(issue: &Issue, selector: Option<&str>) -> bool {
    issue.selector.as_deref().zip(selector).is_some_and(|(own, given)| {
        own == given || own.starts_with(&format!("{given} ")) || own.ends_with(&format!(" {given}"))
    })
}
