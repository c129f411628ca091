//! Fetches a page's own scripts and their source maps.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sourcemap::{DecodedMap, SourceMap};
use url::Url;

use crate::http;

const MAX_BYTES: usize = 64 * 1024 * 1024;

/// A script, or a page with scripts in it.
pub(super) struct Module {
    pub(super) text: String,
    /// Its source map, and the address that the map's names start from.
    pub(super) map: Option<(SourceMap, Url)>,
}

/// The origin of a page.
pub(super) struct Site {
    page: Url,
    /// The scripts that the page's HTML names, once they have been needed.
    bundles: Option<Vec<String>>,
    client: std::sync::OnceLock<Option<reqwest::Client>>,
}

impl Site {
    pub(super) fn new(page_url: &str) -> Option<Self> {
        Some(Self { page: Url::parse(page_url).ok()?, bundles: None, client: Default::default() })
    }

    pub(super) async fn module(&mut self, address: &str) -> Option<Module> {
        let url = Url::parse(address).ok()?;
        if url.scheme().starts_with("webpack") {
            let text = self.evaluated(address).await?;
            return Some(Module { map: self.map(&text, &url).await, text });
        }
        let text = self.fetch(&url).await?;
        let is_html = text.trim_start_matches('\u{feff}').trim_start().starts_with('<');
        let map = if is_html { None } else { self.map(&text, &url).await };
        let is_bare_bundle = map.is_none() && text.contains("__webpack_require__");
        (!is_bare_bundle).then_some(Module { text, map })
    }

    /// Fetches a path from the root of the site.
    pub(super) async fn fetch_path(&self, path: &str) -> Option<String> {
        let mut url = self.page.join("/").ok()?;
        url.set_path(path);
        self.fetch(&url).await
    }

    async fn map(&self, script: &str, url: &Url) -> Option<(SourceMap, Url)> {
        let (_, comment) = script.rsplit_once("//# sourceMappingURL=")?;
        let address = comment.split_whitespace().next()?;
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

    /// The page chooses these addresses, so they lead nowhere but to where it came from.
    async fn fetch(&self, url: &Url) -> Option<String> {
        let bytes = if self.page.scheme() == "file" && url.scheme() == "file" {
            let path = url.to_file_path().ok()?;
            let path = if path.is_dir() { path.join("index.html") } else { path };
            path.metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_BYTES as u64)?;
            tokio::fs::read(path).await.ok()?
        } else if url.origin() == self.page.origin() {
            self.download(url).await?
        } else {
            return None;
        };
        Some(crate::text::decode(&bytes))
    }

    async fn download(&self, url: &Url) -> Option<Vec<u8>> {
        let client = self.client.get_or_init(|| {
            http::builder_for(url).redirect(reqwest::redirect::Policy::none()).build().ok()
        });
        let response = client.as_ref()?.get(url.clone()).send().await.ok();
        let mut response = response.filter(|response| response.status().is_success())?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.ok()? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > MAX_BYTES {
                return None;
            }
        }
        Some(bytes)
    }
}
