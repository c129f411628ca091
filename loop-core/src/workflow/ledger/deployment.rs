//! Running a ledger's flows on another deployment than its preview.

use loop_capture::http::is_local;
use loop_capture::target::Target;
use url::Url;

use super::book::Book;
use crate::spec::secrets::without_credentials;
use crate::{Error, Result};

impl Book {
    /// The same flows for an app that is being served at another address. An address with no path
    /// gets the preview's, and steps that go to the preview go there instead.
    pub(super) fn deployed_at(&self, typed: &str) -> Result<Self> {
        let parsed = Target::parse(typed, std::path::Path::new("")).ok();
        let given = parsed.and_then(|it| Url::parse(it.url()?).ok()).filter(is_web);
        let mut url = given.ok_or_else(|| {
            let message =
                format!("{:?} is not the address of a deployment", without_credentials(typed));
            Error::input("invalid_option", message, "Give one such as https://pr-12.example.com.")
        })?;
        let mut book = self.clone();
        if let Some(old) = Url::parse(&self.preview.url).ok().filter(is_web) {
            if url.path() == "/" {
                url.set_path(old.path());
                url.set_query(url.query().or(old.query()).map(str::to_owned).as_deref());
                url.set_fragment(url.fragment().or(old.fragment()).map(str::to_owned).as_deref());
            }
            let steps = book.entries.iter_mut().flat_map(|entry| &mut entry.steps);
            for address in steps.filter_map(|step| step.get_mut("url")) {
                if let Some(moved) = address.as_str().and_then(|it| moved(it, &old, &url)) {
                    *address = moved.into();
                }
            }
        }
        (book.preview.url, book.preview.run) = (url.into(), None);
        Ok(book)
    }
}

fn is_web(url: &Url) -> bool {
    ["http", "https"].contains(&url.scheme())
}

/// Where an address of the app at `old` is in the app at `new`. It is worked on as text, since
/// parsing would escape a `${NAME}`.
fn moved(address: &str, old: &Url, new: &Url) -> Option<String> {
    let rest = match address.split_once("://") {
        _ if address.starts_with('/') && !address.starts_with("//") => address,
        Some((scheme, after)) => {
            let (host, rest) = after.split_at(after.find(['/', '?', '#']).unwrap_or(after.len()));
            let own = Url::parse(&format!("{scheme}://{host}")).ok()?;
            let is_alias = is_local(&own) && is_local(old) && own.port() == old.port();
            (own.origin() == old.origin() || is_alias).then_some(rest)?
        }
        None => return None,
    };
    let folder = |url: &Url| url.path().rsplit_once('/').unwrap_or_default().0.to_owned();
    let inside = rest.strip_prefix(&folder(old)).filter(|it| it.is_empty() || it.starts_with('/'));
    let path = inside.map_or(rest.to_owned(), |inside| folder(new) + inside);
    let origin = if rest == address { String::new() } else { new.origin().ascii_serialization() };
    Some(origin + &path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_apps_own_addresses_move_with_it() {
        let [old, new] =
            ["http://localhost:5173/shop/", "https://pr.example/12/"].map(|it| it.parse().unwrap());
        for (address, expected) in [
            (
                "http://localhost:5173/shop/cart?id=${ID}",
                Some("https://pr.example/12/cart?id=${ID}"),
            ),
            ("http://127.0.0.1:5173/api/*", Some("https://pr.example/api/*")),
            ("http://localhost:5173/shopping", Some("https://pr.example/shopping")),
            ("/shop/cart", Some("/12/cart")),
            ("http://localhost:51730/", None),
            ("https://pay.example/", None),
            ("cart.html", None),
        ] {
            assert_eq!(moved(address, &old, &new).as_deref(), expected, "{address}");
        }
    }
}
