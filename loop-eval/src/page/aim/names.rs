//! What each thing on a page is called.

use loop_formula::{Colour, Kind};

use super::handles::{ComparableWords, Handle, HandleName, READ, Rank};
use super::icons;
use crate::page::Page;
use crate::page::lines::TextLine;
use crate::text::word::{Word, WordSet, words};

/// What a list is ordered by.
static ORDERS: WordSet = WordSet::new(
    "sort newest oldest latest recent popular relevance featured alphabetical rating rated price \
     date name title highest lowest z",
);
const LONGEST: usize = 300;

impl Handle {
    pub(super) fn shows(&mut self, text: &str, rank: Rank, entry: usize) {
        if !text.trim().is_empty() && text.len() <= LONGEST {
            let shown = Some(text.split_whitespace().collect::<Vec<_>>().join(" "));
            self.names.push(HandleName { saying: ComparableWords::new(text), shown, rank, entry });
        }
    }

    fn is_called<'t>(&mut self, texts: impl IntoIterator<Item = &'t str>, rank: Rank) {
        let entry = self.entry;
        let name = |it| HandleName { saying: ComparableWords::new(it), shown: None, rank, entry };
        self.names.extend(texts.into_iter().filter(|it| !it.trim().is_empty()).map(name));
    }

    fn has_own_name(&self) -> bool {
        self.names.iter().any(|it| it.rank == Rank::Own)
    }
}

impl Page<'_> {
    pub(super) fn named(&self, mut handle: Handle) -> Handle {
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
        if handle.kind == Kind::Button && self.text_of(entry).trim().parse::<u32>().is_ok() {
            handle.is_called(["count", "counter"], Rank::Own);
        }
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
    pub(super) fn name_by_runs(&self, handle: &mut Handle, runs: &[usize], rank: Rank) {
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
        let is_apart = |it: &&TextLine| {
            !self.holds(entry, it.entry)
                && !self.is_in_control(it.entry)
                && !self.words_of(it).is_empty()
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
        let is_next_to =
            |it: &&&TextLine| !(it.entry.min(entry)..it.entry.max(entry)).any(is_rival);
        let has_words = |it: &&&TextLine| !self.is_figure(it);
        let (before, after): (Vec<_>, Vec<_>) = lines.iter().partition(|it| it.entry < entry);
        let is_label =
            |it: &&&TextLine| self.upwards(it.entry).take(3).any(|it| self.tag(it) == "label");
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
        handle.is_called(self.column_title(entry), Rank::Hint);
        let sort = self.attribute(entry, "type").filter(|it| *it != "text");
        handle.is_called(sort.map(|it| it.trim_end_matches("time-local")), Rank::Hint);
        let wrapper = self.parent(entry).filter(|it| self.subtree(*it).len() <= 12);
        let icon = wrapper.and_then(|it| self.icon_of(it));
        handle.is_called(icon.as_deref(), Rank::Hint);
    }

    /// The first line of the header over an entry's cell.
    fn column_title(&self, entry: usize) -> Option<&str> {
        let cells = self.headed_cells(self.row_at(entry)?);
        let (header, _) = cells.into_iter().find(|(_, cell)| self.holds(*cell, entry))?;
        Some(self.read(self.lines_of(header).first()?))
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
}
