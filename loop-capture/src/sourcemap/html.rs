//! Finds an element's tag in the text of its document.

use loop_eval::audit::Markup;

/// Elements whose content is not among the document's elements.
const INERT: [&str; 6] = ["script", "template", "style", "textarea", "noscript", "title"];

/// A start tag.
struct Tag<'a> {
    offset: usize,
    name: &'a str,
    mark: String,
    /// The text up to the next tag.
    lead: &'a str,
    /// Whether it is in a script or a template, of which the page may make any number of elements.
    is_pattern: bool,
}

/// The offset of an element's tag, if no other tag could be it.
pub(super) fn find(html: &str, element: &Markup) -> Option<usize> {
    let is_alike =
        |tag: &Tag<'_>| tag.name.eq_ignore_ascii_case(&element.tag) && tag.mark == element.mark;
    let (patterns, alike): (Vec<_>, Vec<_>) =
        tags(html).into_iter().filter(is_alike).partition(|tag| tag.is_pattern);
    let twins: Vec<_> = alike.iter().filter(|tag| letters(tag.lead) == element.lead).collect();
    let is_marked = !element.mark.is_empty();
    let tag = match (alike.as_slice(), patterns.as_slice()) {
        _ if twins.len() == element.twins => *twins.get(element.index)?,
        ([only], []) if is_marked && element.alike == 1 => only,
        ([], [only]) if is_marked => only,
        _ => return None,
    };
    Some(tag.offset)
}

fn tags(html: &str) -> Vec<Tag<'_>> {
    let lower = html.to_ascii_lowercase();
    let end_of =
        |from: usize, end: &str| lower[from..].find(end).map_or(html.len(), |it| from + it);
    let (mut found, mut next, mut inert_until) = (Vec::new(), 0, 0);
    for (offset, _) in html.match_indices('<') {
        let (rest, is_pattern) = (&html[offset + 1..], offset < inert_until);
        if offset < next {
            continue;
        } else if rest.starts_with("!--") && !is_pattern {
            next = end_of(offset, "-->");
        } else if let Some((name, mark, after)) = start_tag(rest) {
            let lead = after.split('<').next().unwrap_or_default();
            found.push(Tag { offset, name, mark, lead, is_pattern });
            // In a script, what looks like a tag may be a comparison.
            if !is_pattern {
                next = html.len() - after.len();
                if let Some(inert) = INERT.iter().find(|it| it.eq_ignore_ascii_case(name)) {
                    inert_until = end_of(next, &format!("</{inert}"));
                }
            }
        }
    }
    found
}

/// From what follows a `<`: the tag's name, its [mark](Markup::mark), and what follows the tag.
fn start_tag(text: &str) -> Option<(&str, String, &str)> {
    let ends_name = |c: char| c.is_whitespace() || "/>=<".contains(c);
    text.chars().next().filter(char::is_ascii_alphabetic)?;
    let (name, mut rest) = text.split_at(text.find(ends_name)?);
    let (mut id, mut class) = (None, None);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '/');
        if let Some(after) = rest.strip_prefix('>') {
            return Some((name, id.or(class).unwrap_or_default(), after));
        }
        let (attribute, after) = rest.split_at(rest.find(ends_name).filter(|end| *end > 0)?);
        rest = after;
        let Some(after) = after.trim_start().strip_prefix('=') else { continue };
        let (value, after) = match after.trim_start().split_at_checked(1)? {
            (quote @ ("\"" | "'"), quoted) => quoted.split_once(quote)?,
            _ => {
                let bare = after.trim_start();
                bare.split_at(bare.find(|c: char| c.is_whitespace() || c == '>')?)
            }
        };
        rest = after;
        if attribute.eq_ignore_ascii_case("id") && !value.is_empty() {
            id = Some(format!("#{value}"));
        } else if attribute.eq_ignore_ascii_case("class") {
            class = value.split_whitespace().next().map(|first| format!(".{first}"));
        }
    }
}

/// The ASCII letters and digits of a text, which its entities hardly ever stand for.
fn letters(text: &str) -> String {
    let is_entity = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '#');
    let parts = text.split('&').enumerate().map(|(index, part)| match part.split_once(';') {
        Some((name, rest)) if index > 0 && is_entity(name) => rest,
        _ => part,
    });
    parts.flat_map(str::chars).filter(char::is_ascii_alphanumeric).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_is_found_only_if_no_other_could_be_it() {
        let html = "<!-- <p>Tea</p> -->
            <p title='a > b'>Tea</p>
            <P>Tea</P>
            <p>Caf&eacute; &amp; cake</p>
            <b class='sum big'>0</b>
            <script>if (a <b) list.innerHTML = `<li class=\"row\">${name}</li><p>Tea</p>`</script>";
        for (tag, mark, lead, (alike, twins, index), line) in [
            ("p", "", "Tea", (3, 2, 0), Some(2)),
            ("p", "", "Tea", (3, 2, 1), Some(3)),
            ("p", "", "Tea", (4, 3, 1), None),
            ("p", "", "Cafcake", (3, 1, 0), Some(4)),
            ("p", "", "Milk", (3, 1, 0), None),
            ("b", ".sum", "12", (1, 1, 0), Some(5)),
            ("b", ".sum", "12", (2, 1, 0), None),
            ("li", ".row", "Plums", (9, 1, 0), Some(6)),
        ] {
            let [tag, mark, lead] = [tag, mark, lead].map(str::to_owned);
            let element = Markup { tag, mark, lead, alike, twins, index, url: String::new() };
            let found = find(html, &element).map(|at| html[..=at].lines().count());
            assert_eq!(found, line, "{element:?}");
        }
    }
}
