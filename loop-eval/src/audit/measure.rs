//! What a survey measures of a page. Rectangles are in CSS pixels from the top left of the viewport.

use image::RgbImage;
use serde::Deserialize;

use super::doors::Door;
use super::strays::Strays;
use crate::colour::Rgba;
use crate::scene::Rect;

/// A viewport's width and height.
pub type Viewport = (u32, u32);

/// Where in an audit something was seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AuditPosition {
    /// The size of the page.
    pub viewport: Viewport,
    /// The last step of the script that had been taken.
    pub step: Option<usize>,
    /// Which screenful it is, from 1.
    pub screen: usize,
}

/// One screenful of a page.
#[derive(Debug, Clone)]
pub struct Screenful {
    /// When it was measured. This is also the time of its still, if it has pictures.
    pub t: f64,
    /// Where it is.
    pub spot: AuditPosition,
    /// What the DOM says.
    pub layout: Layout,
    /// What the pixels say, a pixel for each CSS pixel.
    pub pictures: Vec<(Ink, RgbImage)>,
}

/// How the text is painted for a picture.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ink {
    /// As the page paints it.
    Plain,
    /// Not at all, which leaves what is behind it.
    Bare,
    /// With strokes so thick that they show its true colour.
    Bold,
    /// Only the texts with these ids.
    Only(Vec<usize>),
}

/// What the DOM says of a screenful.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Layout {
    /// The viewport. A phone lays out a desktop page wider than its screen.
    pub screen: Rect,
    pub(super) texts: Vec<Writing>,
    pub(super) controls: Vec<MeasuredControl>,
    pub(super) broken_images: Vec<Image>,
    pub(super) groups: Vec<Group>,
    pub(super) overflow: Option<Overflow>,
    pub(super) strays: Strays,
    pub(super) doors: Vec<Door>,
    /// Selectors of the iframes, whose content is not measured.
    pub(super) frames: Vec<String>,
}

impl Layout {
    /// Takes note of the texts that changed while the pictures were taken.
    pub fn mark_moving(&mut self, ids: &[usize]) {
        self.texts.iter_mut().for_each(|text| text.moving |= ids.contains(&text.id));
    }
}

/// An element, as a report names it.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct ReportedElement {
    /// A selector for it alone.
    pub selector: String,
    /// A selector that it shares with those like it, and keeps when the page is edited.
    pub family: String,
    /// Its text or label.
    pub name: String,
    /// Its box.
    pub rect: Rect,
    /// The indexes of the ignored selectors that it is in.
    pub ignored: Vec<usize>,
}

/// The text of one element, without that of its children.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Writing {
    pub(super) id: usize,
    pub(super) part: ReportedElement,
    /// Each line, from the top of its glyphs to their bottom.
    pub(super) lines: Vec<Rect>,
    /// The part of the screen in which it can be seen.
    pub(super) shown: Rect,
    /// Its font size as it is rendered.
    pub(super) size: f32,
    pub(super) weight: f32,
    /// Nothing if it is not painted in one colour.
    pub(super) colour: Option<Rgba>,
    /// The same for texts that are painted on the same plain colours, through the same effects.
    pub(super) backdrop: Option<String>,
    /// The popup or the pinned bar that it is in.
    pub(super) layer: Option<String>,
    pub(super) cuts: Vec<CuttingEdge>,
    pub(super) covers: Vec<Cover>,
    /// Whether it is a field's value, whose one line is the whole field.
    pub(super) field: bool,
    /// Whether it is in an SVG.
    pub(super) drawn: bool,
    /// Whether it says nothing in a human language.
    pub(super) symbol: bool,
    pub(super) emoji: bool,
    /// Whether it is a subscript or a superscript.
    pub(super) script: bool,
    pub(super) code: bool,
    /// Whether it is hidden from assistive technology.
    pub(super) decorative: bool,
    pub(super) logo: bool,
    pub(super) disabled: bool,
    pub(super) faded: bool,
    pub(super) tilted: bool,
    pub(super) moving: bool,
}

