use schemars::JsonSchema;
use serde::Serialize;

/// Whether this machine has what Loop needs.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DoctorReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// Whether everything that is required works.
    pub ok: bool,
    /// What was checked.
    pub checks: Vec<Tool>,
}

/// Something that Loop uses, and whether it works.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Tool {
    /// What it is, such as `chromium`.
    pub name: String,
    /// Whether it works.
    pub ok: bool,
    /// Whether recording a page needs it.
    pub required: bool,
    /// Its version and path, or what is wrong.
    pub detail: String,
    /// What to do, if it does not work.
    pub fix: Option<String>,
}

impl Tool {
    pub(crate) fn new(check: loop_capture::machine::Check) -> Self {
        let loop_capture::machine::Check { name, ok, required, detail, fix } = check;
        Self { name: name.to_owned(), ok, required, detail, fix }
    }
}
