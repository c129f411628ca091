//! The scene: a tree of what is on screen, kept up to date from the changes in each frame.
//!
//! For a page it mirrors the rendered tree, through shadow roots, slots and iframes. What is not
//! rendered (`display: none`) is left out. What is rendered but cannot be seen is in it, with
//! `visible` false, so that an empty list can still be found.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::colour::Rgba;

/// Identifies a node within one recording. A node that the page creates anew gets a new id.
pub type NodeId = u64;

/// A rectangle in CSS pixels, from the top left of the top document as scrolled to its start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    /// The x of its right edge.
    pub fn right(&self) -> f32 {
        self.x + self.width
    }

    /// The y of its bottom edge.
    pub fn bottom(&self) -> f32 {
        self.y + self.height
    }

    /// The point in its middle.
    pub fn centre(&self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// The smallest rectangle that holds both.
    pub fn union(&self, other: &Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self {
            x,
            y,
            width: self.right().max(other.right()) - x,
            height: self.bottom().max(other.bottom()) - y,
        }
    }

    /// Whether they share any area.
    pub fn intersects(&self, other: &Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }
}

/// A place in a script, as the browser gives it: before source maps.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CallSite {
    /// The script's address.
    pub url: String,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
}

/// An element or a run of text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// Its id.
    pub id: NodeId,
    /// The node that lists it as a child. A node without one is a root: the document, a native
    /// dialog, or a line read from a picture.
    pub parent: Option<NodeId>,
    /// Where it is.
    pub rect: Rect,
    /// Whether a person could see it, if need be by scrolling: it has a size, and is not
    /// transparent, hidden, clipped away or behind an opaque cover.
    pub visible: bool,
    /// What it is.
    pub kind: NodeKind,
}

/// What a node is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum NodeKind {
    /// An element.
    Element(Box<Element>),
    /// A run of text.
    Text(Text),
}

/// A run of text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Text {
    /// The text as the page holds it (before `text-transform`), with runs of white space
    /// collapsed to one space and kept at its ends.
    pub text: String,
    /// How it got on screen.
    pub source: TextSource,
    /// For text that looks like garbage, the calls that drew it, innermost first.
    pub stack: Vec<CallSite>,
}

/// How text got on screen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextSource {
    /// A text node, or generated content.
    #[default]
    Dom,
    /// One `fillText` or `strokeText` that is still on a canvas; its parent is the canvas.
    Canvas,
    /// A line read from pixels.
    Ocr {
        /// How sure the reading is, from 0 to 1.
        confidence: f32,
    },
}

impl TextSource {
    /// The confidence from which on a reading is taken as it is.
    pub const SURE: f32 = 0.6;
    /// The confidence below which a reading says nothing of the words.
    pub const LEGIBLE: f32 = 0.3;
}

/// An element.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Element {
    /// Its tag, in lower case. A native `alert`, `confirm` or `prompt` is a `dialog` with the role
    /// `alertdialog` and the attribute `native`, which says which. The browser's validation bubble
    /// is a `div` with the attribute `validation`. A document that came with an error status has
    /// that as the attribute `status` of its root.
    pub tag: String,
    /// Its rendered children, in order.
    pub children: Vec<NodeId>,
    /// Those that it has of `id`, `class`, `role`, `name`, `type`, `placeholder`, `title`, `alt`,
    /// `href`, `for`, `colspan`, `open`, `min`, `max`, and every short `aria-*` and `data-*`. And those that say
    /// how it is drawn:
    ///
    /// - `uncut`: `index=from-to;` for each child whose text is cut off, with the characters left;
    /// - `obscured`: `index=from-to,from-to?;` for each child of which characters are, or may be, hidden;
    /// - `doubted`: it is under a cover or a mask that could not be read;
    /// - `joint`: `index=mark;` for each child whose text runs on from the text before, with what is
    ///   read between them;
    /// - `offscreen`: `all` or `some` of it must be scrolled to, and `offscreen-runs`: `index=part;` for each
    ///   child whose text must. Both are there only where places are followed;
    /// - `icon`: the word that its font draws as an icon;
    /// - `stand-in`: the placeholder, or the broken image's alternative, that it shows;
    /// - `value`: a date's or a time's value as scripts write it;
    /// - `fits`: how many characters of its number a field has room for, if not for all;
    /// - `editor`: it is editable content that serves as a field;
    /// - `pointer`: it looks clickable, which is told only where steps name things in words;
    /// - `undrawn`: its rows have others that are not drawn, `before` or `after` them, and are
    ///   `astray` if they are drawn where their pane is not.
    pub attributes: BTreeMap<String, String>,
    /// The name given to it by `aria-labelledby`, `aria-label` or a `<label>`.
    pub label: Option<String>,
    /// What an input, text area, editor, select (the chosen option's text), `<progress>` or
    /// `<meter>` shows. A password is bullets. A select's options are children that are not visible.
    pub value: Option<String>,
    /// Whether the value was last set by typing, or by a step, rather than by the page.
    pub typed: bool,
    /// For a value that looks like garbage, the calls that set it.
    pub stack: Vec<CallSite>,
    /// Whether its text runs on with its neighbours': `display` is `inline`, `inline-*` or `contents`.
    pub inline: bool,
    /// Whether it is `position: fixed` or `absolute`, or in the top layer.
    pub floating: bool,
    /// Its `z-index` if it is positioned, 0 for `auto`, and `i32::MAX` in the top layer.
    pub layer: Option<i32>,
    /// Whether a pointer passes through it: it has `pointer-events: none`, or is inert.
    pub untouchable: bool,
    /// Whether it, or its `::before` or `::after`, runs an endless CSS animation.
    pub animated: bool,
    /// Whether it is disabled, natively or by `aria-disabled`.
    pub disabled: bool,
    /// Whether it is checked, if it can be.
    pub checked: Option<bool>,
    /// Whether it has the focus.
    pub focused: bool,
    /// Whether it is a field that fails validation and is shown so (`:user-invalid`, `aria-invalid`).
    pub invalid: bool,
    /// Whether it is a field that must be filled.
    pub required: bool,
    /// Whether it is a field that cannot be edited.
    pub read_only: bool,
    /// Whether it has a `line-through` of its own.
    pub struck: bool,
    /// For an image that has finished loading, whether it failed to.
    pub broken: Option<bool>,
    /// Its text colour.
    pub colour: Rgba,
    /// Its own background colour.
    pub background: Rgba,
    /// Whether it has a background image or gradient.
    pub patterned: bool,
    /// The colour of its widest border, transparent if it has none.
    pub border: Rgba,
    /// Its font size in CSS pixels.
    pub font_size: f32,
    /// The indexes of the [`Needs::selectors`](crate::Needs::selectors) that it matches.
    pub matches: Vec<usize>,
    /// Why the text inside it cannot be read, for an iframe or canvas that cannot be observed.
    pub unread: Option<String>,
}

