//! The colour and legibility of a spot.

use loop_formula::Colour;

use super::{Page, Spot};
use crate::colour;
use crate::scene::Element;

impl Page<'_> {
    /// The colour behind an entry. Nothing where an image or a gradient is.
    pub(crate) fn backdrop(&self, index: usize) -> Option<[u8; 3]> {
        let mut layers = Vec::new();
        for element in self.upwards(index).filter_map(|above| self.element(above)) {
            if element.patterned || element.tag == "canvas" {
                return None;
            }
            layers.push(element.background);
            if element.background.0[3] == u8::MAX {
                break;
            }
        }
        Some(layers.iter().rev().fold([u8::MAX; 3], |under, layer| layer.over(under)))
    }

    /// Whether a text has the very colour of what is behind it, so that nobody can see it.
    pub(super) fn blends_in(&self, spot: &Spot) -> bool {
        let blends = |run: &usize| {
            let holder = self.parent(*run).and_then(|parent| self.element(parent));
            let is_html = !self.upwards(*run).any(|above| self.tag(above) == "svg");
            let ink =
                holder.map(|holder| holder.colour).filter(|ink| ink.0[3] == u8::MAX && is_html);
            ink.zip(self.backdrop(*run))
                .is_some_and(|(ink, behind)| colour::contrast(ink.over(behind), behind) < 1.03)
        };
        // Something that is no ancestor may lie behind it, as a photo does behind a headline.
        let is_underlay = |index: usize| {
            let paints = |element: &Element| {
                element.patterned
                    || element.background.solid().is_some()
                    || matches!(element.tag.as_str(), "img" | "video" | "canvas" | "svg")
            };
            self.element(index).is_some_and(paints)
                && !self.subtree(index).contains(&spot.entry)
                && self.node(index).rect.intersects(&self.rect(spot))
        };
        // With no background of the page's own, the browser's may be a dark one.
        let has_backdrop = || {
            self.upwards(spot.entry)
                .filter_map(|above| self.element(above))
                .any(|element| element.background.0[3] == u8::MAX)
        };
        self.runs_in(&spot.value).iter().all(blends)
            && has_backdrop()
            && !self.all().any(is_underlay)
    }

    /// The page's own background.
    pub(crate) fn background(&self) -> Option<[u8; 3]> {
        let view = self.around.viewport;
        // Where a game is on a canvas, "the background" is the game's.
        let is_game = |index: usize| {
            let rect = self.node(index).rect;
            self.tag(index) == "canvas"
                && rect.width * rect.height > 0.15 * view.width * view.height
        };
        if self.all().any(is_game) {
            return None;
        }
        let fills_view = |index: &usize| {
            let rect = self.node(*index).rect;
            self.tag(*index) == "body"
                || (self.node(*index).visible
                    && rect.width >= view.width * 0.97
                    && rect.height >= view.height * 0.9)
        };
        let base = self.elements(&self.all()).filter(fills_view).filter(|index| {
            self.element(*index).is_some_and(|element| !element.floating || element.tag == "canvas")
        });
        self.backdrop(base.last()?)
    }

    /// The colours of a spot's letters.
    pub(crate) fn inks(&self, spot: &Spot) -> Vec<[u8; 3]> {
        let holders =
            self.runs_in(&spot.value).iter().filter_map(|run| self.element(self.parent(*run)?));
        holders.filter_map(|holder| holder.colour.solid()).collect()
    }

    /// The colours that a person would call a spot's: its fill, and its letters and border unless
    /// they only stand out against that.
    pub(crate) fn colours(&self, spot: &Spot) -> Vec<[u8; 3]> {
        let own = self.control_at(spot.entry).unwrap_or(spot.entry);
        let Some(element) = self.element(own).filter(|element| {
            !element.patterned && !matches!(element.tag.as_str(), "img" | "canvas" | "svg")
        }) else {
            return Vec::new();
        };
        let is_neutral = |rgb: &[u8; 3]| {
            matches!(Colour::of(*rgb), Colour::White | Colour::Grey | Colour::Black)
        };
        let mut parts = self.with_wrappers(own).take(2).filter_map(|index| self.element(index));
        let fill = parts.find_map(|part| part.background.solid());
        let counts = |rgb: &[u8; 3]| match element.background.solid() {
            None => true,
            Some(fill) if self.is_control(own) && !is_neutral(&fill) => {
                Colour::Light.fits(fill) && !is_neutral(rgb)
            }
            Some(fill) => !is_neutral(rgb) || (is_neutral(&fill) && !self.is_control(own)),
        };
        let marks = self.inks(spot).into_iter().chain(element.border.solid()).filter(counts);
        let mut colours: Vec<[u8; 3]> = fill.into_iter().chain(marks).collect();
        colours.dedup();
        colours
    }

    /// Whether a spot has a colour. Nothing where its markup does not tell.
    pub(crate) fn has_colour(&self, spot: &Spot, colour: Colour) -> Option<bool> {
        let colours = self.colours(spot);
        (!colours.is_empty()).then(|| colours.iter().any(|rgb| colour.fits(*rgb)))
    }

    /// What makes a spot's text hard to read, if anything. An error says why that cannot be told.
    pub(crate) fn illegibility(&self, spot: &Spot) -> Result<Option<String>, &'static str> {
        let runs = self.runs_in(&spot.value);
        if runs.is_empty() {
            return Err("it has no text");
        }
        let mut unknown = None;
        for run in runs.iter().filter(|run| !self.text_of(**run).is_empty()) {
            let holder = self.upwards(*run).find_map(|above| self.element(above));
            let (Some(element), Some(behind)) = (holder, self.backdrop(*run)) else {
                unknown = Some("its text is over an image, a gradient or a canvas");
                continue;
            };
            let ratio = colour::contrast(element.colour.over(behind), behind);
            let needed = if element.font_size >= 18.66 { 3.0 } else { 4.5 };
            let text = crate::text::excerpt(self.text_of(*run), 40);
            if element.font_size < 12.0 {
                return Ok(Some(format!(
                    "\"{text}\" was {:.0} px high, under 12 px",
                    element.font_size
                )));
            }
            if ratio < needed && !element.disabled {
                return Ok(Some(format!(
                    "\"{text}\" had a contrast of {ratio:.1}:1, under {needed}:1"
                )));
            }
        }
        unknown.map_or(Ok(None), Err)
    }
}
