//! Where a spot is and what to call it, for a report.

use loop_formula::{Description, Kind, Named, Pattern, Pick, Thing};

use super::layers::PageLayer;
use super::lines::TextLine;
use super::{Page, SearchPurpose, Spot};
use crate::scene::{CallSite, NodeId, Rect};
use crate::text::word::pieces;

/// The most levels in a selector.
const DEPTH: usize = 3;

/// The first words of a text, which still match it.
fn clipped(text: &str) -> String {
    text.split_whitespace().take(10).collect::<Vec<_>>().join(" ")
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}

impl Page<'_> {
    /// The box around a spot's text, or around its element if that is what it is.
    pub(crate) fn rect(&self, spot: &Spot) -> Rect {
        let own = self.node(spot.entry).rect;
        let is_whole = self.text[spot.value.clone()].trim().len() == self.text_of(spot.entry).len();
        let runs = self.runs_in(&spot.value).iter().map(|run| self.node(*run).rect);
        let is_boxed = self.element(spot.entry).is_some_and(|element| {
            element.background.solid().is_some() || element.border.solid().is_some()
        });
        match runs.reduce(|a, b| a.union(&b)) {
            Some(text) if !(is_whole && is_boxed) => text,
            _ => own,
        }
    }

    /// The area in which a spot is "at the top" or "on the left": its canvas, or the viewport.
    pub(crate) fn stage(&self, spot: &Spot) -> Rect {
        let canvas = self.upwards(spot.entry).skip(1).find(|above| self.tag(*above) == "canvas");
        canvas.map_or(self.around.viewport, |canvas| self.node(canvas).rect)
    }

    /// Whether a spot is the last thing on the page, however short or long that is.
    pub(crate) fn is_at_foot(&self, spot: &Spot) -> bool {
        let rect = self.rect(spot);
        let is_in_flow = |run: &&usize| !self.upwards(**run).any(|above| self.floats(above));
        self.runs_in(&spot.value)
            .iter()
            .all(|run| is_in_flow(&run) && !super::is_drawn(self.node(*run)))
            && self.runs.len() > self.runs_in(&spot.value).len()
            && self.runs.iter().filter(is_in_flow).all(|run| {
                self.node(*run).rect.y < self.node(spot.entry).rect.bottom().max(rect.bottom())
            })
    }

    /// The nodes whose text a spot is made of, or else its element.
    pub(crate) fn ids(&self, spot: &Spot) -> Vec<NodeId> {
        match self.runs_in(&spot.value) {
            [] => vec![self.node(spot.entry).id],
            runs => runs.iter().take(16).map(|run| self.node(*run).id).collect(),
        }
    }

    /// The calls that drew a spot's garbage.
    pub(crate) fn stack(&self, spot: &Spot) -> Vec<CallSite> {
        let stack_of = |index: &usize| {
            let node = self.node(*index);
            node.text()
                .map(|text| &text.stack)
                .or(node.element().map(|element| &element.stack))
                .filter(|stack| !stack.is_empty())
        };
        self.runs_in(&spot.value)
            .iter()
            .chain([&spot.entry])
            .find_map(stack_of)
            .cloned()
            .unwrap_or_default()
    }

    /// A phrase that picks a spot, in the exact language.
    pub(crate) fn wording(&self, spot: &Spot) -> String {
        let own = self.bare_wording(spot);
        let is_whole = spot.scope == self.all();
        let item = self.record_at(spot.entry, &self.all()).filter(|it| {
            self.core(*it) < spot.entry
                && self.lines_of(*it).len() > self.lines_in(&spot.value).len()
        });
        let dialog = self
            .roots_of(PageLayer::Dialog)
            .any(|it| it != spot.entry && self.holds(it, spot.entry));
        match (item, self.heading_over(spot.entry).filter(|it| !self.main_headings().contains(it)))
        {
            _ if is_whole => "the page".to_owned(),
            (Some(item), _) => format!("{own} in {}", self.bare_wording(&self.element_spot(item))),
            _ if dialog => format!("{own} in the dialog"),
            (_, Some(heading)) if self.layer_of(spot.entry) == PageLayer::Content => {
                format!("{own} in {}", self.called_so(self.text_of(heading), Some(Kind::Section)))
            }
            _ => own,
        }
    }

    /// The same, without what it is in.
    pub(super) fn bare_wording(&self, spot: &Spot) -> String {
        let index = spot.entry;
        let lines = self.lines_in(&self.bytes_of(&spot.scope));
        let of_kind = |kind: Kind| format!("the {}", kind.nouns()[0]);
        if let Some(control) = self.control_at(index).filter(|it| self.lines_of(*it).len() <= 2) {
            let kind = self.control_kind(control);
            return self
                .control_name(control, kind)
                .map_or(of_kind(kind), |it| self.called_so(&it, Some(kind)));
        } else if let Some((_, layer)) = self.layers().iter().find(|(root, _)| *root == index) {
            return of_kind(layer.kind());
        } else if self.is_table(index) {
            return of_kind(Kind::Table);
        } else if self.lines_in(&spot.value).len() > 1
            || self.is_row(index)
            || self.is_marked_item(index)
        {
            let is_item =
                self.record_at(index, &self.all()).is_some_and(|it| self.core(it) >= index);
            let kind = match () {
                () if self.is_row(index) => Kind::Row,
                () if is_item && self.is_box(self.core(index)) => Kind::Card,
                () if is_item => Kind::Item,
                () => Kind::Section,
            };
            let title = if is_item {
                self.title_of(index)
            } else {
                lines.first().filter(|it| self.record_at(it.entry, &spot.scope).is_none())
            };
            return title
                .map_or(of_kind(Kind::List), |it| self.called_so(self.read(it), Some(kind)));
        }
        let text = self.value(spot);
        let before = self.text[self.line_at(spot.value.start).start..spot.value.start].trim();
        let after = self.context(spot).split_once(text).map_or("", |(_, it)| it).trim();
        let paired = || {
            let around =
                self.upwards(index).take(4).map(|it| self.lines_of(it)).find(|it| it.len() > 1)?;
            let labels = |it: &&TextLine| {
                self.beside(it, SearchPurpose::Text).is_some_and(|it| it.value == spot.value)
                    && !self.is_bare_value(&it.bytes)
            };
            around.iter().take(12).find(labels).map(|it| self.read(it))
        };
        let inline = [before, after].into_iter().find(|it| {
            it.contains(char::is_alphabetic)
                && it.split(' ').count() <= 4
                && text.contains(char::is_numeric)
        });
        match self.label_of(spot).or(inline).or_else(paired) {
            _ if self.heading_at(index).is_some()
                && text == self.context(spot)
                && !self.is_bare_value(&spot.value) =>
            {
                self.called_so(text, Some(Kind::Heading))
            }
            Some(label) => self.called_so(label, None),
            None => Thing::new(Pick::The, Description::Text(Pattern::Literal(clipped(text))))
                .to_string(),
        }
    }

    /// `the "Save" button`.
    pub(super) fn called_so(&self, name: &str, kind: Option<Kind>) -> String {
        let name = name.lines().next().unwrap_or_default().trim_matches([':', '*', '(', ' ']);
        let name = match name.rsplit_once(" (") {
            Some((title, count))
                if count.starts_with(char::is_numeric) && kind != Some(Kind::Heading) =>
            {
                title
            }
            _ => name,
        };
        let named = Named { name: Some(clipped(name)), quoted: true, kind, ..Named::default() };
        Thing::new(Pick::The, Description::Named(named)).to_string()
    }

    pub(super) fn control_kind(&self, control: usize) -> Kind {
        let kinds = [
            Kind::Tab,
            Kind::Checkbox,
            Kind::Radio,
            Kind::Slider,
            Kind::Dropdown,
            Kind::Field,
            Kind::Option,
            Kind::Link,
        ];
        let is_told = |it: &Kind| {
            self.is_kind(control, *it)
                && (self.tag(control) != "button" || !self.role(control).is_empty())
        };
        kinds.into_iter().find(is_told).unwrap_or(Kind::Button)
    }

    /// A control's accessible name, or else the text beside it, or else its icon's name.
    pub(super) fn control_name(&self, control: usize, kind: Kind) -> Option<String> {
        let element = self.element(control)?;
        let texts = self.naming_texts(control, kind).into_iter().map(|(it, _)| it);
        let hint =
            ["placeholder", "title", "alt"].into_iter().filter_map(|it| element.attribute(it));
        let mut names = element
            .label
            .as_deref()
            .into_iter()
            .chain(hint.clone().take(usize::from(kind == Kind::Field)))
            .chain(texts)
            .chain(hint);
        names
            .find(|it| it.contains(char::is_alphanumeric))
            .map(str::to_owned)
            .or_else(|| self.icon_of(control))
    }

    /// The name of the icon in an element, as its icon set gives it.
    pub(super) fn icon_of(&self, index: usize) -> Option<String> {
        const SETS: &[&str] = &["lucide-", "bi-", "fa-", "anticon-", "icon-", "mdi-"];
        let of = |it: usize| {
            let mut classes = self.attribute(it, "class").unwrap_or("").split_whitespace().rev();
            let class =
                classes.find_map(|class| SETS.iter().find_map(|set| class.strip_prefix(set)));
            let name = self.attribute(it, "icon").or(class);
            let name = name.or_else(|| self.attribute(it, "data-testid")?.strip_suffix("Icon"))?;
            Some(
                pieces(name)
                    .filter(|it| !it.starts_with(char::is_numeric))
                    .collect::<Vec<_>>()
                    .join(" ")
                    .to_lowercase(),
            )
        };
        self.subtree(index).take(6).find_map(of)
    }

    /// A Playwright selector for a spot's element, which does not depend on its text.
    pub(crate) fn selector(&self, spot: &Spot) -> Option<String> {
        let elements = || self.upwards(spot.entry).filter(|index| self.element(*index).is_some());
        let own = self.path(
            &mut elements()
                .take_while(|index| *index == spot.entry || self.tag(*index) != "iframe"),
        )?;
        match elements().find(|index| *index != spot.entry && self.tag(*index) == "iframe") {
            Some(frame) => Some(format!(
                "{} >> internal:control=enter-frame >> {own}",
                self.path(&mut self.upwards(frame))?
            )),
            None => Some(own),
        }
    }

    fn path(&self, upwards: &mut dyn Iterator<Item = usize>) -> Option<String> {
        let mut parts = Vec::new();
        for index in upwards.take(DEPTH) {
            if let Some(id) = self.attribute(index, "id").filter(|id| is_identifier(id)) {
                parts.push(format!("#{id}"));
                break;
            }
            if let Some(id) = self.attribute(index, "data-testid").filter(|id| is_identifier(id)) {
                parts.push(format!("[data-testid={id}]"));
                break;
            }
            if !parts.is_empty() && matches!(self.tag(index), "body" | "html" | "slot") {
                break;
            }
            let classes = self
                .attribute(index, "class")
                .unwrap_or("")
                .split_whitespace()
                .filter(|class| is_identifier(class));
            parts.push(
                classes
                    .take(2)
                    .fold(self.tag(index).to_owned(), |part, class| format!("{part}.{class}")),
            );
        }
        parts.reverse();
        (!parts.is_empty()).then(|| parts.join(" "))
    }
}
