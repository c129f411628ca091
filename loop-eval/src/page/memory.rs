//! What earlier views of an app showed of its structure. One card left of twelve is still a
//! collection, and so is none.

use super::Page;
use super::collections::CollectionRole;
use super::families::{Family, Naming};
use super::template::{Template, hashed};
use super::views::path_of;
use crate::scene::NodeId;
use crate::text::word::{Word, words};

const MAX_FAMILIES: usize = 48;
const MAX_TITLES: usize = 2_000;
const MAX_VIEWS: usize = 16;

/// A family as it was first seen on one page.
#[derive(Debug, Clone)]
pub(super) struct KnownFamily {
    pub(super) template: Template,
    pub(super) naming: Naming,
    pub(super) role: CollectionRole,
    pub(super) is_table: bool,
    pub(super) weight: usize,
    pub(super) count: usize,
    pub(super) path: String,
    /// Its holder, then the ancestors of that.
    pub(super) places: Vec<NodeId>,
    /// A hash of all that it said.
    pub(super) content: u64,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct StructureMemory {
    pub(super) families: Vec<KnownFamily>,
    /// The titles of items.
    titles: Vec<Vec<Word>>,
    /// The names of each page.
    views: Vec<Vec<Vec<Word>>>,
}

impl StructureMemory {
    /// This, with what a page adds to it.
    pub(crate) fn with(&self, page: &Page<'_>) -> Self {
        let mut next = self.clone();
        let names = page.page_names();
        if next.views.len() < MAX_VIEWS && !next.views.contains(&names) && page.has_content() {
            next.views.push(names);
        }
        let path = path_of(&page.around.location.url);
        for family in page.families(&page.all()) {
            let Some(first) =
                family.items.first().filter(|_| family.role >= CollectionRole::Blocks)
            else {
                continue;
            };
            for title in family.items.iter().filter_map(|it| page.title_of(*it)).take(MAX_TITLES) {
                let title = page.words_of(title).to_vec();
                if next.titles.len() < MAX_TITLES && !next.titles.contains(&title) {
                    next.titles.push(title);
                }
            }
            let template = page.template(*first);
            let places = page.upwards(family.holder).take(4).map(|it| page.node(it).id).collect();
            let room = next.families.len() < MAX_FAMILIES;
            match next
                .families
                .iter_mut()
                .find(|it| it.path == path && it.template.is_same(&template))
            {
                Some(known) => {
                    (known.weight, known.places) = (known.weight.max(family.weight), places)
                }
                None if room && !family.is_detail => next.families.push(KnownFamily {
                    template,
                    naming: page.naming(&family),
                    role: family.role,
                    is_table: family.is_table,
                    weight: family.weight,
                    count: family.items.len(),
                    path: path.to_owned(),
                    places,
                    content: page.content_of(&family),
                }),
                None => {}
            }
        }
        next
    }

    /// How records have been made, other than rows.
    pub(super) fn templates(&self) -> impl Iterator<Item = (Template, CollectionRole)> {
        self.families.iter().filter(|it| !it.is_table).map(|it| (it.template.clone(), it.role))
    }

    /// Whether an item has had a title with all of these words.
    pub(super) fn has_title(&self, wanted: &[Word]) -> bool {
        self.titles.iter().any(|title| wanted.iter().all(|it| title.contains(it)))
    }

    /// Whether a text has been an item's title. With no items to go by, any may have been.
    pub(super) fn was_item(&self, text: &str) -> bool {
        self.titles.is_empty() || self.titles.contains(&words(text))
    }

    /// Whether a page has had a name.
    pub(super) fn was_page(&self, name: &[Word]) -> bool {
        self.views.iter().flatten().any(|said| {
            said.ends_with(name)
                && (said.len() <= name.len() + 1 && name.len() > 1 || said.len() == name.len())
        })
    }

    /// Whether more than one page has been seen.
    pub(super) fn has_moved(&self) -> bool {
        self.views.len() > 1
    }

    /// Whether a page is another than the first. Nothing before any was seen.
    pub(super) fn has_left(&self, page: &Page<'_>) -> Option<bool> {
        Some(*self.views.first()? != page.page_names())
    }
}

impl Page<'_> {
    pub(super) fn content_of(&self, family: &Family) -> u64 {
        hashed(family.items.iter().map(|it| self.text_of(*it)).collect::<Vec<_>>())
    }
}
