//! Which folder is the root of a page's site, and which of its files are served.
//!
//! The root is the page's own folder, unless the page names a file above that, as in
//! `../shared.css`, or one that an outer folder has at its top, as in `/style.css`.

use std::collections::{HashSet, VecDeque};
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use url::Url;

/// How much of a site is read for the files that it names.
const MAX_READ_FILES: usize = 200;
const MAX_READ_BYTES: u64 = 8 << 20;
const MAX_NAME: usize = 300;

const DOCUMENTS: &[&str] = &["html", "htm", "xhtml", "svg"];
const SCRIPTS: &[&str] = &["js", "mjs"];
const STYLES: &[&str] = &["css"];
const MEDIA: &[&str] = &[
    "png", "apng", "jpg", "jpeg", "gif", "webp", "avif", "bmp", "ico", "woff", "woff2", "ttf",
    "otf", "mp3", "ogg", "wav", "m4a", "flac", "mp4", "webm", "ogv", "vtt", "wasm",
];

/// Where a page's files are.
#[derive(Debug)]
pub(super) struct SiteLayout {
    page: PathBuf,
    root: PathBuf,
    /// Where an address that starts with a slash leads, if the root has no such file.
    home: PathBuf,
    /// The files outside the page's folder that it names, which may be missing.
    outer: HashSet<PathBuf>,
    /// The real paths of the page's folder and of its project.
    own: Vec<PathBuf>,
    /// Whether it was written for a server: it has modules, or addresses that start with a slash.
    pub(super) is_app: bool,
}

impl SiteLayout {
    /// `visited` are the addresses that a script goes to. Nothing if the page works only as `file:`.
    pub(super) fn find(address: &Url, visited: &[String], project: &Path) -> Option<Self> {
        let page = file(address)?;
        let folder = page.parent()?.to_owned();
        let text = read(&page, MAX_READ_BYTES);
        let home = names(&text).find_map(|name| home_of(name, &folder));
        let is_app = home.is_some() || has_modules(&text);
        let is_absolute =
            |name| absolute_file(name).and_then(|it| file(&it)).is_some_and(|it| is_asset(&it));
        if !is_app && names(&text).any(is_absolute) {
            return None;
        }

        let visited = visited.iter().filter_map(|name| {
            absolute_file(name).or_else(|| address.join(name).ok().filter(|_| is_relative(name)))
        });
        // A bundle that was built for the top of a site is full of paths that it never loads.
        let mut outer = named_files(address, visited.collect(), home.is_none());
        outer.retain(|path| !path.starts_with(&folder));
        let home = home.unwrap_or_else(|| folder.clone());
        let root = home.ancestors().find(|dir| outer.iter().all(|path| path.starts_with(dir)))?;

        let is_project = |dir: &&Path| {
            let holds_home = dirs::home_dir().is_some_and(|home| home.starts_with(dir));
            page.starts_with(dir) && dir.parent().is_some() && !holds_home
        };
        let own = [folder.as_path()].into_iter().chain(Some(project).filter(is_project));
        let own = own.filter_map(|dir| dunce::canonicalize(dir).ok()).collect();
        Some(Self { root: root.to_owned(), page, home, outer, own, is_app })
    }

    /// The `file:` address of the root.
    pub(super) fn address(&self) -> String {
        Url::from_directory_path(&self.root).map(String::from).unwrap_or_default()
    }

    /// The file or folder at the path of a request. It may not be one to serve.
    pub(super) fn locate(&self, path: &str) -> Option<PathBuf> {
        let decoded = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
        let relative = Path::new(decoded.trim_start_matches('/'));
        if !relative.components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        let found = self.root.join(relative);
        let is_meant = found.exists() || self.outer.contains(&found);
        Some(if is_meant { found } else { self.home.join(relative) })
    }

    /// Never a hidden file. Outside the project, and through a link out of it, only what a page
    /// could load as `file:` too.
    pub(super) fn serves(&self, path: &Path) -> bool {
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        // The page itself may be in a hidden folder.
        let shared = path.iter().zip(&self.page).take_while(|(a, b)| a == b).count();
        let Ok(real) = dunce::canonicalize(path) else { return false };
        let is_inside = |dir| real.strip_prefix(dir).is_ok_and(|rest| !rest.iter().any(is_hidden));
        !path.iter().skip(shared).any(is_hidden)
            && real.is_file()
            && (self.own.iter().any(is_inside) || is_asset(&real))
    }
}

