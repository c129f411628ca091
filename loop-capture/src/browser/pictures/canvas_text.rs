//! Reads the text that only a canvas's pixels show, and puts it in the scene.

use std::collections::{BTreeMap, VecDeque};

use loop_eval::{Frame, Node, NodeId, NodeKind, Observation, Rect, Scene, SceneChange};

use crate::Error;
use crate::browser::probe::LegibleArea;
use crate::ocr::{self, PictureText, Raster, TextLine, TextReader};
use crate::pixels::line_node;

/// No node of a document has such an id.
const FIRST_ID: NodeId = 0xffff_ffff << 32;
const NO_ENGINE: &str = "the canvas may have text in its pictures, and no OCR engine is installed";

/// An observation that waits for the text of a picture: its own, if it has one, or an earlier one.
struct Waiting {
    observation: Observation,
    area: Option<Rect>,
    has_picture: bool,
}

#[derive(Default)]
pub(crate) struct CanvasText {
    /// Nothing until a picture needs it.
    reader: Option<Result<TextReader, Error>>,
    held: VecDeque<Waiting>,
    pages: VecDeque<PictureText>,
    /// The scene as the page tells it.
    scene: Scene,
    /// Each canvas as it was passed on.
    canvases: BTreeMap<NodeId, Node>,
    /// The part that is being read, and its lines.
    area: Option<Rect>,
    lines: Vec<TextLine>,
    shown: Vec<Node>,
}

impl CanvasText {
    /// Takes an observation, and gives those whose text is known.
    pub(crate) async fn push(
        &mut self,
        observation: Observation,
        legible: Option<LegibleArea>,
    ) -> Vec<Observation> {
        let (area, image) = legible.map(|it| (it.area, it.image)).unzip();
        let mut has_picture = false;
        if let Some(image) = image.flatten() {
            if self.reader.is_none() {
                self.reader = Some(ocr::engine().await.map(TextReader::new));
            }
            if let Some(Ok(reader)) = &mut self.reader {
                let read = reader.push(observation.time(), Raster::from_rgb(&image)).await;
                has_picture = true;
                self.take(read);
            }
        }
        self.held.push_back(Waiting { observation, area, has_picture });
        self.release()
    }

    /// Gives all that is held back.
    pub(crate) async fn flush(&mut self) -> Vec<Observation> {
        if let Some(Ok(reader)) = self.reader.as_mut().filter(|_| !self.held.is_empty()) {
            let read = reader.flush().await;
            self.take(read);
        }
        self.release()
    }

    pub(crate) fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    pub(crate) fn note(&self) -> Option<String> {
        Some(match self.reader.as_ref()? {
            Ok(reader) => reader.note(),
            Err(error) => format!("The canvas's text was not read from its pixels: {error}."),
        })
    }

    fn take(&mut self, read: Result<Vec<PictureText>, Error>) {
        match read {
            Ok(pages) => self.pages.extend(pages),
            Err(error) => self.reader = Some(Err(error)),
        }
    }

    fn is_unable(&self) -> bool {
        matches!(self.reader, Some(Err(_)))
    }

    fn release(&mut self) -> Vec<Observation> {
        let mut due = Vec::new();
        while let Some(held) = self.held.pop_front() {
            if held.has_picture && self.pages.is_empty() && !self.is_unable() {
                self.held.push_front(held);
                break;
            }
            let Waiting { mut observation, area, has_picture } = held;
            let page = has_picture.then(|| self.pages.pop_front()).flatten();
            if let Observation::Frame(frame) = &mut observation {
                self.add_text(frame, area, page.and_then(|page| page.lines));
            }
            due.push(observation);
        }
        due
    }

    fn add_text(&mut self, frame: &mut Frame, area: Option<Rect>, lines: Option<Vec<TextLine>>) {
        for change in &frame.changes {
            match change {
                SceneChange::Put(node) if node.element().is_some_and(|it| it.tag == "canvas") => {
                    self.canvases.insert(node.id, node.clone());
                }
                SceneChange::Put(_) => {}
                SceneChange::Remove(id) => drop(self.canvases.remove(id)),
                SceneChange::Clear => (self.canvases, self.shown, self.area) = Default::default(),
            }
        }
        self.scene.apply(&frame.changes);
        self.area = area.or(self.area);
        self.lines = lines.unwrap_or(std::mem::take(&mut self.lines));
        let is_read = |node: &Node| self.area.is_some_and(|area| area.intersects(&node.rect));
        let own = self.canvases.keys().filter_map(|id| self.scene.get(*id));
        let host = own.filter(|it| it.visible && is_read(it)).map(|it| it.id).next_back();
        let shown = host.filter(|_| !self.is_unable()).map_or(Vec::new(), |it| self.nodes(it));

        let gone = self.shown.iter().skip(shown.len()).map(|it| SceneChange::Remove(it.id));
        let new = shown.iter().filter(|it| !self.shown.contains(it)).cloned();
        frame.changes.extend(gone.chain(new.map(SceneChange::Put)));
        let is_unable = self.is_unable();
        for (id, passed) in &mut self.canvases {
            let Some(mut node) = self.scene.get(*id).cloned() else { continue };
            let is_read = is_read(&node);
            if let NodeKind::Element(element) = &mut node.kind {
                element.children.extend(shown.iter().map(|it| it.id).filter(|_| host == Some(*id)));
                // Until its page has loaded, a game has not begun.
                element.unread.take_if(|_| is_read && !is_unable || !frame.ready);
                if is_read && is_unable {
                    element.unread.get_or_insert_with(|| NO_ENGINE.to_owned());
                }
            }
            if node != *passed {
                passed.clone_from(&node);
                frame.changes.push(SceneChange::Put(node));
            }
        }
        self.shown = shown;
    }

    /// The lines that the page has not told itself, as children of a canvas.
    fn nodes(&self, host: NodeId) -> Vec<Node> {
        let texts = self.scene.walk().filter(|(node, _)| node.visible && node.text().is_some());
        let known: Vec<Rect> = texts.map(|(node, _)| node.rect).collect();
        let nodes =
            self.lines.iter().map(|it| line_node(it.clone(), self.area.unwrap_or_default()));
        let is_known = |node: &Node| {
            let shared = |rect: &Rect| {
                let width = rect.right().min(node.rect.right()) - rect.x.max(node.rect.x);
                if rect.intersects(&node.rect) { width } else { 0.0 }
            };
            known.iter().map(shared).sum::<f32>() * 2.0 > node.rect.width
        };
        let own = (FIRST_ID..).zip(nodes.filter(|node| !is_known(node)));
        own.map(|(id, node)| Node { id, parent: Some(host), ..node }).collect()
    }
}
