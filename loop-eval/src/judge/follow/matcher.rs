//! What a name stands for in a picture, and which of the things there fit it.

use rustc_hash::FxHashSet;

use crate::scene::Rect;
use crate::text::word::{WordSet, words};
use crate::vision::{Figure, FigureKind, ShapeForm, Track, Tracker, is_same_line, room};
use loop_formula::{
    Colour, Description, Direction, Kind, Named, Ordinal, Pattern, Pick, Thing, is_bystander,
    number,
};

/// What games and animations draw, as opposed to what pages label.
static SHAPES: WordSet = WordSet::new(
    "ball circle square rectangle triangle dot disc shape object sprite player character ship \
     spaceship rocket car paddle balloon bird puck block box marker hero enemy coin thing tile",
);
const PICTURE_FILES: [&str; 7] = [".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".svg"];
const ROUND: &[ShapeForm] = &[ShapeForm::Circle, ShapeForm::Speck, ShapeForm::Ellipse];
const BOXY: &[ShapeForm] = &[ShapeForm::Rectangle, ShapeForm::Square];

/// What a noun says of a thing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum ThingClass {
    /// The page says which text it is.
    Text,
    File,
    Title,
    Caption,
    Writing,
    Counter,
    /// What answers the keys.
    Player,
    /// All that is drawn, but for text or with it.
    Sprite,
    Anything,
    Of(&'static [ShapeForm]),
    /// Likely to have one of these forms, and otherwise anything.
    Like(&'static [ShapeForm]),
    /// Anything but a plain shape.
    Drawing,
    Unknown,
}

static CLASSES: [(WordSet, ThingClass); 19] = [
    (WordSet::new("title heading headline"), ThingClass::Title),
    (WordSet::new("caption subtitle label"), ThingClass::Caption),
    (WordSet::new("text writing"), ThingClass::Writing),
    (WordSet::new("counter"), ThingClass::Counter),
    (
        WordSet::new(
            "player character hero avatar ship spaceship rocket car paddle runner knight snake bird",
        ),
        ThingClass::Player,
    ),
    (WordSet::new("sprite shape"), ThingClass::Sprite),
    (WordSet::new("thing object"), ThingClass::Anything),
    (WordSet::new("circle disc disk ring"), ThingClass::Of(&[ShapeForm::Circle])),
    (WordSet::new("dot"), ThingClass::Of(ROUND)),
    (WordSet::new("ellipse oval"), ThingClass::Of(&[ShapeForm::Ellipse])),
    (WordSet::new("square diamond"), ThingClass::Of(&[ShapeForm::Square])),
    (WordSet::new("rectangle bar"), ThingClass::Of(BOXY)),
    (WordSet::new("triangle"), ThingClass::Of(&[ShapeForm::Triangle])),
    (WordSet::new("pentagon"), ThingClass::Of(&[ShapeForm::Pentagon])),
    (WordSet::new("hexagon"), ThingClass::Of(&[ShapeForm::Hexagon])),
    (WordSet::new("star"), ThingClass::Of(&[ShapeForm::Star])),
    (WordSet::new("ball puck marble balloon bubble sun moon planet"), ThingClass::Like(ROUND)),
    (WordSet::new("box block tile section card"), ThingClass::Like(BOXY)),
    (WordSet::new("arrow curve line row axis heart"), ThingClass::Drawing),
];

/// The description of a thing, if on any page it may be a shape that only the picture shows.
pub(in crate::judge) fn as_shape(thing: &Thing) -> Option<&Named> {
    let Description::Named(named @ Named { quoted: false, tone: None, saying: None, .. }) =
        &thing.what
    else {
        return None;
    };
    let head = named.name.as_deref().and_then(|name| words(name).pop());
    let is_shape = match named.kind {
        None => named.colour.is_some() || head.is_some_and(|head| SHAPES.has(&head)),
        // "The red box" and "the orange tile" are kinds on a page, and shapes in a picture.
        Some(kind) => {
            named.colour.is_some() && kind.nouns().iter().any(|noun| SHAPES.any(&words(noun)))
        }
    };
    (is_shape && thing.such_that.is_none()).then_some(named)
}

/// The name of the picture file that a thing may be.
pub(in crate::judge) fn as_file(thing: &Thing) -> Option<&str> {
    let Description::Text(Pattern::Literal(name)) = &thing.what else { return None };
    let is_its_ending = |end: &&str| name.len() > end.len() && name.to_lowercase().ends_with(end);
    PICTURE_FILES.iter().any(is_its_ending).then_some(name)
}

impl ThingClass {
    pub(super) fn of(thing: &Thing) -> Self {
        match &thing.what {
            _ if as_file(thing).is_some() => Self::File,
            _ if thing.such_that.is_some()
                || thing.within.is_some() && as_shape(thing).is_none() =>
            {
                Self::Text
            }
            Description::Named(named @ Named { quoted: false, tone: None, saying: None, .. }) => {
                let noun = named.kind.map(Kind::nouns).and_then(|it| it.first().copied());
                let head = noun.or(named.name.as_deref()).and_then(|name| words(name).pop());
                let known = CLASSES.iter().find(|(nouns, _)| head.is_some_and(|it| nouns.has(&it)));
                match known.map(|(_, class)| *class) {
                    // "The enemy ship" is not the player's.
                    Some(Self::Player)
                        if thing.pick != Pick::The
                            || named
                                .name
                                .as_deref()
                                .is_some_and(|it| it.contains("enemy") || it.contains("other")) =>
                    {
                        Self::Unknown
                    }
                    class => class.unwrap_or(Self::Unknown),
                }
            }
            _ => Self::Text,
        }
    }

    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Title | Self::Caption | Self::Writing | Self::Counter)
    }
}

