//! Joins the documents of tabs and iframes into one scene.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use loop_eval::{
    Element, Frame, Location, Node, NodeId, NodeKind, Rect, Scene, SceneChange, Snapshot, Text,
    TextSource,
};

use super::console::call_sites;
use crate::browser::probe::{DocumentFrame, Host, WireNode};

/// Numbers the documents of a recording, from 1.
pub(super) type DocumentId = u32;

/// How long an iframe may be without a document that reports, before it counts as unread.
const LOAD_SECONDS: f64 = 0.6;
/// Native dialogs take the ids of no document.
const DIALOGS: DocumentId = 0;

#[derive(Debug, Default)]
pub(super) struct Composer {
    documents: HashMap<DocumentId, DocumentState>,
    /// The documents that have said they are in a window of another, oldest first.
    links: HashMap<(DocumentId, u64), Vec<DocumentId>>,
    /// Each tab's own document. The last is in front.
    tabs: Vec<(String, DocumentId)>,
    /// The top document of the scene as last composed.
    front: Option<DocumentId>,
    dialog_count: u64,
    dialog_nodes: Vec<NodeId>,
}

#[derive(Debug, Default)]
struct DocumentState {
    nodes: BTreeMap<NodeId, Node>,
    root: Option<NodeId>,
    frame_elements: BTreeMap<NodeId, FrameElement>,
    ready: bool,
    location: Location,
    viewport: Rect,
    /// What the scene has yet to be told.
    changed: BTreeSet<NodeId>,
    removed: Vec<NodeId>,
    relocated: bool,
    scrolled: bool,
    /// How it is in the scene, if it is.
    placement: Option<Placement>,
}

