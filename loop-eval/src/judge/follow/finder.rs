//! Finds a thing in each frame: on the page if it is there, and otherwise in the picture.

use super::matcher::{ThingClass, ThingMatcher, as_shape};
use crate::judge::doubt;
use crate::judge::history::FrameHistory;
use crate::judge::reading::FrameView;
use crate::judge::scope::Scope;
use crate::page::{Page, SearchPurpose, Spot};
use crate::scene::TextSource;
use crate::vision::{Absence, Figure, FigureKind, Track};
use loop_formula::Thing;

#[derive(Debug)]
pub(super) struct Finder {
    pub(super) matcher: ThingMatcher,
    /// The element that it is, once the page has had one, and where that is now.
    element: Option<Track>,
    on_page: Option<Figure>,
    /// What the page last had it read, and whether that has changed since this was asked.
    text: Option<String>,
    pub(super) has_ticked: bool,
    /// Whether it may have been in writing that could not be read.
    pub(super) is_doubted: bool,
}

impl Finder {
    pub(super) fn new(thing: &Thing) -> Self {
        Self {
            matcher: ThingMatcher::new(thing),
            element: None,
            on_page: None,
            text: None,
            has_ticked: false,
            is_doubted: false,
        }
    }

    pub(super) fn is_element(&self) -> bool {
        self.element.is_some()
    }

    /// Takes a frame, and gives the things that it stands for, with those that have lately gone.
    pub(super) fn find<'a>(&'a mut self, view: &FrameView<'a>) -> Vec<&'a Track> {
        view.page.inspect(|page| self.look_on(page));
        let (t, area) = (view.t, view.viewport);
        let figure = self.on_page.clone().map(|it| match view.sight {
            Some(sight) => Figure { inks: it.inks.clone(), ..sight.as_text(it) },
            None => it,
        });
        match (&mut self.element, figure) {
            (Some(track), Some(figure)) => {
                track.absence.take_if(|it| it.back.is_some());
                track.absence.iter_mut().for_each(|it| it.back = Some((t, true)));
                track.see(t, figure, area, (0.0, 0.0));
            }
            (Some(track), None) if track.is_shown => {
                track
                    .lose(area, Some(Absence::of(track, t)).filter(|_| !track.is_leaving(t, area)));
            }
            (Some(track), None) => track.absence.iter_mut().for_each(|it| it.frames += 1),
            (None, figure) => self.element = figure.map(|it| Track::new(0, t, it)),
        }
        match (&self.element, view.tracker) {
            (None, Some(tracker)) => self.matcher.fitting(tracker),
            (element, _) => element.iter().collect(),
        }
    }

    fn look_on(&mut self, page: &Page<'_>) {
        let ThingMatcher { thing, class, .. } = &self.matcher;
        let is_shape = as_shape(thing).is_some();
        let is_drawn = |spot: &Spot| {
            page.node(spot.entry).text().is_some_and(|it| it.source != TextSource::Dom)
        };
        // A title that mentions the ball is not the ball.
        let is_it = |spot: &Spot| {
            !is_shape
                || page.value(spot).len() <= 4
                    && page.element(spot.entry).is_some_and(|it| it.tag != "canvas")
        };
        let history = FrameHistory::default();
        let scope = Scope::new(page, &history);
        let found = scope.find(thing, SearchPurpose::Presence).into_iter().filter(is_it);
        self.is_doubted |= class.is_text()
            && (doubt::of_absence(&scope, thing).is_some() || page.unread(&page.all()).is_some());
        let (lines, elements): (Vec<Spot>, Vec<Spot>) = found.partition(is_drawn);
        if let Some(text) = elements.iter().chain(&lines).next().map(|it| page.value(it)) {
            self.has_ticked |= self.text.replace(text.to_owned()).is_some_and(|last| last != text);
        }
        self.on_page = elements.first().map(|spot| Figure {
            inks: page.colours(spot).first().copied().into_iter().collect(),
            ..Figure::boxed(FigureKind::Element, page.rect(spot))
        });
        // "The score" is the line that is labelled so.
        if *class == ThingClass::Unknown && !lines.is_empty() {
            self.matcher.become_text();
        }
        self.matcher.places = lines.iter().map(|it| page.rect(it)).collect();
    }
}
