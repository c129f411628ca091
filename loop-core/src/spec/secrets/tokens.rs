//! Finds the tokens in an address, a storage state or a message: by what a value is called, or by its look.

use std::path::Path;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use percent_encoding::percent_decode_str;
use serde_json::Value;
use url::Url;

use super::mask::Secrets;

/// The last words of names whose values are secret, in whatever they end: `csrftoken`, `PHPSESSID`.
const SECRET_ENDS: &[&str] = &[
    "token",
    "tokens",
    "secret",
    "password",
    "passwd",
    "pwd",
    "jwt",
    "bearer",
    "credential",
    "credentials",
    "authorization",
    "signature",
    "session",
    "sessionid",
    "sessid",
    "csrf",
    "xsrf",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "authkey",
    "sessionkey",
    "authcode",
    "verifier",
];
const SECRET_WORDS: &[&str] = &["auth", "sid", "ssid", "sess", "sig", "otp", "pat", "pw"];
/// Their values are secret if they have letters and digits: `key=name` and `code=SAVE10` are not.
const DOUBTFUL_WORDS: &[&str] =
    &["key", "code", "ticket", "nonce", "access", "refresh", "remember", "invite", "login", "tok"];
/// Their values are not, however they look.
const HARMLESS_WORDS: &[&str] = &[
    "id", "ids", "uid", "uuid", "name", "username", "email", "title", "slug", "theme", "locale",
    "version", "commit", "sha", "sku",
];
/// What stands in for a token, or says whether there is one.
const PLACEHOLDERS: &[&str] = &[
    "undefined",
    "bearer",
    "active",
    "expired",
    "deleted",
    "anonymous",
    "authenticated",
    "unauthenticated",
    "required",
    "enabled",
    "disabled",
    "default",
    "pending",
    "success",
];
const MIN_LENGTH: usize = 6;
const MIN_DOUBTFUL_LENGTH: usize = 10;
/// So many letters and digits in a row are no word.
const RANDOM_LENGTH: usize = 20;
/// A longer value is data, such as a picture.
const MAX_LENGTH: usize = 8192;
const MAX_DEPTH: usize = 32;

#[derive(Default)]
struct TokenSearch {
    tokens: Vec<String>,
}

/// The tokens in an address, which may be relative.
pub(crate) fn in_address(address: &str) -> Vec<String> {
    let mut search = TokenSearch::default();
    search.address(address, 0);
    search.tokens
}

/// The tokens in the cookies and the storage of a file. One that cannot be read is refused later.
pub(crate) fn in_storage_state(path: &Path) -> Vec<String> {
    let text = loop_capture::text::read(path).unwrap_or_default();
    let mut search = TokenSearch::default();
    search.json("", &serde_json::from_str(&text).unwrap_or_default(), 0);
    search.tokens
}

/// The tokens in a message or a request's body: in its JSON, in its addresses, and after their names.
pub(crate) fn tokens_in_text(text: &str) -> Vec<String> {
    let mut search = TokenSearch::default();
    search.json("", &serde_json::from_str(text).unwrap_or_default(), 0);
    let is_gap = |c: char| c.is_whitespace() || "\"'`\\,;{}[]()<>".contains(c);
    // The word before, and whether it gives the next one a name.
    let (mut name, mut is_naming) = ("", false);
    for word in text.split(is_gap).filter(|word| !word.is_empty()) {
        let bare = word.trim_matches([':', '=']).trim_end_matches('.');
        let is_named = is_naming || word.starts_with([':', '=']);
        if is_named {
            search.text(name, bare, 0);
        }
        if word.contains("://") || word.starts_with('/') {
            search.address(word, 0);
            Url::parse(word).iter().filter_map(Url::password).for_each(|it| search.add(it));
        } else if let Some((own, value)) = bare.split_once(['=', ':']) {
            search.address(&format!("?{own}={value}"), 0);
        } else if !is_named && (is_mixed(bare) || is_jwt(bare)) {
            // With no sign between them, "token expired" is a sentence.
            search.text(name, bare, 0);
        }
        let is_scheme =
            bare.eq_ignore_ascii_case("bearer") || is_named && bare.eq_ignore_ascii_case("basic");
        is_naming = is_scheme || word.ends_with([':', '=']);
        name = match bare {
            "" => name,
            _ if is_scheme => "bearer",
            _ => bare,
        };
    }
    search.tokens
}

/// A text, with the tokens of the addresses in it masked.
pub(crate) fn without_tokens(text: &str) -> String {
    Secrets::new(text.split([' ', '"']).flat_map(in_address)).mask(text)
}

