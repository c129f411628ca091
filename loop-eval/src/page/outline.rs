//! The page in the phrases that criteria take, short enough for an agent to read whole.

use loop_formula::{Kind, Pattern, State, Tone};

use super::collections::{Collection, CollectionRole};
use super::layers::PageLayer;
use super::lines::TextLine;
use super::views::path_of;
use super::{Page, SearchPurpose};
use crate::text::{counted, excerpt};

/// The most characters in an outline: about 1,400 tokens.
const BUDGET: usize = 5_000;
/// How much is told, from the most to the least: how many items of a collection, and how many
/// characters of a text.
const DETAIL: [(usize, usize); 4] = [(6, 90), (3, 70), (2, 50), (1, 36)];

struct OutlineWriter<'a> {
    page: &'a Page<'a>,
    items: usize,
    width: usize,
    /// Each line with its depth.
    lines: Vec<(usize, String)>,
    /// Where each open region ends.
    open: Vec<usize>,
    /// The byte of the page's text up to which it has been told.
    told: usize,
}

impl Page<'_> {
    pub(crate) fn outline(&self) -> String {
        let mut text = String::new();
        for (items, width) in DETAIL {
            let mut outline = OutlineWriter {
                page: self,
                items,
                width,
                lines: Vec::new(),
                open: Vec::new(),
                told: 0,
            };
            outline.tell_page();
            let lines =
                outline.lines.iter().map(|(depth, it)| format!("{}{it}\n", "  ".repeat(*depth)));
            text = lines.collect();
            if text.len() <= BUDGET {
                return text;
            }
        }
        let mut room = BUDGET;
        let kept: Vec<&str> = text
            .lines()
            .take_while(|it| room.checked_sub(it.len() + 1).inspect(|left| room = *left).is_some())
            .collect();
        let rest = text.lines().count() - kept.len();
        format!("{}\n… and {}\n", kept.join("\n"), counted(rest as u64, "more line"))
    }
}

