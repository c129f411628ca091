//! Asks a tab where an element, and the CSS rule that styles it, are written. What cannot be
//! learned is left out, and never ends a survey.

use std::sync::Mutex;

use loop_eval::CallSite;
use loop_eval::audit::{
    Declaration, Examiner, Jsx, Markup, Origin, ReportedElement, Screenful, Sheet,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::cascade;
use super::tab::SurveyTab;
use crate::browser::playwright::text;
use crate::browser::watching::call_sites;
use crate::lock::lock;

/// The answer of `page/origin.js`.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct OriginAnswer {
    jsx: Vec<Fiber>,
    markup: Option<Markup>,
    /// Whether the selector finds the element, and a rule can be what is wrong with it.
    is_ruled: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Fiber {
    name: String,
    stack: String,
    at: Option<CallSite>,
}

impl OriginAnswer {
    async fn ask(
        tab: &mut SurveyTab<'_, '_>,
        part: &ReportedElement,
        property: Option<&str>,
    ) -> Self {
        let inquiry = json!({ "selector": part.selector, "name": part.name, "property": property });
        tab.ask("originOf", inquiry).await.unwrap_or_default()
    }

    fn into_origin(self, declaration: Option<Declaration>) -> Origin {
        let jsx = self.jsx.into_iter().filter_map(|Fiber { name, stack, at }| match at {
            Some(at) => Some(Jsx::Noted { name, at }),
            // The first call is React's own, which makes the element.
            None => call_sites(&stack).into_iter().nth(1).map(Jsx::Call),
        });
        Origin { declaration, jsx: jsx.collect(), markup: self.markup }
    }
}

/// The origin of an element that the tab shows.
pub(super) async fn of_element(tab: &mut SurveyTab<'_, '_>, part: &ReportedElement) -> Origin {
    OriginAnswer::ask(tab, part, None).await.into_origin(None)
}

/// Traces what the examiner has newly found in a view, which the tab must still show.
pub(super) async fn trace(
    tab: &mut SurveyTab<'_, '_>,
    examiner: &Mutex<dyn Examiner>,
    view: &Screenful,
) {
    let inquiries = lock(examiner).inquiries(view);
    let mut document = None;
    for inquiry in inquiries {
        let told = OriginAnswer::ask(tab, &inquiry.part, inquiry.property).await;
        let mut declaration = None;
        if let Some(property) = inquiry.property.filter(|_| told.is_ruled) {
            if document.is_none() {
                document = Some(open_styles(tab).await);
            }
            if let Some(Some(document)) = &document {
                declaration = declared(tab, document, &inquiry.part.selector, property).await;
            }
        }
        lock(examiner).note_origin(&inquiry, told.into_origin(declaration));
    }
    if document.is_some() {
        for domain in ["CSS.disable", "DOM.disable"] {
            let _ = tab.devtools(domain, json!({})).await;
        }
    }
}

/// Has DevTools announce the style sheets, and gives the document's node.
async fn open_styles(tab: &mut SurveyTab<'_, '_>) -> Option<Value> {
    tab.page.context.watcher().sheets.clear();
    for domain in ["DOM.enable", "CSS.enable"] {
        tab.devtools(domain, json!({})).await.ok()?;
    }
    let mut reply = tab.devtools("DOM.getDocument", json!({ "depth": 0 })).await.ok()?;
    Some(reply["root"]["nodeId"].take())
}

async fn declared(
    tab: &mut SurveyTab<'_, '_>,
    document: &Value,
    selector: &str,
    property: &str,
) -> Option<Declaration> {
    let query = json!({ "nodeId": document, "selector": selector });
    let node = tab.devtools("DOM.querySelector", query).await.ok()?;
    let styles = tab.devtools("CSS.getMatchedStylesForNode", node).await.ok()?;
    let (rule, declaration) = cascade::winner(&styles, property)?;
    let header = tab.page.context.watcher().sheets.get(text(&rule["styleSheetId"]))?.clone();
    let sheet = match injected_from(tab, &header).await {
        Some(path) => Sheet::Injected(path),
        None => Sheet::Loaded(place(&header, &declaration["range"])?),
    };
    let (name, selector) = (text(&declaration["name"]), text(&rule["selectorList"]["text"]));
    Some(Declaration { name: name.to_owned(), selector: selector.to_owned(), sheet })
}

/// The file that Vite names on a `<style>` element of its own.
async fn injected_from(tab: &mut SurveyTab<'_, '_>, header: &Value) -> Option<String> {
    let owner = json!({ "backendNodeId": header.get("ownerNode")? });
    let reply = tab.devtools("DOM.describeNode", owner).await.ok()?;
    let attributes = reply["node"]["attributes"].as_array()?.as_chunks::<2>().0;
    let [_, path] = attributes.iter().find(|[name, _]| name == "data-vite-dev-id")?;
    Some(text(path).split('?').next()?.to_owned())
}

/// A range counts from 0, and from the start of its sheet, which may be inside a document.
fn place(header: &Value, range: &Value) -> Option<CallSite> {
    let number = |of: &Value, name: &str| u32::try_from(of[name].as_f64()? as u64).ok();
    let (line, column) = (number(range, "startLine")?, number(range, "startColumn")?);
    let indent = if line == 0 { number(header, "startColumn")? } else { 0 };
    Some(CallSite {
        url: text(&header["sourceURL"]).to_owned(),
        line: number(header, "startLine")? + line + 1,
        column: indent + column + 1,
    })
}
