//! The Playwright driver, and the Node that runs it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::process::Command;
use tokio_util::sync::CancellationToken;

use super::install::Package;
use super::locate::{cache_dir, chosen, on_path};
use crate::Error;
use crate::process::Task;

/// The version of the driver whose protocol `playwright-rs` speaks.
pub const DRIVER_VERSION: &str = playwright_rs::PLAYWRIGHT_VERSION;
/// From `engines` in that driver's `package.json`.
pub(crate) const MIN_NODE: u32 = 20;

const FETCH_TIMEOUT: Duration = Duration::from_secs(600);

/// The Playwright driver.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InstalledDriver {
    /// The Node that runs it.
    pub node: PathBuf,
    /// Its `cli.js`.
    pub cli: PathBuf,
}

impl InstalledDriver {
    /// `node cli.js`, to which a subcommand such as `run-driver` is added.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.node);
        command.arg(&self.cli);
        command
    }

    /// `node cli.js run-driver`, with its compiled code kept for the next start.
    pub(crate) fn serve(&self) -> Command {
        let mut command = Command::new(&self.node);
        command.args(["-e", include_str!("node/driver.cjs")]).arg(&self.cli).arg("run-driver");
        command
    }
}

/// Finds the driver in the cache, and fetches it the first time.
pub async fn driver(cancel: &CancellationToken) -> Result<InstalledDriver, Error> {
    let cache = cache_dir()?;
    let node = node(&cache).await?;
    match cached(&cache, node.as_deref()) {
        Some(driver) => Ok(driver),
        None => fetch(&cache, node.as_deref(), cancel).await,
    }
}

/// Whether a driver has been fetched.
pub fn has_driver() -> bool {
    cache_dir().is_ok_and(|cache| cached(&cache, Some(Path::new("node"))).is_some())
}

/// Where a driver comes from.
#[derive(Debug, Clone, Copy)]
enum Registry {
    Npm,
    /// Python's `playwright`, which carries a Node of its own.
    Pip,
}

impl Registry {
    fn name(self) -> &'static str {
        match self {
            Self::Npm => "npm",
            Self::Pip => "pip",
        }
    }

    fn folder(self, cache: &Path) -> PathBuf {
        cache.join(format!("playwright-{DRIVER_VERSION}-{}", self.name()))
    }

    fn driver(self, folder: &Path, node: Option<&Path>) -> Option<InstalledDriver> {
        let driver = match self {
            Self::Npm => InstalledDriver {
                node: node?.to_owned(),
                cli: folder.join("node_modules/playwright-core/cli.js"),
            },
            Self::Pip => InstalledDriver {
                node: match node {
                    Some(node) => node.to_owned(),
                    None => which::which(folder.join("playwright/driver/node")).ok()?,
                },
                cli: folder.join("playwright/driver/package/cli.js"),
            },
        };
        driver.cli.is_file().then_some(driver)
    }

    /// The command that installs the driver in `folder`, if this machine can run it. The user's
    /// own client does the work, so that their mirror, proxy and certificates apply.
    fn command(self, folder: &Path, node: Option<&Path>) -> Option<Command> {
        let mut command;
        match self {
            Self::Npm => {
                command = Command::new(node.and(on_path("npm"))?);
                command.args(["install", "--no-save", "--no-audit", "--no-fund"]);
                command.args(["--ignore-scripts", "--global=false", "--prefix"]).arg(folder);
                command.arg(format!("playwright-core@{DRIVER_VERSION}"));
            }
            Self::Pip => {
                command = Command::new(on_path("python3").or_else(|| on_path("python"))?);
                command.args(["-m", "pip", "install", "--no-deps", "--no-compile", "--no-user"]);
                command.args(["--only-binary", ":all:", "--target"]).arg(folder);
                command.arg(format!("playwright=={DRIVER_VERSION}"));
                command.env("PIP_REQUIRE_VIRTUALENV", "false");
            }
        }
        command.current_dir(folder);
        Some(command)
    }
}

/// The driver, if it has been fetched.
pub(crate) async fn cached_driver() -> Result<Option<InstalledDriver>, Error> {
    let cache = cache_dir()?;
    Ok(cached(&cache, node(&cache).await?.as_deref()))
}

fn cached(cache: &Path, node: Option<&Path>) -> Option<InstalledDriver> {
    [Registry::Npm, Registry::Pip]
        .iter()
        .find_map(|registry| registry.driver(&registry.folder(cache), node))
}

