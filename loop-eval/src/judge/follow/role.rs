//! What a name stands for in a picture, and which of the things there fit it.

use rustc_hash::FxHashSet;

use crate::scene::Rect;
use crate::text::word::{WordSet, words};
use crate::vision::{Cast, Figure, Form, Nature, Track, is_same_line, room};
use loop_formula::{
    Colour, Direction, Kind, Named, Ordinal, Pattern, Pick, Thing, What, is_bystander, number,
};

/// What games and animations draw, as opposed to what pages label.
static SHAPES: WordSet = WordSet::new(
    "ball circle square rectangle triangle dot disc shape object sprite player character ship \
     spaceship rocket car paddle balloon bird puck block box marker hero enemy coin thing tile",
);
const PICTURE_FILES: [&str; 7] = [".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".svg"];
const ROUND: &[Form] = &[Form::Circle, Form::Speck, Form::Ellipse];
const BOXY: &[Form] = &[Form::Rectangle, Form::Square];

/// What a noun says of a thing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Class {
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
    Of(&'static [Form]),
    /// Likely to have one of these forms, and otherwise anything.
    Like(&'static [Form]),
    /// Anything but a plain shape.
    Drawing,
    Unknown,
}

static CLASSES: [(WordSet, Class); 19] = [
    (WordSet::new("title heading headline"), Class::Title),
    (WordSet::new("caption subtitle label"), Class::Caption),
    (WordSet::new("text writing"), Class::Writing),
    (WordSet::new("counter"), Class::Counter),
    (
        WordSet::new(
            "player character hero avatar ship spaceship rocket car paddle runner knight snake bird",
        ),
        Class::Player,
    ),
    (WordSet::new("sprite shape"), Class::Sprite),
    (WordSet::new("thing object"), Class::Anything),
    (WordSet::new("circle disc disk ring"), Class::Of(&[Form::Circle])),
    (WordSet::new("dot"), Class::Of(ROUND)),
    (WordSet::new("ellipse oval"), Class::Of(&[Form::Ellipse])),
    (WordSet::new("square diamond"), Class::Of(&[Form::Square])),
    (WordSet::new("rectangle bar"), Class::Of(BOXY)),
    (WordSet::new("triangle"), Class::Of(&[Form::Triangle])),
    (WordSet::new("pentagon"), Class::Of(&[Form::Pentagon])),
    (WordSet::new("hexagon"), Class::Of(&[Form::Hexagon])),
    (WordSet::new("star"), Class::Of(&[Form::Star])),
    (WordSet::new("ball puck marble balloon bubble sun moon planet"), Class::Like(ROUND)),
    (WordSet::new("box block tile section card"), Class::Like(BOXY)),
    (WordSet::new("arrow curve line row axis heart"), Class::Drawing),
];

/// The description of a thing, if on any page it may be a shape that only the picture shows.
pub(in crate::judge) fn as_shape(thing: &Thing) -> Option<&Named> {
    let What::Named(named @ Named { quoted: false, tone: None, saying: None, .. }) = &thing.what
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
    let What::Text(Pattern::Literal(name)) = &thing.what else { return None };
    let is_its_ending = |end: &&str| name.len() > end.len() && name.to_lowercase().ends_with(end);
    PICTURE_FILES.iter().any(is_its_ending).then_some(name)
}

impl Class {
    pub(super) fn of(thing: &Thing) -> Self {
        match &thing.what {
            _ if as_file(thing).is_some() => Self::File,
            _ if thing.such_that.is_some()
                || thing.within.is_some() && as_shape(thing).is_none() =>
            {
                Self::Text
            }
            What::Named(named @ Named { quoted: false, tone: None, saying: None, .. }) => {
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
pub(super) enum Fit {
    /// Nothing speaks against it.
    Possible,
    Sure,
}

#[derive(Debug)]
pub(super) struct Role {
    pub(super) thing: Thing,
    pub(super) class: Class,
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
    pub(super) fit: Option<Fit>,
    /// The most things that have fitted at once.
    pub(super) most: usize,
    /// Why earlier frames may have been about another thing.
    pub(super) misgiving: Option<String>,
}

fn letters(figure: &Figure) -> usize {
    figure.text().map_or(0, |text| text.chars().filter(|c| c.is_alphabetic()).count())
}

impl Role {
    pub(super) fn new(thing: &Thing) -> Self {
        let colour = if let What::Named(named) = &thing.what { named.colour } else { None };
        let (thing, class) = (thing.clone(), Class::of(thing));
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
    pub(super) fn cast<'a>(&mut self, cast: &'a Cast) -> Vec<&'a Track> {
        if matches!(self.class, Class::Title | Class::Caption) {
            self.choose_title(cast);
        }
        if self.class == Class::Caption {
            self.compare_with_title(cast);
        }
        let graded: Vec<_> =
            cast.shown().filter_map(|it| Some((it, self.grade(it, cast)?))).collect();
        self.fit = self.fit.max(graded.iter().map(|(_, fit)| *fit).max());
        let mut all: Vec<&Track> =
            graded.iter().filter(|(_, fit)| Some(*fit) == self.fit).map(|(it, _)| *it).collect();
        let gone = cast.tracks.iter().filter(|it| !it.is_shown && self.known.contains(&it.id));
        all.extend(gone.filter(|it| self.grade(it, cast) >= self.fit || self.class.is_text()));
        // A fleck of its colour is not the ball.
        if matches!(
            self.class,
            Class::Of(_) | Class::Like(_) | Class::Drawing | Class::Unknown | Class::Player
        ) && self.thing.pick == Pick::The
            && self.fit == Some(Fit::Sure)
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
        let What::Named(Named { name: Some(name), colour: None, .. }) = &self.thing.what else {
            return;
        };
        self.may_be_player = self.thing.pick == Pick::The
            && matches!(self.class, Class::Unknown | Class::Like(_))
            && !is_bystander(name);
    }

    pub(super) fn is_player(&self) -> bool {
        self.class == Class::Player || self.may_be_player
    }

    /// The page has turned out to have it as text.
    pub(super) fn become_text(&mut self) {
        (self.class, self.fit, self.most, self.may_be_player) = (Class::Text, None, 0, false);
        self.known.clear();
    }

    /// What is there in place of a shape that is missing, for a message.
    pub(super) fn instead(&self, cast: &Cast) -> String {
        let mut shapes: Vec<_> = cast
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
    fn choose_title(&mut self, cast: &Cast) {
        let height = |it: &Track| it.figure.rect.height / cast.area.height;
        let could_be = |it: &&Track| {
            let down = (it.figure.rect.centre().1 - cast.area.y) / cast.area.height;
            let is_garbled =
                matches!(it.figure.nature, Nature::Line { confidence, .. } if confidence < 0.45);
            !is_garbled
                && letters(&it.figure) >= 2
                && (height(it) >= 0.085 || down < 0.72 && height(it) >= 0.025)
        };
        let tallest = cast.shown().filter(could_be).max_by(|a, b| height(a).total_cmp(&height(b)));
        let own = self.title.as_ref().and_then(|(id, _)| cast.shown().find(|it| it.id == *id));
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
                    .filter(|_| self.class == Class::Title);
                Some(rival)
            }
            (Some((_, text)), None, _) => cast.shown().find(|it| {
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
    fn compare_with_title(&mut self, cast: &Cast) {
        let is_title = |it: &&Track| self.title.as_ref().is_some_and(|(id, _)| *id == it.id);
        let is_caption =
            |it: &&Track| !is_title(it) && self.known.contains(&it.id) && it.entrance.is_some();
        let height = |it: Option<&Track>| it.map(|it| it.figure.rect.height);
        let (caption, title) =
            (height(cast.shown().find(is_caption)), height(cast.shown().find(is_title)));
        let was_alone = self.heights.0.is_none();
        self.heights = (caption.or(self.heights.0), title.or(self.heights.1));
        let (Some(caption), Some(own)) = self.heights else { return };
        let Some((id, text)) = self.title.take_if(|_| own < 1.12 * caption) else { return };
        self.heights.1 = None;
        if was_alone && title.is_none() && !self.known.contains(&id) {
            self.misgiving = Some(format!("\"{text}\" may be the title or a caption"));
        }
    }

    fn grade(&self, track: &Track, cast: &Cast) -> Option<Fit> {
        let (figure, is_known) = (&track.figure, self.known.contains(&track.id));
        let is_title = self.title.as_ref().is_some_and(|(id, _)| *id == track.id);
        let is_fading = is_known && figure.strength < 0.8 * track.strongest();
        if self.colour.is_some_and(|colour| !figure.is(colour) && !is_fading) {
            return None;
        }
        let is_drawn = !figure.is_text() && !matches!(figure.nature, Nature::Picture(_));
        // A colour picks a part out of a drawing. Without one, a thing is all that hangs together.
        let is_thing = is_drawn
            && if self.colour.is_some() {
                figure.nature != Nature::Group
            } else {
                !figure.is_part()
            };
        let by_colour = if self.colour.is_some() { Fit::Sure } else { Fit::Possible };
        let sure = |is_so: bool| is_so.then_some(Fit::Sure);
        match self.class {
            Class::Text => sure(figure.text().is_some() && self.is_its_line(track, cast.area)),
            Class::File => sure(
                matches!(&figure.nature, Nature::Picture(name) if Some(&**name) == as_file(&self.thing)),
            ),
            Class::Title => sure(is_title),
            Class::Caption => sure(
                letters(figure) > 0
                    && (!is_title
                        || room(Direction::Up, figure.rect, cast.area) > 0.6 * cast.area.height),
            ),
            Class::Writing => sure(figure.text().is_some()),
            Class::Counter => (!number::find_all(figure.text()?).is_empty())
                .then_some(if track.recounts > 1 { Fit::Sure } else { Fit::Possible }),
            Class::Unknown | Class::Like(_)
                if self.may_be_player && !cast.control.player.is_empty() =>
            {
                sure(cast.control.has(track.id))
            }
            Class::Player if !cast.control.player.is_empty() => sure(cast.control.has(track.id)),
            Class::Player => is_thing.then_some(Fit::Possible),
            Class::Unknown => is_thing.then_some(by_colour),
            Class::Sprite => sure(
                is_thing
                    || is_drawn
                        && figure.is_part()
                        && figure.form.is_some_and(|it| it != Form::Speck)
                        && figure.area >= (LEAST_PART * cast.area.width).powi(2),
            ),
            Class::Anything => sure(is_thing || figure.text().is_some()),
            Class::Of(forms) | Class::Like(forms) => match figure.form {
                _ if !is_drawn => None,
                // Anything is a speck as it begins to be drawn.
                Some(Form::Speck)
                    if track.entrance.is_none() || figure.is_part() && self.colour.is_none() =>
                {
                    None
                }
                Some(Form::Speck) if !forms.contains(&Form::Speck) => {
                    Some(by_colour).filter(|_| matches!(forms, [Form::Circle | Form::Square]))
                }
                Some(form) if forms.contains(&form) && figure.nature != Nature::Group => {
                    Some(Fit::Sure)
                }
                _ if matches!(self.class, Class::Like(_)) => is_thing.then_some(by_colour),
                None => (figure.nature != Nature::Group
                    && (is_known || track.entrance.is_some() || is_cut(figure, cast.area))
                    && (figure.is_part()
                        || matches!(figure.nature, Nature::Sprite { .. })
                        || is_cut(figure, cast.area)
                        || is_known))
                    .then_some(if is_known { self.fit? } else { Fit::Possible }),
                Some(_) => None,
            },
            Class::Drawing => (is_drawn
                && figure.nature != Nature::Group
                && matches!(figure.form, None | Some(Form::Line)))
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
        let (What::Text(Pattern::Literal(wanted)), Some(text)) = (&self.thing.what, figure.text())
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
    if matches!(figure.nature, Nature::Sprite { .. } | Nature::Element | Nature::Picture(_)) {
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
