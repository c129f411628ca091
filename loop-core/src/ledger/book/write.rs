//! Writes `loop.toml` for people to read, and leaves alone what has not changed in it.

use serde::Serialize;
use serde_json::Value as Json;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::Book;

const PREAMBLE: &str = "\
# What this project must keep doing. `loop check` replays it.
# Change it with `loop req`: an edit by hand counts only once a person has approved it.
";

/// The text of a book. Comments and layout are kept from the `earlier` text and its book.
pub(in crate::ledger) fn render(book: &Book, earlier: Option<(&str, &Book)>) -> String {
    let (text, old) = earlier.unzip();
    let mut document: DocumentMut = text.and_then(|text| text.parse().ok()).unwrap_or_default();
    let preamble = if document.is_empty() { PREAMBLE } else { "" };
    let format = document.entry("format").or_insert(toml_edit::value(i64::from(book.format)));
    let least = i64::from(book.least_format());
    if format.as_integer().is_some_and(|it| it < least) {
        *format = toml_edit::value(least);
    }

    let mut preview = take(&mut document, "preview").into_table().unwrap_or_default();
    update(&mut preview, &book.preview, old.map(|old| &old.preview));
    preview.set_position(Some(1));
    document["preview"] = Item::Table(preview);

    let known = take(&mut document, "requirement").into_array_of_tables().unwrap_or_default();
    let mut tables = ArrayOfTables::new();
    for (position, entry) in (2..).zip(&book.entries) {
        let is_own = |table: &&Table| table.get("id").and_then(Item::as_str) == Some(&entry.id);
        let mut table = known.iter().find(is_own).cloned().unwrap_or_default();
        update(&mut table, entry, old.and_then(|old| old.entry(&entry.id)));
        table.set_position(Some(position));
        tables.push(table);
    }
    document["requirement"] = Item::ArrayOfTables(tables);
    format!("{preamble}{document}")
}

fn take(document: &mut DocumentMut, key: &str) -> Item {
    document.remove(key).unwrap_or_default()
}

/// Makes a table say `new`, and touches only the keys that differ from `old`.
fn update<T: Serialize>(table: &mut Table, new: &T, old: Option<&T>) {
    let (Json::Object(new), old) = (serde_json::json!(new), serde_json::json!(old)) else { return };
    table.retain(|key, _| new.contains_key(key));
    for (key, value) in &new {
        // A list that was written as tables of its own would not move along with this one.
        if old.get(key) != Some(value) || !table.get(key).is_some_and(Item::is_value) {
            table[key] = Item::Value(field(value));
        }
    }
    let place = |key: &str| new.keys().position(|known| known == key);
    table.sort_values_by(|a, _, b, _| place(a).cmp(&place(b)));
}

/// A list of anything but numbers gets a line for each element.
fn field(value: &Json) -> Value {
    let mut field = inline(value);
    if let Some(list) = field.as_array_mut().filter(|list| !list.iter().all(Value::is_integer)) {
        list.iter_mut().for_each(|element| element.decor_mut().set_prefix("\n  "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    field
}

fn inline(value: &Json) -> Value {
    match value {
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64().unwrap_or_default().into(),
        },
        Json::String(text) => text.into(),
        Json::Array(list) => list.iter().map(inline).collect::<Array>().into(),
        Json::Object(fields) => {
            fields.iter().map(|(key, value)| (key, inline(value))).collect::<InlineTable>().into()
        }
        // TOML has none, and a flow's steps have lost theirs.
        Json::Null => "".into(),
    }
}
