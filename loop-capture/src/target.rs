//! What is recorded.

use std::fmt;
use std::path::{Path, PathBuf};

use url::{Host, Url};

use crate::{Error, ErrorReason, http};

const PAGE_EXTENSIONS: [&str; 5] = ["html", "htm", "xhtml", "svg", "mhtml"];
const MEDIA_EXTENSIONS: [&str; 21] = [
    "mp4", "m4v", "webm", "mov", "mkv", "avi", "ogv", "mpg", "mpeg", "wmv", "flv", "y4m", "gif",
    "apng", "png", "jpg", "jpeg", "webp", "bmp", "tif", "tiff",
];
const FORMS: &str = "A target is a URL such as localhost:3000, an HTML file, a video or image \
                     file, `screen:`, or `window:<part of its title>`.";

/// What is recorded.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    /// A page in a browser.
    Page {
        /// Its `http`, `https` or `file` URL.
        url: String,
    },
    /// A video or an image.
    File {
        /// Its absolute path.
        path: PathBuf,
    },
    /// The whole screen.
    Screen,
    /// One window.
    Window {
        /// A part of its title.
        title: String,
    },
}

impl Target {
    /// Reads a target as a person types it. A relative path starts from `base_dir`.
    pub fn parse(text: &str, base_dir: &Path) -> Result<Self, Error> {
        let text = text.trim();
        let (scheme, rest) = text.split_once(':').unwrap_or_default();
        match (scheme.to_lowercase().as_str(), rest.trim()) {
            _ if text.is_empty() => Err(invalid("the target is empty")),
            ("screen", "") => Ok(Self::Screen),
            ("screen", _) => Err(invalid("nothing may follow `screen:`")),
            ("window", "") => Err(invalid("`window:` needs a part of the window's title")),
            ("window", title) => Ok(Self::Window { title: title.to_owned() }),
            ("http" | "https", _) => Ok(Self::Page { url: parse_url(text)?.into() }),
            ("file", _) => Self::from_file_url(&parse_url(text)?),
            (_, rest) if rest.starts_with("//") => {
                Err(invalid(format!("`{scheme}://` addresses cannot be recorded")))
            }
            _ => Self::from_path_or_host(text, base_dir),
        }
    }

    /// The address, if it is a page.
    pub fn url(&self) -> Option<&str> {
        match self {
            Self::Page { url } => Some(url),
            _ => None,
        }
    }

    fn from_file_url(url: &Url) -> Result<Self, Error> {
        let path =
            url.to_file_path().map_err(|()| invalid(format!("{url} is not a local file")))?;
        Self::from_path(&path, &url[url::Position::AfterPath..])
    }

    fn from_path_or_host(text: &str, base_dir: &Path) -> Result<Self, Error> {
        let path = base_dir.join(text);
        if path.exists() {
            return Self::from_path(&path, "");
        }
        let (file, suffix) = text.split_at(text.find(['?', '#']).unwrap_or(text.len()));
        if !file.is_empty() && base_dir.join(file).exists() {
            return Self::from_path(&base_dir.join(file), suffix);
        }
        match bare_address(text)? {
            Some(url) => Ok(Self::Page { url: url.into() }),
            None => Err(not_found(&path, text)),
        }
    }

    /// `suffix` is the query and the fragment, for a page.
    fn from_path(path: &Path, suffix: &str) -> Result<Self, Error> {
        let mut path = std::path::absolute(path).map_err(|cause| invalid(cause.to_string()))?;
        if path.is_dir() {
            if !path.join("index.html").is_file() {
                return Err(invalid(format!("the folder {} has no index.html", path.display())));
            }
            path.push("index.html");
        }
        if !path.exists() {
            return Err(not_found(&path, ""));
        }
        if has_extension(&path, &MEDIA_EXTENSIONS) {
            return Ok(Self::File { path });
        }
        match Url::from_file_path(&path) {
            Ok(url) if has_extension(&path, &PAGE_EXTENSIONS) => {
                Ok(Self::Page { url: parse_url(&format!("{url}{suffix}"))?.into() })
            }
            _ => Err(invalid(format!("{} is not a page, a video or an image", path.display()))),
        }
    }
}

impl fmt::Display for Target {
    /// Writes it so that [`Target::parse`] reads it back.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Page { url } => f.write_str(url),
            Self::File { path } => path.display().fmt(f),
            Self::Screen => f.write_str("screen:"),
            Self::Window { title } => write!(f, "window:{title}"),
        }
    }
}

/// Whether a file's name is that of a video or an image.
pub fn is_media(path: &Path) -> bool {
    has_extension(path, &MEDIA_EXTENSIONS)
}

fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|own| known.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

fn parse_url(text: &str) -> Result<Url, Error> {
    Url::parse(text).map_err(|cause| invalid(format!("{text:?} is not a valid URL: {cause}")))
}

/// An address with no scheme. It needs a port, an IP address or `localhost`: a bare name could as
/// well be a mistyped file, which should not send a request to a stranger.
fn bare_address(text: &str) -> Result<Option<Url>, Error> {
    let authority = text.split(['/', '?', '#']).next().unwrap_or_default();
    let port = authority.rsplit_once(':').map(|(_, port)| port).unwrap_or_default();
    if !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit()) {
        let scheme = if port == "443" { "https" } else { "http" };
        let host = if authority.starts_with(':') { "localhost" } else { "" };
        return parse_url(&format!("{scheme}://{host}{text}")).map(Some);
    }
    let url = Url::parse(&format!("http://{text}")).ok();
    Ok(url.filter(|url| match url.host() {
        Some(Host::Domain(_)) => http::is_local(url) && !authority.is_empty(),
        // The parser also takes a lone number for an address.
        _ => url.host_str() == Some(authority),
    }))
}

fn invalid(message: impl Into<String>) -> Error {
    Error::input("invalid_target", message, FORMS)
}

fn not_found(path: &Path, typed: &str) -> Error {
    let first = Path::new(typed.split('/').next().unwrap_or_default());
    let is_file = is_media(first) || has_extension(first, &PAGE_EXTENSIONS);
    let hint = if typed.parse::<u16>().is_ok() {
        format!("For a port on this machine, write localhost:{typed}.")
    } else if first.extension().is_some() && !is_file {
        format!("For a site, write https://{typed}.")
    } else {
        FORMS.to_owned()
    };
    let error =
        Error::input("target_not_found", format!("{} does not exist", path.display()), hint);
    Error { reason: Some(ErrorReason::TargetNotFound), ..error }
}
