//! What a person could operate on a page, and whether it can be reached.

use loop_formula::Kind;

use crate::page::Page;
use crate::page::layers::PageLayer;
use crate::text::word::{Word, WordSet, words};

/// Words that a name can do without.
static UNTELLING: WordSet = WordSet::new("a an the your my its s");
/// How many nodes of a control are read.
pub(super) const READ: usize = 200;

/// Words, ready to be compared.
#[derive(Debug, Clone, Default)]
pub(super) struct ComparableWords {
    /// In lower case, without the marks that follow a label.
    pub(super) text: String,
    pub(super) words: Vec<Word>,
}

/// How well a name is what was said, from the worst to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    /// It has all the words, among others.
    Spread,
    /// It has them together.
    Run,
    /// It has no others, but for a count.
    Same,
    Exact,
}

impl ComparableWords {
    pub(super) fn new(text: &str) -> Self {
        let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ").replace('’', "'");
        let bare = spaced.trim_end_matches([':', '*', '.', '…', ' ']);
        let text = if bare.is_empty() { &spaced } else { bare };
        let all = words(text);
        let telling: Vec<Word> = all.iter().copied().filter(|it| !UNTELLING.has(it)).collect();
        // The letter of "Pod A" is no article.
        let is_lettered = text.ends_with(" A") || text.contains(" A ") || telling.is_empty();
        Self { text: text.to_lowercase(), words: if is_lettered { all } else { telling } }
    }

    /// Whether it has an emoji that a name lacks.
    pub(super) fn has_other_emoji(&self, name: &Self) -> bool {
        self.text.split(' ').any(|it| emojis::get(it).is_some() && !name.text.contains(it))
    }

    pub(super) fn grade(&self, name: &Self) -> Option<Grade> {
        let is_plain = |c: char| c.is_alphanumeric() || c == ' ';
        let uncounted = name.text.strip_prefix(&self.text).is_some_and(|rest| {
            rest.trim_start().starts_with('(') && rest.ends_with(')')
                || !self.text.ends_with(char::is_numeric)
                    && rest.trim().parse::<u32>().is_ok()
                    && rest.chars().all(is_plain)
        });
        if self.text == name.text {
            Some(Grade::Exact)
        } else if self.words.is_empty() {
            let is_there = name.text.split(' ').any(|it| it == self.text);
            is_there.then_some(Grade::Run)
        } else if self.words == name.words || uncounted {
            Some(Grade::Same)
        } else if name.words.windows(self.words.len()).any(|it| it == self.words) {
            Some(Grade::Run)
        } else {
            self.words.iter().all(|it| name.words.contains(it)).then_some(Grade::Spread)
        }
    }
}

/// What a name is to its thing, from the least to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// What people call things like it: a form's button is "submit".
    Kin,
    /// Its markup, or an icon beside its words.
    Hint,
    /// Something else that it shows.
    Detail,
    Own,
}

#[derive(Debug)]
pub(super) struct HandleName {
    pub(super) saying: ComparableWords,
    /// As the page has it, unless only people call it so.
    pub(super) shown: Option<String>,
    pub(super) rank: Rank,
    /// Where to act on the thing by this name: a card is clicked on its words, and not on a
    /// button that happens to be in its middle.
    pub(super) entry: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reachability {
    /// Behind a dialog or a menu.
    Covered,
    /// It has its place, and is not drawn.
    Veiled,
    Free,
}

#[derive(Debug)]
pub(super) struct Handle {
    pub(super) entry: usize,
    /// A control's kind. What only looks clickable is a card, and other text is a label.
    pub(super) kind: Kind,
    pub(super) names: Vec<HandleName>,
    /// The name of its icon, if it shows nothing else.
    pub(super) icon: Option<String>,
    /// Whether it opens a list, a menu or a calendar.
    pub(super) opens: bool,
    pub(super) reach: Reachability,
}

impl Handle {
    /// Whether it is known to answer to a click.
    pub(super) fn is_operable(&self) -> bool {
        !matches!(self.kind, Kind::Label | Kind::Image | Kind::Icon)
    }
}

impl Page<'_> {
    pub(super) fn handles(&self) -> Vec<Handle> {
        let covers = self.covers();
        let handle = |entry: usize, kind: Kind| {
            let reach = self.reach(entry, kind, &covers)?;
            let opens = kind == Kind::Dropdown
                || self.attribute(entry, "aria-haspopup").is_some_and(|it| it != "false")
                || matches!(kind, Kind::Button | Kind::Card)
                    && self.icon_of(entry).is_some_and(|it| it.starts_with("calendar"));
            Some(Handle { entry, kind, names: Vec::new(), icon: None, opens, reach })
        };
        let mut all = Vec::new();
        for entry in self.elements(&self.all()) {
            let found = self.handle_kind(entry).and_then(|kind| handle(entry, kind));
            all.extend(found.map(|it| self.named(it)));
        }
        let free = self.lines_in(&(0..self.text.len())).iter();
        for line in free.filter(|it| self.operable_at(it.entry).is_none()) {
            let Some(mut handle) = handle(line.entry, Kind::Label) else { continue };
            let is_title = self.heading_at(line.entry).is_some()
                || self
                    .record_at(line.entry, &self.all())
                    .and_then(|it| self.title_of(it))
                    .is_some_and(|it| it.bytes == line.bytes);
            let rank = if is_title { Rank::Own } else { Rank::Detail };
            handle.shows(self.read(line), rank, line.entry);
            self.name_by_runs(&mut handle, self.runs_in(&line.bytes), Rank::Detail);
            all.push(handle);
        }
        all.sort_by_key(|it| it.entry);
        all
    }

