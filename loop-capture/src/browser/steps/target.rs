//! What is known of the element that a step acts on.

use loop_eval::NodeId;
use serde::Deserialize;
use serde_json::Value;

use crate::browser::watching::INTO_FRAME;
use crate::script::Action;

pub(super) const SCRIPT: &str = include_str!("../scripts/target.js");

/// What `target.js` tells.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TargetElement {
    /// Which of the matches it is, from 0.
    pub(super) nth: usize,
    pub(super) is_shown: bool,
    /// Whether another element lies over its middle.
    pub(super) is_covered: bool,
    /// Whether it, or what it is in, runs an endless animation.
    pub(super) is_animated: bool,
    pub(super) label: Option<String>,
    /// `select`, `toggle`, `slider`, `other`, or an input's type.
    pub(super) sort: String,
    submits_on_click: bool,
    submits_on_enter: bool,
    pub(super) secret: bool,
    pub(super) disabled: bool,
    pub(super) read_only: bool,
    pub(super) offers_list: bool,
    pub(super) is_expanded: bool,
    pub(super) checked: Option<bool>,
    pub(super) stand_in: Option<StandIn>,
    /// A select's options, each as its value and its label.
    pub(super) options: Vec<(String, String)>,
    pub(super) slider: Option<Slider>,
}

/// What is clicked for a control that is hidden for restyling.
#[derive(Debug, Clone, Deserialize)]
pub(super) struct StandIn {
    pub(super) selector: String,
    pub(super) position: Value,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Slider {
    pub(super) selector: String,
    pub(super) now: f64,
    pub(super) min: f64,
    pub(super) max: f64,
}

/// How the page model has said that a value is set.
#[derive(Debug, Clone, Default)]
pub(super) enum Way {
    /// As the element takes it.
    #[default]
    Own,
    /// By a click on the element.
    Click,
    /// As the element takes it, to this value in place of the step's.
    Option(String),
    /// In whichever of these dropdowns offers it.
    Among(Vec<NodeId>),
}

/// An element that has been found.
#[derive(Debug, Clone, Default)]
pub(super) struct Held {
    /// What finds it and no other. It is empty for a point, and for the focus.
    pub(super) selector: String,
    pub(super) target: TargetElement,
    pub(super) node: Option<NodeId>,
    /// The row or the card that the node is in.
    pub(super) item: Option<NodeId>,
    pub(super) way: Way,
}

impl TargetElement {
    /// Nothing if there is no such element.
    pub(super) fn read(facts: Value) -> Option<Self> {
        Some(facts).filter(Value::is_object).and_then(|it| serde_json::from_value(it).ok())
    }

    /// An element that cannot be looked at, and so may be a password field.
    pub(super) fn unknown() -> Self {
        Self { secret: true, ..Self::default() }
    }

    pub(super) fn is_submitted_by(&self, action: &Action) -> bool {
        match action {
            Action::Click { .. } | Action::DoubleClick { .. } => self.submits_on_click,
            Action::Press { key, .. } => key.ends_with("Enter") && self.submits_on_enter,
            Action::Type { text, .. } => text.contains('\n') && self.submits_on_enter,
            Action::Fill { submit, .. } => *submit && self.submits_on_enter,
            _ => false,
        }
    }

    /// Whether an action can go ahead on it as it is.
    pub(super) fn serves(&self, action: &Action) -> bool {
        self.is_shown
            || matches!(action, Action::Upload { .. }) && self.sort == "file"
            || self.stand_in.is_some() && !matches!(action, Action::WaitFor { .. })
    }
}

impl Held {
    /// A selector of its document, as one of the page.
    pub(super) fn beside(&self, selector: &str) -> String {
        match self.selector.rsplit_once(INTO_FRAME) {
            Some((frame, _)) => format!("{frame}{INTO_FRAME}{selector}"),
            None => selector.to_owned(),
        }
    }

    pub(super) fn is_chosen_from(&self) -> bool {
        !matches!(self.way, Way::Own) || matches!(&*self.target.sort, "select" | "other")
    }
}
