//! The state, colour and legibility of a spot.

use super::{Page, Spot};
use crate::colour;
use crate::scene::Element;
use crate::text::word::WordSet;
use loop_formula::Colour;
use loop_formula::State;

static SELECTED: WordSet = WordSet::new("active selected current highlighted on chosen");
static EXPANDED: WordSet = WordSet::new("open expanded");
static DONE: WordSet = WordSet::new("done completed checked finished");
static INVALID: WordSet = WordSet::new("invalid error danger");
static DISABLED: WordSet = WordSet::new("disabled");

impl Page<'_> {
    /// The control that a spot stands for: itself, the one it is the text of, or the one in its row.
    fn control_for(&self, spot: &Spot, fits: impl Fn(&Element) -> bool) -> Option<usize> {
        let fits = |index: &usize| self.element(*index).is_some_and(&fits);
        if let Some(own) = self.upwards(spot.entry).take(3).find(fits) {
            return Some(own);
        }
        for above in self.upwards(spot.entry).take(3) {
            match self.subtree(above).filter(fits).collect::<Vec<_>>()[..] {
                [only] => return Some(only),
                [] if !self.is_item(above) => {}
                _ => break,
            }
        }
        None
    }

    /// An element, and those of its ancestors that wrap little else.
    fn with_wrappers(&self, index: usize) -> impl Iterator<Item = usize> {
        let lines = self.text_of(index).lines().count().max(1);
        self.upwards(index).take(4).take_while(move |above| {
            self.text_of(*above).lines().count() <= lines || self.is_item(*above)
        })
    }

    /// Whether a spot is in a state. Nothing if it is not a thing that has that state.
    pub(crate) fn is_in_state(&self, spot: &Spot, state: State) -> Option<bool> {
        let own = self.control_at(spot.entry).unwrap_or(spot.entry);
        let element = self.element(own)?;
        let aria = |names: &[&str]| {
            let mut values = self
                .with_wrappers(own)
                .flat_map(|index| names.iter().filter_map(move |name| self.attribute(index, name)));
            values.next().map(|value| {
                !matches!(value, "false" | "inactive" | "closed" | "unchecked" | "off")
            })
        };
        let is_called = |nouns: &WordSet| {
            self.with_wrappers(own).any(|index| {
                self.names(index)
                    .classes
                    .iter()
                    .any(|class| class.last().is_some_and(|last| nouns.has(last)))
            })
        };
        let checked =
            || self.element(self.control_for(spot, |element| element.checked.is_some())?)?.checked;
        let field = || self.element(self.control_for(spot, |element| element.value.is_some())?);
        match state {
            State::Disabled if self.is_control(own) => {
                Some(element.disabled || (self.tag(own) == "a" && is_called(&DISABLED)))
            }
            State::Disabled => {
                let controls: Vec<&Element> = spot
                    .scope
                    .clone()
                    .filter(|index| self.is_control(*index))
                    .filter_map(|index| self.element(index))
                    .collect();
                let by_controls =
                    (!controls.is_empty()).then(|| controls.iter().all(|control| control.disabled));
                if element.disabled || is_called(&DISABLED) { Some(true) } else { by_controls }
            }
            State::Checked => {
                element.checked.or_else(|| aria(&["aria-checked", "aria-pressed"])).or_else(checked)
            }
            State::Focused => Some(
                self.subtree(own)
                    .chain(spot.scope.clone())
                    .any(|index| self.element(index).is_some_and(|inner| inner.focused)),
            ),
            State::Selected if self.tag(own) == "option" => {
                let chosen = self.upwards(own).find_map(|above| {
                    self.element(above)?.value.as_deref().filter(|_| self.tag(above) == "select")
                })?;
                Some(
                    self.subtree(own)
                        .filter_map(|index| self.node(index).text())
                        .any(|text| text.text.trim() == chosen.trim()),
                )
            }
            State::Selected if self.tag(own) == "select" => Some(true),
            State::Selected => element
                .checked
                .or_else(|| {
                    aria(&[
                        "aria-selected",
                        "aria-current",
                        "aria-pressed",
                        "aria-checked",
                        "data-state",
                    ])
                })
                .or_else(|| is_called(&SELECTED).then_some(true))
                .or_else(checked)
                .or_else(|| self.has_selected_peer(own).then_some(false)),
            State::Expanded => aria(&["aria-expanded"])
                .or_else(|| {
                    self.upwards(own)
                        .take(3)
                        .find(|above| self.tag(*above) == "details")
                        .map(|details| self.attribute(details, "open").is_some())
                })
                .or_else(|| {
                    spot.scope
                        .clone()
                        .find_map(|index| self.attribute(index, "aria-expanded"))
                        .map(|value| value == "true")
                })
                .or_else(|| is_called(&EXPANDED).then_some(true)),
            State::Invalid => field().map(|field| {
                field.invalid
                    || is_called(&INVALID)
                    || field.border.solid().map(Colour::of) == Some(Colour::Red)
            }),
            State::Required => field().map(|field| field.required),
            State::ReadOnly => field().map(|field| field.read_only || field.disabled),
            State::Done => {
                let is_struck = self
                    .with_wrappers(own)
                    .chain(self.subtree(own))
                    .any(|index| self.element(index).is_some_and(|part| part.struck));
                Some(is_struck || is_called(&DONE) || checked() == Some(true))
            }
            State::Broken => self
                .subtree(own)
                .filter_map(|index| self.element(index)?.broken)
                .reduce(|a, b| a || b),
            State::WhollyInView => {
                let (rect, view) = (self.node(spot.entry).rect, self.around.viewport);
                let fits = rect.x >= view.x - 1.0
                    && rect.y >= view.y - 1.0
                    && rect.right() <= view.right() + 1.0
                    && rect.bottom() <= view.bottom() + 1.0;
                Some(self.is_shown(spot.entry) && fits)
            }
            State::InView => {
                Some(self.is_shown(spot.entry) && self.rect(spot).intersects(&self.around.viewport))
            }
        }
    }

    /// Whether another of its group is marked as the selected one, so that this is not.
    fn has_selected_peer(&self, index: usize) -> bool {
        let group = self
            .upwards(index)
            .take(4)
            .find(|above| self.text_of(*above).len() > self.text_of(index).len());
        group.is_some_and(|group| {
            self.subtree(group).any(|peer| {
                self.attribute(peer, "aria-current").is_some()
                    || self.attribute(peer, "aria-selected").is_some()
                    || self.names(peer).classes.iter().any(|class| SELECTED.any(class))
            })
        })
    }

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

    /// The colours that a person would call a spot's: its own fill or border, and its text's.
    pub(crate) fn colours(&self, spot: &Spot) -> Vec<[u8; 3]> {
        let own = self.control_at(spot.entry).unwrap_or(spot.entry);
        let Some(element) = self.element(own).filter(|element| {
            !element.patterned && !matches!(element.tag.as_str(), "img" | "canvas" | "svg")
        }) else {
            return Vec::new();
        };
        let inks = self
            .runs_in(&spot.value)
            .iter()
            .filter_map(|run| self.element(self.parent(*run)?))
            .map(|holder| holder.colour);
        let fills = self
            .with_wrappers(own)
            .take(2)
            .filter_map(|index| self.element(index))
            .map(|part| part.background);
        let mut colours: Vec<[u8; 3]> =
            fills.chain(inks).chain([element.border]).filter_map(|colour| colour.solid()).collect();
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
