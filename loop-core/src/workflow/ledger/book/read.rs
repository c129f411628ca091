//! Reads a ledger, and points at the place of whatever is wrong with it.

use std::ops::Range;
use std::time::Duration;

use loop_capture::caret::Position;
use loop_capture::script::Script;
use serde::Deserialize;
use toml_edit::{Document, Item};

use super::files::LedgerTexts;
use super::flow;
use super::id::{number, rank};
use super::seal::Sealed;
use super::tables::{Book, FORMAT, MAX_REQUIREMENTS, MAX_STEPS, MAX_TEXT, RequirementTable, Table};
use crate::engine::project::FILE;
use crate::spec::{check_wait_limit, criteria};
use crate::{Error, Result};

/// What is wrong with a requirement: the key, the index in its array, and the fault.
type TableFault = (&'static str, Option<usize>, String);

/// A file in `loop.d`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PartFile {
    #[serde(default)]
    requirement: Vec<RequirementTable>,
}

/// Reads a ledger's files. Errors put `origin` after a file's name.
pub(crate) fn parse(texts: &LedgerTexts, origin: &str) -> Result<Book> {
    let main = texts.get(FILE).map_or("", String::as_str);
    let mut book = parse_main(main, &format!("{FILE}{origin}"))?;
    let in_main = book.entries.len();
    for (name, text) in texts.iter().filter(|(name, _)| *name != FILE) {
        let name = format!("{name}{origin}");
        let part: PartFile = toml_edit::de::from_str(text)
            .map_err(|cause| malformed(text, &name, cause.span(), cause.message()))?;
        add_entries(&mut book, part.requirement, text, &name)?;
    }
    book.entries[in_main..].sort_by_key(|entry| rank(&entry.id));
    Ok(book)
}

/// The tables of any one file that are as they were approved. A malformed file has none.
pub(crate) fn sealed_in(text: &str) -> Vec<Table> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Tables {
        preview: Option<Table>,
        requirement: Vec<Table>,
    }
    let Tables { preview, requirement } = toml_edit::de::from_str(text).unwrap_or_default();
    preview.into_iter().chain(requirement).filter(Table::is_sealed).collect()
}

fn parse_main(text: &str, name: &str) -> Result<Book> {
    let refuse = |span: Option<Range<usize>>, fault: &str| malformed(text, name, span, fault);
    let document = Document::parse(text).map_err(|cause| refuse(cause.span(), cause.message()))?;
    let format = document.get("format").and_then(Item::as_integer).unwrap_or_default();
    if format > FORMAT.into() {
        let message = format!("{name} has format {format}, and this Loop reads up to {FORMAT}");
        return Err(Error::input("ledger_too_new", message, "Update Loop."));
    }
    let mut book: Book =
        toml_edit::de::from_str(text).map_err(|cause| refuse(cause.span(), cause.message()))?;
    book.format = book.format.min(1);
    let wait_limit = book.preview.wait_limit.map(Duration::try_from_secs_f64);
    if wait_limit.is_some_and(|limit| !limit.is_ok_and(|it| check_wait_limit(it).is_ok())) {
        let field = document.get("preview").and_then(|preview| preview.get("wait_limit"));
        return Err(refuse(field.and_then(Item::span), "this must be above 0, and up to an hour"));
    }
    if let Err(error) = book.preview.conditions.check() {
        let field = document.get("preview").and_then(|preview| preview.get("conditions"));
        return Err(refuse(field.and_then(Item::span), &format!("{error}. {}", error.hint())));
    }
    let entries = std::mem::take(&mut book.entries);
    add_entries(&mut book, entries, text, name)?;
    Ok(book)
}

/// Adds the requirements that were read from a file's text.
fn add_entries(
    book: &mut Book,
    entries: Vec<RequirementTable>,
    text: &str,
    name: &str,
) -> Result<()> {
    for (index, mut entry) in entries.into_iter().enumerate() {
        if let Err((key, position, fault)) = validate(&entry, &book.entries) {
            let document = Document::parse(text).ok();
            let table = document.as_ref().and_then(|it| it.get("requirement")?.get(index));
            let field = table.and_then(|table| table.get(key));
            let element = field.zip(position).and_then(|(field, position)| field.get(position));
            let span = element.or(field).or(table).and_then(Item::span);
            return Err(malformed(text, name, span, &fault));
        }
        // A step may have been typed in words.
        entry.steps = Script::try_from(entry.steps).map_err(Error::capture)?.into();
        book.entries.push(entry);
    }
    Ok(())
}

fn validate(entry: &RequirementTable, earlier: &[RequirementTable]) -> Result<(), TableFault> {
    let require = |holds: bool, key, fault: &str| match holds {
        true => Ok(()),
        false => Err((key, None, fault.to_owned())),
    };
    let is_sentence = |text: &str| !text.trim().is_empty() && text.chars().count() <= MAX_TEXT;
    let length = format!("this must have from 1 to {MAX_TEXT} characters");
    let active = earlier.iter().chain([entry]).filter(|it| it.retired.is_none()).count();

    require(number(&entry.id).is_some(), "id", "an id is R and a number, such as R1 or R1-k7f")?;
    require(
        earlier.iter().all(|it| it.id != entry.id),
        "id",
        "an earlier requirement has this id",
    )?;
    let too_many = format!("there are more than {MAX_REQUIREMENTS} requirements");
    require(active <= MAX_REQUIREMENTS, "id", &too_many)?;
    require(entry.revision > 0, "revision", "revisions count from 1")?;
    require(is_sentence(&entry.text), "text", &length)?;
    require(entry.retired.as_deref().is_none_or(is_sentence), "retired", &length)?;
    require(entry.criteria.is_some() || entry.steps.is_empty(), "steps", "steps need `criteria`")?;
    let has_flow = entry.criteria.is_some() || !entry.goes_with_others();
    require(has_flow, "text", "`name`, `login`, `after` and `alone` need `criteria`")?;
    for (key, name) in [("name", &entry.name), ("login", &entry.login), ("after", &entry.after)] {
        name.as_deref()
            .and_then(flow::name_fault)
            .map_or(Ok(()), |fault| Err((key, None, fault)))?;
    }
    let too_long = format!("a flow has at most {MAX_STEPS} steps");
    require(entry.steps.len() <= MAX_STEPS, "steps", &too_long)?;
    // Reading takes time, and what was approved has been read.
    if let Some(text) = entry.criteria.as_ref().filter(|_| !entry.is_sealed()) {
        criteria::read(text).map_err(|error| ("criteria", None, error.to_string()))?;
    }
    let is_wrong = |step: &serde_json::Value| Script::try_from(vec![step.clone()]).is_err();
    Script::try_from(entry.steps.clone()).map(drop).map_err(|error| {
        let position = entry.steps.iter().position(is_wrong);
        ("steps", position, format!("{}. {}", error.message, error.hint))
    })
}

fn malformed(text: &str, name: &str, span: Option<Range<usize>>, fault: &str) -> Error {
    let position = Position::new(text, span.map_or(0, |it| it.start));
    let line = position.line();
    let is_conflict = format!("{}{}", line.before, line.after).starts_with("<<<<<<<");
    let fault = if is_conflict { "Git has left a conflict here" } else { fault.trim() };
    Error::input(
        "malformed_ledger",
        format!("{name}, {position}: {fault}\n{line}"),
        "Correct it, or get it back from git. Loop leaves the file as it is.",
    )
}
