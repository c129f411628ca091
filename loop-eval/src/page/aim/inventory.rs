//! Takes stock of a page for an exploration.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use loop_formula::{Kind, State, Tone};
use rustc_hash::FxHasher;

use super::handles::{Handle, Rank, Reachability};
use super::search::Search;
use super::{Aim, Use};
use crate::explore::{
    Cell, Control, ControlKind, Inventory, Item, Message, PageCondition, Popup, route,
};
use crate::page::Page;
use crate::page::collections::CollectionRole;
use crate::page::layers::PageLayer;
use crate::scene::Rect;

/// The most items of a list that are read.
const MAX_ITEMS: usize = 200;
/// A page with more lines is no error page, whatever one of them says.
const BARE: usize = 8;
/// What the headline of a page says when it is missing, and when it has broken down.
const MISSING: [&str; 7] = [
    "404",
    "not found",
    "cannot get",
    "doesn't exist",
    "does not exist",
    "could not be found",
    "no such page",
];
const BROKEN: [&str; 6] = [
    "something went wrong",
    "application error",
    "internal server error",
    "unexpected error",
    "an error occurred",
    "an error has occurred",
];

fn digest(what: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    what.hash(&mut hasher);
    hasher.finish()
}

impl Page<'_> {
    pub(crate) fn inventory(&self) -> Inventory {
        let aim = Aim::at("", Use::Click);
        let search = Search::new(self, &aim);
        let is_on_top = |it: &&Handle| {
            it.is_operable()
                && it.reach != Reachability::Covered
                && self.layer_of(it.entry) != PageLayer::Toast
                && search.popup.is_none_or(|(root, layer)| {
                    self.holds(root, it.entry)
                        || layer == PageLayer::Dialog && !self.floats_at(root)
                })
        };
        let handles = search.handles.iter().filter(is_on_top);
        let (entries, mut controls): (Vec<_>, Vec<_>) =
            handles.filter_map(|it| Some((it.entry, self.control_of(it)?))).unzip();
        self.name_families(&entries, &mut controls);
        let forms = self.forms(&entries, &mut controls);
        let lines = self.lines_in(&(0..self.text.len()));
        let in_layers = |layers: &[PageLayer]| -> Vec<String> {
            let own = lines.iter().filter(|it| layers.contains(&self.layer_of(it.entry)));
            own.map(|it| self.read(it).to_owned()).collect()
        };
        let is_struck = |at: usize| {
            self.upwards(at).take(3).any(|it| self.element(it).is_some_and(|it| it.struck))
        };
        let style = |at: usize| {
            digest(self.upwards(at).take(2).map(|it| self.styling(it)).collect::<Vec<_>>())
        };
        let drawn = lines.iter().filter(|it| self.layer_of(it.entry) != PageLayer::Toast);
        Inventory {
            address: self.around.location.url.clone(),
            heading: self
                .main_headings()
                .first()
                .map_or("", |it| self.text_of(*it))
                .replace('\n', " "),
            condition: self.condition(),
            popup: search.popup.map(|(root, layer)| Popup {
                is_menu: layer == PageLayer::Menu,
                title: self.lines_of(root).first().map_or("", |it| self.read(it)).to_owned(),
            }),
            controls,
            forms,
            lists: self.record_lists(),
            lines: in_layers(&[PageLayer::Content, PageLayer::Dialog]),
            content: in_layers(&[PageLayer::Content]),
            struck: lines
                .iter()
                .filter(|it| is_struck(it.entry))
                .map(|it| self.read(it).to_owned())
                .collect(),
            messages: self.all_messages(),
            has_toast: self.roots_of(PageLayer::Toast).next().is_some(),
            styles: drawn.map(|it| style(it.entry)).collect(),
            fingerprint: self.fingerprint(),
        }
    }

    fn floats_at(&self, root: usize) -> bool {
        self.upwards(root).any(|it| self.floats(it))
    }

    fn styling(&self, entry: usize) -> (&str, &str) {
        (self.tag(entry), self.entries[entry].class)
    }

    fn fingerprint(&self) -> u64 {
        let state = |at: usize| {
            let element = self.element(at)?;
            Some((self.styling(at), self.node(at).visible, element.checked, &element.value))
        };
        digest((&self.text, &self.around.location.url, self.all().map(state).collect::<Vec<_>>()))
    }

    pub(crate) fn condition(&self) -> PageCondition {
        let status =
            self.all().next().and_then(|it| self.attribute(it, "status")?.parse::<u16>().ok());
        let is_own = |at: usize| self.layer_of(at) == PageLayer::Content && !self.is_chrome(at);
        let lines = self.lines_in(&(0..self.text.len()));
        let own: Vec<_> = lines.iter().filter(|it| is_own(it.entry)).collect();
        let is_bare = own.len() <= BARE && !self.all().any(|it| self.is_field(it) && is_own(it));
        let is_headline = |at: usize| own.len() <= 2 || self.heading_at(at).is_some();
        let says = |phrases: &[&str]| {
            let headlines = own.iter().take(2).filter(|it| is_headline(it.entry));
            let mut texts = headlines.map(|it| self.read(it).to_lowercase().replace('’', "'"));
            is_bare
                && texts.any(|text| text.len() < 80 && phrases.iter().any(|it| text.contains(it)))
        };
        let is_drawn = |at: usize| {
            self.is_shown(at)
                && self.layer_of(at) != PageLayer::Toast
                && (self.is_control(at)
                    || self.node(at).text().is_some_and(|it| !it.text.trim().is_empty())
                    || matches!(
                        self.tag(at),
                        "img" | "svg" | "canvas" | "video" | "iframe" | "embed"
                    ))
        };
        match status {
            Some(500..) => PageCondition::Broken,
            Some(404 | 410) if is_bare => PageCondition::NotFound,
            _ if self.error_overlay().is_some() || says(&BROKEN) => PageCondition::Broken,
            _ if says(&MISSING) => PageCondition::NotFound,
            _ if !self.all().any(is_drawn) => PageCondition::Blank,
            _ => PageCondition::Whole,
        }
    }

    fn control_of(&self, handle: &Handle) -> Option<Control> {
        let (entry, element) = (handle.entry, self.element(handle.entry)?);
        let attribute = |name| self.attribute(entry, name).unwrap_or_default();
        let shown = |rank| {
            let names = handle.names.iter().filter(move |it| it.rank == rank);
            names.filter_map(|it| it.shown.as_deref())
        };
        let name =
            shown(Rank::Own).next().or(handle.icon.as_deref()).or(shown(Rank::Detail).next());
        let icons: Vec<_> = self.subtree(entry).take(8).filter_map(|it| self.icon_of(it)).collect();
        let said = name.unwrap_or_default().to_lowercase();
        let is_dated = icons.iter().any(|it| it.starts_with("calendar"))
            || said.split(' ').any(|it| it == "date");
        let asks_for_form = ["book", "schedule", "add", "new", "reserve"]
            .iter()
            .any(|it| said.split(' ').next() == Some(it));
        let sort = match handle.kind {
            _ if self.tag(entry) == "option" => return None,
            _ if matches!(attribute("type"), "file" | "color" | "range") => return None,
            Kind::Slider | Kind::Canvas => return None,
            // The button in it has the words.
            Kind::Link
                if name.is_none() && self.subtree(entry).skip(1).any(|it| self.is_control(it)) =>
            {
                return None;
            }
            Kind::Field => ControlKind::Field,
            Kind::Dropdown => ControlKind::Dropdown,
            Kind::Button if attribute("aria-haspopup") == "listbox" => ControlKind::Dropdown,
            Kind::Tab => ControlKind::Tab,
            Kind::Checkbox => ControlKind::Toggle,
            Kind::Radio => ControlKind::Radio,
            Kind::Option if self.role(entry) == "option" => ControlKind::Choice,
            Kind::Link if self.attribute(entry, "href").is_some() => ControlKind::Link,
            // A label only stands for its control.
            _ if self.upwards(entry).take(3).any(|it| self.tag(it) == "label") => return None,
            _ if is_dated && attribute("aria-haspopup") == "dialog" && !asks_for_form => {
                ControlKind::Calendar
            }
            _ => ControlKind::Button,
        };
        let spot = self.control_spot(entry);
        let value = match sort {
            ControlKind::Field => element.value.as_deref().unwrap_or_default(),
            ControlKind::Dropdown | ControlKind::Calendar
                if self.attribute(entry, "data-placeholder").is_none() =>
            {
                self.value(&spot)
            }
            _ => "",
        };
        let option = |it: usize| {
            let own = self.element(it).filter(|it| it.tag == "option" && !it.disabled)?;
            let text = self.subtree(it).find_map(|it| Some(self.node(it).text()?.text.trim()));
            text.or(own.value.as_deref()).or(own.label.as_deref()).map(str::to_owned)
        };
        // A button in a link leads where the link does.
        let link = self.upwards(entry).take(3).find_map(|it| self.attribute(it, "href"));
        let classes = attribute("class").split(' ').filter(|it| !it.contains([':', '/']));
        let markup = ["id", "name", "title", "data-testid"].map(attribute);
        let hints = markup.into_iter().chain(icons.iter().map(String::as_str));
        let (rect, view) = (self.node(entry).rect, self.around.viewport);
        let item = self.record_at(entry, &self.all());
        Some(Control {
            node: self.node(entry).id,
            sort: if sort == ControlKind::Button && link.is_some() {
                ControlKind::Link
            } else {
                sort
            },
            name: name.unwrap_or_default().trim_end_matches([':', '*', ' ']).to_owned(),
            group: self.group_of(entry, sort),
            place: Rect { x: rect.x - view.x, y: rect.y - view.y, ..rect },
            href: link.map(str::to_owned),
            item: item.map(|it| self.title_of(it).map_or("", |it| self.read(it)).to_owned()),
            value: value.to_owned(),
            options: self.subtree(entry).filter_map(option).collect(),
            is_on: element.checked.or_else(|| self.is_in_state(&spot, State::Selected))
                == Some(true),
            is_disabled: element.disabled || sort == ControlKind::Field && element.read_only,
            is_required: element.required
                || shown(Rank::Own).any(|it| it.ends_with('*') || it.ends_with("(required)")),
            is_chrome: self.is_chrome(entry)
                || self.upwards(entry).any(|it| self.tag(it) == "aside"),
            opens: matches!(attribute("aria-haspopup"), "menu" | "true"),
            is_nameless: name.is_none(),
            is_invalid: element.invalid,
            input: self.attribute(entry, "type").unwrap_or(self.tag(entry)).to_owned(),
            placeholder: attribute("placeholder").to_owned(),
            hints: hints
                .chain(classes.filter(|_| sort != ControlKind::Field))
                .collect::<Vec<_>>()
                .join(" "),
            min: attribute("min").parse().ok(),
            max: attribute("max").parse().ok(),
            ..Control::default()
        })
    }

    /// Alternatives are siblings, each of which may have a wrapper and a label.
    fn group_of(&self, entry: usize, sort: ControlKind) -> u64 {
        let has_other = |around: &usize| {
            let others = self
                .subtree(*around)
                .filter(|it| !self.holds(entry, *it) && !self.holds(*it, entry));
            others.take(200).any(|it| self.tag(it) == self.tag(entry) && self.is_operable(it))
        };
        let holder = self.upwards(entry).skip(1).take(3).find(has_other).unwrap_or(entry);
        digest((self.node(holder).id, sort))
    }

    /// In a list, a name that no other item's control has is that item's data.
    fn name_families(&self, entries: &[usize], controls: &mut [Control]) {
        let plain = |it: &Control| it.name.replace(char::is_numeric, "");
        let folder = |it: &Control| {
            let path = route(it.href.as_deref()?);
            Some(path.rsplit_once('/')?.0.to_owned()).filter(|it| !it.is_empty())
        };
        let mut counts: HashMap<String, usize> = HashMap::new();
        for control in controls.iter().filter(|it| it.item.is_some()) {
            *counts.entry(plain(control)).or_default() += 1;
        }
        for (entry, control) in entries.iter().zip(controls) {
            let name = plain(control);
            let is_data = control.item.is_some() && counts[&name] == 1 && counts.len() > 3;
            control.family = match (control.href.as_deref(), folder(control)) {
                (Some(href), _) if href.starts_with('#') && !href.contains('/') => {
                    format!("link {href}")
                }
                (Some(href), Some(folder))
                    if control.item.is_some() && !route(href).contains('*') =>
                {
                    format!("link {folder}/*")
                }
                (Some(href), _) => {
                    let asked = href.split_once('?').and_then(|it| it.1.split('=').next());
                    format!("link {}?{}", route(href), asked.unwrap_or_default())
                }
                _ if is_data || control.is_nameless => {
                    format!("{:x}", digest(self.styling(*entry)))
                }
                _ if control.sort == ControlKind::Dropdown && control.item.is_none() => {
                    format!("{name} {}", control.value)
                }
                _ => format!("{:?} {name}", control.sort),
            };
        }
    }

    fn record_lists(&self) -> Vec<Vec<Item>> {
        let mut lists: Vec<(Option<usize>, Vec<Item>)> = Vec::new();
        for collection in &self.collections().all {
            let holder = collection.holder;
            let is_own = collection.owner.is_none() && self.layer_of(holder) == PageLayer::Content;
            if collection.role != CollectionRole::Records || !is_own || self.is_chrome(holder) {
                continue;
            }
            let shown = collection.items.iter().filter(|it| self.is_shown(**it));
            let items = shown.take(MAX_ITEMS).map(|it| self.item_of(*it));
            match lists.iter_mut().find(|it| it.0.is_some() && it.0 == collection.sort) {
                Some((_, list)) => list.extend(items),
                None => lists.push((collection.sort, items.collect())),
            }
        }
        lists.sort_by_key(|it| std::cmp::Reverse(it.1.len()));
        lists.into_iter().map(|it| it.1).filter(|it| !it.is_empty()).collect()
    }

    fn item_of(&self, item: usize) -> Item {
        let columns = if self.is_row(item) { self.headed_cells(item) } else { Vec::new() };
        let cell = |line| {
            let line: &crate::page::lines::TextLine = line;
            let column = columns.iter().find(|(_, cell)| self.holds(*cell, line.entry));
            let header = column.map_or("", |(header, _)| self.text_of(*header)).to_owned();
            Cell { text: self.read(line).to_owned(), header }
        };
        let title = self.title_of(item).map_or("", |it| self.read(it)).to_owned();
        Item { title, cells: self.lines_of(item).iter().map(cell).collect() }
    }

    fn all_messages(&self) -> Vec<Message> {
        let mut all: Vec<Message> = Vec::new();
        for tone in [Some(Tone::Error), Some(Tone::Warning), Some(Tone::Success), None] {
            for spot in self.messages(Kind::Message, tone, None, &self.all()) {
                let text = self.value(&spot);
                // A stack of toasts shows only the one in front, whatever the tones of the others.
                let is_front = |it: &usize| self.is_whole_message(*it) && self.text_of(*it) == text;
                let front = self
                    .subtree(spot.entry)
                    .take(80)
                    .rfind(is_front)
                    .filter(|it| *it != spot.entry);
                let tone = front.map_or(tone, |it| self.tone(it).map(|it| it.0));
                let node = self.node(front.unwrap_or(spot.entry)).id;
                let may_be = tone == Some(Tone::Error) && text.split(' ').count() > 2;
                let is_choice = |it: usize| matches!(self.role(it), "option" | "menuitem" | "grid");
                let is_offer = self.layer_of(spot.entry) == PageLayer::Menu
                    || self.subtree(spot.entry).any(is_choice);
                // A status or a column's title has a colour too.
                let is_announced = self.layer_of(spot.entry) == PageLayer::Toast
                    || self.subtree(spot.entry).take(8).any(|it| {
                        self.is_whole_message(it) || self.attribute(it, "aria-live").is_some()
                    });
                let is_beside_field = self
                    .upwards(spot.entry)
                    .skip(1)
                    .take(2)
                    .any(|it| self.subtree(it).take(60).any(|it| self.is_field(it)));
                let is_sentence =
                    text.split(' ').filter(|it| it.contains(char::is_alphabetic)).count() > 2
                        || text.ends_with(['!', '.'])
                        || text.starts_with("Thank");
                let is_data = self.record_at(spot.entry, &self.all()).is_some();
                let tells = is_announced
                    || is_beside_field && tone.is_some() && tone != Some(Tone::Warning)
                    || is_sentence && !is_data;
                if (spot.sure || may_be)
                    && tells
                    && !is_offer
                    && all.iter().all(|it| it.node != node)
                {
                    all.push(Message {
                        node,
                        text: text.to_owned(),
                        is_complaint: matches!(tone, Some(Tone::Error | Tone::Warning)),
                        is_success: tone == Some(Tone::Success),
                    });
                }
            }
        }
        all
    }
}
