//! Makes frames of pictures and of the lines that were read from them.

use std::sync::Arc;

use image::RgbImage;
use loop_eval::{Frame, Node, NodeId, NodeKind, Picture, Rect, SceneChange, Text, TextSource};

use crate::ocr::TextLine;

/// Remembers the frame before, since each is told as a difference.
#[derive(Debug, Default)]
pub(crate) struct Framer {
    viewport: Option<Rect>,
    /// In reading order.
    shown: Vec<Node>,
    last_id: NodeId,
}

impl Framer {
    /// The next frame. `lines` is `None` where they are as they were.
    pub(crate) fn frame(
        &mut self,
        t: f64,
        (width, height): (u32, u32),
        picture: Option<RgbImage>,
        lines: Option<Vec<TextLine>>,
    ) -> Frame {
        let area = Rect { x: 0.0, y: 0.0, width: width as f32, height: height as f32 };
        Frame {
            t,
            ready: true,
            viewport: (self.viewport.replace(area) != Some(area)).then_some(area),
            picture: picture.map(|image| Picture { image: Arc::new(image), area, sprites: None }),
            changes: lines.map(|lines| self.show(lines, area)).unwrap_or_default(),
            ..Frame::default()
        }
    }

    fn show(&mut self, lines: Vec<TextLine>, area: Rect) -> Vec<SceneChange> {
        let mut unclaimed: Vec<&Node> = self.shown.iter().collect();
        let mut nodes: Vec<Node> = lines.into_iter().map(|line| line_node(line, area)).collect();
        for node in &mut nodes {
            node.id = claim(&mut unclaimed, node).unwrap_or_else(|| {
                self.last_id += 1;
                self.last_id
            });
        }
        // A scene keeps its roots in the order in which they came, so from the first that is out
        // of order they all come again.
        let mut staying = self.shown.iter().filter(|old| nodes.iter().any(|new| new.id == old.id));
        let in_order =
            nodes.iter().take_while(|new| staying.next().is_some_and(|old| old.id == new.id));
        let (kept, moved) = nodes.split_at(in_order.count());
        let removed = self.shown.iter().filter(|old| kept.iter().all(|new| new.id != old.id));
        let put = kept.iter().filter(|new| !self.shown.contains(new)).chain(moved);
        let changes = (removed.map(|old| SceneChange::Remove(old.id)))
            .chain(put.cloned().map(SceneChange::Put))
            .collect();
        self.shown = nodes;
        changes
    }
}

/// A line of a picture of an area, as a node with no id yet.
pub(crate) fn line_node(
    TextLine { text, confidence, place: [x, y, width, height] }: TextLine,
    area: Rect,
) -> Node {
    let (across, down) = (area.width, area.height);
    Node {
        id: 0,
        parent: None,
        rect: Rect {
            x: (area.x + x * across).round(),
            y: (area.y + y * down).round(),
            width: (width * across).round(),
            height: (height * down).round(),
        },
        visible: true,
        kind: NodeKind::Text(Text {
            text,
            source: TextSource::Ocr { confidence },
            ..Text::default()
        }),
    }
}

/// Takes the id of the nearest earlier line with the same words.
fn claim(earlier: &mut Vec<&Node>, new: &Node) -> Option<NodeId> {
    let distance = |old: &Node| (old.rect.x - new.rect.x).hypot(old.rect.y - new.rect.y);
    let words = &new.text()?.text;
    let same = earlier.iter().enumerate();
    let same = same.filter(|(_, old)| old.text().is_some_and(|old| old.text == *words));
    let (index, _) = same.min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)))?;
    Some(earlier.swap_remove(index).id)
}

#[cfg(test)]
mod tests {
    use loop_eval::Scene;

    use super::*;

    #[test]
    fn lines_keep_their_ids_and_their_reading_order() {
        let (mut framer, mut scene) = (Framer::default(), Scene::default());
        let mut show = |lines: &[(&str, f32)]| {
            let line = |(text, y): &(&str, f32)| TextLine {
                text: (*text).to_owned(),
                confidence: 1.0,
                place: [0.0, *y, 0.5, 0.1],
            };
            let lines = Some(lines.iter().map(line).collect());
            scene.apply(&framer.frame(0.0, (100, 100), None, lines).changes);
            scene.walk().map(|(node, _)| (node.id, node.rect.y as u32)).collect::<Vec<_>>()
        };
        assert_eq!(show(&[("Score", 0.2), ("1", 0.4)]), [(1, 20), (2, 40)]);
        assert_eq!(show(&[("Score", 0.3), ("2", 0.4)]), [(1, 30), (3, 40)]);
        assert_eq!(show(&[("Title", 0.0), ("Score", 0.3), ("2", 0.4)]), [(4, 0), (1, 30), (3, 40)]);
        assert_eq!(show(&[]), []);
    }
}
