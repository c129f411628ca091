//! Writes a ledger for people to read, and leaves alone what has not changed in it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value as Json;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::files::{LedgerTexts, part_for};
use super::tables::{Book, FORMAT};
use crate::engine::project::FILE;

const PREAMBLE: &str = "\
# What this project must keep doing. `loop check` replays it.
# Change it with `loop req`: an edit by hand counts only once a person has approved it.
";

/// The files of a book. Comments and layout are kept from the `earlier` files and their book, and
/// each requirement stays where it is. Where branches may be merged, a new one goes `apart`, in a
/// file of its own: Git cannot merge two additions to the end of one file.
pub(crate) fn render(
    book: &Book,
    earlier: Option<(&LedgerTexts, &Book)>,
    apart: bool,
) -> LedgerTexts {
    let (texts, old) = earlier.unzip();
    let parsed = texts
        .into_iter()
        .flatten()
        .map(|(name, text)| (name.clone(), text.parse().unwrap_or_default()));
    let mut documents: BTreeMap<String, DocumentMut> = parsed.collect();
    let mut shares = BTreeMap::from([(FILE.to_owned(), Vec::new())]);
    for entry in &book.entries {
        let home = documents.iter().find(|(_, document)| table_of(document, &entry.id).is_some());
        let new_home = || if apart { part_for(&entry.id) } else { FILE.to_owned() };
        shares.entry(home.map_or_else(new_home, |(name, _)| name.clone())).or_default().push(entry);
    }

    let main = documents.entry(FILE.to_owned()).or_default();
    let preamble = if main.is_empty() { PREAMBLE } else { "" };
    let format = main.entry("format").or_insert(toml_edit::value(i64::from(book.format)));
    let least = if shares.len() > 1 { FORMAT } else { book.least_format() };
    if format.as_integer().is_some_and(|it| it < least.into()) {
        // Two branches that raise it must raise it alike.
        *format = toml_edit::value(i64::from(if apart { FORMAT } else { least }));
    }
    let mut preview = take(main, "preview").into_table().unwrap_or_default();
    update(&mut preview, &book.preview, old.map(|old| &old.preview));
    preview.set_position(Some(1));
    main["preview"] = Item::Table(preview);

    let mut rendered = LedgerTexts::new();
    for (name, entries) in shares {
        let mut document = documents.remove(&name).unwrap_or_default();
        let mut tables = ArrayOfTables::new();
        for (position, entry) in (2..).zip(entries) {
            let mut table = table_of(&document, &entry.id).cloned().unwrap_or_default();
            update(&mut table, entry, old.and_then(|old| old.entry(&entry.id)));
            table.set_position(Some(position));
            tables.push(table);
        }
        take(&mut document, "requirement");
        document["requirement"] = Item::ArrayOfTables(tables);
        let preamble = if name == FILE { preamble } else { "" };
        rendered.insert(name, format!("{preamble}{document}"));
    }
    rendered
}

fn table_of<'a>(document: &'a DocumentMut, id: &str) -> Option<&'a Table> {
    let tables = document.get("requirement")?.as_array_of_tables()?;
    tables.iter().find(|table| table.get("id").and_then(Item::as_str) == Some(id))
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