/// The files that a page names by relative addresses, itself or through those that it names.
fn named_files(page: &Url, visited: Vec<Url>, reads_scripts: bool) -> HashSet<PathBuf> {
    let starts = [page.clone()].into_iter().chain(visited);
    // Each comes with its document, from which the addresses in a script may start too.
    let mut waiting: VecDeque<_> = starts.map(|url| (url.clone(), url)).collect();
    let mut found: HashSet<_> = waiting.iter().filter_map(|(url, _)| file(url)).collect();
    let (mut files_left, mut bytes_left) = (MAX_READ_FILES, MAX_READ_BYTES);
    while let Some((url, document)) = waiting.pop_front().filter(|_| files_left > 0) {
        let Some(path) = file(&url) else { continue };
        let is_script = is_one_of(&path, SCRIPTS);
        if is_script && !reads_scripts {
            continue;
        }
        let text = read(&path, bytes_left);
        (files_left, bytes_left) = (files_left - 1, bytes_left.saturating_sub(text.len() as u64));
        let document = if is_one_of(&path, DOCUMENTS) { &url } else { &document };
        let is_telling = |name: &&str| name.starts_with("../") || is_text(Path::new(name));
        for name in names(&text).filter(|name| is_relative(name)).filter(is_telling) {
            for base in [&url].into_iter().chain(is_script.then_some(document)) {
                let Some((named, path)) =
                    base.join(name).ok().and_then(|it| Some((it.clone(), file(&it)?)))
                else {
                    continue;
                };
                if (!is_script || is_real(name, &path))
                    && found.insert(path.clone())
                    && is_text(&path)
                    && path.is_file()
                {
                    waiting.push_back((named, document.clone()));
                }
            }
        }
    }
    found
}

/// Whether a text in a script is the address of a file, or the start of one, as `../tiles/grass` is.
fn is_real(name: &str, path: &Path) -> bool {
    match name.trim_start_matches(['.', '/']) {
        "" => false,
        rest => path.exists() || (rest.contains('/') && path.parent().is_some_and(Path::is_dir)),
    }
}

/// All in a text that could be an address, without its query.
fn names(text: &str) -> impl Iterator<Item = &str> {
    let quoted = text.split(['"', '\'', '`', '(', ')']).filter(|part| part.contains(['.', '/']));
    // What is in quotes may be one name with spaces, and what is not may be an attribute's value.
    let parts = quoted.flat_map(|part| {
        let words = part.split(|c: char| c.is_whitespace() || "=<>,;$".contains(c));
        [part.trim()].into_iter().chain(words)
    });
    let paths = parts.filter_map(|part| part.split(['?', '#']).next());
    paths.filter(|name| !name.is_empty() && name.len() <= MAX_NAME && !name.contains(['<', '\n']))
}

fn is_relative(name: &str) -> bool {
    !name.starts_with(['/', '\\']) && !name.contains(':')
}

/// The nearest folder, from the page's outwards, that has the file `/name` at its top.
fn home_of(name: &str, folder: &Path) -> Option<PathBuf> {
    let rest = Path::new(name.strip_prefix('/').filter(|rest| is_relative(rest))?);
    let mut folders = folder.ancestors().filter(|dir| dir.parent().is_some() && is_asset(rest));
    folders.find(|dir| dir.join(rest).is_file()).map(Path::to_owned)
}

fn has_modules(html: &str) -> bool {
    ["type=\"module\"", "type='module'", "type=module"].iter().any(|it| html.contains(it))
}

/// A file that exists, named by its `file:` address or by its whole path.
pub(super) fn absolute_file(name: &str) -> Option<Url> {
    let address = if name.starts_with('/') { &format!("file://{name}") } else { name };
    Url::parse(address).ok().filter(|url| file(url).is_some_and(|path| path.is_file()))
}

pub(super) fn file(url: &Url) -> Option<PathBuf> {
    (url.scheme() == "file").then(|| url.to_file_path().ok())?
}

/// The start of a regular file. One that cannot be read names nothing.
fn read(path: &Path, limit: u64) -> String {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub(super) fn is_one_of(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn is_text(path: &Path) -> bool {
    [DOCUMENTS, SCRIPTS, STYLES].iter().any(|kind| is_one_of(path, kind))
}

fn is_asset(path: &Path) -> bool {
    is_text(path) || is_one_of(path, MEDIA)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_root_is_the_lowest_folder_that_holds_what_the_page_names() {
        let dir = tempfile::tempdir().unwrap();
        let page = dir.path().join("site/pages/index.html");
        for (name, content) in [
            ("top.css", ""),
            ("site/theme.css", "@import url(../top.css);"),
            ("site/my art/tile1.png", ""),
            ("site/pages/app.js", "image.src = '../my art/tile' + n + '.png'"),
            ("site/pages/lib.js", "path.startsWith('../') || require('../missing')"),
        ] {
            std::fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
            std::fs::write(dir.path().join(name), content).unwrap();
        }
        let absolute = format!("<link href='file://{}/top.css'>", dir.path().display());
        for (html, root) in [
            ("<a href='https://example.test/../../a.html'>", Some("site/pages")),
            ("<script src='lib.js?v=2'></script>", Some("site/pages")),
            ("<script src=app.js></script>", Some("site")),
            ("<script src='/app.js'></script>", Some("site/pages")),
            ("<link href='../gone.css'>", Some("site")),
            ("<img src='/top.css'>", Some("")),
            ("<link href='../theme.css'>", Some("")),
            (&absolute, None),
        ] {
            std::fs::write(&page, html).unwrap();
            let layout = SiteLayout::find(&Url::from_file_path(&page).unwrap(), &[], dir.path());
            assert_eq!(layout.map(|it| it.root), root.map(|it| dir.path().join(it)), "{html}");
        }
    }
}
