//! `sequitur._native`: JSON in and JSON out. The types that users see are in Python.

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use sequitur::service::{BadRequest, Cancellation, Request};
use store::documents::{self, Converter, Documents, Reach};
use store::host::{self, service_for};
use store::resources::Resources;

/// How often Python is asked whether Ctrl-C has come.
const POLL: Duration = Duration::from_millis(50);

#[pyclass(frozen)]
struct Service(Arc<(host::Service, Documents)>);

#[pymethods]
impl Service {
    /// `converter` is a command that calls [`convert_standard_input`].
    #[new]
    fn new(
        py: Python<'_>,
        method: Option<String>,
        models: Vec<String>,
        offline: bool,
        converter: (OsString, Vec<OsString>),
    ) -> PyResult<Self> {
        let open = move |_: &Cancellation| {
            let resources = Resources::from_environment(offline)?;
            let converter = Converter { program: converter.0, arguments: converter.1 };
            let documents = Documents::new(converter, Reach::Anywhere, Some(resources.cache()));
            Ok((service_for(method.as_deref(), &models, &resources)?, documents))
        };
        Ok(Self(interruptibly(py, open)?.into()))
    }

    fn answer(&self, py: Python<'_>, kind: String, request: String) -> PyResult<String> {
        let shared = self.0.clone();
        interruptibly(py, move |cancellation| {
            let (service, documents) = &*shared;
            let lines = service.answer(
                Request::parse(&kind, request.as_bytes())?,
                documents,
                cancellation,
            )?;
            Ok(serde_json::to_string(&lines)?)
        })
    }
}

#[pyfunction]
fn convert_standard_input() -> PyResult<()> {
    Ok(documents::convert_standard_input()?)
}

/// Does `work` on a thread of its own, and waits without the GIL. Only Python's main thread hears a signal.
fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Cancellation) -> anyhow::Result<T> + Send + 'static,
) -> PyResult<T> {
    let cancellation = Arc::new(Cancellation::default());
    let shared = cancellation.clone();
    let (sender, mut receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || _ = sender.send(work(&shared)))?;
    loop {
        let waiting = &mut receiver;
        match py.detach(move || waiting.recv_timeout(POLL)) {
            Ok(outcome) => return outcome.map_err(exception),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| cancellation.cancel())?
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("The work stopped on an internal error."));
            }
        }
    }
}

fn exception(error: anyhow::Error) -> PyErr {
    let message = format!("{error:#}");
    if error.is::<BadRequest>() {
        PyValueError::new_err(message)
    } else {
        PyRuntimeError::new_err(message)
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Service, convert_standard_input};
}
