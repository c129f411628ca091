//! What some steps have changed on a page, as criteria that say so.

use loop_formula::{Kind, Pattern};

use super::Snapshot;
use crate::page::Page;
use crate::page::views::path_of;

/// The most criteria of each sort.
const MOST: usize = 3;
/// The most characters in a text that is proposed.
const LONGEST: usize = 80;

impl Page<'_> {
    fn item_titles(&self) -> Vec<&str> {
        let items = self.all().filter(|it| self.record_at(*it, &self.all()) == Some(*it));
        items.filter_map(|it| self.title_of(it)).map(|it| self.read(it)).collect()
    }

    fn shows(&self, text: &str) -> bool {
        !self.find_text(&Pattern::Literal(text.to_owned()), &self.all()).is_empty()
    }
}

fn claims<'t>(texts: impl IntoIterator<Item = &'t str>, claim: &str) -> Vec<String> {
    let mut texts: Vec<&str> =
        texts.into_iter().filter(|it| (1..=LONGEST).contains(&it.len())).collect();
    texts.dedup();
    let claim = |it: &str| format!("{} {claim}", Pattern::Literal(it.to_owned()));
    texts.into_iter().take(MOST).map(claim).collect()
}

impl Snapshot {
    /// The first lines of the messages that it shows.
    pub fn messages(&self) -> Vec<String> {
        let page = self.page();
        let messages = page.messages(Kind::Message, None, None, &page.all());
        messages.iter().filter_map(|it| page.value(it).lines().next()).map(str::to_owned).collect()
    }

    /// Criteria that tell it from the page at the `start`. `messages` were shown in between.
    pub fn changes(&self, start: &Self, messages: &[String]) -> Vec<String> {
        let (now, then) = (self.page(), start.page());
        let [path, old_path] = [&now, &then].map(|it| path_of(&it.around.location.url).to_owned());
        let mut all = Vec::new();
        if path != old_path {
            all.push(format!(
                "the URL contains {} at the end",
                Pattern::Literal(format!("/{path}"))
            ));
        }
        let told = messages.iter().map(String::as_str).filter(|it| !then.shows(it));
        all.extend(claims(told, "appears"));
        let headings = now.main_headings().into_iter().map(|it| now.text_of(it));
        let lines = now.lines_in(&(0..now.text.len())).iter().map(|it| now.read(it));
        let is_new = |it: &&str| !then.shows(it) && !messages.iter().any(|own| own == it);
        let mut new: Vec<&str> = headings.chain(now.item_titles()).filter(is_new).collect();
        if new.is_empty() {
            new = lines.filter(|it| it.contains(char::is_alphanumeric)).filter(is_new).collect();
        }
        all.extend(claims(new, "is visible at the end"));
        let gone = then.item_titles().into_iter().filter(|it| path == old_path && !now.shows(it));
        all.extend(claims(gone, "is not visible at the end"));
        all
    }
}
