//! Just enough of HTML to write a scene. Every tag is closed, or ends in `/>`. Attributes also
//! stand for computed styles and states: `bg`, `fg`, `border`, `floating`, `animated`, `typed`, `unseen`.
//! A node keeps its id while its place, and for text its content and its parent's `key`, stay the same.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::{Element, Node, NodeKind, Rect, Rgba, Text};

const INLINE: &[&str] = &["span", "a", "b", "strong", "label", "output", "button", "input", "sup"];

pub(crate) fn parse(html: &str) -> Vec<Node> {
    let html = format!("<body>{html}</body>");
    let (mut nodes, mut open): (Vec<Node>, Vec<usize>) = (Vec::new(), Vec::new());
    for piece in html.split('<').skip(1) {
        let (tag, text) = piece.split_once('>').unwrap();
        if tag.starts_with('/') {
            open.pop();
        } else {
            let element = element(tag.trim_end_matches('/'));
            add(&mut nodes, &open, NodeKind::Element(Box::new(element)));
            open.extend((!tag.ends_with('/')).then_some(nodes.len() - 1));
        }
        if !text.is_empty() && !text.starts_with('\n') {
            add(&mut nodes, &open, NodeKind::Text(Text { text: text.into(), ..Text::default() }));
        }
    }
    nodes
}

fn add(nodes: &mut Vec<Node>, open: &[usize], kind: NodeKind) {
    let parent = open.last().map(|parent| &nodes[*parent]);
    let mut hasher = DefaultHasher::new();
    parent.map(|parent| (parent.id, parent.children().len())).hash(&mut hasher);
    let mut visible = parent.is_none_or(|parent| parent.visible);
    match &kind {
        NodeKind::Text(text) => text.text.hash(&mut hasher),
        NodeKind::Element(element) => {
            (&element.tag, element.attribute("key")).hash(&mut hasher);
            visible &= element.attribute("unseen").is_none();
        }
    }
    let rect = Rect { x: 0.0, y: nodes.len() as f32 * 20.0, width: 0.0, height: 20.0 };
    let node =
        Node { id: hasher.finish(), parent: parent.map(|parent| parent.id), rect, visible, kind };
    if let Some(NodeKind::Element(parent)) = open.last().map(|parent| &mut nodes[*parent].kind) {
        parent.children.push(node.id);
    }
    nodes.push(node);
}

fn element(source: &str) -> Element {
    let (tag, mut rest) = source.split_once(' ').unwrap_or((source, ""));
    let mut element = Element {
        tag: tag.into(),
        inline: INLINE.contains(&tag),
        colour: Rgba([0, 0, 0, 255]),
        font_size: 16.0,
        ..Element::default()
    };
    while !rest.trim().is_empty() {
        rest = rest.trim_start();
        let (name, after) = rest.split_at(rest.find([' ', '=']).unwrap_or(rest.len()));
        let (value, after) =
            after.strip_prefix("='").map_or(("", after), |quoted| quoted.split_once('\'').unwrap());
        rest = after;
        let colour = || Rgba((u32::from_str_radix(value, 16).unwrap() << 8 | 255).to_be_bytes());
        match name {
            "bg" => element.background = colour(),
            "border" => element.border = colour(),
            "fg" => element.colour = colour(),
            "floating" => element.floating = true,
            "animated" => element.animated = true,
            "struck" => element.struck = true,
            "typed" => element.typed = true,
            "disabled" => element.disabled = true,
            "checked" => element.checked = Some(value != "no"),
            "value" => element.value = Some(value.into()),
            "label" => element.label = Some(value.into()),
            "unread" => element.unread = Some(value.into()),
            _ => _ = element.attributes.insert(name.into(), value.into()),
        }
    }
    element
}
