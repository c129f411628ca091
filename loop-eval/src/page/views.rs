//! Which page of an app this is.

use super::Page;
use super::fit::Query;
use super::layers::PageLayer;
use crate::text::word::{Word, WordSet, content_words, words};

/// What people call the page of one item, which seldom says so itself.
static DETAIL: WordSet = WordSet::new("detail");
/// What people call the page that an app opens on.
static HOME: WordSet = WordSet::new("home homepage landing start main");
/// An address without its origin and its query.
pub(super) fn path_of(url: &str) -> &str {
    url.splitn(4, '/').nth(3).unwrap_or_default().split('?').next().unwrap_or_default()
}

impl Page<'_> {
    /// The headings that say what the page is about.
    pub(super) fn main_headings(&self) -> Vec<usize> {
        let mut own = self.headings().to_vec();
        own.retain(|it| self.layer_of(*it) == PageLayer::Content && !self.is_in_control(*it));
        let is_aside =
            |it: &usize| self.is_chrome(*it) || self.upwards(*it).any(|up| self.tag(up) == "aside");
        let (aside, main): (Vec<usize>, Vec<usize>) = own.into_iter().partition(is_aside);
        let top = main.iter().map(|it| self.tag(*it)).min();
        let first = aside.into_iter().filter(|it| self.tag(*it) == "h1");
        let mut tops: Vec<usize> =
            main.iter().copied().filter(|it| Some(self.tag(*it)) == top).take(3).collect();
        // Several of one rank, or one after others, head sections.
        if top != Some("h1") && (tops.len() > 1 || tops.first() != main.first()) {
            tops.clear();
        }
        tops.into_iter().chain(first).collect()
    }

    /// The links and tabs that are marked as the current ones.
    pub(super) fn current_choices(&self) -> impl Iterator<Item = usize> {
        self.all().filter(|it| {
            self.attribute(*it, "aria-current").is_some_and(|it| it != "false")
                || self.role(*it) == "tab" && self.attribute(*it, "aria-selected") == Some("true")
        })
    }

    /// The texts that say which page this is: its path, its main headings, its current link.
    fn page_texts(&self) -> impl Iterator<Item = &str> {
        let shown = self.main_headings().into_iter().chain(self.current_choices());
        [path_of(&self.around.location.url)].into_iter().chain(shown.map(|it| self.text_of(it)))
    }

    pub(super) fn page_names(&self) -> Vec<Vec<Word>> {
        self.page_texts().map(words).collect()
    }

    /// Whether the page itself says that it has a name.
    pub(super) fn is_page_called(&self, query: &Query) -> bool {
        self.page_texts().any(|it| query.is_in(&words(it)) && query.agrees_with(it))
    }

    /// Whether this is the page with a name. Nothing if it does not say.
    pub(crate) fn is_page(&self, name: &str) -> Option<bool> {
        let (query, memory) = (Query::new(name, true), &self.around.memory);
        let path = path_of(&self.around.location.url).trim_start_matches("#/");
        let is_home =
            query.words.iter().all(|it| HOME.has(it)) && matches!(path, "" | "index.html");
        let was_page = memory.was_page(&query.words);
        // An app may keep one title on all of its pages.
        let is_titled = !was_page && query.is_in(&words(&self.around.location.title));
        if is_home || is_titled || self.is_page_called(&query) || self.is_detail_page(&query, path)
        {
            return Some(true);
        }
        // A link that leads to a page of that name says which it is.
        let leads_to = |it: usize| {
            let target = self.attribute(it, "href").filter(|it| it.len() > 1 || *it == "/")?;
            (content_words(self.text_of(it)) == query.words)
                .then(|| target.trim_start_matches(['#', '/']) == path)
        };
        let has_section = || self.regions_called(&query, &self.all()).iter().any(|it| it.sure);
        let has_stayed = memory.has_left(self) == Some(false) && !memory.has_moved();
        self.all()
            .find_map(leads_to)
            .or((was_page && !has_section() || has_stayed).then_some(false))
    }

    /// Whether this is "the details page": that of one item, by its address or by its heading.
    fn is_detail_page(&self, query: &Query, path: &str) -> bool {
        let Some((_, whose)) = query.words.split_last().filter(|it| DETAIL.has(it.0)) else {
            return false;
        };
        let memory = &self.around.memory;
        let is_of_item =
            || self.main_headings().iter().any(|it| memory.was_item(self.text_of(*it)));
        let names = self.page_names().concat();
        (path.contains('/') || memory.has_left(self) == Some(true) && is_of_item())
            && whose.iter().all(|it| names.contains(it))
    }
}
