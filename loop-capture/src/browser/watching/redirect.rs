//! Says when an address did not lead to its own page.

use url::Url;

/// A note for the user, if a page that was asked for ended up somewhere else.
pub(super) fn note(asked: &str, shown: &str) -> Option<String> {
    let (asked, shown) = (Url::parse(asked).ok()?, Url::parse(shown).ok()?);
    let host = |url: &Url| url.host_str().map(|host| host.trim_start_matches("www.").to_owned());
    let is_away = host(&asked) != host(&shown)
        || asked.port() != shown.port()
        || place(&asked) != place(&shown);
    // A query may hold a token.
    let bare = |url: &Url| {
        let route = route(url).map(|route| format!("#/{route}")).unwrap_or_default();
        format!("{}{}{route}", url.origin().ascii_serialization(), url.path())
    };
    (is_away && shown.scheme().starts_with("http")).then(|| {
        format!(
            "{} redirected to {}, and that is what was recorded. If it needs a login, pass one \
             with --storage-state.",
            bare(&asked),
            bare(&shown)
        )
    })
}

/// The path and the route, without what servers add or drop for the same page.
fn place(url: &Url) -> (&str, Option<&str>) {
    let path = url.path().trim_end_matches(".html").trim_end_matches("/index");
    (path.trim_end_matches('/'), route(url))
}

/// The route in an address such as `/#/cart`.
fn route(url: &Url) -> Option<&str> {
    let route = url.fragment()?.trim_start_matches('!').strip_prefix('/')?.split('?').next()?;
    Some(route.trim_end_matches('/')).filter(|route| !route.is_empty())
}

#[cfg(test)]
mod tests {
    use super::note;

    #[test]
    fn only_another_page_is_a_redirect() {
        let is_said = |asked: &str, shown: &str| {
            note(&format!("http://shop.test{asked}"), &format!("http://shop.test{shown}")).is_some()
        };
        for (asked, shown) in
            [("/a", "/a/"), ("/index.html", "/"), ("/", "/#/"), ("/a", "/a?p=1#top")]
        {
            assert!(!is_said(asked, shown), "{asked} to {shown}");
        }
        for (asked, shown) in [("/a", "/login"), ("/#/admin", "/#/login"), ("/", ":8080/")] {
            assert!(is_said(asked, shown), "{asked} to {shown}");
        }
        let said = note("http://shop.test/a", "https://id.test/login?state=secret").unwrap();
        assert!(said.starts_with("http://shop.test/a redirected to https://id.test/login, "));
    }
}
