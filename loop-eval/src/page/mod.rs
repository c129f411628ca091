//! The model of a page: a scene as a reader takes it in.
//!
//! Its text is laid out in [`lines`]. Over that lie [`layers`], [`regions`] under their titles,
//! [`collections`] with their [`items`], and [`labels`] with their values. Each part is built when it
//! is first asked for, in time that is linear in the page. [`binding`] finds what a name fits.

mod absence;
pub(crate) mod aim;
mod binding;
mod collections;
mod colours;
mod containers;
mod describe;
mod drawing;
mod families;
mod fields;
mod find;
mod fit;
mod glossary;
mod items;
mod kinds;
mod labels;
mod layers;
mod lines;
mod members;
mod memory;
mod messages;
mod names;
mod offscreen;
mod outline;
mod phrasing;
mod reach;
mod regions;
mod states;
mod tables;
mod template;
mod tone;
mod values;
mod views;
mod waiting;

use std::cell::{OnceCell, RefCell};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use drawing::Truncation;
pub(crate) use find::{SearchPurpose, Spot, pick};
pub(crate) use fit::Fit;

use crate::observation::Location;
use crate::scene::{Element, Node, NodeId, Rect, Scene, TextSource};
use crate::text::ocr;
use crate::text::token::{Passage, TextToken, tokenise};

/// What is known of a page beyond its scene.
#[derive(Debug, Clone, Default)]
pub(crate) struct Surroundings {
    pub(crate) location: Location,
    pub(crate) viewport: Rect,
    /// What was visible when the document was first ready. Anything else came later.
    pub(crate) initial: Option<FxHashSet<NodeId>>,
    /// The CSS selectors that [`Element::matches`] indexes.
    pub(crate) selectors: Vec<String>,
    /// The texts that criteria quote, which settle what OCR leaves ambiguous.
    pub(crate) quoted: Vec<String>,
    pub(crate) memory: memory::StructureMemory,
}

/// A node in its place in the page.
struct PageEntry<'a> {
    node: &'a Node,
    element: Option<&'a Element>,
    /// A [`bit_of`] for each of its attributes. Most that are asked for are not there, and on a
    /// large page a look into each element's own map is a cache miss.
    attributes: u128,
    /// Its tag, its role and its classes, which nearly every question asks for.
    tag: &'a str,
    role: &'a str,
    class: &'a str,
    is_visible: bool,
    /// Whether it is visible, and was not when the document was first ready.
    is_new: bool,
    is_box: bool,
    is_drawn: bool,
    breaks_line: bool,
    /// Whether it is, or is in, an editor that holds what was typed.
    is_unsent: bool,
    parent: Option<usize>,
    /// The entry after its last descendant.
    end: usize,
    /// Its part of the page's text.
    text: Range<usize>,
    names: OnceCell<names::Names>,
}

/// One frame's scene, laid out in document order. A node is known by its index, and a subtree is
/// a range of them.
pub(crate) struct Page<'a> {
    entries: Vec<PageEntry<'a>>,
    /// All that can be read, with a line break between blocks. Text that was typed is left out.
    text: String,
    /// The entries that the text is made of, in order.
    runs: Vec<usize>,
    has_read_text: bool,
    /// The bytes of each of those.
    run_bytes: Vec<Range<usize>>,
    /// The bytes of the text that are cut off, in order.
    cuts: Vec<Range<usize>>,
    /// Those that may be hidden.
    doubts: Vec<Range<usize>>,
    /// The entries whose rows have others that are not drawn.
    partial_lists: Vec<usize>,
    tokens: OnceCell<Vec<TextToken>>,
    lines: OnceCell<Vec<lines::TextLine>>,
    headings: OnceCell<Vec<usize>>,
    layers: OnceCell<Vec<(usize, layers::PageLayer)>>,
    parts: OnceCell<Vec<u128>>,
    classes: RefCell<FxHashMap<String, names::Phrases>>,
    collections: OnceCell<collections::Collections>,
    pub(crate) around: &'a Surroundings,
}

impl<'a> Page<'a> {
    pub(crate) fn new(scene: &'a Scene, around: &'a Surroundings) -> Self {
        let mut page = Self {
            entries: Vec::with_capacity(scene.len()),
            text: String::new(),
            runs: Vec::new(),
            has_read_text: false,
            run_bytes: Vec::new(),
            cuts: Vec::new(),
            doubts: Vec::new(),
            partial_lists: Vec::new(),
            tokens: OnceCell::new(),
            lines: OnceCell::new(),
            headings: OnceCell::new(),
            layers: OnceCell::new(),
            parts: OnceCell::new(),
            classes: RefCell::default(),
            collections: OnceCell::new(),
            around,
        };
        let mut open: Vec<usize> = Vec::new();
        for (node, depth) in scene.walk() {
            for index in open.drain(depth..).rev() {
                page.close(index);
            }
            page.open(node, open.last().copied());
            open.push(page.entries.len() - 1);
        }
        open.into_iter().rev().for_each(|index| page.close(index));
        page
    }

