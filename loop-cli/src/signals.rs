//! Ctrl-C and its kin: the first cancels the work, and the second ends the process at once.

use std::io;

use loop_core::Cancel;
use tokio::sync::watch;

use crate::answer::Exit;

/// Cancels at the first signal. The receiver changes at the same moment.
pub(crate) fn listen(cancel: Cancel) -> io::Result<watch::Receiver<bool>> {
    let mut signals = Signals::new()?;
    let (signalled, receiver) = watch::channel(false);
    tokio::spawn(async move {
        signals.next().await;
        cancel.cancel();
        signalled.send_replace(true);
        signals.next().await;
        std::process::exit(Exit::Interrupted as i32);
    });
    Ok(receiver)
}

#[cfg(unix)]
struct Signals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

#[cfg(windows)]
struct Signals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl Signals {
    fn new() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}
