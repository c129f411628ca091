//! Takes secrets out of a timeline, and puts them back for whoever knows them.
//!
//! A secret is replaced by its name, which says where it came from: `${TOKEN}`, `step 3`. A part
//! of one also has its place among the secret's characters, as in `step 3|0|4`.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use loop_eval::{Frame, Node, NodeKind, Scene};

use crate::spec::secrets::{Secrets, TELLING_LENGTH};

/// What stands around a name. These are noncharacters, which Unicode reserves for such use.
const OPEN: char = '\u{fdd0}';
const CLOSE: char = '\u{fdd1}';

/// Some characters of a secret.
#[derive(Clone, PartialEq)]
struct SecretPart {
    name: String,
    characters: Range<usize>,
}

/// Sees every frame once to [learn](Self::learn) where parts of secrets are, and then masks.
pub(super) struct Masker<'a> {
    secrets: &'a Secrets,
    scene: Scene,
    /// The texts that hold a part of a secret, with the bytes of each part.
    broken: HashMap<String, Vec<(Range<usize>, SecretPart)>>,
    /// How a secret began while it was typed, which a page may repeat anywhere.
    beginnings: HashMap<String, SecretPart>,
    /// The secrets and those beginnings.
    sought: Secrets,
    /// The names that have been put into a text.
    pub(super) used: BTreeSet<String>,
}

impl<'a> Masker<'a> {
    pub(super) fn new(secrets: &'a Secrets) -> Self {
        let (scene, broken, beginnings, used) = Default::default();
        Self { secrets, scene, broken, beginnings, sought: secrets.clone(), used }
    }

    pub(super) fn learn(&mut self, frame: &Frame) {
        if frame.changes.is_empty() {
            return;
        }
        let mut scene = std::mem::take(&mut self.scene);
        scene.apply(&frame.changes);
        let (mut joined, mut pieces) = (String::new(), Vec::new());
        for (node, _) in scene.walk() {
            let Some(text) = words(node).filter(|text| !text.trim().is_empty()) else { continue };
            if node.element().is_some_and(|element| element.typed) {
                self.learn_typed(text);
            }
            pieces.push((joined.len(), text));
            joined.push_str(text);
        }
        for secret in self.secrets.iter().filter(|it| it.chars().count() >= TELLING_LENGTH) {
            for (start, _) in joined.match_indices(secret) {
                self.learn_split(secret, start, &pieces);
            }
        }
        self.scene = scene;
    }

    /// A field that is typed into holds more of a secret with each key.
    fn learn_typed(&mut self, value: &str) {
        for secret in self.secrets.iter() {
            let mut beginnings = secret.char_indices().rev().map(|(end, _)| &secret[..end]);
            let Some(begun) = beginnings.find(|it| value.ends_with(it)) else { continue };
            let count = begun.chars().count();
            let part =
                SecretPart { name: self.secrets.name(secret).to_owned(), characters: 0..count };
            if count >= TELLING_LENGTH && !self.beginnings.contains_key(begun.trim()) {
                self.beginnings.insert(begun.trim().to_owned(), part);
                self.sought.extend([begun.to_owned()]);
            } else if count < TELLING_LENGTH && begun == value {
                self.note(value, 0..value.len(), part);
            }
        }
    }

    /// A secret starts at a byte of the joined pieces, each of which comes with its own start.
    fn learn_split(&mut self, secret: &str, start: usize, pieces: &[(usize, &str)]) {
        let end = start + secret.len();
        let first = pieces.partition_point(|(at, text)| at + text.len() <= start);
        for (at, text) in pieces[first..].iter().take_while(|(at, _)| *at < end) {
            let (from, to) = (start.max(*at), end.min(at + text.len()));
            if to - from < secret.len() {
                let count = |byte: usize| secret[..byte - start].chars().count();
                let name = self.secrets.name(secret).to_owned();
                self.note(
                    text,
                    from - at..to - at,
                    SecretPart { name, characters: count(from)..count(to) },
                );
            }
        }
    }

    fn note(&mut self, text: &str, bytes: Range<usize>, part: SecretPart) {
        let parts = self.broken.entry(text.to_owned()).or_default();
        if parts.iter().all(|(known, _)| known.end <= bytes.start || bytes.end <= known.start) {
            parts.push((bytes, part));
            parts.sort_by_key(|(bytes, _)| bytes.start);
        }
    }

    pub(super) fn mask(&mut self, text: &str) -> String {
        let (mut masked, mut done) = (String::new(), 0);
        for (bytes, part) in self.broken.get(text).cloned().unwrap_or_default() {
            masked += &self.mask_whole(&text[done..bytes.start]);
            masked += &mark(&part.name, Some(&part.characters), &mut self.used);
            done = bytes.end;
        }
        masked + &self.mask_whole(&text[done..])
    }

    fn mask_whole(&mut self, text: &str) -> String {
        self.sought.replace(text, |secret| match self.beginnings.get(secret) {
            Some(part) => mark(&part.name, Some(&part.characters), &mut self.used),
            None => mark(self.secrets.name(secret), None, &mut self.used),
        })
    }
}

fn words(node: &Node) -> Option<&str> {
    match &node.kind {
        NodeKind::Element(element) => element.value.as_deref(),
        NodeKind::Text(text) => Some(&text.text),
    }
}

fn mark(name: &str, characters: Option<&Range<usize>>, used: &mut BTreeSet<String>) -> String {
    used.insert(name.to_owned());
    match characters {
        Some(Range { start, end }) => format!("{OPEN}{name}|{start}|{end}{CLOSE}"),
        None => format!("{OPEN}{name}{CLOSE}"),
    }
}

/// Puts the secrets back into a text, and `stand_in` for each one that is not known.
pub(super) fn restore(text: &mut String, secrets: &Secrets, stand_in: &str) {
    if !text.contains(OPEN) {
        return;
    }
    let mut pieces = text.split(OPEN);
    let mut restored = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let Some((mark, after)) = piece.split_once(CLOSE) else {
            restored.push(OPEN);
            restored.push_str(piece);
            continue;
        };
        let mut fields = mark.split('|');
        let secret = fields.next().and_then(|name| secrets.named(name));
        let mut place = || fields.next().and_then(|number| number.parse().ok());
        let (start, end) = (place().unwrap_or(0), place().unwrap_or(usize::MAX));
        match secret {
            Some(secret) => restored.extend(secret.chars().take(end).skip(start)),
            None if start == 0 => restored.push_str(stand_in),
            None => {}
        }
        restored.push_str(after);
    }
    *text = restored;
}