/// An edge of a box that some of a text is beyond.
#[derive(Debug, Clone, Deserialize)]
pub(super) struct CuttingEdge {
    pub(super) by: ReportedElement,
    pub(super) side: Side,
    pub(super) at: f32,
    /// Whether the text is where the flow put it, and not moved there.
    pub(super) flows: bool,
    /// Whether it is a control's, and the flow has pushed it out of a box that is in sight.
    pub(super) stranded: bool,
    /// What shows that it is meant, such as an ellipsis.
    pub(super) reason: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

/// An element that lies over a text or a control.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Cover {
    pub(super) by: ReportedElement,
    /// What it covers of the line that it covers most.
    pub(super) area: Rect,
    /// What shows that it is meant, such as that it is a dialog.
    pub(super) reason: Option<String>,
    /// Whether the flow put both where they are, so that one has outgrown its place.
    pub(super) flows: bool,
    pub(super) visible: bool,
    pub(super) opaque: bool,
    /// Whether it is one even colour.
    pub(super) flat: bool,
    /// Whether it stays put while what it covers scrolls.
    pub(super) pinned: bool,
}

/// A control that is enabled, and wholly on screen.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct MeasuredControl {
    pub(super) part: ReportedElement,
    /// The share of it in which a click reaches something else.
    pub(super) covered: f32,
    /// What a click in its middle reaches instead.
    pub(super) cover: Option<Cover>,
    /// Whether it is a link in a sentence.
    pub(super) inline: bool,
    /// Whether a label takes clicks for it.
    pub(super) labelled: bool,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Image {
    pub(super) part: ReportedElement,
    pub(super) url: String,
}

/// The children of an element.
#[derive(Debug, Clone, Deserialize)]
pub(super) struct Group {
    pub(super) part: ReportedElement,
    pub(super) items: Vec<Rect>,
    /// Whether they have the same tag and classes.
    pub(super) alike: bool,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Overflow {
    /// What cannot fit, or else what reaches furthest.
    pub(super) part: ReportedElement,
    /// How far the page scrolls sideways.
    pub(super) excess: f32,
    /// Whether some text or picture is beyond the screen.
    pub(super) loses: bool,
}

/// A control that could be tried.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct TrialCandidate {
    /// The element.
    pub part: ReportedElement,
    /// The words of its markup and of its icon's.
    pub hints: String,
    /// Its `href`, if it is a link that leads nowhere by itself.
    pub link: Option<String>,
    /// What it shares with its counterparts in the other items of a list, if it is in one.
    pub kin: Option<String>,
}

/// What came of clicking a control.
#[derive(Debug, Clone)]
pub struct Trial {
    /// The time of the still, if one is asked for.
    pub t: f64,
    /// Where it was tried.
    pub spot: AuditPosition,
    /// The control, where it was clicked.
    pub control: TrialCandidate,
    /// The kinds of effect that the click had.
    pub effects: Vec<String>,
    /// Whether it changed an attribute, such as a class.
    pub restyled: bool,
    /// Whether a request was held back, so that what followed is not the page's fault.
    pub held: bool,
    /// What the click was kept from doing.
    pub withheld: Vec<super::Withheld>,
    /// Where the control is written, if the click did nothing.
    pub origin: Option<Box<super::Origin>>,
    /// Whether fields were filled with made-up values.
    pub filled: bool,
}

impl Side {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Top => "top",
            Self::Bottom => "bottom",
        }
    }

    pub(super) fn is_across(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

impl Screenful {
    pub(super) fn picture(&self, ink: &Ink) -> Option<&RgbImage> {
        self.pictures.iter().find(|(taken, _)| taken == ink).map(|(_, image)| image)
    }
}

impl Writing {
    /// What is on screen of its lines.
    pub(super) fn visible_lines(&self) -> impl Iterator<Item = Rect> {
        self.lines.iter().filter_map(|line| common(*line, self.shown))
    }

    /// The box around what is on screen of it.
    pub(super) fn place(&self) -> Option<Rect> {
        self.visible_lines().reduce(|a, b| a.union(&b))
    }

    /// Whether its lines say where its glyphs are.
    pub(super) fn is_measurable(&self) -> bool {
        !(self.moving || self.tilted || self.field || self.symbol || self.faded)
    }
}

/// What two rectangles share.
pub(super) fn common(a: Rect, b: Rect) -> Option<Rect> {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    let (width, height) = (a.right().min(b.right()) - x, a.bottom().min(b.bottom()) - y);
    (width > 0.0 && height > 0.0).then_some(Rect { x, y, width, height })
}
