//! The style sheets of a page.

use std::collections::HashMap;

use serde_json::Value;

use crate::browser::playwright::text;

/// The headers of the style sheets that DevTools has announced, by their ids.
#[derive(Debug, Default)]
pub(crate) struct Sheets(HashMap<String, Value>);

impl Sheets {
    pub(crate) fn add(&mut self, header: &Value) {
        self.0.insert(text(&header["styleSheetId"]).to_owned(), header.clone());
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Value> {
        self.0.get(id)
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}
