//! The file of findings that an audit is to ignore.

use loop_eval::audit::Ignore;
use serde::Deserialize;

use crate::spec::AuditSpec;
use crate::{Error, Result};

const USUAL_NAME: &str = "loop-audit.toml";
const HINT: &str =
    "Each entry is `[[ignore]]`, then a `reason` and any of `id`, `kind`, `selector` and `text`.";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct IgnoreFile {
    #[serde(default)]
    ignore: Vec<Ignore>,
}

/// The entries of the given file, or of the usual one if it is there.
pub(super) fn read(inspection: &AuditSpec) -> Result<Vec<Ignore>> {
    let usual = Some(inspection.scenario.workdir.join(USUAL_NAME)).filter(|path| path.exists());
    let Some(path) = inspection.config.clone().or(usual) else { return Ok(Vec::new()) };
    let text = loop_capture::text::read(&path).map_err(Error::capture)?;
    parse(&text).map_err(|error| error.within(path.display()))
}

fn parse(text: &str) -> Result<Vec<Ignore>> {
    let config: IgnoreFile = toml_edit::de::from_str(text)
        .map_err(|cause| Error::input("invalid_config", cause.to_string().trim_end(), HINT))?;
    for (index, entry) in config.ignore.iter().enumerate() {
        check(entry).map_err(|error| error.within(format_args!("entry {}", index + 1)))?;
    }
    Ok(config.ignore)
}

fn kinds() -> impl Iterator<Item = &'static str> {
    loop_eval::audit::kinds().chain(loop_eval::explore::kind::ALL.map(|it| it.0))
}

fn check(entry: &Ignore) -> Result<()> {
    let given = [&entry.id, &entry.kind, &entry.selector, &entry.text];
    let fault = match &entry.kind {
        Some(kind) if kinds().all(|known| known != kind) => {
            let hint = format!("The kinds are {}.", kinds().collect::<Vec<_>>().join(", "));
            return Err(Error::input(
                "invalid_config",
                format!("{kind:?} is not a kind of finding"),
                hint,
            ));
        }
        _ if entry.reason.trim().is_empty() => "its `reason` is empty",
        _ if given.iter().all(|it| it.as_ref().is_none_or(|it| it.trim().is_empty())) => {
            "it would ignore every finding"
        }
        _ => return Ok(()),
    };
    Err(Error::input("invalid_config", fault, HINT))
}