/// A frame element.
#[derive(Debug)]
struct FrameElement {
    host: Host,
    since: f64,
    content: FrameContent,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum FrameContent {
    Awaited,
    Unread,
    Root(NodeId),
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Placement {
    parent: Option<NodeId>,
    x: f32,
    y: f32,
    visible: bool,
}

pub(super) fn node_id(document: DocumentId, local: u64) -> NodeId {
    u64::from(document) << 32 | local & u64::from(u32::MAX)
}

impl Composer {
    pub(super) fn link(&mut self, parent: DocumentId, window: u64, child: DocumentId) {
        self.links.entry((parent, window)).or_default().push(child);
    }

    /// Takes a frame of a document, which is that of `tab` if one is given.
    pub(super) fn read(&mut self, id: DocumentId, tab: Option<&str>, t: f64, frame: DocumentFrame) {
        self.documents.entry(id).or_default().read(id, t, frame);
        let Some(tab) = tab else { return };
        match self.tabs.iter_mut().find(|(name, _)| name == tab) {
            Some((_, old)) if *old < id => {
                let old = std::mem::replace(old, id);
                self.forget(old);
            }
            Some(_) => {}
            // The empty document that a tab starts with is not shown.
            None if self.documents.get(&id).is_some_and(DocumentState::is_placeholder) => {}
            None => self.tabs.push((tab.to_owned(), id)),
        }
    }

    pub(super) fn close_tab(&mut self, tab: &str) {
        if let Some(place) = self.tabs.iter().position(|(name, _)| name == tab) {
            let (_, document) = self.tabs.remove(place);
            self.forget(document);
        }
    }

    fn top(&self) -> Option<DocumentId> {
        self.tabs.last().map(|(_, document)| *document)
    }

    /// Whether a frame of this document is one of the recording's.
    pub(super) fn shows(&self, id: DocumentId) -> bool {
        self.top() == Some(id)
            || self.top().is_some() && self.links.values().flatten().any(|it| *it == id)
    }

    fn forget(&mut self, id: DocumentId) {
        self.documents.remove(&id);
        let inner: Vec<_> = self.links.extract_if(|(parent, _), _| *parent == id).collect();
        inner.into_iter().flat_map(|(_, children)| children).for_each(|child| self.forget(child));
    }

    /// The frame that the documents' frames since the last one add up to.
    pub(super) fn compose(&mut self, t: f64) -> Frame {
        let mut frame = Frame { t, ..Frame::default() };
        frame.changes.extend(self.dialog_nodes.drain(..).map(SceneChange::Remove));
        let Some(top) = self.top() else { return frame };
        let switched = self.front.replace(top) != Some(top);
        if switched {
            frame.changes.push(SceneChange::Clear);
            self.documents.values_mut().for_each(|document| document.placement = None);
        }
        let mut reached = HashSet::new();
        let placement = Placement { parent: None, x: 0.0, y: 0.0, visible: true };
        self.place(top, placement, &mut reached, &mut frame);
        for (_, document) in self.documents.iter_mut().filter(|(id, _)| !reached.contains(id)) {
            document.withdraw(&mut frame.changes);
        }
        self.forget_replaced();
        if let Some(document) = self.documents.get_mut(&top) {
            frame.ready = document.ready;
            let relocated = std::mem::take(&mut document.relocated) || switched;
            let scrolled = std::mem::take(&mut document.scrolled) || switched;
            frame.location = relocated.then(|| document.location.clone());
            frame.viewport = scrolled.then_some(document.viewport);
        }
        frame
    }

    /// The page as it was last composed.
    pub(super) fn snapshot(&self) -> Snapshot {
        let mut scene = Scene::default();
        for document in self.documents.values() {
            let Some(at) = document.placement else { continue };
            document.nodes.values().for_each(|it| scene.apply(&[document.placed(it, at)]));
        }
        let top = self.front.and_then(|it| self.documents.get(&it));
        let (location, viewport) =
            top.map(|it| (it.location.clone(), it.viewport)).unwrap_or_default();
        Snapshot::new(scene, location, viewport)
    }

    /// The frame element that holds a document.
    pub(super) fn host_of(&self, document: DocumentId) -> Option<NodeId> {
        self.documents.get(&document)?.placement?.parent
    }

    /// The frame elements that can be seen and have a document, oldest first.
    pub(super) fn hosts(&self) -> BTreeSet<NodeId> {
        let placements = self.documents.values().filter_map(|it| it.placement);
        placements.filter(|it| it.visible).filter_map(|it| it.parent).collect()
    }

    /// The newest document in a window that has painted.
    fn document_in(&self, parent: DocumentId, window: u64) -> Option<(DocumentId, &DocumentState)> {
        let linked = self.links.get(&(parent, window))?;
        linked.iter().rev().find_map(|id| Some((*id, self.documents.get(id)?)))
    }

    fn forget_replaced(&mut self) {
        let mut replaced = Vec::new();
        for linked in self.links.values_mut() {
            let newest = linked.iter().rposition(|id| self.documents.contains_key(id));
            replaced.extend(linked.drain(..newest.unwrap_or(0)));
        }
        replaced.into_iter().for_each(|id| self.forget(id));
    }

    fn place(
        &mut self,
        id: DocumentId,
        at: Placement,
        reached: &mut HashSet<DocumentId>,
        frame: &mut Frame,
    ) {
        if !reached.insert(id) {
            return;
        }
        let Some(mut document) = self.documents.remove(&id) else { return };
        let mut inner = Vec::new();
        for (element, slot) in &mut document.frame_elements {
            let child = self.document_in(id, slot.host.window);
            let content = match child.and_then(|(_, child)| child.root) {
                Some(root) => FrameContent::Root(root),
                None if frame.t - slot.since > LOAD_SECONDS => FrameContent::Unread,
                None => FrameContent::Awaited,
            };
            if std::mem::replace(&mut slot.content, content) != content {
                document.changed.insert(*element);
            }
            inner.extend(child.map(|(child_id, child)| {
                let placement = Placement {
                    parent: Some(*element),
                    x: at.x + slot.host.x - child.viewport.x,
                    y: at.y + slot.host.y - child.viewport.y,
                    visible: at.visible && document.nodes.get(element).is_some_and(|it| it.visible),
                };
                (child_id, placement)
            }));
        }
        document.emit(at, &mut frame.changes);
        self.documents.insert(id, document);
        for (child, placement) in inner {
            self.place(child, placement, reached, frame);
        }
    }

    /// A frame that shows a native dialog. The next one takes it away.
    pub(super) fn dialog(&mut self, t: f64, kind: &str, message: &str) -> Frame {
        let mut frame = self.compose(t);
        let view = self.top().and_then(|top| self.documents.get(&top)).map(|top| top.viewport);
        let view = view.unwrap_or_default();
        let rect =
            Rect { x: view.x + view.width / 4.0, width: view.width / 2.0, height: 120.0, ..view };
        let [dialog, words] = [1, 2].map(|n| node_id(DIALOGS, 2 * self.dialog_count + n));
        self.dialog_count += 1;
        let attributes = [("role", "alertdialog"), ("native", kind), ("open", "")];
        let element = Element {
            tag: "dialog".to_owned(),
            children: vec![words],
            attributes: attributes.map(|(name, value)| (name.to_owned(), value.to_owned())).into(),
            floating: true,
            ..Element::default()
        };
        let text = message.split_whitespace().collect::<Vec<_>>().join(" ");
        let put =
            |id, parent, kind| SceneChange::Put(Node { id, parent, rect, visible: true, kind });
        frame.changes.push(put(dialog, None, NodeKind::Element(Box::new(element))));
        frame.changes.push(put(
            words,
            Some(dialog),
            NodeKind::Text(Text { text, ..Text::default() }),
        ));
        self.dialog_nodes = vec![dialog, words];
        frame
    }
}

impl DocumentState {
    fn is_placeholder(&self) -> bool {
        self.location.url == "about:blank" && !self.ready
    }

    fn read(&mut self, id: DocumentId, t: f64, frame: DocumentFrame) {
        self.ready = frame.ready;
        if let Some(location) = frame.location {
            (self.location, self.relocated) = (location, true);
        }
        if let Some(viewport) = frame.viewport {
            (self.viewport, self.scrolled) = (viewport.into(), true);
        }
        for gone in frame.remove.into_iter().map(|local| node_id(id, local)) {
            self.nodes.remove(&gone);
            self.frame_elements.remove(&gone);
            self.changed.remove(&gone);
            self.removed.extend(self.placement.map(|_| gone));
        }
        for wire in frame.put {
            let (host, node) = (wire.host, scene_node(id, wire));
            if let Some(host) = host {
                let slot = FrameElement { host, since: t, content: FrameContent::Awaited };
                self.frame_elements.entry(node.id).or_insert(slot).host = host;
            }
            if node.parent.is_none() {
                self.root = Some(node.id);
            }
            self.changed.insert(node.id);
            self.nodes.insert(node.id, node);
        }
    }

    fn emit(&mut self, at: Placement, changes: &mut Vec<SceneChange>) {
        changes.extend(self.removed.drain(..).map(SceneChange::Remove));
        let mut changed = std::mem::take(&mut self.changed);
        if self.placement.replace(at) != Some(at) {
            changed = self.nodes.keys().copied().collect();
        }
        changes.extend(
            changed.iter().filter_map(|id| self.nodes.get(id)).map(|it| self.placed(it, at)),
        );
    }

    fn placed(&self, node: &Node, at: Placement) -> SceneChange {
        let mut node = node.clone();
        node.parent = node.parent.or(at.parent);
        node.visible &= at.visible;
        node.rect = Rect { x: node.rect.x + at.x, y: node.rect.y + at.y, ..node.rect };
        if let (Some(slot), NodeKind::Element(element)) =
            (self.frame_elements.get(&node.id), &mut node.kind)
        {
            match slot.content {
                FrameContent::Root(root) => (element.children, element.unread) = (vec![root], None),
                FrameContent::Unread if element.unread.is_none() => {
                    element.unread = Some("the frame's document cannot be observed".to_owned());
                }
                _ => {}
            }
        }
        SceneChange::Put(node)
    }

    fn withdraw(&mut self, changes: &mut Vec<SceneChange>) {
        if self.placement.take().is_some() {
            changes.extend(
                self.removed.iter().chain(self.nodes.keys()).copied().map(SceneChange::Remove),
            );
        }
        self.removed.clear();
    }
}

fn scene_node(document: DocumentId, wire: WireNode) -> Node {
    let stack = call_sites(&wire.stack);
    let kind = match wire.element {
        Some(mut element) => {
            element.children.iter_mut().for_each(|child| *child = node_id(document, *child));
            element.stack = stack;
            NodeKind::Element(element)
        }
        None => {
            let source = if wire.canvas { TextSource::Canvas } else { TextSource::Dom };
            NodeKind::Text(Text { text: wire.text, source, stack })
        }
    };
    Node {
        id: node_id(document, wire.id),
        parent: wire.parent.map(|parent| node_id(document, parent)),
        rect: wire.rect.into(),
        visible: wire.visible,
        kind,
    }
}
