//! Finds a browser.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::install::Package;
use super::locate::{chosen, on_path, variable};
use crate::Error;

const SHELLS: [&str; 3] = ["chromium-headless-shell", "chrome-headless-shell", "headless_shell"];
const BROWSERS: [&str; 6] = [
    "chromium",
    "chromium-browser",
    "google-chrome-stable",
    "google-chrome",
    "chrome",
    "microsoft-edge",
];
/// Where browsers are, inside a folder of applications on macOS or Windows.
const APPLICATIONS: [&str; 7] = [
    "Google Chrome.app/Contents/MacOS/Google Chrome",
    "Chromium.app/Contents/MacOS/Chromium",
    "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing",
    "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
];

/// Finds Chromium or Chrome: `LOOP_CHROMIUM`, the system's, or one that Playwright downloaded.
/// Unless a window is wanted, the headless shell is preferred, as it starts faster.
pub fn chromium(headed: bool) -> Result<PathBuf, Error> {
    if let Some(path) = chosen("LOOP_CHROMIUM", "browser_missing")? {
        return Ok(path);
    }
    let shells: &[&str] = if headed { &[] } else { &SHELLS };
    let downloaded = |prefix, names| downloaded(&playwright_cache()?, prefix, names);
    let mut on_path = shells.iter().chain(&BROWSERS).filter_map(|name| on_path(name));
    on_path
        .find(|path| !is_snap(path))
        .or_else(|| application_folders().iter().find_map(|dir| application_in(dir)))
        .or_else(|| downloaded("chromium_headless_shell-", shells))
        .or_else(|| downloaded("chromium-", &BROWSERS))
        .ok_or_else(|| missing(headed))
}

fn missing(headed: bool) -> Error {
    let message = if BROWSERS.iter().any(|name| on_path(name).is_some()) {
        "the only Chromium here is a snap, whose confinement keeps Loop's files from it"
    } else if headed {
        "no Chromium or Chrome that can show a window is installed"
    } else {
        "neither Chromium nor Chrome is installed"
    };
    let line = Package::Chromium.install_line();
    let hint = format!("Run `{line}`, or set LOOP_CHROMIUM to a browser's path.");
    Error::lacking("browser_missing", message, hint)
}

/// Ubuntu's `chromium-browser` is a script that starts a snap, or only asks for one.
fn is_snap(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
    let is_stub = start.starts_with(b"#!") && String::from_utf8_lossy(&start).contains("/snap/bin");
    path.starts_with("/snap") || (read.is_ok() && is_stub)
}

fn application_folders() -> Vec<PathBuf> {
    let windows = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].map(variable);
    let macos = [Some("/".into()), dirs::home_dir()].map(|dir| Some(dir?.join("Applications")));
    macos.into_iter().chain(windows).flatten().collect()
}

fn application_in(dir: &Path) -> Option<PathBuf> {
    APPLICATIONS.iter().map(|path| dir.join(path)).find(|path| path.is_file())
}

fn playwright_cache() -> Option<PathBuf> {
    variable("PLAYWRIGHT_BROWSERS_PATH").or_else(|| Some(dirs::cache_dir()?.join("ms-playwright")))
}

/// The newest complete download in Playwright's cache: `<prefix><revision>/<platform>/<name>`.
fn downloaded(cache: &Path, prefix: &str, names: &[&str]) -> Option<PathBuf> {
    let children = |dir: &Path| dir.read_dir().into_iter().flatten().flatten().map(|e| e.path());
    let browser = |dir: PathBuf| {
        let revision: u32 = dir.file_name()?.to_str()?.strip_prefix(prefix)?.parse().ok()?;
        let program = children(&dir).find_map(|platform| {
            let mut programs = names.iter().map(|name| which::which(platform.join(name)).ok());
            programs.find_map(|program| program).or_else(|| application_in(&platform))
        })?;
        dir.join("INSTALLATION_COMPLETE").exists().then_some((revision, program))
    };
    children(cache).filter_map(browser).max().map(|(_, program)| program)
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn program(path: &Path, text: &str) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    #[test]
    fn the_newest_complete_download_is_used() {
        let cache = tempfile::tempdir().unwrap();
        for (revision, complete) in [(999, true), (1200, true), (1300, false)] {
            let dir = cache.path().join(format!("chromium-{revision}"));
            program(&dir.join("chrome-linux64/chrome"), "");
            if complete {
                fs::write(dir.join("INSTALLATION_COMPLETE"), "").unwrap();
            }
        }
        let newest = cache.path().join("chromium-1200/chrome-linux64/chrome");
        assert_eq!(downloaded(cache.path(), "chromium-", &BROWSERS), Some(newest));
    }

    #[test]
    fn a_snap_stub_is_told_from_a_wrapper() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("chromium-browser");
        program(&path, "#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n");
        assert!(is_snap(&path));
        program(&path, "#!/bin/sh\nexec /usr/lib/chromium/chromium \"$@\"\n");
        assert!(!is_snap(&path));
    }
}
