//! Fetches a page's own scripts and style sheets, and their source maps.

use std::collections::HashMap;
use std::sync::Mutex;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sourcemap::{DecodedMap, SourceMap};
use url::{Origin, Url};

use crate::http;

const MAX_BYTES: usize = 64 * 1024 * 1024;

/// A script, a style sheet or a page.
pub(super) struct Module {
    pub(super) text: String,
    /// Its source map, and the address that the map's names start from.
    pub(super) map: Option<(SourceMap, Url)>,
}

/// What a server answered, or what a file holds.
struct Fetched {
    text: String,
    /// The address in its `SourceMap` header.
    map: Option<String>,
}

/// The origin of a page.
pub(super) struct Site {
    page: Url,
    /// The scripts that the page's HTML names, once they have been needed.
    bundles: Option<Vec<String>>,
    clients: Mutex<HashMap<Origin, Option<reqwest::Client>>>,
}

impl Site {
    pub(super) fn new(page_url: &str) -> Option<Self> {
        Some(Self { page: Url::parse(page_url).ok()?, bundles: None, clients: Default::default() })
    }

    pub(super) async fn module(&mut self, address: &str) -> Option<Module> {
        let url = Url::parse(address).ok()?;
        if url.scheme().starts_with("webpack") {
            let text = self.evaluated(address).await?;
            return Some(Module { map: self.map(&text, None, &url).await, text });
        }
        let Fetched { text, map } = self.fetch_whole(&url).await?;
        let is_html = text.trim_start_matches('\u{feff}').trim_start().starts_with('<');
        let map = if is_html { None } else { self.map(&text, map.as_deref(), &url).await };
        let is_bare_bundle = map.is_none() && text.contains("__webpack_require__");
        (!is_bare_bundle).then_some(Module { text, map })
    }

    /// Fetches a path from the root of the site.
    pub(super) async fn fetch_path(&self, path: &str) -> Option<String> {
        let mut url = self.page.join("/").ok()?;
        url.set_path(path);
        self.fetch(&url).await
    }

    async fn map(&self, script: &str, header: Option<&str>, url: &Url) -> Option<(SourceMap, Url)> {
        let after = |start| script.rsplit_once(start)?.1.split_whitespace().next();
        let in_css = || Some(after("/*# sourceMappingURL=")?.trim_end_matches("*/"));
        let comment = || after("//# sourceMappingURL=").or_else(in_css);
        let address = header.or_else(comment)?;
        let (json, base) = match address.strip_prefix("data:") {
            Some(data) => (BASE64_STANDARD.decode(data.split_once(',')?.1).ok()?, url.clone()),
            None => {
                let url = url.join(address).ok()?;
                (self.fetch(&url).await?.into_bytes(), url)
            }
        };
        match sourcemap::decode_slice(&json).ok()? {
            DecodedMap::Regular(map) => Some((map, base)),
            DecodedMap::Index(index) => Some((index.flatten().ok()?, base)),
            DecodedMap::Hermes(_) => None,
        }
    }

    /// In development, webpack puts each module in a string for `eval`, on a line of its own and
    /// with a made-up address at its end.
    async fn evaluated(&mut self, address: &str) -> Option<String> {
        if self.bundles.is_none() {
            self.bundles = Some(self.fetch_bundles().await.unwrap_or_default());
        }
        let label = format!("//# sourceURL={address}");
        let mut lines = self.bundles.iter().flatten().flat_map(|bundle| bundle.lines());
        let line = lines.find(|line| line.starts_with("eval(") && line.contains(&label))?;
        serde_json::from_str(line.get(line.find('"')?..=line.rfind('"')?)?).ok()
    }

    async fn fetch_bundles(&self) -> Option<Vec<String>> {
        let html = self.fetch(&self.page).await?;
        let urls = html.split("<script").skip(1).filter_map(|tag| {
            let (_, value) = tag.split('>').next()?.split_once(" src=")?;
            self.page.join(value.split(['"', '\'', ' ']).find(|part| !part.is_empty())?).ok()
        });
        let fetches: Vec<_> = urls.map(|url| async move { self.fetch(&url).await }).collect();
        Some(futures_util::future::join_all(fetches).await.into_iter().flatten().collect())
    }

    async fn fetch(&self, url: &Url) -> Option<String> {
        Some(self.fetch_whole(url).await?.text)
    }

    /// The page chooses these addresses, so they lead nowhere but to where it came from. For a page
    /// of this machine that is any of its ports, since a bundler often has one of its own.
    async fn fetch_whole(&self, url: &Url) -> Option<Fetched> {
        let is_file = self.page.scheme() == "file";
        let is_neighbour = (is_file || http::is_local(&self.page)) && http::is_local(url);
        if url.scheme() == "file" {
            let path = url.to_file_path().ok().filter(|_| is_file)?;
            let path = if path.is_dir() { path.join("index.html") } else { path };
            path.metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_BYTES as u64)?;
            Some(Fetched {
                text: crate::text::decode(&tokio::fs::read(path).await.ok()?),
                map: None,
            })
        } else if is_neighbour || url.origin() == self.page.origin() {
            self.download(url).await
        } else {
            None
        }
    }

    async fn download(&self, url: &Url) -> Option<Fetched> {
        let build = || {
            let builder =
                http::builder_for(url).tls_danger_accept_invalid_certs(http::is_local(url));
            builder.redirect(reqwest::redirect::Policy::none()).build().ok()
        };
        let client = self.clients.lock().ok()?.entry(url.origin()).or_insert_with(build).clone()?;
        let response = client.get(url.clone()).send().await.ok();
        let mut response = response.filter(|response| response.status().is_success())?;
        let header = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
        let map = header("sourcemap").or_else(|| header("x-sourcemap"));
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.ok()? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > MAX_BYTES {
                return None;
            }
        }
        Some(Fetched { text: crate::text::normalize(&String::from_utf8_lossy(&bytes)), map })
    }
}
