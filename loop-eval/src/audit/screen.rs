//! Runs the rules on one screenful, and says which pictures they need.

use std::collections::HashMap;

use super::contrast::{self, TextContrast};
use super::finding::{AuditFinding, called};
use super::measure::{Ink, Screenful, Writing};
use super::{clipping, layout, overlap, polish, rule, strays};

/// What the pixels have said of texts on plain backgrounds. Like text on the same background
/// needs no second picture, at this width or another.
#[derive(Debug, Default)]
pub(super) struct ContrastCache(HashMap<String, TextContrast>);

fn likeness(text: &Writing) -> Option<String> {
    let demand = (contrast::needed(text), contrast::is_exempt(text), text.emoji);
    Some(format!("{} {} {:?} {demand:?}", text.part.family, text.backdrop.as_ref()?, text.colour))
}

/// The texts that the pixels can say something of.
fn readable(view: &Screenful) -> impl Iterator<Item = &Writing> {
    view.layout.texts.iter().filter(|text| !text.moving && contrast::cells(text).next().is_some())
}

impl ContrastCache {
    fn recall(&self, text: &Writing) -> Option<TextContrast> {
        self.0.get(&likeness(text)?).copied()
    }

    /// Reads the texts of a view, each likeness once.
    fn read<'a>(&self, view: &'a Screenful) -> Vec<(&'a Writing, TextContrast)> {
        let mut fresh = Self::default();
        let read = |text| {
            let reading = self.recall(text).or_else(|| fresh.recall(text));
            let reading = reading.unwrap_or_else(|| contrast::read(text, view));
            fresh.remember(text, reading);
            (text, reading)
        };
        readable(view).map(read).collect()
    }

    fn remember(&mut self, text: &Writing, reading: TextContrast) {
        if reading != TextContrast::Unseen {
            self.0.extend(likeness(text).map(|likeness| (likeness, reading)));
        }
    }

    /// Whether the DOM proposes anything that only pixels can confirm.
    pub(super) fn has_questions(&self, view: &Screenful) -> bool {
        readable(view).any(|text| self.recall(text).is_none())
            || clipping::suspects(view).next().is_some()
            || overlap::covered(view).next().is_some()
            || overlap::cramped(view).next().is_some()
            || !overlap::collisions(view).is_empty()
    }

    /// The pictures that the plain and the bare one leave a need for.
    pub(super) fn further_pictures(&self, view: &Screenful) -> Vec<Ink> {
        let is_doubtful = self.read(view).iter().any(|(_, it)| *it == TextContrast::Doubtful);
        let mut wanted = overlap::layers(&overlap::collisions(view));
        wanted.extend(is_doubtful.then_some(Ink::Bold));
        wanted
    }

    /// What the rules find with the pictures that a view has.
    pub(super) fn findings(&self, view: &Screenful) -> Vec<AuditFinding> {
        self.findings_from(view, &self.read(view))
    }

    /// The same, once the view has all that it will get.
    pub(super) fn conclude(&mut self, view: &Screenful) -> Vec<AuditFinding> {
        let readings = self.read(view);
        for (text, reading) in readings.iter().filter(|(_, it)| *it != TextContrast::Doubtful) {
            self.remember(text, *reading);
        }
        self.findings_from(view, &readings)
    }

    fn findings_from(
        &self,
        view: &Screenful,
        readings: &[(&Writing, TextContrast)],
    ) -> Vec<AuditFinding> {
        let mut found: Vec<_> = layout::findings(&view.layout).collect();
        found.extend(clipping::suspects(view).filter_map(|it| it.confirm(view)));
        found.extend(overlap::collisions(view).iter().filter_map(|it| it.confirm(view)));
        // A label under a bar is told as the control that it is on.
        let covers: Vec<_> = found
            .iter()
            .filter(|it| it.rule == rule::COVERED)
            .map(|it| it.subject.clone())
            .collect();
        let covered =
            overlap::covered(view).filter(|(_, cover)| !covers.contains(&cover.by.family));
        found.extend(covered.filter_map(|(text, by)| overlap::confirm_covered(text, by, view)));
        found.extend(
            overlap::cramped(view)
                .filter_map(|(text, by)| overlap::confirm_cramped(text, by, view)),
        );
        found.extend(strays::findings(&view.layout, &found));
        for (text, reading) in readings {
            match reading {
                TextContrast::Faint(pair) => found.push(contrast::finding(text, *pair)),
                TextContrast::Unseen => found.extend(invisible(text, view)),
                _ => {}
            }
            found.extend(layout::too_small(text).filter(|_| *reading != TextContrast::Unseen));
        }
        found.extend(polish::findings(&view.layout));
        found
    }
}

/// The ACT rule leaves out text that has exactly its background's colour, as it may be hidden on purpose.
fn invisible(text: &Writing, view: &Screenful) -> Option<AuditFinding> {
    let bare = view.picture(&Ink::Bare)?;
    let (x, y) = text.place()?.centre();
    let behind = super::pixels::at(bare, (x as u32, y as u32));
    let is_meant = text.decorative || contrast::is_exempt(text) || !text.covers.is_empty();
    (text.colour?.solid()? == behind && !is_meant).then(|| {
        let message = format!("{} has the colour of its background", called(&text.part));
        AuditFinding::new(rule::INVISIBLE, &text.part, message)
            .advised("Give it another colour, or hide it with `hidden` if it is not to be seen.")
            .at(text.place())
            .minor_if(true)
    })
}
