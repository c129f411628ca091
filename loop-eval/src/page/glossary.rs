//! What each phrase on a page is the name of, which tells how a sentence uses it.

use loop_formula::Kind;

use super::collections::CollectionRole;
use super::layers::PageLayer;
use super::lines::TextLine;
use super::views::path_of;
use super::{Page, SearchPurpose};

impl Page<'_> {
    /// An item's title is an `Item` and its other lines are `Cell`s. What says which page this is
    /// is `Navigation`, and text that names nothing is a `Message`.
    pub(crate) fn glossary(&self) -> Vec<(String, Kind)> {
        let headings = self.main_headings();
        let lines = self.lines_in(&(0..self.text.len())).iter();
        let said = lines.flat_map(|it| {
            self.parts_of(it, &headings).into_iter().map(|kind| (self.read(it).to_owned(), kind))
        });
        let controls = self.all().filter(|it| self.is_control(*it) || self.role(*it) == "slider");
        let named = controls.filter_map(|it| {
            let kind = self.control_kind(it);
            Some((self.control_name(it, kind).filter(|_| self.lines_of(it).len() <= 2)?, kind))
        });
        let main =
            headings.iter().copied().chain(self.current_choices()).map(|it| self.text_of(it));
        let page = main
            .chain([path_of(&self.around.location.url)])
            .map(|it| (it.to_owned(), Kind::Navigation));
        said.chain(named).chain(page).collect()
    }

    fn parts_of(&self, line: &TextLine, main: &[usize]) -> Vec<Kind> {
        let entry = line.entry;
        let is_heading = self.heading_at(entry).is_some();
        let labels = || {
            let is_inline = self
                .read(line)
                .split_once(':')
                .is_some_and(|it| it.0.len() < 30 && !it.0.ends_with(char::is_numeric));
            self.words_of(line).len() <= 6
                && (is_inline
                    || self.beside(line, SearchPurpose::Number).is_some_and(|it| {
                        self.is_bare_value(&it.value)
                            && self.lines_in(&self.bytes_of(&it.scope)).len() > 1
                    }))
                || matches!(self.tag(entry), "dt" | "label")
        };
        let label = labels().then_some(Kind::Label);
        let record = self.record_at(entry, &self.all()).or_else(|| {
            let item = self.item_at(entry, &self.all())?;
            (self.collection_of(item)?.role == CollectionRole::Blocks
                && self.lines_of(item).len() > 2)
                .then_some(item)
        });
        match (self.layer_of(entry), record) {
            (PageLayer::Toast, _) => vec![Kind::Toast],
            (PageLayer::Menu, _) => vec![Kind::Option],
            (_, Some(item)) if self.title_of(item).is_some_and(|it| it.bytes == line.bytes) => {
                [Kind::Item]
                    .into_iter()
                    .chain(label.filter(|_| self.lines_of(item).len() <= 4))
                    .collect()
            }
            (_, Some(_)) => [Kind::Cell].into_iter().chain(label.map(|_| Kind::Column)).collect(),
            _ if self.row_at(entry).is_some() => vec![Kind::Column],
            (PageLayer::Dialog, _) if is_heading => vec![Kind::Dialog, Kind::Section],
            _ if self.heading_at(entry).is_some_and(|it| main.contains(&it)) => {
                vec![Kind::Navigation]
            }
            _ if is_heading => [Kind::Section].into_iter().chain(label).collect(),
            _ if self.is_in_control(entry) => label.into_iter().collect(),
            _ if self.is_title(line) && !self.is_bare_value(&line.bytes) => {
                [Kind::Heading].into_iter().chain(label).collect()
            }
            _ => vec![label.unwrap_or(Kind::Message)],
        }
    }
}
