//! What a person could operate on a page, and what each thing is called.

use loop_formula::{Colour, Kind};

use super::icons;
use crate::page::Page;
use crate::page::layers::Layer;
use crate::text::word::{Word, WordSet, words};

/// Words that a name can do without.
static UNTELLING: WordSet = WordSet::new("a an the your my its s");
/// What a list is ordered by.
static ORDERS: WordSet = WordSet::new(
    "sort newest oldest latest recent popular relevance featured alphabetical rating rated price \
     date name title highest lowest z",
);
const LONGEST: usize = 300;
/// How many nodes of a control are read.
const READ: usize = 200;

/// Words, ready to be compared.
#[derive(Debug, Clone, Default)]
pub(super) struct Saying {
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

impl Saying {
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
pub(super) struct Name {
    pub(super) saying: Saying,
    /// As the page has it, unless only people call it so.
    pub(super) shown: Option<String>,
    pub(super) rank: Rank,
    /// Where to act on the thing by this name: a card is clicked on its words, and not on a
    /// button that happens to be in its middle.
    pub(super) entry: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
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
    pub(super) names: Vec<Name>,
    /// The name of its icon, if it shows nothing else.
    pub(super) icon: Option<String>,
    /// Whether it opens a list, a menu or a calendar.
    pub(super) opens: bool,
    pub(super) reach: Reach,
}

impl Handle {
    /// Whether it is known to answer to a click.
    pub(super) fn is_operable(&self) -> bool {
        !matches!(self.kind, Kind::Label | Kind::Image | Kind::Icon)
    }

    fn shows(&mut self, text: &str, rank: Rank, entry: usize) {
        if !text.trim().is_empty() && text.len() <= LONGEST {
            let shown = Some(text.split_whitespace().collect::<Vec<_>>().join(" "));
            self.names.push(Name { saying: Saying::new(text), shown, rank, entry });
        }
    }

    fn is_called<'t>(&mut self, texts: impl IntoIterator<Item = &'t str>, rank: Rank) {
        let entry = self.entry;
        let name = |it| Name { saying: Saying::new(it), shown: None, rank, entry };
        self.names.extend(texts.into_iter().filter(|it| !it.trim().is_empty()).map(name));
    }

