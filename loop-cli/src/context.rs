//! What every command is given.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use loop_core::{Cancel, Input, Loop};
use tokio::sync::watch;

use crate::answer::{Answer, Failure, Show};
use crate::page::Page;
use crate::progress::Meter;
use crate::signals;
use crate::values::Text;

pub(crate) struct Context {
    /// The handle, with progress and Ctrl-C connected.
    pub(crate) loops: Loop,
    pub(crate) progress: Meter,
    cancel: Cancel,
    signalled: watch::Receiver<bool>,
    json: bool,
    store_was_given: bool,
    stdin_was_read: AtomicBool,
}

impl Context {
    pub(crate) fn new(
        store: Option<PathBuf>,
        browser: Option<&str>,
        json: bool,
    ) -> Result<Self, Failure> {
        let mut loops = store.as_ref().map_or_else(Loop::new, Loop::open)?;
        if let Some(address) = browser.filter(|address| !address.is_empty()) {
            loops = loops.with_remote_browser(address)?;
        }
        let (cancel, progress) = (Cancel::new(), Meter::new());
        let meter = progress.clone();
        Ok(Self {
            loops: loops.with_cancel(&cancel).with_progress(move |event| meter.show(&event)),
            progress,
            cancel: cancel.clone(),
            signalled: signals::listen(cancel)
                .map_err(|cause| Failure::system("listen for Ctrl-C", &cause))?,
            json,
            store_was_given: store.is_some(),
            stdin_was_read: AtomicBool::new(false),
        })
    }

    /// Ends a command with a report.
    pub(crate) fn answer(&self, report: &impl Show) -> Answer {
        Answer::new(report, Page::new(self.store_was_given.then(|| self.loops.store())))
    }

    /// Prints the result of a command that then goes on.
    pub(crate) fn announce(&self, report: &impl Show) {
        self.answer(report).print(self.json);
    }

    /// Prints one of many results. As JSON, each is one line.
    pub(crate) fn stream(&self, answer: &Answer) {
        self.progress.aside(|| {
            if self.json {
                answer.print_line()
            } else {
                answer.print(false);
            }
        });
    }

    /// Ends a command with a report that it gives even after a signal, which the exit status tells.
    pub(crate) fn answer_so_far(&self, report: &impl Show) -> Answer {
        let answer = self.answer(report);
        if self.cancel.is_cancelled() { answer.interrupted() } else { answer }
    }

    /// Ends a command with a failure. After a signal, whatever went wrong is put down to that.
    pub(crate) fn blame(&self, failure: Failure) -> Answer {
        if *self.signalled.borrow() { Failure::interrupted() } else { failure }.into()
    }

    /// Ends when the user has asked to stop.
    pub(crate) async fn interrupted(&self) {
        // The sender lives as long as the runtime.
        let _ = self.signalled.clone().wait_for(|signalled| *signalled).await;
    }

    /// What an argument stands for.
    pub(crate) async fn input(&self, text: Text) -> Result<Input, Failure> {
        match text {
            Text::Given(input) => Ok(input),
            Text::Stdin if self.stdin_was_read.swap(true, Ordering::Relaxed) => {
                Err(Failure::usage(
                    "two arguments are `-`, and standard input can be read only once",
                    "Give one of them as @file.",
                ))
            }
            Text::Stdin => {
                let read = || Input::read(std::io::stdin(), "standard input");
                tokio::select! {
                    read = tokio::task::spawn_blocking(read) => {
                        Ok(read.map_err(|cause| Failure::system("read standard input", &cause))??)
                    }
                    () = self.interrupted() => Err(Failure::interrupted()),
                }
            }
        }
    }
}
