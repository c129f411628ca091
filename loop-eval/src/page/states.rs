//! The state of a spot.

use super::{Page, Spot};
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
        // A styled checkbox has a native twin that is hidden from everyone.
        let fits = |index: &usize| {
            self.element(*index)
                .is_some_and(|it| fits(it) && it.attribute("aria-hidden") != Some("true"))
        };
        if let Some(own) = self.upwards(spot.entry).take(3).find(fits) {
            return Some(own);
        }
        for above in self.upwards(spot.entry).take(5) {
            match self.subtree(above).filter(fits).collect::<Vec<_>>()[..] {
                [only]
                    if self.lines_of(above).len() <= 8
                        || spot.scope.contains(&only)
                        || self
                            .record_at(only, &self.all())
                            .is_some_and(|it| self.holds(it, spot.entry)) =>
                {
                    return Some(only);
                }
                [] if self.record_at(above, &self.subtree(above)).is_none()
                    && self.lines_of(above).len() <= 8 => {}
                _ => break,
            }
        }
        None
    }

    /// An element, and those of its ancestors that wrap little else.
    pub(super) fn with_wrappers(&self, index: usize) -> impl Iterator<Item = usize> {
        let lines = self.text_of(index).lines().count().max(1);
        self.upwards(index).take(4).take_while(move |above| {
            self.text_of(*above).lines().count() <= lines
                || self.record_at(index, &self.all()) == Some(*above)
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
                .or_else(|| checked().filter(|_| !matches!(self.tag(own), "a" | "button")))
                .or_else(|| self.has_selected_peer(own).then_some(false))
                .or_else(|| self.stands_out(own)),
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
            State::WhollyInView => Some(self.is_wholly_in_view(spot)),
            State::ShownInFull => self.is_shown_in_full(spot),
            State::InView => self.is_in_view(spot),
        }
    }

    /// Whether it is the one of several choices that has another ground than the rest. Nothing if none has.
    fn stands_out(&self, index: usize) -> Option<bool> {
        let (own, choices) = self
            .upwards(index)
            .take(3)
            .find_map(|it| Some((it, &self.collection_of(it)?.items)))?;
        let ground = |it: &usize| self.element(self.core(*it)).map(|it| it.background.solid());
        let is_odd =
            |it: &&usize| choices.iter().filter(|other| ground(other) == ground(it)).count() == 1;
        let odd: Vec<&usize> =
            choices.iter().filter(|_| (3..=24).contains(&choices.len())).filter(is_odd).collect();
        matches!(odd[..], [_]).then(|| *odd[0] == own)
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
}
