//! Finds the line of the user's own code that a stack trace, an element or a CSS rule leads to.

mod code;
mod html;
mod jsx;
mod location;
mod markup;
mod origin;
mod site;

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use loop_eval::CallSite;
use tokio::time::timeout;
use url::Url;

pub use self::location::CodeLocation;
use self::location::excerpt;
use self::site::{Module, Site};
use crate::text;

/// How long one search may take. After one that took longer, the server is not asked again.
const TIME_LIMIT: Duration = Duration::from_secs(5);
/// A longer line is a bundler's work, in which a library cannot be told from the app.
const MAX_LINE: usize = 1000;

/// Locates the stacks of one recording, fetching each script once. The page's server must still
/// be running.
pub struct Locator {
    site: Option<Site>,
    project_dir: PathBuf,
    modules: HashMap<String, Option<Arc<Module>>>,
    /// The address at which a folder was served, and the folder's own.
    mirror: Option<(String, String)>,
}

/// A call in the user's own code, with the text of its file.
struct OwnCall {
    source: CodeLocation,
    text: String,
}

impl Locator {
    /// A locator for a page. It fetches only from that page's origin, and for a page of this
    /// machine from its other ports.
    pub fn new(page_url: &str, project_dir: &Path) -> Self {
        let project_dir = std::path::absolute(project_dir).unwrap_or_default();
        Self { site: Site::new(page_url), project_dir, modules: HashMap::new(), mirror: None }
    }

    /// For a page that is a file: what was loaded from under `address` is read from under `folder`.
    #[must_use]
    pub fn served_at(self, address: &str, folder: &str) -> Self {
        Self { mirror: Some((address.to_owned(), folder.to_owned())), ..self }
    }

    /// The innermost call in the user's own code or, if that only passes on what it was given,
    /// its caller. Never a line of a library.
    pub async fn locate(&mut self, stack: &[CallSite]) -> Option<CodeLocation> {
        let found = timeout(TIME_LIMIT, self.search(stack)).await;
        self.site.take_if(|_| found.is_err());
        Some(self.reconcile(found.ok()??))
    }

    /// Where the element with a selector's id, test id or class is written, for frameworks such
    /// as React that draw from their own scheduler and leave no call of the user's on the stack.
    /// The name must occur once in the project, in a file that the page's server confirms.
    pub async fn find_element(&self, selector: &str) -> Option<CodeLocation> {
        let (site, dir) = (self.site.as_ref()?, self.project_dir.clone());
        let mark = markup::Mark::of(selector)?;
        let name = mark.name.clone();
        let search = async {
            let source = tokio::task::spawn_blocking(move || mark.find_once(&dir)).await.ok()??;
            site.fetch_path(&source.file).await?.contains(&name).then_some(source)
        };
        timeout(TIME_LIMIT, search).await.ok()?
    }

    async fn search(&mut self, stack: &[CallSite]) -> Option<CodeLocation> {
        let mut found = None;
        for call in stack {
            let Some(OwnCall { source, text }) = self.own_call(call).await else { continue };
            if !code::passes_on_a_parameter(&text, source.line as usize) {
                return Some(source);
            }
            found = Some(source);
        }
        found
    }

    async fn own_call(&mut self, call: &CallSite) -> Option<OwnCall> {
        if code::is_library(&call.url) {
            return None;
        }
        let address = &self.unmirrored(&call.url);
        let module = self.module(address).await?;
        let (line, column) = (call.line.checked_sub(1)?, call.column.saturating_sub(1));
        let (url, line, column, text) = match &module.map {
            Some((map, base)) => {
                let token = map.lookup_token(line, column).filter(|t| t.get_dst_line() == line)?;
                let id = token.get_src_id();
                let name = token.get_source().filter(|name| !code::is_library(name))?;
                if map.ignore_list().any(|ignored| *ignored == id) {
                    return None;
                }
                let text = map.get_source_contents(id).unwrap_or_default();
                (base.join(name).ok()?, token.get_src_line(), token.get_src_col(), text)
            }
            None => (Url::parse(address).ok()?, line, column, module.text.as_str()),
        };
        let file = self.file_name(&url)?;
        let text = if text.is_empty() { self.read(&file).unwrap_or_default() } else { text.into() };
        let code = text.lines().nth(line as usize);
        if code.is_some_and(|code| code.len() > MAX_LINE) {
            return None;
        }
        // A module that webpack rewrote and gave no map counts only where it kept the user's line.
        if module.map.is_none() && url.scheme().starts_with("webpack") {
            self.read(&file)?.lines().find(|own| Some(own.trim()) == code.map(str::trim))?;
        }
        let (line, column) = (line.checked_add(1)?, column.checked_add(1)?);
        Some(OwnCall { source: CodeLocation { file, line, column, code: code.map(excerpt) }, text })
    }

    /// The address of a file itself, in place of the one at which its folder was served.
    fn unmirrored(&self, url: &str) -> String {
        let own = (self.mirror.as_ref())
            .and_then(|(address, folder)| Some(format!("{folder}{}", url.strip_prefix(address)?)));
        own.unwrap_or_else(|| url.to_owned())
    }

    async fn module(&mut self, url: &str) -> Option<Arc<Module>> {
        if !self.modules.contains_key(url) {
            let module = self.site.as_mut()?.module(url).await;
            self.modules.insert(url.to_owned(), module.map(Arc::new));
        }
        self.modules.get(url)?.clone()
    }

    /// What the user calls the file at an address.
    fn file_name(&self, url: &Url) -> Option<String> {
        let path = decoded_path(url)?;
        // Vite serves files from outside its root under `/@fs`.
        let path = Path::new(path.strip_prefix("/@fs").unwrap_or(&path));
        let is_folder = url.scheme() == "file" && path.is_dir();
        let path = if is_folder { &path.join("index.html") } else { path };
        if let Ok(inside) = path.strip_prefix(&self.project_dir) {
            return Some(inside.to_string_lossy().into_owned());
        }
        let path = path.to_string_lossy();
        if url.scheme() == "file" {
            return Some(path.into_owned());
        }
        // Next.js puts a layer, such as `(app-pages-browser)`, before the path.
        let layered = path.strip_prefix("/(").and_then(|rest| rest.split_once(")/"));
        let name = layered.map_or(&*path, |(_, rest)| rest).trim_start_matches('/');
        let is_folder = name.is_empty() || name.ends_with('/');
        Some(if is_folder { format!("{name}index.html") } else { name.to_owned() })
    }

    /// A file of the project. Its name came from the page, so it may not lead out of the folder.
    fn read(&self, file: &str) -> Option<String> {
        let inside = Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
        let path = self.project_dir.join(file);
        (inside && path.is_file()).then(|| text::read(&path).ok())?
    }

    /// Dev servers add lines to the HTML that they serve, so the line is sought in the real file.
    fn reconcile(&self, source: CodeLocation) -> CodeLocation {
        let text = self.read(&source.file).unwrap_or_default();
        let same = (1_u32..).zip(text.lines()).filter(|(_, l)| Some(excerpt(l)) == source.code);
        let line = same.map(|(line, _)| line).min_by_key(|line| line.abs_diff(source.line));
        CodeLocation { line: line.unwrap_or(source.line), ..source }
    }
}

fn decoded_path(url: &Url) -> Option<String> {
    Some(percent_encoding::percent_decode_str(url.path()).decode_utf8().ok()?.into_owned())
}