/// An address for a report, without its password and its tokens.
pub(crate) fn without_credentials(address: &str) -> String {
    match Url::parse(address) {
        Ok(mut url) if url.password().is_some() => {
            // This fails only for addresses that cannot have a password.
            let _ = url.set_password(None);
            without_tokens(url.as_str())
        }
        _ => without_tokens(address),
    }
}

impl TokenSearch {
    fn address(&mut self, address: &str, depth: usize) {
        let (path, rest) = address.split_at(address.find(['?', '#']).unwrap_or(address.len()));
        for part in rest.split(['?', '#', '&']) {
            let (name, value) = part.split_once('=').unwrap_or(("", part));
            self.text(name, value, depth + 1);
        }
        for segment in path.split('/').filter(|segment| is_jwt(segment)) {
            self.add(segment);
        }
        if let Ok(url) = Url::parse(address) {
            self.text("", url.username(), depth + 1);
        }
    }

    fn json(&mut self, name: &str, value: &Value, depth: usize) {
        match value {
            Value::String(text) => self.text(name, text, depth + 1),
            Value::Array(items) => items.iter().for_each(|item| self.json(name, item, depth + 1)),
            Value::Object(fields) => {
                // Cookies, local storage and IndexedDB are lists of pairs.
                let pair = [("name", "value"), ("key", "value"), ("k", "v")].iter().find_map(
                    |(name, value)| Some((fields.get(*name)?.as_str()?, fields.get(*value)?)),
                );
                if let Some((name, value)) = pair {
                    // What a server hides from scripts is likely to be a login.
                    let is_guarded = fields.get("httpOnly") == Some(&Value::Bool(true));
                    match value.as_str().filter(|it| is_guarded && is_mixed(it)) {
                        Some(text) if !is_among(name, HARMLESS_WORDS) => {
                            self.text("token", text, depth + 1)
                        }
                        _ => self.json(name, value, depth + 1),
                    }
                }
                for (key, value) in
                    fields.iter().filter(|(key, _)| pair.is_none() || *key != "value")
                {
                    self.json(if key == "value" { name } else { key }, value, depth + 1);
                }
            }
            _ => {}
        }
    }

    fn text(&mut self, name: &str, text: &str, depth: usize) {
        if depth > MAX_DEPTH || text.starts_with("data:") {
            return;
        }
        let decoded = percent_decode_str(text.trim()).decode_utf8_lossy();
        let inner = serde_json::from_str(text).or_else(|_| serde_json::from_str(&decoded));
        if let Ok(inner @ (Value::Object(_) | Value::Array(_) | Value::String(_))) = inner {
            return self.json(name, &inner, depth);
        }
        let scheme =
            decoded.split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("bearer"));
        let (name, value) = scheme.unwrap_or((name, &decoded));
        if value.starts_with('/') && value.contains('?') || value.contains("://") {
            return self.address(value, depth);
        }
        if is_token(name, value) {
            self.add(value);
            // A signed cookie is `s:ID.SIGNATURE`, and a page may show either part.
            value
                .split([':', '.', '|'])
                .filter(|it| !is_jwt(value) && is_random(it))
                .for_each(|it| self.add(it));
        }
        let packed = value.strip_prefix("base64-").map(|it| BASE64_URL_SAFE_NO_PAD.decode(it));
        if let Some(Ok(bytes)) = packed {
            self.text(name, &String::from_utf8_lossy(&bytes), depth + 1);
        }
    }

    fn add(&mut self, token: &str) {
        if !self.tokens.iter().any(|known| known == token) {
            self.tokens.push(token.to_owned());
        }
    }
}

fn is_token(name: &str, value: &str) -> bool {
    let is_placeholder = PLACEHOLDERS.iter().any(|word| value.eq_ignore_ascii_case(word));
    if !(MIN_LENGTH..=MAX_LENGTH).contains(&value.len()) || is_placeholder {
        return false;
    }
    let joined = words(name).concat();
    let is_secret =
        SECRET_ENDS.iter().any(|end| joined.ends_with(end)) || is_among(name, SECRET_WORDS);
    let is_phrase = value.contains(char::is_whitespace) && !joined.ends_with("password");
    is_jwt(value)
        || !is_phrase && is_secret
        || !is_phrase && is_among(name, DOUBTFUL_WORDS) && is_mixed(value)
        || !is_phrase && !is_among(name, HARMLESS_WORDS) && is_random(value)
}