impl Element {
    /// An attribute's value.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }
}

impl Node {
    /// The element, if it is one.
    pub fn element(&self) -> Option<&Element> {
        match &self.kind {
            NodeKind::Element(element) => Some(element),
            NodeKind::Text(_) => None,
        }
    }

    /// The text, if it is a run of text.
    pub fn text(&self) -> Option<&Text> {
        match &self.kind {
            NodeKind::Element(_) => None,
            NodeKind::Text(text) => Some(text),
        }
    }

    /// Its children, in order.
    pub fn children(&self) -> &[NodeId] {
        self.element().map_or(&[], |element| &element.children)
    }
}

/// A change to the scene.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum SceneChange {
    /// Adds a node, or replaces the one with its id.
    Put(Node),
    /// Removes one node. Each of its descendants that goes too has a change of its own.
    Remove(NodeId),
    /// Removes everything, as a navigation does.
    Clear,
}

/// What is on screen in one frame.
#[derive(Debug, Clone, Default)]
pub struct Scene {
    /// In the order of their arrival, which is nearly that of a walk, so that one reads memory in order.
    nodes: IndexMap<NodeId, Node, FxBuildHasher>,
    roots: Vec<NodeId>,
}

impl Scene {
    /// Brings the scene up to a frame.
    pub fn apply(&mut self, changes: &[SceneChange]) {
        for change in changes {
            match change {
                SceneChange::Put(node) => {
                    let old = self.nodes.insert(node.id, node.clone());
                    let was_root = old.is_some_and(|old| old.parent.is_none());
                    match (was_root, node.parent.is_none()) {
                        (false, true) => self.roots.push(node.id),
                        (true, false) => self.roots.retain(|root| *root != node.id),
                        _ => {}
                    }
                }
                SceneChange::Remove(id) => {
                    if self.nodes.swap_remove(id).is_some_and(|old| old.parent.is_none()) {
                        self.roots.retain(|root| root != id);
                    }
                }
                SceneChange::Clear => *self = Self::default(),
            }
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The node with this id.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(&id)
    }

    /// Every node that a root leads to, in document order, with its depth. A child counts only
    /// under the parent that it names, so no page can make the walk go round in a circle.
    pub fn walk(&self) -> impl Iterator<Item = (&Node, usize)> {
        let roots = self.roots.iter().rev().filter_map(|id| self.get(*id));
        let mut pending: Vec<_> = roots.map(|root| (root, 0)).collect();
        std::iter::from_fn(move || {
            let (node, depth) = pending.pop()?;
            let children = node.children().iter().rev().filter_map(|id| self.get(*id));
            pending.extend(
                children
                    .filter(|child| child.parent == Some(node.id))
                    .map(|child| (child, depth + 1)),
            );
            Some((node, depth))
        })
        .take(self.nodes.len())
    }

    /// The texts, labels and values that some changes, already applied, have put in the scene. A
    /// text also counts together with those beside it, since a template cuts a phrase into runs.
    pub fn phrases<'a>(&'a self, changes: &'a [SceneChange]) -> impl Iterator<Item = String> {
        let joined = |element: &Element| {
            let runs = element.children.iter().take(8).filter_map(|id| self.get(*id)?.text());
            runs.map(|run| run.text.as_str()).collect::<String>()
        };
        changes
            .iter()
            .flat_map(move |change| match change {
                SceneChange::Put(Node { kind: NodeKind::Element(it), .. }) => {
                    [it.label.clone(), it.value.clone()]
                }
                SceneChange::Put(Node { kind: NodeKind::Text(it), parent, .. }) => [
                    Some(it.text.clone()),
                    parent.and_then(|id| self.get(id)?.element()).map(joined),
                ],
                SceneChange::Remove(_) | SceneChange::Clear => [None, None],
            })
            .flatten()
    }

    /// Each phrase on the page, with the kind of thing that it names.
    pub fn glossary(&self, location: &crate::Location) -> Vec<(String, loop_formula::Kind)> {
        let around = crate::page::Surroundings { location: location.clone(), ..Default::default() };
        let page = crate::page::Page::new(self, &around);
        if page.is_document() { page.glossary() } else { Vec::new() }
    }

    /// The visible text, a line for each block and for each value that the page put in a field,
    /// with where it is.
    pub fn lines(&self) -> Vec<(String, Rect)> {
        let around = crate::page::Surroundings::default();
        let page = crate::page::Page::new(self, &around);
        page.lines().map(|line| (page.value(&line).to_owned(), page.rect(&line))).collect()
    }
}