    fn open(&mut self, node: &'a Node, parent: Option<usize>) {
        if breaks_line(node) {
            self.break_line();
        }
        let is_unsent = parent.is_some_and(|it| self.entries[it].is_unsent)
            || node.element().is_some_and(|it| it.typed && it.attribute("editor").is_some());
        let shown = own_text(node).filter(|text| node.visible && !text.is_empty() && !is_unsent);
        let holder = parent.filter(|_| shown.is_some() && node.text().is_some());
        if let Some(joint) = holder.and_then(|it| self.said_of(node, it, "joint")) {
            self.join(joint);
        } else if shown.is_some_and(|text| self.needs_space(node, text)) {
            self.text.push(' ');
        }
        let start = self.text.len();
        if let Some(text) = shown {
            self.has_read_text |= is_read(node);
            let mended = is_read(node).then(|| ocr::mend(text, &self.around.quoted));
            let text = mended.as_deref().unwrap_or(text);
            let chars = text.chars().filter(|c| !crate::text::token::is_direction_mark(*c));
            self.text.extend(chars.map(|c| if c == '\n' { ' ' } else { c }));
            self.runs.push(self.entries.len());
            self.run_bytes.push(start..self.text.len());
        }
        if let Some(holder) = holder {
            self.note_cuts(node, holder, start);
        } else if let (Some(field), Some(_)) = (node.element(), shown) {
            self.note_value_cuts(field, start);
        }
        self.entries.push(PageEntry {
            node,
            element: node.element(),
            attributes: node
                .element()
                .into_iter()
                .flat_map(|it| it.attributes.keys())
                .fold(0, |all, it| all | bit_of(it)),
            tag: node.element().map_or("", |it| &it.tag),
            role: node.element().and_then(|it| it.attribute("role")).unwrap_or(""),
            class: node.element().and_then(|it| it.attribute("class")).unwrap_or(""),
            is_visible: node.visible,
            is_new: node.visible
                && self.around.initial.as_ref().is_some_and(|it| !it.contains(&node.id)),
            is_box: node.element().is_some_and(template::is_box),
            is_drawn: is_drawn(node),
            breaks_line: breaks_line(node),
            is_unsent,
            parent,
            end: 0,
            text: start..start,
            names: OnceCell::new(),
        });
        let index = self.entries.len() - 1;
        self.partial_lists.extend(self.attribute(index, "undrawn").map(|_| index));
    }

    fn close(&mut self, index: usize) {
        self.entries[index].end = self.entries.len();
        self.entries[index].text.end = self.text.len();
        if self.is_astray(index) {
            let text = self.entries[index].text.clone();
            self.doubts.retain(|it| it.start < text.start);
            self.doubts.push(text);
        }
        if self.entries[index].breaks_line {
            self.break_line();
        }
    }

    fn break_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    /// Whether text runs into other text that a reader sees apart from it.
    fn needs_space(&self, node: &Node, text: &str) -> bool {
        let (Some(&previous), Some(last), Some(first)) =
            (self.runs.last(), self.text.chars().last(), text.chars().next())
        else {
            return false;
        };
        let previous = self.entries[previous].node;
        let is_garbage = |text: &str| matches!(text.trim(), "NaN" | "undefined" | "null");
        last.is_alphanumeric()
            && first.is_alphanumeric()
            && (last.is_numeric() != first.is_numeric()
                || (last.is_lowercase() && first.is_uppercase())
                || is_garbage(text)
                || own_text(previous).is_some_and(is_garbage)
                || (previous.parent != node.parent
                    && (node.rect.x - previous.rect.right()).abs() > 2.0))
    }

    /// Every entry.
    pub(crate) fn all(&self) -> Range<usize> {
        0..self.entries.len()
    }