    pub(super) fn is_operable(&self, entry: usize) -> bool {
        self.is_control(entry)
            || self.is_settable(entry)
            || self.attribute(entry, "pointer").is_some()
            || matches!(self.role(entry), "menuitemcheckbox" | "menuitemradio" | "treeitem")
    }

    /// The innermost thing that answers to a click on an entry.
    pub(super) fn operable_at(&self, entry: usize) -> Option<usize> {
        self.upwards(entry).find(|it| self.is_operable(*it))
    }

    fn handle_kind(&self, entry: usize) -> Option<Kind> {
        let (role, tag) = (self.role(entry), self.tag(entry));
        let is_inner = || self.parent(entry).and_then(|it| self.control_at(it)).is_some();
        let is_twin = self.attribute(entry, "aria-hidden") == Some("true") && self.is_field(entry);
        Some(match (role, tag) {
            _ if is_twin || self.attribute(entry, "type") == Some("hidden") => return None,
            ("menuitemcheckbox", _) => Kind::Checkbox,
            ("menuitemradio", _) => Kind::Radio,
            ("treeitem", _) => Kind::Option,
            _ if self.is_control(entry) || self.is_settable(entry) => self.control_kind(entry),
            _ if self.is_operable(entry) && !is_inner() => Kind::Card,
            (_, "img") => Kind::Image,
            (_, "canvas") => Kind::Canvas,
            (_, "svg" | "i") if self.operable_at(entry).is_none() => Kind::Icon,
            _ if self.attribute(entry, "title").is_some() && self.operable_at(entry).is_none() => {
                Kind::Image
            }
            _ => return None,
        })
    }

    /// The dialogs that hold the page up, and the backdrops that lie over all of it.
    fn covers(&self) -> Vec<usize> {
        let view = self.around.viewport;
        let is_cover = |it: &usize| {
            let rect = self.node(*it).rect;
            let is_backdrop = self.element(*it).is_some_and(|it| it.floating && !it.untouchable)
                && self.node(*it).visible
                && view.width > 0.0
                && (rect.width - view.width).abs() <= 20.0
                && (rect.height - view.height).abs() <= 20.0;
            is_backdrop || self.is_modal(*it)
        };
        self.elements(&self.all()).filter(is_cover).collect()
    }

    fn is_modal(&self, entry: usize) -> bool {
        self.tag(entry) == "dialog"
            && self.element(entry).is_some_and(|it| it.layer == Some(i32::MAX))
    }

    /// Nothing for what is on its way out, or has no place on the page.
    fn reach(&self, entry: usize, kind: Kind, covers: &[usize]) -> Option<Reachability> {
        let is_closing = |(root, _): &(usize, PageLayer)| {
            self.holds(*root, entry)
                && self.upwards(entry).any(|it| {
                    it >= *root
                        && !self.is_control(it)
                        && !self.role(it).is_empty()
                        && self.attribute(it, "data-state") == Some("closed")
                })
        };
        if self.layers().iter().any(is_closing) {
            return None;
        }
        let is_over = |cover: &usize| {
            !self.holds(*cover, entry)
                && !self.holds(entry, *cover)
                && (self.level(*cover, entry), *cover) > (self.level(entry, *cover), entry)
        };
        let body = self.upwards(entry).filter(|it| self.tag(*it) == "body").last();
        let is_shut_out = |it: usize| self.element(it).is_some_and(|it| it.untouchable);
        let is_disabled = self.element(entry).is_some_and(|it| it.disabled);
        let layer = self.upwards(entry).find(|it| self.layers().iter().any(|(root, _)| root == it));
        let is_held_up = body.is_some_and(is_shut_out)
            && is_shut_out(layer.filter(|_| is_disabled).unwrap_or(entry));
        // A restyled control is drawn by what is around it.
        let is_restyled = self.is_field(entry) && kind != Kind::Field
            || self.attribute(entry, "type") == Some("file")
            || self.tag(entry) == "option";
        let is_drawn = self.is_shown(entry)
            || self.subtree(entry).take(READ).any(|it| self.node(it).visible)
            || is_restyled && self.upwards(entry).skip(1).take(2).any(|it| self.is_shown(it));
        let rect = self.node(entry).rect;
        match () {
            () if is_held_up || covers.iter().any(is_over) => Some(Reachability::Covered),
            () if is_drawn => Some(Reachability::Free),
            () => (rect.width > 1.0 && rect.height > 1.0).then_some(Reachability::Veiled),
        }
    }
}
