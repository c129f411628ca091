//! The judge alone, with no browser: a page against one a tenth of its size, and a frame that
//! changes one node against the first.

use loop_eval::{
    Clause, Element, Frame, Judge, Node, NodeId, NodeKind, Observation, Rect, Rgba, SceneChange,
    Text, Verdict,
};

use crate::measure::{Goal, Result, cpu_ms, print_ratio};

const SMALL: usize = 300;
const LARGE: usize = 3_000;
/// How many frames follow the first.
const FRAMES: usize = 30;
const ROUNDS: usize = 3;
/// A round that takes so many milliseconds has little noise in it, and is not repeated.
const LONG_ROUND: f64 = 5_000.0;

const VIEWPORT: Rect = Rect { x: 0.0, y: 0.0, width: 1280.0, height: 720.0 };
const LINE: f32 = 24.0;

/// A page of like items.
struct Subject {
    noun: &'static str,
    /// Adds the item with a number, and gives the run of text that later frames change.
    item: fn(&mut Tree, NodeId, usize) -> NodeId,
    /// What that text becomes in a frame.
    changed: fn(usize) -> String,
    /// All of them hold. `{n}` is how many items there are.
    clauses: &'static [&'static str],
}

const SUBJECTS: [Subject; 2] = [
    Subject {
        noun: "cards",
        item: card,
        changed: |frame| format!("${frame}.50"),
        clauses: &[
            "the sale price is never NaN",
            "no error toast appears",
            "there are {n} cards",
            r#"the price of "Item 7" is $7"#,
        ],
    },
    Subject {
        noun: "messages",
        item: message,
        changed: |frame| format!("On second thoughts, make that gate {frame}"),
        clauses: &[
            "the page never shows undefined",
            "no error toast appears",
            "there are {n} messages",
            r#"the last message contains "gate {n}""#,
        ],
    },
];

/// What judging one timeline took, in milliseconds of CPU time.
struct Cost {
    whole: f64,
    first_frame: f64,
    later_frame: f64,
    verdict: Verdict,
}

pub(crate) fn run() -> Result<()> {
    for subject in &SUBJECTS {
        let (noun, small, large) = (subject.noun, subject.timeline(SMALL), subject.timeline(LARGE));
        for clause in subject.clauses {
            let mut rounds = Vec::new();
            for _ in 0..ROUNDS {
                rounds.push((
                    judge(&read(clause, LARGE)?, &large)?,
                    judge(&read(clause, SMALL)?, &small)?,
                ));
                if rounds[0].0.whole > LONG_ROUND {
                    break;
                }
            }
            // A judge that gives up may do less work than one that answers.
            match (rounds[0].0.verdict, rounds[0].1.verdict) {
                (Verdict::Pass, Verdict::Pass) => println!("{noun}: {clause}"),
                verdicts => println!("{noun}: {clause} (should pass, and is {verdicts:?})"),
            }
            let sizes = rounds.iter().map(|(large, small)| (large.whole, small.whole)).collect();
            print_ratio(&format!("  {LARGE} / {SMALL} {noun}"), sizes, "ms", Goal::AtMost(12.0));
            let frames = rounds.iter().map(|(it, _)| (it.later_frame, it.first_frame)).collect();
            let name = format!("  a one-node frame / the first, {LARGE} {noun}");
            print_ratio(&name, frames, "ms", Goal::None);
        }
    }
    Ok(())
}

fn read(clause: &str, items: usize) -> Result<Vec<Clause>> {
    let clauses = loop_english::parse(&clause.replace("{n}", &items.to_string()));
    let clauses = clauses.ok().filter(|all| all.iter().all(|it| it.reading.is_ok()));
    Ok(clauses.ok_or_else(|| format!("`{clause}` is not understood"))?)
}