/// The side, as a share of the picture's width, from which a part may be a sprite that touches another.
const LEAST_PART: f32 = 0.025;

/// How well a thing fits a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ThingFit {
    /// Nothing speaks against it.
    Possible,
    Sure,
}

#[derive(Debug)]
pub(super) struct ThingMatcher {
    pub(super) thing: Thing,
    pub(super) class: ThingClass,
    /// Whether it is a game's "the diver", of which is said what is said of a player.
    pub(super) may_be_player: bool,
    colour: Option<Colour>,
    /// Where the page last had it as drawn text.
    pub(super) places: Vec<Rect>,
    /// The tracks that fitted when they were last shown.
    known: FxHashSet<u64>,
    /// The title's track and its fullest text.
    title: Option<(u64, String)>,
    /// How tall the latest caption and the title are.
    heights: (Option<f32>, Option<f32>),
    /// The lines that have fitted, in the order of their coming, for "the second caption".
    order: Vec<u64>,
    /// The best that anything has fitted.
    pub(super) fit: Option<ThingFit>,
    /// The most things that have fitted at once.
    pub(super) most: usize,
    /// Why earlier frames may have been about another thing.
    pub(super) misgiving: Option<String>,
}

fn letters(figure: &Figure) -> usize {
    figure.text().map_or(0, |text| text.chars().filter(|c| c.is_alphabetic()).count())
}

impl ThingMatcher {
    pub(super) fn new(thing: &Thing) -> Self {
        let colour = if let Description::Named(named) = &thing.what { named.colour } else { None };
        let (thing, class) = (thing.clone(), ThingClass::of(thing));
        Self {
            thing,
            class,
            may_be_player: false,
            colour,
            places: Vec::new(),
            known: FxHashSet::default(),
            title: None,
            heights: (None, None),
            order: Vec::new(),
            fit: None,
            most: 0,
            misgiving: None,
        }
    }

