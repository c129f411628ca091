//! What a page tells of where a finding's element, and the rule that styles it, are written.

use serde::Deserialize;

use super::measure::ReportedElement;
use crate::scene::CallSite;

/// An element on screen whose origin is wanted.
#[derive(Debug, Clone)]
pub struct Inquiry {
    pub(super) defect: usize,
    /// The element.
    pub part: ReportedElement,
    /// The CSS property whose value is at fault.
    pub property: Option<&'static str>,
}

/// The leads to a line of the user's code, the best first. None has been checked against a file.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Origin {
    /// The declaration that gives the property its value.
    pub declaration: Option<Declaration>,
    /// The element's JSX, and then that of each component which it is a part of.
    pub jsx: Vec<Jsx>,
    /// How to know its tag in the HTML.
    pub markup: Option<Markup>,
}

/// A declaration in a style sheet.
#[derive(Debug, Clone, PartialEq)]
pub struct Declaration {
    /// The property, as it is written.
    pub name: String,
    /// The selectors of its rule.
    pub selector: String,
    /// Where it is.
    pub sheet: Sheet,
}

/// Where a style sheet's text comes from.
#[derive(Debug, Clone, PartialEq)]
pub enum Sheet {
    /// A sheet or a document that was loaded, with the declaration's place in it.
    Loaded(CallSite),
    /// The path of the file that a dev server made it from.
    Injected(String),
}

/// Where a development build of React says that an element was made.
#[derive(Debug, Clone, PartialEq)]
pub enum Jsx {
    /// The call, from React 19.
    Call(CallSite),
    /// What the compiler noted, up to React 18.
    Noted {
        /// The name in the tag.
        name: String,
        /// The place of the tag, with a path for an address.
        at: CallSite,
    },
}

/// What sets an element apart from the others of its document.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Markup {
    /// The address that the document was loaded from.
    pub url: String,
    /// The name in its tag.
    pub tag: String,
    /// `#` and its id, or else `.` and its first class, or else nothing.
    pub mark: String,
    /// The ASCII letters and digits of the text that it begins with.
    pub lead: String,
    /// How many elements have that tag and mark.
    pub alike: usize,
    /// How many of those have that lead too.
    pub twins: usize,
    /// Which of the twins it is, from 0.
    pub index: usize,
}
