//! The native half of the Python package `the_loop`: a request in JSON goes in, and a report in
//! JSON comes out. The types that users see are in `python/the_loop`.

mod request;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use loop_core::{Cancel, Loop, Progress, report};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::request::Request;

/// How often a call looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

enum News {
    Warning(String),
    Done(loop_core::Result<Value>),
}

/// A store and a browser, with threads of their own, so that it needs no event loop and disturbs none.
#[pyclass(frozen, module = "the_loop._native")]
struct Session {
    loops: loop_core::Result<Loop>,
    runtime: Runtime,
}

#[pymethods]
impl Session {
    #[new]
    fn new(store: Option<PathBuf>, connect: Option<String>) -> PyResult<Self> {
        let mut loops = store.map_or_else(Loop::new, Loop::open);
        if let Some(address) = connect {
            loops = loops.and_then(|loops| loops.with_remote_browser(&address));
        }
        Ok(Self { loops, runtime: Runtime::new()? })
    }

    /// Gives `{"report": …}` or `{"error": …}`. After Ctrl-C, it raises once the work has ended.
    fn call(&self, py: Python<'_>, request: &str, warn: &Bound<'_, PyAny>) -> PyResult<String> {
        let request: Request = serde_json::from_str(request)
            .map_err(|cause| PyTypeError::new_err(cause.to_string()))?;
        let (cancel, (sender, receiver)) = (Cancel::new(), mpsc::channel());
        let (warnings, receiver) = (sender.clone(), Mutex::new(receiver));
        let listener = move |progress: Progress| {
            if matches!(progress, Progress::NotUnderstood(_) | Progress::Warning(_)) {
                let _ = warnings.send(News::Warning(progress.to_string()));
            }
        };
        let loops = self.loops.clone().map(|it| it.with_cancel(&cancel).with_progress(listener));
        let task = self.runtime.spawn(async move {
            let _ = sender.send(News::Done(async { request.run(&loops?).await }.await));
        });
        let mut raised = None;
        loop {
            let has_ended = task.is_finished();
            let heard = match py.detach(|| receiver.lock().ok()?.recv_timeout(POLL).ok()) {
                Some(News::Done(done)) => {
                    let answer =
                        done.map_or_else(|it| json!({ "error": it }), |it| json!({ "report": it }));
                    return raised.map_or_else(|| Ok(answer.to_string()), Err);
                }
                Some(News::Warning(text)) => warn.call1((text,)).map(drop),
                None if has_ended => return Err(PyRuntimeError::new_err("Loop's work broke off")),
                None => py.check_signals(),
            };
            if let Err(exception) = heard {
                cancel.cancel();
                // A second Ctrl-C does not wait.
                if let Some(first) = raised.replace(exception) {
                    return Err(first);
                }
            }
        }
    }

    /// Closes the browser. A later call starts it again.
    fn close(&self, py: Python<'_>) {
        if let Ok(loops) = &self.loops {
            py.detach(|| self.runtime.block_on(loops.close()));
        }
    }
}

/// Runs the `loop` command, and gives its exit status.
#[pyfunction]
fn run(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| loop_cli::run(args))
}

/// The JSON schemas of the reports and their parts, by name. The tests hold the classes to them.
#[pyfunction]
fn _schemas() -> String {
    let mut schemas = SchemaSettings::default().for_serialize().into_generator();
    schemas.subschema_for::<(report::AnyReport, report::RecordReport, report::Explanation)>();
    schemas.subschema_for::<(report::SearchReport, report::Adoption)>();
    schemas.subschema_for::<(report::Listing, report::PruneReport, report::ViewerReport)>();
    schemas.subschema_for::<(report::StopReport, report::DoctorReport, report::UsageReport)>();
    schemas.subschema_for::<(report::LedgerReport, report::History)>();
    schemas.subschema_for::<(report::FlowExplanation, report::Outline)>();
    json!(schemas.definitions()).to_string()
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Session>()?;
    module.add_function(wrap_pyfunction!(_schemas, module)?)?;
    module.add_function(wrap_pyfunction!(run, module)?)
}