/// Whether a name's last word, which says what its value is, is one of these.
fn is_among(name: &str, list: &[&str]) -> bool {
    words(name).last().is_some_and(|last| list.contains(&last.as_str()))
}

/// The words of `accessToken`, `ACCESS_TOKEN` or `auth-token.0`, in lower case.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for character in name.chars() {
        if was_lower && character.is_ascii_uppercase() {
            spaced.push(' ');
        }
        was_lower = character.is_ascii_lowercase();
        spaced.push(if character.is_ascii_alphabetic() {
            character.to_ascii_lowercase()
        } else {
            ' '
        });
    }
    // The `v` of `token_v2` is a version.
    spaced.split_whitespace().filter(|word| *word != "v").map(str::to_owned).collect()
}

fn is_jwt(value: &str) -> bool {
    value.starts_with("eyJ") && value.matches('.').count() >= 2 && !value.contains(' ')
}

fn is_mixed(value: &str) -> bool {
    value.len() >= MIN_DOUBTFUL_LENGTH
        && value.contains(|c: char| c.is_ascii_digit())
        && value.contains(|c: char| c.is_ascii_alphabetic())
}

fn is_random(value: &str) -> bool {
    let mut runs = value.split(|c: char| !c.is_ascii_alphanumeric());
    runs.any(|run| run.len() >= RANDOM_LENGTH && is_mixed(run))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_address_loses_its_tokens_and_nothing_else() {
        for masked in [
            "http://shop.test/?token=SECRET&theme=dark&user=alexandra",
            "http://shop.test/#access_token=SECRET&token_type=bearer&expires_in=360000",
            "http://shop.test/#/reset?api_key=SECRET&key=price&code=SAVE10",
            "/cart?X-Amz-Signature=SECRET&id=507f1f77bcf86cd799439011&session=active",
            "/login?next=%2Fcart%3Fsid%3DSECRET&q=red+lamps",
        ] {
            let address = masked.replace("SECRET", "wombat");
            assert_eq!(without_tokens(&address), masked.replace("SECRET", "•••"));
        }
        assert_eq!(without_tokens("/?t=a1b2c3d4e5f6a7b8c9d0e1&p=2"), "/?t=•••&p=2");
        assert_eq!(without_tokens("/verify/eyJhbGci.eyJzdWIi.c2ln"), "/verify/•••");
    }

    #[test]
    fn a_message_gives_its_tokens_and_no_other_word() {
        for text in [
            "signed in: {user: alexandra, accessToken: wombat}",
            r#"sent {"password":"wombat","name":"alexandra"} twice"#,
            "Authorization: Basic wombat",
            "with Bearer wombat.",
            "api_key = wombat",
            "user=alexandra&password=wombat",
            "GET https://ada:wombat@shop.test/assets/index-a1b2c3d4e5f6a7b8c9d0e1.js",
            "could not load (/cart?sid=wombat)",
        ] {
            assert_eq!(tokens_in_text(text), ["wombat"], "{text}");
        }
        assert_eq!(tokens_in_text("got eyJhbGci.eyJzdWIi.c2ln1"), ["eyJhbGci.eyJzdWIi.c2ln1"]);
        for text in ["the token refresh failed", "session: expired", "id: 507f1f77bcf86cd799439011"]
        {
            assert_eq!(tokens_in_text(text), [""; 0], "{text}");
        }
    }

    #[test]
    fn a_storage_state_gives_its_tokens_however_deep() {
        let user =
            json!({ "name": "Alexandra", "email": "alex2024@shop.test", "refreshToken": "nested" });
        let state = json!({
            "cookies": [
                { "name": "PHPSESSID", "value": "cookie", "domain": "shop.test" },
                { "name": "shop", "value": "guarded-12345", "httpOnly": true },
                { "name": "user", "value": "alexandra", "httpOnly": true },
                { "name": "theme", "value": "dark" },
                { "name": "prefs", "value": "%7B%22csrf%22%3A%22encoded%22%7D" },
            ],
            "origins": [{ "origin": "http://shop.test", "localStorage": [
                { "name": "auth", "value": json!({ "user": user.to_string(), "role": "manager" }).to_string() },
                { "name": "header", "value": "Bearer scheme" },
                { "name": "auth_user", "value": "alexandra" },
                { "name": "todos", "value": r#"[{"id": "507f1f77bcf86cd799439011", "text": "Buy 2 lamps"}]"# },
            ] }],
        });
        let mut search = TokenSearch::default();
        search.json("", &state, 0);
        assert_eq!(search.tokens, ["cookie", "guarded-12345", "encoded", "nested", "scheme"]);
    }
}