impl OutlineWriter<'_> {
    fn say(&mut self, line: String) {
        self.lines.push((self.open.len(), line));
    }

    /// Adds a short phrase to the last line if that is a run of them too.
    fn say_briefly(&mut self, phrase: String) {
        let depth = self.open.len();
        match self.lines.last_mut() {
            Some((at, last))
                if *at == depth
                    && !last.ends_with(':')
                    && !last.starts_with('…')
                    && last.len() + phrase.len() < 140 =>
            {
                *last += "; ";
                *last += &phrase;
            }
            _ => self.say(phrase),
        }
    }

    fn quote(&self, text: &str) -> String {
        Pattern::Literal(excerpt(text, self.width)).to_string()
    }

    /// What is over the page comes first, so that a cut does not lose it.
    fn tell_page(&mut self) {
        let page = self.page;
        let location = &page.around.location;
        let (path, title) =
            (self.quote(&format!("/{}", path_of(&location.url))), self.quote(&location.title));
        self.say(format!("the URL is {path}; the page title is {title}"));
        for message in page.messages(Kind::Toast, None, None, &page.all()) {
            let tone = match page.tone(message.entry).map(|it| it.0) {
                Some(Tone::Error) => "the error",
                Some(Tone::Warning) => "the warning",
                Some(Tone::Success) => "the success",
                None => "the",
            };
            if page.layer_of(message.entry) == PageLayer::Toast {
                self.say(format!("{tone} toast shows {}", self.cells(message.entry)));
            }
        }
        for (root, layer) in page.layers().iter().filter(|(_, it)| *it != PageLayer::Toast) {
            self.say(format!("the {}:", layer.kind().nouns()[0]));
            (self.open, self.told) = (vec![usize::MAX], 0);
            self.tell(*root);
        }
        (self.open, self.told) = (Vec::new(), 0);
        self.lines.push((0, "the page:".to_owned()));
        self.open.push(usize::MAX);
        page.all()
            .filter(|it| page.parent(*it).is_none())
            .filter(|it| page.layer_of(*it) == PageLayer::Content)
            .for_each(|it| self.tell(it));
    }

    fn tell(&mut self, root: usize) {
        let page = self.page;
        let (mut index, end) = (root, page.subtree(root).end);
        let collections = page.collections();
        while index < end {
            self.open.retain(|it| *it > index);
            let mut next = page.subtree(index).end;
            let listed = collections.places[index].map(|(at, place)| (&collections.all[at], place));
            if index != root && page.layers().iter().any(|(it, _)| *it == index)
                || !page.is_shown(index)
                    && !page.is_control(index)
                    && page.subtree(index).len() == 1
            {
            } else if let Some((collection, place)) =
                listed.filter(|(it, _)| it.role == CollectionRole::Records)
            {
                self.tell_item(collection, place);
            } else if let Some((collection, place)) = listed
                .filter(|(it, place)| it.role != CollectionRole::Groups && *place >= self.items * 4)
            {
                if place == self.items * 4 {
                    self.say(format!("… and {} more like these", collection.items.len() - place));
                }
            } else if page.is_table(index) {
                let head = page.header_row(index).map(|it| self.cells(it));
                self.say(head.map_or("the table:".to_owned(), |it| {
                    format!("the table, with the columns {it}:")
                }));
                self.open.push(next);
                let first = page.rows(index).first().copied();
                if first.is_none() {
                    self.say("there are 0 rows".to_owned());
                }
                let body = page.header_row(index).map_or(index + 1, |it| page.subtree(it).end);
                next = first.unwrap_or(body);
            } else if page.is_control(index) && page.lines_of(index).len() <= 2
                || page.role(index) == "slider"
            {
                self.tell_control(index);
            } else if page.node(index).text().is_some() {
                page.lines_of(index).iter().for_each(|it| self.tell_line(it));
            } else {
                next = index + 1;
            }
            index = next;
        }
    }

    /// An entry's lines, with its controls in brackets.
    fn cells(&self, index: usize) -> String {
        let page = self.page;
        let is_own = |it: &usize| *it > page.core(index) && page.lines_of(*it).len() <= 1;
        let text = |line: &TextLine| match page.control_at(line.entry).filter(is_own) {
            Some(_) => None,
            None => Some((line.entry, self.quote(page.read(line)))),
        };
        let mut parts: Vec<(usize, String)> =
            page.lines_of(index).iter().filter_map(text).collect();
        let controls = page.outermost(
            page.subtree(index).filter(|it| page.is_control(*it) && is_own(it)).collect(),
        );
        let control =
            |it: usize| Some((it, format!("[{}]", self.control(it)?.replacen("the ", "", 1))));
        parts.extend(controls.into_iter().filter_map(control));
        parts.sort_by_key(|it| it.0);
        let more = if parts.len() > 14 { ", …" } else { "" };
        parts.into_iter().take(14).map(|it| it.1).collect::<Vec<_>>().join(", ") + more
    }

    fn tell_item(&mut self, collection: &Collection, place: usize) {
        let (page, count) = (self.page, collection.items.len());
        let item = collection.items[place];
        let is_card = page.is_box(page.core(item)) && !collection.is_table;
        let noun = if collection.is_table {
            "row"
        } else if is_card {
            "card"
        } else {
            "item"
        };
        if place == 0 {
            self.say(format!(
                "there {} {}:",
                if count == 1 { "is" } else { "are" },
                counted(count as u64, noun)
            ));
        }
        let depth = self.open.len() + 1;
        let most = if page.lines_of(item).len() == 1 { self.items * 2 } else { self.items };
        if place < most || place + 1 == count {
            let line = match page.lines_of(item).len() {
                1 => self.cells(item),
                _ => format!(
                    "{} shows {}",
                    page.bare_wording(&page.element_spot(item)),
                    self.cells(item)
                ),
            };
            self.lines.push((depth, line));
        } else if place == most {
            self.lines.push((depth, format!("… {} more, then", count - most - 1)));
        }
    }

    fn control(&self, index: usize) -> Option<String> {
        let page = self.page;
        let element = page.element(index)?;
        let is_twin = element.attribute("aria-hidden") == Some("true");
        if is_twin
            || !page.is_shown(index)
                && element.checked.is_none()
                && page.role(index) != "slider"
                && element.attribute("type") != Some("range")
        {
            return None;
        }
        let (spot, kind) = (page.control_spot(index), page.control_kind(index));
        let is = |state| page.is_in_state(&spot, state) == Some(true);
        let value = matches!(kind, Kind::Field | Kind::Dropdown | Kind::Slider).then(|| match page
            .value(&spot)
        {
            "" => "empty".to_owned(),
            value => self.quote(value),
        });
        let states = [
            (element.checked == Some(true), "checked"),
            (element.checked == Some(false), "unchecked"),
            (element.checked.is_none() && value.is_none() && is(State::Selected), "selected"),
            (element.disabled, "disabled"),
            (element.invalid, "invalid"),
        ];
        let said: Vec<&str> = value
            .as_deref()
            .into_iter()
            .chain(states.iter().filter(|it| it.0).map(|it| it.1))
            .collect();
        let name = page.bare_wording(&spot);
        if said.is_empty() && page.control_name(index, kind).is_none() {
            return None;
        }
        Some(if said.is_empty() { name } else { format!("{name} is {}", said.join(" and ")) })
    }

    fn tell_control(&mut self, index: usize) {
        if let Some(phrase) = self.control(index) {
            self.say_briefly(phrase);
        }
    }

    fn tell_line(&mut self, line: &TextLine) {
        let page = self.page;
        if line.bytes.end <= self.told {
            return;
        }
        self.told = line.bytes.end;
        let text = page.read(line);
        let next = page.lines_in(&(line.bytes.end..page.text.len())).first();
        let is_pair = |label: &TextLine, value: &TextLine| {
            page.words_of(label).len() <= 5
                && !page.is_bare_value(&label.bytes)
                && !page.read(value).ends_with(':')
                && page.layer_of(label.entry) == page.layer_of(value.entry)
                && !page.is_in_control(value.entry)
                && (page.is_figure(value)
                    && page
                        .lines_of(
                            page.upwards(label.entry)
                                .find(|it| page.holds(*it, value.entry))
                                .unwrap_or(0),
                        )
                        .len()
                        <= 4
                    || page.read(label).ends_with(':')
                    || page.tag(label.entry) == "dt")
                && page.beside(label, SearchPurpose::Text).is_some_and(|it| it.value == value.bytes)
        };
        let pair = next
            .and_then(|next| [(line, next), (next, line)].into_iter().find(|(a, b)| is_pair(a, b)));
        if let Some(heading) = page.heading_at(line.entry).filter(|_| !page.is_figure(line)) {
            let region = page.region(line, &page.all());
            if page.main_headings().first() == Some(&heading) {
                return self.say(format!("the heading is {}", self.quote(text)));
            } else if page.tag(heading) == "h1" {
                return self.say(page.called_so(text, Some(Kind::Heading)));
            } else if pair.is_none() || page.lines_in(&region.value).len() > 2 {
                self.say(format!("{}:", page.called_so(text, Some(Kind::Section))));
                return self.open.push(region.scope.end);
            }
        }
        if let Some((label, value)) = pair {
            self.told = label.bytes.end.max(value.bytes.end);
            self.say_briefly(format!(
                "{} is {}",
                page.called_so(page.read(label), None),
                self.quote(page.read(value))
            ));
        } else if page
            .upwards(line.entry)
            .take(3)
            .all(|it| !matches!(page.tag(it), "label" | "legend"))
            && text.contains(char::is_alphanumeric)
        {
            self.say_briefly(self.quote(text));
        }
    }
}
