//! Running `loop` as a person does, at a terminal.

use std::fs::File;
use std::io::Write;
use std::process::Child;

use super::{Output, Project};

/// A command that is waiting for an answer on a real terminal.
pub(crate) struct Asking {
    pub(crate) child: Child,
    pub(crate) terminal: File,
}

impl Project {
    pub(crate) fn approve(&self, draft: &str) -> Output {
        self.typing("yes\n", &["req", "approve", draft, "--json"])
    }

    /// Runs on a terminal at which this is typed.
    pub(crate) fn typing(&self, keys: &str, args: &[&str]) -> Output {
        self.answer(self.on_terminal(args), keys)
    }

    pub(crate) fn on_terminal(&self, args: &[&str]) -> Asking {
        let pty = nix::pty::openpty(None, None).unwrap();
        let child = self.command(args).stdin(pty.slave).spawn().unwrap();
        Asking { child, terminal: pty.master.into() }
    }

    pub(crate) fn answer(&self, Asking { child, mut terminal }: Asking, keys: &str) -> Output {
        // A command that refuses at once has gone before the keys come.
        let _ = terminal.write_all(keys.as_bytes());
        self.finish(child)
    }
}
