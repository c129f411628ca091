//! Whether two elements look as if one template made both.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::Page;
use crate::scene::Element;

/// How an element is made, whatever it says.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Template {
    tag: u64,
    classes: Vec<u64>,
    /// A bit for each sort of element inside it.
    parts: u128,
}

pub(super) fn hashed(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

pub(super) fn is_box(it: &Element) -> bool {
    (it.border.0[3] > 0 || it.background.0[3] > 0 || it.patterned || it.tag == "article")
        && !matches!(it.tag.as_str(), "html" | "body" | "main")
}

impl Template {
    /// The share of their classes that both have, and that of their parts.
    fn shares(&self, other: &Self) -> (f32, f32) {
        let share = |both: usize, either: usize| match either {
            0 => 1.0,
            _ => both as f32 / either as f32,
        };
        let both = self.classes.iter().filter(|it| other.classes.contains(it)).count();
        let bits = |mask: u128| mask.count_ones() as usize;
        (
            share(both, self.classes.len() + other.classes.len() - both),
            share(bits(self.parts & other.parts), bits(self.parts | other.parts)),
        )
    }

    /// Whether they are alike enough for neighbours, which may differ in their state.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let (classes, parts) = self.shares(other);
        let is_plain = self.classes.len().min(other.classes.len()) == 0
            && self.classes.len().max(other.classes.len()) <= 1;
        let is_same = classes == 1.0 && !self.classes.is_empty();
        self.tag == other.tag
            && (classes >= 0.3 || is_plain)
            && (parts >= 0.5 || is_same && (parts >= 0.3 || self.parts.min(other.parts) == 0))
    }

    /// Whether they are alike enough to be of one sort, wherever and whenever they are.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let (classes, parts) = self.shares(other);
        self.tag == other.tag && classes >= 0.5 && parts >= 0.6
    }

    /// Whether they are made of the same parts, as records are and a dashboard's panels are not.
    pub(super) fn is_copy(&self, other: &Self) -> bool {
        self.shares(other).1 >= 0.62
    }

    /// Whether it could be told from any other element of its tag.
    pub(super) fn is_telling(&self) -> bool {
        !self.classes.is_empty() && (self.parts != 0 || self.classes.len() == 1)
            || self.parts.count_ones() >= 3
    }
}

impl Page<'_> {
    fn classes(&self, index: usize) -> impl Iterator<Item = &str> {
        self.entries[index].class.split_whitespace()
    }

    /// The template of what an entry is, or wraps.
    pub(super) fn template(&self, index: usize) -> Template {
        let core = self.core(index);
        let mut classes: Vec<u64> = self.classes(core).map(hashed).collect();
        classes.sort_unstable();
        classes.dedup();
        Template { tag: hashed(self.tag(core)), classes, parts: self.parts()[core] }
    }

    fn parts(&self) -> &[u128] {
        self.parts.get_or_init(|| {
            let mut parts = vec![0; self.entries.len()];
            for index in self.all().rev().filter(|it| self.element(*it).is_some()) {
                if self.tag(index) == "svg" {
                    parts[index] = 0;
                }
                // An icon differs from item to item.
                let first = self.classes(index).next().filter(|_| self.tag(index) != "svg");
                let own = 1 << (hashed((self.tag(index), first)) % 128);
                if let Some(parent) = self.parent(index) {
                    parts[parent] |= parts[index] | own;
                }
            }
            parts
        })
    }

    /// What an entry wraps and adds nothing to: a card is often the only child of what is repeated.
    pub(super) fn core(&self, index: usize) -> usize {
        let only_child = |it: &usize| {
            let mut children = self.children(*it).filter(|child| self.has_content_in(*child));
            let only = children.next().filter(|_| children.next().is_none())?;
            (self.element(only).is_some() && !self.is_box(*it)).then_some(only)
        };
        let inwards = std::iter::successors(Some(index), only_child).take(5);
        inwards.into_iter().find(|it| self.is_box(*it)).unwrap_or(index)
    }

    /// Whether an entry has a border or a ground of its own.
    pub(super) fn is_box(&self, index: usize) -> bool {
        self.entries[index].is_box
    }

    /// Whether an entry shows a text, a picture or a field.
    pub(super) fn has_content_in(&self, index: usize) -> bool {
        let shows =
            |it: usize| self.entries[it].is_visible && (self.tag(it) == "img" || self.is_field(it));
        !self.text_of(index).is_empty() || self.subtree(index).any(shows)
    }
}