fn judge(clauses: &[Clause], timeline: &[Observation]) -> Result<Cost> {
    let mut judge = Judge::new(clauses, 0, false, Default::default());
    let began = cpu_ms()?;
    judge.observe(&timeline[0]);
    let loaded = cpu_ms()?;
    timeline[1..].iter().for_each(|frame| judge.observe(frame));
    let changed = cpu_ms()?;
    let verdict = judge.finish().verdict;
    Ok(Cost {
        whole: cpu_ms()? - began,
        first_frame: loaded - began,
        later_frame: (changed - loaded) / FRAMES as f64,
        verdict,
    })
}

impl Subject {
    fn timeline(&self, items: usize) -> Vec<Observation> {
        let mut tree = Tree::default();
        let body = tree.element(None, "body", "");
        tree.line(body, "h1", "", "Today");
        let list = tree.element(Some(body), "div", self.noun);
        let texts: Vec<_> = (1..=items).map(|n| (self.item)(&mut tree, list, n)).collect();
        // The changes are spread over the page, and miss the items that clauses name.
        let later = (1..=FRAMES).map(|frame| {
            let node = tree.nodes[texts[frame * items / (FRAMES + 1)] as usize].clone();
            let changes =
                vec![SceneChange::Put(Node { kind: text((self.changed)(frame)), ..node })];
            Frame { t: frame as f64 / 10.0, changes, ready: true, ..Frame::default() }
        });
        let changes = tree.nodes.iter().cloned().map(SceneChange::Put).collect();
        let first = Frame { changes, ready: true, viewport: Some(VIEWPORT), ..Frame::default() };
        std::iter::once(first).chain(later).map(Observation::Frame).collect()
    }
}

fn card(tree: &mut Tree, list: NodeId, n: usize) -> NodeId {
    let card = tree.element(Some(list), "article", "card");
    tree.line(card, "h3", "title", &format!("Item {n}"));
    tree.line(card, "del", "old-price", &format!("${}", n + 5));
    let price = tree.line(card, "p", "sale-price", &format!("${n}"));
    tree.line(card, "button", "", "Add to cart");
    price
}

fn message(tree: &mut Tree, list: NodeId, n: usize) -> NodeId {
    let message = tree.element(Some(list), "div", "message");
    tree.line(message, "div", "author", ["Ada", "Grace", "Linus"][n % 3]);
    tree.line(message, "time", "", &format!("{}:{:02}", n / 60 % 24, n % 60));
    tree.line(message, "p", "body", &format!("Meet me at gate {n}"))
}

fn text(text: String) -> NodeKind {
    NodeKind::Text(Text { text, ..Text::default() })
}

/// A page laid out in one column. A node's id is its index.
#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    height: f32,
}

impl Tree {
    fn element(&mut self, parent: Option<NodeId>, tag: &str, class: &str) -> NodeId {
        let class = (!class.is_empty()).then(|| ("class".to_owned(), class.to_owned()));
        let element = Element {
            tag: tag.to_owned(),
            attributes: class.into_iter().collect(),
            struck: tag == "del",
            colour: Rgba([0, 0, 0, 255]),
            font_size: 16.0,
            ..Element::default()
        };
        self.add(parent, NodeKind::Element(Box::new(element)))
    }

    /// Adds an element with a line of text, and gives the text.
    fn line(&mut self, parent: NodeId, tag: &str, class: &str, words: &str) -> NodeId {
        let element = self.element(Some(parent), tag, class);
        let line = self.add(Some(element), text(words.to_owned()));
        self.height += LINE;
        let mut growing = Some(line);
        while let Some(node) = growing.map(|id| &mut self.nodes[id as usize]) {
            node.rect.height += LINE;
            growing = node.parent;
        }
        line
    }

    fn add(&mut self, parent: Option<NodeId>, kind: NodeKind) -> NodeId {
        let id = self.nodes.len() as NodeId;
        if let Some(NodeKind::Element(parent)) = parent.map(|id| &mut self.nodes[id as usize].kind)
        {
            parent.children.push(id);
        }
        let rect = Rect { y: self.height, height: 0.0, ..VIEWPORT };
        self.nodes.push(Node { id, parent, rect, visible: true, kind });
        id
    }
}
