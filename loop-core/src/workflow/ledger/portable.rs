//! Keeps secrets and this machine's paths out of a ledger, which is committed.

use std::path::Path;

use serde_json::Value;

use crate::engine::project::FILE;
use crate::{Error, Result};

pub(super) fn make_portable(step: &mut Value, project: &Path) -> Result<()> {
    let Some(fields) = step.as_object_mut() else { return Ok(()) };
    // TOML has no null, and no whole number this large.
    fields.retain(|_, value| !value.is_null());
    for value in fields.values_mut().filter(|value| value.is_u64() && !value.is_i64()) {
        *value = value.to_string().into();
    }
    if let Some(body) = fields.get_mut("body").filter(|it| !it.is_string()) {
        *body = body.to_string().into();
    }
    if let Some(url) = fields.get("url").and_then(Value::as_str) {
        check_address(url)?;
    }
    let paths = match fields.get_mut("path") {
        Some(Value::Array(paths)) => paths.iter_mut().collect(),
        path => Vec::from_iter(path),
    };
    for path in paths {
        if let Some(typed) = path.as_str().filter(|typed| !typed.starts_with("${")) {
            *path = in_project(Path::new(typed), project)?.into();
        }
    }
    Ok(())
}

fn check_address(address: &str) -> Result<()> {
    match url::Url::parse(address) {
        Ok(url) if url.scheme() == "file" => Err(Error::input(
            "outside_project",
            format!("{address} is a path of this machine, which {FILE} cannot hold"),
            "Give the address relative to the page, such as cart.html.",
        )),
        Ok(url) if url.password().is_some_and(|password| !password.starts_with('$')) => {
            Err(secret_refused("the address holds a password"))
        }
        _ => Ok(()),
    }
}

pub(super) fn secret_refused(fault: &str) -> Error {
    Error::input(
        "secret_in_ledger",
        format!("{fault}, and {FILE} is made to be committed"),
        "In a step or a header, write ${NAME} and set NAME in the environment. A login can also come from \
         `loop req init --storage-state FILE`.",
    )
}

/// A path as `loop.toml` keeps it: from the project's folder, with forward slashes.
pub(super) fn in_project(path: &Path, project: &Path) -> Result<String> {
    let real = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let relative = real.strip_prefix(project).or_else(|_| path.strip_prefix(project));
    let parts: Option<Vec<_>> =
        relative.ok().map(|it| it.iter().map(|it| it.to_string_lossy()).collect());
    parts
        .filter(|parts| parts.iter().all(|part| part != ".."))
        .map(|parts| parts.join("/"))
        .ok_or_else(|| {
            Error::input(
                "outside_project",
                format!("{} is outside the project, so {FILE} cannot name it", path.display()),
                format!("Move it into {}.", project.display()),
            )
        })
}