    /// The things that it stands for in this frame, with those that have lately gone.
    pub(super) fn fitting<'a>(&mut self, tracker: &'a Tracker) -> Vec<&'a Track> {
        if matches!(self.class, ThingClass::Title | ThingClass::Caption) {
            self.choose_title(tracker);
        }
        if self.class == ThingClass::Caption {
            self.compare_with_title(tracker);
        }
        let graded: Vec<_> =
            tracker.shown().filter_map(|it| Some((it, self.grade(it, tracker)?))).collect();
        self.fit = self.fit.max(graded.iter().map(|(_, fit)| *fit).max());
        let mut all: Vec<&Track> =
            graded.iter().filter(|(_, fit)| Some(*fit) == self.fit).map(|(it, _)| *it).collect();
        let gone = tracker.tracks.iter().filter(|it| !it.is_shown && self.known.contains(&it.id));
        all.extend(gone.filter(|it| self.grade(it, tracker) >= self.fit || self.class.is_text()));
        // A fleck of its colour is not the ball.
        if matches!(
            self.class,
            ThingClass::Of(_)
                | ThingClass::Like(_)
                | ThingClass::Drawing
                | ThingClass::Unknown
                | ThingClass::Player
        ) && self.thing.pick == Pick::The
            && self.fit == Some(ThingFit::Sure)
        {
            let largest = all.iter().map(|it| it.areas.1).fold(0.0, f32::max);
            all.retain(|it| it.areas.1 * 8.0 >= largest);
        }
        self.known = all.iter().map(|it| it.id).collect();
        if let Pick::At(which) = self.thing.pick {
            return self.pick(which, all).into_iter().collect();
        }
        self.most = self.most.max(all.iter().filter(|it| it.is_shown && !it.is_merged).count());
        all
    }

    /// Takes a name that says nothing of looks for the player's, unless games use it for other things.
    pub(super) fn presume_player(&mut self) {
        let Description::Named(Named { name: Some(name), colour: None, .. }) = &self.thing.what
        else {
            return;
        };
        self.may_be_player = self.thing.pick == Pick::The
            && matches!(self.class, ThingClass::Unknown | ThingClass::Like(_))
            && !is_bystander(name);
    }

    pub(super) fn is_player(&self) -> bool {
        self.class == ThingClass::Player || self.may_be_player
    }

    /// The page has turned out to have it as text.
    pub(super) fn become_text(&mut self) {
        (self.class, self.fit, self.most, self.may_be_player) = (ThingClass::Text, None, 0, false);
        self.known.clear();
    }

    /// What is there in place of a shape that is missing, for a message.
    pub(super) fn instead(&self, tracker: &Tracker) -> String {
        let mut shapes: Vec<_> = tracker
            .shown()
            .filter_map(|it| Some((&it.figure, it.figure.form?, it.figure.inks.last()?)))
            .collect();
        shapes.sort_by(|a, b| b.0.area.total_cmp(&a.0.area));
        let names: Vec<_> = shapes
            .iter()
            .take(3)
            .map(|(_, form, ink)| format!("{} {}", Colour::of(**ink), form.noun()))
            .collect();
        if names.is_empty() || self.class.is_text() {
            String::new()
        } else {
            format!(" (the shapes were: {})", names.join(", "))
        }
    }

    /// Lines are counted as they come, and shapes from the left.
    fn pick<'a>(&mut self, which: Ordinal, mut all: Vec<&'a Track>) -> Option<&'a Track> {
        all.sort_by(|a, b| a.figure.rect.x.total_cmp(&b.figure.rect.x));
        if self.class.is_text() {
            let new = all
                .iter()
                .map(|it| it.id)
                .filter(|id| !self.order.contains(id))
                .collect::<Vec<_>>();
            self.order.extend(new.into_iter().take(64usize.saturating_sub(self.order.len())));
        } else {
            self.order = all.iter().filter(|it| it.is_shown).map(|it| it.id).collect();
        }
        let id = match which {
            Ordinal::Nth(n) => self.order.get(n.checked_sub(1)?),
            Ordinal::Last => self.order.last(),
        };
        all.into_iter().find(|it| Some(&it.id) == id)
    }

    /// The title is the tallest of the first lines that are large, or are not at the foot.
    fn choose_title(&mut self, tracker: &Tracker) {
        let height = |it: &Track| it.figure.rect.height / tracker.area.height;
        let could_be = |it: &&Track| {
            let down = (it.figure.rect.centre().1 - tracker.area.y) / tracker.area.height;
            let is_garbled =
                matches!(it.figure.kind, FigureKind::Line { confidence, .. } if confidence < 0.45);
            !is_garbled
                && letters(&it.figure) >= 2
                && (height(it) >= 0.085 || down < 0.72 && height(it) >= 0.025)
        };
        let tallest =
            tracker.shown().filter(could_be).max_by(|a, b| height(a).total_cmp(&height(b)));
        let own = self.title.as_ref().and_then(|(id, _)| tracker.shown().find(|it| it.id == *id));
        let next = match (&self.title, own, tallest) {
            (None, _, tallest) => tallest,
            (_, Some(own), Some(rival))
                if height(rival) > 1.25 * height(own) && rival.born - own.born < 0.5 =>
            {
                Some(rival)
            }
            (_, Some(own), Some(rival))
                if height(rival) > 1.6 * height(own)
                    && height(own) < 0.045
                    && letters(&rival.figure) > 3 =>
            {
                let [small, large] = [own, rival].map(|it| it.figure.text().unwrap_or_default());
                self.misgiving = Some(format!("the title may be \"{small}\" or \"{large}\""))
                    .filter(|_| self.class == ThingClass::Title);
                Some(rival)
            }
            (Some((_, text)), None, _) => tracker.shown().find(|it| {
                letters(&it.figure) >= 2
                    && it.figure.text().is_some_and(|own| is_same_line(own, text))
            }),
            (_, own, _) => own,
        };
        if let Some(next) = next {
            let (old, new) = (
                self.title.take().filter(|(id, _)| *id == next.id),
                next.figure.text().unwrap_or_default(),
            );
            self.title =
                old.filter(|(_, text)| text.len() >= new.len()).or(Some((next.id, new.to_owned())));
        }
    }

    /// A line that is no larger than the captions is one of them, wherever it stands.
    fn compare_with_title(&mut self, tracker: &Tracker) {
        let is_title = |it: &&Track| self.title.as_ref().is_some_and(|(id, _)| *id == it.id);
        let is_caption =
            |it: &&Track| !is_title(it) && self.known.contains(&it.id) && it.entrance.is_some();
        let height = |it: Option<&Track>| it.map(|it| it.figure.rect.height);
        let (caption, title) =
            (height(tracker.shown().find(is_caption)), height(tracker.shown().find(is_title)));
        let was_alone = self.heights.0.is_none();
        self.heights = (caption.or(self.heights.0), title.or(self.heights.1));
        let (Some(caption), Some(own)) = self.heights else { return };
        let Some((id, text)) = self.title.take_if(|_| own < 1.12 * caption) else { return };
        self.heights.1 = None;
        if was_alone && title.is_none() && !self.known.contains(&id) {
            self.misgiving = Some(format!("\"{text}\" may be the title or a caption"));
        }
    }

    fn grade(&self, track: &Track, tracker: &Tracker) -> Option<ThingFit> {
        let (figure, is_known) = (&track.figure, self.known.contains(&track.id));
        let is_title = self.title.as_ref().is_some_and(|(id, _)| *id == track.id);
        let is_fading = is_known && figure.strength < 0.8 * track.strongest();
        if self.colour.is_some_and(|colour| !figure.is(colour) && !is_fading) {
            return None;
        }
        let is_drawn = !figure.is_text() && !matches!(figure.kind, FigureKind::Picture(_));
        // A colour picks a part out of a drawing. Without one, a thing is all that hangs together.
        let is_thing = is_drawn
            && if self.colour.is_some() {
                figure.kind != FigureKind::Group
            } else {
                !figure.is_part()
            };
        let by_colour = if self.colour.is_some() { ThingFit::Sure } else { ThingFit::Possible };
        let sure = |is_so: bool| is_so.then_some(ThingFit::Sure);
        match self.class {
            ThingClass::Text => {
                sure(figure.text().is_some() && self.is_its_line(track, tracker.area))
            }
            ThingClass::File => sure(
                matches!(&figure.kind, FigureKind::Picture(name) if Some(&**name) == as_file(&self.thing)),
            ),
            ThingClass::Title => sure(is_title),
            ThingClass::Caption => sure(
                letters(figure) > 0
                    && (!is_title
                        || room(Direction::Up, figure.rect, tracker.area)
                            > 0.6 * tracker.area.height),
            ),
            ThingClass::Writing => sure(figure.text().is_some()),
            ThingClass::Counter => (!number::find_all(figure.text()?).is_empty())
                .then_some(if track.recounts > 1 { ThingFit::Sure } else { ThingFit::Possible }),
            ThingClass::Unknown | ThingClass::Like(_)
                if self.may_be_player && !tracker.player_finder.player.is_empty() =>
            {
                sure(tracker.player_finder.has(track.id))
            }
            ThingClass::Player if !tracker.player_finder.player.is_empty() => {
                sure(tracker.player_finder.has(track.id))
            }
            ThingClass::Player => is_thing.then_some(ThingFit::Possible),
            ThingClass::Unknown => is_thing.then_some(by_colour),
            ThingClass::Sprite => sure(
                is_thing
                    || is_drawn
                        && figure.is_part()
                        && figure.form.is_some_and(|it| it != ShapeForm::Speck)
                        && figure.area >= (LEAST_PART * tracker.area.width).powi(2),
            ),
            ThingClass::Anything => sure(is_thing || figure.text().is_some()),
            ThingClass::Of(forms) | ThingClass::Like(forms) => match figure.form {
                _ if !is_drawn => None,
                // Anything is a speck as it begins to be drawn.
                Some(ShapeForm::Speck)
                    if track.entrance.is_none() || figure.is_part() && self.colour.is_none() =>
                {
                    None
                }
                Some(ShapeForm::Speck) if !forms.contains(&ShapeForm::Speck) => Some(by_colour)
                    .filter(|_| matches!(forms, [ShapeForm::Circle | ShapeForm::Square])),
                Some(form) if forms.contains(&form) && figure.kind != FigureKind::Group => {
                    Some(ThingFit::Sure)
                }
                _ if matches!(self.class, ThingClass::Like(_)) => is_thing.then_some(by_colour),
                None => (figure.kind != FigureKind::Group
                    && (is_known || track.entrance.is_some() || is_cut(figure, tracker.area))
                    && (figure.is_part()
                        || matches!(figure.kind, FigureKind::Sprite { .. })
                        || is_cut(figure, tracker.area)
                        || is_known))
                    .then_some(if is_known { self.fit? } else { ThingFit::Possible }),
                Some(_) => None,
            },
            ThingClass::Drawing => (is_drawn
                && figure.kind != FigureKind::Group
                && matches!(figure.form, None | Some(ShapeForm::Line)))
            .then_some(by_colour),
        }
    }

    /// Whether a line is where the page has the text, or is that text cut short.
    fn is_its_line(&self, track: &Track, area: Rect) -> bool {
        let figure = &track.figure;
        let is_placed = self
            .places
            .iter()
            .any(|it| figure.rect.share_in(it).max(it.share_in(&figure.rect)) > 0.6);
        let (Description::Text(Pattern::Literal(wanted)), Some(text)) =
            (&self.thing.what, figure.text())
        else {
            return is_placed || self.known.contains(&track.id);
        };
        let has_its_digits = text.chars().filter(|c| c.is_numeric()).all(|c| wanted.contains(c));
        let is_part = has_its_digits && is_same_line(text, wanted);
        is_placed
            || is_part
                && (self.known.contains(&track.id) || is_cut(figure, area) && letters(figure) >= 4)
    }
}

/// Whether an edge of the picture cuts a figure. Text may be cut between two letters.
pub(super) fn is_cut(figure: &Figure, area: Rect) -> bool {
    if matches!(
        figure.kind,
        FigureKind::Sprite { .. } | FigureKind::Element | FigureKind::Picture(_)
    ) {
        return figure.rect.share_in(&area.grown(1.5)) < 0.97;
    }
    let margin = |way| match way {
        Direction::Left | Direction::Right if figure.is_text() => {
            (0.25 * figure.rect.height).max(0.004 * area.width)
        }
        _ => 0.0017 * area.width,
    };
    Direction::ALL.into_iter().any(|way| room(way, figure.rect, area) <= margin(way))
}
