//! Reads an answer of `CSS.getMatchedStylesForNode`, whose rules come from the weakest up.

use serde_json::Value;

use crate::browser::playwright::text;

/// The properties that an element has from its parent unless they are declared.
const INHERITED: [&str; 2] = ["color", "font-size"];
/// The values that leave such a property to the parent.
const DEFERRING: [&str; 3] = ["inherit", "unset", "currentcolor"];

/// The rule of the page's that gives a property its value, and its declaration. Nothing if a
/// `style` attribute or the browser does.
pub(super) fn winner<'a>(styles: &'a Value, property: &str) -> Option<(&'a Value, &'a Value)> {
    let ancestors = list(&styles["inherited"]).iter().filter(|_| INHERITED.contains(&property));
    let mut declared = [styles].into_iter().chain(ancestors).filter_map(|it| own(it, property));
    let (rule, declaration) = declared.find(|(_, declaration)| {
        let value = text(&declaration["value"]).trim_end_matches("!important").trim();
        !DEFERRING.iter().any(|it| it.eq_ignore_ascii_case(value))
    })?;
    (rule["origin"] == "regular").then_some((rule, declaration))
}

/// The strongest of one element's declarations. The rule of a `style` attribute is null.
fn own<'a>(element: &'a Value, property: &str) -> Option<(&'a Value, &'a Value)> {
    let rules = list(&element["matchedCSSRules"]).iter().map(|it| &it["rule"]);
    let styles = rules.map(|rule| (rule, &rule["style"]));
    let styles = styles.chain([(&Value::Null, &element["inlineStyle"])]);
    let declarations = styles.flat_map(|(rule, style)| {
        // After what is written come its longhands, which have no range.
        let is_written = |it: &&Value| style["range"].is_null() || !it["range"].is_null();
        list(&style["cssProperties"]).iter().filter(is_written).map(move |it| (rule, it))
    });
    declarations.filter(|(_, it)| sets(it, property)).max_by_key(|(_, it)| it["important"] == true)
}

fn sets(declaration: &Value, property: &str) -> bool {
    let name = text(&declaration["name"]).to_ascii_lowercase();
    let shorthand = property.split('-').next().unwrap_or(property);
    declaration["parsedOk"] != false
        && declaration["disabled"] != true
        && [property, shorthand, "all"].contains(&name.as_str())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
