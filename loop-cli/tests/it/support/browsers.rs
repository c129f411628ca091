//! The two builds of Chromium, which do not treat a page alike.

use std::path::PathBuf;

use super::{Output, Project};

const ADVICE: &str = "run scripts/setup.sh --dev and `loop setup`, which install both browsers";

#[derive(Clone, Copy)]
pub(crate) enum Browser {
    /// The one that people use.
    Full,
    /// The one that Loop records with.
    Shell,
}

impl Browser {
    pub(crate) fn path(self) -> PathBuf {
        match self {
            Self::Full => {
                let path = loop_capture::tools::chromium(true).expect(ADVICE);
                assert!(!path.to_string_lossy().contains("headless"), "LOOP_CHROMIUM is a shell");
                path
            }
            Self::Shell => {
                let fetched = [env!("CARGO_MANIFEST_DIR"), "../target/fixtures/browsers"];
                let path = std::env::var_os("PATH").unwrap_or_default();
                let folders = std::env::split_paths(&path).chain([PathBuf::from_iter(fetched)]);
                let mut shells =
                    folders.map(|it| it.join("chromium-headless-shell").canonicalize());
                shells.find_map(Result::ok).expect(ADVICE)
            }
        }
    }
}

impl Project {
    /// Runs with `--json` in this browser, and with a store of its own.
    pub(crate) fn in_browser(&self, browser: Browser, args: &[&str]) -> Output {
        let (store, mut command) = (tempfile::tempdir().unwrap(), self.command(args));
        command.arg("--json").env("LOOP_STORE", store.path()).env("LOOP_CHROMIUM", browser.path());
        self.finish(command.spawn().unwrap())
    }
}