/// Installs in a scratch folder and renames that, so that no run ever sees half a driver.
async fn fetch(
    cache: &Path,
    node: Option<&Path>,
    cancel: &CancellationToken,
) -> Result<InstalledDriver, Error> {
    let mut failures = Vec::new();
    for registry in [Registry::Npm, Registry::Pip] {
        let scratch = fs::create_dir_all(cache)
            .and_then(|()| tempfile::Builder::new().prefix("fetching-").tempdir_in(cache))
            .map_err(|cause| Error::io("write to", cache, &cause))?;
        let Some(command) = registry.command(scratch.path(), node) else { continue };
        tracing::info!("fetching the Playwright driver with {}, once", registry.name());
        let outcome = Task::new(command).timeout(FETCH_TIMEOUT).run(cancel).await?;
        if !outcome.succeeded() || registry.driver(scratch.path(), node).is_none() {
            failures.push(outcome.describe(registry.name()));
            continue;
        }
        let folder = registry.folder(cache);
        if folder.exists() && registry.driver(&folder, node).is_none() {
            // Something, such as a disk cleaner, took a part of it.
            let _ = fs::remove_dir_all(&folder);
        }
        // If another run got there first, the rename fails and that run's copy serves.
        let renamed = fs::rename(scratch.path(), &folder);
        match (registry.driver(&folder, node), renamed) {
            (Some(driver), _) => return Ok(driver),
            (None, Err(cause)) => return Err(Error::io("create", &folder, &cause)),
            (None, Ok(())) => {}
        }
    }
    Err(not_fetched(&failures))
}

fn not_fetched(failures: &[String]) -> Error {
    let needs = format!("Node {MIN_NODE} or later with npm, or else Python with pip");
    let line = Package::Node.install_line();
    let cause = if failures.is_empty() { format!("it needs {needs}") } else { failures.join("\n") };
    Error::lacking(
        "driver_missing",
        format!("could not fetch the Playwright driver: {cause}"),
        format!("Check the network, and that there is {needs} (`{line}`). Then run `loop setup`."),
    )
}

/// `LOOP_NODE`, or the Node on `PATH` if it is new enough.
pub(crate) async fn node(cache: &Path) -> Result<Option<PathBuf>, Error> {
    let Some(node) = chosen("LOOP_NODE", "node_missing")? else {
        let Some(node) = on_path("node").or_else(|| on_path("nodejs")) else { return Ok(None) };
        return Ok(is_new_enough(&node, cache).await.then_some(node));
    };
    if is_new_enough(&node, cache).await {
        return Ok(Some(node));
    }
    Err(Error::lacking(
        "node_missing",
        format!("LOOP_NODE is set to {}, which is not Node {MIN_NODE} or later", node.display()),
        "Set LOOP_NODE to a newer Node, or unset it.",
    ))
}

/// Asks a Node for its version only once: the cache remembers the last file that passed.
async fn is_new_enough(node: &Path, cache: &Path) -> bool {
    let Ok(file) = fs::metadata(node) else { return false };
    let stamp = format!("{MIN_NODE} {} {} {:?}", node.display(), file.len(), file.modified().ok());
    let record = cache.join("node-checked");
    if fs::read_to_string(&record).is_ok_and(|known| known == stamp) {
        return true;
    }
    let version = version(node, "--version").await.unwrap_or_default();
    let major = version.trim_start_matches('v').split('.').next().and_then(|n| n.parse().ok());
    let passes = major.is_some_and(|major: u32| major >= MIN_NODE);
    if passes {
        // Without the record, the next run only has to ask again.
        let _ = fs::create_dir_all(cache).and_then(|()| fs::write(record, stamp));
    }
    passes
}

/// The first line that a program prints for a flag, or why it did not run.
pub(crate) async fn version(program: &Path, flag: &str) -> Result<String, String> {
    let mut command = Command::new(program);
    command.arg(flag);
    let task = Task::new(command).timeout(Duration::from_secs(30));
    let outcome = task.run(&CancellationToken::new()).await.map_err(|error| error.message)?;
    if !outcome.succeeded() {
        return Err(outcome.describe(&program.display().to_string()));
    }
    Ok(outcome.stdout.lines().next().unwrap_or_default().trim().to_owned())
}