    pub(crate) fn node(&self, index: usize) -> &'a Node {
        self.entries[index].node
    }

    pub(crate) fn element(&self, index: usize) -> Option<&'a Element> {
        self.entries[index].element
    }

    fn tag(&self, index: usize) -> &'a str {
        self.entries[index].tag
    }

    fn attribute(&self, index: usize, name: &str) -> Option<&'a str> {
        let entry = &self.entries[index];
        entry.element.filter(|_| entry.attributes & bit_of(name) != 0)?.attribute(name)
    }

    fn role(&self, index: usize) -> &'a str {
        self.entries[index].role
    }

    fn parent(&self, index: usize) -> Option<usize> {
        self.entries[index].parent
    }

    /// An entry and its descendants.
    pub(crate) fn subtree(&self, index: usize) -> Range<usize> {
        index..self.entries[index].end
    }

    fn holds(&self, outer: usize, inner: usize) -> bool {
        self.subtree(outer).contains(&inner)
    }

    /// An entry, then its ancestors.
    fn upwards(&self, index: usize) -> impl Iterator<Item = usize> {
        let first = Some(index).filter(|it| *it < self.entries.len());
        std::iter::successors(first, |index| self.parent(*index))
    }

    fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let end = self.entries[index].end;
        let inside = move |child: usize| (child < end).then_some(child);
        std::iter::successors(inside(index + 1), move |child| inside(self.entries[*child].end))
    }

    fn elements(&self, scope: &Range<usize>) -> impl Iterator<Item = usize> + use<'_, 'a> {
        scope.clone().filter(|index| self.element(*index).is_some())
    }

    /// The page's text.
    pub(crate) fn passage(&self) -> Passage<'_> {
        Passage { text: &self.text, tokens: self.tokens.get_or_init(|| tokenise(&self.text)) }
    }

    /// An entry's text.
    pub(crate) fn text_of(&self, index: usize) -> &str {
        self.text[self.entries[index].text.clone()].trim()
    }

    /// The text of some entries.
    pub(crate) fn text_in(&self, scope: &Range<usize>) -> &str {
        self.text[self.bytes_of(scope)].trim()
    }

    /// The bytes of the text of some entries.
    pub(crate) fn bytes_of(&self, scope: &Range<usize>) -> Range<usize> {
        let start_of = |index: usize| {
            self.entries.get(index).map_or(self.text.len(), |entry| entry.text.start)
        };
        start_of(scope.start)..start_of(scope.end)
    }

    /// The entries whose own text lies in these bytes.
    fn runs_in(&self, bytes: &Range<usize>) -> &[usize] {
        let start = self.run_bytes.partition_point(|run| run.end <= bytes.start);
        let end = self.run_bytes.partition_point(|run| run.start < bytes.end);
        &self.runs[start..end.max(start)]
    }

    /// The smallest entry that holds these bytes: an element, unless it is text on its own.
    fn holder(&self, bytes: &Range<usize>) -> Option<usize> {
        let runs = self.runs_in(bytes);
        let (first, last) = (*runs.first()?, *runs.last()?);
        if self.entries[first].is_drawn {
            return Some(first);
        }
        let holds =
            |index: &usize| self.element(*index).is_some() && self.subtree(*index).contains(&last);
        self.upwards(first).find(holds).or(Some(first))
    }

    /// The line around a byte.
    fn line_at(&self, byte: usize) -> Range<usize> {
        let start = self.text[..byte].rfind('\n').map_or(0, |at| at + 1);
        start..self.text[byte..].find('\n').map_or(self.text.len(), |at| byte + at)
    }

    /// Whether it, or any text in it, can be seen.
    pub(crate) fn is_shown(&self, index: usize) -> bool {
        self.entries[index].is_visible || !self.text_of(index).is_empty()
    }

    /// Whether it, or any of its text, came after the document was first ready.
    pub(crate) fn is_late(&self, index: usize) -> bool {
        let mut parts = self.runs_in(&self.entries[index].text).iter().chain([&index]);
        parts.any(|part| self.entries[*part].is_new)
    }

    /// Whether it is a document, and not just text that was read from a picture.
    pub(crate) fn is_document(&self) -> bool {
        self.elements(&self.all()).next().is_some()
    }

    /// Whether any of its text was read from pixels.
    pub(crate) fn has_read_text(&self) -> bool {
        self.has_read_text
    }

    /// Whether the page shows anything at all.
    pub(crate) fn has_content(&self) -> bool {
        let is_content = |index: usize| {
            self.node(index).visible
                && matches!(
                    self.tag(index),
                    "img" | "svg" | "canvas" | "video" | "input" | "textarea" | "select" | "button"
                )
        };
        !self.text.trim().is_empty() || self.all().any(is_content)
    }

    /// Why some of the text in a scope could not be read, if that is so.
    pub(crate) fn unread(&self, scope: &Range<usize>) -> Option<&'a str> {
        let mut shown = scope.clone().filter(|index| self.entries[*index].is_visible);
        shown.find_map(|index| self.element(index)?.unread.as_deref())
    }
}

fn bit_of(attribute: &str) -> u128 {
    let last = attribute.bytes().next_back().unwrap_or(0);
    1 << ((attribute.len() * 29 + usize::from(last)) % 128)
}

/// Whether text was drawn on a canvas or read from pixels, so that each run stands alone.
fn is_drawn(node: &Node) -> bool {
    node.text().is_some_and(|text| text.source != TextSource::Dom)
}

/// Whether text was read from pixels.
fn is_read(node: &Node) -> bool {
    node.text().is_some_and(|text| matches!(text.source, TextSource::Ocr { .. }))
}

fn breaks_line(node: &Node) -> bool {
    let is_apart = |element: &Element| {
        !element.inline
            || matches!(element.tag.as_str(), "button" | "input" | "select" | "textarea" | "iframe")
    };
    is_drawn(node) || node.element().is_some_and(is_apart)
}

/// The text that a node itself puts on the page.
fn own_text(node: &Node) -> Option<&str> {
    let Some(element) = node.element() else {
        return node.text().map(|text| text.text.as_str());
    };
    let shows_value = matches!(element.tag.as_str(), "input" | "textarea" | "select")
        && !matches!(
            element.attribute("type"),
            Some("checkbox" | "radio" | "range" | "color" | "hidden")
        );
    element.value.as_deref().filter(|_| shows_value && !element.typed)
}
