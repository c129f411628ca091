//! What lies over a page's content: dialogs, menus, tooltips and toasts.

use loop_formula::Kind;

use super::Page;
use crate::text::word::WordSet;

static TOAST: WordSet = WordSet::new("toast toaster snackbar notification message flash growl");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum PageLayer {
    Content,
    Dialog,
    Menu,
    Tooltip,
    Toast,
}

impl PageLayer {
    pub(super) fn kind(self) -> Kind {
        match self {
            Self::Content => Kind::Section,
            Self::Dialog => Kind::Dialog,
            Self::Menu => Kind::Menu,
            Self::Tooltip => Kind::Tooltip,
            Self::Toast => Kind::Toast,
        }
    }
}

impl Page<'_> {
    /// The layers over the content, each with the entry that it is, in document order.
    pub(super) fn layers(&self) -> &[(usize, PageLayer)] {
        self.layers.get_or_init(|| {
            let mut layers: Vec<(usize, PageLayer)> = Vec::new();
            for index in self.elements(&self.all()) {
                let around = layers.iter().rev().find(|(root, _)| self.holds(*root, index));
                let around = around.map_or(PageLayer::Content, |(_, layer)| *layer);
                let layer = self.begins_layer(index, around).filter(|it| *it != around);
                layers.extend(layer.map(|it| (index, it)));
            }
            layers
        })
    }

    pub(super) fn layer_of(&self, index: usize) -> PageLayer {
        let layers = self.layers();
        let before = &layers[..layers.partition_point(|(root, _)| *root <= index)];
        let around = before.iter().rev().take(8).find(|(root, _)| self.holds(*root, index));
        around.map_or(PageLayer::Content, |(_, layer)| *layer)
    }

    /// The entries that are a layer of this sort.
    pub(super) fn roots_of(&self, wanted: PageLayer) -> impl Iterator<Item = usize> {
        self.layers().iter().filter(move |(_, layer)| *layer == wanted).map(|(root, _)| *root)
    }

    /// Whether an element is out of the page's flow, and is no row that a virtual list has placed.
    pub(super) fn floats(&self, index: usize) -> bool {
        self.element(index).is_some_and(|it| it.floating)
            && self.parent(index).is_none_or(|list| self.attribute(list, "undrawn").is_none())
    }

    fn begins_layer(&self, index: usize, around: PageLayer) -> Option<PageLayer> {
        if self.text_of(index).is_empty() || around == PageLayer::Toast {
            return None;
        }
        let buttons = || self.subtree(index).filter(|it| self.is_kind(*it, Kind::Button)).count();
        match self.role(index) {
            "dialog" | "alertdialog" => return Some(PageLayer::Dialog),
            "tooltip" if buttons() > 1 => return Some(PageLayer::Dialog),
            "tooltip" => return Some(PageLayer::Tooltip),
            "menu" | "listbox" if self.upwards(index).take(4).any(|it| self.floats(it)) => {
                return (!self.is_chrome(index)).then_some(PageLayer::Menu);
            }
            _ if self.tag(index) == "dialog"
                || self.attribute(index, "aria-modal") == Some("true") =>
            {
                return Some(PageLayer::Dialog);
            }
            _ if !self.floats(index) => {
                let is_called = around == PageLayer::Content && self.is_marked(index, Kind::Dialog);
                return (is_called && !self.is_control(index)).then_some(PageLayer::Dialog);
            }
            _ => {}
        }
        // A wrapper leaves the word to what it wraps.
        let mut inside = self.subtree(index).skip(1).take(40);
        let all = self.text_of(index).len();
        let is_all = |it: usize| self.text_of(it).len() == all;
        if inside.any(|it| {
            matches!(self.role(it), "dialog" | "alertdialog" | "menu" | "listbox" | "tooltip")
                && is_all(it)
        }) {
            None
        } else if self.is_tray(index) {
            Some(PageLayer::Toast)
        } else if self.is_marked(index, Kind::Menu) {
            Some(PageLayer::Menu)
        } else if self.is_marked(index, Kind::Tooltip) {
            Some(PageLayer::Tooltip)
        } else if self.is_marked(index, Kind::Dialog)
            || self.has_come_up(index)
                && self.lines_of(index).iter().any(|it| self.is_in_control(it.entry))
        {
            Some(PageLayer::Dialog)
        } else {
            // A badge floats over its card, and a toast over the page.
            let is_pinned = self
                .upwards(index)
                .skip(1)
                .any(|it| self.is_box(it) && self.text_of(it).len() * 2 < self.text.len());
            (around == PageLayer::Content && self.has_popped_up(index) && !is_pinned)
                .then_some(PageLayer::Toast)
        }
    }

    /// Whether all of a floating element's text is marked as announcements.
    fn is_tray(&self, index: usize) -> bool {
        let is_marked = |it: usize| self.is_whole_message(it) || self.is_called(it, &TOAST);
        let is_announced = |entry| self.upwards(entry).take_while(|it| *it >= index).any(is_marked);
        let lines = self.lines_of(index);
        lines.len() <= 24
            && lines.iter().all(|it| is_announced(it.entry) || self.is_in_control(it.entry))
            && lines.iter().any(|it| is_announced(it.entry))
            && !self.subtree(index).any(|it| self.is_field(it))
    }

    /// Whether a floating element is large, and came after the page did.
    fn has_come_up(&self, index: usize) -> bool {
        let rect = self.node(index).rect;
        rect.width >= 200.0
            && rect.height >= 110.0
            && self.lines_of(index).len() >= 2
            && !self.is_chrome(index)
            && !self.subtree(index).any(|it| matches!(self.tag(it), "nav" | "main"))
            && self.runs_in(&self.entries[index].text).iter().all(|run| self.is_late(*run))
    }

    /// Whether an entry is in what frames every page of an app: its navigation, header or footer.
    pub(super) fn is_chrome(&self, index: usize) -> bool {
        let is_own = |it: usize| {
            !self
                .upwards(it)
                .any(|up| matches!(self.tag(up), "main" | "article" | "section" | "li"))
        };
        self.upwards(index).any(|it| {
            self.tag(it) == "nav"
                || matches!(self.role(it), "navigation" | "menubar" | "banner" | "contentinfo")
                || matches!(self.tag(it), "header" | "footer") && is_own(it)
        })
    }
}
