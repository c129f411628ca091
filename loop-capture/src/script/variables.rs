//! `${NAME}` in a script's text.

/// Replaces each `${NAME}` with its value, and `$${` with `${`. Anything else stays as it is.
pub(super) fn expand<E>(
    text: &str,
    mut value_of: impl FnMut(&str) -> Result<String, E>,
) -> Result<String, E> {
    let mut expanded = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("${") {
        let escaped = before.strip_suffix('$');
        expanded.push_str(escaped.unwrap_or(before));
        match name_at(after).filter(|_| escaped.is_none()) {
            Some(name) => {
                expanded.push_str(&value_of(name)?);
                rest = &after[name.len() + 1..];
            }
            None => {
                expanded.push_str("${");
                rest = after;
            }
        }
    }
    Ok(expanded + rest)
}

/// Text that [`expand`] turns back into `text`.
pub(crate) fn escape(text: &str) -> String {
    text.replace("${", "$${")
}

/// The name at the start of `text`, if a `}` follows it.
fn name_at(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let is_name = name.starts_with(|c: char| !c.is_ascii_digit());
    (is_name && rest.starts_with('}')).then_some(name)
}
