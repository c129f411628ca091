//! Apps whose packages the tests install.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Copies the app in `tests/<name>` under the target folder. Its packages are installed again only
/// when the lock file changes.
pub(crate) fn install(name: &str) -> PathBuf {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name);
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let lock = fs::read(sources.join("package-lock.json")).unwrap();
    for source in super::files(&sources) {
        let copy = dir.join(source.strip_prefix(&sources).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(source, copy).unwrap();
    }
    if !fs::read(dir.join("installed")).is_ok_and(|it| it == lock) {
        run_in(&dir, "npm", &["ci", "--ignore-scripts", "--no-audit", "--no-fund"]);
        fs::write(dir.join("installed"), lock).unwrap();
    }
    dir
}

/// Runs a program that must succeed.
pub(crate) fn run_in(dir: &Path, program: &str, args: &[&str]) {
    let output = Command::new(program).args(args).current_dir(dir).output().unwrap();
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
}