    fn has_own_name(&self) -> bool {
        self.names.iter().any(|it| it.rank == Rank::Own)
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

    fn is_operable(&self, entry: usize) -> bool {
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

    fn named(&self, mut handle: Handle) -> Handle {
        let entry = handle.entry;
        let label = self.element(entry).and_then(|it| it.label.as_deref());
        handle.shows(label.unwrap_or_default(), Rank::Own, entry);
        if handle.kind == Kind::Field || self.tag(entry) == "select" {
            self.name_by_surroundings(&mut handle);
            self.name_field(&mut handle);
        } else {
            let is_labelled = handle.opens
                || matches!(handle.kind, Kind::Checkbox | Kind::Radio | Kind::Slider)
                    && self.text_of(entry).is_empty();
            if is_labelled {
                self.name_by_surroundings(&mut handle);
            }
            self.name_by_content(&mut handle);
        }
        for name in ["title", "alt", "placeholder"] {
            let rank = if handle.has_own_name() { Rank::Detail } else { Rank::Own };
            handle.shows(self.attribute(entry, name).unwrap_or_default(), rank, entry);
        }
        self.name_swatch(&mut handle);
        let mut folders = self.attribute(entry, "href").unwrap_or_default().rsplit('/').skip(1);
        if folders.any(|it| matches!(it.trim_end_matches('s'), "user" | "profile" | "author")) {
            handle.is_called(["author", "username", "profile"], Rank::Hint);
        }
        let markup = ["id", "name", "data-testid", "data-test", "data-cy"];
        handle.is_called(markup.iter().filter_map(|it| self.attribute(entry, it)), Rank::Hint);
        handle.is_called(self.kin_of(&handle).split(','), Rank::Kin);
        handle
    }

    /// A button that shows nothing but its fill is called by its colour.
    fn name_swatch(&self, handle: &mut Handle) {
        let entry = handle.entry;
        let is_bare = matches!(handle.kind, Kind::Button | Kind::Card)
            && self.text_of(entry).is_empty()
            && handle.icon.as_deref().is_none_or(|it| it == "check");
        let fill = self.element(entry).and_then(|it| it.background.solid());
        if let Some(colour) = fill.filter(|_| is_bare).map(Colour::of) {
            handle.is_called(
                [&*colour.to_string(), &format!("{colour} colour"), "colour"],
                Rank::Hint,
            );
        }
    }

    /// Its words and its icons.
    fn name_by_content(&self, handle: &mut Handle) {
        let entry = handle.entry;
        let is_own = |it: &usize| {
            let mut between = self.upwards(*it).take_while(|up| *up > entry);
            !between
                .any(|up| self.is_control(up) || self.is_operable(up) && handle.kind == Kind::Card)
        };
        let inside: Vec<usize> = self.subtree(entry).take(READ).filter(is_own).collect();
        let has_words = |it: &usize| self.node(*it).text().is_some_and(|it| it.text != " ");
        let (mut runs, unseen): (Vec<usize>, Vec<usize>) =
            inside.iter().copied().filter(has_words).partition(|it| self.node(*it).visible);
        let is_bare = runs.is_empty();
        if is_bare {
            runs = unseen;
        }
        let text = |it: &usize| self.node(*it).text().map_or("", |it| &it.text);
        let is_dropdown = handle.kind == Kind::Dropdown && handle.has_own_name();
        let rank = if is_dropdown { Rank::Detail } else { Rank::Own };
        let lines = self.lines_of(entry).iter().filter(|it| inside.contains(&it.entry));
        let lines: Vec<_> = lines.collect();
        match lines[..] {
            [] if is_bare => handle.shows(&runs.iter().map(text).collect::<String>(), rank, entry),
            [] => handle.shows(self.text_of(entry), rank, entry),
            [line] if self.subtree(entry).len() == inside.len() => {
                handle.shows(self.read(line), rank, entry)
            }
            _ => {
                // A chip may have an emoji on a line before its words.
                let worded: Vec<_> =
                    lines.iter().filter(|it| !self.words_of(it).is_empty()).collect();
                let title =
                    if let [only] = worded[..] { Some(*only) } else { self.title_of(entry) };
                let title = title.map(|it| it.bytes.clone());
                let is_large = lines.len() > 2 || self.subtree(entry).len() > inside.len();
                for line in &lines {
                    let is_title = Some(&line.bytes) == title.as_ref();
                    let place = if is_large { line.entry } else { entry };
                    handle.shows(
                        self.read(line),
                        if is_title { rank } else { Rank::Detail },
                        place,
                    );
                }
                handle.is_called([self.text_of(entry)], Rank::Detail);
            }
        }
        self.name_by_runs(handle, &runs, if lines.len() <= 1 { rank } else { Rank::Detail });
        if let [sign] = runs[..] {
            handle.is_called(icons::called(text(&sign).trim()).iter().map(|it| &**it), Rank::Own);
        }
        let value = self.element(entry).and_then(|it| it.value.as_deref());
        handle.shows(value.filter(|_| handle.kind == Kind::Button).unwrap_or(""), rank, entry);
        let is_drawn = |it: &&usize| self.subtree(**it).len() == 1 || self.tag(**it) == "svg";
        let is_wordless = lines.is_empty() && self.text_of(entry).is_empty();
        for icon in inside.iter().filter(is_drawn).filter_map(|it| self.icon_of(*it)).take(3) {
            let rank = if is_wordless && !is_dropdown { Rank::Own } else { Rank::Hint };
            if matches!(handle.kind, Kind::Checkbox | Kind::Radio) && handle.has_own_name() {
                continue;
            }
            let only_closes = handle.names.iter().any(|it| it.saying.text == "close");
            let mut names = icons::called(&icon);
            names.retain(|it| !only_closes || !matches!(&**it, "remove" | "clear"));
            handle.is_called(names.iter().chain([&icon]).map(|it| &**it), rank);
            handle.icon = handle.icon.take().or(is_wordless.then_some(icon));
        }
        for part in inside.iter().skip(1) {
            let given = self.attribute(*part, "alt").or(self.attribute(*part, "title"));
            let given = given.or(self.element(*part).and_then(|it| it.label.as_deref()));
            let rank = if handle.has_own_name() { Rank::Detail } else { Rank::Own };
            handle.shows(given.unwrap_or_default(), rank, entry);
        }
    }

    /// The runs of a text that has several. The first has a `rank`.
    fn name_by_runs(&self, handle: &mut Handle, runs: &[usize], rank: Rank) {
        for (at, run) in runs.iter().enumerate().take(12).filter(|_| runs.len() > 1) {
            let Some((text, holder)) = self.node(*run).text().zip(self.parent(*run)) else {
                continue;
            };
            let is_apart = runs.iter().all(|it| it == run || self.parent(*it) != Some(holder));
            let rank = if at == 0 && is_apart { rank } else { Rank::Detail };
            let is_small = handle.is_operable() && self.lines_of(handle.entry).len() <= 2;
            if is_apart {
                handle.shows(&text.text, rank, if is_small { handle.entry } else { holder });
            }
        }
    }

    /// The words beside a control that is set, where no label is tied to it.
    fn name_by_surroundings(&self, handle: &mut Handle) {
        let entry = handle.entry;
        let is_apart = |it: &&crate::page::lines::Line| {
            !self.holds(entry, it.entry) && !self.is_in_control(it.entry)
        };
        let group = self
            .upwards(entry)
            .skip(1)
            .take(5)
            .find(|it| self.lines_of(*it).iter().take(12).any(|it| is_apart(&it)));
        let Some(group) = group else { return };
        let lines: Vec<_> = self.lines_of(group).iter().filter(is_apart).collect();
        let is_rival = |it: usize| {
            !self.holds(entry, it)
                && !self.holds(it, entry)
                && self.node(it).visible
                && self.attribute(it, "aria-hidden") != Some("true")
                && (self.is_settable(it) || self.element(it).is_some_and(|it| it.checked.is_some()))
        };
        let is_next_to = |it: &&&crate::page::lines::Line| {
            !(it.entry.min(entry)..it.entry.max(entry)).any(is_rival)
        };
        let has_words = |it: &&&crate::page::lines::Line| !self.is_figure(it);
        let (before, after): (Vec<_>, Vec<_>) = lines.iter().partition(|it| it.entry < entry);
        let is_label = |it: &&&crate::page::lines::Line| {
            self.upwards(it.entry).take(3).any(|it| self.tag(it) == "label")
        };
        let mut near = before.iter().rev().copied().take(3).filter(is_next_to).filter(has_words);
        let before = near.clone().find(is_label).or_else(|| near.next());
        let after = after.first().copied().filter(is_next_to).filter(has_words);
        let is_toggle = matches!(handle.kind, Kind::Checkbox | Kind::Radio);
        let is_led = self.lines_of(group).first().is_some_and(|it| it.entry < entry);
        let label = match is_toggle {
            true if lines.len() <= 2 && is_led => lines.first(),
            true => after.or(before),
            false => before.or(after.filter(|it| lines.len() == 1 && is_label(it))),
        };
        // A menu's button has a name of its own, and what stands before it is seldom its label.
        let is_button = matches!(handle.kind, Kind::Button | Kind::Card);
        // What stands over several controls is not the name of one that has its own.
        let is_named = handle.has_own_name() || self.attribute(entry, "placeholder").is_some();
        let is_shared = is_named && self.subtree(group).any(is_rival);
        let label = label.filter(|it| !is_shared || self.heading_at(it.entry).is_none());
        if let Some(label) = label.filter(|it| !is_button || is_label(it)) {
            // "Total $12" has its own value, and labels no dropdown after it.
            let has_value = handle.opens && lines.iter().any(|it| self.is_figure(it));
            let is_sure = is_toggle || is_label(&label) || lines.len() <= 2 && !has_value;
            let rank = if handle.has_own_name() || !is_sure { Rank::Detail } else { Rank::Own };
            handle.shows(self.read(label), rank, entry);
        }
        if lines.len() <= 4 && !is_button && !is_shared {
            handle.is_called(lines.iter().map(|it| self.read(it)), Rank::Hint);
        }
    }

    fn name_field(&self, handle: &mut Handle) {
        let entry = handle.entry;
        let value = self.element(entry).and_then(|it| it.value.as_deref());
        match self.element(entry).is_some_and(|it| it.typed) {
            true => handle.is_called(value, Rank::Detail),
            false => handle.shows(value.unwrap_or_default(), Rank::Detail, entry),
        }
        let sort = self.attribute(entry, "type").filter(|it| *it != "text");
        handle.is_called(sort.map(|it| it.trim_end_matches("time-local")), Rank::Hint);
        let wrapper = self.parent(entry).filter(|it| self.subtree(*it).len() <= 12);
        let icon = wrapper.and_then(|it| self.icon_of(it));
        handle.is_called(icon.as_deref(), Rank::Hint);
    }

    /// What people call things like it, with commas between.
    fn kin_of(&self, handle: &Handle) -> &'static str {
        let entry = handle.entry;
        let has = |wanted: &str| {
            let wanted = Word::new(wanted);
            let mut shown =
                handle.names.iter().filter(|it| it.rank == Rank::Own && it.shown.is_some());
            shown.any(|it| it.saying.words.contains(&wanted))
        };
        let submits = matches!(self.tag(entry), "button" | "input")
            && self.attribute(entry, "type").unwrap_or(self.tag(entry)) != "reset"
            && self.attribute(entry, "type").is_none_or(|it| it == "submit")
            && (self.attribute(entry, "type").is_some()
                || self.upwards(entry).any(|it| self.tag(it) == "form"));
        let is_order = || ORDERS.any(&words(self.text_of(entry)));
        match handle.kind {
            Kind::Field if self.tag(entry) == "textarea" || self.tag(entry) != "input" => {
                "description,message,comment,note,text,content,body,details,editor,reply,\
                 review,answer,feedback"
            }
            Kind::Field if has("title") => "name",
            Kind::Field if has("email") => "username,user,login",
            Kind::Field if has("name") => "title",
            Kind::Field if has("filter") || has("find") => "search",
            _ if handle.opens && is_order() => "sort,sort by,sort order,order",
            _ if handle.opens && (has("date") || has("due")) => "calendar,date picker",
            Kind::Link if self.attribute(entry, "href") == Some("/") => "logo,home",
            Kind::Button if submits => "submit,save,confirm,send",
            Kind::Button if has("save") || has("update") || has("create") => "submit,save,confirm",
            Kind::Button if has("delete") || has("remove") => "delete,remove,confirm",
            Kind::Button if ["ok", "yes", "continue"].into_iter().any(has) => "confirm,accept",
            Kind::Button if has("cancel") => "close,dismiss",
            _ if self.attribute(entry, "aria-expanded") == Some("false") => "expand",
            _ if self.attribute(entry, "aria-expanded") == Some("true") => "collapse",
            _ => "",
        }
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
    fn reach(&self, entry: usize, kind: Kind, covers: &[usize]) -> Option<Reach> {
        let is_closing = |(root, _): &(usize, Layer)| {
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
            () if is_held_up || covers.iter().any(is_over) => Some(Reach::Covered),
            () if is_drawn => Some(Reach::Free),
            () => (rect.width > 1.0 && rect.height > 1.0).then_some(Reach::Veiled),
        }
    }
}
